"""Steps 6 and 7: the rich are taxed, and the ruined start again in the best role."""

from math import inf

from folkways.engine.market.kernels.compiler import Record, hundredths, kernel, towards
from folkways.engine.market.kernels.switching import has_room, move_idleness, smallest_role, take_up
from folkways.engine.market.tables import HUNDREDTHS, NO_ROLE, Table


@kernel
def rate_roles(settings: Record, roles: Table, log: Table) -> None:
    for index in range(len(roles)):
        role = roles[index]
        profit = role.earned / (HUNDREDTHS * max(1, role.members))
        role.mean_profit = towards(role.mean_profit, profit, settings.profit_weight)
        role.trend = towards(role.trend, profit, settings.switch_weight)
        role.mean_idle = towards(role.mean_idle, float(role.idle), settings.idle_weight)
        log[index].census, log[index].profit, log[index].bankruptcies = role.members, profit, 0


@kernel
def tax_wealth(settings: Record, slots: Table, cash: Table) -> int:
    """Returns the tax collected."""
    exempt, collected = hundredths(settings.starting_money), 0
    for slot in range(len(slots)):
        if slots[slot].role != NO_ROLE:
            tax = int(settings.wealth_tax * max(0, cash[slot] - exempt))
            cash[slot] -= tax
            collected += tax
    return collected


@kernel
def _best_role(settings: Record, roles: Table, old: int) -> int:
    """One that is dying out, or else the most profitable that has room, or else the old one."""
    smallest, richest, most = smallest_role(roles), old, -inf
    for index in range(len(roles)):
        profit = roles[index].trend if settings.switch_chance > 0 else roles[index].mean_profit
        if profit > most and has_room(settings, roles[index]):
            richest, most = index, profit
    return smallest if roles[smallest].members < settings.min_members else richest


@kernel
def replace_bankrupts(
    progress: Record,
    start: int,
    stop: int,
    settings: Record,
    goods: Table,
    roles: Table,
    slots: Table,
    cash: Table,
    holdings: Table,
    changes: Table,
    log: Table,
) -> int:
    """Lists in `changes` those who went bankrupt, and returns what it cost to set them up again."""
    fine, fresh = hundredths(settings.idle_fine), hundredths(settings.starting_money)
    count, granted = progress.changed, 0
    for slot in range(max(0, start), stop):
        account, old = slots[slot], slots[slot].role
        means = cash[slot] + account.credit
        if old == NO_ROLE or means >= (fresh if account.defaulted else fine):
            continue
        roles[old].members -= 1
        # A purse that others emptied says nothing against the trade.
        new = old if account.defaulted else _best_role(settings, roles, int(old))
        roles[new].members += 1
        move_idleness(settings, roles[old], roles[new])
        take_up(settings, goods, slots[slot], holdings[slot], new)
        account.loan = account.credit = max(0, account.outflow)
        grant = max(0, fresh - account.loan - cash[slot])
        cash[slot] += grant
        granted += grant
        for index in range(len(goods)):
            goods[index].destroyed += holdings[slot, index].stock
            holdings[slot, index].stock = 0
        log[old].bankruptcies += 1
        changes[count].slot, changes[count].old, changes[count].new = slot, old, new
        count += 1
    progress.ruined = progress.changed = count
    return granted
