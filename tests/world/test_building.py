"""Making a large society leaves the game's garbage collector in good order."""

import gc
import weakref

import pytest

from folkways.worldgen import create_society, load_society


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture(scope="module")
def large_save():
    society = create_society()
    society.link("a", "b")
    society.context("a", "b")["grid"] = [[n] for n in range(60_000)]
    return society.dumps()


def test_only_one_load_between_full_collections_escapes_the_young_ones(large_save):
    gc.collect()
    kept, dropped = [], []
    for _ in range(2):
        gc.collect(0)
        dropped.append(weakref.ref(Cycle()))
        kept.append(load_society(large_save))
    gc.collect(1)
    assert gc.isenabled() and dropped[1]() is None
    gc.collect()
    assert dropped[0]() is None


def test_what_the_game_has_frozen_stays_frozen(large_save):
    gc.collect()
    gc.freeze()
    try:
        frozen = gc.get_freeze_count()
        load_society(large_save)
        assert gc.get_freeze_count() > 0.9 * frozen
    finally:
        gc.unfreeze()
