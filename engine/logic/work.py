"""What work costs against a budget, where it is more than a turn of a loop."""

from collections.abc import Iterable
from typing import Any

from folkways.engine.logic.errors import over_budget
from folkways.engine.logic.source import Span

ORDERING_STEPS = 16
"""For each value inside a tuple that is put in order, which builds a key of about 100 bytes."""
LONG_DRAW = 100_000
"""The rows after which a primitive's result or an `#all` may be a runaway, and each costs more."""
LONG_DRAW_STEPS = 20

ROLL_STEPS = 16
"""For a `#chance`, or for one row of a `#pick`, each of which takes a hash."""
CHARACTERS_IN_A_STEP = 4
"""Of the text that `concat` makes, which may be kept at up to 4 bytes a character."""

_QUICKLY_COUNTED = 8


def size(value: Any, known: dict[Any, Any]) -> int:
    """The values inside a tuple at any depth, or 0 for anything else. `known` remembers sizes.

    Tuples that share their parts are quick to build, but are hashed and compared in full.
    """
    if type(value) is not tuple:
        return 0
    key = size, id(value)
    if key in known:
        return known[key][0]  # type: ignore[no-any-return]
    total = len(value) + sum([size(each, known) for each in value if type(each) is tuple])
    if total > _QUICKLY_COUNTED:
        known[key] = total, value  # Holding the tuple keeps its id from being reused.
    return total


def text_steps(value: Any) -> int:
    """The steps for making a value, if it is text."""
    return len(value) // CHARACTERS_IN_A_STEP if type(value) is str else 0


def ordering(rows: Iterable[tuple[Any, ...]]) -> int:
    """The steps for putting in order the tuples that these rows hold."""
    known: dict[Any, Any] = {}
    return ORDERING_STEPS * sum([size(value, known) for row in rows for value in row])


class Allowance:
    """A budget for work that is done outside a back end. It allows at `least` so many steps."""

    def __init__(self, budget: int, least: int = 0) -> None:
        self._budget = budget
        self._allowed = max(budget, least)
        self.spent = 0

    def spend(self, span: Span, rule: str, steps: int) -> None:
        self.spent += steps
        if self.spent > self._allowed:
            raise over_budget(span, rule, self._budget)
