"""Lets the rules in one function share what they ask about the same values.

Many rules begin alike, as with `adult(P), encounter(P, Q)`. A name is *steady* if it has one value
throughout a call of the function: a parameter, a constant, or a result worked out from such names.
Each such result is worked out by the first line that needs it, and no sooner.
"""

from collections.abc import Iterable

_UNSET = "..."


class Sharing:
    def __init__(self) -> None:
        self.steady: set[str] = set()
        self._names: dict[str, str] = {}
        self._may_be_unset: dict[str, None] = {}
        self._sure: list[set[str]] = [set()]
        """For each open block, the results that its lines have worked out."""

    def enter(self) -> None:
        self._sure.append(set())

    def leave(self) -> None:
        self._sure.pop()

    def applies(self, inputs: Iterable[str]) -> bool:
        return self.steady.issuperset(inputs)

    def result(self, expression: str, *, in_loop: bool) -> tuple[str, str | None]:
        """The name for an expression of steady names, and the line that must come first, if any."""
        first = expression not in self._names
        name = self._names.setdefault(expression, f"s{len(self._names)}")
        if any(name in each for each in self._sure):
            return name, None
        self.steady.add(name)
        self._sure[-1].add(name)
        if first and not in_loop:
            return name, f"{name} = {expression}"
        self._may_be_unset[name] = None
        return name, f"if {name} is {_UNSET}: {name} = {expression}"

    def opening(self) -> str:
        """The function's first line."""
        return " = ".join([*self._may_be_unset, _UNSET])
