"""An economy: goods, roles and settings, checked so that a market can run it as it stands."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from unicodedata import normalize

import msgspec

from folkways.engine.amounts import add_up
from folkways.engine.errors import InputError, unknown
from folkways.engine.market.advice import find_weaknesses
from folkways.engine.market.schema import (
    MAX_GOODS,
    MAX_ROLES,
    Description,
    Good,
    Recipe,
    Role,
    Settings,
)
from folkways.engine.settings import FieldPath, SettingFile

MAX_WARNINGS = 50


@dataclass(frozen=True)
class Economy:
    """What a market runs. `goods` and `roles` give the order of every array's indices."""

    file: SettingFile
    settings: Settings
    good_specs: Mapping[str, Good]
    role_specs: Mapping[str, Role]

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Economy":
        return cls.from_file(SettingFile.read(path))

    @classmethod
    def from_text(cls, text: str, name: str = "<economy>") -> "Economy":
        return cls.from_file(SettingFile(name, text))

    @classmethod
    def from_file(cls, file: SettingFile) -> "Economy":
        described = file.decode(Description)
        _check_names(file, "goods", list(described.goods), MAX_GOODS)
        _check_names(file, "roles", list(described.roles), MAX_ROLES)
        goods = described.goods
        if isinstance(goods, list):
            goods = dict.fromkeys(goods, Good())
        economy = cls(file, described.settings, goods, described.roles)
        economy._check_settings()
        for name, role in described.roles.items():
            economy._check_role(("roles", name), role)
        return economy

    def with_settings(self, **changes: float) -> "Economy":
        """The same economy with some settings changed. `file` stays the text that was read."""
        values = msgspec.structs.asdict(self.settings)
        for name in changes:
            if name not in values:
                raise InputError(unknown("setting", name, values))
        try:
            settings = msgspec.convert(values | changes, Settings)
        except msgspec.ValidationError as error:
            problem, _, name = str(error).partition(" - at `$.")
            raise InputError(f"setting `{name}: {problem[0].lower()}{problem[1:]}") from None
        economy = Economy(self.file, settings, self.good_specs, self.role_specs)
        economy._check_settings()
        return economy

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
        """`traders` divided among the roles by their shares, to the nearest whole."""
        total = add_up(role.share for role in self.role_specs.values())
        exact = {name: traders * role.share / total for name, role in self.role_specs.items()}
        whole = {name: int(count) for name, count in exact.items()}
        by_remainder = sorted(exact, key=lambda name: whole[name] - exact[name])
        for name in by_remainder[: traders - sum(whole.values())]:
            whole[name] += 1
        return whole

    def warnings(self) -> list[str]:
        """What is legal but will not trade well, each behind its file, line and field.

        Past `MAX_WARNINGS`, a last one counts the rest.
        """
        found = list(find_weaknesses(self.settings, self.good_specs, self.role_specs))
        if rest := found[MAX_WARNINGS:]:
            found[MAX_WARNINGS:] = [(rest[0][0], f"and {len(rest):,} more, from here on")]
        return [self.file.locate(path, problem) for path, problem in found]

    def _check_settings(self) -> None:
        for low, high in (
            ("price_floor", "starting_price"),
            ("starting_price", "price_ceiling"),
            ("min_width", "max_width"),
            ("starting_stock", "stock_limit"),
            ("idle_fine", "starting_money"),
        ):
            small, large = getattr(self.settings, low), getattr(self.settings, high)
            if small > large:
                changed = high if small == getattr(Settings(), low) else low
                problem = f"{low} ({small:g}) must not be above {high} ({large:g})"
                raise self.file.error(("settings", changed), problem)
        floor, ceiling = self.settings.price_floor, self.settings.price_ceiling
        for name, good in self.good_specs.items():
            if not floor <= (good.starting_price or floor) <= ceiling:
                problem = f"must be from price_floor ({floor:g}) to price_ceiling ({ceiling:g})"
                raise self.file.error(("goods", name, "starting_price"), problem)

    def _check_role(self, path: FieldPath, role: Role) -> None:
        if bool(role.recipes) == (role.production is not None):
            raise self.file.error(path, "give either `recipes` or a `production` callable's name")
        for side, goods in (("buys", role.buys), ("sells", role.sells)):
            if goods and role.recipes:
                raise self.file.error((*path, side), "follows from the recipes; leave it out")
            self._check_goods(((*path, side), good) for good in goods)
        if role.production is not None and not (role.buys or role.sells):
            raise self.file.error(path, "list what the role `buys` and `sells`")
        for rank, recipe in enumerate(role.recipes):
            self._check_recipe((*path, "recipes", rank), recipe)

    def _check_recipe(self, path: FieldPath, recipe: Recipe) -> None:
        taken = [((*path, "needs", good), good) for good in recipe.needs]
        taken += [((*path, "catalysts", good), good) for good in recipe.catalysts]
        made = [((*path, "makes", good), good) for good in recipe.makes]
        if conversion := recipe.converts:
            taken.append(((*path, "converts", "from"), conversion.source))
            made.append(((*path, "converts", "to"), conversion.product))
            if conversion.source == conversion.product:
                raise self.file.error(made[-1][0], "must differ from the good that is converted")
        if not taken and not made:
            raise self.file.error(path, "is empty; give it `needs`, `makes` or `converts`")
        for side in (taken, made):
            self._check_goods(side)
            seen = set()
            for place, good in side:
                if good in seen:
                    raise self.file.error(place, f"`{good}` is on this side of the recipe twice")
                seen.add(good)

    def _check_goods(self, mentions: Iterable[tuple[FieldPath, str]]) -> None:
        for path, good in mentions:
            if good not in self.good_specs:
                raise self.file.error(path, unknown("good", good, self.goods))


def _check_names(file: SettingFile, kind: str, names: list[str], limit: int) -> None:
    if not 1 <= len(names) <= limit:
        raise file.error((kind,), f"an economy has from 1 to {limit} {kind}, not {len(names):,}")
    for position, name in enumerate(names):
        if not (name[:1].isalnum() and name.isprintable() and name == name.strip()):
            problem = "must start with a letter or digit, and not end in a space"
            raise file.error((kind,), f"the name {name!r} {problem}")
        if name in names[:position]:
            raise file.error((kind,), f"`{name}` is listed twice")


def _index(kind: str, name: str, names: tuple[str, ...]) -> int:
    try:
        return names.index(name if name in names else normalize("NFC", name))
    except (ValueError, TypeError):
        raise InputError(unknown(kind, name, names)) from None
