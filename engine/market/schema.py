"""What an economy file may hold. docs/economies.md describes every field."""

from typing import Annotated

from msgspec import Meta, Struct, field

MAX_GOODS = 100
MAX_ROLES = 200
MAX_RECIPES = 50
MAX_PRICE = 1_000_000
MAX_PURSE = 1_000_000_000
MAX_QUANTITY = 1_000_000
MAX_RECIPE_ROUNDS = 10_000

Fraction = Annotated[float, Meta(ge=0, le=1)]
Weight = Annotated[float, Meta(ge=0, le=1_000_000)]
Money = Annotated[float, Meta(ge=0, le=MAX_PRICE)]
Price = Annotated[float, Meta(ge=0.01, le=MAX_PRICE)]
Amount = Annotated[int, Meta(ge=1, le=MAX_QUANTITY)]
Switch = Annotated[int, Meta(ge=0, le=1)]
Count = Annotated[int, Meta(ge=0, le=MAX_QUANTITY)]


class Settings(Struct, frozen=True, kw_only=True):
    """Every constant of a round, in the order in which the round meets them.

    The defaults are what a format 1 save runs on, so a mechanism added since is off here.
    `SELF_BALANCING` turns those on.
    """

    solved_defaults: Switch = 0
    starting_money: Annotated[float, Meta(ge=0, le=MAX_PURSE)] = 1000
    starting_price: Price = 10
    starting_width: Annotated[float, Meta(gt=0, le=1)] = 0.25
    starting_stock: Count = 2
    stock_limit: Amount = 10
    stock_batches: Count = 0
    conversion_batch: Count = 0
    price_floor: Price = 0.05
    price_ceiling: Price = 40

    work_below: Annotated[float, Meta(gt=0, le=2)] = 0.5
    wage: Money = 10
    idle_fine: Money = 2
    wage_in_cost: Fraction = 0.5
    cost_weight: Fraction = 0.3
    hurdle_width: Fraction = 0
    urgent_below: Fraction = 0.4
    forage_chance: Fraction = 0.1
    forage_below: Fraction = 0

    market_swing: Annotated[float, Meta(ge=0, le=0.5)] = 0
    anchor_weight: Fraction = 0
    stock_pressure: Fraction = 0
    undercut: Fraction = 0.6
    least_ask: Fraction = 1
    glut_limit: Weight = 0
    least_demand: Weight = 0.1
    buying_pace: Weight = 0

    household_spending: Annotated[float, Meta(ge=0, le=100)] = 1
    household_feedback: Fraction = 0.01
    counted_wealth: Weight = 0
    household_thrift: Fraction = 0
    household_stimulus: Fraction = 0
    usual_margin: Fraction = 0.08
    household_saving: Weight = 0
    household_buffer: Weight = 3
    household_urgency: Fraction = 0.2
    household_bids: Annotated[int, Meta(ge=1, le=100)] = 4
    household_swing: Fraction = 0.3
    household_spread: Fraction = 0.3
    household_basket: Amount = 2

    orders_at_quote: Switch = 0
    order_commission: Fraction = 0
    guarded_quote: Switch = 0
    paid_weight: Fraction = 0.5
    quote_weight: Fraction = 0.2

    success_fill: Fraction = 0.5
    tolerance: Weight = 0.2
    belief_weight: Fraction = 0.5
    width_step: Fraction = 0.05
    imbalance_push: Fraction = 0.1
    leapfrog: Annotated[float, Meta(ge=1, le=10)] = 1.1
    markdown: Fraction = 0.02
    min_width: Annotated[float, Meta(gt=0, le=1)] = 0.1
    max_width: Annotated[float, Meta(gt=0, le=1)] = 0.5

    wealth_tax: Fraction = 0.01
    profit_weight: Fraction = 0.1
    trend_weight: Fraction = 0.04
    idle_weight: Fraction = 0.02
    margin_weight: Fraction = 0
    margin_members: Amount = 20
    min_margin: Annotated[float, Meta(ge=-1, le=0)] = -0.5
    max_margin: Annotated[float, Meta(ge=0, le=100)] = 1
    min_members: Count = 2
    fresh_start_loans: Switch = 0
    loan_forgiveness: Fraction = 0.0003

    switch_chance: Fraction = 0
    switch_floor: Amount = 1
    switch_weight: Fraction = 0.01
    switch_gap: Weight = 0.025
    switch_idleness: Weight = 0.25
    switch_spare: Weight = 1.2
    switch_below: Fraction = 0.35


SELF_BALANCING: dict[str, float] = {
    "stock_batches": 10,
    "conversion_batch": 5,
    "work_below": 0.6,
    "hurdle_width": 0.4,
    "forage_below": 0.5,
    "market_swing": 0.1,
    "anchor_weight": 0.5,
    "stock_pressure": 0.9,
    "least_ask": 0.6,
    "glut_limit": 1.5,
    "buying_pace": 1.5,
    "household_feedback": 0,
    "counted_wealth": 2,
    "household_thrift": 0.3,
    "household_stimulus": 0.3,
    "household_saving": 10,
    "household_swing": 0.05,
    "household_spread": 0.1,
    "orders_at_quote": 1,
    "order_commission": 0.05,
    "guarded_quote": 1,
    "tolerance": 0,
    "min_width": 0.15,
    "max_width": 0.3,
    "margin_weight": 0.02,
    "fresh_start_loans": 1,
    "switch_chance": 0.02,
}
"""What an economy that can be solved runs on, unless its designer says otherwise."""


class SetUp(Struct, frozen=True):
    """Every number that an economy runs on, beside its recipes. A town's save holds these."""

    settings: Settings
    prices: dict[str, Price]
    """The first quotes. A good that is missing opens at `settings.starting_price`."""
    shares: dict[str, Annotated[float, Meta(gt=0, le=1e12)]]
    """The roles' weights among the first traders. A role that is missing has 1."""


class Good(Struct, frozen=True):
    household_share: Weight = 1
    starting_price: Price | None = None


class Term(Struct, frozen=True):
    """An amount that is used up, or made, only with some chance."""

    amount: Amount = 1
    chance: Fraction = 1


class Conversion(Struct, frozen=True):
    """Turns every `take` units held of one good into `give` of another, `at_most` times."""

    source: str = field(name="from")
    product: str = field(name="to")
    take: Amount = 1
    give: Amount = 1
    at_most: Amount = MAX_QUANTITY

    def most_times(self, settings: Settings) -> int:
        """`at_most`, or if that was left out, as many times as fit in `conversion_batch`."""
        if self.at_most < MAX_QUANTITY or not settings.conversion_batch:
            return self.at_most
        return max(1, settings.conversion_batch // max(self.take, self.give))


class Recipe(Struct, frozen=True):
    needs: dict[str, Amount | Term] = field(default_factory=dict)
    catalysts: dict[str, Fraction] = field(default_factory=dict)
    makes: dict[str, Amount | Term] = field(default_factory=dict)
    converts: Conversion | None = None
    rounds: Annotated[int, Meta(ge=1, le=MAX_RECIPE_ROUNDS)] = 1

    def inputs(self) -> dict[str, Term]:
        """What must be held, the converted good aside. A catalyst is a need that may survive."""
        catalysts = {good: Term(chance=wear) for good, wear in self.catalysts.items()}
        return _terms(self.needs) | catalysts

    def outputs(self) -> dict[str, Term]:
        """What is made, the converted good aside."""
        return _terms(self.makes)

    def held(self) -> dict[str, int]:
        """The least that a trader must hold to run the recipe."""
        held = {good: term.amount for good, term in self.inputs().items()}
        return held | ({self.converts.source: self.converts.take} if self.converts else {})

    def products(self) -> list[str]:
        return [*self.makes, *([self.converts.product] if self.converts else [])]


class Role(Struct, frozen=True):
    recipes: Annotated[list[Recipe], Meta(max_length=MAX_RECIPES)] = field(default_factory=list)
    share: Annotated[float, Meta(gt=0, le=1_000_000)] = 1
    production: str | None = None
    buys: list[str] = field(default_factory=list)
    sells: list[str] = field(default_factory=list)
    typical: dict[str, Annotated[float, Meta(ge=-MAX_QUANTITY, le=MAX_QUANTITY)]] = {}
    """The change in stock that `production` makes in a round of work, on average."""

    def needs(self) -> dict[str, int]:
        """The goods that the role works with, each with the most that one recipe needs."""
        needs = dict.fromkeys(self.buys, 1)
        for recipe in self.recipes:
            for good, amount in recipe.held().items():
                needs[good] = max(amount, needs.get(good, 0))
        return needs

    def products(self) -> tuple[str, ...]:
        made = [good for recipe in self.recipes for good in recipe.products()]
        return tuple(dict.fromkeys(self.sells + made))


class Description(Struct, frozen=True):
    goods: list[str] | dict[str, Good]
    roles: dict[str, Role]
    settings: Settings = Settings()
    paper_start: bool = False


def _terms(basket: dict[str, int | Term]) -> dict[str, Term]:
    return {good: Term(term) if isinstance(term, int) else term for good, term in basket.items()}
