"""Rules and goals that the engine reads otherwise than their writer meant.

`check` warns of these, and so does the console when an answer rests on one.
"""

import re
from collections.abc import Iterator, Sequence

from folkways.engine.domains import Domains
from folkways.engine.logic import Problem
from folkways.engine.logic.lexer import remarks
from folkways.engine.logic.program import Program, Rule
from folkways.engine.logic.syntax import Body, Clause, Statement, Term
from folkways.tools.lint.aggregates import over_one_value
from folkways.tools.lint.alternatives import missing_commas, unbracketed
from folkways.tools.lint.arithmetic import text_as_number
from folkways.tools.lint.capitals import in_capitals
from folkways.tools.lint.dates import dates_as_sums
from folkways.tools.lint.says import misspelt_says
from folkways.tools.lint.variables import in_lower_case

Coded = tuple[str, Problem]
"""A warning's code, and the warning."""


def as_written(statements: Sequence[Statement]) -> Iterator[Coded]:
    """What can be seen in the text alone, and so even in rules that do not load."""
    for each in statements:
        if isinstance(each, Clause):
            results = (*each.head.args, *(term for _, term in each.details))
            yield from in_conditions(results, each.body)
    for source in dict.fromkeys(each.span.source for each in statements):
        yield from (("says", problem) for problem in misspelt_says(source))


def in_conditions(head: tuple[Term, ...], body: Body) -> Iterator[Coded]:
    """For one rule, or with no `head`, for a goal."""
    yield from (("or-brackets", each) for each in unbracketed(head, body))
    yield from (("missing-comma", each) for each in missing_commas(head, body))
    yield from (("fixed-term", each) for each in over_one_value(head, body))
    yield from (("date", each) for each in dates_as_sums((*head, *body)))


def as_loaded(
    program: Program, domains: Domains, rules: Sequence[Rule] | None = None
) -> Iterator[Coded]:
    """What shows only once it is known what each argument can hold; in these `rules`, or all."""
    predicates = program.predicates.values()
    listed = {
        value for each in predicates for row in (*each.facts, *each.starting) for value in row
    }
    yield from (("capital", each) for each in in_capitals(program))
    for rule in program.rules if rules is None else rules:
        found = [("lower-case", each) for each in in_lower_case(rule, domains, listed)]
        yield from found or (("text", each) for each in text_as_number(rule, domains))


def is_allowed(code: str, problem: Problem, statements: Sequence[Statement]) -> bool:
    """Whether `% allow CODE` stands in the rule, or in the comments just above it."""
    span = problem.span
    text, starts = span.source.text, span.source.line_starts
    if "allow" not in text:
        return False
    around = (each.span for each in statements if each.span.source is span.source)
    rule = next((each for each in around if span.start < each.end), span)
    first = rule.line - 1
    while first and text[starts[first - 1] : starts[first]].lstrip().startswith("%"):
        first -= 1
    lines = text[starts[first] : rule.end] + text[rule.end :].partition("\n")[0]
    allowances = (re.search(r"%\s*allow\b(.*)", each.text) for each in remarks(lines))
    return any(code in re.split(r"[,:.\s]+", each[1]) for each in allowances if each)
