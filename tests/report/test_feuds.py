"""Feuds, in small societies whose every deed is known."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from report.pages import assert_it_fits, events_in, page_of

from folkways.tools.report.page import render
from folkways.worldgen import create_society

pytestmark = pytest.mark.slow

PEOPLE = ["ann", "bob", "carl", "dan", "eve", "fay"]
POISON = """\
#include <core>.
#include <core/knowledge>.
violent(poison).
secret(E) :- event(E, poison, _, _, _).
starts(E, believes(Who, Deed, Culprit), 720) :-
    event(E, denounce, _, Who, _), detail(E, about, Deed), detail(E, blaming, Culprit).
%! {Rival} courted {Spouse}
reacts(E, Who, Rival, jealousy, -50, 90) :- event(E, court, Rival, Spouse, _), spouse(Who, Spouse).
%! {Rival} came between {Kin} and {Spouse}
reacts(E, Who, Rival, jealousy, -30, 90) :-
    event(E, court, Rival, Spouse, _), spouse(Kin, Spouse), sibling(Who, Kin).
violent(maim).
action(arrest).
reacts(E, P, Officer, law, -60, 90) :- event(E, arrest, Officer, P, _).
follows(E, succumb, Victim, nobody, 2) :- event(E, maim, _, Victim, _).
dies(E, Victim) :- event(E, succumb, Victim, _, _).
%! {Victim} died of what {Actor} did
reacts(E, Who, Actor, grief, -70, 90) :-
    event(E, succumb, Victim, _, _), did(Actor, maim, Victim), sibling(Who, Victim).
"""


@pytest.fixture
def society(tmp_path):
    """Ann and Bob are siblings, and so are Carl and Eve."""
    (tmp_path / "poison.dl").write_text(POISON)
    society = create_society([tmp_path / "poison.dl"], people=PEOPLE)
    society.link("ann", "bob", "sibling")
    society.link("carl", "eve", "sibling")
    return society


def feud(one, other):
    return f"#feud={PEOPLE.index(one)}-{PEOPLE.index(other)}"


def side(browser, number):
    return browser.texts(f".side.side-{number} .who > a")


def test_a_feud_has_its_beginning_every_deed_and_both_sides(browser, visit, society, tmp_path):
    acts = [
        ("insult", "carl", "bob"),
        ("assault", "carl", "bob"),
        ("ambush", "ann", "carl"),
        ("assault", "bob", "carl"),
        ("steal", "carl", "bob"),
        ("assault", "carl", "bob"),
    ]
    deeds = []
    for act in acts:
        deeds.append(society.act(*act).event.id)
        society.act("gift", "dan", "fay")
        society.advance(2)
    society.act("assault", "carl", "fay")
    visit(page_of(society, tmp_path), "#feuds")
    assert browser.texts(".feud h3")[0] == "bob and carl"
    assert events_in(browser, ".feud:first-child") == [deeds[0], *deeds[-2:]]
    assert browser.texts(".feud:first-child .gap") == ["3 more deeds"]

    browser.tab_to(".feud h3 a")
    browser.press("Enter")
    assert browser.texts("h1") == ["The feud of bob and carl"]
    assert events_in(browser, "#origin") == deeds[:1]
    assert events_in(browser, "#deeds") == deeds
    assert browser.texts("#deeds .victim a") == [victim for *_, victim in acts]
    assert (side(browser, 0), side(browser, 1)) == (["bob", "ann"], ["carl", "eve"])
    assert "Resented by 2 in this feud, and by 3 in the whole town." in browser.texts(".stance")[1]
    assert browser.texts(".feud text.note") == ["resented by 2 in this feud"] * 2
    assert_it_fits(browser)


def test_revenge_is_not_taken_for_the_beginning(browser, society, tmp_path):
    first = society.act("assault", "carl", "bob").event.id
    revenge = society.act("ambush", "ann", "carl").event.id
    browser.open(page_of(society, tmp_path), feud("ann", "carl"))
    assert events_in(browser, "#origin") == events_in(browser, "#deeds") == [first, revenge]


def test_no_arrow_comes_from_someone_who_has_forgiven_or_died(browser, society, tmp_path):
    society.act("assault", "carl", "bob")
    browser.open(page_of(society, tmp_path), feud("bob", "carl"))
    assert browser.texts(".feud path") == ["bob resents carl"]

    society.add_history("bob", "carl", 70, "all is forgiven")
    browser.open(page_of(society, tmp_path), feud("bob", "carl"))
    assert browser.texts(".feud path") == []
    assert browser.texts(".stance")[0].startswith("bob does not resent carl (+30).")
    assert side(browser, 0) == ["ann"]

    society.act("kill", "carl", "bob")
    browser.open(page_of(society, tmp_path), feud("bob", "carl"))
    assert browser.texts(".feud path") == []
    assert browser.texts(".feud text.note") == ["dead", "resented by 1 in this feud"]
    assert side(browser, 0) == ["ann"]


def test_a_grudge_against_a_framed_innocent_goes_with_the_deed(browser, visit, society, tmp_path):
    deed = society.act("poison", "carl", "bob").event.id
    society.act("denounce", "carl", "ann", about=deed, blaming="dan")
    assert [tuple(row) for row in society.query("resents(A, B)")] == [("ann", "dan")]
    visit(page_of(society, tmp_path), "#person=dan")
    assert browser.texts(".feud h3") == ["bob and carl"]
    assert browser.texts(".framed") == ["Wrongly blamed: dan (by\N{NO-BREAK SPACE}1)"]
    assert browser.texts(".feud path") == []
    browser.click(".feud h3 a span")
    assert events_in(browser, "#deeds") == [deed]
    assert browser.texts("#deeds .tag") == ["secret"]
    assert browser.texts(".side.side-0 .who") == ["ann sibling · resents dan"]
    browser.click('nav a[href="#feuds"]')
    assert browser.texts(".feud h3") == ["bob and carl"]


def test_a_deed_with_no_victim_sets_its_doer_against_whoever_took_it_worst(
    browser, society, tmp_path
):
    society.link("bob", "fay", "spouse")
    society.act("court", "dan", "fay")
    browser.open(page_of(society, tmp_path), "#feuds")
    assert browser.texts(".feud h3") == ["bob and dan"]
    browser.click(".feud h3 a span")
    assert (side(browser, 0), side(browser, 1)) == (["bob", "ann"], [])
    assert browser.texts("#deeds .victim") == []


def test_a_grudge_over_two_quarrels_is_on_a_side_in_both(browser, society, tmp_path):
    society.link("ann", "fay", "sibling")
    society.act("assault", "dan", "bob")
    society.act("assault", "dan", "fay")
    browser.open(page_of(society, tmp_path), "#person=ann")
    assert browser.texts("#their-feuds li") == ["With bob against dan", "With fay against dan"]
    browser.click(".home")
    assert "3grudges" in browser.texts(".totals div")


def test_a_death_from_wounds_goes_with_the_blow(browser, society, tmp_path):
    blow = society.act("maim", "carl", "bob").event.id
    society.advance(3)
    browser.open(page_of(society, tmp_path), "#feuds")
    assert browser.texts(".feud h3") == ["bob and carl"]
    browser.click(".feud h3 a span")
    assert events_in(browser, "#deeds") == [blow]
    assert "bob died of what carl did" in browser.texts(".side .reason")


ACTS = st.tuples(
    st.sampled_from(["assault", "ambush", "steal", "gift", "kill"]),
    st.permutations(range(len(PEOPLE))),
    st.sampled_from([0, 1, 70]),
)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(ACTS, max_size=12))
def test_feuds_hold_every_grudge_no_other_and_every_deed_between_the_two(acts):
    society = create_society(["<core>", "<core/chronicle>"], people=PEOPLE)
    society.link("ann", "bob", "sibling")
    society.link("carl", "eve", "sibling")
    wrongs = []
    for action, (actor, target, *_), days in acts:
        if {PEOPLE[actor], PEOPLE[target]} <= set(society.people):
            event = society.act(action, PEOPLE[actor], PEOPLE[target]).event
            wrongs += [(event.id, sorted((actor, target)))] * (action != "gift")
            society.advance(days)
    data = re.search('type="application/json">(.*?)</script>', render(society))[1]
    feuds = json.loads(data)["feuds"]
    drawn = {
        (PEOPLE[who], PEOPLE[toward])
        for each in feuds
        for toward, holders in zip(each["between"], each["against"], strict=True)
        for who in holders
    }
    assert drawn == set(map(tuple, society.query("resents(A, B), person(A), person(B)")))
    for each in feuds:
        assert each["deeds"] == sorted(set(each["deeds"]))
        assert {number for number, pair in wrongs if pair == each["between"]} <= set(each["deeds"])


def test_someone_who_is_arrested_is_no_victim(browser, visit, society, tmp_path):
    society.act("assault", "carl", "dan")
    society.act("arrest", "dan", "carl")
    visit(page_of(society, tmp_path), feud("carl", "dan"))
    assert browser.texts("#deeds .victim") == ["victim dan", "done to carl"]
