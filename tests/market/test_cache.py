"""The cache of compiled code is optional: no fault in it stops a kernel from running."""

import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numba
import pytest

from folkways.engine.market.kernels.compiler import entry_point

ROOT = Path(__file__).parents[2]


def triple(number):
    return 3 * number


def compiles():
    """Runs `triple` as a new process would, and says whether it had to be compiled."""
    compiled = entry_point(triple)
    assert compiled(14) == 42
    return not compiled.stats.cache_hits


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    return tmp_path


def flip_the_middle(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


@pytest.mark.parametrize(
    ("suffix", "damage"),
    [
        ("nbc", lambda data: b""),
        ("nbc", flip_the_middle),
        ("nbi", lambda data: data[: len(data) // 2]),
        ("nbi", lambda data: bytes(len(data))),
    ],
)
def test_a_damaged_cache_is_replaced(cache, suffix, damage):
    assert [compiles(), compiles()] == [True, False]
    (file,) = cache.rglob(f"*.{suffix}")
    file.write_bytes(damage(file.read_bytes()))
    assert [compiles(), compiles()] == [True, False]


def test_a_full_disk_leaves_nothing_cached(cache, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "replace", full)
    assert [compiles(), compiles()] == [True, True]


@pytest.mark.slow
def test_the_market_runs_with_no_folder_for_a_cache(tmp_path):
    """A plain file stands where each folder would go, which stops even root."""
    engine = tmp_path / "folkways/engine"
    shutil.copytree(ROOT / "engine", engine, ignore=shutil.ignore_patterns("__pycache__"))
    blocked = engine / "market/kernels/__pycache__"
    blocked.touch()
    places = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"), str(blocked))
    script = "import folkways.engine.market as m; m.warm_up(lambda: print(m.__file__))"
    done = subprocess.run(
        [sys.executable, "-c", script],
        env={**os.environ, **places, "PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith(str(engine))
