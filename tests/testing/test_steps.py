"""What each step does, and what a failure shows."""

import pytest
from testing.project import NORMS

FEUD = "given kin(ann, bob). given did(carl, assault, bob). "
SOCIAL = """\
reacts(E, B, A, grudge, -10, 5) :- event(E, shove, A, B, _), not trait(B, calm).
reacts(E, B, A, thanks, N, 5) :- event(E, give, A, _, _), detail(E, to, B), detail(E, worth, N).
buff(A, B, kind, 3, forever) :- trait(A, kind), knows(A, B).
%! {B} is too big
prevents(E) :- event(E, shove, _, B, _), trait(B, huge).
"""


def test_a_failed_expect_says_why_not(project):
    steps = f"{FEUD} given trait(ann, forgiving).\nexpect retaliates(ann, carl)."
    project.test(steps, rules=NORMS).failed(
        "test_it.dl:4:1: expected this to hold", "norms.dl:2", "NO  not trait(ann, forgiving)"
    )


def test_a_failed_expect_not_shows_the_proof(project):
    project.test(f"{FEUD} expect not retaliates(X, _).", rules=NORMS).failed(
        "expected this not to hold", "X = ann", "violent(assault)", "norms.dl:1"
    )


def test_exact_answers_show_what_is_missing_and_unexpected(project):
    steps = f"{FEUD} given kin(eve, bob). expect retaliates(X, Y) gives (eve, carl), (bob, carl)."
    project.test(steps, rules=NORMS).failed(
        "missing:\n  X = bob, Y = carl\nunexpected:\n  X = ann, Y = carl\n",
        "retaliates(bob, carl) does not hold",
    )


def test_long_answers_are_cut_with_a_count(project):
    rules = "n(0). n(X + 1) :- n(X), X < 24."
    project.test("expect not n(X).", rules=rules).failed("X = 9\n  ... and 15 more")


def test_tests_are_isolated_and_run_on_both_back_ends(project):
    project.write("norms.dl", NORMS)
    project.write(
        "test_it.dl",
        f"""#include "norms.dl".
        #test "one" {{ {FEUD} expect retaliates(ann, carl). }}
        #test "two" {{ expect not retaliates(_, _). expect not person(_). }}""",
    )
    run = project.run("--rule-backend=both", "-vv")
    assert run.status == 0, run.output
    assert "test_it.dl::one[pydatalog] PASSED" in run.output and "4 passed" in run.output


def test_given_takes_effect_in_order_on_any_predicate(project):
    rules = f"{NORMS} #primitive member(+, -). rich(X) :- member(X, _), wealth(X) > 3."
    steps = f"""
        expect not retaliates(_, _).
        given retaliates(dan, eve). {FEUD}
        expect retaliates(X, Y) gives (dan, eve), (ann, carl).
        given member(ann, guild). given wealth(ann) = 5.
        expect rich(X) gives ann.
        given wealth(ann) = 3.
        expect not rich(ann).
    """
    project.test(steps, "--rule-backend=both", rules=rules).passed(2)


def test_people_are_the_names_used_as_people(project):
    rules = "wanted(X) :- person(X), outlaw(X, _)."
    steps = """
        given outlaw(ann, arson). given trait(bob, shy). given event(1, pray, cal, nobody, 0).
        given parent(gran, bob). given died(gran, -5).
        expect not wanted(ghost).
        expect person(P) gives ann, bob, cal.
    """
    project.test(steps, rules=rules).passed()


def test_state_is_kept_when_facts_are_given_after_an_act(project):
    steps = """
        act shove(ann, bob).
        given trait(bob, calm). given trait(dan, calm).
        act shove(ann, bob).
        wait 4 days.
        expect valence(bob, ann, V) gives -10.
        expect person(P) gives ann, bob, dan.
        wait 1.
        expect not valence(bob, ann) < 0.
        act give(ann) with to = eve, worth = 2.5.
        expect valence(eve, ann) = 2.5, did(ann, give, nobody).
    """
    project.test(steps, "--rule-backend=both", rules=SOCIAL).passed(2)


def test_a_given_valence_is_exact_and_later_events_add_to_it(project):
    steps = """
        given trait(bob, kind). given valence(bob, ann) = 30.
        expect valence(bob, ann, V) gives 30.
        act shove(ann, bob).
        expect valence(bob, ann, V) gives 20.
        link friend(bob, cal).
        expect valence(bob, cal) = 3, link(cal, bob, friend).
    """
    project.test(steps, rules=SOCIAL).passed()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ("expect prevented shove(ann, cal).", "but it happened"),
        ('expect prevented shove(ann, bob) because "small".', "another reason: bob is too big"),
        ("expect prevented shov(ann, bob).", "unknown action `shov`; did you mean `shove`?"),
        ("act shove(ann, bob). expect person(ann).", "3:25: cannot shove: bob is too big"),
        ("wait 2. expect trait(ann, huge).", "does not on day 2"),
        ("wait 2. given today(9). expect today(9).", "use `wait`"),
    ],
)
def test_failures_in_a_society(project, steps, message):
    project.test(f"given trait(bob, huge). {steps}", rules=SOCIAL).failed(message)


def test_keywords_may_be_names_and_stand_in_strings(project):
    rules = 'gives(ann, "a, gives % b."). prevented(x). with(gives).'
    steps = """
        expect gives(ann, X) gives "a, gives % b.".  % gives nothing, with a comment
        expect with(X), not gives(X, _) gives gives.
        expect prevented(x).
    """
    project.test(steps, rules=rules).passed()


def test_set_ups_are_shared_within_a_file_and_through_includes(project):
    project.write("family.dl", '#setup "family" { given parent(mum, ann). }')
    project.write(
        "test_it.dl",
        """#include "family.dl".
        #test "with" { use "more". expect person(P) gives zed, mum, ann, bob. }
        #test "without" { expect person(P) gives zed. }
        #setup { given person(zed). }
        #setup "more" { use "family". given parent(mum, bob). }""",
    )
    project.run().passed(2)


def test_a_file_as_windows_saves_it(project):
    text = '\ufeff#test "caf\u00e9" {\r\n\tgiven  person( "Zoe\u0308" ) .\r\n\r\n'
    project.write("test_it.dl", text + 'expect person(P) gives "Zo\u00eb" . }\r\n')
    project.run().passed()


def test_kin_is_standard_without_an_include(project):
    rules = "action(hit). avenges(X, Y) :- kin(X, F), did(Y, hit, F)."
    steps = "link sibling(ann, bob). act hit(carl, bob). wait 1 day. expect today(1)."
    project.test(f"{steps} expect avenges(X, carl) gives ann.", rules=rules).passed()
    steps = "given parent(ann, bob). given did(carl, hit, bob). expect avenges(ann, carl)."
    project.test(steps, rules=rules).passed()


def test_a_name_in_a_table_that_only_resembles_a_question_is_no_person(project):
    steps = (
        "given successor(spring, winter). given refuses(ann, bob). expect person(P) gives ann, bob."
    )
    project.test(steps, rules="#defined successor/2, refuses/2.").passed()


def test_a_keyword_may_follow_a_word_that_ends_in_a_vowel_sign(project):
    steps = "given guest(देवी). expect guest(G), G = देवी gives देवी."
    project.test(steps, rules="#defined guest/1.").passed()
