"""Puts a rule file, as it now reads, among the rules that a save holds."""

import os
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from folkways.engine.logic import Bundle, Problem
from folkways.engine.logic.errors import raise_any
from folkways.tools.testing.files import setting_above
from folkways.worldgen.setting import rule_files


@dataclass(frozen=True, slots=True)
class Placed:
    """The `bundle` holds the file under `name`. It `replaces` the save's copy, or else is a mod."""

    bundle: Bundle
    name: str
    replaces: bool


def placed(saved: Bundle, path: Path, edited: Collection[Path] = ()) -> Placed:
    """The saved rules, with the file and its includes in place of the save's copies of them.

    If the file is in the setting that the save was made from, all that setting's files are taken
    as they are now. What the save has no copy of is loaded last. Shipped files stay as they were
    saved, unless they are among those being `edited`. Raises RuleError at a fault of syntax.
    """
    fresh = Bundle.read(*_setting_files(path), path)
    copies = _copies(fresh, saved)
    if not any(root in copies for root in fresh.roots[:-1]):
        fresh = Bundle.read(path)
        copies = _copies(fresh, saved)
    problems: list[Problem] = []
    for _ in fresh.statements(problems):
        pass
    raise_any(problems)

    names = {name: copies.get(name) or _unused(name, saved) for name in fresh.files}
    files, typed = dict(saved.files), {Path(os.path.realpath(each)) for each in (path, *edited)}
    for name, file in fresh.files.items():
        if not (file.shipped and name in copies) or fresh.paths[name] in typed:
            includes = {written: names[each] for written, each in file.includes.items()}
            files[names[name]] = replace(file, includes=includes)
    roots = dict.fromkeys([*saved.roots, *(names[each] for each in fresh.roots)])
    own = fresh.roots[-1]
    return Placed(Bundle((*roots,), files, saved.extensible), names[own], own in copies)


def _setting_files(path: Path) -> list[Path]:
    folder = setting_above(path)
    return rule_files(folder) if folder else []


def _copies(fresh: Bundle, saved: Bundle) -> dict[str, str]:
    """For each fresh file that the save has a copy of, the name of that copy.

    A save keeps no full paths. So a copy is a file with the same text; or a namesake that was in
    the same folder, or that shares a line with it. Of several, it is the one most alike.
    """
    copies = {name: name for name, file in fresh.files.items() if file.shipped}
    copies = {name: name for name in copies if name in saved.files}
    own = {name: _lines(file.text) for name, file in saved.files.items() if not file.shipped}
    candidates = []
    for name, file in fresh.files.items():
        path, lines = fresh.paths[name], _lines(file.text)
        for other, other_lines in own.items() if not file.shipped else ():
            parts = PurePosixPath(other).parts
            is_same = file.text == saved.files[other].text
            is_namesake = parts[-1] == path.name
            same_place = path.parts[-len(parts) :] == parts
            shared = len(lines & other_lines) / max(1, len(lines | other_lines))
            if is_same or same_place or (is_namesake and shared):
                rank = is_namesake, same_place and len(parts) > 1, shared
                candidates.append((rank, name, other))
    for _, name, other in sorted(candidates, reverse=True):
        if name not in copies and own.pop(other, None) is not None:
            copies[name] = other
    return copies


def _lines(text: str) -> set[str]:
    """Those that could tell one file from another. Most files have the same includes."""
    lines = (line.strip() for line in text.split("\n"))
    return {line for line in lines if line and not line.startswith("#include <")}


def _unused(name: str, saved: Bundle) -> str:
    while name in saved.files:
        name = f"new/{name}"
    return name
