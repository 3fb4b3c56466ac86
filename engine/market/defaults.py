"""The numbers that a designer leaves out, derived from the equilibrium and from those given."""

from collections.abc import Mapping
from math import fsum
from statistics import geometric_mean

from msgspec import Struct
from msgspec.structs import replace

from folkways.engine.market.equilibrium import Equilibrium, solve
from folkways.engine.market.schema import (
    MAX_PRICE,
    MAX_PURSE,
    MAX_QUANTITY,
    SELF_BALANCING,
    Good,
    Recipe,
    Role,
    Settings,
    SetUp,
)
from folkways.engine.settings import SettingFile

FIXED = Settings()
"""The defaults of an economy that is not solved. They are also the proportions of one that is."""

CEILING = 4  # times the dearest price, at least
_FLOOR = 0.05  # of the cheapest price, at most
_PURSE_IN_PRICES = 30  # of the dearest good, at least
_PURSE_IN_BATCHES = 20  # of the dearest inputs and the wages of further rounds, at least
_BATCHES = 2  # of the largest amount in a recipe fit within the stock limit, at least
_WIDTHS = {"min_width", "max_width"}
_LEAST_SHARE = 0.001
_CLEARLY_A_SCALE = 10  # times the usual ceiling
_DIGITS = 3
_PENNY = 0.01
_LEAST_PRICE = 0.1  # under which a penny is too coarse a step
_STRETCH = 2  # times its usual wage, at most, that a purse pays to keep prices above that


class Given(Struct, frozen=True):
    """The part of a `SetUp` that the designer wrote."""

    settings: dict[str, float]
    prices: dict[str, float]
    shares: dict[str, float]
    paper_start: bool = False
    kept_wage: float | None = None
    """The wage that was derived before `with_settings` changed the purse."""

    def fixed(self) -> SetUp:
        """The set-up with the fixed defaults for the rest."""
        return SetUp(replace(FIXED, **self.settings), self.prices, self.shares)

    def unsolved(self) -> SetUp:
        """The same, but with the ceiling raised if it is under a price that was given."""
        dearest = max([*self.prices.values(), self.settings.get("starting_price", 0)])
        raised = (
            {"price_ceiling": money(CEILING * dearest)} if dearest > FIXED.price_ceiling else {}
        )
        return replace(self, settings=raised | self.settings | {"solved_defaults": 0}).fixed()


def fill_in(
    file: SettingFile, given: Given, goods: Mapping[str, Good], roles: Mapping[str, Role]
) -> SetUp:
    """What is `given`, with the rest derived from the equilibrium, or fixed if there is none."""
    if given.settings.get("solved_defaults") == 0:
        return given.fixed()
    settings = before_solving(given, roles)
    if settings.wage and settings.household_spending:
        solved = solve(goods, roles, settings)
        if isinstance(solved, Equilibrium):
            _check_lone_price(file, given, roles, solved)
            return _derive(given, roles, solved)
    return given.unsolved()


def before_solving(given: Given, roles: Mapping[str, Role]) -> Settings:
    """The settings with all that is not money filled in, which is what the solver needs."""
    chosen = SELF_BALANCING | {"solved_defaults": 1} | given.settings
    if widths := given.settings.keys() & _WIDTHS:  # The one left out must not contradict the other.
        chosen |= {name: getattr(FIXED, name) for name in _WIDTHS - widths}
    if least := given.settings.get("min_members"):
        chosen = {"switch_floor": least} | chosen
    settings = replace(FIXED, **chosen)
    batches = max(_BATCHES, settings.stock_batches)
    room = batches * max(_largest_amount(role, settings) for role in roles.values())
    limit = min(max(FIXED.stock_limit, chosen.get("starting_stock", 0), room), MAX_QUANTITY)
    return replace(settings, **({"stock_limit": limit} | chosen))


def _derive(given: Given, roles: Mapping[str, Role], solved: Equilibrium) -> SetUp:
    """Fills in what `given` leaves out. `solved` is at a wage of 1."""
    chosen, usual = given.settings, usual_purse(roles, solved)
    wage = chosen.get("wage") or given.kept_wage or money(_implied_wage(given, solved, usual))
    scale = wage / FIXED.wage
    costs = {good: tidy(cost) for good, cost in solved.at_wage(wage).price.items()}
    written = [chosen.get(name, 0) for name in ("starting_price", "price_floor", "price_ceiling")]
    priced = [price for price in (*costs.values(), *given.prices.values(), *written[:2]) if price]
    purse = max(money(usual * wage, MAX_PURSE), chosen.get("idle_fine", 0))
    # A limit that the fixed `starting_price` lies outside is left to be refused as a mistake.
    lowest = min(written[1], FIXED.starting_price)
    highest = max(written[2] or MAX_PRICE, FIXED.starting_price)
    opening = min(max(money(FIXED.starting_price * scale), lowest), highest)
    derived = {
        "wage": wage,
        "starting_money": purse,
        "idle_fine": min(money(FIXED.idle_fine * scale), chosen.get("starting_money", purse)),
        "starting_price": opening,
        "price_floor": money(min(FIXED.price_floor * scale, _FLOOR * min(*priced, opening))),
        "price_ceiling": money(max(FIXED.price_ceiling * scale, CEILING * max(priced))),
    }
    settings = replace(before_solving(given, roles), **(derived | chosen))
    if given.paper_start:
        return SetUp(settings, given.prices, given.shares)
    prices = {
        good: min(max(money(cost), settings.price_floor), settings.price_ceiling)
        for good, cost in costs.items()
        if "starting_price" not in chosen
    }
    return SetUp(settings, prices | given.prices, _shares(given.shares, solved.share))


def usual_purse(roles: Mapping[str, Role], solved: Equilibrium) -> float:
    """The starting money that suits `solved`, which is at a wage of 1."""
    batches = [
        fsum(units * solved.price[good] for good, units in _batch(recipe).items())
        + (recipe.rounds - 1)
        for role in roles.values()
        for recipe in role.recipes
    ]
    return max(
        FIXED.starting_money / FIXED.wage,
        _PURSE_IN_PRICES * max(solved.price.values()),
        _PURSE_IN_BATCHES * max(batches, default=0),
    )


def _batch(recipe: Recipe) -> dict[str, int]:
    """The inputs of one batch, with a conversion at its usual size."""
    held = recipe.held()
    if turn := recipe.converts:
        held[turn.source] *= turn.most_times(replace(FIXED, **SELF_BALANCING))
    return held


def tidy(number: float) -> float:
    """`number` to a few digits, the same on every machine.

    The first rounding removes the solver's noise, which could otherwise tip a tie such as 3.125.
    """
    return float(f"{float(f'{number:.4e}'):.{_DIGITS}g}")


def money(amount: float, most: float = MAX_PRICE) -> float:
    """`amount` as a tidy sum that a market accepts."""
    return min(max(round(tidy(amount), 2), _PENNY), most)


def _check_lone_price(
    file: SettingFile, given: Given, roles: Mapping[str, Role], solved: Equilibrium
) -> None:
    """One price a little over the usual ceiling may mean a dear good, or a new scale of money."""
    others = given.settings.keys() & {"wage", "starting_price", "starting_money", "price_ceiling"}
    if len(given.prices) == 1 < len(solved.price) and not others:
        ((good, price),) = given.prices.items()
        ceiling = _derive(replace(given, prices={}), roles, solved).settings.price_ceiling
        if ceiling < price < _CLEARLY_A_SCALE * ceiling:
            wage = _derive(given, roles, solved).settings.wage
            problem = (
                f"is the only price given, and is above price_ceiling ({ceiling:g}); to scale all "
                f"money to it, add `wage = {wage:g}` under [settings]"
            )
            raise file.error(("goods", good, "starting_price"), problem)


def _largest_amount(role: Role, settings: Settings) -> int:
    amounts = [*role.needs().values(), *(round(abs(units)) for units in role.typical.values())]
    for recipe in role.recipes:
        amounts += [term.amount for term in recipe.outputs().values()]
        if turn := recipe.converts:
            times = turn.most_times(settings) if settings.conversion_batch else 1
            amounts += [times * turn.take, times * turn.give]
    return max(amounts, default=0)


def _implied_wage(given: Given, solved: Equilibrium, usual_purse: float) -> float:
    """The wage at which goods cost the prices given, or else at which the purse given is usual."""
    every = given.settings.get("starting_price")
    written = (dict.fromkeys(solved.price, every) if every else {}) | given.prices
    ratios = {good: price / cost for good, price in written.items() if (cost := solved.price[good])}
    if known := [ratios[good] for good in ratios if good not in solved.guessed] or ratios.values():
        return geometric_mean(known)
    if purse := given.settings.get("starting_money"):
        cheapest = min(price for price in solved.price.values() if price)
        usual = purse / usual_purse
        wage = min(max(usual, _LEAST_PRICE / cheapest), _STRETCH * usual)
        if ceiling := given.settings.get("price_ceiling"):  # A rich purse must not crowd it.
            wage = min(wage, max(FIXED.wage, ceiling / (CEILING * max(solved.price.values()))))
        return wage
    return FIXED.wage


def _shares(given: Mapping[str, float], solved: Mapping[str, float]) -> dict[str, float]:
    """The shares given, and the rest in their solved proportion to those, or else in percent."""
    parts = {role: max(share, _LEAST_SHARE) for role, share in solved.items()}
    scale = fsum(given.values()) / fsum(parts[role] for role in given) if given else 100
    return {role: given.get(role) or tidy(part * scale) or scale for role, part in parts.items()}
