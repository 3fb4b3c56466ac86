"""`#chance` and `#pick`. Each statistical bound is passed by a fair draw 999 times in 1,000."""

import os
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from folkways.engine import InputError
from folkways.engine.logic import Primitives, Rulebook, RuleError
from folkways.engine.logic.states import Host

N = 4000
CHI_SQUARED = {1: 10.83, 2: 13.82, 3: 16.27, 8: 26.12}  # by degrees of freedom
WEIGHTS = "w(a, 1). w(b, 2). w(c, 5)."
SHARES = {"a": 1 / 8, "b": 2 / 8, "c": 5 / 8}


@dataclass(eq=False)
class Knight:
    id: object


def numbered(rules="", count=N, **options):
    game = Primitives()
    game.predicate("-", name="n")(lambda: range(count))
    return Rulebook.from_text(rules, primitives=game, **options)


def lucky(book, condition):
    return {row.I for row in book.query(f"n(I), {condition}")}


def picked(book, term):
    return dict(book.query(f"n(I), X = {term}"))


def fits(outcomes, shares):
    seen = Counter(outcomes)
    total = seen.total()
    gap = sum((seen[each] - total * p) ** 2 / (total * p) for each, p in shares.items())
    return seen.keys() <= shares.keys() and gap < CHI_SQUARED[len(shares) - 1]


def test_a_chance_comes_up_as_often_as_it_says_and_more_never_loses():
    book, before = numbered(), set()
    for p in (0.01, 0.3, 0.5, 0.9):
        found = lucky(book, f"#chance({p}, hit, I)")
        assert fits((i in found for i in range(N)), {True: p, False: 1 - p})
        assert before < found
        before = found
    assert (len(lucky(book, "#chance(0, hit, I)")), len(lucky(book, "#chance(1, hit, I)"))) == (
        0,
        N,
    )


@pytest.mark.parametrize(
    ("keys", "seed"),
    [("hit, I + 1, 7", 0), ("hat, I, 7", 0), ("hit, 7, I", 0), ("hit, I", 0), ("hit, I, 7", 1)],
)
def test_other_keys_or_another_seed_are_independent(keys, seed):
    one = lucky(numbered(), "#chance(0.5, hit, I, 7)")
    other = lucky(numbered(seed=seed), f"#chance(0.5, {keys})")
    even = dict.fromkeys(product((True, False), repeat=2), 1 / 4)
    assert fits(((i in one, i in other) for i in range(N)), even)


def test_picks_follow_their_weights_and_are_independent():
    book = numbered(WEIGHTS)
    one, other = (picked(book, f"#pick({name}, I) {{ Y, W : w(Y, W) }}") for name in "pq")
    assert fits(one.values(), SHARES)
    pairs = {(a, b): SHARES[a] * SHARES[b] for a, b in product(SHARES, repeat=2)}
    assert fits(((one[i], other[i]) for i in range(N)), pairs)
    even = picked(book, "#pick(p, I) { Y : w(Y, _) }")
    assert fits(even.values(), dict.fromkeys("abc", 1 / 3))


def test_a_candidates_distinct_rows_add_up_and_other_weights_are_skipped():
    book = numbered("w(a, 1, x). w(a, 1, y). w(a, -9, z). w(b, 1, x). w(c, 0, x). w(d, many, x).")
    found = picked(book, "#pick(p, I) { Y, W, Why : w(Y, W, Why) }")
    assert fits(found.values(), {"a": 2 / 3, "b": 1 / 3})


def test_a_new_candidate_leaves_the_choice_among_the_others():
    term = "#pick(p, I) { Y, W : w(Y, W) }"
    before, after = (picked(numbered(WEIGHTS + more, 200), term) for more in ("", "w(aa, 3)."))
    assert {after[i] for i in before if after[i] != before[i]} == {"aa"}


def test_a_pick_with_no_candidate_fails(answers):
    assert answers("w(a, 0).", "X = #pick(p) { Y, W : w(Y, W) }") == set()
    assert answers("#defined w/1.", "not #pick(p) { Y : w(Y) } = a") == {()}


def test_neither_the_process_nor_the_back_end_nor_the_order_of_rows_matters():
    goal = "n(I), #chance(0.5, c, I, F), X = #pick(p, I) { Y : n(Y) }"
    facts, keys = [f"n(w{i})." for i in range(12)], frozenset("abcdef")
    code = (
        "from folkways.engine.logic import Rulebook;"
        f"book = Rulebook.from_text({' '.join(facts[::-1])!r}, seed=5, backend='pydatalog');"
        f"print(sorted(book.query({goal!r}, F={keys!r})))"
    )
    there = subprocess.check_output(
        [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": "7"}, text=True
    )
    here = sorted(Rulebook.from_text(" ".join(facts), seed=5).query(goal, F=keys))
    assert here
    assert there.strip() == str(here)


def test_equal_keys_are_one_key_and_unequal_ones_are_not():
    game = Primitives(key=lambda each: each.id)
    game.predicate("-", name="n")(lambda: range(40))
    ask = Rulebook.from_text("", primitives=game).prepare("n(I), #chance(0.5, c, I, K)", ["K"])
    groups = [
        [1, 1.0, True, np.int8(1), Fraction(1)],
        [0, -0.0],
        [0.5, Fraction(1, 2), np.float32(0.5)],
        [10**20, 1e20],
        ["1", StrEnum("Word", {"one": "1"}).one],
        [Knight(1), Knight(1.0)],
        [(1, 2), (1.0, 2)],
        *([each] for each in (2**20000, ("ab", "c"), ("a", "bc"), (1,), None, "\ud800", np.inf)),
    ]
    outcomes = [{frozenset(ask(key)) for key in group} for group in groups]
    assert [len(each) for each in outcomes] == [1] * len(groups)
    assert len(set().union(*outcomes)) == len(groups)


@pytest.mark.parametrize("draw", ["#chance(0.5, duel, K)", "X = #pick(duel) { Y : Y = K }"])
def test_an_object_with_no_key_is_refused(book_of, draw):
    book = book_of(f"\nwins(K) :- {draw}.")
    with pytest.raises(
        RuleError, match=r"`duel` cannot depend on a `Knight`.*no stable key"
    ) as info:
        book.query("wins(K)", K=Knight(1))
    assert (info.value.line, info.value.problems[0].span.text) == (2, "duel")


def test_a_computed_probability_may_be_anything(book_of):
    book = book_of("")
    for probability, holds, note in [
        (60, True, "a probability of 60 always does"),
        (-1, False, "a probability of -1 never does"),
        ("high", False, "high is not a probability"),
        (np.nan, False, "nan is not a probability"),
    ]:
        told = book.why("#chance(P, c)", P=probability)
        assert (told.holds, told.steps[0].note) == (holds, note)


def test_a_seed_is_a_whole_number():
    with pytest.raises(InputError, match="seed"):
        Rulebook.from_text("", seed="five")


def test_an_explanation_gives_the_roll(book_of):
    book = book_of("dies(E) :- #chance(0.6, lethal, E). lives(E) :- not #chance(0.6, lethal, E).")
    outcomes = set()
    for event in range(12):
        told = book.why("dies(E)", E=event)
        (step,) = [each for each in told.walk() if each.kind == "chance"]
        roll = float(step.note.removeprefix("rolled ").partition(",")[0])
        verb = "came up" if told else "did not come up"
        assert step.text == f"#chance(0.6, lethal, {event}) {verb}"
        assert step.holds == told.holds == (roll < 0.6)
        assert book.query("#chance(P, lethal, E)", P=roll + 0.001, E=event)
        assert not book.query("#chance(P, lethal, E)", P=roll - 0.001, E=event)
        assert step.note in str(told)
        assert step.note in str(opposite := book.why("lives(E)", E=event))
        assert (opposite if told else told).tooltip() == "Needs: luck"
        outcomes.add(told.holds)
    assert outcomes == {True, False}


def test_an_explanation_gives_the_odds(book_of):
    book = book_of(
        "likes(ann, bob, -10). likes(ann, cy, -30). likes(ann, dee, 5). likes(bob, ann, 1)."
        "blames(P, X) :- X = #pick(blame, P) { Y, -V : likes(P, Y, V) }."
    )
    ((chosen,),) = book.query("blames(ann, X)")
    (step,) = book.why("blames(ann, X)").steps[0].steps
    assert step.text == f"#pick(blame, ann) {{ Y, -V : likes(ann, Y, V) }} is {chosen}"
    assert step.note == "from cy (75%), bob (25%)"
    assert [row.args[0] for row in step.steps] == [chosen]
    assert f"is {chosen}, needs dee" in str(book.why_not("blames(ann, dee)"))
    assert "no candidate with a weight above 0" in str(book.why_not("blames(bob, _)"))


def test_a_host_forces_a_draw_without_recompiling(backend):
    host = Host(seed=3)
    book = numbered(WEIGHTS, 30, backend=backend, host=host)
    hit, pick = "n(I), #chance(0.5, hit, I)", "n(I), X = #pick(p, I) { Y, W : w(Y, W) }"
    hits, picks = book.prepare(hit), book.prepare(pick)
    free = set(hits()), set(picks())
    assert free[0] == set(numbered("", 30, seed=3).query(hit))
    for outcome in (True, False):
        host.forced["hit"] = outcome
        assert len(hits()) == 30 * outcome
        assert book.why("#chance(0.5, hit, 1)").steps[0].note == "forced"
    assert set(picks()) == free[1]
    host.forced["p"] = "a"
    assert {row.X for row in picks()} == {"a"}
    assert "forced, from c (62.5%), b (25%), a (12.5%)" in str(book.why(pick))
    host.forced["p"] = "z"
    assert "the forced z is no candidate" in str(book.why(pick))
    del host.forced["hit"]
    assert (set(hits()), set(picks())) == free
