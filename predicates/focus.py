"""The primitive through which rules see who is not living in full detail."""

from collections.abc import Iterable
from typing import Any

from folkways.engine.logic import Primitives
from folkways.engine.state.store import State


def add_focus(standard: Primitives, state: State) -> None:
    focus = state.focus

    @standard.predicate("+", sentence="{0} is out of focus")
    def out_of_focus(who: Any) -> bool:
        return focus.rate(who) < 1

    @standard.predicate("-", name="out_of_focus")
    def all_out_of_focus() -> Iterable[Any]:
        return [*filter(out_of_focus, state.people.living)] if focus.in_force else ()
