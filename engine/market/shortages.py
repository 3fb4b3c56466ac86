"""Who went without which good in a round."""

from collections.abc import Mapping

import numpy as np

from folkways.engine.market.pieces import Pieces
from folkways.engine.market.tables import HOUSEHOLD, ORDER, BySlot, Layout, Table

ROWS = 8192
"""Of offers or slots, in one piece."""


def inputs_needed(layout: Layout) -> Table:
    """By role and good, what the recipes that pay need. The last row is for those with no role."""
    needs = np.zeros((len(layout.roles) + 1, len(layout.goods)), np.int64)
    needs[:-1] = layout.needs
    wares = layout.wares
    roles = np.repeat(
        np.arange(len(layout.roles)), layout.roles["end_ware"] - layout.roles["first_ware"]
    )
    needs[roles[wares["needless"]], wares["good"][wares["needless"]]] = 0
    return needs


def shortages(
    layout: Layout, by_slot: BySlot, offers: Table, roles: Mapping[int, int]
) -> Pieces[list[tuple[int, int]]]:
    """Each slot and good, in order: a trader with too little to work with, an order that got none,
    or a household that has none and found the good sold out.

    The slots in `roles` are taken to have those roles.
    """
    goods = len(layout.goods)
    ordered, served, shopped, bought = np.zeros((4, len(by_slot.slots), goods), bool)
    sold_out = np.ones(goods, bool)
    for start in range(0, len(offers), ROWS):
        some = offers[start : start + ROWS]
        slot, good, selling, filled = (some[each] for each in ("slot", "good", "selling", "filled"))
        sold_out[good[selling & ~some["barred"] & (filled < some["quantity"])]] = False
        got, orders = ~selling & (filled > 0), ~selling & (some["kind"] == ORDER)
        households = (some["kind"] == HOUSEHOLD) & (some["quantity"] > 0)
        for marks, rows in (
            (ordered, orders),
            (served, orders & got),
            (shopped, households),
            (bought, got),
        ):
            marks[slot[rows], good[rows]] = True
        yield len(some) // 20

    needs, found = inputs_needed(layout), list[tuple[int, int]]()
    for start in range(0, len(by_slot.slots), ROWS):
        part = slice(start, start + ROWS)
        stock, role = by_slot.holdings["stock"][part].copy(), by_slot.slots["role"][part].copy()
        for place, kept in roles.items():
            if start <= place < part.stop:
                role[place - start] = kept
        short = (stock < needs[role]) | (ordered[part] & ~served[part])
        short |= shopped[part] & ~bought[part] & sold_out & (stock == 0)
        places, wanted = short.nonzero()
        found += zip((places + start).tolist(), wanted.tolist(), strict=True)
        yield stock.size // 100 + len(places) // 5
    return found
