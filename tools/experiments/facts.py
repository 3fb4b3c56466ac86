"""The one-argument facts of a setting's rules, as dials."""

import json
import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from msgspec.structs import replace

from folkways.engine.errors import InputError
from folkways.engine.logic import Bundle, RuleError
from folkways.engine.logic.lexer import REMARKS, tokens
from folkways.engine.logic.link import key_in, signature
from folkways.engine.logic.program import Compute, Predicate, Program
from folkways.engine.logic.source import Span, whole
from folkways.engine.logic.syntax import CastId, Clause, Const, Fact
from folkways.tools.testing.phrases import values

_PLACES_SHOWN = 5


@dataclass(frozen=True, slots=True)
class FactDial:
    """A predicate that is one fact, such as `daily_initiative(0.09).`

    It is changed where it is written, so it needs no `#include` and no `#replace`.
    """

    predicate: Predicate
    program: Program

    @property
    def name(self) -> str:
        return self.predicate.key

    @property
    def current(self) -> Any:
        """A fact whose value is worked out, as in `share(1 / 3).`, counts as a fraction."""
        for (value,) in (*self.predicate.facts, *self.predicate.starting):
            return value
        (argument,) = self.predicate.rules[0].head
        return argument.value if isinstance(argument, Const) else 0.0

    def value_of(self, text: str) -> Any:
        """A value as a rule file reads it. Text needs no quotes where the fact holds text."""
        try:
            (value,) = values(whole("<value>", re.sub(r"^(-?)[.]", r"\g<1>0.", text)))
        except (RuleError, ValueError):
            value = text
        if any(each.kind in REMARKS for each in tokens(text)):
            value = text
        if isinstance(value, str) and not isinstance(self.current, str) and value != "forever":
            raise InputError(f"`{self.name}` holds a number, and `{text}` is not one")
        return value

    def set_in(self, bundle: Bundle, value: Any) -> Bundle:
        """The rules with this fact changed. Every line keeps its number."""
        files, name = dict(bundle.files), self.predicate.name
        written = [
            each
            for each in bundle.statements([])
            if isinstance(each, Fact) or (isinstance(each, Clause) and not each.body)
            if signature(each) == (name, 1) and self._is_meant_in(each.span)
        ]
        if not written:
            raise InputError(f"these rules have no fact `{name}`")
        for each in sorted(written, key=lambda each: -each.span.start):
            file = files[each.span.source.portable]
            if isinstance(each, Clause):
                span, new = each.head.span, f"{name}({_constant(value)})"
            else:
                span = each.span
                new = _cell(value) if file.is_sheet else f"{name}({_constant(value)})."
            new += "\n" * span.text.count("\n")
            text = file.text[: span.start] + new + file.text[span.end :]
            files[span.source.portable] = replace(file, text=text)
        return Bundle(bundle.roots, files, bundle.extensible)

    def _is_meant_in(self, span: Span) -> bool:
        """A user's predicate and a shipped one may have the same name."""
        name, program = self.predicate.name, self.program
        return self.name == key_in(span.source, name, program.predicates, program.opened)


def obstacle(predicate: Predicate) -> str:
    """Why the predicate cannot be varied, or nothing if it can."""
    name, rules = predicate.name, predicate.rules
    remedy = "give the number a fact of its own, such as `my_dial(5).`, and vary that"
    if predicate.arity != 1:
        return f"`{name}/{predicate.arity}` is not a fact with one argument; {remedy}"
    if predicate.primitive and not predicate.shape:
        return f"`{name}` is a primitive, and not a fact"
    for rule in rules:
        if not all(isinstance(each, Compute) for each in rule.body):
            return f"`{name}` is not a plain fact: it has a rule at {_place(rule.span)}; {remedy}"
    spans = [*predicate.facts.values(), *predicate.starting.values(), *(r.span for r in rules)]
    if not spans:
        return f"`{name}` has no fact to replace; write one, such as `{name}(5).`"
    if len(spans) > 1:
        shown = [f"\n  {_place(each)}: {each.text.strip()}" for each in spans[:_PLACES_SHOWN]]
        more = "\n  ..." * (len(spans) > _PLACES_SHOWN)
        return (
            f"`{name}` has {len(spans):,} rows, so it is not clear which to replace:"
            f"{''.join(shown)}{more}\nOnly a fact with one row can be varied. To leave it one, "
            f"write `#replace {name}/1.` and that fact in a file, and give the file as --rules."
        )
    return ""


def _place(span: Span) -> str:
    return f"{span.file}:{span.line}"


def _constant(value: Any) -> str:
    if type(value) is CastId:
        return f"@{value}"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else _cell(value)


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return '"' + "@" * (type(value) is CastId) + value.replace('"', '""') + '"'
    return format(Decimal(repr(value)), "f")
