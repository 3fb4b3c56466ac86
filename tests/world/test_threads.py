"""A second thread waits its turn."""

from concurrent.futures import ThreadPoolExecutor, wait

from world.towns import settled

from folkways.engine import Primitives
from folkways.worldgen import create_society


def test_every_call_from_another_thread_waits_for_the_tick():
    world = settled("village")
    me, other, shop, tavern = world.player, world.people[0], world.shops[0], world.tavern
    market, watch = world.market, world.watch("resents(A, B)")
    prepared, good = world.rules.prepare("person(P)"), market.economy.goods[0]
    calls = [
        lambda: world.preview("assault", me, other),
        lambda: world.query("person(P)"),
        lambda: world.rules.why("person(P)"),
        lambda: world.link(me, other),
        lambda: world.pay(me, other, 1),
        lambda: market.tax(good, 0.1),
        lambda: shop.terms(shop.goods[0]),
        lambda: tavern.turn(thirst=2),
        lambda: watch.rows,
        prepared,
        world.dumps,
        world.checkpoint,
    ]
    futures, finished_early = [], []
    with ThreadPoolExecutor(len(calls)) as pool:

        def meanwhile(_):
            stop()
            futures.extend(map(pool.submit, calls))
            finished_early.extend(wait(futures, timeout=0.3).done)

        stop = world.subscribe("event", meanwhile)
        world.tick()
        assert [each.exception(timeout=60) for each in futures] == [None] * len(calls)
    assert finished_early == []


def test_previews_from_another_thread_leave_the_future_alone():
    steady, world = settled("village"), settled("village")
    steady.advance(10)
    with ThreadPoolExecutor(1) as pool:
        days = pool.submit(world.advance, 10)
        while not days.done():
            world.preview("kill", world.player, world.people[0])
    days.result()
    assert world.dumps() == steady.dumps()


def test_reporting_a_change_does_not_wait_for_a_twin_that_shares_the_primitives():
    game = Primitives()
    game.predicate("-", name="lit")(list)
    society = create_society(primitives=game)
    twin = society.fork(primitives=game)
    with ThreadPoolExecutor(1) as pool, twin.supposing():
        assert pool.submit(game.changed, "lit").result(timeout=30) is None
