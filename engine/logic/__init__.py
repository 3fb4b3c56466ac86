"""Datalog rules over live Python objects: parse, check, plan, run, explain."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from folkways.engine.logic.bundle import Bundle
from folkways.engine.logic.errors import Problem, RuleError
from folkways.engine.logic.footprint import Use
from folkways.engine.logic.primitives import Primitives
from folkways.engine.logic.profile import Profile
from folkways.engine.logic.questions import Origin
from folkways.engine.logic.rulebook import Rulebook

__all__ = [
    "Bundle",
    "Explanation",
    "Origin",
    "Primitives",
    "Problem",
    "Profile",
    "RuleError",
    "Rulebook",
    "Step",
    "Use",
]

if TYPE_CHECKING:
    from folkways.engine.logic.explain import Explanation, Step
else:

    def __getattr__(name: str) -> Any:
        # A plain query starts sooner without the explanations.
        if name in ("Explanation", "Step"):
            return getattr(import_module(f"{__name__}.explain"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
