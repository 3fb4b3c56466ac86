"""Work on shipped rules is kept for the next program, and must never show in its answers."""

import gc
import weakref

import pytest

from folkways.engine.logic import Primitives, Rulebook, RuleError
from folkways.worldgen import create_society, generate_world


def society_with(tmp_path, text, **options):
    path = tmp_path / "mod.dl"
    path.write_text("#include <core>.\n" + text, encoding="utf-8")
    society = create_society(path, **options)
    for name in ("ann", "bob", "cid"):
        society.add(name)
    return society


def siblings(facts):
    book = Rulebook.from_text(f"#include <core/kinship>.\n{facts}", standalone=True)
    return {tuple(row) for row in book.query("sibling(A, B)")}


def test_programs_that_differ_only_in_their_facts_each_read_their_own():
    assert siblings("parent(mum, a). parent(mum, b).") == {("a", "b"), ("b", "a")}
    assert siblings("parent(dad, c). parent(dad, d).") == {("c", "d"), ("d", "c")}
    assert siblings("parent(mum, a). parent(dad, b).") == set()


def test_a_rule_beneath_a_shipped_one_counts_in_its_own_program_alone():
    facts = "parent(mum, a). raised(mum, b)."
    assert siblings(facts) == set()
    assert siblings(facts + " parent(P, C) :- raised(P, C).") == {("a", "b"), ("b", "a")}
    assert siblings(facts) == set()


def test_two_societies_under_the_same_rules_each_see_their_own_people(tmp_path):
    first, second = society_with(tmp_path, ""), society_with(tmp_path, "")
    first.act("assault", "ann", "bob")
    second.act("assault", "cid", "ann")
    assert first.query("resents(A, B)") == [("bob", "ann")]
    assert second.query("resents(A, B)") == [("ann", "cid")]


def test_a_fault_in_a_mod_shows_on_loading_though_shipped_rules_compile_late(tmp_path):
    rule = "reacts(E, Q, P, awe, N, 5) :- event(E, gift, P, Q, _), N > 3."
    with pytest.raises(RuleError, match=r"mod\.dl:2"):
        society_with(tmp_path, rule)


@pytest.mark.parametrize(
    ("action", "expected"), [("gift", 1), ("chat", 1), ("insult", 1), ("assault", 0)]
)
def test_a_rule_that_reads_its_event_through_helpers_runs_for_each_of_their_actions(
    tmp_path, action, expected
):
    rules = """
        #state met(person, person).
        mild(chat).
        kindly(P, E, Q) :- event(E, gift, P, Q, _) or (event(E, A, P, Q, _), mild(A)).
        faces(E, P, Q) :- kindly(P, E, Q).
        faces(E, P, Q) :- event(E, insult, P, Q, _).
        starts(E, met(P, Q), forever) :- faces(E, P, Q), not event(E, kill, _, _, _).
    """
    society = society_with(tmp_path, rules)
    society.act(action, "ann", "bob")
    assert len(society.query("met(ann, bob)")) == expected


def test_rules_that_ask_the_same_thing_agree_whichever_of_them_reaches_it_first(tmp_path):
    rules = """
        view(P, first, V)  :- P = ann, valence(bob, P, V).
        view(P, second, V) :- valence(bob, P, V).
        view(P, Q, V)      :- person(Q), valence(bob, P, V), Q = cid.
    """
    society = society_with(tmp_path, rules)
    society.act("insult", "ann", "bob")
    society.act("insult", "cid", "bob")
    asked = {
        who: {row.K for row in society.query("view(P, K, _)", P=who)} for who in society.people
    }
    assert asked == {"ann": {"first", "second", "cid"}, "bob": set(), "cid": {"second", "cid"}}


def test_a_games_primitive_is_not_kept_from_one_rulebook_to_the_next():
    def book(children):
        game = Primitives()
        game.predicate("--", name="parent")(lambda: [("mum", each) for each in children])
        return Rulebook.load("<core/kinship>", primitives=game, standalone=True)

    assert book("ab").query("sibling(a, B)") == [("b",)]
    assert book("ac").query("sibling(a, B)") == [("c",)]


@pytest.mark.slow
def test_what_is_kept_holds_on_to_no_world():
    world = generate_world("court", people=20, seed=1)
    world.advance(3)
    book = weakref.ref(world.rules)
    people = {id(each) for each in world.people}
    kind = type(world.player)
    del world
    gc.collect()
    assert book() is None
    assert not [each for each in gc.get_objects() if type(each) is kind and id(each) in people]
