"""Turns a command's options into a game's code, a rulebook or a town."""

import sys
import traceback
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

from folkways.engine.errors import InputError, SaveError, near_name, unknown
from folkways.engine.logic import Bundle, Primitives, Rulebook, RuleError

if TYPE_CHECKING:
    from folkways.engine import Society, World

Code = dict[str, Any]
"""A game's own code, as keyword arguments of `load_world`."""

_KINDS_OF_CODE = ("primitives", "systems", "production", "pricing", "objects")


def load_code(option: str | None) -> Code:
    """What `--primitives MODULE:NAME` names.

    That is a Primitives, or a dict of the code that `load_world` takes, or a function that returns
    either. MODULE is found from the current folder, or is the path of a `.py` file.
    """
    if option is None:
        return {}
    module, _, name = (part.strip() for part in option.rpartition(":"))
    if not module or not name.isidentifier():
        raise typer.BadParameter(
            f"`{option}` is not like game:primitives", param_hint="--primitives"
        )
    try:
        found = _look_up(module, name)
        found = found() if callable(found) else found
    except SystemExit:
        advice = 'put what starts the game under `if __name__ == "__main__":`'
        raise InputError(f"--primitives {option}: it exits when imported; {advice}") from None
    except Exception as error:
        raise InputError(f"--primitives {option}: {describe_failure(error)}") from error
    code = dict(found) if isinstance(found, Mapping) else {"primitives": found}
    for key in code:
        if key not in _KINDS_OF_CODE:
            raise InputError(f"--primitives {option}: {unknown('key', key, _KINDS_OF_CODE)}")
    if not isinstance(primitives := code.get("primitives", Primitives()), Primitives):
        kind = type(primitives).__name__
        raise InputError(f"--primitives {option}: expected a Primitives, but found a {kind}")
    return code


def describe_failure(error: Exception) -> str:
    """An exception from a game's code, in one line with the place that raised it."""
    if isinstance(error, InputError):
        return str(error)
    frames = traceback.extract_tb(error.__traceback__)
    own = [
        each for each in frames if each.filename != __file__ and "importlib" not in each.filename
    ]
    place = f" at {own[-1].filename}:{own[-1].lineno}" if own else ""
    return f"{type(error).__name__}{place}: {error}"


def open_chosen(
    rules: Sequence[str] | None,
    world: Path | None,
    setting: str | None,
    people: int,
    seed: int,
    code: Code,
    backend: str,
    *,
    lose_state: bool = False,
) -> "Rulebook | Society":
    """A saved town, a fresh one, or else the rule files alone."""
    if world and setting:
        raise typer.BadParameter("give --world or --setting, not both")
    if world:
        return open_save(world, code, rules or (), backend, lose_state=lose_state)
    if setting:
        return new_world(setting, people, seed, code, rules or (), backend)
    for path in map(Path, rules or ()):
        if (path / "setting.toml").is_file():
            raise InputError(f"{path}: is a setting and not a rule file; give it as --setting")
    return _open_rules(rules or (), code, backend)


def _open_rules(rules: Sequence[str], code: Code, backend: str) -> "Rulebook | Society":
    """Rule files by themselves. The shipped rules need a society, so they get an empty one."""
    bundle = Bundle.read(*rules)
    options: dict[str, Any] = {"primitives": code.get("primitives"), "backend": str(backend)}
    if not any(file.shipped for file in bundle.files.values()):
        return Rulebook(bundle, **options)
    from folkways.engine.game_code import GameCode
    from folkways.worldgen.societies import assemble_society

    society, parts = assemble_society(bundle, GameCode(**options))
    parts.judge.chronicler.follow_rules()
    return society


def open_save(
    path: Path,
    code: Code,
    mods: Sequence[str] = (),
    backend: str = "compiled",
    *,
    lose_state: bool = False,
) -> "Society":
    """A saved world or society."""
    society = _open_unchanged(path, code, str(backend))
    if mods:
        with agreeing_by("--lose-state"):
            society.rules.reload(
                bundle=with_mods(society.rules.bundle, mods), lose_state=lose_state
            )
    return society


def use_language(opened: "Rulebook | Society", files: Sequence[str] | None) -> None:
    """Acts on `--language`. A faulty message is reported plainly, and stops nothing."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        opened.use_language(*files or ())
    for each in caught:
        typer.echo(each.message, err=True)


@contextmanager
def agreeing_by(way: str) -> Iterator[None]:
    """Where rules are refused for losing state, the hint offers this way in place of Python's."""
    try:
        yield
    except RuleError as error:
        hints = [each.hint.replace("lose_state=True", way) for each in error.problems]
        if hints == [each.hint for each in error.problems]:
            raise
        pairs = zip(error.problems, hints, strict=True)
        raise RuleError(*[replace(each, hint=hint) for each, hint in pairs]) from None


def with_mods(bundle: Bundle, mods: Sequence[str]) -> Bundle:
    """Adds the mods, and says so if one takes the place of a save's copy of it."""
    if edited := [name for name in bundle.edited(*mods) if name not in bundle.paths]:
        typer.echo(f"Using the edited {', '.join(edited)} in place of the save's copy.", err=True)
    return bundle.with_mods(*mods)


def _open_unchanged(path: Path, code: Code, backend: str) -> "Society":
    from folkways.engine.saves.container import read_save
    from folkways.engine.saves.faults import reporting_damage
    from folkways.worldgen import load_society, load_world

    if not path.exists() or path.is_dir():
        near = near_name(path.name, sorted(each.name for each in path.parent.glob("*.folk")))
        near = f"{path.name}.folk" if Path(f"{path}.folk").exists() else near
        hint = f"did you mean `{near}`?" if near else "`folkways generate` makes one"
        raise InputError(f"{path}: there is no such save; {hint}")
    try:
        return load_world(path, backend=backend, **code)
    except SaveError:
        with reporting_damage(path):
            holds_town = read_save(path).town is not None
        if holds_town:
            raise
    social = {key: code[key] for key in ("primitives", "systems", "objects") if key in code}
    return load_society(path, backend=backend, **social)


def new_world(
    setting: str | Path,
    people: int,
    seed: int,
    code: Code,
    mods: Sequence[str] = (),
    backend: str = "compiled",
) -> "World":
    from folkways.worldgen import generate_world

    wanted = {key: value for key, value in code.items() if key != "objects"}
    return generate_world(setting, people, seed, mods=mods, backend=str(backend), **wanted)


def check_folder(path: Path) -> None:
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(f"{path}: name a file in a folder that exists")


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path]) -> None:
    """Refuses, before any long work, files that cannot be written or that are needed already."""
    taken = {path.resolve() for path in inputs}
    for path in filter(None, outputs):
        check_folder(path)
        if path.resolve() in taken:
            raise InputError(f"{path}: would overwrite another file of this run")
        taken.add(path.resolve())


def check_destination(path: Path) -> None:
    """Refuses, before any long work, a place where a save cannot or should not go."""
    from folkways.engine.saves.container import SIGNATURE

    check_folder(path)
    if path.is_file():
        with path.open("rb") as file:
            if not SIGNATURE.startswith(file.read(len(SIGNATURE))):
                raise InputError(f"{path}: is not a save, so it will not be overwritten")
    elif path.exists():
        raise InputError(f"{path}: a save must be an ordinary file")


def _look_up(module: str, name: str) -> Any:
    folder = Path.cwd()
    if module.endswith(".py"):
        if not Path(module).is_file():
            raise InputError(f"there is no file `{module}`")
        folder, module = Path(module).resolve().parent, Path(module).stem
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))
    members = vars(import_module(module))
    if name not in members:
        likely = [key for key, value in members.items() if isinstance(value, Primitives)]
        raise InputError(unknown(f"name in `{module}`:", name, likely or members))
    return members[name]
