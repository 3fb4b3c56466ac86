"""Step 8: a few traders look at a neighbour's trade, and take it up if it has been doing better.

A role grows in proportion to its size and its lead, so a small one is not swamped.
"""

from folkways.engine.market.kernels.compiler import Record, kernel
from folkways.engine.market.kernels.draws import counters, draw, subkey
from folkways.engine.market.kernels.progress import take
from folkways.engine.market.tables import NO_ROLE, Table

_NEIGHBOUR, _RESOLVE = counters(2)


@kernel
def take_up(settings: Record, goods: Table, trader: Record, held: Table, role: int) -> None:
    """Gives up any batch under way, and starts the trader's beliefs again from the quotes."""
    trader.role, trader.rounds_left = role, 0
    for index in range(len(goods)):
        holding, quote = held[index], goods[index].quote
        holding.centre = holding.paid = quote
        holding.width, holding.cost = quote * settings.starting_width, 0.0


@kernel
def _appeal(settings: Record, role: Record) -> float:
    """The trend of a role's profit, marked down if it could spare a whole member or more."""
    spare = max(0.0, role.mean_idle - 1) / max(1, role.members)
    return float(role.trend - settings.switch_idleness * settings.wage * spare)


@kernel
def has_room(settings: Record, role: Record) -> bool:
    """Whether the role has work for a newcomer. Where nobody switches trade, every role has.

    So has one whose product is at the ceiling: in a market that has stalled, all are idle.
    """
    return bool(
        settings.switch_chance == 0
        or role.pinned
        or role.mean_idle <= settings.switch_below * role.members
    )


@kernel
def move_idleness(settings: Record, old: Record, new: Record) -> None:
    """A newcomer counts as idle at first. That holds back the next, so that no role overshoots."""
    if settings.switch_chance > 0:
        idleness = min(1.0, old.mean_idle)
        old.mean_idle -= idleness
        new.mean_idle += idleness


@kernel
def smallest_role(roles: Table) -> int:
    """The first of those with the fewest members."""
    smallest = 0
    for index in range(len(roles)):
        if roles[index].members < roles[smallest].members:
            smallest = index
    return smallest


@kernel
def _neighbour(roles: Table, chance: float) -> int:
    """The role of a trader picked at random."""
    traders = 0
    for index in range(len(roles)):
        traders += roles[index].members
    place, index = int(chance * traders), 0
    while place >= roles[index].members:
        place -= roles[index].members
        index += 1
    return index


@kernel
def switch_trades(
    progress: Record,
    key: int,
    settings: Record,
    goods: Table,
    roles: Table,
    slots: Table,
    holdings: Table,
    changes: Table,
) -> None:
    """Lists them in `changes`, after the bankrupts."""
    start, stop = take(progress, len(slots) if settings.switch_chance > 0 else 0)
    if start == 0:
        progress.smallest = smallest_role(roles)
    smallest, count = progress.smallest, progress.changed
    for slot in range(start, stop):
        if draw(key, slot) >= settings.switch_chance:
            continue
        old = slots[slot].role
        if old == NO_ROLE or slots[slot].staying or roles[old].members <= settings.switch_floor:
            continue
        new, luck = smallest, subkey(key, slot)
        if roles[smallest].members >= settings.switch_floor:
            new = _neighbour(roles, draw(luck, _NEIGHBOUR))
            if roles[old].mean_idle < settings.switch_spare or not has_room(settings, roles[new]):
                continue
            lead = _appeal(settings, roles[new]) - _appeal(settings, roles[old])
            if lead <= settings.wage * (settings.switch_gap + draw(luck, _RESOLVE)):
                continue
        roles[old].members -= 1
        roles[new].members += 1
        move_idleness(settings, roles[old], roles[new])
        take_up(settings, goods, slots[slot], holdings[slot], new)
        changes[count].slot, changes[count].old, changes[count].new = slot, old, new
        count += 1
    progress.changed = count
