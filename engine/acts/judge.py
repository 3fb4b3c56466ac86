"""Asks the rules what comes of an event, and turns their answers into a list of effects.

Judging changes nothing: the event is recorded on trial, and taken back even if a rule raises.
Answers are put in the order in which people joined, so both back ends give the same verdict.
"""

from collections.abc import Hashable, Sequence

from folkways.engine.acts.effects import (
    AddHistory,
    Die,
    Effect,
    Join,
    Link,
    Record,
    Schedule,
    SpendFavours,
)
from folkways.engine.acts.estates import Estates
from folkways.engine.acts.links import Links
from folkways.engine.acts.membership import Membership
from folkways.engine.acts.reactions import Reactions
from folkways.engine.acts.verdict import Verdict
from folkways.engine.logic import Rulebook
from folkways.engine.questions import Question, Row
from folkways.engine.schema import NOBODY
from folkways.engine.state.events import Event, Plan
from folkways.engine.state.history import Reaction
from folkways.engine.state.store import State

MAX_HOPS = 100


class Judge:
    """With `estates` it judges for a town: only members are people, and money can move."""

    def __init__(
        self, state: State, book: Rulebook, *, closed: bool, estates: Estates | None = None
    ) -> None:
        self.closed = closed
        self.estates = estates
        self._state = state
        self._membership = Membership(state, book, closed=closed)
        self._reactions = Reactions(state, book, self._membership)
        self.links = Links(state, book, self._reactions)
        self._prevents = Question(book, "prevents", worded=True)
        self._reacts = Question(book, "reacts", worded=True)
        self._meets = Question(book, "meets")
        self._follows = Question(book, "follows")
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
                self._membership.admit([actor] if target is None else [actor, target])
            if not plan.announces and (found := self._prevents.ask(action, event.id)):
                reason = self._reactions.first_reason(found) or "the rules prevent it"
                return Verdict(event, (), reason)
            effects = self._consequences(plan, event)
            if len(state.people.members) > members:
                effects[:0] = map(Join, state.people.members[members:])
            return Verdict(event, effects)
        finally:
            state.trail.take_back(trial)

    def prevents(self, plan: Plan) -> bool:
        """Whether the rules would prevent an event between members. Nothing else is asked."""
        state = self._state
        trial, number = state.trail.begin_trial(), state.events.next_id
        try:
            state.events.record(Event(number, *plan[:3], state.day, plan.details, plan.cause))
            return bool(self._prevents.ask(plan.action, number))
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

    def _consequences(self, plan: Plan, event: Event) -> list[Effect]:
        """Asks each question about an event. The rules see it, and none of its effects."""
        number, action = event[:2]
        effects: list[Effect] = [Record(event)]
        links = self._links(found) if (found := self._meets.ask(action, number)) else []
        found = self._reacts.ask(action, number)
        reactions = self._reactions.strongest(self._reacts, found, event) if found else []
        if links or reactions:
            effects += links
            effects += map(AddHistory, self.links.first_impressions(links, reactions) + reactions)
        if following := self._follows.ask(action, number):
            self._membership.admit_named(self._follows, following, (2, 3))
        for row in self._spends.ask(action, number):
            effects.append(SpendFavours(row[1], row[2], int(self._spends.number(row, 3))))
        dying = []
        if found := self._dies.ask(action, number):
            spared = () if plan.by_game else self._state.people.players
            rows = self._membership.among_living(self._dies, found, (1,))
            dying = [person for _, person in rows if person not in spared]
        if following:
            effects += self._followups(following, plan, event, dying)
        if self.estates:
            effects += self.estates.of_event(event, dying)
        effects += [Die(person, number) for person in dying]
        return effects

    def _links(self, found: list[Row]) -> list[Link]:
        links = []
        for row in self._membership.among_living(self._meets, found, (1, 2)):
            days = self._meets.days(row, 4)
            if row[1] != row[2] and days != 0:
                expires = None if days is None else self._state.day + days
                links.append(Link(row[1], row[2], self._meets.word(row, 3), expires))
        return self.links.both_ways(links)

    def _followups(
        self, found: list[Row], plan: Plan, event: Event, dying: Sequence[Hashable]
    ) -> list[Schedule]:
        question, numbers = self._follows, self._state.people.numbers
        hop = 1 if event.cause is None else event.detail("hop", 0) + 1
        if hop > MAX_HOPS:
            return []
        origin = event.id if hop == 1 else event.detail("origin")
        details = (("cause", event.id), ("origin", origin), ("hop", hop))
        due = [
            (days, question.word(row, 1), row[2], None if row[3] == NOBODY else row[3])
            for row in found
            if (days := question.days(row, 4)) is not None and row[2] != NOBODY
        ]
        due.sort(key=lambda each: (*each[:2], numbers[each[2]], numbers.get(each[3], -1)))
        del due[plan.allowance :]
        share = plan.allowance // max(len(due), 1) - 1
        schedules = []
        for days, action, actor, target in due:
            dead = actor in dying or actor in self._state.people.died
            new = Plan(action, actor, target, details, event.id, allowance=share, posthumous=dead)
            schedules.append(Schedule(event.day + days, new))
        return schedules
