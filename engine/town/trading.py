"""The market's part of a town's day: ask the rules who may trade, then play one round.

The first step plays the round. In a large town it repeats while the round is drafted in pieces,
which changes nothing that anyone can see, until the draft is adopted at once. So whatever the game
does meanwhile comes before the round, and if that bears on the round, the draft begins again.
Further steps write the rest of a long list of hardships, and tell a long list of trades.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from msgspec.structs import asdict

from folkways.engine.days import Apply, Step
from folkways.engine.errors import InputError
from folkways.engine.market import MarketState, Round, warm_up
from folkways.engine.market.pieces import Pieces, advance, finish
from folkways.engine.state.person import Person
from folkways.engine.state.table import topic_of
from folkways.engine.state.trade import Trade
from folkways.engine.text import phrases
from folkways.engine.town.hardship import (
    WENT_WITHOUT,
    Lack,
    find_lacks,
    record_hardship,
    record_lacks,
)
from folkways.engine.town.holders import Holders, Seating
from folkways.engine.town.shocks import shocks_in_force
from folkways.engine.town.town import Town
from folkways.engine.views.permissions import EFFORT, Permissions
from folkways.engine.views.view import UNLIMITED

STEP_MICROSECONDS = 750
"""A step takes pieces of a draft until they add up to this. A round no longer is played whole."""
MOST_DRAFTS = 10
"""Of one round. It is then played whole, so that a game which writes in each frame gets to it."""
LACKS_A_STEP, TRADES_A_STEP = 100, 250

MOST_OBSTACLES = 300
"""An order's result explains every offer that was passed over, if there are no more than these."""
_STRANGERS = 3
"""How many it names for each rule otherwise, or where a good is for regulars."""

_Passed = tuple[Person, float, str]
"""Someone whose offer was passed over, its price, and the rule that blocked it."""


@dataclass(frozen=True, slots=True)
class Obstacle:
    """Someone whose offer was good enough, and the rule that kept it from being taken."""

    person: Person
    price: float
    rule: str
    reason: str


@dataclass(frozen=True, slots=True)
class OrderResult:
    """What became of an order in the latest round. `price` is the mean, if any was filled."""

    good: str
    wanted: int
    filled: int
    price: float | None
    summary: str
    obstacles: tuple[Obstacle, ...]

    def __str__(self) -> str:
        return "\n".join([self.summary, *(f"  {each.reason}" for each in self.obstacles)])


@dataclass(frozen=True, slots=True)
class _Trades:
    """A round's trades, made into objects only if someone reads them."""

    rows: Any
    holders: Seating
    goods: tuple[str, ...]

    def __iter__(self) -> Iterator[Trade]:
        return map(Trade, *self.columns())

    def columns(self) -> list[list[Any]]:
        """A list for each field of `Trade`."""
        rows, holders = self.rows, self.holders.of_each
        return [
            holders(rows["buyer"].tolist()),
            holders(rows["seller"].tolist()),
            [*map(self.goods.__getitem__, rows["good"].tolist())],
            rows["quantity"].tolist(),
            (rows["price"] / 100).tolist(),
            rows["household"].tolist(),
        ]


@dataclass(frozen=True, slots=True)
class _Aftermath:
    """What is left to do after a round. Only the lacks are saved, since the rest is news."""

    lacks: Sequence[Lack] = ()
    trades: _Trades | None = None
    new_roles: Sequence[Person] = ()


class TradingState(MarketState, frozen=True):
    lacks: tuple[Lack, ...] = ()


_Conclude = Callable[[], tuple[Round, list[Lack]]]
"""Makes the round happen in the market."""


class Trading:
    name = "market"
    saved_as = TradingState

    def __init__(self, town: Town) -> None:
        self._town, self._holders = town, Holders(town)
        self._permissions = Permissions(town.state, town.holdings, town.book)
        self._lack_changes = town.state.changes.cursor([topic_of(WENT_WITHOUT)])
        self._draft: tuple[Pieces[_Conclude], Hashable] | None = None
        """The work in hand, and the circumstances in which it was left."""
        self._drafts = 0
        self._aftermath = _Aftermath()
        self._latest: tuple[Round, Seating] | None = None

    def warm_up(self) -> None:
        warm_up()
        self._holders.now()
        self._permissions.catch_up(UNLIMITED)
        market, permits = self._town.market, finish(self._permissions.permits_kept())
        if market.microseconds_for(permits) > STEP_MICROSECONDS:
            market.prepare_to_draft(permits)
        if self._town.parts.clock.place == (self.name, 0):
            self._resume()

    def state(self) -> TradingState:
        return TradingState(**asdict(self._town.market.state()), lacks=tuple(self._aftermath.lacks))

    def restore(self, state: TradingState) -> None:
        members, goods = len(self._town.state.people.members), self._town.holdings.goods
        if not all(-1 <= who < members and good in goods for who, good, _ in state.lacks):
            raise InputError("a stranger goes without, or the good is unknown")
        self._town.market.refill(state)
        self._aftermath = _Aftermath(state.lacks)

    def decide(self, _: object, step: Step) -> Apply | None:
        if step.index:
            return self._wind_up(step, self._aftermath)
        may_pause = self._town.parts.clock.may_pause
        step.repeat = True
        if self._permissions.catch_up(EFFORT if may_pause else UNLIMITED) <= EFFORT // 2:
            return None
        in_pieces = may_pause and self._drafts < MOST_DRAFTS
        work = self._work_in_hand(in_pieces=in_pieces)
        conclude = advance(work, STEP_MICROSECONDS) if in_pieces else finish(work)
        if conclude is None:
            self._draft = work, self._circumstances()
            return None
        # A round is all or nothing by itself, and a game's production callable may raise in it.
        # Playing it here leaves such a step to be tried again.
        step.repeat = False
        return self._follow(step, *conclude())

    def give_up(self) -> None:
        self._draft, self._drafts = None, 0
        self._permissions.rest()
        self._town.market.come_home()
        self._town.state.trail.assign(self, "_aftermath", _Aftermath())

    def _resume(self) -> None:
        """A save has no draft. This sees to it that the next step plays the round all the same."""
        self._draft = None
        if self._town.book.primitives.names or self._town.market.economy.production_names:
            self._drafts = MOST_DRAFTS  # The game's code may answer differently by then.
            return
        self._lack_changes.take()
        conclude = finish(self._prepare(in_pieces=True))
        self._draft = _done(conclude), self._circumstances()

    def _circumstances(self) -> Hashable:
        town = self._town
        lacks = self._lack_changes.take() == {} or object()
        return lacks, town.market.edition, self._permissions.edition(), *shocks_in_force(town)

    def _work_in_hand(self, *, in_pieces: bool) -> Pieces[_Conclude]:
        """Takes the draft, so that it is not left in hand if it raises; or else begins one."""
        draft, self._draft = self._draft, None
        if draft and draft[1] == self._circumstances():
            return draft[0]
        self._drafts += draft is not None
        self._lack_changes.take()
        return self._prepare(in_pieces=in_pieces)

    def _prepare(self, *, in_pieces: bool) -> Pieces[_Conclude]:
        town, market = self._town, self._town.market
        permits, shocks = (yield from self._permissions.permits()), shocks_in_force(town)

        def play() -> tuple[Round, list[Lack]]:
            played = market.play(permits, shocks)
            return played.round, finish(find_lacks(town, played))

        if not in_pieces or market.microseconds_for(permits) <= STEP_MICROSECONDS:
            return play
        town.state.trail.on_undo(market.come_home)
        draft = yield from market.draft(permits, shocks)
        lacks = yield from find_lacks(town, draft)
        yield STEP_MICROSECONDS  # What follows takes a step of its own.

        def adopt() -> tuple[Round, list[Lack]]:
            market.adopt(draft)
            return draft.round, lacks

        return adopt

    def _follow(self, step: Step, played: Round, lacks: list[Lack]) -> Apply:
        town, holders = self._town, self._holders.now()
        economy, changed = town.market.economy, list[Person]()
        trades = _Trades(played.trades, holders, economy.goods)
        wind_up = self._wind_up(step, _Aftermath(lacks, trades, changed))

        def apply() -> None:
            self._permissions.rest()
            town.state.trail.assign(self, "_drafts", 0)
            town.state.trail.assign(self, "_latest", (played, holders))
            for slot, _, new in played.changes.tolist() + played.switches.tolist():
                if held := town.holdings.held_role(person := holders[slot]):
                    town.market.set_role(slot, held)
                else:
                    town.holdings.follow_market(person, economy.roles[new])
                    changed.append(person)
            record_hardship(town, played)
            wind_up()

        return apply

    def _wind_up(self, step: Step, left: _Aftermath) -> Apply:
        """A step's worth of what is left. The news comes once all else is done."""
        town, trades = self._town, left.trades
        if left.lacks[LACKS_A_STEP : LACKS_A_STEP + 1]:
            told, later = None, replace(left, lacks=left.lacks[LACKS_A_STEP:])
        elif (
            trades
            and len(trades.rows) > TRADES_A_STEP
            and town.parts.clock.may_pause
            and town.news.is_heard("trade")
        ):
            told = replace(trades, rows=trades.rows[:TRADES_A_STEP])
            later = _Aftermath(
                (), replace(trades, rows=trades.rows[TRADES_A_STEP:]), left.new_roles
            )
        else:
            told, later = trades, _Aftermath()
        step.more = more = bool(later.lacks or later.trades)

        def apply() -> None:
            town.state.trail.assign(self, "_aftermath", later)
            record_lacks(town, left.lacks[:LACKS_A_STEP])
            if told:
                town.news.report("trade", told)
            if not more:
                town.news.report("role", left.new_roles)

        return apply

    def result(self, order: int) -> OrderResult:
        if self._latest is None:
            raise InputError(f"order {order} has not been through a round since the world opened")
        played, holders = self._latest
        try:
            report = played.report(order)
        except InputError:
            waits = any(each.id == order for each in self._town.market.orders())
            reason = "it is open, and waits for the next" if waits else "no earlier result is kept"
            raise InputError(f"order {order!r} was not in the latest round: {reason}") from None
        fill = report.fill
        owner = holders[fill.slot]
        passed = [(holders[each.slot], each.price, each.rule) for each in report.passed_over]
        if report.reason == "barred":
            passed = [(owner, fill.limit, "barred")]
        elif len(passed) > MOST_OBSTACLES or self._permissions.is_for_regulars(fill.good):
            passed = self._acquaintances_first(owner, passed)
        obstacles = tuple(
            Obstacle(other, price, rule, self._reason(rule, owner, other, fill.good))
            for other, price, rule in passed
        )
        summary = self._town.book.voice.term(report)
        return OrderResult(fill.good, fill.wanted, fill.filled, fill.price, summary, obstacles)

    def _acquaintances_first(self, owner: Person, passed: list[_Passed]) -> list[_Passed]:
        """All whom `owner` has met, and then a few strangers for each rule."""
        met, strangers = list[_Passed](), dict[str, list[_Passed]]()
        for each in passed:
            known = self._town.state.relationships.get(owner, each[0])
            (met if known and known.links else strangers.setdefault(each[2], [])).append(each)
        return met + [each for few in strangers.values() for each in few[:_STRANGERS]]

    def _reason(self, rule: str, owner: Person, other: Person, good: str) -> str:
        book, ask_as = self._town.book, self._town.state.viewpoint.ask_as
        for a, b in ((other, owner), (owner, other)):
            if rule == "deals_with":
                found = ask_as(
                    a, partial(book.why_not, "deals_with(A, B, Good)", A=a, B=b, Good=good)
                )
            elif rule == "refuses":
                found = ask_as(a, partial(book.why, "refuses(A, B)", A=a, B=b))
            else:
                found = book.why("barred(A, Good)", A=a, Good=good)
            if found.holds != (rule == "deals_with"):
                return found.tooltip()
        return book.voice.say(phrases.ORDER_CLEARED, rule=rule, owner=owner, other=other)


def _done(conclude: _Conclude) -> Pieces[_Conclude]:
    yield 0
    return conclude
