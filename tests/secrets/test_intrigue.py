"""What rule tests cannot show of the modules for secrets: game code, money and a running town."""

from collections import Counter

import pytest

from folkways.engine import Primitives
from folkways.worldgen import create_society, generate_world

POISON = """
#include <core>.
#include <core/secrets>.
violent(poison).
secret(E) :- event(E, poison, _, _, _).
"""
EVERYONE_NOTICES = "#replace watchfulness/1. watchfulness(1)."
UNSEEN = "line_of_sight."


@pytest.fixture
def rules(tmp_path):
    def write(*parts):
        path = tmp_path / "game.dl"
        path.write_text("\n".join((POISON, *parts)), encoding="utf-8")
        return [path]

    return write


def knowers(society, deed):
    return {row.P for row in society.query("#held(believes(P, Deed, _), _, _)", Deed=deed)}


def cash(world, *people):
    return [world.query("cash(P, Cash)", P=person)[0].Cash for person in people]


def strangers(world, count):
    chosen = []
    for row in world.query("adult(P), not player(P)"):
        if not any(world.opinion(row.P, other).known for other in chosen):
            chosen.append(row.P)
        if len(chosen) == count:
            return chosen
    raise AssertionError("the town is too small")


@pytest.mark.slow
@pytest.mark.parametrize("backend", ["compiled", "pydatalog"])
@pytest.mark.parametrize(("switch", "by_place"), [("", {"wife"}), (UNSEEN, set())])
def test_line_of_sight_as_a_primitive(rules, backend, switch, by_place):
    game, in_view = Primitives(), {"carl": ["guard"]}

    @game.predicate("-+")
    def sees(actor):
        return in_view.get(actor, [])

    files = rules("#primitive sees(-, +).", EVERYONE_NOTICES, switch)
    people = ["carl", "bob", "wife", "guard"]
    society = create_society(files, primitives=game, people=people, backend=backend)
    society.link("bob", "wife", "spouse")
    deed = society.act("poison", "carl", "bob").event.id
    assert knowers(society, deed) == {"carl", "guard", *by_place}


@pytest.mark.slow
def test_line_of_sight_as_facts(rules):
    society = create_society(rules("#state sees(person, person).", EVERYONE_NOTICES, UNSEEN))
    society.link("bob", "wife", "spouse")
    society.facts.replace("sees", [("guard", "carl"), ("cook", "bob")])
    assert knowers(society, society.act("poison", "carl", "bob").event.id) == {"carl", "guard"}
    society.facts.replace("sees", [])
    assert knowers(society, society.act("poison", "carl", "bob").event.id) == {"carl"}


@pytest.mark.slow
def test_burglary_and_blackmail_move_money(rules):
    files = rules("#include <core/burglary>.", "#state sees(person, person).", UNSEEN)
    world = generate_world("village", people=60, seed=1, mods=files)
    burglar, victim = strangers(world, 2)
    player = world.player
    world.facts.add("trait", burglar, "timid")
    world.facts.add("sees", player, burglar)
    before = cash(world, burglar, victim, player)

    deed = world.act("burgle", burglar, victim, loot=70).event.id
    world.act("blackmail", player, burglar, about=deed, amount=40)
    world.act("blackmail", player, burglar, about=deed, amount=40)

    after = cash(world, burglar, victim, player)
    assert [new - old for new, old in zip(after, before, strict=True)] == [30, -70, 40]


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_an_unseen_deed_leaves_the_town_as_it_was_until_its_actor_speaks(rules, seed):
    """The twin has a secret that is no scandal in its place, so events get the same numbers."""
    files = rules(
        "#include <core/gossip>. #include <core/burglary>.",
        "action(idle). secret(E) :- event(E, idle, _, _, _).",
        UNSEEN,
    )
    world = generate_world("village", people=80, seed=seed, mods=files)
    twin, (victim,) = world.fork(), strangers(world, 1)
    deed = world.act("poison", world.player, victim).event.id
    twin.act("idle", twin.player)

    def month(town):
        days = [town.tick().events for _ in range(30)]
        feelings = sorted(map(str, town.query("valence(A, B, V), not player(A)")))
        return [(e.action, str(e.actor), str(e.target)) for day in days for e in day], feelings

    assert month(world) == month(twin)
    assert knowers(world, deed) == {world.player}
    world.act("confess", world.player, victim, about=deed)
    assert world.query("resents(Victim, Me)", Victim=victim, Me=world.player)


@pytest.mark.slow
def test_in_a_running_town_some_secrets_come_out_and_none_floods_it(rules):
    files = rules("#include <core/burglary>. would_burgle(P, 400) :- trait(P, shady).")
    world = generate_world("village", people=200, seed=1, mods=files)
    actions = Counter(event.action for _ in range(150) for event in world.tick().events)
    old = "event(Deed, burgle, Burglar, Victim, Day), Day < 60"
    solved = world.query(f"{old}, believes(Victim, Deed, Burglar)")
    assert 0 < len(solved) < len(world.query(old))
    assert max(len(knowers(world, row.Deed)) for row in world.query(old)) < 50
    assert actions["tell"] > actions["burgle"]
    assert actions["investigate"] > 0
