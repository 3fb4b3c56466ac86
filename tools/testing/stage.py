"""Where a test's steps take place: bare rules and facts, or, once people act, a real society."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from folkways.engine.errors import InputError
from folkways.engine.logic import Primitives, Rulebook, RuleError
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Block, Fact
from folkways.tools.testing.expectations import Unmet, check
from folkways.tools.testing.steps import Act, Expect, Given, Link, Step, Wait, needs_society
from folkways.tools.testing.suite import Suite

if TYPE_CHECKING:
    from folkways.engine.society import Society


@dataclass(frozen=True, slots=True)
class Rig:
    """What the test run supplies. `watch` is shown each rulebook, for coverage."""

    backend: str
    primitives: Primitives
    objects: Mapping[str, Any]
    watch: Callable[[Rulebook], None]
    full: bool


def run_test(suite: Suite, test: Block, rig: Rig) -> None:
    """Raises Unmet at the first expectation that fails, or RuleError at a fault."""
    steps = suite.steps(test)
    stage = _Stage(suite, steps, rig)
    for step in steps:
        try:
            stage.play(step)
        except InputError as error:
            raise RuleError.at(step.span, str(error)) from error


class _Stage:
    """The rules are loaded when first needed, and again only after further facts."""

    def __init__(self, suite: Suite, steps: list[Step], rig: Rig) -> None:
        self._rig, self._names = rig, suite.names
        self._bundle = suite.bundle(steps, rig.primitives)
        self._taken = suite.names.own | {each.name for each in rig.primitives}
        self._live = needs_society(steps)
        self._start = steps[0].span
        self._facts: dict[tuple[Any, ...], Fact] = {}
        self._people: dict[Any, Span] = {}
        self._loaded: list[Fact] = []
        self._book: Rulebook | None = None
        self._society: Society | None = None

    def play(self, step: Step) -> None:
        match step:
            case Given():
                self._give(step)
            case Link():
                who, toward = map(self._meaning, step.people)
                self._town().link(who, toward, step.type)
            case Act():
                self._act(step)
            case Wait():
                self._town().advance(step.days)
            case Expect():
                day = self._town().day if self._live else 0
                when = f" on day {day}" if day else ""
                check(step, self._rules(), when=when, full=self._rig.full, meaning=self._meaning)

    def _meaning(self, value: Any) -> Any:
        return self._rig.objects.get(value, value)

    def _meet(self, name: str, row: tuple[Any, ...], span: Span) -> None:
        for person in self._names.people_in(name, row):
            self._people.setdefault(self._meaning(person), span)

    def _give(self, step: Given) -> None:
        name, span = step.fact.name, step.fact.span
        self._meet(name, step.fact.row, span)
        row = tuple(map(self._meaning, step.fact.row))
        standard = name not in self._taken
        if self._live and standard and self._set_in_society(name, row):
            return
        one_value = step.is_value or (standard and name in ("valence", "favours", "today"))
        self._facts[name, len(row), *(row[:-1] if one_value else row)] = Fact(name, row, span)
        if standard and not self._live and (name, len(row)) == ("valence", 3):
            self._facts.setdefault(("knows", 2, *row[:2]), Fact("knows", row[:2], span))

    def _set_in_society(self, name: str, row: tuple[Any, ...]) -> bool:
        """Makes a fact true of the society itself, where a listed one would contradict it."""
        from folkways.engine.acts.effects import Die, Join, SpendFavours

        match name, row:
            case "valence", (who, toward, int(value) | float(value)):
                town = self._town()
                if not town.opinion(who, toward).known:
                    town.add_history(who, toward, value, "given", norm="given")
                # A relationship that has only just begun may have buffs to make up for.
                if change := value - town.opinion(who, toward).valence:
                    town.add_history(who, toward, change, "given", norm="given")
            case "favours", (who, toward, int(count)):
                opinion = self._town().opinion(who, toward)
                if not opinion.known:
                    raise InputError("favours need a relationship: give a valence or link first")
                self._parts.apply([SpendFavours(who, toward, opinion.favours - count)])
            case "player", (who,):
                self._town().add(who, player=True)
            case "died", (who, int(day)):
                if who not in self._town().view.died:
                    self._parts.apply([Join(who), Die(who)])
                self._parts.state.people.die(who, day)
            case "today", (_,):
                raise InputError("a society keeps its own calendar, from day 0: use `wait`")
            case _:
                return False
        return True

    def _act(self, step: Act) -> None:
        for key, value in step.details.items():
            self._meet("detail", (0, key, value), step.span)
        people = list(map(self._meaning, step.people))
        if people[1:] == ["nobody"]:
            del people[1]
        self._people |= {person: step.span for person in people if person not in self._people}
        details = {key: self._meaning(value) for key, value in step.details.items()}
        town, refusal = self._town(), f"cannot {step.action}: "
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

    def _town(self) -> "Society":
        self._rules()
        assert self._society is not None
        return self._society

    def _rules(self) -> Rulebook:
        facts = [*self._facts.values(), *([] if self._live else self._implied())]
        if self._book is None:
            self._book = self._load(facts)
            if self._rig.objects:
                self._book.constants = lambda constant: self._meaning(constant.value)
            self._rig.watch(self._book)
        elif [(f.name, f.row) for f in facts] != [(f.name, f.row) for f in self._loaded]:
            self._book.reload(bundle=self._bundle, given=facts)
        self._loaded = facts
        if self._society is not None:
            for person in self._people:
                if person not in self._society.view.numbers:
                    self._society.add(person)
        return self._book

    def _load(self, facts: list[Fact]) -> Rulebook:
        rig = self._rig
        options: dict[str, Any] = {"primitives": rig.primitives, "backend": rig.backend}
        if not self._live:
            return Rulebook(self._bundle, standalone=True, given=facts, **options)
        from folkways.engine.game_code import GameCode
        from folkways.worldgen.societies import assemble_society

        self._society, self._parts = assemble_society(
            self._bundle, GameCode(**options), standalone=True, given=facts
        )
        return self._society.rules

    def _implied(self) -> list[Fact]:
        """What a society would supply: its living people, and day 0."""
        given = self._facts.values()
        dead = {fact.row[0] for fact in given if fact.name == "died" and fact.row}
        facts = [Fact("person", (who,), at) for who, at in self._people.items() if who not in dead]
        if all(fact.name != "today" for fact in given):
            facts.append(Fact("today", (0,), self._start))
        return [fact for fact in facts if fact.name not in self._taken]
