"""Rewinding: a mark in the trail, and a copy of the few things that are not written through it."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec

from folkways.engine.errors import InputError
from folkways.engine.parts import Parts
from folkways.engine.saves.systems import record_systems
from folkways.engine.state.trail import Mark, refill

S = TypeVar("S")


class Checkpoint:
    """A moment that a society can be rolled back to, until it is released."""

    def __init__(self, day: int, owner: object) -> None:
        self.day = day
        self.owner = owner

    def __repr__(self) -> str:
        return f"<checkpoint on day {self.day}>"


@dataclass(frozen=True, slots=True)
class _Moment:
    mark: Mark
    caller: object
    restorers: list[Callable[[], None]]
    systems: dict[str, msgspec.Raw]
    """The states of the game's own."""


class Checkpoints:
    def __init__(self, parts: Parts) -> None:
        self._parts, self._trail = parts, parts.state.trail
        self._open: dict[Checkpoint, _Moment] = {}
        self._identity = object()

    @property
    def is_supposing(self) -> bool:
        return self._parts.news.silent

    def take(self) -> Checkpoint:
        checkpoint = Checkpoint(self._parts.state.day, self._identity)
        self._open[checkpoint] = self._moment()
        return checkpoint

    def rollback(self, checkpoint: Checkpoint) -> None:
        moment = self._find(checkpoint)
        later = {each.mark: key for key, each in self._open.items()}
        since = self._trail.marks_since(moment.mark) or ()
        if not all(mark in later for mark in since):
            raise InputError("inside `supposing`, only a checkpoint taken there can be rolled back")
        if self._caller() not in (None, moment.caller):
            raise InputError(
                "inside a tick or a subscriber, only a checkpoint taken there can be rolled back; "
                "do it once the call has returned"
            )
        self._return_to(moment)

    def release(self, checkpoint: Checkpoint) -> None:
        self._trail.release(self._find(checkpoint).mark)
        del self._open[checkpoint]

    @contextmanager
    def supposing(self, society: S) -> Iterator[S]:
        news = self._parts.news
        with self._parts.state.lock:
            moment, silent, news.silent = self._moment(), news.silent, True
            try:
                yield society
            finally:
                try:
                    self._return_to(moment)
                finally:
                    self._trail.release(moment.mark)
                    news.silent = silent

    def _moment(self) -> _Moment:
        self._refuse_on_trial()
        parts, rewound = self._parts, []
        for system in parts.clock.added:
            if hasattr(system, "state") and hasattr(system, "restore"):
                rewound.append(system)
            else:
                problem = f"system `{system.name}` lacks state() or restore(), so it is not rewound"
                warnings.warn(problem, stacklevel=5)
        restorers = [each.snapshot() for each in (parts.clock, parts.news, parts.book)]
        restorers.append(_snapshot_contents(parts.state.relationships.contexts.values()))
        systems = record_systems(rewound)
        return _Moment(self._trail.mark(), self._caller(), restorers, systems)

    def _return_to(self, moment: _Moment) -> None:
        since = self._trail.marks_since(moment.mark)
        if since:
            self._open = {key: each for key, each in self._open.items() if each.mark not in since}
        self._trail.undo_to(moment.mark)
        for restore in moment.restorers:
            restore()
        self._parts.state.trim_changes()
        # The game's code goes last, and every system has its turn even if one raises.
        with ExitStack() as turns:
            for system in reversed(self._parts.clock.added):
                if system.name in moment.systems:
                    state = msgspec.msgpack.decode(moment.systems[system.name])
                    turns.callback(system.restore, state)  # type: ignore[attr-defined]

    def _find(self, checkpoint: Checkpoint) -> _Moment:
        self._refuse_on_trial()
        if not isinstance(checkpoint, Checkpoint):
            raise InputError(f"expected what `checkpoint()` returned, not {checkpoint!r:.80}")
        if checkpoint.owner is not self._identity:
            raise InputError(f"{checkpoint!r} belongs to another world, such as a fork or a load")
        moment = self._open.get(checkpoint)
        if moment is None or self._trail.marks_since(moment.mark) is None:
            raise InputError(
                f"{checkpoint!r} is stale: it was released, or the world went back to before it"
            )
        return moment

    def _refuse_on_trial(self) -> None:
        if self._trail.trials:
            raise InputError("a primitive cannot use checkpoints while an event is being judged")

    def _caller(self) -> object:
        """Identifies the step or the subscriber that is running, if any is."""
        clock, news = self._parts.clock, self._parts.news
        step = (clock.steps, clock.position) if clock.stepping else None
        subscriber = news.calls if news.delivering else None
        return (step, subscriber) if step or subscriber else None


def _snapshot_contents(roots: Iterable[Any]) -> Callable[[], None]:
    """The game edits its contexts directly, so each list, set and dict in them is copied."""
    copies: dict[int, tuple[Any, Any]] = {}
    pending = list(roots)
    while pending:
        value = pending.pop()
        if type(value) in (dict, list, set) and id(value) not in copies:
            copies[id(value)] = (value, value.copy())
            pending += value.values() if type(value) is dict else value
        elif type(value) is tuple:
            pending += value

    def restore() -> None:
        for value, copy in copies.values():
            if type(value) is list:
                value[:] = copy
            else:
                refill(value, copy)

    return restore
