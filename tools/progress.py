"""Long work: what is shown on stderr meanwhile, and how Ctrl-C stops it without harm."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    from folkways.engine import Day, Society


def load_kernels() -> None:
    """Loads the market's kernels, and says so if they must be compiled first."""
    from folkways.engine.market import warm_up

    warm_up(lambda: typer.echo("Compiling the market, once only (about 10 s)...", err=True))


def prepare_workers(scheduler: str | None) -> None:
    """Says where the work is going, or else compiles the market before each worker would."""
    if scheduler:
        typer.echo(f"Sending work to {scheduler}, where it waits for workers.", err=True)
    else:
        load_kernels()


@contextmanager
def progress_bar(label: str, total: int | None = None) -> Iterator[Callable[[], None]]:
    """Gives the function that counts one unit as done. Only a terminal is shown the bar."""
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    counts = (progress.MofNCompleteColumn(), progress.TimeRemainingColumn())
    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        *(counts if total else (progress.TimeElapsedColumn(),)),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    ) as bar:
        task = bar.add_task(label, total=total)
        yield lambda: bar.advance(task)


@contextmanager
def holding_interrupts() -> Iterator[threading.Event]:
    """Ctrl-C only sets the event, since a step must never be left half applied."""
    pressed = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield pressed
        return
    before = signal.signal(signal.SIGINT, lambda *_: pressed.set())
    try:
        yield pressed
    finally:
        signal.signal(signal.SIGINT, before)


def play_days(society: "Society", days: int, hear: Callable[["Day"], object]) -> bool:
    """Runs the days under a progress bar. False if Ctrl-C stopped it, between two days."""
    if days and hasattr(society, "market"):
        load_kernels()
    with holding_interrupts() as pressed, progress_bar("Days", days) as advance:
        for _ in range(days):
            if pressed.is_set():
                return False
            hear(society.tick())
            advance()
    return True
