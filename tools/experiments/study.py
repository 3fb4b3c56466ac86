"""An experiment from its arguments to its results. Every name is checked before anything runs."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count as count_from
from itertools import islice
from typing import Any

from msgspec.structs import replace

from folkways.engine.errors import InputError, unknown
from folkways.engine.schema import ANNOUNCED
from folkways.tools.console.entries import typed
from folkways.tools.console.slips import doubts
from folkways.tools.console.subject import Subject
from folkways.tools.experiments.arguments import Range
from folkways.tools.experiments.design import Design, Variant, label
from folkways.tools.experiments.quantities import Count, Measure, Quantity
from folkways.tools.experiments.results import Results, Row, Target, compared, row_of
from folkways.tools.experiments.runner import Runner
from folkways.tools.experiments.runs import Terms
from folkways.tools.experiments.search import CHECKS, tune
from folkways.tools.experiments.statistics import Estimate

MOST_RUNS = 100_000


@dataclass(frozen=True, slots=True)
class Aim:
    """A target, the dial to turn for it, and the seeds to confirm it on if the user chose them."""

    target: Range
    dial: Range
    fresh_seeds: Sequence[int] | None


class Study:
    """Making one raises InputError or RuleError for a name or a value that cannot be used."""

    def __init__(
        self,
        design: Design,
        terms: Terms,
        seeds: Sequence[int],
        varied: Sequence[tuple[str, Sequence[str]]],
        counts: Sequence[str],
        measures: Sequence[tuple[str, str]],
        aim: Aim | None,
    ) -> None:
        self._design, self._seeds, self._aim = design, seeds, aim
        self._grid = grid = design.grid(varied)
        if (runs := len(grid) * len(seeds)) > MOST_RUNS:
            raise InputError(f"that makes {runs:,} runs, and the limit is {MOST_RUNS:,}")
        if aim:
            grid = [grid[0] | {aim.dial.name: end} for end in self._ends(aim.dial)]
        self._variants = [design.variant(values) for values in grid]
        self._samples = [
            *{each.rule_files: design.sample(each) for each in self._variants}.values()
        ]
        actions = ANNOUNCED.union(*(each.actions for each in self._samples))
        texts = (unicodedata.normalize("NFC", each).strip() for each in counts)
        counted = list(dict.fromkeys(Count.of(each, actions) for each in texts))
        measured = tuple(self._measure(name, goal) for name, goal in measures)
        self._quantities: list[Quantity] = [*counted, *measured]
        names = [each.name for each in self._quantities]
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise InputError(f"two things to measure are called `{twice}`; rename one")
        self._aimed_at = self._quantity(aim.target.name, actions) if aim else ""
        if not terms.days and any(isinstance(each, Count) for each in self._quantities):
            raise InputError("there are no events to count in 0 days; raise --days")
        self.terms = replace(terms, measures=measured)

    def doubts(self) -> Iterator[str]:
        """Likely slips in the goals, which do not stop the experiment."""
        subject = Subject(self._samples[0])
        for each in self.terms.measures:
            yield from doubts(subject, typed(each.goal), answered=False)

    def results(self, runner: Runner) -> Results:
        terms = self.terms
        results = Results(
            self._design.name, terms.people, terms.days, self._seeds, self._quantities, []
        )
        if self._aim:
            rows, target = self._search(self._aim, runner)
            return replace(results, variants=rows, target=target)
        rows = self._rows(runner, self._variants, self._seeds, "Towns")
        return compared(replace(results, variants=rows))

    def _search(self, aim: Aim, runner: Runner) -> tuple[list[Row], Target]:
        goal, name = aim.target, aim.dial.name
        rows: list[Row] = []
        unused = count_from(max(self._seeds) + 1)

        def measure(value: float, fresh: int | None) -> Estimate | None:
            seeds = (aim.fresh_seeds or list(islice(unused, fresh))) if fresh else self._seeds
            variant = self._design.variant(self._grid[0] | {name: value})
            doing = f"{'Confirming' if fresh else 'Trying'} {label({name: value})}"
            (row,) = self._rows(runner, [variant], seeds, doing)
            rows.append(replace(row, fresh=bool(fresh)))
            return row.summaries[self._aimed_at].aimed_at

        dial = Range(name, *(each.values[name] for each in self._variants))
        found = tune(dial, goal, measure, 1 if aim.fresh_seeds else CHECKS)
        rows.sort(key=lambda row: (row.fresh, 0 if row.fresh else row.dials[name]))
        return rows, Target(
            self._aimed_at, goal.low, goal.high, name, found.finding, found.value, found.between
        )

    def _rows(
        self, runner: Runner, variants: Sequence[Variant], seeds: Sequence[int], doing: str
    ) -> list[Row]:
        return [
            row_of(variant.values, outcomes, self._quantities, self.terms.days)
            for variant, outcomes in zip(
                variants, runner.outcomes(variants, seeds, doing), strict=True
            )
        ]

    def _ends(self, span: Range) -> list[Any]:
        """Whole numbers, if both were written so and the dial does not now hold a fraction."""
        current = self._design.dial(span.name).current
        if type(current) not in (int, float, type(None)):
            raise InputError(f"`{span.name}` does not hold a number, so it cannot be the --dial")
        ends = [span.low, span.high]
        return [*map(float, ends)] if float in map(type, [current, *ends]) else ends

    def _measure(self, name: str, goal: str) -> Measure:
        first, *_ = [Measure.of(name, goal, sample) for sample in self._samples]
        first.take(self._samples[0])
        return first

    def _quantity(self, name: str, actions: frozenset[str]) -> str:
        """The name of the quantity that a target is for. An action is counted without `--count`."""
        names = [each.name for each in self._quantities]
        if name in names:
            return name
        if "+" not in name and name not in actions:
            raise InputError(unknown("action or measure", name, [*actions, *names]))
        if (count := Count.of(name, actions)) not in self._quantities:
            self._quantities.insert(0, count)
        return count.name
