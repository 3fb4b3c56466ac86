"""The Python interface: primitives, prepared questions, budgets, faults and profiles."""

import gc
import itertools
import os
import subprocess
import sys
from dataclasses import dataclass

import pytest

from folkways.engine.errors import InputError
from folkways.engine.logic import Primitives, Rulebook, RuleError

NORMS = """violent(assault).
%! {X} avenges {F}
%!says You hurt {F}, {Y}.
retaliates(X, Y) :- kin(X, F), did(Y, Act, F), violent(Act), X != Y.
"""


@pytest.fixture
def kin():
    return {"ann": ["bob", "cy"], "bob": ["ann"], "cy": ["ann"]}


@pytest.fixture
def game(kin):
    game = Primitives()
    game.predicate("+-", name="kin")(lambda person: kin.get(person, ()))
    game.predicate("-+", name="kin")(lambda person: iter(kin.get(person, ())))
    deeds = {"eve": [("assault", "bob"), ("assault", "cy"), ("gift", "ann")]}
    game.predicate("+--", name="did")(lambda actor: deeds.get(actor, ()))
    return game


def test_rows_are_named_and_see_the_objects_as_they_are_now(book_of, game, kin):
    book = book_of(NORMS, primitives=game)
    (row,) = book.query("retaliates(X, Y)", Y="eve")
    assert (row.X, row, row._asdict(), repr(row)) == ("ann", ("ann",), {"X": "ann"}, "Row(X='ann')")
    avengers = book.prepare("retaliates(X, Y)", given=["Y"])
    kin["bob"].append("dan")
    assert sorted(avengers(Y="eve")) == [("ann",), ("dan",)]


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda book: book.query("retaliates(X, Y)"), "give `Y`"),
        (lambda book: book.query("did(A, B, ann)"), r"no mode `--\+`"),
        (lambda book: book.query("violent(A)", B=1), "no variable `B`"),
        (lambda book: book.query("violent(A)", A=[]), "unhashable `list`"),
        (lambda book: book.query(""), "expected a condition"),
        (lambda book: book.query(None), "a goal is text"),
        (lambda book: book.prepare("kin(X, Y)", ["X"])(), "needs `X` given"),
        (lambda book: book.prepare("kin(X, Y)", ["X"])(X=1, Y=2), "prepared for `X`"),
        (lambda book: book.relation("retaliate"), "did you mean `retaliates`"),
    ],
)
def test_a_faulty_question_is_a_rule_error(game, ask, message):
    with pytest.raises(RuleError, match=message):
        ask(Rulebook.from_text(NORMS, primitives=game))


def test_every_form_of_primitive(answers):
    game = Primitives()
    game.predicate("+", name="even")(lambda n: n % 2 == 0)
    game.predicate("", name="daytime")(lambda: True)
    game.predicate("-", name="digit")(lambda: [1, 2, 2, 4])
    game.predicate("--", name="pair")(lambda: ((n, n + 1) for n in range(5)))
    game.predicate("+--", name="split", single=True)(lambda n: divmod(n, 3) if n > 1 else None)

    @game.function
    def half(n, by=2):
        return n // by if n > 2 else None

    assert answers("", "daytime, digit(N), even(N), pair(P, N), not digit(P)", game) == {(4, 3)}
    assert answers("", "digit(N), split(N, 1, R)", game) == {(4, 1)}
    assert answers("", "digit(N), H = half(N)", game) == {(4, 2)}
    assert game.names == ("daytime/0", "digit/1", "even/1", "half/2", "pair/2", "split/3")


@pytest.mark.parametrize(
    "register",
    [
        lambda game: game.predicate("+?"),
        lambda game: game.predicate(lambda x: x),
        lambda game: game.predicate("+-")(lambda x: x),
        lambda game: game.predicate("+-", name="Kin")(lambda x: x),
        lambda game: game.predicate("+-", name="kin")(lambda x: x),
        lambda game: game.predicate("+", name="kin")(lambda x: x),
        lambda game: game.predicate("++", name="near")(lambda x: x),
    ],
)
def test_a_faulty_primitive_is_refused_and_changes_nothing(game, register):
    with pytest.raises(InputError):
        register(game)
    assert game.names == ("did/3", "kin/2")


def test_facts_add_to_a_predicate_and_stand_in_for_a_function(answers, game):
    game.function(len, name="size")
    text = "kin(zed, ann). size(ann, 9). size(7, 1)."
    assert answers(text, "kin(X, ann), N = size(X)", game) == {("bob", 3), ("cy", 2), ("zed", 3)}
    assert answers(text, "A = size(ann), B = size(7)", game) == {(9, 1)}


def test_a_declared_primitive_must_be_supplied_unless_standalone(book_of):
    text = "#primitive member(+, -). in(G, P) :- member(G, P)."
    with pytest.raises(RuleError, match="has not supplied it"):
        book_of(text).query("in(guild, P)")
    assert book_of(text, standalone=True).query("in(G, P)") == []
    game = Primitives()
    game.predicate("-+", name="member")(lambda person: ())
    with pytest.raises(RuleError, match=r"lacks the mode `\+-`"):
        book_of(text, primitives=game)


def test_relations_and_derivations(book_of, game):
    book = book_of(NORMS + "retaliates(sal, eve).", primitives=game)
    assert sorted(book.relation("retaliates", given=(1,))("eve")) == [
        ("ann", "eve"),
        ("sal", "eve"),
    ]
    derived = book.derivations("retaliates", given=(1,))("eve")
    assert sorted((row, origin.line, values) for row, origin, values in derived) == [
        (("ann", "eve"), 4, ("ann", "bob", "eve")),
        (("ann", "eve"), 4, ("ann", "cy", "eve")),
        (("sal", "eve"), 5, ()),
    ]
    _, origin, values = min(derived, key=lambda each: (each[0], each[2]))
    assert origin.says.render(dict(zip(origin.names, values, strict=True))) == "You hurt bob, eve."
    assert book.defines("retaliates", 2) and not book.defines("retaliates", 3)
    assert book.relation("absent", given=(0,), arity=2)("ann") == []


def test_a_footprint_ties_primitives_to_the_head(game):
    text = NORMS + "feud(A, B) :- retaliates(B, A), not did(B, gift, A)."
    uses = Rulebook.from_text(text, primitives=game).footprint("feud")
    assert {(use.name, use.positions, use.constants) for use in uses} == {
        ("kin", (1, None), (None, None)),
        ("did", (0, None, None), (None, None, None)),
        ("did", (1, None, 0), (None, "gift", None)),
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        "n(X + 1) :- n(X).",
        "n(X) :- n(X + 1).",
        "n(X + Y + 1) :- n(X), n(Y).",
        "n(X) :- endless(X).",
        "n(N) :- N = #max { X : endless(X) }.",
        "n(A) :- d(A), d(B), d(C), d(D), A + B + C + D < 0.",
    ],
)
def test_a_runaway_stops_at_the_budget_naming_its_rule(book_of, rules):
    game = Primitives()
    game.predicate("-", name="endless")(lambda: itertools.count())
    game.predicate("-", name="d")(lambda: range(-1, 100))
    book = book_of(f"n(0).\n{rules}", primitives=game, budget=20_000)
    with pytest.raises(RuleError, match="`n` used up the query's budget") as caught:
        book.query("n(5)" if "n(X + 1)." in rules else "n(X)")
    assert caught.value.line == 2
    assert len(book.query("d(X)")) == 101


def test_an_exception_arrives_with_its_rule(book_of):
    game = Primitives()
    game.function(lambda n: 1 // n, name="inverse")
    book = book_of(
        "n(0).\nsmall(X) :- n(X),\n  inverse(X) < 1.\ntop(X) :- small(X).", primitives=game
    )
    with pytest.raises(RuleError, match=r"`inverse` raised ZeroDivisionError.*`small`") as caught:
        book.query("top(X)")
    assert (caught.value.line, caught.value.column) == (3, 3)
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


def test_an_unhashable_object_is_told_how_to_mend(book_of):
    @dataclass
    class Knight:
        name: str

    game = Primitives()
    game.predicate("-", name="knight")(lambda: [Knight("Kay")])
    with pytest.raises(RuleError, match=r"`Knight` with @dataclass\(eq=False\)"):
        book_of("", primitives=game).query("knight(K)")


def test_a_primitive_that_forgets_to_return_is_told_so():
    game = Primitives()
    game.predicate("+-", name="kin")(lambda person: None)
    with pytest.raises(RuleError, match="`kin` returned the wrong shape"):
        Rulebook.from_text("", primitives=game).query("kin(ann, X)")


@pytest.mark.parametrize(
    ("marks", "result", "advice"), [("+-", "farmer", "single=True"), ("++", iter(()), "a bool")]
)
def test_a_result_that_would_be_misread_is_refused(book_of, marks, result, advice):
    game = Primitives()
    game.predicate(marks, name="role")(lambda *given: result)
    with pytest.raises(RuleError, match=advice):
        book_of("", primitives=game).query("role(ann, farm)")


def test_labels_are_short_and_hold_no_address():
    @dataclass(eq=False)
    class Knight:
        name: object
        friends: list

    values = [Knight("Kay", []), Knight(7, []), object(), (0.1 + 0.2, "a"), range(2)]
    labels = ["Kay", "Knight(7)", "<object>", "(0.3, a)", "range(0, 2)"]
    assert list(map(Rulebook.from_text("").label, values)) == labels


def test_a_primitive_may_query_and_an_interrupt_does_no_harm(book_of):
    interrupts = [KeyboardInterrupt]
    game = Primitives()

    @game.function
    def depth(n):
        if n == 0 and interrupts:
            raise interrupts.pop()
        return book.query("deep(N, D)", N=n - 1)[0].D + 1 if n else 0

    book = book_of("deep(N, depth(N)).", primitives=game)
    with pytest.raises(KeyboardInterrupt):
        book.query("deep(3, D)")
    assert book.query("deep(3, D)") == [(3,)]


def test_nested_queries_do_not_refill_the_budget():
    game = Primitives()
    game.function(lambda n: book.query("Y = X + 1", X=n)[0].Y, name="next")
    book = Rulebook.from_text("n(0). n(next(X)) :- n(X).", primitives=game, budget=5_000)
    with pytest.raises(RuleError, match="budget"):
        book.query("n(X)")


def test_a_given_argument_touches_only_what_it_reaches():
    asked = set()
    game = Primitives()
    game.predicate("-", name="node")(lambda: asked.add("all") or range(1000))
    game.predicate("+", name="node")(lambda n: True)
    game.predicate("+-", name="next")(lambda n: asked.add(n) or [n + 1][: n % 10 != 9])
    rules = "t(X, Y) :- node(X), next(X, Y). t(X, Y) :- node(Y), t(X, Z), t(Z, Y)."
    assert len(Rulebook.from_text(rules, primitives=game).query("t(506, Y)")) == 3
    assert asked == {506, 507, 508, 509}


def test_each_branch_of_an_or_can_be_the_way_into_a_predicate(game):
    game.predicate("--", name="kin")(lambda: pytest.fail("everyone was scanned"))
    book = Rulebook.from_text("tie(P, A, B) :- (A = P or B = P), kin(A, B).", primitives=game)
    assert sorted(book.query("tie(bob, A, B)")) == [("ann", "bob"), ("bob", "ann")]


def test_queries_leave_no_cyclic_garbage():
    text = "e(1, 2). e(2, 1). s(X, X) :- e(X, _). s(X, Y) :- e(X, A), s(A, B), e(B, Y)."
    ask = Rulebook.from_text(text).prepare("s(X, Y), N = #count { Z : s(Y, Z) }", given=["X"])
    gc.collect()
    gc.disable()
    try:
        assert ask(X=1) == [(1, 1)]
        assert gc.collect() == 0
    finally:
        gc.enable()


def test_a_profile_counts_rules_and_conditions():
    book = Rulebook.from_text("n(1). n(2). n(3).\nbig(X) :- n(X), X > 1.\nunused(X) :- n(X).")
    ask = book.prepare("big(X)")
    with book.profile() as profile:
        assert ask() == ask() == [(2,), (3,)]
    ask()
    big, unused = profile.rules
    assert (big.calls, big.fired, unused.calls) == (2, 4, 0) and big.seconds > 0
    assert [(each.reached, each.rejected) for each in big.conditions] == [(2, 0), (6, 2)]
    assert "big  <rules>:2" in str(profile)


def test_answers_keep_their_order_in_any_process_and_load_nothing_heavy():
    script = """if True:
        import sys
        from folkways.engine import Rulebook
        facts = " ".join(f"e(n{n}, n{n * 7 % 20}). e(n{n}, n{n * 3 % 20})." for n in range(20))
        rules = "s(X, X) :- e(X, _). s(X, Y) :- e(X, A), s(A, B), (e(Y, B) or e(B, Y))."
        print(Rulebook.from_text(facts + rules).query("s(X, Y), N = #all { Z : s(Y, Z) }"))
        assert not {"numpy", "networkx", "numba", "pyDatalog"} & set(sys.modules)
    """
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": seed}
        )
        for seed in "12"
    }
    assert len(outputs) == 1 and b"Row(X=" in outputs.pop()
