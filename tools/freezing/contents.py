"""Decides what goes into a frozen game: Folkways' own files, and the libraries that it uses.

All of the engine goes in, since it is small. So a feature that was left out lacks only its
libraries, and gets the same message as in a slim install.
"""

import ast
import logging
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from PyInstaller.utils.hooks import copy_metadata

from folkways.engine import libraries
from folkways.engine.libraries import package_of
from folkways.tools.freezing.game import GameModule, files_left_out, game_modules, named_files
from folkways.tools.freezing.requirements import follow_only_requirements
from folkways.tools.freezing.uses import features_used

LIBRARIES = {package_of(module) for each in libraries.FEATURES for module in each.modules}
_ENGINE = ("folkways.engine", "folkways.predicates", "folkways.rules", "folkways.worldgen")
_TOOLS = "folkways.tools"

_log = logging.getLogger("PyInstaller.folkways")


def add_contents(api: Any) -> None:
    """Called by PyInstaller once it has followed the game's own imports."""
    graph = api.module_graph
    game = game_modules(graph)
    add_rules(api, game)
    features = features_used([each.tree for each in game], api.analysis.hiddenimports)
    _log.info("Folkways: building for %s", ", ".join(sorted(each.name for each in features)))
    for feature in features:
        if absent := libraries.missing(feature):
            _log.warning("Folkways: %s needs %s; install it", feature.name, ", ".join(absent))
    _add_folkways(api, {package_of(module) for each in features for module in each.modules})


def add_rules(api: Any, game: Sequence[GameModule]) -> None:
    """Adds the game's own rule files, and warns of any that it names and will not have."""
    named = sorted(named_files(game))
    for file, place in named:
        _log.info("Folkways: adding %s", place / file.name)
        api.add_datas([(str(file), str(place))])
    by_hand = [Path(entry[0]) for entry in api.analysis.datas]
    for name in files_left_out(game, [file for file, _ in named], by_hand):
        _log.warning(
            "Folkways: cannot add %s, which is not found in or beneath the script's folder; if the "
            "game needs it, use --add-data (docs/shipping.md#files-outside-the-scripts-folder)",
            name,
        )


def _add_folkways(api: Any, needed: set[str]) -> None:
    """Adds Folkways itself, and its imports of the libraries that are needed or already held."""
    graph = api.module_graph
    held = {name for name in LIBRARIES if _holds(graph, name)}
    wanted = held | needed
    follow_only_requirements(graph, needed - held)
    with_tools = _holds(graph, _TOOLS)
    for package in (*_ENGINE, _TOOLS) if with_tools else _ENGINE:
        for folder, file in _files_of(package):
            if file.suffix != ".py":
                api.add_datas([(str(file), folder.replace(".", "/"))])
                continue
            name = f"{folder}.{file.stem}".removesuffix(".__init__")
            with suppress(ImportError):  # The build may exclude it.
                _add_imports(graph, graph.import_hook(name, api.module)[0], file, wanted)
    if "clingo" in wanted:
        api.add_imports("_cffi_backend")  # Its compiled part imports this, unseen.
    if with_tools:
        api.add_datas(copy_metadata("folkways"))
    # The market's cache and a sweep's journal are keyed by digests of source files.
    if with_tools or "numba" in wanted:
        api.set_module_collection_mode(
            "folkways" if with_tools else "folkways.engine.market", "pyz+py"
        )


def _holds(graph: Any, name: str) -> bool:
    return bool(getattr(graph.find_node(name, create_nspkg=False), "filename", None))


def _files_of(package: str) -> Iterator[tuple[str, Path]]:
    """Each file, with its folder's dotted name. PyInstaller's own list misplaces editable ones."""
    (root,) = import_module(package).__path__
    for file in sorted(Path(root).rglob("*")):
        folder = ".".join([package, *file.parent.relative_to(root).parts])
        if file.is_file() and not folder.startswith(__package__) and "__pycache__" not in folder:
            yield folder, file


def _add_imports(graph: Any, module: Any, file: Path, wanted: Collection[str]) -> None:
    """Follows the imports of the wanted libraries that one module of Folkways makes."""
    for node in ast.walk(ast.parse(file.read_bytes())):
        names = []
        if isinstance(node, ast.Import):
            names = [each.name for each in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names = [node.module, *(f"{node.module}.{each.name}" for each in node.names)]
        for name in names:
            if package_of(name) in wanted:
                with suppress(ImportError):  # It is excluded, not installed, or no module at all.
                    graph.import_hook(name, module)
