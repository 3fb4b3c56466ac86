"""Rules as they were written: their parts, their places and their spelling."""

import re
from collections.abc import Container, Iterable, Iterator
from difflib import get_close_matches

from folkways.engine.logic.errors import Mend, Problem, respelt
from folkways.engine.logic.lexer import code_tokens
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import (
    Aggregation,
    Arithmetic,
    Body,
    Call,
    Comparison,
    Disjunction,
    Negation,
    Term,
    Var,
    Written,
)

_NEARLY_THE_SAME = 0.78
_TWO_LETTERS_SWAPPED = 0.75
_NUMBERING = re.compile(r"_?\d+$|_.$")


def nodes(roots: Iterable[Term | Written], *, inner: bool = True) -> Iterator[Term | Written]:
    """Every condition and term, in written order. Without `inner`, none in a `not` or braces."""
    pending = list(roots)[::-1]
    while pending:
        node = pending.pop()
        yield node
        match node:
            case Call():
                pending += reversed(node.args)
            case Arithmetic() | Comparison():
                pending += node.right, node.left
            case Aggregation():
                pending += reversed((*node.keys, *node.terms, *node.body) if inner else node.keys)
            case Negation() if inner:
                pending += reversed(node.body)
            case Disjunction():
                pending += reversed([each for branch in node.branches for each in branch])


def variables_of(roots: Iterable[Term | Written]) -> set[str]:
    """The named variables, except those that appear only in a `not` or an aggregate."""
    return {each.name for each in nodes(roots, inner=False) if isinstance(each, Var)} - {"_"}


def groups(
    head: tuple[Term, ...], body: Body, outside: frozenset[str] = frozenset()
) -> Iterator[tuple[Aggregation | Negation, set[str]]]:
    """Each aggregate and `not`, at any depth, with the variables that are fixed outside it."""
    for each in (*head, *body):
        if isinstance(each, Disjunction):
            others = variables_of(other for other in (*head, *body) if other is not each)
            for branch in each.branches:
                yield from groups((), branch, outside | others)
            continue
        for group in nodes([each], inner=False):
            if isinstance(group, Aggregation | Negation):
                fixed = variables_of((*head, *body)) | outside
                yield group, fixed
                terms = group.terms if isinstance(group, Aggregation) else ()
                yield from groups(terms, group.body, frozenset(fixed))


def on_one_line(span: Span) -> str:
    return " ".join(span.text.split())


def place_in_fact(fact: Span, word: object) -> Span:
    """Where a fact spells a word. Facts keep no places for their arguments."""
    found = next(between(fact, ("(", ","), (str(word), f'"{word}"'), (",", ")")), fact)
    quote = found is not fact and found.text != str(word)
    return Span(fact.source, found.start + quote, found.end - quote)


def between(
    span: Span, before: Container[str], texts: Container[str], after: Container[str]
) -> Iterator[Span]:
    """Each token with one of these texts that has such neighbours."""
    code = list(code_tokens(span.source.text, span.start, span.end))
    for left, token, right in zip(code, code[1:], code[2:], strict=False):
        if token.text in texts and left.text in before and right.text in after:
            yield Span(span.source, token.start, token.end)


def suggesting(span: Span, message: str, meant: str) -> Problem:
    """The problem of a word that is a slip for another."""
    return Problem(span, message, f"did you mean `{meant}`?", word_mends(span, meant))


def word_mends(span: Span, meant: str | None) -> tuple[Mend, ...]:
    """None unless the span is of one word or string, which a spreadsheet's row is not."""
    if span.source.named_in:
        return ()
    if span.source.text[span.start - 1 : span.start] == '"':  # `place_in_fact` leaves them out.
        span = Span(span.source, span.start - 1, span.end + 1)
    return respelt(span, meant) if len([*code_tokens(span.text)]) == 1 else ()


def slip_for(
    word: object, known: Iterable[object], likeness: float = _NEARLY_THE_SAME
) -> str | None:
    """The known word that this one differs from by a slip of the pen, and no more."""
    by_folded = {each.casefold(): each for each in sorted(map(str, known))}
    close = get_close_matches(str(word).casefold(), by_folded, 1, likeness)
    return by_folded[close[0]] if close else None


def misspelling_of(word: object, known: Iterable[object]) -> str | None:
    """As `slip_for`, where new words are welcome: `unlock` is not `lock`, nor `rank2` `rank1`."""
    text = str(word)
    stem = _NUMBERING.sub("", text)
    alike = [
        each
        for each in known
        if isinstance(each, str)
        and abs(len(each) - len(text)) <= 1
        and _NUMBERING.sub("", each) != stem
    ]
    shuffled = [each for each in alike if sorted(each) == sorted(text)]
    return slip_for(text, shuffled, _TWO_LETTERS_SWAPPED) or slip_for(text, alike)
