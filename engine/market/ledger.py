"""Who holds what: a slot for each person, with a purse, a stock and perhaps a role.

Money is in whole hundredths. Every call is all or nothing, and keeps `totals()` in balance.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from heapq import heappop, heappush

import numpy as np
from numpy.typing import ArrayLike, NDArray

from folkways.engine.amounts import number, whole
from folkways.engine.errors import InputError
from folkways.engine.locking import locked
from folkways.engine.market.economy import Economy
from folkways.engine.market.layout import lay_out
from folkways.engine.market.schema import MAX_QUANTITY
from folkways.engine.market.shortages import inputs_needed
from folkways.engine.market.storage import Storage
from folkways.engine.market.tables import (
    HUNDREDTHS,
    NO_ROLE,
    TREASURY,
    Table,
)

MAX_SLOTS = 1_000_000
MAX_AMOUNT = 10**15
MAX_DEBT = 10**18


@dataclass(frozen=True, slots=True)
class Totals:
    """`cash + treasury == issued`, and `stock == produced + added - consumed - destroyed`."""

    cash: int
    treasury: int
    issued: int
    stock: dict[str, int]
    produced: dict[str, int]
    added: dict[str, int]
    consumed: dict[str, int]
    destroyed: dict[str, int]


class Ledger(Storage):
    _REPLACED: tuple[str, ...] = ("_size", "_edition", "_issued")

    def __init__(self, economy: Economy, traders: int) -> None:
        super().__init__(lay_out(economy), traders)
        self.economy = economy
        self._starting_cash = int(economy.settings.starting_money * HUNDREDTHS + 0.5)
        self._issued = traders * self._starting_cash
        self._used[:] = True
        self._cash[:] = self._starting_cash
        self._role[:] = NO_ROLE
        first = 0
        for role, count in enumerate(economy.staffing(traders).values()):
            self._start(slice(first, first + count), count, role)
            first += count

    @property
    def cash(self) -> NDArray[np.int64]:
        """Every purse, by slot, as a read-only view. Fetch it again after `add_slot`."""
        return _read_only(self._cash[: self._size])

    @property
    def stock(self) -> NDArray[np.int64]:
        """Units held, by slot and good, as a read-only view."""
        return _read_only(self._stock[: self._size])

    @property
    def role_indices(self) -> NDArray[np.int32]:
        """Each slot's index into `economy.roles`, or -1, as a read-only view."""
        return _read_only(self._role[: self._size])

    @property
    def treasury(self) -> int:
        """The treasury issues the money, so its balance may be negative."""
        return int(self._treasury.item())

    def holds(self, slot: int) -> bool:
        """Whether `slot` is in use."""
        try:
            return bool(0 <= slot < self._size and self._used.item(slot))
        except TypeError:
            return False

    def cash_of(self, slot: int) -> int:
        if type(slot) is not int or not (0 <= slot < self._size and self._used.item(slot)):
            slot = self._slot(slot)
        return int(self._cash.item(slot))

    def stock_of(self, slot: int, good: str) -> int:
        return int(self._stock.item(self._slot(slot), self.economy.good_index(good)))

    def debt_of(self, slot: int) -> int:
        """What a trader has spent of the treasury's loan. Until it is 0, their stock is pledged."""
        account = self._slots[self._slot(slot)]
        return 0 if account["role"] == NO_ROLE else int(account["loan"] - account["credit"])

    def shortfalls(self, slots: ArrayLike) -> Table:
        """What the treasury must pay each slot to bring it up to the starting money.

        With `fresh_start_loans`, a slot still has what it passed to others, and its stock counts.
        """
        slots = np.asarray(slots, np.int64)
        means = self.cash[slots]
        if self.economy.settings.fresh_start_loans:
            stock = (self._stock[slots] * self._prices()).sum(axis=1)
            means = means + np.maximum(self._slots["outflow"][slots], 0) + stock
        short: Table = np.maximum(self._starting_cash - means, 0).astype(np.int64)
        return short

    def short_of_inputs(self) -> Table:
        """By slot and good: whether a trader holds too little of it for a recipe that pays."""
        short: Table = self.stock < inputs_needed(self._layout)[self.role_indices]
        return short

    def role_of(self, slot: int) -> str | None:
        role: int = self._role.item(self._slot(slot))
        return None if role == NO_ROLE else self.economy.roles[role]

    def census(self) -> dict[str, int]:
        return dict(zip(self.economy.roles, self._layout.roles["members"].tolist(), strict=True))

    def slots_in(self, role: str) -> Table:
        return np.flatnonzero(self._role[: self._size] == self.economy.role_index(role))

    def roles_selling(self, good: int) -> list[bool]:
        """By the role's index, whether it sells the good. The last is for those with no role."""
        selling: list[bool] = self._sells[good].tolist()
        return selling

    def needed_role(self) -> str:
        """A role that is dying out, or else the most profitable, or else the least staffed."""
        roles = self._layout.roles
        if roles["members"].min() < self.economy.settings.min_members:
            return self.economy.roles[int(roles["members"].argmin())]
        staffed = (roles["members"] + 0.5) / roles["share"]
        return self.economy.roles[int(np.lexsort((staffed, -roles["mean_profit"]))[0])]

    @locked
    def totals(self) -> Totals:
        def by_good(units: Table) -> dict[str, int]:
            return dict(zip(self.economy.goods, units.tolist(), strict=True))

        flows = ("produced", "added", "consumed", "destroyed")
        return Totals(
            int(self.cash.sum()),
            self.treasury,
            self._issued,
            by_good(self.stock.sum(axis=0)),
            *(by_good(self._layout.goods[flow]) for flow in flows),
        )

    @locked
    def add_slot(
        self, role: str | None = None, cash: int | None = None, householder: bool = False
    ) -> int:
        """The lowest free slot. The treasury gives it `cash`: a trader's starting money, or 0."""
        index = NO_ROLE if role is None else self.economy.role_index(role)
        if cash is None:
            cash = 0 if role is None else self._starting_cash
        cash = whole("cash", cash, 0, MAX_AMOUNT)
        self._check_credit(cash)
        slot = self._free[0] if self._free else self._size
        if slot == MAX_SLOTS:
            raise InputError(f"a market has at most {MAX_SLOTS:,} slots")
        self._make_room(slot + 1)
        self._changing([slot])
        if self._free:
            heappop(self._free)
        else:
            self._size += 1
        self._used[slot], self._role[slot] = True, NO_ROLE
        self._slots["householder"][slot] = bool(householder)
        self._cash[slot] = cash
        self._treasury[0] -= cash
        if index != NO_ROLE:
            self._start(slice(slot, slot + 1), 1, index)
        return slot

    @locked
    def free_slot(self, slot: int, heirs: Iterable[int] = ()) -> None:
        """Splits the slot's cash and stock among `heirs`, the odd units going to the first.

        With no heirs, the cash goes to the treasury and the stock is destroyed.
        """
        slot = self._slot(slot)
        heirs = [self._slot(heir) for heir in heirs]
        if slot in heirs:
            raise InputError(f"slot {slot} cannot be its own heir")
        self._changing([slot, *heirs])
        self.set_role(slot, None)
        for position, heir in enumerate(reversed(heirs)):
            self._cash[heir] += (self._cash[slot] + position) // len(heirs)
            self._stock[heir] += (self._stock[slot] + position) // len(heirs)
        if not heirs:
            self._treasury[0] += self._cash[slot]
            self._layout.goods["destroyed"] += self._stock[slot]
        self._cash[slot] = self._stock[slot] = 0
        self._used[slot] = self._slots["householder"][slot] = False
        self._slots[["licensed", "outflow", "loan", "credit"]][slot] = 0
        heappush(self._free, slot)

    @locked
    def set_role(self, slot: int, role: str | None) -> None:
        """The slot keeps its cash and stock. In a new role, its beliefs start from the quotes."""
        slot = self._slot(slot)
        new = NO_ROLE if role is None else self.economy.role_index(role)
        if new != (old := self._role[slot]):
            self._changing([slot])
            if old != NO_ROLE:
                self._layout.roles["members"][old] -= 1
            self._role[slot], self._slots["rounds_left"][slot] = NO_ROLE, 0
            if new != NO_ROLE:
                self._take_up(slice(slot, slot + 1), 1, new)

    @locked
    def set_householder(self, slot: int, householder: bool) -> None:
        """Whether household bids may be made on this slot's behalf, in a town."""
        slot = self._slot(slot)
        self._changing([slot])
        self._slots["householder"][slot] = bool(householder)

    @locked
    def set_licensed(self, slot: int, licensed: bool) -> None:
        """Whether the slot is spared `order_commission`, as a route's merchant is."""
        slot = self._slot(slot)
        self._changing([slot])
        self._slots["licensed"][slot] = bool(licensed)

    @locked
    def transfer(self, payer: int, payee: int, amount: int) -> None:
        """Moves `amount` hundredths. Either party may be `TREASURY`."""
        payer, payee = self._party(payer), self._party(payee)
        amount = whole("amount", amount, 0, MAX_AMOUNT)
        if payer == TREASURY:
            self._check_credit(amount)
        elif (held := self._cash.item(payer)) < amount:
            raise InputError(f"slot {payer} has {held:,} hundredths, and cannot pay {amount:,}")
        self.move_cash(_slot_or_none(payer), _slot_or_none(payee), amount)

    def move_cash(
        self, payer: int | None, payee: int | None, amount: int, *, is_outflow: bool = True
    ) -> None:
        """The unchecked half of `transfer`, for a step that must not fail. None is the treasury.

        A living cost is no outflow, so the treasury will make it good.
        """
        self._changing((payer, payee))
        if payer is None:
            self._balance[0] -= amount
        else:
            self._purses[payer] -= amount
        if payee is None:
            self._balance[0] += amount
        else:
            self._purses[payee] += amount
        if is_outflow and payer is not None and payee is not None:
            self._count_outflow(payer, payee, amount)

    @locked
    def transfer_goods(self, giver: int, taker: int, good: str, quantity: int) -> None:
        """Moves goods. Those from `TREASURY` count as added, and those to it as consumed."""
        giver, taker = self._party(giver), self._party(taker)
        index = self.economy.good_index(good)
        quantity = whole("quantity", quantity, 0, MAX_QUANTITY)
        if giver != TREASURY and (held := self._stock.item(giver, index)) < quantity:
            raise InputError(f"slot {giver} has {held:,} {good}, and cannot give {quantity:,}")
        self.move_goods(_slot_or_none(giver), _slot_or_none(taker), good, quantity)

    def move_goods(self, giver: int | None, taker: int | None, good: str, quantity: int) -> None:
        """The unchecked half of `transfer_goods`, as `move_cash` is of `transfer`."""
        index = self.economy.good_index(good)
        self._changing((giver, taker))
        if giver is None:
            self._added[index] += quantity
        else:
            self._units[giver, index] -= quantity
        if taker is None:
            self._consumed[index] += quantity
        else:
            self._units[taker, index] += quantity
        if giver is not None and taker is not None:
            price = int(self.quote_at(index) * HUNDREDTHS + 0.5)
            self._count_outflow(giver, taker, quantity * price)

    def retail(self, seller: int, buyer: int, good: int, price: int) -> None:
        """One unit is paid for, handed over and used up, as `move_cash` and `move_goods` would."""
        self._changing((seller, buyer))
        self._purses[buyer] -= price
        self._purses[seller] += price
        self._units[seller, good] -= 1
        self._consumed[good] += 1
        self._count_outflow(buyer, seller, price)
        self._count_outflow(seller, buyer, int(self.quote_at(good) * HUNDREDTHS + 0.5))

    @locked
    def pay_stipend(self, slots: ArrayLike, amount: ArrayLike) -> None:
        """Pays each slot from the treasury: one amount for all, or one each."""
        payees, amounts = np.asarray(slots), np.asarray(amount)
        if payees.size == 0:
            return
        if payees.dtype.kind not in "iu" or amounts.dtype.kind not in "iu":
            raise InputError("a stipend's slots and amounts must be whole numbers")
        if payees.ndim != 1 or amounts.shape not in ((), payees.shape):
            raise InputError("a stipend takes a list of slots, and one amount or one for each")
        if payees.min() < 0 or payees.max() >= self._size or not self._used[payees].all():
            self._slot(next(slot for slot in payees.tolist() if not self.holds(slot)))
        whole("amount", int(amounts.min()), 0, MAX_AMOUNT)
        self._check_credit(whole("amount", int(amounts.max()), 0, MAX_AMOUNT) * len(payees))
        amounts = np.broadcast_to(amounts.astype(np.int64), payees.shape)
        self._changing(payees.tolist())
        np.add.at(self._cash, payees, amounts)
        self._treasury[0] -= amounts.sum()

    @locked
    def destroy(self, good: str, fraction: float = 1.0) -> int:
        """Destroys that fraction of the good, evenly across all slots. Returns the units lost."""
        index = self.economy.good_index(good)
        stock = self._stock[: self._size, index]
        running = np.floor(stock.cumsum() * number("fraction", fraction, 0, 1) + 0.5)
        lost = np.clip(np.diff(running, prepend=0).astype(np.int64), 0, stock)
        self._changing(None)
        stock -= lost
        self._layout.goods["destroyed"][index] += lost.sum()
        return int(lost.sum())

    @locked
    def add(self, good: str, quantity: int) -> None:
        """Shares a windfall among the traders whose role sells the good, past their limits."""
        index = self.economy.good_index(good)
        quantity = whole("quantity", quantity, 0, MAX_QUANTITY)
        sellers = np.flatnonzero(self._makers(index))
        if not len(sellers):
            raise InputError(f"nobody sells `{good}`; give it to a slot with `transfer_goods`")
        self._changing(None)
        self._stock[sellers, index] += (quantity + np.arange(len(sellers))) // len(sellers)
        self._layout.goods["added"][index] += quantity

    @locked
    def stagger_batches(self) -> None:
        """For a new town: where a role's first recipe takes several rounds, spreads its traders
        evenly through a batch of it. Otherwise they would all finish on the same days.
        """
        self._changing(None)
        for name, role in zip(self.economy.roles, self._layout.roles, strict=True):
            recipes = self._layout.recipes[role["first_recipe"] : role["end_recipe"]]
            if len(recipes) and (recipe := recipes[0])["rounds"] > 1:
                slots = self.slots_in(name)
                left = 1 + np.arange(len(slots)) * recipe["rounds"] // len(slots)
                times = min(recipe["at_most"], recipe["limit"] // max(1, recipe["give"]))
                self._slots["rank"][slots], self._slots["conversions"][slots] = 0, times
                self._slots["rounds_left"][slots] = left

    def _prices(self) -> Table:
        """The quotes in whole hundredths, as floats so that a product cannot overflow."""
        prices: Table = np.floor(self._layout.goods["quote"] * HUNDREDTHS + 0.5)
        return prices

    def _count_outflow(self, giver: int, taker: int, value: int) -> None:
        """Notes value that passed between two slots, which the treasury will not make good."""
        if giver != taker and self.economy.settings.fresh_start_loans:
            outflow, most = self._outflows, self._starting_cash
            given, taken = outflow[giver] + value, outflow[taker] - value
            outflow[giver] = given if given < most else most
            outflow[taker] = taken if taken > -most else -most

    def _makers(self, good: int) -> Table:
        """For each slot, whether its role sells the good."""
        makers: Table = self._sells[good].take(self._role[: self._size])  # NO_ROLE reads the last
        return makers

    @cached_property
    def _sells(self) -> Table:
        """By good and role, whether the role sells it; then a column for those with no role."""
        sold = [*map(self.economy.sells, self.economy.roles), ()]
        return np.array([[good in goods for goods in sold] for good in self.economy.goods])

    def _slot(self, slot: int) -> int:
        if not self.holds(slot):
            raise InputError(f"slot {slot!r} is not in use; `add_slot` gives one")
        return int(slot)

    def _party(self, party: int) -> int:
        return TREASURY if party == TREASURY else self._slot(party)

    def _check_credit(self, amount: int) -> None:
        """All cash is the treasury's debt, so bounding that keeps every purse within 64 bits."""
        if amount and amount - self.treasury > MAX_DEBT:
            raise InputError(f"the treasury cannot owe more than {MAX_DEBT:,} hundredths")

    def _check_headroom(self) -> None:
        """Rounds issue money too, through households and fresh starts: under a tenth of the limit
        in one compiled call."""
        if -self.treasury > MAX_DEBT * 3 // 2:
            raise InputError(
                f"the treasury owes {-self.treasury:,} hundredths, and cannot fund another round; "
                "lower household_spending or raise wealth_tax, so that money returns to it"
            )

    def _start(self, slots: slice, count: int, role: int) -> None:
        """Sets up new traders, with a little of each input."""
        self._take_up(slots, count, role)
        inputs = (self._layout.needs[role] > 0) * self.economy.settings.starting_stock
        self._stock[slots] = inputs
        self._layout.goods["added"] += count * inputs

    def _take_up(self, slots: slice, count: int, role: int) -> None:
        self._role[slots] = role
        self._layout.roles["members"][role] += count
        holdings, quotes = self._holdings[slots], self._layout.goods["quote"]
        holdings["centre"] = holdings["paid"] = quotes
        holdings["width"] = quotes * self.economy.settings.starting_width
        holdings["cost"] = 0


def _slot_or_none(party: int) -> int | None:
    return None if party == TREASURY else party


def _read_only(view: Table) -> Table:
    view.flags.writeable = False
    return view
