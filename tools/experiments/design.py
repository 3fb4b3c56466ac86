"""A setting with its dials: finds them by name, and makes each variant without touching a file."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from folkways.engine.errors import InputError, near_name
from folkways.engine.logic import Bundle
from folkways.engine.logic.program import Program
from folkways.engine.settings import SettingFile
from folkways.tools.experiments.facts import FactDial, obstacle
from folkways.tools.experiments.fields import Field, fields_called, fields_of
from folkways.tools.experiments.runs import Blueprint, Terms, town_of
from folkways.worldgen.setting import Setting, find_setting, rule_files

if TYPE_CHECKING:
    from folkways.engine import World

MOST_VARIANTS = 1000

_SAMPLE_PEOPLE = 30
_FACTS_SHOWN = 20

Dial = Field | FactDial


@dataclass(frozen=True, slots=True)
class Variant:
    """The setting with some dials turned. `values` are by the names that were typed."""

    values: dict[str, Any]
    blueprint: Blueprint
    rule_files: tuple[str, ...]


class Design:
    """The files are read here, once, so an edit made during an experiment has no part in it."""

    def __init__(self, setting: str, mods: Sequence[str], terms: Terms, seed: int) -> None:
        self._folder, self._mods, self._seed = find_setting(setting), mods, seed
        self._terms = replace(terms, people=min(terms.people, _SAMPLE_PEOPLE))
        self._setting = Setting.read(self._folder)
        self._bundles: dict[tuple[str, ...], Bundle] = {}
        self._samples: dict[tuple[str, ...], World] = {}
        self._dials: dict[str, Dial] = {}
        self._fields = fields_of(self._setting.files)
        self._plain = Variant({}, self._blueprint(self._setting), self._setting.charter.rules)

    @property
    def name(self) -> str:
        return self._setting.name

    @property
    def paths(self) -> list[Path]:
        """The files that were read."""
        rules = (path for each in self._bundles.values() for path in each.paths.values())
        return [*(self._folder / name for name in self._setting.files), *rules]

    def sample(self, variant: Variant) -> "World":
        """A small new town with the variant's rule files, in which names can be checked."""
        if (names := variant.rule_files) not in self._samples:
            unvaried = replace(variant.blueprint, rules=self._bundles[names])
            self._samples[names] = town_of(unvaried, self._terms, self._seed)
        return self._samples[names]

    def dial(self, name: str) -> Dial:
        """Takes a dial up. Raises InputError unless the name means one, which is still free."""
        program = self.sample(self._plain).rules.program
        predicate = program.predicates.get(name.removesuffix("/1"))
        found: list[Dial] = [*fields_called(name, self._fields)]
        if predicate and not obstacle(predicate):
            found.append(FactDial(predicate, program))
        if not found:
            raise InputError(obstacle(predicate) if predicate else self._unknown(name, program))
        if len(found) > 1:
            meant = " or ".join(f"`{_full_name(each)}`" for each in found)
            raise InputError(f"`{name}` could be {meant}; write the one that you mean")
        if _full_name(found[0]) in map(_full_name, self._dials.values()):
            raise InputError(f"`{name}` is varied twice; give all of its values at once")
        self._dials[name] = found[0]
        return found[0]

    def grid(self, varied: Sequence[tuple[str, Sequence[str]]]) -> list[dict[str, Any]]:
        """Every combination of the dials' values, the last dial's changing fastest."""
        if (size := prod(len(texts) for _, texts in varied)) > MOST_VARIANTS:
            raise InputError(f"that makes {size:,} variants, and the limit is {MOST_VARIANTS:,}")
        choices = [[*map(self.dial(name).value_of, texts)] for name, texts in varied]
        names = [name for name, _ in varied]
        return [dict(zip(names, values, strict=True)) for values in product(*choices)]

    def variant(self, values: Mapping[str, Any]) -> Variant:
        """`values` are for dials that have been taken up. Raises InputError for an unfit one."""
        changed: dict[str, SettingFile] = {}
        dials = [(self._dials[name], value) for name, value in values.items()]
        try:
            for dial, value in dials:
                if isinstance(dial, Field):
                    file = changed.get(dial.file, self._setting.files[dial.file])
                    changed[dial.file] = dial.set_in(file, value)
            setting = self._with(changed) if changed else self._setting
            blueprint = self._blueprint(setting)
            for dial, value in dials:
                if isinstance(dial, FactDial):
                    blueprint = replace(blueprint, rules=dial.set_in(blueprint.rules, value))
        except InputError as error:
            # A changed file has been written afresh, so its lines are not the user's.
            said = re.sub(r"(?m)^(\w+\.toml):\d+:", r"\1:", str(error))
            raise InputError(f"with {label(values)}: {said}") from None
        return Variant(dict(values), blueprint, setting.charter.rules)

    def _with(self, changed: Mapping[str, SettingFile]) -> Setting:
        return Setting.read(self._folder, {**self._setting.files, **changed})

    def _blueprint(self, setting: Setting) -> Blueprint:
        if (names := setting.charter.rules) not in self._bundles:
            paths = rule_files(self._folder, setting.files["setting.toml"])
            self._bundles[names] = Bundle.read(*paths, *self._mods)
        texts = {name: file.text for name, file in setting.files.items()}
        return Blueprint(setting.name, texts, self._bundles[names])

    def _unknown(self, name: str, program: Program) -> str:
        facts = sorted(key for key, each in program.predicates.items() if not obstacle(each))
        fields = [each.full_name if ":" in name else each.name for each in self._fields]
        ending = [each for each in fields if each.endswith(f".{name}")]
        message = f"`{name}` is neither a one-argument fact nor a field of {self.name}"
        if near := next(iter(ending), None) or near_name(name, [*facts, *fields]):
            return f"{message}; did you mean `{near}`?"
        shown = ", ".join(facts[:_FACTS_SHOWN]) + ", ..." * (len(facts) > _FACTS_SHOWN)
        return f"{message}. A field is like `life.lifespan`, and the facts are: {shown or 'none'}"


def label(values: Mapping[str, Any]) -> str:
    """Such as `friends=2, daily_initiative=0.1`."""
    return ", ".join(f"{name}={shown(value)}" for name, value in values.items())


def shown(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(shown, value))}]"
    if isinstance(value, dict):
        return f"{{{label(value)}}}"
    return str(value).lower() if isinstance(value, bool) else str(value)


def _full_name(dial: Dial) -> str:
    return dial.full_name if isinstance(dial, Field) else f"{dial.name}/1"
