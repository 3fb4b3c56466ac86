"""An `or` that was written as if it bound more tightly than a comma, or was never meant."""

from collections.abc import Iterator
from itertools import pairwise

from folkways.engine.logic import Problem
from folkways.engine.logic.errors import Mend
from folkways.engine.logic.lexer import code_tokens, tokens
from folkways.engine.logic.slips import is_joined_to_or
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import (
    Aggregation,
    Body,
    Call,
    Comparison,
    Disjunction,
    Negation,
    Term,
    Var,
    Written,
)
from folkways.tools.lint.written import groups, nodes, on_one_line, variables_of


def unbracketed(head: tuple[Term, ...], body: Body) -> Iterator[Problem]:
    """`a, b or c` reads as `(a, b) or c`. It is reported where only `a, (b or c)` makes sense."""
    yield from _judge(body, variables_of(head), set())
    for group, outside in groups(head, body):
        terms = group.terms if isinstance(group, Aggregation) else ()
        yield from _judge(group.body, variables_of(terms), outside)


def missing_commas(head: tuple[Term, ...], body: Body) -> Iterator[Problem]:
    """`a(X) order(X)` reads as `a(X) or der(X)`."""
    for either in (each for each in nodes((*head, *body)) if isinstance(each, Disjunction)):
        for before, (after, *_) in pairwise(either.branches):
            if is_joined_to_or(after.span):
                source, at = after.span.source, after.span.start
                word = next(tokens(source.text, at - len("or")))
                *_, last = code_tokens(source.text, before[-1].span.start, word.start)
                yield Problem(
                    Span(source, word.start, word.end),
                    f"`{word.text}` is read as `or {source.text[at : word.end]}`",
                    "is a comma missing before it? If you do mean `or`, put a space after it",
                    (Mend(",", Span(source, last.end, last.end)), Mend(" ", Span(source, at, at))),
                )


def _judge(body: Body, results: set[str], outside: set[str]) -> Iterator[Problem]:
    """`results` are the variables that the body must find; those `outside` are known already."""
    if len(body) != 1 or not isinstance(either := body[0], Disjunction):
        return
    branches = either.branches
    if all(len(each) == 1 or _is_bracketed(each, either) for each in branches):
        return
    choices = _read_tightly(branches)
    meant = next(each for each in choices if len(each) > 1)
    found = {name for each in choices for name in set.intersection(*map(_gives, each))}
    known = [outside.union(*map(_gives, branch)) for branch in branches]
    tested = {n for b, has in zip(branches, known, strict=True) for n in _tested(b) - has}
    left_out = {name for has in known for name in results - has}
    anywhere = set().union(*known)
    if not tested and _has_a_line_each(branches):
        return
    lacking = (tested | left_out) & anywhere
    if (lacking or results) <= found and (lacking or _is_one_test(meant, branches)):
        span = meant[0].span.through(meant[-1].span)
        cause = f", so one side gives `{min(lacking)}` no value" if lacking else ""
        message = f"this `or` splits all of the conditions, not just its neighbours{cause}"
        yield Problem(
            span, message, f"bracket it: `({on_one_line(span)})`", (Mend(f"({span.text})", span),)
        )


def _read_tightly(branches: tuple[Body, ...]) -> list[list[Written]]:
    """The conditions, with the neighbours of each `or` gathered as alternatives."""
    choices = [[each] for each in branches[0]]
    for first, *rest in branches[1:]:
        choices[-1].append(first)
        choices += [[each] for each in rest]
    return choices


def _gives(condition: Written) -> set[str]:
    """The variables to which a condition could give a value."""
    match condition:
        case Call(name) if name != "#chance":
            return variables_of([condition])
        case Comparison(op, left, right):
            sides = [each for each in (left, right) if op == "=" and isinstance(each, Var)]
            calls = [each for each in nodes([condition], inner=False) if isinstance(each, Call)]
            return variables_of([*sides, *calls])
        case Disjunction(branches):
            return set.intersection(*({n for each in b for n in _gives(each)} for b in branches))
    return set()


def _tested(branch: Body) -> set[str]:
    """The variables that a branch needs, leaving out any that a group may keep to itself."""
    denied = [each.body[0] for each in branch if isinstance(each, Negation) and len(each.body) == 1]
    return variables_of([*branch, *denied])


def _is_one_test(meant: list[Written], branches: tuple[Body, ...]) -> bool:
    """Whether alternatives at one end ask the same thing with other constants, as two traits do."""
    if sum(len(each) > 1 for each in branches) > 1 or len(set(map(_shape, meant))) > 1:
        return False
    return isinstance(meant[0], Comparison) or len(branches[-1]) == 1


def _shape(condition: Written) -> tuple[object, ...]:
    """The predicates and variables of a condition, without its constants and operators."""
    named = (each.name for each in nodes([condition]) if isinstance(each, Call | Var))
    return type(condition), *sorted(named)


def _is_bracketed(branch: Body, either: Disjunction) -> bool:
    text = either.span.source.text
    before = text[either.span.start : branch[0].span.start].rstrip()
    after = text[branch[-1].span.end : either.span.end].lstrip()
    return before.endswith("(") and after.startswith(")")


def _has_a_line_each(branches: tuple[Body, ...]) -> bool:
    """Such a layout shows that the writer knew where each alternative begins and ends."""
    spans: list[Span] = [each[0].span.through(each[-1].span) for each in branches]
    apart = all(one.line < other.line for one, other in pairwise(spans))
    return apart and not any("\n" in each.text for each in spans)
