"""The chronicle as one person believes it."""

import pytest

from folkways.engine import InputError
from folkways.worldgen import load_society

SECRETS = """
#include <core/knowledge>.
violent(poison).  action(denounce).  action(bury).
secret(E) :- event(E, poison, _, _, _).
starts(E, believes(Who, Deed, Culprit), 100) :-
    event(E, denounce, _, Who, _), detail(E, about, Deed), detail(E, blaming, Culprit).

%! {Actor} poisoned {Victim}
notable(E, 8) :- event(E, poison, Actor, Victim, _).
%! {Teller} named {Culprit}
notable(E, 2) :- event(E, denounce, Teller, _, _), detail(E, blaming, Culprit).

follows(E, bury, V, nobody, 1) :- event(E, poison, _, V, _).
%! {Mourner} dug a grave
notable(E, 2) :- event(E, bury, Mourner, _, _).
%! {Mourner} dug a grave, thanks to {Killer}
notable(E, 3) :- event(E, bury, Mourner, _, _), did(Killer, poison, _).

#story murder(E) :- chronicle(E, poison, _, _, _).
daily_initiative(1).
"""


def texts(society, person=None, **options):
    return [each.text for each in society.chronicle(person, **options)]


@pytest.fixture
def society(street):
    society = street(
        SECRETS + "wants(ann, ambush, Q, 1) :- chronicle(_, poison, Q, _, _), today(1)."
    )
    society.act("poison", "carl", "bob")
    return society


def test_a_secret_is_shown_to_those_who_know_it_with_whom_they_blame(society):
    assert texts(society) == texts(society, according_to="carl") == ["carl poisoned bob"]
    assert texts(society, according_to="ann") == []
    with pytest.raises(InputError, match="no entry 1 that they know of"):
        society.consequences_of(1, according_to="ann")
    for culprit, name in (("nobody", "someone"), ("dan", "dan"), ("carl", "carl")):
        society.facts.add("believes", "ann", 1, culprit)
        (entry,) = society.chronicle(according_to="ann")
        assert entry.text == f"{name} poisoned bob"
        assert entry.actor == (None if culprit == "nobody" else culprit)
        assert ("carl" in repr(tuple(entry))) == (culprit == "carl")
        for each in ("carl", "dan"):
            assert len(society.chronicle(each, according_to="ann")) == (each == culprit)
        assert len(society.stories(according_to="ann")) == (culprit == "carl")
        assert society.query("chronicle(_, _, Who, _, _)", according_to="ann") == [(culprit,)]
        assert len(society.query("story(_, E)", according_to="ann")) == (culprit == "carl")


def test_nobody_acts_on_an_entry_that_they_do_not_know_of(society):
    assert society.tick().events == []


def test_a_lie_is_among_the_causes_of_what_it_makes_someone_do(society):
    society.act("denounce", "carl", "ann", about=1, blaming="dan")
    society.tick()
    ambush = society.chronicle()[-1]
    assert (ambush.action, ambush.target, ambush.causes) == ("ambush", "dan", (1, 2))
    assert [each.id for each in society.causes_of(ambush, according_to="dan")] == [2]
    assert society.chronicle(according_to="dan")[-1].causes == (2,)


def test_an_open_events_sentence_gives_no_secret_away(society):
    society.act("bury", "ann")
    assert texts(society, "ann") == ["ann dug a grave, thanks to carl"]
    assert texts(society, according_to="dan") == ["ann dug a grave"]
    assert texts(society, "carl", according_to="dan") == []
    for each in (society, society.fork(), load_society(society.dumps())):
        last = [each.chronicle(according_to=person)[-1] for person in ("dan", "carl")]
        assert [(entry.weight, "carl" in repr(tuple(entry))) for entry in last] == [
            (2, False),
            (3, True),
        ]


def test_what_is_forgotten_stays_in_the_true_chronicle_alone(society):
    society.act("denounce", "carl", "dan", about=1, blaming="ann")
    watch = society.watch("chronicle(_, poison, Who, _, _)", according_to="dan")
    assert watch.rows == [("ann",)]
    society.advance(101)
    assert watch.rows == []
    assert "carl poisoned bob" in texts(society)
    assert not any("poisoned" in each for each in texts(society, according_to="dan"))


def test_a_secret_stays_one_when_its_event_is_forgotten(street):
    society = street(
        SECRETS
        + """
        remembers(E, 5) :- event(E, poison, _, _, _).
        wants(ann, ambush, Q, 1) :- chronicle(_, poison, Q, _, _).
        %! {Mourner} cursed {Killer}
        notable(E, 4) :- event(E, bury, Mourner, _, _), chronicle(_, poison, Killer, _, _).
        """
    )
    society.act("poison", "carl", "bob")
    society.advance(200)
    assert society.query("was_secret(E)") == society.query("did(ann, ambush, Q)") == []
    society.act("bury", "ann")
    assert texts(society, "ann") == ["ann cursed carl"]
    assert texts(society, according_to="dan") == ["ann dug a grave"]


def test_a_story_or_a_secret_gives_no_other_secret_away(street):
    society = street(
        SECRETS
        + """
        action(hush).
        secret(E) :- event(E, hush, _, _, _).
        witnesses(E, Q) :- event(E, hush, _, Q, _).
        %! {P} paid {Q}
        notable(E, 1) :- event(E, hush, P, Q, _).
        %! {P} paid {Q} to hide a poisoning
        notable(E, 2) :- event(E, hush, P, Q, _), did(P, poison, _).
        #story framed(Lie) :- chronicle(Lie, denounce, P, _, _), chronicle(_, poison, P, _, _).
        """
    )
    society.act("poison", "carl", "bob")
    society.act("denounce", "carl", "ann", about=1, blaming="dan")
    society.act("hush", "carl", "ann")
    assert texts(society, according_to="ann")[-1] == "carl paid ann"
    assert texts(society, according_to="carl")[-1] == "carl paid ann to hide a poisoning"
    for each in (society, society.fork(), load_society(society.dumps())):
        for person, known in (("ann", 0), ("dan", 0), ("carl", 1)):
            assert len(each.stories("framed", according_to=person)) == known
            assert len(each.query("story(framed, E)", according_to=person)) == known


@pytest.mark.parametrize(
    ("blamed", "links"),
    [
        (None, set()),
        ("dan", {(2, 3)}),
        ("carl", {(1, 2), (1, 3), (1, 4), (2, 3), (2, 4)}),
    ],
)
def test_no_chain_of_causes_points_to_an_unknown_culprit(street, blamed, links):
    society = street(
        SECRETS
        + """
        follows(E, poison, V, A, 1) :- event(E, assault, A, V, _).
        witnesses(E, V) :- event(E, poison, _, V, _).
        follows(E, ambush, V, A, 2) :- event(E, poison, A, V, _).
        """
    )
    society.act("assault", "bob", "carl")
    society.advance(3)
    assert [each.action for each in society.chronicle()] == ["assault", "poison", "bury", "ambush"]
    if blamed:
        society.facts.add("believes", "ann", 2, blamed)
    known = [each.id for each in society.chronicle(according_to="ann")]
    back = {(e.id, n) for n in known for e in society.causes_of(n, according_to="ann")}
    forward = {(n, e.id) for n in known for e in society.consequences_of(n, according_to="ann")}
    assert back == forward == set(society.query("led_to(A, B)", according_to="ann")) == links
    assert len(society.query("led_to(A, B)")) == 5


def test_a_killing_that_is_blamed_on_nobody_is_still_a_killing(street):
    society = street(SECRETS + "secret(E) :- event(E, kill, _, _, _).")
    society.act("kill", "carl", "bob")
    society.facts.add("believes", "ann", 1, "nobody")
    assert texts(society, according_to="ann") == ["someone killed bob"]


def test_an_entry_is_found_by_someone_whom_only_its_plain_sentence_names(street):
    rule = """
        %! {Mourner} dug a grave for {Dead}
        notable(E, 2.5) :- event(E, bury, Mourner, _, _), sibling(Mourner, Dead).
    """
    society = street(SECRETS + rule)
    society.act("poison", "carl", "dan")
    society.act("bury", "ann")
    assert texts(society, "bob", according_to="ann") == ["ann dug a grave for bob"]
