"""A setting's `tavern.toml`: a menu, with the house that serves it and the goods behind it."""

from collections.abc import Collection
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from folkways.engine.errors import InputError, unknown
from folkways.engine.market import Economy
from folkways.engine.market.schema import Price
from folkways.engine.settings import SettingFile
from folkways.engine.tavern import Dials, Item, Menu
from folkways.engine.tavern.menu import item_key
from folkways.engine.town.keepers import Keeping, check_post, checked_good

Share = Annotated[float, Meta(ge=0, le=1)]
Hours = Annotated[float, Meta(ge=0, le=24)]


class House(Keeping, frozen=True, kw_only=True):
    name: str
    keeper: str
    """The post of whoever runs it."""
    callers: Share = 0.01
    """The share of the town that thinks of coming each evening."""
    fewest_callers: Annotated[int, Meta(ge=0, le=1000)] = 5
    """However small the town."""
    regulars: Share = 0.5
    """How many of those are drawn from the people who know the keeper."""
    hours: Hours = 3
    rush_hours: Hours = 1
    """Everyone arrives within this time of opening."""
    service_seconds: Annotated[float, Meta(ge=0, le=86_400)] = 180
    callers_per_server: Annotated[float, Meta(ge=1)] = 15
    cellar_days: Annotated[int, Meta(ge=1, le=365)] = 3
    price_memory: Annotated[int, Meta(ge=1, le=100_000)] = 20
    """The days over which patrons get used to what the goods cost."""
    week: Annotated[int, Meta(ge=1, le=1000)] = 7
    weekend: tuple[int, ...] = (5, 6)
    """The remainders of the day divided by `week`."""


class Supply(Struct, frozen=True):
    """The good that an item is made of."""

    good: str
    servings: Annotated[int, Meta(ge=1, le=10_000)]
    """From one unit of the good."""
    per_caller: Annotated[float, Meta(ge=0, le=100)] = 2
    """Servings made ready each evening."""


class TavernFile(Struct, frozen=True):
    house: House
    items: Annotated[dict[str, Item], Meta(max_length=1000)]
    supplies: dict[str, Supply] = {}
    dials: Dials = Dials()
    for_wage: Price | None = None
    """The market's wage that this file's sums were chosen for. They scale with the actual one."""


def read_tavern(
    file: SettingFile, economy: Economy, posts: Collection[str], shopkeepers: Collection[str]
) -> TavernFile:
    spec = file.decode(TavernFile)
    house = spec.house
    check_post(file, ("house", "keeper"), house.keeper, posts)
    if house.keeper in shopkeepers:
        raise file.error(("house", "keeper"), f"`{house.keeper}` already keeps a shop")
    if house.rush_hours > house.hours:
        raise file.error(("house", "rush_hours"), "cannot be more than `hours`")
    if not all(0 <= day < house.week for day in house.weekend):
        raise file.error(("house", "weekend"), f"days must be from 0 to {house.week - 1}")
    try:
        items = {item_key(name): item for name, item in Menu(spec.items).items.items()}
    except InputError as error:
        raise file.error(("items",), str(error)) from None
    for name, item in items.items():
        price = item.price and economy.scaled(item.price, spec.for_wage)
        items[name] = replace(item, value=economy.scaled(item.value, spec.for_wage), price=price)
    supplies = {}
    for name, supply in spec.supplies.items():
        if not name.strip() or item_key(name) not in items:
            raise file.error(("supplies", name), unknown("item", name, items))
        good = checked_good(file, ("supplies", name, "good"), supply.good, economy)
        supplies[item_key(name)] = replace(supply, good=good)
    return replace(spec, items=items, supplies=supplies)
