"""Which actions the rules know."""

from collections.abc import Iterable, Iterator

from folkways.engine.logic import Rulebook
from folkways.engine.logic.program import Atom, Condition, Operand, operands, walk
from folkways.engine.logic.syntax import Const
from folkways.engine.questions import Question


def known_actions(book: Rulebook) -> set[str]:
    """Those that `action/1` lists or that a rule tests an event for.

    Rules with no `action/1` do not say which of their words are actions, so all of them count,
    and so do the shipped actions.
    """
    conditions = [condition for rule in book.program.rules for condition in walk(rule.body)]
    if book.defines("action", 1):
        words = [row[0] for row in Question(book, "action").ask()]
        terms: list[Operand] = [*actions_tested(conditions)]
    else:
        facts = [row for each in book.program.predicates.values() for row in each.facts]
        words = [value for row in facts for value in row]
        words += [row[0] for row in Question(Rulebook.load("<core/actions>"), "action").ask()]
        terms = [term for each in conditions for term in operands(each)]
        terms += [term for rule in book.program.rules for term in rule.head]
    words += [term.value for term in terms if isinstance(term, Const)]
    return {word for word in words if isinstance(word, str)}


def actions_tested(conditions: Iterable[Condition]) -> Iterator[Const]:
    """The actions that these conditions name in an `event` or a `did`."""
    for each in conditions:
        if isinstance(each, Atom) and (each.predicate, len(each.args)) in _WITH_ACTION:
            yield from (action for action in each.args[1:2] if isinstance(action, Const))


_WITH_ACTION = {("event", 5), ("did", 3)}
