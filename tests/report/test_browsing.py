"""Getting about the page: Back, charts, traits, the keyboard and a narrow screen."""

from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest
from report.pages import assert_it_fits, command, events_in, page_of

from folkways.worldgen import generate_world, load_world

pytestmark = pytest.mark.slow

DAYS = 21


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    world = generate_world("prohibition", people=230, seed=3)
    world.advance(DAYS)
    rows = world.query("grandparent(_, P), sibling(P, _), person(P), adult(P)")
    victim = min((row.P for row in rows), key=lambda person: person.id)
    thug = world.add_person("Maximilian Oddi-Featherby")
    deed = world.act("assault", thug, victim).event
    page = page_of(world, tmp_path_factory.mktemp("browsing"))
    return SimpleNamespace(world=world, page=page, victim=victim, thug=thug, deed=deed)


def place(browser):
    return browser.evaluate("[location.hash, scrollY, document.querySelectorAll('.found').length]")


def test_back_restores_an_opened_list_the_scroll_and_the_focus(browser, visit, town):
    visit(town.page, "#find=")
    browser.click("#view .more")
    link = ".found:nth-child(170)"
    browser.hover(link)
    before = place(browser)
    assert before[1] > 1000
    assert before[2] == 200
    browser.click(link)
    assert place(browser)[1] == 0
    browser.evaluate("scrollTo(0, 150)")
    browser.settle()
    after = place(browser)
    assert after[1] == 150

    browser.go(-1)
    assert place(browser) == before
    assert browser.evaluate(f"document.activeElement.matches('{link}')")
    browser.go(1)
    assert place(browser) == after
    browser.reload()
    browser.go(-1)
    assert place(browser) == before


def test_a_link_starts_afresh_where_back_does_not(browser, visit, town):
    visit(town.page)
    browser.click("#standing a")
    browser.go(-1)
    low = place(browser)
    assert low[1] > 300
    browser.evaluate("location.hash = '#find='")
    browser.settle()
    browser.click("#view .more")
    browser.evaluate("scrollTo(0, 2000); document.querySelector('.home').click()")
    browser.settle()
    assert place(browser)[1] == 0
    browser.click('nav a[href="#find="]')
    assert place(browser) == ["#find=", 0, 100]
    browser.go(-2)
    assert place(browser) == ["#find=", 2000, 200]
    browser.go(-1)
    assert place(browser) == low


def test_show_more_leaves_the_keyboard_on_the_first_new_item(browser, visit, town):
    visit(town.page, "#find=")
    browser.evaluate("document.querySelector('.found:last-child').focus()")
    browser.press("Tab", "Enter")
    assert browser.evaluate("document.activeElement.matches('.found:nth-child(101)')")


def test_a_chart_gives_its_values_to_the_pointer_and_the_keyboard(browser, visit, town):
    history = town.world.market.history

    def prices(day):
        return {f"{good} {values[day - 1]:,.2f}" for good, values in history.quote.items()}

    visit(town.page)
    assert browser.texts(".tip") == []
    days = []
    for across in (0.01, 0.55, 0.995):
        browser.hover(".plot", across)
        days.append(int(browser.texts(".tip p")[0].removeprefix("Day ")))
        assert set(browser.texts(".tip li")) == prices(days[-1])
        assert_it_fits(browser)
    assert days[0] == 1
    assert days[1] in range(DAYS // 2 - 1, DAYS // 2 + 3)
    assert days[2] == DAYS
    browser.hover(".census")
    assert browser.texts(".tip") == []

    browser.evaluate("document.querySelector('.plot').focus()")
    browser.press("Home", "ArrowRight", "ArrowRight")
    assert browser.texts(".tip p") == ["Day 3"]
    assert set(browser.texts(".tip li")) == prices(3)
    browser.press("Tab", "ArrowLeft")
    traders = {f"{role} {counts[-2]}" for role, counts in history.census.items()}
    assert set(browser.texts(".tip li")) == traders


def test_traits_are_listed_and_found_however_they_are_typed(browser, visit, town):
    counts = Counter(trait for person in town.world.people for trait in person.traits)
    trait = next(each for each, _ in counts.most_common() if each.count("_") == 1)
    holders = {f"#person={each.id}" for each in town.world.view.members if trait in each.traits}
    visit(town.page)
    browser.tab_to("#traits-link")
    browser.press("Enter")
    shown = dict(zip(browser.texts(".traits a"), browser.texts(".traits span"), strict=True))
    assert shown == {name.replace("_", " "): str(count) for name, count in counts.items()}
    browser.click(f'.traits a[href="#trait={trait}"]')
    assert set(browser.attributes(".found", "href")) == holders

    for between in ("-", " ", "_", ""):
        visit(town.page, f"#trait={trait.replace('_', between).upper()}")
        assert set(browser.attributes(".found", "href")) == holders
    browser.click("#search")
    browser.type(trait.replace("_", "-").title())
    assert set(browser.attributes(".found", "href")) == holders
    assert browser.attributes(".trait", "href") == [f"#trait={trait}"]


def test_feuds_come_before_opinions_and_their_dots_are_no_tab_stops(browser, visit, town):
    visit(town.page, f"#person={town.thug.id}")
    top = "document.querySelector('%s').getBoundingClientRect().top"
    assert browser.evaluate(top % "#their-feuds") < 400 < browser.evaluate(top % "#held")
    assert len(browser.texts(".feud circle")) > 4
    browser.tab_to(".feud h3 a")
    stops = []
    for _ in range(3):
        browser.press("Tab")
        stops.append(browser.evaluate("document.activeElement.lastChild.nodeName"))
    assert stops == ["text", "text", "#text"]
    browser.click(
        f".jumps button:nth-child({browser.texts('.jumps button').index('Opinions') + 1})"
    )
    assert browser.evaluate(top % "#held") < 400


def test_no_view_breaks_a_name_or_overflows(browser, visit, town):
    pair = f"{town.victim.id}-{town.thug.id}"
    people = [f"#person={each.id}" for each in (town.victim, town.thug)]
    visit(town.page)
    assert_it_fits(browser)
    for fragment in ("#feuds", f"#feud={pair}", f"#event={town.deed.id}", "#timeline", *people,
                     "#stories=", "#traits", "#find=", "#state="):  # fmt: skip
        browser.evaluate(f"location.hash = '{fragment}'")
        browser.settle()
        assert browser.texts("h1")
        assert browser.evaluate("scrollY") == 0
        assert_it_fits(browser)


@pytest.mark.parametrize(
    "fragment", ["#event=", "#event=x", "#event=99999999", "#feud=", "#feud=1-1", "#feud=a-b-c",
                 "#stories=none", "#trait=none", "#timeline&from=9&to=2", "#timeline&action=none"]
)  # fmt: skip
def test_a_fragment_that_names_nothing_says_so(browser, town, fragment):
    browser.open(town.page, fragment)
    assert len(browser.texts(".empty")) == 1


def test_a_format_1_save_is_told_from_the_events_that_it_holds(browser, visit, tmp_path):
    save = Path(__file__).parents[1] / "world" / "saves" / "format-1.folk"
    world = load_world(save)
    assert command(save, "-o", tmp_path / "old.html") == 0
    violent = {row.E for row in world.query("event(E, A, _, _, _), violent(A)")}
    visit(tmp_path / "old.html", "#timeline")
    assert browser.evaluate("scrollY") == 0
    assert "no chronicle" in browser.texts(".forgetful")[0]
    assert set(events_in(browser, "#entries")) >= violent != set()
    deed = world.view.events[min(violent)]
    browser.click(f'[data-event="{deed.id}"] .day')
    assert browser.texts("h1 a") == [deed.actor.name, deed.target.name]
    assert "→" not in browser.texts("h1")[0]
    browser.click("h1 a:last-child")
    assert deed.id in events_in(browser, "#life")
