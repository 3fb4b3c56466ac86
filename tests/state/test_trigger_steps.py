"""A morning's triggers are raised a few at a time, and pausing among them changes nothing."""

import pytest

from folkways.engine import RuleError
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


@pytest.mark.parametrize("prisoners", [9, 40])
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
