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
    """How many the keeper prepares for."""
    focus, living = state.focus.in_force, len(state.people.living)
    inside = len(focus.numbers) if focus else living
    outside = max(0, living - inside) * focus.rest if focus else 0
    return _callers_among(inside + outside, house)


def draw_callers(
    state: State, house: House, keeper: Person, random: Random
) -> list[tuple[int, float]]:
    """Each one's id, and when they would arrive."""
    people, focus = state.people, state.focus.in_force
    number, living = people.numbers.__getitem__, people.living

    def draw(
        mean: float, known: list[int], pool: Sequence[Any], id: Callable[[Any], int]
    ) -> list[int]:
        size = min(int(mean + random.random()), len(pool))
        regulars = random.sample(
            known, min(int(size * house.regulars + random.random()), len(known))
        )
        return [*regulars, *map(id, random.sample(pool, size - len(regulars)))]

    known = sorted(map(number, state.relationships.inward[keeper]))
    usual = _callers_among(len(living), house)
    if focus is None:
        callers = draw(usual, known, living, number)
    else:
        holds, share = focus.holds, len(focus.numbers) / len(living)
        callers = draw(usual * share, [each for each in known if each in holds], focus.numbers, int)
        rest = draw(usual * focus.rest, known, living, number)
        callers += [each for each in rest if each not in holds]
    rush = house.rush_hours * HOUR
    return [(who, random.random() * rush) for who in dict.fromkeys(callers)]


def _callers_among(people: float, house: House) -> float:
    return max(people * house.callers, house.fewest_callers)
