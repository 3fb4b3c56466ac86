"""Links a new town's people in bulk, with their first impressions of one another.

Where the `buff` rules allow, they are asked once for each kind of pair.
"""

from collections.abc import Callable, Hashable, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from folkways.engine.acts.effects import Link
from folkways.engine.acts.impressions import buff_reads
from folkways.engine.logic import Rulebook
from folkways.engine.parts import Parts
from folkways.engine.state.history import Reaction
from folkways.engine.state.nested import rebuilt
from folkways.engine.state.person import DAYS_PER_YEAR, Person
from folkways.engine.state.relationship import Relationship, for_anyone

BATCH = 2000
"""How many links are made together. The rules see all of a batch when they give its buffs."""

Tie = tuple[Person, Person, str]
"""The first is the second's relative or friend, by that word."""
Words = tuple[str | tuple[str], ...]
"""The links to make between two people. One in a tuple runs from the second to the first."""

_ABOUT_A_PERSON: dict[str, Callable[[Person], Hashable]] = {
    "trait": attrgetter("traits"),
    "gender": attrgetter("gender"),
    "background": attrgetter("background"),
    "role": attrgetter("role"),
    "age": lambda person: person.age(0),
    "born": lambda person: person.born // DAYS_PER_YEAR,
    "person": attrgetter("alive"),
}


class _Precedent(NamedTuple):
    """What came of linking the first pair of its kind."""

    pair: tuple[Person, Person]
    there: Relationship
    back: Relationship
    shared: bool
    """Whether any pair can have these two relationships as they are."""


class Introductions:
    """For day 0, while no `#state` has rows and nothing follows the town's changes."""

    def __init__(self, parts: Parts) -> None:
        self._parts, self._relationships = parts, parts.state.relationships
        kinds = _kinds_of(parts.state.people.living, parts.book)
        ranked = sorted(kinds, key=parts.book.program.values.order)
        outward, inward = self._relationships.outward, self._relationships.inward
        self._people = {p: (kinds[p], rank, outward[p], inward[p]) for rank, p in enumerate(ranked)}
        """Each one's kind, rank and two rows of the graph. Rules can compare people, by rank."""
        self._precedents: dict[Hashable, _Precedent] = {}

    def link(self, ties: Sequence[Tie]) -> None:
        """Makes each link both ways."""
        for start in range(0, len(ties), BATCH):
            (self._by_kind if self._people else self._by_the_rules)(ties[start : start + BATCH])

    def _by_the_rules(self, ties: Sequence[Tie]) -> None:
        judge = self._parts.judge
        self._parts.apply(judge.judge_links(judge.links.both_ways([Link(*each) for each in ties])))

    def _by_kind(self, ties: Sequence[Tie]) -> None:
        people, precedents = self._people, self._precedents
        pairs: dict[tuple[Person, Person], Words] = {}
        for one, other, word in ties:
            if (other, one) in pairs:
                pairs[other, one] += ((word,),)
            elif (pair := (one, other)) in pairs:
                pairs[pair] += (word,)
            else:
                pairs[pair] = (word,)
        for (one, other), words in pairs.items():
            our_kind, our_rank, ours, of_us = people[one]
            their_kind, their_rank, theirs, of_them = people[other]
            before = ours.get(other)
            kind = (
                words,
                our_kind,
                their_kind,
                our_rank < their_rank,
                before,
                before and of_us[other],
            )
            if (precedent := precedents.get(kind)) is None:
                precedent = precedents[kind] = self._set_precedent(one, other, words)
            pair, there, back, shared = precedent
            if not shared:
                own = {pair[0]: one, pair[1]: other}
                there, back = _between(own, there), _between(own, back)
            ours[other] = of_them[one] = there
            theirs[one] = of_us[other] = back
            if not shared and pair != (one, other):
                self._relationships.track([(one, other), (other, one)], [there, back])

    def _set_precedent(self, one: Person, other: Person, words: Words) -> _Precedent:
        ties = [(one, other, w) if isinstance(w, str) else (other, one, w[0]) for w in words]
        self._by_the_rules(ties)
        outward = self._relationships.outward
        there, back = (
            Relationship.of(each.links, [*map(for_anyone, each.history)])
            for each in (outward[one][other], outward[other][one])
        )
        shared = all(each.who is None for each in there.history + back.history)
        return _Precedent((one, other), there, back, shared)


def _between(people: dict[Any, Person], relationship: Relationship) -> Relationship:
    """The same relationship, between other people."""

    def own(value: Any) -> Any:
        return people.get(value, value)

    history = [
        each
        if each.who is None
        else Reaction(own(each.who), own(each.toward), *each[2:7], rebuilt(each.values, own))
        for each in relationship.history
    ]
    return Relationship.of(relationship.links, history)


def _kinds_of(people: Sequence[Person], book: Rulebook) -> dict[Person, int]:
    """Numbers people so that the `buff` rules cannot tell apart two who have the same number.

    It is empty if the rules may look further, or tell so many apart that nothing would be gained.
    """
    if (reads := buff_reads(book)) is None:
        return {}
    columns = [map(_ABOUT_A_PERSON[name], people) for name in reads.facts]
    traits = [reads.traits.intersection(each.traits) for each in people]
    described = zip(*columns, traits, strict=True)
    numbers: dict[Hashable, int] = {}
    kinds = [numbers.setdefault(each, len(numbers)) for each in described]
    return dict(zip(people, kinds, strict=True)) if len(numbers) ** 2 <= len(people) else {}
