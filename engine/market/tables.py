"""The record arrays that the kernels work on.

Money is in whole hundredths wherever its type is an integer, and in currency units where a float.
An index that is never negative is unsigned, which spares the kernels a test at each look-up.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from folkways.engine.market.schema import Settings

Table = NDArray[Any]

TREASURY = -1
NO_ROLE = -1
NOTHING = -1
HUNDREDTHS = 100
FOREVER = 2**62
DIGIT_BITS, WIDE_DIGIT_BITS = 8, 16  # of the radix sort: wide ones where the offers outnumber them
KEY_BITS = 20  # of each part of a key: see `Permits`
KEY_MASK = (1 << KEY_BITS) - 1

OWN, HOUSEHOLD, ORDER = range(3)
SCALE, TAX, CAP = range(3)


def _record(**fields: str) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


SETTINGS = _record(**dict.fromkeys(Settings.__struct_fields__, "f8"))
GOOD = _record(
    share="f8",  # of the households' budget
    quote="f8",
    anchor="f8",  # the trend of the quote
    mean_supply="f8",
    mean_demand="f8",
    mean_ready="f8",  # the supply, had no seller stayed away from a glut
    produced="i8",
    added="i8",
    consumed="i8",
    destroyed="i8",
    savings="f8",  # the households' unspent budget for it; negative after a dear purchase
    # The rest hold for one round.
    tax="f8",
    cap="i8",
    capped="?",  # the cap holds the price down
    par="i8",  # the best price that an order gets from the townspeople, or 0 for any
    restricted="?",
    imbalance="f8",
    mood="f8",  # multiplies the price of every bid and ask but a posted order
    ready="i8",
    carried="f8",  # the fraction of a unit that the last seller left to the next
    turnout="f8",  # the part of what is ready that sellers bring
)
ROLE = _record(
    share="f8",
    first_recipe="u4",
    end_recipe="u4",
    first_ware="u4",
    end_ware="u4",
    scripted="?",  # produces through a Python callable
    outlay="f8",  # on a round of its dearest work, at the starting prices
    forages="i8",  # the ware that it finds to break a deadlock, or NOTHING
    members="i8",
    mean_profit="f8",
    margin="f8",  # over its outlay, that work must bring for every member to do it
    trend="f8",  # of the profit, over a longer time than `mean_profit`
    mean_idle="f8",
    # The rest hold for one round.
    scale="f8",
    earned="i8",
    idle="i8",
    payback="f8",  # what its best recipe brings, over the outlay and margin that it asks
    busy="f8",  # the part of its members who have been in work, and would be still
    pinned="?",  # a product is at the ceiling
    keen="f8",  # the part of its members for whom that is enough
)
RECIPE = _record(
    first_input="u4",
    first_output="u4",
    end_output="u4",
    source="i8",  # NOTHING unless the recipe converts
    product="i8",
    take="i8",
    give="i8",
    at_most="i8",
    limit="i8",  # on the stock of the product
    rounds="i8",
    # The rest hold for one round: a batch at the quotes, its conversion aside.
    outlay="f8",
    takings="f8",
    payback="f8",  # of a whole batch, its conversion included
    pinned="?",  # a product is at the ceiling
    urgent="?",  # a product is short, or its price can rise no further
)
# `keep` is how much of an output the role holds back as its own input.
TERM = _record(good="u4", amount="i8", chance="f8", keep="i8", limit="i8")
# A good that a role deals in: it buys it if `need` is above 0, and a round of work takes `use`.
WARE = _record(good="u4", need="i8", limit="i8", use="f8", sells="?", needless="?")
# A batch under way has `rounds_left`, the `rank` of its recipe in the role, and its `conversions`.
SLOT = _record(
    role="i4",
    used="?",
    householder="?",
    licensed="?",  # pays no commission on its orders
    rank="i2",
    rounds_left="i4",
    conversions="i4",
    pledged="i8",
    # See kernels/credit.py. `defaulted` holds for one round.
    outflow="i8",
    loan="i8",
    credit="i8",
    defaulted="?",
    staying="?",  # holds only while rounds are being played
)
HOLDING = _record(
    stock="i8", centre="f8", width="f8", paid="f8", cost="f8", pledged="i8", barred="?"
)
# The narrow fields hold a price, at most 10**8 hundredths, or the index of a slot, role or good.
OFFER = _record(
    slot="i4",
    price="i4",
    good="u2",
    kind="i1",
    selling="?",
    barred="?",
    quantity="i8",
    filled="i8",
    value="i8",
)
POSTED = _record(
    id="i8", slot="i8", good="i8", price="i8", quantity="i8", selling="?", standing="?"
)
SHOCK = _record(id="i8", kind="i8", subject="i8", start="i8", stop="i8", size="f8")
TRADE = _record(buyer="i4", seller="i4", good="i4", price="i4", quantity="i8", household="?")
CHANGE = _record(slot="i4", old="i4", new="i4")
# Where a slot's refusals lie, and its lists of allowed sellers and asks begin, during the auction.
LINK = _record(first_refusal="i4", end_refusal="i4", seller="i4", ask="i4")
# A good's best offers, its dearest and cheapest trade, and then the townspeople's side of it.
SUMS = _record(
    bid="i8",
    ask="i8",
    dearest="i8",
    cheapest="i8",
    lowest="i8",  # of their offers and the quote
    highest="i8",
    best_bid="i8",
    supply="i8",
    demand="i8",
    sold="i8",
    bought="i8",
    value="i8",
)
# See kernels/progress.py. A call begins with every field 0.
PROGRESS = _record(
    effort="i8",  # that is left
    row="i8",  # of the logs
    phase="i8",
    good="i8",
    at="i8",  # the next item of the phase
    # How many rows of the workspace's tables are filled. The first of `changed` are `ruined`.
    offered="i8",
    queued="i8",
    traded="i8",
    ruined="i8",
    changed="i8",
    householders="i8",
    shoppers="i8",
    # The households' working.
    held="i8",
    budget="f8",
    spendable="f8",
    middle="f8",
    least_stock="i8",
    rung="i8",
    top="i8",  # the highest price offered
    digits="i8",  # that have been sorted
    smallest="i8",  # the role that had the fewest members before anyone switched
)
GOOD_LOG = _record(
    price="f8",
    quote="f8",
    volume="i8",
    supply="i8",
    demand="i8",
    household="i8",
    high="f8",
    low="f8",
)
ROLE_LOG = _record(census="i8", profit="f8", bankruptcies="i8")


class Layout(NamedTuple):
    settings: Table
    goods: Table
    roles: Table
    recipes: Table
    terms: Table
    wares: Table
    needs: Table  # each ware's `need` again, by role and good


class BySlot(NamedTuple):
    cash: Table
    slots: Table
    holdings: Table

    @classmethod
    def allocate(cls, capacity: int, goods: int) -> "BySlot":
        holdings = np.zeros((capacity, goods), HOLDING)
        return cls(np.zeros(capacity, np.int64), np.zeros(capacity, SLOT), holdings)

    def first(self, count: int) -> "BySlot":
        return BySlot(self.cash[:count], self.slots[:count], self.holdings[:count])


class Workspace(NamedTuple):
    """Room for a round to work in. Nothing in it carries over to the next."""

    offers: Table
    trades: Table
    queue: Table
    spare: Table
    links: Table
    refusers: Table
    changes: Table
    chain: Table
    householders: Table
    shoppers: Table
    tally: Table
    starts: Table
    sums: Table
    progress: Table

    @classmethod
    def allocate(cls, goods: int, slots: int, offers: int, edges: int) -> "Workspace":
        return cls(
            offers=np.zeros(offers, OFFER),
            trades=np.zeros(offers, TRADE),  # every trade exhausts an offer
            queue=np.zeros(offers + 1, np.int64),
            spare=np.zeros(offers + 1, np.int64),
            links=np.zeros(slots, LINK),
            refusers=np.zeros(slots, bool),
            changes=np.zeros(2 * slots, CHANGE),
            chain=np.zeros(edges, np.int32),
            householders=np.zeros(slots, np.int32),
            shoppers=np.zeros(slots + edges, np.int32),
            tally=np.zeros(
                2 ** (WIDE_DIGIT_BITS if offers >> WIDE_DIGIT_BITS else DIGIT_BITS) + 1, np.int64
            ),
            starts=np.zeros(2 * goods + 1, np.int64),
            sums=np.zeros(goods, SUMS),
            progress=np.zeros(1, PROGRESS),
        )


def copy_rows(table: Table) -> Table:
    """A copy of a contiguous table. NumPy's own goes field by field, ten times slower."""
    return table.view(np.uint8).copy().view(table.dtype)
