"""The economies and towns that the market's tests share."""

from pathlib import Path
from random import Random

from folkways.engine.market import Economy, Market

ROOT = Path(__file__).parents[2]
VILLAGE = Economy.load(ROOT / "rules/village/economy.toml")
PROHIBITION = Economy.load(ROOT / "rules/prohibition/economy.toml")
COURT = Economy.load(ROOT / "rules/court/economy.toml")
EXAMPLES = {path.stem: Economy.load(path) for path in sorted(ROOT.glob("examples/economies/*"))}


def trusting_town(economy, traders, people, seed):
    """A town where liquor goes only between people who trust each other: about 6 each.

    One in twenty trusts nobody. Most of those with no trade are children, who do not shop.
    Returns the market, and the arguments for its `Eligibility`.
    """
    market = Market(economy, seed=seed, town=True)
    random = Random(seed)
    for role, count in economy.staffing(traders).items():
        for _ in range(count):
            market.add_slot(role, householder=True)
    for _ in range(people - traders):
        market.add_slot(householder=random.random() < 0.25)
    trusted = {
        slot: random.sample(range(people), random.randint(3, 10))
        for slot in range(people)
        if random.random() > 0.05
    }
    liquor = economy.good_index("liquor")
    rules = {
        "refusing": [random.sample(range(people), 2) for _ in range(2 * people)],
        "restricted": [liquor],
        "allowed": [(seller, buyer, liquor) for seller in trusted for buyer in trusted[seller]],
    }
    return market, rules


def assert_reconciles(market):
    totals = market.totals()
    assert totals.cash + totals.treasury == totals.issued
    for good, held in totals.stock.items():
        entered = totals.produced[good] + totals.added[good]
        assert held == entered - totals.consumed[good] - totals.destroyed[good]
    assert (market.cash >= 0).all()
    assert (market.stock >= 0).all()
