"""The four things that every system of a society works with."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial

from folkways.engine.acts.effects import Effect
from folkways.engine.acts.judge import Judge
from folkways.engine.days import Apply
from folkways.engine.logic import Rulebook
from folkways.engine.news import News
from folkways.engine.state.events import Plan
from folkways.engine.state.store import State


@dataclass(frozen=True, slots=True)
class Parts:
    state: State
    book: Rulebook
    judge: Judge
    news: News = field(default_factory=News)

    def apply(self, effects: Iterable[Effect]) -> None:
        """Makes the changes, and queues their news for subscribers."""
        state, news = self.state, self.news
        for effect in effects:
            effect.apply(state)
            effect.announce(news)
        state.trim_changes()

    def enact(self, plan: Plan) -> Apply:
        """Judges an event now. Apply it before judging another, since events are numbered."""
        return partial(self.apply, self.judge.judge(plan).effects)
