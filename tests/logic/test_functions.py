"""The built-in functions, and how they give way to a user's names."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import inf, nan

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from folkways.engine.logic import Primitives, Rulebook, RuleError
from folkways.engine.logic.parse import parse_given
from folkways.engine.logic.source import whole

VALUES = {
    "abs(2 - 5)": 3,
    "abs(0.5)": 0.5,
    "min(3, 1.5)": 1.5,
    "max(1, 7, -9, 2)": 7,
    "max(0, min(140, 100))": 100,
    "floor(2.9)": 2,
    "floor(-2.1)": -3,
    "round(2.5)": 3,
    "round(-2.5)": -3,
    "round(0.49999999999999994)": 0,
    "round(2.675, 2)": 2.68,
    "round(1250, -2)": 1300,
    "round(0.1, 1e9)": 0.1,
    "round(5, -1e9)": 0,
    "round(1e22) - 10000000000000000000000": 0,
    "mod(9, 7)": 2,
    "mod(-1, 7)": 6,
    "mod(5.5, 2)": 1.5,
    'concat("Sir ", ann, 2)': "Sir ann2",
    'concat(2.0, " ", 0.1 + 0.2, " ", 1e20)': "2 0.3 1" + "0" * 20,
}
UNDEFINED = [
    "abs(ann)",
    "min(1, ann)",
    "max(ann, bob)",
    'floor("2")',
    "round(1.25, 0.5)",
    "round(1.7e308, -308)",
    "mod(1, 0)",
    'mod("%d", 1)',
    "concat(a, #all { N : N = 1 })",
]


def test_each_function_gives_its_value(book_of):
    book = book_of("")
    found = {term: book.query(f"X = {term}")[0].X for term in VALUES}
    assert found == VALUES
    assert [*map(type, found.values())] == [*map(type, VALUES.values())]


def test_an_undefined_function_fails_its_condition(book_of):
    book = book_of("")
    for term in UNDEFINED:
        assert book.query(f"X = {term}") == [], term
        assert book.query(f"not {term} = 0") == [()], term
        assert "is undefined" in str(book.why_not(f"X = {term}")), term
    for odd in (nan, inf, None, 1j, 10**400):
        for term in ("min(A, 1)", "max(1, A)", "floor(A)", "round(A)", "concat(a, A)"):
            assert book.query(f"X = {term}", A=odd) == []


def test_equal_numbers_give_equal_results():
    book = Rulebook.from_text("")
    for term in ("round(A, 1)", "floor(A)", "concat(A, a)", "max(A, 0)"):
        for same in ([0.25, Fraction(1, 4), Decimal("0.25"), np.float32(0.25)], [1, 1.0, True]):
            assert len({book.query(f"X = {term}", A=each)[0] for each in same}) == 1


ROUNDED = Rulebook.from_text("").prepare("X = round(A, D)", given=["A", "D"])


@settings(derandomize=True, deadline=None)
@given(st.integers(-(10**9), 10**9), st.integers(-3, 3))
def test_rounding_is_that_of_decimal_digits(thousandths, digits):
    unit = 10 ** (3 - digits)
    nearest = (2 * abs(thousandths) + unit) // (2 * unit) * unit * (-1 if thousandths < 0 else 1)
    assert ROUNDED(thousandths / 1000, digits) == [(nearest / 1000,)]


def test_concat_labels_an_object(answers):
    @dataclass(eq=False)
    class Knight:
        called: str

    game = Primitives(label=lambda each: each.called)
    assert answers("", 'T = concat("Sir ", K)', game, K=Knight("Kay")) == {"Sir Kay"}


def test_text_stops_doubling_at_its_limit(answers):
    lengths = map(len, answers("s(a). s(concat(X, X)) :- s(X).", "s(X)"))
    assert sorted(lengths) == [2**n for n in range(14)]


def test_long_text_is_charged_to_the_budget(book_of):
    rules = f'n(1). n(N + 1) :- n(N), N < 100. s(concat("{"x" * 8000}", N)) :- n(N).'
    assert len(book_of(rules, budget=400_000).query("s(X)")) == 100
    with pytest.raises(RuleError, match="budget"):
        book_of(rules, budget=100_000).query("s(X)")


def test_a_users_name_takes_over(book_of):
    assert book_of("max(1, 2, own).").query("X = max(1, 2)") == [("own",)]
    assert book_of("floor(X, 0) :- X > 0.").query("X = floor(5)") == [(0,)]
    assert book_of("#state round(word) -> number = 9.").query("X = round(a)") == [(9,)]
    assert book_of("#primitive mod(+, +, -).", standalone=True).query("X = mod(3, 2)") == []
    fact = parse_given(whole("<given>", "floor(ann) = 3"))
    assert book_of("up(P) :- floor(P) > 2.", given=[fact]).query("up(ann)") == [()]
    game = Primitives()
    game.function(lambda a, b: "the game's", name="min")
    assert book_of("", primitives=game).query("X = min(1, 2)") == [("the game's",)]
    with pytest.raises(RuleError, match="`floor/1` takes 1 argument"):
        book_of("floor(cellar). low(X) :- floor(X) < 1.")


def test_a_function_is_explained_as_it_was_written(book_of):
    book = book_of("cash(ann, 47). tax(P, T) :- cash(P, C), T = max(floor(C / 10), -C), T > 9.")
    lines = [line.split("   ")[-1].strip() for line in str(book.why_not("tax(ann, _)")).split("\n")]
    assert "ok  4 = max(floor(47 / 10), -47)" in lines
    assert "round(2.4) is 2, needs 3" in str(book.why_not("3 = round(2.4)"))


def test_abs_takes_a_variable_that_the_caller_gives():
    book = Rulebook.from_text("limit(3).  far(X) :- limit(Most), abs(X) > Most.")
    assert [bool(book.query("far(X)", X=x)) for x in (-4, -3, 3, 4)] == [True, False, False, True]
