"""A day spread over frames, and what may happen between and during its steps."""

import gc
import subprocess
import sys

import pytest
from world.towns import mod, small_town, snapshot

from folkways.engine import InputError, Primitives, RuleError
from folkways.worldgen import load_world


def test_slices_end_in_the_state_of_a_plain_tick():
    whole, sliced = small_town(), small_town()
    for _ in range(4):
        day, slices = whole.tick(), 1
        while not (part := sliced.tick(budget_ms=0)).done:
            sliced.query("valence(A, B, V)", A=sliced.people[0])
            sliced.preview("assault", sliced.player, sliced.people[slices % 100])
            slices += 1
        assert slices > 10
        assert list(map(repr, part.reactions)) == list(map(repr, day.reactions))
    assert snapshot(sliced) == snapshot(whole)


def test_an_act_during_a_paused_day_takes_effect_when_it_ends():
    after, during = small_town(), small_town()
    after.tick()
    after.act("assault", after.player, after.people[3])
    during.tick(budget_ms=0)
    assert during.act("assault", during.player, during.people[3]).deferred
    assert not during.query("did(Me, assault, _)", Me=during.player)
    during.tick()
    assert snapshot(during) == snapshot(after)


@pytest.mark.slow
def test_a_save_at_any_step_has_the_same_future(tmp_path):
    steady, interrupted = small_town(people=60), small_town(people=60)
    for world in (steady, interrupted):
        world.advance(2)
        world.tick(budget_ms=0)
        world.act("kill", world.player, world.people[3])
    steady.tick()
    while interrupted.paused:
        interrupted.save(tmp_path / "paused.folk")
        interrupted = load_world(tmp_path / "paused.folk")
        interrupted.warm_up()
        interrupted.tick(budget_ms=0)
    steady.advance(3)
    interrupted.advance(3)
    assert snapshot(interrupted) == snapshot(steady)


class Weather:
    name = "weather"

    def __init__(self):
        self.rain = []

    def decide(self, world, step):
        step.more = step.index < 1
        rain = step.random.random()
        return lambda: self.rain.append(rain)

    def state(self):
        return self.rain

    def restore(self, state):
        self.rain = state


def test_a_games_system_runs_is_saved_and_shifts_no_other_draws(tmp_path):
    plain, weather, reloaded = small_town(), Weather(), Weather()
    world = small_town(systems=[weather])
    for _ in range(3):
        assert list(map(repr, plain.tick().trades)) == list(map(repr, world.tick().trades))
    assert len(set(weather.rain)) == 6
    world.save(tmp_path / "w.folk")
    load_world(tmp_path / "w.folk", systems=[reloaded]).tick()
    world.tick()
    assert reloaded.rain == weather.rain


FUSES = [
    "reacts(E, A, A, x, 1, 1) :- event(E, _, A, _, _), fuse.",
    "buff(A, B, x, 1, 1) :- knows(A, B), fuse.",
    "wants(P, chat, P, 1) :- person(P), fuse.",
    "refuses(A, B) :- knows(A, B), fuse.",
    "deals_with(A, B, liquor) :- knows(A, B), fuse.",
]


@pytest.mark.slow
@pytest.mark.parametrize("rule", FUSES)
def test_after_a_primitive_raises_the_day_goes_on_as_if_it_had_not(rule, tmp_path):
    game, calls = Primitives(), {"left": None}

    @game.predicate("")
    def fuse():
        if calls["left"] is not None:
            calls["left"] -= 1
            if calls["left"] < 0:
                calls["left"] = None
                raise OSError("blown")
        return False

    steady, faulty = (small_town(mods=mod(tmp_path, rule), primitives=game) for _ in range(2))
    steady.advance(4)
    faulty.advance(1)
    calls["left"] = 2
    with pytest.raises(RuleError, match=r"mod\.dl:1:.*blown"):
        faulty.advance(3)
    faulty.save(tmp_path / "faulty.folk")
    for world in (faulty, load_world(tmp_path / "faulty.folk", primitives=game)):
        while world.day < 4 or world.paused:
            world.tick()
        assert snapshot(world) == snapshot(steady)


def test_a_rule_that_keeps_failing_can_be_skipped_or_mended(tmp_path):
    (path,) = mod(tmp_path, "wants(P, chat, P, lots) :- person(P).")
    world = small_town(mods=[path])
    for _ in range(2):
        with pytest.raises(RuleError):
            world.tick()
    world.skip_step()
    assert world.tick().done and world.day == 1
    path.write_text("wants(P, chat")
    with pytest.raises(RuleError):
        world.reload()
    path.write_text("action(sing). wants(P, sing, nobody, 10000) :- person(P).")
    world.reload()
    assert "sing" in {event.action for event in world.tick().events}


def test_a_subscriber_that_raises_costs_nobody_their_news():
    steady, world, heard = small_town(), small_town(), []
    expected = len(steady.tick().reactions)
    stop = world.subscribe("reaction", lambda _: 1 / 0)
    world.subscribe("reaction", heard.append)
    with pytest.raises(ZeroDivisionError):
        world.tick()
    stop()
    world.tick()
    assert len(heard) == expected
    assert snapshot(world) == snapshot(steady)


def test_a_tick_inside_a_tick_is_refused():
    world = small_town()
    world.subscribe("event", lambda _: world.tick())
    with pytest.raises(InputError, match="inside a tick"):
        world.tick()


def test_rules_and_primitives_can_be_added_to_a_running_world(tmp_path):
    world = small_town()
    world.primitives.function(lambda person: len(person.name), name="letters")
    world.reload(mods=mod(tmp_path, "short(P) :- person(P), letters(P) < 11."))
    expected = {each for each in [*world.people, world.player] if len(each.name) < 11}
    assert {row.P for row in world.query("short(P)")} == expected


def test_play_leaves_no_cyclic_garbage():
    world = small_town()
    world.warm_up()
    world.advance(2)
    world.query("retaliates(X, Y)")
    gc.collect()
    gc.disable()
    try:
        world.act("assault", world.player, world.people[0])
        world.query("retaliates(X, Y)")
        world.advance(5)
        assert gc.collect() == 0
    finally:
        gc.enable()


@pytest.mark.slow
def test_nothing_compiles_or_imports_after_warm_up(tmp_path):
    script = f"""
import sys
from folkways.worldgen import generate_world
world = generate_world("prohibition", people=200, seed=1)
world.warm_up()
seen = []
sys.addaudithook(lambda event, what: event in ("import", "compile") and seen.append(what[:2]))
world.act("kill", world.player, world.people[0])
world.preview("gift", world.player, world.people[1])
world.route(world.player, world.people[1])
world.vouchers(world.player, world.people[1])
world.bid(world.player, "bread", 1, 20)
for _ in range(400):
    world.tick().trades
world.save({str(tmp_path / "w.folk")!r})
print(seen)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "[]\n", done.stderr
