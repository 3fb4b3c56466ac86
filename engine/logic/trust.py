"""Which rules may be compiled late, since compiling them cannot turn up a fault.

Shipped rules are tested against the engine's questions. A user's rule, a game's primitive or a
missing one may make a question unanswerable, and that must be reported when the rules are loaded.
"""

from collections.abc import Iterable

from folkways.engine.logic.program import Predicate, Rule
from folkways.engine.logic.reach import Reach


class Trust:
    """`doubtful` are the keys of the predicates that are not as they were shipped."""

    def __init__(self, reach: Reach, doubtful: Iterable[str]) -> None:
        self._doubtful = reach.with_users(doubtful)

    def predicate(self, predicate: Predicate | None) -> bool:
        return predicate is None or predicate.key not in self._doubtful

    def rules(self, rules: Iterable[Rule]) -> bool:
        return all(r.span.source.shipped and self._doubtful.isdisjoint(r.uses) for r in rules)


def is_altered(predicate: Predicate) -> bool:
    """Whether a user's rule or a game's primitive has a part in it. Facts answer in any mode."""
    games = predicate.primitive is not None and not predicate.primitive.standard
    return games or not all(rule.span.source.shipped for rule in predicate.rules)
