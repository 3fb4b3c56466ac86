"""Asks the rules what comes of an event, and turns their answers into a verdict.

Judging changes nothing: whatever the rules must be shown is taken back, even if they raise.
Answers are put in the order in which people joined, so both back ends give the same verdict.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence

from folkways.engine.acts.membership import Membership
from folkways.engine.acts.reactions import Reactions
from folkways.engine.acts.verdict import Verdict
from folkways.engine.days import Apply
from folkways.engine.logic import Rulebook
from folkways.engine.questions import Question, Row
from folkways.engine.schema import NOBODY
from folkways.engine.state.events import Event, Plan
from folkways.engine.state.history import Reaction
from folkways.engine.state.relationships import Link
from folkways.engine.state.store import State

MAX_HOPS = 100

Consequence = Callable[[Verdict], Apply | None]
"""Decides what else an event changes. The rules can see the event while it runs."""

_LINEAGE = {"parent": "child", "child": "parent"}


class Judge:
    def __init__(self, state: State, book: Rulebook, *, closed: bool) -> None:
        self.consequences: list[Consequence] = []
        self.closed = closed
        self._state = state
        self._membership = Membership(state, book, closed=closed)
        self._reactions = Reactions(state, book, self._membership)
        self._converses: tuple[list[Row], dict[str, str]] = ([], _LINEAGE)
        self._prevents = Question(book, "prevents", (0,), worded=True)
        self._reacts = Question(book, "reacts", (0,), worded=True)
        self._buff = Question(book, "buff", (0, 1), worded=True)
        self._meets = Question(book, "meets", (0,))
        self._follows = Question(book, "follows", (0,))
        self._spends = Question(book, "spends", (0,))
        self._dies = Question(book, "dies", (0,))
        self._converse = Question(book, "converse")

    def judge(self, plan: Plan) -> Verdict:
        state = self._state
        action, actor, target, details, cause = plan[:5]
        event = Event(state.events.next_id, action, actor, target, state.day, details, cause)
        verdict = Verdict(event)
        state.events.show(event)
        try:
            if not self.closed:
                self._membership.admit(verdict, [actor] if target is None else [actor, target])
            self._decide(plan, event, verdict)
        finally:
            state.events.hide(event.id)
            for _ in verdict.newcomers:
                state.unjoin()
        return verdict

    def judge_links(self, links: Sequence[Link], reactions: Sequence[Reaction] = ()) -> Verdict:
        """The verdict for links and history that the game makes itself, with no event."""
        verdict = Verdict(links=links)
        try:
            self._membership.admit(
                verdict, [person for tie in (*links, *reactions) for person in tie[:2]]
            )
            verdict.buffs = [*self._first_impressions(links, reactions), *reactions]
        finally:
            for _ in verdict.newcomers:
                self._state.unjoin()
        return verdict

    def both_ways(self, links: Iterable[Link]) -> list[Link]:
        """Each link, and the same link as it reads from the other end."""
        rows = self._converse.ask()
        if rows != self._converses[0]:
            table = dict(_LINEAGE)
            for one, other in sorted(rows, key=repr):
                table[str(one)], table[str(other)] = str(other), str(one)
            self._converses = (rows, table)
        converse = self._converses[1]
        return [
            end
            for who, toward, kind, expires in links
            for end in (
                Link(who, toward, kind, expires),
                Link(toward, who, converse.get(kind, kind), expires),
            )
        ]

    def buffs(self, who: Hashable, toward: Hashable) -> list[Reaction]:
        found = self._buff.ask(who, toward)
        return self._reactions.strongest(self._buff, found, None, Verdict()) if found else found

    def buffs_resting_on(self, link: Link) -> set[str]:
        """The norms of the buffs that the rules would not give without this link."""
        relationship = self._state.relationships.get(link.who, link.toward)
        if relationship is None:
            return set()
        norms, links = {buff.norm for buff in self.buffs(*link[:2])}, relationship.links
        relationship.links = tuple(kind for kind in links if kind != link.type)
        try:
            return norms - {buff.norm for buff in self.buffs(*link[:2])}
        finally:
            relationship.links = links

    def _decide(self, plan: Plan, event: Event, verdict: Verdict) -> None:
        number = event.id
        if found := self._prevents.ask(number):
            verdict.prevented = self._reactions.first_reason(found) or "the rules prevent it"
            return
        if found := self._meets.ask(number):
            verdict.links = self._links(found, verdict)
        if found := self._reacts.ask(number):
            verdict.reactions = self._reactions.strongest(self._reacts, found, event, verdict)
        if verdict.links or verdict.reactions:
            verdict.buffs = self._first_impressions(verdict.links, verdict.reactions)
        if found := self._follows.ask(number):
            verdict.followups = self._followups(found, plan, event, verdict)
        if found := self._spends.ask(number):
            verdict.spent = [(r[1], r[2], int(self._spends.number(r, 3, least=0))) for r in found]
        if found := self._dies.ask(number):
            spared = () if plan.bidden else self._state.players
            rows = self._membership.among_living(self._dies, found, (1,), verdict)
            verdict.deaths = [person for _, person in rows if person not in spared]
        for decide in self.consequences:
            if apply := decide(verdict):
                verdict.further = [*verdict.further, apply]

    def _links(self, found: list[Row], verdict: Verdict) -> list[Link]:
        links = []
        for row in self._membership.among_living(self._meets, found, (1, 2), verdict):
            days = self._meets.days(row, 4)
            if row[1] != row[2] and days != 0:
                expires = None if days is None else self._state.day + days
                links.append(Link(row[1], row[2], self._meets.word(row, 3), expires))
        return self.both_ways(links)

    def _first_impressions(
        self, links: Sequence[Link], reactions: Sequence[Reaction]
    ) -> list[Reaction]:
        """The buffs of new relationships, and those that a new link adds to an old one."""
        relationships = self._state.relationships
        outward = relationships.outward
        had: dict[tuple[Hashable, Hashable], Sequence[str]] = {}
        for who, toward, kind, _ in links:
            known = outward[who].get(toward)
            if known is None:
                had[who, toward] = ()
            elif kind not in known.links:
                had[who, toward] = [each.norm for each in known.history if each.event is None]
        heard = [each for each in reactions if each.toward not in outward[each.who]]
        for each in heard:
            had[each.who, each.toward] = ()
        if not had:
            return []
        before = relationships.suppose(links, heard)
        try:
            found = [b for pair, old in had.items() for b in self.buffs(*pair) if b.norm not in old]
        finally:
            relationships.retract(before)
        # In an old relationship, a buff that the rules gave without the new link has had its turn.
        return [
            buff
            for buff in found
            if buff.toward not in outward[buff.who]
            or buff.norm not in [earlier.norm for earlier in self.buffs(*buff[:2])]
        ]

    def _followups(
        self, found: list[Row], plan: Plan, event: Event, verdict: Verdict
    ) -> list[tuple[int, Plan]]:
        question, numbers = self._follows, self._state.numbers
        hop = 1 if event.cause is None else event.detail("hop", 0) + 1
        if hop > MAX_HOPS:
            return []
        origin = event.id if hop == 1 else event.detail("origin")
        details = (("cause", event.id), ("origin", origin), ("hop", hop))
        self._membership.welcome(question, found, (2, 3), verdict)
        due = [
            (days, question.word(row, 1), row[2], None if row[3] == NOBODY else row[3])
            for row in found
            if (days := question.days(row, 4)) is not None and row[2] != NOBODY
        ]
        due.sort(key=lambda each: (*each[:2], numbers[each[2]], numbers.get(each[3], -1)))
        del due[plan.allowance :]
        return [
            (
                event.day + days,
                Plan(
                    action, actor, target, details, event.id, False, plan.allowance // len(due) - 1
                ),
            )
            for days, action, actor, target in due
        ]
