"""Makes a `given` true of a test's society, where a listed fact would be at odds with it."""

from typing import Any

from folkways.engine.acts.effects import Die, Join, Link, Record, SpendFavours, StartRow
from folkways.engine.amounts import whole
from folkways.engine.errors import InputError
from folkways.engine.logic.effects import ENGINE
from folkways.engine.parts import Parts
from folkways.engine.schema import NO_EVENT, NOBODY
from folkways.engine.society import Society
from folkways.engine.state.contributions import Source
from folkways.engine.state.events import Event
from folkways.tools.testing.goods import Goods

Row = tuple[Any, ...]


class Givens:
    def __init__(self, society: Society, parts: Parts, goods: Goods) -> None:
        self._society, self._parts, self._goods = society, parts, goods

    def set_row(self, name: str, row: Row, days: int | None) -> None:
        """Makes a row hold for exactly these days. Any other value of its key stays beneath it."""
        if days is not None:
            self._society.facts.remove(name, *row)
        self._society.facts.add(name, *row, days=days)

    def record_event(self, row: Row) -> None:
        """Enters a listed event in the log, so that a row of state can name it."""
        number, action, actor, target, day = row
        if number not in self._parts.state.events.events:
            people = [None if each == NOBODY else each for each in (actor, target)]
            self._parts.apply([Record(Event(number, action, people[0], people[1], day, (), None))])

    def set(self, name: str, row: Row, days: int | None) -> bool:
        """For a standard predicate. It raises no event but a death. False if it must be listed."""
        town, parts = self._society, self._parts
        expires = None if days is None else town.day + days
        match name, row:
            case "valence", (who, toward, int(value) | float(value)):
                if not town.opinion(who, toward).known:
                    town.add_history(who, toward, value, "given", norm="given")
                # A relationship that has only just begun may have buffs to make up for.
                if change := value - town.opinion(who, toward).valence:
                    town.add_history(who, toward, change, "given", norm="given")
            case "favours", (who, toward, int(count)):
                opinion = town.opinion(who, toward)
                if not opinion.known:
                    raise InputError("favours need a relationship: give a valence or link first")
                parts.apply([SpendFavours(who, toward, opinion.favours - count)])
            case "player", (who,):
                town.add(who, player=True)
            case "died", (who, int(day)):
                if who not in town.view.died:
                    parts.apply([Join(who), Die(who)])
                parts.state.people.die(who, day)
            case "today", (_,):
                raise InputError("a society keeps its own calendar, from day 0: use `wait`")
            case "stock", (who, good, units):
                town.add(who)
                self._goods.hold(who, good, whole("stock", units))
            case (("role" | "trait" | "spouse" | "link" | "history"), _) if any(
                each in town.view.died for each in row[: 1 if name in ("role", "trait") else 2]
            ):
                return False
            case (("role" | "trait"), (_, _)):
                self.set_row(name, row, days)
            case "person", (who,):
                town.facts.add(name, who)
                if expires is not None:
                    parts.apply([StartRow(name + ENGINE, row, Source(town.day), expires)])
            case ("spouse", (one, other)) | ("link", (one, other, "spouse")):
                town.link(one, other, "spouse")
                for pair in () if expires is None else ((one, other), (other, one)):
                    parts.apply([StartRow("spouse" + ENGINE, pair, Source(town.day), expires)])
            case "link", (who, toward, str(kind)):
                if who == toward:
                    raise InputError("nobody has a relationship with themselves")
                parts.apply([Join(who), Join(toward), Link(who, toward, kind, expires)])
            case "history", (who, toward, norm, delta, event):
                if event != NO_EVENT:
                    raise InputError(f"history that is given comes of no event: write `{NO_EVENT}`")
                town.add_history(who, toward, delta, "given", norm=norm, days=days)
            case _:
                return False
        return True
