"""Step 1: each trader works, paying a wage, or idles, paying a fine."""

from folkways.engine.market.kernels.compiler import Record, hundredths, inlined, kernel, towards
from folkways.engine.market.kernels.draws import counters, draw, subkey
from folkways.engine.market.kernels.hurdles import pays
from folkways.engine.market.tables import NO_ROLE, NOTHING, Table

# A trader's draws: one to forage, one to round a conversion, then two for each term.
_FORAGE, _CONVERSION, _TERMS = counters(3)
_HIGHEST_COST = 1e200  # keeps the cost of a vanishing yield finite


@kernel
def produce(
    start: int,
    stop: int,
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
    for slot in range(max(0, start), stop):
        if slots[slot].role == NO_ROLE:
            continue
        role, held, luck = roles[slots[slot].role], holdings[slot], subkey(key, slot)
        trader, worked = slots[slot], False
        if role.scale > 0:
            if role.scripted:
                worked = _follow_script(luck, settings, goods, role, wares, held, scripted[slot])
            elif trader.rounds_left == 0:
                _start(luck, settings, goods, role, recipes, terms, trader, held)
            if trader.rounds_left > 0:
                worked = True
                trader.rounds_left -= 1
                if trader.rounds_left == 0:
                    recipe, times = recipes[role.first_recipe + trader.rank], trader.conversions
                    _finish(luck, settings, goods, recipe, terms, times, held, role.scale)
            if not worked and draw(luck, _FORAGE) < settings.forage_chance:
                _forage(settings, goods, role, wares, held)
        due = min(cash[slot], hundredths(settings.wage if worked else settings.idle_fine))
        cash[slot] -= due
        role.earned -= due
        role.idle += not worked
        collected += due
    return collected


@inlined
def _start(
    luck: int,
    settings: Record,
    goods: Table,
    role: Record,
    recipes: Table,
    terms: Table,
    trader: Record,
    held: Table,
) -> None:
    """Begins the first recipe that can run and pays, if there is one, and uses up its inputs."""
    for rank in range(role.end_recipe - role.first_recipe):
        recipe, times = recipes[role.first_recipe + rank], 0
        if not _can_run(settings, recipe, terms, held):
            continue
        if recipe.source != NOTHING:
            room = int(settings.stock_limit) - held[recipe.product].stock
            times = min(held[recipe.source].stock // recipe.take, room // recipe.give)
            times = min(times, recipe.at_most)
        if not pays(luck, settings, goods, role, recipe, times):
            continue
        for index in range(recipe.first_input, recipe.first_output):
            term = terms[index]
            if term.chance == 1 or draw(luck, _TERMS + 2 * index) < term.chance:
                held[term.good].stock -= term.amount
                goods[term.good].consumed += term.amount
        if recipe.source != NOTHING:
            held[recipe.source].stock -= times * recipe.take
            goods[recipe.source].consumed += times * recipe.take
        trader.rank, trader.rounds_left, trader.conversions = rank, recipe.rounds, times
        return


@inlined
def _can_run(settings: Record, recipe: Record, terms: Table, held: Table) -> bool:
    """Whether the inputs are at hand, and some product is not yet piling up."""
    for index in range(recipe.first_input, recipe.first_output):
        if held[terms[index].good].stock < terms[index].amount:
            return False
    wanted = recipe.first_output == recipe.end_output
    if recipe.source != NOTHING:
        stock = held[recipe.product].stock
        if held[recipe.source].stock < recipe.take or stock + recipe.give > settings.stock_limit:
            return False
        wanted = stock < settings.work_below * recipe.limit
    for index in range(recipe.first_output, recipe.end_output):
        term = terms[index]
        wanted |= held[term.good].stock - term.keep < settings.work_below * term.limit
    return bool(wanted)


@inlined
def _finish(
    luck: int,
    settings: Record,
    goods: Table,
    recipe: Record,
    terms: Table,
    times: int,
    held: Table,
    scale: float,
) -> None:
    """Stores what a batch makes, and learns what it cost."""
    outlay, worth = settings.wage_in_cost * settings.wage * recipe.rounds, 0.0
    for index in range(recipe.first_input, recipe.first_output):
        term = terms[index]
        outlay += term.amount * term.chance * held[term.good].paid
    if recipe.source != NOTHING:
        outlay += times * recipe.take * held[recipe.source].paid
        made = times * recipe.give * scale
        worth += made * goods[recipe.product].quote
        if scale != 1:
            made += draw(luck, _CONVERSION)
        _store(settings, goods[recipe.product], held[recipe.product], made)
    for index in range(recipe.first_output, recipe.end_output):
        term = terms[index]
        worth += term.amount * term.chance * scale * goods[term.good].quote
        if term.chance == 1 or draw(luck, _TERMS + 2 * index) < term.chance:
            made = term.amount * scale
            if scale != 1:
                made += draw(luck, _TERMS + 2 * index + 1)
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


@inlined
def _store(settings: Record, good: Record, holding: Record, made: float) -> None:
    """Adds the whole units of `made` that fit."""
    kept = max(0, int(min(made, settings.stock_limit - holding.stock)))
    holding.stock += kept
    good.produced += kept


@inlined
def _learn_cost(settings: Record, good: Record, holding: Record, outlay_share: float) -> None:
    """Joint products share the outlay in proportion to their quotes."""
    cost = min(outlay_share * good.quote, _HIGHEST_COST)
    holding.cost = towards(holding.cost, cost, settings.cost_weight)


@kernel
def _forage(settings: Record, goods: Table, role: Record, wares: Table, held: Table) -> None:
    """One unit of a product that the trader has none of to sell: the way out of a deadlock."""
    if role.forages == NOTHING:
        return
    ware = wares[role.forages]
    good, holding, keep = goods[ware.good], held[ware.good], 0
    if settings.forage_below > 0:
        if good.mean_supply > settings.forage_below * good.mean_demand:
            return
        keep = min(ware.need, ware.limit - 1)
    if holding.stock <= keep:
        holding.stock += 1
        good.produced += 1
