"""What `folkways market` and `folkways sweep` print, and the market's CSV."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from pathlib import Path

import typer
from rich import box
from rich.console import Console
from rich.table import Table

from folkways.engine.market import History
from folkways.tools.economy.criteria import CRITERIA, PASSED
from folkways.tools.economy.diagnosis import Diagnosis
from folkways.tools.economy.health import Health
from folkways.tools.spreadsheets import write_table

PAPER_PASS_RATE = 10_140 / 5_338_000


def print_health(health: Health) -> None:
    _print_table(
        ("good", "price", "deviation", "drift", "traded", "volume", "supply/demand", "homes"),
        (
            (
                name,
                f"{good.price:.2f}",
                f"{good.deviation:.1%}",
                f"{good.drift:+z.0%}",
                f"{good.traded:.0%}",
                f"{good.volume:,.1f}",
                f"{good.balance:.2f}",
                f"{good.household:.0%}",
            )
            for name, good in health.goods.items()
        ),
    )
    _print_table(
        ("role", "traders", "fewest", "profit", "bankruptcies"),
        (
            (name, f"{r.members:,.1f}", f"{r.fewest:,}", f"{r.profit:+z.2f}", f"{r.bankruptcies:,}")
            for name, r in health.roles.items()
        ),
    )
    if solved := any(role.solved_members is not None for role in health.roles.values()):
        _print_solution(health)
    for target, faults in health.faults().items():
        if faults:
            typer.echo(f"{target}: no, {'; '.join(faults)}")
        elif target == "grounded" and not solved:
            typer.echo(f"{target}: not judged, since there is no equilibrium")
        else:
            typer.echo(f"{target}: yes")


def print_diagnosis(diagnosis: Diagnosis, warned: bool) -> None:
    typer.echo()
    for _, sentence in diagnosis.sentences():
        typer.echo(f"advice: {sentence}")
    if not diagnosis.helped:
        step = "Start with the warnings above" if warned else "A narrow miss may be this seed's"
        typer.echo(f"No change that was tried helped. {step}.")


def print_sweep(verdicts: Sequence[int], folder: Path) -> None:
    counts = Counter(verdicts)
    rows = ((f"{number}. {text}", f"{counts[number]:,}") for number, text in CRITERIA.items())
    _print_table(("first criterion failed", "economies"), rows)
    passed, total = counts[PASSED], len(verdicts)
    typer.echo(
        f"{passed:,} of {total:,} passed ({passed / total:.2%}; the paper: {PAPER_PASS_RATE:.2%})."
    )
    if passed:
        typer.echo(f"They are in {folder}; `folkways market FILE` runs one.")


def write_csv(history: History, path: Path) -> None:
    """A row for each round, and a column such as `price_wood` for each series.

    A user's name never starts a cell, so none is read as a formula, a number or a date.
    """
    columns = {"round": history.rounds}
    for field in fields(history):
        if isinstance(series := getattr(history, field.name), Mapping):
            columns |= {f"{field.name}_{name}": values for name, values in series.items()}
    write_table(
        path, list(columns), zip(*(each.round(4) for each in columns.values()), strict=True)
    )


def _print_solution(health: Health) -> None:
    """Apart from the run's own tables, whose columns stay where scripts find them."""
    traders = sum(role.members for role in health.roles.values())
    _print_table(
        ("solved", "price", "run / solved"),
        (
            (name, f"{good.cost:.2f}", f"{good.markup:.2f}") if good.cost else (name, "-", "-")
            for name, good in health.goods.items()
        ),
    )
    _print_table(
        ("solved", "share", "in the run"),
        (
            (name, f"{(role.solved_members or 0) / traders:.1%}", f"{role.members / traders:.1%}")
            for name, role in health.roles.items()
        ),
    )


def _print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for position, heading in enumerate(headings):
        table.add_column(heading, justify="right" if position else "left", overflow="fold")
    for row in rows:
        table.add_row(*row)
    console = Console(markup=False, emoji=False, highlight=False)
    console.width = max(console.width, 80)  # Any narrower, and numbers would be split.
    console.print(table, crop=False)
