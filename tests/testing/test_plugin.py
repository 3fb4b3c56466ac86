"""Loading, collection, and the fixtures for Python."""

import pytest
from testing.project import NORMS

pytestmark = pytest.mark.slow
LOADED = """
import sys, pytest
status = pytest.main(["-q"])
print("loaded:", sorted(name for name in sys.modules if name in {names}))
sys.exit(status)
"""

GAME = """
import pytest
from folkways.engine import Primitives

class Knight:
    def __init__(self, name, gold):
        self.name, self.gold = name, gold

@pytest.fixture
def folkways_objects():
    return {"kay": Knight("Sir Kay", 10), "bors": Knight("Sir Bors", 1)}

@pytest.fixture
def folkways_primitives():
    game = Primitives(label=lambda knight: knight.name)
    game.function(lambda knight: knight.gold, name="wealth")
    return game
"""


def test_other_projects_pay_nothing(project):
    project.write(
        "test_plain.py", "def test_it(request): assert request.config.option.rule_backend"
    )
    project.write("test_other_dialect.dl", ".decl edge(x: number)\n#include <stdio.h>\n")
    run = project.python("-c", LOADED.format(names={"folkways.engine", "lark", "msgspec"}))
    run.passed()
    assert "loaded: []" in run.output


def test_a_test_without_a_society_loads_no_graph_or_market(project):
    project.write("test_it.dl", '#include <core>. #test "a" { given person(a). expect adult(a). }')
    run = project.python("-c", LOADED.format(names={"lark", "networkx", "numpy", "clingo"}))
    run.passed()
    assert "loaded: ['lark']" in run.output


def test_each_test_has_its_name_and_line(project):
    project.write("test_it.dl", '\n\n#test "a b" { expect today(0). }\n#test "c" { expect no. }')
    project.run("test_it.dl::a b", "--junitxml=out.xml", "-o", "junit_family=xunit1").passed()
    assert 'name="a b" file="test_it.dl" line="2"' in (project.folder / "out.xml").read_text()


def test_an_included_file_s_tests_run_once_and_a_named_file_is_collected(project):
    project.write("norms.dl", '#test "inline" { expect today(0). }')
    project.write("test_it.dl", '#include "norms.dl". #test "own" { expect today(0). }')
    project.run().passed(1)
    project.run("norms.dl", "test_it.dl").passed(2)


def test_a_game_supplies_primitives_and_objects(project):
    project.write("conftest.py", GAME)
    rules = """rich(X) :- person(X), wealth(X) > 5.
        reacts(E, B, A, envy, -wealth(A), 9) :- event(E, boast, A, B, _)."""
    steps = """
        act boast(kay, bors).
        expect valence(bors, kay) = -10.
        expect rich(X) gives kay.
        given wealth(kay) = 0. given wealth(bors) = 6.
        expect not rich(X)."""
    project.test(steps, rules=rules).failed("test_it.dl:8:9", "answers:\n  X = Sir Bors\n\n")


def test_python_fixtures_follow_the_options_and_count_towards_coverage(project):
    project.write("deep/norms.dl", f"kin(ann, bob). #primitive trait(+, -). {NORMS}")
    project.write("deep/plain.dl", "one(1). two(X + 1) :- one(X).")
    project.write(
        "deep/test_from_python.py",
        """
def test_rules(folkways_rules, folkways_backend):
    book = folkways_rules("plain.dl")
    assert book.backend == folkways_backend and book.query("two(2)")

def test_society(folkways_society):
    society = folkways_society("norms.dl")
    society.act("assault", "carl", "bob")
    assert society.query("retaliates(X, carl)") == [("ann",)]
""",
    )
    run = project.run("--rule-backend=both", "--rule-coverage-min=100")
    run.passed(4)
    assert "2 of 2 rules fired" in run.output


def test_the_world_fixture(folkways_world):
    assert len(folkways_world("village", people=5).people) == 5


@pytest.mark.parametrize(
    "text",
    [
        '% my tests\rp(1).\r#test "t" { expect p(2). }\r',
        'p("50%"). #test "t" { expect p(2). }',
    ],
)
def test_a_failing_test_is_not_hidden_by_what_stands_before_it(project, text):
    project.write("test_it.dl", text)
    project.run().failed("1 failed")


@pytest.mark.parametrize(
    "text",
    [
        '# test "t" { expect today(0). }',
        'p(1). #tset "t" { expect p(1). }',
        '\ufefftest "t" { expect today(0). }',
        "#tests {\n  expect today(0).\n}",
        "p(1).\nexpect not p(1).",
    ],
)
def test_a_misspelt_or_missing_heading_is_an_error(project, text):
    project.write("test_it.dl", text)
    project.run().failed("test_it.dl:", status=2)


@pytest.mark.parametrize("name", ["norms_test.dl", "test-norms.dl", "test_norms.dl.txt"])
def test_tests_in_a_misnamed_file_are_not_passed_over_in_silence(project, name):
    project.write(name, '#test "t" { expect today(1). }')
    project.write("test_it.dl", '#test "t" { expect today(0). }')
    run = project.run("-Werror::pytest.PytestCollectionWarning")
    run.passed()
    assert name in run.output and "keep them in `test_norms.dl`" in run.output
    assert name not in project.run("test_it.dl").output
