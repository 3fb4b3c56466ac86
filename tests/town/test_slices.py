"""A round that is spread over slices is the round that a plain tick plays."""

from importlib.resources import files
from itertools import pairwise
from random import Random
from shutil import copytree

import pytest
from market.economies import assert_reconciles
from world.towns import mod, small_town

from folkways.engine import Primitives
from folkways.engine.market import pieces, play, shortages, sorted_keys
from folkways.engine.town import trading
from folkways.worldgen import generate_world, load_world

RULES = """
#include <core/shocks>.
#include <core/hardship>.
starts(E, sales_tax(G, 0.3), 2) :- event(E, decree, _, _, _), good(G).
refuses(A, B) :- knows(A, B), trait(A, greedy).
"""
VOLATILE = "barred(P, G) :- cash(P) > 200, trait(P, pious), good(G)."


@pytest.fixture
def cut(monkeypatch):
    """Makes every piece of work so small that a hamlet's round is divided as a city's is."""

    def into(size):
        for module, name in (
            (trading, "STEP_MICROSECONDS"),
            (trading, "LACKS_A_STEP"),
            (trading, "TRADES_A_STEP"),
            (play, "PIECE"),
        ):
            monkeypatch.setattr(module, name, size)
        monkeypatch.setattr(sorted_keys, "KEYS_A_PIECE", 40 * size)
        monkeypatch.setattr(shortages, "ROWS", 20 * size)
        monkeypatch.setattr(pieces, "BYTES_A_PIECE", 3000 * size)

    into(1)
    return into


def reach_the_market(world):
    """Runs the day up to the market's first step."""
    while "wages" not in world.tick(budget_ms=0).seconds:
        pass


def trades(day):
    return [(t.buyer.id, t.seller.id, t.good, t.quantity, t.price) for t in day.trades]


def some_write(random):
    """One of the calls that take effect at once, for any twin of a world."""
    kind, one, other = random.randrange(8), *random.sample(range(40), 2)

    def write(world):
        a, b, good = world.people[one], world.people[other], world.market.economy.goods[0]
        match kind:
            case 0:
                world.pay(a, b, world.cash(a))
            case 1:
                world.bid(a, good, 3, 50)
            case 2:
                world.ask(a, good, 3, 0.5)
            case 3:
                world.add_person("New Comer")
            case 4:
                world.remove(a)
            case 5:
                for each in world.people:
                    if each is not a:
                        world.add_history(a, each, -100, "a sulk", days=2)
            case 6:
                world.facts.add("halted", world.market.economy.roles[one % 3], days=1)
            case 7:
                world.facts.add("went_without", a, good, 5)

    return write


@pytest.mark.parametrize(
    ("setting", "rules", "seed"),
    [
        ("prohibition", RULES, 0),
        *(
            pytest.param(setting, rules, seed, marks=pytest.mark.slow)
            for setting, rules in (("court", RULES), ("village", RULES + VOLATILE))
            for seed in (1, 2)
        ),
    ],
)
def test_any_slicing_and_any_call_between_slices(setting, rules, seed, cut, tmp_path):
    """The plain twin makes each call before the round, where the other makes it in the middle."""
    random, plain = Random(seed), small_town(setting, 60, seed, mods=mod(tmp_path, rules))
    sliced, most_slices = plain.fork(), 0
    for day in range(8):
        cut(random.choice((1, 2, 5)))
        for world in (plain, sliced):
            if day == 2:
                world.act("decree", world.player)
            reach_the_market(world)
        before, slices = plain.market.round, 0
        while sliced.market.round == before:
            assert sliced.market.totals() == plain.market.totals()
            assert (sliced.market.cash == plain.market.cash).all()
            if (move := random.random()) < 0.03:
                write = some_write(random)
                write(plain)
                write(sliced)
            elif move < 0.06:
                mark = sliced.checkpoint()
                some_write(random)(sliced)
                for _ in range(random.choice((0, 3, 200))):
                    if sliced.tick(budget_ms=0).done:
                        break
                sliced.rollback(mark)
                sliced.release(mark)
            sliced.tick(budget_ms=0)
            slices += 1
        most_slices = max(most_slices, slices)
        assert trades(sliced.tick()) == trades(plain.tick())
        assert_reconciles(sliced.market)
        assert sliced.dumps() == plain.dumps()
    assert most_slices > 20


@pytest.mark.slow
def test_a_save_or_a_fork_at_any_slice_has_the_same_future(cut):
    plain = small_town("court", 50)
    plain.advance(12)
    world, steps = plain.fork(), 0
    plain.tick()
    cut(2)
    reach_the_market(world)
    while "shops" not in world.tick(budget_ms=0).seconds:
        steps += 1
        if steps % 23 == 0 or (world.market.round == plain.market.round and steps % 5 == 0):
            twin = world.fork() if steps % 2 else load_world(world.dumps())
            if steps % 3:
                twin.warm_up()
            twin.tick()
            assert twin.dumps() == plain.dumps()
    assert steps > 20 and plain.query("went_without(P, G, _)")


def test_reading_does_not_make_the_round_begin_again(cut):
    quiet = small_town(people=60)
    busy, counts = quiet.fork(), []
    for world in (quiet, busy):
        world.warm_up()
        reach_the_market(world)
        slices = 0
        while world.market.round == 0:
            if world is busy:
                world.preview("steal", world.player, world.people[0], amount=1)
                world.query("cash(P, C)")
                world.market.quote("bread")
            world.tick(budget_ms=0)
            slices += 1
        counts.append(slices)
    assert counts[0] == counts[1] > 2 * trading.MOST_DRAFTS


def test_a_game_that_writes_in_every_frame_gets_to_the_end_of_the_day(cut):
    world = small_town(people=40)
    world.warm_up()
    reach_the_market(world)
    for _ in range(trading.MOST_DRAFTS + 5):
        world.pay(None, world.player, 1)
        world.tick(budget_ms=0)
    assert world.market.round == 1


def test_a_subscriber_hears_each_trade_once_and_a_few_at_a_time(cut):
    plain = small_town(people=60)
    plain.advance(3)
    world, heard, counts = plain.fork(), [], [0]
    cut(5)
    world.subscribe("trade", heard.append)
    while not (day := world.tick(budget_ms=0)).done:
        counts.append(len(heard))
    assert heard == day.trades and trades(day) == trades(plain.tick())
    assert max(b - a for a, b in pairwise(counts)) == 5 < len(heard)


def test_a_view_of_the_purses_outlasts_a_divided_round(cut):
    world = small_town(people=40)
    purses = world.market.cash
    for interrupted in (False, True):
        reach_the_market(world)
        for _ in range(25):
            world.tick(budget_ms=0)
        if interrupted:
            world.pay(None, world.player, 1)
        world.tick()
        assert purses.tolist() == world.market.cash.tolist()
    with world.supposing():
        reach_the_market(world)
        for _ in range(40):
            world.tick(budget_ms=0)
    assert purses.tolist() == world.market.cash.tolist()


def test_a_production_callable_that_raises_in_a_slice_is_tried_again(cut, tmp_path):
    folder = copytree(str(files("folkways.rules") / "village"), tmp_path / "village")
    with (folder / "economy.toml").open("a", encoding="utf-8") as economy:
        economy.write('\n[roles.gatherer]\nproduction = "gather"\nsells = ["food"]\n')
    fuse = []

    def gather(stock, random):
        if fuse:
            raise fuse.pop()
        return {"food": random.randrange(4)}

    plain, world = (generate_world(folder, 50, production={"gather": gather}) for _ in range(2))
    plain.tick()
    fuse.append(OSError("blown"))
    with pytest.raises(OSError, match="blown"):
        while True:
            world.tick(budget_ms=0)
    while not world.tick(budget_ms=0).done:
        pass
    assert world.dumps() == plain.dumps()


def test_warming_up_before_the_round_does_not_settle_who_may_trade(tmp_path):
    game, holiday = Primitives(), []

    @game.predicate("+")
    def resting(person):
        return bool(holiday)

    rules = mod(tmp_path, "barred(P, G) :- person(P), resting(P), good(G).")
    world = small_town(people=40, mods=rules, primitives=game)
    assert world.tick().trades
    reach_the_market(world)
    world.warm_up()
    holiday.append(True)
    assert not [each for each in world.tick().trades if each.household]
