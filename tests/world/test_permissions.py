"""The market obeys the rules as they stand at each round, however the rules are written."""

import pytest
from world.towns import first, mod, small_town

from folkways.engine import Primitives, RuleError

# Each reads the town in another way, so each is kept fresh in another way.
RULES = {
    "shipped": "",
    "by the other's valence": "refuses(A, B) :- valence(B, A) >= 26.",
    "by role": "refuses(A, B) :- role(A, baker), role(B, farmer), trait(B, greedy).",
    "by deed": "refuses(A, B) :- did(A, chat, _), role(B, collier), trait(B, shady).",
    "through a third": "refuses(A, B) :- resents(A, C), link(C, B, _).",
    "by the day": "refuses(A, B) :- today(D), person(A), person(B), age(A) = D + 20.",
    "barred by deed": "barred(P, bread) :- did(_, chat, P).",
    "dealing by role": "deals_with(A, B, liquor) :- person(A), person(B), role(A) != role(B).",
}


class Auditor:
    """Asks the rules afresh, straight after the round, about each trade of it."""

    def __init__(self, world):
        self.world, self.seen = world, 0
        world.subscribe("trade", self)

    def __call__(self, trade):
        self.seen += 1
        ask, pair = self.world.query, {"A": trade.buyer, "B": trade.seller, "G": trade.good}
        if {trade.buyer, trade.seller} & self.changed_role():
            return
        assert not ask("refuses(A, B) or refuses(B, A) or barred(A, G) or barred(B, G)", **pair)
        assert not ask("restricted(G), not (deals_with(A, B, G), deals_with(B, A, G))", **pair)

    def changed_role(self):
        """The round's own bankruptcies come after its trades."""
        return {each for each, role in self.roles.items() if each.role != role}


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_no_trade_goes_against_the_rules(rules, tmp_path):
    world = small_town(people=80, mods=mod(tmp_path, rules))
    auditor = Auditor(world)
    for day in range(25):
        people = world.people
        world.act("kill" if day % 8 == 7 else "assault", people[day], people[-day - 1])
        auditor.roles = {each: each.role for each in people}
        world.tick()
    assert auditor.seen > 100


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_kept_answers_give_the_same_rounds_as_fresh_ones(rules, tmp_path):
    """A reload drops every kept answer, so a refusal that outstayed its cause would show."""
    kept, fresh = (small_town(people=80, mods=mod(tmp_path, rules)) for _ in range(2))
    for day in range(40):
        trades = []
        for world in (kept, fresh):
            people = world.people
            world.add_history(people[day], people[day + 1], -50, "a spat", days=2)
            if day % 9 == 8:
                world.act("kill", people[0], people[day])
                world.add_person("New Comer")
            if world is fresh and day % 4 == 3:
                world.reload()
            trades.append([(t.buyer.id, t.seller.id, t.price) for t in world.tick().trades])
        assert trades[0] == trades[1]


def test_the_games_own_state_is_read_as_it_stands_at_the_round(tmp_path):
    game, closed = Primitives(), set()
    game.predicate("-", name="closed")(lambda: closed)
    rules = "barred(P, G) :- person(P), closed(G). refuses(A, B) :- knows(A, B), today(0)."
    world = small_town(mods=mod(tmp_path, rules), primitives=game)
    world.advance(3)
    for goods in ({"bread"}, set(), {"bread"}):
        world.tick(budget_ms=0)
        world.warm_up()
        closed.clear()
        closed.update(goods)
        assert ("bread" in {trade.good for trade in world.tick().trades}) == (not goods)


def test_an_unfilled_order_gives_the_rules_reason():
    world = small_town()
    me = world.player
    world.advance(3)
    order = world.bid(me, "liquor", 500, 40, standing=True)
    world.tick()
    result = world.order_result(order)
    assert result.filled == 0
    assert {each.rule for each in result.obstacles} == {"deals_with"}

    dealer = max(
        (row.P for row in world.query("sells(P, liquor)")), key=lambda p: world.stock(p, "liquor")
    )
    world.act("quest", me, dealer)
    world.act("quest", me, dealer)
    sellers = {t.seller for _ in range(5) for t in world.tick().trades if t.buyer is me}
    assert dealer in sellers and world.stock(me, "liquor") > 0

    world.add_history(dealer, me, -100, "a betrayal")
    obstacles = []
    for _ in range(5):
        world.tick()
        obstacles += [each for each in world.order_result(order).obstacles if each.person is dealer]
    assert f"{dealer} will not trade with {me}" in obstacles[0].reason


@pytest.mark.parametrize("rule", ["barred(P, bred) :- person(P).", "restricted(bred)."])
def test_a_rule_that_names_an_unknown_good_is_an_error(rule, tmp_path):
    world = small_town(people=20, mods=mod(tmp_path, rule))
    with pytest.raises(RuleError, match=r"mod\.dl:1:.*did you mean `bread`"):
        world.tick()


def test_a_barred_person_is_told_why():
    world = small_town()
    (officer,) = first(world, "role(P, police)")
    order = world.bid(officer, "liquor", 1, 30)
    world.tick()
    assert "is a police officer" in str(world.order_result(order))
