"""Step 1: each trader works, paying a wage, or idles, paying a fine."""

from folkways.engine.market.kernels.compiler import Record, hundredths, kernel, towards
from folkways.engine.market.kernels.draws import counters, draw, subkey
from folkways.engine.market.tables import NO_ROLE, NOTHING, Table

# A trader's draws: one to forage, one to round a conversion, then two for each term.
_FORAGE, _CONVERSION, _TERMS = counters(3)
_HIGHEST_COST = 1e200  # keeps the cost of a vanishing yield finite


@kernel
def produce(
    key: int,
    settings: Record,
    goods: Table,
    roles: Table,
    recipes: Table,
    terms: Table,
    wares: Table,
    slots: Table,
    cash: Table,
    holdings: Table,
    scripted: Table,
) -> int:
    """Returns the wages and fines collected. `scripted` is each callable's change of stock."""
    collected = 0
    for slot in range(len(slots)):
        if slots[slot].role == NO_ROLE:
            continue
        role, held, luck = roles[slots[slot].role], holdings[slot], subkey(key, slot)
        worked = False
        if role.scale > 0:
            if role.scripted:
                worked = _follow_script(luck, settings, goods, role, wares, held, scripted[slot])
            for rank in range(role.first_recipe, role.end_recipe):
                if _can_run(settings, recipes[rank], terms, held):
                    _run(luck, settings, goods, recipes[rank], terms, held, role.scale)
                    worked = True
                    break
            if not worked and draw(luck, _FORAGE) < settings.forage_chance:
                _forage(goods, role, wares, held)
        due = min(cash[slot], hundredths(settings.wage if worked else settings.idle_fine))
        cash[slot] -= due
        role.earned -= due
        collected += due
    return collected


@kernel
def _can_run(settings: Record, recipe: Record, terms: Table, held: Table) -> bool:
    """Whether the inputs are at hand, and some product is not yet piling up."""
    for index in range(recipe.first_input, recipe.first_output):
        if held[terms[index].good].stock < terms[index].amount:
            return False
    enough = settings.work_below * settings.stock_limit
    wanted = recipe.first_output == recipe.end_output
    if recipe.source != NOTHING:
        stock = held[recipe.product].stock
        if held[recipe.source].stock < recipe.take or stock + recipe.give > settings.stock_limit:
            return False
        wanted = stock < enough
    for index in range(recipe.first_output, recipe.end_output):
        wanted |= held[terms[index].good].stock - terms[index].keep < enough
    return bool(wanted)


@kernel
def _run(
    luck: int,
    settings: Record,
    goods: Table,
    recipe: Record,
    terms: Table,
    held: Table,
    scale: float,
) -> None:
    outlay = settings.wage_in_cost * settings.wage
    for index in range(recipe.first_input, recipe.first_output):
        term = terms[index]
        outlay += term.amount * term.chance * held[term.good].paid
        if term.chance == 1 or draw(luck, _TERMS + 2 * index) < term.chance:
            held[term.good].stock -= term.amount
            goods[term.good].consumed += term.amount

    worth = 0.0
    if recipe.source != NOTHING:
        source, product = held[recipe.source], held[recipe.product]
        room = int(settings.stock_limit) - product.stock
        times = min(recipe.at_most, source.stock // recipe.take, room // recipe.give)
        source.stock -= times * recipe.take
        goods[recipe.source].consumed += times * recipe.take
        outlay += times * recipe.take * source.paid
        made = times * recipe.give * scale
        worth += made * goods[recipe.product].quote
        _store(settings, goods[recipe.product], product, made + draw(luck, _CONVERSION))
    for index in range(recipe.first_output, recipe.end_output):
        term = terms[index]
        worth += term.amount * term.chance * scale * goods[term.good].quote
        if term.chance == 1 or draw(luck, _TERMS + 2 * index) < term.chance:
            made = term.amount * scale + draw(luck, _TERMS + 2 * index + 1)
            _store(settings, goods[term.good], held[term.good], made)

    if worth > 0:
        if recipe.source != NOTHING:
            _learn_cost(settings, goods[recipe.product], held[recipe.product], outlay / worth)
        for index in range(recipe.first_output, recipe.end_output):
            good = terms[index].good
            _learn_cost(settings, goods[good], held[good], outlay / worth)


@kernel
def _follow_script(
    luck: int,
    settings: Record,
    goods: Table,
    role: Record,
    wares: Table,
    held: Table,
    change: Table,
) -> bool:
    outlay, worth, worked = settings.wage_in_cost * settings.wage, 0.0, False
    for index in range(role.first_ware, role.end_ware):
        good = wares[index].good
        worked |= change[good] != 0
        if change[good] < 0:
            held[good].stock += change[good]
            goods[good].consumed -= change[good]
            outlay -= change[good] * held[good].paid
        elif change[good] > 0:
            made = change[good] * role.scale
            worth += made * goods[good].quote
            _store(settings, goods[good], held[good], made + draw(luck, _TERMS + good))
    for index in range(role.first_ware, role.end_ware):
        good = wares[index].good
        if change[good] > 0 and worth > 0:
            _learn_cost(settings, goods[good], held[good], outlay / worth)
    return worked


@kernel
def _store(settings: Record, good: Record, holding: Record, made: float) -> None:
    """Adds the whole units of `made` that fit."""
    kept = max(0, int(min(made, settings.stock_limit - holding.stock)))
    holding.stock += kept
    good.produced += kept


@kernel
def _learn_cost(settings: Record, good: Record, holding: Record, outlay_share: float) -> None:
    """Joint products share the outlay in proportion to their quotes."""
    cost = min(outlay_share * good.quote, _HIGHEST_COST)
    holding.cost = towards(holding.cost, cost, settings.cost_weight)


@kernel
def _forage(goods: Table, role: Record, wares: Table, held: Table) -> None:
    """One unit of the role's first product, if it has none: the way out of a deadlock."""
    ware = wares[role.first_ware]
    if ware.sells and held[ware.good].stock == 0:
        held[ware.good].stock = 1
        goods[ware.good].produced += 1
