"""Removing and reviving people, several players, and all that an act does."""

from dataclasses import dataclass

import pytest
from world.towns import first, settled, small_town

from folkways.engine import (
    AddHistory,
    Die,
    Give,
    InputError,
    Link,
    Pay,
    Primitives,
    Record,
    SaveError,
)
from folkways.tools import open_console
from folkways.worldgen import create_society, load_society, load_world


@dataclass(frozen=True)
class Entity:
    id: int


HERO, GOBLIN, MOTHER, SON = map(Entity, range(4))


def game(names=None):
    names = names or dict(enumerate(["Hero", "Goblin", "Mother", "Son"]))
    return Primitives(key=lambda each: each.id, label=lambda each: names[each.id])


def test_someone_removed_is_gone_but_for_their_name():
    names = dict(enumerate(["Hero", "Goblin", "Mother"]))
    society = create_society(primitives=game(names))
    society.link(MOTHER, GOBLIN, "parent")
    society.act("gift", HERO, MOTHER, seen_by=GOBLIN)
    society.remove(GOBLIN)
    society.link(MOTHER, GOBLIN, "parent")
    society.act("kill", HERO, GOBLIN)
    society.context(MOTHER, HERO)["lost"] = [GOBLIN]
    society.remove(GOBLIN)
    del names[GOBLIN.id]
    loaded = load_society(society.dumps(), primitives=game(names), objects=[HERO, MOTHER])
    for each in (society, loaded, society.fork()):
        grudge = each.opinion(MOTHER, HERO).history[-1]
        assert grudge.reason == "they heard that Hero killed Goblin, their close family"
        assert (str(grudge.target), str(each.context(MOTHER, HERO)["lost"][0])) == ("Goblin",) * 2
        assert each.query("did(A, X, B)") == [(HERO, "gift", MOTHER)]
        assert each.query("parent(A, B) or died(A, B) or detail(A, _, B)") == []
        each.advance(721)
        assert each.query("valence(A, B, V), V != 0") == []


def test_an_id_can_be_used_again_for_someone_new():
    society = create_society()
    society.link(1, 2, "sibling")
    society.act("kill", 3, 2, blows=2)
    society.act("gift", 3, 1, amount=2)
    with pytest.raises(InputError, match="2 is dead: `revive` them, or `remove`"):
        society.add(2)
    society.remove(2)
    society.add(2)
    assert society.people == [1, 3, 2]
    assert society.query("kin(2, X) or knows(X, 2) or did(X, _, 2)") == []
    assert society.query("detail(_, amount, N)") == [(2,)]
    assert society.tick().events == []


def test_the_dead_are_not_needed_to_load():
    primitives = game()
    primitives.predicate("+", name="odd")(lambda each: each.id % 2 == 1)
    society = create_society(primitives=primitives)
    for child in (GOBLIN, SON):
        society.link(MOTHER, child, "parent")
    society.act("kill", HERO, MOTHER)
    saved = society.dumps()
    loaded = load_society(saved, primitives=primitives, objects=[HERO, GOBLIN, SON])
    assert str(loaded.opinion(SON, HERO)) == str(society.opinion(SON, HERO))
    assert loaded.query("parent(P, A), parent(P, B)", A=SON, B=GOBLIN)
    assert loaded.fork(primitives=primitives).query("died(P, _), odd(P)") == []
    assert loaded.dumps() == saved
    with pytest.raises(SaveError, match="the key 3"):
        load_society(saved, primitives=primitives, objects=[HERO, GOBLIN, MOTHER])


def test_the_revived_are_remembered_as_they_were():
    society = create_society()
    society.add("hero", player=True)
    society.link("hero", "sis", "sibling")
    society.act("assault", "hero", "bob")
    society.act("kill", "bob", "hero")
    society.revive("hero")
    assert society.opinion("bob", "hero").valence == -40
    assert society.opinion("hero", "sis").valence == 25
    assert society.tick().events == []
    assert society.act("gift", "hero", "bob")
    for person, complaint in (("hero", "is not dead"), ("nemo", "unknown person")):
        with pytest.raises(InputError, match=complaint):
            society.revive(person)


def test_a_revival_makes_no_bigamist():
    society = create_society()
    society.link("ann", "bob", "spouse")
    society.act("kill", "cy", "bob")
    society.link("ann", "cy", "spouse")
    society.revive("bob")
    assert society.query("spouse(ann, X)") == society.query("link(ann, X, spouse)") == [("cy",)]


def test_someone_long_dead_comes_back_to_their_family_and_to_work():
    world = settled("village")
    parent, child = first(world, "parent(P, C), sells(P, _), person(C)")
    world.act("kill", world.player, parent)
    world.advance(31)
    assert not world.opinion(child, parent).known
    world.revive(parent)
    assert parent.alive and parent.role and parent in world.people
    assert world.opinion(child, parent).links == ("child",)
    assert load_world(world.dumps()).dumps() == world.dumps()


def test_a_world_can_have_several_players_and_needs_one():
    world = settled("village")
    old, new = world.player, world.add_person("Second Player", player=True)
    assert world.players == [old, new] and new not in world.people
    assert (new.role, world.cash(new)) == (None, 1000)
    purse, treasury = round(100 * world.cash(old)), world.market.treasury
    world.remove(old)
    assert (world.player, world.market.treasury) == (new, treasury + purse)
    with pytest.raises(InputError, match="needs a player"):
        world.remove(new)
    assert not [e for _ in range(30) for e in world.tick().events if e.actor is new]


def test_the_effects_of_an_act_account_for_every_purse_and_shelf():
    world = small_town()
    world.advance(5)
    me, goods = world.player, world.market.economy.goods
    (victim,) = first(world, "sells(P, _), N = #count { H : heir(H, P) }, N > 1")[:1]
    owed = {p: round(100 * world.cash(p)) for p in [me, *world.people]}
    stock = {(p, good): world.stock(p, good) for p in owed for good in goods}
    theft = world.act("extort", me, victim, amount=10**9).effects
    assert Pay(victim, me, owed[victim]) in theft
    world.pay(me, victim, 10.01)
    owed[me] += owed[victim] - 1001
    owed[victim] = 1001
    foreseen, outcome = world.preview("kill", me, victim), world.act("kill", me, victim)
    assert foreseen.effects == outcome.effects
    assert {Record, AddHistory, Pay, Give, Die} <= set(map(type, outcome.effects))
    assert Link in map(type, theft)
    for effect in outcome.effects:
        match effect:
            case Pay(payer, payee, hundredths):
                owed[payer] -= hundredths
                owed[payee] += hundredths
            case Give(giver, taker, good, quantity):
                stock[giver, good] -= quantity
                stock[taker, good] += quantity
    assert owed == {p: round(100 * world.cash(p)) if p.alive else 0 for p in owed}
    assert stock == {(p, good): world.stock(p, good) if p.alive else 0 for p, good in stock}


def test_the_console_knows_people_by_their_ids_after_a_removal(capsys):
    world = settled("village")
    world.remove(world.people[0])
    last = world.people[-1]
    open_console(world, lines=[f'name("#{last.id}", Name)'])
    assert last.name in capsys.readouterr().out


def test_a_stand_ins_key_is_not_taken_by_accident():
    society = create_society(primitives=game())
    society.act("kill", HERO, GOBLIN)
    loaded = load_society(society.dumps(), primitives=game(), objects=[HERO])
    for call in (loaded.revive, loaded.add):
        with pytest.raises(InputError, match="left out of objects="):
            call(GOBLIN)
    loaded.remove(GOBLIN)
    loaded.add(GOBLIN)
    assert load_society(loaded.dumps(), primitives=game(), objects=[HERO, GOBLIN]).people == [
        HERO,
        GOBLIN,
    ]


def test_a_watch_outlives_the_person_it_is_about():
    world = settled("village")
    person = world.people[0]
    watch = world.watch("knows(Who, P)", P=person)
    rows = watch.rows
    world.remove(person)
    assert watch.changes().removed == rows != list(watch) == []


def test_someone_written_into_an_elements_context_can_be_removed():
    world = settled("village")
    one, other, first_gone, witness = world.people[:4]
    element = world.add_history(one, other, -5, "a spat")
    world.remove(first_gone)
    element.context["witness"] = witness
    world.remove(witness)
    loaded = load_world(world.dumps())
    history = loaded.opinion(*(loaded.person(f"#{p.id}") for p in (one, other))).history
    assert str(history[-1].context["witness"]) == witness.name


def test_a_society_never_writes_on_a_worlds_people():
    killer, victim = settled("village").people[:2]
    create_society().act("kill", killer, victim)
    assert victim.alive
