"""The example game's quests, its line of sight, and what it keeps from the player."""

import pytest

pygame = pytest.importorskip("pygame", reason="the game needs the `game` extra")

pytestmark = pytest.mark.slow
AGREEABLE = {"forgiving", "friendly", "pious"}


@pytest.fixture
def mark(hands):
    """Gives someone in the street whom the player, on walking up, meets from behind or in front."""

    def find(seen):
        street = hands.session.street
        for person in list(street.places):
            if (street.facing[person].x < 0) == seen and not {*person.traits} & AGREEABLE:
                hands.approach(person)
                if street.watchers() == [person] * seen:
                    return person
        raise AssertionError("nobody stands so")

    return find


@pytest.fixture
def night(hands, tmp_path, game):
    """What is done at night is seen only by whoever the act names."""
    mod = tmp_path / "night.dl"
    mod.write_text(
        "#include <core/knowledge>.\n#include <core/witnesses>.\n"
        "secret(E) :- detail(E, hour, night).\nunseen(E) :- detail(E, hour, night).\n"
        "witnesses(E, W) :- detail(E, seen_by, W).\n"
    )
    hands.session.world.reload(mods=[game("window").RULES, mod])


def strangers(hands, person):
    """Adults from outside the street whom this person has never heard of, no two related."""
    world, found = hands.session.world, []
    for (each,) in world.query("adult(P), not player(P), not knows(Q, P)", Q=person):
        known = any(world.opinion(each, other).known for other in found)
        if each not in hands.session.street.places and not known:
            found.append(each)
    return found


def valences(world):
    return set(world.query("valence(Who, Me, Valence)", Me=world.player))


def wronged(hands):
    """An asker in the street, and the stranger from elsewhere who has just beaten them."""
    world, places = hands.session.world, hands.session.street.places
    asker = next(each for each in places if not {*each.traits} & AGREEABLE)
    culprit = strangers(hands, asker)[0]
    world.act("assault", culprit, asker)
    return asker, culprit


def test_a_quest_shows_its_reason_and_pays_when_it_is_done(hands, shown):
    world = hands.session.world
    asker, culprit = wronged(hands)
    hands.press(pygame.K_q)
    hands.select(f"{asker}: revenge")
    assert f"{asker} says that {culprit} attacked them" in shown()
    assert f"To do: Beat up {culprit}." in shown()
    assert "someone else gets there first" in shown()

    hands.press(pygame.K_RETURN)
    assert "30 days left" in shown()
    hands.choose(f"{asker}: revenge")
    hands.approach(culprit)
    hands.choose("Beat them up")
    assert f"Done: {asker}'s quest for revenge." in shown()
    assert world.cash(world.player) == 1000 + 30


def test_a_voided_quest_says_why_even_after_a_load(hands, shown):
    asker, culprit = wronged(hands)
    hands.approach(asker)
    hands.choose(f"{asker}: revenge")
    hands.session.world.act("ambush", asker, culprit)
    hands.next_day()
    void = f"Void: {asker}'s quest for revenge, as someone else gets there first."
    assert void in hands.session.log
    hands.press(pygame.K_F5, pygame.K_F9, pygame.K_q)
    hands.select(f"{asker}: revenge")
    assert void in shown()


def test_a_pocket_picked_from_the_front_is_held_against_you(hands, shown, mark):
    world, victim = hands.session.world, mark(seen=True)
    hands.select("Pick their pocket")
    assert f"{victim} would see you." in shown()
    hands.press(pygame.K_RETURN)
    assert world.query("history(Victim, Me, retaliation, -20, _)", Victim=victim, Me=world.player)


def test_a_pocket_picked_unseen_costs_nothing_and_can_be_blamed_on_another(hands, shown, mark):
    world, victim = hands.session.world, mark(seen=False)
    hands.select("Pick their pocket")
    assert "Nobody would see you." in shown()
    before = valences(world)
    hands.press(pygame.K_RETURN)
    assert world.cash(world.player) == 1000 + 40
    assert valences(world) == before

    hands.select(f"{victim}: truth")
    assert f"{victim} wants to know who stole from them." in shown()
    hands.press(pygame.K_RETURN)
    (lie,) = [each.label for each in hands.session.menu if each.label.startswith("Lie")]
    hands.choose(lie)
    assert world.cash(world.player) == 1000 + 40 + 25
    (framed,) = world.query("history(Victim, P, retaliation, -20, _)", Victim=victim)
    assert lie.endswith(framed.P.name)
    hands.press(pygame.K_k)
    hands.select(f"Steal: {victim}")
    assert "You did it." in shown()


def test_a_witness_can_be_asked_and_the_answer_is_not_shown_beforehand(hands, shown, night):
    world = hands.session.world
    victim = next(iter(hands.session.street.places))
    thief, witness = strangers(hands, victim)[:2]
    deed = world.act("steal", thief, victim, hour="night", seen_by=witness).event.id
    world.facts.add("believes", victim, deed, "nobody")
    hands.approach(victim)
    hands.choose(f"{victim}: truth")
    hands.session.street.invite(witness, world.day)
    hands.approach(witness)
    hands.select(f"Ask about {victim}'s trouble")
    assert thief.name not in shown()
    hands.press(pygame.K_RETURN)
    assert f"Steal: {victim}. As far as you know, {thief} did it." in hands.session.log
    hands.approach(victim)
    hands.choose(f"Say that it was {thief}")
    assert f"Done: {victim}'s quest for truth." in shown()


def test_the_player_is_shown_only_the_secrets_that_they_know(hands, shown, night):
    session, world = hands.session, hands.session.world
    thief, victim, innocent = list(session.street.places)[:3]
    world.act("steal", thief, world.player, hour="night")
    deed = world.act("assault", thief, victim, hour="night").event.id
    world.facts.add("believes", victim, deed, world.player)
    hands.approach(victim)
    assert "-40: you do not know why" in shown()
    assert "attacked" not in shown()
    assert "steals from you" not in shown()
    hands.press(pygame.K_k)
    assert "You know no secrets" in shown()

    world.facts.add("believes", world.player, deed, innocent)
    hands.press(pygame.K_k, pygame.K_k)
    assert f"As far as you know, {innocent} did it." in shown()
