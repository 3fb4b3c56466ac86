"""Rule programs as data, and their text. Shares nothing with the engine's own syntax tree."""

from dataclasses import dataclass
from itertools import product

NUMBERS = (0, 1, 2, 3)
NAMES = ("ann", "bob", "cy")
# The kinds of column. An "open" one holds any number, such as a sum, so it cannot be listed.
DOMAINS = {"number": NUMBERS, "name": NAMES, "open": NUMBERS}


def wrap(value):
    """The host function that folds arithmetic back into NUMBERS, so that recursion ends."""
    return int(value) % len(NUMBERS) if isinstance(value, int | float) else 0


def listed(items):
    return ", ".join(map(str, items))


@dataclass(frozen=True)
class Var:
    name: str

    def __str__(self):
        return self.name


ANY = Var("_")


@dataclass(frozen=True)
class Sum:
    """Arithmetic: one of + - * /."""

    op: str
    left: object
    right: object

    def __str__(self):
        return f"({self.left} {self.op} {self.right})"


@dataclass(frozen=True)
class Call:
    """`wrap`, a built-in function, or a predicate used as a function."""

    name: str
    args: tuple

    def __str__(self):
        return f"{self.name}({listed(self.args)})"


@dataclass(frozen=True)
class Atom:
    name: str
    args: tuple

    def __str__(self):
        return f"{self.name}({listed(self.args)})" if self.args else self.name


@dataclass(frozen=True)
class Compare:
    op: str
    left: object
    right: object

    def __str__(self):
        return f"{self.left} {self.op} {self.right}"


@dataclass(frozen=True)
class Chance:
    probability: object
    keys: tuple  # the first names the draw

    def __str__(self):
        return f"#chance({self.probability}, {listed(self.keys)})"


@dataclass(frozen=True)
class Not:
    body: tuple

    def __str__(self):
        if len(self.body) == 1 and isinstance(self.body[0], Atom):
            return f"not {self.body[0]}"
        return f"not ({listed(self.body)})"


@dataclass(frozen=True)
class Or:
    branches: tuple

    def __str__(self):
        return "(" + " or ".join(f"({listed(branch)})" for branch in self.branches) + ")"


@dataclass(frozen=True)
class Aggregate:
    result: object
    op: str
    terms: tuple
    body: tuple
    keys: tuple = ()  # those of a pick

    def __str__(self):
        word = Atom(self.op, self.keys)
        return f"{self.result} = #{word} {{ {listed(self.terms)} : {listed(self.body)} }}"


@dataclass(frozen=True)
class Rule:
    """`body` is in an order that binds each variable before its use; `written` is shuffled."""

    head: Atom
    body: tuple
    written: tuple

    def __str__(self):
        return f"{self.head} :- {listed(self.written)}."


@dataclass(frozen=True)
class Predicate:
    name: str
    kinds: tuple
    needs: tuple = ()  # positions that must be given
    rows: tuple = ()  # its listed facts, or what its primitive answers
    modes: tuple = ()  # a primitive's; empty for the rest
    level: int = 0  # its stratum


@dataclass(frozen=True)
class Question:
    """A goal, in binding order, with values for some of its variables."""

    body: tuple
    given: dict
    free: tuple

    def __str__(self):
        return listed(self.body)


@dataclass(frozen=True)
class Program:
    predicates: dict
    rules: tuple
    questions: tuple
    fits_clingo: bool
    seed: int

    def lines(self):
        """One statement a line: the rules first, then facts as atoms, then declarations."""
        own = [p for p in self.predicates.values() if not p.modes]
        facts = [Atom(p.name, row) for p in own for row in p.rows]
        return [*self.rules, *facts, *(f"#defined {p.name}/{len(p.kinds)}" for p in own)]

    def __str__(self):
        return "".join(f"{x}\n" if isinstance(x, Rule) else f"{x}.\n" for x in self.lines())

    def starts(self, rule):
        """Every way to give the arguments that a rule's predicate needs."""
        predicate = self.predicates[rule.head.name]
        needed = {
            rule.head.args[i].name: DOMAINS[predicate.kinds[i]]
            for i in predicate.needs
            if isinstance(rule.head.args[i], Var)
        }
        return [dict(zip(needed, values, strict=True)) for values in product(*needed.values())]


def variables(node):
    """The names of the variables anywhere in a term, a condition or a tuple of them."""
    if isinstance(node, Var):
        return [] if node == ANY else [node.name]
    if isinstance(node, tuple):
        return list(dict.fromkeys(name for part in node for name in variables(part)))
    if hasattr(node, "__dataclass_fields__"):
        return variables(tuple(vars(node).values()))
    return []
