"""What a pytest run has chosen: its back ends, and whether to measure coverage."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from folkways.engine import Rulebook

BACKENDS = ("compiled", "pydatalog")
COVERAGE = "folkways-coverage"
"""The name under which the coverage report is registered with pytest."""


def backends(config: pytest.Config) -> tuple[str, ...]:
    chosen = config.option.rule_backend
    return BACKENDS if chosen == "both" else (chosen,)


def watcher(request: pytest.FixtureRequest) -> Callable[["Rulebook"], None]:
    """A function that counts a rulebook towards coverage, if it is on, until the test ends."""
    report = request.config.pluginmanager.get_plugin(COVERAGE)
    watched = ExitStack()
    request.addfinalizer(watched.close)

    def watch(book: "Rulebook") -> None:
        # A profile runs the compiler, which must not stand in for the back end that checks it.
        if report is not None and book.backend == "compiled":
            watched.enter_context(report.coverage.measuring(book))

    return watch
