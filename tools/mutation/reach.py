"""Finds the edits that a test reaches, by running it once on the rules as they are.

Whenever the test calls a predicate, each edited rule of that predicate is asked the same thing as
its original. Where the two differ, the whole query is asked again with the edit made. If no query's
answer ever changes, the test would run just as it did, and cannot catch the edit. Whatever cannot
be compared in that way counts as reached.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from folkways.engine.logic import RuleError
from folkways.engine.logic.backend import Loaded
from folkways.engine.logic.errors import GOAL
from folkways.engine.logic.graph import components
from folkways.engine.logic.likeness import used_by
from folkways.engine.logic.link import key_in
from folkways.engine.logic.program import Program, Row, Rule
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Clause, Fact
from folkways.tools.mutation.bodies import Run
from folkways.tools.mutation.modes import Places
from folkways.tools.mutation.probes import Probe, Variant, flattened
from folkways.tools.mutation.relays import Call, Relays
from folkways.tools.mutation.taps import TAP, Taps

_MOST_REPEATS = 40
"""After so many queries have been asked again for one edit, running the test on it is quicker."""

Wanted = Mapping[Clause | Fact, Mapping[int, str]]
"""For each statement, the text of each of its edits, by the edit's number."""


@dataclass(slots=True, eq=False)
class _Watched:
    key: str
    original: Variant
    unreached: dict[int, Variant]
    agreed: dict[Hashable, dict[Call, Any]] = field(default_factory=dict)
    """For each call on which all agreed: what they read. They will again, until that changes."""


@dataclass(slots=True)
class _Query:
    """One that is under way. `calls` has the predicates that its own rules call."""

    calls: Collection[str]
    suspects: dict[int, _Watched] = field(default_factory=dict)
    """The edits whose rules have given other rows during it."""


class Reach:
    """Call `begin` for each test, and have its rulebook pass each load through `tapped`."""

    def __init__(self, relays: Relays) -> None:
        self.reached: set[int] = set()
        self.asked_about: set[int] = set()
        """Those of them that change the answer to an `expect`."""
        self.faults: dict[int, str] = {}
        """Why each edit that does not load does not."""
        self.needing_more: set[int] = set()
        """The edits after which some other rule may not be answerable."""
        self._relays, self._taps = relays, Taps(self._hear)
        self._is_comparing = False
        self._probes: dict[Hashable, Probe] = {}
        self._wanted: Wanted = {}
        self._acts: Collection[str] = ()
        self._reads_causes = False
        self._query: _Query | None = None
        self._repeats = Counter[int]()
        self._beneath_recursion: set[str] = set()
        self._program: Program
        self._by_key: dict[str, list[_Watched]] = {}
        self._by_span: dict[Span, _Watched] = {}

    def begin(self, wanted: Wanted, acts: Collection[str], *, reads_causes: bool) -> None:
        """`acts` are the actions that the test names. `reads_causes` if it may look at stories."""
        self._wanted, self._acts, self._reads_causes = wanted, acts, reads_causes
        self.reached, self.faults, self.needing_more = set(), {}, set()
        self.asked_about, self._repeats = set(), Counter()

    def stop(self) -> None:
        """Lets go of the test's rules, and so of its society."""
        vars(self).pop("_program", None)
        self._by_key, self._by_span = {}, {}
        self._relays.stop()

    def tapped(self, loaded: Loaded) -> Loaded:
        self._program = program = loaded.program
        self._by_key, self._by_span = {}, {}
        beneath = components(program.recursive, lambda key: used_by(program.predicates[key].rules))
        self._beneath_recursion = {key for keys in beneath for key in keys}
        rules = {r.span: (key, r) for key, each in program.predicates.items() for r in each.rules}
        for statement, texts in self._wanted.items():
            key, rule = rules.get(statement.span, ("", None))
            if rule is None and isinstance(statement, Fact):
                key = key_in(
                    statement.span.source, statement.name, program.predicates, program.opened
                )
            if key not in program.predicates:
                continue  # Another file has replaced it.
            watched = self._watch(key, statement, rule, texts, loaded)
            if rule is None and program.predicates[key].primitive:  # A starting row is written.
                self._reach(watched, watched.unreached)
            elif watched.unreached:
                self._by_span[statement.span] = watched
                self._by_key.setdefault(key, []).append(watched)
        return self._relays.running(self._taps.added_to(loaded, self._by_key), self._wrap)

    def _watch(
        self,
        key: str,
        statement: Clause | Fact,
        rule: Rule | None,
        texts: Mapping[int, str],
        loaded: Loaded,
    ) -> _Watched:
        meaning = (rule.head, rule.body) if rule else id(loaded.program.cast)
        if (probe := self._probes.get((statement, meaning))) is None:
            rule = rule or flattened(statement, loaded.program)
            probe = self._probes[statement, meaning] = Probe(statement, rule, self._relays)
        watched, named = _Watched(key, probe.original, {}), probe.original.constants & {*self._acts}
        for number, text in texts.items():
            variant = probe.variant(text, loaded)
            if isinstance(variant, str):
                self.faults[number] = variant
                continue
            if variant.needs_more:
                self.needing_more.add(number)
            if not named <= variant.constants:  # The rules may no longer know the action.
                self.reached.add(number)
            elif number not in self.reached:
                watched.unreached[number] = variant
        return watched

    def _hear(self, key: str, given: Places, values: Row) -> None:
        if self._is_comparing:
            return
        relays, program = self._relays, self._program
        if (
            key in program.recursive
        ):  # Its edits can agree on the old answers, yet not lead to them.
            for watched in self._by_key.get(key, ()):
                self._reach(watched, watched.unreached)
            return
        if any(rule.is_story for rule in program.predicates[key].rules):
            given = values = ()  # An edit may change which of its entries the engine starts from.
        call = given, values, *program.dice.forced.items()
        # The test must not find its answers ready, or it would skip the taps beneath them.
        outer, relays.answers, self._is_comparing = relays.answers, {}, True
        try:
            for watched in self._by_key.get(key, ()):
                if watched.unreached and not self._is_as_before(watched.agreed.get(call)):
                    with relays.noting() as reads:
                        if self._agree(watched, given, values):
                            watched.agreed[call] = reads
        finally:
            relays.answers, self._is_comparing = outer, False

    def _is_as_before(self, reads: dict[Call, Any] | None) -> bool:
        if reads is None:
            return False
        read = self._relays.read
        try:
            return all(read(key, at, *values) == was for (key, at, values), was in reads.items())
        except RuleError:
            return False

    def _agree(self, watched: _Watched, given: Places, values: Row) -> bool:
        """Notes each edit that differs from the original. False if some are still in doubt."""
        query, key, agree = self._query, watched.key, True
        old = watched.original.rows(given, values)
        for number, variant in [*watched.unreached.items()]:
            new = variant.rows(given, values)
            if old is None or new is None:
                self._reach(watched, [number])
            elif old == new:
                continue
            elif query is None or TAP + key in query.calls or key in self._beneath_recursion:
                self._reach(watched, [number])
            else:
                query.suspects[number], agree = watched, False
        return agree

    def _reach(self, watched: _Watched, numbers: Iterable[int]) -> None:
        for number in [*numbers]:
            self.reached.add(number)
            del watched.unreached[number]

    def _wrap(self, rules: Sequence[Rule], run: Run) -> Run:
        for rule in rules if self._reads_causes else ():
            # An event's causes come of a rule's conditions, and may differ where its rows do not.
            if rule.index < 0 and (watched := self._by_span.get(rule.span)):
                self._reach(watched, watched.unreached)
        calls, name = used_by(rules), rules[0].name if len(rules) == 1 else ""

        def ask(*values: Any) -> Iterable[Row]:
            if self._is_comparing:
                return run(*values)
            outer, self._query = self._query, (query := _Query(calls))
            try:
                rows = run(*values)
            finally:
                self._query = outer
            for number, watched in query.suspects.items():
                if number in watched.unreached and self._alters(
                    watched, number, name, rows, partial(run, *values)
                ):
                    self._reach(watched, [number])
                    if name == GOAL:
                        self.asked_about.add(number)
            return rows

        return ask

    def _alters(
        self, watched: _Watched, number: int, name: str, rows: Iterable[Row], run: Run
    ) -> bool:
        """Whether an edit changes the rows of a query, which may have a `name`."""
        self._repeats[number] += 1
        predicate = self._program.predicates[watched.key]
        edited = watched.unreached[number].in_place_of(watched.original, predicate)
        self._is_comparing = True
        try:
            with self._relays.supposing(edited):
                changed = {*run()}.symmetric_difference(rows)
        except RuleError:
            return True
        finally:
            self._is_comparing = False
        if name == "action":  # Each act asks for the whole list, only to see that its own is there.
            return any(value in self._acts for row in changed for value in row)
        return bool(changed) or self._repeats[number] > _MOST_REPEATS
