"""What an act does besides its reactions, in the words of the rules where they have some."""

from typing import Any

from folkways.engine import Outcome, Society
from folkways.engine.acts import effects
from folkways.engine.logic.accounts import Mention
from folkways.engine.logic.effects import ENGINE, TIMED
from folkways.engine.logic.program import call_text
from folkways.engine.state.accounts import deed
from folkways.tools.console.subject import Subject
from folkways.tools.text import counted

_LINKS_SHOWN = 3
_ADDED_BY_THE_ENGINE = ("cause", "origin", "hop")


class Changes:
    """Describes one outcome, before it is applied."""

    def __init__(self, society: Society, subject: Subject) -> None:
        self._society, self._subject = society, subject
        self._said: set[tuple[Any, ...]] = set()

    def of(self, outcome: Outcome) -> list[str]:
        """A line for each change, with most links only counted; and then what was left out."""
        lines, links = [], []
        for each in outcome.effects:
            if isinstance(each, effects.Link | effects.Unlink):
                links += self._link(each)
            elif line := self._line(each):
                lines.append(line)
        if len(links) > _LINKS_SHOWN + 1:
            links[_LINKS_SHOWN:] = [f"and {len(links) - _LINKS_SHOWN:,} more changes to links"]
        return [
            *(f"  {line}" for line in (*lines, *links)),
            *(f"Left out: {reason}" for reason in outcome.left_out),
        ]

    def _line(self, effect: effects.Effect) -> str | None:
        name = self._name
        match effect:
            case effects.RowEffect():
                return self._row(effect)
            case effects.Hide(event):
                return f"event {event} is a secret"
            case effects.Divorce(one, other):
                return f"ends spouse({name(one)}, {name(other)})"
            case effects.Marry(one, _, surname) if surname:
                return f"{name(one)} takes the name {surname}"
            case effects.ChangeRole(person, None):
                return f"{name(person)} has no role any more"
            case effects.ChangeRole(person, role) if ("role", person, role) not in self._said:
                return f"{name(person)} becomes {role}"
            case effects.ChangeTrait(person, trait, False):
                return f"ends trait({name(person)}, {trait})"
            case effects.Leave(person):
                return f"{name(person)} leaves town"
            case effects.Return(person):
                return f"{name(person)} comes back to town"
            case effects.Pay(payer, payee, hundredths) if hundredths:
                ends = ["the treasury" if e is None else name(e) for e in (payer, payee)]
                return f"{ends[0]} pays {effect.amount:,.2f} to {ends[1]}"
            case effects.Give(giver, taker, good, quantity) if quantity:
                goods = f"{quantity:,} {good}"
                if giver is None or taker is None:
                    return f"{name(giver or taker)} {'loses' if giver else 'gains'} {goods}"
                return f"{goods} from {name(giver)} to {name(taker)}"
            case effects.SpendFavours(who, toward, count):
                return f"{name(who)} owes {name(toward)} up to {counted(count, 'favour')} fewer"
            case effects.RemoveHistory(who, toward, norm, delta):
                return f"{name(who)} forgets {delta:+g} toward {name(toward)}, for {norm}"
            case effects.Schedule(day, plan):
                details = [each for each in plan.details if each[0] not in _ADDED_BY_THE_ENGINE]
                planned = self._subject.spell(deed(*plan[:3])) + self._subject.details(details)
                return f"{planned} follows on day {day:,}"
        return None

    def _row(self, effect: effects.RowEffect) -> str | None:
        """The end of one of the engine's relations is told by the effect that makes it."""
        row, own = effect.row, effect.table.endswith(ENGINE)
        married = effect.name == "spouse" and own and ("spouse", *row[::-1]) in self._said
        begins = effect.name in TIMED and isinstance(effect, effects.StartRow)
        if married or (own and not begins):
            return None
        if own:
            self._said.add((effect.name, *row))
        kinds = self._society.view.kinds(effect.table)
        mentions = (Mention(v, kind == "person") for kind, v in zip(kinds, row, strict=False))
        text = call_text(effect.name, map(self._subject.mention, mentions))
        if isinstance(effect, effects.StartRow):
            line = f"starts {text}, {self._length(effect.expires)}"
        elif isinstance(effect, effects.AddToRow):
            line = f"adds {effect.amount:+g} to {text}, {self._length(effect.expires)}"
        elif self._society.view.stores(effect.table, row):
            line = f"ends {text}"
        else:
            return f"finds no {text} to end"
        reason = self._society.rules.voice.telling(effect.source.reason, effect.source.event)
        return f'{line}: "{reason}"' if reason else line

    def _link(self, link: effects.Link | effects.Unlink) -> list[str]:
        """One end of a link speaks for both, and one that is there already is no change."""
        starts, pair = isinstance(link, effects.Link), (link.who, link.toward)
        had = link.type in self._society.view.opinion(*pair).links
        if link.type == "spouse" or (starts and had) or (starts, *pair[::-1]) in self._said:
            return []
        self._said.add((starts, *pair))
        text = call_text("link", [*map(self._name, pair), link.type])
        if isinstance(link, effects.Link):
            return [f"starts {text}, {self._length(link.expires)}"]
        return [f"ends {text}"]

    def _length(self, expires: int | None) -> str:
        days = None if expires is None else expires - self._society.day
        return "for good" if days is None else f"for {counted(days, 'day')}"

    def _name(self, person: Any) -> str:
        return self._subject.mention(Mention(person, True))
