"""`expect story` and `expect entry`."""

import pytest

RULES = """\
#include <core>.
#include <core/chronicle>.

%! {P} sang {|} {P} burst into song
notable(E, 1) :- event(E, sing, P, _, _), not trait(P, shy).

%! {P} sang again
#story encore(First, Second) :-
    chronicle(First, sing, P, _, _), chronicle(Second, sing, P, _, _),
    First < Second, trait(P, vain).
"""
TWICE = "given trait(ann, vain). act sing(ann). act sing(ann).\n"


def test_they_go_by_kind_by_action_and_by_any_variant_of_the_words(project):
    steps = """expect story encore. expect story saying "ann sang again".
        expect not story encore saying "bob". expect entry sing. expect not entry assault.
        expect entry saying "ann sang". expect entry sing saying "ann burst into song"."""
    project.test(TWICE + steps, rules=RULES).passed()


@pytest.mark.parametrize(
    ("steps", "texts"),
    [
        (
            "act sing(ann). act sing(ann).\nexpect story encore.",
            ["test_it.dl:4:1: expected such a story", "2, day 0, sing: ann", "trait(ann, vain)"],
        ),
        (
            "act sing(ann). act sing(ann). given trait(ann, vain). expect story encore.",
            ["encore(First, Second) holds now, but the engine asks only as the last"],
        ),
        (TWICE + "expect not story encore.", ["expected no such story", "encore: ann sang again"]),
        (TWICE + 'expect story encore saying "bob".', ["none has these words", "ann sang again"]),
        (
            "given trait(ann, shy). act sing(ann). expect entry sing.",
            ["the chronicle:\n  nothing", "not trait(ann, shy)"],
        ),
        ("expect entry sing.", ["No event of the action `sing` has happened"]),
        ("expect not story encor.", ["test_it.dl:3:1", "did you mean", "encore"]),
        ("expect not entry sign.", ["test_it.dl:3:1", "unknown action"]),
        ('expect story encore "again".', ["test_it.dl:3:21: expected `saying`"]),
        ("expect entry sing according to zed.", ["nobody here is called `zed`"]),
    ],
)
def test_a_failure_says_why(project, steps, texts):
    project.test(steps, rules=RULES).failed(*texts)


def test_rules_without_a_chronicle_are_told_what_to_include(project):
    run = project.test("expect not entry assault.", rules="#include <core>.")
    run.failed("test_it.dl:3:1", "#include <core/chronicle>")


def test_a_users_own_predicates_of_these_names_are_still_goals(project):
    steps = "expect story. expect story or entry(2). expect not entry(2). expect entry(1)."
    project.test(steps, rules="story. entry(1).").passed()


@pytest.mark.slow
def test_coverage_counts_stories_and_what_is_notable(project):
    run = project.test("act sing(ann). expect entry sing.", "--rule-coverage", rules=RULES)
    assert "never fired: #story encore" in run.output and "1 of 2 rules fired" in run.output
    run = project.test(TWICE + "expect story encore.", "--rule-coverage-min=100", rules=RULES)
    run.passed()


@pytest.mark.slow
def test_an_invariant_can_forbid_a_story(project):
    rules = '#include <core/chronicle>.\n#story any(E) :- chronicle(E, _, _, _, _).\n#invariant "q"'
    town = 'setting "village". people 100. seeds 1. days 200.'
    project.write("test_it.dl", f"{rules} {{ {town} expect not story any. }}")
    project.run().failed("expected no such story, but there is one with 100 people, seed 1")


def test_a_given_gender_decides_the_pronouns(project):
    rules = (
        RULES + "action(bow).\n%! {P} took {P:their} bow\nnotable(E, 1) :- event(E, bow, P, _, _)."
    )
    steps = """given gender(ann, female). act bow(ann). given gender(bob, male). act bow(bob).
        act bow(kit). expect entry saying "ann took her bow".
        expect entry saying "bob took his bow". expect entry saying "kit took their bow"."""
    project.test(steps, rules=rules).passed()
