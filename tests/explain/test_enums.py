"""A game's enum never equals a word, and `why_not` says so."""

from enum import Enum, Flag, IntEnum, StrEnum

import pytest

from folkways.engine import Primitives, Rulebook
from folkways.worldgen import create_society

Job = Enum("Job", "BAKER GUARD")
KINDS = [Job, IntEnum("Job", "BAKER GUARD"), Flag("Job", "BAKER GUARD")]
TABLES = """
armed(guard). armed(knight).
wage(guard, 5) :- armed(knight).
trade(P, J) :- job(P, J).
on_duty(P) :- job(P, guard).
"""
BODIES = [
    "job(ann, guard)",
    "job(ann) = guard",
    "job(ann, J), J = guard",
    "job(ann, J), guard = J",
    "job(ann, J), armed(J)",
    "armed(J), job(ann, J)",
    "armed(job(ann))",
    "job(ann, J), wage(J, _)",
    "trade(ann, guard)",
    "(job(ann, guard) or job(ann, knight))",
    "#count { P : staff(P), job(P, guard) } >= 1",
    "#count { P : staff(P), on_duty(P) } >= 1",
    "#max { J : job(ann, J) } = guard",
    "not job(ann) != guard",
    "not (staff(P), not on_duty(P))",
]


@pytest.fixture(params=["compiled", "pydatalog"])
def book(request):
    def load(rules, job, **options):
        game = Primitives(**options)
        game.predicate("-", name="staff")(lambda: ["ann"])
        game.function(name="job")(lambda person: job)
        return Rulebook.from_text(rules + TABLES, "jobs.dl", primitives=game, backend=request.param)

    return load


@pytest.mark.parametrize("body", BODIES)
def test_the_hint_names_both_and_following_it_mends_the_rule(book, body):
    for kind in KINDS:
        miss = book(f"ok :- {body}.", kind.GUARD).why_not("ok")
        assert not miss and f"hint: {miss.hints[0]}" in str(miss)
        assert "the word `guard` with the enum `Job.GUARD`" in miss.hints[0]
        assert "`.name.lower()`" in miss.hints[0] and miss.hints[0].startswith("jobs.dl:")
        assert miss.as_json()["hints"] == list(miss.hints)
    assert book(f"ok :- {body}.", Job.GUARD.name.lower()).query("ok")


@pytest.mark.parametrize("body", BODIES)
def test_an_honest_miss_has_no_hint(book, body):
    for job in ("baker", StrEnum("Job", "BAKER GUARD").BAKER):
        assert book(f"ok :- {body}.", job).why_not("ok").hints == ()


@pytest.mark.parametrize(
    ("goal", "given"),
    [("armed(J)", Job.GUARD), ("J = guard", Job.GUARD), ("job(ann, J)", "guard")],
)
def test_a_given_value(book, goal, given):
    (hint,) = book("", Job.GUARD).why_not(goal, J=given).hints
    assert hint.startswith("the goal compares the word `guard` with the enum `Job.GUARD`")


def test_an_enum_against_an_enum_has_no_hint(book):
    assert book("", Job.GUARD).why_not("job(ann, J)", J=Job.BAKER).hints == ()


@pytest.mark.parametrize(
    ("job", "advice"),
    [
        (Enum("Job", {"SENTRY": "guard"}).SENTRY, "its `.value`"),
        (StrEnum("Job", {"GUARD": "Guard"}).GUARD, 'Write "Guard" in the rule'),
        (KINDS[2].GUARD | KINDS[2].BAKER, "a row for each flag"),
        (Enum("Job", "COOK").COOK, "no member of that name"),
    ],
)
def test_the_advice_fits_the_enum(book, job, advice):
    assert advice in book("", job).why_not("job(ann, guard)").hints[0]


def test_a_name_that_lower_case_does_not_turn_into_the_word(book):
    miss = book("ok :- job(ann, night_watch).", Enum("Job", "NightWatch").NightWatch).why_not("ok")
    assert 'Give the rules the string "night_watch" instead' in miss.hints[0]


def test_a_label_and_a_key_that_know_only_people_do_not_hide_the_hint(book):
    rules = book("", Job.GUARD, label=lambda each: each.title, key=lambda each: each.id)
    assert "Job.GUARD" in rules.why_not("trade(ann, J), armed(J)").hints[0]


def test_a_primitive_that_only_tests_is_known_by_its_annotation():
    game = Primitives()

    @game.predicate("++")
    def works_as(person, job: Job):
        return job is Job.GUARD

    miss = Rulebook.from_text("", primitives=game).why_not("works_as(ann, guard)")
    assert "Job.GUARD" in miss.hints[0]


def test_a_detail_of_an_act():
    society = create_society()
    society.act("gift", "ann", "bob", to=Job.GUARD)
    assert "Job.GUARD" in society.why_not("event(E, gift, _, _, _), detail(E, to, guard)").hints[0]
