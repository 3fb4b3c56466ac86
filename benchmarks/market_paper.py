"""Reruns the experiments of Doran and Parberry on the village economy, and draws their figures."""

import argparse
import sys
from pathlib import Path

import numpy as np

from folkways.engine.market import TREASURY, Market
from folkways.tools.economy import plots
from folkways.tools.economy.health import assess

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from market import economies

VILLAGE = economies.VILLAGE.with_settings(solved_defaults=0)  # the experiments' own settings
FIRE = (600, 700)
AS_PUBLISHED = {
    "work_below": 2,
    "wage": 0,
    "forage_chance": 0,
    "household_spending": 0,
    "wealth_tax": 0,
    "markdown": 0,
    "min_members": 0,
}


def span(values, form=".2f"):
    values = list(values)
    low, high = format(min(values), form), format(max(values), form)
    return low if low == high else f"{low} to {high}"


def health_row(name, runs):
    """Ranges over the seeds, and over every good or role."""
    goods = [good for run in runs for good in run.goods.values()]
    roles = [role for run in runs for role in run.roles.values()]
    cells = (
        name,
        f"{sum(not any(run.faults().values()) for run in runs)} of {len(runs)}",
        f"{min(good.traded for good in goods):.1%}",
        f"{max(abs(good.drift) for good in goods):.0%}",
        span((good.deviation for good in goods), ".1%"),
        span(good.balance for good in goods),
        span((role.profit for role in roles), "+.2f"),
    )
    return f"| {' | '.join(cells)} |"


def health_heading(subject):
    names = "Seeds meeting all", "Least traded", "Most drift", "Deviation", "Supply / demand"
    return f"| {subject} | {' | '.join(names)} | Profit |\n| --- |{' ---: |' * 6}"


def burn(traders, seed):
    market = Market(VILLAGE, traders, seed)
    market.halt("woodcutter", *FIRE)
    return market.run(1500)


def nudge(traders, seed):
    """One trader, in one round, has one more unit of wood."""
    market = Market(VILLAGE, traders, seed)
    market.transfer_goods(TREASURY, 0, "wood", 1)
    return market.run(1500)


def print_variants(traders, rounds, seeds):
    def runs(count=traders, **changes):
        economy = VILLAGE.with_settings(**changes)
        return [assess(Market(economy, count, seed).run(rounds)) for seed in seeds]

    variants = {
        "Defaults": runs(),
        "Inventory of 15": runs(stock_limit=15),
        "Starting money 500": runs(starting_money=500),
        "Every addition off": runs(**AS_PUBLISHED),
    }
    print(health_heading(f"Village, {traders} traders"))
    for name, results in variants.items():
        print(health_row(name, results))
    for count in (traders // 10, traders * 12 // 5):
        print(health_row(f"Defaults, {count:,} traders", runs(count)))

    print("\n| Mean over seeds | Deviation | Bankruptcies | " + " | ".join(VILLAGE.goods) + " |")
    print("| --- |" + " ---: |" * 7)
    for name, results in variants.items():
        deviation = np.mean([good.deviation for run in results for good in run.goods.values()])
        failures = np.mean([sum(r.bankruptcies for r in run.roles.values()) for run in results])
        prices = [f"{np.mean([run.goods[g].price for run in results]):.2f}" for g in VILLAGE.goods]
        print(f"| {name} | {deviation:.1%} | {failures:,.0f} | {' | '.join(prices)} |")
    usual = variants["Defaults"]
    ordered = sum(
        r.goods["ore"].price < r.goods["metal"].price < r.goods["tools"].price for r in usual
    )
    shares = span((good.household for run in usual for good in run.goods.values()), ".0%")
    print(f"\nore < metal < tools on {ordered} of {len(usual)} seeds. Households bought {shares}.")


def print_shocks(traders, seeds):
    rises, recovered, gaps, differences = {"wood": [], "food": []}, 0, [], []
    for seed in seeds:
        calm, burnt = Market(VILLAGE, traders, seed).run(1500), burn(traders, seed)
        for good, ratios in rises.items():
            ratios.append(burnt.price[good][650:700].mean() / calm.price[good][650:700].mean())
        gaps.append(burnt.price["wood"][950:1000].mean() / calm.price["wood"][950:1000].mean() - 1)
        recovered += abs(gaps[-1]) <= 0.3 and all(v[950:1000].all() for v in burnt.volume.values())
        apart = abs(nudge(traders, seed).price["wood"] / calm.price["wood"] - 1)
        differences.append((apart[:10].mean(), apart[1000:].mean()))
    early, late = np.mean(differences, axis=0)
    print(
        f"\nFire: in rounds 650-700 wood costs {span(rises['wood'], '.1f')} times as much, and "
        f"food {span(rises['food'], '.1f')}. In rounds 950-1,000 wood is "
        f"{span(gaps, '+.0%')} from the run with no fire; "
        f"{recovered} of {len(seeds)} seeds have recovered."
        f"\n\nOne more unit of wood: its price differs by {early:.2%} in the first 10 rounds, "
        f"and by {late:.1%} after round 1,000."
    )


def draw_figures(folder, traders, rounds):
    folder.mkdir(parents=True, exist_ok=True)
    usual = Market(VILLAGE, traders, 0).run(rounds)
    plots.draw(folder / "market-village.png", usual.rounds, plots.overview(usual))
    burnt = burn(traders, 0)
    plots.draw(folder / "market-fire.png", burnt.rounds, plots.overview(burnt), shaded=FIRE)
    variants = {
        "Defaults": {},
        "Inventory of 15": {"stock_limit": 15},
        "Starting money 500": {"starting_money": 500},
        "Every addition off": AS_PUBLISHED,
    }
    prices = {
        name: Market(VILLAGE.with_settings(**changes), traders, 0).run(rounds).quote
        for name, changes in variants.items()
    }
    plots.draw(folder / "market-variants.png", usual.rounds, prices)
    pair = {
        "as it was": Market(VILLAGE, traders, 0).run(1500).quote["metal"],
        "one more wood": nudge(traders, 0).quote["metal"],
    }
    plots.draw(folder / "market-chaos.png", burnt.rounds, {"Quote for metal": pair})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--figures", type=Path, metavar="FOLDER", help="draw the figures here")
    options = parser.parse_args()
    traders, rounds, seeds = (100, 500, range(1)) if options.quick else (500, 10_000, range(10))
    print_variants(traders, rounds, seeds)
    print_shocks(traders, seeds)
    if options.figures:
        draw_figures(options.figures, traders, rounds)


if __name__ == "__main__":
    main()
