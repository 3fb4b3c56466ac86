"""Works out how goods move when effects change people's `stock`."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from folkways.engine.acts.effects import AddToRow, Give
from folkways.engine.state.holdings import Stores

Shares = list[tuple[Any, int]]
"""People, each with some units. None is outside the town's stock."""


def set_stock(stores: Stores, person: Any, good: str, units: int) -> list[Give]:
    more = units - stores.stock(person, good)
    if not more:
        return []
    return [Give(None, person, good, more) if more > 0 else Give(person, None, good, -more)]


def move_stock(stores: Stores, additions: Iterable[AddToRow], left_out: list[str]) -> list[Give]:
    """What one event takes from some and adds to others changes hands, as far as it can.

    Only what it adds or takes beyond that is made or used up.
    """
    changes: dict[str, Counter[Any]] = defaultdict(Counter)
    for each in additions:
        changes[each.row[1]][each.row[0]] += int(each.amount)
    moves = []
    for good, change in changes.items():
        taken = sum(-units for units in change.values() if units < 0)
        added = sum(units for units in change.values() if units > 0)
        here = [(person, units) for person, units in change.items() if person in stores.slots]
        givers = [(p, min(-units, stores.stock(p, good))) for p, units in here if units < 0]
        takers = [(person, units) for person, units in here if units > 0]
        for person, units in givers:
            if units < -change[person]:
                left_out.append(f"adds to stock({person}, {good}): {person} has only {units:,}")
        givers.append((None, max(0, added - taken)))
        takers.append((None, max(0, taken - added)))
        moves += [Give(a, b, good, units) for a, b, units in _paired(givers, takers) if a or b]
    return moves


def _paired(givers: Shares, takers: Shares) -> Iterator[tuple[Any, Any, int]]:
    wanting = iter(takers)
    taker, wanted = None, 0
    for giver, units in givers:
        while units:
            while not wanted:
                if (following := next(wanting, None)) is None:
                    return
                taker, wanted = following
            moved = min(units, wanted)
            yield giver, taker, moved
            units, wanted = units - moved, wanted - moved
