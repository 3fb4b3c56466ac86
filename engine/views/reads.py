"""Records what each slice of a view reads while it is asked, so that a change finds its readers.

A slice's rows depend only on what was read to find them, whatever negation, aggregates or
recursion lie between. So a change that no slice has read can be ignored.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from operator import itemgetter
from typing import Any

from folkways.engine.logic import Primitives
from folkways.engine.logic.primitives import Mode, Primitive
from folkways.engine.schema import Dependency
from folkways.engine.state.changes import Key
from folkways.engine.state.store import State
from folkways.engine.views.dependencies import changed_by

Readers = dict[Hashable, set[Key]]
"""For some parts of a topic's keys, the slices that asked about each value of them."""


class Reads:
    def __init__(self, game: Primitives, state: State, *, by_thresholds: bool) -> None:
        self.slice: Key = ()
        """The one being asked."""
        self._changed_by = partial(changed_by, game=game, state=state, by_thresholds=by_thresholds)
        self._topics: dict[str, dict[tuple[int, ...], Readers]] = {}

    def __len__(self) -> int:
        return sum(map(len, chain.from_iterable(map(dict.values, self._topics.values()))))

    def clear(self) -> None:
        for topic in self._topics.values():
            for readers in topic.values():
                readers.clear()

    def recording(self, primitive: Primitive) -> Primitive:
        """The same primitive, with each call recorded."""
        dependencies = self._changed_by(primitive) or ()
        modes = [replace(m, call=self._recorder(m, dependencies)) for m in primitive.modes]
        return replace(primitive, modes=tuple(modes))

    def take_readers(self, topic: str, changed: list[Key]) -> Iterator[Key]:
        """The slices that read any of these. They record it again when they are next asked."""
        for parts, readers in self._topics.get(topic, {}).items():
            for value in map(_getter(parts), changed) if readers else ():
                yield from readers.pop(value, ())

    def _recorder(self, mode: Mode, dependencies: Iterable[Dependency]) -> Callable[..., Any]:
        call, inputs, tables = mode.call, mode.inputs, []
        for each in dependencies:
            known = {p: inputs.index(at) for p, at in enumerate(each.places) if at in inputs}
            readers = self._topics.setdefault(each.topic, {}).setdefault(tuple(known), {})
            tables.append((readers, _getter(tuple(known.values()))))

        def recorded(*given: Any) -> Any:
            for readers, value_of in tables:
                readers.setdefault(value_of(given), set()).add(self.slice)
            return call(*given)

        return recorded


def _getter(places: tuple[int, ...]) -> Callable[[Key], Hashable]:
    return itemgetter(*places) if places else itemgetter(slice(0))
