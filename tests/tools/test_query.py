import json
import subprocess
import sys

import pytest

from folkways.worldgen import create_society, load_world

PATHS = "edge(a, b). edge(b, c). path(X, Y) :- edge(X, Y). path(X, Z) :- edge(X, Y), path(Y, Z)."
GAME = """
from folkways.engine import Primitives
primitives = Primitives()

@primitives.function
def double(number):
    return 2 * number

def make():
    return {"primitives": primitives}

other = 3
"""


def answers(folkways, goal, *options):
    result = folkways("query", goal, "--json", *options)
    assert result.code == 0, result.err
    return json.loads(result.out)


@pytest.mark.parametrize("backend", ["compiled", "pydatalog"])
def test_answers_come_as_a_sorted_table(folkways, write, backend):
    result = folkways("query", "path(X, Y)", "--rules", write("p.dl", PATHS), "--backend", backend)
    assert result == (0, "X  Y\n-  -\na  b\na  c\nb  c\n3 answers\n", "")


def test_json_is_a_list_of_objects_that_keeps_types(folkways, write):
    write("p.dl", 'item("a b", 2, 0.5). item(c, 3, 1.5).')
    found = answers(
        folkways, "item(N, I, F), I = 2, All = #all { X : item(X, _, _) }", "--rules", "p.dl"
    )
    assert found == [{"N": "a b", "I": 2, "F": 0.5, "All": ["a b", "c"]}]


def test_a_goal_without_variables_is_yes_or_no(folkways, write):
    rules = "--rules", write("p.dl", PATHS)
    assert folkways("query", "path(a, c)", *rules)[:2] == (0, "yes\n")
    assert folkways("query", "path(c, a)", *rules)[:2] == (0, "no\n")
    assert answers(folkways, "path(a, c)", *rules) == [{}]
    assert answers(folkways, "path(c, a)", *rules) == []


def test_limit_and_why(folkways, write):
    rules = "--rules", write("p.dl", PATHS)
    assert folkways("query", "path(X, Y)", *rules, "--limit", 1).out.endswith("1 of 3 answers\n")
    assert "edge(b, c)" in folkways("query", "path(a, c)", *rules, "--why").out
    assert answers(folkways, "path(c, a)", *rules, "--why")["holds"] is False


@pytest.mark.parametrize("name", ['"Zoë Quill"', "zoe_quill", '" ZOE\u0308  quill"', "zoë"])
def test_people_are_named_however_the_name_is_typed(folkways, town, name):
    found = answers(folkways, f"parent({name}, Child)", "--world", town)
    assert found == [{"Child": "Ada Quill"}, {"Child": "Ben Quill"}]


def test_a_word_stays_a_word_where_no_person_can_stand(folkways, town):
    world = "--world", town
    assert answers(folkways, "role(zoe, farmer), role(kit_farmer, R)", *world) == [{"R": "miner"}]
    assert answers(folkways, 'name(P, "Ada Quill")', *world) == [{"P": "Ada Quill"}]
    assert answers(folkways, "parent(zoe, C), C != ada_quill", *world) == [{"C": "Ben Quill"}]
    assert answers(folkways, "knows(player, X)", *world) == [{"X": "Ada Quill"}]


def test_namesakes_are_listed_in_a_form_that_can_be_typed_back(folkways, town):
    young, old = (each.id for each in load_world(town).people if each.name == "Tom Twin")
    result = folkways("query", "age(tom_twin, A)", "--world", town)
    assert result.code == 1
    assert f'<goal>:1:5: `tom_twin` could be any of 2 people: "Tom Twin #{young}"' in result.err
    found = answers(folkways, f'age("Tom Twin #{old}", A), P = "#{young}"', "--world", town)
    assert found == [{"A": 40, "P": f"Tom Twin #{young}"}]


def test_an_unknown_person_gets_the_near_name(folkways, town):
    result = folkways("query", "age(ada_quil, A)", "--world", town)
    assert result.code == 1
    assert 'nobody is called `ada_quil`; did you mean "Ada Quill"?' in result.err


def test_users_text_is_printed_as_it_is(folkways, town, write):
    assert "[bold]Rex[/bold] :smile:" in folkways("query", "person(P)", "--world", town).out
    write("p.dl", 'say("a\\nb\\u001b[2J").')
    assert "a\\nb\\x1b[2J\n" in folkways("query", "say(X)", "--rules", "p.dl").out


def test_rules_with_a_world_are_mods(folkways, town, write):
    write("mod.dl", "violent(arson). elder(P) :- parent(P, C), knows(C, X), player(X).")
    world = "--world", town, "--rules", "mod.dl"
    assert answers(folkways, "elder(P), violent(arson), violent(kill)", *world) == [
        {"P": "Zoë Quill"}
    ]


def test_a_saved_society_opens_too(folkways, tmp_path):
    society = create_society()
    society.link("ann", "bob", "sibling")
    society.save(tmp_path / "s.folk")
    assert answers(folkways, "kin(ann, X)", "--world", "s.folk") == [{"X": "bob"}]


@pytest.mark.parametrize("option", ["game:primitives", "game.py:primitives", "game:make"])
def test_a_games_primitives(folkways, write, option):
    write("game.py", GAME)
    assert answers(folkways, "X = double(4)", "--primitives", option) == [{"X": 8}]


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["p(", "--rules", "p.dl"], 1, "<goal>:1:"),
        (["pth(X, Y)", "--rules", "p.dl"], 1, "did you mean `path/2`?"),
        (["p", "--rules", "none.dl"], 1, "there is no such file"),
        (["p", "--world", "p.dl"], 1, "p.dl: not a Folkways save"),
        (["p", "--world", "none.folk"], 1, "none.folk: there is no such save"),
        (["p", "--primitives", "game:primitive"], 1, "did you mean `primitives`?"),
        (["p", "--primitives", "game:other"], 1, "expected a Primitives"),
        (["p", "--primitives", "no_such_game:x"], 1, "No module named 'no_such_game'"),
        (["p", "--primitives", "broken:x"], 1, "broken.py:2: division by zero"),
        (["p", "--primitives", "game"], 2, "not like game:primitives"),
        (["p", "--backend", "quick"], 2, "pydatalog"),
        ([], 2, "Missing argument"),
    ],
)
def test_faults_exit_with_one_message(folkways, write, arguments, code, message):
    write("p.dl", PATHS), write("game.py", GAME), write("broken.py", "\n1 / 0")
    result = folkways("query", *arguments)
    assert (result.code, result.out) == (code, "")
    assert message in result.err


def start(folder, script, *arguments):
    command = [sys.executable, "-c", f"from folkways.tools.cli import main\n{script}", *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, cwd=folder, text=True, **pipes)


def test_a_plain_query_imports_nothing_heavy(tmp_path, write):
    script = "import sys\ntry: main()\nfinally: print(*sys.modules, file=sys.stderr)"
    out, err = start(
        tmp_path, script, "query", "path(a, c)", "--rules", write("p.dl", PATHS)
    ).communicate()
    assert out == "yes\n"
    heavy = {
        "numpy",
        "numba",
        "networkx",
        "clingo",
        "rich",
        "prompt_toolkit",
        "pyDatalog",
        "pytest",
    }
    assert heavy.isdisjoint(err.split())


def test_a_closed_pipe_is_quiet(tmp_path, write):
    write("n.dl", "n(0). n(X + 1) :- n(X), X < 20000.")
    with start(tmp_path, "main()", "query", "n(X)", "--rules", "n.dl") as process:
        process.stdout.close()
        assert process.stderr.read() == ""


def test_columns_line_up_after_wide_characters(folkways, write):
    write("p.dl", 'p("山田", 1). p(abcde, 2).')
    out = folkways("query", "p(A, B)", "--rules", "p.dl").out
    assert out.splitlines()[2:4] == ["abcde  2", "山田   1"]


def test_wildcards_are_expanded_where_the_shell_has_not(folkways, write):
    write("a.dl", "p(1)."), write("b.dl", "p(2)."), write("[ab].dl", "p(3).")
    assert folkways("query", "p(X)", "--rules", "?.dl", "--json").out == '[{"X":1},{"X":2}]\n'
    assert folkways("query", "p(X)", "--rules", "[ab].dl", "--json").out == '[{"X":3}]\n'
    assert folkways("check", "*.dl").out == "Checked 3 files: all is well.\n"
    assert "mods/*.dl: error: no such file" in folkways("check", "mods/*.dl").out


def test_a_damaged_save_is_reported_with_no_traceback(folkways, tmp_path):
    save = create_society().dumps()
    (tmp_path / "bad.folk").write_bytes(save[:-1] + bytes([save[-1] ^ 1]))
    result = folkways("query", "person(P)", "--world", str(tmp_path / "bad.folk"))
    assert result.code == 1
    assert "bad.folk: the save is damaged" in result.err
