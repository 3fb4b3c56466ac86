"""Undo: the rules in force, and a checkpoint of the town, before each change to either."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from folkways.engine.errors import InputError
from folkways.engine.logic import Bundle
from folkways.tools.console.bench import Bench, Trials

if TYPE_CHECKING:
    from folkways.engine import Checkpoint

STEPS_KEPT = 50


@dataclass(frozen=True, slots=True)
class Moment:
    what: str
    trials: Trials
    files: Bundle
    with_files: bool
    """Whether undoing it also brings back the rule files as they were read then."""
    checkpoint: "Checkpoint | None"


class Rewind:
    """A `live` town is a running game's, which has heard of each act, so it is not put back."""

    def __init__(self, bench: Bench, *, live: bool) -> None:
        self._bench = bench
        self._society = bench.subject.society
        self._live = live
        self._moments = deque[Moment]()

    @contextmanager
    def changing(
        self, what: str, *, only_trials: bool = False, with_files: bool = False
    ) -> Iterator[None]:
        """For a change that is all or nothing. If it raises, there is nothing to undo."""
        bench, society = self._bench, None if self._live else self._society
        checkpoint = society.checkpoint() if society else None
        moment = Moment(what, bench.trials, bench.files, with_files, checkpoint)
        try:
            yield
        except BaseException:
            self._discard(moment)
            raise
        if self._live and self._society and not only_trials:
            self._moments.clear()
            return
        self._moments.append(moment)
        if len(self._moments) > STEPS_KEPT:
            self._discard(self._moments.popleft())

    def before_changing(self, what: str) -> None:
        """For a change to the town that may stop part-way."""
        with self.changing(what):
            pass

    def undo(self) -> str:
        """Returns what was undone. Rule files stay as they are now, unless it was they."""
        if not self._moments:
            live = "; acts and days in a game's own world are for good" if self._live else ""
            raise InputError(f"there is nothing to undo{live}")
        moment, bench = self._moments[-1], self._bench
        files = moment.files if moment.with_files else bench.files
        if files is not moment.files or moment.checkpoint is None:
            # If the old trials do not fit the new files, this fails before the town is touched.
            bench.use(moment.trials, files, lose_state=True)
        if self._society and moment.checkpoint:
            # The tables of state go back with the rules that read them, so reload over both.
            self._society.rollback(moment.checkpoint)
            bench.note(moment.trials, moment.files)
            if files is not moment.files:
                bench.use(moment.trials, files, lose_state=True)
        self._discard(self._moments.pop())
        return moment.what

    def close(self) -> None:
        while self._moments:
            self._discard(self._moments.pop())

    def _discard(self, moment: Moment) -> None:
        if self._society and moment.checkpoint:
            self._society.release(moment.checkpoint)
