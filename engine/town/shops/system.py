"""The shops' part of a day. Everyone who holds a post named in `shops.toml` keeps a shop.

The first step matches shops to keepers. Each shop then has a step for each of its customers, and a
last in which it reprices and orders stock.
"""

from collections.abc import Mapping, Sequence
from functools import partial

from folkways.engine.days import Apply, Step
from folkways.engine.errors import InputError
from folkways.engine.settings import SettingFile
from folkways.engine.state.person import Person
from folkways.engine.streams import draw, stream, stream_seed
from folkways.engine.town.keepers import Keepers
from folkways.engine.town.shops.counter import Balances, Shelves, ShopCounter, ShopVendor
from folkways.engine.town.shops.file import ShopKind, build_model, own_models
from folkways.engine.town.shops.manners import Manners
from folkways.engine.town.shops.shop import Shop, ShopTrade
from folkways.engine.town.town import Town
from folkways.engine.vendors import PricingModel, Vendor, VendorState
from folkways.engine.vendors.models import check_ladder

ShopsState = list[tuple[int, str, VendorState]]
"""For each shop, the keeper's id, their post and the vendor."""


class Shops:
    name = "shops"
    saved_as = ShopsState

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
        self._shops: list[tuple[ShopCounter, Shop]] = []
        index = town.market.economy.good_index
        self._lines = {post: [(good, index(good)) for good in kinds[post].stock] for post in kinds}
        self._rounds = max((kind.customers for kind in kinds.values()), default=0) + 1

    @property
    def shops(self) -> list[Shop]:
        return [shop for counter, shop in self._shops if counter.open]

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
        return [(each.keeper.id, each.kind, each.vendor.state()) for each, _ in self._shops]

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
        counter, shop = self._shops[place]
        kind = self._kinds[counter.kind]
        slot = self._town.holdings.slots.get(counter.keeper)
        if slot is None or counter.keeper.role != counter.kind:  # It has closed.
            return None
        if turn < kind.customers and kind.stock:
            return self._serve_customer(counter, shop, slot, step)
        return self._cash_up(counter, kind, slot, step.day) if turn == self._rounds - 1 else None

    def _match_keepers(self, step: Step) -> Apply:
        shops = {counter.keeper: (counter, shop) for counter, shop in self._shops if counter.open}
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
            self._town.state.trail.assign(self, "_shops", list(shops.values()))

        return apply

    def _serve_customer(
        self, counter: ShopCounter, shop: Shop, slot: int, step: Step
    ) -> Apply | None:
        town, keeper, vendor = self._town, counter.keeper, counter.vendor
        market, people, goods = town.market, town.state.people, self._lines[counter.kind]
        luck = stream_seed(step.seed, step.day, self.name, step.index)
        good, index = goods[draw(luck, 1) % len(goods)]
        if not (held := market.stock_at(slot, index)):
            return None
        customer = people.living[draw(luck, 0) % len(people.living)]
        if customer in people.players or customer is keeper:
            return None
        if (factor := self._manners.factor(keeper, customer, good)) is None:
            return None
        hundredths, shelf = vendor.sale(good, factor)
        markup = (self._kinds[counter.kind].will_pay - 1) * draw(luck, 2) / 2**32
        if hundredths / 100 > market.quote_at(index) * (1 + markup):
            return None
        if hundredths > market.cash_at(purse := town.holdings.slots[customer]):
            return None
        shelves = vendor.after_sale(good, shelf, held - 1)
        trade = ShopTrade(customer, keeper, good, 1, hundredths / 100, False, shop)
        return partial(self._sell, vendor, shelves, (slot, purse, index, hundredths), trade)

    def _sell(
        self,
        vendor: ShopVendor,
        shelves: Shelves,
        sale: tuple[int, int, int, int],
        trade: ShopTrade,
    ) -> None:
        town = self._town
        vendor.shelve(shelves, town.state.trail)
        town.market.retail(*sale)
        town.news.tell("trade", trade)

    def _cash_up(self, counter: ShopCounter, kind: ShopKind, slot: int, day: int) -> Apply:
        """Brings the shop's prices up to date with the market and the rules, and orders stock."""
        town, now = self._town, float(day)
        vendor = counter.vendor.tuned(self._manners.dials(counter.keeper, counter.vendor))
        shelves = vendor.repriced(self._lines[counter.kind], town.market, slot, kind.recovery, now)
        restock = self._keepers.restock(counter.keeper, kind.stock, kind)

        def apply() -> None:
            if vendor is not counter.vendor:
                counter.replace_vendor(vendor)
            vendor.shelve(shelves, town.state.trail, now)
            restock()

        return apply

    def _new_shop(self, keeper: Person, post: str) -> tuple[ShopCounter, Shop]:
        vendor = Vendor(self._models[post], now=self._town.state.day)
        vendor.spread, vendor.reactivity = self._manners.dials(keeper, vendor)
        for good in self._kinds[post].stock:
            vendor.stock(good, self._town.market.price(good), 0)
        return self._shop(keeper, post, vendor.state())

    def _shop(self, keeper: Person, post: str, state: VendorState) -> tuple[ShopCounter, Shop]:
        if post not in self._kinds:
            raise InputError(f"shops.toml has no shop for the post `{post}`")
        terms = partial(self._manners.terms, keeper)
        vendor = ShopVendor.restore(
            state, models=self._pricing, terms=terms, purses=Balances(self._town), owner=keeper
        )
        counter = ShopCounter(self._town, keeper, post, vendor)
        return counter, Shop(self._town, self._keepers, counter)
