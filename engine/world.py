"""A world: a society of generated people, with their market, on one clock and in one save."""

import re
import unicodedata
from collections.abc import Hashable, Mapping, Sequence
from functools import partial
from numbers import Integral
from typing import Any, Protocol, Self

import msgspec

from folkways.engine import arguments
from folkways.engine.amounts import hundredths
from folkways.engine.errors import InputError, SaveError, near_name, unknown
from folkways.engine.forks import Assemble
from folkways.engine.game_code import GameCode
from folkways.engine.locking import all_locked
from folkways.engine.market import TREASURY, Market, Order
from folkways.engine.saves.records import HostCode, Save, TownRecord
from folkways.engine.saves.town import record_people
from folkways.engine.saves.values import check
from folkways.engine.society import Society
from folkways.engine.state.nested import plain
from folkways.engine.state.person import Person
from folkways.engine.town.shops import Shop, Shops
from folkways.engine.town.tavern import Evenings, TownTavern
from folkways.engine.town.town import Town
from folkways.engine.town.trading import OrderResult, Trading

_NOT_OURS = (
    "who is not in this world: they belong to another, such as its fork or an earlier load, or "
    'were removed or rolled back. Find this world\'s own by id, as world.person("#12")'
)


class Character(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A hand-written person. What is left out is drawn by seed, or follows the town's needs."""

    name: str
    age: int = 30
    gender: str | None = None
    background: str | None = None
    traits: tuple[str, ...] | None = None
    role: str | None = None
    cash: float | None = None
    surname: str | None = None
    """The part of the name that children inherit. If left out, its last word."""
    pronouns: str | None = None
    """`she`, `he` or `they`. If left out, they follow from the gender."""


class Settler(Protocol):
    """Finds a place in the town for someone new, or someone revived."""

    def enrol(
        self,
        character: Character,
        parents: Sequence[Person],
        spouse: Person | None,
        *,
        player: bool,
    ) -> Person: ...

    def resettle(self, person: Person) -> None: ...


@all_locked
class World(Society[Person]):
    """Made by `generate_world` or `load_world`. Amounts of money are in currency units."""

    def __init__(
        self,
        town: Town,
        code: GameCode,
        assemble: Assemble[Self],
        settler: Settler,
        setting: str,
        files: Mapping[str, str],
    ) -> None:
        super().__init__(town.parts, code, assemble)
        systems = town.parts.clock.systems
        self.setting = setting
        self._numbers = town.state.people.numbers
        self._files = dict(files)
        self._town = town
        town.parts.judge.kinds.check_saveable = partial(
            check, numbers=self._numbers, key=self.primitives.key
        )
        self._settler = settler
        self._trading = next(each for each in systems if isinstance(each, Trading))
        self._shops = next((each for each in systems if isinstance(each, Shops)), None)
        self._tavern = next((each.tavern for each in systems if isinstance(each, Evenings)), None)

    @property
    def player(self) -> Person:
        """The first of `players`."""
        player = self._state.people.players[0]
        assert isinstance(player, Person)
        return player

    @property
    def market(self) -> Market:
        """For quotes, depth, history and shocks. The world plays its rounds."""
        return self._town.market

    @property
    def shops(self) -> list[Shop]:
        """The shops that are open, oldest first."""
        return self._shops.shops if self._shops else []

    @property
    def tavern(self) -> TownTavern | None:
        """None in a setting with no `tavern.toml`."""
        return self._tavern

    def add(self, person: Person, *, player: bool = False) -> None:
        """Not for a world, whose people have purses and families: see `add_person`."""
        raise InputError("a world takes new people, and further players, through `add_person`")

    def person(self, name: str | int) -> Person:
        """The one person with this full name, in any letter case, or id: 12, "#12" or "@aldric".

        The living come before the dead.
        """
        if isinstance(name, int | Integral) and not isinstance(name, bool):
            return self._numbered(int(name))
        name = arguments.text("name", name)
        members, wanted = self._state.people.members, _folded(name)
        if wanted.startswith("@") and self._code.cast:
            return self._of_cast(unicodedata.normalize("NFC", name.strip().lower())[1:])
        if re.fullmatch(r"#[0-9]{1,9}", wanted):
            return self._numbered(int(wanted[1:]))
        everyone = [each for each in members if isinstance(each, Person)]
        named = [
            each
            for each in everyone
            if wanted in (_folded(each.name), f"{_folded(each.name)} #{each.id}")
        ]
        named = [each for each in named if each.alive] or named
        if len(named) == 1:
            return named[0]
        if named:
            choices = ", ".join(f'"{each.name} #{each.id}"' for each in named)
            raise InputError(f"{len(named)} people are called {name}: say which, of {choices}")
        near = near_name(name, [each.name for each in everyone])
        raise InputError(f"unknown person `{name}`" + (f"; did you mean `{near}`?" if near else ""))

    def add_person(
        self,
        name: str,
        *,
        age: int = 30,
        gender: str | None = None,
        background: str | None = None,
        traits: Sequence[str] | None = None,
        role: str | None = None,
        cash: float | None = None,
        parents: Sequence[Person] = (),
        spouse: Person | None = None,
        surname: str | None = None,
        pronouns: str | None = None,
        player: bool = False,
    ) -> Person:
        """Adds a hand-written character, who lives like anyone else unless they are a `player`."""
        parents = list(dict.fromkeys(arguments.several("parents", parents)))
        for parent in parents:
            self._check_people(parents=parent)
        if spouse is not None:
            self._check_living(spouse=spouse)
        fields: dict[str, Any] = {"name": name, "age": age, "gender": gender, "surname": surname}
        fields |= {"background": background, "traits": traits, "role": role, "cash": cash}
        fields["pronouns"] = pronouns
        given = {
            field: arguments.text(field, each) if isinstance(each, str) else plain(each)
            for field, each in fields.items()
        }
        try:
            character = msgspec.convert(given, Character)
        except msgspec.ValidationError as error:
            raise InputError(f"cannot add {name!r}: {str(error).replace('$.', '')}") from None
        return self._settler.enrol(character, parents, spouse, player=bool(player))

    def remove(self, person: Person) -> None:
        """As in a society. Their cash goes to the treasury, and their stock is destroyed."""
        if self._state.people.players == [person]:
            raise InputError("a world needs a player: first add_person(..., player=True)")
        super().remove(person)

    def revive(self, person: Person) -> None:
        """As in a society. Their heirs keep the estate; a townsperson starts out again in a job."""
        with self._state.trail.all_or_nothing(), self._parts.limited("this revival"):
            super().revive(person)
            self._settler.resettle(person)

    def cash(self, person: Person) -> float:
        return self.market.cash_of(self._slot(person)) / 100

    def stock(self, person: Person, good: str) -> int:
        return self.market.stock_of(self._slot(person), good)

    def pay(self, payer: Person | None, payee: Person | None, amount: float) -> None:
        """Moves money at once. None stands for the town's treasury."""
        self.market.transfer(
            TREASURY if payer is None else self._slot(payer),
            TREASURY if payee is None else self._slot(payee),
            hundredths("amount", amount),
        )

    def bid(
        self, person: Person, good: str, quantity: int, price: float, *, standing: bool = False
    ) -> int:
        """Offers to buy in the next round, or in every round until filled. Returns the order."""
        return self.market.bid(self._slot(person), good, quantity, price, standing=standing)

    def ask(
        self, person: Person, good: str, quantity: int, price: float, *, standing: bool = False
    ) -> int:
        """Offers to sell, as `bid` offers to buy. `market.cancel(order)` withdraws either."""
        return self.market.ask(self._slot(person), good, quantity, price, standing=standing)

    def orders(self, person: Person) -> list[Order]:
        """Their orders that are still open."""
        return self.market.orders(self._slot(person))

    def order_result(self, order: int) -> OrderResult:
        """What became of an order in the latest round, with the rules' reasons for any refusal."""
        return self._trading.result(order)

    def _numbered(self, id: int) -> Person:
        members = self._state.people.members
        if not (0 <= id < len(members) and isinstance(person := members[id], Person)):
            raise InputError(f"unknown person `#{id}`")
        return person

    def _of_cast(self, id: str) -> Person:
        person: Person | None = self._code.cast.get(id)
        if person is None:
            raise InputError(unknown("id", f"@{id}", (f"@{each}" for each in self._code.cast)))
        if person not in self._numbers:
            raise InputError(f"`@{id}`: {person.name} has been removed")
        return person

    def _slot(self, person: Person) -> int:
        self._check_living(person=person)
        return self._town.holdings.slots[person]

    def _check_person(self, name: str, person: Hashable) -> None:
        if not isinstance(person, Person) or person not in self._state.people.numbers:
            self._refuse_row(name, person)
            hint = "; find one by name with world.person(name)" if isinstance(person, str) else ""
            hint = (
                f'; find one by id with world.person("#{person}")' if type(person) is int else hint
            )
            hint = f", {_NOT_OURS}" if isinstance(person, Person) else hint
            raise InputError(f"`{name}`: unknown person {person!r}{hint}")

    def _check_given(self, values: tuple[Any, ...]) -> None:
        for value in values:
            if type(value) is Person and value not in self._numbers:
                raise InputError(f"a query was given {value!r}, {_NOT_OURS}")

    def _check_detail(self, key: str, value: Hashable) -> None:
        super()._check_detail(key, value)
        try:
            self._parts.judge.kinds.check_saveable(value)
        except SaveError as error:
            raise InputError(f"`{key}`: {error}") from None

    def _record(self, town: TownRecord | None = None) -> Save:
        cast = {id: person.id for id, person in self._code.cast.items()}
        people = record_people(self._state)
        set_up = self.market.economy.set_up
        return super()._record(TownRecord(self.setting, self._files, people, cast, set_up))

    def _handles(self) -> list[Any]:
        return [*super()._handles(), self.market, self.tavern, *self.shops]

    def _code_names(self) -> HostCode:
        production = self.market.economy.production_names
        pricing = self._shops.pricing_names if self._shops else ()
        return msgspec.structs.replace(
            super()._code_names(), production=production, pricing=pricing
        )


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split())).casefold()
