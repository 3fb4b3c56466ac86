"""What the rule tests of <core/quests> cannot show: money, saves, and lists that keep secrets."""

import random

import pytest

from folkways.worldgen import create_society, generate_world, load_world

pytestmark = pytest.mark.slow

RULES = """
#include <core/knowledge>.
#include <core/quests>.

secret(E) :- detail(E, unseen, yes).
witnesses(E, W) :- detail(E, seen_by, W).
starts(E, believes(Who, E, nobody), 100) :- detail(E, puzzling, Who).

action(denounce).
starts(E, believes(Who, Deed, Culprit), 100) :-
    event(E, denounce, _, Who, _), detail(E, about, Deed), detail(E, blaming, Culprit).
"""
PEOPLE = ["ann", "bob", "cy", "dee", "eve", "fay"]


@pytest.fixture
def rules(tmp_path):
    path = tmp_path / "secret_deeds.dl"
    path.write_text(RULES, encoding="utf-8")
    return path


def test_a_promise_outlasts_a_save_and_is_paid_once_from_the_askers_purse(rules, tmp_path):
    world = generate_world("village", people=60, seed=1, mods=[rules])
    asker = world.query("adult(P), not player(P), not trait(P, forgiving)")[0].P
    culprit = world.query("adult(P), not player(P), not knows(Asker, P), P != Asker", Asker=asker)
    world.act("chat", world.player, asker)
    world.act("assault", culprit[0].P, asker)
    world.act("accept_quest", world.player, asker, kind="revenge", subject=culprit[0].P)
    world.save(tmp_path / "town.folk")

    world = load_world(tmp_path / "town.folk")
    me = world.player
    ((asker, culprit),) = world.query("quest_status(_, Asker, revenge, Culprit, open)")
    mine, theirs = world.cash(me), world.cash(asker)
    for _ in range(2):
        world.act("assault", me, culprit)
        world.act("accept_quest", me, asker, kind="revenge", subject=culprit)
    assert (world.cash(me), world.cash(asker)) == (mine + 30, theirs - 30)


def test_removing_a_quests_subject_leaves_no_promise_open(rules):
    society = create_society([rules])
    society.add("me", player=True)
    society.link("me", "ann", "acquaintance")
    society.act("assault", "bob", "ann")
    society.act("accept_quest", "me", "ann", kind="revenge", subject="bob")
    assert society.query("quest_status(me, ann, revenge, bob, open)")
    society.remove("bob")
    society.advance(1)
    assert not society.query("quest_status(_, _, _, _, open)")


def test_each_list_is_the_same_by_the_askers_own_beliefs_as_by_the_truth(rules):
    society = create_society([rules], people=PEOPLE)
    society.link("ann", "bob", "sibling")
    society.link("cy", "dee", "spouse")
    goal, kinds, start = "would_ask(Asker, Kind, Subject)", set(), society.checkpoint()
    for seed in range(30):
        dice, secrets = random.Random(seed), []
        for _ in range(6):
            actor, target, third = dice.sample(PEOPLE, 3)
            if secrets and dice.random() < 0.3:
                society.act("denounce", actor, target, about=dice.choice(secrets), blaming=third)
            else:
                who = {dice.choice(["seen_by", "puzzling"]): dice.choice([target, third])}
                hidden = {"unseen": "yes", **who} if dice.random() < 0.7 else {}
                done = society.act(dice.choice(["assault", "steal"]), actor, target, **hidden)
                secrets += [done.event.id] if hidden else []
            for asker in PEOPLE:
                listed = set(society.query(goal, Asker=asker))
                assert listed == set(society.query(goal, Asker=asker, according_to=asker)), seed
                kinds |= {row.Kind for row in listed}
        society.rollback(start)
    assert kinds == {"revenge", "peace", "truth"}
