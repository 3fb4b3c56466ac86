"""Effects on the engine's own relations."""

import pytest

from folkways.engine import Give, InputError, Primitives
from folkways.worldgen import create_society, load_world

COURT = """
#include <core>.
starts(E, spouse(A, B), forever) :- event(E, elope, A, B, _).
starts(E, spouse(A, B), 3)       :- event(E, handfast, A, B, _).
ends(E, spouse(A, _))            :- event(E, divorce, A, _, _).
starts(E, role(P, regent), 3)    :- event(E, appoint, _, P, _).
ends(E, role(P, regent))         :- event(E, depose, _, P, _).
starts(E, role(P, R), forever)   :- event(E, bind, _, P, _), role(P, R).
starts(E, trait(P, lame), 3)     :- event(E, maim, _, P, _).
ends(E, trait(P, _))             :- event(E, cleanse, _, P, _).
ends(E, link(A, B, friend))      :- event(E, snub, A, B, _).
starts(E, link(A, B, parent), forever) :- event(E, adopt, A, B, _).
ends(E, history(A, B, retaliation, _, _)) :- event(E, forgive, A, B, _).
%! {A} swore an oath against {B}
starts(E, history(A, B, oath, -7, _), 5)  :- event(E, swear, A, B, _).
ends(E, person(P))               :- event(E, exile, _, P, _).
starts(E, person(P), forever)    :- event(E, recall, _, P, _).
starts(E, person(P), 2)          :- event(E, parole, _, P, _).
adds(E, stock(A, food), -N, forever) :- event(E, feed, A, _, _), detail(E, units, N).
adds(E, stock(B, food), N, forever)  :- event(E, feed, _, B, _), detail(E, units, N).
starts(E, stock(A, G, 9), forever)   :- event(E, find, A, _, _), detail(E, good, G).
"""


@pytest.fixture
def court(society_of):
    return society_of(COURT)


@pytest.fixture
def village(village_with):
    return village_with(COURT)


def first(world, goal):
    return min((row[0] for row in world.query(goal)), key=lambda person: person.id)


def test_a_wedding_is_whole_and_a_divorce_undoes_it(court):
    court.link("mum", "ann", "parent")
    heard = []
    for kind in ("wedding", "divorce"):
        court.subscribe(kind, heard.append)
    elopement = court.act("elope", "ann", "bob").event
    assert court.query("spouse(bob, ann), link(ann, bob, spouse), link(mum, bob, in_law)")
    assert court.opinion("bob", "ann").valence > 0
    assert [(e.action, e.cause) for e in court.tick().events] == [("wedding", elopement.id)]
    court.act("divorce", "bob")
    assert court.query("spouse(A, B) or link(A, B, spouse) or link(A, B, in_law)") == []
    assert court.opinion("bob", "ann").valence == 0
    assert heard == [("ann", "bob"), ("bob", "ann")]


def test_a_marriage_can_run_out(court):
    court.act("handfast", "ann", "bob")
    court.advance(2)
    assert court.query("#held(spouse(bob, ann), _, 1)")
    court.advance(1)
    assert not court.query("married(_) or link(_, _, spouse)")


def test_unlinking_spouses_ends_the_marriage():
    society = create_society()
    society.link("ulf", "vera", "spouse")
    society.unlink("ulf", "vera", "spouse")
    assert not society.query("married(P)")
    assert [each.who for each in society.act("court", "wim", "vera")] == ["vera"]


def test_an_impossible_wedding_is_left_out_with_its_reason(society_of):
    banns = "%! {B} has taken vows\nprevents(E) :- event(E, wedding, _, B, _), B = nun."
    court = society_of(COURT + banns)
    court.act("kill", "cy", "dead")
    court.act("elope", "cy", "di")
    for parent, child in (("gran", "mum"), ("mum", "ann"), ("mum", "sis")):
        court.link(parent, child, "parent")
    for other, reason in (
        ("gran", "ann and gran are too closely related"),
        ("sis", "ann and sis are too closely related"),
        ("dead", "dead is dead"),
        ("di", "di is already married"),
        ("ann", "nobody has a relationship with themselves"),
        ("nun", "nun has taken vows"),
    ):
        assert court.act("elope", "ann", other).left_out == (
            f"starts spouse(ann, {other}): {reason}",
        )
    assert not court.query("married(ann)")


def test_what_is_left_out_of_a_days_events_is_news(society_of):
    court = society_of(COURT + "wants(ann, elope, ann, 1).", people=["ann"])
    (reason,) = court.tick().news("left_out")
    assert reason.startswith("starts spouse(ann, ann): ")


def test_in_a_town_a_wife_takes_the_surname_and_a_child_cannot_marry(village):
    free = "adult(P), age(P) > 17, not married(P), not player(P)"
    groom, bride = (first(village, f"{free}, gender(P, {g})") for g in ("male", "female"))
    child = first(village, "person(P), age(P) < 10")
    assert "too young" in village.act("elope", groom, child).left_out[0]
    village.act("elope", groom, bride)
    assert bride.surname == groom.surname


def test_an_adoption_enters_the_family_tree(court):
    court.link("mum", "ann", "parent")
    court.act("adopt", "mum", "bob")
    assert court.query("parent(mum, bob), link(ann, bob, sibling), link(bob, mum, child)")
    assert court.act("adopt", "bob", "mum").left_out[0].endswith("bob descends from mum")


def test_what_is_left_out_names_a_games_people_by_their_labels(society_of):
    court = society_of(COURT, primitives=Primitives(label={1: "Hero"}.get))
    assert court.act("elope", 1, 1).left_out[0].startswith("starts spouse(Hero, Hero)")


def test_a_link_is_broken_and_history_is_written_and_forgiven(court):
    court.link("ann", "bob", "friend")
    court.act("insult", "bob", "ann")
    court.act("snub", "ann", "bob")
    court.act("forgive", "ann", "bob")
    court.act("swear", "ann", "bob")
    assert not court.query("link(_, _, friend)")
    assert [str(e) for e in court.opinion("ann", "bob").history] == [
        "-7: ann swore an oath against bob"
    ]
    court.advance(5)
    assert court.opinion("ann", "bob").valence == 0


@pytest.mark.parametrize("ending", ["wait", "depose"])
def test_a_regent_gets_their_shop_back(village, ending):
    grocer = village.shops[0].keeper
    post = grocer.role
    village.act("appoint", village.player, grocer)
    assert grocer.role == "regent" and grocer not in [shop.keeper for shop in village.shops]
    village = load_world(village.dumps())
    grocer = village.person(f"#{grocer.id}")
    village.advance(3) if ending == "wait" else village.act("depose", village.player, grocer)
    village.advance(1)
    assert grocer.role == post and grocer in [shop.keeper for shop in village.shops]


def test_the_market_follows_a_change_of_role(village):
    farmer, before = first(village, "role(P, farmer)"), village.market.census()["farmer"]
    village.act("appoint", village.player, farmer)
    assert village.market.census()["farmer"] == before - 1


def test_a_role_that_a_rule_gave_is_kept_through_bankruptcy(village):
    traders = [row.P for row in village.query("sells(P, _)")]
    roles, free = {each: each.role for each in traders}, village.fork()
    for each in roles:
        village.act("bind", village.player, each)
    for town in (village, free):
        for _ in range(3):
            for each in town.people:
                town.pay(each, None, town.cash(each))
            town.advance(1)
    assert any(free.person(f"#{each.id}").role != role for each, role in roles.items())
    assert {each: each.role for each in roles} == roles
    load_world(village.dumps())


def test_traits_come_and_go(village):
    person = first(village, "person(P), trait(P, _)")
    own = person.traits
    village.act("maim", village.player, person)
    assert person.traits == (*own, "lame")
    village.advance(3)
    assert person.traits == own
    village.act("cleanse", village.player, person)
    assert not village.query("trait(P, _)", P=person)


def test_a_games_own_people_have_roles_and_traits_too(court):
    watch = court.watch("role(P, R), trait(P, T)")
    court.facts.add("role", "bob", "cook")
    court.act("appoint", "ann", "bob")
    court.act("maim", "ann", "bob")
    assert watch.rows == [("bob", "regent", "lame")]
    court.advance(3)
    assert watch.rows == [] and court.query("role(bob, R)") == [("cook",)]


def test_goods_change_hands_as_far_as_there_are_any(village):
    me, other = village.player, first(village, "adult(P)")
    village.act("find", me, good="food")
    before, total = village.stock(other, "food"), village.market.totals().stock["food"]
    outcome = village.act("feed", me, other, units=12)
    assert outcome.effects[1:] == (Give(me, other, "food", 9),)
    assert "has only 9" in outcome.left_out[0]
    assert village.query("stock(P, food, N)", P=other) == [(before + 9,)]
    assert village.market.totals().stock["food"] == total
    assert "did you mean `food`" in village.act("find", me, good="fod").left_out[0]


def test_goods_for_the_dead_stay_with_the_giver(village):
    me, dead = village.player, first(village, "died(P, _)")
    village.act("find", me, good="food")
    assert "is dead" in village.act("feed", me, dead, units=2).left_out[0]
    assert village.stock(me, "food") == 9


def test_an_exile_leaves_alive_and_can_come_back(village):
    me, exile = village.player, first(village, "role(P, _), married(P), person(P)")
    heirs = [row.H for row in village.query("heir(H, P)", P=exile)]
    estate = sum(map(village.cash, [exile, *heirs]))
    village.act("exile", me, exile)
    assert exile.alive and exile.role is None and exile not in village.people
    assert village.query("married(P), not person(P), not died(P, _)", P=exile)
    assert sum(map(village.cash, heirs)) == pytest.approx(estate)
    with pytest.raises(InputError, match="has left town"):
        village.act("chat", exile, me)
    twin = load_world(village.dumps())
    for town in (village, twin):
        town.advance(3)
        town.act("recall", town.player, town.person(f"#{exile.id}"))
        town.advance(2)
    assert exile in village.people and exile.role and village.dumps() == twin.dumps()
    totals = village.market.totals()
    assert totals.cash + totals.treasury == totals.issued


def test_a_visit_runs_out_and_revive_brings_someone_back(court):
    court.act("exile", "ann", "bob")
    court.act("parole", "ann", "bob")
    assert court.people == ["ann", "bob"]
    court.advance(2)
    assert court.people == ["ann"]
    court.revive("bob")
    assert court.people == ["ann", "bob"]


def test_nobody_seeks_out_an_exile_and_no_rule_exiles_a_player(society_of):
    court = society_of(COURT + "wants(ann, exile, P, 1) :- knows(ann, P).")
    court.add("me", player=True)
    court.link("ann", "me")
    court.link("ann", "bob")
    court.advance(20)
    assert court.query("person(me), not person(bob)")
    assert [each.target for each in court.options("ann")] == ["me"]


def test_trade_permissions_follow_state(village_with):
    village = village_with("#state shunned(person). barred(P, G) :- shunned(P), good(G).")
    village.advance(2)
    traders = {each for trade in village.tick().trades for each in (trade.buyer, trade.seller)}
    for each in traders:
        village.facts.add("shunned", each, days=2)
    assert not traders & {trade.seller for trade in village.tick().trades}
    assert traders & {trade.seller for trade in village.tick().trades}


def test_family_links_follow_weddings_and_divorces_while_someone_is_away(court):
    court.link("mum", "ann", "parent")
    court.act("exile", "cy", "mum")
    court.act("elope", "ann", "bob")
    assert court.query("link(mum, bob, in_law)") and court.opinion("mum", "bob").valence > 0
    court.act("divorce", "ann")
    assert not court.query("link(_, _, in_law)")


def test_a_widow_is_not_divorced_when_her_marriage_runs_out(court):
    court.act("handfast", "ann", "bob")
    court.act("kill", "cy", "bob")
    court.advance(3)
    assert court.query("spouse(ann, bob)")


def test_an_office_is_abolished_for_all_who_hold_it_or_would_again(village_with):
    village = village_with(COURT + "ends(E, role(_, farmer)) :- event(E, blight, _, _, _).")
    farmer = first(village, "role(P, farmer)")
    village.act("appoint", village.player, farmer)
    village.act("blight", village.player)
    assert village.market.census()["farmer"] == 0 and farmer.role == "regent"
    village.advance(3)
    assert farmer.role is None


def test_nothing_is_given_to_nobody(village):
    me = village.player
    village.act("find", me, good="food")
    assert village.act("feed", me, units=2).left_out == (
        "adds stock(nobody, food): it names nobody",
    )
    assert village.stock(me, "food") == 9


def test_someone_who_comes_back_can_be_linked_at_once_and_an_exile_can_die(village_with):
    village = village_with(
        COURT
        + """starts(E, link(A, P, guest), 3) :- event(E, recall, A, P, _).
        dies(E, P) :- event(E, curse, _, P, _)."""
    )
    me, one, other = village.player, *village.people[:2]
    for each in (one, other):
        village.act("exile", me, each)
    assert village.act("recall", me, one).left_out == ()
    assert village.act("curse", me, other).deaths == (other,)
    assert load_world(village.dumps()).query("left_town(_, _)") == []


@pytest.mark.slow
def test_a_trigger_sees_who_has_died_that_morning(village_with):
    world = village_with(
        """
        #include <core/triggers>.
        #state called_on(person) -> word.
        turn(0, wave).  turn(1, nod).
        triggers(A, nobody, P) :- today(Day), turn(mod(Day, 2), A), age(P) > 100, person(P).
        starts(E, called_on(P, alive), forever) :- turn(_, A), event(E, A, _, P, _), person(P).
        starts(E, called_on(P, dead), forever) :- turn(_, A), event(E, A, _, P, _), not person(P).
        """,
        people=20,
    )
    elder = world.add_person("Old Nan", age=105)
    world.advance(366)
    assert not elder.alive
    assert world.query("called_on(P, Found)") == [(elder, "alive")]
