"""Spreads a sweep over this machine's cores or a Dask cluster, and returns verdicts in order."""

import os
import signal
import sys
from collections import deque
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context, parent_process
from threading import Thread

from folkways.engine.errors import FolkwaysError
from folkways.tools.economy.cluster import Submit, connect
from folkways.tools.economy.criteria import judge_batch
from folkways.tools.economy.journal import Terms

_BATCH = 100
_AHEAD = 4  # batches in flight for each worker
_CLUSTER_WORKERS = 256  # more may join a cluster at any time, so it is always offered this much
_WINDOWS_WORKERS = 61  # the most that Python allows in a pool there


def judge_all(
    terms: Terms, numbers: range, workers: int | None, scheduler: str | None
) -> Iterator[list[int]]:
    """Yields the verdicts on `numbers`, a batch at a time."""
    batches = (numbers[start : start + _BATCH] for start in range(0, len(numbers), _BATCH))
    workers = (
        _CLUSTER_WORKERS if scheduler else min(workers or _cores(), -(-len(numbers) // _BATCH))
    )
    pending: deque[Future[list[int]]] = deque()
    with connect(scheduler) if scheduler else _processes(workers) as submit:
        for batch in batches:
            pending.append(submit(terms.seed, batch, terms.agents, terms.rounds))
            if len(pending) >= _AHEAD * workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _processes(workers: int) -> Iterator[Submit]:
    if sys.platform == "win32":
        workers = min(workers, _WINDOWS_WORKERS)
    pool = ProcessPoolExecutor(workers, get_context("spawn"), initializer=_serve_parent)
    try:
        yield lambda *batch: pool.submit(judge_batch, *batch)
    except BrokenExecutor:
        raise FolkwaysError("a worker was killed; run the same command to go on") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _serve_parent() -> None:
    """Leaves Ctrl-C to the parent, and ends when it does, however it does."""

    def follow() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=follow, daemon=True).start()
