"""What must hold of a chronicle, whatever happens."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from folkways.worldgen import create_society, load_society

PEOPLE = ["ann", "bob", "cy", "dan", "eve"]
RULES = """
#include <core/wants>.
#include <core/gossip>.
#include <core/knowledge>.
#include <core/chronicle>.

daily_initiative(0.6).
event_memory(2).
secret(E) :- detail(E, unseen, yes).
witnesses(E, W) :- event(E, _, _, V, _), sibling(W, V).
notable(E, 1) :- event(E, gift, _, _, _).

%! {Avenger} paid {Wrongdoer} back
#story payback(Wrong, Answer) :-
    chronicle(Wrong, _, Wrongdoer, _, _), chronicle(Answer, ambush, Avenger, Wrongdoer, _),
    led_to(Wrong, Answer).
"""

pair = st.permutations(PEOPLE).map(lambda order: order[:2])
act = st.tuples(st.sampled_from(["assault", "steal", "gift", "insult"]), pair, st.booleans())
scripts = st.lists(st.one_of(act, act, st.integers(1, 6)), min_size=4, max_size=14)


@pytest.fixture(scope="module")
def make(tmp_path_factory):
    def make(size, **options):
        path = tmp_path_factory.mktemp("rules") / "rules.dl"
        path.write_text(f"{RULES}chronicle_size({size}).")
        society = create_society([path], seed=2, people=PEOPLE, **options)
        society.link("ann", "bob", "sibling")
        society.link("cy", "dan", "sibling")
        return society

    return make


@pytest.fixture(scope="module")
def small(make):
    return make(5)


@pytest.fixture(scope="module")
def large(make):
    return make(1000)


@pytest.fixture(scope="module")
def reference(make):
    return make(5, backend="pydatalog")


def play(society, script):
    for step in script:
        if isinstance(step, int):
            society.advance(step)
        else:
            society.act(step[0], *step[1], unseen="yes" if step[2] else "no")


def closure(entries):
    behind = {}
    for each in entries:
        behind[each.id] = {*each.causes}.union(*[behind[cause] for cause in each.causes])
    return {(earlier, later) for later, found in behind.items() for earlier in found}


@settings(max_examples=25, derandomize=True, deadline=None)
@given(scripts)
def test_a_full_chronicle_is_part_of_the_whole_one_and_keeps_its_stories_whole(
    small, large, script
):
    with small.supposing(), large.supposing():
        play(small, script)
        play(large, script)
        kept, whole = small.chronicle(), large.chronicle()
        assert len(kept) == min(5, len(whole))
        assert {each[:5] for each in kept} <= {each[:5] for each in whole}
        assert set(small.query("led_to(A, B)")) == closure(kept) <= closure(whole)
        assert set(large.query("led_to(A, B)")) == closure(whole)
        assert all(entry in kept for story in small.stories() for entry in story.events)
        patterns = set(large.query("payback(A, B)"))
        assert {tuple(e.id for e in each.events) for each in large.stories()} == patterns


@pytest.mark.slow
@settings(max_examples=10, derandomize=True, deadline=None)
@given(scripts, scripts)
def test_rewinding_saving_forking_and_the_other_back_end_all_agree(small, reference, first, then):
    with small.supposing(), reference.supposing():
        play(small, first)
        play(reference, first)
        before = small.dumps()
        twins = [load_society(before), small.fork(), reference]
        with small.supposing():
            play(small, reversed(then))
            small.remove("eve")
        assert small.dumps() == before
        for each in (small, *twins):
            play(each, then)
        assert [each.dumps() == small.dumps() for each in twins] == [True] * 3
