"""Runs a benchmark's own functions under another commit's Folkways, taken from git history."""

import json
import os
import subprocess
import sys
import tarfile
from importlib import import_module
from io import BytesIO
from pathlib import Path

RELEASE = "1fe1c22"
ROOT = Path(__file__).resolve().parents[1]
PACKAGES = ("engine", "predicates", "rules", "tools", "worldgen")


def source_of(commit):
    """The folder to import a commit from. It is kept, so that its kernels compile only once."""
    digest = subprocess.check_output(["git", "rev-parse", commit], cwd=ROOT, text=True).strip()
    folder = ROOT / "build" / "versions" / digest
    if not folder.exists():
        command = ["git", "archive", "--prefix=folkways/", digest, *PACKAGES]
        with tarfile.open(fileobj=BytesIO(subprocess.check_output(command, cwd=ROOT))) as files:
            files.extractall(folder, filter="data")
    return folder


class Version:
    """A process that runs one commit, or with `None` the code as it stands. Use it in `with`.

    `call("towns.generate", 1200)` runs that function of `benchmarks/towns.py` there. Arguments and
    results travel as JSON, and what the function keeps in its module stays for the next call.
    """

    def __init__(self, commit=None):
        path = {} if commit is None else {"PYTHONPATH": str(source_of(commit))}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._process = subprocess.Popen(
            [sys.executable, __file__], env={**os.environ, **path}, text=True, **pipes
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.communicate()

    def call(self, function, *arguments):
        print(json.dumps([function, arguments]), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())


def peak_memory():
    """The most that this process has had in memory, as text."""
    if sys.platform == "win32":
        return "not measured"
    from resource import RUSAGE_SELF, getrusage

    unit = 1 if sys.platform == "darwin" else 1024
    return f"{getrusage(RUSAGE_SELF).ru_maxrss * unit / 1e9:.2f} GB"


def serve():
    for line in sys.stdin:
        name, arguments = json.loads(line)
        module, function = name.split(".")
        print(json.dumps(getattr(import_module(module), function)(*arguments)), flush=True)


if __name__ == "__main__":
    serve()
