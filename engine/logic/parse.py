"""Text to syntax trees. Whatever the text, nothing but RuleError comes out."""

import math
import re
from typing import Any

from lark import Tree

from folkways.engine.errors import unknown
from folkways.engine.logic import limits
from folkways.engine.logic.errors import Mend, Problem, RuleError, nearest
from folkways.engine.logic.grammar import Node, parse_tree
from folkways.engine.logic.kinds import KINDS, misfit
from folkways.engine.logic.scan import scan, statement_spans
from folkways.engine.logic.sentences import read_sentences
from folkways.engine.logic.slips import refuse_remainder
from folkways.engine.logic.source import Source, Span
from folkways.engine.logic.syntax import (
    Aggregation,
    Arithmetic,
    Block,
    Body,
    Call,
    CastId,
    Clause,
    Comparison,
    Const,
    Declaration,
    Disjunction,
    Fact,
    Include,
    Negation,
    Shape,
    Statement,
    Table,
    Term,
    Var,
)
from folkways.engine.logic.values import AGGREGATES
from folkways.engine.logic.words import is_variable, masked

__all__ = ["parse_clause", "parse_file", "parse_given", "parse_goal", "statement_spans"]

_ESCAPE = re.compile(r"\\(u(?![dD][89a-fA-F])[0-9a-fA-F]{4}|.)")
_HYPHENATED = re.compile(r"[^\W\d]\w*(-\w+)+")
BLOCKS = ("#test", "#setup", "#invariant")
_CONDITIONS = ("#held", "#chance")
_CHANCE = "as in `#chance(0.6, lethal, Event)`"
_PICK = "as in `#pick(blame, Who) { Suspect, Weight : ... }`"
_RESERVED_DETAILS = ("cause", "origin", "hop")
_ESCAPED = {"n": "\n", "t": "\t", '"': '"', "\\": "\\"}


def parse_file(source: Source) -> tuple[tuple[Statement, ...], tuple[Problem, ...]]:
    """The statements that could be read, and a problem for each that could not."""
    statements: list[Statement] = []
    problems: list[Problem] = []
    try:
        for notes, found in scan(source):
            try:
                statements += _statements(notes, found)
            except RuleError as error:
                problems += error.problems
                if len(problems) >= limits.SYNTAX_ERRORS:
                    break
    except RuleError as error:
        problems += error.problems
    return tuple(statements), tuple(problems)


def parse_goal(span: Span) -> Body:
    """A rule's body. The full stop is optional."""
    memo, key = span.source.memo, (parse_goal, span.start, span.end)
    if (body := memo.get(key)) is None:
        tree = parse_tree(span, "goal")
        refuse_remainder(span)
        body = _Reader(span).body(tree.children[0])
        if span.source.portable:  # A file's goals are those of its tests, which may run many times.
            memo[key] = body
    return body


def parse_clause(span: Span) -> Clause | Fact:
    """One rule or fact, with its full stop."""
    statement = _statements([], span)[0]
    if not isinstance(statement, Clause | Fact):
        raise RuleError.at(span, "expected a rule or a fact")
    return statement


def parse_given(span: Span) -> Fact:
    """A fact, or a function's value written as `wealth(ann) = 5`."""
    match parse_goal(span):
        case (Call(name, args),):
            pass
        case (Comparison("=", Call(name, inputs), result),):
            args = (*inputs, result)
        case _:
            raise RuleError.at(span, "expected one fact, such as `kin(ann, bob)` or `age(ann) = 5`")
    for arg in args:
        if not isinstance(arg, Const):
            raise RuleError.at(arg.span, "a given fact holds only names, numbers and strings")
    return Fact(name, tuple(arg.value for arg in args if isinstance(arg, Const)), span)


def _statements(notes: list[Span], found: Span | Fact | Block | None) -> list[Statement]:
    if isinstance(found, Fact):
        return [found]
    if isinstance(found, Block) and not notes:
        if (word := f"#{found.word}") not in BLOCKS:
            place = Span(found.span.source, found.span.start, found.span.start + len(word))
            raise RuleError.at(place, unknown("block", word, BLOCKS), "", *nearest(place, BLOCKS))
        return [found]
    if isinstance(found, Span):
        reader, tree = _Reader(found), parse_tree(found, "statement")
        if tree.data == "clause":
            return [reader.clause(tree, notes)]
        if tree.data == "story":
            return [reader.story(tree, notes)]
        if not notes:
            return reader.directive(tree)
    raise RuleError.at(
        notes[0], "this `%!` sentence has no rule beneath it", "a plain comment starts with `% `"
    )


class _Reader:
    """Builds the syntax of one statement from lark's tree."""

    def __init__(self, statement: Span) -> None:
        self._statement = statement

    def span(self, node: Any) -> Span:
        first = last = node
        while isinstance(first, Tree):
            first = first.children[0]
        while isinstance(last, Tree):
            last = last.children[-1]
        return Span(self._statement.source, first.start_pos, last.end_pos)

    def clause(self, node: Node, notes: list[Span]) -> Clause | Fact:
        head = self.call(node.children[0])
        body = self.body(node.children[-2]) if len(node.children) > 3 else ()
        details = self.details(node.children[1]) if isinstance(node.children[1], Tree) else ()
        row = tuple(arg.value for arg in head.args if isinstance(arg, Const))
        if not (body or notes or details) and len(row) == len(head.args):
            return Fact(head.name, row, self._statement)
        return Clause(head, body, self._statement, *read_sentences(notes), details)

    def story(self, node: Node, notes: list[Span]) -> Clause:
        head, body = self.call(node.children[1]), self.body(node.children[3])
        if not head.args or not all(isinstance(each, Var) for each in head.args):
            hint = "as in `#story payback(Wrong, Answer) :- ...`"
            raise RuleError.at(head.span, "a story has a variable for each of its events", hint)
        return Clause(head, body, self._statement, *read_sentences(notes), is_story=True)

    def details(self, node: Node) -> tuple[tuple[str, Term], ...]:
        found: dict[str, Term] = {}
        for token, term in zip(node.children[1::4], node.children[3::4], strict=True):
            key = self.span(token)
            if is_variable(key.text):
                raise RuleError.at(key, "a detail's name starts with a lower-case letter")
            if key.text in _RESERVED_DETAILS:
                message = f"the engine sets the detail `{key.text}` itself"
                raise RuleError.at(key, message, "choose another name")
            if key.text in found:
                raise RuleError.at(key, f"the detail `{key.text}` is given twice")
            found[key.text] = self.term(term)
        return tuple(found.items())

    def directive(self, node: Node) -> list[Statement]:
        word, first, *_ = node.children
        if node.data == "include":
            target = self.span(first)
            return [Include(target.text[1:-1], target.text[0] == "<", target)]
        if node.data == "primitive":
            marks = "".join(str(mark.children[0]) for mark in node.find_data("mark"))
            return [Declaration("primitive", self.name(first), len(marks), self.span(first), marks)]
        if node.data == "state":
            return [self.state(node.children[1:-1])]
        if node.data == "table":
            target = self.span(node.children[3])
            return [Table(*self.signature(first), target.text[1:-1], target)]
        if word == "#open" and not self._statement.source.shipped:
            hint = "a name in your own file is open to all your files already"
            raise RuleError.at(self.span(word), "`#open` is for the shipped modules", hint)
        return [
            Declaration(str(word)[1:], *self.signature(each), self.span(each))
            for each in node.children[1::2]
        ]

    def signature(self, node: Node) -> tuple[str, int]:
        name, _, count = node.children
        arity = self.number(count)
        if not isinstance(arity, int) or arity > limits.ARGUMENTS:
            raise RuleError.at(
                self.span(count), f"expected a number of arguments, 0 to {limits.ARGUMENTS}"
            )
        return self.name(name), arity

    def state(self, parts: list[Any]) -> Declaration:
        head = self.call(parts[0])
        places = [*(arg.span for arg in head.args), *map(self.span, parts[2:3])]
        for place in places:
            if place.text not in KINDS:
                hint = "name each argument's kind, as in `#state holder(word) -> person.`"
                raise RuleError.at(
                    place, unknown("kind", place.text, KINDS), hint, *nearest(place, KINDS)
                )
        if len(places) > limits.STATE_ARGUMENTS:
            message = f"more than the limit of {limits.STATE_ARGUMENTS} arguments for a `#state`"
            raise RuleError.at(head.span, message)
        kinds, default = tuple(place.text for place in places), None
        if len(parts) > 3:
            term = self.term(parts[4])
            if not isinstance(term, Const) or type(term.value) is CastId:
                raise RuleError.at(term.span, "a default is a plain number or word")
            default = term.value
            if kinds[-1] in ("person", "event") and default not in ("nobody", "none"):
                hint = "write a starting fact in its place"
                message = "the only default for a person is `nobody`, and for an event `none`"
                raise RuleError.at(term.span, message, hint)
            if kinds[-1] != "event" and (expected := misfit(kinds[-1], default)):
                raise RuleError.at(term.span, f"this default must be {expected}")
        shape = Shape(kinds, len(parts) > 1, default)
        return Declaration("state", head.name, len(kinds), head.span, shape=shape)

    def body(self, node: Node) -> Body:
        parts = node.children
        match node.data:
            case "body":
                return (Disjunction(tuple(map(self.body, parts[::2])), self.span(node)),)
            case "conjunction":
                return tuple(each for part in parts[::2] for each in self.body(part))
            case "group":
                return self.body(parts[1])
            case "negation":
                return (Negation(self.body(parts[1]), self.span(node)),)
            case "comparison":
                left, right = self.term(parts[0]), self.term(parts[2])
                return (Comparison(str(parts[1]), left, right, self.span(node)),)
            case "call" if len(parts) > 1 or not is_variable(str(parts[0])):
                return (self.call(node),)
            case "special":
                return (self.special(node),)
        raise RuleError.at(
            self.span(node), "this is a value, not a condition", "compare it with something"
        )

    def call(self, node: Node) -> Call:
        args = self.terms(node.children[2]) if len(node.children) == 4 else ()
        return Call(self.name(node.children[0]), args, self.span(node))

    def special(self, node: Node) -> Call:
        word = self.span(node.children[0])
        if word.text == "#pick":
            raise RuleError.at(word, "`#pick` needs its candidates, in braces", _PICK)
        if word.text not in _CONDITIONS:
            hint = f"an aggregate is written `{word.text} {{ X : ... }}`"
            message = unknown("condition", word.text, _CONDITIONS)
            raise RuleError.at(
                word, message, hint * (word.text[1:] in AGGREGATES), *nearest(word, _CONDITIONS)
            )
        call = Call(word.text, self.terms(node.children[2]), self.span(node))
        if call.name == "#chance":
            _check_probability(call.args[0])
            _check_name(call.args[1:], call.span, _CHANCE)
        return call

    def name(self, token: Any) -> str:
        span = self.span(token)
        if is_variable(span.text):
            raise RuleError.at(
                span,
                f"`{span.text}` is spelt like a variable",
                "a predicate's name starts with a lower-case letter",
                *[Mend(span.text[0].lower() + span.text[1:], span)] * (span.text[0] != "_"),
            )
        return span.text

    def terms(self, node: Node) -> tuple[Term, ...]:
        if len(node.children) > 2 * limits.ARGUMENTS:
            raise RuleError.at(
                self.span(node), f"more than the limit of {limits.ARGUMENTS} arguments"
            )
        return tuple(map(self.term, node.children[::2]))

    def term(self, node: Node) -> Term:
        parts, span = node.children, self.span(node)
        match node.data:
            case "call" if len(parts) == 1:
                name = span.text
                return Var(name, span) if is_variable(name) else Const(name, span)
            case "call":
                return self.call(node)
            case "number":
                return Const(self.number(parts[0]), span)
            case "cast_id":
                return Const(CastId(span.text[1:]), span)
            case "string":
                return Const(_unquote(span), span)
            case "group":
                return self.term(parts[1])
            case "minus" if parts[1].data == "number":
                return Const(-self.number(parts[1].children[0]), span)
            case "minus":
                return Arithmetic("-", Const(0, span), self.term(parts[1]), span)
            case "sum" if _HYPHENATED.fullmatch(masked(span.text)) and not any(
                map(is_variable, span.text.split("-"))
            ):
                hint = f'write {span.text.replace("-", "_")}, or "{span.text}" in quotes'
                mends = Mend(span.text.replace("-", "_"), span), Mend(f'"{span.text}"', span)
                raise RuleError.at(
                    span, "a name cannot hold a hyphen, which means minus", hint, *mends
                )
            case "sum" | "product":
                result = self.term(parts[0])
                for op, part in zip(parts[1::2], parts[2::2], strict=True):
                    result = Arithmetic(
                        str(op), result, self.term(part), span.through(self.span(part))
                    )
                return result
            case "aggregate":
                return self.aggregation(parts, span)
            case "special":
                self.special(node)
        raise RuleError.at(span, "expected a value here, but this is a condition or a list")

    def aggregation(self, parts: list[Any], span: Span) -> Aggregation:
        kind, word, terms = parts[0][1:], self.span(parts[0]), self.terms(parts[-4])
        keys = self.terms(parts[2]) if parts[1] == "(" else ()
        if kind == "pick":
            _check_name(keys, word, _PICK)
        elif kind not in AGGREGATES:
            known = [f"#{each}" for each in (*AGGREGATES, "pick")]
            raise RuleError.at(
                word, unknown("aggregate", word.text, known), "", *nearest(word, known)
            )
        elif keys:
            raise RuleError.at(self.span(parts[2]), f"`#{kind}` takes nothing in round brackets")
        if kind.startswith("arg") and len(terms) < 2:
            raise RuleError.at(
                self.span(parts[-4]),
                f"`#{kind}` needs two terms: what to choose, and what to choose it by",
                f"as in `#{kind} {{ Friend, Valence : ... }}`",
            )
        return Aggregation(kind, terms, self.body(parts[-2]), span, keys)

    def number(self, token: Any) -> int | float:
        if len(token) > limits.DIGITS or math.isinf(float(token)):
            raise RuleError.at(self.span(token), "this number is too large")
        return int(token) if token.isdigit() else float(token)


def _check_probability(term: Term) -> None:
    if not isinstance(term, Const):
        return
    if isinstance(term.value, str):
        raise RuleError.at(term.span, "`#chance` takes its probability first", _CHANCE)
    if not 0 <= term.value <= 1:
        hint = f"for {term.value:g}%, write {term.value / 100:g}" if 1 < term.value <= 100 else ""
        mends = [Mend(f"{term.value / 100:g}", term.span)] if hint else []
        raise RuleError.at(term.span, "a probability is a number from 0 to 1", hint, *mends)


def _check_name(keys: tuple[Term, ...], draw: Span, example: str) -> None:
    if not (keys and isinstance(keys[0], Const) and type(keys[0].value) is str):
        place = keys[0].span if keys else draw
        raise RuleError.at(place, "a draw's first key is a word that names it", example)


def _unquote(span: Span) -> str:
    def character(escape: re.Match[str]) -> str:
        if len(escape[1]) > 1:
            return chr(int(escape[1][1:], 16))
        if escape[1] not in _ESCAPED:
            start = span.start + 1 + escape.start()
            raise RuleError.at(
                Span(span.source, start, start + 2),
                f"unknown escape `{escape[0]}`",
                'a string knows \\n, \\t, \\", \\\\ and \\u00e9',
            )
        return _ESCAPED[escape[1]]

    return _ESCAPE.sub(character, span.text[1:-1])
