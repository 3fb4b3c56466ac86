"""A primitive that can be asked in any mode, without listing them all."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from folkways.engine.logic.primitives import Mode, Primitive
from folkways.engine.logic.program import Predicate

Places = tuple[int, ...]
MakeMode = Callable[[str, Places], Mode | None]
"""Takes a mode's marks and its given places. None if there is no such mode."""


@dataclass(frozen=True, slots=True, eq=False)
class _AnyMode(Primitive):
    make: MakeMode = field(kw_only=True)
    _made: dict[str, Mode | None] = field(default_factory=dict)

    def mode(self, marks: str) -> Mode:
        found = self.mode_for([place for place, mark in enumerate(marks) if mark == "+"])
        assert found is not None
        return found

    def mode_for(self, given: Collection[int]) -> Mode | None:
        marks = "".join(["-+"[place in given] for place in range(self.arity)])
        if marks not in self._made:
            self._made[marks] = self.make(marks, tuple(sorted(given)))
        return self._made[marks]


def any_mode(key: str, arity: int, make: MakeMode) -> Predicate:
    """A predicate whose modes are each made when first wanted."""
    primitive = _AnyMode(key, arity, (), standard=True, make=make)
    return Predicate(key, key, arity, {}, (), primitive, (), True)
