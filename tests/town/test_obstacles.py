"""An order's result stays short, however many sellers would not deal."""

import pytest
from world.towns import small_town

from folkways.engine import InputError
from folkways.engine.town import trading


def test_of_too_many_obstacles_it_names_acquaintances_and_a_few_strangers(monkeypatch):
    world = small_town(people=200)
    me = world.player
    world.advance(3)
    order = world.bid(me, "liquor", 500, 60, standing=True)
    world.tick()
    whole = world.order_result(order)
    assert len(whole.obstacles) > 5
    friend = whole.obstacles[-1].person
    world.link(me, friend, "acquaintance")
    monkeypatch.setattr(trading, "MOST_OBSTACLES", 5)
    short = world.order_result(order)
    everyone = [each.person for each in whole.obstacles]
    met = [each for each in everyone if world.query("link(Me, P, _)", Me=me, P=each)]
    strangers = [each for each in everyone if each not in met]
    assert [each.person for each in short.obstacles] == met + strangers[:3]
    assert friend in met and len(strangers) > 3 and short.summary == whole.summary


def test_an_order_that_missed_the_latest_round_says_why():
    world = small_town()
    early = world.bid(world.player, "bread", 1, 1)
    world.advance(2)
    late = world.bid(world.player, "bread", 1, 1)
    with pytest.raises(InputError, match="no earlier result is kept"):
        world.order_result(early)
    with pytest.raises(InputError, match="waits for the next"):
        world.order_result(late)
