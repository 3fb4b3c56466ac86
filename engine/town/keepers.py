"""What shops and the tavern share: a keeper with a post, a purse, and stock from the market."""

from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import Annotated, Any

from msgspec import Meta, Struct

from folkways.engine.acts.effects import ChangeRole
from folkways.engine.days import Apply
from folkways.engine.errors import InputError, unknown
from folkways.engine.logic import Rulebook
from folkways.engine.market import Economy
from folkways.engine.market.schema import MAX_PRICE, MAX_QUANTITY
from folkways.engine.questions import Question
from folkways.engine.settings import FieldPath, SettingFile
from folkways.engine.state.person import Person
from folkways.engine.town.town import Town

_CANDIDATES = 40  # Considered for a vacant post in one day, so that the cost is the same anywhere.
_REORDER, _GLUT = 0.75, 2  # Of the stock that a keeper likes to hold.


class Keeping(Struct, frozen=True, kw_only=True):
    smallest_town: Annotated[int, Meta(ge=0)] = 30
    """With fewer people, nobody is taken from their trade to fill the post."""
    premium: Annotated[float, Meta(ge=0, le=10)] = 0.8
    """How far above the market's quote the keeper bids for an empty shelf; less for a gap."""


def check_post(file: SettingFile, path: FieldPath, post: str, posts: Collection[str]) -> None:
    if post not in posts:
        problem = unknown("post", post, posts)
        raise file.error(path, f"{problem} (posts are the [posts.NAME] tables of setting.toml)")


def checked_good(file: SettingFile, path: FieldPath, good: str, economy: Economy) -> str:
    try:
        return economy.goods[economy.good_index(good)]
    except InputError as error:
        raise file.error(path, str(error)) from None


def reason(book: Rulebook, derivations: Sequence[Any]) -> str:
    """The sentence of the earliest rule among a worded question's answers."""
    order = book.program.values.order
    _, origin, values = (
        min(derivations, key=lambda each: (each[1].index, order(each[2])))
        if len(derivations) > 1
        else derivations[0]
    )
    if origin.sentence is None:
        return f"{origin.file}:{origin.line}"
    return book.voice.fill(origin.sentence.template, values)


class Keepers:
    """Also the tavern's `Purses`, in which a holder is a person or a person's id."""

    def __init__(self, town: Town) -> None:
        self._town, self._market, self._slots = town, town.market, town.holdings.slots
        self._members: list[Any] = town.state.people.members
        self._would_keep = Question(town.book, "would_keep")

    def balance(self, holder: Person | int) -> int:
        slot = self._slots.get(self._members[holder] if isinstance(holder, int) else holder)
        return 0 if slot is None else self._market.cash_at(slot)

    def transfer(self, payer: Person | int, payee: Person | int, hundredths: int) -> None:
        if hundredths:  # Someone who has just died has no purse, and can pay only nothing.
            sides = self._slots[self.person(payer)], self._slots[self.person(payee)]
            self._market.move_cash(*sides, hundredths, is_outflow=False)

    def person(self, holder: Person | int) -> Person:
        """For the id of someone removed, a nameless dead person who is no member."""
        if isinstance(holder, Person):
            return holder
        return self._members[holder] or Person(holder, "", "", "", "", born=0, died=0)

    def check_living(self, what: str, person: object) -> Person:
        if not isinstance(person, Person) or person not in self._town.holdings.slots:
            raise InputError(f"`{what}` must be a living person of this town, not {person!r}")
        return person

    def holders(self, post: str) -> Sequence[Person]:
        return tuple(self._town.holdings.with_role(post))

    def candidate(self, premises: str, keeping: Keeping, random: Random) -> Person | None:
        """Whoever the rules rate highest for a vacant post, of some people drawn by seed."""
        state = self._town.state
        if len(state.people.living) - len(state.people.players) < keeping.smallest_town:
            return None
        rated: list[tuple[float, Any]] = [
            (self._would_keep.number(row, 2), person)
            for person in random.sample(
                state.people.living, min(len(state.people.living), _CANDIDATES)
            )
            if person not in state.people.players and not self._town.holdings.held_role(person)
            for row in self._would_keep.ask(person, premises)
        ]
        return max(rated, key=lambda each: each[0], default=(0, None))[1]

    def appoint(self, person: Person, post: str) -> None:
        self._town.parts.apply([ChangeRole(person, post)])

    def endow(self, keeper: Person, stock: Mapping[str, int]) -> None:
        """The stock that a business has on the town's first day."""
        for good, units in stock.items():
            for given in range(0, units, MAX_QUANTITY):
                self._town.holdings.give(None, keeper, good, min(units - given, MAX_QUANTITY))

    def restock(self, keeper: Person, stock: Mapping[str, int], keeping: Keeping) -> Apply:
        """Orders for the next round that bring holdings back to `stock`, and the traders' tax."""
        market, slot, goods = self._market, self._slots[keeper], self._town.holdings.goods
        settings, orders = market.economy.settings, []
        for good, wanted in stock.items():
            held = market.stock_at(slot, index := goods.index(good))
            if (selling := held > _GLUT * wanted) or held < _REORDER * wanted:
                units, quote = abs(held - wanted), market.quote_at(index)
                urgency = 1 + keeping.premium * units / max(held, wanted)
                limit = min(max(quote / urgency if selling else quote * urgency, 0.01), MAX_PRICE)
                orders.append((index, limit, min(units, MAX_QUANTITY), selling))
        # Untaxed, a keeper would hoard the money that the traders need in circulation.
        savings = market.cash_at(slot) - round(settings.starting_money * 100)
        tax = int(savings * settings.wealth_tax)

        def apply() -> None:
            if tax > 0:
                market.move_cash(slot, None, tax)
            if orders:
                market.post_all(slot, orders)

        return apply
