"""Events that were planned earlier, and fall due today."""

from folkways.engine.days import Apply, Step
from folkways.engine.parts import Parts


class Agenda:
    """Carries out planned events, one a step: the rules' own, or the game's held acts."""

    def __init__(self, parts: Parts, *, held: bool) -> None:
        self.name = "acts" if held else "agenda"
        self._parts, self._state, self._held = parts, parts.state, held

    def decide(self, _: object, step: Step) -> Apply | None:
        state = self._state
        due = state.deferred if self._held else state.agenda.due(step.day)
        if not due:
            return None
        step.more = True
        if self._held and due[0].actor in state.died:
            return self.drop
        happen = self._parts.enact(due[0])

        def apply() -> None:
            happen()
            self.drop()

        return apply

    def drop(self) -> None:
        """Takes the next plan off the list."""
        state = self._state
        if due := state.deferred if self._held else state.agenda.due(state.day):
            state.events.release(due.popleft().cause)
