"""What the budget counts, and the running total of it."""

import itertools
import sys
import threading

import pytest

from folkways.engine.logic import Primitives, Rulebook, RuleError
from folkways.engine.logic.limits import stack_room


def counting(size):
    game = Primitives()
    game.predicate("-", name="n")(lambda: range(size))
    return game


def test_spent_adds_up_every_query_across_reloads_and_profiles(book_of):
    book = book_of("", primitives=counting(100))
    ask = book.prepare("n(X)")
    assert book.spent == 0
    ask()
    once = book.spent
    assert once >= 100
    book.reload(source="other.")
    ask()
    assert book.spent == 2 * once
    with book.profile():
        ask()
    assert book.spent >= 2 * once + 100


def test_spent_is_in_the_units_of_the_budget(book_of):
    book = book_of("", primitives=counting(100))
    book.query("n(X)")
    assert book_of("", primitives=counting(100), budget=book.spent).query("n(X)")
    short = book_of("", primitives=counting(100), budget=book.spent - 1)
    with pytest.raises(RuleError, match="budget"):
        short.query("n(X)")
    assert short.spent == book.spent


def test_spent_includes_the_queries_that_a_primitive_makes(book_of):
    game = counting(1000)
    game.function(lambda: len(book.query("n(X)")), name="size")
    book = book_of("", primitives=game)
    book.query("n(X)")
    once = book.spent
    book.query("N = size()")
    assert 2 * once <= book.spent < 3 * once


def test_a_thread_keeps_its_stack_room_when_an_earlier_one_finishes():
    limit, entered, leave = sys.getrecursionlimit(), threading.Event(), threading.Event()

    def earlier():
        with stack_room(100):
            entered.set()
            leave.wait()

    thread = threading.Thread(target=earlier)
    thread.start()
    entered.wait()
    with stack_room(5000):
        leave.set()
        thread.join()
        assert sys.getrecursionlimit() == limit + 5000
    assert sys.getrecursionlimit() == limit


def endless():
    game = Primitives()
    game.predicate("-", name="nat")(itertools.count)
    game.predicate("+-", name="above")(lambda low: itertools.count(low + 1))
    game.predicate("-", name="vast")(lambda: range(10**30))
    game.predicate("--", name="twice")(lambda: ((n, n) for n in itertools.count()))
    return game


@pytest.mark.parametrize("ask", ["query", "why", "why_not"])
@pytest.mark.parametrize(
    "goal",
    [
        "nat(-1)",
        "k(X), not nat(X)",
        "k(X), above(X, X)",
        "above(0, _), above(1, 0), k(X), nat(X), X < 0",
        "vast(word)",
        "twice(1, 2)",
        "N = #max { X : nat(X) }",
        "N = #max { X : vast(X) }",
    ],
)
def test_an_endless_primitive_stops_at_the_budget(book_of, ask, goal):
    book = book_of("k(1). k(-1).", primitives=endless(), budget=5_000)
    with pytest.raises(RuleError, match="used up the query's budget of 5,000"):
        getattr(book, ask)(goal)


def test_an_endless_primitive_answers_for_a_value_that_it_reaches(book_of):
    book = book_of("k(1). k(2000).", primitives=endless(), budget=10_000)
    assert book.query("nat(5), above(5, 7), twice(3, 3)")
    assert book.query("k(X), not nat(X)") == []
    assert book.why("nat(5)")


def test_a_near_miss_is_explained_without_reading_an_endless_primitive_to_its_end(book_of):
    book = book_of("#defined k/1.\np(X) :- nat(-1), k(X).", primitives=endless(), budget=5_000)
    assert "k(1)" in book.why_not("p(1)").text()


def test_derivations_from_an_endless_primitive_stop_at_the_budget(book_of):
    book = book_of("", primitives=endless(), budget=5_000)
    for given, values in ((), ()), ((0,), (-1,)):
        with pytest.raises(RuleError, match="budget"):
            book.derivations("nat", given=given)(*values)


TUPLES = """a(A) :- A = #all { I : n(I) }.
    b(B) :- a(A), B = #all { I, A : n(I) }.
    c(C) :- b(B), C = #all { I, B : n(I) }.
    copies(B, I) :- b(B), n(I).
    best(M) :- b(B), M = #argmax { B, I : n(I) }.
"""


@pytest.mark.parametrize("goal", ["c(_)", "copies(B, I)", "best(M)"])
def test_a_tuple_is_charged_by_its_size(book_of, goal):
    # `b` holds 200 * 200 values, and each goal goes through it 200 times, in few turns of a loop.
    book_of(TUPLES, primitives=counting(200), budget=700_000).query("b(B)")
    with pytest.raises(RuleError, match="budget"):
        book_of(TUPLES, primitives=counting(200), budget=700_000).query(goal)


def test_a_wide_row_costs_more_than_a_narrow_one():
    row = ", ".join(["X"] * 60)
    book = Rulebook.from_text(f"wide({row}) :- n(X).", primitives=counting(100))
    book.relation("wide")()
    assert book.spent >= 60 * 100


def test_recursion_is_charged_for_rows_as_it_queues_them():
    drawn = itertools.count()
    game = Primitives()
    game.predicate("-", name="n")(lambda: drawn)
    book = Rulebook.from_text("p(X) :- n(X). p(X) :- p(Y), X = Y.", primitives=game, budget=100_000)
    with pytest.raises(RuleError, match="budget"):
        book.query("p(X)")
    assert next(drawn) < 100_000 / 10


def shuffling(arity):
    """Rules that pass the given arguments to every set of positions, and a goal that gives half."""
    names = [f"V{place}" for place in range(arity)]
    head, ones = ", ".join(names), ["1"] * arity
    rules = f"""p({", ".join(ones)}).
        p({head}) :- p({", ".join(names[1:] + names[:1])}).
        p({head}) :- p({", ".join([names[1], names[0], *names[2:]])})."""
    return rules, f"p({', '.join(ones[: arity // 2] + names[arity // 2 :])})"


def test_rules_that_shuffle_a_few_arguments_are_answered(book_of):
    rules, goal = shuffling(8)
    assert book_of(rules).query(goal) == [(1, 1, 1, 1)]


@pytest.mark.parametrize("arity", [16, 64])
def test_rules_that_shuffle_too_many_are_refused_and_leave_the_book_usable(book_of, arity):
    rules, goal = shuffling(arity)
    book = book_of(rules)
    with pytest.raises(RuleError, match="too many ways to plan") as caught:
        book.query(goal)
    assert caught.value.line in (2, 3)
    assert book.query(f"p({', '.join(['1'] * arity)})")
