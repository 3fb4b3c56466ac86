"""The functions that a rulebook hands out. Each outlives a reload, and costs little per call."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from operator import itemgetter
from types import CodeType, FunctionType
from typing import Any

from folkways.engine.logic.backend import Loaded
from folkways.engine.logic.errors import RuleError, host_failure
from folkways.engine.logic.program import Atom, Goal, Operand, Predicate, Row, Rule
from folkways.engine.logic.source import Span, whole
from folkways.engine.logic.syntax import Call, Const, Sentence, Var
from folkways.engine.logic.work import LONG_DRAW, LONG_DRAW_STEPS, Allowance

Answer = Callable[..., list[Any]]
_ABSENT = object()


@dataclass(frozen=True, slots=True, eq=False)
class Origin:
    """The rule behind a derivation. `names` are the variables that its two sentences mention.

    `index` is the rule's place in the program, or -1 for a listed fact or a primitive.
    """

    file: str
    line: int
    index: int = -1
    sentence: Sentence | None = None
    says: Sentence | None = None
    names: tuple[str, ...] = ()
    details: tuple[str, ...] = ()
    """The keys after its `with`. Their values follow those for the sentences."""


class NamedRow(tuple[Any, ...]):
    """One row of a query: a tuple whose values can also be read by their variables' names."""

    __slots__ = ()
    _fields: tuple[str, ...] = ()

    def _asdict(self) -> dict[str, Any]:
        return dict(zip(self._fields, self, strict=True))

    def __repr__(self) -> str:
        return f"Row({', '.join(f'{name}={value!r}' for name, value in self._asdict().items())})"


def row_type(columns: tuple[str, ...]) -> type[NamedRow]:
    # Not namedtuple, which would evaluate the variables' names as Python.
    fields = {name: property(itemgetter(place)) for place, name in enumerate(columns)}
    return type(
        "Row",
        (NamedRow,),
        {"__slots__": (), "_fields": columns, "__match_args__": columns, **fields},
    )


def by_keyword(given: Sequence[str], span: Span) -> FunctionType:
    """A function that takes the variables `given` and returns named rows; `point` completes it."""
    slots = [f"v{number}" for number in range(len(given))]
    absent = "".join(f" or {slot} is absent" for slot in slots)
    scope: dict[str, Any] = {"absent": _ABSENT, "each": map}
    exec(
        f"def prepared({''.join(f'{slot}=absent, ' for slot in slots)}**others):\n"
        f"    if others{absent}: misuse(others, [{', '.join(slots)}])\n"
        f"    rows = run({', '.join(slots)})\n"
        "    return [*each(Row, rows)] if rows else []",
        scope,
    )
    scope["misuse"] = partial(_misuse, given, span)
    function = scope.pop("prepared")
    assert isinstance(function, FunctionType)
    code = function.__code__
    function.__code__ = code.replace(co_varnames=(*given, *code.co_varnames[len(given) :]))
    return function


def by_position(count: int) -> FunctionType:
    """A function that takes `count` values and returns a list; `point` completes it."""
    slots = ", ".join(f"v{number}" for number in range(count))
    return _function(
        f"def asked({slots}):\n    rows = run({slots})\n    return shape(rows) if rows else []"
    )


def by_case() -> FunctionType:
    """A function that takes a case and a value, and returns a list; `point` completes it."""
    return _function(
        "def asked(case, value):\n"
        "    ask = run(case)\n"
        "    return shape(rows) if ask and (rows := ask(value)) else []"
    )


def _function(definition: str) -> FunctionType:
    """It gets a copy of the code, since Python tunes that to the globals that it runs with."""
    return FunctionType(_code(definition).replace(), {})


@cache
def _code(definition: str) -> CodeType:
    module = compile(definition, "<string>", "exec")
    return next(each for each in module.co_consts if isinstance(each, CodeType))


def for_case(question: Answer, case: Hashable, *, shaped: bool = True) -> Answer | None:
    """A `by_case` question with its case filled in, or None if no rule can match that case.

    It keeps to the rules that are now in force. Unless `shaped`, it answers as `unshaped` does.
    """
    parts = question.__globals__
    ask: Answer | None = parts["run"](case)
    if ask is None or not shaped:
        return ask
    shape = parts.get("shape", list)
    return lambda value: shape(rows) if (rows := ask(value)) else []


def unshaped(question: Answer) -> Answer:
    """A worded question of two values, giving `attributed` rows: any collection, or None."""
    parts = question.__globals__
    return lambda one, other: parts["run"](one, other)


def point(function: FunctionType, parts: dict[str, Any]) -> None:
    """Give a function the parts that depend on the rules now loaded."""
    function.__globals__.update(parts)


def goal_parts(loaded: Loaded, goal: Goal) -> dict[str, Any]:
    return {
        "run": loaded.backend.prepare([goal.rule], len(goal.given)),
        "Row": row_type(goal.columns),
    }


def relation_parts(
    loaded: Loaded, predicate: Predicate | None, given: tuple[int, ...]
) -> dict[str, Any]:
    if predicate is None:
        return {"run": _nothing}
    return {"run": loaded.backend.prepare([asking(predicate, given)], len(given)), "shape": list}


def derivation_parts(
    loaded: Loaded,
    predicate: Predicate | None,
    given: tuple[int, ...],
    *,
    worded: bool = True,
    only: Callable[[Rule], bool] | None = None,
) -> dict[str, Any]:
    """Unless `worded`, an answer is just an origin, the row's values, and those of any details."""
    if predicate is None:
        return {"run": _nothing}
    if not loaded.planner.is_vetted:
        loaded.planner.rule(asking(predicate, given), tuple(range(len(given))))
    rules = attributed(filter(only, predicate.rules), given, worded=worded)
    run = loaded.backend.prepare(rules, len(given)) if rules else _nothing
    if predicate.facts or predicate.primitive:
        run = partial(_with_stored, run, predicate, given, loaded.budget)
    return {"run": run, "shape": worded_shape(predicate.arity) if worded else list}


def worded_shape(arity: int) -> Callable[[Iterable[Row]], list[tuple[Row, Origin, Row]]]:
    """Splits each `attributed` row into the head, the origin and the values for the sentences."""
    start = arity + 1

    def shape(rows: Iterable[Row]) -> list[tuple[Row, Origin, Row]]:
        return [
            (row[1:start], row[0], row[start : start + len(row[0].names) + len(row[0].details)])
            for row in rows
        ]

    return shape


def asking(predicate: Predicate, given: tuple[int, ...], span: Span | None = None) -> Rule:
    """A rule that takes the `given` positions of a predicate and returns its whole rows."""
    labels = [f"A{place + 1}" for place in range(predicate.arity)]
    span = span or whole("<question>", f"{predicate.name}({', '.join(labels)})")
    args = tuple(Var(label, span) for label in labels)
    atom = Atom(predicate.key, args, span, Call(predicate.name, args, span))
    return Rule(predicate.name, (*(args[place] for place in given), *args), (atom,), span)


def _origin(rule: Rule) -> Origin:
    said = [name for each in (rule.sentence, rule.says) if each for name in each.names]
    place = _file(rule.span), rule.span.line
    keys = tuple([key for key, _ in rule.details])
    return Origin(*place, rule.index, rule.sentence, rule.says, (*dict.fromkeys(said),), keys)


def _file(span: Span) -> str:
    return span.source.portable or span.file


def attributed(rules: Iterable[Rule], given: tuple[int, ...], *, worded: bool) -> list[Rule]:
    """Rules that take the `given` positions, and whose rows are padded to one width.

    A row has the origin, the head, the values for the sentences if `worded`, and the details.
    """
    rows: dict[Rule, list[Operand]] = {}
    for rule in rules:
        origin = _origin(rule)
        said = [Var(name, rule.span) for name in origin.names if worded]
        details = [operand for _, operand in rule.details]
        rows[rule] = [Const(origin, rule.span), *rule.head, *said, *details]
    width = max(map(len, rows.values()), default=0)
    return [
        replace(
            rule,
            head=(
                *[rule.head[place] for place in given],
                *row,
                *[Const(0, rule.span)] * (width - len(row)),
            ),
        )
        for rule, row in rows.items()
    ]


def _with_stored(
    run: Callable[..., Iterable[Row]],
    predicate: Predicate,
    given: tuple[int, ...],
    budget: int,
    *values: Any,
) -> list[Row]:
    rows = list(run(*values))
    try:
        for row in predicate.listed(given, values):
            span = predicate.facts[row]
            rows.append((Origin(_file(span), span.line), *row))
        if predicate.primitive:
            origin = Origin("<primitive>", 0)
            spend = partial(Allowance(budget).spend, whole("<question>"), predicate.name)
            found: dict[Row, Row] = {}
            for row in predicate.primitive.rows(dict(zip(given, values, strict=True)), spend):
                spend(1 if len(found) < LONG_DRAW else LONG_DRAW_STEPS)
                found[row] = (origin, *row)
            rows += found.values()
    except RuleError:
        raise
    except Exception as error:
        raise host_failure(whole("<question>"), predicate.name, predicate.name, error) from error
    return rows


def _nothing(*_: Any) -> list[Row]:
    return []


def _misuse(given: Sequence[str], span: Span, others: dict[str, Any], values: list[Any]) -> None:
    expected = ", ".join(f"`{name}`" for name in given) or "nothing"
    if others:
        raise RuleError.at(
            span, f"`{next(iter(others))}` was given, but this query was prepared for {expected}"
        )
    name = next(name for name, value in zip(given, values, strict=True) if value is _ABSENT)
    raise RuleError.at(span, f"this prepared query needs `{name}` given")
