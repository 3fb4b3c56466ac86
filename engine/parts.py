"""The four things that every system of a society works with."""

from dataclasses import dataclass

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
    news: News

    @classmethod
    def of(cls, state: State, book: Rulebook, *, closed: bool) -> "Parts":
        return cls(state, book, Judge(state, book, closed=closed), News())

    def enact(self, plan: Plan) -> Apply:
        """Judges an event now. Apply it before judging another, since events are numbered."""
        verdict = self.judge.judge(plan)
        return lambda: verdict.apply(self.state, self.news)
