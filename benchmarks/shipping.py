"""The size and start-up time of frozen games, and the size of a slim install and a whole one."""

import argparse
import os
import subprocess
import sys
import tempfile
import tomllib
from importlib import metadata
from pathlib import Path
from time import perf_counter

from packaging.requirements import Requirement

from folkways.tools.freezing import hook_folders

ROOT = Path(__file__).parents[1]
SLIM = ["lark", "msgspec", "networkx"]
SOCIETY = """
from folkways.worldgen import create_society
society = create_society()
society.link("ann", "bob", "sibling")
society.act("assault", "carl", "bob")
"""
WORLD = """
from folkways.worldgen import generate_world
generate_world("village", people=100).advance(1)
"""
SERVER = (ROOT / "examples/shipping/server.py").read_text(encoding="utf-8")
REQUEST = b'{"jsonrpc":"2.0","id":1,"method":"create_society","params":{}}\n'
PROGRAMS = {
    "An empty script": ("", []),
    "A society, to its first act": (SOCIETY, []),
    "The same, `--onefile`": (SOCIETY, ["--onefile"]),
    "A world of 100, to the end of its first day": (WORLD, []),
    "The server, to its first society": (SERVER, []),
}


def seconds(command: list[str | Path], folder: Path) -> float:
    """Elapsed, from start to exit. Bytecode and the market are cached in `folder`."""
    caches = {"FOLKWAYS_CACHE_DIR": str(folder), "PYTHONPYCACHEPREFIX": str(folder)}
    environment = {**os.environ, **caches, "PYTHONDONTWRITEBYTECODE": ""}
    started = perf_counter()
    done = subprocess.run(command, input=REQUEST, env=environment, capture_output=True, check=True)
    elapsed = perf_counter() - started
    assert "serve" not in command or b'"result"' in done.stdout, done.stdout
    return elapsed


def measure(source: str, flags: list[str], folder: Path, runs: int) -> str:
    script = folder / "game.py"
    script.write_text(source, encoding="utf-8")
    # The hook is named, so that this also runs in a clone that is on the path but not installed.
    hook = ["--additional-hooks-dir", *hook_folders()]
    build = [sys.executable, "-m", "PyInstaller", *hook, *flags, script]
    subprocess.run(build, cwd=folder, capture_output=True, check=True)
    size = sum(each.lstat().st_size for each in (folder / "dist").rglob("*"))
    program = folder / ("dist/game" if flags else "dist/game/game")
    rest = ["serve"] if source == SERVER else []
    sides = [
        ([program, *rest], folder / "frozen"),
        ([sys.executable, script, *rest], folder / "py"),
    ]
    first, *later = ([seconds(*side) for side in sides] for _ in range(runs + 1))
    frozen, plain = map(min, zip(*later, strict=True))
    return f"{size / 1e6:.1f} | {first[0]:.2f} | {frozen:.2f} | {plain:.2f} | {frozen / plain:.2f}"


def installed_size(requirements: list[str]) -> float:
    """The megabytes of Folkways and of these libraries, with theirs, before any bytecode."""
    folders = ("engine", "predicates", "rules", "tools", "worldgen")
    files = {file for name in folders for file in (ROOT / name).rglob("*")}
    pending, seen = [*requirements], set()
    while pending:
        needed = Requirement(pending.pop())
        if needed.name not in seen and (not needed.marker or needed.marker.evaluate({"extra": ""})):
            seen.add(needed.name)
            files |= {Path(file.locate()) for file in metadata.files(needed.name) or ()}
            pending += metadata.requires(needed.name) or ()
    return sum(f.stat().st_size for f in files if f.suffix != ".pyc" and f.is_file()) / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="one small build, timed once")
    quick = parser.parse_args().quick
    print("| Program | MB | First start, s | Later, s | Under Python, s | Ratio |")
    print("| --- | ---: | ---: | ---: | ---: | ---: |")
    for name, (source, flags) in [*PROGRAMS.items()][1:2] if quick else PROGRAMS.items():
        with tempfile.TemporaryDirectory() as folder:
            row = measure(source, flags, Path(folder), runs=1 if quick else 3)
        print(f"| {name} | {row} |", flush=True)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    print("\n| Install | MB |\n| --- | ---: |")
    for name, requirements in (("Slim", SLIM), ("Whole", project["dependencies"])):
        print(f"| {name} | {installed_size(requirements):.0f} |")


if __name__ == "__main__":
    main()
