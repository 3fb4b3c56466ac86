"""Writes what a round of the market did to people and goods into the rows of `<core/hardship>`."""

from collections.abc import Iterable, Mapping

from folkways.engine.answers import as_number
from folkways.engine.logic.link import APART
from folkways.engine.market import History, Round
from folkways.engine.market.market import Played
from folkways.engine.market.pieces import Pieces
from folkways.engine.market.shortages import shortages
from folkways.engine.schema import NOBODY
from folkways.engine.state.contributions import Row, Source
from folkways.engine.state.table import Table
from folkways.engine.town.town import Town

WENT_WITHOUT = "went_without" + APART
Lack = tuple[int, str, bool]
"""A person's id, or -1 for nobody; a good; and whether they go without it, or have ceased to."""

_ROWS_A_PIECE = 1000
RECENT_DAYS = 7
USUAL_DAYS = 180
"""The usual price is a median of at least this many. A younger town repeats its first price."""
RUIN_DAYS = 365
"""How long a bankruptcy is remembered."""


def find_lacks(town: Town, played: Played) -> Pieces[list[Lack]]:
    """How a round changes `went_without`, if the rules include the module. It writes nothing."""
    table, holders, economy = (
        town.state.facts.tables.get(WENT_WITHOUT),
        town.holdings.holders,
        town.market.economy,
    )
    if table is None:
        return []
    kept_roles = {
        slot: economy.role_index(role)
        for slot in (
            *played.round.changes["slot"].tolist(),
            *played.round.switches["slot"].tolist(),
        )
        if (role := town.holdings.held_role(holders[slot]))
    }
    _, play, outcome = played
    found = yield from shortages(play.layout, play.by_slot, outcome.offers, kept_roles)
    over, lacks, numbers = dict.fromkeys(table.cells), list[Lack](), town.state.people.numbers
    for start in range(0, len(found), _ROWS_A_PIECE):
        for slot, good in (some := found[start : start + _ROWS_A_PIECE]):
            if person := holders.get(slot):
                over.pop((person, economy.goods[good]), None)
                lacks.append((person.id, economy.goods[good], True))
        yield len(some) // 2
    return sorted([(numbers.get(who, -1), good, False) for who, good in over]) + lacks


def record_lacks(town: Town, lacks: Iterable[Lack]) -> None:
    """Passes over what has no place since a removal or a reload."""
    table, members, source = (
        town.state.facts.tables.get(WENT_WITHOUT),
        town.state.people.members,
        _source(town),
    )
    for number, good, goes_on in lacks:
        key = NOBODY if number < 0 else members[number], good
        if table is None or key[0] is None:
            continue
        if goes_on:
            table.start((*key, table.rows.values.get(key, 0) + 1), None, source)
        else:
            table.end(key, None)


def record_hardship(town: Town, played: Round) -> None:
    """Writes the other rows, straight after the round, if the rules include the module."""
    tables, market, today = town.state.facts.tables, town.market, town.state.day
    if WENT_WITHOUT not in tables:
        return
    source = _source(town)
    ruined, dearness, supply = (tables[name + APART] for name in ("ruined", "dearness", "supply"))
    for slot, role, _ in played.changes.tolist():
        row = town.holdings.holders[slot], market.economy.roles[role], today
        ruined.start(row, today + RUIN_DAYS, source)
    history, goods = market.history, market.economy.goods
    _replace(dearness, {(good,): _dearness(history, good) for good in goods}, source)
    _replace(supply, {(good,): _supply(history, good) for good in goods}, source)


def _source(town: Town) -> Source:
    return Source(town.state.day, action="the market")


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
