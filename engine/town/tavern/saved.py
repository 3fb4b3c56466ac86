"""What must hold of the tavern in a save, beyond the ranges that its fields declare."""

from folkways.engine.amounts import LARGEST
from folkways.engine.saves.faults import require
from folkways.engine.state.store import State
from folkways.engine.tavern.tavern import DRINKING, EXPECTED, QUEUING
from folkways.engine.town.tavern.bar import BarState
from folkways.engine.town.tavern.file import TavernFile

_SECONDS_A_DAY = 86_400
_LEAST_COST = 1e-6


def check_bar(bar: BarState, state: State, spec: TavernFile) -> None:
    require(0 <= bar.day <= state.day, "the tavern is ahead of the town's day")
    require(
        bar.keeper is not None or not (bar.open or bar.tabs), "the tavern is open with no keeper"
    )
    _check_people(bar, len(state.people.members))
    _check_menu(bar, spec)
    _check_room(bar)


def _check_people(bar: BarState, members: int) -> None:
    callers = [who for who, _ in bar.callers]
    tabs = [*bar.tabs.values(), *(deed.tab for deed in bar.deeds if deed.tab)]
    named = [bar.keeper, bar.seated, *callers, *bar.tabs, *(tab.company for tab in tabs)]
    named += [who for deed in bar.deeds for who in (deed.actor, deed.target)]
    require(all(who is None or 0 <= who < members for who in named), "the tavern has a stranger")
    require(
        len(set(callers)) == len(callers)
        and all(0 <= at <= _SECONDS_A_DAY for _, at in bar.callers),
        "someone calls at the tavern twice, or at no time of day",
    )
    require(
        all(deed.action in ("open_bar", "drink", "walk_out") for deed in bar.deeds),
        "something has happened at the tavern that cannot",
    )


def _check_menu(bar: BarState, spec: TavernFile) -> None:
    items = spec.items.keys()
    ordered = {choice.item for order in bar.room.queue for choice in order.decision.choices}
    require(
        bar.room.menu.items.keys() == items
        and ordered | bar.prices.keys() <= items
        and bar.costs.keys() == {supply.good for supply in spec.supplies.values()},
        "the tavern's menu is not the one in tavern.toml",
    )
    costs = [each for cost in bar.costs.values() for each in (cost.first, cost.usual)]
    require(
        all(_LEAST_COST <= cost <= LARGEST for cost in costs)
        and all(0 <= price <= LARGEST for price in bar.prices.values()),
        "the tavern has an impossible price",
    )


def _check_room(bar: BarState) -> None:
    room = bar.room
    visitors = {ticket: visit.patron.purse for ticket, visit in room.visits.items()}
    require(
        len(bar.tabs) == len(visitors)
        and visitors == {tab.ticket: who for who, tab in bar.tabs.items()}
        and all(0 <= ticket < room.tickets for ticket in visitors)
        and all(visit.stage in (EXPECTED, DRINKING, QUEUING) for visit in room.visits.values())
        and all(visit.patron.budget is None for visit in room.visits.values()),
        "the tavern's tabs do not match its patrons",
    )
    waiting = [ticket for ticket, visit in room.visits.items() if visit.stage == QUEUING]
    require(
        sorted(waiting) == sorted(order.ticket for order in room.queue),
        "the tavern's queue does not match its patrons",
    )
