"""A morning's triggers are raised a few at a time, and pausing among them changes nothing."""

from itertools import pairwise
from random import Random

import pytest

from folkways.engine import RuleError
from folkways.engine.views import holding
from folkways.worldgen import load_society

CELLS = """
#include <core/triggers>.
#state jailed(person).
starts(E, jailed(P), 1) :- event(E, arrest, _, P, _).
triggers(release, P, nobody) with arrest = E :- #held(jailed(P), E, 0).
"""


def crowded(society_of, prisoners, rules=CELLS):
    town = society_of(rules)
    names = [f"p{n:02}" for n in range(prisoners)]
    return town, {name: town.act("arrest", "ann", name).event.id for name in names}


def released(town):
    return sorted(town.query("event(E, release, P, _, _), detail(E, arrest, Arrest)"))


@pytest.mark.parametrize("prisoners", [9, pytest.param(40, marks=pytest.mark.slow)])
def test_a_save_at_any_step_gives_each_release_once_and_in_order(society_of, prisoners):
    town, arrests = crowded(society_of, prisoners)
    whole = load_society(town.dumps())
    whole.tick()
    assert [row[1:] for row in released(whole)] == list(arrests.items())
    while not town.tick(budget_ms=0).done:
        town = load_society(town.dumps())
    assert town.dumps() == whole.dumps()


@pytest.mark.parametrize("prisoners", [9, 40])
def test_rows_that_run_out_again_tomorrow_fire_again(society_of, prisoners):
    town, arrests = crowded(society_of, prisoners)
    town.tick()
    for name in arrests:
        town.act("arrest", "ann", name)
    assert [each.actor for each in town.tick().events] == list(arrests)


def test_a_rollback_from_any_step_loses_no_release(society_of):
    town, arrests = crowded(society_of, 9)
    done = False
    while not done:
        with town.supposing():
            town.tick()
            assert len(released(town)) == len(arrests)
        done = town.tick(budget_ms=0).done
    assert len(released(town)) == len(arrests)


def test_a_faulty_row_stops_the_morning_before_any_event(society_of):
    town, _ = crowded(society_of, 9, CELLS + "triggers(3, P, nobody) :- #held(jailed(P), _, 0).")
    with pytest.raises(RuleError, match="must be a name"):
        town.tick()
    assert released(town) == []


SHIFTS = """
#include <core/triggers>.
#state shift(person) -> number.  #state cover(person, person).  #state ill(person).
due(P) :- shift(P, N), today(Day), mod(Day + N, 3) = 0.
due(P) :- cover(_, P), today(Day), mod(Day, 2) = 0.
triggers(work, P, nobody) :- due(P), not ill(P).
triggers(thank, nobody, Q) :- (cover(Q, _) or ill(Q)), today(2).
"""


def test_a_large_society_is_swept_in_steps_and_every_row_is_found(society_of):
    town, random = society_of(SHIFTS), Random(1)
    for number in range(2100):
        town.add(f"p{number}")
    shifts = {f"p{n}": random.randrange(3) for n in random.sample(range(2100), 600)}
    covers = {f"p{n}": f"p{n + 1}" for n in random.sample(range(2099), 40)}
    ill = set(random.sample(sorted(shifts), 30))
    for name, rows in ("shift", shifts.items()), ("cover", covers.items()), ("ill", zip(ill)):
        for row in rows:
            town.facts.add(name, *row)
    held = set()
    for day in (1, 2, 3):
        due = {who for who, n in shifts.items() if (day + n) % 3 == 0}
        due |= set(covers.values()) if day % 2 == 0 else set()
        rows = {("work", who, None) for who in due - ill}
        rows |= {("thank", None, who) for who in (*covers, *ill) if day == 2}
        work = []
        while True:
            with town.supposing():
                town.facts.remove("ill", min(ill))
                if random.random() < 0.02:
                    town.tick(budget_ms=0)
            before = town.rules.spent
            today = town.tick(budget_ms=0)
            work.append(town.rules.spent - before)
            if today.done:
                break
        assert {(e.action, e.actor, e.target) for e in today.events} == rows - held
        named = [(e.action, e.actor or "nobody", e.target or "nobody") for e in today.events]
        assert named == sorted(named)
        assert sum(each >= 1000 for each in work) >= 2, "the sweep should take several steps"
        held = rows


@pytest.fixture
def half_swept(society_of, monkeypatch):
    """Thirty are due at work, and the day is paused when the last few have been looked at."""
    monkeypatch.setattr(holding, "DIVIDED_FROM", 10)
    monkeypatch.setattr(holding, "WORK_IN_A_STEP", 10)
    town = society_of(SHIFTS)
    for number in range(30):
        town.add(f"p{number}")
        town.facts.add("shift", f"p{number}", 2)
    while "triggers of rules" not in town.tick(budget_ms=0).seconds:
        pass
    for _ in range(4):
        town.tick(budget_ms=0)
    return town


def test_a_write_in_the_middle_of_a_sweep_comes_before_it(half_swept):
    half_swept.remove("p29")
    half_swept.facts.add("shift", "p28", 0)
    half_swept.facts.add("shift", "new", 2)
    loaded = load_society(half_swept.dumps())
    workers = {each.actor for each in half_swept.tick().events}
    assert workers == {"new", *(f"p{n}" for n in range(28))}
    loaded.tick()
    assert half_swept.dumps() == loaded.dumps() and "p29" not in half_swept.people


def test_a_game_that_writes_in_every_frame_gets_past_the_sweep(half_swept):
    for number in range(60):
        half_swept.facts.add("ill", f"stranger{number}")
        if (day := half_swept.tick(budget_ms=0)).done:
            break
    assert day.done and len(day.events) == 30


def test_a_row_that_lapses_during_a_pause_fires_when_it_holds_again(society_of):
    rules = "#include <core/triggers>.\n#state ill(person).\ntriggers(rest, P, nobody) :- ill(P)."
    steps, done = 0, False
    while not done:
        town, steps = society_of(rules), steps + 1
        town.facts.add("ill", "ann")
        done = any(town.tick(budget_ms=0).done for _ in range(steps))
        town.facts.remove("ill", "ann")
        if not done:
            town.tick()
        rested = town.query("event(_E, rest, ann, _, _)")
        town.facts.add("ill", "ann")
        assert rested or [each.action for each in town.tick().events] == ["rest"]


def test_many_rows_that_ran_out_are_forgotten_over_several_steps(society_of):
    town = society_of(CELLS.replace("triggers(release, P, nobody)", "triggers(release, ann, ann)"))
    for number in range(250):
        town.act("arrest", "ann", f"p{number}")
    whole = load_society(town.dumps())
    whole.tick()
    left = []
    while not town.tick(budget_ms=0).done:
        left.append(len(town.query("#held(jailed(P), _, 0)")))
        with town.supposing():
            town.tick()
        if len(left) > 1 and left[-1] < left[-2]:
            town = load_society(town.dumps())
    assert max(left) == 250
    assert max(before - after for before, after in pairwise([*left, 0])) <= 100
    assert town.dumps() == whole.dumps()
