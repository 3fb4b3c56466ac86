import re
from itertools import combinations
from random import Random

import pytest
from traits.specs import load, many, toml

from folkways.engine.errors import SettingError

PLAIN = {name: {} for name in "abcd"}
FIRST_CLINGO_LINE = len(PLAIN) + 3


def personalities(text):
    traits, rng = load(text), Random(1)
    return {traits.draw(rng) for _ in range(400)}


@pytest.mark.parametrize(
    ("clingo", "allowed"),
    [
        (':- has(a), has("B").', lambda p: not {"a", "b"} <= p),
        ("has(c) :- has(a).", lambda p: "a" not in p or "c" in p),
        ("1 { has(a); has(b) } 1.", lambda p: ("a" in p) != ("b" in p)),
        ("ok :- has(a). ok :- has(b).\n:- not ok.", lambda p: p & {"a", "b"}),
        (":- N = #count { T : has(T) }, N > 2.", lambda p: len(p) == 2),
        (":- #count { T : has(T) } > 2147483647. % 4294967299", lambda p: True),
        ("n(46340). :- n(X), has(a), X * X > 0x10.", lambda p: "a" not in p),
        ("has(c) :- #count { T : has(T) } != 2.", lambda p: len(p) == 2 or "c" in p),
        ("n(1..8). { q(X) } :- n(X), #count { Y : q(Y) } != X.", lambda p: True),
        ("x; y. x :- y. y :- x. :- x, has(a).", lambda p: "a" not in p),
        ("{ spare(1..3) }. % café\u00a0", lambda p: True),
        (
            "cost(a, 2; b, 2; c, -1).\n:- #sum { C, T : has(T), cost(T, C) } > 1.",
            lambda p: 2 * len(p & {"a", "b"}) - ("c" in p) <= 1,
        ),
    ],
)
def test_constraints_in_clingo(clingo, allowed):
    every = [*combinations("abcd", 2), *combinations("abcd", 3)]
    assert personalities(toml(PLAIN, clingo)) == {p for p in every if allowed(set(p))}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_impossible_file_names_just_the_lines_that_clash(newline):
    lines = [
        "[traits.monk]",
        'entails = ["pious"]',
        "[traits.pious]",
        'excludes = ["drinker"]',
        "[traits.drinker]",
        "[traits.kind]",
        'excludes = ["drinker"]',
        "[constraints]",
        "clingo = '''",
        ":- has(kind), has(monk).",
        ":- not has(monk).",
        "has(drinker) :- has(monk).",
        "'''",
    ]
    with pytest.raises(SettingError) as error:
        load(newline.join(lines))
    assert re.findall(r"traits\.toml:(\d+)", str(error.value)) == ["2", "4", "11", "12"]
    assert "`pious` excludes `drinker`" in str(error.value)
    assert ":- not has(monk)." in str(error.value)


def test_counts_take_part_in_a_clash():
    with pytest.raises(SettingError, match=r"(?s):1: fewest.*`a` excludes `b`"):
        load(toml({"a": {"excludes": ["b"]}, "b": {}}, fewest=2))


def test_a_trait_that_nobody_can_have_is_a_warning():
    (warning,) = load(toml({**PLAIN, "e": {"entails": ["a", "b", "c"]}}, most=3)).warnings()
    assert "traits.e: nobody can have it" in warning
    assert "at most 3" in warning


def test_names_stay_text():
    names = ['a"). :- trait(_). %', "b\\", "#script (python)", "Über mut"]
    text = toml({name: {} for name in names}, ':- has("über mut"), has("b\\\\").', most=2)
    assert personalities(text) == set(combinations(names, 2)) - {(names[1], names[3])}


@pytest.mark.parametrize(
    ("clingo", "message"),
    [
        ("#script (python)\nprint(1)\n#end.", "`#script` is not allowed"),
        ('#include "other.lp".', "`#include` is not allowed"),
        (":- @f(1) = 1.", "`@f` is not allowed"),
        ("#const n = 3.", "only facts, rules and constraints"),
        (":- has(a)", "full stop"),
        (":- hsa(a).", "did you mean `has/1`"),
        (":- has(é).", "unknown trait `é`"),
        ("trait(e).", "reserved"),
        ("_all_on.", "reserved"),
        (":- 1 / 0 > 1.", "arithmetic is limited"),
        ("p(1..1000000000).", "a range is limited"),
        ("n(0). n(X + 1) :- n(X).", "must be a name, a number or a variable"),
        ("n(0). n(f(X)) :- n(X).", "must be a name, a number or a variable"),
        ("n(0). n(Y) :- n(X), Y = X + 1.", "`Y` must also appear"),
        ("n(N) :- N = #count { X : n(X) }.", "`N` must also appear"),
        (":- 0 < X < 1000000000.", "`X` must also appear"),
        ("p(1..9). :- S = #sum { X : p(X) }, p(S).", "only `#count`"),
        ("p(1..99). q(X) :- p(X). :- q(A), q(B), q(C), q(D).", "could expand past"),
        ("p(" + "(1;2), " * 40 + "1).", "too many alternatives"),
        ("p((" + "1;" * 900 + "1), " + "1," * 900 + "1).", "too many alternatives"),
        (":- " + "-" * 15_000 + "1 > 2.", "nested more than"),
        ("c(a;b). :- #sum { 2000000000, T : has(T), c(T) } > 2000000001.", "too large"),
        (":- #count { T : has(T) } < 4294967299.", "`4294967299` is too large"),
        ("cost(é, -0x100000003).", "`0x100000003` is too large"),
        (":- #count { T : has(T) } < 65536 * 65536 + 3.", "may be too large"),
        ("n(1; 46341). :- n(X), X * X < 0.", "`(X*X)` may be too large"),
        ("n(-9). :- #sum { X * 300000000 : n(X) } > 0.", "may be too large"),
        (":- N = #count { T : has(T) }, N * 1000000000 < 0.", "may be too large"),
        ("p(2147483646..2147483647).", "a range must end below"),
        ("n(1..300). q(X) :- n(X), #count { Y : q(Y) } != X.", "what it derives itself"),
        ("n(1..600). { q(X) } :- n(X), r. r :- { q(Y) : n(Y) } != 9.", "what it derives itself"),
        ("n(-99..99). q(X) :- n(X), #sum { Y : q(Y) } > X.", "what it derives itself"),
        ("n(1..99). r(X) :- q(X). q(X) :- n(X), r(Y) : q(Y).", "what it derives itself"),
        ("n(1..1000). m(1..60). in(P, H) : n(H) :- m(P).", "this many alternatives"),
        (
            "p(1..13). h(1..12). in(P, H) : h(H) :- p(P). w :- in(P, H), in(Q, H), P < Q."
            "in(P, H) :- w, p(P), h(H). :- not w.",
            "alternatives that derive each other",
        ),
        (
            "p(1..14). h(1..13). 1 { in(P, H) : h(H) } 1 :- p(P). :- in(P, H), in(Q, H), P < Q.",
            "simplify the constraints",
        ),
    ],
    ids=lambda text: text[:30],
)
def test_faulty_or_runaway_clingo_is_refused_with_its_line(clingo, message):
    with pytest.raises(SettingError) as error:
        load(toml(PLAIN, clingo))
    assert str(error.value).startswith(f"traits.toml:{FIRST_CLINGO_LINE}: ")
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("traits", "message"),
    [
        ({"kind": {}, "mean": {"excludes": ["knid"]}}, ":3: .*did you mean `kind`"),
        ({"kind": {}, "Kind ": {}}, "same name as `kind`"),
        ({"kind": {"excludes": ["kind"]}}, "lists itself"),
        ({"kind": {"weight": -1}}, ":2: traits.kind.weight"),
        ({"kind": {"exclude": []}}, "did you mean `excludes`"),
        ({"": {}}, "printable"),
        (many(1010), "1000"),
    ],
)
def test_faulty_fields(traits, message):
    with pytest.raises(SettingError, match=message):
        load(toml(traits))
