"""Counts one rule's answers in a town, within a budget, and finds why it has none."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from folkways.engine.logic import RuleError
from folkways.engine.logic.explain import Explanation, why_not
from folkways.engine.logic.meter import SharedBudget
from folkways.engine.logic.program import Goal, Row
from folkways.tools.lsp.live.inquiries import MOST_CASES, Inquiry

MOST_ANSWERS = 10_000
STEPS = 4_000_000

Ask = Callable[..., Iterable[Row]]


@dataclass(frozen=True, slots=True)
class Count:
    """The distinct `answers` that were found, each with a value for each of the `columns`.

    They are all that there are if it `is_whole`. If not, counting stopped past `MOST_ANSWERS`, or
    at `MOST_CASES` or `STEPS`.
    """

    columns: tuple[str, ...]
    answers: list[Row]
    is_whole: bool


def count(inquiry: Inquiry) -> Count:
    """Raises RuleError if the rule cannot be run, as when it needs a primitive that is missing."""
    backend = inquiry.society.rules.loaded.backend
    ask = backend.prepare([inquiry.asking(inquiry.columns)], len(inquiry.given))
    answers: list[Row] = []
    asked = 0
    with _within_budget(inquiry):
        for case in inquiry.cases.shuffled(MOST_CASES):
            answers += _believed(inquiry, ask, case)
            asked += 1
            if len(answers) > MOST_ANSWERS:
                break
    if not asked and (sliced := inquiry.in_slices()):
        return count(sliced)
    return Count(inquiry.columns, answers, asked == inquiry.cases.total)


def nearest_miss(inquiry: Inquiry) -> Explanation | None:
    """Why a rule has no answers, for a case that meets the most of its conditions in their order.

    None if there is no case, or if the budget runs out. The explanation holds if the rule does by
    the truth, though not by anyone's beliefs.
    """
    book, case = inquiry.society.rules, _nearest_case(inquiry)
    if case is None:
        return None
    goal = Goal(inquiry.asking(inquiry.columns), inquiry.given, inquiry.free)
    with _within_budget(inquiry):
        return book.host.viewpoint.ask_as(
            inquiry.believer(case), why_not, book.loaded, goal, case, book.ids
        )
    return None


def values_for_sentence(inquiry: Inquiry, answer: dict[str, Any]) -> dict[str, Any]:
    """The answer, with a value for each further variable that the rule's sentence speaks of."""
    book, sentence = inquiry.society.rules, inquiry.rule.sentence
    more = [
        name for name in dict.fromkeys(sentence.names if sentence else ()) if name not in answer
    ]
    known = tuple(answer[name] for name in inquiry.columns)
    if more:
        ask = book.loaded.backend.prepare([inquiry.asking([*inquiry.columns, *more])], len(known))
        with _within_budget(inquiry):
            for row in book.host.viewpoint.ask_as(inquiry.believer(known), ask, *known):
                return answer | dict(zip(more, row, strict=True))
    return answer


def _believed(inquiry: Inquiry, ask: Ask, case: Row) -> list[Row]:
    """The answers for one case, each by the beliefs of those whose minds it is about."""
    viewpoint = inquiry.society.rules.host.viewpoint

    def answers() -> dict[Row, None]:
        return {(*case, *row): None for row in ask(*case)}

    if not (inquiry.minds and viewpoint.matters):
        return list(answers())
    if set(inquiry.minds) <= set(inquiry.given):
        return list(viewpoint.ask_as(inquiry.believer(case), answers))
    common, own = viewpoint.ask_everyone(answers)
    places = [inquiry.columns.index(name) for name in inquiry.minds]
    anyones = dict.fromkeys(row for rows in (common, *own.values()) for row in rows)
    return [row for row in anyones if all(row in own.get(row[n], common) for n in places)]


def _nearest_case(inquiry: Inquiry) -> Row | None:
    book, body = inquiry.society.rules, inquiry.rule.body
    cases = list(inquiry.cases.shuffled(MOST_CASES))
    nearest = next(iter(cases), None)
    with _within_budget(inquiry):
        for length in range(1, len(body)) if len(cases) > 1 else ():
            start = inquiry.asking(inquiry.given, body[:length])
            try:
                ask = book.loaded.backend.prepare([start], len(inquiry.given))
            except RuleError:  # These conditions need a value from a later one.
                continue
            # Those that failed a shorter start cannot meet this one.
            while cases and not book.host.viewpoint.ask_as(
                inquiry.believer(cases[-1]), ask, *cases[-1]
            ):
                cases.pop()
            nearest = cases[-1] if cases else nearest
    return nearest


@contextmanager
def _within_budget(inquiry: Inquiry) -> Iterator[None]:
    """The queries in the block share `STEPS`. When those run out, the block ends quietly."""
    meter = inquiry.society.rules.meter
    outer = meter.share(SharedBudget("this count", STEPS, STEPS))
    try:
        yield
    except RuleError as error:
        if "budget" not in error.message:
            raise
    finally:
        meter.share(outer)
