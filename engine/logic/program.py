"""A checked program: what the planner, both back ends and the explanations work from.

Every argument is a variable or a constant. Nested terms have become conditions of their own, put
just before the condition that held them, and names are resolved to keys of `Program.predicates`.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from folkways.engine.logic.dice import Dice, Draw
from folkways.engine.logic.primitives import MODEST, Primitive
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Block, Const, Declaration, Sentence, Shape, Var, Written
from folkways.engine.logic.values import PLAIN_NUMBERS, Values

Operand = Var | Const
Row = tuple[Any, ...]
HELD = "#held "
_FEW_FACTS = 500


@dataclass(frozen=True, slots=True, eq=False)
class Atom:
    """A predicate holds of `args`. Written as a function, its result is the last of them."""

    predicate: str
    args: tuple[Operand, ...]
    span: Span
    written: Written
    as_function: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Compare:
    """`left op right`. With `=`, one side may be unbound, and then takes the other's value."""

    op: str
    left: Operand
    right: Operand
    span: Span
    written: Written


@dataclass(frozen=True, slots=True, eq=False)
class Compute:
    """`result = op(args)`, which binds `result` or, if that is known already, tests it.

    `op` is an arithmetic operator, or the name of a built-in function.
    """

    op: str
    args: tuple[Operand, ...]
    result: Operand
    span: Span
    written: Written


@dataclass(frozen=True, slots=True, eq=False)
class Chance:
    """`#chance(probability, draw, keys)`, which only tests."""

    probability: Operand
    draw: Draw
    keys: tuple[Operand, ...]
    span: Span
    written: Written


@dataclass(frozen=True, slots=True, eq=False)
class Not:
    """`body` has no solution. The `outer` variables are bound first; the rest are its own."""

    body: "Conditions"
    outer: tuple[str, ...]
    span: Span
    written: Written


@dataclass(frozen=True, slots=True, eq=False)
class Or:
    """Some branch holds. It binds every `outer` variable; the rest are a branch's own."""

    branches: "tuple[Conditions, ...]"
    outer: tuple[str, ...]
    span: Span
    written: Written


@dataclass(frozen=True, slots=True, eq=False)
class Aggregate:
    """`result = #kind { terms : body }`, binding or testing. `outer` variables are bound first.

    A `#pick` also has a `draw` and its `keys`, whose variables are among the `outer` ones.
    """

    kind: str
    terms: tuple[Operand, ...]
    body: "Conditions"
    result: Operand
    outer: tuple[str, ...]
    span: Span
    written: Written
    draw: Draw | None = None
    keys: tuple[Operand, ...] = ()


Condition = Atom | Compare | Compute | Chance | Not | Or | Aggregate
Conditions = tuple[Condition, ...]


@dataclass(frozen=True, slots=True)
class Change:
    """What a `starts`, `ends` or `adds` rule writes: `width` arguments of a row of `relation`.

    Its head is the event, those arguments, and then the amount and the days, if it has them.
    `table` is the name under which the rows are kept.
    """

    verb: str
    relation: str
    table: str
    width: int
    blanks: tuple[int, ...] = ()
    """For an `ends` of one value under many keys: the places in the row that can be anything."""

    @property
    def key(self) -> str:
        """The key of the predicate that gathers the rules which make this change."""
        return f"{self.verb} {self.table}/{self.width}{''.join(f'_{n}' for n in self.blanks)}"

    def written(self, head: Sequence[str]) -> str:
        args = ["_" if n in self.blanks else head[n + 1] for n in range(self.width)]
        row = call_text(self.relation, args)
        return call_text(self.verb, [head[0], row, *head[self.width + 1 :]])


@dataclass(frozen=True, slots=True, eq=False)
class Rule:
    """`name(head) :- body`. `index` is its place in `Program.rules`, or -1 for a goal."""

    name: str
    head: tuple[Operand, ...]
    body: Conditions
    span: Span
    index: int = -1
    sentence: Sentence | None = None
    says: Sentence | None = None
    details: tuple[tuple[str, Operand], ...] = ()
    """Those written after `with`."""
    change: Change | None = None
    is_story: bool = False
    """Whether it was written after `#story`."""
    conditions: Conditions = field(init=False, repr=False)
    """Those of the body at any depth, in written order."""
    uses: tuple[str, ...] = field(init=False, repr=False)
    """The key of the predicate that each atom among them calls."""

    def __post_init__(self) -> None:
        conditions = tuple(walk(self.body))
        uses = tuple([each.predicate for each in conditions if type(each) is Atom])
        object.__setattr__(self, "conditions", conditions)
        object.__setattr__(self, "uses", uses)


@dataclass(frozen=True, slots=True, eq=False)
class Goal:
    """A query, as a rule whose head is the `given` variables and then the `columns`."""

    rule: Rule
    given: tuple[str, ...]
    columns: tuple[str, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Predicate:
    """The union of its listed facts, its primitive's rows and what its rules derive.

    `key` is the name, except that a shipped predicate hidden by a user's own is `name@shipped`.
    A `#state` has a `shape`, and the facts written for it are its `starting` rows. Beside it is
    the predicate `#held key`, whose name is `#held name`.
    """

    key: str
    name: str
    arity: int
    facts: Mapping[Row, Span]
    rules: tuple[Rule, ...]
    primitive: Primitive | None
    declarations: tuple[Declaration, ...]
    shipped: bool
    shape: Shape | None = None
    starting: Mapping[Row, Span] = field(default_factory=dict)
    _indexes: dict[tuple[int, ...], dict[Row, list[Row]]] = field(default_factory=dict, repr=False)

    @property
    def declared_modes(self) -> tuple[str, ...]:
        """The marks of its `#primitive` declarations."""
        return tuple(each.marks for each in self.declarations if each.marks is not None)

    @property
    def numeric(self) -> tuple[int, ...]:
        """The places at which every listed fact has a `MODEST` number, if there are only a few."""
        columns = zip(*self.facts, strict=True) if len(self.facts) <= _FEW_FACTS else ()
        return tuple(
            place
            for place, column in enumerate(columns)
            if all(type(each) in PLAIN_NUMBERS and abs(each) < MODEST for each in column)
        )

    @property
    def internal(self) -> bool:
        """Whether it was made for `#held` or for effects, so that no rule can name it."""
        return " " in self.key

    def written(self, args: Sequence[str]) -> str:
        """A row of it, as it would be typed."""
        if self.rules and (change := self.rules[0].change):
            return change.written(args)
        if self.name.startswith(HELD):
            return call_text("#held", [call_text(self.name[len(HELD) :], args[:-2]), *args[-2:]])
        return call_text(self.name, args)

    def listed(self, given: tuple[int, ...], values: Row) -> Sequence[Row]:
        """The listed facts that have `values` at the positions `given`."""
        if given not in self._indexes:
            index: dict[Row, list[Row]] = {}
            for row in self.facts:
                index.setdefault(tuple([row[place] for place in given]), []).append(row)
            self._indexes[given] = index
        return self._indexes[given].get(values, ())


@dataclass(frozen=True, slots=True, eq=False)
class Program:
    """`component` numbers the predicates so that each depends only on its own number and lower.

    Predicates share a number when they are recursive through each other; `not` and aggregates
    reach only lower ones. `depth` is the longest chain of predicates that use one another.
    """

    predicates: Mapping[str, Predicate]
    rules: tuple[Rule, ...]
    component: Mapping[str, int]
    recursive: frozenset[str]
    depth: int
    values: Values
    blocks: tuple[Block, ...]
    opened: Mapping[str, frozenset[str]]
    """By a file's name in its bundle, the names that the modules which it includes open to it."""
    cast: Mapping[str, Any] | None
    """Whom each `@id` stands for. With None, an id is a plain word."""
    dice: Dice
    memo: dict[str, Any] = field(default_factory=dict, init=False, repr=False)
    """Where an analysis of the program keeps its result."""


def states(program: Program) -> dict[str, Predicate]:
    """Each `#state`, by the name of its table."""
    declared = (each for each in program.predicates.values() if each.shape)
    return {p.primitive.table: p for p in declared if p.primitive and p.primitive.table}


def call_text(name: str, args: Iterable[str]) -> str:
    inside = ", ".join(args)
    return f"{name}({inside})" if inside else name


def names(operands: Iterable[Operand]) -> list[str]:
    """The names of the variables among `operands`."""
    return [operand.name for operand in operands if isinstance(operand, Var)]


def operands(condition: Condition) -> tuple[Operand, ...]:
    """A condition's own arguments, without those of the conditions inside it."""
    match condition:
        case Atom():
            return condition.args
        case Compare():
            return condition.left, condition.right
        case Compute():
            return *condition.args, condition.result
        case Chance():
            return condition.probability, *condition.keys
        case Aggregate():
            return *condition.keys, *condition.terms, condition.result
    return ()


def bodies(condition: Condition) -> tuple[Conditions, ...]:
    """The groups of conditions directly inside a condition."""
    if isinstance(condition, Or):
        return condition.branches
    return (condition.body,) if isinstance(condition, Not | Aggregate) else ()


def walk(body: Conditions) -> Iterator[Condition]:
    """Every condition of a body, at any depth, in written order."""
    for condition in body:
        yield condition
        if type(condition) is not Atom:
            for inner in bodies(condition):
                yield from walk(inner)


def variables(condition: Condition) -> list[str]:
    """The variables that a condition shares with its neighbours. All are bound once it holds."""
    if type(condition) is Atom:
        return [arg.name for arg in condition.args if type(arg) is Var]
    if isinstance(condition, (Not, Or)):
        return list(condition.outer)
    if isinstance(condition, Aggregate):
        return [*condition.outer, *names([condition.result])]
    return names(operands(condition))
