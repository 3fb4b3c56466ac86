"""Rule tests as pytest sees them: a file, and an item for each test and back end."""

import os
from pathlib import Path
from typing import Any

import pytest

from folkways.engine.errors import FolkwaysError
from folkways.engine.logic.syntax import Block
from folkways.tools.testing.choices import backends, watcher
from folkways.tools.testing.parse import parse_invariant
from folkways.tools.testing.stage import Rig, run_test
from folkways.tools.testing.suite import Suite


class RuleFile(pytest.File):
    def collect(self) -> list[pytest.Item]:
        here = Path.cwd()
        try:
            suite = Suite(self.path.relative_to(here) if here in self.path.parents else self.path)
        except FolkwaysError as error:
            raise self.CollectError(str(error)) from None
        chosen = backends(self.config)
        return [
            RuleTest.from_parent(
                self,
                name=f"{name}[{backend}]" if len(chosen) > 1 else name,
                callobj=_test_function(suite, block, backend),
                block=block,
            )
            for name, block in suite.cases.items()
            for backend in chosen
        ]


class RuleTest(pytest.Function):
    """A function item, so that it can take a game's primitives from a fixture."""

    def __init__(self, *, block: Block, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._line = block.span.line
        if block.word == "invariant":
            self.add_marker("invariant")

    def reportinfo(self) -> tuple[os.PathLike[str], int, str]:
        return self.path, self._line - 1, self.name

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException]) -> Any:  # type: ignore[override]
        if isinstance(excinfo.value, FolkwaysError):
            return str(excinfo.value)
        return super().repr_failure(excinfo)


def _test_function(suite: Suite, block: Block, backend: str) -> Any:
    def test(
        request: pytest.FixtureRequest, folkways_primitives: Any, folkways_objects: Any
    ) -> None:
        full = request.config.get_verbosity() > 1
        rig = Rig(backend, folkways_primitives, folkways_objects, watcher(request), full)
        if block.word == "test":
            run_test(suite, block, rig)
        else:
            from folkways.tools.testing.invariants import run_invariant

            run_invariant(parse_invariant(block), suite.path, rig)

    return test
