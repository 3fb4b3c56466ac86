"""What an experiment found, as data. It is also the output of `--json`."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from folkways.engine.state.person import DAYS_PER_YEAR
from folkways.tools.experiments.quantities import Count, Quantity
from folkways.tools.experiments.runs import Outcome
from folkways.tools.experiments.search import Finding
from folkways.tools.experiments.statistics import Difference, Estimate, difference, estimate


class Run(Struct, frozen=True):
    """One town. `values` are by quantity, and are missing after a fault."""

    seed: int
    values: dict[str, float | None]
    fault: str | None


class Summary(Struct, frozen=True):
    """One quantity in one variant. Only a count has a `per_year`, and its `total` is for a town."""

    total: Estimate | None
    per_year: Estimate | None = None
    difference: Difference | None = None

    @property
    def aimed_at(self) -> Estimate | None:
        """What a target is compared with."""
        return self.per_year or self.total


class Row(Struct, frozen=True):
    """One variant over its seeds. A `fresh` one confirms a search."""

    dials: dict[str, Any]
    summaries: dict[str, Summary]
    runs: list[Run]
    fresh: bool = False

    def values(self, quantity: str) -> dict[int, float]:
        """By seed, where there is one."""
        found = {run.seed: run.values.get(quantity) for run in self.runs}
        return {seed: value for seed, value in found.items() if value is not None}


class Target(Struct, frozen=True):
    """`value` is the dial's best. `between` are the two that the quantity jumps between."""

    quantity: str
    low: float
    high: float
    dial: str
    finding: Finding
    value: float | None
    between: tuple[float, float] | None = None


class Results(Struct, frozen=True):
    """Differences are from the variant at the index `baseline`."""

    setting: str
    people: int
    days: int
    seeds: Sequence[int]
    quantities: Sequence[Quantity]
    variants: list[Row]
    baseline: int | None = None
    comparisons: int = 0
    target: Target | None = None

    @property
    def succeeded(self) -> bool:
        faults = any(run.fault for row in self.variants for run in row.runs)
        return not faults and (self.target is None or self.target.finding == "confirmed")


def row_of(
    dials: dict[str, Any], outcomes: Mapping[int, Outcome], wanted: Sequence[Quantity], days: int
) -> Row:
    runs = [Run(seed, _values(each, wanted), each.fault) for seed, each in outcomes.items()]
    row = Row(dials, {}, runs)
    for each in wanted:
        values = list(row.values(each.name).values())
        if isinstance(each, Count):
            yearly = [per_year(value, days) for value in values]
            summary = Summary(estimate(values, least=0), estimate(yearly, least=0))
        else:
            summary = Summary(estimate(values, least=-math.inf if each.variable else 0))
        row.summaries[each.name] = summary
    return row


def per_year(count: float, days: int) -> float:
    return count * DAYS_PER_YEAR / days


def compared(results: Results) -> Results:
    """Adds each variant's differences from the first that has a run without a fault."""
    rows = results.variants
    sound = [index for index, row in enumerate(rows) if not all(run.fault for run in row.runs)]
    if len(sound) < 2:
        return results
    comparisons, rows = (len(sound) - 1) * len(results.quantities), list(rows)
    for index in sound[1:]:
        summaries = {}
        for name, summary in rows[index].summaries.items():
            ours, theirs = rows[index].values(name), rows[sound[0]].values(name)
            pairs = [(ours[seed], theirs[seed]) for seed in ours if seed in theirs]
            summaries[name] = replace(summary, difference=difference(pairs, comparisons))
        rows[index] = replace(rows[index], summaries=summaries)
    return replace(results, variants=rows, baseline=sound[0], comparisons=comparisons)


def _values(outcome: Outcome, wanted: Sequence[Quantity]) -> dict[str, float | None]:
    return {
        each.name: sum(outcome.events.get(action, 0) for action in each.actions)
        if isinstance(each, Count)
        else outcome.measured.get(each.goal)
        for each in (() if outcome.fault else wanted)
    }
