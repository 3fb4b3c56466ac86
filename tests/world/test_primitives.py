"""However a primitive is asked, in place, by a call or through an index, its rows are the same."""

from collections import defaultdict
from itertools import combinations
from random import Random

import pytest
from world.calls import EFFECTS, SOCIAL, play
from world.towns import LAW, settled, small_town

from folkways.engine import Person, Primitives, RuleError
from folkways.worldgen import create_society

ODD = ["nobody", "no such word", 1, -1, 2.5, (1, 2)]
STATES = {"jailed": 1, "heat": 2, "holder": 2, "debt": 3, "believes": 3}
MOVES = [*EFFECTS, "deed", "secret", "act", "act", "kill", "tick", "link", "remove", "revive"]


def goals(town):
    """Each as a pattern with its number of arguments, and its primitive if it is a standard one."""
    for each in town.rules.standard:
        if each.name in town.rules.program.predicates:
            yield f"{each.name}({', '.join(['{}'] * each.arity)})", each.arity, each
    for name, arity in STATES.items():
        row = f"{name}({', '.join(['{}'] * arity)})"
        if name != "heat":  # Its default holds of anything, and so of more than is listed.
            yield row, arity, None
        yield f"#held({row}, {{}}, {{}})", arity + 2, None


def ask(town, pattern, arity, given, mind):
    names = [f"V{place}" for place in range(arity)]
    bound = {names[place]: value for place, value in given.items()}
    found = town.query(pattern.format(*names), according_to=mind, **bound)
    return {tuple([{**bound, **row._asdict()}[name] for name in names]) for row in found}


def check(town, rng):
    believers = sorted(town.query("believes(P, _, _)"), key=str)
    for pattern, arity, primitive in goals(town):
        if primitive and primitive.mode_for(()) is None:
            for who in [*town.people[:5], *ODD]:
                assert ask(town, pattern, 2, {0: who}, None) == set(primitive.rows({0: who}))
            continue
        for mind in (None, rng.choice(town.people), *[row.P for row in believers[:1]]):
            whole = ask(town, pattern, arity, {}, mind)
            samples = rng.sample(sorted(whole, key=repr), min(3, len(whole)))
            samples += [[rng.choice(each) for each in zip(*samples, strict=True)]] * bool(samples)
            samples.append(rng.choices(ODD, k=arity))
            for size in range(1, arity + 1):
                for places in combinations(range(arity), size):
                    for sample in samples:
                        given = {place: sample[place] for place in places}
                        expected = {r for r in whole if all(r[p] == given[p] for p in places)}
                        assert ask(town, pattern, arity, given, mind) == expected, (pattern, given)
                        if primitive and mind is None:
                            assert set(primitive.rows(given)) == expected, (pattern, given)
            if not pattern.startswith(("event", "detail", "did")):
                break


@pytest.mark.parametrize("kind", ["society", pytest.param("village", marks=pytest.mark.slow)])
def test_any_given_arguments_select_from_the_whole_listing(kind):
    town, rng = settled(kind), Random(kind)

    def some_calls():
        play(town, [(name, rng.randrange(100), rng.randrange(100)) for name in moves])

    moves = rng.sample([name for name in MOVES if name in SOCIAL] * 2, 2 * len(MOVES))
    some_calls()
    check(town, rng)
    with town.supposing():
        some_calls()
        check(town, rng)
    check(town, rng)


@pytest.mark.slow
def test_kept_answers_follow_every_change_and_its_undoing():
    town, rng = small_town("village", people=45, mods=[LAW]), Random(3)
    kept = [
        ("role(A, K)", "K"),
        ("sells(A, K)", "K"),
        ("detail(E, K, V)", "KV"),
        ("#held(debt(E, A, B), Source, Days)", "A"),
        ("#held(believes(A, E, B), Source, Days)", "A"),
    ]
    asked = {each: set() for each in kept}

    def compare():
        for goal, names in kept:
            expected = defaultdict(set)
            for row in town.query(goal):
                rest = row._asdict()
                key = tuple([rest.pop(name) for name in names])
                expected[key].add(tuple(rest.values()))
            asked[goal, names] |= expected.keys()
            ask = town.rules.prepare(goal, list(names))
            for key in asked[goal, names]:
                if type(key[0]) is Person and key[0] not in town.view.numbers:
                    continue  # Their birth was undone.
                found = ask(**dict(zip(names, key, strict=True)))
                assert set(map(tuple, found)) == expected[key], (goal, key)

    def some_calls():
        for name in rng.choices([*EFFECTS, "act", "kill", "tick", "deed"], k=8):
            play(town, [(name, rng.randrange(100), rng.randrange(100))])
        compare()

    for _ in range(4):
        some_calls()
        with town.supposing():
            some_calls()
        compare()


def test_an_unhashable_value_is_a_fault_at_the_primitive_that_was_given_it():
    game = Primitives()
    game.function(list, name="a_list")
    society = create_society(primitives=game)
    assert society.query("a_list(X), age(X, _)") == []
    with pytest.raises(RuleError, match=r"1:12: the goal met an unhashable `list`"):
        society.query("a_list(X), person(X)")
