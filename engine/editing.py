"""The part of a society's interface by which a game sets up people and relationships directly."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any, Generic

import networkx as nx

from folkways.engine import arguments
from folkways.engine.acts.effects import AddHistory, Effect, EndRow, Join, Link
from folkways.engine.errors import InputError
from folkways.engine.generics import P
from folkways.engine.graphs import export_graph, read_graph
from folkways.engine.locking import all_locked
from folkways.engine.logic.effects import ENGINE
from folkways.engine.logic.questions import NamedRow
from folkways.engine.parts import Parts
from folkways.engine.saves.sentences import name_for_records
from folkways.engine.saves.values import stable_key
from folkways.engine.schema import NOBODY
from folkways.engine.state.contributions import Source
from folkways.engine.state.history import Reaction, Wording
from folkways.engine.state.person import Person, StandIn
from folkways.engine.state.removal import Mentions, remove


@all_locked
class Editing(Generic[P]):
    """These calls raise no event, and take effect at once, even during a paused day."""

    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._state, self._lock = parts.state, parts.state.lock
        self._mentions: Mentions | None = None

    def add(self, person: P, *, player: bool = False) -> None:
        """Makes someone a member. A player never acts or dies unless the game says so."""
        self._check_person("person", person)
        if person in self._state.people.gone:
            raise InputError(
                f"{self._parts.book.label(person, person=True)} "
                f"{self._state.people.absence(person)}: `revive` them, "
                "or `remove` them to use the id for someone new"
            )
        self._state.join(person)
        if player:
            self._state.people.make_player(person)

    def remove(self, person: P) -> None:
        """Takes someone out, dead or alive. Rules no longer see them, or their events.

        What others feel about one another stands, and its sentences keep the name. An id that
        is a number or a string is left as it is in details and contexts. Unless the society was
        made with `people`, a call or a rule that names them again makes them a new member.
        """
        member = self._stand_in_for(person) or person
        self._check_member(member)
        self._mentions = self._mentions or Mentions(self._state)
        name = self._parts.book.voice.name(member, name_for_records(self._parts.book, member))
        remove(self._state, self._mentions, member, name)
        self._parts.judge.membership.note_removal(member, name)
        self._state.trim_changes()

    def revive(self, person: P) -> None:
        """Brings someone back to life, or back to town. What others still remember of them stands.

        Their own history went when they died, and they get back only their buffs. If their spouse
        has married again, the old marriage ends.
        """
        self._check_member(person)
        state, links = self._state, self._parts.judge.links
        died, spouses = state.people.died, state.lineage.spouses
        if type(person) is StandIn:
            raise InputError(f"to revive {person}, load the save with them in objects=")
        if person not in state.people.gone:
            raise InputError(f"{self._parts.book.label(person, person=True)} is not dead")
        with state.trail.all_or_nothing(), self._parts.limited("this revival"):
            if person not in died:
                state.revive(person)
                return
            for spouse in spouses.get(person, ()):
                if spouse not in died and any(each not in died for each in spouses[spouse]):
                    self._unlink(person, spouse, "spouse")
            state.revive(person)
            known = list(state.relationships.outward[person])
            self._apply(
                [AddHistory(buff) for other in known for buff in links.buffs(person, other)]
            )

    def link(
        self, who: P, toward: P, type: str = "acquaintance", days: float | None = None
    ) -> None:
        """Makes `who` the `type` of `toward`, both ways round, for good or for some days.

        The links `parent`, `child` and `spouse` also enter the family tree. Those whom a family
        link makes relatives, such as two children of one parent, are linked too.
        """
        self._check_pair(who, toward)
        link = Link(who, toward, arguments.text("type", type), self._state.expiry(days))
        if not type or (days is not None and type in ("parent", "child", "spouse")):
            raise InputError("a link needs a `type`, and one in the family tree cannot have `days`")
        judge = self._parts.judge
        with self._parts.limited("this link"):
            self._apply(judge.judge_links(judge.links.both_ways([link])))

    def unlink(self, who: P, toward: P, type: str) -> None:
        """Ends a link, and the buffs that rested on it.

        Ending `spouse` is a divorce, which also parts the in-laws. A parent stays in the tree.
        """
        self._check_people(who=who, toward=toward)
        with self._parts.limited("this unlinking"):
            self._unlink(who, toward, arguments.text("type", type))
        self._parts.news.deliver()

    def add_history(
        self,
        who: P,
        toward: P,
        delta: float,
        reason: str,
        *,
        says: str = "",
        days: float | None = None,
        norm: str = "story",
        context: Any = None,
    ) -> Reaction[P]:
        """Adds an element that no rule made, such as a grudge from the game's back story."""
        self._check_pair(who, toward)
        texts = (arguments.text("reason", reason),), (arguments.text("says", says),)
        element = Reaction(
            who,
            toward,
            arguments.text("norm", norm),
            arguments.valence("delta", delta),
            self._state.expiry(days),
            None,
            Wording(*texts, self._parts.book.voice),
            (),
            {} if context is None else context,
        )
        self._apply([*self._parts.judge.judge_links((), [element]), AddHistory(element)])
        return element

    def context(self, who: P, toward: P) -> dict[str, Any]:
        """A dict for the game's own notes on a relationship. It is saved; rules do not see it."""
        self._check_people(who=who, toward=toward)
        if self._state.relationships.get(who, toward) is None:
            label = self._parts.book.label
            raise InputError(f"{label(who)} has never heard of {label(toward)}: link them first")
        return self._state.relationships.context(who, toward)

    def to_networkx(self) -> "nx.DiGraph[P]":
        """A copy of the graph. Edges have `type`, `links`, `valence`, `history`, `favours`."""
        return export_graph(self._state)

    def from_networkx(self, graph: "nx.Graph[Any]", type: str = "acquaintance") -> None:
        """Adds a graph's nodes as people and its edges as links, both ways if it is undirected.

        An edge may give a `type` of its own, and a `valence`, which a lasting element makes up.
        """
        if not isinstance(graph, nx.Graph):
            raise InputError(f"`graph` must be a networkx graph, not {graph.__class__.__name__}")
        for node in graph:
            self._check_people(node=node)
        judge = self._parts.judge
        links, valences = read_graph(graph, arguments.text("type", type))
        wanted = {pair: arguments.valence("valence", each) for pair, each in valences.items()}
        blank = Wording((), (), self._parts.book.voice)
        heard = [Reaction(*pair, "imported", 0, None, None, blank, (), {}) for pair in wanted]
        links = links if graph.is_directed() else judge.links.both_ways(links)
        with self._parts.limited("this graph", len(graph) + len(links) // 10):
            self._apply([*map(Join, graph), *judge.judge_links(links, heard)])
        for element in heard:
            known = self._state.relationships.get(element.who, element.toward)
            missing = wanted[element[:2]] - (known.valence if known else 0)
            if missing or not known:
                self._apply([AddHistory(element._replace(delta=missing))])

    def _apply(self, effects: Sequence[Effect]) -> None:
        """Applies them. A family link enters the tree, and links the new relatives it makes."""
        parts, links, lineage = self._parts, self._parts.judge.links, self._state.lineage
        ties = [each for each in effects if isinstance(each, Link) and links.makes_relatives(each)]
        if not ties:
            parts.apply(effects)
            return
        with self._state.trail.all_or_nothing():
            family = links.family_of(person for tie in ties for person in (tie.who, tie.toward))
            before = set(links.of_relatives(family))
            parts.apply(effects)
            for tie in ties:
                match tie:
                    case Link(parent, child, "parent") | Link(child, parent, "child"):
                        lineage.add_child(parent, child)
                    case Link(one, other, "spouse"):
                        lineage.marry(one, other)
            new = [each for each in links.of_relatives(family) if each not in before]
            parts.apply(parts.judge.judge_links(links.both_ways(new)))

    def _unlink(self, *row: Hashable) -> None:
        end = EndRow("link" + ENGINE, row, Source(self._state.day))
        self._parts.apply(self._parts.judge.judge_changes(lambda: [end], [], by_game=True))

    def _check_person(self, name: str, person: Hashable) -> None:
        arguments.hashable(name, person)
        self._refuse_row(name, person)
        if person is None or (isinstance(person, str) and person == NOBODY):
            raise InputError(f"`{name}` must be a person, not {person!r}")
        if stand_in := self._stand_in_for(person):
            raise InputError(
                f"`{name}`: {stand_in} is dead, and was left out of objects= on loading: "
                "load with them, or `remove` them to use the key for someone new"
            )

    def _refuse_row(self, name: str, person: Hashable) -> None:
        """A query's row is hashable, so it would otherwise pass for someone new."""
        if isinstance(person, NamedRow) and person not in self._state.people.numbers:
            hint = f"; take one from it, as row.{person._fields[0]}" if person else ""
            raise InputError(f"`{name}`: {person!r} is a query's row, not a person{hint}")

    def _stand_in_for(self, person: Hashable) -> StandIn | None:
        if not self._stand_ins or type(person) is StandIn:
            return None
        found = self._stand_ins.get(stable_key(person, self._parts.book.primitives.key))
        return found if found in self._state.people.numbers else None

    @cached_property
    def _stand_ins(self) -> dict[Any, StandIn]:
        """By key. They come only from loading."""
        return {each.key: each for each in self._state.people.died if type(each) is StandIn}

    def _check_people(self, **people: Hashable) -> None:
        for name, person in people.items():
            self._check_person(name, person)
            if self._parts.judge.closed and person not in self._state.people.numbers:
                raise InputError(f"`{name}`: unknown person {person!r}")

    def _check_member(self, person: Hashable) -> None:
        self._check_person("person", person)
        if person not in self._state.people.numbers:
            raise InputError(f"`person`: unknown person {person!r}")

    def _check_living(self, **people: Hashable) -> None:
        self._check_people(**people)
        for name, person in people.items():
            if person in self._state.people.gone:
                label = self._parts.book.label(person)
                raise InputError(f"`{name}`: {label} {self._state.people.absence(person)}")

    def _check_pair(self, who: Hashable, toward: Hashable) -> None:
        self._check_living(who=who, toward=toward)
        if who == toward:
            raise InputError("nobody has a relationship with themselves")

    def _check_detail(self, key: str, value: Hashable) -> None:
        arguments.hashable(key, value)
        if isinstance(value, Person):
            self._check_people(**{key: value})
