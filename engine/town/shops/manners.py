"""What the rules say of how a keeper prices, and of how they treat a customer."""

from collections.abc import Hashable
from typing import Any

from folkways.engine.questions import Question
from folkways.engine.schema import QUESTIONS
from folkways.engine.state.person import Person
from folkways.engine.town.keepers import reason
from folkways.engine.town.town import Town
from folkways.engine.vendors import Terms, Vendor
from folkways.engine.views.affected import Affected

Dials = tuple[float, float]
"""A vendor's spread and reactivity."""


class Manners:
    def __init__(self, town: Town) -> None:
        self._book = book = town.book
        self._viewpoint = town.state.viewpoint
        self._greed = Question(book, "greed")
        self._reactivity = Question(book, "reactivity")
        self._turns_away = Question(book, "turns_away", worded=True)
        self._discount = Question(book, "discount", worded=True)
        self._surcharge = Question(book, "surcharge", worded=True)
        self._affected = Affected(town.state, book, QUESTIONS["greed"], QUESTIONS["reactivity"])
        self._answers: dict[Hashable, tuple[float | None, float | None]] = {}
        """The dials that the rules gave each keeper, while no change can have altered them."""

    def dials(self, keeper: Person, vendor: Vendor) -> Dials:
        """Of several answers the largest counts. With none, a dial stays where it is."""
        answers = self._answers
        if (people := self._affected.take()) is None:
            answers.clear()
        for person in people or ():
            answers.pop(person, None)
        if keeper not in answers:
            answers[keeper] = _dial(self._greed, keeper), _dial(self._reactivity, keeper)
        spread, reactivity = answers[keeper]
        return (
            vendor.spread if spread is None else spread,
            vendor.reactivity if reactivity is None else reactivity,
        )

    def factor(self, keeper: Person, customer: Person, good: str) -> float | None:
        """That of `terms`, without the work of wording a reason. None for a refusal."""
        return self._viewpoint.ask_as(keeper, self._factor, keeper, customer, good)

    def _factor(self, keeper: Person, customer: Person, good: str) -> float | None:
        if self._turns_away.ask_plainly(keeper, customer, good):
            return None
        less = self._discount.ask_plainly(keeper, customer, good)
        more = self._surcharge.ask_plainly(keeper, customer, good)
        if not (less or more):
            return 1
        return Terms(
            _percent(self._discount, less) / 100, _percent(self._surcharge, more) / 100
        ).factor

    def terms(self, keeper: Person, customer: Person, good: str) -> Terms | None:
        if found := self._turns_away.ask(keeper, customer, good):
            return Terms(refused=True, reason=reason(self._book, found))
        discount, why_less = self._explained(self._discount, keeper, customer, good)
        surcharge, why_more = self._explained(self._surcharge, keeper, customer, good)
        if not discount and not surcharge:
            return None
        reasons = "; ".join(filter(None, (why_less, why_more)))
        return Terms(discount / 100, surcharge / 100, reason=reasons)

    def _explained(self, question: Question, *given: Any) -> tuple[float, str]:
        found = question.ask(*given)
        if not (percent := _percent(question, found)):
            return 0, ""
        return percent, reason(self._book, [each for each in found if each[0][-1] == percent])


def _dial(question: Question, keeper: Person) -> float | None:
    return _largest(question, rows, 1) if (rows := question.ask(keeper)) else None


def _percent(question: Question, found: list[Any]) -> float:
    return _largest(question, [row for row, _, _ in found], 3) if found else 0


def _largest(question: Question, rows: list[Any], position: int) -> float:
    largest: float = question.number(rows[0], position)
    for row in rows[1:]:
        largest = max(largest, question.number(row, position))
    return largest
