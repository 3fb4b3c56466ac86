"""Writes what a round of the market did to people and goods into the rows of `<core/hardship>`."""

from collections.abc import Mapping

import numpy as np

from folkways.engine.answers import as_number
from folkways.engine.logic.link import APART
from folkways.engine.market import History, Round
from folkways.engine.state.contributions import Row, Source
from folkways.engine.state.table import Table
from folkways.engine.town.town import Town

RECENT_DAYS = 7
USUAL_DAYS = 180
"""The usual price is a median of at least this many. A younger town repeats its first price."""
RUIN_DAYS = 365
"""How long a bankruptcy is remembered."""


def record_hardship(town: Town, played: Round) -> None:
    """Call it straight after the round. It does nothing unless the rules include the module."""
    tables, market, today = town.state.facts.tables, town.market, town.state.day
    if "went_without" + APART not in tables:
        return
    source = Source(today, action="the market")
    without, ruined, dearness, supply = (
        tables[name + APART] for name in ("went_without", "ruined", "dearness", "supply")
    )
    days = without.rows.values
    _replace(without, {key: days.get(key, 0) + 1 for key in _wanting(town, played)}, source)
    for slot, role, _ in played.changes.tolist():
        row = town.holdings.holders[slot], market.economy.roles[role], today
        ruined.start(row, today + RUIN_DAYS, source)
    history, goods = market.history, market.economy.goods
    _replace(dearness, {(good,): _dearness(history, good) for good in goods}, source)
    _replace(supply, {(good,): _supply(history, good) for good in goods}, source)


def _wanting(town: Town, played: Round) -> list[Row]:
    """Each person and good: a trader with too little to work with, an order that got none, or a
    household that found the good sold out.
    """
    market, economy = town.market, town.market.economy
    short = market.short_of_inputs()
    bids = [each for each in played.fills if each.side == "bid"]
    served = {(each.slot, each.good) for each in bids if each.filled}
    for slot, good in {(each.slot, each.good) for each in bids} - served:
        short[slot, economy.good_index(good)] = True
    if turned_away := played.turned_away():
        bought = set(played.trades[["buyer", "good"]].tolist())
        for place in set(turned_away) - bought:
            short[place] |= market.stock[place] == 0
    holders, goods = town.holdings.holders, economy.goods
    found = np.argwhere(short).tolist()
    return [(holders[slot], goods[good]) for slot, good in found if slot in holders]


def _dearness(history: History, good: str) -> float:
    quotes = history.quote[good].tolist()
    recent, year = quotes[-RECENT_DAYS:], sorted(quotes + quotes[:1] * (USUAL_DAYS - len(quotes)))
    return _rounded(sum(recent) / len(recent) / year[len(year) // 2])


def _supply(history: History, good: str) -> float:
    """1 if nobody bid, and in a town's first week, when the first goods are still being made."""
    offered = int(history.supply[good][-RECENT_DAYS:].sum())
    wanted = int(history.demand[good][-RECENT_DAYS:].sum())
    return _rounded(offered / wanted) if wanted and len(history) >= RECENT_DAYS else 1


def _rounded(ratio: float) -> float:
    kept: float = as_number(round(ratio, 2))
    return kept


def _replace(table: Table, values: Mapping[Row, float], source: Source) -> None:
    """Makes these the only keys. Ending a row gives it no serial, so the order does not matter."""
    for key in [key for key in table.cells if key not in values]:
        table.end(key, None)
    for key, value in values.items():
        table.start((*key, value), None, source)
