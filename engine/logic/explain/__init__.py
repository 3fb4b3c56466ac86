"""Why a goal holds, or why it does not.

Explaining runs the rules again, one condition at a time, so ordinary queries record nothing. An
explanation is the same on either back end.
"""

from collections.abc import Callable, Iterable
from contextlib import closing

from folkways.engine.logic.backend import Loaded
from folkways.engine.logic.errors import RuleError, host_failure
from folkways.engine.logic.explain.enums import enum_hints
from folkways.engine.logic.explain.explanation import Explanation
from folkways.engine.logic.explain.misses import Misses
from folkways.engine.logic.explain.proofs import Proofs
from folkways.engine.logic.explain.search import Search
from folkways.engine.logic.explain.tree import Step
from folkways.engine.logic.explain.wording import Wording
from folkways.engine.logic.ids import Ids
from folkways.engine.logic.limits import stack_room
from folkways.engine.logic.program import Goal, Row

__all__ = ["Explanation", "Step", "why", "why_not"]

_FRAMES_PER_PREDICATE = 12
_FRAMES_FOR_MISSES = 5_000
_GOALS_REMEMBERED = 64


def why(loaded: Loaded, goal: Goal, values: Row, ids: Ids) -> Explanation:
    return _explain(loaded, goal, values, ids, expected=True)


def why_not(loaded: Loaded, goal: Goal, values: Row, ids: Ids) -> Explanation:
    return _explain(loaded, goal, values, ids, expected=False)


def _explain(loaded: Loaded, goal: Goal, values: Row, ids: Ids, expected: bool) -> Explanation:
    rule, order = goal.rule, loaded.program.values.order
    answers = list(_prepared(loaded, goal)(*values))
    bindings = dict(zip(goal.given, values, strict=True))
    search, wording = Search(loaded, rule), Wording(loaded.program, rule, ids.within(rule))
    proofs = Proofs(search, wording)
    frames = _FRAMES_PER_PREDICATE * loaded.program.depth + _FRAMES_FOR_MISSES
    with closing(search), stack_room(frames):
        try:
            if answers:
                search.charge_for_ordering(answers, rule)
                bindings.update(zip(goal.columns, min(answers, key=order), strict=True))
                steps = proofs.of_goal(rule, bindings)
            else:
                steps = Misses(search, wording, proofs).of_goal(rule, bindings)
            text = wording.conditions(rule.body, bindings)
            hints = () if answers and expected else enum_hints(search, rule)
        except RuleError:
            raise
        except Exception as error:  # from hashing, ordering or naming one of the game's objects
            raise host_failure(rule.span, rule.name, None, error) from error
    return Explanation(text, len(answers), expected, bindings, steps, ids.voice, hints)


def _prepared(loaded: Loaded, goal: Goal) -> Callable[..., Iterable[Row]]:
    recent: dict[Goal, Callable[..., Iterable[Row]]] = loaded.memo.setdefault("goals", {})
    if goal not in recent:
        if len(recent) >= _GOALS_REMEMBERED:
            del recent[next(iter(recent))]
        recent[goal] = loaded.backend.prepare([goal.rule], len(goal.given))
    return recent[goal]
