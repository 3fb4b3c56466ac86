"""Tells the clauses that are effects from ordinary ones, and gives each a flat head.

`starts(E, jailed(P), 30)` becomes `starts(E, P, 30)`, with a `Change` that says what it writes. A
clause is an effect only if its second argument names a `#state` or one of the engine's relations,
so a user's own `starts/3` keeps its meaning.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from folkways.engine.logic.errors import Mend, Problem, RuleError
from folkways.engine.logic.kinds import misfit
from folkways.engine.logic.link import APART, Definition, signature
from folkways.engine.logic.modules import Opened, include_hint, including, means_shipped
from folkways.engine.logic.program import Change, call_text
from folkways.engine.logic.source import Source
from folkways.engine.logic.syntax import Call, Clause, Const, Declaration, Fact, Shape, Term, Var

FOUNDING, FOREVER = "founding", "forever"
ENGINE = "@engine"
"""Ends the name of the table of one of the engine's own relations."""
PERSON, ROLE, SPOUSE, STOCK = (name + ENGINE for name in ("person", "role", "spouse", "stock"))
RELATIONS = {
    "person": Shape(("person",)),
    "spouse": Shape(("person", "person")),
    "role": Shape(("person", "word"), valued=True),
    "trait": Shape(("person", "word")),
    "link": Shape(("person", "person", "word")),
    "history": Shape(("person", "person", "word", "number", "any")),
    "stock": Shape(("person", "word", "number"), valued=True),
}
"""The engine's own relations that effects can change."""
TIMED = ("person", "spouse", "role", "trait")
"""Those among them whose rows last for some days as a `#state`'s do, and that `#held` reads."""
BELIEFS = "believes" + APART
"""The table of the state that `<core/knowledge>` declares."""

_AFTER_THE_ROW = {"starts": ("Days",), "ends": (), "adds": ("Amount", "Days")}

Effects = dict[Clause, Change]


@dataclass(frozen=True, slots=True)
class _Target:
    name: str
    table: str
    shape: Shape
    declared_in: Source | None = None


def table_of(declaration: Declaration) -> str:
    """The name under which a `#state`'s rows are kept, whatever other files are loaded."""
    return declaration.name + APART * declaration.span.source.shipped


def separate(
    definitions: Sequence[Definition],
    taken: Iterable[tuple[str, int]],
    opened: Opened,
    problems: list[Problem],
) -> tuple[list[Definition], Effects]:
    """The definitions in order, with each effect's clause rewritten; and those clauses.

    `taken` has the names and arities that the game's primitives and the given facts use.
    """
    targets = _Targets(definitions, taken, opened)
    kept: list[Definition] = []
    effects: Effects = {}
    for each in definitions:
        if isinstance(each, Declaration):
            if each.kind == "replace" and (replaced := targets.state(each.name, each.span.source)):
                for earlier, change in list(effects.items()):
                    if (
                        change.table == replaced.table
                        and earlier.span.source.scope is not each.span.source
                    ):
                        del effects[earlier]
                        kept.remove(earlier)
            kept.append(each)
            continue
        try:
            clause, target = targets.of(each)
            if clause and target:
                memo, key = each.span.source.memo, (separate, each)
                if key not in memo or memo[key][0] != target:
                    if key in memo:
                        memo.pop(memo[key][1], None)
                    memo[key] = target, *_flat(clause, target)
                _, each, change = memo[key]
                effects[each] = change
            kept.append(each)
        except RuleError as error:
            problems += error.problems
    return kept, effects


def with_advice(problem: Problem, clause: Clause) -> Problem:
    """A better fault, where an effect was meant for a predicate that no effect can change."""
    head = clause.head
    row = head.args[1] if head.name in _AFTER_THE_ROW and len(head.args) > 1 else None
    if not isinstance(row, Call) or problem.span != row.span:
        return problem
    hint = f"effects change a `#state`, or one of {', '.join(RELATIONS)}; `pays` moves money"
    message = f"`{head.name}` cannot change `{row.name}`"
    hint = include_hint(row.name, states_only=True) or hint
    return Problem(row.span, message, hint, including(row.name, states_only=True))


class _Targets:
    def __init__(
        self, definitions: Sequence[Definition], taken: Iterable[tuple[str, int]], opened: Opened
    ) -> None:
        self._opened = opened
        self._taken = {each for each in taken if each[0] in RELATIONS}
        self._states: dict[tuple[str, bool], _Target] = {}
        for each in definitions:
            name, source = signature(each)[0], each.span.source
            if name in RELATIONS and not means_shipped(name, source, opened):
                self._taken.add(signature(each))
            if isinstance(each, Declaration) and each.shape:
                target = _Target(name, table_of(each), each.shape, source)
                self._states.setdefault((name, source.shipped), target)

    def state(self, name: str, source: Source) -> _Target | None:
        found = self._states.get((name, means_shipped(name, source, self._opened)))
        own = None if found or source.shipped else self._states.get((name, False))
        # A user can declare a name that a module opens, such as `sees`, to be a `#state`.
        if own and own.declared_in and means_shipped(name, own.declared_in, self._opened):
            return own
        return found

    def of(self, written: Clause | Fact) -> tuple[Clause | None, _Target | None]:
        """If this is an effect, its clause and what it changes."""
        (name, arity), span = signature(written), written.span
        if name in _AFTER_THE_ROW and arity > 1:
            if isinstance(written, Fact):
                head = Call(name, tuple([Const(value, span) for value in written.row]), span)
                written = Clause(head, (), span)
            if row := as_call(written.head.args[1]):
                return written, self.state(row.name, span.source) or self._relation(row)
        elif isinstance(written, Clause) and (target := self.state(name, span.source)):
            # A module's own rule gives rows that hold without being stored.
            is_modules_own = span.source.shipped and span.source.scope is target.declared_in
            return (None, None) if is_modules_own else (_starting(written), target)
        return None, None

    def _relation(self, row: Call) -> _Target | None:
        shape, count = RELATIONS.get(row.name), len(row.args)
        if shape is None:
            return None
        taken: Collection[tuple[str, int]] = () if row.span.source.shipped else self._taken
        if row.name == "stock":  # It is newer than users' files, so any `stock` of theirs wins.
            own = any(name == row.name for name, _ in taken)
            fits = count in (2, 3) and (
                not own or means_shipped(row.name, row.span.source, self._opened)
            )
        else:  # With one argument fewer than some predicate has, it is a call of a function.
            fits = count == len(shape.kinds) and (row.name, count + 1) not in taken
        return _Target(row.name, row.name + ENGINE, shape) if fits else None


def as_call(term: Term) -> Call | None:
    """The row that a term writes out. One with no arguments is a bare word."""
    if isinstance(term, Const) and type(term.value) is str:
        return Call(term.value, (), term.span)
    return term if isinstance(term, Call) else None


def _starting(clause: Clause) -> Clause:
    """A fact for a `#state` that has a sentence or works something out, as a founding rule."""
    head, span = clause.head, clause.head.span
    if clause.body:
        row = head.span.text
        raise RuleError.at(
            head.name_span,
            f"`{head.name}` is a `#state`, so no rule can derive it",
            f"an event changes it: write `starts(E, {row}, forever) :- event(E, ...).`",
        )
    args = (Const(FOUNDING, span), head, Const(FOREVER, span))
    return replace(clause, head=Call("starts", args, span))


def _flat(clause: Clause, target: _Target) -> tuple[Clause, Change]:
    verb, (event, written, *rest) = clause.head.name, clause.head.args
    row, shape, after = as_call(written), target.shape, _AFTER_THE_ROW[clause.head.name]
    assert row
    args, arity = list(row.args), len(shape.kinds)
    if verb == "adds" and not (shape.valued and shape.kinds[-1] == "number"):
        hint = "use `starts`, or add to a state such as `#state heat(person) -> number = 0.`"
        raise RuleError.at(row.span, f"`{row.name}` has no number to add to", hint)
    if verb != "starts" and shape.valued and len(args) == arity and _is_wildcard(args[-1]):
        args.pop()
    widths = {"starts": (arity,), "ends": (arity, shape.keys), "adds": (shape.keys,)}[verb]
    if len(rest) != len(after) or len(args) not in widths:
        model = call_text(row.name, [kind.title() for kind in shape.kinds[: widths[0]]])
        place = row.span if len(rest) == len(after) else clause.head.span
        hint = f"write `{call_text(verb, ['E', model, *after])}`"
        raise RuleError.at(place, f"`{verb}` of `{row.name}` has the wrong arguments", hint)
    if isinstance(event, Const) and event.value != FOUNDING:
        message = "an effect comes of an event, or of `founding`"
        raise RuleError.at(event.span, message, "write `E` here, and `event(E, ...)` in the body")
    if (verb, target.table) == ("starts", "history" + ENGINE):
        args[-1] = Const("none", args[-1].span)  # The element's event is always the effect's own.
    for term, kind in (
        *zip(args, shape.kinds, strict=False),
        *zip(rest[:-1], ["number"], strict=False),
    ):
        if isinstance(term, Const) and (expected := misfit(kind, term.value)):
            raise RuleError.at(term.span, f"`{row.name}` needs {expected} here")
    if rest:
        _check_days(rest[-1], lasting_only=target.table == STOCK)
    body = clause.body
    places: tuple[int, ...] = ()
    if blanks := [arg for arg in args if _is_wildcard(arg)]:
        if verb != "ends":
            message = f"`{verb}` needs a whole row, and `_` could be anything"
            raise RuleError.at(blanks[0].span, message, "give it a value")
        if shape.valued and len(args) == arity and target.table != STOCK:
            # No condition can find a value that another covers, so the host looks for these rows.
            places = tuple([n for n, arg in enumerate(args) if arg in blanks])
            args = [Const("_", arg.span) if arg in blanks else arg for arg in args]
        else:
            args = [Var(f"_#any{n}", a.span) if a in blanks else a for n, a in enumerate(args)]
            body += (_stored_rows(replace(row, args=tuple(args)), target),)
    head = Call(verb, (event, *args, *rest), clause.head.span)
    return replace(clause, head=head, body=body), Change(
        verb, row.name, target.table, len(args), places
    )


def _stored_rows(row: Call, target: _Target) -> Call:
    """The condition that finds the rows which an `ends` with wildcards means."""
    anything = Var("_", row.span)
    row = replace(row, args=(*row.args, anything)[: len(target.shape.kinds)])
    return (
        row if target.shape.default is None else Call("#held", (row, anything, anything), row.span)
    )


def _check_days(days: Term, *, lasting_only: bool) -> None:
    if not isinstance(days, Const) or days.value == FOREVER:
        return
    if lasting_only:
        raise RuleError.at(
            days.span, "goods change hands for good", "write `forever`", Mend("forever", days.span)
        )
    if misfit("number", days.value) or days.value < 0:
        raise RuleError.at(days.span, "expected a number of days, or `forever`")


def _is_wildcard(term: Term) -> bool:
    return isinstance(term, Var) and term.name == "_"
