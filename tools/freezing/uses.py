"""Reads a game's source to find which features of Folkways it uses."""

import ast
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module

from folkways.engine import libraries
from folkways.engine.libraries import Feature

_LAZY_PACKAGES = (
    "folkways.engine",
    "folkways.engine.market",
    "folkways.tools",
    "folkways.worldgen",
)
_SERVERS = ("folkways.tools.cli.", "folkways.tools.serve.")
_SIGNS = {
    "use_language": libraries.TRANSLATION,
    "pydatalog": libraries.REFERENCE,
    "open_console": libraries.CONSOLE,
    "generate_world": libraries.WORLD,
    "load_world": libraries.WORLD,
}
"""Names and strings that mean a feature wherever they stand."""
_LOADED_BY = {
    "networkx": libraries.SOCIETY,
    "numpy": libraries.MARKET,
    "clingo": libraries.WORLD,
    "typer": libraries.COMMAND_LINE,
}
_PROBE = """
import contextlib, pkgutil, sys
for name in sys.stdin.read().split():
    with contextlib.suppress(ImportError, AttributeError):
        pkgutil.resolve_name(name)
print(*sys.modules)
"""


def features_used(modules: Sequence[ast.Module], also: Iterable[str] = ()) -> set[Feature]:
    """What a game made of these modules needs. `also` names modules that it imports unseen."""
    nodes = [node for module in modules for node in ast.walk(module)]
    names = {name for name in (*_names_used(nodes), *also) if name.startswith("folkways.")}
    words = {*map(_word, nodes), *(name.rpartition(".")[2] for name in names)}
    used = {libraries.RULES, *(_SIGNS[word] for word in words & _SIGNS.keys())}
    if any(f"{name}.".startswith(_SERVERS) for name in names):
        # Whoever runs the command, or calls the server, may ask for any world in any language.
        used |= {libraries.COMMAND_LINE, libraries.WORLD}
        used |= set() if libraries.missing(libraries.TRANSLATION) else {libraries.TRANSLATION}
    return used | {_LOADED_BY[each] for each in _loaded_by(names) & _LOADED_BY.keys()}


def _names_used(nodes: Sequence[ast.AST]) -> Iterator[str]:
    """The full dotted name of whatever is imported, or is read from a package of Folkways.

    A package is known by its alias in all of the game's modules, since one may pass it to another.
    """
    aliases = {(package.rpartition(".")[2], package) for package in _LAZY_PACKAGES}
    imported = set()
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for each in node.names:
                imported.add(name := prefix + each.name)
                if each.asname and name in _LAZY_PACKAGES:
                    aliases.add((each.asname, name))
    yield from (name.removesuffix(".*") for name in imported)
    for package in _LAZY_PACKAGES:
        if f"{package}.*" in imported:
            yield from (f"{package}.{name}" for name in import_module(package).__all__)
        # Unless the package itself is imported, an `engine` is the game's own.
        plain = {alias for alias, home in aliases if home == package and package in imported}
        for node in nodes:
            if isinstance(node, ast.Attribute) and _word(node.value) in plain:
                yield f"{package}.{node.attr}"
    yield from (_dotted(node) for node in nodes if isinstance(node, ast.Attribute))


def _word(node: ast.AST) -> str:
    match node:
        case ast.Name(id=word) | ast.Attribute(attr=word) | ast.Constant(value=str(word)):
            return word
    return ""


def _dotted(node: ast.AST) -> str:
    parts = []
    while isinstance(node, ast.Attribute):
        parts.append(node.attr)
        node = node.value
    return ".".join([node.id if isinstance(node, ast.Name) else "", *reversed(parts)])


def _loaded_by(names: Iterable[str]) -> set[str]:
    """The modules that a new process holds once it has imported these names."""
    done = subprocess.run(
        [sys.executable, "-P", "-X", "utf8", "-c", _PROBE],
        input=" ".join(sorted(names)),
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    )
    return set(done.stdout.split())
