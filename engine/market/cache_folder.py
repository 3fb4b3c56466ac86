"""The game's choice of a folder for the compiled market. Choosing one does not load numba."""

import os
import sys
import warnings
from os import PathLike
from pathlib import Path

from folkways.engine.errors import InputError

_chosen: list[Path] = []


def set_cache_folder(folder: str | PathLike[str]) -> None:
    """Keeps the compiled market in this folder, which is made if need be.

    Call it before `warm_up` or the first round. It comes before `FOLKWAYS_CACHE_DIR`. A folder that
    cannot be written to is passed over.
    """
    if not isinstance(folder, str | PathLike) or not str(folder) or "\0" in str(folder):
        raise InputError(f"`folder` must be the path of a folder, not {folder!r}")
    path = _absolute(folder)
    if _chosen != [path] and f"{__package__}.kernels.rounds" in sys.modules:
        warnings.warn(
            "the market is already loaded: call set_cache_folder before warm_up or the first round",
            stacklevel=2,
        )
    _chosen[:] = [path]


def chosen_folders() -> list[Path]:
    """Those that the game and the environment name, in the order in which to try them."""
    named = os.environ.get("FOLKWAYS_CACHE_DIR")
    return [*_chosen, *([_absolute(named)] if named else [])]


def _absolute(folder: str | PathLike[str]) -> Path:
    return Path(os.path.expanduser(folder)).absolute()
