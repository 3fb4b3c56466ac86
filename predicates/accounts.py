"""Lets explanations and the chronicle go behind a row: to a valence's history, say."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from folkways.engine.logic import Primitives
from folkways.engine.logic.accounts import Account, Entry
from folkways.engine.logic.effects import ENGINE, TIMED
from folkways.engine.logic.program import Row
from folkways.engine.state.accounts import Accounts
from folkways.engine.state.grounds import Grounds
from folkways.engine.state.store import State


def add_accounts(standard: Primitives, state: State) -> None:
    accounts, grounds, tables = Accounts(state), Grounds(state), state.facts.tables

    def history(row: Row) -> Iterable[Entry]:
        return accounts.of_history(state.relationships.history(*row[:2]))

    def departure(given: Mapping[int, Any]) -> Iterable[Entry]:
        day = state.people.away.get(given.get(0))
        return () if day is None else [Entry("past", (f"left town on day {day:,}",))]

    standard.explain_by("valence", Account(history, events=grounds.of_valence))
    standard.explain_by("history", Account(events=grounds.of_history))
    standard.explain_by("did", Account(events=grounds.of_did))
    for name in ("event", "detail", "chronicle", "chronicle_detail"):
        standard.explain_by(name, Account(events=grounds.of_event))
    for name in TIMED:
        table = tables[name + ENGINE]
        absence = departure if name == "person" else partial(accounts.of_absence, table)
        events = None if name == "person" else partial(grounds.of_stored, table)
        account = Account(partial(accounts.of_row, table), absence, events, by_effects=True)
        standard.explain_by(name, account)
