"""Who holds which purse and role in a town. This is the only code that gives someone a role.

The market's cash array is the one purse that each person has, so the town's money always adds up.
"""

from bisect import bisect_left
from collections.abc import Collection, Container, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Protocol

from folkways.engine.locking import Lock
from folkways.engine.state.changes import ChangeRecord
from folkways.engine.state.facts import Facts
from folkways.engine.state.person import Person
from folkways.engine.state.trail import Trail

if TYPE_CHECKING:
    from folkways.engine.market import Market

_ID = attrgetter("id")


class Stores(Protocol):
    """Who holds which goods: a town's `Holdings`, or what stands in for them in a rule test."""

    @property
    def slots(self) -> Container[Any]:
        """Those who can hold any."""

    @property
    def goods(self) -> Collection[str] | None:
        """None if any word is a good."""

    def stock(self, person: Any, good: str) -> int: ...

    def give(self, giver: Any, taker: Any, good: str, units: int) -> None: ...


class Holdings:
    """Every living person has a slot in the market, whether or not they trade.

    Money is in hundredths. As one side of a transfer, None stands for the treasury.
    """

    def __init__(
        self, trail: Trail, changes: ChangeRecord, facts: Facts, market: "Market", lock: Lock
    ) -> None:
        self.market, self.goods = market, market.economy.goods
        self.slots: dict[Person, int] = {}
        self.holders: dict[int, Person] = {}
        self.by_role: dict[str, list[Person]] = {}
        """Each role's holders, in the order in which they joined the town."""
        self._trail, self._changes, self._facts = trail, changes, facts
        market.attach(lock, self._before_market_change)

    def cash(self, person: Person) -> int:
        return self.market.cash_at(self.slots[person])

    def stock(self, person: Person, good: str) -> int:
        return self.market.stock_of(self.slots[person], good)

    def held_role(self, person: Person) -> str | None:
        """The role that a rule gave someone. The town takes it from them only when they retire."""
        role: str | None = self._facts.roles.rows.values.get(person)
        return role

    def with_role(self, role: Any) -> Sequence[Person]:
        """The list itself, which changes as roles do."""
        return self.by_role.get(role, ()) if isinstance(role, str) else ()

    def seat(self, person: Person, slot: int) -> None:
        """Gives someone a slot that the market already has, with their role in it."""
        self._trail.put(self.slots, person, slot)
        self._trail.put(self.holders, slot, person)
        if person.role is not None:
            self._enrol(person, person.role)

    def move_in(self, person: Person) -> None:
        self.seat(person, self.market.add_slot())

    def move_out(self, person: Person) -> None:
        """Frees someone's slot. Any cash in it goes to the treasury, and any stock is destroyed."""
        self.follow_market(person, None)
        slot = self._trail.pop(self.slots, person)
        self._trail.pop(self.holders, slot)
        self.market.free_slot(slot)

    def employ(self, person: Person, role: str | None) -> None:
        """Gives someone a trade, a post outside the market, or neither."""
        trade = role if role in self.market.economy.roles else None
        self.market.set_role(self.slots[person], trade)
        self.follow_market(person, role)

    def follow_market(self, person: Person, role: str | None) -> None:
        """Records a role that the market already knows of, such as after a bankruptcy."""
        if self.held_role(person) not in (None, role):
            self._facts.release_role(person)
        if person.role is not None:
            others = self.by_role[person.role]
            place = bisect_left(others, person.id, key=_ID)
            self._trail.on_undo(others.insert, place, others.pop(place))
        self._trail.assign(person, "role", role)
        if role is not None:
            self._enrol(person, role)
        self._changes.note("role", person)

    def pay(self, payer: Person | None, payee: Person | None, amount: int) -> None:
        """The payer must have the amount."""
        self.market.move_cash(self._slot(payer), self._slot(payee), amount)

    def give(self, giver: Person | None, taker: Person | None, good: str, units: int) -> None:
        """The giver must have the units."""
        self.market.move_goods(self._slot(giver), self._slot(taker), good, units)

    def _enrol(self, person: Person, role: str) -> None:
        others = self.by_role.setdefault(role, [])
        place = bisect_left(others, person.id, key=_ID)
        others.insert(place, person)
        self._trail.on_undo(others.pop, place)

    def _slot(self, person: Person | None) -> int | None:
        return None if person is None else self.slots[person]

    def _before_market_change(self, slots: Sequence[int | None] | None) -> None:
        if self._trail.log is None:
            return
        if slots is None:
            self._trail.preserve(self.market)
        else:
            self._trail.on_undo(self.market.snapshot(slots))
