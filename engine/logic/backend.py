"""What a back end must do, and what the explanations are handed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from folkways.engine.logic.meter import Meter
from folkways.engine.logic.plan import Planner
from folkways.engine.logic.program import Program, Row, Rule


class Backend(Protocol):
    """Runs one checked program."""

    meter: Meter

    def prepare(self, rules: Sequence[Rule], given: int) -> Callable[..., Iterable[Row]]:
        """A function that answers the union of `rules`, which need not be the program's own.

        It takes values for the first `given` head arguments, and returns the distinct tuples of
        the other head arguments, from the objects as they are at that moment. Head arguments may
        be constants or repeat a variable. Each call has the whole budget, may be re-entered from a
        primitive, and raises only RuleError.
        """

    def warm_up(self) -> None:
        """Compiles whatever was left until its first call, and leaves nothing so from now on."""


@dataclass(frozen=True, slots=True, eq=False)
class Loaded:
    """A checked program with its planner and back end. Reloading makes a new one.

    `memo` is where explanations keep the questions that they have prepared.
    """

    program: Program
    planner: Planner
    backend: Backend
    budget: int
    memo: dict[object, Any] = field(default_factory=dict, repr=False)
    put_off: list[Callable[[], object]] = field(default_factory=list, init=False, repr=False)
    """The compiling that is left until it is needed. Each may be called more than once."""
