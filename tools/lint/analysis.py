"""Loads a program for checking, and carries what an edit has left alone over to the next load."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

from folkways.engine.disk import kept, reused
from folkways.engine.domains import Domains, domains_of
from folkways.engine.logic import Bundle
from folkways.engine.logic.plan import Planner
from folkways.engine.logic.program import Program, Rule

T = TypeVar("T")

read_rules = reused(Bundle.read)


class Planners:
    """Gives `check` its planner. `key` names the program from one edit to the next."""

    latest: Planner

    def __init__(self, *key: Hashable) -> None:
        self._last: dict[str, Planner] = kept(Planners, *key)

    def __call__(self, program: Program) -> Planner:
        self.latest = Planner(program, as_declared=True)
        if earlier := self._last.get("planner"):
            unchanged = self.latest.take_over(earlier)
            domains_of(program).take_over(domains_of(earlier.program), unchanged)
        self._last["planner"] = self.latest
        return self.latest


def once_a_rule(
    work: Callable[[Rule, Domains], Iterable[T]],
) -> Callable[[Rule, Domains], list[T]]:
    """For work that reads only the rule, and the domains of the predicates that it asks."""

    def remembering(rule: Rule, domains: Domains) -> list[T]:
        notes: dict[Any, list[T]] = domains.notes[rule]
        if work not in notes:
            notes[work] = list(work(rule, domains))
        return notes[work]

    return remembering
