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
_FIRST = itemgetter(0)
_new = tuple.__new__  # Skips the Python frame of a named tuple's constructor.


_Maker = tuple[Any, Any, int, str, int | None, Wording, slice]
"""What one rule's elements have in common, so that it is checked once and stored once.

It is the norm and the days that the rule last gave, and on which day; then the norm, the expiry and
the wording of such an element, and where an answer has the values for the wording.
"""


class Reactions:
    def __init__(self, state: State, book: Rulebook, membership: Membership) -> None:
        self._state = state
        self._book = book
        self._membership = membership
        self.scaling = ReactionScaling(book)
        self._makers: dict[Origin, _Maker] = {}
        book.cast = Cast(lambda value: value in state.people.numbers, _PEOPLE)
        book.voice.members, state.voice = state.people.numbers, book.voice

    def first_reason(self, found: Collection[Row]) -> str:
        """The sentence of the earliest rule among these flat answers to `prevents`."""
        ways = [(answer[0], answer[_values_of(answer[0], 2)]) for answer in found]
        origin, values = min(ways, key=lambda way: self._precedence(*way))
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
                if not self._admit(question, found, columns.stop, (who, toward)):
                    continue
                one, other = numbers[who], numbers[toward]
            if type(delta) is not int or abs(delta) > LARGEST:
                delta = question.number(answer[1 : columns.stop], columns.stop - 3)
            maker = makers.get(answer[0])
            if maker is None or norm is not maker[0] or days is not maker[1] or today != maker[2]:
                maker = self._maker(question, answer, columns.stop)
            _, _, _, norm, expires, wording, among = maker
            if one == other or expires == today or who in gone or toward in gone:
                continue
            # Once it is saved, nothing could tell an id from an amount.
            values = ids.spoken(answer[0], answer[among]) if ids else answer[among]
            fields = (who, toward, norm, delta, expires, event, wording, values, None)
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

    def _admit(self, question: Question, found: Collection[Row], end: int, pair: Row) -> bool:
        """Admits the strangers whom the answers name. False if the pair are still not members."""
        if NOBODY not in pair:
            self._membership.admit_named(question, [each[1:end] for each in found], (-5, -4))
        return all(each in self._state.people.numbers for each in pair)

    def _maker(self, question: Question, answer: Row, end: int) -> _Maker:
        origin, row, today, makers = answer[0], answer[1:end], self._state.day, self._makers
        norm, days = question.word(row, len(row) - 3), question.days(row, len(row) - 1)
        if origin in makers:
            wording, among = makers[origin][5:]
        else:
            wording, among = wording_of(self._book, origin), _values_of(origin, end)
            if len(makers) > _MOST_RULES:
                makers.clear()
        expires = None if days is None else today + days
        makers[origin] = (row[-3], row[-1], today, norm, expires, wording, among)
        return makers[origin]


def _values_of(origin: Origin, start: int) -> slice:
    """Where a flat answer has the values for its sentences."""
    return slice(start, start + len(origin.names) + len(origin.details))
