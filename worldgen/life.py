"""Births, weddings, deaths and retirement during play: the family simulation, tied to the town."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import ceil
from typing import Any

from folkways.engine.acts.effects import Die
from folkways.engine.acts.estates import Will
from folkways.engine.days import Apply, Step
from folkways.engine.questions import Question
from folkways.engine.state.events import Plan
from folkways.engine.state.person import Person
from folkways.engine.town.town import Town
from folkways.worldgen.families import Changes, Families
from folkways.worldgen.jobs import start_out
from folkways.worldgen.namesakes import Namesakes
from folkways.worldgen.setting import Setting

MOURNING_DAYS = 30
"""How long others' relationships with someone outlast them."""
PEOPLE_A_STEP = 4000
"""A larger town is reviewed in parts. Of this many, one is born or dies every third day."""


class Life:
    """Its state is the number of people that it keeps the town near."""

    name = "life"
    saved_as = int

    def __init__(self, town: Town, setting: Setting, namesakes: Namesakes) -> None:
        assert town.parts.judge.estates
        self._town, self._state, self._setting = town, town.state, setting
        self._estates, self._namesakes = town.parts.judge.estates, namesakes
        self._cursor = town.state.changes.cursor(["person"])
        self._families: Families | None = None
        self._target: int | None = None
        self._would_marry = Question(town.book, "would_marry")
        self._never_marries = Question(town.book, "never_marries")

    def state(self) -> int:
        people = self._state.people
        return self._target or max(1, len(people.living) - len(people.players))

    def restore(self, target: int) -> None:
        self._target, self._families = target, None

    def warm_up(self) -> None:
        self._indexed()
        self._namesakes.catch_up()

    def decide(self, _: object, step: Step) -> Apply | None:
        families = self._indexed()
        if step.index >= families.parts:
            return self._end_mourning(step)
        step.more = step.index + 1 < families.parts or bool(self._mourned())
        changes = families.decide(step.day, step.random, self._court, self._sweethearts, step.index)
        if not changes:
            return None
        prevents = self._town.parts.judge.prevention
        allowed = [w for w in changes.weddings if not prevents(Plan("wedding", w.one, w.other))]
        if len(allowed) < len(changes.weddings):
            changes = replace(changes, weddings=tuple(allowed))
        dying = [self._estates.will(each, changes.deaths) for each in changes.deaths]
        retiring = [self._estates.will(each, changes.deaths) for each in changes.retired]
        return partial(self._apply, changes, dying, retiring)

    def _indexed(self) -> Families:
        """The simulation, with its indexes of the living brought up to date."""
        setting, people, changed = self._setting, self._state.people, self._cursor.take()
        if changed is None or self._families is None:
            townsfolk = [each for each in people.living if each not in people.players]
            self._target, lineage = self.state(), self._state.lineage
            parts = ceil(self._target / PEOPLE_A_STEP)
            self._families = Families(
                setting.customs, setting.traits, townsfolk, lineage, self._target, parts=parts
            )
        elif changed:
            touched: list[Any] = [person for (person,) in changed["person"]]
            for person in touched:
                self._families.remove(person)
            for person in touched:
                if person in people.numbers and person not in people.away:
                    self._families.add(person, exempt=person in people.players)
        self._families.next_id = len(people.members)
        return self._families

    def _apply(self, changes: Changes, dying: list[Will], retiring: list[Will]) -> None:
        state, town, news = self._state, self._town, self._town.news
        for will in dying:
            town.parts.apply([*self._estates.share_out(will), Die(will.owner)])
        for will in retiring:
            town.parts.apply(self._estates.hand_over(will))
            town.holdings.employ(will.owner, None)
        changes.enter_in(state.lineage)
        for person in changes.added:
            state.join(person)
            start_out(town, self._setting, person)
        for person in changes.came_of_age:
            start_out(town, self._setting, person, person.role)
        for wedding in changes.weddings:
            state.people.rename(wedding.one, wedding.surname)
            state.announce("wedding", wedding.one, wedding.other)
        arrivals = [person for household in changes.arrivals for person in household.members]
        for action, people in (("birth", [b.child for b in changes.births]), ("arrival", arrivals)):
            for person in people:
                state.announce(action, person)
            news.report(action, people)
        news.report("wedding", [(each.one, each.other) for each in changes.weddings])

    def _end_mourning(self, step: Step) -> Apply | None:
        """The day's last steps each take the earliest of the dead out of everyone's mind."""
        due = self._mourned()
        step.more = len(due) > 1
        return partial(self._state.relationships.leave, due[-1]) if due else None

    def _mourned(self) -> list[Any]:
        """The dead whose relationships are due to end, the latest first."""
        known, last_day = self._state.relationships.outward, self._state.day - MOURNING_DAYS
        due = []
        for person, day in reversed(self._state.people.died.items()):
            if person not in known:
                break
            if day <= last_day:
                due.append(person)
        return due

    def _sweethearts(self, suitor: Person) -> list[Person]:
        question = self._would_marry
        rows = [row for row in question.ask(suitor) if row[1] in self._town.holdings.slots]
        rows.sort(key=lambda row: (-question.number(row, 2), row[1].id))
        return [row[1] for row in rows]

    def _court(self, suitor: Person, candidates: Sequence[Person]) -> Person | None:
        return next(
            (each for each in candidates if not self._never_marries.ask(suitor, each)), None
        )
