"""Reading the chronicle with `folkways chronicle`, and at the console."""

import json
from pathlib import Path

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from folkways.tools.console.commands import Commands
from folkways.tools.console.prompt import Suggestions
from folkways.tools.console.subject import Subject
from folkways.worldgen import create_society, load_society

OLD_SAVE = Path(__file__).parents[1] / "world" / "saves" / "format-1-society.folk"
RULES = """
#include <core>.
#include <core/knowledge>.
#include <core/chronicle>.
action(snub).
secret(E) :- event(E, kill, _, _, _).
%! {Actor} snubbed {Victim}
notable(E, 1) :- event(E, snub, Actor, Victim, _).
%! {Killer} got away with murder
#story murder(E) :- chronicle(E, kill, Killer, _, _).
"""
KILLING, DEATH = "26  Day 10: carl killed bob.", "27  Day 11: bob died."


@pytest.fixture(scope="module")
def save(tmp_path_factory):
    """Dan snubs 25 people on day 0. Carl kills Bob unseen on day 10, and now it is day 11."""
    folder = tmp_path_factory.mktemp("chronicle")
    (folder / "rules.dl").write_text(RULES, encoding="utf-8")
    society = create_society([folder / "rules.dl"])
    for number in range(25):
        society.act("snub", "dan", f"p{number}")
    society.advance(days=10)
    society.act("kill", "carl", "bob")
    society.tick()
    society.save(folder / "street.folk")
    return folder / "street.folk"


@pytest.fixture
def chronicle(folkways, save):
    return lambda *options: folkways("chronicle", save, *options)


@pytest.fixture
def repl(folkways, save):
    return lambda *lines: folkways("repl", "--world", save, stdin="\n".join(lines))


def test_with_no_option_it_gives_the_weeks_news_with_ids(chronicle):
    assert chronicle().out.splitlines() == [
        *("    News from day 5 to day 11", "", KILLING, DEATH, ""),
        *("    The talk of the town", "", "    Day 10: carl got away with murder. [26]"),
    ]


def test_days_people_and_actions_narrow_the_news(chronicle):
    assert "7 lesser events are left out" in chronicle("--since", 0).out
    assert chronicle("--since", 0, "--all").out.count("snubbed") == 25
    assert chronicle("--until", 3, "--limit", 2).out.count("snubbed") == 2
    assert chronicle("--action", "death").out.splitlines()[2:] == [DEATH]
    assert chronicle("--person", "p3", "--until", 11).out.splitlines()[2:] == [
        "4  Day 0: dan snubbed p3."
    ]


def test_a_life_a_chain_and_the_stories(chronicle):
    assert f"{DEATH} The cause of death: carl killed bob." in chronicle("--person", "BOB").out
    assert "26  It began on day 10, when carl killed bob." in chronicle("--why", 27).out
    for options in (["--stories"], ["--kind", "murder"], ["--stories", "--person", "bob"]):
        assert "got away with murder" in chronicle(*options).out
    for options in (["--person", "dan"], ["--until", 9], ["--since", 11]):
        assert "nothing to tell" in chronicle("--stories", *options).out


@pytest.mark.parametrize("options", [[], ["--person", "bob"], ["--why", 27], ["--stories"]])
@pytest.mark.parametrize("form", [[], ["--json"]])
def test_according_to_someone_it_keeps_the_secret(chronicle, options, form):
    assert "carl" in chronicle(*options, *form, "--according-to", "carl").out
    unaware = chronicle(*options, *form, "--according-to", "dan")
    assert unaware.code == 0
    assert "carl" not in unaware.out


def test_json_leaves_nothing_out(chronicle):
    data = json.loads(chronicle("--since", 0, "--json").out)
    assert [each["id"] for each in data["entries"]] == list(range(1, 28))
    assert data["entries"][-1] == {
        "id": 27,
        "day": 11,
        "action": "death",
        "actor": "bob",
        "target": None,
        "people": ["bob"],
        "weight": 7,
        "secret": False,
        "causes": [26],
        "text": "bob died",
    }
    (story,) = data["stories"]
    assert (story["kind"], story["entries"]) == ("murder", [data["entries"][-2]])


def test_a_language_reaches_the_prose(chronicle, write):
    turns = write("turns.ftl", "date = turn { $day }\n")
    assert "27  Turn 11: bob died." in chronicle("--language", turns).out


@pytest.mark.parametrize(
    ("options", "code", "message"),
    [
        (["--person", "zed"], 1, "--person: nobody is called `zed`"),
        (["--according-to", "zed"], 1, "--according-to: nobody is called `zed`"),
        (["--person", " "], 2, "give a name"),
        (["--why", 99], 1, "no entry 99"),
        (["--why", 26, "--according-to", "dan"], 1, "no entry 26 that they know of"),
        (["--kind", "murdr"], 1, "did you mean `murder`?"),
        (["--action", "deth"], 1, "did you mean `death`?"),
        (["--since", 5, "--until", 2], 1, "later than until"),
        (["--why", 27, "--since", 0], 2, "give --why or --since, not both"),
        (["--json", "--limit", 3], 2, "give --limit or --json, not both"),
    ],
)
def test_a_bad_option_is_named(chronicle, options, code, message):
    result = chronicle(*options)
    assert (result.code, result.out) == (code, "")
    assert message in result.err


def test_a_save_with_no_chronicle_tells_of_the_events_that_it_holds(folkways):
    result = folkways("chronicle", OLD_SAVE, "--since", 0)
    assert "keeps no chronicle" in result.err
    assert "Day 0: carl " in result.out
    typed = "news\nload <core/chronicle>\nnews since 0"
    console = folkways("repl", "--world", OLD_SAVE, stdin=typed)
    assert "`load <core/chronicle>` begins one" in console.err
    assert result.out in console.out


@pytest.mark.parametrize(
    ("typed", "options"),
    [
        ("news", []),
        ("news since day 10 until 10.", ["--since", 10, "--until", 10]),
        ("news according to dan", ["--according-to", "dan"]),
        ("life bob", ["--person", "bob"]),
        ("life of bob according to dan", ["--person", "bob", "--according-to", "dan"]),
        ("stories", ["--stories"]),
        ("stories murder about dan", ["--kind", "murder", "--person", "dan"]),
        ("what led to 27?", ["--why", 27]),
        ("what led to 27 according to dan", ["--why", 27, "--according-to", "dan"]),
    ],
)
def test_the_console_tells_what_the_command_does(repl, chronicle, typed, options):
    assert repl(typed) == (0, chronicle(*options).out, "")


def test_rules_with_no_town_keep_a_chronicle_too(folkways, write):
    typed = "act snub(ann, bob)\nnews"
    result = folkways("repl", "--rules", write("rules.dl", RULES), stdin=typed)
    assert "1  Day 0: ann snubbed bob." in result.out


def test_more_shows_what_the_console_left_out(repl):
    cut, whole = repl("limit 3", "life dan", "more").out.split("`more` shows all")
    assert (cut.count("snubbed"), whole.count("snubbed")) == (3, 25)


@pytest.mark.parametrize(
    "typed", ["news lately", "news according to", "life of zed", "what led to it", "stories 3 4"]
)
def test_the_console_says_what_it_expected(repl, typed):
    result = repl(typed)
    assert (result.code, result.out) == (1, "")
    assert "expected" in result.err or "nobody is called `zed`" in result.err


def test_a_portrait_gives_the_cause_of_death(repl):
    assert "cause  carl killed bob [26]" in repl("show bob").out
    assert "cause" not in repl("show carl").out


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("life bo", ["bob"]),
        ("life bob acc", ["according to "]),
        ("news since 3 ", ["until ", "according to "]),
        ("news according to ca", ["carl"]),
        ("stories mu", ["murder"]),
        ("stories about b", ["bob"]),
        ("what l", ["led to "]),
    ],
)
def test_completion(save, text, expected):
    commands = Commands(Subject(load_society(save)), live=True)
    found = Suggestions(commands).get_completions(Document(text), CompleteEvent())
    assert [each.text for each in found] == expected
