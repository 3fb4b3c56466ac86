"""Where a test's steps take place: bare rules and facts, or, once people act, a real society."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from textwrap import indent
from typing import TYPE_CHECKING, Any

from folkways.engine.errors import InputError
from folkways.engine.logic import Primitives, Rulebook, RuleError
from folkways.engine.logic.cast import member
from folkways.engine.logic.effects import ENGINE
from folkways.engine.logic.link import APART
from folkways.engine.logic.source import Span
from folkways.engine.logic.states import Host
from folkways.engine.logic.syntax import Block, CastId, Fact, Shape
from folkways.engine.schema import PRIMITIVES
from folkways.tools.testing.expectations import Unmet, check
from folkways.tools.testing.history import check_record
from folkways.tools.testing.steps import (
    Act,
    Expect,
    Force,
    Given,
    Link,
    Recorded,
    Step,
    Wait,
    needs_society,
)
from folkways.tools.testing.suite import Suite
from folkways.tools.testing.troupe import CastMember

if TYPE_CHECKING:
    from folkways.tools.testing.venue import Venue

_REASONS_SHOWN = 10
_OWN_PREDICATE = (
    "A `{0.name}` that this file gives is its own predicate, which no effect changes. "
    "To give the engine's, add `#include {0.module}.`"
)
_ALWAYS_IN_A_SOCIETY = ("valence", "favours", "player", "died", "today")
_CHANGED_BY = {
    "person": ("person",),
    "trait": ("trait",),
    "role": ("role", "person"),
    "spouse": ("spouse", "link"),
    "link": ("spouse", "link"),
    "history": ("history",),
}
"""The relations whose effects can end a row of each."""


@dataclass(frozen=True, slots=True)
class Rig:
    """What the test run supplies. `watch` is shown each rulebook, for coverage."""

    backend: str
    primitives: Primitives
    objects: Mapping[str, Any]
    watch: Callable[[Rulebook], None]
    full: bool
    budget: int | None = None
    explains: bool = True
    """Whether a failure says why, which can take longer than the test did."""
    is_vetted: bool = False
    """Whether the rules are known to load, and to answer the engine's questions."""


def run_test(suite: Suite, test: Block, rig: Rig) -> None:
    """Raises Unmet at the first expectation that fails, or RuleError at a fault."""
    steps = suite.steps(test)
    stage = _Stage(suite, steps, rig)
    for step in steps:
        try:
            stage.play(step)
        except InputError as error:
            raise RuleError.at(step.span, str(error)) from error
        except Unmet as unmet:
            unmet.add(*stage.notes())
            raise


class _Stage:
    """The rules are loaded when first needed, and again only after further facts."""

    def __init__(self, suite: Suite, steps: list[Step], rig: Rig) -> None:
        self._rig, self._names = rig, suite.names
        self._bundle = suite.bundle(steps, rig.primitives)
        self._taken = suite.names.own | {each.name for each in rig.primitives}
        self._asks = suite.options_asked(steps, rig.primitives)
        self._troupe, self._members = suite.cast(steps)
        self._cast = self._troupe.by_id if self._troupe else None
        self._live = needs_society(steps)
        self._has_venue = self._live or self._needs_keeping(steps)
        self._start = steps[0].span
        self._sheet = list(self._troupe.attributes(self._members)) if self._troupe else []
        self._facts: dict[tuple[Any, ...], Fact] = {
            (fact.name, 2, fact.row[0]): fact for fact in self._sheet
        }
        self._people: dict[Any, Span] = {}
        self._forced: dict[str, Any] = {}
        self._opening: list[Given] | None = []
        """Until the founding, the givens that must still hold after it."""
        self._loaded: list[Fact] | None = None
        self._book: Rulebook | None = None
        self._made: Venue | None = None

    def play(self, step: Step) -> None:
        match step:
            case Given():
                self._give(step)
            case Force():
                self._forced[step.draw] = self._meaning(step.outcome)
                if self._live:  # Triggers keep their answers until a reload.
                    self._loaded = None
            case Link():
                who, toward = map(self._meaning, step.people)
                self._venue().society.link(who, toward, step.type)
            case Act():
                self._act(step)
            case Wait():
                self._founded().society.advance(step.days)
            case Expect():
                day = self._founded().society.day if self._has_venue else 0
                when = f" on day {day}" if day else ""
                if self._made:
                    self._made.options.asked.clear()
                check(step, self._rules(), when=when, **self._checking)
            case Recorded():
                town = self._founded().society
                when = f" on day {town.day}" if town.day else ""
                check_record(step, town, when=when, **self._checking)

    def notes(self) -> list[str]:
        """What else may explain a failure: the options asked about, and the impossible effects."""
        hints = [_OWN_PREDICATE.format(PRIMITIVES[name]) for name in self._names.hidden]
        if self._made is None:
            return hints
        reasons = list(self._made.left_out)
        if (more := len(reasons) - _REASONS_SHOWN) > 0:
            reasons[:more] = [f"... {more:,} earlier ones"]
        left_out = "effects left out:\n" + indent("\n".join(reasons), "  ") if reasons else ""
        return [each for each in (self._made.options.text(), left_out, *hints) if each]

    @property
    def _checking(self) -> dict[str, Any]:
        return {"full": self._rig.full, "explains": self._rig.explains, "meaning": self._meaning}

    def _needs_keeping(self, steps: list[Step]) -> bool:
        """Whether a test on the rules alone has things that only a society can keep."""
        givens = [step for step in steps if isinstance(step, Given)]
        return bool(
            self._names.states or self._names.changed or self._members or self._asks
        ) or any(step.days or self._is_stock(step.fact) for step in givens)

    def _is_stock(self, fact: Fact) -> bool:
        return self._names.key(fact.name, fact.span.source) == "stock" + APART

    def _meaning(self, value: Any) -> Any:
        if type(value) is CastId:
            value = member(value, self._start, self._cast, [])
        return self._rig.objects.get(value, value)

    def _meet(self, fact: Fact) -> None:
        for person in self._names.people_in(fact):
            self._people.setdefault(self._meaning(person), fact.span)

    def _give(self, step: Given) -> None:
        name, span = step.fact.name, step.fact.span
        self._meet(step.fact)
        row = tuple(map(self._meaning, step.fact.row))
        standard, shape = name not in self._taken, self._names.shape_of(step.fact)
        if shape:
            self._give_state(step, shape, row)
        elif not (self._is_kept(step, row) and self._venue().givens.set(name, row, step.days)):
            if step.days:
                raise InputError("only a fact about the living can be given for some days")
            one_value = step.is_value or (standard and name in ("valence", "favours", "today"))
            if self._facts.get(key := (name, len(row), *row[:-1])) in self._sheet or one_value:
                self._facts[key] = Fact(name, row, span)
            else:
                self._facts[name, len(row), *row] = Fact(name, row, span)
            if standard and not self._live and (name, len(row)) == ("valence", 3):
                self._facts.setdefault(("knows", 2, *row[:2]), Fact("knows", row[:2], span))
            return
        if self._opening is not None and (shape or name in ("role", "stock")):
            self._opening.append(step)

    def _give_state(self, step: Given, shape: Shape, row: tuple[Any, ...]) -> None:
        venue = self._venue()
        if step.denied:
            venue.society.facts.remove(step.fact.name, *row)
            return
        events = [value for kind, value in zip(shape.kinds, row, strict=True) if kind == "event"]
        for fact in self._facts.values() if events and not self._live else ():
            if (fact.name, len(fact.row)) == ("event", 5) and fact.row[0] in events:
                venue.givens.record_event(fact.row)
        venue.givens.set_row(step.fact.name, row, step.days)

    def _is_kept(self, step: Given, row: tuple[Any, ...]) -> bool:
        """Whether a fact that is no state belongs in the society, and not in a list."""
        name = step.fact.name
        if self._is_stock(step.fact):
            return True
        if not self._has_venue or name in self._taken:
            return False
        can_end = any(each + ENGINE in self._names.changed for each in _CHANGED_BY.get(name, ()))
        if step.days or (self._live and (can_end or name in _ALWAYS_IN_A_SOCIETY)):
            return True
        match name, row:
            case "role", (who, _):
                return can_end or type(who) is CastMember
            case (("valence" | "favours"), (who, toward, _)):
                return self._venue().parts.state.relationships.get(who, toward) is not None
        return False

    def _act(self, step: Act) -> None:
        for key, value in step.details.items():
            self._meet(Fact("detail", (0, key, value), step.span))
        people = list(map(self._meaning, step.people))
        if people[1:] == ["nobody"]:
            del people[1]
        self._people |= {person: step.span for person in people if person not in self._people}
        details = {key: self._meaning(value) for key, value in step.details.items()}
        town, refusal = self._founded().society, f"cannot {step.action}: "
        try:
            town.act(step.action, *people, **details)
        except InputError as error:
            if not (step.prevented and str(error).startswith(refusal)):
                raise
            if step.because not in (reason := str(error).removeprefix(refusal)):
                raise Unmet(step.span, f"this is prevented for another reason: {reason}") from None
        else:
            if step.prevented:
                raise Unmet(step.span, "expected this to be prevented, but it happened")

    def _founded(self) -> "Venue":
        """The `founding` rules see the steps so far, and cannot undo what those gave."""
        venue = self._venue()
        if (opening := self._opening) is not None:
            self._opening = None
            venue.found()
            for step in opening:
                self._give(step)
        return venue

    def _venue(self) -> "Venue":
        self._rules()
        assert self._made is not None
        return self._made

    def _rules(self) -> Rulebook:
        if self._book is None:
            self._load()
        assert self._book is not None
        if self._made is not None:
            for person in self._people:
                if person not in self._made.society.view.numbers:
                    self._made.society.add(person)
        facts = self._listed()
        if self._loaded is None or _rows(facts) != _rows(self._loaded):
            self._book.reload(bundle=self._bundle, given=facts)
        self._loaded = facts
        genders = (each.row for each in facts if (each.name, len(each.row)) == ("gender", 2))
        self._book.voice.genders = {row[0]: row[1] for row in genders}
        return self._book

    def _load(self) -> None:
        rig = self._rig
        options: dict[str, Any] = {
            "primitives": rig.primitives,
            "backend": rig.backend,
            "budget": rig.budget,
        }
        has_triggers = self._live and self._names.opens("triggers")
        self._loaded = facts = self._sheet if has_triggers else self._listed()
        if self._has_venue:
            from folkways.tools.testing.venue import Venue

            options |= {"cast": self._cast, "forced": self._forced, "asks": self._asks}
            options["is_vetted"] = rig.is_vetted
            self._made = Venue(self._bundle, facts, live=self._live, **options)
            self._book = self._made.society.rules
        else:
            host = Host(cast=self._cast, forced=self._forced, is_vetted=rig.is_vetted)
            self._book = Rulebook(self._bundle, standalone=True, given=facts, host=host, **options)
        if rig.objects:
            self._book.constants = lambda constant: self._meaning(constant.value)
        rig.watch(self._book)
        if venue := self._made:
            if self._troupe:
                self._troupe.seat(self._members, venue.society)
            venue.write_starting_facts()
            if self._troupe:
                self._troupe.tie(self._members, venue.society)
            if has_triggers:
                forced = self._forced.copy()
                self._forced.clear()
                venue.see_triggers()
                self._forced.update(forced)

    def _listed(self) -> list[Fact]:
        return [*self._facts.values(), *([] if self._live else self._implied())]

    def _implied(self) -> list[Fact]:
        """What a society would supply: its living people, and day 0."""
        given, people = self._facts.values(), dict(self._people)
        gone = {fact.row[0] for fact in given if fact.name == "died" and fact.row}
        if self._made:
            kept = self._made.parts.state.people
            people |= {who: self._start for who in kept.living if who not in people}
            gone.update(kept.gone)
        facts = [Fact("person", (who,), at) for who, at in people.items() if who not in gone]
        if all(fact.name != "today" for fact in given):
            facts.append(Fact("today", (0,), self._start))
        return [fact for fact in facts if fact.name not in self._taken]


def _rows(facts: list[Fact]) -> list[tuple[str, tuple[Any, ...]]]:
    return [(fact.name, fact.row) for fact in facts]
