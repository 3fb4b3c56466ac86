"""Sends work to a Dask cluster, and refuses workers that would give other results."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from functools import partial
from operator import call
from pkgutil import resolve_name
from typing import Any

from folkways.engine.errors import FolkwaysError, InputError
from folkways.engine.libraries import CLUSTER, require
from folkways.tools.editions import OtherEdition, Work, work_as

Submit = Callable[..., Future[Any]]
"""Starts on a job, given the arguments of the work's function."""

_INSTALL = 'run pip install ".[cluster]"'


@contextmanager
def connect(address: str, work: Work) -> Iterator[Submit]:
    require(CLUSTER)
    try:
        from dask.task_spec import Task
        from distributed import Client, KilledWorker
        from distributed.client import ClosedClientError
    except ImportError:
        raise InputError(
            f"--scheduler needs a newer Dask: in the Folkways folder, {_INSTALL}"
        ) from None

    for name in ("distributed", "distributed.client"):  # they log a lost link as tracebacks
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client: Any = Client(address, timeout="5s", set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}: {error}") from None
    # Sent by name: a worker that cannot unpickle a task dies, and the task waits for another.
    named = Task(None, resolve_name, f"{work_as.__module__}:{work_as.__name__}")
    with client:
        try:
            _check_workers(client, work)
            try:
                # Not `get_executor`, whose futures wait for ever once the scheduler is gone.
                yield partial(client.submit, call, named, work.name, work.edition, pure=False)
            except (ImportError, OtherEdition):
                _check_workers(client, work)  # The one at fault has joined since.
                raise _refusal(["one that has since left: its Folkways differed"]) from None
        except (CancelledError, ClosedClientError, KilledWorker, OSError):
            raise FolkwaysError("the cluster was lost; run the same command to go on") from None


def _check_workers(client: Any, work: Work) -> None:
    answers = client.run(resolve_name, f"{work.name}.edition", on_error="return")
    faults = [
        f"{worker}: {_fault(answer)}"
        for worker, answer in sorted(answers.items())
        if answer != work.edition and not isinstance(answer, OSError)  # as when it is leaving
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
