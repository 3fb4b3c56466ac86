"""Events that were planned earlier, and fall due today."""

from folkways.engine.days import Apply, Step
from folkways.engine.parts import Parts


class Agenda:
    """Carries out planned events, one a step: the rules' own, or the game's held acts."""

    def __init__(self, parts: Parts, *, held: bool) -> None:
        self.name = "acts" if held else "agenda"
        self._parts, self._state, self._held = parts, parts.state, held
        self._plans = parts.state.deferred if held else parts.state.agenda

    def decide(self, _: object, step: Step) -> Apply | None:
        plan = self._plans.next_due(step.day)
        if plan is None:
            return None
        step.more = True
        if self._held and plan.actor in self._state.people.died:
            return self.drop
        happen = self._parts.enact(plan)

        def apply() -> None:
            happen()
            self.drop()

        return apply

    def drop(self) -> None:
        """Takes the next plan off the list."""
        for plan in self._plans.take(self._state.day, 1):
            self._state.events.release(plan.cause)
