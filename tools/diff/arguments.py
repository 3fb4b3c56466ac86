"""The values to give a predicate that cannot, or should not, be asked all at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import prod
from typing import Any

from folkways.engine import Society
from folkways.engine.acts.vocabulary import known_actions
from folkways.engine.domains import OPEN, values_of
from folkways.engine.logic.program import Atom, Compare, Compute, Predicate, Row, operands, walk
from folkways.engine.logic.syntax import Const, Var
from folkways.engine.schema import QUESTIONS, Kind
from folkways.engine.streams import stream
from folkways.tools.console.subject import Subject

_USUAL_NUMBERS = (0, 1, 10, 30, 100)
_UNCONSTRAINED = "anything"

Version = tuple[Subject, Predicate]


@dataclass(frozen=True, slots=True)
class Axis:
    """Values for one or two positions. `limit` says in words what it leaves out, if anything."""

    places: tuple[int, ...]
    values: Sequence[Row]
    limit: str = ""


@dataclass(frozen=True, slots=True)
class Arguments:
    """Every combination of some axes."""

    axes: tuple[Axis, ...]

    @property
    def places(self) -> tuple[int, ...]:
        return tuple(place for axis in self.axes for place in axis.places)

    @property
    def total(self) -> int:
        return prod(len(axis.values) for axis in self.axes)

    def shuffled(self, most: int | None) -> Iterator[Row]:
        """In an order that is the same every time, so that any first part is a fair sample."""
        numbers: Sequence[int] = range(self.total)
        if most is not None:
            numbers = stream("diff").sample(range(min(self.total, 2**62)), min(self.total, most))
        for number in numbers:
            row: Row = ()
            for axis in self.axes:
                number, index = divmod(number, len(axis.values))
                row += axis.values[index]
            yield row


def arguments_for(
    society: Society, versions: Sequence[Version], places: Sequence[int]
) -> Arguments:
    wanted = {place: values_wanted(versions, place) for place in places}
    people = [place for place in places if Kind.PERSON in wanted[place]]
    axes = []
    if len(people) > 1:
        pairs = list(society.view.pairs())
        axes.append(Axis(tuple(people[:2]), pairs, "pairs who know each other"))
        wanted = {place: each for place, each in wanted.items() if place not in people[:2]}
    axes += [axis_for(society, versions, place, each) for place, each in wanted.items()]
    return Arguments(tuple(axes))


def place_to_split(versions: Sequence[Version], given: Sequence[int]) -> int | None:
    """A further position by whose values a very large answer can be taken a slice at a time."""
    for place in range(versions[0][1].arity):
        held = {each for subject, one in versions for each in subject.domains.of(one.key, place)}
        if place not in given and held.isdisjoint(
            {Kind.ANYTHING, Kind.NUMBER, Kind.TEXT, Kind.NAME}
        ):
            return place
    return None


def axis_for(society: Society, versions: Sequence[Version], place: int, wanted: set[Any]) -> Axis:
    """The town's values of the `wanted` kinds, and the constants among them."""
    order, limit = society.rules.program.values.order, ""
    values = sorted((each for each in wanted if not isinstance(each, Kind)), key=order)
    for kind in (kind for kind in Kind if kind in wanted):
        if kind is Kind.PERSON:
            values += society.view.members
        elif kind is Kind.ACTION:
            values += sorted({each for one, _ in versions for each in known_actions(one.book)})
        elif kind is Kind.NUMBER:
            numbers = _numbers(versions)
            values += numbers
            limit = f"{', '.join(map(str, numbers[:12]))}{', ...' * (len(numbers) > 12)}"
        else:
            values += values_of(kind, society.rules)
    if not wanted - {Kind.TEXT, Kind.NAME}:
        values, limit = [_UNCONSTRAINED], f"`{_UNCONSTRAINED}`"
    rows = [(each,) for each in dict.fromkeys(values)]
    return Axis((place,), rows, limit and f"argument {place + 1} as {limit}")


def values_wanted(versions: Sequence[Version], place: int) -> set[Any]:
    """What the argument can hold; where that is anything, what the rules take it for or pass it."""
    wanted: set[Any] = set()
    for subject, predicate in versions:
        wanted |= (held := subject.domains.of(predicate.key, place))
        if Kind.ANYTHING not in held:
            continue
        question = QUESTIONS.get(predicate.name)
        if question and question.module and predicate.shipped:
            wanted.add(question.kinds[place])
        for rule in predicate.rules:
            var = rule.head[place]
            for each in walk(rule.body) if isinstance(var, Var) else ():
                if isinstance(each, Atom):
                    spots = [spot for spot, arg in enumerate(each.args) if arg == var]
                    wanted.update(*(subject.domains.of(each.predicate, spot) for spot in spots))
                elif isinstance(each, Compare | Compute) and var in operands(each):
                    is_equality = each.op in ("=", "!=")
                    wanted.update(_constants(operands(each)) if is_equality else [Kind.NUMBER])
        for rule in subject.book.program.rules:
            for each in walk(rule.body):
                if isinstance(each, Atom) and each.predicate == predicate.key:
                    wanted.update(_constants([each.args[place]]))
    return wanted - OPEN


def _numbers(versions: Sequence[Version]) -> list[Any]:
    """Thresholds are where two versions part, so the rules' own numbers are tried."""
    written = [
        value
        for _, predicate in versions
        for rule in predicate.rules
        for each in walk(rule.body)
        for value in _constants(operands(each))
    ]
    return sorted({*_USUAL_NUMBERS, *(each for each in written if isinstance(each, int | float))})


def _constants(terms: Sequence[Var | Const]) -> list[Any]:
    return [each.value for each in terms if isinstance(each, Const)]
