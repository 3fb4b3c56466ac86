"""An experiment's results as CSV: a row for each run, or for each mean."""

from pathlib import Path
from typing import Any

from folkways.tools.experiments.design import shown
from folkways.tools.experiments.quantities import Count, Quantity
from folkways.tools.experiments.results import Results, Row, per_year
from folkways.tools.experiments.statistics import Estimate
from folkways.tools.spreadsheets import write_table


def write_runs(results: Results, path: Path) -> None:
    table = []
    for row in results.variants:
        for run in row.runs:
            cells = _variant(results, row) | {"seed": run.seed}
            for each in results.quantities:
                cells[_column(each)] = value = run.values.get(each.name)
                if isinstance(each, Count):
                    yearly = None if value is None else per_year(value, results.days)
                    cells[f"per_year_{each.name}"] = yearly
            table.append(cells | {"fault": run.fault})
    write_table(path, list(table[0]), (each.values() for each in table))


def write_means(results: Results, path: Path) -> None:
    table = []
    for quantity in results.quantities:
        for row in results.variants:
            summary = row.summaries[quantity.name]
            towns = summary.total.runs if summary.total else 0
            table.append(
                {"quantity": _column(quantity), **_variant(results, row), "towns": towns}
                | _interval("mean", summary.total)
                | _interval("per_year", summary.per_year)
                | _interval("difference", summary.difference)
                | {"verdict": summary.difference and summary.difference.verdict}
            )
    write_table(path, list(table[0]), (each.values() for each in table))


def _variant(results: Results, row: Row) -> dict[str, Any]:
    cells = {
        f"dial_{name}": value if type(value) in (int, float) else shown(value)
        for name, value in row.dials.items()
    }
    return cells | ({"stage": "fresh" if row.fresh else "search"} if results.target else {})


def _column(quantity: Quantity) -> str:
    return f"{'count' if isinstance(quantity, Count) else 'measure'}_{quantity.name}"


def _interval(name: str, found: Estimate | None) -> dict[str, float | None]:
    figures = (found.mean, found.low, found.high) if found else (None, None, None)
    return dict(zip((name, f"{name}_low", f"{name}_high"), figures, strict=True))
