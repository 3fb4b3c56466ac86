"""Details on acts, triggers, scaling and `options`."""

from collections import Counter

import pytest

from folkways.engine import RuleError
from folkways.worldgen import load_society

JAIL = """
#include <core/triggers>.
#state jailed(person).  #state poor(person).
starts(E, jailed(P), 1) :- event(E, arrest, _, P, _).
triggers(release, Officer, P) :- #held(jailed(P), E, 0), event(E, _, Officer, _, _).
triggers(beg, P, nobody) with day = D :- poor(P), today(D).
triggers(riot, nobody, nobody) :- #count { P : poor(P) } > 1.
"""


def happenings(town):
    return [(e.action, e.actor, e.target, dict(e.details)) for e in town.tick().events]


def test_a_trigger_fires_once_each_time_that_its_row_begins_to_hold(society_of):
    town = society_of(JAIL)
    town.facts.add("poor", "ann")
    assert happenings(town) == [("beg", "ann", None, {"day": 1})]
    town = load_society(town.dumps())
    assert happenings(town) == []
    town.facts.remove("poor", "ann")
    assert happenings(town) == []
    town.facts.add("poor", "ann")
    assert happenings(town) == [("beg", "ann", None, {"day": 4})]


def test_a_row_that_runs_out_on_two_days_running_fires_twice(society_of):
    town = society_of(JAIL)
    for _ in range(2):
        town.act("arrest", "ann", "bob")
        assert happenings(town) == [("release", "ann", "bob", {})]
    assert happenings(town) == [] and town.query("#held(jailed(_), _, _)") == []


def test_the_actor_may_be_nobody_and_is_never_a_player(society_of):
    town = society_of(JAIL)
    for who in ("me", "you"):
        town.add(who, player=True)
        town.facts.add("poor", who)
    assert happenings(town) == [("riot", None, None, {})]
    assert load_society(town.dumps()).query("did(A, riot, T)") == [("nobody", "nobody")]


def test_rows_that_hold_at_creation_or_on_a_reload_do_not_fire(society_of, rule_file):
    town = society_of(JAIL + "poor(ann).")
    assert happenings(town) == []
    sulk = rule_file("#include <core/triggers>. triggers(sulk, P, nobody) :- poor(P).", "sulk.dl")
    loaded = load_society(town.dumps(), mods=[sulk])
    town.reload(mods=[sulk])
    assert happenings(town) == happenings(loaded) == []


def test_a_follow_up_carries_details(society_of):
    town = society_of("""
        follows(E, repay, B, A, 1) with amount = N * 2, to = A :-
            event(E, lend, A, B, _), detail(E, amount, N).
        follows(E, thank, B, A, 1) :- event(E, lend, A, B, _).
        follows(E, thank, B, A, 1) :- event(E, lend, A, B, _), person(A).""")
    town.act("lend", "ann", "bob", amount=4)
    repay, _ = town.tick().events
    assert (repay.detail("amount"), repay.detail("to"), repay.detail("cause")) == (8, "ann", 1)


GUILDS = """
#include <core/scaling>.
#state lazy(person).
guild(smiths, 1).  guild(weavers, 3).
%! the {G} will have them
wants(P, join, nobody, W) with guild = G :- person(P), guild(G, W).
%! they are shy
wants(P, join, nobody, -2) :- person(P).
wants(P, nap, nobody, 2) :- person(P).
%! they are lazy
scales_want(P, nap, _, F) :- lazy(P), (F = 3 or F = 5).
scales_want(P, _, _, 0.5) :- lazy(P).
scales_want(idler, join, _, 0).
"""


def test_options_give_the_weights_and_their_reasons(society_of):
    town = society_of(GUILDS, people=["ann", "idler"])
    town.facts.add("lazy", "ann")
    nap, join = town.options("ann")
    assert (nap.action, nap.target, nap.weight, join.weight) == ("nap", None, 3, 1)
    assert nap.reasons == ("+2: law.dl:9", "x3: they are lazy", "x0.5: law.dl:12")
    assert join.reasons[:3] == (
        "+1: the smiths will have them",
        "+3: the weavers will have them",
        "-2: they are shy",
    )
    assert [each.action for each in town.options("idler")] == ["nap"]
    ruled_out = town.options("idler", ruled_out=True)[1]
    assert (ruled_out.weight, ruled_out.reasons[-1]) == (0, "x0: law.dl:13")


def test_turns_follow_the_scaled_weights_and_draw_details_by_weight(society_of):
    town = society_of(GUILDS, people=range(2000))
    town.facts.replace("lazy", range(2000))
    events = town.tick().events
    done = Counter(event.detail("guild", event.action) for event in events)
    for what, share in {"nap": 3 / 4, "smiths": 1 / 16, "weavers": 3 / 16}.items():
        assert abs(done[what] - 2000 * share) < 4 * (2000 * share * (1 - share)) ** 0.5
    for event in [each for each in events if each.action == "join"][:20]:
        assert town.options(event.actor)[1].details == dict(event.details)


def test_scaling_softens_a_shipped_norm_and_says_so(society_of):
    town = society_of("""#include <core>.  #include <core/scaling>.
        %! it is gift number {N}
        scales_reaction(E, _, A, reciprocity, 1 / N) :-
            event(E, gift, A, T, _), times_within(A, gift, T, 30, N).
        scales_reaction(_, stone, _, _, 0).""")
    (first,), (second,) = town.act("gift", "ann", "bob"), town.act("gift", "ann", "bob")
    assert second.delta == first.delta / 2
    assert second.reason == f"{first.reason} (x0.5: it is gift number 2)"
    assert load_society(town.dumps()).opinion("bob", "ann").history[-1].reason == second.reason
    unmoved = town.act("gift", "ann", "stone")
    assert unmoved == [] and unmoved.left_out == ("stone's reciprocity towards ann: x0: law.dl:5",)


def test_a_negative_factor_is_a_fault_of_its_rule(society_of):
    town = society_of(GUILDS + "scales_want(P, _, _, -1) :- person(P).", people=["ann"])
    with pytest.raises(RuleError, match="at least 0") as caught:
        town.options("ann")
    assert caught.value.line == 14


def test_a_want_of_weight_0_gives_its_details_only_to_what_is_drawn(society_of):
    rules = """
    wants(P, sing, nobody, 1) :- person(P).
    wants(P, hum, nobody, 1) :- person(P).
    tune(sing, reel).  tune(sing, jig).  tune(whistle, air).
    wants(P, Action, nobody, 0) with tune = T :- person(P), tune(Action, T).
    """
    town = society_of(rules, people=range(100))
    events = town.tick().events
    assert {(e.action, e.detail("tune", None)) for e in events} == {
        ("sing", "reel"),
        ("sing", "jig"),
        ("hum", None),
    }
    for event in events:
        listed = {each.action: each.details for each in town.options(event.actor)}
        assert listed[event.action] == dict(event.details)


def test_turns_take_up_the_details_and_factors_of_a_mod(society_of, tmp_path):
    rules = "#include <core/scaling>.\nwants(P, A, nobody, 1) :- person(P), (A = sing or A = hum)."
    town = society_of(rules, people=range(40))
    assert {(e.action, e.details) for e in town.tick().events} == {("sing", ()), ("hum", ())}
    mod = tmp_path / "mod.dl"
    mod.write_text(
        "#include <core/scaling>.\n"
        "scales_want(P, hum, _, 0) :- person(P).\n"
        "wants(P, sing, nobody, 0) with tune = reel :- person(P)."
    )
    town.reload(mods=[mod])
    assert {(e.action, e.detail("tune")) for e in town.tick().events} == {("sing", "reel")}
