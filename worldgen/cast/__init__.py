"""A setting's hand-written people and the ties between them, from two spreadsheets."""

from folkways.worldgen.cast.cast import Cast
from folkways.worldgen.cast.members import Member, Words
from folkways.worldgen.cast.states import StateRow
from folkways.worldgen.cast.ties import Tie

__all__ = ["Cast", "Member", "StateRow", "Tie", "Words"]
