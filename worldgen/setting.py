"""A setting: a folder of TOML, rule files and spreadsheets, shipped or the user's own."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib import resources
from math import fsum
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, Literal
from unicodedata import normalize

from msgspec import Meta, Struct
from msgspec.structs import replace

from folkways.engine.disk import is_file, reused
from folkways.engine.errors import SettingError, unknown
from folkways.engine.market import Economy
from folkways.engine.market.defaults import FIXED
from folkways.engine.market.schema import Description, Price
from folkways.engine.settings import SettingFile
from folkways.engine.sheets import find_sheet, read_sheet
from folkways.engine.town.shops import ShopKind, read_shops
from folkways.engine.town.shops.file import ShopsFile
from folkways.engine.town.tavern import TavernFile, read_tavern
from folkways.engine.world import Character
from folkways.worldgen.cast import Cast, Words
from folkways.worldgen.families import Customs
from folkways.worldgen.families.customs import PeopleFile
from folkways.worldgen.traits import Traits
from folkways.worldgen.traits.spec import TraitsFile

REQUIRED_FILES = ("setting.toml", "economy.toml", "traits.toml", "people.toml")
OPTIONAL_FILES = ("shops.toml", "tavern.toml")

Money = Annotated[float, Meta(ge=0, le=1e9)]
_ROUNDING = 1e-9  # by which shares that add up to 1 on paper may exceed it as floats


class Post(Struct, frozen=True):
    """A role outside the market, such as the police."""

    share: Annotated[float, Meta(ge=0, le=1)]
    """Of those of working age."""
    wage: Money = 10


class PlayerSheet(Struct, frozen=True):
    name: Annotated[str, Meta(min_length=1)] = "The Stranger"
    age: Annotated[int, Meta(ge=0, le=150)] = 30
    gender: str = "nonbinary"
    pronouns: Literal["she", "he", "they"] | None = None
    cash: Money = 1000
    contacts: Annotated[int, Meta(ge=0, le=100)] = 3
    """Acquaintances to start with, at most one for each hundred people."""


class CharacterSheet(Character, frozen=True):
    """A character in a file. Parents and a spouse are named, and must be listed earlier."""

    cash: Money | None = None
    parents: tuple[str, ...] = ()
    spouse: str | None = None


class Charter(Struct, frozen=True):
    """The contents of `setting.toml`."""

    rules: tuple[str, ...] = ("norms.dl",)
    first_year: Annotated[int, Meta(ge=-1_000_000, le=1_000_000)] = 0
    friends: Annotated[int, Meta(ge=0, le=50)] = 2
    """How many old friends an adult starts with, on average."""
    for_wage: Price | None = None
    """The market's wage that this file's sums were chosen for. They scale with the actual one."""
    posts: dict[str, Post] = {}
    player: PlayerSheet = PlayerSheet()
    characters: tuple[CharacterSheet, ...] = ()
    cast: str | None = None
    ties: str | None = None

    @property
    def sheets(self) -> dict[str, str]:
        """The spreadsheets that it names, by field."""
        named = {"cast": self.cast, "ties": self.ties}
        return {field: name for field, name in named.items() if name is not None}


FILE_SHAPES: dict[str, type] = {
    "setting.toml": Charter,
    "economy.toml": Description,
    "people.toml": PeopleFile,
    "traits.toml": TraitsFile,
    "shops.toml": ShopsFile,
    "tavern.toml": TavernFile,
}
"""What each TOML file of a setting holds."""


@dataclass(frozen=True, slots=True)
class Setting:
    name: str
    files: Mapping[str, SettingFile]
    charter: Charter
    economy: Economy
    traits: Traits
    customs: Customs
    shops: Mapping[str, ShopKind]
    tavern: TavernFile | None
    cast: Cast

    @classmethod
    def read(cls, folder: Path, instead: Mapping[str, SettingFile] | None = None) -> "Setting":
        """`instead` has TOML files, by name, to use in place of the folder's."""
        present = [
            name for name in OPTIONAL_FILES if is_file(folder / name) or (folder / name).exists()
        ]
        names = (*REQUIRED_FILES, *present)
        files = {name: SettingFile.read(folder / name) for name in names} | dict(instead or {})
        for name, path in sheet_files(folder, files["setting.toml"]).items():
            files[name] = SettingFile(str(folder / name), read_sheet(path, str(folder / name)))
        return cls.of(folder.resolve().name, files)

    @classmethod
    def of(
        cls, name: str, files: Mapping[str, SettingFile], economy: Economy | None = None
    ) -> "Setting":
        """`economy`, as restored from a save, takes the place of reading economy.toml."""
        file = files["setting.toml"]
        charter = file.decode(Charter)
        economy = economy or Economy.from_file(files["economy.toml"], town=True)
        charter = _in_proportion(charter, file.decode(dict[str, Any]), economy)
        for post in charter.posts:
            if post in economy.roles:
                raise file.error(("posts", post), "is already a role in economy.toml")
        if fsum(post.share for post in charter.posts.values()) > 1 + _ROUNDING:
            raise file.error(("posts",), "the shares add up to more than 1")
        traits, customs = Traits(files["traits.toml"]), Customs(files["people.toml"])
        shops, tavern = {}, None
        if "shops.toml" in files:
            shops = read_shops(files["shops.toml"], economy, charter.posts)
        if "tavern.toml" in files:
            tavern = read_tavern(files["tavern.toml"], economy, charter.posts, shops)
        for field, sheet in charter.sheets.items():
            if sheet not in files:
                raise file.error((field,), f"`{sheet}` is missing")
        roles = (*economy.roles, *charter.posts)
        words = Words(roles, customs.backgrounds, traits.names, traits.validate)
        cast = Cast(files.get(charter.cast or ""), files.get(charter.ties or ""), words)
        return cls(name, files, charter, economy, traits, customs, shops, tavern, cast)

    @property
    def roles(self) -> tuple[str, ...]:
        return (*self.economy.roles, *self.charter.posts)


def _in_proportion(charter: Charter, written: Mapping[str, Any], economy: Economy) -> Charter:
    """The charter with its sums scaled: all of them by `for_wage`, and defaults in any case."""

    def scaled(amount: float, is_written: bool = True) -> float:
        return economy.scaled(amount, charter.for_wage if is_written else FIXED.wage)

    posts = {
        name: replace(post, wage=scaled(post.wage, "wage" in written["posts"][name]))
        for name, post in charter.posts.items()
    }
    cash = scaled(charter.player.cash, "cash" in written.get("player", ()))
    characters = tuple(
        replace(each, cash=each.cash and scaled(each.cash)) for each in charter.characters
    )
    player = replace(charter.player, cash=cash)
    return replace(charter, posts=posts, player=player, characters=characters)


@reused
def read_cast(folder: Path) -> Cast | None:
    """The cast of the setting in `folder`, or None if it names no spreadsheet. No town is made."""
    charter = SettingFile.read(folder / "setting.toml").decode(Charter)
    return Setting.read(folder).cast if charter.sheets else None


def sheet_files(folder: Path, file: SettingFile | None = None) -> dict[str, Path]:
    """The real paths of the spreadsheets that setting.toml names, by the names that it uses."""
    file = file or SettingFile.read(folder / "setting.toml")
    if folder in shipped_settings().values():
        # An editable install may link each shipped file separately.
        folder = (folder / "setting.toml").resolve().parent
    found = {}
    for field, name in file.decode(Charter).sheets.items():
        try:
            found[name] = find_sheet(folder, name)
        except SettingError as error:
            raise file.error((field,), str(error)) from None
    return found


def shipped_settings() -> dict[str, Path]:
    found = resources.files("folkways.rules").iterdir()
    return {each.name: Path(str(each)) for each in found if (each / "setting.toml").is_file()}


def find_setting(setting: str | PathLike[str]) -> Path:
    """The folder of a shipped setting, in any letter case, or the folder at that path."""
    if not isinstance(setting, str | PathLike):
        raise SettingError(f"a setting is a name or a folder, not {setting!r}")
    shipped, folder = shipped_settings(), Path(setting)
    if (folder / "setting.toml").is_file():
        return folder
    if isinstance(setting, str) and setting.strip().lower() in shipped:
        return shipped[setting.strip().lower()]
    if folder.name == "setting.toml" and folder.is_file():
        return folder.parent
    if folder.is_dir():
        raise SettingError(f"{folder}: not a setting, since it has no setting.toml")
    raise SettingError(f"{unknown('setting', setting, shipped)} (and there is no such folder)")


def rule_files(folder: Path, file: SettingFile | None = None) -> list[Path]:
    """The rule files that the setting in `folder` lists, or that `file` does in its place."""
    file = file or SettingFile.read(folder / "setting.toml")
    found = []
    for name in file.decode(Charter).rules:
        # Text is read with its accents composed, but a file made on macOS may have them apart.
        spellings = (folder / normalize(form, name) for form in ("NFC", "NFD"))
        path = next(filter(is_file, spellings), None)
        if path is None or not name.lower().endswith(".dl"):
            raise file.error(("rules",), f"`{name}` is not a .dl file in {folder}")
        found.append(path)
    return found
