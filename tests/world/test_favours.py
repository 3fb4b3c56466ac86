"""Favours skip those who cannot owe any, and must accrue as if everyone were asked."""

from contextlib import suppress
from random import Random

import pytest
from world.towns import mod

from folkways.engine import InputError, Primitives, RuleError
from folkways.worldgen import create_society

RULES = [
    "owes(A, B, 9) :- valence(A, B) >= 10.",
    "owes(A, B, 9) :- valence(B, A, V), V * 2 > 10, knows(A, B).",
    "owes(A, B, 9) :- link(A, B, friend), not jailed(B).",
    "owes(A, B, 9) :- link(A, C, friend), link(C, B, friend).",
    "owes(A, B, 9) :- knows(A, B), today(D), mod(D, 3) = 0.",
    "owes(A, B, 9) :- knows(A, B), rich(A).",
]
PEOPLE = [f"p{n}" for n in range(7)]


def society_of(folder, rule, rich):
    game = Primitives()
    game.predicate("+", name="rich")(lambda who: who in rich)
    text = f"#state jailed(person). favour_interval(2). {rule}"
    text += " action(kill). dies(E, P) :- event(E, kill, _, P, _)."
    return create_society(mod(folder, text), people=PEOPLE, primitives=game)


@pytest.mark.parametrize("rule", RULES)
def test_they_accrue_as_a_plain_query_says(tmp_path, rule):
    rng, rich, accrued = Random(rule), set(), 0
    society = society_of(tmp_path, rule, rich)
    society.warm_up()
    mark = society.checkpoint()
    calls = [
        *[lambda a, b: society.add_history(a, b, rng.choice([-6, 6, 12]), "a deed", days=4)] * 4,
        *[lambda a, b: society.link(a, b, "friend", days=5)] * 4,
        lambda a, b: society.facts.add("jailed", a, days=3),
        lambda a, b: rich.symmetric_difference_update([a]),
        lambda a, b: society.act("kill", a, b),
        lambda a, b: [*map(society.revive, list(society.view.died))],
        lambda a, b: (society.remove(a), society.add(a)),
        lambda a, b: society.rollback(mark) if rng.random() < 0.3 else None,
        lambda a, b: society.reload() if rng.random() < 0.1 else None,
    ]
    for _ in range(100):
        for call in rng.sample(calls, 4):
            with suppress(InputError):
                call(*rng.sample(PEOPLE, 2))
        before = {(a, b): n for a, b, n in society.query("favours(A, B, N)")}
        society.tick()
        due = [p for p in society.people if society.view.numbers[p] % 2 == society.day % 2]
        owed = {(a, row.B) for a in due for row in society.query("owes(A, B, _)", A=a)}
        for a, b, now in society.query("favours(A, B, N)"):
            assert now == min(9, before[a, b] + ((a, b) in owed))
            accrued += now > before[a, b]
    assert accrued > 10


def test_a_fault_waits_for_the_persons_review(tmp_path):
    society = society_of(tmp_path, "owes(A, B, lots) :- knows(A, B).", ())
    society.link("p0", "p2", "friend")
    society.warm_up()
    society.tick()
    with pytest.raises(RuleError, match="argument 3"):
        society.tick()
