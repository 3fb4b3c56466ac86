"""What `why` and `why_not` return: a tree of steps, and the ways to read it."""

from typing import Any

from folkways.engine.logic.explain.text import as_text
from folkways.engine.logic.explain.tooltip import as_tooltip
from folkways.engine.logic.explain.tree import Tree


class Explanation(Tree):
    """A proof of a goal that holds, or the nearest misses of one that does not.

    It is true when the goal holds, whichever was `expected`. `steps` are the goal's conditions.
    Where the goal has several `answers`, `bindings` holds the one that is proved.
    """

    __slots__ = ()

    def __str__(self) -> str:
        return self.text()

    __repr__ = __str__

    def text(self, full: bool = False) -> str:
        """The tree for a designer: about a screenful, or with `full` all of it."""
        return as_text(self, full)

    def tooltip(self, in_character: bool = False) -> str:
        """A few lines for the player, from `%!` sentences or, `in_character`, from `%!says`."""
        return as_tooltip(self, in_character)

    def as_json(self) -> dict[str, Any]:
        """Plain lists and dicts. Steps refer to each other by index, so depth is no trouble."""
        index = {step: place for place, step in enumerate(self.walk())}
        return {
            "goal": self.goal,
            "holds": self.holds,
            "answers": self.answers,
            "hints": list(self.hints),
            "roots": [index[step] for step in self.steps],
            "steps": [
                {name: getattr(step, name) for name in _EXPORTED}
                | {"steps": [index[child] for child in step.steps]}
                for step in index
            ],
        }


_EXPORTED = (
    "kind",
    "holds",
    "text",
    "file",
    "line",
    "predicate",
    "sentence",
    "says",
    "note",
    "applies",
    "wanted",
)
