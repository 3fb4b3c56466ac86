"""Which rules may be compiled late, since compiling them cannot turn up a fault.

Shipped rules are tested against the engine's questions. A user's rule, a game's primitive or a
missing one may make a question unanswerable, and that must be reported when the rules are loaded.
"""

from collections.abc import Callable, Iterable

from folkways.engine.logic.program import Predicate, Rule
from folkways.engine.logic.reach import Reach


class Trust:
    """If the program `is_vetted`, a user's rules are as good as shipped ones."""

    def __init__(
        self,
        reach: Reach,
        predicates: Iterable[Predicate],
        is_missing: Callable[[Predicate], bool],
        is_vetted: bool,
    ) -> None:
        self._is_vetted = is_vetted
        doubtful = (each.key for each in predicates if self._is_altered(each) or is_missing(each))
        self._doubtful = reach.with_users(doubtful)

    def predicate(self, predicate: Predicate | None) -> bool:
        return predicate is None or predicate.key not in self._doubtful

    def rules(self, rules: Iterable[Rule]) -> bool:
        return all(self._is_known(rule) and self._doubtful.isdisjoint(rule.uses) for rule in rules)

    def _is_altered(self, predicate: Predicate) -> bool:
        """Whether a user's rule or a game's primitive is in it. Facts answer in any mode."""
        games = predicate.primitive is not None and not predicate.primitive.standard
        return games or not all(map(self._is_known, predicate.rules))

    def _is_known(self, rule: Rule) -> bool:
        return self._is_vetted or rule.span.source.shipped
