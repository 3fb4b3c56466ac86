"""The edits that are made to a rule file: drop, flip, nudge, swap and delete."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

from folkways.engine.logic.functions import BUILT_IN
from folkways.engine.logic.lexer import Kind
from folkways.engine.logic.link import VERBS, signature
from folkways.engine.logic.parse import parse_goal
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import (
    Aggregation,
    Body,
    Call,
    Clause,
    Comparison,
    Const,
    Declaration,
    Disjunction,
    Fact,
    Negation,
    Statement,
    Term,
    Var,
)
from folkways.engine.schema import PRIMITIVES
from folkways.tools.mutation import hints
from folkways.tools.mutation.edits import Edit
from folkways.tools.mutation.excerpts import Excerpts
from folkways.tools.mutation.kinds import Kinds
from folkways.tools.testing.names import nodes

_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!=", "!=": "="}
_ACROSS_THE_EDGE = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}


def edits_of(path: Path, statements: Sequence[Statement], kinds: Kinds) -> list[Edit]:
    """For the statements of one file, in written order."""
    written = [each for each in statements if isinstance(each, Clause | Fact)]
    declared = [each for each in statements if isinstance(each, Declaration)]
    definitions = Counter(signature(each) for each in (*written, *declared))
    defined = {signature(each)[0] for each in written}
    symmetric = {name for name, each in PRIMITIVES.items() if each.symmetric} - defined
    rules = [each for each in reversed(written) if isinstance(each, Clause)]
    readers = {n.name: r for r in rules for n, _ in nodes(r.body) if isinstance(n, Call)}
    found: list[Edit] = []
    for each in written:
        is_only = definitions[signature(each)] == 1
        edits = _Editor(path, each, kinds, symmetric).edits(readers, is_only=is_only)
        seen = Counter[str]()
        for edit in sorted({e.text: e for e in edits}.values(), key=lambda e: (e.line, e.column)):
            seen[edit.description] += 1
            again = f" (no. {seen[edit.description]})" * (seen[edit.description] > 1)
            found.append(replace(edit, description=edit.description + again))
    return found


class _Editor:
    def __init__(
        self, path: Path, statement: Clause | Fact, kinds: Kinds, symmetric: Collection[str]
    ) -> None:
        self._path, self._kinds, self._symmetric = path, kinds, symmetric
        if isinstance(statement, Fact):  # A fact keeps no places of its arguments.
            head = parse_goal(statement.span)[0]
            assert isinstance(head, Call)
            statement = Clause(head, (), statement.span)
        self._rule, self._cut = statement, Excerpts(statement.span)

    def edits(self, readers: Mapping[str, Clause], *, is_only: bool) -> Iterator[Edit]:
        """`is_only` says that nothing else in the file defines or declares its predicate.

        `readers` has, for each predicate, the file's first rule that reads it.
        """
        rule = self._rule
        details = [term for _, term in rule.details]
        parts = [n for n, _ in (*nodes([rule.head, *rule.body]), *nodes(details, are_terms=True))]
        parents = {id(term): part for part in parts for term in _terms_in(part)}
        yield self._delete(is_only, readers.get(rule.head.name))
        yield from self._drops(rule.body)
        for part in parts:
            match part:
                case Negation():
                    yield self._flip_not(part)
                    yield from self._drops(part.body)
                case Aggregation():
                    yield from self._drops(part.body)
                case Disjunction():
                    yield from self._drop_branches(part)
                case Comparison():
                    yield from self._flips(part)
                case Call() if not part.name.startswith("#") and part.name not in BUILT_IN:
                    yield from self._swaps(part)
                case Const(int() | float()):
                    yield from self._nudge(part, parents.get(id(part)))

    def _edit(self, operator: str, at: Span, text: str, description: str, hint: str) -> Edit:
        whole = self._rule.span
        place = whole.start, whole.end, text, at.line, at.column
        return Edit(self._path, *place, operator, description, hint)

    def _delete(self, is_only: bool, reader: Clause | None) -> Edit:
        """A predicate that loses its only definition is left declared, so that the rest loads."""
        rule, head = self._rule, self._rule.head
        is_needed = is_only and head.name not in VERBS
        text = f"#defined {head.name}/{len(head.args)}." * is_needed
        if rule.body:
            what, result = f"the rule for `{head.name}`", hints.result_of(rule)
            case = f' ("{rule.sentence.text}")' if rule.sentence else ""
            hint = f"Add a test in which only this rule applies{case}, and expect {result}."
        else:
            what, hint = self._cut.quoted(head.span), hints.for_fact(head, reader)
        said = [each.span for each in (rule.sentence, rule.says) if each]
        first = min((each.start - each.column + 1 for each in said), default=rule.span.start)
        edit = self._edit("delete", rule.span, text, f"delete {what}", hint)
        return replace(edit, above=rule.span.start - first)

    def _drops(self, body: Body) -> Iterator[Edit]:
        rule, cut = self._rule, self._cut
        for each in body:
            if len(body) > 1:
                text = cut.without(each.span, ",")
            elif body is rule.body:
                neck = next(token for token in cut.tokens(rule.span) if token.text == ":-")
                text = cut.replaced((Span(rule.span.source, neck.start, rule.span.end), "."))
            else:
                return
            quoted = cut.quoted(each.span)
            hint = hints.for_condition(quoted, nested=body is not rule.body)
            hint += hints.for_two_being_the_same(each, rule)
            yield self._edit("drop", each.span, text, f"drop {quoted}", hint)

    def _drop_branches(self, choice: Disjunction) -> Iterator[Edit]:
        for branch in choice.branches:
            span = branch[0].span.through(branch[-1].span)
            text, quoted = self._cut.without(span, "or"), self._cut.quoted(span)
            hint = f"Add a test in which {quoted} is the only one of these alternatives that holds."
            yield self._edit("drop", span, text, f"drop the alternative {quoted}", hint)
            yield from self._drops(branch)

    def _flip_not(self, denial: Negation) -> Edit:
        span, quoted = denial.span, self._cut.quoted(denial.span)
        text = self._cut.replaced((self._cut.tokens(span)[0], ""))
        hint = f"Add a test whose outcome needs {quoted} to hold."
        return self._edit("flip", span, text, f"take the `not` out of {quoted}", hint)

    def _flips(self, test: Comparison) -> Iterator[Edit]:
        cut, quoted = self._cut, self._cut.quoted(test.span)
        sign = next(t for t in cut.between(test.left.span, test.right.span) if t.text == test.op)
        ways = {_OPPOSITE[test.op]: f"Add a test whose outcome needs {quoted} to hold."}
        if test.op in _ACROSS_THE_EDGE:
            sides = f"{cut.quoted(test.left.span)} is exactly {cut.quoted(test.right.span)}"
            ways[_ACROSS_THE_EDGE[test.op]] = f"Add a test in which {sides}."
        for op, hint in ways.items():
            description = f"change `{test.op}` to `{op}` in {quoted}"
            yield self._edit("flip", test.span, cut.replaced((sign, op)), description, hint)

    def _nudge(self, number: Const, parent: object) -> Iterator[Edit]:
        """By one in its last digit. A limit moves the way that flipping `<` to `<=` does not."""
        *signs, digits = self._cut.tokens(number.span)
        if digits.kind is not Kind.NUMBER or any(each.text != "-" for each in signs):
            return  # The zero that the parser makes of a minus sign.
        old = Decimal("-" * len(signs) + digits.text)
        step = Decimal(1).scaleb(int(old.as_tuple().exponent))
        call = parent if isinstance(parent, Call) else None
        hint, where = hints.for_number(number, call, self._rule), ""
        if isinstance(parent, Comparison):
            where = f" in {self._cut.quoted(parent.span)}"
            if parent.op in _ACROSS_THE_EDGE:
                is_right = parent.right is number
                step *= -1 if (parent.op in ("<", ">=")) == is_right else 1
                other = self._cut.quoted((parent.left if is_right else parent.right).span)
                hint = f"Add a test in which {other} is {old + step}, right beside the limit."
        elif call and call.name == "#chance" and call.args[0] is number and old + step > 1:
            step = -step
        elif call is self._rule.head and not self._rule.body:
            where = f" in {self._cut.quoted(call.span)}"
        text = self._cut.replaced((number.span, new := str(old + step)))
        yield self._edit("nudge", number.span, text, f"change {old} to {new}{where}", hint)

    def _swaps(self, call: Call) -> Iterator[Edit]:
        """Each argument with the next that holds the same kind of value."""
        cut, args = self._cut, call.args
        for place, one in enumerate(args):
            later = (
                n for n in range(place + 1, len(args)) if self._kinds.alike(call.name, place, n)
            )
            if (next_place := next(later, None)) is None:
                continue
            other = args[next_place]
            if _is_number(one) or _is_number(other):
                continue  # A test that catches the number's nudge would catch this too.
            if _is_same(one, other, cut) or (call.name in self._symmetric and next_place == 1):
                continue
            text = cut.replaced((one.span, other.span.text), (other.span, one.span.text))
            pair = f"{cut.quoted(one.span)} and {cut.quoted(other.span)}"
            hint = hints.for_swap(pair, call, self._rule)
            yield self._edit(
                "swap", one.span, text, f"swap {pair} in {cut.quoted(call.span)}", hint
            )


def _terms_in(part: object) -> Sequence[Term]:
    if isinstance(part, Comparison):
        return part.left, part.right
    return part.args if isinstance(part, Call) else ()


def _is_number(term: Term) -> bool:
    return isinstance(term, Const) and not isinstance(term.value, str)


def _is_same(one: Term, other: Term, cut: Excerpts) -> bool:
    if isinstance(one, Const | Var):
        return one == other
    return [t.text for t in cut.tokens(one.span)] == [t.text for t in cut.tokens(other.span)]
