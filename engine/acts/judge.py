"""Asks the rules what comes of an event, and turns their answers into a list of effects.

Judging changes nothing: the event is shown to the rules, and taken back even if a rule raises.
Answers are put in the order in which people joined, so both back ends give the same verdict.
"""

from collections.abc import Callable, Collection, Hashable, Sequence
from typing import Any

from msgspec import Struct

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
from folkways.engine.acts.estates import Estates, Payment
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
from folkways.engine.logic.questions import for_case
from folkways.engine.questions import OfEvent, Question, Row
from folkways.engine.state.events import MAX_CHAIN, Event, Plan
from folkways.engine.state.history import Reaction
from folkways.engine.state.store import State
from folkways.engine.text.phrases import PREVENTED

_MOST_ACTIONS = 1000
_new = tuple.__new__  # Skips the Python frame of a named tuple's constructor.


class _Asks(Struct, frozen=True):
    """The questions about events of one action. Those for which it has no rule are None."""

    prevents: OfEvent | None
    secret: OfEvent | None
    meets: OfEvent | None
    reacts: OfEvent | None
    follows: OfEvent | None
    spends: OfEvent | None
    dies: OfEvent | None
    changes: OfEvent | None
    pays: OfEvent | None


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
        self.membership = Membership(state, book, closed=closed)
        self.kinds = Kinds(state, book, closed=closed)
        self.changes = Changes(state, book, self.membership, self.kinds)
        self._reactions = Reactions(state, book, self.membership)
        self.links = Links(state, book, self._reactions)
        self._prevents = Question(book, "prevents", worded=True)
        self._reacts = Question(book, "reacts", worded=True)
        self._meets = Question(book, "meets")
        self._followups = Followups(state, book, self.membership, self.kinds)
        self.learners = Learners(
            state,
            book,
            self.membership,
            self._reactions,
            self._followups,
            (self._meets, self._reacts),
        )
        self.chronicler = Chronicler(state, book)
        self._spends = Question(book, "spends")
        self._dies = Question(book, "dies")
        self._asks: dict[str, _Asks] = {}
        self._scales = False
        self._loaded: object = None
        """The rules for which `_asks`, `_scales` and the precedents of `links` hold."""

    def judge(self, plan: Plan, *, leave_shown: bool = False) -> Verdict:
        """With `leave_shown`, an event that is not prevented stays in the log for its `Record`."""
        state = self._state
        log, trail, members = state.events, state.trail, state.people.members
        number, (action, actor, target, details, cause) = log.next_id, plan[:5]
        asks = self._asks.get(action)
        if asks is None or self._loaded is not self._book.loaded:
            asks = self._prepare(action)
        event = _new(Event, (number, action, actor, target, state.day, details, cause))
        log.show(event)
        trial, before, happens = trail.begin_trial(), len(members), False
        try:
            if not self.closed:
                self.membership.admit([each for each in (actor, target) if each is not None])
            if asks.prevents and not plan.announces and (found := asks.prevents(number)):
                return Verdict(event, (), self._reason(found))
            left_out: list[str] = []
            effects = self._consequences(plan, event, asks, left_out)
            if len(members) > before:
                effects[:0] = map(Join, members[before:])
            happens = leave_shown
            return Verdict(event, effects, None, left_out)
        finally:
            trail.take_back(trial)
            if not happens:
                log.withdraw(number)

    def prevention(self, plan: Plan) -> str | None:
        """The rules' reason, if they would prevent an event between members."""
        state, number = self._state, self._state.events.next_id
        state.events.show(Event(number, *plan[:3], state.day, plan.details, plan.cause))
        trial = state.trail.begin_trial()
        try:
            ask = self._prevents.for_action(plan.action, shaped=False)
            found = ask and ask(number)
            return self._reason(found) if found else None
        finally:
            state.trail.take_back(trial)
            state.events.withdraw(number)

    def judge_links(self, links: Sequence[Link], elements: Sequence[Reaction] = ()) -> list[Effect]:
        """The effects of links, and of history that the game is about to add, with no event.

        They are the people who join, the links, and the buffs; not the elements themselves.
        """
        state = self._state
        trial, members = state.trail.begin_trial(), len(state.people.members)
        try:
            pairs = [(each.who, each.toward) for each in links] + [each[:2] for each in elements]
            self.membership.admit([person for pair in pairs for person in pair])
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
        self._follow_rules()
        state = self._state
        trial, members = state.trail.begin_trial(), len(state.people.members)
        try:
            spared = () if by_game else state.people.players
            changes, responses, effects = decide(), Responses(), []
            if any(map(is_belief, changes)):
                changes = self.learners.learn(changes, responses, left_out)
                effects = responses.revisions + self._ties(responses.meetings, responses.reactions)
            if responses.following:
                effects += self._plans(responses.following, MAX_CHAIN, changes, [])
            effects += self._whole(changes, None, effects, [], [], spared, left_out)
            return [*map(Join, state.people.members[members:]), *effects]
        finally:
            state.trail.take_back(trial)

    def _reason(self, preventions: list[Any]) -> str:
        return self._reactions.first_reason(preventions) or self._state.voice.say(PREVENTED)

    def _follow_rules(self) -> None:
        if self._loaded is not self._book.loaded:
            self._loaded, self._asks = self._book.loaded, {}
            self._scales = self._reactions.scaling.question.defined
            self.links.follow_rules()

    def _prepare(self, action: str) -> _Asks:
        self._follow_rules()
        if len(self._asks) > _MOST_ACTIONS:
            self._asks.clear()
        asks = self._asks[action] = _Asks(
            prevents=self._prevents.for_action(action, shaped=False),
            secret=self.learners.secret.for_action(action),
            meets=self._meets.for_action(action, shaped=False),
            reacts=self._reacts.for_action(action, shaped=False),
            follows=self._followups.question.for_action(action),
            spends=self._spends.for_action(action),
            dies=self._dies.for_action(action),
            changes=for_case(self.changes.ask, action),
            pays=self.estates.pays.for_action(action) if self.estates else None,
        )
        return asks

    def _consequences(
        self, plan: Plan, event: Event, asks: _Asks, left_out: list[str]
    ) -> list[Effect]:
        """Asks each question about an event. The rules see it, and none of its effects."""
        state, number = self._state, event.id
        effects: list[Effect] = [Record(event)]
        if secret := asks.secret and not plan.announces and asks.secret(number):
            effects.append(Hide(number))
            effects[-1].apply(state)
        if state.chronicle.paused_at is None:
            effects += self.chronicler.effects(event, plan.grounds)
        meetings: list[Row] = []
        reactions: list[Reaction] = []
        following: dict[int, list[Any]] = {}
        if not secret:
            if asks.meets and (found := asks.meets(number)):
                meetings = self.membership.among_living(
                    self._meets, [*dict.fromkeys(found)], (1, 2)
                )
            if asks.reacts and (found := asks.reacts(number)):
                reactions = self._reactions.strongest(self._reacts, found, event)
                if reactions and self._scales:
                    reactions = self._reactions.scaled(reactions, number, left_out)
            if asks.follows and (found := asks.follows(number)):
                self._followups.admit(found)
                following[number] = found
        spending = self._spending(found) if asks.spends and (found := asks.spends(number)) else ()
        dying = self._dying(found, plan) if asks.dies and (found := asks.dies(number)) else []
        changes: list[RowEffect] = []
        if asks.changes and (found := asks.changes(number)):
            changes = self.changes.decide(found, number, event.action, left_out)
        if secret:
            changes = [*self.learners.first_beliefs(event, changes), *changes]
        first = len(effects)
        if changes and any(map(is_belief, changes)):
            responses = Responses(meetings=meetings, reactions=reactions, following=following)
            changes = self.learners.learn(changes, responses, left_out)
            meetings, reactions = responses.meetings, responses.reactions
            effects += responses.revisions
        if meetings or reactions:
            effects += self._ties(meetings, reactions)
        effects += spending
        if following:
            effects += self._plans(following, plan.allowance, changes, dying)
        payments = []
        if asks.pays and self.estates and (found := asks.pays(number)):
            payments = self.estates.payments(found)
        if changes or dying:
            spared = () if plan.by_game else state.people.players
            earlier = effects[first:]
            effects += self._whole(changes, event, earlier, dying, payments, spared, left_out)
        elif payments and self.estates:
            effects += self.estates.settle(event, payments, ())
        return effects

    def _spending(self, found: list[Row]) -> list[SpendFavours]:
        return [SpendFavours(row[1], row[2], int(self._spends.number(row, 3))) for row in found]

    def _dying(self, found: list[Row], plan: Plan) -> list[Any]:
        spared = () if plan.by_game else self._state.people.players
        rows = self.membership.among_living(self._dies, found, (1,), even_away=True)
        return [person for _, person in rows if person not in spared]

    def _ties(self, meetings: list[Row], reactions: list[Reaction]) -> list[Effect]:
        """The links that people make, and what they feel."""
        links = self.links.of_meetings(self._meets, meetings) if meetings else ()
        buffs = self.links.impressions_by_kind(links, reactions)
        return [*links, *map(AddHistory, buffs + reactions if buffs else reactions)]

    def _plans(
        self,
        following: dict[int, list[Any]],
        allowance: int,
        changes: Sequence[RowEffect],
        dying: list[Any],
    ) -> list[Effect]:
        leaving = [e.row[0] for e in changes if e.table == PERSON and type(e) is EndRow]
        events, share = self._state.events.events, allowance // len(following)
        plans: list[Effect] = []
        for number, found in following.items():
            plans += self._followups.schedule(found, events[number], share, [*dying, *leaving])
        return plans

    def _whole(
        self,
        changes: Sequence[RowEffect],
        event: Event | None,
        earlier: Sequence[Effect],
        dying: list[Any],
        payments: list[Payment],
        spared: Collection[Hashable],
        left_out: list[str],
    ) -> list[Effect]:
        """The changes to rows and all that follows from them, then payments, estates and deaths.

        The rules are asked first, so that they see none of it. `earlier` effects are applied on
        trial only if a change to the engine's own relations has to see them.
        """
        state, estates, away = self._state, self.estates, self._state.people.away
        effects: list[Effect] = [each for each in changes if not each.table.endswith(ENGINE)]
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
