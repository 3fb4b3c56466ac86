"""Links from both ends, and the buffs that come and go with them."""

from collections.abc import Collection, Hashable, Iterable, Sequence

from folkways.engine.acts.effects import Link
from folkways.engine.acts.impressions import Precedents
from folkways.engine.acts.reactions import Reactions
from folkways.engine.logic import Rulebook
from folkways.engine.logic.questions import unshaped
from folkways.engine.questions import OptionalQuestions, Question, Row
from folkways.engine.schema import MAX_DAYS
from folkways.engine.state.history import Reaction
from folkways.engine.state.relationships import Pair
from folkways.engine.state.store import State

_FAMILY_TREE = ("parent", "child", "spouse")
_LINEAGE = {"parent": "child", "child": "parent"}
_new = tuple.__new__  # Skips the Python frame of a named tuple's constructor.


class Links:
    """Nothing here leaves a change behind."""

    def __init__(self, state: State, book: Rulebook, reactions: Reactions) -> None:
        self._state, self._book, self._reactions = state, book, reactions
        self._buff = Question(book, "buff", worded=True)
        self._buffs_of = unshaped(self._buff.ask)
        self._converse = Question(book, "converse")
        self._optional = OptionalQuestions(book)
        self._fixed: tuple[object, dict[str, str]] = (None, _LINEAGE)
        """The converses under some rules that read no primitive to find them."""
        self._precedents: Precedents | None = None

    def follow_rules(self) -> None:
        """Call it before `impressions_by_kind` whenever the rules have changed."""
        self._precedents = Precedents.of(self._state, self._book)

    def both_ways(self, links: Iterable[Link]) -> list[Link]:
        """Each link, and the same link as it reads from the other end."""
        converse = self._converses()
        ends: list[Link] = []
        for link in links:
            kind = converse.get(link.type, link.type)
            ends += link, Link(link.toward, link.who, kind, link.expires)
        return ends

    def of_meetings(self, meets: Question, rows: Iterable[Row]) -> list[Link]:
        """The links that some answers to `meets` make, from both ends."""
        converse, ends = self._converses(), []
        for row in rows:
            _, who, toward, kind, days = row
            if type(days) is not int or not 0 <= days <= MAX_DAYS:
                days = meets.days(row, 4)
            if who != toward and days != 0:
                if type(kind) is not str or not kind.isascii():
                    kind = meets.word(row, 3)
                expires = None if days is None else self._state.day + days
                ends.append(Link(who, toward, kind, expires))
                ends.append(Link(toward, who, converse.get(kind, kind), expires))
        return ends

    def of_relatives(self, people: Collection[Hashable]) -> list[Link]:
        """The links that the rules name between these people and their living relatives."""
        numbers, died = self._state.people.numbers, self._state.people.died
        found: set[Link] = set()
        for question in self.about_relatives():
            for person in people:
                for row in question.ask(person):
                    if row[0] != row[1] and all(p in numbers and p not in died for p in row[:2]):
                        found.add(Link(row[0], row[1], question.word(row, 2)))
        return sorted(found, key=lambda e: (numbers[e.who], numbers[e.toward], e.type))

    def family_of(self, people: Iterable[Hashable]) -> list[Hashable]:
        """These people, and then their living relatives."""
        family = dict.fromkeys(people)
        return [*family | {p: None for e in self.of_relatives(family) for p in (e.who, e.toward)}]

    def about_relatives(self) -> list[Question]:
        """The ways in which the rules can be asked for someone's relatives."""
        return [each for given in ((0,), (1,)) if (each := self._optional.get("relative", given))]

    def makes_relatives(self, link: Link) -> bool:
        """Whether the link is one from which the rules work out who is related."""
        return link.type in _FAMILY_TREE or (
            link.expires is None and link.type in self._kin_types()
        )

    def buffs(self, who: Hashable, toward: Hashable) -> list[Reaction]:
        """The buffs that the rules give a relationship as it is now."""
        found = self._buffs_of(who, toward)
        return self._reactions.strongest(self._buff, found, None) if found else []

    def buffs_resting_on(self, link: Link) -> set[str]:
        """The norms of the buffs that the rules would not give without this link."""
        state, pair = self._state, (link.who, link.toward)
        if state.relationships.get(*pair) is None:
            return set()
        trial = state.trail.begin_trial()
        try:
            norms = {buff.norm for buff in self.buffs(*pair)}
            state.relationships.hide_link(*pair, link.type)
            return norms - {buff.norm for buff in self.buffs(*pair)}
        finally:
            state.trail.take_back(trial)

    def first_impressions(
        self, links: Sequence[Link], reactions: Sequence[Reaction]
    ) -> list[Reaction]:
        """The buffs of new relationships, and those that a new link adds to an old one."""
        relationships, heard = self._state.relationships, []
        outward = relationships.outward
        for each in reactions:
            if each.toward not in outward[each.who]:
                heard.append(each)
        if not (links or heard):
            return []
        found, before = [], relationships.suppose(links, heard)
        try:
            for who, toward in before:
                if rows := self._buffs_of(who, toward):
                    found += self._reactions.strongest(self._buff, rows, None)
        finally:
            relationships.stop_supposing(before)
        return [buff for buff in found if self._is_new(buff)] if found else found

    def impressions_by_kind(
        self, links: Sequence[Link], reactions: Sequence[Reaction]
    ) -> list[Reaction]:
        """As `first_impressions`, for people who are alive and in town. It goes by precedent."""
        precedents, outward = self._precedents, self._state.relationships.outward
        if precedents is None:
            return self.first_impressions(links, reactions)
        changed: dict[Pair, tuple[str, ...]] = {}
        for link in links:
            old = outward[link.who].get(link.toward)
            if old is None or link.type not in old.links:
                pair = (link.who, link.toward)
                changed[pair] = (*changed.get(pair, old.links if old else ()), link.type)
        for each in reactions:
            if each.toward not in outward[each.who]:
                changed.setdefault(each[:2], ())
        found: list[Reaction] = []
        for pair, types in changed.items():
            who, toward = pair
            kind = precedents.kind(who, toward, types)
            if (known := precedents.buffs.get(kind)) is None:
                spent = self._book.meter.spent
                buffs = self._supposing(who, toward, types)
                precedents.remember(kind, buffs, self._book.meter.spent - spent)
                found += filter(self._is_new, buffs)
                continue
            for fields in known:
                buff = _new(Reaction, pair + fields)
                if toward not in outward[who] or self._is_new(buff):
                    found.append(buff)
        return found

    def _supposing(self, who: Hashable, toward: Hashable, types: tuple[str, ...]) -> list[Reaction]:
        """The buffs that the rules would give a relationship with these links."""
        relationships = self._state.relationships
        before = relationships.suppose_links(who, toward, types)
        try:
            return self.buffs(who, toward)
        finally:
            relationships.stop_supposing(before)

    def _is_new(self, buff: Reaction) -> bool:
        """In an old relationship, a buff that the rules give without the new link is not new."""
        old = self._state.relationships.outward[buff.who].get(buff.toward)
        return old is None or not (
            any(each.event is None and each.norm == buff.norm for each in old.history)
            or any(each.norm == buff.norm for each in self.buffs(buff.who, buff.toward))
        )

    def _converses(self) -> dict[str, str]:
        if self._fixed[0] is self._book.loaded:
            return self._fixed[1]
        table = dict(_LINEAGE)
        for one, other in sorted(self._converse.ask(), key=repr):
            table[str(one)], table[str(other)] = str(other), str(one)
        if not self._book.footprint("converse", 2):
            self._fixed = (self._book.loaded, table)
        return table

    def _kin_types(self) -> set[Hashable]:
        book, memo = self._book, self._book.program.memo
        if "kin types" not in memo:
            uses = [use for use in book.footprint("relative", 3) if use.standard and not use.table]
            memo["kin types"] = {use.constants[2] for use in uses if use.name == "link"}
        kinds: set[Hashable] = memo["kin types"]
        return kinds
