"""Primitives over the relationship graph."""

from collections.abc import Hashable, Iterable
from itertools import islice
from operator import attrgetter
from typing import Any

from folkways.engine.logic import Primitives
from folkways.engine.schema import NO_EVENT
from folkways.engine.state.relationships import Relationship
from folkways.engine.state.store import State
from folkways.engine.streams import draw
from folkways.predicates.expressions import Expressions

_NOBODY: dict[Hashable, Relationship] = {}
_KNOWS = "toward in (known := outward.get(who, nobody))"
_VALENCE = attrgetter("valence")


def add_relationships(standard: Primitives, state: State) -> None:
    outward, inward = state.relationships.outward, state.relationships.inward
    held_by, held_of = outward.get, inward.get
    inline = Expressions(standard, outward=outward, inward=inward, nobody=_NOBODY)

    inline.add("knows(+who, +toward)", "toward in outward.get(who, nobody)", "{0} knows of {1}")
    inline.add("knows(+who, -)", "outward.get(who, nobody)")
    inline.add("knows(-, +toward)", "inward.get(toward, nobody)")

    @standard.predicate("--", name="knows")
    def all_known() -> Iterable[Any]:
        return [(who, toward) for who, known in outward.items() for toward in known]

    inline.single(
        "valence(+who, +toward, -)",
        f"known[toward].valence if {_KNOWS} else None",
        "{0}'s regard for {1} is {2}",
    )

    @standard.predicate("+--", name="valence")
    def valences_of(who: Any) -> Iterable[Any]:
        known = held_by(who, _NOBODY)
        return zip(known, map(_VALENCE, known.values()))  # noqa: B905 - one dict, so one length

    @standard.predicate("-+-", name="valence")
    def valences_toward(toward: Any) -> Iterable[Any]:
        known = held_of(toward, _NOBODY)
        return zip(known, map(_VALENCE, known.values()))  # noqa: B905

    @standard.predicate("---", name="valence")
    def all_valences() -> Iterable[Any]:
        return ((who, *row) for who in outward for row in valences_of(who))

    inline.add(
        "link(+who, +toward, -)", f"known[toward].links if {_KNOWS} else ()", "{0} is {1}'s {2}"
    )

    @standard.predicate("+--", name="link")
    def links_of(who: Any) -> Iterable[Any]:
        known = held_by(who, _NOBODY)
        return [(toward, kind) for toward, each in known.items() for kind in each.links]

    @standard.predicate("-+-", name="link")
    def links_toward(toward: Any) -> Iterable[Any]:
        known = held_of(toward, _NOBODY)
        return [(who, kind) for who, each in known.items() for kind in each.links]

    @standard.predicate("+-+", name="link")
    def linked_from(who: Any, kind: Any) -> Iterable[Any]:
        return [toward for toward, each in held_by(who, _NOBODY).items() if kind in each.links]

    @standard.predicate("-++", name="link")
    def linked_to(toward: Any, kind: Any) -> Iterable[Any]:
        return [who for who, each in held_of(toward, _NOBODY).items() if kind in each.links]

    @standard.predicate("---", name="link")
    def all_links() -> Iterable[Any]:
        return ((who, *row) for who in outward for row in links_of(who))

    @standard.predicate("++---", sentence="{0} feels {3} towards {1} for {2}")
    def history(who: Any, toward: Any) -> Iterable[Any]:
        relationship = held_by(who, _NOBODY).get(toward)
        return [
            (each.norm, each.delta, each.event.id if each.event else NO_EVENT)
            for each in (relationship.history if relationship else ())
        ]

    @standard.predicate("+----", name="history")
    def history_of(who: Any) -> Iterable[Any]:
        return [(toward, *row) for toward in held_by(who, _NOBODY) for row in history(who, toward)]

    @standard.predicate("+-+--", name="history")
    def history_under(who: Any, norm: Any) -> Iterable[Any]:
        return [
            (toward, each.delta, each.event.id if each.event else NO_EVENT)
            for toward, relationship in held_by(who, _NOBODY).items()
            for each in relationship.history
            if each.norm == norm
        ]

    @standard.predicate("-+---", name="history")
    def history_toward(toward: Any) -> Iterable[Any]:
        return [(who, *row) for who in held_of(toward, _NOBODY) for row in history(who, toward)]

    @standard.predicate("-----", name="history")
    def all_history() -> Iterable[Any]:
        return ((who, *row) for who in outward for row in history_of(who))

    inline.single(
        "favours(+who, +toward, -)",
        f"known[toward].favours if {_KNOWS} else None",
        "the number of favours that {0} owes {1} is {2}",
    )

    @standard.predicate("+--", name="favours")
    def favours_of(who: Any) -> Iterable[Any]:
        return [(toward, each.favours) for toward, each in held_by(who, _NOBODY).items()]

    @standard.predicate("-+-", name="favours")
    def favours_toward(toward: Any) -> Iterable[Any]:
        return [(who, each.favours) for who, each in held_of(toward, _NOBODY).items()]

    @standard.predicate("---", name="favours")
    def all_favours() -> Iterable[Any]:
        return ((who, *row) for who in outward for row in favours_of(who))

    @standard.predicate("+-", single=True, sentence="{0} runs into {1} today")
    def encounter(who: Any) -> Any:
        known = held_by(who)
        if not known:
            return None
        other = next(
            islice(known, draw(state.luck, 2 * state.people.numbers[who]) % len(known), None)
        )
        return None if other in state.people.gone else other

    @standard.predicate("+-", single=True, sentence="{0} passes {1} in the street today")
    def passer_by(who: Any) -> Any:
        number = state.people.numbers.get(who)
        if number is None or not state.people.living:
            return None
        other = state.people.living[draw(state.luck, 2 * number + 1) % len(state.people.living)]
        return None if other == who else other
