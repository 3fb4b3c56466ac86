"""`folkways new`: a setting of one's own, started from another."""

import os
import shlex
from contextlib import suppress
from importlib import resources
from pathlib import Path
from subprocess import list2cmdline
from typing import Annotated

import typer

from folkways.engine.errors import FolkwaysError, InputError

_SUFFIXES = (".dl", ".toml", ".lp", ".md")
# What is added to a shipped setting's files, from rules/starter.
_STARTER = {"norms.dl": "norms.txt", "test_norms.dl": "test_norms.txt", "README.md": "readme.txt"}


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    source: Annotated[
        str, typer.Option("--from", metavar="SETTING", help="A shipped setting, or a folder.")
    ] = "village",
) -> None:
    """Start a setting of your own, with rule tests that pass."""
    from folkways.worldgen.setting import find_setting, shipped_settings

    held = [Path(each.name) for each in folder.glob("*")]
    if folder.is_file() or any(map(_visible, held)):
        raise InputError(f"{folder}: already exists and is not an empty folder; choose another")
    origin = find_setting(source)
    found = [path for path in sorted(origin.rglob("*")) if _visible(path.relative_to(origin))]
    sheets = _sheets(origin, [path for path in found if path.suffix.lower() == ".dl"])
    files = {
        path.relative_to(origin): path.read_bytes()
        for path in found
        if path.suffix.lower() in _SUFFIXES or path.resolve() in sheets
    }
    if any(origin.samefile(each) for each in shipped_settings().values()):
        starter = resources.files("folkways.rules") / "starter"
        for name, addition in _STARTER.items():
            files[Path(name)] = files.get(Path(name), b"") + (starter / addition).read_bytes()
    else:
        _refuse_outside_rules(origin)
    _write(folder, files)
    typer.echo(f"Started a setting in {folder}, from {origin.resolve().name}. Next:")
    typer.echo(f"  cd {_quoted(str(folder))}")
    typer.echo("  pytest")
    typer.echo("  folkways generate . --people 200 -o town.folk")


def _quoted(argument: str) -> str:
    """As this system's shell needs it. cmd.exe does not know single quotes."""
    return list2cmdline([argument]) if os.name == "nt" else shlex.quote(argument)


def _visible(path: Path) -> bool:
    """A repository's or an editor's own files are neither copied nor in the way."""
    return not any(part.startswith(".") for part in path.parts)


def _sheets(origin: Path, rules: list[Path]) -> set[Path]:
    """The spreadsheets that the setting and its rule files name. Others may be large results."""
    from folkways.engine.logic import Bundle
    from folkways.worldgen.setting import sheet_files

    named = set(sheet_files(origin).values())
    for file in rules:
        with suppress(FolkwaysError):
            bundle = Bundle.read(file)
            named.update(path for name, path in bundle.paths.items() if bundle.files[name].is_sheet)
    return named


def _refuse_outside_rules(origin: Path) -> None:
    """A copy would not find them where the original does."""
    from folkways.engine.logic import Bundle
    from folkways.worldgen.setting import rule_files

    bundle = Bundle.read(*rule_files(origin))
    for name, path in bundle.paths.items():
        if not bundle.files[name].shipped and not path.is_relative_to(origin.resolve()):
            raise InputError(f"{origin}: uses {path}, which is outside it; move that file in first")


def _write(folder: Path, files: dict[Path, bytes]) -> None:
    """All of the files or none, and never over one that is there."""
    written: list[Path] = []
    try:
        for name, content in files.items():
            path = folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                written.append(path)
                file.write(content)
    except OSError:
        for path in written:
            path.unlink()
        raise
