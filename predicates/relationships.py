"""Primitives over the relationship graph."""

from collections.abc import Hashable, Iterable
from itertools import islice
from typing import Any

from folkways.engine.logic import Primitives
from folkways.engine.schema import NO_EVENT
from folkways.engine.state.relationship import Relationship
from folkways.engine.state.store import State
from folkways.engine.streams import draw
from folkways.predicates.expressions import Expressions

_NOBODY: dict[Hashable, Relationship] = {}
_KNOWS = "toward in (known := outward.get(who, nobody))"
_KNOWN = "for toward, each in outward.get(who, nobody).items()"
_KNOWERS = "for who, each in inward.get(toward, nobody).items()"


def add_relationships(standard: Primitives, state: State) -> None:
    outward, inward = state.relationships.outward, state.relationships.inward
    inline = Expressions(
        standard,
        outward=outward,
        inward=inward,
        nobody=_NOBODY,
        stranger=Relationship.of((), ()),
        NO_EVENT=NO_EVENT,
    )

    def add_scans(name: str, values: str, loop: str = "") -> None:
        """The modes that go through relationships. `values` end a row, and read `each`."""
        rest = ", -" * (values.count(",") + 1)
        rows_of = inline.add(f"{name}(+who, -{rest})", f"[(toward, {values}) {_KNOWN} {loop}]")
        inline.add(f"{name}(-, +toward{rest})", f"[(who, {values}) {_KNOWERS} {loop}]")

        @standard.predicate("--" + "-" * rest.count("-"), name=name)
        def everyone() -> Iterable[Any]:
            return ((who, *row) for who in outward for row in rows_of(who))

    inline.add("knows(+who, +toward)", "toward in outward.get(who, nobody)", "{0} knows of {1}")
    inline.add("knows(+who, -)", "outward.get(who, nobody)")
    inline.add("knows(-, +toward)", "inward.get(toward, nobody)")

    @standard.predicate("--", name="knows")
    def all_known() -> Iterable[Any]:
        return [(who, toward) for who, known in outward.items() for toward in known]

    for name, sentence in (
        ("valence", "{0}'s regard for {1} is {2}"),
        ("favours", "the number of favours that {0} owes {1} is {2}"),
    ):
        value = f"known[toward].{name} if {_KNOWS} else None"
        inline.single(f"{name}(+who, +toward, -)", value, sentence)
        add_scans(name, f"each.{name}")

    links = f"known[toward].links if {_KNOWS} else ()"
    inline.add("link(+who, +toward, -)", links, "{0} is {1}'s {2}")
    add_scans("link", "kind", "for kind in each.links")
    inline.add("link(+who, -, +kind)", f"[toward {_KNOWN} if kind in each.links]")
    inline.add("link(-, +toward, +kind)", f"[who {_KNOWERS} if kind in each.links]")

    felt = "felt.delta, felt.event.id if felt.event else NO_EVENT"
    inline.add(
        "history(+who, +toward, -, -, -)",
        f"[(felt.norm, {felt}) for felt in outward.get(who, nobody).get(toward, stranger).history]",
        "{0} feels {3} towards {1} for {2}",
    )
    add_scans("history", f"felt.norm, {felt}", "for felt in each.history")
    inline.add(
        "history(+who, -, +norm, -, -)",
        f"[(toward, {felt}) {_KNOWN} for felt in each.history if felt.norm == norm]",
    )

    @standard.predicate("+-", single=True, sentence="{0} runs into {1} today")
    def encounter(who: Any) -> Any:
        known = outward.get(who)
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
