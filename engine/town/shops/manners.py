"""What the rules say of how a keeper prices, and of how they treat a customer."""

from typing import Any

from folkways.engine.questions import Question
from folkways.engine.state.person import Person
from folkways.engine.town.keepers import reason
from folkways.engine.town.town import Town
from folkways.engine.vendors import Terms, Vendor


class Manners:
    def __init__(self, town: Town) -> None:
        self._book = book = town.book
        self._greed = Question(book, "greed")
        self._reactivity = Question(book, "reactivity")
        self._turns_away = Question(book, "turns_away", worded=True)
        self._discount = Question(book, "discount", worded=True)
        self._surcharge = Question(book, "surcharge", worded=True)

    def tune(self, vendor: Vendor, keeper: Person) -> None:
        """Of several answers the largest counts. With none, a dial stays where it is."""
        if rows := self._greed.ask(keeper):
            spread = max(self._greed.number(row, 1) for row in rows)
            if spread != vendor.spread:
                vendor.spread = spread
        if rows := self._reactivity.ask(keeper):
            reactivity = max(self._reactivity.number(row, 1) for row in rows)
            if reactivity != vendor.reactivity:
                vendor.reactivity = reactivity

    def terms(self, keeper: Person, customer: Person, good: str) -> Terms | None:
        if found := self._turns_away.ask(keeper, customer, good):
            return Terms(refused=True, reason=reason(self._book, found))
        discount, why_less = self._largest(self._discount, keeper, customer, good)
        surcharge, why_more = self._largest(self._surcharge, keeper, customer, good)
        if not discount and not surcharge:
            return None
        reasons = "; ".join(filter(None, (why_less, why_more)))
        return Terms(discount / 100, surcharge / 100, reason=reasons)

    def _largest(self, question: Question, *given: Any) -> tuple[float, str]:
        found = question.ask(*given)
        percent = max((question.number(row, 3) for row, _, _ in found), default=0)
        if not percent:
            return 0, ""
        return percent, reason(self._book, [each for each in found if each[0][-1] == percent])
