"""Undo: a checkpoint before each act or tick, and the trial rules before each change to them."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from folkways.engine.errors import InputError
from folkways.tools.console.bench import Bench, Trials

if TYPE_CHECKING:
    from folkways.engine import Checkpoint, Society

STEPS_KEPT = 50


@dataclass(frozen=True, slots=True)
class Moment:
    what: str
    trials: Trials
    checkpoint: "Checkpoint | None"


class Rewind:
    """A `live` town is a running game's, which has heard of each act, so it is not put back."""

    def __init__(self, bench: Bench, *, live: bool) -> None:
        self._bench = bench
        self._live = live
        self._moments = deque[Moment]()

    @contextmanager
    def changing_rules(self, what: str) -> Iterator[None]:
        before = self._bench.trials
        yield
        self._remember(Moment(what, before, None))

    def before_changing(self, society: "Society", what: str) -> None:
        if self._live:
            self._moments.clear()
        else:
            self._remember(Moment(what, self._bench.trials, society.checkpoint()))

    def undo(self) -> str:
        """Returns what was undone. Rule files stay as they are now."""
        if not self._moments:
            live = "; acts and days in a game's own world are for good" if self._live else ""
            raise InputError(f"there is nothing to undo{live}")
        moment, society = self._moments[-1], self._bench.subject.society
        self._bench.use(moment.trials)
        if society and moment.checkpoint:
            keep_rules = society.rules.snapshot()
            society.rollback(moment.checkpoint)
            keep_rules()
            self._bench.subject.refresh()
        self._discard(self._moments.pop())
        return moment.what

    def close(self) -> None:
        while self._moments:
            self._discard(self._moments.pop())

    def _remember(self, moment: Moment) -> None:
        self._moments.append(moment)
        if len(self._moments) > STEPS_KEPT:
            self._discard(self._moments.popleft())

    def _discard(self, moment: Moment) -> None:
        if (society := self._bench.subject.society) and moment.checkpoint:
            society.release(moment.checkpoint)
