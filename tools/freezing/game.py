"""Finds the game's own modules among all that PyInstaller holds, and the rule files they name."""

import ast
import fnmatch
import os
import re
import sysconfig
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from folkways.engine.errors import FolkwaysError
from folkways.engine.libraries import package_of
from folkways.engine.logic import Bundle

_RULE_DATA = (".dl", ".ftl")
_SETTING_DATA = (*_RULE_DATA, ".toml", ".lp", ".csv", ".tsv", ".txt")
_PASSED_OVER = (".", "test_", "_internal", "site-packages")
"""How the names of hidden files, rule tests, earlier builds and environments begin."""
_FILE_NAME = re.compile(r".{0,260}\.(dl|ftl)", re.IGNORECASE)
_PATTERN = re.compile(r"(?=.*\*)[\w*][\w*/ -]{0,200}\.(dl|ftl)")


class GameModule(NamedTuple):
    tree: ast.Module
    folders: list[Path]
    """Its own, and each above it up to the one that becomes the top of the frozen game."""
    stem: str
    """Its file's name, less the `.py`."""


def game_modules(graph: Any) -> list[GameModule]:
    """Those that are not installed, and every installed package that mentions Folkways."""
    nodes = [
        (node, Path(node.filename))
        for node in graph.iter_graph()
        if type(node).__name__ in ("Script", "SourceModule", "Package")
        and package_of(node.identifier) != "folkways"
    ]
    own = {
        package_of(node.identifier)
        for node, file in nodes
        if not _is_installed(file) or b"folkways" in file.read_bytes()
    }
    found = []
    for node, file in nodes:
        if package_of(node.identifier) in own:
            is_script = type(node).__name__ == "Script"
            depth = 0 if is_script else node.identifier.count(".") + (file.stem == "__init__")
            folders = [*file.parents[: depth + 1]]
            found.append(GameModule(ast.parse(file.read_bytes()), folders, file.stem))
    return found


def named_files(modules: Iterable[GameModule]) -> set[tuple[Path, Path]]:
    """The rules, translations and settings that the game's strings name, with their includes.

    Each comes with its folder in the frozen game, which keeps its place relative to `__file__`.
    Other kinds of file are never taken, since one may hold what its author means to keep private.
    """
    found = set()
    for tree, folders, stem in modules:
        strings = _strings_in(tree)
        # As in `Path(__file__).with_suffix(".dl")`.
        strings |= {stem + each for each in strings.intersection(_RULE_DATA)}
        top = Path(os.path.realpath(folders[-1]))
        named = {Path(os.path.normpath(folder / each)) for folder in folders for each in strings}
        named.update(*[_matching(folder, each) for folder in folders for each in strings])
        for path in named - {*folders}:
            if path.is_relative_to(folders[-1]) and os.path.exists(path):
                for file in _with_includes(top / path.relative_to(folders[-1])):
                    if file.is_relative_to(top):
                        found.add((file, file.parent.relative_to(top)))
    return found


def files_left_out(
    modules: Iterable[GameModule], found: Collection[Path], by_hand: Collection[Path] = ()
) -> list[str]:
    """The rules and translations that the game names, or that those `found` include, and lacks.

    A file counts as there if one of its name was `found` or added `by_hand`, in whatever folder.
    """
    held = {each.name for each in (*found, *by_hand)}
    wanted = {
        string: f"*{name}" if name[0] in "._-" else name  # It may be the end of an f-string.
        for module in modules
        for string in _strings_in(module.tree)
        if _FILE_NAME.fullmatch(string) and (name := re.split(r"[/\\]", string)[-1])
    }
    wanted |= {str(each): each.name for file in found for each in _with_includes(file)}
    return sorted(
        string
        for string, name in wanted.items()
        if name not in held and not fnmatch.filter(held, name)
    )


def _strings_in(tree: ast.Module) -> set[str]:
    return {
        node.value.strip("/\\")
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    }


def _matching(folder: Path, string: str) -> Iterator[Path]:
    """The rules or translations that a pattern such as "*.dl" finds, apart from rule tests."""
    if _PATTERN.fullmatch(string):
        with suppress(OSError, ValueError):
            for file in folder.glob(string):
                parts = file.relative_to(folder).parts
                if not any(each.startswith(_PASSED_OVER) for each in parts):
                    yield file


def _with_includes(path: Path) -> Iterator[Path]:
    for file in _data_in(path.parent if path.name == "setting.toml" else path):
        yield file
        if file.suffix.lower() == ".dl":
            with suppress(FolkwaysError):  # The game will report the fault, as it does unfrozen.
                bundle = Bundle.read(file)
                yield from (
                    at for name, at in bundle.paths.items() if not bundle.files[name].shipped
                )


def _data_in(path: Path, kinds: tuple[str, ...] = _RULE_DATA) -> Iterator[Path]:
    """The file itself, or what a folder holds apart from rule tests."""
    if not path.is_dir():
        if path.suffix.lower() in kinds and path.is_file():
            yield path
        return
    kinds = _SETTING_DATA if (path / "setting.toml").is_file() else kinds
    with suppress(OSError):
        for each in path.iterdir():
            is_linked_folder = each.is_symlink() and each.is_dir()
            if not (each.name.startswith(_PASSED_OVER) or is_linked_folder):
                yield from _data_in(each, kinds)


def _is_installed(file: Path) -> bool:
    in_library = file.is_relative_to(sysconfig.get_path("stdlib"))
    return in_library or not {"site-packages", "dist-packages"}.isdisjoint(file.parts)
