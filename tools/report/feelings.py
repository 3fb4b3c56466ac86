"""What today's opinions say of people and of the events behind them, gathered in one pass."""

from collections import defaultdict
from collections.abc import Hashable
from typing import Any

from folkways.engine import Reaction, Society
from folkways.engine.state.history import Opinion


class Feelings:
    def __init__(self, society: Society) -> None:
        self.grudges: list[Opinion] = []
        """Between people in town: what the rules call `resents`, or else any dislike."""
        self.strongest: dict[int, float] = {}
        """The size of the strongest feeling that each event has left."""
        self._hardest_hit: dict[tuple[int, Hashable], Reaction] = {}
        self._taken_by_targets: dict[str, float] = defaultdict(float)

        view, rules = society.view, society.rules
        ruled, resents = rules.defines("resents", 2), rules.relation("resents", (0, 1), arity=2)
        gone = view.died.keys() | view.away.keys()
        for who in view.members:
            for toward in view.known_to(who):
                opinion = view.opinion(who, toward)
                for element in opinion.history:
                    self._note(element)
                if who in gone or toward in gone:
                    continue
                if resents(who, toward) if ruled else opinion.valence < 0:
                    self.grudges.append(opinion)

        kinds = ("violent", "spiteful")
        self.harms = {row[0] for name in kinds for row in rules.relation(name, arity=1)()}
        """The actions that have a victim."""
        resented = {action for action, total in self._taken_by_targets.items() if total < 0}
        self.wrongs = self.harms | resented
        """Those, and any that its targets hold against its doers, however just, as an arrest is."""

    def hardest_hit(self, event: int, toward: Hashable) -> Any:
        """Of those who hold an event against someone, the one who took it worst."""
        return self._hardest_hit[event, toward].who

    def _note(self, element: Reaction) -> None:
        event, delta = element.event, element.delta
        if event is None:
            return
        self.strongest[event.id] = max(abs(delta), self.strongest.get(event.id, 0))
        if element.who == event.target and element.toward == event.actor:
            self._taken_by_targets[event.action] += delta
        if delta < 0:
            worst = self._hardest_hit.get((event.id, element.toward))
            if worst is None or delta < worst.delta:
                self._hardest_hit[event.id, element.toward] = element
