"""The health of the market inside a generated town, with its rules, shops, births and deaths."""

import argparse
from dataclasses import fields

import numpy as np
from market_paper import health_heading, health_row

from folkways.engine.market import History
from folkways.tools.economy.health import assess
from folkways.tools.economy.summary import print_health
from folkways.worldgen import generate_world


def live(setting, people, seed, years):
    """The market's health, from its history, gathered a window at a time."""
    world, parts = generate_world(setting, people=people, seed=seed), []
    for _ in range(years):
        for _ in range(365):
            world.tick()
        parts.append(world.market.history)
    series = {
        field.name: {
            name: np.concatenate([getattr(part, field.name)[name] for part in parts])
            for name in getattr(parts[0], field.name)
        }
        for field in fields(History)[1:]
    }
    history = History(np.concatenate([part.rounds for part in parts]), **series)
    return assess(history, world.market.economy)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--setting", default="prohibition")
    parser.add_argument("--years", type=int, default=8)
    parser.add_argument("--seeds", type=int, default=1)
    parser.add_argument("--detail", action="store_true", help="print each good and role")
    options = parser.parse_args()
    people, years, seeds = (60, 1, 1) if options.quick else (1200, options.years, options.seeds)
    print(health_heading(f"{options.setting}, {people:,} people, {years * 365:,} days"))
    for seed in range(seeds):
        health = live(options.setting, people, seed, years)
        print(health_row(f"seed {seed}", [health]), flush=True)
        if options.detail:
            print_health(health)


if __name__ == "__main__":
    main()
