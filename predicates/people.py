"""Primitives over people and their families. A game's own objects show only what it exposes."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any

from folkways.engine.logic import Primitives
from folkways.engine.state.person import DAYS_PER_YEAR, Person
from folkways.engine.state.store import State
from folkways.predicates.expressions import Expressions

_TOWNSPERSON = "type(who) is Person and who in numbers"


def add_people(standard: Primitives, state: State, first_year: int) -> None:
    people, lineage = state.people, state.lineage
    # What rules have given a game's own people. A townsperson's is in their `Person`.
    gained = {} if state.holdings else state.facts.traits.rows.index((0,))
    inline = Expressions(
        standard,
        state=state,
        numbers=people.numbers,
        gone=people.gone,
        players=people.players,
        died=people.died,
        away=people.away,
        gained=gained,
        roles=state.facts.roles.rows.values,
        children=lineage.children,
        parents=lineage.parents,
        spouses=lineage.spouses,
        first_year=first_year,
        Person=Person,
    )

    inline.add("person(+who)", "who in numbers and who not in gone", "{0} is alive")

    @standard.predicate("-", name="person")
    def living() -> Iterable[Any]:
        return state.people.living

    @standard.predicate("-", sentence="{0} is the player")
    def player() -> Iterable[Any]:
        return state.people.players

    inline.add("player(+who)", "who in players")

    @standard.predicate("--", name="died", sentence="{0} died on day {1}")
    def deaths() -> Iterable[Any]:
        return people.died.items()

    inline.single("died(+who, -)", "died.get(who)")

    @standard.predicate("--", sentence="{0} left town on day {1}")
    def left_town() -> Iterable[Any]:
        return state.people.away.items()

    inline.single("left_town(+who, -)", "away.get(who)")

    traits, role = f"who.traits if {_TOWNSPERSON} else ()", f"who.role if {_TOWNSPERSON} else None"
    has_trait = "type(who) is Person and name in who.traits and who in numbers"
    if not state.holdings:
        traits = f"(*({traits}), *gained[who]) if gained and who in gained else {traits}"
        has_trait = f"name in ({traits}) if gained else {has_trait}"
        role = f"roles[who] if roles and who in roles else {role}"
    trait = inline.add("trait(+who, -)", traits, "{0} is {1}")
    inline.add("trait(+who, +name)", has_trait)

    @standard.predicate("--", name="trait")
    def all_traits() -> Iterable[Any]:
        return [(who, name) for who in state.people.members for name in trait(who)]

    lived = "(state.day if who.died is None else who.died) - who.born"
    for name, value, sentence in (
        ("born", f"first_year + who.born // {DAYS_PER_YEAR}", "{0} was born in {1}"),
        ("age", f"({lived}) // {DAYS_PER_YEAR}", "{0} is {1} years old"),
        ("name", "who.name", "{0} is called {1}"),
        ("gender", "who.gender", "{0} is {1}"),
        ("background", "who.background", "{0} is {1}"),
    ):
        read = inline.single(f"{name}(+who, -)", f"{value} if {_TOWNSPERSON} else None", sentence)
        add_for_everyone(standard, state, name, read)
    add_for_everyone(
        standard, state, "role", inline.single("role(+who, -)", role, "{0} works as {1}")
    )

    if state.holdings:
        standard.predicate("-+", name="role")(state.holdings.with_role)

    @standard.predicate("--", sentence="{0} is a parent of {1}")
    def parent() -> Iterable[Any]:
        return _pairs(lineage.children)

    @standard.predicate("--", sentence="{0} married {1}")
    def spouse() -> Iterable[Any]:
        return _pairs(lineage.spouses)

    for heading, table in (
        ("parent(+who, -)", "children"),
        ("parent(-, +who)", "parents"),
        ("spouse(+who, -)", "spouses"),
        ("spouse(-, +who)", "spouses"),
    ):
        inline.add(heading, f"{table}[who] if who in {table} else ()")


def add_for_everyone(
    standard: Primitives, state: State, name: str, read: Callable[[Any], Any]
) -> None:
    """The mode `--` of a predicate. `read` gives a person's one value, or None."""

    @standard.predicate("--", name=name)
    def everyone() -> Iterable[Any]:
        return [(who, value) for who in state.people.members if (value := read(who)) is not None]


def _pairs(table: Mapping[Hashable, tuple[Hashable, ...]]) -> list[tuple[Hashable, Hashable]]:
    return [(one, other) for one, others in table.items() for other in others]
