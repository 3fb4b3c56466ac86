"""Answers to the engine that hold a word for a number, the reverse, or a number out of range."""

from collections.abc import Iterator

from folkways.engine.domains import Domain, Domains, domains_of, kinds, market_state, of_operand
from folkways.engine.logic import Problem
from folkways.engine.logic.program import Atom, Predicate, Program, Rule, operands, states
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Const, Var
from folkways.engine.schema import MAX_DAYS, QUESTIONS, Argument, Kind
from folkways.tools.lint.analysis import once_a_rule
from folkways.tools.lint.columns import writers
from folkways.tools.lint.questions import engine_questions
from folkways.tools.lint.words import Place, constants_at


def unusable_answers(program: Program, domains: Domains) -> Iterator[Problem]:
    """Constants that the engine could not use on the day that their rule first fires."""
    for predicate, _ in engine_questions(program):
        for place in range(predicate.arity):
            for values, span in _answers(predicate, place, domains):
                faults = [_fault(value, span, predicate.name, place) for value in values]
                if all(faults) and faults[0]:
                    yield faults[0]
    yield from _unusable_shocks(program)


def _unusable_shocks(program: Program) -> Iterator[Problem]:
    """The numbers that effects and facts would start in a state that the market reads."""
    for table, state in states(program).items():
        if not (signature := market_state(table)) or signature.kinds[-1] is not Kind.NUMBER:
            continue
        started = [r for r in writers(program, table) if r.change and r.change.verb == "starts"]
        terms = [rule.head[signature.arity] for rule in started]
        constants = [(each.value, each.span) for each in terms if isinstance(each, Const)]
        for value, span in (*constants, *constants_at(state, signature.arity - 1)):
            if need := _unmet_need(value, signature.arguments[-1]):
                yield Problem(span, f"`{state.name}` needs {need} here, not `{value}`")


def unusable_entries(program: Program) -> Iterator[Problem]:
    """The same in the tables that answers are copied from, where a join may yet pass them by."""
    for predicate, _ in engine_questions(program):
        for place in range(predicate.arity):
            for key, column in _copied_from(program, (predicate.key, place)):
                for value, span in constants_at(program.predicates[key], column):
                    if fault := _fault(value, span, predicate.name, place):
                        yield fault


def _copied_from(program: Program, answer: Place) -> list[Place]:
    """The arguments whose values reach this one with no test on the way."""
    found = [answer]
    for key, place in found:
        for rule in program.predicates[key].rules:
            source = _sources(rule, domains_of(program))[place]
            if source and source not in found:
                found.append(source)
    return found[1:]


@once_a_rule
def _sources(rule: Rule, _: Domains) -> Iterator[Place | None]:
    """For each argument of the head, the argument that it is copied from untested, if any."""
    for value in rule.head:
        uses = [each for each in rule.conditions if value in operands(each)]
        if len(uses) == 1 and isinstance(atom := uses[0], Atom) and atom in rule.body:
            is_untested = all(isinstance(arg, Var) for arg in atom.args)
            yield (atom.predicate, atom.args.index(value)) if is_untested else None
        else:
            yield None


def _fault(value: object, span: Span, name: str, place: int) -> Problem | None:
    argument = QUESTIONS[name].arguments[place]
    if need := _unmet_need(value, argument):
        message = f"argument {place + 1} of `{name}` must be {need}, not `{value}`"
        return Problem(span, message, f"this is the `{argument.name}` of {QUESTIONS[name]}")
    return None


def _answers(
    predicate: Predicate, place: int, domains: Domains
) -> Iterator[tuple[list[object], Span]]:
    """For each fact and rule, all the values that it can put there, if they are known."""
    yield from (([value], span) for value, span in constants_at(predicate, place))
    for rule in predicate.rules:
        if isinstance(arg := rule.head[place], Var):
            held = _head_domains(rule, domains)[place]
            if held and not kinds(held):
                yield sorted(held, key=str), arg.span


@once_a_rule
def _head_domains(rule: Rule, domains: Domains) -> list[Domain]:
    scope = domains.scope(rule.body)
    return [of_operand(arg, scope) for arg in rule.head]


def _unmet_need(value: object, argument: Argument) -> str | None:
    """What the argument must be, in words, unless this value will do."""
    match argument.kind:
        case Kind.PERSON | Kind.EVENT | Kind.ANYTHING:
            return None
        case Kind.DAYS:
            if value == "forever" or (isinstance(value, int | float) and 0 <= value <= MAX_DAYS):
                return None
            return f"`forever` or a number of days, 0 to {MAX_DAYS:,}"
        case Kind.NUMBER:
            if not isinstance(value, int | float):
                return "a number"
            if value < argument.least:
                return f"at least {argument.least:,}"
            return f"at most {argument.most:,}" if value > argument.most else None
    return None if isinstance(value, str) else "a name"
