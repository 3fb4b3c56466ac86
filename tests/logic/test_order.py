"""Neither the order of conditions nor that of rows changes an answer."""

from decimal import Decimal
from itertools import permutations

import pytest

from folkways.engine.logic import Primitives


def listing(values):
    game = Primitives()
    game.predicate("-", name="v")(lambda: values)
    return game


@pytest.mark.parametrize(
    ("number", "term", "expected"),
    [
        (2**53, "X + 1", 2**53 + 1),
        (2**53, f"{2**53 + 1} - X", 1),
        (2**27 + 1, "X * X", 2**54 + 2**28 + 1),
        (3, f"{3 * (2**53 + 1)} / X", 2**53 + 1),
        (2**53, "#sum { V : V = X or V = 1 }", 2**53 + 1),
    ],
)
def test_an_integer_and_its_equal_float_give_one_result(answers, number, term, expected):
    for body in "i(X), f(X)", "f(X), i(X)":
        rules = f"i({number}). f({number}.0). p(Y) :- {body}, Y = {term}."
        assert answers(rules, "p(Y)") == {expected}


@pytest.mark.parametrize(
    ("values", "total"),
    [
        ((2.0**1023, 1.5 * 2.0**1023, -(2.0**1023)), 1.5 * 2.0**1023),
        ((2**53 + 1, -(2**53), 0.5), 1.5),
    ],
)
def test_a_sum_is_exact_in_any_order(answers, values, total):
    for each in permutations(values):
        assert answers("", "N = #sum { X : v(X) }", listing(each)) == {total}


def test_a_sum_of_decimals_rounds_one_way_in_any_order(answers):
    orders = permutations(map(Decimal, ("1e30", "1", "-1e30")))
    totals = [answers("", "N = #sum { X : v(X) }", listing(each)) for each in orders]
    assert totals[0] and totals == [totals[0]] * 6


@pytest.mark.parametrize("values", [(None, 1), (1, None)])
def test_an_aggregate_that_picks_none_fails_and_says_so(book_of, values):
    book = book_of("", primitives=listing(values))
    for goal in "N = #argmax { X, 1 : v(X) }", "N = #argmin { X, 1 : v(X) }":
        assert book.query(goal) == []
        assert "has no value" in book.why(goal).text()
    assert book.query("N = #max { X : v(X) }") == [(1,)]
