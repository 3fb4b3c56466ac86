"""Traders with price beliefs, meeting in a double auction. Usable alone: see docs/market.md.

Each name is imported when first asked for, so a save can name an economy without loading NumPy.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from folkways.engine.libraries import MARKET, needing

if TYPE_CHECKING:
    from folkways.engine.market.cache_folder import set_cache_folder
    from folkways.engine.market.economy import Economy
    from folkways.engine.market.eligibility import Eligibility
    from folkways.engine.market.equilibrium import Equilibrium
    from folkways.engine.market.history import History
    from folkways.engine.market.ledger import Totals
    from folkways.engine.market.market import Market, warm_up
    from folkways.engine.market.reports import (
        Depth,
        Fill,
        Order,
        OrderReport,
        PassedOver,
        Quote,
        Round,
    )
    from folkways.engine.market.routes import Network, NetworkState, Route, Shipment
    from folkways.engine.market.scripts import Production
    from folkways.engine.market.state import MarketState
    from folkways.engine.market.tables import TREASURY

_HOMES = {
    "cache_folder": ("set_cache_folder",),
    "economy": ("Economy",),
    "eligibility": ("Eligibility",),
    "equilibrium": ("Equilibrium",),
    "history": ("History",),
    "ledger": ("Totals",),
    "market": ("Market", "warm_up"),
    "reports": ("Depth", "Fill", "Order", "OrderReport", "PassedOver", "Quote", "Round"),
    "routes": ("Network", "NetworkState", "Route", "Shipment"),
    "scripts": ("Production",),
    "state": ("MarketState",),
    "tables": ("TREASURY",),
}

__all__ = [
    "TREASURY",
    "Depth",
    "Economy",
    "Eligibility",
    "Equilibrium",
    "Fill",
    "History",
    "Market",
    "MarketState",
    "Network",
    "NetworkState",
    "Order",
    "OrderReport",
    "PassedOver",
    "Production",
    "Quote",
    "Round",
    "Route",
    "Shipment",
    "Totals",
    "set_cache_folder",
    "warm_up",
]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for home, names in _HOMES.items():
            if name in names:
                with needing(MARKET):
                    return getattr(import_module(f"{__name__}.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
