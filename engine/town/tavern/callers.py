"""Who thinks of coming to the tavern tonight.

Going out is something that people do of their own accord, like a turn, so those who are out of
focus do it at the focus's lower rate.
"""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from folkways.engine.state.person import Person
from folkways.engine.state.store import State
from folkways.engine.town.tavern.file import House

HOUR = 3600


def expected_callers(state: State, house: House) -> float:
    inside, outside = _weights(state)
    return max((inside + outside) * house.callers, house.fewest_callers)


def draw_callers(
    state: State, house: House, keeper: Person, random: Random
) -> list[tuple[int, float]]:
    """Each one's id, and when they would arrive."""
    people, focus, expected = state.people, state.focus.in_force, expected_callers(state, house)

    def draw(
        mean: float, known: list[int], pool: Sequence[Any], id: Callable[[Any], int]
    ) -> list[int]:
        size = min(int(mean + random.random()), len(pool))
        regulars = random.sample(
            known, min(int(size * house.regulars + random.random()), len(known))
        )
        return [*regulars, *map(id, random.sample(pool, size - len(regulars)))]

    number = people.numbers.__getitem__
    known = sorted(map(number, state.relationships.inward[keeper]))
    if focus is None:
        callers = draw(expected, known, people.living, number)
    else:
        inside, outside = _weights(state)
        share, holds = expected / (inside + outside or 1), focus.holds
        callers = draw(
            share * inside, [each for each in known if each in holds], focus.numbers, int
        )
        rest = draw(
            share * outside, [each for each in known if each not in holds], people.living, number
        )
        callers += [each for each in rest if each not in holds]
    rush = house.rush_hours * HOUR
    return [(who, random.random() * rush) for who in dict.fromkeys(callers)]


def _weights(state: State) -> tuple[float, float]:
    """How many are in focus, and how many in focus the rest would count for."""
    focus, living = state.focus.in_force, len(state.people.living)
    if focus is None:
        return living, 0
    return len(focus.numbers), max(0, living - len(focus.numbers)) * focus.rest
