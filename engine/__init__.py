"""State and algorithms: no content, no printing.

Each name is imported when first asked for, so a rule query never loads networkx or NumPy.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from folkways.engine.errors import FolkwaysError, InputError, SaveError, SettingError
from folkways.engine.libraries import needing

if TYPE_CHECKING:
    from folkways.engine.acts.effects import (
        AddHistory,
        AddToRow,
        Adopt,
        ChangeRole,
        ChangeTrait,
        Die,
        Divorce,
        Effect,
        EndRow,
        Give,
        Join,
        Leave,
        Link,
        Marry,
        Pay,
        Record,
        RemoveHistory,
        Return,
        Schedule,
        SpendFavours,
        StartRow,
        Unlink,
    )
    from folkways.engine.acts.verdict import Outcome
    from folkways.engine.acts.wants import Option
    from folkways.engine.checkpoints import Checkpoint
    from folkways.engine.collector import manage_collector
    from folkways.engine.days import Step, System
    from folkways.engine.logic import Explanation, Primitives, Rulebook, RuleError
    from folkways.engine.news import Day, NewsKind
    from folkways.engine.society import Society
    from folkways.engine.state.entries import ChronicleEntry, Story
    from folkways.engine.state.events import Event
    from folkways.engine.state.history import Opinion, Reaction
    from folkways.engine.state.person import Person
    from folkways.engine.state.trade import Trade
    from folkways.engine.town.shops import Shop, ShopTrade
    from folkways.engine.town.tavern import KeptOut, StayedAway, TownTavern
    from folkways.engine.town.trading import OrderResult
    from folkways.engine.views.watch import Watch
    from folkways.engine.world import World

_HOMES = {
    "acts.effects": (
        "AddHistory",
        "AddToRow",
        "Adopt",
        "ChangeRole",
        "ChangeTrait",
        "Die",
        "Divorce",
        "Effect",
        "EndRow",
        "Give",
        "Join",
        "Leave",
        "Link",
        "Marry",
        "Pay",
        "Record",
        "RemoveHistory",
        "Return",
        "Schedule",
        "SpendFavours",
        "StartRow",
        "Unlink",
    ),
    "acts.wants": ("Option",),
    "checkpoints": ("Checkpoint",),
    "collector": ("manage_collector",),
    "views.watch": ("Watch",),
    "days": ("Step", "System"),
    "logic": ("Explanation", "Primitives", "Rulebook", "RuleError"),
    "news": ("Day", "NewsKind"),
    "state.entries": ("ChronicleEntry", "Story"),
    "state.events": ("Event",),
    "state.history": ("Opinion", "Reaction"),
    "state.person": ("Person",),
    "state.trade": ("Trade",),
    "acts.verdict": ("Outcome",),
    "society": ("Society",),
    "town.shops": ("Shop", "ShopTrade"),
    "town.tavern": ("KeptOut", "StayedAway", "TownTavern"),
    "town.trading": ("OrderResult",),
    "world": ("World",),
}

__all__ = [
    "AddHistory",
    "AddToRow",
    "Adopt",
    "ChangeRole",
    "ChangeTrait",
    "Checkpoint",
    "ChronicleEntry",
    "Day",
    "Die",
    "Divorce",
    "Effect",
    "EndRow",
    "Event",
    "Explanation",
    "FolkwaysError",
    "Give",
    "InputError",
    "Join",
    "KeptOut",
    "Leave",
    "Link",
    "Marry",
    "NewsKind",
    "Opinion",
    "Option",
    "OrderResult",
    "Outcome",
    "Pay",
    "Person",
    "Primitives",
    "Reaction",
    "Record",
    "RemoveHistory",
    "Return",
    "RuleError",
    "Rulebook",
    "SaveError",
    "Schedule",
    "SettingError",
    "Shop",
    "ShopTrade",
    "Society",
    "SpendFavours",
    "StartRow",
    "StayedAway",
    "Step",
    "Story",
    "System",
    "TownTavern",
    "Trade",
    "Unlink",
    "Watch",
    "World",
    "manage_collector",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for home, names in _HOMES.items():
            if name in names:
                with needing():
                    return getattr(import_module(f"{__name__}.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
