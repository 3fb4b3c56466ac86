"""What people hold in a test, where there is no market. Goods move as they do in a town."""

from collections.abc import Iterable, Sequence
from typing import Any, cast

from folkways.engine.acts.changes import describe
from folkways.engine.acts.effects import AddToRow, Effect, Give, RowEffect, StartRow
from folkways.engine.acts.goods import move_stock, set_stock
from folkways.engine.logic import Primitives
from folkways.engine.logic.effects import ENGINE
from folkways.engine.parts import Parts

STOCK = "stock" + ENGINE


class Goods:
    """Any word is a good. It stands in for `Holdings`, as far as moving goods needs."""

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

    def offer(self, standard: Primitives) -> None:
        """Adds `stock`. Everyone has a row for each good that anyone has held."""

        @standard.predicate("++-", single=True, sentence="{0} holds {2} of {1}")
        def stock(person: Any, good: Any) -> Any:
            return self.stock(person, good) if person in self.slots else None

        @standard.predicate("---", name="stock")
        def everyone() -> Iterable[Any]:
            goods = dict.fromkeys(good for _, good in self._units)
            return [(who, good, self.stock(who, good)) for who in self.slots for good in goods]

    def decide(self, changes: Sequence[RowEffect], left_out: list[str]) -> list[Effect]:
        """What these effects on `stock` come to. Call it inside a trial."""
        holdings, people, moves = cast(Any, self), self.parts.state.people, list[Effect]()

        def make(gifts: list[Give]) -> None:
            for gift in gifts:
                moves.append(_Move(self, gift))
                moves[-1].apply(self.parts.state)

        for each in changes:
            person, good, *units = each.row
            if person in people.gone:
                left_out.append(f"{describe(each, str)}: {person} {people.absence(person)}")
            elif isinstance(each, StartRow):
                make(set_stock(holdings, person, good, max(0, int(units[0]))))
            elif not isinstance(each, AddToRow) and units in ([], [self.stock(person, good)]):
                make(set_stock(holdings, person, good, 0))
        make(move_stock(holdings, [e for e in changes if isinstance(e, AddToRow)], left_out))
        return moves


class _Move(Effect, frozen=True):
    goods: Goods
    gift: Give

    def apply(self, state: object) -> None:
        goods, gift = self.goods, self.gift
        for person, units in ((gift.giver, -gift.quantity), (gift.taker, gift.quantity)):
            if person is not None:
                goods.hold(person, gift.good, goods.stock(person, gift.good) + units)
