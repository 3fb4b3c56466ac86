import pytest

from folkways.tools.cli import main


def command(*arguments):
    with pytest.raises(SystemExit) as stopped:
        main(["report", *map(str, arguments)])
    return stopped.value.code


def page_of(society, folder, *options):
    society.save(folder / "town.folk")
    assert command(folder / "town.folk", "-o", folder / "town.html", *options) == 0
    return folder / "town.html"


# The names on show that take more than one line, or reach past the window's edge.
BROKEN_NAMES = """[...document.querySelectorAll("a[href^='#person='], .whole, .found b")]
    .filter(e => e instanceof HTMLElement && e.checkVisibility() && !e.matches(".found"))
    .filter(e => {
        const range = document.createRange();
        range.selectNodeContents(e);
        const boxes = [...range.getClientRects()];
        return new Set(boxes.map(box => box.top)).size > 1
            || boxes.some(box => box.right > innerWidth);
    }).map(e => e.textContent)"""


def assert_it_fits(browser):
    assert browser.evaluate("document.documentElement.scrollWidth - innerWidth") == 0
    assert browser.evaluate(BROKEN_NAMES) == []


def events_in(browser, selector):
    return [int(each) for each in browser.attributes(f"{selector} [data-event]", "data-event")]
