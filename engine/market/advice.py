"""Finds, without simulating, the parts of an economy that cannot trade well."""

from collections.abc import Iterator, Mapping
from math import inf

from folkways.engine.amounts import add_up
from folkways.engine.market.schema import Good, Recipe, Role, Settings
from folkways.engine.settings import FieldPath

Finding = tuple[FieldPath, str]

_PASSES = 2000
_MOST_TERMS = 10_000_000  # over all passes, which is a second or two
_TERMS_A_WAY = 5  # what looking at a recipe costs, beside its inputs


def find_weaknesses(
    settings: Settings, goods: Mapping[str, Good], roles: Mapping[str, Role]
) -> Iterator[Finding]:
    made = {good for role in roles.values() for good in role.products()}
    used = {good for role in roles.values() for good in role.needs()}
    households = settings.household_spending > 0
    for good, spec in goods.items():
        if good not in made:
            yield ("goods",), f"no role makes `{good}`"
        if good not in used and not (households and spec.household_share):
            yield ("goods",), f"no role uses `{good}`, and households do not buy it"
    if ruinous := [good for good in _unsustainable(settings, goods, roles) if good in made]:
        names = ", ".join(f"`{good}`" for good in ruinous)
        problem = "every way to make it uses up as much as it yields, or needs what nobody makes"
        yield ("goods",), f"the chain of {names} cannot sustain itself: {problem}"
    for name in ("starting_money", "wage", "idle_fine"):
        if 0 < (amount := getattr(settings, name)) < 0.005:
            yield ("settings", name), f"{amount} counts as 0, since money is exact to the hundredth"
    for name, role in roles.items():
        for rank, problem in _dead_recipes(role, settings.stock_limit):
            yield ("roles", name, "recipes", rank), f"never runs: {problem}"


def _dead_recipes(role: Role, limit: int) -> Iterator[tuple[int, str]]:
    sides = [(recipe.held(), set(recipe.products())) for recipe in role.recipes]
    for rank, (held, products) in enumerate(sides):
        for good, amount in held.items():
            if amount > limit:
                yield rank, f"it needs {amount} {good}, and stock_limit is {limit}"
        for earlier, (needs, makes) in enumerate(sides[:rank], start=1):
            if products <= makes and all(needs[good] <= held.get(good, 0) for good in needs):
                yield rank, f"recipe {earlier} needs no more; put the best first"
                break


def _unsustainable(
    settings: Settings, goods: Mapping[str, Good], roles: Mapping[str, Role]
) -> list[str]:
    """The goods whose cheapest total input, counting the inputs' own inputs, has no bound.

    This is the Leontief series: it converges for a good just when some choice of recipes yields a
    surplus of it. A Python callable is given the benefit of the doubt, and so is a chain that is
    too large to follow to the end.
    """
    ways: dict[str, list[tuple[dict[str, float], float]]] = {good: [] for good in goods}
    for role in roles.values():
        for good in role.sells:
            ways[good].append(({}, 1))
        for recipe in role.recipes:
            used, made = _expected(recipe, settings.stock_limit)
            for good, amount in made.items():
                if amount > 0:
                    ways[good].append((used, amount))
    terms = sum(len(used) + _TERMS_A_WAY for options in ways.values() for used, _ in options)
    passes = min(_PASSES, _MOST_TERMS // max(terms, 1))
    burden = {good: 0.0 if ways[good] else inf for good in ways}
    growing: list[str] = []
    for _ in range(passes):
        before = dict(burden)
        for good, options in ways.items():
            if burden[good] != inf:
                burden[good] = 1 + min(
                    add_up(units * burden[need] for need, units in used.items()) / amount
                    for used, amount in options
                )
        growing = [good for good in ways if burden[good] > before[good] + 1e-6]
        if not growing:
            break
    return [good for good in ways if burden[good] == inf or (good in growing and passes == _PASSES)]


def _expected(recipe: Recipe, limit: int) -> tuple[dict[str, float], dict[str, float]]:
    """What one run uses up and makes, on average, with full stocks."""
    trace = 1e-9  # a catalyst that never wears must still be made by someone
    used = {good: max(term.amount * term.chance, trace) for good, term in recipe.inputs().items()}
    made = {good: min(term.amount, limit) * term.chance for good, term in recipe.outputs().items()}
    if conversion := recipe.converts:
        times = min(conversion.at_most, limit // conversion.take, limit // conversion.give)
        used[conversion.source] = max(times * conversion.take, trace)
        made[conversion.product] = times * conversion.give
    return used, made
