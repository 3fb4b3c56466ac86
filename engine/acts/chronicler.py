"""Decides what the chronicle makes of each event, where the rules include it."""

from collections.abc import Hashable, Iterable

from folkways.engine.acts.effects import Effect, Enter, PassOn, Trim
from folkways.engine.acts.headlines import Headlines
from folkways.engine.acts.stories import Stories
from folkways.engine.logic import Origin, Rulebook
from folkways.engine.logic.evidence import evidence_for
from folkways.engine.questions import Question, Row
from folkways.engine.schema import QUESTIONS
from folkways.engine.state.events import Event
from folkways.engine.state.store import State

DEFAULT_SIZE = 100_000
MODULE = QUESTIONS["notable"].module
_MAKERS_OF_EVENTS = ("wants", "triggers")


class Chronicler:
    def __init__(self, state: State, book: Rulebook) -> None:
        self._state, self._book = state, book
        self.headlines = Headlines(state, book)
        self._stories = Stories(state, book, self.headlines)
        self._size = Question(book, "chronicle_size")

    @property
    def at_work(self) -> bool:
        return self._state.chronicle.paused_at is None

    def follow_rules(self) -> None:
        """Call it when rules are loaded. It pauses, or catches up on the events that are kept."""
        state, chronicle = self._state, self._state.chronicle
        if MODULE not in self._book.bundle.files:
            if self.at_work:
                state.trail.assign(chronicle, "paused_at", state.events.next_id)
        elif (first := chronicle.paused_at) is not None:
            state.trail.assign(chronicle, "paused_at", None)
            for number in sorted(each for each in state.events.events if each >= first):
                for effect in self.effects(state.events.events[number], ()):
                    effect.apply(state)

    def warm_up(self) -> None:
        if self.at_work:
            program, secrets = self._book.program, self._state.facts.beliefs is not None
            rules = [each for each in program.rules if each.name in _MAKERS_OF_EVENTS]
            if secrets:
                rules += [e for e in program.rules if e.is_story or e.name == "notable"]
            evidence_for(self._book.loaded).warm_up(rules)

    def may_have_grounds(self, want: Origin, action: str) -> bool:
        if want.index < 0:
            return False
        book = self._book
        return evidence_for(book.loaded).may_find_any(book.program.rules[want.index], 1, action)

    def grounds(
        self, derivations: Iterable[tuple[Origin, Row]], mind: Hashable = None
    ) -> tuple[int, ...]:
        """The nearest entries behind some answers, each given by its rule, head and details."""
        rules, events = self._book.program.rules, set[int]()
        evidence, ask_as = evidence_for(self._book.loaded), self._state.viewpoint.ask_as
        for origin, values in derivations:
            if origin.index >= 0:
                events |= ask_as(mind, evidence.of, rules[origin.index], values)
        return self._state.chronicle.nearest(events) if events else ()

    def effects(self, event: Event, grounds: tuple[int, ...]) -> list[Effect]:
        """For an event that is in the log, and whose secrecy has been settled."""
        causes = grounds
        if grounds or event.cause is not None:
            causes = self._state.chronicle.nearest([event.cause] if event.cause else (), grounds)
        entry = self.headlines.entry(event, causes)
        if entry is None:
            return [PassOn(event.id, causes)] if causes else []
        size = int(self._size.largest(DEFAULT_SIZE))
        return [Enter(entry), *self._stories.completed_by(entry), Trim(size)]
