"""Strict mypy on a game's programs, with the package laid out as it is when installed.

A line that ends in `# wrong: TEXT` must get an error that holds the text. No other line may.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PROGRAMS = [
    *sorted(Path(__file__).with_name("programs").glob("*.py")),
    ROOT / "examples/roguelike.py",
]


@pytest.fixture(scope="module")
def errors(tmp_path_factory):
    """By file name and line."""
    site, game = tmp_path_factory.mktemp("site"), tmp_path_factory.mktemp("game")
    for name in ("engine", "predicates", "rules", "tools", "worldgen"):
        ignore = shutil.ignore_patterns("__pycache__")
        shutil.copytree(ROOT / name, site / "folkways" / name, ignore=ignore)
    # mypy takes what is on PYTHONPATH for installed, and so reads it only if it has `py.typed`.
    done = subprocess.run(
        [sys.executable, "-m", "mypy", "--strict", *[shutil.copy(each, game) for each in PROGRAMS]],
        cwd=game,
        env={**os.environ, "PYTHONPATH": str(site)},
        capture_output=True,
        text=True,
    )
    assert f"checked {len(PROGRAMS)} source files" in done.stdout, done.stdout + done.stderr
    found = {}
    for file, line, message in re.findall(r"^(.+?):(\d+): error: (.*)", done.stdout, re.MULTILINE):
        found.setdefault(Path(file).name, {}).setdefault(int(line), []).append(message)
    return found


@pytest.mark.slow
@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.name)
def test_mypy_refuses_just_the_wrong_lines(program, errors):
    lines = enumerate(program.read_text().splitlines(), 1)
    wrong = {n: line.partition("# wrong: ")[2] for n, line in lines if "# wrong: " in line}
    found = errors.get(program.name, {})
    assert found.keys() == wrong.keys(), found
    for number, text in wrong.items():
        assert text in " ".join(found[number])
