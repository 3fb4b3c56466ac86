"""Details that are given under one key and read under a near one."""

from collections.abc import Iterator

from folkways.engine.logic import Problem
from folkways.engine.logic.program import Atom, Program
from folkways.engine.logic.syntax import Const
from folkways.tools.lint.written import between, misspelling_of, suggesting


def near_keys(program: Program) -> Iterator[Problem]:
    """The reader is told, unless the shipped rules read that key too: then it is the `with`."""
    given = [(key, rule) for rule in program.rules for key, _ in rule.details]
    conditions = (each for rule in program.rules for each in rule.conditions)
    details = (each for each in conditions if isinstance(each, Atom) and each.predicate == "detail")
    read = [key for each in details for key in each.args[1:2] if isinstance(key, Const)]
    keys, sought = {key for key, _ in given}, {each.value for each in read}
    shipped = {each.value for each in read if each.span.source.shipped}
    for each in read:
        if each.value not in keys | shipped and (meant := misspelling_of(each.value, keys)):
            message = f"no `with` gives the detail `{each.value}`"
            yield suggesting(each.span, message, meant)
    for key, rule in given:
        if key not in sought and (meant := misspelling_of(key, shipped)):
            span = next(between(rule.span, ("with", ","), (key,), ("=",)), rule.span)
            yield suggesting(span, f"no rule reads the detail `{key}`", meant)
