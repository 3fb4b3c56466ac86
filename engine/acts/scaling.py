"""The factors by which rules scale a want or a reaction."""

from collections.abc import Callable, Iterable
from math import prod
from typing import Any

from folkways.engine.actions import actions_in_head, norms_in_head
from folkways.engine.acts.reasons import quote_of
from folkways.engine.amounts import LARGEST
from folkways.engine.logic import Origin, Rulebook
from folkways.engine.logic.questions import for_case, worded_shape
from folkways.engine.questions import Question, Row
from folkways.engine.state.history import Reaction
from folkways.engine.text.phrases import SCALED
from folkways.engine.text.voice import Quote

_Factor = tuple[Any, Origin, Row]
_WANT_FACTORS = worded_shape(4)


class Scaling:
    """`name` is `scales_want` or `scales_reaction`."""

    def __init__(self, book: Rulebook, name: str) -> None:
        self._book = book
        self.question = Question(book, name, worded=True)

    def scale(self, amount: Any, *given: Any) -> tuple[Any, list[Quote]]:
        """The amount multiplied by the lowest factor of each rule, and the reason for each."""
        found = self.question.ask(*given)
        return self.weigh(amount, found, len(given)) if found else (amount, found)

    def weigh(self, amount: Any, found: list[Any], place: int) -> tuple[Any, list[Quote]]:
        """As `scale`, from the answers. `place` is that of the factor in their rows."""
        applied = self._applied(found, place)
        reasons = [
            Quote(SCALED.template, (f"{factor:.3g}", quote_of(self._book, origin, values)))
            for factor, origin, values in applied
        ]
        return _product(amount, applied), reasons

    def _applied(self, found: list[Any], place: int) -> list[_Factor]:
        factors = [(self.question.number(row, place), by, values) for row, by, values in found]
        if len(factors) > 1:
            order, lowest = self._book.program.values.order, dict[tuple[int, str, int], _Factor]()
            for each in sorted(factors, key=lambda each: (each[0], order(each[2]))):
                lowest.setdefault((each[1].index, each[1].file, each[1].line), each)
            factors = [lowest[rule] for rule in sorted(lowest)]
        return [each for each in factors if each[0] != 1]


class WantScaling(Scaling):
    def __init__(self, book: Rulebook) -> None:
        super().__init__(book, "scales_want")
        self._by_action = book.by_case(
            self.question.key, 4, actions_in_head, (0, 1, 2), worded=True
        )

    def for_action(self, action: str) -> Callable[[Row], Any] | None:
        """Until the rules change: what finds the factors, given the person, action and target.

        The viewpoint must then be that person's. None if no rule can match the action.
        """
        return for_case(self._by_action, action, shaped=False)

    def scaled(self, amount: Any, found: Iterable[Row]) -> Any:
        """As `scale`, without the reasons, from what such a function has found."""
        return _product(amount, self._applied(_WANT_FACTORS(found), 3))


class ReactionScaling(Scaling):
    def __init__(self, book: Rulebook) -> None:
        super().__init__(book, "scales_reaction")
        self._viewpoint = book.host.viewpoint
        self._by_norm = book.by_case(self.question.key, 5, norms_in_head, (0, 1, 2, 3), worded=True)

    def answers(self, event: int, reactions: Iterable[Reaction]) -> list[list[Any]]:
        """For each reaction, by the beliefs of whoever has it."""
        viewpoint, ask, found = self._viewpoint, self._by_norm, []
        outer, matters = viewpoint.person, viewpoint.matters
        try:
            for each in reactions:
                if matters:
                    viewpoint.person = each.who
                found.append(ask(each.norm, (event, each.who, each.toward, each.norm)))
        finally:
            viewpoint.person = outer
        return found


def _product(amount: Any, factors: list[_Factor]) -> Any:
    numbers = [factor for factor, _, _ in factors]
    scaled = 0.0 if 0 in numbers else prod(map(float, numbers), start=float(amount))
    scaled = max(-LARGEST, min(scaled, LARGEST))
    return int(scaled) if scaled == int(scaled) else scaled
