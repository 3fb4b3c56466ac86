"""Registers the modes that are single expressions, which compiled rules then hold in place."""

from collections.abc import Callable
from typing import Any

from folkways.engine.logic import Primitives
from folkways.engine.logic.inline import Inline, OnDemand


class Expressions:
    """`scope` names the objects that the expressions read.

    A heading such as `age(+who, -)` gives a mode's name and marks, and names its inputs.
    """

    def __init__(self, standard: Primitives, **scope: Any) -> None:
        self._standard, self._scope = standard, scope

    def add(self, heading: str, text: str, sentence: str | None = None) -> Callable[..., Any]:
        """For a mode that gives rows or, with no `-`, a truth. Returns its function."""
        return self._register(heading, text, sentence, single=False)

    def single(self, heading: str, text: str, sentence: str | None = None) -> Callable[..., Any]:
        """For a mode that gives one row, or None. Returns its function."""
        return self._register(heading, text, sentence, single=True)

    def _register(
        self, heading: str, text: str, sentence: str | None, single: bool
    ) -> Callable[..., Any]:
        name, _, listed = heading.removesuffix(")").partition("(")
        arguments = listed.split(", ")
        marks = "".join([each[0] for each in arguments])
        inline = Inline(tuple([each[1:] for each in arguments if each != "-"]), text, self._scope)
        self._standard.predicate(marks, name=name, sentence=sentence, single=single)(inline)
        return inline if OnDemand in map(type, self._scope.values()) else inline.function
