"""How long an economy takes to solve, and how many traders a new town ruins in its first year."""

import argparse
import time
from random import Random

from folkways.engine.market import Economy
from folkways.engine.market.schema import MAX_GOODS, MAX_RECIPES, MAX_ROLES
from folkways.engine.settings import SettingFile
from folkways.worldgen import generate_world

TOWNS = ("village", "prohibition", "court")
RAW_GOODS = 10


def large_economy(goods, roles, recipes):
    """Each recipe needs up to three earlier goods, and one in four has a by-product."""
    random = Random(0)
    lines = [f"goods = {[f'g{good}' for good in range(goods)]}"]
    for role in range(roles):
        product, listed = role % goods, []
        for _ in range(recipes):
            inputs = random.sample(range(product), 3) if product >= RAW_GOODS else []
            outputs = {product, random.randrange(goods)} if random.random() < 0.25 else {product}
            needs = ", ".join(f"g{good} = {random.randint(1, 2)}" for good in inputs)
            makes = ", ".join(f"g{good} = {random.randint(2, 5)}" for good in sorted(outputs))
            listed.append(f"{{ needs = {{ {needs} }}, makes = {{ {makes} }} }}")
        lines.append(f"roles.r{role}.recipes = [{', '.join(listed)}]")
    return "\n".join(lines)


def seconds(call):
    start = time.process_time()
    result = call()
    return time.process_time() - start, result


def solving_row(goods, roles, recipes, repeats):
    """The peer is reading the same file on the fixed defaults, which solves nothing."""
    file = SettingFile("<economy>", large_economy(goods, roles, recipes))
    times = []
    for _ in range(repeats):
        reading, fixed = seconds(lambda: Economy.restore(file, None))
        solving, solved = seconds(fixed.equilibrium)
        assert solved
        times.append((solving, reading, seconds(lambda: Economy.from_file(file))[0]))
    solving, reading, loading = map(min, zip(*times, strict=True))
    print(
        f"| {goods} | {roles} | {roles * recipes:,} | {solving * 1000:,.0f} "
        f"| {solving / reading:.1f} | {loading * 1000:,.0f} |"
    )


def first_year_row(town, people, seeds, days):
    traders = ruined = 0
    worst = 0.0
    for seed in range(seeds):
        world = generate_world(town, people, seed)
        opening = sum(world.market.census().values())
        world.advance(days)
        failures = sum(int(each.sum()) for each in world.market.history.bankruptcies.values())
        traders, ruined, worst = (
            traders + opening,
            ruined + failures,
            max(worst, failures / opening),
        )
    print(f"| {town} | {people:,} | {traders // seeds} | {ruined / traders:.1%} | {worst:.1%} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--seeds", type=int, default=3)
    options = parser.parse_args()
    quick = options.quick

    print("| Goods | Roles | Recipes | ms to solve | Times reading the file | ms to load in all |")
    print("| ---: | ---: | ---: | ---: | ---: | ---: |")
    sizes = [(15, 15, 1), (MAX_GOODS, MAX_GOODS, 2), (MAX_GOODS, MAX_ROLES, MAX_RECIPES)]
    for size in sizes[:1] if quick else sizes:
        solving_row(*size, repeats=1 if quick else 3)

    print("\n| Town | People | Traders | Bankrupt in the first year | On the worst seed |")
    print("| --- | ---: | ---: | ---: | ---: |")
    for town in TOWNS[:1] if quick else TOWNS:
        for people in (40,) if quick else (300, 1200):
            first_year_row(town, people, 1 if quick else options.seeds, 5 if quick else 365)


if __name__ == "__main__":
    main()
