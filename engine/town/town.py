"""Who holds which purse and role. The market's cash array is the one purse that each person has."""

from collections.abc import Sequence

from folkways.engine.market import Market
from folkways.engine.parts import Parts
from folkways.engine.state.person import Person


class Town:
    """Every living person has a slot in the market, whether or not they trade."""

    def __init__(self, parts: Parts, market: Market, slots: dict[Person, int]) -> None:
        self.parts = parts
        self.market = market
        self.slots = slots
        """Shared with the primitives, which are made before the rules and so before the town."""
        self.holders: dict[int, Person] = {}
        self.by_role: dict[str, dict[Person, None]] = {}
        """In no fixed order: sort by id before drawing from one."""

    def seat(self, person: Person, slot: int) -> None:
        self.slots[person] = slot
        self.holders[slot] = person
        self.note_role(person, person.role)

    def move_in(self, person: Person, cash: int = 0) -> None:
        self.parts.state.join(person)
        self.seat(person, self.market.add_slot(cash=cash))

    def move_out(self, person: Person, heirs: Sequence[Person]) -> None:
        """Frees the slot of someone who has died. With no heirs, the treasury takes it all."""
        self.note_role(person, None)
        slot = self.slots.pop(person)
        del self.holders[slot]
        self.market.free_slot(slot, [self.slots[heir] for heir in heirs])

    def employ(self, person: Person, role: str | None) -> None:
        """Gives someone a trade, a post outside the market, or neither."""
        trade = role if role in self.market.economy.roles else None
        self.market.set_role(self.slots[person], trade)
        self.note_role(person, role)

    def note_role(self, person: Person, role: str | None) -> None:
        """Records a role that the market already knows of."""
        self.by_role.get(person.role or "", {}).pop(person, None)
        person.role = role
        if role is not None:
            self.by_role.setdefault(role, {})[person] = None
        self.parts.state.journal.note("role", (person,))
