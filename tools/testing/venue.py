"""Assembles the society of one test, and sees it through its founding."""

from collections.abc import Callable, Collection, Container, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from folkways.engine.acts.changes import Changes
from folkways.engine.acts.effects import Effect, RowEffect
from folkways.engine.acts.judge import Judge
from folkways.engine.acts.verdict import Verdict
from folkways.engine.declarations import begin
from folkways.engine.game_code import GameCode
from folkways.engine.logic import Bundle, Primitives, Rulebook
from folkways.engine.logic.syntax import Fact
from folkways.engine.parts import Parts
from folkways.engine.questions import Question
from folkways.engine.state.events import Event, Plan
from folkways.tools.testing.givens import Givens
from folkways.tools.testing.goods import STOCK, Goods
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
        cast: Mapping[str, Any] | None,
        forced: dict[str, Any],
        asks: Collection[str],
    ) -> None:
        goods, self.options = Goods(), Options()
        self.left_out: dict[str, None] = {}
        """Each impossible effect so far, with its reason."""

        def adapted(standard: Primitives) -> Primitives:
            kept = _Standard(standard, ("stock", *(() if live else _SUPPLIED_BY_GIVENS)))
            goods.offer(kept)
            self.options.offer(kept, asks)
            return kept

        host = {"cast": cast, "forced": forced}
        code = _Code(primitives, backend=backend, compile_later=not live, adapt=adapted, host=host)
        self.society, self.parts = assemble_society(bundle, code, standalone=True, given=facts)
        goods.parts = self.options.parts = self.parts
        self.givens = Givens(self.society, self.parts, goods)
        self._judge: _Judge | None = None
        if any(rule.change for rule in self.parts.book.program.rules):
            self.parts.judge = self._judge = _Judge(self.parts, goods, self.left_out)

    def write_starting_facts(self) -> None:
        """Ahead of the founding, so that a test's first steps can see and replace them."""
        begin(self.parts)

    def see_triggers(self) -> None:
        """Call it before any step: the rows that hold with no help from the test do not fire."""
        with self.society.supposing():
            self.found()
            rows = Question(self.parts.book, "triggers").ask()
        self.parts.state.facts.see_triggers(rows)
        self.left_out.clear()

    def found(self) -> None:
        """Applies the `founding` rules."""
        if self._judge:
            with self.parts.limited("the starting rows"):
                self.parts.apply(self._judge.founding())


class _Standard(Primitives):
    def __init__(self, standard: Primitives, without: Collection[str]) -> None:
        super().__init__(key=lambda each: each.seniority if type(each) is CastMember else None)
        self.label = lambda each: each.label if type(each) is CastMember else None
        self._by_name = {each.name: each for each in standard if each.name not in without}


@dataclass(frozen=True, slots=True)
class _Code(GameCode):
    adapt: Callable[[Primitives], Primitives] = lambda standard: standard
    host: Mapping[str, Any] = field(default_factory=dict)

    def rulebook(self, bundle: Bundle, standard: Primitives, **options: Any) -> Rulebook:
        options["host"] = replace(options["host"], **self.host)
        return GameCode.rulebook(self, bundle, self.adapt(standard), **options)


class _BeforeFounding(Changes):
    def at_founding(self, tables: Container[str], left_out: list[str]) -> list[RowEffect]:
        return []


class _Judge(Judge):
    """Keeps the founding until it is asked for, moves goods, and notes all that is left out."""

    def __init__(self, parts: Parts, goods: Goods, left_out: dict[str, None]) -> None:
        super().__init__(parts.state, parts.book, closed=False)
        self._goods, self._left_out = goods, left_out
        self.changes = _BeforeFounding(parts.state, parts.book, self._membership, self.kinds)

    def founding(self) -> list[Effect]:
        tables = {rule.change.table for rule in self._book.program.rules if rule.change}
        left_out: list[str] = []
        return self.judge_changes(
            lambda: Changes.at_founding(self.changes, tables, left_out), left_out
        )

    def judge(self, plan: Plan) -> Verdict:
        verdict = super().judge(plan)
        self._note(verdict.left_out)
        return verdict

    def _whole(
        self,
        changes: Sequence[RowEffect],
        event: Event | None,
        earlier: Sequence[Effect],
        dying: list[Any],
        spared: Collection[Hashable],
        left_out: list[str],
    ) -> list[Effect]:
        others = [each for each in changes if each.table != STOCK]
        effects = super()._whole(others, event, earlier, dying, spared, left_out)
        moves = self._goods.decide([each for each in changes if each.table == STOCK], left_out)
        self._note(left_out)
        return [*moves, *effects]

    def _note(self, reasons: Sequence[str]) -> None:
        self._left_out.update(dict.fromkeys(f"day {self._state.day}: {each}" for each in reasons))
