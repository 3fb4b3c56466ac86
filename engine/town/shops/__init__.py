"""Vendors who are townspeople: the setting's file, a shop's counter, and their part of a day."""

from folkways.engine.town.shops.file import ShopKind, own_models, read_shops
from folkways.engine.town.shops.shop import Shop, ShopTrade
from folkways.engine.town.shops.system import Shops

__all__ = ["Shop", "ShopKind", "ShopTrade", "Shops", "own_models", "read_shops"]
