"""Primitives over people and their families. A game's own objects show only what it exposes."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any

from folkways.engine.logic import Primitives
from folkways.engine.state.person import DAYS_PER_YEAR, Person
from folkways.engine.state.store import State


def add_people(standard: Primitives, state: State, first_year: int) -> None:
    numbers, died, gone = state.people.numbers, state.people.died, state.people.gone

    @standard.predicate("+", sentence="{0} is alive")
    def person(who: Any) -> bool:
        return who in numbers and who not in gone

    @standard.predicate("-", name="person")
    def living() -> Iterable[Any]:
        return state.people.living

    @standard.predicate("-", sentence="{0} is the player")
    def player() -> Iterable[Any]:
        return state.people.players

    standard.predicate("+", name="player")(state.people.players.__contains__)

    @standard.predicate("--", name="died", sentence="{0} died on day {1}")
    def deaths() -> Iterable[Any]:
        return died.items()

    standard.predicate("+-", name="died", single=True)(died.get)

    @standard.predicate("--", sentence="{0} left town on day {1}")
    def left_town() -> Iterable[Any]:
        return state.people.away.items()

    standard.predicate("+-", name="left_town", single=True)(state.people.away.get)

    # What rules have given a game's own people. A townsperson's is in their `Person`.
    gained = {} if state.holdings else state.facts.traits.rows.index((0,))
    roles = {} if state.holdings else state.facts.roles.rows.values

    @standard.predicate("+-", sentence="{0} is {1}")
    def trait(who: Any) -> Iterable[Any]:
        own = who.traits if type(who) is Person and who in numbers else ()
        return (*own, *gained[who]) if gained and who in gained else own

    @standard.predicate("++", name="trait")
    def has_trait(who: Any, name: Any) -> bool:
        if gained:
            return name in trait(who)
        return type(who) is Person and name in who.traits and who in numbers

    @standard.predicate("--", name="trait")
    def all_traits() -> Iterable[Any]:
        return [(who, name) for who in state.people.members for name in trait(who)]

    def born(who: Any) -> Any:
        return (
            first_year + who.born // DAYS_PER_YEAR
            if type(who) is Person and who in numbers
            else None
        )

    def age(who: Any) -> Any:
        if type(who) is not Person or who not in numbers:
            return None
        return ((state.day if who.died is None else who.died) - who.born) // DAYS_PER_YEAR

    def name(who: Any) -> Any:
        return who.name if type(who) is Person and who in numbers else None

    def gender(who: Any) -> Any:
        return who.gender if type(who) is Person and who in numbers else None

    def background(who: Any) -> Any:
        return who.background if type(who) is Person and who in numbers else None

    def role(who: Any) -> Any:
        if roles and who in roles:
            return roles[who]
        return who.role if type(who) is Person and who in numbers else None

    for read, sentence in (
        (born, "{0} was born in {1}"),
        (age, "{0} is {1} years old"),
        (name, "{0} is called {1}"),
        (gender, "{0} is {1}"),
        (background, "{0} is {1}"),
        (role, "{0} works as {1}"),
    ):
        add_attribute(standard, state, read, sentence)

    lineage = state.lineage

    @standard.predicate("--", sentence="{0} is a parent of {1}")
    def parent() -> Iterable[Any]:
        return _pairs(lineage.children)

    @standard.predicate("--", sentence="{0} married {1}")
    def spouse() -> Iterable[Any]:
        return _pairs(lineage.spouses)

    for predicate, marks, table in (
        ("parent", "+-", lineage.children),
        ("parent", "-+", lineage.parents),
        ("spouse", "+-", lineage.spouses),
        ("spouse", "-+", lineage.spouses),
    ):
        standard.predicate(marks, name=predicate)(_looking_up(table))


def add_attribute(
    standard: Primitives, state: State, read: Callable[[Any], Any], sentence: str
) -> None:
    """A predicate named after `read`, which gives a person's one value, or None."""
    standard.predicate("+-", single=True, sentence=sentence)(read)

    @standard.predicate("--", name=read.__name__)
    def everyone() -> Iterable[Any]:
        return [(who, value) for who in state.people.members if (value := read(who)) is not None]


def _pairs(table: Mapping[Hashable, tuple[Hashable, ...]]) -> list[tuple[Hashable, Hashable]]:
    return [(one, other) for one, others in table.items() for other in others]


def _looking_up(table: Mapping[Hashable, tuple[Hashable, ...]]) -> Callable[[Any], Iterable[Any]]:
    get = table.get
    return lambda who: get(who, ())
