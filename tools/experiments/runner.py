"""Has workers make the runs that the record lacks."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import cached_property

import msgspec

from folkways.tools.experiments.design import Variant
from folkways.tools.experiments.record import Record, digest
from folkways.tools.experiments.runs import RUNNING, Outcome, Terms, packed
from folkways.tools.progress import prepare_workers, progress_bar
from folkways.tools.workers import Workers, workers_for


class Runner:
    """Workers start when they are first needed, and stop when `stack` closes."""

    def __init__(
        self,
        terms: Terms,
        record: Record,
        stack: ExitStack,
        workers: int | None,
        scheduler: str | None,
    ) -> None:
        self._terms, self._record, self._stack = terms, record, stack
        self._count, self._scheduler = workers, scheduler
        self._earlier = set(record.outcomes)
        self.reused: set[tuple[str, int]] = set()
        """The runs that were wanted, and that an earlier command had made."""

    def outcomes(
        self, variants: Sequence[Variant], seeds: Sequence[int], label: str
    ) -> list[dict[int, Outcome]]:
        """For each variant, by seed. `label` is for the progress bar."""
        packs = [packed(each.blueprint, self._terms) for each in variants]
        keys, done = [digest(each) for each in packs], self._record.outcomes
        jobs = dict(zip(keys, packs, strict=True))
        wanted = [(key, seed) for seed in seeds for key in jobs]
        self.reused |= self._earlier.intersection(wanted)
        if lacking := [each for each in wanted if each not in done]:
            results = self._workers.results((jobs[key], seed) for key, seed in lacking)
            with progress_bar(label, len(lacking)) as advance:
                for (key, seed), result in zip(lacking, results, strict=True):
                    self._record.add(key, seed, msgspec.json.decode(result, type=Outcome))
                    advance()
        return [{seed: done[key, seed] for seed in seeds} for key in keys]

    @cached_property
    def _workers(self) -> Workers:
        prepare_workers(self._scheduler)
        return self._stack.enter_context(workers_for(RUNNING, self._count, self._scheduler))
