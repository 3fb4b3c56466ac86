"""The tables of who may trade are kept by their changes, and must equal what the rules say."""

from random import Random

import pytest
from world.towns import mod, small_town

from folkways.engine.market import Eligibility, Market, sorted_keys

RULES = """
#state rationed(word).
#state banned(person).
restricted(G) :- rationed(G).
barred(P, G) :- banned(P), good(G).
refuses(A, B) :- knows(A, B), trait(A, greedy).
"""


def asked_afresh(world):
    """The `Eligibility` that plain queries give. A person's slot is found from an order."""
    slots, index = {}, world.market.economy.good_index
    with world.supposing():
        for person in (*world.people, world.player):
            world.bid(person, "bread", 1, 1)
            slots[person] = world.orders(person)[-1].slot
    dealing = world.query("restricted(G), deals_with(A, B, G), deals_with(B, A, G)")
    return Eligibility(
        barred=[(slots[p], index(g)) for p, g in world.query("barred(P, G)") if p in slots],
        refusing=[
            (slots[a], slots[b]) for a, b in world.query("refuses(A, B)") if {a, b} <= slots.keys()
        ],
        restricted=[index(g) for (g,) in world.query("restricted(G)")],
        allowed=[
            (slots[a], slots[b], index(g))
            for g, a, b in dealing
            if {a, b} <= slots.keys() and slots[a] in world.market.possible_sellers(g)
        ],
        staying=[slots[world.player]],
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 1, 2])
def test_a_round_obeys_just_what_plain_queries_say(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(sorted_keys, "KEYS_A_PIECE", 16)
    world, random = small_town(people=50, seed=seed, mods=mod(tmp_path, RULES)), Random(seed)
    goods, dead, mark = world.market.economy.goods, [], world.checkpoint()
    for _ in range(25):
        while "wages" not in world.tick(budget_ms=0).seconds:
            pass
        for _ in range(3):
            one, other = random.sample(world.people, 2)
            match random.randrange(7):
                case 0:
                    world.facts.add("rationed", random.choice(goods), days=3)
                case 1:
                    world.facts.add("banned", one, days=4)
                case 2:
                    world.act("kill", one, other)
                    dead.append(other)
                case 3 if dead and not dead[-1].alive and dead[-1] not in world.people:
                    world.revive(dead.pop())
                case 4:
                    world.remove(one)
                    world.add_person("New Comer", role=one.role)
                    dead.clear()
                case 5:
                    world.ask(one, "liquor", 1, 1)
                case _:
                    world.add_history(one, other, random.choice((-60, 60)), "a mood", days=3)
        bare = Market.restore(world.market.economy, world.market.state())
        expected = bare.step(asked_afresh(world)).trades[["good", "quantity", "price"]].tolist()
        made = [
            (goods.index(each.good), each.quantity, round(each.price * 100))
            for each in world.tick().trades
            if not hasattr(each, "shop")
        ]
        assert made == expected
        if random.random() < 0.15:
            world.rollback(mark)
            dead.clear()
        mark = world.checkpoint() if random.random() < 0.3 else mark
