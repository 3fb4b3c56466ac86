"""Who may trade what with whom, kept up to date by asking the rules only about what has changed.

All of this is a cache. It is never saved, and how it was filled cannot affect a round.
"""

from collections import defaultdict

from folkways.engine.market import Eligibility
from folkways.engine.town.permissions.dealers import Dealers
from folkways.engine.town.permissions.listing import Listing
from folkways.engine.town.town import Town

# Effort is counted in questions about one pair. A step's worth takes about a millisecond.
_STEP_EFFORT = 500


class Permissions:
    def __init__(self, town: Town) -> None:
        self._town = town
        self._program: object = None
        self._day: int | None = None
        self._cursor = town.state.changes.cursor(())

    def catch_up(self, day: int) -> bool:
        """Does a step's worth of asking. True when there was little enough left to finish."""
        if self._program is not self._town.book.program:
            self._start_afresh()
        taken = self._cursor.take()
        if taken is None:
            self._start_afresh()
        changes = defaultdict(dict, {t: dict.fromkeys(keys) for t, keys in (taken or {}).items()})
        for table in self._tables:
            table.mark(changes, new_day=day != self._day)
        self._day = day
        return self._ask([table for table in self._tables if not table.footprint.volatile])

    def eligibility(self) -> Eligibility:
        """Good straight after `catch_up` has returned True, in the same step."""
        volatile = [table for table in self._tables if table.footprint.volatile]
        for table in volatile:
            table.forget()
        while volatile and not self._ask(volatile):
            pass
        return Eligibility(
            barred=self._barred.pairs(),
            refusing=self._refuses.pairs(),
            restricted=self._dealers.goods,
            allowed=self._dealers.triples(),
        )

    def _ask(self, tables: list[Listing | Dealers]) -> bool:
        effort = _STEP_EFFORT
        for table in tables:
            effort = table.ask(effort)
        return effort > _STEP_EFFORT // 2

    def _start_afresh(self) -> None:
        town = self._town
        self._barred, self._refuses = Listing(town, "barred", 1), Listing(town, "refuses", 2)
        self._dealers = Dealers(town)
        self._tables: list[Listing | Dealers] = [self._barred, self._refuses, self._dealers]
        topics = {read[0] for table in self._tables for read in table.footprint.reads}
        self._cursor = town.state.changes.cursor(topics | {"person"})
        self._program = town.book.program
