import os
import subprocess
import sys
from collections import Counter
from importlib.resources import files
from math import prod, sqrt
from random import Random
from statistics import mean, stdev

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from traits.specs import is_legal, legal, load, many, toml

from folkways.engine.errors import InputError, SettingError
from folkways.worldgen.traits import Traits

SMALL = {
    "kind": {"excludes": ["cruel"]},
    "cruel": {},
    "gossip": {"entails": ["sociable"]},
    "sociable": {"excludes": ["loner"]},
    "loner": {},
    "pious": {},
    "brave": {},
}
# One proposal in some thousands meets this, so nearly every draw is steered by clingo.
TIGHT = "core(t2; t4; t6; t8).\n:- #count { T : has(T), core(T) } < 2."


def assert_fits(seen, odds):
    """Pearson's chi-squared, within four standard deviations of its mean."""
    assert set(seen) == set(odds)
    scale = sum(seen.values()) / sum(odds.values())
    statistic = sum((seen[key] - odd * scale) ** 2 / (odd * scale) for key, odd in odds.items())
    assert statistic < len(odds) + 4 * sqrt(2 * len(odds))


@pytest.mark.parametrize("weight", [1, 7])
def test_equal_weights_are_uniform_over_the_legal_personalities(weight):
    traits = load(toml({name: {**t, "weight": weight} for name, t in SMALL.items()}, fewest=1))
    rng = Random(1)
    seen = Counter(traits.draw(rng) for _ in range(30_000))
    assert_fits(seen, dict.fromkeys(legal(SMALL, 1, 3), 1))


def test_a_weight_multiplies_the_odds():
    spec = {**SMALL, "pious": {"weight": 3}, "brave": {"weight": 0.5}, "odd": {"weight": 0}}
    traits, rng = load(toml(spec)), Random(2)
    odds = {p: prod(spec[name].get("weight", 1) for name in p) for p in legal(spec, 2, 3)}
    assert_fits(Counter(traits.draw(rng) for _ in range(30_000)), odds)


@pytest.mark.slow
def test_a_space_too_large_to_list_has_the_same_odds():
    spec = many(60)
    spec["t5"]["weight"] = 4
    everything = legal(spec, 2, 3)
    assert len(everything) > 20_000

    def kind(personality):
        return len(personality), "t5" in personality, "t2" in personality

    odds = Counter()
    for personality in everything:
        odds[kind(personality)] += 4 if "t5" in personality else 1
    del odds[2, True, True]  # Too rare for the test's approximation.
    traits, rng = load(toml(spec)), Random(3)
    seen = Counter(kind(traits.draw(rng)) for _ in range(30_000))
    del seen[2, True, True]
    assert_fits(seen, odds)


@pytest.mark.slow
@pytest.mark.parametrize("clingo", ["", ":- has(t1), has(t3).", TIGHT])
def test_two_hundred_traits_stay_legal_varied_and_free_of_earlier_draws(clingo):
    spec = many(200)
    text = toml(spec, clingo, fewest=3, most=4)
    traits = load(text)
    drawn = [traits.draw(Random(seed)) for seed in range(100)]
    assert all(is_legal(spec, p) and 3 <= len(p) <= 4 for p in drawn)
    if clingo == TIGHT:
        assert all(len({"t2", "t4", "t6", "t8"} & set(p)) >= 2 for p in drawn)
    assert len(set(drawn)) >= 95
    assert len(set().union(*drawn)) >= 80
    fresh = load(text)
    assert [fresh.draw(Random(seed)) for seed in range(99, 79, -1)] == drawn[:79:-1]


def test_inheritance_in_a_large_space_sees_through_clingo_constraints():
    hidden = "1 { mood(a; b) } 1.\n:- has(t1), mood(a).\n:- has(t3), mood(b)."
    traits, rng = load(toml(many(200), hidden, inherited=3)), Random(1)
    for _ in range(50):
        child = set(traits.draw(rng, [["t1", "t5"], ["t3"]]))
        assert "t5" in child
        assert len(child & {"t1", "t3"}) == 1


def test_draws_are_the_same_in_every_process(tmp_path):
    (tmp_path / "traits.toml").write_text(toml(many(200), TIGHT, most=4))
    script = (
        "from random import Random; from folkways.worldgen.traits import Traits\n"
        "traits = Traits.load('traits.toml')\n"
        "print([traits.draw(Random(n), [['t9', 't20']]) for n in range(10)])"
    )
    traits = Traits.load(tmp_path / "traits.toml")
    here = [traits.draw(Random(n), [["t9", "t20"]]) for n in range(10)]
    for hash_seed in "12":
        env = {**os.environ, "PYTHONHASHSEED": hash_seed}
        there = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=env)
        assert there.decode().strip() == str(here)


@pytest.mark.parametrize("padding", [0, 80])
def test_children_inherit_what_fits_from_parents_who_clash(padding):
    spec = {**SMALL, **many(padding)}
    traits, rng = load(toml(spec, inherited=2)), Random(4)
    parents = [("kind", "pious"), ("cruel", "from another setting")]
    children = [traits.draw(rng, parents) for _ in range(200)]
    assert all(is_legal(spec, child) for child in children)
    shared = {tuple(n for n in child if n in ("kind", "cruel", "pious")) for child in children}
    assert shared == {("kind", "pious"), ("cruel", "pious")}


@st.composite
def random_specs(draw):
    names = "abcde"
    return {
        name: {
            link: draw(st.lists(st.sampled_from(names.replace(name, "")), max_size=2))
            for link in ("excludes", "entails")
        }
        for name in names
    }


@settings(derandomize=True, deadline=None, max_examples=60)
@given(random_specs(), st.integers(0, 3), st.integers(0, 4))
def test_draws_cover_exactly_what_brute_force_allows(spec, fewest, most):
    text, expected = toml(spec, fewest=fewest, most=most), legal(spec, fewest, most)
    if not expected:
        with pytest.raises(SettingError, match="no personality is possible"):
            load(text)
        return
    traits, rng = load(text), Random(5)
    assert {traits.draw(rng) for _ in range(600)} == set(expected)
    assert len(traits.warnings()) == len(set(spec) - set().union(*expected))


def test_hand_written_traits_are_tidied_and_completed():
    traits = load(toml({**SMALL, "dévot": {"weight": 0}}))
    written = [" Gossip", "de\u0301vot", "kind", "brave", "kind"]
    assert traits.validate(written) == ("kind", "gossip", "sociable", "brave", "dévot")
    assert traits.validate([]) == ()


@pytest.mark.parametrize(
    ("written", "message"),
    [
        (["knid"], "did you mean `kind`"),
        (["gossip", "loner"], "(?s)`gossip` entails `sociable`.*`sociable` excludes `loner`"),
        (["pious", "cruel"], r":- has\(pious\), has\(cruel\)"),
        ("kind", "must be a list"),
        ([3], "unknown trait `3`"),
    ],
)
def test_hand_written_traits_are_checked(written, message):
    with pytest.raises(InputError, match=message):
        load(toml(SMALL, ":- has(pious), has(cruel).")).validate(written)


def test_the_big_five_are_leanings_plus_keyed_noise():
    traits = load(
        "noise = 0.1\n[traits]\na.leanings.openness = 0.3\n"
        "b.leanings = { openness = 0.2, neuroticism = -1 }"
    )
    scores = [traits.big_five(["a", "b"], 7, person) for person in range(2000)]
    assert mean(s.openness for s in scores) == pytest.approx(0.5, abs=0.01)
    assert stdev(s.extraversion for s in scores) == pytest.approx(0.1, abs=0.01)
    assert min(s.neuroticism for s in scores) == -1
    assert traits.big_five(["b", "a"], 7, 0) == scores[0]


@pytest.mark.parametrize("setting", ["village", "prohibition"])
def test_shipped_settings_give_about_three_of_twenty(setting):
    traits, rng = Traits.load(files("folkways.rules") / setting / "traits.toml"), Random(6)
    drawn = [traits.draw(rng) for _ in range(2000)]
    assert traits.warnings() == []
    assert set().union(*drawn) == set(traits.names)
    assert len(traits.names) >= 20
    assert round(mean(map(len, drawn))) == 3
