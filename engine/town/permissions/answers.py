"""What the tables of kept answers share: how effort is counted, and how a row is packed."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

import numpy as np

from folkways.engine.errors import unknown
from folkways.engine.questions import Question, Row
from folkways.engine.town.town import Town

PERSON_EFFORT = 10
"""Asking about one person takes about as long as asking about this many pairs."""
SHIFT = 32


def good_index(town: Town, question: Question, row: Row, position: int) -> int:
    goods = town.market.economy.goods
    if row[position] not in goods:
        hint = unknown("good", row[position], goods).partition("; ")[2]
        raise question.fault(row, position, f"a good of this economy ({hint})")
    return goods.index(row[position])


def last(keys: dict[Any, None], count: int) -> list[Any]:
    return list(islice(reversed(keys), max(0, count)))


def unpack(codes: Iterable[int]) -> Any:
    packed = np.fromiter(codes, np.int64)
    return np.stack((packed >> SHIFT, packed & (1 << SHIFT) - 1), axis=1)
