"""Makes a round of the market obey the rows of `<core/shocks>`.

The rows are the only record of these shocks. Each is given to one round at a time, so whatever
ends, rolls back or reloads a row does the same to its shock.
"""

from folkways.engine.logic.link import APART
from folkways.engine.market.noticeboard import Shock
from folkways.engine.market.tables import CAP, SCALE, TAX
from folkways.engine.schema import MARKET_STATES
from folkways.engine.town.town import Town

_KINDS = {"halted": SCALE, "output": SCALE, "sales_tax": TAX, "price_cap": CAP}


def shocks_in_force(town: Town) -> list[Shock]:
    shocks: list[Shock] = []
    for name, kind in _KINDS.items():
        if table := town.state.facts.tables.get(name + APART):
            # Each amount was checked when it was written, but `adds` can sum past the range.
            limits = MARKET_STATES[name].arguments[-1]
            for subject, *size in sorted(table.rows.serials):
                amount = min(max(size[0], limits.least), limits.most) if size else 0
                shocks.append((kind, subject, amount))
    return shocks
