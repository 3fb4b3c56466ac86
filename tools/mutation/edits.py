"""One edit to one statement, as plain data, and the statement that it makes."""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from folkways.engine.logic.errors import raise_any
from folkways.engine.logic.parse import parse_file
from folkways.engine.logic.syntax import Call, Clause, Const, Fact, Statement


@dataclass(frozen=True, slots=True)
class Edit:
    """Puts `text` in place of the statement at the characters `start:end` of a file.

    `line` and `column` are those of the part that changes. `operator` is drop, flip, nudge, swap
    or delete. `description` is unique within the statement, and is what a mark quotes.
    """

    path: Path
    start: int
    end: int
    text: str
    line: int
    column: int
    operator: str
    description: str
    hint: str
    above: int = 0
    """For a deletion: how many characters before the statement its sentences start."""

    def applied(self, text: str) -> str:
        """The whole text of the file, with the edit made."""
        return text[: self.start - self.above] + self.text + text[self.end :]


@lru_cache(maxsize=4096)
def edited(old: Clause | Fact, text: str) -> Statement | None:
    """What takes a statement's place, if anything, with its sentences. Raises RuleError."""
    file = old.span.source
    source = replace(file, text="\n" * (old.span.line - 1) + text, named_in=file)
    statements, problems = parse_file(source)
    raise_any(problems)
    new = statements[0] if statements else None
    if isinstance(old, Clause) and (old.sentence or old.says) and isinstance(new, Clause | Fact):
        return replace(as_clause(new), sentence=old.sentence, says=old.says)
    return new


def as_clause(statement: Clause | Fact) -> Clause:
    if isinstance(statement, Clause):
        return statement
    span = statement.span
    args = tuple([Const(value, span) for value in statement.row])
    return Clause(Call(statement.name, args, span), (), span)
