"""Explanations of rows that effects wrote, and of valences."""

import pytest
from explain.street import lines
from hypothesis import given, settings
from hypothesis import strategies as st

from folkways.engine import Primitives, Rulebook
from folkways.worldgen import create_society

LAW = """\
#state jailed(person).
#state holder(word) -> person.
#state heat(person) -> number = 2.
holder(signet, ann).
%! {Officer} locked {P} up
starts(E, jailed(P), 30) :- event(E, arrest, Officer, P, _).
%! {Judge} let them go
ends(E, jailed(P)) :- event(E, pardon, Judge, P, _).
starts(E, holder(signet, To), 5) :- event(E, lend, _, To, _).
%! {P} was seen
adds(E, heat(P), N, 9) :- event(E, brawl, P, _, _), detail(E, n, N).
starts(E, role(P, regent), 3) :- event(E, appoint, _, P, _).
starts(E, trait(P, scarred), 4) :- event(E, appoint, _, P, _).
starts(E, spouse(A, B), forever) :- event(E, elope, A, B, _).
ends(E, spouse(A, B)) :- event(E, part, A, B, _).
ends(E, person(P)) :- event(E, exile, _, P, _).
%! {A} was rude
reacts(E, T, A, manners, N, 20) :- event(E, snub, A, T, _), detail(E, n, N).
%! {P} may vote
votes(P) :- person(P), not jailed(P).
%! {A} is fond of {B}
fond(A, B) :- valence(A, B, V), V >= 20.
"""


def at(start):
    return next(n for n, line in enumerate(LAW.splitlines(), 1) if line.startswith(start))


@pytest.fixture(scope="module")
def law(tmp_path_factory):
    path = tmp_path_factory.mktemp("law") / "law.dl"
    path.write_text(LAW)
    return path


@pytest.fixture
def town(law):
    return create_society([law], people=["ann", "bob", "cy"])


def of_kind(explanation, kind):
    return [step for step in explanation.walk() if step.kind == kind]


def texts(explanation, kind):
    return [step.text for step in of_kind(explanation, kind)]


def test_a_row_leads_to_its_event_rule_and_days(town):
    town.advance(2)
    arrest = town.act("arrest", "ann", "bob").event
    town.advance(4)
    for goal in ("jailed(bob)", "#held(jailed(bob), _, _)"):
        (cause,) = of_kind(proof := town.why(goal), "cause")
        assert cause.text == "started by arrest(ann, bob) on day 2, 26 days left"
        assert (cause.file, cause.line) == ("law.dl", at("starts(E, jailed"))
        assert cause.args == (None, arrest.id, 30 - 4)
        assert f'law.dl:{cause.line} "ann locked bob up"' in lines(proof)[1]
        assert proof.tooltip() == "ann locked bob up"
    assert town.why_not("votes(bob)").tooltip() == "Blocked: ann locked bob up"
    assert texts(town.why_not("#held(jailed(bob), _, 0)"), "cause") == [cause.text]


def test_a_missing_row_gives_its_end_and_the_rules_that_start_it(town):
    never = town.why_not("jailed(bob)")
    (rule,) = of_kind(never, "effect")
    assert (rule.line, texts(never, "past")) == (at("starts(E, jailed"), [])
    assert "event(E, arrest, Officer, bob, _)" in str(never)
    town.act("arrest", "ann", "bob")
    town.act("arrest", "ann", "cy")
    town.tick()
    town.act("pardon", "cy", "bob")
    (end,) = of_kind(miss := town.why_not("jailed(bob)"), "past")
    assert (end.text, end.line) == ("ended by pardon(cy, bob) on day 1", at("ends(E, jailed"))
    assert "cy let them go" in str(miss)
    assert miss.tooltip() == "Needs: some officer locked bob up"
    town.advance(200)
    assert texts(town.why_not("jailed(P)"), "past") == [
        "jailed(cy): ran out on day 30; started by arrest on day 0",
        "jailed(bob): ended by pardon on day 1",
    ]


def test_a_key_gives_the_value_that_it_has_and_what_that_covers(town):
    assert "a starting row, for good law.dl:4" in lines(town.why("holder(signet, ann)"))
    town.act("lend", "ann", "bob")
    for goal in ("holder(signet, P)", "holder(signet) = P"):
        miss = town.why_not(goal, P="ann")
        assert "started by lend(ann, bob) on day 0, 5 days left law.dl:9" in lines(miss)
        assert texts(miss, "past") == ["covers ann, a starting row, for good"]
        assert [each.line for each in of_kind(miss, "effect")] == [at("starts(E, holder")]
        assert "could start if" in str(miss)
    assert "no rule starts it" in str(town.why_not("holder(crown, _)"))


def test_an_old_ending_is_not_blamed_for_a_row_that_was_since_replaced(town):
    town.facts.remove("holder", "signet")
    assert texts(town.why_not("holder(signet, ann)"), "past") == ["ended by the game on day 0"]
    town.tick()
    town.facts.add("holder", "signet", "ann")
    town.facts.add("holder", "signet", "cy")
    miss = town.why_not("holder(signet, ann)")
    assert texts(miss, "past") == []
    assert texts(miss, "cause") == ["started by the game on day 1, for good"]


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.integers(-9, 9), st.integers(0, 2)), max_size=18), st.booleans())
def test_the_entries_of_a_number_add_up_to_it(law, brawls, based):
    town, live = create_society([law], people=["ann"]), []
    if based:
        town.facts.add("heat", "ann", 100)
    for amount, wait in brawls:
        town.act("brawl", "ann", n=amount)
        live.append((amount, town.day + 9))
        town.advance(wait)
    live = [amount for amount, end in live if end > town.day]
    proof = town.why("heat(ann, N)")
    assert proof.bindings["N"] == (100 if based else 2) + sum(live)
    if live:
        assert sum(each.args[0] for each in of_kind(proof, "cause")) == proof.bindings["N"]
    else:
        assert len(of_kind(proof, "cause")) == 1


def test_the_engines_relations_name_the_rule_that_gave_them(town):
    town.act("appoint", "ann", "bob")
    town.act("elope", "ann", "bob")
    for goal, start in [
        ("role(bob, regent)", "starts(E, role"),
        ("trait(bob, scarred)", "starts(E, trait"),
        ("spouse(bob, ann)", "starts(E, spouse"),
    ]:
        assert [each.line for each in of_kind(town.why(goal), "cause")] == [at(start)]
    assert "appoint(ann, bob) on day 0, 3 days left" in str(town.why_not("role(bob, baker)"))
    town.advance(4)
    town.act("part", "ann", "bob")
    town.act("exile", "ann", "cy")
    assert "ran out on day 3" in str(town.why_not("role(bob, regent)"))
    assert "ended by part(ann, bob) on day 4" in str(town.why_not("spouse(ann, bob)"))
    assert "left town on day 4" in str(town.why_not("person(cy)"))


def test_a_valence_gives_its_history_and_the_tooltip_does_not(town):
    deltas = [-1, 7, -3, -12, 2, -5, 4, -6]
    for delta in deltas:
        town.act("snub", "ann", "bob", n=delta)
    town.tick()
    miss = town.why_not("fond(bob, ann)")
    largest = sorted(deltas, key=abs, reverse=True)
    assert [each.args[0] for each in of_kind(miss, "history")] == largest
    shown = [line for line in lines(miss) if "snub(" in line]
    assert shown[0] == '-12 from snub(ann, bob) on day 0, 19 days left "ann was rude"'
    assert f"and {len(deltas) - len(shown)} more, adding up to {sum(largest[5:]):+}" in lines(miss)
    assert miss.text(full=True).count("snub(") == len(deltas)
    assert miss.tooltip() == f"bob's regard for ann is {sum(deltas)}, needs at least 20"
    assert "rude" not in town.why("valence(bob, ann) < 0").tooltip()


def test_both_back_ends_tell_the_same(law):
    goals = ["votes(P)", "votes(bob)", "heat(ann) > 9", "holder(signet, ann)", "fond(bob, ann)"]
    told = []
    for backend in ("compiled", "pydatalog"):
        town = create_society([law], backend=backend)
        for action in ("arrest", "lend", "brawl", "snub"):
            town.act(action, "ann", "bob", n=3)
        told.append([town.why(goal).as_json() for goal in goals])
    assert told[0] == told[1]


def test_ids_are_named_where_a_state_holds_people(tmp_path):
    (path := tmp_path / "ids.dl").write_text(
        "#state owes(person, number) -> person.\n"
        "%! {A} signed for {N}\n"
        "starts(E, owes(A, N, B), 1) :- event(E, sign, A, B, _), N = 2.\n"
    )
    town = create_society([path], primitives=Primitives(label={1: "Hero", 2: "Bob"}.get))
    town.act("sign", 1, 2)
    assert lines(town.why("owes(A, N, B)"))[0] == "owes(Hero, 2, Bob)"
    assert lines(held := town.why("#held(owes(A, N, B), E, D)")) == [
        "#held(owes(Hero, 2, Bob), 1, 1)",
        'started by sign(Hero, Bob) on day 0, 1 day left ids.dl:3 "Hero signed for 2"',
    ]
    assert held.tooltip() == "Hero signed for 2"


def test_a_rulebook_by_itself_points_at_the_starting_fact():
    text = "#state heat(word) -> number = 0.\n\nheat(forge, 9).\n"
    book = Rulebook.from_text(text, "a.dl")
    assert lines(book.why("heat(forge, N)")) == ["heat(forge, 9) a.dl:3"]
    assert book.why("#held(heat(forge, _), _, _)").steps[0].line == 3
    assert lines(book.why("heat(well, N)")) == ["heat(well, 0)", "the default"]
    assert "heat(forge, 9) holds instead, a.dl:3" in lines(book.why_not("heat(forge, 1)"))
