"""Gives each `@id` its meaning."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from folkways.engine.errors import near_name
from folkways.engine.logic import limits
from folkways.engine.logic.errors import Mend, Problem
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import CastId, Fact


def member(id: CastId, span: Span, cast: Mapping[str, Any] | None, problems: list[Problem]) -> Any:
    if cast is None:
        return str.__str__(id)
    if id not in cast:
        near = near_name(id, cast) if len(problems) < limits.FAULTS_WITH_A_NEAR_NAME else None
        hint = f"did you mean `@{near}`?" if near else "an id comes from a setting's cast"
        mends = (Mend(f"@{near}", span),) if near and span.text == f"@{id}" else ()
        problems.append(Problem(span, f"nobody in the cast has the id `{id}`", hint, mends))
    return cast.get(id, id)


def with_members(fact: Fact, cast: Mapping[str, Any] | None, problems: list[Problem]) -> Fact:
    if CastId not in map(type, fact.row):
        return fact

    def meaning(value: Any) -> Any:
        if type(value) is not CastId:
            return value
        at = fact.span.text.find(f"@{value}")
        start = fact.span.start + at
        place = fact.span if at < 0 else Span(fact.span.source, start, start + len(value) + 1)
        return member(value, place, cast, problems)

    return replace(fact, row=tuple(map(meaning, fact.row)))
