"""`folkways translate`, and what `folkways check` makes of its files."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from folkways.engine import Rulebook

HIT = "%! {A} struck {B} in the market square\nhit(A, B) :- foes(A, B).\n"
LOVE = "%! {A} is fond of {B}\nloves(A, B) :- foes(B, A).\n"
FACTS = "foes(ann, bob).\n"
STRUCK = "{ $A } struck { $B } in the market square"
FRENCH = {STRUCK: "{ $A } a frappé { $B } sur la place"}
UPDATE = ("translate", "rules.dl", "--to", "fr", "-o", "fr.ftl")


def told(goal="hit(ann, bob)", file="fr.ftl"):
    book = Rulebook.load("rules.dl")
    book.use_language(file)
    return book.why(goal).tooltip()


def findings(folkways, *codes):
    _, output = folkways("check", "rules.dl", "fr.ftl", "--json")
    return [each for each in json.loads(output) if each["code"] in codes]


def line_of(text):
    lines = Path("fr.ftl").read_text(encoding="utf-8").split("\n")
    return next(number for number, line in enumerate(lines, 1) if text in line)


def test_moving_rules_and_renaming_variables_changes_no_message(translated, write, folkways):
    path = translated(HIT + LOVE + FACTS, FRENCH)
    folkways(*UPDATE)
    before = path.read_bytes()
    write("more.dl", HIT.replace("A", "Bully").replace("B}", "Victim}").replace("B)", "Victim)"))
    write("rules.dl", f'{FACTS}\n\n{LOVE}#include "more.dl".\n')
    code, output = folkways(*UPDATE)
    assert code == 0
    assert path.read_bytes().startswith(before)
    assert path.read_bytes().count(b"rule-") == before.count(b"rule-")
    assert "; 1 translated, " in output
    assert told() == "ann a frappé bob sur la place"


def test_an_edited_sentence_is_carried_over_for_review(translated, write, folkways):
    path = translated(HIT + FACTS, FRENCH)
    write(
        "fr.ftl", path.read_text().replace("# Source: {A} st", "# Pas « battu ».\n# Source: {A} st")
    )
    write("rules.dl", HIT.replace("market", "old market").replace("B", "Foe") + FACTS)
    assert told() == "ann struck bob in the old market square"
    assert [each["line"] for each in findings(folkways, "stale")] == [line_of("a frappé")]
    assert "struck {Foe} in the old" in str(findings(folkways, "missing"))

    assert "1 to review, 1 stale" in folkways(*UPDATE)[1]
    assert told() == "ann a frappé bob sur la place"
    text = path.read_text(encoding="utf-8")
    assert text.count("# Pas « battu ».") == 2
    assert "# Review: this translated: {A} struck {B} in the market square" in text
    assert [each["code"] for each in findings(folkways, "stale", "review")] == ["review"]
    write("fr.ftl", re.sub("# Review:.*\n", "", text))
    assert findings(folkways, "stale", "review", "variable") == []


def test_a_deleted_sentence_stays_as_stale_until_it_returns(translated, write, folkways):
    path = translated(HIT + FACTS, FRENCH)
    write("rules.dl", LOVE + FACTS)
    folkways(*UPDATE)
    assert "# Review" not in path.read_text()
    assert line_of("# Stale:") == line_of("a frappé") - 1
    write("rules.dl", HIT + FACTS)
    folkways(*UPDATE)
    assert "# Stale:" not in path.read_text()
    assert "fond of" not in path.read_text()  # Nobody had worked on it.
    assert told() == "ann a frappé bob sur la place"


def test_comments_helpers_layout_and_line_endings_are_kept(translated, write, folkways):
    own = ["### Par Zoé", "-ville=Lyon", "#  à revoir", "word-ale   =  bière", "# La fin."]
    text = translated(HIT + LOVE + FACTS, FRENCH, "\n".join(own)).read_text()
    text = text.replace("# Use: Explains `loves`", "# Épris ?\n# Use: Explains `loves`")
    path = write("fr.ftl", "\ufeff" + text.replace("\n", "\r\n"))
    write("rules.dl", f"{HIT}{FACTS}%! new\nfresh(1).\n")
    assert folkways(*UPDATE)[0] == 0
    after = path.read_bytes().decode()
    assert "\r\n".join(own) in after
    assert "# Épris ?\r\n" in after
    assert after.count("\n") == after.count("\r\n")
    folkways(*UPDATE)
    assert path.read_bytes().decode() == after


def test_a_lost_source_line_is_reported_and_put_back(translated, write, folkways):
    path = translated(HIT + FACTS, FRENCH)
    write("fr.ftl", re.sub("# Source:.*\n", "", path.read_text()))
    assert "`folkways translate` puts it back" in findings(folkways, "translation")[0]["message"]
    folkways(*UPDATE)
    assert told() == "ann a frappé bob sur la place"


@pytest.mark.parametrize(
    ("addition", "arguments", "fault"),
    [
        ("oops = { $A", UPDATE, "this is not Fluent"),
        ("#oops", UPDATE, "a comment needs a space"),
        ("needs = Il faut", UPDATE, "`needs` is already at line"),
        ("", (*UPDATE[:3], "de", *UPDATE[4:]), "is in `fr`, and not `de`"),
        ("", (*UPDATE[:3], "French", *UPDATE[4:]), "unknown language `French`"),
        ("", (*UPDATE[:5], "rules.dl"), "must end in .ftl"),
        ("", ("translate", "vilage", *UPDATE[2:]), "did you mean `village`?"),
    ],
)
def test_a_fault_leaves_the_file_as_it_is(translated, folkways, addition, arguments, fault):
    path = translated(HIT + FACTS, FRENCH, addition)
    before = path.read_bytes()
    code, output = folkways(*arguments)
    assert (code, path.read_bytes()) == (1, before)
    assert fault in output


@pytest.mark.parametrize(
    ("text", "severity", "words"),
    [
        ("{ $A } a frappé { $C }", "error", "has no variable `$C`; it has `$A`, `$B`"),
        ("{ $A } a frappé", "warning", "leaves out `$B`"),
        ("{ $A } a frappé { $B } devant { $who }", "warning", "uses `$who`"),
    ],
)
def test_check_finds_wrong_variables(translated, folkways, text, severity, words):
    translated(HIT + FACTS, {STRUCK: text})
    [found] = findings(folkways, "translation", "variable")
    assert (found["severity"], found["file"], found["line"]) == (severity, "fr.ftl", line_of(text))
    assert words in found["message"]
    fault, gap, summary, _ = folkways("check", "rules.dl", "fr.ftl")[1].splitlines()
    assert (words in fault, gap, "messages still to translate" in summary) == (True, "", True)


def test_check_lists_what_is_missing_unless_the_file_names_no_language(translated, write, folkways):
    translated(HIT + LOVE + FACTS, FRENCH)
    [summary] = findings(folkways, "missing")
    drafts = len(re.findall(r"(?m)^# To translate", Path("fr.ftl").read_text(encoding="utf-8"))) - 1
    assert summary["message"].startswith(f"{drafts} messages still to translate: `for-days`, ")
    assert summary["line"] == line_of("for-days =")
    write("fr.ftl", "for-days = for { $days } turns\nfor-day = for a turn")
    [found] = findings(folkways, "missing", "stale")
    assert (found["line"], found["hint"]) == (2, "did you mean `for-days`?")


def test_what_players_read_most_comes_first(translated):
    rules = """#include <core/chronicle>.
%! {A} scowled
%!says Hands off.
reacts(E, B, A, pride, -5, 30) :- event(E, steal, A, B, _).
%! {A} made the news
notable(E, 1) :- event(E, chat, A, _, _).
"""
    translated(HIT + FACTS + rules, {})
    texts = ("date =", "made the news", "Hands off", "scowled", "word-nobody", "market square")
    lines = [line_of(each) for each in texts]
    assert lines == sorted(lines)


def test_check_notices_a_variant_that_was_passed_over(translated, folkways):
    translated("%! hello {|} good day\ngreeting(1).\n", {"hello": "salut"})
    assert "has a variant that is not translated" in str(findings(folkways, "missing"))


def test_checking_a_folder_passes_over_a_games_other_fluent_files(translated, write, folkways):
    translated(HIT + FACTS, FRENCH)
    write("menus.ftl", "quit = Quitter")
    output = folkways("check", ".")[1]
    assert "fr.ftl" in output
    assert "menus.ftl" not in output


def test_commands_take_a_language(translated, write, folkways):
    translated(HIT + FACTS, FRENCH, "oops = {")
    code, output = folkways(
        "query", "hit(ann, bob)", "--why", "--rules", "rules.dl", "--language", "fr.ftl"
    )
    assert code == 0
    assert '"ann a frappé bob sur la place"' in output
    assert f"fr.ftl:{line_of('oops')}: this is not Fluent" in output


def test_variables_and_words_in_any_script(translated):
    rules = "%! {Кто} купил {V1}\nbought(Кто, V1) :- sale(Кто, V1).\nsale(ann, хлеб).\n"
    translated(rules, {"{ $V1_ } купил { $V1 }": "{ $V1 } pour { $V1_ }", "хлеб": "du pain"})
    assert told("bought(ann, хлеб)") == "du pain pour ann"


@dataclass(frozen=True)
class Folk:
    name: str
    given: str
    pronouns: str


_TEXT = st.sampled_from([*"a .*[]#$-=\"\\'é\t\u2028", "{{", "}}", "->", "word"])
_GAP = st.sampled_from(["", ":given", ":They", ":is", ":s", ":ies/y", ":*[a] /", ":isn't", ":Name"])
_PIECES = st.lists(_TEXT | _GAP.map("{{P{}}}".format), max_size=8)


@pytest.mark.slow
@settings(
    max_examples=40,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.lists(_PIECES.map("".join), min_size=1, max_size=6))
def test_a_draft_reads_just_as_its_original_does(write, folkways, texts):
    rules = "".join(f"%! {text}!\nsaid({n}, P) :- P != nobody.\n" for n, text in enumerate(texts))
    book, path = Rulebook.load(write("rules.dl", rules)), write("en.ftl", "")
    assert folkways("translate", "rules.dl", "--to", "en", "-o", "en.ftl")[0] == 0
    write("en.ftl", re.sub("# To translate.*\n", "", path.read_text(encoding="utf-8")))
    assert "all is well" in folkways("check", "en.ftl")[1]

    def read():
        people = [Folk("kit {$x}", "Kit", each) for each in ("she", "he", "they")]
        whys = (book.why("said(N, P)", N=n, P=p) for n in range(len(texts)) for p in people)
        return [" ".join(each.tooltip().split()) for each in whys]

    original = read()
    book.use_language(path)
    assert read() == original
