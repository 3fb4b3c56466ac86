"""Labels for the numbers, strings and tuples that a game uses as the ids of its people.

An id looks like any amount or word, so the rules must show which of the two a variable holds.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Number
from typing import Any

from folkways.engine.logic import flow
from folkways.engine.logic.effects import ENGINE, RELATIONS
from folkways.engine.logic.flow import Holder, holder
from folkways.engine.logic.functions import CONCAT
from folkways.engine.logic.program import (
    Aggregate,
    Chance,
    Compare,
    Compute,
    Operand,
    Predicate,
    Program,
    Row,
    Rule,
    operands,
    walk,
)
from folkways.engine.logic.questions import Origin
from folkways.engine.logic.syntax import Const
from folkways.engine.text.voice import Voice

_ORDERINGS = ("<", "<=", ">", ">=")
_NO_NUMBER = -(2**62)
_NO_WORD = "\0" * 64


@dataclass(frozen=True, slots=True, eq=False)
class Cast:
    """What an engine knows of its people.

    `places` says, by a predicate's name and arity, which arguments are people; None where an
    argument can be anything.
    """

    is_member: Callable[[Any], bool]
    places: Mapping[tuple[str, int], Sequence[bool | None]]


class Ids:
    """Names the ids in one program, and in one `goal`, with the game's `label`."""

    def __init__(
        self,
        program: Program,
        label: Callable[[Any], str | None] | None,
        cast: Cast | None,
        voice: Voice,
        goal: Rule | None = None,
    ) -> None:
        self.program = program
        self.voice = voice
        self._label = label
        self._cast = cast
        self._goal = goal

    def within(self, goal: Rule) -> "Ids":
        """The same, for the variables of a goal as well."""
        return Ids(self.program, self._label, self._cast, self.voice, goal)

    def name(self, value: Any, where: Holder = None) -> str | None:
        """The label of a value, if it is an id. Any other value gives None.

        `where` is the span of an operand, a predicate's key with a position, or the span of a rule
        or a sentence with a variable's name.
        """
        if self._label is None or (name := self.of_person(value)) is None:
            return None
        person = self._holds_people.get(where)
        if person is None:
            # A number is too likely to be an amount, but a word is seldom an id by chance.
            listed = self._cast is None or self._cast.is_member(value)
            person = listed and not isinstance(value, Number)
        if not person:
            return None
        return self.voice.name(value, name) if self.voice.asks_the_game else name

    def holds_people(self, where: Holder) -> bool | None:
        """Whether the rules show that ids stand there. None if they do not say."""
        return self._holds_people.get(where)

    def spoken(self, origin: Origin, values: Row) -> Row:
        """The values for the sentences of a derivation, with each id replaced by its label."""
        if not values:
            return values
        span = self.program.rules[origin.index].span
        pairs = zip(origin.names, values, strict=True)
        return tuple([self.name(value, (span, name)) or value for name, value in pairs])

    def of_person(self, value: Any) -> str | None:
        """The label of a plain value that stands where a person does, if it has one."""
        if not (isinstance(value, str | Number) or type(value) in (tuple, frozenset)):
            return None
        name = self._ask(value)
        if name is None or (self._cast and self._cast.is_member(value)):
            return name
        # A label that names anything at all was not written to pick out ids.
        return name if self._ask(_no_id(value)) is None else None

    def _ask(self, value: Any) -> str | None:
        try:
            name = self._label(value) if self._label else None
        except Exception:  # A label may be written for the game's own objects alone.
            return None
        return None if name is None or str(name) == str(value) else str(name)

    @cached_property
    def _holds_people(self) -> dict[Holder, bool | None]:
        rules = flow.keyed_rules(self.program) + ([("", self._goal)] if self._goal else [])
        known, likely = dict(self._known_places()), set(self._likely_places())
        signs: dict[Holder, set[bool | None]] = defaultdict(set)
        for key, rule in rules:
            for place, held in flow.arguments(key, rule):
                if known.get(place) is not None:
                    signs[held].add(known[place])
            for amount in _amounts(rule):
                signs[holder(rule, amount)].add(False)
        found: dict[Holder, bool | None] = {**dict.fromkeys(likely, True), **known}
        for group in flow.groups(rules, apart=known):
            shared = {sign for each in group for sign in signs[each]}
            if not shared and not likely.isdisjoint(group):
                shared = {True}
            for each in group:
                # Where a group holds both sorts, each variable goes by its own signs.
                sure = signs[each] or shared
                found[each] = next(iter(sure)) if len(sure) == 1 else None
        for _, rule in rules:
            for arg in flow.all_operands(rule):
                found[arg.span] = found.get(holder(rule, arg))
            for sentence in filter(None, (rule.sentence, rule.says)):
                for name in sentence.names:
                    found[sentence.span, name] = found.get((rule.span, name))
        return found

    def _known_places(self) -> Iterator[tuple[Holder, bool | None]]:
        places = self._cast.places if self._cast else {}
        kinds = {name + ENGINE: shape.kinds for name, shape in RELATIONS.items()}
        for each in self.program.predicates.values():
            if each.shape and each.primitive and each.primitive.table:
                kinds[each.primitive.table] = each.shape.kinds
        for key, each in self.program.predicates.items():
            people = _declared_people(each, kinds) or places.get((each.name, each.arity), ())
            yield from (((key, place), person) for place, person in enumerate(people))

    def _likely_places(self) -> Iterator[Holder]:
        """Where the game's values come in: its primitives, or else facts. Not a single result."""
        predicates = self.program.predicates.values()
        facts_only = not any(each.primitive and not each.primitive.table for each in predicates)
        for each in predicates:
            if each.primitive and not each.primitive.standard:
                last = each.arity - 1
                result = any(mode.single and last in mode.outputs for mode in each.primitive.modes)
                yield from ((each.key, place) for place in range(each.arity - result))
            elif each.facts and facts_only:
                yield from ((each.key, place) for place in range(each.arity))


def _declared_people(predicate: Predicate, kinds: Mapping[str, Sequence[str]]) -> list[bool | None]:
    """Which arguments of a `#state`, `#held` or an effect are people, from its table's `kinds`."""
    if predicate.rules and (change := predicate.rules[0].change):
        own = ["event", *kinds.get(change.table, ["any"] * change.width)[: change.width]]
    elif predicate.primitive and (table := predicate.primitive.table or "") in kinds:
        own = [*kinds[table]]
    else:
        return []
    own += ["number"] * (predicate.arity - len(own))
    return [None if kind == "any" else kind == "person" for kind in own]


def _amounts(rule: Rule) -> Iterator[Operand]:
    """The operands that a rule calculates with, or measures against a number."""
    for each in walk(rule.body):
        match each:
            case Compute(op=op) if op != CONCAT:
                yield from operands(each)
            case Chance():
                yield each.probability
            case Aggregate(kind="pick"):
                yield from each.terms[1:2]
            case Aggregate(kind="count"):
                yield each.result
            case Aggregate(kind="sum" | "mean"):
                yield from (each.result, each.terms[0])
            case Aggregate(kind="argmin" | "argmax"):
                yield each.terms[1]
            case Compare(op=op) if op in _ORDERINGS:
                if isinstance(each.left, Const) or isinstance(each.right, Const):
                    yield from operands(each)


def _no_id(like: Any) -> Any:
    """A value of the same sort that is nobody's id."""
    if isinstance(like, tuple | frozenset):
        return type(like)([_NO_WORD] * max(len(like), 1))
    return _NO_WORD if isinstance(like, str) else _NO_NUMBER
