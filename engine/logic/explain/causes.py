"""The steps beneath a stored row, or a missing one: its primitive's account, and its effects."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from folkways.engine.logic.accounts import Entry, spell
from folkways.engine.logic.effects import ENGINE
from folkways.engine.logic.explain.search import bind
from folkways.engine.logic.explain.tree import Step
from folkways.engine.logic.explain.wording import Wording, named
from folkways.engine.logic.program import HELD, Predicate, Program, Row, Rule
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Const

_CONDITIONS_SHOWN = 3
_LINE_DIGITS = 9


def is_state(predicate: Predicate) -> bool:
    """Whether it is a `#state`, or `#held` of something."""
    return bool(predicate.primitive and predicate.primitive.table)


def effects_on(program: Program, predicate: Predicate) -> list[Rule]:
    """The `starts`, `ends` and `adds` rules that change a predicate, in the program's order."""
    primitive = predicate.primitive
    if primitive is None or not primitive.standard:
        return []
    table = primitive.table or predicate.name + ENGINE
    return [rule for rule in program.rules if rule.change and rule.change.table == table]


class Causes:
    def __init__(self, program: Program, wording: Wording) -> None:
        self._program, self._wording = program, wording
        self._known: dict[tuple[str, Row], tuple[Step, ...]] = {}

    def written_at(self, predicate: Predicate, row: Row) -> Span | None:
        """The fact that gives a row. A starting row counts only where nothing can change it."""
        if is_state(predicate) and predicate.primitive and not predicate.primitive.account:
            state = self._beneath(predicate)
            return predicate.facts.get(row) or state.starting.get(row[: state.arity])
        return predicate.facts.get(row)

    def of_row(self, predicate: Predicate, row: Row) -> tuple[Step, ...]:
        if (predicate.key, row) not in self._known:
            entries: Iterable[Entry] = ()
            if predicate.primitive and predicate.primitive.account:
                entries = predicate.primitive.account.of_row(row)
            elif is_state(predicate):
                entries = [Entry("cause", ("the default",))]
            self._known[predicate.key, row] = (*self._steps(predicate, entries),)
        return self._known[predicate.key, row]

    def of_absence(self, predicate: Predicate, given: Mapping[int, Any]) -> tuple[Step, ...]:
        """What became of such a row, and then the rules that could start one."""
        account = predicate.primitive.account if predicate.primitive else None
        if account is None and not is_state(predicate):
            return ()
        entries = account.of_absence(given) if account else ()
        return (*self._steps(predicate, entries), *self._starters(predicate, given))

    def _steps(self, predicate: Predicate, entries: Iterable[Entry]) -> Iterator[Step]:
        for entry in entries:
            text = spell(entry.words, self._wording.mention)
            if entry.about is not None:
                text = f"{self._wording.fact(self._beneath(predicate).key, entry.about)}: {text}"
            file, _, line = entry.place.rpartition(":")
            placed = line.isdecimal() and len(line) <= _LINE_DIGITS
            yield Step(
                entry.kind,
                True,
                text,
                *((file, int(line)) if placed else ("", 0)),
                args=(entry.amount, entry.event, entry.days_left),
                sentence=entry.sentence or None,
            )

    def _starters(self, predicate: Predicate, given: Mapping[int, Any]) -> Iterator[Step]:
        wording = self._wording
        for rule in sorted(effects_on(self._program, predicate), key=_is_founding):
            assert rule.change
            places = [place for place in given if place < rule.change.width]
            env = bind([rule.head[1 + place] for place in places], [given[p] for p in places])
            if env is None or rule.change.verb == "ends":
                continue
            written = list(dict.fromkeys(each.written for each in rule.body))
            conditions = [wording.term(each, env) for each in written[:_CONDITIONS_SHOWN]]
            conditions += ["..."] * (len(written) > _CONDITIONS_SHOWN)
            verb = "start" if rule.change.verb == "starts" else "change"
            lead = f"could {verb}" + " only at the founding" * _is_founding(rule)
            yield Step(
                "effect",
                None,
                f"{lead} if {', '.join(conditions)}" if conditions else lead,
                rule.span.file,
                rule.span.line,
                predicate=rule.change.verb,
                bindings=named(env),
                sentence=wording.sentence(rule.sentence, env),
                applies=not _is_founding(rule),
            )

    def _beneath(self, predicate: Predicate) -> Predicate:
        """For `#held`, the predicate that it reads. Any other is its own."""
        return self._program.predicates.get(predicate.key.removeprefix(HELD), predicate)


def _is_founding(rule: Rule) -> bool:
    return isinstance(rule.head[0], Const)
