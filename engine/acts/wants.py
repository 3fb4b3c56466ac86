"""What someone might do on their turn, and the draw among it."""

from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import fsum
from typing import Any, Generic

from folkways.engine.actions import actions_in_head
from folkways.engine.acts.chronicler import Chronicler
from folkways.engine.acts.kinds import Kinds
from folkways.engine.acts.membership import was_removed
from folkways.engine.acts.offers import has_weight, offers_for
from folkways.engine.acts.reasons import sentence_of
from folkways.engine.acts.scaling import WantScaling
from folkways.engine.amounts import LARGEST
from folkways.engine.generics import MaybeNone, P_co
from folkways.engine.logic import Origin, Rulebook
from folkways.engine.logic.evidence import evidence_for
from folkways.engine.logic.rulebook import find_predicate
from folkways.engine.questions import Question, Row
from folkways.engine.schema import IDLE, NOBODY
from folkways.engine.state.events import Details, Plan
from folkways.engine.state.store import State
from folkways.engine.streams import draw, stream_seed
from folkways.engine.text.phrases import WEIGHED

_NO_TARGET = -1
_DETAILS = 5
"""Where they start in an answer, after its origin and the four arguments of `wants`."""
_USUAL = Plan("", None)[4:]
"""The fields of a plan after its details."""

Want = tuple[str, int]
"""An action, and its target's number. Those who are not members yet come after all who are."""


@dataclass(frozen=True, slots=True)
class Option(Generic[P_co]):
    """Something that a person might do today. Their chance of it goes by `weight`."""

    action: str
    target: P_co | MaybeNone
    details: Mapping[str, Hashable]
    weight: float
    reasons: tuple[str, ...]
    """A line for each row that adds to the weight, and then one for each factor that scales it."""

    def __str__(self) -> str:
        details = ", ".join(f"{key} = {value}" for key, value in self.details.items())
        deed = self.action if self.target is None else f"{self.action} {self.target}"
        return f"{deed}{f' with {details}' * bool(details)}: {self.weight:g}"


class Wants:
    def __init__(
        self, state: State, book: Rulebook, kinds: Kinds, chronicler: Chronicler, *, closed: bool
    ) -> None:
        self._chronicler = chronicler
        self._state, self._book, self._kinds, self._closed = state, book, kinds, closed
        self._wants = Question(book, "wants", by_rule=True, only=has_weight)
        self._scaling = WantScaling(book)
        self._loaded: object = None
        self._scales = self._detailed = False
        """Whether the `_loaded` rules scale any want, and whether they give details to any."""
        self._scalers: dict[str, Callable[[Row], Any] | None] = {}
        self._bare: dict[str, bool] = {}
        """By action, under those rules: whether no want of it has details or grounds."""

    def warm_up(self) -> None:
        offers_for(self._book.loaded).compiled()

    def choose(self, person: Hashable, chance: float) -> Plan | None:
        """Draws among the wants whose sums are above 0. `chance` is from 0 up to 1."""
        if self._loaded is not self._book.loaded:
            self._follow_rules()
        viewpoint, grounded = self._state.viewpoint, self._state.chronicle.paused_at is None
        outer = viewpoint.person
        if viewpoint.secrets or viewpoint.recorded:  # `matters`, without the call.
            viewpoint.person = person
        try:
            rows = self._wants.ask_plainly(person)
            totals, strangers = self._totals(person, rows)
            if self._scales:
                self._scale(person, totals, strangers)
            want = _drawn(totals, chance)
            if want is None or want[0] == IDLE:
                return None
            action, target = want[0], self._target(want[1], strangers)
            if not (grounded or self._detailed) or self._is_bare(action):
                rows = []
            else:
                rows = [row for row in rows if row[2] == action and row[3] == target]
                rows += offers_for(self._book.loaded).rows(person, action, target)
        finally:
            viewpoint.person = outer
        details = self._details(person, want, rows) if rows else ()
        fields = (action, person, None if want[1] == _NO_TARGET else target, details)
        plan = tuple.__new__(Plan, fields + _USUAL)  # Skips the constructor's Python frame.
        return self._grounded(plan, rows) if grounded and rows else plan

    def options(self, person: Hashable, *, ruled_out: bool = False) -> list[Option]:
        """The heaviest first. With `ruled_out`, those whose weight is 0 or less are listed too."""
        order, derived = self._book.program.values.order, self._worded.ask(person)
        rows = _without_words(derived)
        totals, strangers = self._totals(person, rows)
        lines: dict[Row, dict[Row, str]] = {}
        for row, origin, values in sorted(
            derived, key=lambda each: (each[1].index, order((*each[0], *each[2])))
        ):
            reason = sentence_of(self._book, origin, values)
            line = self._book.voice.say(WEIGHED, amount=f"{float(row[3]):+g}", reason=reason)
            distinct = (origin.index, origin.line, row[3], *values[len(origin.names) :])
            lines.setdefault(row[1:3], {}).setdefault(distinct, line)
        options = []
        for want, total in sorted(totals.items()):
            action, target = want[0], self._target(want[1], strangers)
            weight, factors = (
                self._scaling.scale(total, person, action, target) if total > 0 else (0, [])
            )
            if weight > 0 or ruled_out:
                own = [row for row in rows if row[2] == action and row[3] == target]
                details = dict(self._details(person, want, own))
                weight = int(weight) if weight == int(weight) else float(weight)
                reasons = (*lines[action, target].values(), *map(self._book.voice.term, factors))
                target = None if want[1] == _NO_TARGET else target
                options.append(Option(action, target, details, weight, reasons))
        return sorted(options, key=lambda each: -each.weight)

    @cached_property
    def _worded(self) -> Question:
        return Question(self._book, "wants", worded=True)

    def _follow_rules(self) -> None:
        self._loaded, self._scales = self._book.loaded, self._scaling.question.defined
        self._detailed = any(e.details and e.name == "wants" for e in self._book.program.rules)
        self._scalers, self._bare = {}, {}

    def _is_bare(self, action: str) -> bool:
        if action not in self._bare:
            program, evidence = self._book.program, evidence_for(self._book.loaded)
            predicate = find_predicate(program, "wants", 4)
            self._bare[action] = not any(
                evidence.may_find_any(rule, 1, action)
                or (rule.details and action in (actions_in_head(program, rule) or (action,)))
                for rule in (predicate.rules if predicate else ())
            )
        return self._bare[action]

    def _scale(self, person: Hashable, totals: dict[Want, Any], strangers: list[Hashable]) -> None:
        scalers, members = self._scalers, self._state.people.members
        for (action, number), weight in totals.items():
            if action not in scalers:
                scalers[action] = self._scaling.for_action(action)
            if weight > 0 and (find := scalers[action]):
                usual = number >= 0 and not strangers
                target = members[number] if usual else self._target(number, strangers)
                if found := find((person, action, target)):
                    totals[action, number] = self._scaling.scaled(weight, found)

    def _totals(self, person: Hashable, rows: list[Row]) -> tuple[dict[Want, Any], list[Hashable]]:
        """The wants added up by action and target, and the targets who are not members."""
        question, people = self._wants, self._state.people
        number_of, away = people.numbers.get, people.away
        totals: dict[Want, Any] = {}
        strangers: list[Hashable] = []
        for row in rows:
            action, target, weight = row[2], row[3], row[4]
            if target in away:
                continue
            if type(action) is not str:
                action = question.word((person, action, target, weight), 1)
            if type(weight) is not int or abs(weight) > LARGEST:
                weight = question.number((person, action, target, weight), 3)
            if (number := number_of(target)) is None:
                if target == NOBODY:
                    number = _NO_TARGET
                elif was_removed(target, self._state, self._book):
                    continue
                else:
                    strangers = strangers or self._strangers(rows)
                    number = len(people.members) + strangers.index(target)
            want = (action, number)
            if want in totals:
                before = totals[want]
                whole = type(before) is int and type(weight) is int
                # Fractions add up exactly, whatever the order of the rows or the version of Python.
                weight = before + weight if whole else Fraction(before) + Fraction(weight)
            totals[want] = weight
        return totals, strangers

    def _target(self, number: int, strangers: list[Hashable]) -> Any:
        """That of a want, as rules see it."""
        members = self._state.people.members
        if strangers and number >= len(members):
            return strangers[number - len(members)]
        return NOBODY if number == _NO_TARGET else members[number]

    def _details(self, person: Hashable, want: Want, rows: list[Row]) -> Details:
        """Those of one of the want's rows, drawn by weight; evenly, if all with details weigh 0."""
        offers = [row for row in rows if row[0].details and row[4] >= 0]
        if not offers:
            return ()
        chosen = offers[0] if len(offers) == 1 else self._draw(person, want, offers)
        return self._kinds.details(chosen[0], chosen[_DETAILS : _DETAILS + len(chosen[0].details)])

    def _draw(self, person: Hashable, want: Want, offers: list[Row]) -> Row:
        order = self._book.program.values.order
        offers.sort(key=lambda row: (row[0].index, order(row[4:])))
        weights = [Fraction(float(row[4])) for row in offers]
        weights = weights if any(weights) else [Fraction(1)] * len(offers)
        luck = stream_seed(self._state.luck, *want)
        left = sum(weights) * Fraction(
            draw(luck, self._state.people.numbers.get(person, -1)), 2**32
        )
        return next(
            row for row, weight in zip(offers, weights, strict=True) if (left := left - weight) < 0
        )

    def _grounded(self, plan: Plan, rows: list[Row]) -> Plan:
        """A row with details other than the plan's was a want of something else."""
        derivations = []
        for row in rows:
            origin = row[0]
            if not (row[4] > 0 and self._chronicler.may_have_grounds(origin, plan.action)):
                continue
            end = _DETAILS + len(origin.details)
            if not origin.details or self._kinds.details(origin, row[_DETAILS:end]) == plan.details:
                derivations.append((origin, row[1:end]))
        grounds = self._chronicler.grounds(derivations, plan.actor) if derivations else ()
        return plan._replace(grounds=grounds) if grounds else plan

    def _strangers(self, rows: list[Row]) -> list[Hashable]:
        """The targets who are not members, in order. In a closed society, that is a fault."""
        numbers = self._state.people.numbers
        found = [row[1:_DETAILS] for row in rows if row[3] not in numbers and row[3] != NOBODY]
        for row in found if self._closed else ():
            if self._wants.number(row, 3) > 0 and not was_removed(row[2], self._state, self._book):
                raise self._wants.fault(row, 2, "a person or `nobody`")
        return sorted({row[2] for row in found}, key=self._book.program.values.order)


def _drawn(totals: dict[Want, Any], chance: float) -> Want | None:
    """The want on which the draw falls, among those above 0."""
    weights = totals.values()
    whole = sum(weights)
    if type(whole) is not int or not whole or min(weights) < 0:
        whole = _positive_sum(weights)
    left = chance * whole
    for want in sorted(totals):
        if (weight := totals[want]) > 0 and (left := left - weight) < 0:
            return want
    return None


def _positive_sum(weights: Collection[Any]) -> float:
    """Of those above 0. It is rounded once, from the exact sum."""
    counted = [each for each in weights if each > 0]
    if Fraction not in map(type, counted) and max(counted, default=0) <= LARGEST:
        return fsum(counted)
    return float(sum(map(Fraction, counted)))


def _without_words(derived: list[tuple[Row, Origin, Row]]) -> list[Row]:
    """The rows that `choose` would be given, from those that have their sentences' values."""
    rows = {(origin, *row, *values[len(origin.names) :]): None for row, origin, values in derived}
    width = max(map(len, rows), default=0)
    return [(*row, *[0] * (width - len(row))) for row in rows]
