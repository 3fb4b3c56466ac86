"""Rules that are long, deep or nested. A budget of steps shows that the work is linear."""

import runpy
from pathlib import Path

import pytest

from folkways.engine.logic import Rulebook

CLIFFS = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "cliffs.py"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("shape", "full"), CLIFFS["SHAPES"], ids=lambda each: getattr(each, "__name__", "")
)
def test_work_grows_with_the_job(shape, full):
    size = min(full, 4_000)
    rules, game, goal, expected = shape(size)
    assert (
        len(Rulebook.from_text(rules, primitives=game, budget=200 * size).query(goal)) == expected
    )


def nested(depth, wrap, innermost):
    return innermost if depth == 0 else wrap(depth, nested(depth - 1, wrap, innermost))


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (nested(30, lambda n, inner: f"not (e(X, Y{n}), {inner})", "X = 1"), {1}),
        (nested(30, lambda n, inner: f"(X = 0 or e(X, Y{n}), {inner})", "X = 1"), {1}),
        (nested(30, lambda n, inner: f"#count {{ Y{n} : e(X, Y{n}), {inner} }} = 1", "X = 1"), {1}),
        (", ".join(f"X != {n}" for n in range(2, 250)), {1}),
        (", ".join(f"(e(X, Y{n}) or e(Y{n}, X)), Y{n} > 1" for n in range(60)), {1}),
        (" + ".join(["X"] * 150) + " = 300", {2}),
    ],
    ids=["not", "or", "aggregates", "tests", "choices", "sum"],
)
def test_bodies_past_pythons_own_limits(answers, body, expected):
    assert answers(f"e(1, 2). e(2, 1). p(X) :- e(X, _), {body}.", "p(X)") == expected


def test_a_long_body_around_a_recursive_call(answers):
    before = ", ".join(f"e(A{n}, A{n + 1})" for n in range(30))
    after = ", ".join(f"e(B{n}, B{n + 1})" for n in range(31))
    rules = f"e(1, 2). e(2, 1). p(1, 1). p(A0, B31) :- {before}, p(A30, B0), {after}."
    assert answers(rules, "p(1, Y)") == {1, 2}
