"""The pytest plugin: options, fixtures, and the collection of `test_*.dl`.

Pytest loads this in every project, so it imports the engine only once a test needs it.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any
from warnings import WarningMessage

import pytest

from folkways.tools.testing.choices import BACKENDS, COVERAGE, backends, watcher
from folkways.tools.testing.files import holds_tests, is_named_as_test, why_not_run

if TYPE_CHECKING:
    from folkways.engine import Primitives, Rulebook, Society, World


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("folkways", "Folkways rule tests").addoption
    add(
        "--rule-backend",
        choices=(*BACKENDS, "both"),
        default="compiled",
        help="the back end that runs rule tests (default: compiled)",
    )
    add(
        "--rule-coverage",
        action="store_true",
        help="list the rules that never fired and the conditions that never rejected anything",
    )
    add(
        "--rule-coverage-of",
        action="append",
        default=[],
        type=Path,
        metavar="PATH",
        help="measure this rule file, or all in this folder, loaded or not (may be repeated)",
    )
    add(
        "--rule-coverage-min",
        type=percentage,
        metavar="PERCENT",
        help="fail if a smaller share of the rules fired",
    )
    add(
        "--condition-coverage-min",
        type=percentage,
        metavar="PERCENT",
        help="fail if a smaller share of the conditions rejected something",
    )


def percentage(text: str) -> float:
    return float(text.strip().removesuffix("%"))


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "invariant: a rule test that runs over generated towns")
    option = config.option
    least = (option.rule_coverage_min, option.condition_coverage_min)
    if option.rule_coverage or option.rule_coverage_of or least != (None, None):
        from folkways.tools.testing.coverage_report import CoverageReport

        config.pluginmanager.register(CoverageReport(config), COVERAGE)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if not file_path.name.lower().endswith((".dl", ".dl.txt")):
        return None
    is_named = parent.session.isinitpath(file_path) and file_path.suffix.lower() == ".dl"
    if not (is_named or is_named_as_test(file_path)):
        is_searched = any(map(parent.session.isinitpath, file_path.parents))
        with suppress(OSError):
            if is_searched and holds_tests(file_path):
                _warn(parent.config, file_path, why_not_run(file_path))
        return None
    if not holds_tests(file_path):
        return None
    from folkways.tools.testing.items import RuleFile

    return RuleFile.from_parent(parent, path=file_path)


def _warn(config: pytest.Config, path: Path, text: str) -> None:
    """Adds to the summary of warnings. Raising one would stop a run that makes them errors."""
    kind = pytest.PytestCollectionWarning
    message = WarningMessage(kind(text), kind, str(path), 1)
    config.hook.pytest_warning_recorded.call_historic(
        kwargs={"warning_message": message, "when": "collect", "nodeid": "", "location": None}
    )


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "folkways_backend" in metafunc.fixturenames and len(backends(metafunc.config)) > 1:
        metafunc.parametrize("folkways_backend", BACKENDS, indirect=True)


@pytest.fixture
def folkways_backend(request: pytest.FixtureRequest) -> str:
    """The back end that --rule-backend chose. With `both`, the test runs on each."""
    return getattr(request, "param", backends(request.config)[0])


@pytest.fixture
def folkways_primitives() -> "Primitives":
    """Override this in conftest.py to give rule tests your game's primitives."""
    from folkways.engine import Primitives

    return Primitives()


@pytest.fixture
def folkways_objects() -> Mapping[str, Any]:
    """Override this in conftest.py to make names in rule tests stand for your game's objects."""
    return {}


@pytest.fixture
def folkways_rules(
    request: pytest.FixtureRequest, folkways_backend: str, folkways_primitives: "Primitives"
) -> Callable[..., "Rulebook"]:
    """`Rulebook.load`, with paths that start from the test's folder."""
    from folkways.engine import Rulebook

    def load(*paths: str | Path, **options: Any) -> Rulebook:
        options = {"backend": folkways_backend, "primitives": folkways_primitives, **options}
        book = Rulebook.load(*[_beside(request, path) for path in paths], **options)
        watcher(request)(book)
        return book

    return load


@pytest.fixture
def folkways_society(
    request: pytest.FixtureRequest, folkways_backend: str, folkways_primitives: "Primitives"
) -> Callable[..., "Society"]:
    """`create_society` on the rule files given, which start from the test's folder."""
    from folkways.worldgen import create_society

    def create(*rules: str | Path, **options: Any) -> "Society":
        options = {"backend": folkways_backend, "primitives": folkways_primitives, **options}
        society = create_society([_beside(request, r) for r in rules or ["<core>"]], **options)
        watcher(request)(society.rules)
        return society

    return create


@pytest.fixture
def folkways_world(
    request: pytest.FixtureRequest, folkways_backend: str, folkways_primitives: "Primitives"
) -> Callable[..., "World"]:
    """`generate_world`, by default for 60 people of the setting in the test's folder."""
    from folkways.worldgen import generate_world

    def generate(
        setting: str | Path = ".", people: int = 60, seed: int = 0, **options: Any
    ) -> "World":
        options = {"backend": folkways_backend, "primitives": folkways_primitives, **options}
        options["mods"] = [_beside(request, mod) for mod in options.get("mods", ())]
        world = generate_world(_beside(request, setting), people, seed, **options)
        watcher(request)(world.rules)
        return world

    return generate


def _beside(request: pytest.FixtureRequest, name: str | Path) -> str | Path:
    path = request.path.parent / name
    return path if path.exists() else name
