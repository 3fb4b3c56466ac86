"""Likely slips in a typed goal, and in the user's rules that its answer rests on."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from folkways.engine.domains import Domain, kinds, listed_actions, values_of
from folkways.engine.logic import RuleError
from folkways.engine.logic.check import check_goal
from folkways.engine.logic.parse import parse_goal
from folkways.engine.logic.program import Rule
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Call, Const, Var
from folkways.engine.logic.words import is_name, is_variable
from folkways.engine.schema import NOBODY, Kind
from folkways.tools.console.subject import Subject
from folkways.tools.lint.arithmetic import text_as_number
from folkways.tools.lint.findings import Finding
from folkways.tools.lint.misreadings import in_conditions
from folkways.tools.lint.unused import reached_from
from folkways.tools.lint.variables import looks_like_variable
from folkways.tools.lint.written import nodes, slip_for
from folkways.tools.spelling import words_of


def doubts(subject: Subject, goal: Span, answered: bool) -> Iterator[str]:
    """Names that were taken for variables, and misspelt words that left the goal unanswered."""
    written = list(nodes(parse_goal(goal)))
    uses = Counter(each.name for each in written if isinstance(each, Var))
    for call in (each for each in written if isinstance(each, Call)):
        for place, arg in enumerate(call.args):
            domain = subject.domains.of(call.name, place)
            if isinstance(arg, Var) and uses[arg.name] == 1 and len(arg.name) > 2:
                if meant := _constant_for(subject, arg.name, call, domain):
                    fault = f"`{arg.name}` is a variable: it matches anything"
                    yield f"{fault}; did you mean `{meant}`?"
            elif isinstance(arg, Const) and isinstance(word := arg.value, str) and not answered:
                known = _words(subject, domain)
                if word in (*known, NOBODY) or subject.meaning(arg, domain) is not word:
                    continue
                if Kind.PERSON in domain and word in subject.names:
                    continue
                if near := _near(subject, word, known, domain):
                    yield f"`{call.name}` knows no `{word}`; did you mean `{near}`?"
                elif looks_like_variable(arg) and not any(len(each) <= 2 for each in known):
                    yield f"`{word}` is a word and not a variable; did you mean `{word.upper()}`?"


def misreadings(subject: Subject, goal: Span) -> list[str]:
    """Warnings that may explain an odd answer or an error. A goal that cannot be read has none."""
    program = subject.book.program
    try:
        body = parse_goal(goal)
    except RuleError:
        return []
    found = list(in_conditions((), body))
    with suppress(RuleError):
        rule = check_goal(program, goal, ()).rule
        found += [("text", each) for each in text_as_number(rule, subject.domains)]
    asked = {each.name for each in nodes(body) if isinstance(each, Call)}
    reached = reached_from(program, asked & program.predicates.keys())
    rules = [rule for key in reached for rule in program.predicates[key].rules]
    found += [
        (code, problem)
        for code, problem in subject.misreadings
        if any(_lies_in(problem.span, rule) for rule in rules)
    ]
    return [str(Finding.of("warning", *each)) for each in found]


def _lies_in(span: Span, rule: Rule) -> bool:
    """The rule's sentence is a part of it."""
    first = rule.sentence.span if rule.sentence else rule.span
    start = first.start - first.column + 1 if rule.sentence else first.start
    return span.source is rule.span.source and start <= span.start < rule.span.end


def _constant_for(subject: Subject, variable: str, call: Call, domain: Domain) -> str | None:
    """The word or the person that a variable spells, as it must be typed."""
    word, known = variable.lower(), _words(subject, domain)
    if word in known or (word == "player" != call.name and Kind.PERSON in domain):
        return word
    is_person = Kind.PERSON in domain and word not in subject.words and word != call.name
    return (
        f'"{variable}"'
        if variable in known or (is_person and _is_first_name(subject, word))
        else None
    )


def _is_first_name(subject: Subject, word: str) -> bool:
    """A surname such as Child or Friend makes too likely a variable."""
    people = subject.names.matching(word)
    return any(words_of(subject.book.label(each))[:1] == words_of(word) for each in people)


def _near(subject: Subject, word: str, known: set[str], domain: Domain) -> str | None:
    """The known word or name that this one was meant for, as it must be typed."""
    people = subject.names.living() if domain & {Kind.PERSON, Kind.NAME} else []
    named = [subject.show(each) for each in subject.names.matching(word)] if people else []
    near = slip_for(word, [*known, *people]) or next(iter(named), None)
    if near is None or near == word:
        return None
    return near if is_name(near) and not is_variable(near) else f'"{near}"'


def _words(subject: Subject, domain: Domain) -> set[str]:
    """The words that an argument is known to take."""
    found = set(domain)
    for kind in kinds(domain) & {Kind.TRAIT, Kind.ROLE, Kind.GOOD, Kind.BACKGROUND}:
        found.update(values_of(kind, subject.book))
    if Kind.ACTION in domain:
        found.update(listed_actions(subject.book.program, subject.domains) or ())
    return {each for each in found if isinstance(each, str)}
