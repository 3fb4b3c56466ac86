"""A tavern in a town: the setting's file, the cellar, the house, and its part of a day."""

from folkways.engine.town.tavern.file import TavernFile, read_tavern
from folkways.engine.town.tavern.house import KeptOut, StayedAway, TownTavern
from folkways.engine.town.tavern.system import Evenings

__all__ = [
    "Evenings",
    "KeptOut",
    "StayedAway",
    "TavernFile",
    "TownTavern",
    "read_tavern",
]
