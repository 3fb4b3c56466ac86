"""Traders with price beliefs, meeting in a double auction. Usable alone: see docs/market.md."""

from folkways.engine.market.economy import Economy
from folkways.engine.market.eligibility import Eligibility
from folkways.engine.market.equilibrium import Equilibrium
from folkways.engine.market.history import History
from folkways.engine.market.ledger import Totals
from folkways.engine.market.market import Market, warm_up
from folkways.engine.market.reports import Depth, Fill, Order, OrderReport, PassedOver, Quote, Round
from folkways.engine.market.routes import Network, NetworkState, Route, Shipment
from folkways.engine.market.scripts import Production
from folkways.engine.market.state import MarketState
from folkways.engine.market.tables import TREASURY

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
    "warm_up",
]
