"""`folkways sweep`: searches random economies for ones that behave."""

from pathlib import Path
from typing import Annotated

import typer

from folkways.tools import options


def sweep(
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The record, in JSON lines. Reused to resume.")
    ],
    economies: Annotated[int, typer.Option(min=1, max=100_000_000, help="How many.")] = 1000,
    seed: Annotated[int, typer.Option(min=0, max=2**63 - 1)] = 0,
    agents: Annotated[int, typer.Option(min=5, max=100_000, help="Traders in each.")] = 50,
    rounds: Annotated[int, typer.Option(min=10, max=100_000, help="Rounds for each.")] = 1000,
    workers: options.WorkersOption = None,
    scheduler: options.SchedulerOption = None,
) -> None:
    """Search random economies, and write those that pass eight criteria as TOML."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from folkways.tools.economy.journal import Journal, Terms
    from folkways.tools.economy.summary import print_sweep
    from folkways.tools.economy.workers import judge_all
    from folkways.tools.progress import prepare_workers

    terms = Terms(seed, agents, rounds)
    journal = Journal(output, terms)
    done = len(journal.verdicts)
    if done:
        typer.echo(f"{output} already holds {done:,} verdicts.", err=True)
    if done < economies:
        prepare_workers(scheduler)
        columns = *Progress.get_default_columns(), MofNCompleteColumn()
        with Progress(*columns, console=Console(stderr=True)) as progress:
            task = progress.add_task("Judging", total=economies, completed=done)
            for verdicts in judge_all(terms, range(done, economies), workers, scheduler):
                journal.add(verdicts)
                progress.advance(task, len(verdicts))
    print_sweep(journal.verdicts[:economies], journal.folder)
