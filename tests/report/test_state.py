"""State and departures on the page, in a real browser."""

from types import SimpleNamespace

import pytest
from report.pages import page_of

from folkways.worldgen import create_society, generate_world

pytestmark = pytest.mark.slow

MARKUP = "<script>alert(1)</script> <img src=x> &amp;"
LAW = """\
#include <core/triggers>.
#state jailed(person).
#state motto(word) -> word.
#state curfew.
%! <i>locked up</i> by {Officer}
starts(E, jailed(P), 30) :- event(E, arrest, Officer, P, _).
ends(E, person(P)) :- event(E, exile, _, P, _).
triggers(bells, nobody, nobody) :- today(1).
starts(E, curfew, 9) :- event(E, bells, _, _, _).
"""


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    folder = tmp_path_factory.mktemp("state")
    (folder / "law.dl").write_text(LAW)
    world = generate_world("village", people=30, seed=3, mods=[folder / "law.dl"])
    officer, sal, kit = map(world.add_person, (MARKUP, "Sal Quill", "Kit Quill"))
    world.act("arrest", officer, sal)
    world.advance(3)
    world.act("assault", officer, kit)
    world.act("exile", officer, kit)
    world.facts.add("motto", "gate", MARKUP)
    return SimpleNamespace(page=page_of(world, folder), officer=officer, sal=sal, kit=kit)


def test_a_person_has_their_own_rows_with_links(browser, town):
    browser.open(town.page, f"#person={town.sal.id}")
    assert browser.texts(".row > b") == ["jailed(Sal Quill)"]
    assert browser.texts(".jumps button")[-3:] == ["Family", "Opinions", "State"]
    assert browser.texts(".row li") == [
        f"started by arrest({MARKUP}, Sal Quill) on day 0, 27 days left<i>locked up</i> by {MARKUP}"
    ]
    browser.click(".row li a")
    assert browser.texts("h1") == [MARKUP]
    assert browser.texts(".row") == []


def test_the_front_page_has_the_towns_rows_and_those_who_left(browser, town):
    browser.open(town.page)
    assert browser.texts(".row > b") == ["curfew", f"motto(gate, {MARKUP})"]
    assert browser.texts(".row li")[0] == "started by bells on day 1, 7 days left"
    assert browser.texts("#away li") == ["Kit Quillday 3"]
    assert "Kit Quill" not in "".join(browser.texts("#worst-feuds"))
    browser.click("#away a")
    assert "left town" in browser.texts(".person p")[0]
    browser.click("#state-link")
    assert browser.texts(".state h2") == ["curfew1", "jailed1", "motto1"]


def test_a_belief_is_put_in_words_and_leads_to_its_event(browser, tmp_path):
    (tmp_path / "theft.dl").write_text("#include <core/chronicle>.\n#include <core/burglary>.\n")
    society = create_society([tmp_path / "theft.dl"], people=["ann", "bob", "carl"])
    deed = society.act("burgle", "carl", "bob", loot=5).event.id
    society.facts.add("believes", "ann", deed, "bob")
    browser.open(page_of(society, tmp_path), "#person=1")
    assert sorted(browser.texts(".row > b")) == [
        f"ann blames bob for event {deed}",
        f"bob knows of event {deed}, but not who did it",
    ]
    assert browser.texts(".named")[0] == f"Event {deed}, Day 0: {society.chronicle()[0]}"
    browser.click(".named .day")
    assert browser.evaluate("location.hash") == f"#event={deed}"
