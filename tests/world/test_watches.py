"""Standing queries: always what a fresh query gives, for a fraction of its work."""

import gc
import tracemalloc
from random import Random

import pytest
from world.calls import SOCIAL, TOWN, play
from world.towns import mod, settled, small_town

from folkways.engine import InputError, Primitives, RuleError
from folkways.worldgen import create_society

GOALS = [
    "resents(A, B)",
    "retaliates(X, Y)",
    "person(P), N = #count { F : link(P, F, friend) }",
    "N = #count { A, B : knows(A, B) }",
    "did_within(A, X, B, 2)",
    "person(P), encounter(P, Q), passer_by(Q, R)",
    "role(P, R), age(P, Years), name(P, Name)",
    "cash(P, C)",
    "event(E, _, _, _, _), detail(E, K, V)",
    "resents(_, _)",
    "one(A, B)",
    "two(A, B)",
    "chain(A, B)",
    "three(A, N)",
]
RELATIONS = [
    "resents({0}, {1})",
    "heeds({1}, {0})",
    "link({0}, {1}, friend)",
    "link({0}, {1}, acquaintance)",
    "parent({0}, {1})",
    "spouse({0}, {1})",
    "sibling({0}, {1})",
    "did({0}, _, {1})",
    "did({1}, kill, {0})",
    "history({0}, {1}, retaliation, _, _)",
    "event(_, _, {0}, {1}, Day{0}{1}), today(Now), Now - Day{0}{1} < 3",
]
TESTS = [
    "person({0})",
    "not died({0}, _)",
    "not married({0})",
    "not did({0}, chat, _)",
    "player({0})",
]


def random_rules(rng):
    def relation(*names, more=()):
        return rng.choice([*RELATIONS, *more]).format(*names)

    def rule(head, more=()):
        further = relation("C", "D")
        body = rng.choice(
            [
                relation("A", "B", more=more),
                f"{relation('A', 'C', more=more)}, {relation('C', 'B')}",
                f"{relation('A', 'B')}, not ({relation('B', 'C', more=more)}, {further})",
                f"(({relation('A', 'B')}) or ({relation('B', 'A', more=more)}))",
            ]
        )
        test = f", {rng.choice(TESTS).format(rng.choice('AB'))}" * rng.randrange(2)
        return f"{head}(A, B) :- {body}{test}."

    counted = f"{relation('A', 'B', more=['two({0}, {1})'])}, {relation('B', 'C')}"
    return "\n".join(
        [
            "#include <core>.",
            *(rule("one") for _ in range(rng.randint(1, 2))),
            rule("two", ["one({0}, {1})"] * 5),
            "chain(A, B) :- one(A, B).",
            f"chain(A, B) :- chain(A, C), {relation('C', 'B')}.",
            f"three(A, N) :- person(A), N = #count {{ C : {counted} }}.",
        ]
    )


def compare_with_fresh_queries(kind, seed, folder, steps):
    rng, town = Random(seed), settled(kind)
    town.reload(mods=mod(folder, random_rules(rng)))
    someone, marks = town.people[seed % 5], []
    watches = [(town.watch(goal), {}) for goal in GOALS]
    watches += [(town.watch(goal, A=someone), {"A": someone}) for goal in GOALS[-4:]]
    seen = {watch: set(watch.rows) for watch, _ in watches}
    for _ in range(steps):
        choice = rng.random()
        if choice < 0.06:
            town.reload(mods=mod(folder, random_rules(rng)))
        elif choice < 0.16:
            marks.append(town.checkpoint())
        elif choice < 0.24:
            watches.append((town.watch(rng.choice(GOALS)), {}))
            seen[watches[-1][0]] = set(watches[-1][0].rows)
        elif choice < 0.36 and marks:
            del marks[rng.randrange(len(marks)) + 1 :]
            town.rollback(marks[-1])
        else:
            names = sorted(SOCIAL if kind == "society" else TOWN)
            play(town, [(rng.choice(names), rng.randrange(99), rng.randrange(99))])
        for watch, given in rng.sample(watches, len(watches) * 2 // 3):
            if given and kind != "society" and someone not in town.view.numbers:
                continue
            fresh = town.query(watch.goal, **given)
            assert watch.rows == fresh, (watch, given, (folder / "mod.dl").read_text())
            added, removed = map(set, watch.changes())
            assert (added, removed) == (set(fresh) - seen[watch], seen[watch] - set(fresh))
            seen[watch] = set(fresh)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("kind", ["village", "society"])
def test_rows_equal_a_fresh_query_under_random_rules_and_calls(kind, seed, tmp_path):
    compare_with_fresh_queries(kind, seed, tmp_path, steps=30)


@pytest.mark.parametrize("goal", GOALS[:3])
def test_after_an_act_a_watch_does_a_small_part_of_the_work(goal):
    world = small_town(people=400)
    people = world.people
    for n in range(100):
        world.act("assault", people[n], people[-n - 1])
    watch = world.watch(goal)
    world.act("assault", people[200], people[201])
    start = world.rules.spent
    rows = watch.rows
    updated = world.rules.spent
    assert rows == world.query(goal)
    assert 20 * (updated - start) < world.rules.spent - updated


def test_a_watch_on_the_reference_back_end():
    society = create_society(backend="pydatalog")
    watch = society.watch("retaliates(X, Y)")
    society.act("assault", "cy", "bob")
    society.link("mum", "bob", "parent")
    assert watch.changes() == ([("mum", "cy")], [])
    assert watch.rows[0].Y == "cy" and watch.rows != []


def test_a_games_primitive_is_asked_afresh_until_it_reports_its_changes():
    game, sight, asked = Primitives(), {"ann": ["cy"], "bob": []}, []
    game.predicate("+-", name="sees")(lambda who: asked.append(who) or sight.get(who, ()))
    society = create_society(primitives=game, people=["ann", "bob", "cy"])
    watch = society.watch("person(A), sees(A, B)")
    sight["bob"] = ["ann"]
    assert watch.changes() == ([("bob", "ann")], [])
    society.primitives.changed("sees")
    assert len(watch.rows) == 2
    asked.clear()
    sight["ann"] = []
    society.primitives.changed("sees", "ann")
    assert (watch.changes(), asked) == (([], [("ann", "cy")]), ["ann"])
    with pytest.raises(InputError, match="did you mean `sees`"):
        game.changed("see", "ann")


def test_a_primitive_that_knows_only_the_living_does_not_break_a_watch():
    game, health = Primitives(), {"ann": 1, "bob": 1}
    game.predicate("+", name="well")(lambda who: health[who])
    society = create_society(primitives=game, people=health)
    game.changed("well")
    watch = society.watch("well(P), person(P)")
    society.remove("bob")
    del health["bob"]
    assert watch.rows == [("ann",)]


def test_a_goal_that_cannot_be_answered_raises_as_a_query_does(tmp_path):
    society = create_society(mod(tmp_path, "motto(old)."))
    with pytest.raises(RuleError, match="unknown predicate"):
        society.watch("moto(M)")
    watch = society.watch("motto(M)")
    society.reload(rules=["<core>"])
    with pytest.raises(RuleError, match="unknown predicate"):
        watch.changes()
    society.reload(mods=mod(tmp_path, "motto(new)."))
    assert watch.changes() == ([("new",)], [("old",)])


@pytest.mark.slow
def test_a_watch_that_nobody_reads_keeps_no_growing_backlog():
    society = create_society()
    watch = society.watch("knows(A, B)")

    def churn():
        for _ in range(1000):
            society.link("ann", "bob", "guest")
            society.unlink("ann", "bob", "guest")
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        first, *_, last = [churn() for _ in range(4)]
    finally:
        tracemalloc.stop()
    # Keeping every key would take 3 * 1000 * 4 * 64 bytes at the least.
    assert last - first < 100_000
    society.link("cy", "dot")
    assert watch.changes() == ([("cy", "dot"), ("dot", "cy")], [])
