"""What must hold of secrets, whoever does what."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from folkways.worldgen import create_society

PEOPLE = ["ann", "bob", "cy", "dan", "eve", "fay"]
HIDDEN = ["assault", "extort", "steal", "insult", "gift", "court", "ambush"]
RULES = """
#include <core>.
#include <core/wants>.
#include <core/gossip>.
#include <core/knowledge>.

daily_initiative(0.5).
restricted(gin).
secret(E) :- detail(E, unseen, yes).
refuses(A, B) :- did(B, steal, Victim), (Victim = A or kin(A, Victim)).
deals_with(A, B, gin) :- did(B, gift, A).
reacts(E, Who, Actor, wariness, -1, 30) :-
    event(E, chat, Actor, Other, _), link(Who, Other, _), did(Actor, Action, _), violent(Action).
"""

person = st.sampled_from(PEOPLE)
pair = st.permutations(PEOPLE).map(lambda order: order[:2])
links = st.lists(st.tuples(pair, st.sampled_from(["sibling", "friend", "sweetheart"])), max_size=6)
deeds = st.tuples(st.sampled_from(HIDDEN), pair)


@pytest.fixture(scope="module")
def empty():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "rules.dl").write_text(RULES)
        society = create_society([Path(folder, "rules.dl")], seed=3)
    for each in PEOPLE:
        society.add(each)
    return society


def minds(society, but):
    """All that the others feel, are linked by, might do and would trade."""
    return {
        who: (
            sorted(society.query("history(Who, B, Norm, Delta, _)", Who=who)),
            sorted(society.query("link(Who, B, Type)", Who=who)),
            sorted(society.query("valence(Who, B, V)", Who=who)),
            [(e.action, e.target, e.weight) for e in society.options(who)],
            sorted(society.query("refuses(Who, B)", Who=who, according_to=who)),
            sorted(society.query("deals_with(Who, B, gin)", Who=who, according_to=who)),
            [each[1:5] for each in society.known_events(who)],
        )
        for who in PEOPLE
        if who != but
    }


@pytest.mark.slow
@settings(max_examples=60, derandomize=True, deadline=None)
@given(links, st.lists(deeds, max_size=3), deeds)
def test_an_unwitnessed_secret_changes_nothing_for_anyone_else(empty, links, open_deeds, deed):
    """The doer is a player, so that they do not go on to act on what they know."""
    action, (doer, target) = deed

    def play(with_secret):
        with empty.supposing() as society:
            society.add(doer, player=True)
            for (one, other), kind in links:
                society.link(one, other, kind)
            for each, people in open_deeds:
                society.act(each, *people)
            if with_secret:
                outcome = society.act(action, doer, target, unseen="yes")
                assert outcome.stop_trading == outcome.stop_dealing == ()
            days = [minds(society, doer)]
            for _ in range(3):
                society.advance(4)
                days.append(minds(society, doer))
            return days

    assert play(with_secret=True) == play(with_secret=False)


@pytest.mark.slow
@settings(max_examples=60, derandomize=True, deadline=None)
@given(links, st.lists(deeds, min_size=1, max_size=3), st.lists(st.tuples(person, person)), pair)
def test_each_reacts_to_an_open_deed_as_a_query_of_their_own_mind_says(
    empty, links, secrets, beliefs, talkers
):
    with empty.supposing() as society:
        for (one, other), kind in links:
            society.link(one, other, kind)
        numbers = [society.act(each, *people, unseen="yes").event.id for each, people in secrets]
        for place, (who, culprit) in enumerate(beliefs):
            society.facts.add("believes", who, numbers[place % len(numbers)], culprit)
        actor, other = talkers
        wary = "link(Who, Other, _), did(Actor, Action, _), violent(Action)"
        expected = {
            who
            for who in PEOPLE
            if who != actor
            and society.query(wary, Who=who, Other=other, Actor=actor, according_to=who)
        }
        assert {e.who for e in society.act("chat", *talkers) if e.norm == "wariness"} == expected


@pytest.mark.slow
@settings(max_examples=60, derandomize=True, deadline=None)
@given(links, deeds, st.lists(st.tuples(person, person | st.just("nobody") | st.none())))
def test_feelings_about_a_secret_are_those_towards_whoever_was_last_blamed(
    empty, links, deed, news
):
    """None is forgetting. The peer is the same deed, done openly by that culprit."""
    action, (doer, target) = deed
    felt = "history(Who, Toward, retaliation, Delta, 1)"
    with empty.supposing() as society:
        for (one, other), kind in links:
            society.link(one, other, kind)
        openly = {
            culprit: [
                e for e in society.preview(action, culprit, target) if e.norm == "retaliation"
            ]
            for culprit in PEOPLE
            if culprit != target
        }
        society.act(action, doer, target, unseen="yes")
        last = {doer: doer}
        for who, culprit in news:
            if culprit is None:
                society.facts.remove("believes", who, 1)
            elif culprit != target:
                society.facts.add("believes", who, 1, culprit)
                last[who] = culprit
        for who in PEOPLE:
            expected = [e for e in openly.get(last.get(who), ()) if e.who == who]
            assert society.query(felt, Who=who) == [(e.toward, e.delta) for e in expected]
            history = society.opinion(who, last[who]).history if expected else ()
            assert sum(each.norm == "retaliation" for each in history) == len(expected)
