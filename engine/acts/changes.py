"""Asks the `starts`, `ends` and `adds` rules, and turns their answers into effects on rows."""

from collections import Counter
from collections.abc import Container, Hashable, Iterable, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

from folkways.engine.actions import actions_of
from folkways.engine.acts.effects import AddToRow, EndRow, RowEffect, StartRow
from folkways.engine.acts.kinds import Check, Kinds
from folkways.engine.acts.membership import Membership, was_removed
from folkways.engine.acts.reasons import place_of, quote_of
from folkways.engine.answers import Misfit, as_days, as_number, shown
from folkways.engine.budgets import refuse_flood
from folkways.engine.domains import market_state
from folkways.engine.logic import Origin, Rulebook, RuleError
from folkways.engine.logic.effects import ENGINE, FOUNDING, PERSON, RELATIONS, STOCK
from folkways.engine.logic.program import Change, Program, Rule, call_text
from folkways.engine.logic.syntax import Const, Shape
from folkways.engine.schema import NOBODY
from folkways.engine.state.contributions import Row, Source, outlasts
from folkways.engine.state.store import State
from folkways.engine.text.voice import Quote

_VERBS = ("ends", "starts", "adds")
_FEW = 100
_RANK = _ORIGIN = itemgetter(0)
_new = tuple.__new__  # Skips a named tuple's Python constructor.


@dataclass(frozen=True, slots=True, eq=False)
class _Writer:
    """One effect rule. Effects apply by `rank`: ends, starts and adds, each table by table."""

    rule: Rule
    change: Change
    rank: int
    place: str
    kinds: tuple[str, ...]
    keys: int
    """How many arguments make up a key."""
    checks: list[Check]
    plain: bool
    """Whether any word will do where the declaration has one."""


def phrase(effect: RowEffect, labels: Iterable[str]) -> str:
    """Such as `starts jailed(Ann Reeve)`, given the labels of the row's values."""
    verb = {StartRow: "starts", AddToRow: "adds to"}.get(type(effect), "ends")
    return f"{verb} {call_text(effect.name, labels)}"


def describe(effect: RowEffect, kinds: Sequence[str], book: Rulebook) -> str:
    pairs = zip(effect.row, kinds, strict=False)
    return phrase(effect, [book.label(value, person=kind == "person") for value, kind in pairs])


class Changes:
    """Call it inside a trial: in an open society, those whom a new row names join."""

    def __init__(self, state: State, book: Rulebook, membership: Membership, kinds: Kinds) -> None:
        self._state, self._book, self._membership, self._kinds = state, book, membership, kinds
        self.ask = book.effects(_cases)
        """Takes an event's action and number. Pass any answers to `decide`."""
        self._loaded: object = None
        self._writers: dict[Origin, _Writer] = {}

    def at_founding(self, tables: Container[str] | None, left_out: list[str]) -> list[RowEffect]:
        """The effects of the `founding` rules for these tables, or with None for any."""
        writers = [
            (self._writers.get(row[0]) or self._writer(row[0]), row)
            for row in self.ask(FOUNDING, FOUNDING)
        ]
        found = [
            row
            for writer, row in writers
            if _is_founding(writer.rule) and (tables is None or writer.change.table in tables)
        ]
        return self.decide(found, None, "", left_out)

    def decide(
        self, found: list[Row], event: int | None, action: str, left_out: list[str]
    ) -> list[RowEffect]:
        """In the order in which they apply. The reason for each impossible one is `left_out`."""
        if self._loaded is not self._book.loaded:
            self._loaded, self._writers = self._book.loaded, {}
        if len(found) > _FEW:
            busiest = Counter(map(_ORIGIN, found)).most_common(1)[0][0]
            refuse_flood(self._book, len(found), self._writer(busiest).rule)
        writers, today = self._writers, self._state.day
        answers = [
            ((w := writers.get(row[0]) or self._writer(row[0])).rank, w, row) for row in found
        ]
        crowded = len(answers) > 1 and len(set(map(_RANK, answers))) < len(answers)
        if crowded:
            answers = self._in_order(answers)
        elif len(answers) > 1:
            answers.sort(key=_RANK)
        effects: list[RowEffect] = []
        source, sourced = Source(today), None
        for _, writer, answer in answers:
            origin, change = answer[0], writer.change
            end = 2 + change.width
            row = self._checked(writer, answer, left_out)
            if row is None:
                continue
            if writer is not sourced or origin.names:
                reason = self._reason(writer, answer) if origin.sentence else ""
                source, sourced = _new(Source, (today, event, action, writer.place, reason)), writer
            if change.verb == "ends":
                rows = (
                    self._state.rows_like(change.table, row, change.blanks)
                    if change.blanks
                    else (row,)
                )
                effects += [EndRow(change.table, each, source) for each in rows]
                continue
            try:
                amount = as_number(answer[end]) if change.verb == "adds" else None
            except Misfit as misfit:
                raise self._fault(writer, answer, end, "the amount", misfit) from None
            end += amount is not None
            try:
                days = as_days(answer[end])
            except Misfit as misfit:
                raise self._fault(writer, answer, end, "its length", misfit) from None
            if days != 0:
                expires = None if days is None else today + days
                effects.append(
                    StartRow(change.table, row, source, expires)
                    if amount is None
                    else AddToRow(change.table, row, source, expires, amount)
                )
        return self._one_for_each_key(effects, left_out) if crowded else effects

    def _in_order(self, answers: list[tuple[int, _Writer, Row]]) -> list[tuple[int, _Writer, Row]]:
        """Sorted, and with one answer for each rule and row, whatever their sentences mention."""
        order = self._book.program.values.order
        distinct: dict[Row, tuple[int, _Writer, Row]] = {}
        for each in sorted(answers, key=lambda e: (e[0], order(e[2][2:]), e[1].rule.index)):
            _, writer, answer = each
            distinct.setdefault(answer[: 1 + len(writer.rule.head)], each)
        return list(distinct.values())

    def _checked(self, writer: _Writer, answer: Row, left_out: list[str]) -> Row | None:
        """The row as it is kept; None if it is left out."""
        numbers, row = self._state.people.numbers, answer[2 : 2 + writer.change.width]
        for kind, value in zip(writer.kinds, row, strict=False):
            if not (
                value in numbers
                if kind == "person"
                else kind == "word" and writer.plain and type(value) is str and value.isascii()
            ):
                break
        else:
            return row
        change, checked, people = writer.change, [], []
        for place, (kind, value) in enumerate(zip(writer.kinds, row, strict=False)):
            if place not in change.blanks and (
                reason := self._absent(kind, value, place < writer.keys)
            ):
                written = call_text(change.relation, map(self._book.label, row))
                left_out.append(f"{change.verb} {written}: {reason}")
                if (change.verb, change.table) != ("adds", STOCK):
                    return None
                value = NOBODY  # It stays, so that the other side of the exchange is held back too.
            try:
                checked.append(value if place in change.blanks else writer.checks[place](value))
            except Misfit as misfit:
                what = f"argument {place + 1} of `{change.relation}`"
                raise self._fault(writer, answer, 2 + place, what, misfit) from None
            if kind == "person" and value != NOBODY and change.verb != "ends":
                people.append(value)
        self._membership.admit_by_rule(people, change.verb)
        return tuple(checked)

    def _absent(self, kind: str, value: Any, in_key: bool) -> str | None:
        """Why a value that is of its kind, or once was, can have no row."""
        log = self._state.events
        if kind == "person" and in_key and value == NOBODY:
            return "it names nobody"
        if kind != "word" and was_removed(value, self._state, self._book):
            return f"{value} has been removed"
        if (
            kind == "event"
            and type(value) is int
            and 0 < value < log.next_id
            and value not in log.events
        ):
            return f"event {value} has been forgotten"
        return None

    def _one_for_each_key(self, effects: list[RowEffect], left_out: list[str]) -> list[RowEffect]:
        """Of the starts for one key, the lowest value, for as long as any of them gives it."""
        kept: dict[Hashable, RowEffect] = {}
        for place, effect in enumerate(effects):
            if not isinstance(effect, StartRow) or effect.table == "history" + ENGINE:
                kept[place] = effect
                continue
            shape = self._shape_of(effect.table)
            key = (effect.table, effect.row[: shape.keys])
            first = kept.setdefault(key, effect)
            assert isinstance(first, StartRow)
            if first.row != effect.row:
                lost, won = (describe(each, shape.kinds, self._book) for each in (effect, first))
                left_out.append(f"{lost}: it also {won}")
            elif outlasts(effect.expires, first.expires):
                kept[key] = effect
        return list(kept.values())

    def _reason(self, writer: _Writer, answer: Row) -> Quote:
        return quote_of(self._book, answer[0], answer[1 + len(writer.rule.head) :])

    def _fault(self, writer: _Writer, answer: Row, at: int, what: str, misfit: Misfit) -> RuleError:
        label = self._book.label
        written = writer.change.written([*map(label, answer[1 : 1 + len(writer.rule.head)])])
        message = f"`{written}`: {what} must be {misfit}, not `{shown(answer[at], label)}`"
        hint = hint_for(answer[at], misfit, self._book)
        if not hint and str(misfit) == "a person":
            hint = self._membership.hint(writer.rule.head[at - 1])
        return RuleError.at(writer.rule.span, message, hint)

    def _writer(self, origin: Origin) -> _Writer:
        rules = self._book.program.rules
        rule, memo = rules[origin.index], self._book.program.memo
        assert rule.change
        if "effect ranks" not in memo:
            changes = {_stage(each.change) for each in rules if each.change}
            memo["effect ranks"] = {each: rank for rank, each in enumerate(sorted(changes))}
        rank = memo["effect ranks"][_stage(rule.change)]
        shape, place = self._shape_of(rule.change.table), place_of(origin.file, origin.line)
        table = rule.change.table
        checks, plain = self._kinds.of_table(table, shape.kinds), not market_state(table)
        self._writers[origin] = _Writer(
            rule, rule.change, rank, place, shape.kinds, shape.keys, checks, plain
        )
        return self._writers[origin]

    def _shape_of(self, table: str) -> Shape:
        if table.endswith(ENGINE):
            return RELATIONS[table.removesuffix(ENGINE)]
        return self._state.facts.tables[table].shape


def hint_for(value: Any, misfit: Misfit, book: Rulebook) -> str:
    if str(misfit) == "a person" and isinstance(value, str) and value in (book.program.cast or ()):
        return f"one of the cast is written `@{value}`"
    return ""


def _stage(change: Change) -> tuple[int, bool, str]:
    """Someone comes back to town before anything else is started for them."""
    return _VERBS.index(change.verb), change.table != PERSON, change.table


def _is_founding(rule: Rule) -> bool:
    return isinstance(rule.head[0], Const)


def _cases(program: Program, rule: Rule) -> frozenset[Any] | None:
    return frozenset({FOUNDING}) if _is_founding(rule) else actions_of(program, rule)
