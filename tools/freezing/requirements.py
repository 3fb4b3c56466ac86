"""Keeps a library from bringing the optional ones that happen to be installed beside it.

networkx alone would bring NumPy, SciPy, matplotlib and pytest. PyInstaller's own ways to exclude
them would also take them from a game that imports them itself, or that calls networkx itself. So
this wraps the private method through which it follows each import.
"""

import sys
from collections.abc import Collection
from contextlib import suppress
from importlib import metadata
from typing import Any

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from folkways.engine.libraries import package_of


def follow_only_requirements(graph: Any, packages: Collection[str]) -> None:
    """From now on, these packages bring only the standard library and what they declare.

    A package that the graph already holds is the game's, and is left as it is.
    """
    required = _required_by(packages)
    allowed = required | sys.stdlib_module_names
    trimmed = {name for name in required if name in packages or not graph.find_node(name)}
    follow = graph._safe_import_hook  # noqa: SLF001

    def follow_if_required(target: str, source: Any, *rest: Any, **named: Any) -> Any:
        is_relative = (rest[1] if len(rest) > 1 else named.get("level", 0)) > 0
        is_trimmed = source is not None and package_of(source.identifier) in trimmed
        if is_trimmed and not is_relative and package_of(target) not in allowed:
            return []
        return follow(target, source, *rest, **named)

    graph._safe_import_hook = follow_if_required  # noqa: SLF001


def _required_by(packages: Collection[str]) -> set[str]:
    """The top-level names of these packages, and of all that they require."""
    providers = {
        package: {canonicalize_name(each) for each in distributions if each}
        for package, distributions in metadata.packages_distributions().items()
    }
    pending = [each for package in packages for each in providers.get(package, ())]
    required = set()
    while pending:
        if (name := pending.pop()) not in required:
            required.add(name)
            with suppress(metadata.PackageNotFoundError):
                for each in map(Requirement, metadata.requires(name) or ()):
                    if not each.marker or each.marker.evaluate({"extra": ""}):
                        pending.append(canonicalize_name(each.name))
    return {*packages, *(name for name in providers if providers[name] & required)}
