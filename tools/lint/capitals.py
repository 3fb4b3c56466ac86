"""Words in a `#table` that a spreadsheet, or a habit, has given a capital."""

from collections.abc import Iterator

from folkways.engine.logic import Problem
from folkways.engine.logic.program import Program, operands
from folkways.engine.logic.syntax import Const


def in_capitals(program: Program) -> Iterator[Problem]:
    """Cells such as `Insult` that no rule spells so, where the rules have `insult`.

    A row that has both, as in `duke, Duke`, is taken to give a word its label.
    """
    facts = [
        each
        for one in program.predicates.values()
        for each in (*one.facts.items(), *one.starting.items())
    ]
    in_tables = [(row, span) for row, span in facts if span.source.named_in]
    if not in_tables:
        return
    written = {value for row, span in facts if not span.source.named_in for value in row}
    for rule in program.rules:
        terms = [*rule.head, *(term for each in rule.conditions for term in operands(each))]
        terms += [term for _, term in rule.details]
        written |= {term.value for term in terms if isinstance(term, Const)}
    words = written | {value for row, _ in in_tables for value in row}
    for row, span in in_tables:
        for text in row:
            capital = isinstance(text, str) and text not in written
            if capital and text.lower() in words and text.lower() not in row:
                written.add(text)
                message = f"`{text}` is not the word `{text.lower()}` that the rules have"
                yield Problem(span, message, "letter case matters in a table's cells")
