"""Which libraries each feature needs, and the one message for those that are missing.

A slim install or a frozen game holds only some of them. Every import of such a library is reached
through `needing` or `require`, so that the user is told what to add.
"""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from typing import NamedTuple

from folkways.engine.errors import InputError


class MissingLibrary(ModuleNotFoundError, InputError):
    """A feature was used whose libraries are not installed, or were left out of a frozen game."""


class Feature(NamedTuple):
    name: str
    modules: tuple[str, ...]
    extra: str = ""
    """The extra that installs the modules, unless the default install does."""


RULES = Feature("a rulebook", ("lark", "msgspec"))
SOCIETY = Feature("a society", (*RULES.modules, "networkx"))
MARKET = Feature("the market", ("msgspec", "numpy", "numba", "llvmlite"))
WORLD = Feature("a world", (*SOCIETY.modules, "numpy", "numba", "llvmlite", "clingo"))
REFERENCE = Feature("the `pydatalog` back end", ("pyDatalog",))
COMMAND_LINE = Feature("the command line", (*RULES.modules, "typer", "rich"))
CONSOLE = Feature("the console", (*COMMAND_LINE.modules, "prompt_toolkit"))
RULE_TESTS = Feature("running rule tests", ("pytest",))
TRANSLATION = Feature("a translation", ("fluent.runtime", "babel"), "translate")
PLOTS = Feature("a plot", ("matplotlib",), "report")
REPORT = Feature("the report", ("matplotlib", "jinja2"), "report")
CLUSTER = Feature("a cluster", ("dask", "distributed"), "cluster")
EDITORS = Feature("the language server", ("pygls", "lsprotocol"), "lsp")

FEATURES = (
    *(RULES, SOCIETY, MARKET, WORLD, REFERENCE, COMMAND_LINE, CONSOLE, RULE_TESTS),
    *(TRANSLATION, PLOTS, REPORT, CLUSTER, EDITORS),
)
"""A library that is missing is put down to the first of these that needs it."""

_PIP_NAMES = {"pyDatalog": "pyDatalog==0.22.4"}


def package_of(module: str) -> str:
    return module.partition(".")[0]


def missing(feature: Feature) -> list[str]:
    """The feature's modules that cannot be imported here."""
    return [module for module in feature.modules if not _is_present(module)]


def require(feature: Feature) -> None:
    """Raises `MissingLibrary`, naming all that the feature lacks, unless it lacks nothing."""
    if absent := missing(feature):
        raise MissingLibrary(_message(feature, absent), name=absent[0]) from None


@contextmanager
def needing(*features: Feature) -> Iterator[None]:
    """Turns a failure to import one of the libraries above into a `MissingLibrary`.

    The library is put down to one of `features` where it can be. Other failures pass unchanged.
    """
    try:
        yield
    except MissingLibrary as error:
        _explain(error, features)
        raise
    except ModuleNotFoundError as error:
        _explain(error, (*features, *FEATURES))
        raise


def _explain(error: ModuleNotFoundError, features: Sequence[Feature]) -> None:
    for feature in features:
        if package_of(error.name or "") in map(package_of, feature.modules):
            require(feature)


def _is_present(module: str) -> bool:
    try:
        return sys.modules.get(module) is not None or find_spec(module) is not None
    except ModuleNotFoundError:  # Its parent package is missing too.
        return False


def _message(feature: Feature, absent: Sequence[str]) -> str:
    listed = " and ".join(filter(None, [", ".join(absent[:-1]), absent[-1]]))
    needs = f"{feature.name} needs {listed}"
    if getattr(sys, "frozen", False):
        flags = " ".join(f"--hidden-import {module}" for module in absent)
        extra = f"install the `{feature.extra}` extra of Folkways, and " if feature.extra else ""
        return f"{needs}, which this program was built without: {extra}add {flags} to pyinstaller"
    if sys.platform == "emscripten" and "numba" in absent:
        return f"{needs}, and Pyodide has no numba: use a Rulebook or a Society"
    command = "pip install " + " ".join(_PIP_NAMES.get(module, module) for module in absent)
    if not feature.extra:
        return f"{needs}: run {command}"
    whole = f'in the Folkways folder, run pip install ".[{feature.extra}]"'
    return f"{needs}, from the `{feature.extra}` extra: {whole}, or for a slim install, {command}"
