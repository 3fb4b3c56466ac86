"""The part of a society's interface by which a game sets up people and relationships directly."""

from collections.abc import Hashable, Sequence
from typing import Any

import networkx as nx

from folkways.engine import arguments
from folkways.engine.acts.verdict import Verdict
from folkways.engine.amounts import whole
from folkways.engine.errors import InputError
from folkways.engine.graphs import export_graph, read_graph
from folkways.engine.parts import Parts
from folkways.engine.schema import MAX_DAYS, NOBODY
from folkways.engine.state.history import Reaction, Wording
from folkways.engine.state.person import Person
from folkways.engine.state.relationships import Link


class Editing:
    """These calls raise no event, and take effect at once, even during a paused day."""

    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._state = parts.state

    def add(self, person: Hashable, *, player: bool = False) -> None:
        """Makes someone a member. A player never acts or dies unless the game says so."""
        self._check_person("person", person)
        if player and person in self._state.died:
            raise InputError("the dead cannot be players")
        self._state.join(person)
        if player and person not in self._state.players:
            self._state.players.append(person)
            self._state.journal.note("person", (person,))

    def link(
        self, who: Hashable, toward: Hashable, type: str = "acquaintance", days: int | None = None
    ) -> None:
        """Makes `who` the `type` of `toward`, both ways round, for good or for some days.

        The links `parent`, `child` and `spouse` also enter the family tree.
        """
        self._check_pair(who, toward)
        link = Link(who, toward, arguments.text("type", type), self._expiry(days))
        if not type or (days is not None and type in ("parent", "child", "spouse")):
            raise InputError("a link needs a `type`, and one in the family tree cannot have `days`")
        norms = self._parts.judge
        self._apply(norms.judge_links(norms.both_ways([link])))

    def unlink(self, who: Hashable, toward: Hashable, type: str) -> None:
        """Ends a link, and the buffs that rested on it. The family tree keeps its record."""
        self._check_people(who=who, toward=toward)
        norms, relationships = self._parts.judge, self._state.relationships
        ends = norms.both_ways([Link(who, toward, arguments.text("type", type))])
        for end, lost in [(end, norms.buffs_resting_on(end)) for end in ends]:
            relationships.unlink(*end[:3], lost)

    def add_history(
        self,
        who: Hashable,
        toward: Hashable,
        delta: float,
        reason: str,
        *,
        says: str = "",
        days: int | None = None,
        norm: str = "story",
        context: Any = None,
    ) -> Reaction:
        """Adds an element that no rule made, such as a grudge from the game's back story."""
        self._check_pair(who, toward)
        texts = (arguments.text("reason", reason),), (arguments.text("says", says),)
        element = Reaction(
            who,
            toward,
            arguments.text("norm", norm),
            arguments.valence("delta", delta),
            self._expiry(days),
            None,
            Wording(*texts, self._parts.book.label),
            (),
            {} if context is None else context,
        )
        self._apply(self._parts.judge.judge_links((), [element]))
        return element

    def context(self, who: Hashable, toward: Hashable) -> dict[str, Any]:
        """A dict for the game's own notes on a relationship. It is saved; rules do not see it."""
        self._check_people(who=who, toward=toward)
        relationship = self._state.relationships.get(who, toward)
        if relationship is None:
            label = self._parts.book.label
            raise InputError(f"{label(who)} has never heard of {label(toward)}: link them first")
        if relationship.context is None:
            relationship.context = {}
        return relationship.context

    def to_networkx(self) -> "nx.DiGraph[Any]":
        """A copy of the graph. Each edge has `type`, `valence`, `history` and `favours`."""
        return export_graph(self._state)

    def from_networkx(self, graph: "nx.Graph[Any]", type: str = "acquaintance") -> None:
        """Adds a graph's nodes as people and its edges as links, both ways if it is undirected.

        An edge may give a `type` of its own, and a `valence`, which a lasting element makes up.
        """
        if not isinstance(graph, nx.Graph):
            raise InputError(f"`graph` must be a networkx graph, not {graph.__class__.__name__}")
        for node in graph:
            self._check_people(node=node)
        norms = self._parts.judge
        links, valences = read_graph(graph, arguments.text("type", type))
        wanted = {pair: arguments.valence("valence", each) for pair, each in valences.items()}
        blank = Wording((), (), self._parts.book.label)
        heard = [Reaction(*pair, "imported", 0, None, None, blank, (), {}) for pair in wanted]
        verdict = norms.judge_links(links if graph.is_directed() else norms.both_ways(links), heard)
        verdict.newcomers = [node for node in graph if node not in self._state.numbers]
        verdict.buffs = verdict.buffs[: len(verdict.buffs) - len(heard)]
        self._apply(verdict)
        relationships = self._state.relationships
        for element in heard:
            if missing := wanted[element[:2]] - relationships.begin(*element[:2]).valence:
                relationships.add([element._replace(delta=missing)])

    def _apply(self, verdict: Verdict) -> None:
        verdict.apply(self._state, self._parts.news)
        self._enter_family_tree(verdict.links)

    def _enter_family_tree(self, links: Sequence[Link]) -> None:
        for who, toward, kind, _ in links:
            if kind == "parent":
                self._state.add_child(who, toward)
            elif kind == "child":
                self._state.add_child(toward, who)
            elif kind == "spouse":
                self._state.marry(who, toward)

    def _expiry(self, days: int | None) -> int | None:
        if days is None:
            return None
        return self._state.day + whole("days", days, 1, MAX_DAYS)

    def _check_person(self, name: str, person: Hashable) -> None:
        arguments.hashable(name, person)
        if person is None or (isinstance(person, str) and person == NOBODY):
            raise InputError(f"`{name}` must be a person, not {person!r}")

    def _check_people(self, **people: Hashable) -> None:
        for name, person in people.items():
            self._check_person(name, person)
            if self._parts.judge.closed and person not in self._state.numbers:
                raise InputError(f"`{name}`: unknown person {person!r}")

    def _check_living(self, **people: Hashable) -> None:
        self._check_people(**people)
        for name, person in people.items():
            if person in self._state.died:
                raise InputError(f"`{name}`: {self._parts.book.label(person)} is dead")

    def _check_pair(self, who: Hashable, toward: Hashable) -> None:
        self._check_living(who=who, toward=toward)
        if who == toward:
            raise InputError("nobody has a relationship with themselves")

    def _check_detail(self, key: str, value: Hashable) -> None:
        arguments.hashable(key, value)
        if isinstance(value, Person):
            self._check_people(**{key: value})
