"""Who takes turns under a focus, and what goes on for the rest."""

from collections import Counter
from math import sqrt

import pytest
from world.towns import mod, settled, small_town

from folkways.engine import InputError
from folkways.tools import open_console
from folkways.worldgen import create_society, load_society, load_world

HUM = "#include <core/focus>. action(hum). wants(P, hum, nobody, 1) :- person(P)."
PEOPLE = [f"p{n:03}" for n in range(200)]


@pytest.fixture
def choir(tmp_path):
    """Everyone hums on each turn, and has one a day."""
    return create_society(mod(tmp_path, HUM), people=PEOPLE, seed=3)


def hummers(society):
    return sorted(event.actor for event in society.tick().events)


@pytest.mark.parametrize(("options", "rate"), [({}, 0.01), ({"rest": 0.1}, 0.1)])
def test_the_focus_keeps_its_share_of_turns_and_the_rest_a_fraction(tmp_path, options, rate):
    society = create_society(mod(tmp_path, f"{HUM} daily_initiative(0.25)."), people=PEOPLE)
    near, days = PEOPLE[3::20], 400
    society.focus(near, **options)
    turns = Counter(actor for _ in range(days) for actor in hummers(society))
    inside = [turns.pop(each) for each in near]
    assert all(abs(each - days / 4) < 5 * sqrt(days / 4) for each in inside)
    expected = 190 * days * rate / 4
    assert abs(turns.total() - expected) < 4 * sqrt(expected)
    assert society.turn_chance(near[0]) == 0.25
    assert society.turn_chance(PEOPLE[0]) == pytest.approx(rate / 4)


def test_the_two_ends_of_the_rate(choir):
    choir.focus(PEOPLE[:7], rest=1)
    assert hummers(choir) == PEOPLE
    assert not choir.query("out_of_focus(_)")
    choir.focus([], rest=0)
    assert hummers(choir) == [] == choir.in_focus
    choir.focus(None)
    assert hummers(choir) == PEOPLE and choir.in_focus is None


def test_a_focus_that_is_lifted_leaves_no_trace():
    plain, lifted = settled("village"), settled("village")
    lifted.focus(lifted.people[:5])
    lifted.focus(None)
    for world in (plain, lifted):
        world.advance(3)
    assert lifted.dumps() == plain.dumps()


@pytest.mark.parametrize("shape", [set, reversed, dict.fromkeys, lambda some: iter(some * 2)])
def test_the_order_and_the_container_do_not_matter_even_for_strangers(tmp_path, shape):
    one, other = (create_society(mod(tmp_path, f"{HUM} daily_initiative(0.5).")) for _ in range(2))
    one.focus(PEOPLE[:9])
    other.focus(shape(PEOPLE[:9]))
    assert hummers(one) == hummers(other) != []
    assert other.in_focus == PEOPLE[:9] and other.dumps() == one.dumps()


def test_the_gone_the_removed_newcomers_and_players(tmp_path):
    rules = f"{HUM} action(kill). action(exile). dies(E, P) :- event(E, kill, _, P, _)."
    rules += "ends(E, person(P)) :- event(E, exile, _, P, _)."
    society = create_society(mod(tmp_path, rules), people=["dead", "away", "cut", "here", "far"])
    society.add("me", player=True)
    society.act("kill", "me", "dead")
    society.focus(["dead", "away", "cut", "here", "me"], rest=0)
    society.act("exile", "me", "away")
    society.remove("cut")
    society.add("cut")
    society.add("new")
    society.tick()
    assert hummers(society) == ["here"] and society.in_focus == ["here", "me"]
    assert {row.P for row in society.query("out_of_focus(P)")} == {"far", "cut", "new"}
    assert [society.turn_chance(each) for each in ("here", "dead", "me", "far")] == [1, 0, 0, 0]
    society.revive("dead")
    society.revive("away")
    assert hummers(society) == hummers(load_society(society.dumps())) == ["away", "dead", "here"]


@pytest.mark.parametrize("steps", [1, 4, 9, 12])
def test_a_change_on_a_paused_day_waits_for_its_end(choir, steps):
    choir.focus(PEOPLE[:10], rest=0)
    after = choir.fork()
    after.tick()
    after.focus(PEOPLE[50:53], rest=0)
    for _ in range(steps):
        choir.tick(budget_ms=0)
    choir.focus(PEOPLE[50:53], rest=0)
    assert choir.paused and choir.in_focus == PEOPLE[50:53]
    for society in (load_society(choir.dumps()), choir.fork(), choir):
        society.tick()
        assert society.dumps() == after.dumps()
        assert hummers(society) == PEOPLE[50:53]


def test_it_is_rewound_and_watched(choir):
    watch = choir.watch("out_of_focus(P)")
    choir.focus(PEOPLE[2:])
    before, mark = choir.dumps(), choir.checkpoint()
    choir.focus(PEOPLE[:-1])
    choir.tick()
    assert [row.P for row in watch.rows] == PEOPLE[-1:]
    choir.rollback(mark)
    assert choir.dumps() == before
    assert sorted(row.P for row in watch.rows) == PEOPLE[:2]


def test_a_world_keeps_it_in_a_save_and_a_fork():
    world = settled("village")
    world.focus(world.people[::3], rest=0.2)
    twins = [world.fork(), load_world(world.dumps())]
    for each in (world, *twins):
        each.advance(4)
    for twin in twins:
        assert twin.dumps() == world.dumps()
        assert twin.in_focus == [twin.person(f"#{each.id}") for each in world.in_focus]


@pytest.mark.parametrize(
    ("people", "rest", "message"),
    [
        ("p001", 0.01, "must be a list"),
        (7, 0.01, "must be a list"),
        (["p001", "p0001"], 0.01, "unknown person 'p0001'"),
        (["p001", None], 0.01, "must be a person"),
        ([["p001"]], 0.01, "unhashable"),
        *(([], rest, "rest must be a number from 0 to 1") for rest in (-1, 2, "1", float("nan"))),
    ],
)
def test_a_bad_call_changes_nothing(choir, people, rest, message):
    choir.focus(PEOPLE[:2])
    before = choir.dumps()
    with pytest.raises(InputError, match=message):
        choir.focus(people, rest=rest)
    assert choir.dumps() == before


def test_another_worlds_people_are_refused():
    with pytest.raises(InputError, match="not in this world"):
        settled("village").focus(settled("village").people)


def test_a_querys_rows_do_not_pass_for_people():
    society = create_society()
    society.link("ann", "bob", "sibling")
    for each in (society, settled("village")):
        before, rows = each.dumps(), each.query("link(P, _, sibling)")
        with pytest.raises(InputError, match=r"is a query's row, not a person; .* row\.P"):
            each.focus(rows)
        with pytest.raises(InputError, match=r"`target`: Row.* is a query's row"):
            each.act("insult", rows[0].P, rows[1])
        assert each.dumps() == before


def test_an_id_is_refused_with_the_way_to_look_it_up():
    with pytest.raises(InputError, match=r'world\.person\("#12"\)'):
        settled("village").focus([12])


def test_the_rest_react_in_full_and_trade():
    plain, focused = settled("village"), settled("village")
    focused.focus([], rest=0)
    felt = [[*map(repr, w.act("assault", w.player, w.people[4]))] for w in (plain, focused)]
    assert felt[0] == felt[1] != []
    assert focused.tick().trades


def test_the_console_says_who_is_out_of_focus(choir, capsys):
    choir.focus(PEOPLE[:1], rest=0.04)
    for command, said in (("options p000", 0), ("options p001", 1), ("show p001", 1)):
        open_console(choir, lines=[command])
        shown = capsys.readouterr().out
        assert shown.count("out of focus, and takes a turn about once in 25 days") == said


@pytest.mark.slow
def test_the_rest_marry_are_born_and_die():
    world = small_town(people=400)
    world.focus([], rest=0)
    counts = Counter()
    for kind in ("wedding", "birth", "death"):
        world.subscribe(kind, lambda _, kind=kind: counts.update([kind]))
    world.advance(3 * 365)
    # With lives of about 65 years, three years replace some 18 of 400, and most people marry once.
    assert counts["death"] >= 8 and counts["birth"] >= 4 and counts["wedding"] >= 4
