"""The generator of sensible economies."""

from hypothesis import given, settings
from hypothesis import strategies as st

from folkways.engine.market import Economy
from folkways.tools.economy.sensible import sensible_economy


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.integers(0, 999_999))
def test_each_is_sound_and_can_be_solved(seed):
    text = sensible_economy(seed)
    assert text == sensible_economy(seed)
    economy = Economy.from_text(f"settings.price_ceiling = 1e6\n{text}")
    assert 3 <= len(economy.goods) <= 30
    assert {good for role in economy.roles for good in economy.sells(role)} == set(economy.goods)
    used = {good for role in economy.roles for good in economy.buys(role)}
    assert all(good in used or spec.household_share for good, spec in economy.good_specs.items())
    assert economy.equilibrium()
    assert not [warning for warning in economy.warnings() if "never runs" in warning]


def test_the_sample_has_every_feature():
    texts = [sensible_economy(seed) for seed in range(80)]
    for feature in (
        *("catalysts", "converts", "chance", "extra", "household_share = 0 "),
        *("starting_money", "starting_price", "wage"),
    ):
        assert 0 < sum(feature in text for text in texts) < len(texts), feature
    sizes = [text.count("goods.") for text in texts]
    assert min(sizes) == 3 and max(sizes) > 25
