"""The one call that takes Python's collector over."""

import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from world.towns import settled

from folkways.engine import InputError, manage_collector
from folkways.worldgen import create_society


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture(autouse=True)
def hand_back():
    yield
    manage_collector(False)
    gc.enable()


def test_ticks_free_young_cycles_and_never_look_at_the_old():
    world, plain, generations = settled("society"), settled("society"), set()
    manage_collector()
    assert not gc.isenabled() and gc.get_freeze_count()
    gc.callbacks.append(lambda _, info: generations.add(info["generation"]))
    try:
        for budget_ms in (None, 0, 0, 0, 0, 0, None):
            garbage = weakref.ref(Cycle())
            assert garbage() is not None
            day = world.tick(budget_ms)
            assert garbage() is None and day.seconds["collector"] > 0
    finally:
        gc.callbacks.pop()
    assert generations == {0, 1}
    plain.advance(2)
    assert world.dumps() == plain.dumps()


def test_a_pause_comes_out_of_the_slices_budget(monkeypatch):
    world, stepped = settled("society"), settled("society")
    manage_collector()
    monkeypatch.setattr("folkways.engine.collector.perf_counter", iter(range(0, 900, 60)).__next__)
    world.tick(budget_ms=60_000)
    stepped.tick(budget_ms=0)
    assert world.paused and world.dumps() == stepped.dumps()


@pytest.mark.parametrize("enabled", [True, False])
def test_it_frees_what_it_froze_when_called_again_and_hands_back_as_it_was(enabled):
    gc.enable() if enabled else gc.disable()
    kept = Cycle()
    garbage = weakref.ref(kept)
    manage_collector()
    del kept
    manage_collector()
    assert garbage() is None
    manage_collector(False)
    assert (gc.isenabled(), gc.get_freeze_count()) == (enabled, 0)
    assert "collector" not in settled("society").tick().seconds


def test_it_takes_no_world():
    with pytest.raises(InputError, match="True or False"):
        manage_collector(settled("society"))


def test_a_call_made_while_another_thread_saves_still_holds_afterwards():
    with ThreadPoolExecutor(1) as other:

        class Saver:
            name = "saver"

            def decide(self, world, step):
                return None

            def state(self):
                other.submit(manage_collector).result()

        society = create_society()
        society.add_system(Saver())
        society.dumps()
    assert not gc.isenabled()
    manage_collector(False)
    assert gc.isenabled()


def test_a_game_that_turns_the_collector_on_again_has_it_to_itself():
    manage_collector()
    gc.enable()
    assert "collector" not in create_society().tick().seconds
