"""Traits, families, and assembling a world, new or saved.

Each name is imported when first asked for, so a society never loads the market or clingo.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from folkways.engine.libraries import SOCIETY, WORLD, needing

if TYPE_CHECKING:
    from folkways.worldgen.societies import create_society, load_society
    from folkways.worldgen.worlds import generate_world, load_world

__all__ = ["create_society", "generate_world", "load_society", "load_world"]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        home, feature = ("societies", SOCIETY) if name.endswith("society") else ("worlds", WORLD)
        with needing(feature):
            return getattr(import_module(f"{__name__}.{home}"), name)
