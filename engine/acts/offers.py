"""The wants of weight 0, which only give details to what is wanted anyway.

They cannot sway the draw, so they are asked after it, and only about what was drawn.
"""

from collections.abc import Callable, Hashable, Iterable
from functools import cache
from typing import Any

from folkways.engine.actions import actions_in_head
from folkways.engine.logic.backend import Loaded
from folkways.engine.logic.program import Row, Rule
from folkways.engine.logic.questions import attributed
from folkways.engine.logic.rulebook import find_predicate
from folkways.engine.logic.syntax import Const

_GIVEN = (0, 1, 2)


def has_weight(rule: Rule) -> bool:
    """False for a rule of `wants` that is there only for its details."""
    weight = rule.head[3]
    weightless = type(weight) is Const and type(weight.value) is int and weight.value == 0
    return not (weightless and rule.details)


class Offers:
    """For one loaded program."""

    def __init__(self, loaded: Loaded) -> None:
        predicate = find_predicate(loaded.program, "wants", 4)
        rules = [rule for rule in (predicate.rules if predicate else ()) if not has_weight(rule)]
        actions = [actions_in_head(loaded.program, rule) for rule in rules]
        self._for_any_action = None in actions
        self._actions = {action for each in actions for action in each or ()}
        self.compiled: Callable[[], Callable[..., Iterable[Row]]] = cache(
            lambda: loaded.backend.prepare(attributed(rules, _GIVEN, worded=False), len(_GIVEN))
        )

    def rows(self, person: Hashable, action: str, target: Any) -> Iterable[Row]:
        """Each has its rule's origin, the arguments of `wants`, and the details."""
        if self._for_any_action or action in self._actions:
            return self.compiled()(person, action, target)
        return ()


def offers_for(loaded: Loaded) -> Offers:
    if Offers not in loaded.memo:
        loaded.memo[Offers] = Offers(loaded)
    offers: Offers = loaded.memo[Offers]
    return offers
