"""Sends a sweep's batches to a Dask cluster, and refuses workers that would judge differently."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from operator import call
from pkgutil import resolve_name
from typing import Any

from folkways.engine.errors import FolkwaysError, InputError
from folkways.tools.economy import edition

Submit = Callable[[int, range, int, int], Future[list[int]]]
"""Starts on a batch, given the seed, the economies' numbers, the agents and the rounds."""

_INSTALL = 'run pip install ".[cluster]"'


@contextmanager
def connect(address: str) -> Iterator[Submit]:
    try:
        from dask.task_spec import Task
        from distributed import Client, KilledWorker
        from distributed.client import ClosedClientError
    except ImportError:
        raise InputError(f"--scheduler needs Dask: in the Folkways folder, {_INSTALL}") from None

    for name in ("distributed", "distributed.client"):  # they log a lost link as tracebacks
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client: Any = Client(address, timeout="5s", set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}: {error}") from None
    # Sent by name: a worker that cannot unpickle a task dies, and the task waits for another.
    judge = Task(None, resolve_name, f"{edition.__name__}:judge_as")
    with client:
        try:
            _check_workers(client)
            try:
                # Not `get_executor`, whose futures wait for ever once the scheduler is gone.
                yield lambda *batch: client.submit(call, judge, edition.EDITION, *batch, pure=False)
            except (ImportError, edition.OtherEdition):
                _check_workers(client)  # The one at fault has joined since.
                raise _refusal(["one that has since left: its Folkways differed"]) from None
        except (CancelledError, ClosedClientError, KilledWorker, OSError):
            raise FolkwaysError("the cluster was lost; run the same command to go on") from None


def _check_workers(client: Any) -> None:
    answers = client.run(resolve_name, f"{edition.__name__}:EDITION", on_error="return")
    faults = [
        f"{worker}: {_fault(answer)}"
        for worker, answer in sorted(answers.items())
        if answer != edition.EDITION and not isinstance(answer, OSError)  # as when it is leaving
    ]
    if faults:
        raise _refusal(faults) from None


def _fault(answer: object) -> str:
    if isinstance(answer, ModuleNotFoundError) and "." not in (answer.name or "."):
        return f"{answer.name} is not installed"
    return "its Folkways differs from this one"


def _refusal(faults: list[str]) -> FolkwaysError:
    remedy = (
        f"On each, in a copy of this Folkways folder, {_INSTALL} and restart the worker. "
        "Then run the same command to go on."
    )
    return FolkwaysError("\n  ".join(["these workers cannot take part:", *faults]) + f"\n{remedy}")
