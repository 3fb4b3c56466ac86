"""What to do about a fault in a typed goal, where the advice for a rule file does not fit."""

from dataclasses import replace

from folkways.engine.domains import Domains, listed_actions
from folkways.engine.logic import Problem, Rulebook
from folkways.engine.logic.link import VERBS
from folkways.tools.console.catalogue import visible
from folkways.tools.lint.written import slip_for


def reworded(problem: Problem, book: Rulebook, domains: Domains) -> Problem:
    """The advice for a rule file, to declare an unknown predicate, is no use to a question."""
    if not problem.message.startswith("unknown predicate"):
        return problem
    name, program = problem.span.text, book.program
    if name in (listed_actions(program, domains) or ()):
        hint = f"it is an action: ask `did(Actor, {name}, Target)`, or `act` it in the console"
    elif name in VERBS:
        hint = f"an effect cannot be asked: `rules {name}` lists them, and `add` tries a new one"
    elif near := slip_for(name, [each.name for each in visible(book)]):
        hint = f"did you mean `{near}/{program.predicates[near].arity}`?"
    elif not book.bundle.files:
        hint = "no rules are loaded: give --rules FILE, --world SAVE or --setting SETTING"
    else:
        hint = "in the console, `predicates` lists them and `add` tries a new fact"
    return replace(problem, hint=hint)
