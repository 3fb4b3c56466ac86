"""Saves written by released versions. Never remake these files: they stand for players' saves."""

from pathlib import Path

from folkways.worldgen import load_society, load_world

SAVES = Path(__file__).parent / "saves"


def test_a_format_1_world_opens_whole_and_goes_on():
    """Forty people and a hand-written mother and son. On day 20 the player assaulted the son, bid
    for bread and halted the colliers. Day 21 is paused, with a gift to the mother held back.
    """
    world = load_world(SAVES / "format-1.folk")
    me, mother, son = world.player, world.person("Rosa Zoë"), world.person("Sal Zoë")
    assert (world.setting, world.day, world.paused) == ("prohibition", 21, True)
    assert len(world.people) + len(world.query("died(P, Day), Day > 0")) == 42
    assert (son.age(world.day), world.cash(mother)) == (10, 12.34)
    assert world.query("parent(P, C)", C=son) == [(mother,)]

    (grudge,) = world.opinion(mother, me).history
    assert (grudge.delta, grudge.expires, grudge.target) == (-30, 20 + 90, son)
    assert grudge.reason == "they heard that The Stranger attacked Sal Zoë, their close family"
    assert grudge.event.detail("weapon") == ("bat", 2**70)
    assert world.context(mother, me) == {"note": [1, {"by": me}]}
    assert [(each.good, each.quantity) for each in world.orders(me)] == [("bread", 500)]
    assert world.shops and world.tavern

    coal = world.market.totals().produced["coal"]
    world.tick()
    assert world.opinion(mother, me).valence == -30 + 10
    world.advance(30)
    totals = world.market.totals()
    assert totals.produced["coal"] == coal
    assert totals.cash + totals.treasury == totals.issued


def test_a_format_1_society_opens_whole_and_goes_on():
    """Ten days ago carl assaulted bob, who is ann's sibling."""
    society = load_society(SAVES / "format-1-society.folk")
    assert society.opinion("ann", "bob").links == ("sibling",)
    assert society.query("retaliates(X, Y)") == [("ann", "carl")]
    society.advance(79)
    assert society.opinion("ann", "carl").valence == -30
    society.advance(1)
    assert society.opinion("ann", "carl").valence == 0


def test_format_1_plans_know_who_was_dead_when_they_were_made():
    """Whoever is insulted or killed waves five days later. On day 0 ann killed bob and insulted
    carl, whom she killed on day 1. Today, day 2, she has insulted dot and eve, and then killed dot.
    """
    society = load_society(SAVES / "format-1-plans.folk")
    assert society.day == 2
    events = [event for _ in range(5) for event in society.tick().events]
    assert [(e.day, e.actor) for e in events if e.action == "death"] == [(3, "dot")]
    waves = [(e.day, e.actor) for e in events if e.action == "wave"]
    assert waves == [(0 + 5, "bob"), (1 + 5, "carl"), (2 + 5, "eve"), (2 + 5, "dot")]
