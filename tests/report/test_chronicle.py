"""The timeline, lives, stories and causes, long after the events themselves are forgotten."""

import re
from types import SimpleNamespace

import pytest
from report.pages import assert_it_fits, command, events_in, page_of

from folkways.tools.cli import main
from folkways.worldgen import create_society, generate_world

pytestmark = pytest.mark.slow

MARKUP = "</script><img src=x> $& (a"
VENDETTA = """\
#include <core>.
#include <core/chronicle>.

follows(E, ambush, Avenger, Wrongdoer, 10) :-
    event(E, assault, Wrongdoer, Victim, _), sibling(Avenger, Victim).
follows(E, kill, Avenger, Wrongdoer, 10) :-
    event(E, ambush, Wrongdoer, Victim, _), sibling(Avenger, Victim).

%! {Actor} <b>beat</b> {Victim}
notable(E, 5) :- event(E, assault, Actor, Victim, _).

%! {Avenger} paid {Wrongdoer} back for {Victim}
#story payback(Wrong, Answer) :-
    chronicle(Wrong, _, Wrongdoer, Victim, _), chronicle(Answer, _, Avenger, Wrongdoer, _),
    led_to(Wrong, Answer).

%! {Thief} was a thief
#story thief(Theft) :- chronicle(Theft, steal, Thief, _, _).
"""
LINKS = """[...document.querySelectorAll(".causal path")].map(path => {
    const box = path.ownerSVGElement.getBoundingClientRect();
    return [0, path.getTotalLength()].map(length => {
        const y = box.top + path.getPointAtLength(length).y;
        return Number([...document.querySelectorAll(".causal [data-event]")].find(row => {
            const {top, bottom} = row.getBoundingClientRect();
            return top <= y && y <= bottom;
        }).dataset.event);
    });
})"""


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    """On day 0 Carl beats Bob. Ann and Fay ambush him for it on day 10; day 400 has a theft."""
    folder = tmp_path_factory.mktemp("vendetta")
    (folder / "vendetta.dl").write_text(VENDETTA)
    people = ["bob", "carl", "ann", "fay", MARKUP]
    society = create_society([folder / "vendetta.dl"], people=people)
    for one, other in (("ann", "bob"), ("fay", "bob")):
        society.link(one, other, "sibling")
    blow = society.act("assault", "carl", "bob").event.id
    society.advance(400)
    assert blow not in society.view.events
    ambushes = [each.id for each in society.chronicle(since=10, until=10)]
    theft = society.act("steal", MARKUP, "fay").event.id
    society.advance(5)
    again = society.act("extort", "carl", "ann").event.id
    return SimpleNamespace(
        society=society, folder=folder, page=page_of(society, folder),
        blow=blow, ambushes=ambushes, theft=theft, again=again,
    )  # fmt: skip


def test_the_timeline_has_every_entry_and_is_narrowed_by_keyboard(browser, visit, town):
    everything = [town.blow, *town.ambushes, town.theft, town.again]
    visit(town.page)
    browser.tab_to('nav a[href="#timeline"]')
    browser.press("Enter")
    assert events_in(browser, "#entries") == everything[::-1]
    assert browser.texts("#entries .what") == [e.text for e in town.society.chronicle()][::-1]
    assert browser.texts(".year") == ["Year 2", "Year 1"]
    assert browser.texts(".forgetful") == []

    browser.tab_to("[name=action]")
    browser.press("ArrowDown")
    assert events_in(browser, "#entries") == town.ambushes[::-1]
    browser.press("Home", "Tab", "ArrowDown", "ArrowDown", "Tab")
    browser.type("10")
    browser.press("Tab", "Tab", "ArrowDown")
    assert browser.evaluate("location.hash") == "#timeline&weight=3&from=10&order=oldest"
    assert events_in(browser, "#entries") == [*town.ambushes, town.again]
    browser.click("#entries .day")
    browser.go(-1)
    assert events_in(browser, "#entries") == [*town.ambushes, town.again]
    browser.go(-1)
    assert browser.texts("#news .what")[0] == "carl extorted money from ann"


def test_a_bar_gives_its_count_and_leads_to_its_days(browser, visit, town):
    visit(town.page, "#timeline")
    browser.hover(".bars", 1.5 / 41)  # The second of 41, each of 10 days.
    assert browser.texts(".tip p, .tip li") == ["Days 10 to 19: 2 events", "ambush 2"]
    browser.click(".bars", 1.5 / 41)
    assert events_in(browser, "#entries") == town.ambushes[::-1]
    browser.go(-1)
    browser.tab_to(".bars")
    browser.press("Home", "Enter")
    assert events_in(browser, "#entries") == [town.blow]


def test_the_picture_joins_each_cause_to_its_consequence(browser, visit, town):
    visit(town.page, f"#event={town.blow}")
    assert browser.texts("h1") == ["carl <b>beat</b> bob"]
    assert events_in(browser, ".causal") == [town.blow, *town.ambushes]
    assert browser.evaluate(LINKS) == [[town.blow, each] for each in town.ambushes]
    assert len(browser.texts(".story")) == 2
    assert_it_fits(browser)
    browser.tab_to(".consequence .day")
    assert browser.attributes(".lit", "data-to") == [str(town.ambushes[0])]
    browser.press("Enter")
    assert browser.texts(".cause .what") == ["carl <b>beat</b> bob"]
    browser.resize(700, 700)
    browser.settle()
    assert browser.evaluate(LINKS) == [[town.blow, town.ambushes[0]]]


def test_a_long_chain_opens_from_the_nearest_and_stays_open(browser, visit, tmp_path):
    (tmp_path / "echo.dl").write_text(
        "#include <core/chronicle>.\nfollows(E, steal, B, A, 1) :- event(E, steal, A, B, _).\n"
    )
    society = create_society([tmp_path / "echo.dl"])
    society.act("steal", "ann", "bob")
    society.advance(29)
    visit(page_of(society, tmp_path), "#event=20")
    assert events_in(browser, ".causal") == list(range(12, 29))
    browser.tab_to("#more-causes")
    browser.press("Enter")
    assert browser.evaluate(LINKS) == [[each, each + 1] for each in range(1, 28)]
    browser.press("Enter")
    assert browser.evaluate("location.hash") == "#event=11"
    browser.go(-1)
    assert events_in(browser, ".causal") == list(range(1, 29))


def test_a_line_that_a_longer_path_implies_is_left_out(browser, tmp_path):
    (tmp_path / "spite.dl").write_text(
        "#include <core>.\n#include <core/chronicle>.\n#include <core/triggers>.\n"
        "follows(E, extort, A, B, 1) :- event(E, assault, A, B, _).\n"
        "triggers(steal, B, A) :- did(A, assault, B), did(A, extort, B).\n"
    )
    society = create_society([tmp_path / "spite.dl"])
    society.act("assault", "ann", "bob")
    society.advance(4)
    assert [each.causes for each in society.chronicle()] == [(), (1,), (1, 2)]
    browser.open(page_of(society, tmp_path), "#event=2")
    assert browser.evaluate(LINKS) == [[1, 2], [2, 3]]


def test_stories_come_rarest_first_and_by_kind_and_by_person(browser, visit, town):
    paybacks = {f"{each} paid carl back for bob" for each in ("ann", "fay")}
    visit(town.page)
    assert browser.texts("#best-stories .kind") == ["thief", "payback"]
    browser.click("#stories-link")
    first, *others = browser.texts(".tale")
    assert (first, set(others)) == (f"{MARKUP} was a thief", paybacks)
    assert browser.evaluate("[document.scripts.length, document.images.length]") == [2, 0]
    browser.tab_to('.chip[href="#stories=payback"]')
    browser.press("Enter")
    assert set(browser.texts(".tale")) == paybacks
    assert sorted(events_in(browser, ".story")) == [town.blow, town.blow, *town.ambushes]
    assert_it_fits(browser)
    visit(town.page, "#person=ann")
    assert browser.texts(".tale") == ["ann paid carl back for bob"]


def test_a_feud_goes_back_to_a_wrong_that_everyone_has_forgotten(browser, visit, town):
    visit(town.page, "#person=carl")
    browser.click(".feud h3 a span")
    assert browser.texts("h1") == ["The feud of carl and ann"]
    assert events_in(browser, "#origin") == [town.blow, town.ambushes[0]]
    assert events_in(browser, "#deeds") == [town.blow, town.ambushes[0], town.again]
    assert browser.texts("#deeds .victim a") == ["bob", "carl", "ann"]


def test_sentences_are_in_the_language_that_is_given(browser, town, tmp_path):
    french = tmp_path / "fr.ftl"
    with pytest.raises(SystemExit):
        main(["translate", str(town.folder / "vendetta.dl"), "--to", "fr", "-o", str(french)])
    text = french.read_text(encoding="utf-8")
    for english, translation in (
        ("<b>beat</b>", "a battu"),
        ("was a thief", "a volé"),
        ("I will not forget what you did to me.", "Je ne l'oublierai pas."),
    ):
        text = re.sub(rf"(?m)^(rule-.*){english}", rf"\1{translation}", text)
    french.write_text(text, encoding="utf-8")
    page = tmp_path / "fr.html"
    assert command(town.folder / "town.folk", "-o", page, "--language", french) == 0
    browser.open(page, f"#event={town.blow}")
    assert browser.texts("h1") == ["carl a battu bob"]
    assert browser.texts("h1 a") == ["carl", "bob"]
    browser.open(page, "#person=fay")
    assert f"{MARKUP} a volé" in browser.texts(".tale")
    assert "Je ne l'oublierai pas." in browser.texts("q")


@pytest.fixture(scope="module")
def murder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("murder")
    (folder / "own.dl").write_text(
        "#include <core/chronicle>.\n"
        "%! {Killer:given} did away with {Victim}\n"
        "notable(E, 9) :- event(E, kill, Killer, Victim, _).\n"
    )
    world = generate_world("village", people=20, seed=2, mods=[folder / "own.dl"])
    killer, victim = world.add_person("Kit Quill"), world.add_person("Sal Reed", age=40)
    world.act("assault", victim, killer)
    deed = world.act("kill", killer, victim).event.id
    world.advance(3)
    page = page_of(world, folder)
    return SimpleNamespace(world=world, page=page, killer=killer, victim=victim, deed=deed)


def test_a_life_runs_from_birth_to_the_cause_of_death(browser, visit, murder):
    life = murder.world.chronicle(murder.victim)
    visit(murder.page, f"#person={murder.victim.id}")
    assert browser.texts("#life .what") == ["Born", *[each.text for each in life]]
    assert browser.texts("#life .when")[0] == "40 years before day 0"
    assert browser.texts(f'#life [data-event="{murder.deed}"] .when') == ["Day 0 age 40"]
    assert browser.texts("#death .tale") == [each.text for each in life if each.action == "death"]
    assert browser.texts("#death .what") == ["Kit did away with Sal Reed"]
    assert_it_fits(browser)
    browser.click("#death h2 a")
    assert murder.deed in events_in(browser, ".causal")
    browser.go(-1)
    browser.click("#death .what a")
    assert browser.texts("h1") == ["Kit Quill"]


def test_everyones_life_is_what_the_chronicle_says(browser, murder):
    browser.open(murder.page)
    shown = browser.evaluate("people.map(person => lifeOf(person).map(event => event.id))")
    world = murder.world
    assert shown == [[e.id for e in world.chronicle(each)] for each in world.view.members]


def test_lately_has_the_newest_event_and_says_that_it_chooses(visit, browser, tmp_path):
    society = create_society(["<core/chronicle>"])
    for number in range(10):
        society.act("assault", "carl", f"p{number}")
    newest = society.act("steal", "dan", "ann").event.id
    visit(page_of(society, tmp_path), "")
    assert events_in(browser, "#news") == list(range(newest, newest - 8, -1))
    assert "The newest, and the weightiest of the last 11." in browser.texts("#news h2")[0]
