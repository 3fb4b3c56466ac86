"""What is said of each rule in a save, apart from the protocol."""

import itertools
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from folkways.engine.disk import editing
from folkways.engine.logic.source import Source
from folkways.tools.loading import load_code
from folkways.tools.lsp.live import counts, inquiries
from folkways.tools.lsp.live.contents import contents
from folkways.tools.lsp.live.jobs import Counting
from folkways.tools.lsp.live.surveyor import Surveyor
from folkways.worldgen import create_society, generate_world, load_society

RULES = Path(__file__).parents[2] / "rules"
GAME = """
from folkways.engine import Primitives
primitives = Primitives(label={1: "Ann", 2: "Bob", 3: "Cy"}.get)
primitives.predicate("+", name="tall")(lambda who: who > 1)
"""


class Editor:
    def __init__(self, save, primitives=""):
        self.primitives = primitives
        self.save, self.surveyor, self.editions = save, Surveyor(), itertools.count()

    def look(self, path, text=None):
        """What is said of the whole file, and then of each statement that gets a count."""
        text = path.read_text(encoding="utf-8") if text is None else text
        spans = [each.span for each in contents(Source.of("", text)).counted()]
        common = str(path), next(self.editions), {str(path): text}, self.primitives, str(self.save)
        with editing({path: text}):
            return [
                self.surveyor.answer(Counting(*common, start, statement, True))
                for start, statement in [(0, ""), *((each.start, each.text) for each in spans)]
            ]


@pytest.fixture
def editor(folder):
    return Editor(folder / "street.folk")


@pytest.fixture
def last(editor, folder):
    """What is said of the last statement, once some text has been typed at the end of the file."""
    path = folder / "norms.dl"
    return lambda more: editor.look(path, path.read_text(encoding="utf-8") + more)[-1]


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("hit(X) :- did(_, assault, X).", "2 answers"),
        ("wary(X, Y) :- did(Y, assault, X), X = dan.", "1 answer"),  # Not the other clause's two.
        ("anyone :- person(_).", "1 answer"),
        ("calm(P) :- not did(P, assault, _).", "3 answers · asked of 5 people"),
        ("apart(P, Q) :- not kin(P, Q).", "19 answers · asked of pairs among 5 people"),
        ("big(N) :- N >= 30.", "2 answers · asked of N as 0, 1, 10, 30, 100"),
        ("scales(P, _, 2) :- kin(P, ann).", "2 answers"),
        ("wants(P, chat, Q, 1) :- kin(P, Q).", "6 answers today · asked of 5 people"),
        (
            "starts(E, wanted(P), 9) :- event(E, assault, P, _, _).",
            "2 answers · asked of 2 remembered assault events",
        ),
        ("prevents(E) :- not detail(E, amount, _).", "3 answers · asked of 3 remembered events"),
        ("dies(E, P) :- event(E, kill, _, P, _).", "no answers · the save remembers no kill event"),
        (
            "starts(founding, wanted(P), 9) :- kin(P, ann).",
            "2 answers, if the town were founded today",
        ),
        ("tool(axe). tool(saw).\ntool(awl).", "3 facts here · tool has 3 answers"),
        ("wanted(dan).", "1 starting row here, 0 holding now · wanted has no answers"),
        (
            "#state rich(person). rich(dan).",
            "1 starting row here, 1 holding now · rich has 1 answer",
        ),
    ],
)
def test_each_kind_of_rule_gets_its_own_count(last, typed, title):
    assert last(typed).title == title


def test_a_large_town_tries_acquaintances_and_then_strangers(editor, last, monkeypatch):
    monkeypatch.setattr(inquiries, "MOST_CASES", 24)
    known = len(load_society(editor.save).query("knows(P, Q)"))
    said = last("apart(P, Q) :- not kin(P, Q).")
    assert said.title == f"{known - 6} answers · asked of {known} pairs who know each other"
    assert last("apart(P, Q) :- not knows(P, Q).").title.startswith(f"{25 - known} answers")


def test_a_games_own_code_and_ids(folder):
    (folder / "game.dl").write_text("#primitive tall(+).\nlooms(P) :- person(P), tall(P).")
    (folder / "tall_game.py").write_text(GAME)
    option = f"{folder / 'tall_game.py'}:primitives"
    society = create_society([folder / "game.dl", "<core>"], **load_code(option))
    for number in (1, 2, 3):
        society.add(number)
    society.save(folder / "game.folk")
    assert "tall" in Editor(folder / "game.folk").look(folder / "game.dl")[1].details
    _, looms = Editor(folder / "game.folk", option).look(folder / "game.dl")
    assert looms.title == "2 answers" and "`looms(Cy)`" in looms.details


def test_a_rule_about_a_mind_goes_by_what_each_person_believes(last):
    seen = "event(E, steal, Thief, _, _), person(Who)"
    assert last(f"spends(E, Who, Thief, 1) :- {seen}.").title.startswith("5 answers")
    assert last(f"reacts(E, Who, Thief, shock, -1, 1) :- {seen}.").title.startswith("1 answer ")
    assert last(f"wants(Who, insult, Thief, 1) :- {seen}.").title.startswith("1 answer ")
    hidden = last(f"reacts(E, Who, Thief, shock, -1, 1) :- {seen}, Who != Thief.")
    assert hidden.title.startswith("no answers") and "secret" in hidden.details


def test_examples_come_with_the_sentence_and_the_event(editor, folder, last):
    _, wary, secret = editor.look(folder / "norms.dl")
    assert "`wary(ann, dan)`" in wary.details
    assert '"cy keeps clear of dan, who hurt bob"' in wary.details
    assert "`steal(eve, ann)`, on day 0" in secret.details
    assert (
        "with amount = 6" in last("wants(P, gift, ann, 1) with amount = 6 :- kin(P, ann).").details
    )


def test_the_nearest_miss_is_that_of_whoever_gets_furthest(last):
    said = last("wants(P, gift, Q, 1) :- did(P, steal, Q), kin(Q, bob), trait(P, kind).")
    lines = [" ".join(each.split()[:3]) for each in said.details.splitlines()]
    assert "ok kin(ann, bob)" in lines and "NO trait(eve, kind)" in lines


def test_a_new_action_is_tried_on_imagined_acts_which_leave_no_trace(last):
    rule = "face_to_face(praise).\nreacts(E, B, A, flattery, 6, 20) :- event(E, praise, A, B, _).\n"
    said = last(rule)
    assert said.title == "no answers · the save remembers no praise event"
    assert "imagined acts" in said.details and "flattery, 6, 20)`" in said.details
    assert last(f"{rule}all(E) :- event(E, _, _, _, _).").title == "3 answers"


def test_a_sentence_stays_text(last):
    said = last("%! ![x](http://example.invalid) <b>{X}</b> `a`\nodd(X) :- kin(X, ann).")
    assert r"!\[x\](http\://example.invalid) \<b\>bob\</b\> \`a\`" in said.details


def test_counting_stops_at_its_limits(last, monkeypatch):
    digits = "".join(f"d({n}). " for n in range(10))
    assert last(digits + "n(A, B, C, D) :- d(A), d(B), d(C), d(D).").title == "10,000 answers"
    many = "n(A, B, C, D, E, F) :- d(A), d(B), d(C), d(D), d(E), d(F)."
    assert last(digits + many).title == "over 10,000 answers"
    monkeypatch.setattr(counts, "STEPS", 50_000)
    endless = last("up(0).\nup(N + 1) :- up(N).")
    assert endless.title == "no answers within the budget" and "budget" in endless.details
    assert last("hit(X) :- did(_, assault, X).").title == "2 answers"


@pytest.mark.parametrize("half", ["hit(X) :- did(_,", "hit(X) :- ddi(X).", 'x("', "#test { "])
def test_a_half_typed_file_keeps_its_last_counts_and_says_so(editor, folder, half):
    path = folder / "norms.dl"
    editor.look(path)
    text = path.read_text(encoding="utf-8")
    whole, wary, *_ = editor.look(path, f"\n{text}{half}")
    assert f"cannot be loaded: norms.dl:{text.count(chr(10)) + 2}: " in whole.title
    assert wary.title == "2 answers (before this edit)"
    assert editor.look(path)[1].title == "2 answers"


def test_a_state_that_is_renamed_and_put_back_keeps_its_rows(editor, folder, last):
    society = load_society(editor.save)
    society.facts.add("wanted", "dan")
    society.save(editor.save)
    path = folder / "norms.dl"
    assert editor.look(path, path.read_text().replace("wanted", "want"))[1].title == "2 answers"
    assert last("hunted(P) :- wanted(P).").title == "1 answer"


def test_an_edit_replaces_the_saves_copy_and_a_new_file_is_a_mod(editor, folder):
    path = folder / "norms.dl"
    text = path.read_text().replace("assault", "steal") + "all(X, Y) :- wary(X, Y), Y = dan."
    whole, *_, everyone = editor.look(path, text)
    assert "in place of the save's" in whole.title and everyone.title == "no answers"
    whole, mod = editor.look(folder / "unsaved.dl", "all(X, Y) :- wary(X, Y), Y = dan.")
    assert "as a mod" in whole.title and mod.title == "2 answers"


def test_a_rule_that_a_later_file_replaces_says_so(folder):
    (folder / "later.dl").write_text("#replace wary/2.\nwary(ann, eve).")
    create_society([folder / "norms.dl", folder / "later.dl"]).save(folder / "two.folk")
    assert "replaces" in Editor(folder / "two.folk").look(folder / "norms.dl")[1].title


def test_a_file_as_people_save_it_counts_the_same(editor, folder):
    path = folder / "norms.dl"
    text = path.read_text() + "cafe\u0301(X) :- kin(X, ann).\n"
    titles = [each.title for each in editor.look(path, "\ufeff" + text.replace("\n", "\r\n"))]
    assert titles[1] == titles[3] == "2 answers"


def test_a_save_that_goes_missing_is_damaged_or_is_rewritten(editor, folder):
    path, sound = folder / "norms.dl", editor.save.read_bytes()
    society = load_society(editor.save)
    editor.look(path, path.read_text() + "#state rich(person). rich(dan).")
    assert editor.save.read_bytes() == sound
    editor.save.unlink()
    assert "no such save" in editor.look(path)[0].title
    for damaged in (sound[: len(sound) // 2], b"", b"a shopping list"):
        editor.save.write_bytes(damaged)
        whole, wary, _ = editor.look(path)
        assert "street.folk" in whole.trouble and wary.title == "not counted"
    society.act("assault", "eve", "ann")
    society.save(editor.save)
    assert editor.look(path)[1].title == "4 answers"


CONDITIONS = ["kin(X, Y)", "not kin(Y, X)", "X != Y", "did(X, _, Y)", "valence(X, Y) < 0"]
CONDITIONS += ["(X = ann or Y = dan)", "#count { Z : knows(X, Z) } > 2", "not did(_, _, X)"]


@pytest.mark.slow
@settings(
    max_examples=12,
    deadline=None,
    derandomize=True,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.lists(st.sampled_from(CONDITIONS), max_size=3, unique=True))
def test_a_count_is_what_the_other_back_end_gives_for_the_body(editor, last, conditions):
    body = ", ".join(["person(X)", "person(Y)", *conditions])
    wanted = len(load_society(editor.save, backend="pydatalog").query(body))
    assert last(f"pair(X, Y) :- {body}.").title.split()[0] == str(wanted or "no")


@pytest.mark.slow
def test_every_rule_of_a_setting_is_counted_in_its_town(tmp_path):
    setting = shutil.copytree(RULES / "court", tmp_path / "mine")
    world = generate_world(setting, 60, 1)
    world.advance(40)
    world.save(tmp_path / "town.folk")
    editor = Editor(tmp_path / "town.folk")
    files = [each for each in setting.glob("*.dl") if not each.name.startswith("test_")]
    for path in [*files, RULES / "core" / "stories.dl", RULES / "core" / "wants.dl"]:
        whole, *said = editor.look(path)
        assert "in place of the save's" in whole.title
        assert [each.title for each in said if "not counted" in each.title] == []

    path = setting / "plots.dl"
    more = "wants(P, chat, @aldric, 1) :- knows(P, @aldric).\n"
    more += (
        "%! told\n#story twice(A, B) :- chronicle(A, X, _, _, _), chronicle(B, X, _, _, _), A < B."
    )
    *_, wants, story = editor.look(path, path.read_text(encoding="utf-8") + more)
    knowers = world.query("knows(P, @aldric), person(P), not player(P)")
    assert wants.title.startswith(f"{len(knowers)} answers today")
    assert any(each.P.name in wants.details for each in knowers)
    pairs = world.query("chronicle(A, _X, _, _, _), chronicle(B, _X, _, _, _), A < B")
    assert story.title.startswith(f"{len(pairs):,} answer")
