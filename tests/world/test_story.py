"""A generated town: who lives in it, and what comes of the player's acts."""

import shutil
from importlib.resources import files

import pytest
from world.towns import first, mod, small_town, snapshot

from folkways.engine import InputError, SettingError
from folkways.worldgen import generate_world

BROTHER = """sells(Trader, _), sibling(Brother, Trader), adult(Brother), player(Me),
    not knows(Brother, Me), not trait(Brother, forgiving), age(Brother) < 60"""


@pytest.mark.parametrize("setting", ["village", "prohibition"])
@pytest.mark.parametrize("people", [1, 2, 7, 300])
def test_a_town_has_the_people_asked_for_and_a_player_besides(setting, people):
    world = small_town(setting, people)
    assert len(world.people) == people
    assert len(world.query("person(P)")) == people + 1
    assert world.player not in world.people
    world.advance(10)
    assert world.day == 10


@pytest.mark.parametrize("seed", range(3))
def test_the_brother_of_an_extorted_trader_resents_refuses_and_ambushes(seed):
    world = small_town(seed=seed)
    trader, brother, me = first(world, BROTHER)
    purse = world.cash(me)
    outcome = world.act("extort", me, trader, amount=25)

    opinion = world.opinion(brother, me)
    assert opinion.valence <= -20 and not opinion.links
    assert not world.opinion(me, brother).known
    assert any(trader.name in each.reason and each.says for each in opinion.history)
    assert brother in outcome.stop_trading
    assert world.cash(me) == purse + 25

    events = [event for _ in range(89) for event in world.tick().events]
    assert [e.action for e in events if e.actor is brother and e.target is me].count("ambush") == 1
    assert me not in [event.actor for event in events]
    world.tick()
    assert not world.query("history(X, Me, retaliation, _, _)", Me=me)


def test_a_preview_is_exactly_the_act_and_changes_nothing():
    world = small_town()
    world.advance(5)
    trader, _, me = first(world, BROTHER)
    for action in ("assault", "gift", "court", "kill"):
        before, refusing = snapshot(world), set(world.query("refuses(X, Me)", Me=me))
        foreseen = world.preview(action, me, trader)
        assert snapshot(world) == before
        outcome = world.act(action, me, trader)
        assert (outcome, outcome.buffs) == (foreseen, foreseen.buffs)
        now_refusing = set(world.query("refuses(X, Me)", Me=me)) - refusing
        assert set(foreseen.stop_trading) == {row.X for row in now_refusing}


def test_a_preview_foresees_what_its_payments_do_to_trade(tmp_path):
    rule = "refuses(A, B) :- player(B), person(A), A != B, cash(B) > 1001."
    world = small_town(people=40, mods=mod(tmp_path, rule))
    (trader,), before = first(world, "sells(P, _)"), snapshot(world)
    assert world.preview("steal", world.player, trader, amount=50).stop_trading == (*world.people,)
    assert snapshot(world) == before


def test_an_unknown_action_or_person_changes_nothing():
    world, other = small_town(people=20), small_town(people=20)
    before = snapshot(world)
    for arguments in [
        ("hug", world.player, world.people[0]),
        ("gift", world.player, other.people[0]),
        ("gift", world.player, "Sal"),
    ]:
        with pytest.raises(InputError, match="unknown"):
            world.act(*arguments)
    with pytest.raises(InputError, match="`where`: cannot save"):
        world.act("gift", world.player, world.people[0], where=object())
    assert snapshot(world) == before


def test_one_seed_fixes_everything_and_two_worlds_never_touch():
    one, twin, other = small_town(), small_town(), small_town(seed=5)
    for _ in range(20):
        one.tick()
        other.tick()
    twin.advance(20)
    assert snapshot(one) == snapshot(twin) != snapshot(other)


def test_both_back_ends_make_the_same_world():
    worlds = [small_town(people=60, backend=name) for name in ("compiled", "pydatalog")]
    for world in worlds:
        trader, _, me = first(world, BROTHER)
        world.act("kill", me, trader)
        world.advance(12)
    assert snapshot(worlds[0]) == snapshot(worlds[1])


def test_money_and_trade_are_inherited():
    world = small_town(people=300)
    heir, owner = first(world, "successor(H, P), sells(P, _), role(H) != role(P)")
    heirs = [row.H for row in world.query("heir(H, P)", P=owner)]
    trade, estate = owner.role, world.cash(owner)
    before = sum(map(world.cash, heirs))
    world.act("kill", world.player, owner)
    assert not owner.alive and owner not in world.people and owner.role is None
    assert sum(map(world.cash, heirs)) == pytest.approx(before + estate)
    assert heir.role == trade
    with pytest.raises(InputError, match="is dead"):
        world.act("gift", world.player, owner)


@pytest.mark.slow
def test_generations_go_on_beside_the_market():
    world = small_town("village", people=80)
    founders, news = set(world.people), {"birth": [], "death": [], "wedding": []}
    for kind, heard in news.items():
        world.subscribe(kind, heard.append)
    for _ in range(8):
        world.advance(365)
        assert 68 <= len(world.people) <= 92
    assert all(news.values())
    assert not {p for p in founders if not p.alive} - set(news["death"])
    assert world.player.alive
    baby = next(each for each in news["birth"] if each.alive)
    assert not world.query("parent(P, B), person(P), not link(P, B, parent)", B=baby)
    assert not world.query("person(P), not player(P), age(P) > 25, age(P) < 50, not role(P, _)")
    assert not world.query("died(P, Day), today(Now), Now - Day > 30, knows(_, P)")
    totals = world.market.totals()
    purses = sum(round(world.cash(each) * 100) for each in [*world.people, world.player])
    assert purses + totals.treasury == totals.issued


def test_jobs_include_the_settings_posts():
    world = small_town(people=1200)
    workers = [each.role for each in world.people if each.role]
    assert workers.count("police") == round(0.03 * len(workers))
    assert set(workers) >= {*world.market.economy.roles, "police", "hooligan"}


def test_a_hand_written_family_lives_like_any_other():
    world = small_town()
    mother = world.add_person("Zoë Quill", age=60, gender="female", traits=["Pious"])
    sal = world.add_person("Sal Quill", age=30, role="baker", cash=12.5, parents=[mother])
    tom = world.add_person("Tom Quill", age=28, parents=[mother])
    assert world.person("  zoe\u0308 QUILL") is mother
    assert (sal.age(world.day), sal.role, world.cash(sal)) == (30, "baker", 12.5)
    assert world.opinion(tom, sal).links == ("sibling",)
    assert {mother, tom, sal} == {each.who for each in world.act("assault", world.player, sal)}
    before = snapshot(world)
    for fields in ({"role": "bakr"}, {"traits": ["pius"]}, {"age": -1}, {"parents": [tom]}):
        with pytest.raises(InputError):
            world.add_person("No One", **fields)
    assert snapshot(world) == before


@pytest.fixture
def own_setting(tmp_path):
    village, without = files("folkways.rules") / "village", ("shops.toml", "tavern.toml")
    return shutil.copytree(village, tmp_path / "mine", ignore=shutil.ignore_patterns(*without))


def test_a_setting_can_list_characters(own_setting):
    with (own_setting / "setting.toml").open("a") as file:
        file.write('[[characters]]\nname = "Old Meg"\nage = 70\n')
        file.write('[[characters]]\nname = "Young Meg"\nparents = ["Old Meg"]\n')
    world = generate_world(own_setting, people=10)
    assert world.query('name(A, "Old Meg"), parent(A, B)')[0].B.name == "Young Meg"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("\nfreinds = 2", "setting.toml:2: freinds: unknown field .* did you mean `friends`"),
        ("[posts.a]\nshare = 0.1\n[posts.b]\nshare = 2", "setting.toml:4: posts.b.share: expected"),
        ("[posts.a]\nshare = nan", "setting.toml:2: posts.a.share: must be a finite number"),
        ("[posts.miner]\nshare = 0.1", "setting.toml:1: posts.miner: is already a role"),
        ("\n\nrules = [", "setting.toml:3: not valid TOML"),
        ('rules = ["nope.dl"]', "setting.toml:1: rules: `nope.dl` is not a .dl file"),
        (
            '[[characters]]\nname = "A"\n[[characters]]\nname = "B"\nrole = "minor"',
            r"setting.toml:3: characters\[2\]: unknown role `minor`; did you mean `miner`",
        ),
    ],
)
def test_a_fault_in_a_setting_names_its_line(own_setting, text, complaint):
    (own_setting / "setting.toml").write_text(text)
    with pytest.raises(SettingError, match=complaint):
        generate_world(own_setting, people=10)
