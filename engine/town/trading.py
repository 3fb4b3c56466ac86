"""The market's part of a town's day: ask the rules who may trade, then play one round."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from folkways.engine.days import Apply, Step
from folkways.engine.errors import InputError
from folkways.engine.market import MarketState, warm_up
from folkways.engine.state.person import Person
from folkways.engine.text import phrases
from folkways.engine.town.hardship import record_hardship
from folkways.engine.town.shocks import shocks_posted
from folkways.engine.town.town import Town
from folkways.engine.views.permissions import Permissions

_STRANGERS = 3
"""How many an order's result names, where a good is for regulars and most sellers are strangers."""

_Passed = tuple[Person, float, str]
"""Someone whose offer was passed over, its price, and the rule that blocked it."""


@dataclass(frozen=True, slots=True)
class Trade:
    """`price` is for one unit. A `household` purchase is consumed, and paid for out of wages."""

    buyer: Person
    seller: Person
    good: str
    quantity: int
    price: float
    household: bool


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
    holders: Mapping[int, Person]
    goods: tuple[str, ...]

    def __iter__(self) -> Iterator[Trade]:
        names = ["buyer", "seller", "good", "quantity", "price", "household"]
        for buyer, seller, good, quantity, price, household in self.rows[names].tolist():
            people = self.holders[buyer], self.holders[seller]
            yield Trade(*people, self.goods[good], quantity, price / 100, household)


class Trading:
    name = "market"
    saved_as = MarketState

    def __init__(self, town: Town) -> None:
        self._town = town
        self._permissions = Permissions(town.state, town.holdings, town.book)
        self._holders: dict[int, Person] = {}
        self._comings = town.state.changes.cursor(["person"])
        self._latest: tuple[Any, Mapping[int, Person]] | None = None

    def warm_up(self) -> None:
        warm_up()
        while not self._permissions.catch_up():
            pass

    def state(self) -> MarketState:
        return self._town.market.state()

    def restore(self, state: MarketState) -> None:
        self._town.market.refill(state)

    def decide(self, _: object, step: Step) -> Apply | None:
        if not self._permissions.catch_up():
            step.repeat = True
            return None
        town = self._town
        # A round is all or nothing by itself, and a game's production callable may raise in it.
        # Playing it here leaves such a step to be tried again.
        eligibility = self._permissions.eligibility()
        with shocks_posted(town):
            played = town.market.step(eligibility)

        def apply() -> None:
            economy, holders = town.market.economy, self._holders_now()
            town.state.trail.assign(self, "_latest", (played, holders))
            changed = []
            for slot, _, new in played.changes.tolist() + played.switches.tolist():
                if held := town.holdings.held_role(person := holders[slot]):
                    town.market.set_role(slot, held)
                else:
                    town.holdings.follow_market(person, economy.roles[new])
                    changed.append(person)
            record_hardship(town, played)
            town.news.report("trade", _Trades(played.trades, holders, economy.goods))
            town.news.report("role", changed)

        return apply

    def result(self, order: int) -> OrderResult:
        if self._latest is None:
            raise InputError(f"order {order} has not been through a round since the world opened")
        played, holders = self._latest
        report = played.report(order)
        fill = report.fill
        owner = holders[fill.slot]
        passed = [(holders[each.slot], each.price, each.rule) for each in report.passed_over]
        if report.reason == "barred":
            passed = [(owner, fill.limit, "barred")]
        elif self._permissions.is_for_regulars(fill.good):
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

    def _holders_now(self) -> Mapping[int, Person]:
        """Who holds each slot, in a copy that stays as it is. Most days can share one."""
        if self._comings.take() != {} or not self._holders:
            self._holders = dict(self._town.holdings.holders)
        return self._holders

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
