"""A town opens at its economy's equilibrium, and a save keeps the numbers that it was made with."""

from collections import Counter
from pathlib import Path

import pytest
from vendors.towns import setting_with

from folkways.engine.market import defaults
from folkways.engine.market.schema import Settings
from folkways.worldgen import generate_world, load_world
from folkways.worldgen.setting import Setting, find_setting

VILLAGE = (find_setting("village") / "economy.toml").read_text()


@pytest.mark.parametrize("name", ["village", "prohibition", "court"])
def test_the_jobs_and_prices_of_a_shipped_town_are_the_solved_ones(name):
    economy = Setting.read(find_setting(name)).economy
    solved = economy.equilibrium()
    shares = {role: count / 1000 for role, count in economy.staffing(1000).items()}
    assert shares == pytest.approx(solved.share, abs=0.01)
    assert economy.set_up.prices == pytest.approx(solved.price, rel=0.01)


def test_a_new_town_is_staffed_by_those_shares():
    world = generate_world("village", 120, seed=1)
    jobs, census = Counter(each.role for each in world.people), world.market.census()
    for role, share in world.market.economy.equilibrium().share.items():
        assert jobs[role] == pytest.approx(share * sum(census.values()), abs=1)


@pytest.mark.parametrize(
    ("top", "written"), [("", 7), ("for_wage = 10", 700), ("for_wage = 1000", 7)]
)
def test_a_settings_sums_follow_the_wage_if_left_out_or_written_for_another(tmp_path, top, written):
    charter = f"""{top}
    posts = {{ clerk.share = 0, mayor = {{ share = 0, wage = 7 }} }}
    characters = [{{ name = "Ann Lee", cash = 7 }}, {{ name = "Bo Lee" }}]"""
    economy = VILLAGE + "[settings]\nwage = 1000"
    folder = setting_with(
        tmp_path, "village", economy=economy, setting=charter, shops=None, tavern=None
    )
    charter = Setting.read(folder).charter
    assert (charter.posts["clerk"].wage, charter.player.cash) == (1000, 100 * 1000)
    assert charter.posts["mayor"].wage == written
    assert [each.cash for each in charter.characters] == [written, None]


def test_a_save_keeps_its_numbers_when_a_release_derives_others(monkeypatch):
    world = generate_world("village", 30, seed=1)
    saved = world.dumps()
    monkeypatch.setattr(defaults, "CEILING", 9)
    monkeypatch.setitem(defaults.SELF_BALANCING, "quote_weight", 0.9)
    assert Setting.read(find_setting("village")).economy.settings != world.market.economy.settings
    loaded = load_world(saved)
    assert loaded.market.economy.set_up == world.market.economy.set_up
    world.advance(3)
    loaded.advance(3)
    assert loaded.market.state() == world.market.state()


def test_a_format_1_town_keeps_the_fixed_defaults_through_forks_and_saves():
    world = load_world(Path(__file__).parent / "saves/format-1.folk")
    twins = [world.fork(), load_world(world.dumps())]
    twins.append(load_world(twins[0].dumps()).fork())
    world.advance(3)
    for twin in twins:
        twin.advance(3)
        assert twin.market.economy.settings == Settings(min_members=4)
        assert twin.market.state() == world.market.state()


def test_the_shops_and_tavern_of_a_shipped_town_scale_with_its_wage(tmp_path):
    usual = Setting.read(find_setting("village"))
    dear = Setting.read(
        setting_with(tmp_path, "village", economy=VILLAGE + "[settings]\nwage = 1000")
    )
    assert dear.tavern.items["ale"].value == 100 * usual.tavern.items["ale"].value
    assert dear.shops["ironmonger"].pricing.step == 100 * usual.shops["ironmonger"].pricing.step
    assert dear.charter.posts["watchman"].wage == 100 * usual.charter.posts["watchman"].wage


def test_a_long_recipe_delivers_from_a_towns_first_days(tmp_path):
    economy = """goods = ["grain", "ale"]
    roles.grower.recipes = [{ makes.grain = 30, rounds = 10 }]
    roles.brewer.recipes = [{ converts = { from = "grain", to = "ale" }, rounds = 2 }]"""
    folder = setting_with(tmp_path, "village", economy=economy, shops=None, tavern=None)
    (folder / "bare.dl").write_text("#include <core>.")
    (folder / "setting.toml").write_text('rules = ["bare.dl"]')
    world = generate_world(folder, 60, seed=1)
    growers, made = world.market.census()["grower"], [0]
    for _ in range(10):
        world.tick()
        made.append(world.market.totals().produced["grain"])
    assert made == pytest.approx([3 * growers * day for day in range(11)], abs=30)
    assert world.market.history.volume["ale"][5:].all()
    assert load_world(world.dumps()).market.state() == world.market.state()


def test_a_player_and_the_holder_of_a_role_never_drift_to_another_trade(tmp_path):
    """With nobody left to farm, the first trader who is free to change takes it up."""
    settings = "[settings]\nswitch_chance = 1\nswitch_floor = 1"
    folder = setting_with(tmp_path, "village", economy=VILLAGE + settings)
    world = generate_world(folder, 30, seed=1)
    player = world.add_person("Robin Sharp", role="miner", player=True)
    others = [each for each in world.people if each.role in world.market.economy.roles]
    for each in others:
        if each is not player:
            world.facts.add("role", each, "miner")
    assert world.market.census()["farmer"] == 0
    free = world.add_person("Ada Newcomer", role="miner")
    world.advance(2)
    assert (player.role, free.role) == ("miner", "farmer")
