"""A designer's folder, in which pytest is run."""

import os
import subprocess
import sys
from contextlib import chdir, redirect_stdout
from dataclasses import dataclass
from io import StringIO
from pathlib import Path

import pytest

WITHOUT_LSP = ("-p", "no:pytest-lsp", "-p", "no:asyncio")
"""Only our own tests need these plugins, which are slow to load and warn in other projects."""

NORMS = """\
violent(assault).
retaliates(X, Y) :- kin(X, F), did(Y, Act, F), violent(Act), X != Y, not trait(X, forgiving).
"""


@dataclass
class Run:
    status: int
    output: str

    def passed(self, count: int = 1) -> None:
        assert self.status == 0 and f"\n{count} passed" in self.output, self.output

    def failed(self, *texts: str, status: int = 1) -> None:
        assert self.status == status, self.output
        assert "Traceback" not in self.output and ".py:" not in self.output, self.output
        for text in texts:
            assert text in self.output, self.output


@dataclass
class Project:
    folder: Path

    def write(self, name: str, text: str) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())

    def run(self, *arguments: str) -> Run:
        """In this process, which is quicker by the engine's imports."""
        quiet = ["-q", "--import-mode=importlib", "-p", "no:cacheprovider", *WITHOUT_LSP]
        with chdir(self.folder), redirect_stdout(StringIO()) as output:
            status = pytest.main([*quiet, "-p", "no:hypothesispytest", *arguments])
        return Run(status, output.getvalue())

    def test(self, steps: str, *arguments: str, rules: str = "") -> Run:
        """Runs one test, whose steps start on line 3."""
        self.write("norms.dl", rules)
        self.write("test_it.dl", f'#include "norms.dl".\n#test "it" {{\n{steps}\n}}\n')
        return self.run(*arguments)

    def python(self, *arguments: str) -> Run:
        """In a process of its own."""
        env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST")}
        env["PYTEST_ADDOPTS"] = " ".join(WITHOUT_LSP)
        done = subprocess.run(
            [sys.executable, *arguments], cwd=self.folder, env=env, capture_output=True, text=True
        )
        return Run(done.returncode, done.stdout + done.stderr)
