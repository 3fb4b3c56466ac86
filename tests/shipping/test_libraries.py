"""A missing library gets a message, and the table behind the messages is whole."""

import ast
import pickle
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

import installs
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from folkways.engine import FolkwaysError, libraries, market

KNOWN = {libraries.package_of(name) for each in libraries.FEATURES for name in each.modules}
PROJECT = tomllib.loads((installs.ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def test_every_library_that_is_imported_belongs_to_a_feature():
    imported = set()
    for folder in ("engine", "predicates", "tools", "worldgen"):
        for file in (installs.ROOT / folder).rglob("*.py"):
            if "freezing" not in file.parts[-3:]:  # It runs only inside PyInstaller.
                lines = file.read_text("utf-8").splitlines()
                imported |= {name for line in lines if (name := _imported_by(line.strip()))}
    for_type_checkers = {"_typeshed", "typing_extensions"}
    assert imported - sys.stdlib_module_names - for_type_checkers == {"folkways", *KNOWN}


def _imported_by(line):
    if line.startswith(("import ", "from ")):
        try:
            ast.parse(line + "x)" if line.endswith("(") else line)
        except SyntaxError:
            return None
        return libraries.package_of(line.split()[1])
    return None


def test_each_feature_names_the_extra_that_installs_it():
    providers = packages_distributions()
    for feature in libraries.FEATURES:
        needs = PROJECT["optional-dependencies"].get(feature.extra, PROJECT["dependencies"])
        declared = {canonicalize_name(Requirement(each).name) for each in needs}
        provided = providers[libraries.package_of(feature.modules[0])]
        assert declared & set(map(canonicalize_name, provided)), feature


@pytest.mark.parametrize("library", sorted(KNOWN))
def test_a_missing_library_says_what_to_install(library, monkeypatch):
    for name in [library, *(each for each in sys.modules if each.startswith(f"{library}."))]:
        monkeypatch.setitem(sys.modules, name, None)
    with pytest.raises(ModuleNotFoundError) as raised, libraries.needing():
        __import__(library)
    error = pickle.loads(pickle.dumps(raised.value))  # As it comes back from a worker.
    assert isinstance(error, FolkwaysError) and error.name.startswith(library)
    advised = str(error).rpartition("pip install ")[2]
    assert advised.startswith(library)
    assert "==" not in advised or advised in PROJECT["dependencies"]


def test_a_games_own_missing_module_is_left_alone():
    with pytest.raises(ModuleNotFoundError) as raised, libraries.needing():
        __import__("a_module_of_the_game")
    assert not isinstance(raised.value, FolkwaysError)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("library", "arguments"),
    [
        ("networkx", "generate village -o town.folk"),
        ("clingo", "generate village -o town.folk"),
        ("numpy", "market village"),
        ("numba", "market village"),
        ("rich", "demo"),
        ("pyDatalog", "query p(X) --rules p.dl --backend pydatalog"),
    ],
)
def test_a_command_says_what_to_install(library, arguments, tmp_path):
    (tmp_path / "p.dl").write_text("p(1).")
    script = (
        f"import sys; sys.modules[{library!r}] = None; import folkways.tools.cli as c; c.main()"
    )
    command = [sys.executable, "-c", script, *arguments.split()]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    (message,) = done.stderr.splitlines()
    assert done.returncode == 1 and f"needs {library}: run pip install {library}" in message


def test_the_market_lists_the_names_that_it_loads_late():
    assert {"Market", "Economy", "warm_up"} <= set(dir(market))
