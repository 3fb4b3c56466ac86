"""What comes of believing: who first knows a secret, and how each responds on learning of one."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from folkways.engine.acts.changes import describe
from folkways.engine.acts.effects import Effect, EndRow, Learn, RemoveHistory, RowEffect, StartRow
from folkways.engine.acts.followups import Followups
from folkways.engine.acts.membership import Membership
from folkways.engine.acts.reactions import Reactions
from folkways.engine.logic import Rulebook
from folkways.engine.logic.effects import BELIEFS
from folkways.engine.questions import Question, Row
from folkways.engine.schema import NOBODY
from folkways.engine.state.contributions import Source
from folkways.engine.state.events import Event
from folkways.engine.state.history import Reaction
from folkways.engine.state.secrets import Learning
from folkways.engine.state.store import State


@dataclass(slots=True)
class Responses:
    """How people respond to some events, before any of it is made into effects."""

    meetings: list[Row] = field(default_factory=list)
    reactions: list[Reaction] = field(default_factory=list)
    following: dict[int, list[Any]] = field(default_factory=dict)
    """The derivations of `follows`, by the event that they follow."""
    revisions: list[Effect] = field(default_factory=list)
    """Who learns what, and the feelings that they take back."""


@dataclass(frozen=True, slots=True)
class _Answers:
    """What the rules have one person do about one deed."""

    meets: Sequence[Row] = ()
    reacts: Sequence[Any] = ()
    follows: Sequence[Any] = ()

    @property
    def feelings(self) -> set[Row]:
        """Towards whom, by which norm, how much and for how long."""
        return {row[2:] for row, _, _ in self.reacts}


class Learners:
    """Call it inside a trial. It is given the questions `meets` and `reacts`."""

    def __init__(
        self,
        state: State,
        book: Rulebook,
        membership: Membership,
        reactions: Reactions,
        followups: Followups,
        questions: tuple[Question, Question],
    ) -> None:
        self._state, self._book, self._membership = state, book, membership
        self._reactions, self._followups, self._follows = reactions, followups, followups.question
        self._meets, self._reacts = questions
        self.secret = Question(book, "secret")
        self._witnesses = Question(book, "witnesses")
        self._remembers = Question(book, "remembers")

    def warm_up(self) -> None:
        if self._state.facts.beliefs:
            _ = self._meets.by_mind, self._reacts.by_mind, self._follows.by_mind

    def first_beliefs(self, event: Event, changes: Sequence[RowEffect]) -> list[RowEffect]:
        """Those of a secret's actor and witnesses, except where the `changes` give them one."""
        number, action, actor = event[:3]
        found = self._witnesses.ask(action, number)
        witnesses = [row[1] for row in self._membership.among_living(self._witnesses, found, (1,))]
        lengths = [self._remembers.days(row, 1) for row in self._remembers.ask(action, number)]
        days = (
            None if None in lengths else max(filter(None, lengths), default=0 if lengths else None)
        )
        # Even what is forgotten at once is known for the day, so that people can respond to it.
        expires = None if days is None else event.day + max(days, 1)
        given = {each.row[:2] for each in changes if is_belief(each)}
        source, culprit = Source(event.day, number, action), NOBODY if actor is None else actor
        return [
            StartRow(BELIEFS, (who, number, culprit), source, expires)
            for who in dict.fromkeys([actor, *witnesses])
            if who is not None and (who, number) not in given and who not in self._state.people.died
        ]

    def learn(
        self, changes: Sequence[RowEffect], responses: Responses, left_out: list[str]
    ) -> list[RowEffect]:
        """Adds the responses of those whom the changes give a belief, and returns the changes.

        Impossible beliefs are left out of them, and a new culprit ends the old one.
        """
        possible = [e for e in changes if not is_belief(e) or self._is_possible(e, left_out)]
        beliefs, secrets = self._state.facts.tables[BELIEFS], self._state.events.secrets
        new = [e for e in possible if is_belief(e) and e.row not in beliefs.rows.serials]
        responses.revisions += map(self._learning, new)
        by_deed: dict[int, dict[Row, Any]] = {}
        for row in [each.row for each in new]:
            by_deed.setdefault(row[1], {})[row] = secrets[row[1]].last_blamed(row[0])
        for deed, blamed in by_deed.items():
            self._learn_of(deed, blamed, responses, left_out)
        replaced = [e for e in new if e.row[:2] in beliefs.cells]
        return [*[EndRow(BELIEFS, each.row[:2], each.source) for each in replaced], *possible]

    def _learn_of(
        self, deed: int, blamed: dict[Row, Any], responses: Responses, left_out: list[str]
    ) -> None:
        """`blamed` has each new belief about the deed, with whom its holder last blamed.

        The rules see these beliefs, and none of the event's other effects.
        """
        moved = [row for row, culprit in blamed.items() if culprit != row[2]]
        before = {row: self._so_far(row[0], deed, blamed[row]) for row in moved}
        with self._believing(list(blamed)):
            after = {row: self._answers(row[0], deed) for row in moved}
        reactions = [
            each
            for row in moved
            for each in self._respond(row, blamed[row], before[row], after[row], responses)
        ]
        if reactions and self._reactions.scaling.question.defined:
            with self._believing(list(blamed)):
                reactions = self._reactions.scaled(reactions, deed, left_out)
        responses.reactions += reactions

    def _is_possible(self, belief: RowEffect, left_out: list[str]) -> bool:
        who, deed, _ = belief.row
        if who in self._state.people.died:
            reason = f"{self._book.label(who, person=True)} is dead"
        elif deed not in self._state.events.secrets:
            reason = f"event {deed} is no secret, so everyone knows who did it"
        else:
            return True
        left_out.append(f"{describe(belief, ('person', 'event', 'person'), self._book)}: {reason}")
        return False

    def _learning(self, belief: RowEffect) -> Learn:
        """The teller is the other party to the event that began the belief, if they know."""
        (who, deed, culprit), source, log = belief.row, belief.source, self._state.events
        latest, occasion = log.secrets[deed].latest, log.events.get(source.event or 0)
        parties = (occasion.actor, occasion.target) if occasion else ()
        teller = next((latest[each] for each in parties if each != who and each in latest), None)
        return Learn(deed, Learning(who, culprit, source.day, source.event, source.action, teller))

    def _so_far(self, who: Hashable, deed: int, last: Any) -> _Answers:
        """What they feel while they blame `last`, and have done about anyone they ever blamed."""
        culprits = self._state.events.secrets[deed].ever_blamed(who)
        answers = {each: self._when_blaming(who, deed, each) for each in culprits}
        return _Answers(
            [row for each in answers.values() for row in each.meets],
            answers[last].reacts if answers else (),
            [found for each in answers.values() for found in each.follows],
        )

    def _when_blaming(self, who: Hashable, deed: int, culprit: Any) -> _Answers:
        with self._believing(
            [(who, deed, culprit if culprit in self._state.people.numbers else NOBODY)]
        ):
            return self._answers(who, deed)

    def _answers(self, who: Hashable, deed: int) -> _Answers:
        asked = self._state.events.events[deed].action, deed
        meets = [
            row
            for row in self._meets.ask_of(who, *asked)
            if row in self._meets.ask_of(row[2] if row[1] == who else row[1], *asked)
        ]
        return _Answers(meets, self._reacts.ask_of(who, *asked), self._follows.ask_of(who, *asked))

    def _respond(
        self, belief: Row, wrong: Any, before: _Answers, after: _Answers, responses: Responses
    ) -> list[Reaction]:
        """Only what depends on the culprit is done again, so nobody responds to a deed twice."""
        (who, deed, culprit), state = belief, self._state
        meetings = [row for row in after.meets if row not in (*before.meets, *responses.meetings)]
        responses.meetings += self._membership.among_living(self._meets, meetings, (1, 2))
        planned = {row for row, _, _ in before.follows}
        if following := [each for each in after.follows if each[0] not in planned]:
            self._followups.admit(following)
            responses.following.setdefault(deed, []).extend(following)
        changed = {each[:2] for each in before.feelings ^ after.feelings}
        fresh = [e for e in after.reacts if e[0][2] in (wrong, culprit) or e[0][2:4] in changed]
        if wrong is not None:
            for toward in dict.fromkeys([wrong, culprit, *self._in_order(changed)]):
                relationship = state.relationships.get(who, toward)
                responses.revisions += [
                    RemoveHistory(who, toward, each.norm, each.delta, deed)
                    for each in (relationship.history if relationship else ())
                    if each.event and each.event.id == deed
                    if toward in (wrong, culprit) or (toward, each.norm) in changed
                ]
        flat = [(origin, *row, *values) for row, origin, values in fresh]
        return self._reactions.strongest(self._reacts, flat, state.events.events[deed])

    def _in_order(self, feelings: set[Row]) -> list[Any]:
        numbers = self._state.people.numbers
        return sorted({each for each, _ in feelings if each in numbers}, key=numbers.__getitem__)

    @contextmanager
    def _believing(self, rows: Sequence[Row]) -> Iterator[None]:
        state, trial = self._state, self._state.trail.begin_trial()
        try:
            for row in rows:
                state.facts.tables[BELIEFS].start(row, None, Source(state.day))
            yield
        finally:
            state.trail.take_back(trial)


def is_belief(change: RowEffect) -> bool:
    """Whether it starts one."""
    return change.table == BELIEFS and type(change) is StartRow
