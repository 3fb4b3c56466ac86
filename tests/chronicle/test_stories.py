"""How `#story` patterns are matched, ranked and kept."""

import pytest

from folkways.engine import InputError, RuleError
from folkways.worldgen import load_society

PAYBACK = """
follows(E, ambush, Avenger, Wrongdoer, 1) :-
    event(E, assault, Wrongdoer, V, _), sibling(Avenger, V).

%! {Avenger} paid {Wrongdoer} back for {Victim}
#story payback(Wrong, Answer) :-
    chronicle(Wrong, _, Wrongdoer, Victim, _), chronicle(Answer, ambush, Avenger, Wrongdoer, _),
    led_to(Wrong, Answer).
"""


def told(stories):
    return [(each.kind, *[entry.id for entry in each.events]) for each in stories]


@pytest.mark.parametrize("backend", ["compiled", "pydatalog"])
def test_a_story_is_told_once_when_its_last_event_arrives(street, backend):
    society, heard = street(PAYBACK, backend=backend), []
    society.subscribe("story", heard.append)
    society.act("assault", "carl", "bob")
    society.act("steal", "carl", "dan")
    assert heard == []
    assert told(society.tick().news("story")) == [("payback", 1, 3)]
    society.act("ambush", "dan", "carl")
    society.advance(200)
    assert [each.text for each in heard] == ["ann paid carl back for bob"]
    assert heard == society.stories() == society.stories("payback", "bob")
    assert society.stories(person="dan") == []
    assert sorted(society.query("story(payback, E)")) == [(1,), (3,)]
    assert told(load_society(society.dumps()).stories()) == [("payback", 1, 3)]


def test_an_event_that_the_head_leaves_out_can_complete_it_once(street):
    society = street("""
        #story robbed_back(Theft) :-
            chronicle(Theft, steal, A, B, _), chronicle(Later, steal, B, A, _), Later > Theft.
    """)
    for people in (("ann", "dan"), ("dan", "ann"), ("dan", "ann")):
        society.act("steal", *people)
    assert [(each.text, *told([each])) for each in society.stories()] == [
        ("robbed_back", ("robbed_back", 1))
    ]


def test_the_rarest_kind_comes_first_then_the_rarest_actions_then_the_latest(street):
    society = street("""
        #story crime(E) :- chronicle(E, _, carl, _, _).
        #story lapse(E) :- chronicle(E, _, ann, _, _).
    """)
    for action, actor in [("steal", "ann"), ("extort", "carl"), *[("steal", "carl")] * 2]:
        society.act(action, actor, "dan")
    assert told(society.stories()) == [("lapse", 1), ("crime", 2), ("crime", 4), ("crime", 3)]
    assert [each.times for each in society.stories()] == [1, 3, 3, 3]


def test_an_entry_that_a_kept_story_needs_is_never_dropped(street):
    society = street(PAYBACK + "chronicle_size(3).\nnotable(E, 9) :- event(E, gift, _, _, _).")
    society.act("assault", "carl", "bob")
    society.tick()
    for _ in range(3):
        society.act("gift", "dan", "ann")
    assert [each.id for each in society.chronicle()] == [1, 2, 5]
    assert told(society.stories()) == [("payback", 1, 2)]


def test_stories_give_way_too_the_commonest_first(street):
    society = street("""
        chronicle_size(3).
        #story theft(E) :- chronicle(E, steal, _, _, _).
        #story blow(E) :- chronicle(E, assault, _, _, _).
    """)
    for action in ("assault", "steal", "steal", "steal", "steal"):
        society.act(action, "carl", "dan")
    assert told(society.stories()) == [("blow", 1), ("theft", 5), ("theft", 4)]
    assert [each.id for each in society.chronicle()] == [1, 4, 5]
    assert society.stories("theft")[0].times == 4


def test_a_story_can_be_explained_and_watched(street):
    society = street(PAYBACK)
    watch = society.watch("story(Kind, E), led_to(E, _)")
    mark = society.checkpoint()
    society.act("assault", "carl", "bob")
    assert "chronicle(Answer, ambush" in str(society.why_not("payback(1, Answer)"))
    society.tick()
    assert "ann paid carl back for bob" in str(society.why("payback(1, 2)"))
    assert watch.rows == [("payback", 1)]
    society.rollback(mark)
    assert watch.rows == society.stories() == []


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("#story tale :- chronicle(_, _, _, _, _).", "a variable for each of its events"),
        ("#story tale(ann) :- chronicle(_, _, ann, _, _).", "a variable for each of its events"),
        ("#story tale(E).", "expected"),
        ("#storey tale(E) :- chronicle(E, _, _, _, _).", "#story"),
        ("#story tale(E, Who) :- chronicle(E, _, Who, _, _).", "`carl` is none"),
    ],
)
def test_a_faulty_story_is_an_error_with_its_place(street, rule, message):
    with pytest.raises(RuleError, match=r"mod\.dl:3") as error:
        street(rule).act("steal", "carl", "dan")
    assert message in str(error.value)


def test_a_misspelt_kind_is_an_error(street):
    with pytest.raises(InputError, match="payback"):
        street(PAYBACK).stories("paybak")


def test_what_an_entry_leads_to_can_complete_its_story(street):
    society = street(PAYBACK + "#story fateful(E) :- chronicle(E, assault, _, _, _), led_to(E, _).")
    society.act("assault", "carl", "bob")
    society.act("assault", "carl", "dan")
    society.tick()
    assert told(society.stories("fateful")) == [("fateful", 1)]
