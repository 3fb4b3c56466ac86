"""An event's causes are found from the rules behind it, the same on both back ends."""

import pytest

BASE = """
#include <core/triggers>.
#state grudge(person, person).
#state heat(person) -> number = 0.
action(mark).  action(answer).  action(whisper).  action(appoint).
daily_initiative(1).
notable(E, 1) :- event(E, Action, _, _, _), (Action = mark or Action = answer or Action = appoint).
answered :- did(_, answer, _).
"""


@pytest.fixture(params=["compiled", pytest.param("pydatalog", marks=pytest.mark.slow)])
def town(request, street):
    return lambda rules: street(BASE + rules, backend=request.param)


def answer_of(society, days=1):
    society.advance(days)
    (entry,) = [each for each in society.chronicle() if each.action == "answer"]
    return entry


@pytest.mark.parametrize(
    ("condition", "causes"),
    [
        ("did(carl, mark, bob)", (1, 3)),
        ("event(_, mark, _, _, _)", (1, 2, 3)),
        ("person(bob), not did(ann, mark, _), not (did(carl, mark, _), did(ann, mark, _))", ()),
        ("(did(dan, mark, _) or did(ann, mark, _) or person(ann))", (2,)),
        ("N = #count { E : event(E, mark, carl, _, _) }, N > 1", (1, 3)),
        ("L = #max { E : event(E, mark, carl, _, _) }, L > 0", (3,)),
        ("Who = #argmin { A, E : event(E, mark, A, _, _) }, person(Who)", (1, 3)),
        ("detail(_, amount, 4)", (2,)),
        ("grudge(bob, carl)", (1,)),
        ("#held(grudge(bob, dan), _, _)", (2,)),
        ("heat(carl) > 1", (1, 3)),
        ("linked(carl, dan)", (1, 2, 3)),
        ("chronicle(_, mark, dan, _, _)", (2,)),
    ],
)
@pytest.mark.parametrize("head", ["wants(ann, answer, nobody, 1)", "triggers(answer, ann, nobody)"])
def test_they_are_the_events_in_every_derivation(town, head, condition, causes):
    society = town(f"""
        starts(E, grudge(B, A), forever) :- event(E, mark, A, B, _), not grudge(B, A).
        adds(E, heat(A), 1, forever) :- event(E, mark, A, _, _).
        linked(A, B) :- did(A, mark, B) or did(B, mark, A).
        linked(A, C) :- linked(A, B), linked(B, C).
        {head} :- today(1), {condition}.
    """)
    society.act("mark", "carl", "bob")
    society.act("mark", "dan", "bob", amount=4)
    society.act("mark", "carl", "bob")
    assert answer_of(society).causes == causes


def test_a_valence_rests_on_the_elements_on_its_side(town):
    society = town("""
        notable(E, 1) :- event(E, gift, _, _, _).
        wants(ann, answer, Q, 1) :- resents(ann, Q), not answered.
    """)
    society.act("gift", "carl", "ann")
    society.act("assault", "carl", "ann")
    society.act("assault", "carl", "bob")
    society.act("assault", "dan", "carl")
    assert answer_of(society).causes == (2, 3)


def test_a_role_rests_on_the_event_that_gave_it(town):
    society = town("""
        starts(E, role(P, judge), 9) :- event(E, appoint, _, P, _).
        wants(P, answer, nobody, 1) :- role(P, judge), not answered.
    """)
    society.act("appoint", "bob", "ann")
    assert answer_of(society).causes == (1,)


def test_only_the_want_that_was_acted_on_counts(town):
    society = town("""
        wants(ann, answer, bob, 1) with about = E :- event(E, mark, _, bob, _), not answered.
        wants(ann, answer, bob, -0.5) :- did(dan, mark, ann).
    """)
    for actor, target in (("carl", "bob"), ("dan", "bob"), ("dan", "ann")):
        society.act("mark", actor, target)
    entry = answer_of(society)
    assert entry.causes == (dict(entry.details)["about"],)


def test_they_pass_through_events_that_are_not_notable_or_even_kept(town):
    society = town("""
        event_memory(0).
        follows(E, whisper, B, nobody, 1) :- event(E, mark, _, B, _).
        starts(E, grudge(B, carl), 200) :- event(E, whisper, B, _, _).
        wants(bob, insult, dan, 1) :- grudge(bob, carl), today(150).
        triggers(answer, dan, nobody) :- valence(dan, bob) < 0.
        follows(E, appoint, A, A, 1) :- event(E, answer, A, _, _).
    """)
    first = society.act("mark", "carl", "bob").event
    entry = answer_of(society, 152)
    last = society.chronicle()[-1]
    assert (entry.causes, last.causes) == ((1,), (entry.id,))
    assert [each.id for each in society.causes_of(last)] == [1, entry.id]
    assert society.consequences_of(first) == [entry, last]
    links = {(1, entry.id), (1, last.id), (entry.id, last.id)}
    assert set(society.query("led_to(A, B)")) == links
    for pair in [(a, b) for a in range(last.id + 2) for b in range(last.id + 2)]:
        assert bool(society.query("led_to(A, B)", A=pair[0], B=pair[1])) == (pair in links)


def test_too_many_are_cut_to_the_weightiest_and_latest(town):
    society = town("""
        notable(E, 5) :- detail(E, grave, yes).
        wants(ann, answer, nobody, 1) :- did(_, mark, _), not answered.
    """)
    for number in range(1, 13):
        society.act("mark", "carl", "bob", grave="yes" if number == 2 else "no")
    assert answer_of(society).causes == (2, *range(6, 13))


def test_a_death_comes_of_the_deed_that_killed(street):
    society = street("violent(poison).\ndies(E, V) :- event(E, poison, _, V, _).")
    society.act("poison", "carl", "bob")
    society.tick()
    deed, death = society.chronicle("bob")
    assert (deed.text, death.action, death.causes) == ("carl killed bob", "death", (deed.id,))


@pytest.mark.parametrize(("table", "causes"), [("answer", (1,)), ("whisper", ())])
def test_a_rule_that_gives_many_actions_has_causes_for_those_that_rest_on_some(town, table, causes):
    society = town(f"""
        wants(ann, Action, nobody, 1) :- today(1), urge(Action).
        urge(answer) :- person(ann).
        urge(Action) :- did(_, mark, _), listed(Action), Action != whisper.
        listed({table}).
    """)
    society.act("mark", "carl", "bob")
    assert answer_of(society).causes == causes


@pytest.mark.parametrize("actor", ["_", "P"])
def test_unrelated_conditions_do_not_multiply_the_search(street, actor):
    conditions = ", ".join([f"event(_, mark, {actor}, _, _)"] * 4)
    society = street(BASE + f"wants(ann, answer, nobody, 1) :- {conditions}.", budget=200_000)
    for _ in range(40):
        society.act("mark", "carl", "bob")
    assert answer_of(society).causes == tuple(range(33, 41))
