"""A test that is written wrongly never passes, and says where the fault is."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from testing.project import NORMS

from folkways.engine import RuleError
from folkways.tools.testing.faults import check_tests

RULES = f"#defined kin/2. {NORMS}"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ("given kin(ann, bob).", "2:1: this test has no expectation"),
        ("expect not retaliate(ann, _).", "3:12: unknown predicate `retaliate/2`"),
        ("given kni(ann, bob). expect not retaliates(_, _).", "did you mean `kin`?"),
        ("given kni(ann, bob). expect kni(ann, bob).", "did you mean `kin`?"),
        ("given zzz(ann). expect not retaliates(_, _).", "#defined zzz/1."),
        ("given kin(ann). expect not retaliates(_, _).", "`kin` has 1 argument here"),
        ("given kin(ann, X). expect kin(_, _).", "3:16: a given fact holds only names"),
        ("expct kin(_, _).", "unknown step `expct`; did you mean `expect`?"),
        ("expect not kin(_, _)", "no full stop"),
        ("expect not kin(ann, X), kin(X, bob).", "not clear how much this `not` covers"),
        ("expect kin(X, Y) gives ann.", "must have the form `(X, Y)`"),
        ("expect kin(X, _) gives .", "expected a name, a number or a string"),
        ("expect kin(ann, bob) gives ann.", "this has none"),
        ("wait -1. expect today(_).", "a whole number from 0 to 36,500"),
        ("wait 2 days and nights. expect today(_).", "a whole number"),
        ("act assault(Carl, bob). expect today(_).", "3:13: expected a person's name"),
        ("act gift(a, b) with n = 1, n = 2. expect today(_).", "each detail once"),
        ("link ann, bob. expect today(_).", "like `link sibling(ann, bob)`"),
        ('use "family". expect today(_).', "unknown set-up `family`"),
    ],
)
def test_a_fault_in_a_test(project, steps, message):
    project.test(steps, rules=RULES).failed(message)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('#tset "a" { expect today(0). }', "did you mean `#test`?"),
        ("#test { expect today(0). }", "needs a name in plain quotes"),
        ('#test "a" { expect today(0). }\n' * 2, "2:1: this name is already taken"),
        ('test "a" { expect today(0). }', 'write `#test "name" { ... }`'),
        ('#test "a" { expect today(0).', "never closed"),
        ('#include "gone.dl". #test "a" { expect today(0). }', "cannot read `gone.dl`"),
    ],
)
def test_a_fault_in_a_file(project, text, message):
    project.write("test_it.dl", text)
    project.run().failed(message, status=2)


def test_a_utf16_file_is_refused_rather_than_skipped(project):
    (project.folder / "test_it.dl").write_text('#test "a" { expect today(0). }', "utf-16")
    project.run().failed("save it as UTF-8", status=2)


def test_a_given_fact_must_have_the_arity_that_the_rules_use(project):
    run = project.test("given spy(a, b). expect not sly(a).", rules="sly(X) :- spy(X).")
    run.failed("this gives `spy/2`, but the rules use `spy/1`")


def test_a_slip_in_one_test_neither_spreads_nor_excuses_another(project):
    project.write(
        "test_it.dl",
        """#test "slip" { given persn(ann). expect today(0). }
        #test "same slip" { expect not persn(ann). }
        #test "sound" { given zzz(ann). expect zzz(ann). }""",
    )
    project.run().failed("2 failed, 1 passed")


def test_set_ups_cannot_loop_or_multiply_without_end(project):
    doubling = "".join(f'#setup "s{n}" {{ use "s{n + 1}". use "s{n + 1}". }}' for n in range(18))
    project.write(
        "test_it.dl",
        f"""{doubling} #setup "s18" {{ }} #setup "loop" {{ use "loop". }}
        #test "a" {{ use "loop". expect today(0). }} #test "b" {{ use "s0". expect today(0). }}""",
    )
    project.run().failed("uses itself", "limit of 10,000 steps")


def test_checking_reports_every_test_s_faults_and_runs_none(project):
    project.write(
        "test_it.dl",
        '#test "a" { expect tody(0).\nexpect persn(_). }\n#test "b" { }\n'
        '#test "false" { expect today(5). }\n#invariant "c" { days 3. }',
    )
    with pytest.raises(RuleError) as caught:
        check_tests(project.folder / "test_it.dl")
    assert [problem.span.line for problem in caught.value.problems] == [1, 2, 3, 5]


PIECES = "given expect not act with link wait use gives prevented because days seeds people . . , "
PIECES += '( ) = "a" " % X _ 1 -2.5 ² ٣ kin(a,b) today(D) or \n #count{X:today(X)}'


@settings(
    derandomize=True,
    deadline=None,
    max_examples=300,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(
    st.sampled_from(["test", "invariant"]),
    st.sampled_from(["given", "expect", "act", "link", "wait", "use", "seeds", "setting"]),
    st.lists(st.sampled_from(PIECES.split(" ")), max_size=6),
)
def test_any_text_is_sound_or_gets_an_error_inside_the_file(project, block, word, pieces):
    text = f'#{block} "a" {{ {word} {" ".join(pieces)} .\n}}'
    project.write("test_it.dl", text)
    try:
        check_tests(project.folder / "test_it.dl")
    except RuleError as error:
        assert error.file.endswith("test_it.dl") and error.line <= text.count("\n") + 1


@pytest.mark.parametrize("days", ["\u0663", "9" * 5000], ids=["another script", "endless"])
def test_days_that_cannot_be_read_are_told_their_range(project, days):
    project.test(f"wait {days}. expect today(0).").failed("expected a whole number from 0 to")


@pytest.mark.parametrize(
    "goal", ["not ends(1, cursed(a))", "starts(_, cursed(a), 3)", "adds(1, heat(a), 1, forever)"]
)
def test_an_effect_cannot_be_asked(project, goal):
    rules = """#state cursed(person).  #state heat(person) -> number = 0.
        ends(E, cursed(P)) :- event(E, bless, _, P, _)."""
    project.write("test_it.dl", f'{rules}\n#test "it" {{ expect {goal}. }}')
    with pytest.raises(RuleError) as caught:
        check_tests(project.folder / "test_it.dl")
    (problem,) = caught.value.problems
    assert "an effect cannot be asked" in problem.hint
