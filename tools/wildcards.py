"""Expands patterns such as `*.dl`, which the shells of Windows pass on as they are."""

from collections.abc import Iterable
from glob import glob
from os.path import lexists


def matching_paths(typed: Iterable[str]) -> list[str]:
    """The name of an existing file stays as it is, and so does a pattern that matches nothing."""
    return [
        path
        for each in typed
        for path in (not lexists(each) and sorted(glob(each, recursive=True))) or [each]
    ]
