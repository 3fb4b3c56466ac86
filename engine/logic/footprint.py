"""Which primitives a predicate can read, and through which of its own arguments."""

from dataclasses import dataclass
from typing import Any

from folkways.engine.logic.functions import CONCAT
from folkways.engine.logic.program import Atom, Compute, Operand, Program, Row, Rule, names, walk
from folkways.engine.logic.syntax import Const

Tie = int | Const | None


@dataclass(frozen=True, slots=True)
class Use:
    """One way in which a primitive is read.

    For each argument, `positions` has the head position that it always equals, and `constants` the
    value that it always has; either is None where there is none.
    """

    name: str
    arity: int
    standard: bool
    positions: tuple[int | None, ...]
    constants: tuple[Any, ...]
    table: str | None = None
    """For a `#state`, or `#held` of one: the name under which its rows are kept."""


_LABELS = Use("#label", 1, False, (None,), (None,))
"""`concat` reads the labels of objects, which can change with no record of it."""


def footprint(program: Program, rule: Rule, given: Row = ()) -> tuple[Use, ...]:
    """A rule's rows can change only when a row of a primitive changes that fits one of these uses.

    `given` has values for the rule's first arguments. Positions are counted from after those.
    """
    fixed = [Const(value, rule.span) for value in given]
    queue = list(dict.fromkeys(_reached(rule, (*fixed, *range(len(rule.head) - len(fixed))))))
    seen = set(queue)
    uses: list[Use] = []
    labelled = _reads_labels(rule)
    for key, ties in queue:
        predicate = program.predicates[key]
        if predicate.primitive:
            positions = tuple(tie if isinstance(tie, int) else None for tie in ties)
            constants = tuple(tie.value if isinstance(tie, Const) else None for tie in ties)
            uses.append(
                Use(
                    predicate.name,
                    predicate.arity,
                    predicate.primitive.standard,
                    positions,
                    constants,
                    predicate.primitive.table,
                )
            )
        for inner in predicate.rules:
            labelled = labelled or _reads_labels(inner)
            for reached in _reached(inner, ties):
                if reached not in seen:
                    seen.add(reached)
                    queue.append(reached)
    return (*uses, *[_LABELS] * labelled)


def _reads_labels(rule: Rule) -> bool:
    return any(
        isinstance(each, Compute) and each.op == CONCAT and names(each.args)
        for each in walk(rule.body)
    )


def _reached(rule: Rule, ties: tuple[Tie, ...]) -> list[tuple[str, tuple[Tie, ...]]]:
    tied: dict[Operand, Tie] = {}
    for arg, tie in zip(rule.head, ties, strict=True):
        if isinstance(arg, Const):
            if isinstance(tie, Const) and tie != arg:
                return []
        elif tied.get(arg) is None:
            tied[arg] = tie
    return [
        (
            atom.predicate,
            tuple(arg if isinstance(arg, Const) else tied.get(arg) for arg in atom.args),
        )
        for atom in walk(rule.body)
        if isinstance(atom, Atom)
    ]
