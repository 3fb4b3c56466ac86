"""One run: a town generated, played and measured. It reads none of the user's files."""

import sys
import zlib
from collections import Counter
from collections.abc import Iterable
from hashlib import blake2b
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from folkways import engine, predicates, rules, worldgen
from folkways.engine.errors import FolkwaysError, InputError
from folkways.engine.game_code import GameCode
from folkways.engine.logic import Bundle
from folkways.engine.settings import SettingFile
from folkways.tools import console
from folkways.tools.editions import Work
from folkways.tools.experiments import quantities
from folkways.tools.experiments.quantities import Measure
from folkways.tools.loading import describe_failure, load_code
from folkways.worldgen.setting import Setting
from folkways.worldgen.worlds import found_world

if TYPE_CHECKING:
    from folkways.engine import World


class Blueprint(msgspec.Struct, frozen=True):
    """The text of a setting's files and of its rules."""

    setting: str
    files: dict[str, str]
    rules: Bundle


class Terms(msgspec.Struct, frozen=True):
    """What all the runs of an experiment share. `modules` is a digest of the game's own code."""

    people: int
    days: int
    backend: str = "compiled"
    primitives: str | None = None
    modules: dict[str, str] = {}
    measures: tuple[Measure, ...] = ()


class Outcome(msgspec.Struct, frozen=True, omit_defaults=True):
    """The number of events of every action, and each measure by its goal; or else a fault."""

    events: dict[str, int] = {}
    measured: dict[str, int | float | None] = {}
    fault: str | None = None


def packed(blueprint: Blueprint, terms: Terms) -> bytes:
    """All that a run depends on, but for its seed and the engine."""
    return zlib.compress(msgspec.msgpack.encode((blueprint, terms)), 1)


def run(job: bytes, seed: int) -> bytes:
    """The `Outcome` of what was `packed`, as JSON. Any fault is a part of it."""
    blueprint, terms = msgspec.msgpack.decode(zlib.decompress(job), type=tuple[Blueprint, Terms])
    events, when = Counter[str](), "while the town was generated"
    try:
        world = town_of(blueprint, terms, seed)
        for day in range(1, terms.days + 1):
            when = f"on day {day}"
            events.update(event.action for event in world.tick().events)
        when = "while it was measured"
        outcome = Outcome(dict(events), {each.goal: each.take(world) for each in terms.measures})
    except Exception as error:
        said = str(error) if isinstance(error, FolkwaysError) else describe_failure(error)
        outcome = Outcome(fault=f"{when}: {said}")
    return msgspec.json.encode(outcome)


def town_of(blueprint: Blueprint, terms: Terms, seed: int) -> "World":
    code = {key: each for key, each in load_code(terms.primitives).items() if key != "objects"}
    if module_digests(terms.modules) != terms.modules:
        raise InputError(f"--primitives {terms.primitives}: this worker's copy of it differs")
    files = {name: SettingFile(name, text) for name, text in blueprint.files.items()}
    setting, game = Setting.of(blueprint.setting, files), GameCode(**code, backend=terms.backend)
    return found_world(setting, blueprint.rules, terms.people, seed, game)


def game_modules(primitives: str | None) -> dict[str, str]:
    """Digests of the module that `--primitives` names, and of those that it brings beside it."""
    if primitives is None:
        return {}
    load_code(primitives)
    module = primitives.rpartition(":")[0].strip()
    name = Path(module).stem if module.endswith(".py") else module
    home = Path(module).resolve().parent if module.endswith(".py") else Path.cwd()
    places = {package: home / package for package in (each.split(".")[0] for each in sys.modules)}
    own = {name.split(".")[0]} | {each for each, place in places.items() if _lies_at(each, place)}
    return module_digests(each for each in sorted(sys.modules) if each.split(".")[0] in own)


def _lies_at(package: str, place: Path) -> bool:
    """Whether it was imported from that folder, or from the Python file of that name."""
    module = sys.modules.get(package)
    found = [*getattr(module, "__path__", ()), getattr(module, "__file__", None) or ""]
    return any(Path(each) in (place, Path(f"{place}.py")) for each in found)


def module_digests(names: Iterable[str]) -> dict[str, str]:
    files = {name: getattr(sys.modules.get(name), "__file__", None) for name in names}
    return {
        name: blake2b(b"\n".join(Path(file).read_bytes().splitlines()), digest_size=8).hexdigest()
        for name, file in files.items()
        if file
    }


RUNNING = Work(
    f"{__name__}:RUNNING",
    run,
    (engine, predicates, worldgen, rules, console, quantities, sys.modules[__name__]),
)
