from math import nan, sqrt

import pytest
from vendors.towns import assert_reconciles, mod, setting_with

from folkways.engine import InputError, RuleError, SaveError, SettingError
from folkways.engine.vendors import Refused
from folkways.worldgen import generate_world, load_world
from folkways.worldgen.setting import find_setting

pytestmark = pytest.mark.slow


@pytest.fixture
def world():
    return generate_world("village", people=100, seed=2)


def shop_of(world, *traits):
    keeper = world.add_person(f"Keeper {len(world.people)}", traits=traits, role="grocer")
    world.advance(4)
    return next(shop for shop in world.shops if shop.keeper is keeper)


def test_a_new_town_has_stocked_shops_kept_by_its_people(world):
    assert [shop.kind for shop in world.shops] == ["grocer", "ironmonger"]
    for shop in world.shops:
        assert (shop.keeper in world.people, shop.keeper.role) == (True, shop.kind)
    assert world.shops[0].quantity("food") == world.stock(world.shops[0].keeper, "food") >= 20


def test_traits_set_greed_and_reactivity(world):
    greedy, kind = shop_of(world, "greedy", "shrewd"), shop_of(world, "generous", "timid")
    assert (greedy.spread, greedy.reactivity, kind.spread, kind.reactivity) == (3, 2, 1.5, 0.5)
    for shop in (greedy, kind):
        expected = world.market.price("food") * sqrt(shop.spread)
        assert shop.ask("food") == pytest.approx(expected, abs=0.02)


def test_a_trade_moves_money_and_goods_between_people(world):
    shop, player = world.shops[0], world.player
    till, held, quote = world.cash(shop.keeper), shop.quantity("food"), shop.ask("food", 5)
    assert shop.sell("food", 5) == quote
    assert (world.cash(player), world.cash(shop.keeper)) == pytest.approx(
        (1000 - quote, till + quote)
    )
    assert (world.stock(player, "food"), shop.quantity("food")) == (5, held - 5)
    assert shop.bid("food", 5) == shop.buy("food", 5) < quote
    assert_reconciles(world)


def test_an_emptied_shop_restocks_at_the_market(world):
    shop = world.shops[0]
    shop.sell("food", shop.quantity("food"))
    trades = [trade for _ in range(5) for trade in world.tick().trades]
    bought = [t for t in trades if t.buyer is shop.keeper and t.good == "food" and not t.household]
    assert sum(trade.quantity for trade in bought) >= shop.quantity("food") >= 10


def test_a_shortage_reaches_the_shop(world):
    world.advance(20)
    shop = world.shops[0]
    before = shop.base_price("wood")
    world.market.halt("woodcutter")
    world.market.destroy("wood")
    world.advance(25)
    assert shop.base_price("wood") == round(world.market.price("wood"), 2) > 1.2 * before


def test_regard_sets_the_terms_with_the_reason(world):
    shop, player = shop_of(world, "greedy", "honest"), world.player
    keeper, usual = shop.keeper, shop.ask("food")
    world.act("insult", player, keeper)
    assert shop.ask("food") == pytest.approx(usual * 1.25, abs=0.01)
    assert shop.terms("food").reason == f"{keeper} has taken against {player}"
    for _ in range(3):
        world.act("quest", player, keeper)
    assert shop.ask("food") == pytest.approx(usual * 0.8, abs=0.01)
    assert shop.terms("food").reason == f"{keeper} thinks the world of {player}"
    for _ in range(2):
        world.act("assault", player, keeper)
    with pytest.raises(Refused, match="holds a grudge against"):
        shop.sell("food")


def test_no_discount_pays_within_a_shop_or_between_two(tmp_path):
    mods = mod(tmp_path, "discount(K, C, G, 100) :- person(K), player(C), good(G).")
    world = generate_world("village", people=100, seed=2, mods=mods)
    one, other = shop_of(world, "generous", "timid"), shop_of(world, "greedy", "shrewd")
    assert one.ask("wood") == one.base_price("wood")
    for seller, buyer in [(one, one), (other, other), (one, other), (other, one)]:
        assert seller.sell("wood", 3) >= buyer.buy("wood", 3)
        world.tick()


def test_liquor_is_sold_only_on_trust():
    world = generate_world("prohibition", people=100, seed=2)
    shop = next(shop for shop in world.shops if "liquor" in shop.goods)
    with pytest.raises(Refused, match="trust each other"):
        shop.sell("liquor")
    for _ in range(2):
        world.act("quest", world.player, shop.keeper)
    assert shop.sell("liquor") > 0


def test_bad_trades_change_nothing(world):
    shop = world.shops[0]
    world.pay(world.player, None, 990)
    before = world.market.state(), shop.ask("food")
    for call, message in [
        (lambda: shop.sell("fod"), "did you mean `food`"),
        (lambda: shop.sell("ore"), "choose from food, wood"),
        (lambda: shop.sell("food", -1), "whole number"),
        (lambda: shop.buy("food", nan), "whole number"),
        (lambda: shop.sell("food", 999), "in stock"),
        (lambda: shop.sell("food", 9), "has only 10.00"),
        (lambda: shop.buy("food"), "has only 0"),
        (lambda: shop.buy("food"), "`sell` is the customer buying"),
        (lambda: shop.sell("food", customer="Ann"), "a living person"),
        (lambda: shop.sell("food", customer=shop.keeper), "their own shop"),
    ]:
        with pytest.raises(InputError, match=message):
            call()
    assert (world.market.state(), shop.ask("food")) == before


def test_a_dead_keeper_is_replaced(world):
    shop = world.shops[0]
    world.act("kill", world.player, shop.keeper)
    with pytest.raises(InputError, match="has closed"):
        shop.ask("food")
    world.advance(5)
    (successor,) = [each for each in world.shops if each.kind == "grocer"]
    assert successor.quantity("food") > 0
    assert_reconciles(world)


def test_an_unsound_answer_names_its_rule(tmp_path):
    with pytest.raises(RuleError, match=r"mod\.dl:1.*must be a number"):
        generate_world("village", 100, mods=mod(tmp_path, "greed(K, lots) :- person(K)."))


def test_a_game_model_is_named_in_the_save(tmp_path):
    class Fixed:
        name = "fixed"

        def price(self, opening, steps, now):
            return 7 + now

    text = '[shops.grocer]\nstock.food = 9\npricing.model = "fixed"'
    folder = setting_with(tmp_path, "village", shops=text)
    with pytest.raises(SettingError, match=r"shops\.toml:3: .*unknown pricing model `fixed`"):
        generate_world(folder, 50)
    world = generate_world(folder, 50, pricing=[Fixed()])
    world.advance(3)
    world.save(tmp_path / "town.folk")
    with pytest.raises(SaveError, match="pricing= lacks fixed"):
        load_world(tmp_path / "town.folk")
    assert load_world(tmp_path / "town.folk", pricing=[Fixed()]).shops[0].ask("food") == 10


def test_a_setting_may_have_neither_shops_nor_tavern(tmp_path):
    world = generate_world(setting_with(tmp_path, "village", shops=None, tavern=None), 50)
    world.tick()
    assert (world.shops, world.tavern) == ([], None)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[shops.groser]\nstock.food = 1", r":1: .*did you mean `grocer`"),
        ("[shops.grocer]\nstock.fod = 1", r":2: .*did you mean `food`"),
        ("[shops.grocer]\nstock.food = -1", r":2: .*>= 0"),
        (
            '[shops.grocer]\nstock.food = 1\npricing = {model = "linear", rate = 1}',
            ":3: .*no `rate`",
        ),
    ],
)
def test_a_bad_file_says_where(tmp_path, text, message):
    with pytest.raises(SettingError, match=message):
        generate_world(setting_with(tmp_path, "village", shops=text), 50)


def test_trades_over_the_counter_are_news(world):
    shop, player, heard = world.shops[0], world.player, []
    world.subscribe("trade", lambda trade: heard.append((trade, world.stock(player, "food"))))
    paid, refund = shop.sell("food", 4), shop.buy("food", 1)
    shop.sell("food", 0)
    assert [(t.buyer, t.seller, t.quantity, t.price, t.shop, held) for t, held in heard] == [
        (player, shop.keeper, 4, paid / 4, shop, 4),
        (shop.keeper, player, 1, refund, shop, 3),
    ]
    heard.clear()
    trades = [trade for _ in range(10) for trade in world.tick().trades]
    assert trades == [trade for trade, _ in heard]
    assert any(getattr(trade, "shop", None) is shop for trade in trades)


def test_a_subscriber_that_raises_does_not_repeat_a_sale(world):
    def object_to_shops(trade):
        if hasattr(trade, "shop"):
            raise KeyError(trade.good)

    twin, raised = generate_world("village", people=100, seed=2), 0
    world.subscribe("trade", object_to_shops)
    while world.day < 5 or world.paused:
        try:
            world.tick()
        except KeyError:
            raised += 1
    twin.advance(5)
    assert raised and world.market.state() == twin.market.state()


def test_keepers_bid_no_more_than_the_market_allows(tmp_path):
    economy = (find_setting("village") / "economy.toml").read_text()
    economy += "[settings]\nstarting_price = 900_000\nprice_ceiling = 1_000_000"
    world = generate_world(setting_with(tmp_path, "village", economy=economy), 50)
    world.market.halt("farmer")
    world.market.destroy("food")
    world.tick()
    assert 10**6 in [order.price for order in world.orders(world.shops[0].keeper)]
