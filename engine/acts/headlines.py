"""Asks whether an event is notable, and how it reads: in truth, and as someone believes it."""

from collections.abc import Hashable, Iterable
from typing import Any

from folkways.engine.acts.reasons import wording_of
from folkways.engine.logic import Origin, Rulebook
from folkways.engine.logic.evidence import evidence_for
from folkways.engine.logic.program import Program
from folkways.engine.questions import Question, Row
from folkways.engine.schema import NOBODY
from folkways.engine.state.chronicle import party
from folkways.engine.state.entries import ChronicleEntry, Line
from folkways.engine.state.events import Event
from folkways.engine.state.history import Wording
from folkways.engine.state.nested import SCALARS, plain
from folkways.engine.state.perception import Perception
from folkways.engine.state.store import State
from folkways.engine.text import phrases
from folkways.engine.viewpoint import OUTSIDER

SOMEONE = "someone"
"""It is kept in an entry as a word, so that any language can translate it."""
_BOOKKEEPING = ("cause", "origin", "hop")


class Headlines:
    """An entry lasts for good, so it holds none of the game's objects but its people."""

    def __init__(self, state: State, book: Rulebook) -> None:
        self._state, self._book = state, book
        self._notable = Question(book, "notable", worded=True)
        self._perception = Perception(state)
        self._wordings: dict[Origin, Wording] = {}

    def entry(self, event: Event, causes: tuple[int, ...]) -> ChronicleEntry | None:
        number, action, actor, target, day = event[:5]
        if not (found := self._notable.ask(action, number)) or not (best := self._best(found)):
            return None
        log, members = self._state.events, self._state.people.numbers
        row, origin, values = best
        line = self._line(origin, values, actor, action, target)
        public: Line | None = line
        weight, secret, rests_on = row[1], number in log.secrets, tuple[int, ...]()
        if secret or self._state.viewpoint.matters:
            seen = None if secret else self._as_seen_by(OUTSIDER, event)
            if seen != best:
                public = seen and self._line(*seen[1:], actor, action, target)
                if seen:
                    weight, values = seen[0][1], (*values, *seen[2])
                rests_on = tuple([n for n in self.secrets_behind(origin, row) if n != number])
        details = [
            (key, kept)
            for key, value in event.details
            if key not in _BOOKKEEPING
            if (kept := value if value in members else plain(value)) in members
            or type(kept) in SCALARS
        ]
        people = self._people(actor, target, [*values, *[value for _, value in details]])
        fields = (actor, target, (*details,), row[1], causes, secret, people)
        return ChronicleEntry(number, day, action, *fields, line, public, weight, rests_on)

    def as_believed(self, entry: ChronicleEntry, person: Hashable) -> ChronicleEntry | None:
        """None if they do not know of it, or make nothing of it. Its causes are unchanged."""
        ask_as, perception = self._state.viewpoint.ask_as, self._perception
        if entry.public_line is entry.line:
            return entry
        row = ask_as(person, perception.of_secret, entry.id) if entry.secret else None
        if entry.secret and not row and entry.public_line is None:
            return None
        needed = (entry.id, *entry.rests_on) if entry.secret else entry.rests_on
        actor, line, weight = entry.actor, entry.public_line, entry.public_weight
        knows = ask_as(person, perception.knows_the_truth, needed)
        if needed and knows:
            line, weight = entry.line, entry.weight
        elif row:
            actor = None if row[1] == NOBODY else row[1]
            line, weight = self._afresh(entry, person, row[1])
        if line is None:
            return None
        people = entry.people
        if line is not entry.line:
            named = [*line.values, *[value for _, value in entry.details]]
            people = self._people(actor, entry.target, named)
        public: Any = {"public_line": line, "public_weight": weight, "rests_on": ()}
        return entry._replace(actor=actor, people=people, line=line, weight=weight, **public)

    def secrets_behind(self, origin: Origin, head: Row) -> tuple[int, ...]:
        """The secret events in the derivations of a rule's answer."""
        state, book = self._state, self._book
        if origin.index < 0 or not state.viewpoint.matters:
            return ()
        events = evidence_for(book.loaded).of(book.program.rules[origin.index], head)
        kept, recorded = state.events.secrets, state.chronicle.secrets
        return tuple(sorted([each for each in events if each in kept or each in recorded]))

    def line(self, origin: Origin, values: Row) -> Line:
        book, members = self._book, self._state.people.numbers
        if origin not in self._wordings:
            self._wordings[origin] = wording_of(book, origin)
        values = values[: len(origin.names)]
        values = tuple([v if type(v) in SCALARS or v in members else book.label(v) for v in values])
        spoken = book.ids.spoken(origin, values) if book.primitives.label else values
        return Line(self._wordings[origin], spoken)

    def bare(self, *values: Any) -> Line:
        """For a rule with no sentence: just these values, one after another."""
        book, shown = self._book, [each for each in values if each is not None]
        template = [piece for place in range(len(shown)) for piece in (" ", place)][1:]
        named = [book.ids.of_person(each) or each for each in shown]
        return Line(Wording((*template,), (), book.voice), (*named,))

    def _line(self, origin: Origin, values: Row, *deed: Any) -> Line:
        """`deed` is the actor, action and target. What has no actor was done by someone."""
        if not origin.sentence:
            return self.bare(*deed)
        if deed[0] is None:
            values = tuple([SOMEONE if each == NOBODY else each for each in values])
        return self.line(origin, values)

    def _afresh(
        self, entry: ChronicleEntry, person: Hashable, culprit: Any
    ) -> tuple[Line | None, float]:
        """A belief keeps its event, so the rules can word and weigh it through their eyes."""
        seen = self._as_seen_by(person, self._state.events.events[entry.id])
        if not seen and culprit == party(entry.actor):
            return None, entry.weight
        deed = culprit, entry.action, entry.target
        line = self._line(*seen[1:], *deed) if seen else self.bare(*deed)
        someone = self._book.voice.say(phrases.SOMEONE)
        values = tuple([someone if each == NOBODY else each for each in line.values])
        return line._replace(values=values), seen[0][1] if seen else entry.weight

    def _as_seen_by(self, person: Any, event: Event) -> tuple[Row, Origin, Row] | None:
        viewpoint = self._state.viewpoint
        insiders, viewpoint.insiders = viewpoint.insiders, {}
        try:
            return self._best(viewpoint.ask_as(person, self._notable.ask, event.action, event.id))
        finally:
            viewpoint.insiders = insiders

    def _best(self, found: list[Any]) -> tuple[Row, Origin, Row] | None:
        """A user's own rule, then the heaviest, then the later rule, then the lowest values."""

        def rank(derivation: Any) -> tuple[Any, ...]:
            row, origin, values = derivation
            weight, program = self._notable.number(row, 1), self._book.program
            return is_shipped(program, origin), -weight, -origin.index, program.values.order(values)

        if not found:
            return None
        row, origin, values = min(found, key=rank)
        weight = self._notable.number(row, 1)
        return ((row[0], weight), origin, values) if weight else None

    def _people(self, actor: Any, target: Any, values: Iterable[Any]) -> tuple[Any, ...]:
        """A number is taken for an amount, and not for an id."""
        named = [each for each in values if not isinstance(each, int | float)]
        members = self._state.people.numbers
        return tuple(dict.fromkeys([each for each in (actor, target, *named) if each in members]))


def is_shipped(program: Program, origin: Origin) -> bool:
    return origin.index >= 0 and program.rules[origin.index].span.source.shipped
