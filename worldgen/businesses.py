"""The systems for whichever of shops and a tavern a setting has."""

from collections.abc import Sequence

import msgspec

from folkways.engine.saves.records import Save
from folkways.engine.town.shops import Shops, ShopsState
from folkways.engine.town.tavern import BarState, Evenings
from folkways.engine.town.town import Town
from folkways.engine.vendors import PricingModel
from folkways.worldgen.setting import Setting

Businesses = list[Shops | Evenings]


def businesses(town: Town, setting: Setting, pricing: Sequence[PricingModel]) -> Businesses:
    found: Businesses = []
    if setting.shops:
        found.append(Shops(town, setting.files["shops.toml"], setting.shops, pricing))
    if setting.tavern:
        seed, traits = town.state.seed, setting.traits
        found.append(Evenings(town, setting.tavern, lambda own, id: traits.big_five(own, seed, id)))
    return found


def reopen(systems: Businesses, save: Save) -> None:
    for system in systems:
        saved = save.systems[system.name]
        if isinstance(system, Shops):
            system.restore(msgspec.msgpack.decode(saved, type=ShopsState))
        else:
            system.restore(msgspec.msgpack.decode(saved, type=BarState))
