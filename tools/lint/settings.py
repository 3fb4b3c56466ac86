"""Checks a setting's files, each by itself so that a fault in one hides none in another."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any, TypeVar

from folkways.engine.disk import reused
from folkways.engine.errors import FolkwaysError
from folkways.engine.logic.program import Program
from folkways.engine.market import Economy
from folkways.engine.schema import Kind
from folkways.engine.settings import SettingFile
from folkways.engine.tavern import Menu
from folkways.engine.town.shops import read_shops
from folkways.engine.town.tavern import read_tavern
from folkways.tools.lint.findings import Finding, in_settings
from folkways.tools.lint.written import slip_for
from folkways.worldgen.cast import Cast
from folkways.worldgen.cast.states import StateRow
from folkways.worldgen.families import Customs
from folkways.worldgen.setting import (
    OPTIONAL_FILES,
    REQUIRED_FILES,
    Charter,
    read_cast,
    rule_files,
    shipped_settings,
)
from folkways.worldgen.traits import Traits
from folkways.worldgen.traits.spec import Spec

T = TypeVar("T")
Words = Mapping[Kind, Collection[str]]

_READERS: dict[str, Callable[[SettingFile], Any]] = {
    "setting.toml": lambda file: file.decode(Charter),
    "economy.toml": Economy.from_file,
    "traits.toml": Traits,
    "people.toml": Customs,
}


@dataclass
class Review:
    """What was found in some TOML files, and what could be read of them."""

    findings: list[Finding] = field(default_factory=list)
    parts: dict[str, Any] = field(default_factory=dict)
    rules: list[Path] | None = None
    cast: Cast | None = None

    def attempt(self, path: Path, read: Callable[[], T]) -> T | None:
        try:
            return read()
        except FolkwaysError as error:
            self.findings += in_settings("error", str(error), path)
            return None

    def read(self, path: Path, reader: Callable[[SettingFile], Any]) -> None:
        part = self.attempt(path, lambda: reader(SettingFile.read(path)))
        if part is not None:
            self.parts[path.name] = part
        for warning in part.warnings() if isinstance(part, Economy | Traits) else ():
            self.findings += in_settings("warning", warning, path)

    @cached_property
    def ids(self) -> Mapping[str, object] | None:
        """Someone for each id of the cast, or None if faults keep the ids from being known."""
        if self.cast:
            return {m.id: person for m, person in self.cast.blank_people().items() if m.id}
        charter = self.parts.get("setting.toml")
        return {} if charter and not charter.sheets else None

    def state_rows(self, program: Program) -> list[StateRow] | None:
        """What the cast's columns hold, or None if faults keep that from being known."""
        if self.cast is None:
            return None if self.ids is None else []
        try:
            return self.cast.state_rows(program)
        except FolkwaysError:  # Generating the trial town reports it.
            return None

    def words(self) -> Words:
        """A kind whose file is faulty is left out, since its words are not known."""
        charter, economy, traits, customs = map(self.parts.get, _READERS)
        words: dict[Kind, Collection[str]] = {}
        written = [*(charter.characters if charter else ())]
        written += [each.character for each in self.cast.members] if self.cast else ()
        if economy:
            words[Kind.GOOD] = economy.goods
        if economy and charter:
            words[Kind.ROLE] = (*economy.roles, *charter.posts)
        if charter:
            words[Kind.NAME] = (charter.player.name, *(each.name for each in written))
        if traits:
            words[Kind.TRAIT] = traits.names
        if customs and charter:
            own = [each.background for each in written if each.background]
            words[Kind.BACKGROUND] = (*customs.backgrounds, *own)
        return words


@reused
def review_setting(folder: Path, solving: bool = True) -> Review:
    """Without `solving` the traits are only read, which is enough to know their names."""
    review, readers = Review(), _READERS if solving else _READERS | {"traits.toml": Spec}
    for name in REQUIRED_FILES:
        part = _review_part(folder / name, readers[name])
        review.findings += part.findings
        review.parts |= part.parts
    review.findings += _misnamed(folder)
    charter, economy = review.parts.get("setting.toml"), review.parts.get("economy.toml")
    if charter:
        review.rules = review.attempt(folder / "setting.toml", partial(rule_files, folder))
    if charter and economy:
        shops, tavern = (folder / name for name in OPTIONAL_FILES)
        if shops.exists():
            review.read(shops, lambda file: read_shops(file, economy, charter.posts))
        if tavern.exists() and (shops.name in review.parts or not shops.exists()):
            kinds = review.parts.get(shops.name, {})
            review.read(tavern, lambda file: read_tavern(file, economy, charter.posts, kinds))
    if not any(each.severity == "error" for each in review.findings):
        review.cast = review.attempt(folder / "setting.toml", partial(read_cast, folder))
    return review


def review_file(path: Path) -> Review:
    """A TOML file that stands alone. Its name says what it is, or else its contents do."""
    return _review_part(path, _READERS.get(path.name, _by_contents))


@reused
def _review_part(path: Path, reader: Callable[[SettingFile], Any]) -> Review:
    review = Review()
    review.read(path, reader)
    return review


@reused
def shipped_words() -> Words:
    known = [review_setting(folder, False).words() for folder in shipped_settings().values()]
    return {kind: {word for each in known for word in each[kind]} for kind in known[0]}


def _misnamed(folder: Path) -> Iterator[Finding]:
    """Files such as `shop.toml` or `shops.toml.txt`, which the setting silently goes without."""
    absent = {
        name.removesuffix(".toml"): name
        for name in (*REQUIRED_FILES, *OPTIONAL_FILES)
        if not (folder / name).exists()
    }
    for path in sorted(folder.iterdir()) if absent else ():
        stem, _, ending = path.name.lower().partition(".")
        if ending in ("toml", "toml.txt") and (meant := slip_for(stem, absent)):
            hint = f"did you mean `{absent[meant]}`?"
            yield Finding("warning", "setting", "no setting reads this file", str(path), hint=hint)


def _by_contents(file: SettingFile) -> Any:
    keys = file.decode(dict[str, Any]).keys()
    if keys & {"goods", "roles"}:
        return Economy.from_file(file)
    if "traits" in keys:
        return Traits(file)
    if "backgrounds" in keys:
        return Customs(file)
    if "items" in keys:
        return Menu.load(file)
    raise file.error((), "not an economy, traits, people or a menu, nor part of a setting's folder")
