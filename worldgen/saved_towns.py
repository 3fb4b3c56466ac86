"""What must hold between a saved town's people, setting and systems, for later days to play."""

from collections.abc import Mapping
from typing import Any

import msgspec

from folkways.engine.logic.effects import ROLE
from folkways.engine.market import Economy, Market
from folkways.engine.saves.faults import Damage, require
from folkways.engine.saves.records import TownRecord
from folkways.engine.settings import MAX_BYTES, SettingFile
from folkways.engine.state.contributions import Contents
from folkways.engine.state.store import State
from folkways.engine.town.shops.saved import check_shops
from folkways.engine.town.shops.system import ShopsState
from folkways.engine.town.tavern.bar import BarState
from folkways.engine.town.tavern.saved import check_bar
from folkways.worldgen.setting import OPTIONAL_FILES, REQUIRED_FILES, Setting


class _MarketHeader(msgspec.Struct):
    town: bool
    window: int
    slots: int


def saved_setting(record: TownRecord) -> Setting:
    for name in REQUIRED_FILES:
        require(name in record.files, f"its setting has no {name}")
    for name in (*REQUIRED_FILES, *OPTIONAL_FILES):
        require(len(record.files.get(name, "")) <= MAX_BYTES, f"its {name} is too large")
    files = {name: SettingFile(name, text) for name, text in record.files.items()}
    return Setting.of(record.setting, files, Economy.restore(files["economy.toml"], record.economy))


def check_systems(state: State, setting: Setting, records: Mapping[str, msgspec.Raw]) -> None:
    """Call it after the people are restored. Any system but the market may be missing."""

    def saved(name: str, shape: Any) -> Any:
        try:
            return msgspec.msgpack.decode(records[name], type=shape) if name in records else None
        except msgspec.DecodeError as error:
            raise Damage(f"in `{name}`: {error}") from None

    require(state.people.players, "it has no player")
    market = saved("market", _MarketHeader)
    require(market and market.town, "it has no town's market")
    require(market.window == _market(state).state().window, "its market's history is too long")
    # A town has had a slot for each of those whom it started with, and slots are never given up.
    target = saved("life", int)
    require(target is None or 0 < target <= market.slots, f"it cannot aim for {target} people")
    if setting.shops and "shops" in records:
        check_shops(saved("shops", ShopsState), state, setting.shops)
    if setting.tavern and "tavern" in records:
        check_bar(saved("tavern", BarState), state, setting.tavern)


def check_holdings(state: State, setting: Setting, held: Mapping[str, Contents]) -> None:
    """Call it once the market is restored. `held` has the roles that rules have given."""
    assert state.holdings
    market, slots, holders = _market(state), state.holdings.slots, state.holdings.holders
    require(len(slots) == len(holders), "two people have the same purse")
    require(slots.keys() == set(state.people.living), "not just the living have purses")
    given = [cell.row for cell in held[ROLE].cells] if ROLE in held else []
    require(all(person.role == role for person, role in given), "someone has two roles")
    posts = (None, *setting.charter.posts, *(role for _, role in given))
    roles: dict[str | None, int] = dict.fromkeys(posts, -1)
    roles.update((role, index) for index, role in enumerate(setting.economy.roles))
    trades = market.role_indices.tolist()
    for person, slot in slots.items():
        if not market.holds(slot) or roles.get(person.role) != trades[slot]:
            raise Damage(f"{person!r} has a purse or a role that the market does not know of")
    born = [each.born for each in state.people.members if each]
    require(max(born) <= state.day, "someone is born in the future")
    householders = market.state().columns["slots.householder"]
    active = {slot for slot, role in enumerate(trades) if role >= 0 or householders[slot]}
    active.update(order.slot for order in market.orders())
    require(active <= holders.keys(), "someone trades in the market who is not in the town")


def _market(state: State) -> Market:
    assert state.holdings
    return state.holdings.market
