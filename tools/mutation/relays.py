"""A back end for running the same small tests on thousands of programs that differ by one rule.

The usual back end compiles rules together, so an edit or a `given` makes it compile them afresh,
which takes longer than the test. This one runs each rule by itself, on code that is never compiled
twice. It leaves recursion to the usual one. It gives up on large queries, and it may meet a fault
that the usual one would not, so after any RuleError the usual one must decide.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from folkways.engine.logic import RuleError
from folkways.engine.logic.backend import Loaded
from folkways.engine.logic.meter import Meter
from folkways.engine.logic.primitives import Mode
from folkways.engine.logic.program import Predicate, Row, Rule, names
from folkways.engine.logic.questions import asking
from folkways.engine.logic.source import whole
from folkways.engine.logic.syntax import Var
from folkways.tools.mutation.bodies import Bodies, Run
from folkways.tools.mutation.modes import Places

_MOST_CALLS = 20_000

Call = tuple[str, Places, Row]
"""A predicate's key, the places that are given, and their values."""
Wrap = Callable[[Sequence[Rule], Run], Run]


class Relays:
    """`answers` has the calls that the query under way has made."""

    def __init__(self) -> None:
        self.answers: dict[Call, Any] = {}
        self._edited: Predicate | None = None
        self._noted: dict[Call, Any] | None = None
        self._bodies = Bodies(self.read)
        self._loaded: Loaded
        self._suppliers: dict[tuple[Predicate, Places], list[Run]] = {}

    def running(self, loaded: Loaded, wrap: Wrap = lambda _, run: run) -> Loaded:
        """The same rules on this back end, which from now on runs no others.

        `wrap` is shown the rules of each question that is prepared, and may wrap its function.
        """
        self._loaded, self._suppliers = loaded, {}
        self._bodies.follow(loaded.program)
        backend = _Backend(partial(self._prepare, wrap), loaded.backend.meter)
        return Loaded(loaded.program, loaded.planner, backend, loaded.budget)

    def stop(self) -> None:
        """Lets go of the rules, and so of their society."""
        vars(self).pop("_loaded", None)
        self.answers, self._suppliers = {}, {}
        self._bodies.stop()

    def read(self, key: str, given: Places, *values: Any) -> Any:
        """What a primitive with these places given would return."""
        if (answer := self.answers.get(call := (key, given, values))) is None:
            if len(self.answers) > _MOST_CALLS:
                raise RuleError.at(whole(key), "this query is too large for relays")
            predicate = self._loaded.program.predicates[key]
            if self._edited is not None and self._edited.key == key:
                predicate = self._edited
            if (suppliers := self._suppliers.get((predicate, given))) is None:
                suppliers = self._suppliers[predicate, given] = self._suppliers_of(predicate, given)
            noted, self._noted = self._noted, None
            try:
                rows = {row: None for each in suppliers for row in each(*values)}
            finally:
                self._noted = noted
            if rows and len(next(iter(rows))) < 2:
                answer = () in rows or [row[0] for row in rows]
            else:
                answer = [*rows]
            self.answers[call] = answer
        if self._noted is not None:
            self._noted[call] = answer
        return answer

    @contextmanager
    def noting(self) -> Iterator[dict[Call, Any]]:
        """Gathers the calls that are made in the block, with their answers, and none beneath."""
        self._noted = {}
        try:
            yield self._noted
        finally:
            self._noted = None

    @contextmanager
    def supposing(self, edited: Predicate) -> Iterator[None]:
        """Calls in the block go to this predicate in place of its namesake, outside a recursion."""
        self._edited = edited
        try:
            yield
        finally:
            self._edited = None

    def rule(self, rule: Rule, given: Places) -> Run:
        """From the values at some places in the head, to those at the others.

        It is compiled when it is first called with values that fit the head.
        """
        head = rule.head
        known = [*dict.fromkeys(names([head[place] for place in given]))]
        free = [arg for place, arg in enumerate(head) if place not in given]
        wanted = [name for name in dict.fromkeys(names(free)) if name not in known]
        compiled: list[Run] = []

        def ask(*values: Any) -> Iterable[Row]:
            if not compiled:
                compiled.append(self._bodies.compiled(rule, known, wanted))
            return compiled[0](*values) or ()

        if len(known) == len(given) and len(wanted) == len(free):
            return ask

        def matching(*values: Any) -> Iterable[Row]:
            bound: dict[str, Any] = {}
            for place, value in zip(given, values, strict=True):
                arg = head[place]
                if value != (
                    bound.setdefault(arg.name, value) if isinstance(arg, Var) else arg.value
                ):
                    return ()
            rows = []
            for row in ask(*bound.values()):
                bound.update(zip(wanted, row, strict=True))
                rows.append(tuple([bound[a.name] if isinstance(a, Var) else a.value for a in free]))
            return rows

        return matching

    def _prepare(self, wrap: Wrap, rules: Sequence[Rule], given: int) -> Run:
        asks = [self.rule(each, tuple(range(given))) for each in rules]

        def run(*values: Any) -> Iterable[Row]:
            outer, self.answers = self.answers, {}
            try:
                return {row: None for ask in asks for row in ask(*values)}
            finally:
                self.answers = outer

        return wrap(rules, run)

    def _suppliers_of(self, predicate: Predicate, given: Places) -> list[Run]:
        primitive = predicate.primitive
        mode = primitive.mode_for(given) if primitive else None
        free = [place for place in range(predicate.arity) if place not in given]

        def cut(rows: Iterable[Row]) -> list[Row]:
            return [tuple([row[place] for place in free]) for row in rows or ()]

        if predicate.key in self._loaded.program.recursive or (primitive and not mode):
            ask = self._loaded.backend.prepare([asking(predicate, given)], len(given))
            return [lambda *values: cut(ask(*values))]
        found = [self.rule(each, given) for each in predicate.rules]
        if predicate.facts:
            found.append(lambda *values: cut(predicate.listed(given, values)))
        if primitive and primitive.standard and mode:
            found.append(_directly(mode) if mode.inputs == given else _filtered(mode, given))
        elif primitive:
            found.append(lambda *values: cut(primitive.rows(dict(zip(given, values, strict=True)))))
        return found


def _directly(mode: Mode) -> Run:
    call, width = mode.call, len(mode.outputs)
    if not width:
        return lambda *values: [()] if call(*values) else []

    def rows(*values: Any) -> Iterable[Any]:
        found = call(*values)
        found = found if not mode.single else () if found is None else (found,)
        return zip(found) if width == 1 else map(tuple, found)

    return rows


def _filtered(mode: Mode, given: Places) -> Run:
    """For a mode that lists some of the places that are given."""
    listed, inputs = _directly(mode), [given.index(place) for place in mode.inputs]
    outputs = [*enumerate(mode.outputs)]
    tests = [(n, given.index(place)) for n, place in outputs if place in given]
    free = [n for n, place in outputs if place not in given]

    def rows(*values: Any) -> Iterable[Row]:
        found = listed(*[values[n] for n in inputs])
        for column, n in tests:
            found = [row for row in found if row[column] in (values[n],)]
        return [tuple([row[column] for column in free]) for row in found]

    return rows


@dataclass(slots=True)
class _Backend:
    _prepare: Callable[[Sequence[Rule], int], Run]
    meter: Meter

    def prepare(self, rules: Sequence[Rule], given: int) -> Run:
        return self._prepare(rules, given)

    def warm_up(self) -> None:
        """Nothing is compiled ahead."""
