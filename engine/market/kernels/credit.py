"""What the treasury lends in place of a grant, so that it never refills a purse for someone else.

A slot's `outflow` is the value that has left it for other slots outside its own trade. That part of
a fresh start is a `loan`, of which `credit` is unspent. Credit is in the purse only during a round,
so nothing but the trader's own wages and bids can spend it. Takings repay it before they are cash.
"""

from folkways.engine.market.kernels.compiler import Record, hundredths, kernel
from folkways.engine.market.tables import NO_ROLE, Table


@kernel
def advance_credit(settings: Record, slots: Table, cash: Table) -> int:
    """Opens a round. Returns what the treasury advances."""
    advanced, wage = 0, hundredths(settings.wage)
    for slot in range(len(slots)):
        account = slots[slot]
        if account.role != NO_ROLE:
            cash[slot] += account.credit
            advanced += account.credit
        # Otherwise a purse that is emptied after each round would never pay a wage.
        account.defaulted = account.outflow > account.loan and cash[slot] < wage
    return advanced


@kernel
def count_orders(settings: Record, orders: Table, goods: Table, slots: Table) -> None:
    """Adds to each slot's outflow what its orders paid over the quote, or sold for under it."""
    most = hundredths(settings.starting_money)
    for index in range(len(orders)):
        order = orders[index]
        excess = order.value - order.filled * hundredths(goods[order.good].quote)
        outflow = slots[order.slot].outflow + (-excess if order.selling else excess)
        slots[order.slot].outflow = min(max(outflow, -most), most)


@kernel
def recall_credit(settings: Record, slots: Table, cash: Table) -> int:
    """Closes a round, forgiving a little of each loan and outflow. Returns what is taken back."""
    recalled = 0
    for slot in range(len(slots)):
        account = slots[slot]
        if account.outflow == 0 and account.loan == 0:
            continue
        account.outflow -= int(settings.loan_forgiveness * account.outflow)
        account.loan -= int(settings.loan_forgiveness * account.loan)
        if account.role == NO_ROLE:
            account.credit = min(account.credit, account.loan)
        else:
            account.credit = min(cash[slot], account.loan)
            cash[slot] -= account.credit
            recalled += account.credit
    return recalled
