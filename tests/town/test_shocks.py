"""A shock that a rule starts is the shock that the market's own call would be."""

import pytest

from folkways.engine import InputError, RuleError
from folkways.worldgen import generate_world, load_world

HEAD = "#include <core/shocks>.\n"
DAYS = 6


@pytest.fixture
def town(tmp_path):
    def make(rules, **options):
        (tmp_path / "mod.dl").write_text(HEAD + rules)
        return generate_world("village", people=40, seed=2, mods=[tmp_path / "mod.dl"], **options)

    return make


def books(world):
    return world.market.cash.tolist(), world.market.stock.tolist(), world.market.treasury


@pytest.mark.parametrize(
    ("row", "call", "arguments"),
    [
        ("halted(farmer)", "halt", ["farmer"]),
        ("output(farmer, 0.25)", "scale", ["farmer", 0.25]),
        ("sales_tax(food, 0.5)", "tax", ["food", 0.5]),
        ("price_cap(food, 1.5)", "cap", ["food", 1.5]),
    ],
)
def test_a_row_is_a_shock_for_as_long_as_it_holds(town, row, call, arguments):
    ruled = town(f"starts(E, {row}, 4) :- event(E, decree, _, _, _).")
    called, quiet = ruled.fork(), ruled.fork()
    for world in (ruled, called, quiet):
        world.act("decree", world.player)
    for world in (called, quiet):
        world.facts.remove(row.partition("(")[0], arguments[0])
    # Today's round has been played, so the row's four days hold three rounds.
    getattr(called.market, call)(*arguments, stop=called.market.round + 3)
    for world in (ruled, called, quiet):
        world.advance(DAYS)
    assert books(ruled) == books(called) != books(quiet)


STRIKE = "%! the pits are shut\nstarts(E, halted(miner), 30) :- event(E, strike, _, _, _)."


def test_it_previews_rolls_back_forks_saves_and_explains_itself(town, tmp_path):
    world = town(STRIKE)
    start, peace = world.checkpoint(), world.fork()
    assert world.preview("strike", world.player).effects[-1].row == ("miner",)
    assert not world.query("halted(Role)")
    world.act("strike", world.player)
    world.tick()
    assert "the pits are shut" in str(world.why("halted(miner)"))
    world.save(tmp_path / "strike.folk")
    twins = [world, world.fork(), load_world(tmp_path / "strike.folk")]
    for each in twins:
        each.advance(DAYS)
    assert len({each.dumps() for each in twins}) == 1
    assert world.market.totals().produced["ore"] == 0
    world.rollback(start)
    for each in (world, peace):
        each.advance(DAYS)
    assert world.dumps() == peace.dumps()
    assert world.market.totals().produced["ore"] > 0


@pytest.mark.slow
def test_both_back_ends_agree(town):
    rules = "#include <core/regulars>.\n" + STRIKE
    worlds = [town(rules, backend=name) for name in ("compiled", "pydatalog")]
    for world in worlds:
        world.act("strike", world.player)
        world.advance(DAYS)
    assert worlds[0].dumps() == worlds[1].dumps()


def test_additions_past_the_range_stop_at_it(town):
    world = town("adds(E, sales_tax(food), 0.75, 9) :- event(E, levy, _, _, _).")
    called = world.fork()
    called.market.tax("food", 1)
    for each in (world, called):
        each.act("levy", each.player)
        each.act("levy", each.player)
    called.facts.remove("sales_tax", "food")
    for each in (world, called):
        each.advance(3)
    assert books(world) == books(called)


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("starts(E, halted(minr), 5) :- event(E, x, _, _, _).", "did you mean `miner`"),
        ("ends(E, price_cap(cake)) :- event(E, x, _, _, _).", "a good of this economy"),
        ("starts(E, sales_tax(food, 20), 5) :- event(E, x, _, _, _).", "at most 1"),
        ("starts(E, output(miner, -1), 5) :- event(E, x, _, _, _).", "at least 0"),
        ("price_cap(food, 0).", "at least 0.01"),
    ],
)
def test_a_wrong_constant_is_refused_when_the_rules_load(town, rule, message):
    with pytest.raises(RuleError, match=f"(?s)mod.dl:2:.*{message}"):
        town(rule)


def test_a_wrong_value_refuses_the_whole_act_or_call(town):
    world = town("starts(E, halted(R), 5) :- event(E, strike, _, _, _), detail(E, trade, R).")
    before = world.dumps()
    with pytest.raises(RuleError, match=r"mod\.dl:2:.*a trade of this economy"):
        world.act("strike", world.player, trade="poet")
    with pytest.raises(InputError, match="a good of this economy"):
        world.facts.add("price_cap", "cake", 3)
    assert world.dumps() == before


def test_a_file_without_the_module_keeps_its_own_state(town, tmp_path):
    world = town("")
    (tmp_path / "own.dl").write_text("#state halted(word).\nhalted(miner).  halted(poet).")
    world.reload(mods=[tmp_path / "mod.dl", tmp_path / "own.dl"])
    world.advance(DAYS)
    assert world.market.totals().produced["ore"] > 0
