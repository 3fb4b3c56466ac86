"""The package as a user gets it: built, installed elsewhere, and run beside a game's own files."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FOLDERS = ("engine", "predicates", "rules", "tools", "worldgen")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    source = tmp_path_factory.mktemp("source")
    for name in FOLDERS:
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation"]
    subprocess.run(build, cwd=source, check=True, capture_output=True)
    return next((source / "dist").glob("*.whl"))


def test_the_wheel_holds_every_file_and_only_under_the_namespace(wheel):
    expected = {
        f"folkways/{path.relative_to(ROOT).as_posix()}"
        for name in FOLDERS
        for path in (ROOT / name).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts and path.name[0] != "."
    }
    held = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    assert held == expected


@pytest.mark.slow
def test_the_wheel_runs_the_demo_beside_a_game_with_the_same_names(wheel, tmp_path):
    site, game = tmp_path / "site", tmp_path / "game"
    zipfile.ZipFile(wheel).extractall(site)
    (game / "rules").mkdir(parents=True)
    (game / "engine.py").write_text("raise SystemExit('the wrong engine')")
    (game / "rules" / "core.dl").write_text("not a rule")
    script = "import folkways.tools.cli as cli; print(cli.__file__); cli.main()"
    done = subprocess.run(
        [sys.executable, "-c", script, "demo", "--people", "300"],
        cwd=game,
        env={**os.environ, "PYTHONPATH": str(site)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith(str(site))
    assert "never met" in done.stdout


@pytest.mark.parametrize(
    ("code", "heavy"),
    [
        (
            "from folkways.engine import Rulebook; Rulebook.from_text('p(1).').query('p(X)')",
            {"numba", "numpy", "networkx", "clingo", "pyDatalog"},
        ),
        (
            "from folkways.worldgen import create_society; create_society().act('gift', 'a', 'b')",
            {"numba", "clingo", "pyDatalog"},
        ),
    ],
)
def test_heavy_libraries_load_only_where_needed(code, heavy):
    script = f"{code}; import sys; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert heavy & set(loaded.stdout.decode().split()) == set()
