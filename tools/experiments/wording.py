"""An experiment's results as tables and sentences."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby
from textwrap import indent

from folkways.engine.state.person import DAYS_PER_YEAR
from folkways.tools.experiments.design import label, shown
from folkways.tools.experiments.quantities import Count, Quantity
from folkways.tools.experiments.results import Results, Row, Target
from folkways.tools.experiments.statistics import Difference, Estimate
from folkways.tools.text import counted, printable, table

_DIGITS = 4
_MARGIN_DIGITS = 2


def lines(results: Results) -> Iterator[str]:
    yield headline(results)
    for quantity in results.quantities:
        yield from ("", printable(heading(quantity, results.days)))
        yield from _table(results, quantity)
        yield from map(printable, _differences(results, quantity))
    yield ""
    if len(results.seeds) == 1:
        yield "One seed cannot show how much is luck. Give more, as in --seeds 1-10."
    else:
        yield "Each figure is the mean for one town, with its 95% confidence interval."
    if results.comparisons > 1 and len(results.seeds) > 1:
        yield f"The differences allow for the luck of making {results.comparisons:,} comparisons."
    if results.target:
        yield from ("", *map(printable, _finding(results, results.target)))


def faults(results: Results) -> Iterator[str]:
    """Each fault once for a variant, with the seeds that met it."""
    for row in results.variants:
        seeds: dict[str, list[int]] = {}
        for run in row.runs:
            if run.fault:
                seeds.setdefault(run.fault, []).append(run.seed)
        for fault, met in seeds.items():
            which = f"{seed_list(met)}{' with ' * bool(row.dials)}{printable(label(row.dials))}"
            yield f"Left out, for a fault: {which}\n{indent(fault, '  ')}"


def headline(results: Results) -> str:
    size = f"{counted(results.people, 'person', 'people')} for {counted(results.days, 'day')}"
    return f"{printable(results.setting)}: {size}, {seed_list(results.seeds)}"


def heading(quantity: Quantity, days: int) -> str:
    if isinstance(quantity, Count):
        return f"{quantity.name}: events, secret ones included"
    what = f"{quantity.variable} in" if quantity.variable else "the number of answers to"
    when = f"at the end of day {days:,}" if days else "in the new town"
    return f"{quantity.name}: {what} `{quantity.goal}`, {when}"


def seed_list(seeds: Sequence[int]) -> str:
    """Such as `seeds 1-3,7`."""
    groups = groupby(enumerate(seeds), lambda each: each[1] - each[0])
    spans = ([seed for _, seed in group] for _, group in groups)
    listed = ",".join(f"{each[0]}-{each[-1]}" if each[1:] else str(each[0]) for each in spans)
    return f"seed{'s' * (len(seeds) > 1)} {listed}"


def _table(results: Results, quantity: Quantity) -> Iterator[str]:
    is_count = isinstance(quantity, Count)
    yearly = is_count and results.days != DAYS_PER_YEAR
    total = f"in {counted(results.days, 'day')}" if yearly else "a year" if is_count else "mean"
    rows = []
    for row in results.variants:
        summary = row.summaries[quantity.name]
        runs = summary.total.runs if summary.total else 0
        towns = f"{runs:,}" + f" of {len(row.runs):,}" * (runs < len(row.runs))
        figures = map(_figure, [summary.total, *[summary.per_year] * yearly])
        rows.append([*map(shown, row.dials.values()), towns + " fresh" * row.fresh, *figures])
    yield from table([*results.variants[0].dials, "towns", total, *["a year"] * yearly], rows)
    asked = (run for row in results.variants for run in row.runs if not run.fault)
    if any(run.values[quantity.name] is None for run in asked):
        yield "Towns in which the goal had no answer are left out."


def _differences(results: Results, quantity: Quantity) -> Iterator[str]:
    if results.baseline is None:
        return
    first = results.variants[results.baseline]
    span = f", in {counted(results.days, 'day')}" * isinstance(quantity, Count)
    yield f"Against {label(first.dials)}, seed by seed{span}:"
    for row in results.variants[results.baseline + 1 :]:
        changed = {name: each for name, each in row.dials.items() if each != first.dials[name]}
        found = row.summaries[quantity.name].difference
        said = _difference(found) if found else "no seed gave a result for both."
        yield f"  {label(changed or row.dials)}: {said}"


def _difference(found: Difference) -> str:
    seeds = counted(found.runs, "seed")
    return {
        "identical": f"no change in any of {seeds}.",
        "real": f"{_figure(found, '+')}. A real {'rise' if found.mean > 0 else 'fall'}.",
        "noise": f"{_figure(found, '+')}. Only noise, as far as {seeds} can tell.",
        "too few seeds": f"{_figure(found, '+')}. With only {seeds}, that could be luck.",
    }[found.verdict]


def _finding(results: Results, target: Target) -> Iterator[str]:
    name, rows = target.quantity, results.variants
    unit = " a year" * any(isinstance(q, Count) and q.name == name for q in results.quantities)
    yield f"The target is {name} from {target.low} to {target.high}{unit}."
    if target.finding == "no result":
        yield "Not found: no town gave a result."
        return
    best: Row = [row for row in rows if row.dials[target.dial] == target.value][-1]
    gives = f"{target.dial}={target.value} gives {_figure(best.summaries[name].aimed_at)}{unit}"
    seeds = seed_list([run.seed for run in best.runs])
    if target.finding == "out of reach":
        span = f"from {rows[0].dials[target.dial]} to {rows[-1].dials[target.dial]}"
        yield f"Out of reach, going by {counted(len(rows), 'value')} {span}. At best, {gives}."
        yield "Widen the range, or turn another dial."
    elif target.between:
        low, high = target.between
        yield f"Not found: it jumps over the target between {low} and {high}. At best, {gives}."
        if isinstance(low, int):
            yield "If the dial can take fractions, write its range with points, as in 1.0..5.0."
    elif target.finding == "confirmed":
        yield f"Confirmed: {gives} on fresh {seeds}."
    elif target.finding == "missed":
        yield f"Not confirmed: {gives} on fresh {seeds}, which is outside the target."
        yield "Search again with more seeds, or a wider range."
    else:
        yield f"Not confirmed: {gives} on fresh {seeds}, which may lie outside the target."
        yield "More seeds or more days would narrow the interval."


def _figure(found: Estimate | None, sign: str = "") -> str:
    """A mean and its interval, with enough decimals to tell them apart."""
    if found is None:
        return "-"
    if found.low is None or found.high is None:
        mean = f"{found.mean:{sign},.{_decimals(found.mean, _DIGITS)}f}"
        mean = mean.rstrip("0").rstrip(".") if "." in mean else mean
        return mean if found.runs == 1 else f"{mean} (in every town)"
    decimals = _decimals(found.high - found.mean, _MARGIN_DIGITS)
    mean, low, high = (f"{x:{sign},.{decimals}f}" for x in (found.mean, found.low, found.high))
    return f"{mean} ({low} to {high})"


def _decimals(size: float, digits: int) -> int:
    return max(0, digits - 1 - math.floor(math.log10(abs(size)))) if size else 0
