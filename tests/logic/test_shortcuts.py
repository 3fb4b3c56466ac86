"""The compiler's shortcuts change no answer, fault or budget that a user can see."""

import random
from decimal import ROUND_HALF_UP, Decimal
from types import SimpleNamespace

import pytest

from folkways.engine.logic import Primitives, Rulebook, RuleError


class Thing(SimpleNamespace):
    __hash__, __eq__ = object.__hash__, object.__eq__


def test_a_function_that_only_reads_an_attribute_sees_each_change(book_of):
    ann, bob = (Thing(likes=[], debts={}, home=Thing(street=n), fuel=0, v0=n) for n in (1, 2))
    game = Primitives()
    game.predicate("+-", name="likes")(lambda who: who.likes)
    game.predicate("++", name="likes")(lambda who, other: other in who.likes)
    game.predicate("+--", name="owes")(lambda who: who.debts.items())
    game.function(lambda who, other: who.debts.get(other), name="debt")
    game.function(lambda who: who.home.street, name="street")
    game.function(lambda who: who.fuel, name="fuel")
    game.function(lambda who: who.v0, name="number")
    book = book_of("", primitives=game)
    goal = "likes(P, Q), not likes(Q, P), owes(P, R, N), S = street(Q) + debt(P, R) + fuel(P)"
    ask = book.prepare(f"{goal}, number(Q) = 2", "P")
    assert ask(P=ann) == []
    ann.likes, ann.debts = (bob,), {bob: 10}
    assert ask(P=ann) == [(bob, bob, 10, 12)]
    ann.likes, ann.fuel = iter([bob]), 100
    assert ask(P=ann) == [(bob, bob, 10, 112)]
    ann.likes, bob.likes = [bob], {ann}
    assert ask(P=ann) == []


def test_a_fault_in_reading_an_attribute_is_placed_at_its_condition(book_of):
    game = Primitives()
    game.predicate("+-", name="likes")(lambda who: who.likes)
    ask = book_of("\nfond(P, Q) :- likes(P, Q).", primitives=game).prepare("fond(P, Q)", "P")
    with pytest.raises(RuleError, match="letter by letter"):
        ask(P=Thing(likes="bob"))
    assert ask(P=Thing(likes=["bob"])) == [("bob",)]
    with pytest.raises(RuleError, match="likes") as caught:
        ask(P=Thing())
    assert (caught.value.line, caught.value.column) == (2, 15)
    assert type(caught.value.__cause__) is AttributeError


def test_an_attribute_that_never_ends_stops_at_the_budget():
    game = Primitives()
    game.predicate("+-", name="likes")(lambda who: who.likes)
    book = Rulebook.from_text("", primitives=game, budget=5_000)
    for endless in range(10**9), range(10**30), iter(int, 1):
        with pytest.raises(RuleError, match="budget"):
            book.query("likes(P, Q), Q < 0", P=Thing(likes=endless))


def test_answers_from_facts_alone_follow_a_reload(book_of):
    rules = """
        grave(A, W) :- W = #max { N : listed(A, N) }.
        grave(A, 5) :- rough(A), not listed(A, _), not mild(A), A != shove.
        rough(slap). rough(kick). rough(nudge). mild(nudge).
    """
    book = book_of(rules + "listed(kick, 7). listed(kick, 9).")
    ask = book.prepare("rough(A), grave(A, W)")
    for _ in range(2):
        assert set(ask()) == {("slap", 5), ("kick", 9)}
    book.reload(source=rules + "listed(slap, 1).")
    assert set(ask()) == {("slap", 1), ("kick", 5)}


def test_a_profile_counts_rules_that_would_be_folded_or_left_out():
    rules = "#defined never/1.\nall(X) :- one(X).\nall(X) :- never(X), one(X).\none(1)."
    book = Rulebook.from_text(rules)
    with book.profile() as profile:
        assert book.query("all(X)") == [(1,)]
    assert [(each.calls, each.fired) for each in profile.rules] == [(1, 1), (1, 0)]


def test_a_long_question_keeps_the_values_of_its_rules_apart(answers):
    facts = " ".join(f"e({n}, {(n * 7 + 3) % 40}). e({n}, {n // 2})." for n in range(40))
    rules = " ".join(
        f"p(X, {n}, Z) :- e(X, Y), e(Y, W), W + {n} > X, e(W, Z), not (e(Z, V), V * 2 = {n})."
        for n in range(40)
    )
    after = {n: {(n * 7 + 3) % 40, n // 2} for n in range(40)}
    expected = {
        (n, z)
        for n in range(40)
        for y in after[21]
        for w in after[y]
        for z in after[w]
        if w + n > 21 and n / 2 not in after[z]
    }
    assert answers(f"{facts} {rules}", "p(X, N, Z)", X=21) == expected


def test_rounding_goes_by_the_number_as_it_is_written():
    rng, ask = random.Random(5), Rulebook.from_text("").prepare("R = round(X, D)", ["X", "D"])
    for _ in range(3_000):
        number = rng.randint(-(10 ** rng.randint(1, 14)), 10**6) / rng.choice([1, 3, 200, 2_000])
        digits = rng.randint(0, 7)
        exact = Decimal(repr(number)).quantize(Decimal(10) ** -digits, ROUND_HALF_UP)
        assert ask(X=number, D=digits) == [(float(exact),)]


def test_a_pick_with_a_dear_test_takes_the_best_of_those_that_pass():
    facts = " ".join(f"e({n}, {n * k % 31})." for n in range(31) for k in (2, 3, 5, 7, 11))
    rules = f"""{facts}
        near(X, W) :- e(X, Y), e(Y, Z), e(Z, V), V + 1 = W.
        late(X, C) :- e(X, _), C = #pick(fate, X) {{ Y, Y + 1 : e(Y, _), not near(Y, X) }}.
        far(X, Y) :- e(X, _), e(Y, _), not near(Y, X).
        early(X, C) :- e(X, _), C = #pick(fate, X) {{ Y, Y + 1 : far(X, Y) }}.
    """
    for seed in range(3):
        book = Rulebook.from_text(rules, seed=seed)
        picked = set(book.query("late(X, C)"))
        assert picked == set(book.query("early(X, C)"))
        assert len({choice for _, choice in picked}) > 5
    book.host.forced["fate"] = 30
    assert set(book.query("late(X, C)")) == set(book.query("early(X, C)")) != picked


@pytest.mark.parametrize(("kind", "sign"), [("argmax", -1), ("argmin", 1)])
def test_an_extreme_takes_the_best_of_the_rows_that_pass_its_tests(answers, kind, sign):
    rng = random.Random(2)
    scores = {(group, n): rng.randint(0, 5) for group in range(20) for n in range(12)}
    barred = {key for key in scores if rng.random() < 0.6}
    facts = [f"score({group}, {n}, {score})." for (group, n), score in scores.items()]
    facts += [f"barred({group}, {n})." for group, n in sorted(barred)]
    rule = (
        f"best(G, B) :- score(G, 0, _), B = #{kind} {{ N, S : score(G, N, S), not barred(G, N) }}."
    )
    ranking = sorted(scores.keys() - barred, key=lambda key: (sign * scores[key], key))
    expected = set(dict(reversed(ranking)).items())
    assert answers("\n".join([*facts, rule]), "best(G, B)") == expected
