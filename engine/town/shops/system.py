"""The shops' part of a day. Everyone who holds a post named in `shops.toml` keeps a shop.

The first step matches shops to keepers. Each shop then has a step for each of its customers, and a
last in which it reprices and orders stock.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from folkways.engine.days import Apply, Step
from folkways.engine.errors import InputError
from folkways.engine.market import TREASURY
from folkways.engine.settings import SettingFile
from folkways.engine.state.person import Person
from folkways.engine.streams import draw, stream, stream_seed
from folkways.engine.town.keepers import Keepers
from folkways.engine.town.shops.counter import Manners, Shop
from folkways.engine.town.shops.file import ShopKind, build_model, own_models
from folkways.engine.town.town import Town
from folkways.engine.vendors import PricingModel, Refused, Vendor, VendorState
from folkways.engine.vendors.models import check_ladder

ShopsState = list[tuple[int, str, VendorState]]
"""For each shop, the keeper's id, their post and the vendor."""


class Shops:
    name = "shops"

    def __init__(
        self,
        town: Town,
        file: SettingFile,
        kinds: Mapping[str, ShopKind],
        pricing: Sequence[PricingModel],
    ) -> None:
        for model in pricing:
            check_ladder("each of `pricing`", model)
        self._town, self._kinds, self._pricing = town, kinds, tuple(pricing)
        self._models = {
            post: build_model(file, post, each, pricing) for post, each in kinds.items()
        }
        self._keepers, self._manners = Keepers(town), Manners(town)
        self._shops: list[Shop] = []
        self._rounds = max((kind.customers for kind in kinds.values()), default=0) + 1

    @property
    def shops(self) -> list[Shop]:
        return [shop for shop in self._shops if shop.open]

    @property
    def pricing_names(self) -> tuple[str, ...]:
        names = {name for kind in self._kinds.values() for name in own_models(kind.pricing)}
        return tuple(sorted(names))

    def found(self) -> None:
        """Opens the shops of a new town, with full shelves."""
        for post, kind in self._kinds.items():
            if not self._keepers.holders(post):
                random = stream(self._town.state.seed, self.name, post)
                if keeper := self._keepers.candidate("shop", kind, random):
                    self._keepers.appoint(keeper, post)
            for keeper in self._keepers.holders(post):
                self._keepers.endow(keeper, kind.stock)
                self._shops.append(self._new_shop(keeper, post))

    def state(self) -> ShopsState:
        return [(shop.keeper.id, shop.kind, shop._vendor.state()) for shop in self._shops]

    def restore(self, state: ShopsState) -> None:
        self._shops = [self._shop(self._keepers.person(id), post, v) for id, post, v in state]

    def decide(self, _: object, step: Step) -> Apply | None:
        if step.index == 0:
            step.more = True
            return self._match_keepers(step)
        place, turn = divmod(step.index - 1, self._rounds)
        if place >= len(self._shops):
            return None
        step.more = True
        shop = self._shops[place]
        kind = self._kinds[shop.kind]
        if not shop.open:
            return None
        if turn < kind.customers and kind.stock:
            return self._serve_customer(shop, kind, step)
        return self._cash_up(shop, kind, step.day) if turn == self._rounds - 1 else None

    def _match_keepers(self, step: Step) -> Apply:
        shops = {shop.keeper: shop for shop in self.shops}
        appointed: list[tuple[Person, str]] = []
        for post, kind in self._kinds.items():
            keepers = self._keepers.holders(post)
            new = None if keepers else self._keepers.candidate("shop", kind, step.random)
            if new and new not in shops:
                appointed.append((new, post))
                keepers = [new]
            shops.update({k: self._new_shop(k, post) for k in keepers if k not in shops})

        def apply() -> None:
            for keeper, post in appointed:
                self._keepers.appoint(keeper, post)
            self._shops = list(shops.values())

        return apply

    def _serve_customer(self, shop: Shop, kind: ShopKind, step: Step) -> Apply | None:
        town, state = self._town, self._town.state
        luck = stream_seed(state.seed, step.day, self.name, step.index)
        customer: Any = state.people.living[draw(luck, 0) % len(state.people.living)]
        good = shop.goods[draw(luck, 1) % len(shop.goods)]
        if customer in state.people.players or customer is shop.keeper or not shop.quantity(good):
            return None
        limit = town.market.price(good) * (1 + (kind.will_pay - 1) * draw(luck, 2) / 2**32)
        try:
            price = shop._vendor.ask(good, customer=customer)
        except Refused:
            return None
        if price > limit or round(price * 100) > self._keepers.balance(customer):
            return None
        # A sale is all or nothing, and runs the game's code, so it is made where it can be retried.
        shop._sell(good, 1, customer)
        return partial(town.market.transfer_goods, town.holdings.slots[customer], TREASURY, good, 1)

    def _cash_up(self, shop: Shop, kind: ShopKind, day: int) -> Apply:
        vendor = shop._repriced(kind.recovery, day)
        restock = self._keepers.restock(shop.keeper, kind.stock, kind)

        def apply() -> None:
            shop._vendor = vendor
            restock()

        return apply

    def _new_shop(self, keeper: Person, post: str) -> Shop:
        vendor = Vendor(self._models[post], now=self._town.state.day)
        self._manners.tune(vendor, keeper)
        for good in self._kinds[post].stock:
            vendor.stock(good, self._town.market.price(good), 0)
        return self._shop(keeper, post, vendor.state())

    def _shop(self, keeper: Person, post: str, state: VendorState) -> Shop:
        if post not in self._kinds:
            raise InputError(f"shops.toml has no shop for the post `{post}`")
        return Shop(self._town, self._keepers, self._manners, self._pricing, keeper, post, state)
