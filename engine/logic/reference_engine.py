"""The only module that touches pyDatalog: its tabled resolution, under our own task loop.

pyDatalog's public interface cannot be used. Its query loop never returns from some recursions over
a cycle, its negation depends on the order of clauses, it rounds floats, and it visits clauses in
the order of their addresses. Its unification and tabling are sound, so this module drives those
directly, which is why the version is pinned. Negation and aggregates are nested queries.
"""

import warnings
from collections.abc import Callable, Iterable, MutableMapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any
from weakref import WeakValueDictionary

from folkways.engine.libraries import REFERENCE, needing

with needing(REFERENCE), warnings.catch_warnings():
    # Python warns of pyDatalog's source when it first compiles it, in a class that varies.
    warnings.filterwarnings("ignore", "invalid escape sequence")
    warnings.simplefilter("ignore", SyntaxWarning)
    from pyDatalog import Logic, pyEngine
    from pyDatalog.pyEngine import Clause, Const, Fresh_var, Literal, Pred, Subgoal, Var

Row = tuple[Any, ...]


@dataclass(frozen=True, slots=True)
class Slot:
    """A variable of a clause. Every other argument is a constant."""

    name: str


Call = tuple[Pred, Sequence[object]]


@dataclass(frozen=True, slots=True, eq=False)
class _Box:
    """Hides a value that has its own `==` from pyDatalog, which compares values with its variables.

    A variable is a tuple there: another tuple can pass for one, and a NumPy number raises on it.
    """

    held: object
    hashed: int  # pyDatalog hashes a term many times, and a tuple does not remember its own

    def __hash__(self) -> int:
        return self.hashed

    def __eq__(self, other: object) -> bool:
        if type(other) is tuple:
            return False
        other = other.held if type(other) is _Box else other
        return self.held is other or bool(self.held == other)


def _term(value: object) -> Any:
    if type(value) is Slot:
        return Var(value.name)
    kind: Any = type(value)
    plain = kind.__eq__ is object.__eq__ or (kind in (str, int, float) and value == value)
    return Const(value if plain else _Box(value, hash(value)))


def _values(terms: Iterable[Any]) -> Row:
    return tuple(term.id.held if type(term.id) is _Box else term.id for term in terms)


def _literal(call: Call, origin: object = None) -> Any:
    # `aggregate` is the one field that survives resolution, and on a head pyDatalog never reads it.
    return Literal(call[0], [_term(arg) for arg in call[1]], aggregate=origin)


class _Tables(dict[object, Any]):
    """A query's own subgoals, over those that earlier nested queries completed."""

    def __init__(self, complete: dict[object, Any]) -> None:
        self._complete = complete

    def get(self, tag: object, default: object = None) -> Any:
        return super().get(tag) or self._complete.get(tag, default)


@dataclass(slots=True)
class _Frame:
    """One query in progress, with the fields that pyDatalog expects of `Logic.tl.logic`."""

    Db: MutableMapping[str, Any]
    Pred_registry: MutableMapping[str, Any]
    spend: Any = None
    Goal: Any = None
    Subgoals: Any = None
    waiting: Any = None  # the subgoal of the enclosing query that asked this one
    Tasks: list[Any] = field(default_factory=list)
    Recursive_Tasks: tuple[()] = ()  # no predicate is marked recursive, so one stack serves
    Recursive: bool = False


@dataclass(frozen=True, slots=True)
class _Nested:
    given: int
    source: Any
    fold: Callable[[Row, list[Row]], Iterable[Row]]


class Engine:
    """Clauses whose bodies run left to right. Answers come in the same order in every process."""

    def __init__(self) -> None:
        # Clauses hold what they call, so a goal's predicates go when its prepared query does.
        self._predicates: MutableMapping[str, Any] = WeakValueDictionary()
        self._serial = count()

    @property
    def spend(self) -> Callable[..., None]:
        """The `spend` of the query that this thread is running."""
        return Logic.tl.logic.spend  # type: ignore[no-any-return]

    def predicate(self, arity: int) -> Pred:
        outer = _enter(_Frame(self._predicates, self._predicates))
        predicate = Pred(f"p{next(self._serial)}", arity)
        _enter(outer)
        predicate.prearity = arity
        predicate.db = predicate.clauses = {}
        return predicate

    def add(self, head: Call, body: Sequence[Call], origin: object) -> None:
        """Adds a clause. `origin` is what `ask` reports while the clause is at work."""
        clauses = head[0].clauses
        clauses[len(clauses)] = Clause(_literal(head, origin), [_literal(call) for call in body])

    def builtin(
        self, given: int, made: int, run: Callable[[Row], Iterable[Row]], origin: object
    ) -> Pred:
        """A predicate for which `run` turns the first `given` arguments into the last `made`."""

        def resolve(literal: Any, subgoal: Any) -> None:
            spend = self.spend
            for row in run(_values(literal.terms[:given])):
                spend(origin)
                _answer(subgoal, given, row)

        predicate = self.predicate(given + made)
        predicate.prim = resolve
        return predicate

    def nested(
        self, given: int, made: int, source: Pred, fold: Callable[[Row, list[Row]], Iterable[Row]]
    ) -> Pred:
        """Like `builtin`, but `fold` also gets the rest of each row of `source` that starts so."""
        predicate = self.predicate(given + made)
        predicate.expression = _Nested(given, source, fold)  # a field that only its parser uses
        return predicate

    def ask(self, source: Pred, given: Row, spend: Callable[[Any], None]) -> list[Row]:
        """The rest of each row of `source` that starts with `given`.

        Calls `spend` with the origin of a clause before each step on it.
        """
        complete: dict[object, Any] = {}
        frames: list[_Frame] = []

        def start(predicate: Pred, terms: list[Any], waiting: Any = None) -> Any:
            free = [Var(str(place)) for place in range(len(terms), predicate.arity)]
            goal, known = Subgoal(Literal(predicate, terms + free)), self._predicates
            frames.append(_Frame(known, known, spend, goal, _Tables(complete), waiting))
            _enter(frames[-1])
            goal.schedule((pyEngine.SEARCH, (goal,)))
            return goal.next_step()

        outer = getattr(Logic.tl, "logic", None)
        try:
            task = start(source, [_term(value) for value in given])
            while True:
                step, args = task
                if step is pyEngine.ADD_CLAUSE:
                    spend(args[1].head.aggregate)
                    task = step(*args)
                elif step is pyEngine.SEARCHING:  # only reorders tasks, sometimes for ever
                    task = args[0].next_step()
                elif step is pyEngine.NEXT_CLAUSE:
                    while args[0].clauses:
                        args[0].schedule(args[0].clauses.pop())
                    task = args[0].next_step()
                elif step is None:
                    frame = frames.pop()
                    _retire(frame, complete)
                    if frame.waiting is None:
                        return _rows(frame.Goal, len(given))
                    _enter(frames[-1])
                    nested = frame.waiting.literal.pred.expression
                    known = _values(frame.waiting.literal.terms[: nested.given])
                    for row in nested.fold(known, _rows(frame.Goal, nested.given)):
                        _answer(frame.waiting, nested.given, row)
                    task = frame.waiting.next_step()
                elif inner := args[0].literal.pred.expression:
                    task = start(inner.source, args[0].literal.terms[: inner.given], args[0])
                else:
                    task = step(*args)
        finally:
            for frame in frames:
                _retire(frame, {})
            _enter(outer)


def _enter(frame: Any) -> Any:
    """Makes `frame` this thread's logic, and returns the one before."""
    vars(Fresh_var.tl).setdefault("counter", 0)
    outer = getattr(Logic.tl, "logic", None)
    if frame is None:
        del Logic.tl.logic
    else:
        Logic.tl.logic = frame
    return outer


def _answer(subgoal: Any, given: int, row: Row) -> None:
    literal = subgoal.literal
    fact = Literal(literal.pred, literal.terms[:given] + [_term(value) for value in row])
    if literal.unify(fact) is not None:
        subgoal.fact(fact)


def _rows(goal: Any, given: int) -> list[Row]:
    return [_values(fact.terms[given:]) for fact in goal.facts.values()]


def _retire(frame: _Frame, complete: dict[object, Any]) -> None:
    """Hands finished tables on to later nested queries, and frees the rest."""
    exhausted = not frame.Tasks and not frame.Goal.is_done
    for tag, subgoal in frame.Subgoals.items():
        # pyDatalog keeps tasks in C++ containers, where the collector cannot see their cycles.
        subgoal.tasks, subgoal.waiters, subgoal.clauses = [], [], []
        if exhausted or subgoal.is_done:
            subgoal.is_done = True
            complete[tag] = subgoal
