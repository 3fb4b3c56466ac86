"""Parses a designer's clingo text into plain rules that can neither run code nor read files."""

import re
import unicodedata
from collections.abc import Iterator
from math import prod
from operator import add, mul, sub

from clingo import Number, String, SymbolType, ast
from clingo.ast import AST, ASTSequence, ASTType, BinaryOperator, UnaryOperator

from folkways.engine.errors import SettingError
from folkways.worldgen.traits.spec import Spec

MAX_DEPTH = 40
MAX_NODES = 30_000
MAX_NUMBER = 2**31 - 1
"""clingo's integers have 32 bits, and wrap round silently."""

_ALLOWED = frozenset(
    {
        ASTType.Aggregate,
        ASTType.BinaryOperation,
        ASTType.BodyAggregate,
        ASTType.BodyAggregateElement,
        ASTType.BooleanConstant,
        ASTType.Comparison,
        ASTType.ConditionalLiteral,
        ASTType.Disjunction,
        ASTType.Function,
        ASTType.Guard,
        ASTType.Interval,
        ASTType.Literal,
        ASTType.Pool,
        ASTType.Rule,
        ASTType.SymbolicAtom,
        ASTType.SymbolicTerm,
        ASTType.UnaryOperation,
        ASTType.Variable,
    }
)
OPERATIONS = {
    BinaryOperator.Plus: add,
    BinaryOperator.Minus: sub,
    BinaryOperator.Multiplication: mul,
}


def to_ascii(text: str) -> str:
    """Spells other characters as parts of a name: clingo's messages cut them in half, and abort."""
    return re.sub(r"[^\0-\x7f]", lambda found: f"u'{ord(found[0]):x}'", text)


def from_ascii(text: str) -> str:
    """The reverse of `to_ascii`."""
    return re.sub(
        r"u'(?!d[89a-f]..')([1-9a-f][0-9a-f]{1,4})'", lambda found: chr(int(found[1], 16)), text
    )


def children(node: AST) -> Iterator[AST]:
    for key in node.child_keys:
        child = getattr(node, key)
        if isinstance(child, ASTSequence):
            yield from child
        elif child is not None:
            yield child


def descendants(node: AST) -> Iterator[AST]:
    """The node, and all that are below it."""
    yield node
    for child in children(node):
        yield from descendants(child)


def is_number(term: AST) -> bool:
    return term.ast_type == ASTType.SymbolicTerm and term.symbol.type == SymbolType.Number


def fault(spec: Spec, node: AST, problem: str) -> SettingError:
    return SettingError(f"{spec.clingo_place(node.location.begin.line)}: {from_ascii(problem)}")


def clingo_fault(spec: Spec, messages: list[str]) -> SettingError:
    """The first of clingo's own error messages, placed in the settings file."""
    message = next((text for text in messages if "error" in text), "a sum is too large for clingo")
    line = re.match(r"<string>:(\d+)", message)
    problem = re.sub(r"<string>:[\d:-]+ (error|note): ", "", message).strip()
    problem = re.sub("unexpected EOF.*", "unexpected end; is a full stop missing?", problem)
    last = spec.clingo.rstrip().count("\n") + 1
    place = spec.clingo_place(min(int(line[1]), last) if line else 1)
    return SettingError(f"{place}: {from_ascii(problem)}")


def parse_constraints(spec: Spec) -> list[list[AST]]:
    """Each statement as the rules that it stands for, with every name turned into a string."""
    text = unicodedata.normalize("NFC", spec.clingo)
    text = to_ascii(re.sub(r"[^\S\n]|[\0-\x08\x0e-\x1f\x7f]", " ", text))
    # The parser follows an include as it reads, so this cannot wait for the syntax tree.
    if directive := re.search(r"#(include|script)", text):
        place = spec.clingo_place(text.count("\n", 0, directive.start()) + 1)
        raise SettingError(f"{place}: `{directive[0]}` is not allowed: a setting is only data")
    statements: list[AST] = []
    messages: list[str] = []
    try:
        ast.parse_string(text, statements.append, logger=lambda _, said: messages.append(said))
    except RuntimeError:
        raise clingo_fault(spec, messages) from None

    lines = text.split("\n")
    rules, nodes, names = [], 0, _NamesToStrings(spec)
    for statement in statements[1:]:  # The first is the implied `#program base.`
        if statement.ast_type == ASTType.Comment:
            continue
        if statement.ast_type != ASTType.Rule:
            raise fault(spec, statement, "only facts, rules and constraints are allowed here")
        _check_parts(spec, statement, statement, 0)
        _check_numbers(spec, statement, lines)
        nodes += _unpooled_size(statement)[1]
        if nodes > MAX_NODES:
            raise fault(spec, statement, "too many alternatives joined by `;`")
        rules.append([names(rule) for rule in statement.unpool()])
    return rules


def _unpooled_size(node: AST) -> tuple[int, int]:
    """At most how many copies `;` makes of a node, and how many nodes they hold between them."""
    sizes = [_unpooled_size(child) for child in children(node)]
    if node.ast_type == ASTType.Pool:
        return sum(copies for copies, _ in sizes), sum(nodes for _, nodes in sizes)
    whole = prod(copies for copies, _ in sizes)
    return whole, whole + sum(whole // copies * nodes for copies, nodes in sizes)


def _check_parts(spec: Spec, rule: AST, node: AST, depth: int) -> None:
    kind = node.ast_type
    if depth > MAX_DEPTH:
        raise fault(spec, rule, f"nested more than {MAX_DEPTH} deep")
    if kind not in _ALLOWED:
        raise fault(spec, rule, f"`{node}` is not allowed here; write it as a constraint")
    if kind == ASTType.Function and node.external:
        raise fault(spec, rule, f"`@{node.name}` is not allowed: a setting is only data")
    if kind == ASTType.BinaryOperation and node.operator_type not in OPERATIONS:
        raise fault(spec, rule, "arithmetic is limited to `+`, `-` and `*`")
    for child in children(node):
        _check_parts(spec, rule, child, depth + 1)


def _check_numbers(spec: Spec, rule: AST, lines: list[str]) -> None:
    """Reads each number from the text, since the syntax tree holds it already wrapped."""
    for term in filter(is_number, descendants(rule)):
        begin, end = term.location.begin, term.location.end
        written = lines[begin.line - 1][begin.column - 1 : end.column - 1]
        if len(written) > 40 or int(written, 0) > MAX_NUMBER:
            problem = f"`{written[:40]}` is too large: clingo's numbers stop at {MAX_NUMBER:,}"
            raise fault(spec, term, f"{problem}; use smaller ones")


class _NamesToStrings(ast.Transformer):
    """Makes `friendly` and `"Friendly"` the same value, and `-1` a plain number."""

    def __init__(self, spec: Spec) -> None:
        self._spec = spec

    def visit_SymbolicTerm(self, term: AST) -> AST:
        if term.symbol.type not in (SymbolType.Function, SymbolType.String):
            return term
        text = term.symbol.name if term.symbol.type == SymbolType.Function else term.symbol.string
        return term.update(symbol=String(to_ascii(self._spec.find(from_ascii(text)) or text)))

    def visit_UnaryOperation(self, term: AST) -> AST:
        inner = term.argument
        if (
            term.operator_type == UnaryOperator.Minus
            and is_number(inner)
            and inner.symbol.number > 0
        ):
            return ast.SymbolicTerm(term.location, Number(-inner.symbol.number))
        return term.update(**self.visit_children(term))
