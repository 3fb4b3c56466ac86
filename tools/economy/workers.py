"""Cuts a sweep into batches for workers, and returns the verdicts in order."""

from collections.abc import Iterator

from folkways.engine import amounts, market, settings, streams
from folkways.tools.economy import criteria, generator
from folkways.tools.economy.journal import Terms
from folkways.tools.editions import Work
from folkways.tools.workers import workers_for

JUDGING = Work(
    f"{__name__}:JUDGING",
    criteria.judge_batch,
    (market, amounts, settings, streams, criteria, generator),
)

_BATCH = 100


def judge_all(
    terms: Terms, numbers: range, workers: int | None, scheduler: str | None
) -> Iterator[list[int]]:
    """Yields the verdicts on `numbers`, a batch at a time."""
    batches = (numbers[start : start + _BATCH] for start in range(0, len(numbers), _BATCH))
    with workers_for(JUDGING, workers, scheduler) as judges:
        yield from judges.results(
            (terms.seed, each, terms.agents, terms.rounds) for each in batches
        )
