"""What an explanation costs, beside the query for the same goal, in CPU time."""

import argparse
import time

from basic import basic_town

from folkways.engine import Primitives, Rulebook

STEPS = {"left": "reach(X, Z), edge(Z, Y)", "right": "edge(X, Z), reach(Z, Y)"}


def best_ms(call, runs):
    times = []
    for _ in range(runs):
        start = time.process_time()
        call()
        times.append(time.process_time() - start)
    return min(times) * 1000


def report(name, rules, goal, given, runs):
    explanation = rules.why(goal, **given)
    size = f"{sum(1 for _ in explanation.walk()):,} | {len(str(explanation).splitlines())}"
    del explanation
    query = best_ms(lambda: rules.query(goal, **given), runs)
    explain = best_ms(lambda: str(rules.why(goal, **given)), runs)
    print(f"| {name} | {query:,.2f} | {explain:,.1f} | {size} |", flush=True)


def in_town(people):
    world = basic_town(people, seed=7)
    player = world.player
    victim, relative = world.query("role(P, _), kin(P, K), person(K)")[0]
    world.act("extort", player, victim)
    stranger = world.query("person(P), P != V, not kin(P, V), not player(P)", V=victim)[0].P
    for name, goal, person in [
        ("why a relative refuses to trade", "refuses(A, B)", relative),
        ("why not a bribe", "can(B, bribe, A)", victim),
        ("why a stranger does not retaliate", "retaliates(A, B)", stranger),
        ("why no norm moved a stranger", "reacts(_, A, B, _, _, _)", stranger),
    ]:
        report(f"{people:,} people: {name}", world, goal, {"A": person, "B": player}, runs=5)


def along_a_road(length):
    game = Primitives()
    game.predicate("+-", name="edge")(lambda at: [at + 1] if at < length else [])
    for side, body in STEPS.items():
        rules = f"reach(X, Y) :- edge(X, Y).\nreach(X, Y) :- {body}."
        book = Rulebook.from_text(rules, primitives=game)
        report(f"{side} recursion, {length:,} deep", book, "reach(0, Y)", {"Y": length}, runs=1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    quick = parser.parse_args().quick
    print("| Goal | Query, ms | Explanation, ms | Steps | Lines printed |")
    print("| --- | ---: | ---: | ---: | ---: |")
    in_town(100 if quick else 1200)
    for length in (100, 1000) if quick else (10_000, 100_000):
        along_a_road(length)


if __name__ == "__main__":
    main()
