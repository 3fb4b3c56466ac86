"""The factors by which rules scale a want or a reaction."""

from math import prod
from typing import Any

from folkways.engine.acts.reasons import sentence_of
from folkways.engine.amounts import LARGEST
from folkways.engine.logic import Origin, Rulebook
from folkways.engine.questions import Question, Row


class Scaling:
    """`name` is `scales_want` or `scales_reaction`."""

    def __init__(self, book: Rulebook, name: str) -> None:
        self._book = book
        self.question = Question(book, name, worded=True)

    def scale(self, amount: Any, *given: Any) -> tuple[Any, list[str]]:
        """The amount multiplied by the lowest factor of each rule, and the reason for each."""
        question, order = self.question, self._book.program.values.order
        found = question.ask(*given)
        if not found:
            return amount, found
        lowest: dict[tuple[int, str, int], tuple[Any, Origin, Row]] = {}
        factors = [
            (question.number(row, len(given)), origin, values) for row, origin, values in found
        ]
        for each in sorted(factors, key=lambda each: (each[0], order(each[2]))):
            lowest.setdefault((each[1].index, each[1].file, each[1].line), each)
        applied = [lowest[rule] for rule in sorted(lowest) if lowest[rule][0] != 1]
        numbers = [factor for factor, _, _ in applied]
        scaled = 0.0 if 0 in numbers else prod(map(float, numbers), start=float(amount))
        scaled = max(-LARGEST, min(scaled, LARGEST))
        reasons = [
            f"x{factor:.3g}: {sentence_of(self._book, origin, values)}"
            for factor, origin, values in applied
        ]
        return int(scaled) if scaled == int(scaled) else scaled, reasons
