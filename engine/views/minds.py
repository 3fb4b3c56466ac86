"""Asks who will trade with whom by each person's own beliefs, for rules that read events."""

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import Any

from folkways.engine.logic import Rulebook, Use
from folkways.engine.logic.backend import Loaded
from folkways.engine.logic.program import Row
from folkways.engine.logic.questions import asking
from folkways.engine.logic.rulebook import find_predicate
from folkways.engine.state.store import State
from folkways.engine.viewpoint import Viewpoint
from folkways.engine.views.view import Slicer

_OVER_EVENTS = ("event", "did", "detail", "chronicle", "chronicle_detail", "led_to", "story")


def reads_events(uses: Iterable[Use]) -> bool:
    """Whether a rule with this footprint can give each person an answer of their own."""
    return any(use.standard and use.name in _OVER_EVENTS for use in uses)


def slicer_for(name: str, state: State, book: Rulebook) -> Slicer | None:
    """For the view of a question about trade; None if beliefs can make no difference to it."""
    slicer, arity = {"refuses": (_refusing, 2), "deals_with": (_dealing, 3)}.get(name, (None, 0))
    if slicer and state.facts.beliefs and reads_events(book.footprint(name, arity)):
        return partial(slicer, state.viewpoint)
    return None


def _refusing(viewpoint: Viewpoint, loaded: Loaded) -> Callable[..., Iterable[Row]]:
    refuses = _prepared(loaded, "refuses", 2, (0,))
    return lambda who: viewpoint.ask_as(who, refuses, who)


def _dealing(viewpoint: Viewpoint, loaded: Loaded) -> Callable[..., Iterable[Row]]:
    offers, accepts = (_prepared(loaded, "deals_with", 3, each) for each in ((0, 2), (0, 1, 2)))

    def both_ways(good: str, who: Hashable) -> list[Row]:
        others = [row[1] for row in viewpoint.ask_as(who, offers, who, good)]
        return [(who, e) for e in others if viewpoint.ask_as(e, accepts, e, who, good)]

    return both_ways


def _prepared(loaded: Loaded, name: str, arity: int, given: tuple[int, ...]) -> Callable[..., Any]:
    predicate = find_predicate(loaded.program, name, arity)
    assert predicate
    return loaded.backend.prepare([asking(predicate, given)], len(given))
