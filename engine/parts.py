"""What every system of a society works with."""

from collections.abc import Iterable
from functools import partial

from folkways.engine.acts.effects import Effect
from folkways.engine.acts.judge import Judge
from folkways.engine.days import Apply, Clock
from folkways.engine.logic import Rulebook
from folkways.engine.news import News
from folkways.engine.state.events import Plan
from folkways.engine.state.store import State
from folkways.engine.views.dependencies import GameChanges


class Parts:
    def __init__(self, state: State, book: Rulebook, judge: Judge) -> None:
        self.state, self.book, self.judge, self.news = state, book, judge, News()
        self.clock = Clock(state.seed, self.news)
        self._game_changes = GameChanges(state, book.primitives)

    def apply(self, effects: Iterable[Effect]) -> None:
        """Makes the changes, and queues their news for subscribers."""
        state, news = self.state, self.news
        for effect in effects:
            effect.apply(state)
            effect.announce(news)
        if not self.clock.stepping:  # A tick trims once, when it ends.
            state.trim_changes()

    def enact(self, plan: Plan) -> Apply:
        """Judges an event now. Apply it before judging another, since events are numbered."""
        return partial(self.apply, self.judge.judge(plan).effects)
