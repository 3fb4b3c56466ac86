"""An economy laid out in the kernels' tables."""

from math import ceil

import numpy as np
from msgspec.structs import astuple

from folkways.engine.market.deadlocks import seed_goods
from folkways.engine.market.economy import Economy
from folkways.engine.market.schema import Recipe, Role, Settings
from folkways.engine.market.tables import (
    GOOD,
    NOTHING,
    RECIPE,
    ROLE,
    SETTINGS,
    TERM,
    WARE,
    Layout,
    Table,
)

Row = dict[str, float]


def lay_out(economy: Economy) -> Layout:
    """Fresh tables for a market that has yet to play a round."""
    index, settings = economy.good_index, economy.settings
    goods = np.zeros(len(economy.goods), GOOD)
    shares = np.array([good.household_share for good in economy.good_specs.values()])
    goods["share"] = shares / (shares.sum() or 1)
    usual = settings.starting_price
    goods["quote"] = [good.starting_price or usual for good in economy.good_specs.values()]
    goods["anchor"] = goods["quote"]
    cheapest_first = [economy.goods[good] for good in goods["quote"].argsort(kind="stable")]
    seeds = seed_goods(economy.role_specs.values(), cheapest_first) if settings.forage_below else []

    needs = np.zeros((len(economy.roles), len(goods)), np.int64)
    roles: list[Row] = []
    recipes: list[Row] = []
    terms: list[Row] = []
    wares: list[Row] = []
    for role in economy.role_specs.values():
        buys, sells, limits = role.needs(), role.products(), _stock_limits(settings, role)
        needs[len(roles), [index(good) for good in buys]] = list(buys.values())
        use = _use(settings, role)
        found = [good for good in sells if good in seeds or not settings.forage_below]
        row: Row = {
            "share": role.share,
            "first_recipe": len(recipes),
            "first_ware": len(wares),
            "outlay": max((_outlay(economy, each, goods) for each in role.recipes), default=0),
            "scripted": role.production is not None,
            "forages": len(wares) + sells.index(found[0]) if found else NOTHING,
        }
        for good in dict.fromkeys([*sells, *buys]):
            ware = {"good": index(good), "need": buys.get(good, 0), "limit": limits[good]}
            wares.append(
                {**ware, "use": use.get(good, settings.stock_limit), "sells": good in sells}
            )
        for recipe in role.recipes:
            bounds = {"first_input": len(terms)}
            for basket, end in (
                (recipe.inputs(), "first_output"),
                (recipe.outputs(), "end_output"),
            ):
                for good, term in basket.items():
                    held = {"good": index(good), "keep": buys.get(good, 0), "limit": limits[good]}
                    terms.append({**held, "amount": term.amount, "chance": term.chance})
                bounds[end] = len(terms)
            recipes.append(
                {**bounds, **_conversion(economy, recipe, limits), "rounds": recipe.rounds}
            )
        roles.append(row | {"end_recipe": len(recipes), "end_ware": len(wares)})
    return Layout(
        np.array([astuple(settings)], SETTINGS),
        goods,
        _table(roles, ROLE),
        _table(recipes, RECIPE),
        _table(terms, TERM),
        _table(wares, WARE),
        needs,
    )


def _stock_limits(settings: Settings, role: Role) -> dict[str, int]:
    """How much of each ware the role wants room for: one batch, and the rest at their mean size.

    A good that Python works with has no fixed batch, and gets `stock_limit`.
    """
    limits: dict[str, int] = {}
    for recipe in role.recipes if settings.stock_batches else ():
        for good, term in (*recipe.inputs().items(), *recipe.outputs().items()):
            further = (settings.stock_batches - 1) * term.amount * term.chance / recipe.rounds
            limits[good] = max(limits.get(good, 0), term.amount + max(term.amount, ceil(further)))
        if turn := recipe.converts:
            times = settings.stock_batches * turn.most_times(settings)
            for good, amount in ((turn.source, turn.take), (turn.product, turn.give)):
                limits[good] = max(limits.get(good, 0), times * amount)
    most = settings.stock_limit
    return {good: min(most, limits.get(good, most)) for good in (*role.products(), *role.needs())}


def _use(settings: Settings, role: Role) -> dict[str, float]:
    """The most of each input that a round's work uses up, on average."""
    use: dict[str, float] = {}
    for recipe in role.recipes:
        for good, units in _used(settings, recipe).items():
            use[good] = max(use.get(good, 0), units)
    return use


def _used(settings: Settings, recipe: Recipe) -> dict[str, float]:
    """What a round's work on the recipe uses up, on average."""
    used = {good: term.amount * term.chance for good, term in recipe.inputs().items()}
    if turn := recipe.converts:
        used[turn.source] = min(turn.take * turn.most_times(settings), settings.stock_limit)
    return {good: units / recipe.rounds for good, units in used.items()}


def _outlay(economy: Economy, recipe: Recipe, goods: Table) -> float:
    outlay = economy.settings.wage
    for good, units in _used(economy.settings, recipe).items():
        outlay += units * goods["quote"].item(economy.good_index(good))
    return outlay


def _conversion(economy: Economy, recipe: Recipe, limits: dict[str, int]) -> Row:
    if (turn := recipe.converts) is None:
        return {"source": NOTHING, "product": NOTHING}
    sides = {"source": economy.good_index(turn.source), "product": economy.good_index(turn.product)}
    sizes = {"at_most": turn.most_times(economy.settings), "limit": limits[turn.product]}
    return {**sides, **sizes, "take": turn.take, "give": turn.give}


def _table(rows: list[Row], record: np.dtype[np.void]) -> Table:
    """A field that a row leaves out is 0."""
    return np.array(
        [tuple(row.get(name, 0) for name in record.names or ()) for row in rows], record
    )
