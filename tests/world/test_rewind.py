"""Checkpoints and `supposing`: whatever is taken back leaves no trace."""

import gc
import tracemalloc

import pytest
from hypothesis import given, settings
from world.calls import SOCIAL, TOWN, calls, play
from world.towns import mod, settled, small_town

from folkways.engine import InputError, Primitives, RuleError
from folkways.worldgen import create_society, load_society, load_world

ORDERED = [
    "history(A, B, N, D, E)",
    "person(B), knows(A, B)",
    "event(E, X, A, B, D)",
    "person(B), did(A, X, B)",
    "died(P, D)",
    "spouse(A, B)",
    "role(P, R), name(P, N), cash(P, C)",
]


def answers(town):
    return [repr(town.query(goal)) for goal in ORDERED]


def check_rewind(town, before, outer, inner, after):
    play(town, before)
    untouched, first = town.fork(), (town.dumps(), answers(town))
    mark = town.checkpoint()
    play(town, outer)
    second = town.dumps(), answers(town)
    with town.supposing():
        play(town, inner)
    assert (town.dumps(), answers(town)) == second
    town.rollback(mark)
    assert (town.dumps(), answers(town)) == first
    play(town, inner)
    town.rollback(mark)
    town.release(mark)
    for each in (town, untouched):
        each.advance(2)
        play(each, after)
        each.advance(2)
    assert town.dumps() == untouched.dumps()


@pytest.mark.slow
@settings(max_examples=25, deadline=None, derandomize=True)
@given(calls(TOWN, 4), calls(TOWN), calls(TOWN), calls(TOWN, 4))
def test_any_calls_to_a_world_rolled_back_leave_the_same_save_and_future(a, b, c, d):
    check_rewind(settled("prohibition"), a, b, c, d)


@pytest.mark.slow
@settings(max_examples=25, deadline=None, derandomize=True)
@given(calls(SOCIAL, 4), calls(SOCIAL), calls(SOCIAL), calls(SOCIAL, 4))
def test_any_calls_to_a_society_rolled_back_leave_the_same_save_and_future(a, b, c, d):
    check_rewind(settled("society"), a, b, c, d)


@pytest.mark.slow
def test_births_weddings_and_deaths_are_taken_back_and_come_again():
    world, heard = small_town("village", people=120), []
    for kind in ("birth", "wedding", "death"):
        world.subscribe(kind, lambda news, kind=kind: heard.append((kind, str(news))))
    start, mark = world.dumps(), world.checkpoint()
    world.act("kill", world.player, world.people[0])
    while len({kind for kind, _ in heard}) < 3:
        world.tick()
    days, end, first_time = world.day, world.dumps(), list(heard)
    world.rollback(mark)
    assert world.dumps() == start
    world.act("kill", world.player, world.people[0])
    world.advance(days)
    assert world.dumps() == end
    assert heard == 2 * first_time


def test_a_rollback_keeps_people_queries_and_shops_valid():
    world = settled("village")
    me, victim, shops = world.player, world.shops[0].keeper, world.shops
    angry = world.rules.prepare("resents(X, Me)", given=["Me"])
    role, mark = victim.role, world.checkpoint()
    world.act("kill", me, victim)
    world.advance(3)
    assert angry(Me=me) and not victim.alive
    world.rollback(mark)
    assert (angry(Me=me), victim.alive, victim.role) == ([], True, role)
    assert world.shops == shops and shops[0].open


def test_nobody_hears_of_what_is_supposed():
    world, heard = settled("village"), []
    world.subscribe("event", heard.append)
    world.tick(budget_ms=0)
    with pytest.raises(ZeroDivisionError), world.supposing():
        assert not world.act("assault", world.player, world.people[0]).deferred
        assert "assault" in [event.action for event in world.tick().events]
        raise ZeroDivisionError
    assert heard == [] and world.paused
    assert world.tick().events == heard != []


def test_a_system_and_a_subscriber_can_look_ahead():
    society, seen = create_society(), []

    def look_ahead(*_):
        with society.supposing():
            society.act("assault", "ann", "bob")
            seen.append(society.opinion("bob", "ann").valence)

    class Planner:
        name, decide, state, restore = "planner", look_ahead, int, int

    society.add_system(Planner)
    society.subscribe("event", look_ahead)
    society.act("insult", "cy", "dot")
    society.tick()
    assert seen == [-40, -40] and not society.opinion("bob", "ann").known


class Counter:
    name = "counter"

    def __init__(self):
        self.days = []

    def decide(self, world, step):
        return lambda: self.days.append(step.day)

    def state(self):
        return self.days

    def restore(self, state):
        self.days = state


def test_a_games_system_is_rewound_or_warned_of():
    counter = Counter()
    society = create_society(systems=[counter])
    society.tick()
    with society.supposing():
        society.advance(2)
        society.add_system(type("Other", (Counter,), {"name": "other"})())
    assert counter.days == [1]
    assert load_society(society.dumps(), systems=[Counter()]).day == 1
    society.add_system(type("Bare", (), {"name": "bare", "decide": lambda *_: None})())
    with pytest.warns(UserWarning, match="`bare` lacks state") as warned:
        society.checkpoint()
    assert warned[0].filename == __file__


def test_a_reload_is_taken_back_even_from_under_a_prepared_query(tmp_path):
    society = create_society()
    mark = society.checkpoint()
    society.reload(mods=mod(tmp_path, "motto(new)."))
    motto = society.rules.prepare("motto(M)")
    society.rollback(mark)
    with pytest.raises(RuleError, match="unknown predicate `motto/1`"):
        motto()
    society.reload(mods=mod(tmp_path, "motto(newer)."))
    assert motto() == [("newer",)]


def test_checkpoints_can_be_released_in_any_order():
    society, marks = create_society(), []
    for victim in "abc":
        marks.append(society.checkpoint())
        society.act("insult", "zed", victim)
    society.release(marks[0])
    society.release(marks[2])
    society.rollback(marks[1])
    assert society.query("did(zed, insult, V)") == [("a",)]


def test_a_stale_or_foreign_checkpoint_is_refused():
    society = create_society()
    outer, inner = society.checkpoint(), society.checkpoint()
    with pytest.raises(InputError, match="another world"):
        society.fork().rollback(outer)
    with society.supposing(), pytest.raises(InputError, match="inside `supposing`"):
        society.rollback(outer)
    stop = society.subscribe("event", lambda _: society.rollback(outer))
    with pytest.raises(InputError, match="inside a tick or a subscriber"):
        society.act("insult", "ann", "bob")
    stop()
    society.rollback(outer)
    society.release(outer)
    for mark in (inner, outer):
        for call in (society.rollback, society.release):
            with pytest.raises(InputError, match="is stale"):
                call(mark)
    with pytest.raises(InputError, match="what `checkpoint"):
        society.rollback(3)


@pytest.mark.slow
def test_with_no_checkpoint_open_nothing_is_kept():
    society = create_society()
    society.release(society.checkpoint())

    def growth():
        gc.collect()
        start = tracemalloc.get_traced_memory()[0]
        for _ in range(1500):
            society.link("ann", "bob", "guest")
            society.unlink("ann", "bob", "guest")
        return tracemalloc.get_traced_memory()[0] - start

    tracemalloc.start()
    try:
        growth()
        closed = growth()
        society.checkpoint()
        assert growth() > 10 * closed
    finally:
        tracemalloc.stop()


def test_a_failed_arrival_adds_nobody(tmp_path):
    game = Primitives()
    game.predicate("", name="fuse")(lambda: 1 / 0)
    rule = "dies(E, P) :- event(E, arrival, P, _, _), fuse."
    world = small_town(people=10, primitives=game, mods=mod(tmp_path, rule))
    before = world.dumps()
    with pytest.raises(RuleError):
        world.add_person("New Comer")
    assert world.dumps() == before == load_world(before, primitives=game).dumps()


@pytest.mark.parametrize(
    "goal", ["today(D)", "spouse(A, B)", "person(P)", "link(A, B, T)", "did(A, X, B)"]
)
def test_a_watch_begun_after_a_checkpoint_follows_the_rollback(goal):
    society = create_society()
    mark = society.checkpoint()
    society.link("ann", "bob", "spouse")
    society.act("insult", "cy", "bob")
    society.tick()
    watch = society.watch(goal)
    society.rollback(mark)
    assert watch.rows == society.query(goal)


def test_plans_that_a_removal_dropped_come_back():
    society = create_society()
    society.act("kill", "ann", "bob")
    with society.supposing():
        society.remove("bob")
        society.advance(2)
    assert [(event.action, event.actor) for event in society.tick().events] == [("death", "bob")]


def test_looking_ahead_does_not_use_up_a_paused_days_budget():
    world = small_town(people=5, budget=20_000)
    world.tick(budget_ms=0)
    for _ in range(100):
        with world.supposing():
            world.tick()
    assert world.tick().done
