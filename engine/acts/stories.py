"""Finds the stories that a new entry of the chronicle completes."""

from collections import Counter
from collections.abc import Hashable
from typing import Any

from folkways.engine.acts.effects import Tell
from folkways.engine.acts.headlines import Headlines, is_shipped
from folkways.engine.logic import Origin, Rulebook, RuleError
from folkways.engine.logic.program import Atom, Compare, Program, Rule, names
from folkways.engine.logic.syntax import Const, Var
from folkways.engine.questions import Row
from folkways.engine.state.entries import ChronicleEntry, Match
from folkways.engine.state.store import State

MOST_AT_ONCE = 20
"""How many stories of one kind a single entry can complete."""


class Stories:
    def __init__(self, state: State, book: Rulebook, headlines: Headlines) -> None:
        self._state, self._book, self._headlines = state, book, headlines
        self._ask = book.stories(openings)

    def completed_by(self, entry: ChronicleEntry) -> list[Tell]:
        """The rules see the entry, and none of the stories that it completes."""
        trail, chronicle = self._state.trail, self._state.chronicle
        trial = trail.begin_trial()
        try:
            chronicle.enter(entry)
            lines, counts, found = self._headlines, Counter[str](), dict[Any, Any]()
            for kind, ids, origin, values in self._in_order(self._ask(entry.action, entry.id)):
                is_new = (kind, ids) not in found and not self._is_told(kind, ids)
                if is_new and counts[kind] < MOST_AT_ONCE:
                    counts[kind] += 1
                    line = lines.line(origin, values) if origin.sentence else lines.bare(kind)
                    secrets = {*lines.secrets_behind(origin, ids), *chronicle.secrets & {*ids}}
                    found[kind, ids] = line, tuple(sorted(secrets))
            effects = []
            for (kind, ids), telling in found.items():
                match = Match(sum(chronicle.told.values()), kind, ids, entry.day, *telling)
                chronicle.tell(match)
                effects.append(Tell(match, chronicle.story(match)))
            return effects
        finally:
            trail.take_back(trial)

    def _in_order(self, rows: list[Row]) -> list[tuple[str, tuple[int, ...], Origin, Row]]:
        program, entries, found = self._book.program, self._state.chronicle.entries, []
        for origin, _, *rest in rows:
            rule = program.rules[origin.index]
            ids, values = rest[: len(rule.head)], rest[len(rule.head) :][: len(origin.names)]
            for arg, number in zip(rule.head, ids, strict=True):
                if type(number) is not int or number not in entries:
                    raise RuleError.at(
                        arg.span,
                        f"a story is made of entries, and `{self._book.label(number)}` is none",
                        "name people in its sentence, and find its events with `chronicle(...)`",
                    )
            found.append((rule.name, (*ids,), origin, (*values,)))

        def rank(each: Any) -> tuple[Any, ...]:
            kind, ids, origin, values = each
            shipped = is_shipped(program, origin)
            return kind, ids, shipped, origin.index, program.values.order(values)

        return sorted(found, key=rank)

    def _is_told(self, kind: str, ids: tuple[int, ...]) -> bool:
        chronicle = self._state.chronicle
        sharing = (chronicle.stories[each] for each in chronicle.stories_by_entry.get(ids[0], ()))
        return any((each.kind, each.ids) == (kind, ids) for each in sharing)


def openings(program: Program, rule: Rule) -> dict[str, frozenset[Hashable] | None]:
    """Each of a story's entries may come last, unless the rule has it come before another."""
    found: dict[str, frozenset[Hashable] | None] = dict.fromkeys(names(rule.head))
    orders = [each for each in rule.body if isinstance(each, Compare) and each.op == "<"]
    earlier = names([each.left for each in orders if found.keys() & names([each.right])])
    for atom in (each for each in rule.body if isinstance(each, Atom)):
        predicate = program.predicates[atom.predicate]
        if not (predicate.primitive and predicate.primitive.standard) or predicate.rules:
            continue
        if predicate.name == "led_to":
            earlier += names(atom.args[:1])
            found = dict.fromkeys(names(atom.args[1:])) | found
        elif predicate.name == "chronicle" and isinstance(entry := atom.args[0], Var):
            action = atom.args[1]
            cases = frozenset([action.value]) if isinstance(action, Const) else None
            found[entry.name] = found.get(entry.name) or cases
    return {name: cases for name, cases in found.items() if name not in earlier}
