"""Checks the values of a row, or of an event's details, before the society keeps them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from folkways.engine.answers import Misfit, as_number, as_word
from folkways.engine.domains import market_state
from folkways.engine.errors import SaveError, unknown
from folkways.engine.logic import Origin, Rulebook, RuleError
from folkways.engine.schema import NO_EVENT, NOBODY, Argument, Kind
from folkways.engine.state.events import Details
from folkways.engine.state.nested import can_hash
from folkways.engine.state.store import State

Check = Callable[[Any], Any]


class Kinds:
    """In a `closed` society only its members are people. Otherwise anything hashable can be."""

    def __init__(self, state: State, book: Rulebook, *, closed: bool) -> None:
        self.check_saveable: Callable[[Any], None] = lambda _: None
        """Raises SaveError. A world sets it, since all that a world holds must be saveable."""
        self._numbers, self._events = state.people.numbers, state.events.events
        self._book, self._closed = book, closed
        self._economy = state.holdings.market.economy if state.holdings else None
        self.checks: dict[str, Check] = {
            "person": self._person,
            "event": self._event,
            "word": as_word,
            "number": as_number,
            "any": self._anything,
        }
        """By kind: gives the value as it is kept, or raises Misfit."""

    def of_table(self, table: str, kinds: Sequence[str]) -> list[Check]:
        """A check for each argument. The market's states take only its trades and goods."""
        checks = [self.checks[kind] for kind in kinds]
        if signature := market_state(table):
            return [*map(self._narrowed, checks, signature.arguments)]
        return checks

    def fits(self, kind: str, value: Any) -> bool:
        """Whether a value that is already kept could be kept as this kind."""
        if kind == "person":
            return value in self._numbers or value == NOBODY
        if kind == "number":
            return type(value) in (int, float) and abs(value) < 1e100
        try:
            self.checks[kind](value)
        except Misfit:
            return False
        return True

    def details(self, origin: Origin, values: tuple[Any, ...]) -> Details:
        """The details after a rule's `with`, from the values that end its derivation."""
        details = tuple(
            zip(origin.details, values[len(values) - len(origin.details) :], strict=True)
        )
        for key, value in details:
            try:
                self.check_saveable(value)
            except SaveError as error:
                rule = self._book.program.rules[origin.index]
                raise RuleError.at(rule.span, f"the detail `{key}`: {error}") from None
        return details

    def _narrowed(self, check: Check, argument: Argument) -> Check:
        if argument.kind is Kind.NUMBER:
            return partial(as_number, least=argument.least, most=argument.most)
        if self._economy and argument.kind is Kind.ROLE:
            return partial(_listed, "trade", self._economy.roles)
        if self._economy and argument.kind is Kind.GOOD:
            return partial(_listed, "good", self._economy.goods)
        return check

    def _person(self, value: Any) -> Any:
        if not can_hash(value) or value is None:
            raise Misfit("a person")
        if self._closed and value not in self._numbers and value != NOBODY:
            raise Misfit("a person")
        return value

    def _event(self, value: Any) -> Any:
        if (type(value) is int and value in self._events) or value == NO_EVENT:
            return value
        raise Misfit("an event that is still remembered")

    def _anything(self, value: Any) -> Any:
        if value is None or not can_hash(value) or value != value:
            raise Misfit("a value that can be compared with others")
        try:
            self.check_saveable(value)
        except SaveError:
            raise Misfit("a value that can be saved") from None
        return value


def _listed(what: str, known: Sequence[str], value: Any) -> str:
    if not isinstance(value, str) or value not in known:
        hint = unknown(what, value, known).rpartition("`; ")
        raise Misfit(f"a {what} of this economy" + f" ({hint[2]})" * bool(hint[1]))
    return as_word(value)
