"""What must hold of the shops in a save, beyond the ranges that their fields declare."""

from collections.abc import Mapping

from folkways.engine.amounts import LARGEST
from folkways.engine.saves.faults import require
from folkways.engine.state.store import State
from folkways.engine.town.shops.file import ShopKind
from folkways.engine.town.shops.system import ShopsState
from folkways.engine.vendors.state import Shelf
from folkways.engine.vendors.trend import PERIODS


def check_shops(shops: ShopsState, state: State, kinds: Mapping[str, ShopKind]) -> None:
    require(len({keeper for keeper, _, _ in shops}) == len(shops), "someone keeps two shops")
    for keeper, post, vendor in shops:
        shop = f"the shop of person {keeper}"
        require(0 <= keeper < len(state.people.members), f"{shop} has no such keeper")
        require(
            post in kinds and vendor.shelves.keys() == kinds[post].stock.keys(),
            f"{shop} is not one that shops.toml describes",
        )
        require(vendor.now <= state.day, f"{shop} is ahead of the town's day")
        for good, shelf in vendor.shelves.items():
            require(_is_sound(shelf, vendor.now), f"{shop} has impossible prices for {good}")


def _is_sound(shelf: Shelf, now: float) -> bool:
    sides = shelf.sales, shelf.purchases
    return (
        shelf.low == 0 < shelf.base <= shelf.high == LARGEST * 100
        and shelf.opened <= shelf.time <= now
        and max(abs(shelf.rung), *(side.rung for side in sides)) <= LARGEST
        and all(len(side.past) <= PERIODS and side.doubt <= PERIODS for side in sides)
    )
