"""Finds, without simulating, the parts of an economy that cannot trade well."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from folkways.engine.market.defaults import CEILING, FIXED, Given, money, tidy, usual_purse
from folkways.engine.market.equilibrium import Equilibrium, Unsolvable, dead_recipes
from folkways.engine.market.schema import MAX_PRICE, Good, Role, Settings
from folkways.engine.settings import FieldPath

Finding = tuple[FieldPath, str]

_HEADROOM = 1.25  # A price needs this much room above its cost, and below, in which to move.
_SMALL_PURSE = 0.2  # of the usual one
_COARSE_PRICE = 0.05  # At this price, the least step of 0.01 is a fifth of it.
_WHOLE_FROM = 20
_HALF_A_PENNY = 0.005


def find_weaknesses(
    settings: Settings,
    goods: Mapping[str, Good],
    roles: Mapping[str, Role],
    solved: Equilibrium | Unsolvable,
    given: Given,
) -> Iterator[Finding]:
    """`solved` is at a wage of 1. Each cause is reported once, without all that follows from it."""
    made = {good for role in roles.values() for good in role.products()}
    used = {good for role in roles.values() for good in role.needs()}
    households = settings.household_spending > 0
    unused = [good for good, spec in goods.items() if not (households and spec.household_share)]
    unused = [good for good in unused if good not in used]
    causes: list[Finding] = [(("goods",), f"no role makes `{g}`") for g in goods if g not in made]
    dead: list[Finding] = [
        (("roles", name, "recipes", rank), f"never runs: {problem}")
        for name, role in roles.items()
        for rank, problem in dead_recipes(role, settings.stock_limit)
    ]
    if isinstance(solved, Unsolvable):
        yield from _without_equilibrium(solved, roles, settings.stock_limit, causes, dead)
    else:
        yield from causes + dead
    for good in unused:
        yield ("goods",), f"no role uses `{good}`, and households do not buy it"
    for name in ("starting_money", "wage", "idle_fine"):
        if 0 < (amount := getattr(settings, name)) < _HALF_A_PENNY:
            yield ("settings", name), f"{amount} counts as 0, since money is exact to the hundredth"
    yield from _wasted_yields(roles, settings.stock_limit)
    if settings.solved_defaults and "stock_limit" not in given.settings:
        yield from islice(_large_needs(roles, settings.stock_limit), 1)
    if isinstance(solved, Equilibrium) and households and settings.wage >= _HALF_A_PENNY:
        yield from _money_out_of_proportion(settings, roles, solved, unused)
        yield from _losing_work(roles, solved.at_wage(settings.wage), unused)
        yield from _no_trade(roles)


def _without_equilibrium(
    solved: Unsolvable,
    roles: Mapping[str, Role],
    limit: int,
    unmade: list[Finding],
    dead: list[Finding],
) -> Iterator[Finding]:
    """The causes, with the consequence said once, after the first of them."""
    makeable: set[str] = set()
    for role in roles.values():
        never = dict(dead_recipes(role, limit))
        makeable.update(role.sells)
        makeable.update(*(r.products() for rank, r in enumerate(role.recipes) if rank not in never))
    causes = list(unmade)
    stuck = [good for good in solved.goods if good in makeable]
    if chain := _in_loops(stuck, roles) or ([] if unmade or dead else stuck):
        problem = (
            "every way to make it uses up as much as it yields, or needs what nobody makes "
            "(raise a yield, or add a recipe that needs none of them)"
        )
        causes.append(
            (("goods",), f"the chain of {quoted(chain)} cannot sustain itself: {problem}")
        )
    if not solved.goods:
        causes.append((("goods",), "households buy nothing, since every household_share is 0"))
    (path, problem), *rest = causes + dead
    unnamed = [good for good in stuck if good not in chain] if causes else solved.goods
    lacking = f" for want of {quoted(unnamed)}" if unnamed else ""
    yield path, f"{problem}; the economy has no equilibrium{lacking}, and runs on fixed defaults"
    yield from rest


def _in_loops(goods: list[str], roles: Mapping[str, Role]) -> list[str]:
    """Those of `goods` that go into making the others, leaving out all that lie downstream."""
    steps = [(each.held(), each.products()) for role in roles.values() for each in role.recipes]
    steps += [(dict.fromkeys(role.buys, 1), role.sells) for role in roles.values()]
    while True:
        left = set(goods)
        inputs = {good for held, made in steps if not left.isdisjoint(made) for good in held}
        if left <= inputs:
            return goods
        goods = [good for good in goods if good in inputs]


def _wasted_yields(roles: Mapping[str, Role], limit: int) -> Iterator[Finding]:
    for name, role in roles.items():
        for rank, recipe in enumerate(role.recipes):
            for good, term in recipe.outputs().items():
                if term.amount > limit:
                    problem = f"it makes {term.amount} {good}, and stock_limit is {limit}"
                    yield ("roles", name, "recipes", rank), f"{problem}, so the rest is lost"


def _large_needs(roles: Mapping[str, Role], limit: int) -> Iterator[Finding]:
    for name, role in roles.items():
        for good, amount in role.needs().items():
            if amount > FIXED.stock_limit:
                problem = f"it needs {amount} {good}, and stock_limit is {FIXED.stock_limit}"
                remedy = f"so it is raised to {limit}; write stock_limit to choose it"
                yield ("roles", name), f"{problem} by default, {remedy}"


def _money_out_of_proportion(
    settings: Settings, roles: Mapping[str, Role], solved: Equilibrium, unused: list[str]
) -> Iterator[Finding]:
    wage, floor, ceiling = settings.wage, settings.price_floor, settings.price_ceiling
    for good, cost in solved.at_wage(wage).price.items():
        costs = f"`{good}` costs {_amount(cost)} to make"
        if good in solved.guessed or good in unused:
            continue
        if cost == 0:
            problem = "is a by-product that is made faster than it is used, so its price will sit"
            yield ("goods", good), f"{problem} at price_floor; give it a household_share"
        elif cost * _HEADROOM > ceiling:
            advice = f"raise it to {_amount(money(CEILING * cost))}, or lower the wage"
            advice = advice if ceiling < MAX_PRICE else "it can go no higher, so lower the wage"
            problem = f"{costs}, and price_ceiling is {_amount(ceiling)}; {advice}"
            yield ("settings", "price_ceiling"), problem
        elif cost < _COARSE_PRICE:
            problem = f"{costs}, and money is exact only to the hundredth"
            yield ("settings", "wage"), f"{problem}; raise the wage, or the prices or purse given"
        elif cost < floor * _HEADROOM:
            problem = f"{costs}, and price_floor is {_amount(floor)}"
            yield ("settings", "price_floor"), f"{problem}; lower it, or raise the wage"
    usual = usual_purse(roles, solved) * wage
    if settings.starting_money < _SMALL_PURSE * usual:
        dearest = max(solved.price, key=solved.price.__getitem__)
        problem = (
            f"a purse of {_amount(settings.starting_money)} is too small for a wage of "
            f"{_amount(wage)}, with `{dearest}` at {_amount(solved.price[dearest] * wage)}; "
            f"raise starting_money to {_amount(usual)}, or lower the wage"
        )
        yield ("settings", "starting_money"), problem


def _losing_work(
    roles: Mapping[str, Role], solved: Equilibrium, unused: list[str]
) -> Iterator[Finding]:
    for name, role in roles.items():
        products = role.products()
        if solved.guessed.intersection([*products, *role.needs()]):
            continue
        if solved.profit[name] < 0:
            problem = f"can never pay: at best it loses {_amount(-solved.profit[name])} a round"
            cause = f"{quoted(products)} can be had for less" if products else "it sells nothing"
            yield ("roles", name), f"{problem}, since {cause}; raise its yield or cut its needs"
        elif solved.share[name] == 0 and not set(products) <= set(unused):
            problem = f"can never pay: nobody keeps buying {quoted(products)}"
            yield ("roles", name), f"{problem}; give it a household_share, or a use that uses it up"


def _no_trade(roles: Mapping[str, Role]) -> Iterator[Finding]:
    """Separate chains work well side by side, so only an economy with no chain at all is named."""
    products = {frozenset(role.products()) for role in roles.values()}
    bought = {good for role in roles.values() for good in role.needs().keys() - role.products()}
    if len(products) > 1 and not bought:
        problem = f"{quoted(roles)} never trade with each other, and sell only to households"
        yield ("roles",), f"{problem}; list a good that one makes in the `needs` of another"


def quoted(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _amount(figure: float) -> str:
    """A sum in whole hundredths as it is, and any other to a few digits."""
    if figure != round(figure, 2):
        figure = round(tidy(figure)) if figure >= _WHOLE_FROM else tidy(figure)
    return f"{figure:,.4f}".rstrip("0").rstrip(".")
