"""Turns the rows of `reacts` and `buff` into history elements, each with its rule's words."""

from dataclasses import replace
from typing import Any

from folkways.engine.acts.membership import Membership
from folkways.engine.acts.reasons import wording_of
from folkways.engine.acts.scaling import Scaling
from folkways.engine.amounts import LARGEST
from folkways.engine.logic import Rulebook
from folkways.engine.logic.ids import Cast
from folkways.engine.questions import Question
from folkways.engine.schema import MAX_DAYS, NOBODY, PRIMITIVES, QUESTIONS, Kind
from folkways.engine.state.events import Event
from folkways.engine.state.history import Reaction, Wording
from folkways.engine.state.store import State
from folkways.engine.text.voice import ASIDE, Quote

_PEOPLE = {
    (each.name, each.arity): [
        None if kind is Kind.ANYTHING else kind is Kind.PERSON for kind in each.kinds
    ]
    for each in (*PRIMITIVES.values(), *QUESTIONS.values())
    if not each.module
}


class Reactions:
    def __init__(self, state: State, book: Rulebook, membership: Membership) -> None:
        self._state = state
        self._book = book
        self._membership = membership
        self.scaling = Scaling(book, "scales_reaction")
        self._wordings: dict[Any, Wording] = {}
        book.cast = Cast(lambda value: value in state.people.numbers, _PEOPLE)
        book.voice.members, state.voice = state.people.numbers, book.voice

    def first_reason(self, found: list[Any]) -> str:
        """The sentence of the earliest rule among these derivations."""
        _, origin, values = min(found, key=self._precedence)
        wording = self._wording(origin)
        return wording.fill(wording.reason, self._book.ids.spoken(origin, values))

    def strongest(
        self, question: Question, found: list[Any], event: Event | None
    ) -> list[Reaction]:
        """One element a pair and norm, from rows that end `Who, Toward, Norm, Delta, Days`."""
        state, wordings = self._state, self._wordings
        numbers, today = state.people.numbers, state.day
        gone = state.people.gone if event else state.people.died  # Family buffs reach the away.
        ids = self._book.ids if self._book.primitives.label else None
        best: dict[tuple[int, int, str], tuple[Reaction, Any]] = {}
        for derivation in found:
            row, origin, values = derivation
            who, toward, norm, delta, days = row[-5:]
            if who not in numbers or toward not in numbers:
                if NOBODY in (who, toward):
                    continue
                self._membership.admit_named(question, [each[0] for each in found], (-5, -4))
                if who not in numbers or toward not in numbers:  # One of the cast, since removed.
                    continue
            if type(delta) is not int or not -LARGEST <= delta <= LARGEST:
                delta = question.number(row, len(row) - 2)
            if type(norm) is not str or not norm.isascii():
                norm = question.word(row, len(row) - 3)
            if type(days) is not int or not 0 <= days <= MAX_DAYS:
                days = question.days(row, len(row) - 1)
            key = (numbers[who], numbers[toward], norm)
            if key[0] == key[1] or days == 0 or who in gone or toward in gone:
                continue
            expires = None if days is None else today + days
            wording = wordings.get(origin) or self._wording(origin)
            if ids:  # Once it is saved, nothing could tell an id from an amount.
                values = ids.spoken(origin, values)
            fields = (who, toward, norm, delta, expires, event, wording, values, None)
            reaction = tuple.__new__(Reaction, fields)  # Skips the constructor's Python frame.
            if key not in best or self._outweighs((reaction, derivation), best[key]):
                best[key] = (reaction, derivation)
        return [best[key][0] for key in sorted(best)]

    def scaled(self, reactions: list[Reaction], event: int, left_out: list[str]) -> list[Reaction]:
        """Each multiplied by its factors, which its reason then gives. Zero removes it."""
        kept = []
        for each in reactions:
            delta, reasons = self.scaling.scale(each.delta, event, *each[:3])
            if not reasons:
                kept.append(each)
                continue
            listed = tuple([piece for place in range(len(reasons)) for piece in ("; ", place)])
            factors = Quote(listed[1:], tuple(reasons))
            if delta or not each.delta:
                reason = (*(each.wording.reason or (each.norm,)), (len(each.values), ASIDE))
                wording, values = replace(each.wording, reason=reason), (*each.values, factors)
                kept.append(each._replace(delta=delta, wording=wording, values=values))
            else:
                who, toward = (self._book.label(person, person=True) for person in each[:2])
                left_out.append(f"{who}'s {each.norm} towards {toward}: {factors}")
        return kept

    def _outweighs(self, one: tuple[Reaction, Any], other: tuple[Reaction, Any]) -> bool:
        """The larger change, then the longer lasting, then the negative, then the earlier rule."""
        if abs(one[0].delta) != abs(other[0].delta):
            return abs(one[0].delta) > abs(other[0].delta)
        first, second = (
            (each.expires is not None, -(each.expires or 0), each.delta, self._precedence(source))
            for each, source in (one, other)
        )
        return first < second

    def _precedence(self, derivation: Any) -> tuple[Any, ...]:
        _, origin, values = derivation
        return origin.index, self._book.program.values.order(values)

    def _wording(self, origin: Any) -> Wording:
        wording = self._wordings[origin] = wording_of(self._book, origin)
        return wording
