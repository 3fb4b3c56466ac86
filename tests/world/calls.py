"""Every kind of call that changes a world or a society, for tests to make at random."""

from contextlib import suppress

from hypothesis import strategies as st

from folkways.engine import InputError

ACTIONS = ["assault", "kill", "gift", "extort", "chat", "insult", "court"]
DEEDS = ["arrest", "rob", "appoint", "blockade", "forgive", "elope", "handfast", "exile"]
"""The actions of `law.dl`, which a settled town has."""
LINKS = ["friend", "sibling", "spouse", "parent", "guest"]


def living(town, n):
    everyone = [*town.people, *town.players]
    return everyone[n % len(everyone)]


def dead(town, n):
    gone = sorted(town.view.died, key=lambda each: (town.view.died[each], town.view.numbers[each]))
    return gone[-1 - n % min(3, len(gone))] if gone else living(town, n)


def known(town, n, m):
    who = living(town, n)
    others = town.view.known_to(who)
    return who, others[m % len(others)] if others else living(town, m)


def pause(town, n, m):
    for _ in range(1 + n % 40):
        if town.tick(budget_ms=0).done:
            break


def note(town, n, m):
    town.context(*known(town, n, m)).setdefault("seen", []).append({"with": living(town, m)})


def unlink(town, n, m):
    pair = known(town, n, m)
    for kind in town.opinion(*pair).links[:1]:
        town.unlink(*pair, kind)


def act(town, n, m):
    details = {"amount": n / 4, "witness": living(town, n + m)}
    town.act(ACTIONS[(n + m) % len(ACTIONS)], *known(town, n, m), **details)


def link(town, n, m):
    kind = LINKS[(n + m) % len(LINKS)]
    town.link(living(town, n), living(town, m), kind, 2 if kind == "guest" else None)


def deed(town, n, m):
    pair = known(town, n, m) if n % 2 else (living(town, n), living(town, m))
    town.act(DEEDS[(n + m) % len(DEEDS)], *pair)


def secret(town, n, m):
    """Blames someone for a secret that is kept, if there is one, and then does another."""
    teller, listener = known(town, n, m)
    for (number,) in sorted(town.query("was_secret(E)"))[:1]:
        town.act("denounce", teller, listener, about=number, blaming=living(town, m))
    town.act("ambush", living(town, n + m), teller, unseen=listener)


def some_row(town, n, m):
    one, other = known(town, n, m)
    ware = good(town, m) if hasattr(town, "market") else "bread"
    rows = [
        *(("jailed", one), ("heat", one, m % 9), ("holder", "seal", one), ("embargo", ware)),
        *(("spouse", one, other), ("role", one, "farmer"), ("trait", one, "shady")),
        *(("link", one, other, "friend"), ("stock", one, ware, m), ("person", dead(town, n))),
    ]
    return rows[(n + m) % len(rows)]


def recall(town, n, m):
    for person in sorted(town.view.away, key=town.view.numbers.get)[:1]:
        town.facts.add("person", person, days=n % 3 or None)


def replace_rows(town, n, m):
    town.facts.replace("jailed", [living(town, n + each) for each in range(m % 4)])


def focus(town, n, m):
    some = [dead(town, n), *(living(town, m + each) for each in range(n % 12))]
    town.focus(some if m % 4 else None, rest=n % 3 / 4)


EFFECTS = {
    "deed": deed,
    "secret": secret,
    "preview a deed": lambda town, n, m: town.preview(DEEDS[n % len(DEEDS)], *known(town, n, m)),
    "add a row": lambda town, n, m: town.facts.add(*some_row(town, n, m), days=m % 3 or None),
    "remove a row": lambda town, n, m: town.facts.remove(*some_row(town, n, m)),
    "replace rows": replace_rows,
    "recall": recall,
}

SOCIAL = {
    **EFFECTS,
    "act": act,
    "kill": lambda town, n, m: town.act("kill", living(town, n), living(town, m)),
    "preview": lambda town, n, m: town.preview("kill", living(town, n), living(town, m)),
    "tick": lambda town, n, m: town.tick(),
    "days": lambda town, n, m: town.advance(1 + n % 4),
    "pause": pause,
    "focus": focus,
    "link": link,
    "unlink": unlink,
    "history": lambda town, n, m: town.add_history(
        *known(town, n, m), -n, "a spat", days=1 + m % 3
    ),
    "note": note,
    "remove": lambda town, n, m: len(town.people) > 5 and town.remove(living(town, n)),
    "remove the dead": lambda town, n, m: len(town.people) > 5 and town.remove(dead(town, n)),
    "revive": lambda town, n, m: town.revive(dead(town, n)),
    "reload": lambda town, n, m: town.reload(mods=["<core/gossip>"]),
}


def good(world, n):
    goods = world.market.economy.goods
    return goods[n % len(goods)]


def shop(world, n, m):
    for each in world.shops[:1]:
        (each.buy if n % 3 == 0 else each.sell)(each.goods[m % len(each.goods)])


def bar(world, n, m):
    tavern = world.tavern
    if not tavern.open:
        tavern.self_service = not tavern.self_service
        tavern.set_price(next(iter(tavern.menu.items)), 1 + n % 3)
    elif n % 4:
        tavern.admit(living(world, m))
        tavern.run(tavern.now + 60 * n)
    else:
        tavern.close()


def shock(world, n, m):
    world.market.destroy(good(world, n), 0.5)
    world.market.tax(good(world, m), 0.2, stop=world.market.round + 2)
    world.market.add(good(world, m), 9)


def lose_a_keeper(world, n, m):
    keepers = [*(each.keeper for each in world.shops), world.tavern.keeper]
    keeper = keepers[n % len(keepers)]
    world.remove(keeper) if m % 2 else world.act("kill", world.player, keeper)


TOWN = {
    **SOCIAL,
    "arrive": lambda world, n, m: world.add_person(f"New Comer{n}", player=m % 4 == 0),
    "pay": lambda world, n, m: world.pay(living(world, n), living(world, m), 3),
    "bid": lambda world, n, m: world.bid(living(world, n), good(world, m), 9, 50, standing=True),
    "shop": shop,
    "bar": bar,
    "shock": shock,
    "lose a keeper": lose_a_keeper,
}


def calls(kinds, most=12):
    numbers = st.integers(0, 99)
    return st.lists(st.tuples(st.sampled_from(sorted(kinds)), numbers, numbers), max_size=most)


def play(town, script):
    """A call that is refused changes nothing, so the script goes on."""
    for name, n, m in script:
        with suppress(InputError):
            TOWN[name](town, n, m)
