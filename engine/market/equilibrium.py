"""Where an economy settles: no recipe pays more than the wage, and every market clears."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from folkways.engine.market.convex import clear_markets
from folkways.engine.market.schema import Conversion, Good, Recipe, Role, Settings

DEAREST = 1e6
"""A good that takes more rounds of work than this to make counts as one that cannot be made."""

_IMPORT_COST = 100 * DEAREST  # Any good can be had at this cost, so that every price is bounded.
_TRACE = 1e-7  # of the budget goes to a good that households ignore, so that it is priced at cost
_NEGLIGIBLE = 1e-5  # A smaller share of the traders, or of all spending, is the trace's doing.
_LEAST_LOSS = 1e-2  # of the wage, under which a recipe breaks even
_BATCH = 0.5  # of its room, which is about what a converter bids for
_GUESSED_YIELD = 2


@dataclass(frozen=True, slots=True)
class Equilibrium:
    """The prices and the census at which no role profits, and all that is made is bought."""

    price: Mapping[str, float]
    """By good, in currency units. It is 0 for a by-product of which there is more than enough."""
    share: Mapping[str, float]
    """By role: its part of the traders. It is 0 for a role that cannot pay."""
    volume: Mapping[str, float]
    """By good: the units that change hands in a round, for each trader in the market."""
    inputs: Mapping[str, float]
    """By good: the part of `volume` that traders buy. Households buy the rest."""
    profit: Mapping[str, float]
    """By role: what its best recipe earns in a round, after the wage. It is never above 0."""
    guessed: frozenset[str]
    """The goods whose prices rest on a guess at what a role that produces in Python does."""

    def at_wage(self, factor: float) -> "Equilibrium":
        """The same equilibrium, with the wage `factor` times as high."""
        return replace(
            self,
            price={good: factor * price for good, price in self.price.items()},
            profit={role: factor * profit for role, profit in self.profit.items()},
        )


@dataclass(frozen=True, slots=True)
class Unsolvable:
    """Why there is no equilibrium."""

    goods: tuple[str, ...]
    """Those of which no mix of recipes yields a surplus. Empty if households buy nothing."""


@dataclass(frozen=True, slots=True)
class _Way:
    """One way to spend a round of work."""

    role: str
    held: frozenset[str]
    net: dict[str, float]


def solve(
    goods: Mapping[str, Good], roles: Mapping[str, Role], settings: Settings
) -> Equilibrium | Unsolvable:
    """The equilibrium at a wage of 1, with households spending the whole wage bill."""
    ways = _supplied([way for name, role in roles.items() for way in _ways(name, role, settings)])
    column = {good: index for index, good in enumerate(goods)}
    net = np.zeros((len(ways), len(goods)))
    for row, way in zip(net, ways, strict=True):
        row[[column[good] for good in way.net]] = list(way.net.values())
    weights = np.array([good.household_share for good in goods.values()], float)
    spending = weights / (weights.sum() or 1)
    imports = np.eye(len(goods)) / _IMPORT_COST
    wanted = np.maximum(spending, _TRACE) if weights.any() else np.ones(len(goods)) / len(goods)
    price, activity = clear_markets(np.vstack([net, imports]), wanted)
    if (price > DEAREST).any() or not weights.any():
        return Unsolvable(tuple(good for good in goods if price[column[good]] > DEAREST))

    activity, earned = activity[: len(ways)], net @ price - 1
    share, profit = dict.fromkeys(roles, 0.0), dict.fromkeys(roles, -np.inf)
    for way, part, margin in zip(ways, activity.tolist(), earned.tolist(), strict=True):
        share[way.role] += part
        profit[way.role] = max(profit[way.role], margin if margin < -_LEAST_LOSS else 0.0)
    share = {role: part if part > _NEGLIGIBLE else 0.0 for role, part in share.items()}
    staffed = sum(share.values())
    activity = activity * [share[way.role] > 0 for way in ways]
    inputs, made = activity @ np.maximum(-net, 0), activity @ np.maximum(net, 0)
    free = (spending == 0) & (made > inputs * (1 + _LEAST_LOSS)) & (made * price < _NEGLIGIBLE)

    def by_good(values: np.ndarray) -> dict[str, float]:
        return dict(zip(goods, values.tolist(), strict=True))

    return Equilibrium(
        price=by_good(np.where(free, 0, price)),
        share={role: part / staffed for role, part in share.items()},
        volume=by_good(inputs + spending / price),
        inputs=by_good(inputs),
        profit={role: -1.0 if best == -np.inf else best for role, best in profit.items()},
        guessed=_guessed(roles, ways),
    )


def dead_recipes(role: Role, stock_limit: int) -> Iterator[tuple[int, str]]:
    """The rank of each recipe that can never run, with the reason."""
    sides = [(recipe.held(), set(recipe.products())) for recipe in role.recipes]
    for rank, (held, products) in enumerate(sides):
        for good, amount in held.items():
            if amount > stock_limit:
                yield rank, f"it needs {amount} {good}, and stock_limit is {stock_limit}"
        if (turn := role.recipes[rank].converts) and turn.give > stock_limit:
            yield rank, f"it gives {turn.give} {turn.product}, and stock_limit is {stock_limit}"
        for earlier, (needs, makes) in enumerate(sides[:rank], start=1):
            if products <= makes and all(needs[good] <= held.get(good, 0) for good in needs):
                yield rank, f"recipe {earlier} needs no more; put the best first"
                break


def _ways(name: str, role: Role, settings: Settings) -> Iterator[_Way]:
    if role.production is not None:
        guess = dict.fromkeys(role.buys, -1.0)
        guess |= {good: guess.get(good, 0) + _GUESSED_YIELD for good in role.sells}
        yield _Way(name, frozenset(), dict(role.typical or guess))
    dead = {rank for rank, _ in dead_recipes(role, settings.stock_limit)}
    for rank, recipe in enumerate(role.recipes):
        if rank not in dead:
            yield _Way(name, frozenset(recipe.held()), _net_output(recipe, settings))


def _net_output(recipe: Recipe, settings: Settings) -> dict[str, float]:
    """What a round's work on the recipe makes of each good, less what it uses up, on average."""
    net = {good: -term.amount * float(term.chance) for good, term in recipe.inputs().items()}
    for good, term in recipe.outputs().items():
        net[good] = net.get(good, 0) + min(term.amount, settings.stock_limit) * term.chance
    if turn := recipe.converts:
        times = _usual_times(turn, settings)
        net[turn.source] = net.get(turn.source, 0) - times * turn.take
        net[turn.product] = net.get(turn.product, 0) + times * turn.give
    return {good: units / recipe.rounds for good, units in net.items()}


def _usual_times(turn: Conversion, settings: Settings) -> float:
    """How many times a conversion runs in one batch, on average."""
    fitting = _BATCH * settings.stock_limit / max(turn.take, turn.give)
    return min(turn.most_times(settings), max(1, fitting))


def _supplied(ways: list[_Way]) -> list[_Way]:
    """The ways for which someone makes all that must be held, even a catalyst that never wears."""
    while True:
        made = {good for way in ways for good, units in way.net.items() if units > 0}
        kept = [way for way in ways if way.held <= made]
        if len(kept) == len(ways):
            return kept
        ways = kept


def _guessed(roles: Mapping[str, Role], ways: list[_Way]) -> frozenset[str]:
    found = {good for role in roles.values() if not role.typical for good in role.sells}
    fresh = set(found)
    while fresh:
        users = (way for way in ways if any(way.net.get(good, 0) < 0 for good in fresh))
        fresh = {good for way in users for good, units in way.net.items() if units > 0} - found
        found |= fresh
    return frozenset(found)
