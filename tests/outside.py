"""Finds the outside programs that some tests need.

A test whose program is missing is skipped, unless `FOLKWAYS_NO_SKIPS` is set, as it is in CI.
"""

import os
import shutil
from pathlib import Path

import pytest

NODE_PROJECT = Path(__file__).parent / "node"


def program(*names):
    """The path of the first of these programs that is on PATH."""
    return next(filter(None, map(shutil.which, names)), None) or missing(
        f"there is no `{names[0]}` on PATH"
    )


def node_with(*packages):
    """The path of `node`, whose scripts in `NODE_PROJECT` can import these packages."""
    for package in packages:
        if not (NODE_PROJECT / "node_modules" / package).is_dir():
            missing(f"`{package}` is not installed: run `npm install --prefix tests/node`")
    return program("node")


def missing(reason):
    (pytest.fail if os.environ.get("FOLKWAYS_NO_SKIPS") else pytest.skip)(reason)
