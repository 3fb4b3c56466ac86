"""Turns the rows of `reacts` and `buff` into history elements, each with its rule's words."""

from collections.abc import Collection
from operator import itemgetter
from typing import Any

from folkways.engine.acts.membership import Membership
from folkways.engine.acts.reasons import wording_of
from folkways.engine.acts.scaling import ReactionScaling
from folkways.engine.amounts import LARGEST
from folkways.engine.logic import Origin, Rulebook
from folkways.engine.logic.ids import Cast
from folkways.engine.questions import Question, Row
from folkways.engine.schema import NOBODY, PRIMITIVES, QUESTIONS, Kind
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
_BUFF, _REACTS = slice(1, 6), slice(2, 7)
"""Where a flat answer has `Who, Toward, Norm, Delta, Days`."""
_MOST_RULES = 10_000
"""A listed fact has a new origin each time, so what is kept by origin must be bounded."""
_FIRST, _UNSEEN = itemgetter(0), object()
_new = tuple.__new__  # Skips the Python frame of a named tuple's constructor.


class _Maker:
    """What one rule's elements have in common. Its last norm and days need no second check."""

    __slots__ = ("checked", "days", "norm", "values", "wording")

    def __init__(self, wording: Wording, values: slice) -> None:
        self.wording, self.values = wording, values
        self.norm: object = _UNSEEN
        self.days: object = _UNSEEN
        self.checked: tuple[str, int | None] = ("", None)


class Reactions:
    def __init__(self, state: State, book: Rulebook, membership: Membership) -> None:
        self._state = state
        self._book = book
        self._membership = membership
        self.scaling = ReactionScaling(book)
        self._makers: dict[Origin, _Maker] = {}
        book.cast = Cast(lambda value: value in state.people.numbers, _PEOPLE)
        book.voice.members, state.voice = state.people.numbers, book.voice

    def first_reason(self, found: list[Any]) -> str:
        """The sentence of the earliest rule among these derivations."""
        _, origin, values = min(found, key=lambda each: self._precedence(*each[1:]))
        wording = wording_of(self._book, origin)
        return wording.fill(wording.reason, self._book.ids.spoken(origin, values))

    def strongest(
        self, question: Question, found: Collection[Row], event: Event | None
    ) -> list[Reaction]:
        """One element a pair and norm, from flat answers to `reacts` or, with no event, `buff`."""
        state, makers = self._state, self._makers
        numbers, today = state.people.numbers, state.day
        gone = state.people.gone if event else state.people.died  # Family buffs reach the away.
        ids = self._book.ids if self._book.primitives.label else None
        columns = _REACTS if event else _BUFF
        best: dict[tuple[int, int, str], tuple[Reaction, Row]] = {}
        for answer in found:
            who, toward, norm, delta, days = answer[columns]
            try:
                one, other = numbers[who], numbers[toward]
            except KeyError:
                one = other = -1
            if one < 0:
                if NOBODY in (who, toward):
                    continue
                rows = [each[1 : columns.stop] for each in found]
                self._membership.admit_named(question, rows, (-5, -4))
                if who not in numbers or toward not in numbers:  # One of the cast, since removed.
                    continue
                one, other = numbers[who], numbers[toward]
            if type(delta) is not int or abs(delta) > LARGEST:
                delta = question.number(answer[1 : columns.stop], columns.stop - 3)
            maker = makers.get(answer[0]) or self._maker(answer[0], columns.stop)
            if norm is not maker.norm or days is not maker.days:
                row = answer[1 : columns.stop]
                checked = question.word(row, len(row) - 3), question.days(row, len(row) - 1)
                maker.norm, maker.days, maker.checked = norm, days, checked
            norm, days = maker.checked
            if one == other or days == 0 or who in gone or toward in gone:
                continue
            values = answer[maker.values]
            if ids:  # Once it is saved, nothing could tell an id from an amount.
                values = ids.spoken(answer[0], values)
            expires = None if days is None else today + days
            fields = (who, toward, norm, delta, expires, event, maker.wording, values, None)
            made, key = (_new(Reaction, fields), answer), (one, other, norm)
            if best.setdefault(key, made) is not made and self._outweighs(made, best[key]):
                best[key] = made
        if len(best) == 1:
            return [best.popitem()[1][0]]
        return [*map(_FIRST, map(best.__getitem__, sorted(best)))]

    def scaled(self, reactions: list[Reaction], event: int, left_out: list[str]) -> list[Reaction]:
        """Each multiplied by its factors, which its reason then gives. Zero removes it."""
        answers, kept = self.scaling.answers(event, reactions), []
        if not any(answers):
            return reactions
        for each, found in zip(reactions, answers, strict=True):
            delta, reasons = self.scaling.weigh(each.delta, found, 4) if found else (0, found)
            if not reasons:
                kept.append(each)
                continue
            listed = tuple([piece for place in range(len(reasons)) for piece in ("; ", place)])
            factors = Quote(listed[1:], tuple(reasons))
            if delta or not each.delta:
                reason = (*(each.wording.reason or (each.norm,)), (len(each.values), ASIDE))
                wording = Wording(reason, each.wording.says, each.wording.voice)
                values = (*each.values, factors)
                kept.append(each._replace(delta=delta, wording=wording, values=values))
            else:
                who, toward = (self._book.label(person, person=True) for person in each[:2])
                left_out.append(f"{who}'s {each.norm} towards {toward}: {factors}")
        return kept

    def _outweighs(self, one: tuple[Reaction, Row], other: tuple[Reaction, Row]) -> bool:
        """The larger change, then the longer lasting, then the negative, then the earlier rule."""
        if abs(one[0].delta) != abs(other[0].delta):
            return abs(one[0].delta) > abs(other[0].delta)

        def rank(made: Reaction, answer: Row) -> tuple[Any, ...]:
            origin, columns = answer[0], _REACTS if made.event else _BUFF
            earliest = self._precedence(origin, answer[_values_of(origin, columns.stop)])
            return made.expires is not None, -(made.expires or 0), made.delta, earliest

        return rank(*one) < rank(*other)

    def _precedence(self, origin: Origin, values: Row) -> tuple[Any, ...]:
        return origin.index, self._book.program.values.order(values)

    def _maker(self, origin: Origin, start: int) -> _Maker:
        if len(self._makers) > _MOST_RULES:
            self._makers.clear()
        maker = _Maker(wording_of(self._book, origin), _values_of(origin, start))
        self._makers[origin] = maker
        return maker


def _values_of(origin: Origin, start: int) -> slice:
    """Where a flat answer has the values for its sentences."""
    return slice(start, start + len(origin.names) + len(origin.details))
