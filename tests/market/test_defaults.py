"""What a designer leaves out follows from what they give, and what they give is honoured."""

import re

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from market.economies import VILLAGE
from msgspec.structs import asdict

from folkways.engine.errors import SettingError
from folkways.engine.market import Economy, Market
from folkways.engine.market.schema import Settings

MONEY = ("wage", "idle_fine", "starting_money", "starting_price", "price_floor", "price_ceiling")


def forge(extra="", ore="", swords="", miner="", smith=""):
    """At a wage of 10, ore costs 10 and swords 50. Nine traders in ten are miners."""
    return Economy.from_text(f"""{extra}
goods = {{ ore = {{ {ore} }}, swords = {{ {swords} }} }}
roles.miner = {{ {miner} recipes = [{{ makes.ore = 1 }}] }}
roles.smith = {{ {smith} recipes = [{{ needs.ore = 4, makes.swords = 1 }}] }}
""")


def sums(economy):
    prices = [good.starting_price for good in economy.good_specs.values()]
    return prices + [getattr(economy.settings, name) for name in MONEY]


def test_a_market_opens_at_the_equilibrium_with_room_to_move():
    economy = forge()
    market = Market(economy, 200)
    assert (market.price("ore"), market.price("swords")) == (10, 50)
    assert market.census() == {"miner": 180, "smith": 20}
    assert economy.settings.price_ceiling >= 3 * 50
    assert economy.settings.starting_money >= 30 * 50
    assert economy.warnings() == []


@pytest.mark.parametrize("factor", [0.2, 1000])
def test_any_sum_that_is_given_scales_the_rest(factor):
    usual = forge()
    for economy in (
        forge(f"settings.wage = {10 * factor}"),
        usual.with_settings(wage=10 * factor),
        forge(f"settings.starting_money = {usual.settings.starting_money * factor}"),
        forge(swords=f"starting_price = {50 * factor}"),
        forge(ore=f"starting_price = {10 * factor}", swords=f"starting_price = {50 * factor}"),
    ):
        assert sums(economy) == pytest.approx([factor * each for each in sums(usual)])
        assert economy.equilibrium().price["swords"] == pytest.approx(50 * factor)


def test_prices_that_disagree_with_costs_are_kept_and_set_the_wage_by_their_mean():
    economy = forge(ore="starting_price = 40", swords="starting_price = 50")
    assert sums(economy)[:3] == [40, 50, 10 * (4 * 1) ** 0.5]


def test_a_lone_price_just_over_the_ceiling_is_refused_with_the_line_that_mends_it():
    with pytest.raises(SettingError, match=re.escape("add `wage = 100` under [settings]")):
        forge(swords="starting_price = 500")
    assert sums(forge("settings.wage = 100", swords="starting_price = 500"))[:2] == [100, 500]


def test_a_changed_purse_leaves_the_wage():
    poorer = forge().with_settings(starting_money=700).settings
    assert (poorer.starting_money, poorer.wage) == (700, 10)


def test_shares_that_are_left_out_keep_their_proportion_to_those_given():
    assert forge(smith="share = 2,").role_specs["miner"].share == 18
    assert forge(smith="share = 1,", miner="share = 1,").staffing(10) == {"miner": 5, "smith": 5}


def test_a_small_role_gets_its_least_members_unless_its_share_is_written():
    assert forge("settings.min_members = 3").staffing(10) == {"miner": 7, "smith": 3}
    assert forge("settings.min_members = 3").staffing(3) == {"miner": 2, "smith": 1}
    written = forge("settings.min_members = 3", miner="share = 9,", smith="share = 1,")
    assert written.staffing(10) == {"miner": 9, "smith": 1}


def test_the_fixed_defaults_can_be_asked_for():
    for economy in (
        forge("settings.solved_defaults = 0"),
        forge().with_settings(solved_defaults=0),
    ):
        market = Market(economy, 10)
        assert economy.settings == Settings()
        assert (market.price("swords"), market.census()) == (10, {"miner": 5, "smith": 5})


def test_the_papers_start_is_not_a_towns():
    town = Economy.from_file(VILLAGE.file, town=True)
    assert {Market(VILLAGE).price(good) for good in VILLAGE.goods} == {10}
    assert Market(town).price("ore") == pytest.approx(VILLAGE.equilibrium().price["ore"], rel=0.01)
    assert town.settings == VILLAGE.settings


def test_a_large_batch_raises_the_stock_limit_and_is_made():
    text = forge().file.text.replace("ore = 4", "ore = 25").replace("ore = 1 ", "ore = 15 ")
    assert Market(Economy.from_text(text), 100).run(100).volume["swords"].any()


def test_prices_in_thousands_run_even_with_no_equilibrium():
    text = "goods.a.starting_price = 5000\ngoods.b = {}\nroles.r.recipes = [{ makes.a = 1 }]"
    assert Market(Economy.from_text(text)).price("a") == 5000


amounts = st.sampled_from([0.01, 0.5, 5, 10, 12, 40, 900, 1_000_000])
written_settings = st.fixed_dictionaries(
    {},
    optional=dict.fromkeys(MONEY, amounts)
    | dict.fromkeys(("stock_limit", "starting_stock"), st.sampled_from([1, 5, 50]))
    | {"household_feedback": st.just(0.01)},
)


@pytest.mark.slow
@settings(max_examples=150, derandomize=True, deadline=None)
@given(written_settings, st.none() | amounts, st.none() | amounts)
def test_a_file_that_the_fixed_defaults_accept_is_accepted_and_honoured(written, ore, swords):
    lines = "".join(f"settings.{name} = {value}\n" for name, value in written.items())
    prices = [f"starting_price = {price}" if price else "" for price in (ore, swords)]
    try:
        forge(lines + "settings.solved_defaults = 0", *prices)
    except SettingError:
        assume(False)
    economy = forge(lines, *prices)
    assert asdict(economy.set_up.settings).items() >= written.items()
    for good, price in (("ore", ore), ("swords", swords)):
        if opening := price or written.get("starting_price"):
            assert Market(economy).price(good) == opening


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        (
            "price_ceiling = 40",
            ":1: settings.price_ceiling: `swords` costs 50 to make, and price_c",
        ),
        ("price_floor = 9", "`ore` costs 10 to make, and price_floor is 9"),
        ("wage = 10, starting_money = 100", "a purse of 100 is too small for a wage of 10"),
        ("wage = 0.02", "`ore` costs 0.02 to make, and money is exact only to the hundredth"),
        (
            "stock_limit = 3",
            "stock_limit is 3; the economy has no equilibrium for want of `swords`",
        ),
    ],
)
def test_a_setting_that_does_not_fit_is_named(extra, message):
    (warning,) = forge(f"settings = {{ {extra} }}").warnings()
    assert message in warning


@pytest.mark.parametrize(
    ("goods", "second", "message"),
    [
        ("a = {}", "makes.a = 1", "roles.two: can never pay: at best it loses 7.5 a round"),
        ("a = {}", "needs.a = 1", "loses 12.5 a round, since it sells nothing"),
        ("a = {}, b = {}", "makes.b = 1", "`one`, `two` never trade with each other"),
        ("a.household_share = 0", "makes.a = 4, needs.a = 1", "households buy nothing"),
        (
            "a = {}, b.household_share = 0",
            "needs = { a = 1, b = 1 }, makes = { a = 9, b = 3 }",
            "goods.b: is a by-product that is made faster than it is used",
        ),
    ],
)
def test_a_role_or_good_that_does_not_fit_is_named(goods, second, message):
    roles = f"roles.one.recipes = [{{ makes.a = 4 }}]\nroles.two.recipes = [{{ {second} }}]"
    assert message in "\n".join(Economy.from_text(f"goods = {{ {goods} }}\n{roles}").warnings())


@pytest.mark.parametrize(
    ("typical", "message"),
    [("{ b = 1 }", "unknown good `b`"), ("{ a = -1 }", "list `a` among what the role `buys`")],
)
def test_what_is_typical_must_be_among_the_wares(typical, message):
    role = f'roles.r = {{ production = "f", sells = ["a"], typical = {typical} }}'
    with pytest.raises(SettingError, match=message):
        Economy.from_text(f'goods = ["a"]\n{role}')


def test_a_new_purse_keeps_a_derived_wage_out_of_the_fixed_defaults():
    poorer = forge(swords="starting_price = 25").with_settings(starting_money=500)
    assert poorer.settings.wage == poorer.with_settings(min_members=3).settings.wage == 5
    assert poorer.with_settings(solved_defaults=0).settings == Settings(starting_money=500)


@pytest.mark.parametrize(("ceiling", "wage"), [(100, 10), (400, 20), (10_000, 100)])
def test_a_rich_purse_raises_the_wage_only_as_far_as_the_ceiling_has_room(ceiling, wage):
    """The purse suits a wage of 100. Swords cost 5 wages, and want a ceiling of 4 times that."""
    economy = forge(f"settings = {{ starting_money = 15_000, price_ceiling = {ceiling} }}")
    assert economy.settings.wage == wage
    assert economy.warnings() == []


@pytest.mark.parametrize(
    ("logger", "cause"),
    [
        ("needs.food = 1, makes.wood = 1", "the chain of `food`, `wood` cannot sustain itself"),
        ("makes.food = 1", "no role makes `wood`"),
    ],
)
def test_a_good_that_only_waits_for_another_is_not_blamed(logger, cause):
    (warning,) = Economy.from_text(f"""goods = ["food", "wood", "chairs"]
    roles.farmer.recipes = [{{ needs.wood = 2, makes.food = 2 }}]
    roles.logger.recipes = [{{ {logger} }}]
    roles.joiner.recipes = [{{ needs.wood = 2, makes.chairs = 1 }}]""").warnings()
    assert cause in warning
    assert "no equilibrium for want of `chairs`" in warning
