"""Runs a command in the project's own environment, which it makes or updates first when needed.

python dev.py folkways demo
python dev.py pytest
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = Path(os.environ.get("FOLKWAYS_VENV") or ROOT / ".venv").absolute()
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PACKAGES = ("engine", "predicates", "rules", "tools", "worldgen")
OLDEST_PYTHON = (3, 11)


def main(command):
    if not command:
        sys.exit(__doc__)
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Folkways needs Python 3.11 or later; run dev.py with a newer one.")
    install()
    os.environ["PATH"] = os.pathsep.join([str(PROGRAMS), *os.get_exec_path()])
    program = shutil.which(command[0])
    if program is None:
        sys.exit(f"{command[0]}: no such command; try folkways, pytest or python.")
    if os.name != "nt":
        os.execv(program, [program, *command[1:]])
    # Windows cannot replace a process. Ctrl-C reaches both, and is the child's to handle.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call([program, *command[1:]]))


def install():
    """Installs Folkways so that edits take effect at once.

    mypy and lint-imports can follow only a strict editable install, which links each file. Without
    symbolic links it would use hard ones, which go stale when git or an editor replaces a file, so
    there the install is an ordinary editable one.
    """
    strict = can_link()
    stamp, wanted = ENVIRONMENT / "layout", f"{strict} {layout()}"
    if (
        stamp.is_file()
        and stamp.read_text() == wanted
        and (not strict or (ROOT / "build").is_dir())
    ):
        return
    print(f"Installing Folkways and its dependencies in {ENVIRONMENT} ...", file=sys.stderr)
    python = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
    pip = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    mode = ["--config-settings", "editable_mode=strict"] if strict else []
    try:
        if not shutil.which("pip", path=PROGRAMS):
            venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt" and strict)
        subprocess.run([*pip, *mode, "--editable", ".[dev]"], cwd=ROOT, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Could not install in {ENVIRONMENT}: {error}\nIt needs Python's venv and pip.")
    stamp.write_text(wanted)


def can_link():
    """Whether symbolic links can be made here. Windows allows them only in Developer Mode."""
    try:
        with tempfile.TemporaryDirectory(dir=ROOT, prefix=".links") as folder:
            Path(folder, "link").symlink_to(ROOT / "pyproject.toml")
    except OSError:
        return False
    return True


def layout():
    """Changes when the install must be redone: with the project's place, settings or file names."""
    files = (path for package in PACKAGES for path in (ROOT / package).rglob("*"))
    names = sorted(bytes(path) for path in files if "__pycache__" not in path.parts)
    return hashlib.sha256(b"\n".join([(ROOT / "pyproject.toml").read_bytes(), *names])).hexdigest()


if __name__ == "__main__":
    main(sys.argv[1:])
