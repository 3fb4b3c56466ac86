"""The solved prices and shares, against closed forms and the conditions that define them."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from market.economies import VILLAGE

from folkways.engine.market import Economy, Market


def solved(goods, **roles):
    """Each role is given as its recipes, without the outer brackets."""
    lines = [f"roles.{name}.recipes = [{recipes}]" for name, recipes in roles.items()]
    return Economy.from_text("\n".join([f"goods = {goods}", *lines])).equilibrium()


def close(expected):
    return pytest.approx(expected, rel=1e-4, abs=1e-5)


GROWER = "{ makes.wheat = 4 }"
MILLER = "{ needs.wheat = 2, makes.flour = 3 }"


def test_a_chain_costs_the_work_in_it():
    """Households spend 5 a trader on each good: 2 wheat, and 1 flour, which takes 2/3 wheat."""
    found = solved('["wheat", "flour"]', grower=GROWER, miller=MILLER)
    assert found.price == close({"wheat": 10 / 4, "flour": (10 + 2 * 2.5) / 3})
    assert found.inputs == close({"wheat": 2 / 3, "flour": 0})
    assert found.volume == close({"wheat": 2 + 2 / 3, "flour": 1})
    assert found.share == close({"grower": (2 + 2 / 3) / 4, "miller": 1 / 3})
    assert found.profit == {"grower": 0, "miller": 0}


def test_the_village_is_a_linear_system():
    """With tools, and conversions of five, as half of a trader's room."""
    net = [
        [4, -1, 0, 0, -0.1],
        [-1, 2, 0, 0, -0.1],
        [-1, 0, 4, 0, -0.1],
        [-1, 0, -5, 5, -0.1],
        [-1, 0, 0, -5, 5],
    ]
    prices = np.linalg.solve(net, [10] * 5)
    found = VILLAGE.equilibrium()
    assert list(found.price.values()) == close(prices)
    assert list(found.share.values()) == close(np.linalg.solve(np.transpose(net), 2 / prices))


@pytest.mark.parametrize(
    ("recipes", "price"),
    [
        ("{ needs.wheat = 2, makes.flour = { amount = 3, chance = 0.5 } }", (10 + 5) / 1.5),
        ("{ needs.wheat = { amount = 2, chance = 0.5 }, makes.flour = 1 }", 10 + 2.5),
        ("{ catalysts.wheat = 0.2, makes.flour = 1 }", 10 + 0.5),
        ("{ needs.flour = 1, makes.flour = 3 }", 10 / 2),
        ("{ needs.wheat = 2, makes.flour = 3, rounds = 4 }", (40 + 5) / 3),
        ('{ converts = { from = "wheat", to = "flour", take = 2, at_most = 2 } }', (10 + 10) / 2),
        ("{ needs.wheat = 1, makes.flour = 5 }, { makes.flour = 1 }", (10 + 2.5) / 5),
        ("{ needs.wheat = 8, makes.flour = 2 }, { makes.flour = 1 }", 10),  # the first never pays
        ("{ makes.flour = 1 }, { needs.wheat = 1, makes.flour = 5 }", 10),  # the second never runs
    ],
)
def test_each_kind_of_recipe(recipes, price):
    found = solved('["wheat", "flour"]', grower=GROWER, miller=recipes)
    assert found.price["flour"] == close(price)


def test_joint_products_share_the_wage_as_households_share_their_budget():
    goods = "{ wool.household_share = 3, mutton.household_share = 1 }"
    found = solved(goods, shepherd="{ makes = { wool = 2, mutton = 5 } }")
    assert found.price == close({"wool": 7.5 / 2, "mutton": 2.5 / 5})


def test_a_good_that_households_ignore_sells_at_cost_and_only_to_traders():
    found = solved("{ wheat.household_share = 0, flour = {} }", grower=GROWER, miller=MILLER)
    assert found.price == close({"wheat": 2.5, "flour": 5})
    assert found.volume == close({"wheat": 2 * 2 / 3, "flour": 2})


def test_a_by_product_in_surplus_is_free():
    goods = "{ wheat = {}, straw.household_share = 0 }"
    found = solved(goods, grower="{ makes = { wheat = 4, straw = 1 } }")
    assert found.price == {"wheat": close(2.5), "straw": 0}


def test_a_worse_rival_has_no_members_and_an_equal_one_has_half():
    found = solved('["wheat"]', one=GROWER, twin=GROWER, gleaner="{ makes.wheat = 1 }")
    assert found.share == {"one": close(0.5), "twin": close(0.5), "gleaner": 0}
    assert found.profit["gleaner"] == close(2.5 - 10)


SIFTER = """goods = ["ore", "gems", "rings"]
roles.miner.recipes = [{ makes.ore = 2 }]
roles.jeweller.recipes = [{ needs.gems = 1, makes.rings = 1 }]
[roles.sifter]
production = "sift"
buys = ["ore"]
sells = ["gems"]
"""


def test_a_role_in_python_is_guessed_at_unless_it_says_what_is_typical():
    guessed = Economy.from_text(SIFTER).equilibrium()
    assert (guessed.price["gems"], guessed.guessed) == (close((10 + 5) / 2), {"gems", "rings"})
    told = Economy.from_text(SIFTER + "typical = { ore = -3, gems = 0.5 }").equilibrium()
    assert (told.price["gems"], told.guessed) == (close((10 + 15) / 0.5), set())


@pytest.mark.parametrize(
    ("miller", "named"),
    [
        ("{ needs.flour = 2, makes.flour = 2 }", "`flour`"),
        (
            "{ needs.bran = 1, makes.flour = 1 }, { needs.flour = 2, makes.bran = 1 }",
            "`flour`, `br",
        ),
    ],
)
def test_with_no_equilibrium_the_goods_are_named_and_the_market_runs(miller, named):
    text = f"""goods = ["wheat", "flour", "bran"]
    roles.grower.recipes = [{{ makes = {{ wheat = 4{"" if "bran" in miller else ", bran = 1"} }} }}]
    roles.miller.recipes = [{miller}]"""
    economy = Economy.from_text(text)
    (warning,) = economy.warnings()
    assert economy.equilibrium() is None
    assert f"the chain of {named}" in warning and "no equilibrium" in warning
    assert economy.settings == economy.with_settings(solved_defaults=0).settings
    assert Market(economy, 20).run(20).volume["wheat"].any()


def test_a_catalyst_that_never_wears_must_still_be_made():
    miller = "{ catalysts.stone = 0, makes.flour = 1 }"
    text = f'goods = ["flour", "stone"]\nroles.miller.recipes = [{miller}]'
    assert "for want of `flour`" in "".join(Economy.from_text(text).warnings())


@st.composite
def economies(draw):
    """Recipes as rows of net output. Role i makes good i from earlier ones; the rest are free."""
    goods = draw(st.integers(1, 6))
    rows = []
    for good in range(goods):
        needs = [-draw(st.integers(0, 2)) for _ in range(good)]
        rows.append([*needs, draw(st.integers(1, 5)), *[0] * (goods - good - 1)])
    row = st.lists(st.integers(-3, 3), min_size=goods, max_size=goods).filter(any)
    weights = st.lists(st.integers(0, 3), min_size=goods, max_size=goods).filter(any)
    return np.array(rows + draw(st.lists(row, max_size=4))), np.array(draw(weights))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(economies())
def test_no_role_profits_and_every_market_clears(economy):
    """These conditions are sufficient, since the problem is convex."""
    net, weights = economy
    lines = [f"goods.g{good}.household_share = {weight}" for good, weight in enumerate(weights)]
    for role, row in enumerate(net):
        needs = ", ".join(f"g{good} = {-units}" for good, units in enumerate(row) if units < 0)
        makes = ", ".join(f"g{good} = {units}" for good, units in enumerate(row) if units > 0)
        lines.append(f"roles.r{role}.recipes = [{{ needs = {{{needs}}}, makes = {{{makes}}} }}]")
    found = Economy.from_text("\n".join(lines)).equilibrium()
    price, share = np.array([*found.price.values()]), np.array([*found.share.values()])
    profit, surplus = net @ price - 10, share @ net
    assert share.sum() == close(1) and (share >= 0).all()
    assert (profit < 1e-2).all() and share @ profit == pytest.approx(0, abs=1e-2)
    assert (surplus > -1e-3).all()
    assert surplus * price == pytest.approx(10 * weights / weights.sum(), abs=1e-2)
