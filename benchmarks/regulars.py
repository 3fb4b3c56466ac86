"""What a feud costs in `court`, with `<core/regulars>` and in an open market, and what that costs.

Each feud is played in a fork, beside the same days at peace. A cell is the mean over the seeds,
and then the lowest and highest.

- The player bids for 20 loaves a day at 30% over the quote, and has three bakers. They assault the
  two who sold them most in the week before, or else the two who sold them least.
- One baker in ten is shunned: everyone with a link to them, and every customer, resents them.
- Health is by the targets of `folkways market`, over the town's last 365 days.
"""

import argparse
from collections import Counter
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from time import process_time

from folkways.tools.economy.health import assess
from folkways.worldgen import generate_world

OPEN_MARKET = "#include <core/regulars>.\nopen_market(Good) :- good(Good).\n"
LOAVES, PREMIUM = 20, 1.3
WEEK, FORTNIGHT, MONTH = 7, 14, 28


def shopping(world, days):
    """The loaves that the player gets from each seller, and what they pay in all."""
    loaves, paid = Counter(), 0.0
    for _ in range(days):
        world.bid(world.player, "bread", LOAVES, PREMIUM * world.market.price("bread"))
        for trade in world.tick().trades:
            if trade.buyer is world.player and not trade.household:
                loaves[trade.seller.id] += trade.quantity
                paid += trade.quantity * trade.price
    return loaves, paid


def suppliers(world):
    return [row.S.id for row in world.query("supplier(P, S, bread)", P=world.player)]


def feud_with_bakers(town, days):
    """For each choice of two bakers: the change in the player's loaves, and in their price."""
    world = town.fork()
    world.pay(None, world.player, 100_000)
    shopping(world, 2)
    for row in world.query("role(S, baker)"):
        if len(suppliers(world)) in (1, 2):
            world.link(world.player, row.S, "acquaintance")
    sold, _ = shopping(world, WEEK)
    known = suppliers(world)
    bakers = sorted(known or [id for id, _ in sold.most_common(3)], key=lambda id: -sold[id])
    usual, usual_cost = shopping(world.fork(), days)
    changes = []
    for victims in (bakers[:2], bakers[-2:]):
        feud = world.fork()
        for id in victims:
            feud.act("assault", feud.player, feud.person(f"#{id}"))
        loaves, cost = shopping(feud, days)
        got, had = loaves.total(), max(usual.total(), 1)
        changes += [got / had - 1, (cost / got) / (usual_cost / had) - 1 if got else 0]
    return usual.total(), *changes


def takings(world, ids, days):
    trades = (trade for _ in range(days) for trade in world.tick().trades)
    return sum(each.quantity * each.price for each in trades if each.seller.id in ids)


def shunning(town, days):
    """The change in the takings of the shunned."""
    world = town.fork()
    bakers = sorted((row.P for row in world.query("role(P, baker)")), key=lambda p: p.id)[::10]
    for baker in bakers:
        for row in world.query("link(Q, P, _) or buys_from(Q, P, _)", P=baker):
            if row.Q.alive:
                feeling = world.opinion(row.Q, baker).valence
                world.add_history(row.Q, baker, -40 - feeling, "shunned", days=days)
    ids = {each.id for each in bakers}
    return takings(world, ids, days) / takings(town.fork(), ids, days) - 1


def measure(seed, people, days, mods, quick):
    world = generate_world("court", people=people, seed=seed, mods=mods)
    world.advance(min(days, MONTH))
    feud = feud_with_bakers(world, 3 if quick else FORTNIGHT)
    shunned = shunning(world, 3 if quick else MONTH)
    world.advance(days - world.day)
    history = world.market.history
    faults = [
        fault
        for found in assess(history, world.market.economy).faults().values()
        for fault in found
    ]
    volume = sum(each.mean() for each in history.volume.values())
    return (*feud, shunned, volume), faults


def day_times(people, days, open_market):
    """The median day of two towns that play turn about, after as many days to settle."""
    towns = [generate_world("court", people=people, seed=1, mods=m) for m in ([], [open_market])]
    seconds = [[], []]
    for _ in range(2 * days):
        for place, town in enumerate(towns):
            started = process_time()
            town.tick()
            seconds[place].append(process_time() - started)
    return [1000 * median(each[days:]) for each in seconds]


def cell(values, form):
    return f"{mean(values):{form}} ({min(values):{form}} to {max(values):{form}})"


ROWS = {
    "The player's loaves in a fortnight at peace": ",.0f",
    "Loaves after assaulting the two best bakers": "+.0%",
    "Their price": "+.0%",
    "Loaves after assaulting the two worst": "+.0%",
    "Their price ": "+.0%",
    "A shunned baker's takings in four weeks": "+.0%",
    "Units traded a day": ",.0f",
}


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--quick", action="store_true", help="a tiny town, to see that it runs")
    parser.add_argument("--people", type=int, default=300)
    parser.add_argument("--seeds", type=int, default=3, help="how many")
    parser.add_argument("--days", type=int, default=365)
    given = parser.parse_args()
    people, seeds, days = (60, 1, 5) if given.quick else (given.people, given.seeds, given.days)
    with TemporaryDirectory() as folder:
        open_market = Path(folder) / "open_market.dl"
        open_market.write_text(OPEN_MARKET)
        runs = {
            name: [measure(seed + 1, people, days, mods, given.quick) for seed in range(seeds)]
            for name, mods in (("Regulars", []), ("Open market", [open_market]))
        }
        times = day_times(people, min(days, MONTH), open_market)
    print(f"| court: {people:,} people, {seeds} seeds | {' | '.join(runs)} |\n|{' --- |' * 3}")
    for place, (name, form) in enumerate(ROWS.items()):
        cells = (cell([figures[place] for figures, _ in each], form) for each in runs.values())
        print(f"| {name.strip()} | {' | '.join(cells)} |")
    healthy = (f"{sum(not faults for _, faults in each)} of {seeds}" for each in runs.values())
    print(f"| Healthy | {' | '.join(healthy)} |")
    print(f"| CPU ms a day | {times[0]:.1f} ({times[0] / times[1]:.2f}x) | {times[1]:.1f} |")
    for name, each in runs.items():
        for seed, (_, faults) in enumerate(each, 1):
            if faults:
                print(f"{name}, seed {seed}: {'; '.join(faults)}")


if __name__ == "__main__":
    main()
