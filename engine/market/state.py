"""A market's state as plain data, and the checks that make a stored one safe to run."""

from collections.abc import Mapping

import numpy as np
from msgspec import Struct

from folkways.engine.errors import SaveError
from folkways.engine.market.economy import Economy
from folkways.engine.market.history import most_rounds
from folkways.engine.market.ledger import MAX_DEBT, MAX_SLOTS
from folkways.engine.market.noticeboard import MAX_POSTED
from folkways.engine.market.schema import (
    MAX_PRICE,
    MAX_PURSE,
    MAX_QUANTITY,
    MAX_RECIPE_ROUNDS,
    MAX_RECIPES,
)
from folkways.engine.market.tables import CAP, FOREVER, HUNDREDTHS, NO_ROLE, SCALE, TAX, Table

SEEDS = (-(2**63), 2**64 - 1)
VERSION = 2

Bounds = dict[str, dict[str, tuple[float, float]]]


class MarketState(Struct, frozen=True):
    """Everything but the economy and its callables. A column is a little-endian array."""

    goods: tuple[str, ...]
    roles: tuple[str, ...]
    seed: int
    town: bool
    window: int
    round: int
    next_id: int
    treasury: int
    issued: int
    slots: int
    orders: int
    shocks: int
    offers: int
    columns: dict[str, bytes]
    version: int = 1
    solved_defaults: bool = False


def _stored(economy: Economy, slots: int, version: int) -> Bounds:
    """The columns that outlast a round, each with the range that it must lie in."""
    flag, count, real = (0, 1), (0, FOREVER), (-1e18, 1e18)
    good, slot = (0, len(economy.goods) - 1), (0, slots - 1)
    price, quote = (1, MAX_PRICE * HUNDREDTHS), (0.001, MAX_PRICE + 1)
    flows = dict.fromkeys(("produced", "added", "consumed", "destroyed"), count)
    units = dict.fromkeys(("volume", "supply", "demand", "household"), count)
    stored: Bounds = {
        "cash": {"": (0, 2 * MAX_DEBT)},
        "slots": {"role": (NO_ROLE, len(economy.roles) - 1), "used": flag, "householder": flag},
        "holdings": {
            "stock": (0, 2**53),
            "centre": (0, MAX_PRICE + 1),
            "width": (0, MAX_PRICE + 1),
            "paid": (0, MAX_PRICE + 1),
            "cost": (0, 1e300),
        },
        "goods": {"quote": quote, "mean_supply": count, "mean_demand": count, **flows},
        "roles": {"members": (0, slots), "mean_profit": real},
        "orders": {
            "id": count,
            "slot": slot,
            "good": good,
            "price": price,
            "quantity": (1, MAX_QUANTITY),
            "selling": flag,
            "standing": flag,
        },
        "shocks": {
            "id": count,
            "kind": (SCALE, CAP),
            "subject": count,
            "start": count,
            "stop": count,
            "size": (0, MAX_PRICE),
        },
        "offers": {
            "good": good,
            "price": price,
            "quantity": count,
            "selling": flag,
            "barred": flag,
        },
        "good_log": {"price": quote, "quote": quote, **units},
        "role_log": {"census": count, "profit": real, "bankruptcies": count},
    }
    if version > 1:
        purse = MAX_PURSE * HUNDREDTHS
        stored["slots"] |= {
            "licensed": flag,
            "outflow": (-purse, purse),
            "loan": (0, purse),
            "credit": (0, purse),
            "rank": (0, MAX_RECIPES),
            "rounds_left": (0, MAX_RECIPE_ROUNDS),
            "conversions": (0, MAX_QUANTITY),
        }
        stored["goods"] |= {"anchor": quote, "mean_ready": count, "savings": (-1e30, 1e30)}
        stored["roles"] |= {"margin": (-1, 100), "trend": real, "mean_idle": (0, MAX_SLOTS)}
        stored["good_log"] |= {"high": quote, "low": quote}
    return stored


def write_columns(economy: Economy, tables: Mapping[str, Table]) -> dict[str, bytes]:
    columns = {}
    for name, fields in _stored(economy, len(tables["slots"]), VERSION).items():
        for field in fields:
            column = tables[name][field] if field else tables[name]
            columns[_key(name, field)] = column.astype(column.dtype.newbyteorder("<")).tobytes()
    return columns


def check_header(economy: Economy, state: MarketState) -> None:
    """Run before anything is allocated, so that a false count cannot exhaust memory."""
    if (tuple(state.goods), tuple(state.roles)) != (economy.goods, economy.roles):
        raise SaveError(
            f"the saved market has the goods {', '.join(state.goods)} and the roles "
            f"{', '.join(state.roles)}; {economy.file.name} must list the same, in that order"
        )
    for name, low, high in (
        ("version", 1, VERSION),
        ("seed", *SEEDS),
        ("window", 1, most_rounds(economy)),
        ("round", 0, 2**53),
        ("next_id", 0, 2**53),
        ("treasury", -2 * MAX_DEBT, 2 * MAX_DEBT),
        ("issued", 0, MAX_DEBT),
        ("slots", 0, min(MAX_SLOTS, len(state.columns.get("slots.used", b"")))),
        ("orders", 0, MAX_POSTED),
        ("shocks", 0, MAX_POSTED),
        ("offers", 0, len(state.columns.get("offers.selling", b""))),
    ):
        _require(low <= getattr(state, name) <= high, f"`{name}` is out of range")
    logged = len(state.columns.get("good_log.price", b""))
    _require(min(state.round, state.window) <= logged, "its history is cut short")


def read_columns(economy: Economy, state: MarketState, tables: Mapping[str, Table]) -> None:
    """Fills `tables`, which have the sizes that the header gives."""
    for name, fields in _stored(economy, state.slots, state.version).items():
        for field, (low, high) in fields.items():
            column, key = tables[name][field] if field else tables[name], _key(name, field)
            data = state.columns.get(key)
            if data is None or len(data) != column.nbytes:
                raise _damaged(f"`{key}` has the wrong length")
            kind = np.dtype(np.uint8) if column.dtype == bool else column.dtype.newbyteorder("<")
            values = np.frombuffer(data, kind)
            _require(((values >= low) & (values <= high)).all(), f"`{key}` is out of range")
            column[...] = values.reshape(column.shape)
    if state.version == 1:
        log = tables["good_log"]
        log["high"] = log["low"] = log["price"]
        tables["goods"]["anchor"] = tables["goods"]["quote"]
    _check_agreement(state, **{name: tables[name] for name in _RELATED})


_RELATED = ("cash", "slots", "holdings", "goods", "roles", "orders", "shocks")


def _check_agreement(
    state: MarketState,
    cash: Table,
    slots: Table,
    holdings: Table,
    goods: Table,
    roles: Table,
    orders: Table,
    shocks: Table,
) -> None:
    trading, free = slots["role"] != NO_ROLE, ~slots["used"]
    census = np.bincount(slots["role"][trading], minlength=len(roles))
    _require((census == roles["members"]).all(), "the census does not match the traders")
    working = slots[slots["rounds_left"] > 0]
    recipes = (roles["end_recipe"] - roles["first_recipe"])[working["role"]]
    known = (working["role"] != NO_ROLE) & (working["rank"] < recipes)
    _require(known.all(), "a batch has no recipe")
    _require((holdings["width"][trading] > 0).all(), "a trader has an empty belief")
    busy = trading | slots["householder"] | (cash > 0) | holdings["stock"].any(axis=1)
    _require(not (free & busy).any() and not free[orders["slot"]].any(), "a free slot is in use")
    _require(sum(cash.tolist()) + state.treasury == state.issued, "the money does not add up")
    balance = goods["produced"] + goods["added"] - goods["consumed"] - goods["destroyed"]
    _require((holdings["stock"].sum(axis=0) == balance).all(), "the goods do not add up")
    subjects = np.where(shocks["kind"] == SCALE, len(roles), len(goods))
    _require((shocks["subject"] < subjects).all(), "a shock has no subject")
    sizes = shocks["size"]
    wrong = ((shocks["kind"] == TAX) & (sizes > 1)) | ((shocks["kind"] == CAP) & (sizes < 0.01))
    _require(not wrong.any(), "a shock's size is out of range")


def _key(table: str, field: str) -> str:
    return f"{table}.{field}" if field else table


def _require(condition: object, problem: str) -> None:
    if not condition:
        raise _damaged(problem)


def _damaged(problem: str) -> SaveError:
    return SaveError(f"the saved market is damaged: {problem}")
