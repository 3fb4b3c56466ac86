"""What the player can do, and what each thing would cost. Every number and reason is the rules'."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from folkways.engine import InputError, Outcome, Person, Shop, World

LOT = 5
ACTIONS = {
    "chat": ("Make small talk", {}),
    "quest": ("Do them a job", {}),
    "gift": ("Give them $25", {"amount": 25}),
    "bribe": ("Bribe them with $50", {"amount": 50}),
    "hire": ("Hire them", {}),
    "ask_lead": ("Call in a favour", {}),
    "apologise": ("Apologise", {}),
    "insult": ("Insult them", {}),
    "steal": ("Pick their pocket", {"amount": 40}),
    "extort": ("Extort $100", {"amount": 100}),
    "assault": ("Beat them up", {}),
}


@dataclass(frozen=True)
class Choice:
    label: str
    note: str
    lines: Sequence[str] = ()
    """What would follow, or what a closed door needs."""
    do: Callable[[], str | None] | None = None
    """Does it and returns a line for the log. None if the door is closed."""
    shifts: dict[Person, float] = field(default_factory=dict)
    """How far each person's opinion of the player would move."""


def with_person(world: World, them: Person) -> list[Choice]:
    doors = {row.What for row in world.query("can(Me, What, Them)", Me=world.player, Them=them)}
    return [
        attempt(world, them, label, action, details)
        if action in doors
        else _closed_door(world, them, label, action)
        for action, (label, details) in ACTIONS.items()
    ]


def at_counter(world: World, shop: Shop) -> list[Choice]:
    return [_deal(world, shop, good, buying) for buying in (True, False) for good in shop.goods]


def at_exchange(world: World, placed: Callable[[int], None]) -> list[Choice]:
    goods = world.market.economy.goods
    return [_order(world, good, buying, placed) for buying in (True, False) for good in goods]


def warm_up(world: World, people: Sequence[Person]) -> None:
    """A query compiles when first asked, so ask the game's own before play starts."""
    for person in people[:1]:
        with_person(world, person)
    for shop in world.shops:
        at_counter(world, shop)


def _closed_door(world: World, them: Person, label: str, action: str) -> Choice:
    needs = world.why_not("can(Me, What, Them)", Me=world.player, What=action, Them=them).tooltip()
    return Choice(label, "closed", needs.splitlines())


def attempt(world: World, them: Person, label: str, action: str, details: dict) -> Choice:
    """An act of the player's, with what would come of it."""
    me = world.player
    if action in ("gift", "bribe") and world.cash(me) < details["amount"]:
        return Choice(label, "closed", ["You cannot afford it."])
    try:
        outcome = world.preview(action, me, them, **details)
    except InputError as error:
        return Choice(label, "closed", [str(error)])

    def do() -> str:
        done = world.act(action, me, them, **details)
        if done.deferred:
            return f"{label}: it will happen as soon as the day ends."
        said = next((each.says for each in done if each.who is them and each.says), None)
        return f"{them}: “{said}”" if said else f"{label}: done."

    shifts: dict[Person, float] = {}
    for each in (*outcome.buffs, *outcome):
        if each.toward is me:
            shifts[each.who] = shifts.get(each.who, 0) + each.delta
    others = len({each.who for each in outcome} - {them, me})
    note = f"{shifts[them]:+g}" if shifts.get(them) else "no change"
    if others:
        note = f"{others + 1} react    {note}"
    lines = _consequences(world, outcome)
    if action == "steal":
        seen_by = [row.W for row in world.query("sees(W, Me)", Me=me)]
        lines.insert(0, f"{_some(seen_by) if seen_by else 'Nobody'} would see you.")
        note = f"seen    {note}" if seen_by else "unseen"
    return Choice(label, note, lines, do, shifts)


def _consequences(world: World, outcome: Outcome) -> list[str]:
    """Reactions that read the same are counted together, the strongest first.

    The player's own are left out: they would give away what the act is about to teach them.
    """
    groups: dict[str, list[Person]] = {}
    felt = [each for each in outcome if each.who is not world.player]
    for each in sorted(felt, key=lambda each: -abs(each.delta)):
        lasts = "good" if each.expires is None else f"{each.expires - world.day} days"
        groups.setdefault(f"{each.delta:+g} for {lasts}: {each.reason}", []).append(each.who)
    lines = [f"{_some(people)}, {line}" for line, people in groups.items()]
    if outcome.stop_trading:
        lines.insert(0, f"{_some(outcome.stop_trading)} would stop trading with you.")
    if outcome.stop_dealing:
        lines.insert(0, f"{_some(outcome.stop_dealing)} would stop trusting you with liquor.")
    return lines or ["Nobody would think any differently of you."]


def _some(people: Sequence[Person]) -> str:
    return people[0].name if len(people) == 1 else f"{len(people)} people"


def _deal(world: World, shop: Shop, good: str, buying: bool) -> Choice:
    label, terms = f"{'Buy' if buying else 'Sell'} one {good}", shop.terms(good)
    held = world.stock(world.player, good)
    if terms.refused:
        return Choice(label, "refused", [terms.reason])
    if not buying and not held:
        return Choice(label, "none held", [f"You have no {good}."])
    try:
        price = shop.ask(good) if buying else shop.bid(good)
    except InputError as error:
        return Choice(label, "closed", [str(error)])

    def do() -> str:
        if buying:
            return f"You buy one {good} for ${shop.sell(good):.2f}."
        return f"You sell one {good} for ${shop.buy(good):.2f}."

    lines = [f"The shop has {shop.quantity(good)}, and you have {held}."]
    if terms.reason:
        lines.append(f"{terms.factor - 1:+.0%} on the price: {terms.reason}")
    return Choice(label, f"${price:.2f}", lines, do)


def _order(world: World, good: str, buying: bool, placed: Callable[[int], None]) -> Choice:
    me, quote = world.player, world.market.price(good)
    held = world.stock(me, good)
    if buying:
        label, post, lot, limit = f"Bid for {LOT} {good}", world.bid, LOT, quote * 1.25
    elif held:
        label, post, lot, limit = f"Offer {held} {good}", world.ask, held, quote * 0.8
    else:
        return Choice(f"Offer {good}", "none held", [f"You have no {good}."])
    order = partial(post, me, good, lot, round(limit, 2))

    def do() -> str:
        placed(order())
        return f"{label}: the order goes to the next market."

    lines = [f"It is quoted at ${quote:.2f}. The market meets once a day."]
    if world.query("restricted(Good)", Good=good):
        dealers = world.query("deals_with(X, Me, Good), sells(X, Good)", Me=me, Good=good)
        lines.append(f"It is sold only on trust. Sellers who trust you: {len(dealers)}.")
    return Choice(label, f"{'up to' if buying else 'from'} ${limit:.2f}", lines, do)
