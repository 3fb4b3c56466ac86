import pytest

pytestmark = pytest.mark.slow
RULES = """\
grown(P) :- age(P, Years), Years >= 16, not trait(P, childish).
old(P) :- age(P) >= 70.
"""
STEPS = "given age(ann) = 30. given age(kid) = 5. expect grown(P) gives ann."


def test_the_report_lists_idle_rules_and_conditions(project):
    run = project.test(STEPS, "--rule-coverage", rules=RULES)
    run.passed()
    assert [line for line in run.output.splitlines() if line.startswith("norms.dl")] == [
        "norms.dl:2: never fired: old(P)",
        "norms.dl:1: never rejected anything: not trait(P, childish)",
        "norms.dl:2: never rejected anything: age(P) >= 70",
    ]
    assert "1 of 2 rules fired (50%)\n1 of 3 conditions rejected something (33.3%)" in run.output


def test_thresholds_fail_the_run(project):
    project.test(STEPS, "--rule-coverage-min=50", rules=RULES).passed()
    project.run("--rule-coverage-min=51").failed("rule coverage is below the 51% required")
    project.run("--condition-coverage-min=33").passed()
    project.run("--condition-coverage-min=34").failed("condition coverage is below")


def test_counts_add_up_across_given_facts(project):
    steps = f"""{STEPS} given age(gran) = 80. given trait(gran, childish).
        expect old(P) gives gran. expect not grown(gran)."""
    thresholds = ("--rule-coverage-min=100", "--condition-coverage-min=100")
    project.test(steps, *thresholds, rules=RULES).passed()


def test_shipped_rules_count_only_when_named_and_unloaded_files_count_too(project):
    project.write("mods/forgotten.dl", "a(X) :- today(X).")
    run = project.test("expect today(0).", "--rule-coverage-min=1", rules="#include <core>.")
    run.failed("no rules were measured")
    run = project.run("--rule-coverage-of=mods", "--rule-coverage-min=1")
    run.failed("forgotten.dl:1: never fired", "0 of 1 rules")


def test_wrong_options_are_refused(project):
    assert project.run("--rule-coverage", "--rule-backend=pydatalog").status == 4
    assert project.run("--rule-coverage-min=101").status == 4
    assert project.run("--rule-coverage-of=nowhere").status == 4


def test_parallel_workers_pool_their_counts(project):
    project.write("norms.dl", "a(X) :- today(X). b(X) :- today(X). c(X) :- today(X).")
    for name in "ab":
        project.write(f"test_{name}.dl", f'#include "norms.dl". #test "t" {{ expect {name}(0). }}')
    run = project.python("-m", "pytest", "-q", "-n2", "--rule-coverage-min=70")
    run.failed("2 of 3 rules fired", "2 passed")


def test_in_a_setting_every_rule_file_counts(project):
    project.write("town/setting.toml", 'rules = ["norms.dl", "../shared.dl"]')
    project.write("town/norms.dl", "#include <core>. a(X) :- today(X).")
    project.write("town/mods/extra.dl", "b(X) :- today(X), X > 3.")
    project.write("shared.dl", "c(X) :- today(X).")
    project.write("unrelated.dl", "d(X) :- today(X).")
    project.write("town/tests/test_a.dl", '#include "../norms.dl". #test "t" { expect a(0). }')
    project.run("--rule-coverage-min=100").failed(
        "extra.dl:1: never fired: b(X)",
        "extra.dl:1: never rejected anything: X > 3",
        "shared.dl:1: never fired: c(X)",
        "1 of 3 rules fired",
    )
    project.run("--rule-coverage-of=town/*.dl", "--rule-coverage-min=100").passed()
