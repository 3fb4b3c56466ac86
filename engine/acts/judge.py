"""Asks the rules what comes of an event, and turns their answers into a list of effects.

Judging changes nothing: the event is recorded on trial, and taken back even if a rule raises.
Answers are put in the order in which people joined, so both back ends give the same verdict.
"""

from collections.abc import Callable, Collection, Hashable, Sequence
from typing import Any

from folkways.engine.acts.changes import Changes
from folkways.engine.acts.chronicler import Chronicler
from folkways.engine.acts.effects import (
    AddHistory,
    Die,
    Effect,
    EndRow,
    Hide,
    Join,
    Leave,
    Link,
    Record,
    RowEffect,
    SpendFavours,
)
from folkways.engine.acts.estates import Estates
from folkways.engine.acts.followups import Followups
from folkways.engine.acts.kinds import Kinds
from folkways.engine.acts.learning import Learners, Responses, is_belief
from folkways.engine.acts.links import Links
from folkways.engine.acts.membership import Membership
from folkways.engine.acts.reactions import Reactions
from folkways.engine.acts.relations import Customs, Relations
from folkways.engine.acts.verdict import Verdict
from folkways.engine.logic import Rulebook
from folkways.engine.logic.effects import ENGINE, PERSON
from folkways.engine.questions import Question, Row
from folkways.engine.state.events import MAX_CHAIN, Event, Plan
from folkways.engine.state.history import Reaction
from folkways.engine.state.store import State
from folkways.engine.text.phrases import PREVENTED


class Judge:
    """With `estates` it judges for a town: only members are people, and money can move."""

    def __init__(
        self,
        state: State,
        book: Rulebook,
        *,
        closed: bool,
        estates: Estates | None = None,
        customs: Customs | None = None,
    ) -> None:
        self.closed = closed
        self.estates = estates
        self._state, self._book, self._customs = state, book, customs
        self._membership = Membership(state, book, closed=closed)
        self.kinds = Kinds(state, book, closed=closed)
        self.changes = Changes(state, book, self._membership, self.kinds)
        self._reactions = Reactions(state, book, self._membership)
        self.links = Links(state, book, self._reactions)
        self._prevents = Question(book, "prevents", worded=True)
        self._reacts = Question(book, "reacts", worded=True)
        self._meets = Question(book, "meets")
        self._followups = Followups(state, book, self._membership, self.kinds)
        self.learners = Learners(
            state,
            book,
            self._membership,
            self._reactions,
            self._followups,
            (self._meets, self._reacts),
        )
        self.chronicler = Chronicler(state, book)
        self._spends = Question(book, "spends")
        self._dies = Question(book, "dies")

    def judge(self, plan: Plan) -> Verdict:
        state = self._state
        action, actor, target, details, cause = plan[:5]
        fields = (state.events.next_id, action, actor, target, state.day, details, cause)
        event = tuple.__new__(Event, fields)  # Skips the constructor's Python frame.
        trial, members = state.trail.begin_trial(), len(state.people.members)
        try:
            state.events.record(event)
            if not self.closed:
                self._membership.admit([each for each in (actor, target) if each is not None])
            if not plan.announces and (found := self._prevents.ask(action, event.id)):
                return Verdict(event, (), self._reason(found))
            left_out: list[str] = []
            effects = self._consequences(plan, event, left_out)
            if len(state.people.members) > members:
                effects[:0] = map(Join, state.people.members[members:])
            return Verdict(event, effects, None, left_out)
        finally:
            state.trail.take_back(trial)

    def prevention(self, plan: Plan) -> str | None:
        """The rules' reason, if they would prevent an event between members."""
        state = self._state
        trial, number = state.trail.begin_trial(), state.events.next_id
        try:
            state.events.record(Event(number, *plan[:3], state.day, plan.details, plan.cause))
            found = self._prevents.ask(plan.action, number)
            return self._reason(found) if found else None
        finally:
            state.trail.take_back(trial)

    def judge_links(self, links: Sequence[Link], elements: Sequence[Reaction] = ()) -> list[Effect]:
        """The effects of links, and of history that the game is about to add, with no event.

        They are the people who join, the links, and the buffs; not the elements themselves.
        """
        state = self._state
        trial, members = state.trail.begin_trial(), len(state.people.members)
        try:
            pairs = [(each.who, each.toward) for each in links] + [each[:2] for each in elements]
            self._membership.admit([person for pair in pairs for person in pair])
            buffs = self.links.first_impressions(links, elements)
            return [*map(Join, state.people.members[members:]), *links, *map(AddHistory, buffs)]
        finally:
            state.trail.take_back(trial)

    def judge_changes(
        self,
        decide: Callable[[], Sequence[RowEffect]],
        left_out: list[str],
        *,
        by_game: bool = False,
    ) -> list[Effect]:
        """The effects of changes to rows that come of no event. `decide` may admit members."""
        state = self._state
        trial, members = state.trail.begin_trial(), len(state.people.members)
        try:
            spared = () if by_game else state.people.players
            changes, responses, effects = decide(), Responses(), []
            if any(map(is_belief, changes)):
                changes = self.learners.learn(changes, responses, left_out)
                effects = self._ties(responses)
            if responses.following:
                effects += self._plans(responses, MAX_CHAIN, changes, [])
            effects += self._whole(changes, None, effects, [], spared, left_out)
            return [*map(Join, state.people.members[members:]), *effects]
        finally:
            state.trail.take_back(trial)

    def _reason(self, preventions: list[Any]) -> str:
        return self._reactions.first_reason(preventions) or self._state.voice.say(PREVENTED)

    def _consequences(self, plan: Plan, event: Event, left_out: list[str]) -> list[Effect]:
        """Asks each question about an event. The rules see it, and none of its effects."""
        number, action = event[:2]
        effects: list[Effect] = [Record(event)]
        learners, responses = self.learners, Responses()
        if secret := not plan.announces and bool(learners.secret.ask(action, number)):
            effects.append(Hide(number))
            effects[-1].apply(self._state)
        if self.chronicler.at_work:
            effects += self.chronicler.effects(event, plan.grounds)
        if not secret:
            self._ask_everyone(event, responses, left_out)
        spending = [
            SpendFavours(row[1], row[2], int(self._spends.number(row, 3)))
            for row in self._spends.ask(action, number)
        ]
        dying, spared = [], () if plan.by_game else self._state.people.players
        if found := self._dies.ask(action, number):
            rows = self._membership.among_living(self._dies, found, (1,), even_away=True)
            dying = [person for _, person in rows if person not in spared]
        found = self.changes.ask(action, number)
        changes = self.changes.decide(found, number, action, left_out) if found else found
        if secret:
            changes = [*learners.first_beliefs(event, changes), *changes]
        if changes and any(map(is_belief, changes)):
            changes = learners.learn(changes, responses, left_out)
        earlier = self._ties(responses) + spending
        if responses.following:
            earlier += self._plans(responses, plan.allowance, changes, dying)
        effects += earlier
        if changes or dying:
            return effects + self._whole(changes, event, earlier, dying, spared, left_out)
        if self.estates and (payments := self.estates.payments(event)):
            effects += self.estates.settle(event, payments, ())
        return effects

    def _ask_everyone(self, event: Event, responses: Responses, left_out: list[str]) -> None:
        """How people respond to an event that is no secret."""
        number, action = event[:2]
        if found := self._meets.ask(action, number):
            responses.meetings = self._membership.among_living(self._meets, found, (1, 2))
        if found := self._reacts.ask(action, number):
            reactions = self._reactions.strongest(self._reacts, found, event)
            if reactions and self._reactions.scaling.question.defined:
                reactions = self._reactions.scaled(reactions, number, left_out)
            responses.reactions = reactions
        if found := self._followups.question.ask(action, number):
            self._followups.admit(found)
            responses.following[number] = found

    def _ties(self, responses: Responses) -> list[Effect]:
        """What people take back, the links that they make, and what they feel."""
        links = self._links(responses.meetings) if responses.meetings else []
        if not (links or responses.reactions):
            return responses.revisions
        history = self.links.first_impressions(links, responses.reactions) + responses.reactions
        return [*responses.revisions, *links, *map(AddHistory, history)]

    def _plans(
        self, responses: Responses, allowance: int, changes: Sequence[RowEffect], dying: list[Any]
    ) -> list[Effect]:
        leaving = [e.row[0] for e in changes if e.table == PERSON and type(e) is EndRow]
        events, share = self._state.events.events, allowance // len(responses.following)
        plans: list[Effect] = []
        for number, found in responses.following.items():
            plans += self._followups.schedule(found, events[number], share, [*dying, *leaving])
        return plans

    def _whole(
        self,
        changes: Sequence[RowEffect],
        event: Event | None,
        earlier: Sequence[Effect],
        dying: list[Any],
        spared: Collection[Hashable],
        left_out: list[str],
    ) -> list[Effect]:
        """The changes to rows and all that follows from them, then payments, estates and deaths.

        The rules are asked first, so that they see none of it. `earlier` effects are applied on
        trial only if a change to the engine's own relations has to see them.
        """
        state, estates, away = self._state, self.estates, self._state.people.away
        effects: list[Effect] = [each for each in changes if not each.table.endswith(ENGINE)]
        payments = estates.payments(event) if estates and event else []
        if len(effects) == len(changes) and not (dying or payments):
            return effects
        own = [each for each in changes if each.table.endswith(ENGINE)]
        relations = Relations(
            state, self._book, self.links, self._customs, self.prevention, event, left_out
        )
        leaving = relations.leaving(own, dying, spared)
        going = [*leaving, *dying]
        wills = [estates.will(each, going) for each in going if each not in away] if estates else []
        if own:
            for effect in earlier:
                effect.apply(state)
            effects += relations.decide(own, going)
        if estates:
            effects += estates.settle(event, payments, wills)
        cause = event.id if event else None
        return [*effects, *map(Leave, leaving), *[Die(person, cause) for person in dying]]

    def _links(self, found: list[Row]) -> list[Link]:
        links = []
        for row in found:
            days = self._meets.days(row, 4)
            if row[1] != row[2] and days != 0:
                expires = None if days is None else self._state.day + days
                links.append(Link(row[1], row[2], self._meets.word(row, 3), expires))
        return self.links.both_ways(links)
