"""Events that were planned earlier, and fall due today."""

import sys

from folkways.engine.days import Apply, Step
from folkways.engine.parts import Parts
from folkways.engine.state.events import Plan


class Agenda:
    """Carries out planned events, one a step: the rules' own, or acts made in a paused day."""

    def __init__(self, parts: Parts, *, deferred: bool) -> None:
        self.name = "acts" if deferred else "agenda"
        self._parts, self._state = parts, parts.state
        self._plans = parts.state.deferred if deferred else parts.state.agenda

    def decide(self, _: object, step: Step) -> Apply | None:
        plan = self._plans.next_due(step.day)
        if plan is None:
            return None
        step.more = True
        if self._overtaken(plan):
            return self.drop
        happen = self._parts.enact(plan)

        def apply() -> None:
            happen()
            self.drop()

        return apply

    def _overtaken(self, plan: Plan) -> bool:
        """Whether its actor has gone since it was planned, or it tells of a death since undone."""
        dead = plan.actor in self._state.people.gone
        if plan.announces:
            return plan.action == "death" and not dead
        return dead and not plan.posthumous

    def drop(self, *, everything: bool = False) -> None:
        """Takes the next plan off the list, or `everything` that is due."""
        while plans := self._plans.take(self._state.day, sys.maxsize if everything else 1):
            for plan in plans:
                self._state.events.release(plan.cause)
            if not everything:
                return
