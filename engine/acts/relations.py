"""Turns effects on the engine's own relations into all the changes that make each one whole.

Each change is applied on trial as it is decided, so that the next one sees it.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from typing import Any, Protocol

from folkways.engine.acts.changes import describe
from folkways.engine.acts.effects import (
    AddHistory,
    AddToRow,
    Adopt,
    ChangeRole,
    ChangeTrait,
    Divorce,
    Effect,
    EndRow,
    ExpireRow,
    Link,
    Marry,
    RemoveHistory,
    Return,
    RowEffect,
    Schedule,
    StartRow,
    Unlink,
)
from folkways.engine.acts.goods import move_stock, set_stock
from folkways.engine.acts.links import Links
from folkways.engine.errors import unknown
from folkways.engine.logic import Rulebook
from folkways.engine.logic.effects import RELATIONS, SPOUSE
from folkways.engine.schema import NO_EVENT
from folkways.engine.state.contributions import Source
from folkways.engine.state.events import Event, Plan
from folkways.engine.state.facts import OWN_ROLE
from folkways.engine.state.history import Reaction, Wording
from folkways.engine.state.holdings import Stores
from folkways.engine.state.person import Person
from folkways.engine.state.store import State
from folkways.engine.text.voice import Quote

MAX_UNITS = 1_000_000
"""Of a good, in one effect."""


class Customs(Protocol):
    """What a town's setting has to say about the changes that rules make."""

    def too_young_to_marry(self, person: Person) -> bool: ...

    def wedding(self, one: Person, other: Person) -> Marry: ...

    def homecoming(self, person: Person) -> list[Effect]:
        """`Return`, with a job and some money for someone of working age."""


class Impossible(Exception):
    """An effect cannot be made. The text says why."""


class Relations:
    """Decides the changes of one event, or of one call by the game. Use it inside a trial.

    `prevention` gives the rules' reason, if they would prevent an event.
    """

    def __init__(
        self,
        state: State,
        book: Rulebook,
        links: Links,
        customs: Customs | None,
        prevention: Callable[[Plan], str | None],
        event: Event | None,
        left_out: list[str],
    ) -> None:
        self._state, self._book, self._links, self._customs = state, book, links, customs
        self._prevention, self._event, self._left_out = prevention, event, left_out
        self._effects: list[Effect] = []
        self._going: Collection[Hashable] = ()

    def leaving(
        self, changes: Sequence[RowEffect], dying: Collection[Hashable], spared: Collection[Any]
    ) -> list[Any]:
        """Who leaves town by these changes. The judge settles their estates, and sees them off."""
        people = self._state.people
        found: dict[Any, None] = {}
        for each in changes:
            if each.name != "person" or (person := each.row[0]) not in people.numbers:
                continue
            if isinstance(each, StartRow):
                found.pop(person, None)
            elif person in spared:
                self._leave_out(each, "only the game can send a player away")
            else:
                found[person] = None
        return [each for each in found if each not in people.gone and each not in dying]

    def decide(self, changes: Sequence[RowEffect], going: Collection[Hashable]) -> list[Effect]:
        """`going` are those who die or leave by the same event."""
        self._going = going
        self._do(each for each in changes if isinstance(each, ExpireRow))
        additions = []
        for each in changes:
            try:
                if isinstance(each, AddToRow):
                    self._stores_for(each, each.amount)
                    additions.append(each)  # Even if it is left out, since it has another side.
                    self._check_present(each.row[0], going_too=False)
                else:
                    start, end = _DECIDERS[each.name]
                    (start if isinstance(each, StartRow) else end)(self, each, *each.row)
            except Impossible as reason:
                self._leave_out(each, str(reason))
        if self._state.stores:
            self._do(move_stock(self._state.stores, additions, self._left_out))
        return self._effects

    def start_spouse(self, start: StartRow, one: Any, other: Any) -> None:
        state, customs = self._state, self._customs
        rows = [
            StartRow(start.table, pair, start.source, start.expires) for pair in _both(one, other)
        ]
        if other in state.lineage.spouses.get(one, ()):
            self._do(rows if self._is_recorded(start) else ())
            return
        self._check_pair(one, other)
        if state.lineage.are_close(one, other):
            raise Impossible(f"{self._name(one)} and {self._name(other)} are too closely related")
        for person in (one, other):
            if any(each not in state.people.died for each in state.lineage.spouses.get(person, ())):
                raise Impossible(f"{self._name(person)} is already married")
            if customs and customs.too_young_to_marry(person):
                raise Impossible(f"{self._name(person)} is too young to marry")
        event = self._event
        announced = event and event.action == "wedding" and event[2:4] in _both(one, other)
        if not announced and (reason := self._prevention(Plan("wedding", one, other))):
            raise Impossible(reason)
        marriage = customs.wedding(one, other) if customs else Marry(one, other)
        self._change_family([*rows, marriage], Link(one, other, "spouse"))
        if not announced:
            self._announce("wedding", one, other)

    def end_spouse(self, end: RowEffect, one: Any, other: Any) -> None:
        link, died = Link(one, other, "spouse"), self._state.people.died
        if isinstance(end, ExpireRow) and (one in died or other in died):
            return
        if other in self._state.lineage.spouses.get(one, ()):
            table = SPOUSE
            rows = [EndRow(table, pair, end.source) for pair in _both(one, other)]
            recorded = (one, other) in self._state.facts.tables[table].cells
            self._change_family([*rows * recorded, Divorce(one, other)], link, ending=True)
        else:
            self._unlink([link])

    def start_role(self, start: StartRow, person: Any, role: str) -> None:
        self._check_present(person)
        before, facts = self._role_of(person), self._state.facts
        if self._state.holdings and before and start.expires and not self._is_recorded(start):
            self._do([StartRow(OWN_ROLE, (person, before), Source(self._state.day), None)])
        self._do([start])
        if start.expires is None and person in facts.own_roles.rows.values:
            self._do([EndRow(OWN_ROLE, (person,), start.source)])
        self._do([ChangeRole(person, role)] * (role != before))

    def end_role(self, end: RowEffect, person: Any, *role: str) -> None:
        facts, before = self._state.facts, self._role_of(person)
        if isinstance(end, EndRow) and not self._is_recorded(end):
            ended = before and self._state.holdings and role in ((), (before,))
            self._do([ChangeRole(person, None)] if ended else ())
            return
        if isinstance(end, EndRow):
            self._do([end])
        own = facts.own_roles.rows.values.get(person)
        after = facts.roles.rows.values.get(person)
        given_up = isinstance(end, EndRow) and role in ((), (own,))
        if own and (given_up or after is None):
            self._do([EndRow(OWN_ROLE, (person,), end.source)])
        after = after or (None if given_up else own)
        self._do([ChangeRole(person, after)] * (after != before or not self._state.holdings))

    def start_trait(self, start: StartRow, person: Any, trait: str) -> None:
        if self._is_recorded(start):
            self._do([start])
        elif not (type(person) is Person and trait in person.traits):
            self._check_present(person)
            self._do([start, ChangeTrait(person, trait, gained=True)])

    def end_trait(self, end: RowEffect, person: Any, trait: str) -> None:
        recorded = self._is_recorded(end)
        self._do([end] * recorded)
        if (
            recorded
            or isinstance(end, ExpireRow)
            or (self._state.holdings and trait in person.traits)
        ):
            self._do([ChangeTrait(person, trait, gained=False)])

    def start_link(self, start: StartRow, who: Any, toward: Any, kind: str) -> None:
        if kind == "spouse":
            wedding = StartRow(SPOUSE, (who, toward), start.source, start.expires)
            self.start_spouse(wedding, who, toward)
            return
        self._check_pair(who, toward)
        link = Link(who, toward, kind, start.expires)
        if kind not in ("parent", "child"):
            self._link([link])
        elif start.expires is None:
            parent, child = (who, toward) if kind == "parent" else (toward, who)
            if child in self._state.lineage.ancestors(parent):
                raise Impossible(f"{self._name(parent)} descends from {self._name(child)}")
            self._change_family([Adopt(parent, child)], link)
        else:
            raise Impossible("a parent is one `forever`")

    def end_link(self, end: RowEffect, who: Any, toward: Any, kind: str) -> None:
        if kind == "spouse":
            self.end_spouse(end, who, toward)
        else:
            self._unlink([Link(who, toward, kind)])

    def start_history(
        self, start: StartRow, who: Any, toward: Any, norm: str, delta: float, _: Any
    ) -> None:
        self._check_pair(who, toward, going_too=False)
        said, event = start.source.reason, self._event
        quote = said if isinstance(said, Quote) else Quote((said,))
        wording = Wording(quote.template, (), self._book.voice)
        # With neither an event nor a context, an element would be taken for a buff.
        element = Reaction(
            *(who, toward, norm, delta, start.expires, event),
            *(wording, quote.values, None if event else {}),
        )
        self._do(map(AddHistory, [*self._links.first_impressions((), [element]), element]))

    def end_history(
        self, _: RowEffect, who: Any, toward: Any, norm: str, delta: float, event: Any
    ) -> None:
        self._do([RemoveHistory(who, toward, norm, delta, None if event == NO_EVENT else event)])

    def start_person(self, start: StartRow, person: Any) -> None:
        if person in self._state.people.away:
            homecoming = self._customs.homecoming(person) if self._customs else [Return(person)]
            self._do([*homecoming, *[start] * (start.expires is not None)])
            self._announce("arrival", person)
        else:
            self._check_present(person)
            self._do([start] * self._is_recorded(start))

    def end_person(self, end: RowEffect, person: Any) -> None:
        if person in self._state.people.died:
            raise Impossible(f"{self._name(person)} is dead")

    def start_stock(self, start: StartRow, person: Any, good: str, units: float) -> None:
        stores = self._stores_for(start, units)
        self._check_present(person, going_too=False)
        self._do(set_stock(stores, person, good, max(0, int(units))))

    def end_stock(self, end: RowEffect, person: Any, good: str, *units: float) -> None:
        stores = self._stores_for(end, 0)
        if person in stores.slots and units in ((), (stores.stock(person, good),)):
            self._do(set_stock(stores, person, good, 0))

    def _change_family(self, effects: list[Effect], link: Link, *, ending: bool = False) -> None:
        """Changes the family tree and one link, and then the links among the relatives."""
        pair = [link.who, link.toward]
        family = pair if link.type == "spouse" else self._links.family_of(pair)
        before = self._links.of_relatives(family)
        self._do(effects)
        (self._unlink if ending else self._link)([link])
        after = self._links.of_relatives(family)
        had, have = set(before), set(after)
        self._unlink([each for each in before if each not in have])
        self._link([each for each in after if each not in had])

    def _link(self, links: list[Link]) -> None:
        ends = list(dict.fromkeys(self._links.both_ways(links)))
        self._do([*ends, *map(AddHistory, self._links.first_impressions(ends, ()))])

    def _unlink(self, links: list[Link]) -> None:
        get, ends = self._state.relationships.get, dict.fromkeys(self._links.both_ways(links))
        held = [
            end for end in ends if (known := get(end.who, end.toward)) and end.type in known.links
        ]
        self._do(
            [
                Unlink(
                    end.who, end.toward, end.type, tuple(sorted(self._links.buffs_resting_on(end)))
                )
                for end in held
            ]
        )

    def _announce(self, action: str, actor: Any, target: Any = None) -> None:
        cause = self._event.id if self._event else None
        self._do([Schedule(self._state.day, Plan.announcing(action, actor, target, cause))])

    def _do(self, effects: Iterable[Effect]) -> None:
        for effect in effects:
            effect.apply(self._state)
            self._effects.append(effect)

    def _is_recorded(self, change: RowEffect) -> bool:
        """Whether a rule or the game made this key hold, so that its table knows until when."""
        table = self._state.facts.tables[change.table]
        return change.row[: table.shape.keys] in table.cells

    def _role_of(self, person: Any) -> Any:
        return (
            person.role if self._state.holdings else self._state.facts.roles.rows.values.get(person)
        )

    def _check_present(self, person: Any, *, going_too: bool = True) -> None:
        people = self._state.people
        if person in people.gone:
            raise Impossible(f"{self._name(person)} {people.absence(person)}")
        if going_too and person in self._going:
            raise Impossible(f"{self._name(person)} dies or leaves town by the same event")

    def _check_pair(self, one: Any, other: Any, *, going_too: bool = True) -> None:
        for person in (one, other):
            self._check_present(person, going_too=going_too)
        if one == other:
            raise Impossible("nobody has a relationship with themselves")

    def _stores_for(self, change: RowEffect, units: float) -> Stores:
        stores, good = self._state.stores, change.row[1]
        if stores is None:
            raise Impossible("only a world has goods")
        if stores.goods is not None and good not in stores.goods:
            raise Impossible(unknown("good", good, stores.goods))
        if abs(units) > MAX_UNITS:
            raise Impossible(f"at most {MAX_UNITS:,} units can move at once")
        return stores

    def _leave_out(self, change: RowEffect, reason: str) -> None:
        effect = describe(change, RELATIONS[change.name].kinds, self._book)
        self._left_out.append(f"{effect}: {reason}")

    def _name(self, person: Any) -> str:
        return self._book.label(person, person=True)


_DECIDERS: dict[str, tuple[Callable[..., None], Callable[..., None]]] = {
    "spouse": (Relations.start_spouse, Relations.end_spouse),
    "role": (Relations.start_role, Relations.end_role),
    "trait": (Relations.start_trait, Relations.end_trait),
    "link": (Relations.start_link, Relations.end_link),
    "history": (Relations.start_history, Relations.end_history),
    "person": (Relations.start_person, Relations.end_person),
    "stock": (Relations.start_stock, Relations.end_stock),
}


def _both(one: Any, other: Any) -> list[tuple[Any, Any]]:
    return [(one, other), (other, one)]
