"""Spreads work over this machine's cores or a Dask cluster, and gives the results in order."""

import os
import signal
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from multiprocessing import Pipe, get_context
from threading import Thread, current_thread, main_thread
from typing import Any

from folkways.engine.errors import FolkwaysError
from folkways.tools.cluster import Submit, connect
from folkways.tools.editions import Work

_AHEAD = 4  # jobs in flight for each worker
_CLUSTER_WORKERS = 256  # more may join a cluster at any time, so it is always offered this much
_WINDOWS_WORKERS = 61  # the most that Python allows in a pool there


@dataclass(frozen=True, slots=True)
class Workers:
    """Processes that all do one kind of work."""

    submit: Submit
    count: int

    def results(self, jobs: Iterable[tuple[Any, ...]]) -> Iterator[Any]:
        """The result of each job, in their order. A job is the arguments of the work's function."""
        pending: deque[Future[Any]] = deque()
        for job in jobs:
            pending.append(self.submit(*job))
            if len(pending) >= _AHEAD * self.count:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


@contextmanager
def workers_for(work: Work, count: int | None, scheduler: str | None) -> Iterator[Workers]:
    """Those of the cluster at `scheduler`, or else `count` here: by default, one for each core."""
    if scheduler:
        with connect(scheduler, work) as submit:
            yield Workers(submit, _CLUSTER_WORKERS)
    else:
        count = count or cores()
        with processes(count) as pool:
            yield Workers(partial(pool.submit, work.function), count)


def cores() -> int:
    """How many this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def processes(
    count: int, killed: str = "a worker was killed; run the same command to go on"
) -> Iterator[ProcessPoolExecutor]:
    """A pool that starts its processes as they are needed, and stops them at once on Ctrl-C.

    They also end when this process does, however it does. If one dies, `killed` is the error.
    """
    if sys.platform == "win32":
        count = min(count, _WINDOWS_WORKERS)
    watched, held = Pipe(duplex=False)
    pool = ProcessPoolExecutor(count, get_context("spawn"), _serve_parent, (watched,))
    with watched, held, _exiting_on_sigterm():
        try:
            yield pool
        except BrokenExecutor:
            raise FolkwaysError(killed) from None
        except BaseException:
            held.close()
            raise
        finally:
            pool.shutdown(cancel_futures=True)


@contextmanager
def _exiting_on_sigterm() -> Iterator[None]:
    """SIGTERM raises SystemExit meanwhile, so that the pool's semaphores are given back."""
    if current_thread() is not main_thread() or signal.getsignal(signal.SIGTERM) != signal.SIG_DFL:
        yield
        return
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _serve_parent(watched: Any) -> None:
    """Leaves Ctrl-C to the parent, and ends when the parent's end of the pipe closes."""

    def follow() -> None:
        try:
            watched.poll(None)
        finally:
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=follow, daemon=True).start()
