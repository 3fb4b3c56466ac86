"""The example game, played with no window through pygame's own event queue."""

import ast
import random
from pathlib import Path

import pytest

import folkways.engine
import folkways.worldgen

pygame = pytest.importorskip("pygame", reason="the game needs the `game` extra")

pytestmark = pytest.mark.slow
EXAMPLES = Path(__file__).parents[2] / "examples"


def valences(world):
    return {each: world.opinion(each, world.player).valence for each in world.people}


def test_the_game_uses_only_the_public_interface():
    public = {each.__name__: each.__all__ for each in (folkways.engine, folkways.worldgen)}
    for path in [EXAMPLES / "play.py", *EXAMPLES.glob("game/*.py")]:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("folkways"):
                assert {each.name for each in node.names} <= set(public[node.module]), path
            if isinstance(node, ast.Attribute) and node.attr.startswith("_"):
                assert ast.unparse(node.value) == "self", path


def test_walking_up_to_someone_shows_who_they_are(hands, shown):
    keeper = hands.session.world.shops[0].keeper
    hands.press(pygame.K_RETURN)
    assert "Extort $100" not in shown()
    hands.approach(keeper)
    assert hands.session.partner is keeper
    assert "They have never heard of you." in shown()
    assert "Extort $100" in shown()


def test_the_cost_shown_beforehand_is_the_cost_paid(hands, shown):
    world = hands.session.world
    keeper = world.shops[0].keeper
    hands.approach(keeper)
    before = valences(world)
    hands.select("Extort $100")
    promised = hands.session.choice.shifts
    assert f"{keeper}, -40 for 90 days" in shown()
    assert "would stop trading with you" in shown()
    assert valences(world) == before

    hands.press(pygame.K_RETURN)
    moved = {who: now - before[who] for who, now in valences(world).items() if now != before[who]}
    assert len(moved) > 1
    assert moved == {who: shift for who, shift in promised.items() if shift}
    assert f"-40: {world.player} extorted money from them, for another 90 days" in shown()


def test_a_closed_door_says_what_it_needs_and_opens_when_that_is_met(hands, shown):
    world = hands.session.world
    them = next(each for each in hands.session.street.places if "honest" not in each.traits)
    hands.approach(them)
    hands.choose("Bribe them with $50")
    assert f"Needs: {them} trusts {world.player}" in shown()
    assert world.cash(world.player) == 1000
    for label in ("Do them a job", "Do them a job", "Bribe them with $50"):
        hands.choose(label)
    assert world.cash(world.player) == 950


def test_a_shop_charges_what_it_shows_and_turns_an_enemy_away(hands, shown):
    world = hands.session.world
    hands.approach(world.shops[0].keeper)
    hands.choose("Trade")
    hands.select("Buy one bread")
    price = float(hands.session.choice.note.removeprefix("$"))
    hands.press(pygame.K_RETURN)
    assert world.stock(world.player, "bread") == 1
    assert world.cash(world.player) == pytest.approx(1000 - price)
    hands.choose("Sell one bread")
    assert world.stock(world.player, "bread") == 0

    hands.press(pygame.K_ESCAPE)
    for label in ("Beat them up", "Trade", "Buy one bread"):
        hands.choose(label)
    assert world.stock(world.player, "bread") == 0
    assert "holds a grudge" in shown()


def test_the_exchange_fills_a_bid_but_not_a_strangers_for_liquor(hands, shown, game):
    world = hands.session.world
    hands.approach(game("street").EXCHANGE)
    hands.choose("Bid for 5 bread")
    hands.choose("Bid for 5 liquor")
    hands.next_day()
    assert world.stock(world.player, "bread") > 0
    assert world.stock(world.player, "liquor") == 0
    assert f"trusts {world.player}" in shown()


def test_an_order_that_was_open_at_the_save_is_reported_after_the_load(hands, shown, game):
    hands.approach(game("street").EXCHANGE)
    hands.choose("Bid for 5 bread")
    hands.press(pygame.K_F5, pygame.K_F9)
    hands.next_day()
    world = hands.session.world
    assert f"bought {world.stock(world.player, 'bread')} " in shown()


def test_a_day_is_spread_over_frames_and_an_act_waits_for_its_end(hands, game, monkeypatch):
    monkeypatch.setattr(game("session"), "BUDGET_MS", 0)
    world = hands.session.world
    keeper = world.shops[0].keeper
    hands.approach(keeper)
    hands.select("Extort $100")
    day = world.day
    hands.press(pygame.K_n, pygame.K_RETURN)
    assert world.paused
    assert not world.query("did(Me, extort, _)", Me=world.player)
    hands.hold(pygame.K_LSHIFT, until=lambda: not world.paused)
    assert world.day == day + 1
    assert world.query("did(Me, extort, Them)", Me=world.player, Them=keeper)


def test_loading_undoes_what_was_done_since_the_save(hands, shown):
    hands.press(pygame.K_F9)
    assert "cannot be read" in shown()
    keeper = hands.session.world.shops[0].keeper
    hands.approach(keeper)
    hands.choose("Give them $25")
    hands.press(pygame.K_F5)
    saved = hands.session.world.opinion(keeper, hands.session.world.player).valence
    hands.choose("Beat them up")
    hands.press(pygame.K_F9)
    world = hands.session.world
    assert world.opinion(world.shops[0].keeper, world.player).valence == saved
    assert "$975.00" in shown()
    assert "gave a gift to them" in shown()


def test_the_street_goes_on_when_the_one_you_are_talking_to_dies(hands):
    session = hands.session
    keeper = session.world.shops[0].keeper
    hands.approach(keeper)
    hands.choose("Trade")
    session.world.act("kill", session.world.player, keeper)
    hands.next_day()
    assert keeper not in session.street.places
    assert not session.menu


def test_keys_at_random_break_nothing_and_closing_the_window_ends_the_loop(hands, game):
    keys = [pygame.K_RETURN, pygame.K_DOWN] * 4 + [pygame.K_UP, pygame.K_n, pygame.K_ESCAPE]
    dice, session = random.Random(1), hands.session
    for partner in (game("street").EXCHANGE, *list(session.street.places)[:4]):
        hands.approach(partner)
        hands.press(*dice.choices(keys, k=25))
    assert session.world.day > 0
    pygame.event.post(pygame.event.Event(pygame.QUIT))
    hands.window.run()
    assert not pygame.display.get_init()
