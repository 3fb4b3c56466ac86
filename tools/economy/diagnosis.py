"""Finds what makes a run unhealthy by experiment: a cause is named once its remedy has helped."""

from collections.abc import Iterator
from dataclasses import dataclass

from folkways.engine.errors import FolkwaysError
from folkways.tools.economy.health import Health
from folkways.tools.economy.remedies import Remedy, remedies
from folkways.tools.economy.trial import Trial

MOST_UPDATES = 60_000_000  # over all trials, which is about a quarter of a minute
MOST_TRIALS = 8


@dataclass(frozen=True, slots=True)
class Diagnosis:
    helped: list[Remedy]
    """Tried on top of one another, in this order."""
    remaining: list[str]
    """The targets that are still missed with them all."""
    untried: list[Remedy]
    """Those for which there was no time. Empty if no target remains."""

    def sentences(self) -> Iterator[tuple[Remedy, str]]:
        """Each remedy, with its cause, its advice, and what came of trying it."""
        still = f"it is then better, but not yet {', '.join(self.remaining)}"
        outcome = still if self.remaining else "it then meets every target"
        for position, remedy in enumerate(self.helped, start=1):
            tried = f"step {position} of {len(self.helped)}" if self.helped[1:] else "tried"
            tried += f": {outcome}" if position == len(self.helped) else ""
            yield remedy, f"{remedy.cause}; {remedy.advice} ({tried})"
        for remedy in self.untried:
            yield remedy, f"{remedy.cause}; {remedy.advice} (a guess, not tried)"


def diagnose(trial: Trial, health: Health, most_updates: int = MOST_UPDATES) -> Diagnosis:
    """`health` is the trial's. Keeps each remedy that removes at least half of the faults.

    A smaller gain may be luck, since any change gives a different future.
    """
    helped: list[Remedy] = []
    untried: list[Remedy] = []
    waiting, trials, seen = list(remedies(trial, health)), 0, set()
    while waiting and health.missed():
        remedy = waiting.pop(0)
        if remedy.advice in seen:
            continue
        seen.add(remedy.advice)
        try:
            changed = remedy.apply(trial)
        except FolkwaysError:  # It is at odds with another setting.
            continue
        if trials == MOST_TRIALS or changed.updates > most_updates or not changed.fits:
            untried.append(remedy)
            continue
        result = changed.health()
        trials, most_updates = trials + 1, most_updates - changed.updates
        if 2 * _faults(result) <= _faults(health):
            trial, health = changed, result
            helped.append(remedy)
            waiting = list(remedies(trial, health))
    return Diagnosis(helped, health.missed(), untried if health.missed() else [])


def _faults(health: Health) -> int:
    return sum(map(len, health.faults().values()))
