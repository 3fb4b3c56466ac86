"""The record arrays that the kernels work on, and an economy laid out in them.

Money is in whole hundredths wherever its type is an integer, and in currency units where a float.
"""

from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import astuple
from numpy.typing import NDArray

from folkways.engine.market.economy import Economy
from folkways.engine.market.schema import Settings

Table = NDArray[Any]

TREASURY = -1
NO_ROLE = -1
NOTHING = -1
HUNDREDTHS = 100
FOREVER = 2**62
DIGIT_BITS = 8  # of the radix sort

OWN, HOUSEHOLD, ORDER = range(3)
SCALE, TAX, CAP = range(3)


def _record(**fields: str) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


SETTINGS = _record(**dict.fromkeys(Settings.__struct_fields__, "f8"))
GOOD = _record(
    share="f8",  # of the households' budget
    quote="f8",
    mean_supply="f8",
    mean_demand="f8",
    produced="i8",
    added="i8",
    consumed="i8",
    destroyed="i8",
    # The rest hold for one round.
    tax="f8",
    cap="i8",
    restricted="?",
    imbalance="f8",
)
ROLE = _record(
    share="f8",
    first_recipe="i8",
    end_recipe="i8",
    first_ware="i8",
    end_ware="i8",
    scripted="?",  # produces through a Python callable
    members="i8",
    mean_profit="f8",
    # The rest hold for one round.
    scale="f8",
    earned="i8",
)
RECIPE = _record(
    first_input="i8",
    first_output="i8",
    end_output="i8",
    source="i8",  # NOTHING unless the recipe converts
    product="i8",
    take="i8",
    give="i8",
    at_most="i8",
)
# `keep` is how much of an output the role holds back as its own input.
TERM = _record(good="i8", amount="i8", chance="f8", keep="i8")
# A good that a role deals in: it buys it if `need` is above 0.
WARE = _record(good="i8", need="i8", sells="?")
SLOT = _record(role="i4", used="?", householder="?", pledged="i8")
HOLDING = _record(
    stock="i8", centre="f8", width="f8", paid="f8", cost="f8", pledged="i8", barred="?"
)
# The narrow fields hold a price, at most 10**8 hundredths, or the index of a slot, role or good.
OFFER = _record(
    slot="i4",
    price="i4",
    good="i2",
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
# Where a slot's lists of refusals, allowed sellers and asks begin, during the auction.
LINK = _record(refusal="i8", seller="i8", ask="i8", shunned_by="i8")
GOOD_LOG = _record(price="f8", quote="f8", volume="i8", supply="i8", demand="i8", household="i8")
ROLE_LOG = _record(census="i8", profit="f8", bankruptcies="i8")


class Layout(NamedTuple):
    settings: Table
    goods: Table
    roles: Table
    recipes: Table
    terms: Table
    wares: Table
    needs: Table  # each ware's `need` again, by role and good


def lay_out(economy: Economy) -> Layout:
    """Fresh tables for a market that has yet to play a round."""
    index = economy.good_index
    goods = np.zeros(len(economy.goods), GOOD)
    shares = np.array([good.household_share for good in economy.good_specs.values()])
    goods["share"] = shares / (shares.sum() or 1)
    usual = economy.settings.starting_price
    goods["quote"] = [good.starting_price or usual for good in economy.good_specs.values()]

    roles: list[tuple[float, ...]] = []
    needs = np.zeros((len(economy.roles), len(goods)), np.int64)
    recipes: list[tuple[int, ...]] = []
    terms: list[tuple[int, int, float, int]] = []
    wares: list[tuple[int, int, bool]] = []
    for name, role in economy.role_specs.items():
        buys, sells = economy.buys(name), economy.sells(name)
        needs[len(roles), [index(good) for good in buys]] = list(buys.values())
        first_recipe, first_ware = len(recipes), len(wares)
        wares += [
            (index(good), buys.get(good, 0), good in sells)
            for good in dict.fromkeys([*sells, *buys])
        ]
        for recipe in role.recipes:
            bounds = [len(terms)]
            for basket in (recipe.inputs(), recipe.outputs()):
                terms += [
                    (index(good), term.amount, term.chance, buys.get(good, 0))
                    for good, term in basket.items()
                ]
                bounds.append(len(terms))
            if turn := recipe.converts:
                sides = index(turn.source), index(turn.product)
                recipes.append((*bounds, *sides, turn.take, turn.give, turn.at_most))
            else:
                recipes.append((*bounds, NOTHING, NOTHING, 0, 0, 0))
        spans = first_recipe, len(recipes), first_ware, len(wares)
        roles.append((role.share, *spans, role.production is not None, 0, 0, 1, 0))
    return Layout(
        np.array([astuple(economy.settings)], SETTINGS),
        goods,
        np.array(roles, ROLE),
        np.array(recipes, RECIPE),
        np.array(terms, TERM),
        np.array(wares, WARE),
        needs,
    )


class Workspace(NamedTuple):
    """Room for a round to work in. Nothing in it carries over to the next."""

    offers: Table
    trades: Table
    queue: Table
    spare: Table
    links: Table
    changes: Table
    chain: Table
    shoppers: Table
    tally: Table
    starts: Table
    outcome: Table  # how many offers, trades and changes the last round left here

    @classmethod
    def allocate(cls, goods: int, slots: int, offers: int, edges: int) -> "Workspace":
        return cls(
            offers=np.zeros(offers, OFFER),
            trades=np.zeros(offers, TRADE),  # every trade exhausts an offer
            queue=np.zeros(offers + 1, np.int64),
            spare=np.zeros(offers + 1, np.int64),
            links=np.zeros(slots, LINK),
            changes=np.zeros(slots, CHANGE),
            chain=np.zeros(edges, np.int64),
            shoppers=np.zeros(slots + edges, np.int64),
            tally=np.zeros(2**DIGIT_BITS + 1, np.int64),
            starts=np.zeros(2 * goods + 1, np.int64),
            outcome=np.zeros(3, np.int64),
        )


def copy_rows(table: Table) -> Table:
    """A copy of a contiguous table. NumPy's own goes field by field, ten times slower."""
    return table.view(np.uint8).copy().view(table.dtype)
