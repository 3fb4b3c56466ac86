"""The arguments of each `#state` and of the engine's relations: who writes them, and who reads."""

from collections import defaultdict

from folkways.engine.domains import STATE_KINDS, standard_kinds
from folkways.engine.logic.effects import ENGINE
from folkways.engine.logic.program import (
    HELD,
    Atom,
    Change,
    Predicate,
    Program,
    Rule,
    names,
    states,
)
from folkways.engine.schema import PRIMITIVES, Kind

_AFTER_THE_ROW = {"starts": [Kind.DAYS], "ends": [], "adds": [Kind.NUMBER, Kind.DAYS]}


def effects(program: Program) -> list[tuple[Predicate, Change]]:
    """The internal predicates that gather the effect rules."""
    ruled = (each for each in program.predicates.values() if each.rules)
    return [(each, change) for each in ruled if (change := each.rules[0].change)]


def head_kinds(program: Program, change: Change) -> list[Kind]:
    """What each argument of an effect's flat head must be."""
    if change.table.endswith(ENGINE):
        row = list(PRIMITIVES[change.relation].kinds)
    elif state := states(program).get(change.table):
        row = standard_kinds(state)
    else:
        row = [STATE_KINDS["any"]] * change.width
    if change.relation == "history":
        row[-1] = Kind.ANYTHING
    return [Kind.ANYTHING, *row[: change.width], *_AFTER_THE_ROW[change.verb]]


def writers(program: Program, table: str) -> list[Rule]:
    """The effect rules for a table."""
    if "effect rules" not in program.memo:
        program.memo["effect rules"] = [rule for rule in program.rules if rule.change]
    return [rule for rule in program.memo["effect rules"] if rule.change.table == table]


def readings(program: Program, state: Predicate) -> list[Atom]:
    """The conditions that read a state, leaving out those made for an `ends` with wildcards."""
    if "readings" not in program.memo:
        program.memo["readings"] = by_key = defaultdict(list)
        for each in (each for rule in program.rules for each in rule.conditions):
            if isinstance(each, Atom):
                by_key[each.predicate.removeprefix(HELD)].append(each)
    return [each for each in program.memo["readings"][state.key] if not _finds_rows_to_end(each)]


def _finds_rows_to_end(atom: Atom) -> bool:
    return any(name.startswith("_#any") for name in names(atom.args))
