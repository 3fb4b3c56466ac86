"""What the names in a test file stand for: predicates, states, draws and people."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from folkways.engine.logic import Bundle
from folkways.engine.logic.effects import ENGINE, RELATIONS, as_call, separate, table_of
from folkways.engine.logic.functions import BUILT_IN
from folkways.engine.logic.link import APART, Definition, names_in, signature
from folkways.engine.logic.modules import (
    MODULE_PRIMITIVES,
    enclosing_files,
    means_shipped,
    opened_names,
)
from folkways.engine.logic.program import Change
from folkways.engine.logic.source import Source
from folkways.engine.logic.syntax import (
    Aggregation,
    Arithmetic,
    Call,
    CastId,
    Clause,
    Comparison,
    Const,
    Declaration,
    Disjunction,
    Fact,
    Negation,
    Shape,
    Statement,
    Term,
    Var,
    Written,
)
from folkways.engine.schema import NOBODY, PRIMITIVES, QUESTIONS, Kind

Place = tuple[Any, ...]
"""An argument of a predicate, or a variable of one rule."""
Usage = tuple[str, tuple[Term, ...]]


class Names:
    """Read from the rules as written, so it is at hand even when they lack a predicate.

    `given` has the name and arity of each fact that some test gives.
    """

    def __init__(
        self, bundle: Bundle, statements: Iterable[Statement], given: Collection[tuple[str, int]]
    ) -> None:
        self.defined: set[str] = set()
        self.arities: dict[str, set[int]] = defaultdict(set)
        """Of each name that is `defined`."""
        self.used: set[tuple[str, int]] = set()
        self.own: set[str] = set()
        """The names that the user's files have taken for themselves."""
        self.states: dict[str, Shape] = {}
        """By key, and by the name of the table that effects write."""
        self.draws: dict[str, set[str]] = defaultdict(set)
        """Whether each name is that of a `#chance`, a `#pick` or both."""
        self.ids: set[str] = set()
        """What the rules write after `@`."""
        written = [each for each in statements if isinstance(each, Definition)]
        self._opened = opened_names(bundle, written)
        self._in_modules = names_in(enclosing_files(bundle, written), written)
        extensible = {each.partition("/")[0] for each in bundle.extensible}
        self._enclosed = (self._in_modules | MODULE_PRIMITIVES) - extensible
        definitions, effects = separate(written, given, self._opened, [])
        self.changed = {change.table for change in effects.values()}
        """The tables that effects write."""
        open_to_tests = self._opened.get(bundle.roots[-1], ())
        for each in definitions:
            if not (isinstance(each, Clause) and each in effects):
                self._define(each, open_to_tests)
        is_shipped = bundle.files[bundle.roots[-1]].shipped  # Every name is open to such a file.
        given_here = {
            name
            for name, arity in given
            if name in MODULE_PRIMITIVES and arity == PRIMITIVES[name].arity and not is_shipped
        }
        self.hidden = sorted(given_here - self.own - {*open_to_tests})
        """The engine's primitives that a test's given has hidden, for want of an include."""
        self._built_in = {*BUILT_IN} - self.defined - {name for name, _ in given}
        self._rules = {e: effects.get(e) for e in definitions if isinstance(e, Clause)}
        for rule, change in self._rules.items():
            found = _mentions(rule, is_effect=change is not None)
            self.ids.update(found.ids)
            self.used.update([(name, len(args)) for name, args in found.usages])
            for name, kind in found.draws:
                self.draws[name].add(kind)

    def key(self, name: str, source: Source) -> str:
        """The name, with `@shipped` after it if in this file it is a module's."""
        return name + APART * (name in self._enclosed and means_shipped(name, source, self._opened))

    def opens(self, name: str) -> bool:
        """Whether a module with this name in it is loaded."""
        return name in self._in_modules

    def shape_of(self, fact: Fact) -> Shape | None:
        """None unless the fact is of a `#state`."""
        return self.states.get(self.key(fact.name, fact.span.source))

    def people_in(self, fact: Fact) -> list[Any]:
        """The values that stand where some rule would put a person."""
        name, row = self.key(fact.name, fact.span.source), fact.row
        key = row[1] if len(row) > 1 else None
        return [
            value
            for at, value in enumerate(row)
            if _place(name, len(row), at, key) in self._personal
            and isinstance(value, str)
            and value != NOBODY
        ]

    def _define(self, each: Definition, open_to_tests: Collection[str]) -> None:
        name, source = signature(each)[0], each.span.source
        key = self.key(name, source)
        if key == name or name in open_to_tests:
            self.defined.add(name)
            self.arities[name].add(signature(each)[1])
        declares_primitive = isinstance(each, Declaration) and each.kind == "primitive"
        if key == name and not source.shipped and not declares_primitive:
            self.own.add(name)
        if isinstance(each, Declaration) and each.shape:
            self.states.setdefault(table_of(each), each.shape)
            self.states.setdefault(key, each.shape)
        if isinstance(each, Fact):
            self.ids.update(value for value in each.row if type(value) is CastId)

    @cached_property
    def _personal(self) -> set[Place]:
        shared: dict[Place, list[Place]] = defaultdict(list)
        for rule, change in self._rules.items():
            head, source = rule.head, rule.span.source
            found = _mentions(rule, is_effect=change is not None).usages
            found = [(self.key(n, source), args) for n, args in found if n not in self._built_in]
            found += [("detail", (head, Const(k, head.span), term)) for k, term in rule.details]
            if change:
                found.append(self._row_written(head, change))
            for place, variable in _joins(rule, found):
                shared[place].append(variable)
                shared[variable].append(place)
        return _reachable(self._person_places(), shared)

    def _row_written(self, head: Call, change: Change) -> Usage:
        """The whole row of an effect. The head stands in for a value that it leaves out."""
        key, row = change.table, head.args[1 : 1 + change.width]
        shape = self.states.get(key) or RELATIONS[change.relation]
        if key.endswith(ENGINE):
            key = change.relation + APART * (change.relation in self._enclosed)
        return key, (*row, head)[: len(shape.kinds)]

    def _person_places(self) -> list[Place]:
        questions = [each for each in QUESTIONS.values() if each.introduces_people or each.module]
        people = {
            each.name + APART * bool(each.module): [kind is Kind.PERSON for kind in each.kinds]
            for each in (*PRIMITIVES.values(), *questions)
        }
        # `kin` is standard too, but is made of rules.
        people["kin"] = [True, True]
        for key, shape in self.states.items():
            people[key] = [kind == "person" for kind in shape.kinds]
        return [
            _place(name, len(arguments), at, None)
            for name, arguments in people.items()
            for at, is_person in enumerate(arguments)
            if is_person
        ]


class _Mentions(NamedTuple):
    usages: list[Usage]
    ids: list[str]
    draws: list[tuple[str, str]]


def _mentions(rule: Clause, *, is_effect: bool) -> _Mentions:
    """Found once for each rule that is read, however many files of tests load it."""
    memo, key = rule.span.source.memo, (_mentions, rule)
    if key not in memo:
        head, details = rule.head, [term for _, term in rule.details]
        parts = [*nodes([head, *rule.body]), *nodes(details, are_terms=True)]
        draws = []
        for node, _ in parts:
            match node:
                case Call("#chance", (_, Const(name), *_)):
                    draws.append((name, "#chance"))
                case Aggregation(keys=(Const(name), *_)):
                    draws.append((name, "#pick"))
        called = _usages(each for each in parts if not (is_effect and each[0] is head))
        memo[key] = _Mentions([*called], _ids(parts), draws)
    found: _Mentions = memo[key]
    return found


def usages(conditions: Iterable[Written]) -> Iterator[Usage]:
    """Each predicate that is called, with its arguments. A function's result is its last."""
    return _usages(nodes(conditions))


def ids_in(conditions: Iterable[Written]) -> list[str]:
    """What the conditions write after `@`."""
    return _ids(nodes(conditions))


_Node = tuple[Written | Term, bool]
"""A part of a rule, and whether it stands for a value."""


def nodes(parts: Iterable[Written | Term], *, are_terms: bool = False) -> Iterator[_Node]:
    """These parts and all inside them. `#held` comes as the row that it reads."""
    pending: list[_Node] = [(each, are_terms) for each in parts]
    while pending:
        node, is_term = pending.pop()
        yield node, is_term
        terms: Iterable[Term] = ()
        inner: Iterable[Written] = ()
        match node:
            case Call("#held", (first, *rest)) if row := as_call(first):
                terms, inner = rest, [row]
            case Call():
                terms = node.args
            case Comparison() | Arithmetic():
                terms = node.left, node.right
            case Aggregation():
                terms, inner = (*node.keys, *node.terms), node.body
            case Negation():
                inner = node.body
            case Disjunction():
                inner = [each for branch in node.branches for each in branch]
        pending += [(each, True) for each in terms] + [(each, False) for each in inner]


def _usages(found: Iterable[_Node]) -> Iterator[Usage]:
    for node, is_term in found:
        if isinstance(node, Call) and not node.name.startswith("#"):
            yield node.name, (*node.args, node) if is_term else node.args


def _ids(found: Iterable[_Node]) -> list[str]:
    return [n.value for n, _ in found if isinstance(n, Const) and type(n.value) is CastId]


def _joins(rule: Clause, found: list[Usage]) -> Iterator[tuple[Place, Place]]:
    for name, args in found:
        key = args[1].value if len(args) > 1 and isinstance(args[1], Const) else None
        for at, arg in enumerate(args):
            if isinstance(arg, Var) and arg.name != "_":
                yield _place(name, len(args), at, key), (rule, arg.name)


def _place(name: str, arity: int, at: int, key: Any) -> Place:
    # A detail's value is a person under some keys, such as `to`, and not under others.
    return name, arity, at, key if (name, at) == ("detail", 2) else None


def _reachable(starts: list[Place], shared: dict[Place, list[Place]]) -> set[Place]:
    pending, found = list(starts), set(starts)
    while pending:
        fresh = set(shared[pending.pop()]) - found
        found |= fresh
        pending += fresh
    return found
