"""Whatever effects and `facts` do to a town, its books, its views and its family tree agree."""

from random import Random

import pytest
from world.calls import EFFECTS, SOCIAL, TOWN, play
from world.towns import LAW, settled

from folkways.worldgen import create_society, load_world

WATCHED = [
    "jailed(P)",
    "heat(P, N)",
    "person(P), heat(P) = 0, not holder(_, P)",
    "#held(debt(D, A, B), E, Days)",
    "#held(role(P, R), E, Days)",
    "#held(spouse(A, B), _, _)",
    "trait(P, shady)",
    "role(P, R)",
    "barred(P, G)",
]
NEVER = [
    "spouse(A, B), not spouse(B, A)",
    "spouse(A, B), person(A), person(B), not link(A, B, spouse)",
    "role(P, _), not person(P)",
    "#held(role(P, R), _, _), not role(P, R)",
    "#held(spouse(A, B), _, _), not spouse(A, B)",
    "#held(trait(P, T), _, _), not trait(P, T)",
    "stock(_, _, N), N < 0",
]


def script(seed, kinds, length):
    rng, names = Random(seed), [*kinds, *EFFECTS, *["deed"] * 25]
    return [(rng.choice(names), rng.randrange(12), rng.randrange(12)) for _ in range(length)]


def check_totals(market):
    totals = market.totals()
    assert totals.cash + totals.treasury == totals.issued
    for good, units in totals.stock.items():
        gained = totals.produced[good] + totals.added[good]
        assert units == gained - totals.consumed[good] - totals.destroyed[good]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_totals_balance_and_nothing_kept_is_stale(seed):
    world = settled(["village", "prohibition"][seed % 2])
    watches = [world.watch(goal) for goal in WATCHED]
    for step, call in enumerate(script(seed, TOWN, 36), 1):
        play(world, [call])
        check_totals(world.market)
        for watch in watches:
            assert watch.rows == world.query(watch.goal), (step, watch)
        for goal in () if world.paused else NEVER:
            assert not world.query(goal), (step, goal)
        if step % 3 == 0:
            # A twin starts with no kept answers, so its market obeys the rules as they are now.
            twin = world.fork() if step % 18 else load_world(world.dumps())
            world.tick(), twin.tick()
            assert world.dumps() == twin.dumps(), step


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_both_back_ends_change_the_engines_relations_alike(seed):
    saves = []
    for backend in ("compiled", "pydatalog"):
        society = create_society(["<core>", LAW], people=range(10), backend=backend)
        calls = [each for each in script(seed, [*SOCIAL, "tick"], 40) if each[0] != "pause"]
        play(society, calls)
        saves.append(society.dumps())
    assert saves[0] == saves[1]
