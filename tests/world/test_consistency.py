"""No call, rule or day leaves the state at odds with itself."""

import io

import networkx as nx
import pytest
from world.towns import mod, settled, small_town

from folkways.engine import InputError, RuleError
from folkways.worldgen import create_society, load_world

UNLINKED = "spouse(A, B), person(A), person(B), not link(A, B, spouse)"


@pytest.mark.parametrize(
    ("condition", "weddings"), [("", False), (", married(A)", True)], ids=["all", "bigamy"]
)
def test_a_wedding_is_prevented_or_whole(condition, weddings, tmp_path):
    rules = f"daily_initiative(0). prevents(E) :- event(E, wedding, A, _, _){condition}."
    world = small_town(
        "village", 300, 1, mods=mod(tmp_path, f"#replace daily_initiative/1. {rules}")
    )
    days = [world.tick() for _ in range(120)]
    announced = [e for day in days for e in day.events if e.action == "wedding"]
    assert [(e.actor, e.target) for e in announced] == [w for day in days for w in day.weddings]
    assert bool(announced) == weddings
    assert world.query(UNLINKED) == []


def test_what_has_happened_is_announced_whatever_the_rules_prevent(tmp_path):
    world = settled("village")
    world.reload(mods=mod(tmp_path, "prevents(E) :- event(E, Action, _, _, _), Action != kill."))
    mother = max(world.people, key=lambda each: each.age(world.day))
    child = world.add_person("New Comer", age=1, parents=[mother])
    assert world.opinion(mother, child).links == ("parent",)
    world.act("kill", world.player, child)
    assert ("death", child) in [(e.action, e.actor) for e in world.tick().events]
    with pytest.raises(InputError, match="cannot death"):
        world.act("death", mother)


PLOTS = """#include <core>.
action(plot). action(murder). action(funeral). action(haunt).
follows(E, murder, P, Q, 3) :- event(E, plot, P, Q, _).
follows(E, haunt, Dead, Killer, 3) :- event(E, kill, Killer, Dead, _).
follows(E, funeral, Dead, nobody, 1) :- event(E, death, Dead, _, _).
"""


def test_a_plan_dies_with_its_actor_unless_it_was_made_for_the_dead(tmp_path):
    society = create_society(mod(tmp_path, PLOTS))
    society.act("plot", "ann", "bob")
    society.act("plot", "cy", "bob")
    society.act("kill", "bob", "ann")
    events = [(e.action, e.actor) for _ in range(4) for e in society.tick().events]
    assert events == [("death", "ann"), ("funeral", "ann"), ("murder", "cy"), ("haunt", "ann")]


@pytest.mark.parametrize(
    ("weights", "share"), [((5, 5), 0.5), ((12.5, 17.5), 0.75), ((20, -10), 0.5), ((5, -10), 0)]
)
def test_wants_add_up_over_rules(weights, share, tmp_path):
    rules = [f"wants(lia, chat, hob, {weight}) :- person(hob)." for weight in weights]
    rules += ["wants(lia, nothing, nobody, 10).", "action(chat)."]
    society = create_society(mod(tmp_path, "\n".join(rules)), people=["lia", "hob"])
    chats = sum(len(society.tick().events) for _ in range(1000))
    # Four standard deviations of a share of 1,000 draws are at most 0.064.
    assert chats / 1000 == pytest.approx(share, abs=0.064 * bool(share))


@pytest.mark.parametrize("number", ["1e308", "10000000000000", "-10000000000000"])
@pytest.mark.parametrize("head", ["wants(A, gift, B, {})", "reacts(E, B, A, joy, {}, 9)"])
def test_a_number_too_large_is_an_error_at_its_rule(head, number, tmp_path):
    rule = f"{head.format(number)} :- event(E, gift, A, B, _)."
    society = create_society(mod(tmp_path, rule))
    with pytest.raises(RuleError, match=r"mod\.dl:1:.*must be at (most|least)"):
        society.act("gift", "ann", "bob")
        society.tick()


@pytest.mark.parametrize("order", [1, -1])
def test_relatives_are_linked_however_the_family_is_entered(order):
    society = create_society()
    family = [("mum", "ida", "parent"), ("jon", "mum", "child"), ("ida", "kit", "parent")]
    for link in [*family, ("jon", "lou", "parent"), ("jon", "may", "spouse")][::order]:
        society.link(*link)
    expected = {
        ("ida", "jon"): (("sibling",), 25),
        ("mum", "lou"): (("grandparent",), 15),
        ("kit", "jon"): (("niece_or_nephew",), 10),
        ("kit", "lou"): (("cousin",), 10),
        ("may", "ida"): (("in_law",), 10),
        ("may", "kit"): ((), 0),
    }
    opinions = {pair: society.opinion(*pair) for pair in expected}
    assert {pair: (each.links, each.valence) for pair, each in opinions.items()} == expected


def test_a_full_order_book_does_not_stop_the_day():
    world = settled("village")
    while world.market.room_for_orders:
        world.bid(world.player, "wood", 1, 0.01, standing=True)
    for good in world.market.economy.goods:
        world.market.destroy(good)
    assert all(world.tick().done for _ in range(3))


def family_firm(world, role, heirs_role):
    parent = world.add_person("Old Keeper", age=55, role=role)
    heir = world.add_person("Young Keeper", age=25, role=heirs_role, parents=[parent])
    world.tick()
    world.act("kill", world.player, parent)
    return heir


def test_an_heir_keeps_their_post():
    world = settled("prohibition")
    assert family_firm(world, "baker", "police").role == "police"
    assert family_firm(world, "baker", "farmer").role == "baker"
    assert family_firm(world, "police", "farmer").role == "farmer"


def test_a_shop_is_inherited_with_its_stock():
    world = settled("prohibition")
    (shop, *_), me = world.shops, world.player
    keeper, kind = shop.keeper, shop.kind
    heir = world.add_person("Young Keeper", age=16, role="farmer", parents=[keeper])
    successor = world.query("successor(Heir, P)", P=keeper)[0].Heir
    stock = {good: shop.quantity(good) + world.stock(successor, good) for good in shop.goods}
    world.act("kill", me, keeper)
    assert successor.role == kind and heir.alive
    assert {good: world.stock(successor, good) for good in stock} == stock
    world.tick()
    assert [each.keeper for each in world.shops if each.kind == kind] == [successor]


@pytest.mark.parametrize(
    ("name", "surname", "given", "full"),
    [
        ("Tom Hale Jr.", "Hale", "Tom", "Tom Hale Jr."),
        ("山田 太郎", "山田", "太郎", "山田 太郎"),
        ("山田太郎", "山田", "太郎", "山田太郎"),
        ("Jan van der Meer", "van der Meer", "Jan", "Jan van der Meer"),
        ("Haley", "Hale", "Haley", "Haley Hale"),
        ("Black Tom", "", "Black Tom", "Black Tom"),
    ],
)
def test_a_surname_can_be_named(name, surname, given, full):
    world = settled("village")
    added = world.add_person(name, surname=surname)
    for person in (added, world.fork().person(full), load_world(world.dumps()).person(full)):
        assert (person.given, person.surname, person.name) == (given, surname, full)


def test_links_survive_gexf():
    society, copy, file = create_society(), create_society(), io.BytesIO()
    society.link("ann", "bob", "sibling")
    society.link("ann", "bob", "employer")
    society.act("steal", "cy", "ann")
    nx.write_gexf(society.to_networkx(), file)
    copy.from_networkx(nx.read_gexf(io.BytesIO(file.getvalue())))
    for goal in ("link(A, B, Type)", "valence(A, B, V)"):
        assert set(copy.query(goal)) == set(society.query(goal))


def test_a_reload_is_not_refused_for_a_way_of_asking_that_the_engine_can_do_without(tmp_path):
    society = create_society()
    society.act("insult", "ann", "bob")
    society.reload(mods=mod(tmp_path, "refuses(A, B) :- passer_by(A, B), A != B."))
    assert society.act("insult", "ann", "cy")
