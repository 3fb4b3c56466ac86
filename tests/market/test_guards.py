"""What keeps a player from printing money in a market: see docs/money.md."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from market.economies import VILLAGE, assert_reconciles
from market.plain import PlainMarket, cents
from market.test_oracle import assert_same, impose, random_rules

from folkways.engine.market import TREASURY, Eligibility, Market

PURSE = 100_000


def opened(economy=VILLAGE, traders=100):
    """A market that has been running, and two slots with cash and food."""
    market = Market(economy, traders, seed=1)
    market.run(200)
    one, other = market.add_slot(cash=10**7), market.add_slot(cash=10**7)
    for slot in (one, other):
        market.transfer_goods(TREASURY, slot, "food", 1000)
    return market, one, other


def test_the_townspeople_deal_with_an_order_at_the_quote_or_worse():
    market, buyer, seller = opened()
    bought = sold = 0
    for day in range(60):
        quote = cents(market.price("food"))
        if day % 2:
            market.bid(buyer, "food", 2, quote / 100)
        else:
            market.ask(seller, "food", 2, quote / 100)
        (fill,) = market.step().fills
        assert fill.value == fill.filled * quote
        bought, sold = bought + fill.filled * (day % 2), sold + fill.filled * (1 - day % 2)
    assert min(bought, sold) >= 15  # The round's price is on the right side about half the time.


@pytest.mark.parametrize(("side", "factor"), [("bid", 0.98), ("ask", 1.02)])
def test_an_order_beyond_the_quote_waits_and_says_why(side, factor):
    market, player, _ = opened()
    for _ in range(20):
        quote = cents(market.price("food")) / 100
        order = getattr(market, side)(player, "food", 5, quote * factor)
        report = market.step().report(order)
        assert (report.fill.filled, report.reason) == (0, "price")
        assert report.best >= quote if side == "bid" else report.best <= quote


def test_a_standing_order_fills_once_the_quote_reaches_it():
    market, player, _ = opened()
    market.ask(player, "food", 5, market.price("food") * 1.3, standing=True)
    market.halt("farmer")
    market.run(40)
    assert market.stock_of(player, "food") == 995


def test_a_sale_by_order_pays_the_commission_and_a_purchase_does_not():
    market, buyer, seller = opened()
    market.bid(buyer, "wood", 4, 30)
    market.ask(seller, "food", 4, 1)
    bought, sold = market.step().fills
    assert (bought.filled, sold.filled) == (4, 4)
    assert market.cash_of(buyer) == 10**7 - bought.value
    assert market.cash_of(seller) - 10**7 == pytest.approx(0.95 * sold.value, abs=1)


def test_a_licensed_slot_pays_no_commission():
    market, _, seller = opened()
    market.set_licensed(seller, True)
    market = Market.restore(VILLAGE, market.state())
    market.ask(seller, "food", 4, 1)
    (sold,) = market.step().fills
    assert market.cash_of(seller) - 10**7 == sold.value > 0


def test_a_small_purchase_costs_about_the_quote():
    market, player, _ = opened()
    paid = worth = 0
    for _ in range(50):
        quote = market.price("food")
        market.bid(player, "food", 1, quote * 1.2)
        (fill,) = market.step().fills
        paid, worth = paid + fill.value / 100, worth + fill.filled * quote
    assert market.stock_of(player, "food") >= 1000 + 40
    assert worth * 0.999 <= paid <= worth * 1.1  # halfway from the quote to the limit


def test_a_cap_under_the_quote_still_lets_orders_buy():
    market, player, _ = opened()
    market.run(800)  # Until it has settled, the quote may be under the sellers' cost.
    market.cap("food", market.price("food") * 0.97)
    market.bid(player, "food", 1, 99, standing=True)
    market.run(10)  # At the cap it ties with the other bids, and may lose a draw.
    assert market.stock_of(player, "food") == 1000 + 1


@pytest.mark.parametrize(("units", "price"), [(1, 30_000), (1000, 39)])
def test_a_sale_between_friends_leaves_the_quote_alone(units, price):
    (market, one, other), (twin, *_) = opened(), opened()
    for _ in range(12):
        market.ask(one, "food", units, price)
        market.bid(other, "food", units, price)
        strangers = [(slot, friend) for slot in range(100) for friend in (one, other)]
        rules = Eligibility(refusing=strangers)
        assert market.step(rules).fills[1].filled == units
        twin.step(rules)
        market.transfer(TREASURY, other, units * cents(price))
        market.transfer_goods(other, one, "food", units)
    assert market.price("food") == pytest.approx(twin.price("food"), rel=0.05)


def test_a_silly_price_paid_to_a_trader_counts_as_an_ordinary_one():
    (market, player, _), (twin, *_) = opened(), opened()
    market.bid(player, "food", 1, 90_000)
    assert market.step().fills[0].value > 45_000 * 100
    twin.step()
    assert market.price("food") == pytest.approx(twin.price("food"), rel=0.02)


@pytest.mark.parametrize(("side", "price"), [("bid", 0.01), ("ask", 1_000_000)])
def test_an_order_that_cannot_fill_changes_no_belief(side, price):
    (market, player, _), (twin, *_) = opened(), opened()
    market.transfer_goods(TREASURY, player, "food", 10**6)
    getattr(market, side)(player, "food", 10**6, price, standing=True)
    market.run(1)
    twin.run(1)
    for column in ("goods.mean_demand", "goods.mean_supply"):
        assert market.state().columns[column] == twin.state().columns[column]


def test_real_buying_still_moves_the_quote():
    (market, player, _), (twin, *_) = opened(), opened()
    market.bid(player, "food", 2000, market.price("food") * 2, standing=True)
    market.run(10)
    twin.run(10)
    assert market.price("food") > 1.2 * twin.price("food")


def test_a_robbed_trader_starts_again_on_credit_and_goes_on_trading():
    market, thief, _ = opened()
    victim = market.add_slot("farmer")
    market.transfer(victim, thief, PURSE)
    assert victim in market.step().changes["slot"]
    assert market.role_of(victim) == "farmer"
    assert market.cash_of(victim) < 0.05 * PURSE  # one round's takings
    rounds = [market.step() for _ in range(60)]
    assert sum(victim in played.trades["seller"] for played in rounds) >= 5
    assert market.cash_of(victim) < 0.25 * PURSE
    assert_reconciles(market)


def test_only_what_was_lost_in_trade_is_granted():
    market, thief, _ = opened(VILLAGE.with_settings(loan_forgiveness=0))
    victim = market.add_slot("farmer")
    market.transfer(victim, thief, 30_000)
    market.transfer(victim, TREASURY, 70_000)
    market.step()
    assert market.cash_of(victim) == 70_000


def test_a_loan_is_forgiven_little_by_little():
    economy = VILLAGE.with_settings(loan_forgiveness=0.01, idle_fine=0, forage_chance=0)
    market = Market(economy)
    victim, thief = market.add_slot("farmer"), market.add_slot()
    market.transfer(victim, thief, PURSE)
    for role in economy.roles:
        market.halt(role)
    market.run(100)
    assert market.cash_of(victim) == pytest.approx(PURSE * (1 - 0.99**100), rel=0.01)


def test_orders_neither_spend_credit_nor_sell_what_it_bought():
    market, pal, _ = opened()
    trader = market.add_slot("farmer")
    market.transfer(trader, pal, PURSE)
    market.step()
    market.transfer(trader, pal, market.cash_of(trader))
    for role in VILLAGE.roles:
        market.halt(role)
    market.step()
    assert market.debt_of(trader) > 0
    market.transfer_goods(TREASURY, trader, "food", 5)
    orders = market.bid(trader, "food", 1, 30), market.ask(trader, "food", 1, 0.01)
    played = market.step()
    assert [played.report(order).reason for order in orders] == ["cash", "stock"]


def test_a_shortfall_counts_stock_and_what_was_passed_on():
    market = Market(VILLAGE)
    slot, pal = market.add_slot(cash=60_000), market.add_slot()
    market.transfer(slot, pal, 25_000)
    market.transfer_goods(TREASURY, slot, "food", 3)
    expected = [PURSE - 60_000 - 3 * cents(market.price("food")), PURSE - 25_000]
    assert market.shortfalls([slot, pal]).tolist() == expected


def test_a_reused_slot_owes_nothing():
    market, thief, _ = opened()
    victim = market.add_slot("farmer")
    market.transfer(victim, thief, PURSE)
    market.run(5)
    market.free_slot(victim)
    assert market.add_slot("farmer", cash=0) == victim
    assert (market.debt_of(victim), market.shortfalls([victim])[0] > 0.9 * PURSE) == (0, True)


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.lists(st.sampled_from([0, 0.3, 0.99, 1]), min_size=5, max_size=40))
def test_a_trader_who_earns_nothing_yields_at_most_one_purse(shares):
    market = Market(VILLAGE.with_settings(loan_forgiveness=0))
    for role in VILLAGE.roles:
        market.halt(role)
    victim, thief = market.add_slot("miner"), market.add_slot()
    for share in shares:
        market.transfer(victim, thief, int(share * market.cash_of(victim)))
        market.run(60)
    assert market.cash_of(thief) <= PURSE
    assert_reconciles(market)


def test_loans_survive_a_save():
    market, thief, _ = opened()
    market.transfer(0, thief, market.cash_of(0))
    market.run(3)
    twin = Market.restore(VILLAGE, market.state())
    market.run(30)
    for _ in range(30):
        twin.step()
    assert twin.state() == market.state()


@pytest.mark.parametrize("town", [False, True])
def test_the_oracle_agrees_about_robbed_traders(town):
    economy = VILLAGE.with_settings(starting_money=150, loan_forgiveness=0.01)
    market, plain = Market(economy, seed=2, town=town), PlainMarket(economy, 0, 2, town)
    random, debts = Random(1), 0
    for role in (*economy.roles, None) * 4:
        market.add_slot(role, 15_000, True)
        plain.add(role, 15_000, True)
    for _ in range(100):
        victim, thief = random.sample(range(8), 2)
        amount = int(market.cash_of(victim) * random.choice((0.2, 1)))
        market.transfer(victim, thief, amount)
        plain.transfer(victim, thief, amount)
        rules, orders = random_rules(random, economy, 24), []
        for _ in range(random.randrange(8)):
            slot, good = random.randrange(8), random.choice(economy.goods)
            selling, price = random.random() < 0.5, market.price(good) * random.uniform(0.7, 1.3)
            (market.ask if selling else market.bid)(slot, good, 3, price)
            orders.append((slot, good, selling, cents(price), 3))
        assert_same(market, plain, market.step(impose(market, rules)), plain.step(rules, orders))
        debts += any(map(market.debt_of, range(8)))
    assert debts > 20
