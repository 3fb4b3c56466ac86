"""Every example runs, and so does every benchmark, cut short. Nothing here checks a time."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
HEADLESS = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "MPLBACKEND": "Agg"}


def run(script, folder, *arguments):
    done = subprocess.run(
        [sys.executable, script, *arguments],
        cwd=folder,
        env={**os.environ, **HEADLESS},
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.slow
@pytest.mark.parametrize("script", sorted(ROOT.glob("examples/*.py")), ids=lambda path: path.name)
def test_an_example_runs_and_prints(script, tmp_path):
    assert run(script, tmp_path).strip()


BENCHMARKS = [
    each for each in sorted(ROOT.glob("benchmarks/*.py")) if "--quick" in each.read_text()
]


@pytest.mark.slow
@pytest.mark.parametrize("script", BENCHMARKS, ids=lambda path: path.name)
def test_a_benchmark_prints_a_table(script, tmp_path):
    assert "|" in run(script, tmp_path, "--quick")
