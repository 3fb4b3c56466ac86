"""A setting's `shops.toml`: one table for each post whose holders keep a shop."""

from collections.abc import Collection, Iterable, Iterator
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from folkways.engine.errors import InputError
from folkways.engine.market import Economy
from folkways.engine.market.schema import Price
from folkways.engine.settings import SettingFile
from folkways.engine.town.keepers import Keeping, check_post, checked_good
from folkways.engine.vendors import PricingModel, Trend
from folkways.engine.vendors.models import SHIPPED
from folkways.engine.vendors.state import ModelSpec


class ShopKind(Keeping, frozen=True, kw_only=True):
    stock: dict[str, Annotated[int, Meta(ge=0, le=100_000)]]
    """The goods dealt in, and how many of each the keeper likes to hold."""
    pricing: ModelSpec = ModelSpec("geometric", rate=0.03)
    recovery: Annotated[int, Meta(ge=0, le=100_000)] = 5
    """Steps that prices take back towards the opening ones each day."""
    customers: Annotated[int, Meta(ge=0, le=1000)] = 1
    """Townspeople who look in each day, for one unit each."""
    will_pay: Annotated[float, Meta(ge=1, le=1000)] = 2.5
    """Each pays up to a uniform draw between the market's quote and this many times it."""


class ShopsFile(Struct, frozen=True):
    shops: dict[str, ShopKind]
    for_wage: Price | None = None
    """The market's wage that this file's sums were chosen for. They scale with the actual one."""


def read_shops(file: SettingFile, economy: Economy, posts: Collection[str]) -> dict[str, ShopKind]:
    kinds, described = {}, file.decode(ShopsFile)
    for post, kind in described.shops.items():
        check_post(file, ("shops", post), post, posts)
        stock = {
            checked_good(file, ("shops", post, "stock", good), good, economy): units
            for good, units in kind.stock.items()
        }
        if not any(own_models(kind.pricing)):  # A game's own are not known until a world is made.
            build_model(file, post, kind, ())
        pricing = _scaled(kind.pricing, economy, described.for_wage)
        kinds[post] = replace(kind, stock=stock, pricing=pricing)
    return kinds


def _scaled(spec: ModelSpec, economy: Economy, for_wage: float | None) -> ModelSpec:
    """A linear model's `step` is the only sum of money in a pricing table."""
    return replace(
        spec,
        step=spec.step and economy.scaled(spec.step, for_wage),
        backup=spec.backup and _scaled(spec.backup, economy, for_wage),
        buy_backup=spec.buy_backup and _scaled(spec.buy_backup, economy, for_wage),
    )


def build_model(
    file: SettingFile, post: str, kind: ShopKind, models: Iterable[PricingModel]
) -> PricingModel | Trend:
    try:
        return kind.pricing.build(models)
    except InputError as error:
        raise file.error(("shops", post, "pricing"), str(error)) from None


def own_models(spec: ModelSpec | None) -> Iterator[str]:
    """The names in a pricing table that the game must supply."""
    if spec is not None:
        if spec.model not in SHIPPED:
            yield spec.model
        yield from own_models(spec.backup)
        yield from own_models(spec.buy_backup)
