"""Works out how to ask one rule by itself: which variables it must be given, and their values.

A rule that the engine asks is asked as the engine would: of each event, or of each person.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from folkways.engine import Society
from folkways.engine.actions import actions_of
from folkways.engine.domains import domains_of, kinds
from folkways.engine.logic.program import Conditions, Predicate, Row, Rule, names, variables
from folkways.engine.logic.syntax import Var
from folkways.engine.logic.unanswerable import Stuck
from folkways.engine.schema import NOBODY, QUESTIONS, Kind, Signature
from folkways.tools.console.subject import Subject
from folkways.tools.diff.arguments import Arguments, Axis, axis_for, values_wanted
from folkways.tools.text import counted

MOST_CASES = 50_000
_WORDS_LISTED = 4


@dataclass(frozen=True, slots=True)
class Inquiry:
    """An answer is a value for each of the `given` variables, and then for each `free` one.

    `cases` are the values to give, and `scope` says so, as in "asked of 40 people". `minds`
    hold those by whose beliefs the engine answers. `event` is the variable for the event, if the
    rule is asked of each. If it `is_sample`, the cases are not all that there could be.
    """

    society: Society
    rule: Rule
    given: tuple[str, ...]
    free: tuple[str, ...]
    cases: Arguments
    scope: str = ""
    minds: tuple[str, ...] = ()
    event: str | None = None
    is_sample: bool = False

    @property
    def columns(self) -> tuple[str, ...]:
        return *self.given, *self.free

    def asking(self, columns: Sequence[str], body: Conditions | None = None) -> Rule:
        """The rule with these variables for a head, and perhaps with another body."""
        head = tuple(Var(name, self.rule.span) for name in columns)
        return Rule(self.rule.name, head, self.rule.body if body is None else body, self.rule.span)

    def believer(self, values: Row) -> Any:
        """By whose beliefs to ask, given the first values of an answer. None is the truth."""
        known = dict(zip(self.columns, values, strict=False))
        return known.get(self.minds[0]) if self.minds else None

    def in_slices(self) -> "Inquiry | None":
        """The same answers, asked for one value of a variable at a time, if one allows it."""
        view, domains = self.society.view, domains_of(self.society.rules.program)
        scope = domains.scope(self.rule.body)
        listed: dict[Kind, Iterable[Any]] = {
            Kind.PERSON: [*view.members, NOBODY],
            Kind.EVENT: sorted({*view.events, *view.entries}),
        }
        for name in () if self.given else self.free:
            if name in scope and (sorts := kinds(scope[name])) <= listed.keys():
                values = [*(scope[name] - sorts), *(each for s in sorts for each in listed[s])]
                cases = Arguments((Axis((0,), [(each,) for each in dict.fromkeys(values)]),))
                free = tuple(each for each in self.free if each != name)
                return replace(self, given=(name,), free=free, cases=cases)
        return None


def inquiry_for(
    society: Society, predicate: Predicate, rule: Rule, *, strangers: bool = False
) -> Inquiry:
    """A wildcard in the head is no part of an answer, since any value will do for it.

    Where a town has too many pairs to try, they are those who know each other, or with `strangers`
    a sample of all.
    """
    mentioned = {name for condition in rule.body for name in variables(condition)}
    outputs = names([*rule.head, *(operand for _, operand in rule.details)])
    columns = [name for name in dict.fromkeys(outputs) if name in mentioned]
    at = {n: v.name for n, v in enumerate(rule.head) if isinstance(v, Var) and v.name in mentioned}
    question = _question(predicate)
    sorts: dict[int, Kind] = {0: Kind.EVENT} if rule.change else {}
    if question:
        sorts = {place: question.kinds[place] for place in question.given}
    sorts = {place: kind for place, kind in sorts.items() if place in at}

    # The engine goes through the events or the people, though the rule might list them itself.
    is_about_event = sorts.get(0) is Kind.EVENT
    in_turn = is_about_event or (question and (question.of_everyone or question.minds))
    kept = [at[place] for place in sorts][: 1 if in_turn else 0]
    given = _least_given(society, rule, columns, kept, [at[place] for place in sorts])
    places = {name: place for place, name in reversed(at.items()) if name in given}

    versions = [(Subject(society), replace(predicate, rules=(rule,)))]
    wanted = {
        place: {sorts[place]} if place in sorts else values_wanted(versions, place)
        for place in sorted(places.values())
    }
    axes = [_events(society, rule)] if is_about_event else []
    people = [place for place, each in wanted.items() if Kind.PERSON in each]
    axes += _people(society, rule, people, strangers)
    others = [place for place in wanted if not any(place in axis.places for axis in axes)]
    for place in others:
        axis = axis_for(society, versions, place, wanted[place])
        axes.append(replace(axis, limit=f"{at[place]} as {_some(axis, society.rules.label)}"))
    cases = Arguments(tuple(axes))
    given = [at[place] for place in cases.places]
    return Inquiry(
        society,
        rule,
        tuple(given),
        tuple(name for name in columns if name not in given),
        cases,
        _scope(axes, is_about_event),
        tuple(at[place] for place in (question.minds if question else ()) if place in at),
        at[0] if is_about_event else None,
        bool(others) or any(len(axis.places) > 1 for axis in axes),
    )


def _question(predicate: Predicate) -> Signature | None:
    """What the engine asks this predicate, unless it only shares the name of a question."""
    question = QUESTIONS.get(predicate.name)
    fits = question and question.arity == predicate.arity
    return question if question and fits and (predicate.shipped or not question.module) else None


def _least_given(
    society: Society, rule: Rule, columns: list[str], kept: list[str], usual: list[str]
) -> list[str]:
    """The `kept` columns, and those that the rule cannot do without. It prefers the `usual`."""
    planner = society.rules.planner
    given = [name for name in columns if name in names(rule.head)]
    with planner.one_task():
        for name in sorted(given, key=lambda name: (name in usual, -columns.index(name))):
            fewer = [each for each in given if each != name]
            plan = planner.order(rule.body, frozenset(fewer), columns)
            if name not in kept and not isinstance(plan, Stuck):
                given = fewer
    return given


def _people(society: Society, rule: Rule, places: list[int], strangers: bool) -> list[Axis]:
    """Axes of the living for these places, each with its `limit` in words."""
    players = () if rule.name == "wants" else society.players  # They take no turns.
    living = [*society.people, *(each for each in players if each not in society.view.died)]
    everyone, words = [(each,) for each in living], counted(len(living), "person", "people")
    axes = [Axis((place,), everyone, words) for place in places]
    if len(places) < 2:
        return axes
    if strangers or len(living) ** 2 <= MOST_CASES:
        return [
            replace(axes[0], limit=f"pairs among {words}"),
            replace(axes[1], limit=""),
            *axes[2:],
        ]
    alive = set(living)
    pairs = [pair for pair in society.view.pairs() if alive.issuperset(pair)]
    words = f"{counted(len(pairs), 'pair')} who know each other"
    return [Axis(tuple(places[:2]), pairs, words), *axes[2:]]


def _events(society: Society, rule: Rule) -> Axis:
    actions, events = actions_of(society.rules.program, rule), society.view.events
    rows = [(n,) for n in sorted(events) if actions is None or events[n].action in actions]
    *first, last = sorted(map(str, actions or ())) or [""]
    words = f"{', '.join(first)} or {last}" if first else last
    one, many = f"{words} event".strip(), f"{words} events".strip()
    if len(first) >= _WORDS_LISTED:
        one, many = "event of its actions", "events of its actions"
    listed = counted(len(rows), f"remembered {one}", f"remembered {many}")
    return Axis((0,), rows, listed if rows else f"the save remembers no {one}")


def _scope(axes: list[Axis], is_about_event: bool) -> str:
    if is_about_event and not axes[0].values:
        return axes[0].limit
    return f"asked of {', and '.join(axis.limit for axis in axes if axis.limit)}" if axes else ""


def _some(axis: Axis, label: Callable[[Any], str]) -> str:
    if len(axis.values) > 2 * _WORDS_LISTED:
        return f"each of {len(axis.values):,} values"
    return ", ".join(label(value) for (value,) in axis.values) or "nothing"
