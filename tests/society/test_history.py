"""Relationships, history and events over a game's own characters, under small rules of our own."""

from dataclasses import dataclass

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from folkways.engine import InputError, Primitives, RuleError
from folkways.worldgen import create_society

SLAP = """
%! {A} slapped them
%!says Ouch, {A}.
reacts(E, B, A, anger, -10, 5) :- event(E, slap, A, B, _).
"""


@pytest.fixture(params=["compiled", "pydatalog"])
def society_of(request, tmp_path):
    def make(text, **options):
        (tmp_path / "norms.dl").write_text(text)
        return create_society([tmp_path / "norms.dl"], backend=request.param, **options)

    return make


def test_a_reaction_has_both_explanations_and_expires_on_its_day(society_of):
    society = society_of(SLAP)
    (reaction,) = society.act("slap", "ann", "bob")
    assert (reaction.reason, reaction.says) == ("ann slapped them", "Ouch, ann.")
    assert (reaction.actor, reaction.target, reaction.expires) == ("ann", "bob", 5)
    society.advance(3)
    assert str(society.opinion("bob", "ann")) == "-10\n  -10: ann slapped them, for another 2 days"
    assert not society.opinion("ann", "bob").known
    society.advance(1)
    assert society.opinion("bob", "ann").valence == -10
    society.advance(1)
    assert not society.opinion("bob", "ann").known


def test_rules_with_no_list_of_actions_accept_the_shipped_ones(society_of):
    society = society_of(SLAP)
    assert society.act("vouch", "ann", "bob", on_behalf_of="cy") == []
    assert society.query("did(ann, A, bob)") == [("vouch",)]
    with pytest.raises(InputError, match="did you mean `slap`"):
        society.act("slapp", "ann", "bob")


def test_kin_is_there_without_the_shipped_norms(society_of):
    society = society_of("reacts(E, X, A, anger, -5, 9) :- event(E, slap, A, B, _), kin(X, B).")
    society.link("ann", "bob", "sibling")
    assert [each.who for each in society.act("slap", "cy", "bob")] == ["ann"]


def test_the_strongest_row_of_a_norm_counts_and_norms_stack(society_of):
    society = society_of(
        SLAP
        + "reacts(E, B, A, anger, -30, 5) :- event(E, slap, A, B, _)."
        + "reacts(E, B, A, anger, 20, forever) :- event(E, slap, A, B, _)."
        + "reacts(E, B, A, shame, -1.5, 5) :- event(E, slap, A, B, _)."
        + "reacts(E, A, A, shame, -9, 5) :- event(E, slap, A, _, _)."
    )
    reactions = society.act("slap", "ann", "bob")
    assert [(each.norm, each.delta) for each in reactions] == [("anger", -30), ("shame", -1.5)]
    assert society.opinion("bob", "ann").valence == -31.5


def test_an_event_is_kept_while_history_refers_to_it_or_memory_lasts(society_of):
    society = society_of(SLAP + "event_memory(2). action(wave).")
    society.act("slap", "ann", "bob")
    society.act("wave", "ann")
    remembered = []
    for _ in range(6):
        remembered.append(sorted(row.A for row in society.query("did(ann, A, _)")))
        society.advance()
    assert remembered == [["slap", "wave"]] * 2 + [["slap"]] * 3 + [[]]


def test_a_buff_comes_once_when_a_relationship_begins(society_of):
    society = society_of(SLAP + "buff(A, B, sunny, 5, forever) :- knows(A, B), A = bob.")
    assert [each.delta for each in society.act("slap", "ann", "bob").buffs] == [5]
    society.link("ann", "bob", "neighbour")
    society.advance(5)
    assert [each.norm for each in society.opinion("bob", "ann").history] == ["sunny"]


def test_a_passing_link_lapses_and_a_lasting_one_is_never_shortened(society_of):
    society = society_of(SLAP)
    society.link("ann", "bob", "guest", days=2)
    society.link("ann", "bob", "guest", days=3)
    society.link("ann", "cy", "guest")
    society.link("ann", "cy", "guest", days=1)
    society.advance(2)
    assert len(society.query("link(ann, X, guest)")) == 2
    society.advance(1)
    assert society.query("knows(ann, X)") == [("cy",)]


def test_unlinking_takes_the_buffs_that_rested_on_the_link():
    society = create_society()
    society.link("ann", "bob", "friend")
    society.link("ann", "bob", "cousin")
    assert society.opinion("ann", "bob").valence == 25 + 10
    society.unlink("bob", "ann", "friend")
    assert society.opinion("ann", "bob").valence == 10
    assert society.opinion("bob", "ann").links == ("cousin",)


def test_follow_ups_come_on_their_day_and_know_their_cause(society_of):
    society = society_of("follows(E, echo, A, nobody, 3) :- event(E, shout, A, _, _).")
    shout = society.act("shout", "ann").event
    days = [society.tick().events for _ in range(4)]
    assert [len(events) for events in days] == [0, 0, 1, 0]
    assert (days[2][0].cause, days[2][0].target) == (shout.id, None)


@pytest.mark.parametrize(("branches", "most"), [("b(x).", 101), ("b(x). b(y). b(z).", 2001)])
def test_chains_of_follow_ups_end(branches, most, tmp_path):
    rules = branches + "follows(E, echo, A, B, 0) :- event(E, echo, A, _, _), b(B)."
    (tmp_path / "norms.dl").write_text(rules)
    society = create_society([tmp_path / "norms.dl"])
    society.act("echo", "ann")
    assert 50 < len(society.tick().events) < most
    assert society.tick().events == []


def test_wants_are_picked_in_proportion_to_weight_and_never_for_the_player(tmp_path):
    (tmp_path / "norms.dl").write_text(
        "wants(P, sing, nobody, 3) :- person(P). wants(P, dance, nobody, 1) :- person(P)."
        "wants(P, nothing, nobody, 4) :- person(P). wants(P, sulk, nobody, 0) :- person(P)."
    )
    society = create_society([tmp_path / "norms.dl"], people=range(40), seed=3)
    society.add("me", player=True)
    events = [event for _ in range(100) for event in society.tick().events]
    counts = [sum(e.action == name for e in events) for name in ("sing", "dance", "sulk")]
    # 4,000 turns: the standard deviations are 31 and 21.
    assert counts == [pytest.approx(1500, abs=120), pytest.approx(500, abs=85), 0]
    assert "me" not in {event.actor for event in events}


@pytest.mark.parametrize(
    ("head", "complaint"),
    [
        ("reacts(E, B, A, anger, lots, 5)", "argument 5 must be a number"),
        ("reacts(E, B, A, anger, 1, soon)", "argument 6 must be `forever` or a number of days"),
        ("reacts(E, B, A, 7, 1, 5)", "argument 4 must be a name"),
        ("reacts(E, ghost, A, anger, 1, 5)", "argument 2 must be a person"),
        ("follows(E, slap, A, B, -1)", "argument 5 must be"),
    ],
)
def test_an_unsound_answer_is_an_error_at_its_rule(society_of, head, complaint):
    society = society_of(f"\n{head} :- event(E, slap, A, B, _).", people=["ann", "bob"])
    with pytest.raises(RuleError, match=complaint) as caught:
        society.act("slap", "ann", "bob")
    assert caught.value.line == 2
    assert society.query("did(A, B, C)") == []


@dataclass
class Unhashable:
    name: str


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (("asault", "ann", "bob"), "unknown action `asault`; did you mean `assault`"),
        (("assault", "ann", "zed"), "unknown person 'zed'"),
        (("assault", None, "bob"), "must be a person"),
        (("assault", Unhashable("x"), "bob"), r"@dataclass\(eq=False\)"),
        (("bribe", "ann", "bob"), "cannot bribe: bob will not agree"),
    ],
)
def test_a_bad_act_is_a_clear_error_that_changes_nothing(arguments, complaint):
    society = create_society(people=["ann", "bob"])
    with pytest.raises(InputError, match=complaint):
        society.act(*arguments)
    assert (society.people, society.query("knows(A, B) or did(A, _, B)")) == (["ann", "bob"], [])


@dataclass(eq=False)
class Guild:
    name: str
    allies: tuple = ()


def test_the_core_norms_work_through_a_games_own_kin():
    game = Primitives(label=lambda guild: guild.name)
    game.predicate("-+", name="kin")(lambda guild: guild.allies)
    smiths, thieves = Guild("the smiths"), Guild("the thieves")
    miners = Guild("the miners", (smiths,))
    society = create_society(primitives=game)
    society.act("assault", thieves, miners)
    (element,) = society.opinion(smiths, thieves).history
    assert element.reason == "they heard that the thieves attacked their relative the miners"


def test_a_graph_survives_export_and_import():
    society = create_society()
    society.from_networkx(nx.Graph([("a", "b", {"type": "friend"}), ("b", "c", {"valence": -7})]))
    society.link("d", "a", "parent")
    society.act("assault", "c", "a")
    assert society.opinion("c", "b").valence == -7
    copy = create_society()
    copy.from_networkx(society.to_networkx())
    for goal in ("valence(A, B, V)", "link(A, B, T)", "parent(A, B)", "person(P)"):
        assert sorted(copy.query(goal)) == sorted(society.query(goal))


def test_the_route_takes_the_warmest_way_and_vouchers_are_ranked():
    society = create_society()
    for one, other, kind in [
        ("me", "cool", "acquaintance"),
        ("cool", "boss", "acquaintance"),
        ("me", "warm", "friend"),
        ("warm", "warmer", "friend"),
        ("warmer", "boss", "friend"),
    ]:
        society.link(one, other, kind)
    # Two cool steps cost 2 * (1 + 100/10) = 22; three warm ones, 3 * (1 + 100/35) = 11.6.
    assert society.route("me", "boss") == ["me", "warm", "warmer", "boss"]
    society.add_history("warmer", "warm", -30, "a falling out", days=9)
    assert society.route("me", "boss") == ["me", "cool", "boss"]
    assert society.route("me", "hermit") is None
    society.link("cool", "boss", "cousin")
    society.link("cool", "me", "cousin")
    society.link("warmer", "me", "friend")
    assert society.vouchers("me", "boss") == ["warmer", "cool"]


NAMES = st.sampled_from("abcde")
ACTS = st.sampled_from(["assault", "gift", "insult", "court", "kill", "apologise", "chat"])
MOVES = st.one_of(
    st.tuples(st.just("act"), ACTS, NAMES, NAMES),
    st.tuples(st.just("link"), NAMES, NAMES, st.sampled_from(["sibling", "friend", "spouse"])),
    st.tuples(st.just("advance"), st.integers(1, 70)),
)


@pytest.mark.slow
@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.lists(MOVES, min_size=5, max_size=25))
def test_invariants_hold_whatever_is_done(moves):
    society = create_society(["<core/wants>", "<core/gossip>"], people=list("abcde"), seed=1)
    for method, *arguments in moves:
        try:
            before = society.query("history(A, B, N, D, E)")
            foreseen = society.preview(*arguments) if method == "act" else None
            assert society.query("history(A, B, N, D, E)") == before
            assert getattr(society, method)(*arguments) == foreseen
        except InputError:
            continue
        for who, toward, valence in society.query("valence(A, B, V)"):
            history = society.opinion(who, toward).history
            assert who != toward
            assert valence == sum(each.delta for each in history)
            assert all(each.expires is None or each.expires > society.day for each in history)
        assert not society.query("history(_, _, _, _, E), E != none, not event(E, _, _, _, _)")
        assert not society.query("died(P, _), history(P, _, _, _, _)")
