"""Births, weddings, deaths and jobs during play: the family simulation, tied to the town."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from folkways.engine.acts.verdict import Verdict
from folkways.engine.amounts import hundredths, whole
from folkways.engine.days import Apply, Step
from folkways.engine.errors import InputError, unknown
from folkways.engine.market import TREASURY
from folkways.engine.questions import Question
from folkways.engine.state.events import Plan
from folkways.engine.state.person import DAYS_PER_YEAR, Person
from folkways.engine.streams import stream
from folkways.engine.town.town import Town
from folkways.engine.world import Character
from folkways.worldgen.families import Changes, Families
from folkways.worldgen.setting import Setting

MOURNING_DAYS = 30
"""How long others' relationships with someone outlast them."""
MAX_AGE = 150


@dataclass(frozen=True, slots=True)
class _Estate:
    owner: Person
    heirs: list[Person]
    successor: Person | None


class Life:
    name = "life"

    def __init__(self, town: Town, setting: Setting, target: int) -> None:
        self._town, self._setting = town, setting
        self._state = state = town.parts.state
        people: list[Any] = state.members
        lineage: Any = state.lineage
        players: list[Any] = state.players
        townsfolk = [each for each in people if each not in players]
        self._families = Families(
            setting.customs, setting.traits, townsfolk, lineage, target=target, exempt=players
        )
        book = town.parts.book
        self._heir = Question(book, "heir", (1,))
        self._successor = Question(book, "successor", (1,))
        self._would_marry = Question(book, "would_marry", (0,))
        self._never_marries = Question(book, "never_marries", (0, 1))

    def state(self) -> int:
        return self._families.target

    def decide(self, _: object, step: Step) -> Apply | None:
        changes = self._families.decide(step.day, step.random, self._court, self._sweethearts)
        estates = [self._estate(each, changes.deaths) for each in changes.deaths]
        retiring = [self._estate(each, changes.deaths) for each in changes.retired]
        return partial(self._apply, changes, estates, retiring)

    def deaths_by_event(self, verdict: Verdict) -> Apply | None:
        """Settles the estates of those whom an event kills."""
        if not verdict.deaths:
            return None
        dead: Sequence[Any] = verdict.deaths
        estates = [self._estate(each, dead) for each in dead]

        def apply() -> None:
            for estate in estates:
                estate.owner.died = self._state.day
                self._families.remove(estate.owner)
                self._settle(estate)

        return apply

    def enrol(
        self, character: Character, parents: Sequence[Person], spouse: Person | None
    ) -> Person:
        person = self._draft(character, parents, spouse)
        cash = None if character.cash is None else hundredths("cash", character.cash)
        state, town = self._state, self._town
        self._families.add(person)
        town.move_in(person)
        for parent in parents:
            state.add_child(parent, person)
        if spouse is not None:
            state.marry(person, spouse)
        self._start_out(person, character.role)
        if cash is not None:
            town.market.transfer(
                town.slots[person], TREASURY, town.market.cash_of(town.slots[person])
            )
            town.market.transfer(TREASURY, town.slots[person], cash)
        arrival = Plan("arrival", person)
        try:
            town.parts.enact(arrival)()
        except BaseException:
            state.schedule(state.day, arrival)
            raise
        town.parts.news.report("arrival", (person,))
        town.parts.news.deliver()
        return person

    def _draft(
        self, character: Character, parents: Sequence[Person], spouse: Person | None
    ) -> Person:
        setting, state = self._setting, self._state
        given, _, surname = " ".join(character.name.split()).rpartition(" ")
        if not surname:
            raise InputError("a character needs a name")
        age = whole("age", character.age, 0, MAX_AGE)
        if character.role is not None and character.role not in setting.roles:
            raise InputError(unknown("role", character.role, setting.roles))
        number = len(state.members)
        rng = stream(state.seed, "character", number)
        born = state.day - age * DAYS_PER_YEAR - rng.randrange(DAYS_PER_YEAR)
        if len(parents) > 2 or any(parent.born >= born for parent in parents):
            raise InputError(f"{character.name} can have up to two parents, each older than they")
        if spouse and any(each not in state.died for each in state.lineage.spouses.get(spouse, ())):
            raise InputError(f"{spouse.name} is already married")
        if character.traits is None:
            traits = setting.traits.draw(rng, parents=[parent.traits for parent in parents])
        else:
            traits = setting.traits.validate(character.traits)
        backgrounds = [parent.background for parent in parents] or setting.customs.backgrounds
        return Person(
            number,
            given or surname,
            surname if given else "",
            character.gender or rng.choice(("female", "male")),
            character.background or rng.choice(backgrounds),
            born,
            traits,
        )

    def _apply(self, changes: Changes, estates: list[_Estate], retiring: list[_Estate]) -> None:
        state, town, news = self._state, self._town, self._town.parts.news
        self._forget_the_dead()
        if not changes:
            return
        self._families.apply(changes)
        for estate in estates:
            state.die(estate.owner)
            self._settle(estate)
        for estate in retiring:
            if estate.owner.alive:
                self._hand_over(estate)
                town.employ(estate.owner, None)
        for person in changes.added:
            town.move_in(person)
            self._start_out(person)
            for parent in state.lineage.parents.get(person, ()):
                state.add_child(parent, person)
            for spouse in state.lineage.spouses.get(person, ()):
                state.marry(person, spouse)
        for person in changes.came_of_age:
            if person.alive:
                self._start_out(person, person.role)
        arrivals = [person for household in changes.arrivals for person in household.members]
        for wedding in changes.weddings:
            state.marry(wedding.one, wedding.other)
            state.schedule(state.day, Plan("wedding", wedding.one, wedding.other))
        for action, people in (("birth", [b.child for b in changes.births]), ("arrival", arrivals)):
            for person in people:
                state.schedule(state.day, Plan(action, person))
            news.report(action, people)
        news.report("wedding", [(each.one, each.other) for each in changes.weddings])
        news.report("death", changes.deaths)

    def _start_out(self, person: Person, role: str | None = None) -> None:
        """Gives someone of working age the job that the town most needs, and money to start on."""
        town, market = self._town, self._town.market
        slot = town.slots[person]
        working = self._setting.customs.of_working_age(person, self._state.day)
        if role is None and not working:
            return
        market.set_householder(slot, True)
        if person.role is None:
            town.employ(person, role or self._vacancy())
        short = round(market.economy.settings.starting_money * 100) - market.cash_of(slot)
        market.transfer(TREASURY, slot, max(0, short))

    def _vacancy(self) -> str:
        by_role = self._town.by_role
        workers = 1 + sum(map(len, by_role.values()))
        for name, post in self._setting.charter.posts.items():
            if len(by_role.get(name, ())) < round(post.share * workers):
                return name
        return self._town.market.needed_role()

    def _estate(self, owner: Person, dying: Sequence[Person]) -> _Estate:
        def among_living(question: Question) -> list[Person]:
            found = {row[0] for row in question.ask(owner)} & self._town.slots.keys()
            return sorted(found - {owner, *dying}, key=lambda each: each.id)

        successors = [p for p in among_living(self._successor) if p not in self._state.players]
        return _Estate(owner, among_living(self._heir), successors[0] if successors else None)

    def _settle(self, estate: _Estate) -> None:
        self._hand_over(estate)
        self._town.move_out(estate.owner, estate.heirs)

    def _hand_over(self, estate: _Estate) -> None:
        town, market, heir = self._town, self._town.market, estate.successor
        role = estate.owner.role
        if heir is None or role not in market.economy.roles:
            return
        if not self._setting.customs.of_working_age(heir, self._state.day):
            return
        if heir.role != role:
            town.employ(heir, role)
            town.parts.news.report("role", (heir,))
        giver, taker = town.slots[estate.owner], town.slots[heir]
        for good in market.economy.goods:
            if held := market.stock_of(giver, good):
                market.transfer_goods(giver, taker, good, held)

    def _forget_the_dead(self) -> None:
        state = self._state
        due = []
        for person in reversed(state.died):
            if person not in state.relationships.outward:
                break
            if state.died[person] + MOURNING_DAYS <= state.day:
                due.append(person)
        for person in due:
            state.relationships.remove(person)

    def _sweethearts(self, suitor: Person) -> list[Person]:
        question = self._would_marry
        rows = [row for row in question.ask(suitor) if row[1] in self._town.slots]
        rows.sort(key=lambda row: (-question.number(row, 2), row[1].id))
        return [row[1] for row in rows]

    def _court(self, suitor: Person, candidates: Sequence[Person]) -> Person | None:
        return next(
            (each for each in candidates if not self._never_marries.ask(suitor, each)), None
        )
