"""The demo's story for a dry city. It uses only what any game can, and every line is computed."""

from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table

from folkways.engine import InputError, Outcome, Person, Reaction, World
from folkways.tools.narration import ROWS_SHOWN, heading, names

GOOD = "liquor"
WEEK = 7
MOST_JOBS = 3

CAST = """sells(Dealer, liquor), sibling(Trader, Dealer), sells(Trader, Ware),
   Ware != liquor, N = #count { R : close_kin(R, Trader), adult(R) }, N >= 3,
   not (player(Me), (knows(Trader, Me) or knows(Dealer, Me)))"""


def offers_feud(world: World) -> bool:
    return world.rules.defines("restricted", 1) and bool(world.query("restricted(G)", G=GOOD))


def play_feud(out: Console, world: World, seed: int) -> None:
    me = world.player

    heading(out, f"A city of {len(world.people):,} (seed {seed})")
    days = [world.tick() for _ in range(WEEK)]
    events, trades = sum(len(day.events) for day in days), sum(len(day.trades) for day in days)
    out.print(f"A week passes, with {events:,} social events and {trades:,} trades.")
    out.print(", ".join(f"{r.G} {r.P:.2f}" for r in sorted(world.query("price(G, P)"))) + ".")

    heading(out, "Finding a supplier, and a mark")
    dealer, trader = _cast(out, world)
    for _ in range(MOST_JOBS):
        if not world.query("trusts(Dealer, Me)", Dealer=dealer, Me=me):
            world.act("quest", me, dealer)
    out.print(f"Liquor is sold only on trust, so you do some work for {dealer}:")
    out.print(f"  {world.opinion(dealer, me)}".replace("\n", "\n  "))
    limit = round(world.market.price(GOOD) * 1.5, 2)
    order = world.bid(me, GOOD, 1000, limit, standing=True)
    out.print(f"You post a standing bid for liquor at up to {limit:.2f}. {_buying(world, order)}")

    heading(out, f"Day {world.day}: you extort {trader}")
    outcome = world.act("extort", me, trader, amount=100)
    grudge = _angriest_stranger(world, outcome)
    relative = grudge.who
    _show_reactions(out, world, outcome, [trader, dealer, relative])
    out.print(f'{relative} has never met you, and says: "{grudge.says}"')
    out.print(f"\nNow refusing to trade with you: {names(outcome.stop_trading)}.")
    out.print(f"No longer trusting you with liquor: {names(outcome.stop_dealing)}.")
    if refusers := [each for each in (relative, trader) if each in outcome.stop_trading]:
        out.print(f"\nWhy does {refusers[0]} refuse?", style="bold")
        out.print(str(world.why("refuses(A, B)", A=refusers[0], B=me)), soft_wrap=True)

    heading(out, "The market's response")
    out.print(_buying(world, order))
    result = world.order_result(order)
    out.print(f"On day {world.day}: {result.summary}")
    for obstacle in [each for each in result.obstacles if each.person is dealer]:
        out.print(f"{dealer} was asking {obstacle.price:.2f}, but:\n{obstacle.reason}")
    world.market.cancel(order)

    heading(out, "The grudges fade")
    _show_fading(out, world, outcome, [trader, dealer, relative])


def _cast(out: Console, world: World) -> tuple[Person, Person]:
    """Of those whom the query finds, the dealer with the most to sell."""
    out.print(f"?- {CAST}", style="cyan")
    rows = world.query(CAST)
    if not rows:
        raise InputError("nobody in this city fits the story; try more --people")
    row = min(rows, key=lambda r: (-world.stock(r.Dealer, GOOD), r.Dealer.id, r.Trader.id))
    out.print(
        f"{len(rows):,} answers. One is {row.Dealer}, a {row.Dealer.role}, "
        f"whose sibling {row.Trader} sells {row.Ware}."
    )
    return row.Dealer, row.Trader


def _buying(world: World, order: int) -> str:
    bought, spent = 0, 0.0
    for _ in range(WEEK):
        world.tick()
        result = world.order_result(order)
        bought += result.filled
        spent += result.filled * (result.price or 0)
    price = f", at {spent / bought:.2f} each" if bought else ""
    return f"In the next week your bid buys {bought} bottles{price}."


def _show_reactions(out: Console, world: World, outcome: Outcome, first: Sequence[Person]) -> None:
    table = Table("Who", "Met you?", "Change", "Days", "Why", box=box.SIMPLE_HEAD, pad_edge=False)
    reactions = sorted(outcome, key=lambda each: (each.who not in first, each.delta))
    for each in reactions[:ROWS_SHOWN]:
        met = "yes" if world.opinion(each.who, world.player).links else "never met"
        days = "for good" if each.expires is None else str(each.expires - world.day)
        table.add_row(each.who.name, met, f"{each.delta:+g}", days, each.reason)
    if len(reactions) > ROWS_SHOWN:
        table.add_row(f"and {len(reactions) - ROWS_SHOWN} more", style="dim")
    out.print(table)


def _show_fading(out: Console, world: World, outcome: Outcome, cast: Sequence[Person]) -> None:
    me, ambushes = world.player, list[str]()
    columns = ["Day", *(each.name for each in cast), "Still refusing you"]
    table = Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False)
    last = max(each.expires or 0 for each in outcome)
    for stop in (world.day, (world.day + last) // 2, last):
        while world.day < stop:
            events = [each for each in world.tick().events if each.target is me]
            ambushes += [f"{e.actor} (day {e.day})" for e in events if e.action == "ambush"]
        valences = [f"{world.opinion(each, me).valence:+g}" for each in cast]
        # Others may have come to refuse the player since, as when a burglar puts the blame on them.
        refusing = {row.X for row in world.query("refuses(X, Me)", Me=me)}
        table.add_row(str(world.day), *valences, str(len(refusing & set(outcome.stop_trading))))
    out.print(f"Meanwhile you are ambushed by {names(ambushes)}.")
    out.print(table)


def _angriest_stranger(world: World, outcome: Outcome) -> Reaction:
    opinions = [(world.opinion(each.who, world.player), each) for each in outcome if each.delta < 0]
    return min(opinions, key=lambda pair: (bool(pair[0].links), pair[0].valence))[1]
