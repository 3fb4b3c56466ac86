"""An economy: goods, roles and settings, checked and filled in so that a market can run it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from typing import Any
from unicodedata import normalize

import msgspec
from msgspec.structs import asdict, replace

from folkways.engine.amounts import add_up
from folkways.engine.errors import InputError, unknown
from folkways.engine.market.advice import find_weaknesses
from folkways.engine.market.checks import check_description, check_numbers
from folkways.engine.market.defaults import Given, fill_in, money
from folkways.engine.market.equilibrium import Equilibrium, Unsolvable, solve
from folkways.engine.market.schema import MAX_PURSE, Description, Good, Role, Settings, SetUp
from folkways.engine.settings import SettingFile

MAX_WARNINGS = 50


@dataclass(frozen=True)
class Economy:
    """What a market runs. `goods` and `roles` give the order of every array's indices.

    `settings`, each good's `starting_price` and each role's `share` include what was derived.
    """

    file: SettingFile
    settings: Settings
    good_specs: Mapping[str, Good]
    role_specs: Mapping[str, Role]
    _given: Given | None = field(default=None, repr=False, compare=False)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Economy":
        return cls.from_file(SettingFile.read(path))

    @classmethod
    def from_text(cls, text: str, name: str = "<economy>") -> "Economy":
        return cls.from_file(SettingFile(name, text))

    @classmethod
    def from_file(cls, file: SettingFile, *, town: bool = False) -> "Economy":
        """The economy of a `town` opens settled, even if its file asks for the paper's start."""
        goods, roles, given = _read(file)
        given = replace(given, paper_start=given.paper_start and not town)
        return cls._assemble(file, goods, roles, fill_in(file, given, goods, roles), given)

    @classmethod
    def restore(cls, file: SettingFile, set_up: SetUp | None) -> "Economy":
        """The economy of a save, on the numbers saved with it, or else on the fixed defaults."""
        goods, roles, given = _read(file)
        return cls._assemble(file, goods, roles, set_up or given.fixed(), None)

    @classmethod
    def _assemble(
        cls,
        file: SettingFile,
        goods: Mapping[str, Good],
        roles: Mapping[str, Role],
        set_up: SetUp,
        given: Given | None,
    ) -> "Economy":
        check_numbers(file, set_up.settings, set_up.prices, given.settings if given else ())
        goods = {
            name: replace(goods[name], starting_price=set_up.prices.get(name)) for name in goods
        }
        roles = {name: replace(roles[name], share=set_up.shares.get(name, 1)) for name in roles}
        return cls(file, set_up.settings, goods, roles, given)

    def with_settings(self, **changes: float) -> "Economy":
        """The same economy with some settings changed. `file` stays the text that was read.

        What was left out is derived again, but a new `starting_money` leaves the wage as it is:
        it makes the traders richer or poorer.
        """
        values = asdict(self.settings)
        for name in changes:
            if name not in values:
                raise InputError(unknown("setting", name, values))
        try:
            settings = msgspec.convert(values | changes, Settings)
        except msgspec.ValidationError as error:
            problem, _, name = str(error).partition(" - at `$.")
            raise InputError(f"setting `{name}: {problem[0].lower()}{problem[1:]}") from None
        written = self._written.settings | {name: getattr(settings, name) for name in changes}
        given = replace(self._written, settings=written)
        if "starting_money" in changes:
            given = replace(given, kept_wage=self.settings.wage)
        file, goods, roles = self.file, self.good_specs, self.role_specs
        return self._assemble(file, goods, roles, fill_in(file, given, goods, roles), given)

    def equilibrium(self) -> Equilibrium | None:
        """Where prices and the census settle, at this economy's wage.

        It is None if there is no such point: `warnings` then names the goods at fault. It is also
        None if `wage` or `household_spending` is 0, since nothing then fixes the level of prices.
        """
        paid = self.settings.wage and self.settings.household_spending
        if paid and isinstance(self._solved, Equilibrium):
            return self._solved.at_wage(self.settings.wage)
        return None

    @property
    def set_up(self) -> SetUp:
        """The numbers that it runs on, whether written or derived."""
        shares = {name: role.share for name, role in self.role_specs.items()}
        set_up = SetUp(self.settings, _prices(self.good_specs), shares)
        # As a save gives it back, with 10.0 for 10, so that saving again gives the same bytes.
        return msgspec.convert(msgspec.to_builtins(set_up), SetUp)

    def usual_settings(self) -> Settings:
        """The settings that it would be given at its wage, if no other setting were written."""
        given = replace(self._written, settings={"wage": self.settings.wage})
        return fill_in(self.file, given, self.good_specs, self.role_specs).settings

    def scaled(self, amount: float, for_wage: float | None) -> float:
        """A sum that was chosen to suit a wage of `for_wage`, in proportion to this economy's.

        It stays as it is if `for_wage` is None, or if the economy runs on the fixed defaults.
        """
        if not (amount and for_wage and self.settings.solved_defaults):
            return amount
        wage = self.settings.wage
        return amount if wage == for_wage else money(amount * wage / for_wage, MAX_PURSE)

    @cached_property
    def goods(self) -> tuple[str, ...]:
        return tuple(self.good_specs)

    @cached_property
    def roles(self) -> tuple[str, ...]:
        return tuple(self.role_specs)

    @property
    def production_names(self) -> tuple[str, ...]:
        """The Python callables that a market must be given to run this economy."""
        named = (role.production for role in self.role_specs.values())
        return tuple(dict.fromkeys(name for name in named if name is not None))

    def good_index(self, good: str) -> int:
        return _index("good", good, self.goods)

    def role_index(self, role: str) -> int:
        return _index("role", role, self.roles)

    def buys(self, role: str) -> dict[str, int]:
        """The goods that the role works with, each with the most that one recipe needs."""
        return self.role_specs[self.roles[self.role_index(role)]].needs()

    def sells(self, role: str) -> tuple[str, ...]:
        return self.role_specs[self.roles[self.role_index(role)]].products()

    def staffing(self, traders: int) -> dict[str, int]:
        """`traders` divided among the roles by their shares, to the nearest whole.

        A role whose share is derived gets `min_members`, as far as there are enough to go round.
        """
        total = add_up(role.share for role in self.role_specs.values())
        exact = {name: traders * role.share / total for name, role in self.role_specs.items()}
        whole = {name: int(count) for name, count in exact.items()}
        by_remainder = sorted(exact, key=lambda name: whole[name] - exact[name])
        for name in by_remainder[: traders - sum(whole.values())]:
            whole[name] += 1
        least = min(self.settings.min_members, traders // len(whole))
        written = self._written.shares if self.settings.solved_defaults else whole
        for name in whole:
            while name not in written and whole[name] < least:
                whole[max(whole, key=whole.__getitem__)] -= 1
                whole[name] += 1
        return whole

    def warnings(self) -> list[str]:
        """What is legal but will not trade well, each behind its file, line and field.

        Past `MAX_WARNINGS`, a last one counts the rest.
        """
        parts = self.settings, self.good_specs, self.role_specs
        found = list(find_weaknesses(*parts, self._solved, self._written))
        if rest := found[MAX_WARNINGS:]:
            found[MAX_WARNINGS:] = [(rest[0][0], f"and {len(rest):,} more, from here on")]
        return [self.file.locate(path, problem) for path, problem in found]

    @property
    def _written(self) -> Given:
        """Every number of an economy that was restored, or built by hand, counts as written."""
        if self._given:
            return self._given
        own = self.set_up
        return Given(asdict(own.settings), own.prices, own.shares)

    @cached_property
    def _solved(self) -> Equilibrium | Unsolvable:
        return solve(self.good_specs, self.role_specs, self.settings)


def _read(file: SettingFile) -> tuple[Mapping[str, Good], Mapping[str, Role], Given]:
    described = file.decode(Description)
    check_description(file, described)
    goods, roles = described.goods, described.roles
    if isinstance(goods, list):
        goods = dict.fromkeys(goods, Good())
    raw = file.decode(dict[str, Any])  # Only this tells a default from the same number written.
    settings = {name: getattr(described.settings, name) for name in raw.get("settings", ())}
    shares = {name: role.share for name, role in roles.items() if "share" in raw["roles"][name]}
    return goods, roles, Given(settings, _prices(goods), shares, described.paper_start)


def _prices(goods: Mapping[str, Good]) -> dict[str, float]:
    return {name: good.starting_price for name, good in goods.items() if good.starting_price}


def _index(kind: str, name: str, names: tuple[str, ...]) -> int:
    try:
        return names.index(name if name in names else normalize("NFC", name))
    except (ValueError, TypeError):
        raise InputError(unknown(kind, name, names)) from None
