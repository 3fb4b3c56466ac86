"""An invariant can expect something to happen so many times."""

import shutil

import pytest

from folkways.tools.lint.checker import Checker
from folkways.worldgen.setting import REQUIRED_FILES, find_setting

# The bell tolls on days 5, 10, 15 and 20. Some names are also words of a rate.
RULES = """\
#include <core/triggers>.
action(toll).  action(times).
fifth(D) :- today(D), mod(D, 5) = 0.
holiday :- fifth(_).
at(least).  year(times).
triggers(toll, nobody, nobody) with day = D :- fifth(D).
"""


@pytest.fixture
def expect(project):
    for name in REQUIRED_FILES:
        shutil.copy(find_setting("village") / name, project.folder)
    project.write("setting.toml", "")
    project.write("norms.dl", RULES)

    def run(*rates, days=20):
        lines = "".join(f"expect {rate}.\n" for rate in rates)
        project.write(
            "test_it.dl", f'#invariant "it" {{ people 5. seeds 1, 2. days {days}.\n{lines}}}'
        )
        return project.run()

    return run


def test_rates_that_are_met(expect):
    expect(
        "toll 73 to 73 times a year",
        "toll at least 1.4 times a week",
        "toll at most 0.2 times a day on average",
        "toll exactly 6 times a month",
        "toll exactly 1 time every 5 days",
        "toll % the bell\n exactly 4 times in all",
        "event(E, toll, _, _, D), D > 5 exactly 3 times in all",
        "fifth(D) exactly 4 times in all",
        "holiday exactly 4 times in all",
        "times at most 0 times a year",
        "at(least) exactly 0 times in all",
        "year(X) gives times",
    ).passed()


@pytest.mark.parametrize(
    ("rate", "messages"),
    [
        (
            "toll 20 to 72 times a year",
            [
                "too often: 4 times in 20 days, with 5 people, seed 1",
                "That is 73 a year. The rate allows 2 to 3 in that time.",
                "on days 5, 10, 15, 20",
            ],
        ),
        (
            "toll at least 1 time a day on average",
            ["too seldom: 8 times in 2 towns of 20 days each", "That is 0.2 a day", "at least 40"],
        ),
        ("tol at most 2 times a year", ["did you mean `toll`?"]),
        ("event(E, tol, _, _, _) at most 2 times a year", ["did you mean `toll`?"]),
        ("toll 2 to 10 times a year", ["no whole number of times in 20 days", "`days 365.`"]),
        ("toll 9 to 2 times a week", ["the smaller number comes first"]),
        ("toll 2 times a week", ["`exactly 2`"]),
        ("toll 1 to 2 times a fortnight", ["`every 10 days`"]),
        ("not toll 1 to 2 times a week", ["cannot follow `not`"]),
        ("event(_, toll, _, _, _) at most 1 time a week", ["all events count as one"]),
    ],
)
def test_rates_that_fail(expect, rate, messages):
    expect(rate).failed("test_it.dl:2", *messages)


def test_a_rate_needs_days_and_a_town(expect, project):
    expect("toll at most 1 time a day", days=0).failed("in 0 days")
    project.test("expect toll 1 to 2 times a year.").failed("belongs in an `#invariant`")


def test_check_finds_a_misspelt_name_in_a_rate_without_a_town(project):
    right = ["duel", "poison", "birth", "raining", "event(E, duel, @aldric, _, _)", "person(P)"]
    wrong = {"deul": "`duel`", "event(E, posion, _, _, _)": "`poison`", "persn(P)": "`person/1`"}
    rates = "".join(f"expect {each} at most 9 times a year.\n" for each in (*wrong, *right))
    own = "action(duel). #defined raining/0."
    project.write("test_it.dl", f'#invariant "it" {{ setting "court". days 9.\n{rates}}}\n{own}')
    found = Checker({}, trials=False).check([str(project.folder / "test_it.dl")])
    assert [each.line for each in found] == [2, 3, 4]
    for finding, meant in zip(found, wrong.values(), strict=True):
        assert f"did you mean {meant}?" in finding.message + finding.hint


def test_check_shows_how_to_write_what_was_meant_as_a_rate(project):
    loose = ["at least once a week", "2 to 10 a year", "twice", "three times a day", "every day"]
    rates = [*(f"chat {each}" for each in loose), "chats 2 to 100 times a week", 'name(P "a day")']
    tests = (f'#invariant "{n}" {{ setting "village". expect {e}. }}' for n, e in enumerate(rates))
    project.write("test_it.dl", "\n".join(tests))
    *found, misspelt, other = Checker({}, trials=False).check([str(project.folder / "test_it.dl")])
    assert ["2 to 10 times a year" in each.hint for each in found] == [True] * len(loose)
    assert "did you mean `chat`?" in misspelt.message and "rate" not in other.message
