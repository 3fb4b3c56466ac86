"""Likely slips in a typed goal. Rule files get the same care from `lint`."""

from collections import Counter
from collections.abc import Iterator

from folkways.engine.domains import Domain, kinds, listed_actions, values_of
from folkways.engine.logic.parse import parse_goal
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Call, Const, Var
from folkways.engine.schema import Kind
from folkways.tools.console.subject import Subject
from folkways.tools.lint.written import nodes, slip_for


def doubts(subject: Subject, goal: Span, answered: bool) -> Iterator[str]:
    """Names that were taken for variables, and misspelt words that left the goal unanswered."""
    written = list(nodes(parse_goal(goal)))
    uses = Counter(each.name for each in written if isinstance(each, Var))
    for call in (each for each in written if isinstance(each, Call)):
        for place, arg in enumerate(call.args):
            domain = subject.domains.of(call.name, place)
            if isinstance(arg, Var) and uses[arg.name] == 1 and len(arg.name) > 2:
                word = arg.name.lower()
                is_player = word == "player" != call.name and Kind.PERSON in domain
                if is_player or word in _words(subject, domain):
                    yield f"`{arg.name}` is a variable: it matches anything; did you mean `{word}`?"
            elif isinstance(arg, Const) and isinstance(arg.value, str) and not answered:
                known = _words(subject, domain)
                is_stray = arg.value not in known and subject.meaning(arg, domain) is arg.value
                if is_stray and (near := slip_for(arg.value, known)):
                    yield f"`{call.name}` knows no `{arg.value}`; did you mean `{near}`?"


def _words(subject: Subject, domain: Domain) -> set[str]:
    """The words that an argument is known to take."""
    found = set(domain)
    for kind in kinds(domain) & {Kind.TRAIT, Kind.ROLE, Kind.GOOD, Kind.BACKGROUND}:
        found.update(values_of(kind, subject.book))
    if Kind.ACTION in domain:
        found.update(listed_actions(subject.book.program, subject.domains) or ())
    return {each for each in found if isinstance(each, str)}
