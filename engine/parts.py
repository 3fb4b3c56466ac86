"""What every system of a society works with."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import Any

from folkways.engine.acts.effects import AddHistory, Effect, Link, Record
from folkways.engine.acts.judge import Judge
from folkways.engine.acts.wants import Wants
from folkways.engine.budgets import EFFECT_STEPS, EVENT_STEPS, budget_for, charged_to, out_of_budget
from folkways.engine.days import Apply, Clock
from folkways.engine.logic import Rulebook
from folkways.engine.news import News
from folkways.engine.state.events import Plan
from folkways.engine.state.store import State
from folkways.engine.views.dependencies import GameChanges

_REACTION = attrgetter("reaction")


class Parts:
    def __init__(self, state: State, book: Rulebook, judge: Judge) -> None:
        self.state, self.book, self.judge = state, book, judge
        self.wants = Wants(state, book, judge.kinds, judge.chronicler, closed=judge.closed)
        # What the game's own systems and subscribers ask is not charged to the day.
        uncharged = partial(charged_to, book, None)
        self.news = News(uncharged)
        self.clock = Clock(state.seed, self.news, uncharged)
        self._game_changes = GameChanges(state, book.primitives)

    def apply(self, effects: Iterable[Effect], left_out: Sequence[str] = ()) -> None:
        """Makes the changes, and queues their news, with that of any which were impossible."""
        state, news = self.state, self.news
        if left_out:
            news.report("left_out", left_out)
        events = state.events
        runs: Iterable[tuple[type, Iterable[Any]]] = groupby(effects, type)
        for kind, run in runs:
            # Nearly all effects are of three kinds, which are applied here to save calls.
            if kind is Record:
                for effect in run:
                    events.record(effect.event)
                    news.tell("event", effect.event)
            elif kind is AddHistory:
                news.tell_each("reaction", state.relationships.add(map(_REACTION, run)))
            elif kind is Link:
                state.relationships.link(run)
            else:
                for effect in run:
                    if events.put_off is None:
                        events.put_off_forgetting()
                    effect.apply(state)
                    effect.announce(news)
        if events.put_off is not None:
            events.resume_forgetting()
        if not self.clock.stepping:  # A tick trims once, when it ends.
            state.trim_changes()

    def enact(self, plan: Plan) -> Apply:
        """Judges an event now. The rules go on seeing it, so apply it before anything else."""
        verdict = self.judge.judge(plan, leave_shown=True)
        effects = verdict.effects
        if not self.book.meter.charge(EVENT_STEPS + EFFECT_STEPS * len(effects)):
            if effects:
                self.state.events.withdraw(verdict.event.id)
            raise out_of_budget(self.book, plan.action, follows=plan.cause is not None)
        return partial(self.apply, effects, verdict.left_out)

    def limited(self, what: str, newcomers: int = 0) -> AbstractContextManager[None]:
        """Holds the queries in a `with` block to one budget, unless one is already in force."""
        people = len(self.state.people.living) + newcomers
        return charged_to(self.book, self.book.meter.shared or budget_for(what, self.book, people))
