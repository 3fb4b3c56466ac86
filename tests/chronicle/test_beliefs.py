"""The chronicle as one person believes it."""

import pytest

from folkways.engine import InputError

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


def test_what_is_forgotten_stays_in_the_true_chronicle_alone(society):
    society.act("denounce", "carl", "dan", about=1, blaming="ann")
    watch = society.watch("chronicle(_, poison, Who, _, _)", according_to="dan")
    assert watch.rows == [("ann",)]
    society.advance(101)
    assert watch.rows == []
    assert "carl poisoned bob" in texts(society)
    assert not any("poisoned" in each for each in texts(society, according_to="dan"))
