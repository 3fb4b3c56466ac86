"""Conditions and sentences in words, with values in place of their variables."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

from folkways.engine.logic.accounts import Mention
from folkways.engine.logic.explain.search import Env
from folkways.engine.logic.flow import Holder
from folkways.engine.logic.ids import Ids
from folkways.engine.logic.program import (
    Atom,
    Condition,
    Operand,
    Program,
    Row,
    Rule,
    call_text,
    operands,
    walk,
)
from folkways.engine.logic.syntax import (
    Aggregation,
    Arithmetic,
    Call,
    Comparison,
    Const,
    Disjunction,
    Negation,
    Sentence,
    Term,
    Var,
    Written,
)
from folkways.engine.text import phrases
from folkways.engine.text.templates import numbered

_LISTED = 5
_PRONOUNS = ("who", "whom", "them", "you", "him", "her", "other", "toward", "from")
_PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2}


class Wording:
    def __init__(self, program: Program, goal: Rule, ids: Ids) -> None:
        # The host may have replaced the goal's constants, as the console does names with people.
        self._constants = {
            operand.span: operand.value
            for condition in walk(goal.body)
            for operand in operands(condition)
            if isinstance(operand, Const)
        }
        self._predicates = program.predicates
        self._values = program.values
        self._ids = ids
        self.voice = ids.voice

    def spoken(self, value: Any, where: Holder = None) -> Any:
        """A value for the voice to word: itself, unless `where` it stands shows it to be an id."""
        return self._ids.name(value, where) or value

    def value(self, value: Any, where: Holder = None) -> str:
        """A value as a designer would type it, or else the game's label for it."""
        return self._ids.name(value, where) or self._literal(value)

    def mention(self, mention: Mention) -> str:
        name = self._ids.of_person(mention.value) if mention.is_id else None
        return name or self._literal(mention.value)

    def _literal(self, value: Any) -> str:
        if isinstance(value, str) and not (value.isidentifier() and value[0].islower()):
            return json.dumps(value, ensure_ascii=False)
        if type(value) is tuple:
            return f"({some(value[: _LISTED + 1], self.value, len(value))})"
        return self._values.label(value)

    def row(self, row: Row, terms: Sequence[Operand]) -> str:
        texts = [self.value(value, term.span) for value, term in zip(row, terms, strict=True)]
        return texts[0] if len(row) == 1 else f"({some(texts, str, len(row))})"

    def fact(self, key: str, row: Row) -> str:
        args = [self.value(value, (key, place)) for place, value in enumerate(row)]
        return self._predicates[key].written(args)

    def operand(self, operand: Operand, env: Env) -> str:
        """An argument's value if it is known, or else what was written there."""
        if isinstance(operand, Var) and operand.stands_for and operand.name not in env:
            return self.term(operand.stands_for, env)
        return self.term(operand, env)

    def atom(self, atom: Atom, env: Env) -> str:
        args = atom.args[:-1] if atom.as_function else atom.args
        text = self._predicates[atom.predicate].written([self.operand(arg, env) for arg in args])
        return f"{text}()" if atom.as_function and not args else text

    def conditions(self, body: Iterable[Condition], env: Env) -> str:
        """The written conditions that these checked ones came from."""
        return self._body(dict.fromkeys(condition.written for condition in body), env)

    def term(self, term: Term | Written, env: Env, tightness: int = 0) -> str:
        match term:
            case Var(name=name, span=span):
                return self.value(env[name], span) if name in env else name.partition("#")[0]
            case Const(value=value, span=span):
                return self.value(self._constants.get(span, value), span)
            case Call(name=name, args=args):
                return call_text(name, [self.term(arg, env) for arg in args])
            case Arithmetic("-", Const(0, sign), right, span) if sign == span:
                text = self.term(right, env, max(_PRECEDENCE.values()) + 1)
                return f"-({text})" if text.startswith("-") else f"-{text}"
            case Arithmetic(op=op, left=left, right=right):
                own = _PRECEDENCE[op]
                text = f"{self.term(left, env, own)} {op} {self.term(right, env, own + 1)}"
                return f"({text})" if own < tightness else text
            case Aggregation(kind=kind, terms=terms, body=body):
                counted = ", ".join(self.term(each, env) for each in terms)
                word = call_text(f"#{kind}", [self.term(key, env) for key in term.keys])
                return f"{word} {{ {counted} : {self._body(body, env)} }}"
            case Comparison(op=op, left=left, right=right):
                return f"{self.term(left, env)} {op} {self.term(right, env)}"
            case Negation(body=(Call() | Disjunction() as only,)):
                return f"not {self.term(only, env)}"
            case Negation(body=body):
                return f"not ({self._body(body, env)})"
            case Disjunction(branches=branches):
                texts = [(self._body(branch, env), len(branch)) for branch in branches]
                return f"({' or '.join(text if n == 1 else f'({text})' for text, n in texts)})"

    def _body(self, body: Iterable[Written], env: Env) -> str:
        return ", ".join(self.term(condition, env) for condition in body)

    def sentence(self, sentence: Sentence | None, env: Env) -> str | None:
        if sentence is None:
            return None
        values = [self._spoken(name, env, (sentence.span, name)) for name in sentence.names]
        return self.voice.fill(sentence.template, values)

    def primitive_sentence(self, atom: Atom, env: Env) -> str | None:
        primitive = self._predicates[atom.predicate].primitive
        if primitive is None or primitive.sentence is None:
            return None
        values = [
            self.spoken(arg.value, arg.span)
            if isinstance(arg, Const)
            else self._spoken(arg.name, env, arg.span)
            for arg in atom.args
        ]
        return self.voice.fill(numbered(primitive.sentence, len(values)), values)

    def _spoken(self, name: str, env: Env, where: Holder) -> Any:
        if name in env:
            return self.spoken(env[name], where)
        if "#" in name:
            return self.voice.say(phrases.ANY)
        if thing := thing_called(name):
            return self.voice.say(phrases.SOME, thing=thing)
        return self.voice.say(phrases.SOMEONE)


def thing_called(variable: str) -> str:
    """What a variable with no value is "some" of. Empty if it is just "someone"."""
    words = in_words(variable)
    return "" if words in _PRONOUNS else words


def in_words(name: str) -> str:
    """`DaysLeft` or `days_left` as "days left". A name such as `X` or `P2` says nothing."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name.rstrip("0123456789")).lower().strip()
    return words if len(words) > 2 else ""


def some(items: Sequence[Any], word: Any, total: int) -> str:
    """The first few of `total` items, and a count of the rest."""
    shown = items if total <= _LISTED + 1 else items[:_LISTED]
    text = ", ".join(map(word, shown))
    return text if len(shown) == total else f"{text} and {total - len(shown):,} more"


def named(env: Env) -> dict[str, Any]:
    """The variables that the designer wrote, without wildcards and temporaries."""
    return {name: value for name, value in env.items() if "#" not in name}
