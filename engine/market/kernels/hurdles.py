"""Whether work pays: a role asks a margin over its outlay, and works short time below it.

The margin rises while the role loses money and falls while it profits. A role with more members
than its custom can keep therefore makes less, until the price covers its idle days. That lets a
role of two or three traders break even, which no whole number of full-time traders would. The same
sum tells sellers how far they can undercut the quote, and buyers when to stop buying ahead.
"""

from typing import Any

import numpy as np

from folkways.engine.market.kernels.compiler import Record, clamp, inlined, kernel
from folkways.engine.market.kernels.draws import draw
from folkways.engine.market.tables import HUNDREDTHS, NOTHING, Table

_KEENNESS: Any = np.int64(-2)  # the address of a trader's draw, clear of those for its recipes


@kernel
def price_recipes(settings: Record, goods: Table, recipes: Table, terms: Table) -> None:
    """Values each recipe's inputs and outputs at the quotes."""
    for rank in range(len(recipes)):
        recipe = recipes[rank]
        recipe.outlay, recipe.takings = settings.wage * recipe.rounds, 0.0
        recipe.urgent = recipe.source != NOTHING and _is_urgent(settings, goods[recipe.product])
        recipe.pinned = recipe.source != NOTHING and is_pinned(settings, goods[recipe.product])
        for index in range(recipe.first_input, recipe.end_output):
            term = terms[index]
            good = goods[term.good]
            value = term.amount * term.chance * good.quote
            if index < recipe.first_output:
                recipe.outlay += value
            else:
                recipe.takings += value * (1 - good.tax)
                recipe.pinned |= is_pinned(settings, good)
                recipe.urgent |= _is_urgent(settings, good)


@kernel
def weigh_work(settings: Record, goods: Table, roles: Table, recipes: Table) -> None:
    """How well each role's best recipe pays, in a whole batch. Call it after `price_recipes`."""
    for index in range(len(roles)):
        role = roles[index]
        role.payback, role.keen, role.pinned = 1.0, 1.0, False
        role.busy = clamp(1 - role.mean_idle / max(1, role.members), 0.0, 1.0)
        if settings.hurdle_width == 0 or role.scripted:
            continue
        best, urgent = 0.0, False
        for rank in range(role.first_recipe, role.end_recipe):
            recipe = recipes[rank]
            times = min(recipe.at_most, recipe.limit // max(1, recipe.give))
            recipe.payback = _payback(goods, role, recipe, times)
            best = max(best, recipe.payback)
            urgent |= recipe.urgent
            role.pinned |= recipe.pinned
        role.payback = best
        if not urgent:
            role.keen = clamp(1 + (best - 1) / settings.hurdle_width, 0.0, 1.0)
            role.busy = min(role.busy, role.keen)


@kernel
def choose_inputs(
    settings: Record, roles: Table, recipes: Table, terms: Table, wares: Table
) -> None:
    """Marks the inputs that only a role's losing recipes need. Call it after `weigh_work`."""
    for index in range(len(roles) if settings.hurdle_width > 0 else 0):
        role = roles[index]
        if role.end_recipe - role.first_recipe < 2:
            continue
        least = (1 - settings.hurdle_width / 2) * min(1.0, role.payback)
        for place in range(role.first_ware, role.end_ware):
            wares[place].needless = True
        for rank in range(role.first_recipe, role.end_recipe):
            recipe = recipes[rank]
            if recipe.payback >= least:
                for place in range(role.first_ware, role.end_ware):
                    wares[place].needless &= not _needs(recipe, terms, wares[place].good)


@kernel
def _needs(recipe: Record, terms: Table, good: int) -> bool:
    needed = recipe.source == good
    for index in range(recipe.first_input, recipe.first_output):
        needed |= terms[index].good == good
    return bool(needed)


@inlined
def _payback(goods: Table, role: Record, recipe: Record, times: int) -> float:
    outlay, takings = recipe.outlay, recipe.takings
    if recipe.source != NOTHING:
        product = goods[recipe.product]
        outlay += times * recipe.take * goods[recipe.source].quote
        takings += times * recipe.give * product.quote * (1 - product.tax)
    asked = (1 + role.margin) * outlay
    return float(takings * role.scale / asked if asked > 0 else 1.0)


@kernel
def is_pinned(settings: Record, good: Record) -> bool:
    """Whether the good's price is within a round's swing of the ceiling."""
    return bool(good.quote >= (1 - settings.market_swing) * settings.price_ceiling)


@kernel
def _is_urgent(settings: Record, good: Record) -> bool:
    """Whether the good is made at any margin: it has run short, or its price can rise no further.

    Otherwise the roles in a loop could each wait for ever for a better price than the other's. A
    shortage under a price cap is left to stand.
    """
    short = good.mean_ready < settings.urgent_below * good.mean_demand
    return bool((short or is_pinned(settings, good)) and not good.capped)


@inlined
def pays(
    luck: int, settings: Record, goods: Table, role: Record, recipe: Record, times: int
) -> bool:
    """Whether this trader thinks a batch worth making. Some will settle for less than others."""
    if settings.hurdle_width == 0 or recipe.urgent:
        return True
    payback = recipe.payback if recipe.source == NOTHING else _payback(goods, role, recipe, times)
    return bool(payback >= 1 or payback >= 1 - settings.hurdle_width * draw(luck, _KEENNESS))


@kernel
def adjust_margins(settings: Record, roles: Table) -> None:
    """Moves each margin against the round's profit. A halted role's losses are not counted.

    A large role's moves more slowly, since traders who come and go can balance it.
    """
    for index in range(len(roles)):
        role = roles[index]
        outlay = role.outlay * role.members
        if role.scale > 0 and outlay > 0:
            step = settings.margin_weight * role.earned / (HUNDREDTHS * outlay)
            step *= min(1.0, settings.margin_members / role.members)
            role.margin = clamp(role.margin - step, settings.min_margin, settings.max_margin)
