"""Looking ahead: whose trade an act would cost, and the ways to reach or win back someone."""

from collections.abc import Hashable
from typing import Any

import networkx as nx

from folkways.engine.acts.effects import AddHistory, RowEffect
from folkways.engine.acts.verdict import Outcome, Verdict
from folkways.engine.logic import Rulebook
from folkways.engine.logic.effects import BELIEFS, ENGINE
from folkways.engine.questions import OptionalQuestions, Question
from folkways.engine.state.store import State


class Forecast:
    def __init__(self, state: State, book: Rulebook) -> None:
        self._state, self._book = state, book
        self._receives = Question(book, "receives")
        self._could_vouch = Question(book, "could_vouch")
        self._optional = OptionalQuestions(book)
        # networkx searches the society's own tables, which have the shape of a DiGraph's.
        outward, inward = state.relationships.outward, state.relationships.inward
        self._graph: nx.DiGraph[Hashable] = nx.DiGraph()
        vars(self._graph).update(_node=outward, _adj=outward, _succ=outward, _pred=inward)

    def warm_up(self) -> None:
        self._unread_tables()
        for name in ("refuses", "deals_with"):
            self._optional.get(name, (1,)) or self._optional.get(name, (0, 1))
        # networkx compiles a wrapper for each algorithm when it is first called.
        nx.bidirectional_dijkstra(nx.DiGraph([(0, 1)]), 0, 1)

    def outcome(self, verdict: Verdict, actor: Hashable) -> Outcome:
        """Compares who trades with the actor now with who would once the verdict is applied."""
        state, people = self._state, self._state.people
        moved = {each.reaction.who for each in verdict.effects if type(each) is AddHistory}
        refused, dealt = (self._rows(name, actor, moved) for name in ("refuses", "deals_with"))
        trial = state.trail.begin_trial()
        try:
            unread = self._unread_tables()
            for effect in verdict.effects:
                if not (unread and isinstance(effect, RowEffect) and effect.table in unread):
                    effect.apply(state)
            lost = (
                self._rows("refuses", actor, moved) - refused,
                dealt - self._rows("deals_with", actor, moved),
            )
            partners = [
                sorted(
                    {who for who, *_ in rows if who in people.numbers and who not in people.gone},
                    key=people.numbers.__getitem__,
                )
                for rows in lost
            ]
        finally:
            state.trail.take_back(trial)
        return Outcome(verdict, *partners)

    def route(self, start: Hashable, goal: Hashable) -> list[Any] | None:
        receives, gone = self._receives, self._state.people.gone

        def cost(asker: Hashable, host: Hashable, _: object) -> Any:
            rows = [] if host in gone else receives.ask(host, asker)
            return min((receives.number(row, 2) for row in rows), default=None)

        try:
            found = nx.bidirectional_dijkstra(self._graph, start, goal, cost)
        except (nx.NetworkXNoPath, nx.NodeNotFound):
            return None
        return list(found[1])

    def vouchers(self, offender: Hashable, enemy: Hashable) -> list[Any]:
        state = self._state

        def standing(friend: Hashable) -> tuple[float, int]:
            relationship = state.relationships.get(enemy, friend)
            return -relationship.valence if relationship else 0, state.people.numbers.get(
                friend, -1
            )

        rows = self._could_vouch.ask(offender, enemy)
        return sorted((row[0] for row in rows), key=standing)

    def _unread_tables(self) -> set[str]:
        """Those of the `#state`s that no rule about trade can read."""
        book, memo = self._book, self._book.program.memo
        if "unread by trade" not in memo:
            uses = (*book.footprint("refuses", 2), *book.footprint("deals_with", 3))
            declared = {name for name in self._state.facts.tables if not name.endswith(ENGINE)}
            memo["unread by trade"] = declared - {BELIEFS, *(use.table for use in uses)}
        unread: set[str] = memo["unread by trade"]
        return unread

    def _rows(self, name: str, actor: Hashable, moved: set[Hashable]) -> set[tuple[Any, ...]]:
        """Who stands in `name` to the actor: everyone if the rules can say, else those moved."""
        if question := self._optional.get(name, (1,)):
            return set(question.ask(actor))
        question = self._optional.get(name, (0, 1))
        return {row for who in moved for row in question.ask(who, actor)} if question else set()
