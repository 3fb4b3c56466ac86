"""Installs Folkways as a user would, and freezes programs with it. Each is made once in a run."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[1]
ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if name not in ("PYTHONPATH", "FOLKWAYS_CACHE_DIR", "NUMBA_CACHE_DIR", "XDG_CACHE_HOME")
}
_PIP_FLAGS = {
    "ordinary": [],
    "editable": ["--editable"],
    "strict": ["--config-settings", "editable_mode=strict", "--editable"],
}


def run(*command, **options):
    """What the command prints. It must succeed."""
    options = {"env": ENVIRONMENT, "timeout": 900, **options}
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def copy_source(target):
    """A copy of the project, since building it leaves files behind."""
    for name in ("engine", "predicates", "rules", "tools", "worldgen"):
        shutil.copytree(ROOT / name, target / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, target)
    return target


def python_in(environment):
    return environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def installed(tmp_path_factory, mode="ordinary"):
    """The Python of a new environment that has Folkways, and sees every library of this one."""
    with _once(tmp_path_factory, f"install-{mode}") as (folder, is_new):
        python = python_in(folder / "venv")
        if is_new:
            venv.create(folder / "venv", symlinks=os.name != "nt")
            site = sysconfig.get_path("purelib", "venv", {"base": folder / "venv"})
            Path(site, "libraries.pth").write_text(sysconfig.get_path("purelib"))
            pip = ("install", "--no-deps", "--no-build-isolation", "--ignore-installed")
            source = copy_source(folder / "source")
            run(python, "-m", "pip", *pip, "--no-compile", *_PIP_FLAGS[mode], source)
        return python


def slim(tmp_path_factory):
    """The Python of an environment made by the manual's recipe for a slim install."""
    with _once(tmp_path_factory, "slim") as (folder, is_new):
        python = python_in(folder / "venv")
        if is_new:
            venv.create(folder / "venv", symlinks=os.name != "nt")
            pip = (sys.executable, "-m", "pip", "--python", python, "install", "--no-compile")
            run(*pip, "--no-deps", wheel(tmp_path_factory))
            run(*pip, "lark", "msgspec", "networkx")
        return python


def wheel(tmp_path_factory):
    with _once(tmp_path_factory, "wheel") as (folder, is_new):
        if is_new:
            build = (sys.executable, "-m", "build", "--wheel", "--no-isolation")
            run(*build, cwd=copy_source(folder))
        return next(folder.glob("dist/*.whl"))


def frozen(tmp_path_factory, script, *flags, mode="ordinary"):
    """The program that `pyinstaller SCRIPT` makes, given how Folkways is installed."""
    python = installed(tmp_path_factory, mode)
    with _once(tmp_path_factory, "-".join([script.stem, mode, *flags])) as (folder, is_new):
        if is_new:
            source = shutil.copytree(script.parent, folder / "source")
            run(python, "-m", "PyInstaller", *flags, source / script.name, cwd=folder)
            shutil.rmtree(source)
        home = folder / "dist" if "--onefile" in flags else folder / "dist" / script.stem
        return Path(shutil.which(script.stem, path=home))


@contextmanager
def _once(tmp_path_factory, name):
    """A folder that pytest's workers share, and whether it has yet to be filled."""
    base = tmp_path_factory.getbasetemp()
    base = base.parent if "PYTEST_XDIST_WORKER" in os.environ and os.name != "nt" else base
    folder = base / f"made-{name}"
    with open(base / f"{name}.lock", "w") as lock:
        if os.name != "nt":
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)
        if is_new := not (folder / "finished").exists():
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
        yield folder, is_new
        (folder / "finished").touch()
