"""What people hold in a test, where there is no market. Goods move as they do in a town."""

from collections.abc import Iterable
from typing import Any

from folkways.engine.logic import Primitives
from folkways.engine.parts import Parts


class Goods:
    """The `Stores` of a test's society, in which any word is a good."""

    goods = None
    parts: Parts
    """Those of the test's society, which is made after `offer`."""

    def __init__(self) -> None:
        self._units: dict[tuple[Any, str], int] = {}

    @property
    def slots(self) -> list[Any]:
        return list(self.parts.state.people.living)

    def stock(self, person: Any, good: str) -> int:
        return self._units.get((person, good), 0)

    def hold(self, person: Any, good: str, units: int) -> None:
        self.parts.state.trail.put(self._units, (person, good), units)

    def give(self, giver: Any, taker: Any, good: str, units: int) -> None:
        for person, change in ((giver, -units), (taker, units)):
            if person is not None:
                self.hold(person, good, self.stock(person, good) + change)

    def offer(self, standard: Primitives) -> None:
        """Adds `stock`. Everyone has a row for each good that anyone has held."""

        @standard.predicate("++-", single=True, sentence="{0} holds {2} of {1}")
        def stock(person: Any, good: Any) -> Any:
            return self.stock(person, good) if person in self.slots else None

        @standard.predicate("---", name="stock")
        def everyone() -> Iterable[Any]:
            goods = dict.fromkeys(good for _, good in self._units)
            return [(who, good, self.stock(who, good)) for who in self.slots for good in goods]
