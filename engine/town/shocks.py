"""Makes a round of the market obey the rows of `<core/shocks>`.

The rows are the only record of these shocks. Each is posted for one round at a time, so whatever
ends, rolls back or reloads a row does the same to its shock.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from folkways.engine.logic.link import APART
from folkways.engine.schema import MARKET_STATES
from folkways.engine.town.town import Town

_CALLS = {"halted": "halt", "output": "scale", "sales_tax": "tax", "price_cap": "cap"}
"""The method of the market that each state stands for."""


@contextmanager
def shocks_posted(town: Town) -> Iterator[None]:
    """Posts the shocks for the round that the block plays. If it raises, they are taken down."""
    tables, market = town.state.facts.tables, town.market
    shocks = [
        (name, row)
        for name in _CALLS
        if (table := tables.get(name + APART))
        for row in sorted(table.rows.serials)
    ]
    if not shocks:
        yield
        return
    with town.state.trail.all_or_nothing():
        for name, (subject, *size) in shocks:
            # Each amount was checked when it was written, but `adds` can sum past the range.
            limits = MARKET_STATES[name].arguments[-1]
            size = [min(max(each, limits.least), limits.most) for each in size]
            getattr(market, _CALLS[name])(subject, *size, stop=market.round + 1)
        yield
