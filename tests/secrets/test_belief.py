"""Who knows a secret, and what they feel on learning of it."""

import pytest

from folkways.engine import InputError, RuleError
from folkways.tools import open_console
from folkways.worldgen import create_society, load_society

PITY = """
reacts(E, Who, Victim, pity, 5, 10) :- event(E, poison, _, Victim, _), sibling(Who, Victim).
reacts(E, Who, Friend, bad_company, -7, 90) :-
    event(E, poison, Culprit, Victim, _), sibling(Who, Victim), link(Friend, Culprit, friend).
"""


def feelings(society, who):
    return set(society.query("history(Who, Toward, Norm, Delta, E), E != none", Who=who))


def denounce(society, teller, listener, culprit, deed=1):
    return society.act("denounce", teller, listener, about=deed, blaming=culprit)


def test_secrecy_is_decided_once(street):
    society = street("#state dark.\nsecret(E) :- event(E, insult, _, _, _), dark.")
    society.facts.add("dark")
    society.act("insult", "carl", "bob")
    society.facts.remove("dark")
    society.act("insult", "dan", "bob")
    society.facts.add("dark")
    assert society.query("did(Who, insult, bob)", according_to="bob") == [("dan",)]


def test_a_late_believer_reacts_with_that_days_ties(street):
    society = street()
    society.act("poison", "carl", "bob")
    society.advance(20)
    society.link("dan", "bob", "sibling")
    (reaction,) = denounce(society, "carl", "dan", "carl")
    assert reaction[:5] == ("dan", "carl", "retaliation", -30, 20 + 90)
    assert reaction.reason == "they heard that carl hurt bob, their close family"


def test_only_what_depends_on_the_culprit_moves_with_the_blame(street):
    society = street(PITY)
    society.link("eve", "dan", "friend")
    society.act("poison", "carl", "bob")
    denounce(society, "carl", "ann", "nobody")
    assert feelings(society, "ann") == {("bob", "pity", 5, 1)}
    denounce(society, "carl", "ann", "dan")
    assert feelings(society, "ann") == {
        ("bob", "pity", 5, 1),
        ("dan", "retaliation", -30, 1),
        ("eve", "bad_company", -7, 1),
    }
    society.advance(10)
    denounce(society, "dan", "ann", "carl")
    assert feelings(society, "ann") == {("carl", "retaliation", -30, 1)}


def test_forgetting_leaves_feelings_and_nobody_reacts_twice(street):
    society = street()
    society.act("poison", "carl", "bob")
    assert len(denounce(society, "carl", "ann", "dan")) == 1
    assert denounce(society, "bob", "ann", "dan") == []
    society.facts.remove("believes", "ann", 1)
    assert society.query("did(_, poison, _)", according_to="ann") == []
    assert denounce(society, "bob", "ann", "dan") == []
    society.facts.remove("believes", "ann", 1)
    assert feelings(society, "ann") == {("dan", "retaliation", -30, 1)}
    denounce(society, "dan", "ann", "carl")
    assert feelings(society, "ann") == {("carl", "retaliation", -30, 1)}


def test_an_old_culprit_does_not_come_back_when_the_new_belief_runs_out(street):
    society = street()
    society.act("poison", "carl", "bob")
    society.facts.add("believes", "ann", 1, "dan")
    society.facts.add("believes", "ann", 1, "carl", days=2)
    society.advance(2)
    assert society.query("believes(ann, 1, C)") == []
    assert feelings(society, "ann") == {("carl", "retaliation", -30, 1)}


def test_a_belief_keeps_its_deed_and_no_longer(street):
    society = street("remembers(E, 200) :- was_secret(E).\nremembers(E, 5) :- was_secret(E).")
    society.act("poison", "carl", "bob")
    society.advance(199)
    assert society.query("did(carl, poison, bob)", according_to="carl")
    society.advance(2)
    assert society.query("did(carl, poison, bob) or was_secret(_)") == []


def test_a_rule_can_leave_a_witness_unsure(street):
    society = street("starts(E, believes(V, E, nobody), 9) :- event(E, poison, _, V, _).")
    society.facts.add("watches", "bob", "carl")
    assert society.act("poison", "carl", "bob") == []
    assert [each.actor for each in society.known_events("bob")] == [None]


def test_a_lie_needs_a_secret_deed(street):
    society = street()
    society.act("assault", "carl", "bob")
    assert "no secret" in denounce(society, "carl", "ann", "dan").left_out[0]
    with pytest.raises(InputError, match="event 1 is no secret"):
        society.facts.add("believes", "ann", 1, "dan")
    assert society.query("believes(ann, 1, C)") == [("carl",)]


def test_what_someone_knows_colours_their_answer_to_an_open_deed(street):
    society = street("""
        reacts(E, Who, Giver, suspicion, -9, 30) :-
            event(E, gift, Giver, Target, _), link(Who, Target, _), did(Giver, poison, _).
        reacts(E, Who, Giver, faith, 2, 30) :-
            event(E, gift, Giver, Target, _), link(Who, Target, _), not did(Giver, poison, _).
        meets(E, Giver, Target, ally, 9) :- event(E, gift, Giver, Target, _), did(Giver, poison, _).
    """)
    society.link("dan", "bob", "friend")
    society.act("poison", "carl", "eve")
    society.facts.add("believes", "dan", 1, "carl")
    found = {(e.who, e.norm) for e in society.act("gift", "carl", "bob") if e.norm != "reciprocity"}
    assert found == {("dan", "suspicion"), ("ann", "faith")}
    society.act("gift", "carl", "dan")
    assert society.query("link(carl, Other, ally)") == [("dan",)]


def test_the_framed_are_ambushed_and_scaling_goes_by_belief(street):
    society = street("""
        #include <core/wants>.
        #include <core/scaling>.
        scales_want(P, ambush, Q, 2) :- person(P), did(Q, poison, _).
        scales_reaction(E, Who, Q, retaliation, 2) :- person(Who), event(E, poison, Q, _, _).
    """)
    society.act("poison", "carl", "bob")
    assert [each.delta for each in denounce(society, "carl", "ann", "dan")] == [-60]
    ambushes = [(e.target, e.weight) for e in society.options("ann") if e.action == "ambush"]
    assert ambushes == [("dan", 120)]


def test_why_traces_a_belief_through_its_tellers_even_once_they_forget(street):
    society = street()
    society.facts.add("watches", "dan", "carl")
    society.act("poison", "carl", "bob")
    society.advance(2)
    denounce(society, "dan", "bob", "carl")
    denounce(society, "bob", "ann", "carl")
    society.facts.remove("believes", "bob", 1)
    text = society.why("believes(ann, 1, carl)").text(full=True)
    assert "started by denounce(bob, ann) on day 2" in text
    assert "ann had it from bob, who blamed carl after denounce on day 2" in text
    assert "bob had it from dan, who saw carl do it on day 0" in text


def test_a_game_sees_what_one_person_knows(street):
    society = street()
    watch = society.watch("did(Culprit, poison, _)", according_to="ann")
    deed = society.act("poison", "carl", "bob", dose=2).event
    assert society.known_events("ann", [deed]) == watch.rows == []
    assert society.query("detail(1, _, _)", according_to="ann") == []
    assert not society.why_not("did(carl, poison, bob)", according_to="ann")
    with society.supposing():
        denounce(society, "carl", "ann", "dan")
        assert society.known_events("ann", [deed]) == [deed._replace(actor="dan")]
        assert society.query("detail(1, dose, N)", according_to="ann") == [(2,)]
        assert watch.rows == [("dan",)]
    assert watch.rows == []
    with pytest.raises(InputError, match="must be events"):
        society.known_events("ann", [1])


@pytest.mark.parametrize("way", ["save", "fork", "reload"])
def test_beliefs_and_who_has_reacted_survive(street, tmp_path, way):
    society = street()
    society.act("poison", "carl", "bob")
    denounce(society, "carl", "eve", "dan")
    denounce(society, "eve", "ann", "dan")
    denounce(society, "ann", "bob", "dan")
    society.facts.remove("believes", "ann", 1)
    society.remove("eve")
    if way == "save":
        society.save(tmp_path / "town")
        society = load_society(tmp_path / "town")
    elif way == "fork":
        society = society.fork()
    else:
        society.reload()
    assert society.query("did(C, poison, _)", according_to="bob") == [("dan",)]
    assert "ann had it from eve" in society.why("believes(bob, 1, _)").text(full=True)
    assert denounce(society, "bob", "ann", "dan") == []


def test_the_modules_names_are_free_in_a_file_that_does_not_include_it(street, tmp_path):
    (tmp_path / "old.dl").write_text("""
        secret(E) :- event(E, assault, _, _, _).
        believes(ann, ghosts).  was_secret(santa).  witnesses(a, b, c).
    """)
    society = street()
    society.reload(mods=[tmp_path / "old.dl"])
    assert len(society.act("assault", "carl", "bob")) == 2
    assert society.act("poison", "carl", "bob") == []
    assert society.query("believes(ann, X), was_secret(Y)") == [("ghosts", "santa")]


def test_a_users_rule_cannot_derive_a_belief(mod):
    with pytest.raises(RuleError, match="believes"):
        create_society([mod("believes(P, 1, P) :- person(P).")])


def test_the_console_asks_by_someones_beliefs(street, capsys):
    society = street()
    society.act("poison", "carl", "bob")
    denounce(society, "carl", "ann", "dan")
    open_console(society, lines=["did(Who, poison, _) according to ann."])
    assert capsys.readouterr().out.split() == ["Who", "---", "dan", "1", "answer"]
    open_console(society, lines=["why not did(carl, poison, bob) according to bob"])
    assert "does not hold" in capsys.readouterr().out


def test_an_explanation_by_someones_beliefs_does_not_give_the_culprit_away(street):
    society = street("""
        #state ill(person).
        %! {Actor} spiked their wine
        starts(E, ill(V), 9) :- event(E, poison, Actor, V, _).
        starts(E, believes(V, E, nobody), 9) :- event(E, poison, _, V, _).
    """)
    society.act("poison", "carl", "bob")
    denounce(society, "carl", "ann", "dan")

    def why(goal, who):
        return society.why(goal, according_to=who).text(full=True)

    assert "from poison(dan, bob)" in why("resents(ann, dan)", "ann")
    assert "dan hurt bob" in why("resents(ann, dan)", "ann")
    assert "carl, who did it" not in why("believes(ann, 1, _)", "ann")
    assert "carl, who did it" in why("believes(ann, 1, _)", None)
    assert "started by poison(nobody, bob)" in why("ill(bob)", "bob")
    assert "started by something unknown on day 0" in why("ill(bob)", "dan")
    assert "carl" not in why("ill(bob)", "bob") + why("ill(bob)", "dan")
    assert "bob" not in why("resents(ann, dan)", "dan")
    assert "carl spiked their wine" in why("ill(bob)", "carl")


@pytest.mark.parametrize("removed", ["carl", "bob", "dan"])
def test_a_watch_on_the_blamed_follows_a_removal_and_its_undoing(street, removed):
    society = street()
    society.act("poison", "carl", "bob")
    denounce(society, "carl", "ann", "dan")
    watch = society.watch("did(dan, poison, Victim)", according_to="ann")
    assert watch.rows == [("bob",)]
    with society.supposing():
        society.remove(removed)
        assert watch.rows == []
    assert watch.rows == [("bob",)]


def test_blame_that_comes_back_plans_nothing_again(street):
    society = street("follows(E, insult, W, C, 5) :- event(E, poison, C, V, _), sibling(W, V).")
    society.act("poison", "carl", "bob")
    for culprit in ("dan", "carl", "dan", "carl"):
        denounce(society, "bob", "ann", culprit)
    society.advance(6)
    assert sorted(e.Whom for e in society.query("event(E, insult, ann, Whom, _)")) == [
        "carl",
        "dan",
    ]


def test_a_feeling_whose_size_depends_on_the_culprit_moves_with_the_blame(street):
    society = street("""
        reacts(E, ann, bob, pity, 2, 10) :- event(E, poison, _, bob, _).
        reacts(E, ann, bob, pity, 9, 10) :- event(E, poison, dan, bob, _).
    """)
    society.act("poison", "carl", "bob")
    for culprit, pity in (("carl", 2), ("dan", 9), ("carl", 2)):
        denounce(society, "bob", "ann", culprit)
        assert society.query("history(ann, bob, pity, Delta, _)") == [(pity,)]


@pytest.mark.parametrize("unseen", ["yes", "no"])
def test_a_reaction_to_being_told_sees_the_belief_that_was_held_before(street, unseen):
    society = street("""
        reacts(E, Who, Teller, news, 3, 10) :-
            event(E, denounce, Teller, Who, _), detail(E, about, Deed), not believes(Who, Deed, _).
    """)
    society.act("poison", "carl", "bob")
    society.facts.add("watches", "dan", "ann")
    told = society.act("denounce", "ann", "dan", about=1, blaming="carl", unseen=unseen)
    assert [each.norm for each in told] == ["news"]


def test_learning_costs_the_same_however_many_others_would_react(street):
    def steps(bystanders):
        society = street("reacts(E, W, C, horror, -1, 9) :- event(E, poison, C, _, _), person(W).")
        for each in range(bystanders):
            society.add(each)
        society.act("poison", "carl", "bob")
        before = society.rules.spent
        society.facts.add("believes", "dan", 1, "carl")
        assert feelings(society, "dan") == {("carl", "horror", -1, 1)}
        return society.rules.spent - before

    assert steps(300) == steps(3)


@pytest.mark.parametrize(
    "rule",
    [
        "sure(P) :- believes(P, _, _).",
        "sure(P) :- #held(believes(P, _, _), _, _).",
        "starts(E, believes(P, E, P), 9) :- event(E, _, P, _, _).",
    ],
)
def test_a_missing_include_is_named(tmp_path, rule):
    (tmp_path / "mod.dl").write_text(f"#include <core>.\n{rule}")
    with pytest.raises(RuleError, match="add `#include <core/knowledge>"):
        create_society([tmp_path / "mod.dl"])
