"""A `#state` that is never read or never started, or is given a wrong kind of value or a slip."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from folkways.engine.domains import Domain, Domains, of_operand, standard_kinds
from folkways.engine.logic import Problem
from folkways.engine.logic.effects import FOREVER
from folkways.engine.logic.program import (
    HELD,
    Atom,
    Operand,
    Predicate,
    Program,
    Rule,
    call_text,
    states,
)
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Const
from folkways.engine.schema import Kind
from folkways.engine.state.person import Person
from folkways.tools.lint.columns import head_kinds, readings, writers
from folkways.tools.lint.written import misspelling_of, on_one_line, place_in_fact, suggesting
from folkways.worldgen.cast.states import StateRow

_SORTS = {
    Kind.PERSON: "a person",
    Kind.EVENT: "an event",
    Kind.NUMBER: "a number",
    Kind.DAYS: "a number",
}
_WORD = "a word"


def declaration(state: Predicate) -> Span:
    return next(each.span for each in state.declarations if each.shape)


def is_read(program: Program, state: Predicate, tested: Collection[str]) -> bool:
    return state.name in tested or bool(readings(program, state))


def never_read(program: Program, tested: Collection[str]) -> Iterator[Problem]:
    for state in states(program).values():
        if not state.shipped and not is_read(program, state, tested):
            hint = "if your game reads it, give it a test or the comment `% allow unused`"
            yield Problem(declaration(state), f"no rule reads `{state.name}`", hint)


def never_started(program: Program, elsewhere: Collection[str]) -> Iterator[Problem]:
    """`elsewhere` has the names that a cast's columns or some rule test may give rows."""
    for table, state in states(program).items():
        verbs = {rule.change.verb for rule in writers(program, table) if rule.change}
        if not (state.shipped or state.starting or verbs - {"ends"} or state.name in elsewhere):
            assert state.shape
            row = call_text(state.name, [kind.title() for kind in state.shape.kinds])
            yield Problem(
                declaration(state),
                f"nothing starts `{state.name}`: no effect, fact or column of the cast",
                f"write `starts(E, {row}, Days) :- event(E, ...).`; if your game writes it, "
                "give it a test or the comment `% allow never-started`",
            )


def wrong_kinds(program: Program, domains: Domains, rules: Sequence[Rule]) -> Iterator[Problem]:
    """Once for each variable of a rule."""
    for rule in rules:
        found: dict[Operand, Problem] = {}
        for name, operand, held, kind in _demands(program, domains, rule):
            sorts, needed = {_sort(each, kind) for each in held}, _SORTS.get(kind, _WORD)
            if kind is not Kind.ANYTHING and sorts and sorts.isdisjoint({needed, None}):
                text, given = on_one_line(operand.span), " or ".join(sorted(map(str, sorts)))
                message = f"`{text}` is {given}, and `{name}` needs {needed} here"
                hint = "check the order of the arguments"
                if kind is Kind.DAYS:
                    hint = "this is how long it lasts: a number of days, or `forever`"
                found.setdefault(operand, Problem(operand.span, message, hint))
        yield from found.values()


def _demands(
    program: Program, domains: Domains, rule: Rule
) -> Iterator[tuple[str, Operand, Domain, Kind]]:
    """What the rule writes or looks up: the relation, an argument, its domain and the kind due."""
    if rule.change:
        scope = domains.scope(rule.body)
        for operand, kind in zip(rule.head, head_kinds(program, rule.change), strict=True):
            yield rule.change.relation, operand, of_operand(operand, scope), kind
    for body, scope in domains.levels(rule.body, atoms_only=True):
        for atom in (each for each in body if isinstance(each, Atom)):
            state = program.predicates.get(atom.predicate.removeprefix(HELD))
            if state and state.shape:
                outside = {} if body is rule.body else scope
                others = domains.scope(tuple(each for each in body if each is not atom), outside)
                for operand, kind in zip(atom.args, standard_kinds(state), strict=False):
                    yield state.name, operand, of_operand(operand, others), kind


def _sort(held: Any, wanted: Kind) -> str | None:
    """None if it may be whatever is wanted. A game's people can be any words or numbers."""
    if isinstance(held, Kind):
        return None if held is Kind.ANYTHING else _SORTS.get(held, _WORD)
    if isinstance(held, Person):
        return _SORTS[Kind.PERSON]
    if wanted in (Kind.PERSON, Kind.EVENT) or (wanted is Kind.DAYS and held == FOREVER):
        return None
    return _WORD if isinstance(held, str) else _SORTS[Kind.NUMBER]


def near_words(program: Program, domains: Domains, cast: Sequence[StateRow]) -> Iterator[Problem]:
    for table, state in states(program).items():
        rules, atoms = writers(program, table), readings(program, state)
        for place, kind in enumerate(standard_kinds(state)):
            if kind not in (Kind.TEXT, Kind.ANYTHING):
                continue
            written = Counter(row[place] for row in state.starting)
            written.update(row.values[place] for row in cast if row.name == state.name)
            if state.shape and place == state.shape.keys:
                written[state.shape.default] += 1
            in_facts = {row[place]: span for row, span in state.starting.items()}
            starts, looks = list[Operand](), [atom.args[place] for atom in atoms]
            for rule in rules:
                if rule.change and place < rule.change.width:
                    operand = rule.head[1 + place]
                    (looks if rule.change.verb == "ends" else starts).append(operand)
                    if rule.change.verb != "ends":
                        written.update(of_operand(operand, domains.scope(rule.body)))
            for word, meant, span in _slips(written, in_facts, starts, looks):
                message = f"`{word}` is nearly `{meant}`, which `{state.name}` also has here"
                yield suggesting(span, message, meant)


def _slips(
    written: Counter[Any], in_facts: dict[Any, Span], starts: list[Operand], looks: list[Operand]
) -> Iterator[tuple[str, str, Span]]:
    """Of two near words, the less used. One that is both written and looked for is surely meant."""
    in_rules = [each for each in (*starts, *looks) if isinstance(each, Const)]
    sought = Counter(each.value for each in looks if isinstance(each, Const))
    counts = written + sought
    ranks = {
        word: (word in written and word in sought, count, -order)
        for order, (word, count) in enumerate(counts.items())
        if isinstance(word, str)
    }
    common = [word for word in ranks if counts[word] > 1]
    suspects = [(each.value, each.span, ranks) for each in in_rules]
    for word, span, others in (*suspects, *((w, s, common) for w, s in in_facts.items())):
        if word in ranks and not ranks[word][0] and (others is ranks or counts[word] == 1):
            likelier = [other for other in others if ranks[other] > ranks[word]]
            if meant := misspelling_of(word, likelier):
                yield word, meant, span if others is ranks else place_in_fact(span, word)
