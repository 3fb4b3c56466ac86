"""`option` and `option_detail`: what a person would choose among, for `expect` to ask about."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from textwrap import indent
from typing import TYPE_CHECKING, Any

from folkways.engine.logic import Primitives
from folkways.engine.schema import NOBODY

if TYPE_CHECKING:
    from folkways.engine.acts.wants import Option
    from folkways.engine.parts import Parts

_LINES_SHOWN = 30

Rows = Callable[["Option"], Iterable[tuple[Any, ...]]]
"""From an option to its rows, without the person, action and target that they start with."""
PREDICATES: dict[str, tuple[int, Rows]] = {
    "option": (4, lambda option: [(option.weight,)]),
    "option_detail": (5, lambda option: option.details.items()),
}


class Options:
    parts: "Parts"
    """Those of the test's society, which is made after `offer`."""

    def __init__(self) -> None:
        self.asked: dict[Any, list[Option]] = {}
        """By person, since this was last cleared."""

    def offer(self, standard: Primitives, names: Collection[str]) -> None:
        for name in names:
            arity, rows = PREDICATES[name]
            standard.predicate("+" + "-" * (arity - 1), name=name)(partial(self._of, rows))
            standard.predicate("-" * arity, name=name)(partial(self._of_everyone, rows))

    def text(self) -> str:
        """The options that were asked about, with the reasons for each weight."""
        lines = []
        for person, options in self.asked.items():
            for option in options:
                lines += [f"{person}: {option}", *(f"  {each}" for each in option.reasons)]
            lines += [] if options else [f"{person}: none"]
        if (more := len(lines) - _LINES_SHOWN) > 0:
            lines[_LINES_SHOWN:] = [f"... and {more:,} more lines"]
        return "options:\n" + indent("\n".join(lines), "  ") if lines else ""

    def _of(self, rows: Rows, person: Any) -> Iterator[tuple[Any, ...]]:
        if person not in self.asked and person in self.parts.state.people.living:
            self.asked[person] = self.parts.wants.options(person)
        for option in self.asked.get(person, ()):
            target = NOBODY if option.target is None else option.target
            yield from ((option.action, target, *rest) for rest in rows(option))

    def _of_everyone(self, rows: Rows) -> list[tuple[Any, ...]]:
        living = self.parts.state.people.living
        return [(person, *rest) for person in living for rest in self._of(rows, person)]
