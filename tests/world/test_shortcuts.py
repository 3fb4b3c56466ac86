"""What the engine does to spend less on an event or a step changes nothing that a game can see."""

from random import Random

import pytest
from world.towns import LAW, mod

from folkways.engine import RuleError
from folkways.engine.state import paging
from folkways.worldgen import create_society, load_society

PEOPLE = [f"p{n}" for n in range(10)]
GOALS = [
    "event(E, X, A, B, D)",
    "detail(E, K, V)",
    "was_secret(E)",
    "history(A, B, N, D, E)",
    "person(B), knows(A, B)",
    "person(P), event(P, X, A, B, D)",
]


def circle(*more):
    society = create_society(["<core/wants>", LAW, *more], seed=2)
    for n, person in enumerate(PEOPLE):
        society.link(person, PEOPLE[(3 * n + 1) % 10], "friend")
    return society


def seen(society):
    return society.dumps(), [repr(society.query(goal)) for goal in GOALS]


def live(society, rng, days):
    for _ in range(days):
        one, other = rng.sample(PEOPLE, 2)
        society.act(rng.choice(["gift", "insult", "ambush"]), one, other, amount=rng.randrange(3))
        society.link(*rng.sample(PEOPLE, 2), "guest", days=rng.randint(1, 3))
        society.tick()


@pytest.mark.slow
def test_a_log_that_is_divided_into_pages_behaves_as_a_whole_one(monkeypatch):
    def life():
        society, rng, moments = circle(), Random(1), []
        for _ in range(4):
            before, mark = seen(society), society.checkpoint()
            live(society, rng, 20)
            society.rollback(mark)
            society.release(mark)
            assert seen(society) == before
            live(society, rng, 35)
            society = rng.choice([society, society.fork(), load_society(society.dumps())])
            moments.append(seen(society))
        society.remove(PEOPLE[0])
        assert paging.PAGE > 100 or len(society.view.events) > paging.LARGE
        events, plain = society.view.events, dict(society.view.events.items())
        assert events == plain == events.copy() == events | {} == {} | events
        assert [*reversed(events)] == [*events][::-1] and repr(plain) in repr(events)
        return [*moments, seen(society)]

    whole = life()
    monkeypatch.setattr(paging, "LARGE", 16)
    monkeypatch.setattr(paging, "PAGE", 4)
    assert life() == whole


def test_relationships_that_fade_inside_nested_checkpoints_come_back_in_their_order():
    society, rng, marks = circle(), Random(2), []
    for _ in range(6):
        marks.append((seen(society), society.checkpoint()))
        live(society, rng, 3)
        society.preview("kill", *rng.sample(PEOPLE, 2))
    for before, mark in reversed(marks):
        live(society, rng, 2)
        society.rollback(mark)
        assert seen(society) == before


def test_an_event_whose_rule_fails_is_not_left_in_the_log(tmp_path):
    rules = "wants(P, sulk, nobody, 1000) :- person(P).\n"
    rules += "spends(E, P, P, lots) :- event(E, sulk, P, _, _).\n"
    society = circle(*mod(tmp_path, rules))
    with pytest.raises(RuleError, match="spends"):
        society.advance(50)
    assert society.query("event(E, sulk, A, B, D)") == []
    assert seen(load_society(society.dumps())) == seen(society)


def test_a_reload_gives_an_action_the_questions_that_it_had_no_rule_for(tmp_path):
    society = circle()
    assert society.act("gift", "p1", "p2").deaths == ()
    society.reload(mods=mod(tmp_path, "dies(E, B) :- event(E, gift, _, B, _).\n"))
    assert society.act("gift", "p1", "p2").deaths == ("p2",)


def test_the_report_of_a_slice_does_not_grow_as_the_day_goes_on(tmp_path):
    society, reports = circle(*mod(tmp_path, "daily_initiative(1).\n")), []
    while not reports or not reports[-1][0].done:
        day = society.tick(budget_ms=0)
        reports.append((day, day.events, day.reactions))
    assert len({len(events) for _, events, _ in reports}) > 2
    assert all((day.events, day.reactions) == (*then,) for day, *then in reports)


@pytest.mark.slow
def test_many_marriages_that_run_out_together_end_over_several_steps(tmp_path):
    rules = "starts(E, spouse(A, B), 1) :- event(E, gift, A, B, _).\n"
    society = create_society(mod(tmp_path, "#include <core/core>.\n" + rules))
    for n in range(15):
        society.act("gift", f"a{n}", f"b{n}")
    married = [len(society.query("spouse(A, B)"))]
    while not society.tick(budget_ms=0).done:
        married.append(len(society.query("spouse(A, B)")))
        society = load_society(society.dumps())
    assert (married[0], married[-1]) == (30, 0) and len(set(married)) > 3
