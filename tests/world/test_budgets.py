"""A whole day, act or founding stops at a budget, and names the rule at fault."""

import pytest
from world.towns import mod, small_town

from folkways.engine import RuleError
from folkways.worldgen import create_society, load_world

# This tries 120 * 120 sums, at about 4 steps each. One such question is within 100,000 steps, and
# one for each of 25 people is not within a day's 620,000.
HEAVY = "n(X), n(Y), X + Y < 0. " + " ".join(f"n({n})." for n in range(119)) + " n(119)"
WAVE = """daily_initiative(1).
wants(P, wave, Q, 100000) :- passer_by(P, Q).
follows(E, wave, A, P, 0) :- event(E, wave, A, _, _), person(P), P != A.
"""
RUNAWAYS = {
    "follows": (WAVE, 3),
    "wants": (f"daily_initiative(1).\nwants(P, chat, P, 1) :- person(P), {HEAVY}.", 2),
    "refuses": (f"refuses(A, B) :- person(A), player(B), cash(A, _), {HEAVY}.", 1),
}


@pytest.mark.parametrize("name", RUNAWAYS)
def test_a_runaway_day_stops_and_can_be_mended(name, tmp_path):
    text, line = RUNAWAYS[name]
    world = small_town(people=25, mods=mod(tmp_path, text), budget=100_000)
    with pytest.raises(RuleError, match=rf"dl:{line}:.*`{name}` .* 620,000 steps for day [12]"):
        while world.day < 3:
            world.tick(budget_ms=5)
    world = load_world(world.dumps(), mods=mod(tmp_path, "% mended"))
    assert world.tick().done


def test_founding_and_an_act_have_budgets_too(tmp_path):
    buff = f"buff(A, B, odd, 1, 1) :- knows(A, B), {HEAVY}."
    with pytest.raises(RuleError, match="steps for founding the town"):
        small_town(people=25, mods=mod(tmp_path, buff), budget=100_000)
    world = small_town(people=25, budget=100_000)
    awe = "reacts(E, P, A, awe, 1, 1) :- event(E, gift, A, _, _), person(P)."
    world.reload(mods=mod(tmp_path, f"{buff} {awe}"))
    with pytest.raises(RuleError, match="steps for this act"):
        world.act("gift", world.player, world.people[0])


def test_what_the_game_asks_during_a_day_is_not_charged_to_it(tmp_path):
    def ask_a_lot(*_):
        for _ in range(40):
            assert len(society.query("n(A), n(B), n(C)")) == 8000

    class Busy:
        name, decide = "busy", ask_a_lot

    rules = "wants(ann, chat, bob, 1). action(chat). " + " ".join(f"n({n})." for n in range(20))
    society = create_society(mod(tmp_path, rules), people=["ann", "bob"], budget=100_000)
    society.add_system(Busy)
    society.subscribe("event", ask_a_lot)
    assert len(society.tick().events) == 1


@pytest.mark.parametrize("setting", ["village", "prohibition"])
def test_a_shipped_day_fits_the_share_for_its_people_alone(setting):
    world = small_town(setting, budget=20_000, mods=["<core/gossip>"])
    world.act("kill", world.player, world.people[0])
    world.advance(20)
    assert world.day == 20


def test_what_a_runaway_mod_planned_can_be_given_up(tmp_path):
    world = small_town(people=25, mods=mod(tmp_path, WAVE), budget=100_000)
    with pytest.raises(RuleError):
        world.advance(2)
    world.reload(rules=["<prohibition/norms>"])
    with pytest.raises(RuleError, match=r"such as `wave`.*skip_step"):
        world.tick()
    world.skip_step()
    assert world.tick().done


def test_many_small_questions_add_up(tmp_path):
    rules = "reacts(E, P, Q, awe, 1, 1) :- event(E, gift, _, _, _), person(P), person(Q).\n"
    rules += "buff(A, B, odd, 1, 1) :- knows(A, B), person(X), person(Y), X + Y < 0."
    society = create_society(mod(tmp_path, rules), people=range(40), budget=100_000)
    with pytest.raises(RuleError, match=r"dl:2:.*900,000 steps for this act"):
        society.act("gift", 1, 2)
