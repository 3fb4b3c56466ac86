"""Assembles the society of one test, and sees it through its founding."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from folkways.engine.declarations import found, write_starting_facts
from folkways.engine.game_code import GameCode
from folkways.engine.logic import Bundle, Primitives
from folkways.engine.logic.states import Host
from folkways.engine.logic.syntax import Fact
from folkways.engine.questions import Question
from folkways.tools.testing.givens import Givens
from folkways.tools.testing.goods import Goods
from folkways.tools.testing.options import Options
from folkways.tools.testing.troupe import CastMember
from folkways.worldgen.societies import assemble_society

_SUPPLIED_BY_GIVENS = ("person", "today", "encounter", "passer_by")
"""On the rules alone, the primitives that would have rows though nothing has happened."""


class Venue:
    """Unless it is `live`, the society only keeps state, goods and the cast, and no day passes."""

    def __init__(
        self,
        bundle: Bundle,
        facts: list[Fact],
        *,
        live: bool,
        primitives: Primitives,
        backend: str,
        budget: int | None,
        cast: Mapping[str, Any] | None,
        forced: dict[str, Any],
        asks: Collection[str],
        is_vetted: bool,
    ) -> None:
        goods, self.options = Goods(), Options()
        self.left_out: dict[str, None] = {}
        """Each impossible effect so far, with its reason."""

        def adapt(standard: Primitives, host: Host) -> tuple[Primitives, Host]:
            kept = _Standard(standard, ("stock", *(() if live else _SUPPLIED_BY_GIVENS)))
            goods.offer(kept)
            self.options.offer(kept, asks)
            return kept, replace(host, cast=cast, forced=forced, is_vetted=is_vetted)

        code = GameCode(primitives, backend=backend, budget=budget, compile_later=not live)
        self.society, self.parts = assemble_society(
            bundle, code, adapt=adapt, standalone=True, given=facts
        )
        goods.parts = self.options.parts = self.parts
        self.parts.state.stores = goods
        self.parts.judge.chronicler.follow_rules()
        self.givens = Givens(self.society, self.parts, goods)
        self.society.subscribe("left_out", self._note)

    def write_starting_facts(self) -> None:
        """Ahead of the founding, so that a test's first steps can see and replace them."""
        write_starting_facts(self.parts)

    def see_triggers(self) -> None:
        """Call it before any step: the rows that hold with no help from the test do not fire."""
        with self.society.supposing():
            self.found()
            rows = Question(self.parts.book, "triggers").ask()
        self.parts.state.facts.see_triggers(rows)

    def found(self) -> None:
        """Applies the `founding` rules."""
        found(self.parts)
        self.parts.news.deliver()

    def _note(self, reason: str) -> None:
        self.left_out[f"day {self.society.day}: {reason}"] = None


class _Standard(Primitives):
    def __init__(self, standard: Primitives, without: Collection[str]) -> None:
        super().__init__(key=lambda each: each.seniority if type(each) is CastMember else None)
        self.label = lambda each: each.label if type(each) is CastMember else None
        self._by_name = {each.name: each for each in standard if each.name not in without}
