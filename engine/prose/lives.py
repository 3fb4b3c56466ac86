"""One person's life: what the chronicle has of it, and what the town knows besides.

The town's records speak only where the chronicle has no entry at all, so they never give away an
entry that is hidden from the reader.
"""

from collections.abc import Hashable, Sequence
from functools import cached_property

from folkways.engine.prose.narrator import BLANK, Narrator, Passage, weightiest
from folkways.engine.state.entries import ChronicleEntry
from folkways.engine.state.person import DAYS_PER_YEAR, Person
from folkways.engine.text import phrases
from folkways.engine.text.forms import Name

MOST_ENTRIES = 50


class Life:
    def __init__(self, narrator: Narrator, person: Hashable) -> None:
        self._narrator, self._view, self._person = narrator, narrator.view, person
        self.entries = narrator.entries(person)
        self._truth = (
            narrator.source.chronicle(person) if narrator.according_to is not None else self.entries
        )
        self._name = narrator.name(person)
        self._died = self._view.died.get(person)
        self._birth = self._own("birth", self.entries)
        last_death = self._own("death", self._truth, since=self._died)
        self._death = last_death and next((e for e in self.entries if e.id == last_death.id), None)
        self._death_is_unwritten = self._died is not None and last_death is None
        if self._died is None:
            self._death = None  # They were brought back.

    @cached_property
    def cause_of_death(self) -> ChronicleEntry | None:
        """The weightiest of the entries that name them and led straight to it."""
        causes: Sequence[int] = self._death.causes if self._death else ()
        if self._death_is_unwritten:
            causes = self._view.dying_of(self._person)
        found = [each for each in self.entries if each.id in causes] if causes else []
        return max(found, key=lambda each: (each.weight, each.id), default=None)

    @property
    def manner_of_death(self) -> ChronicleEntry | None:
        """The cause, or else the death itself."""
        return self.cause_of_death or self._death

    def told(self, most: int = MOST_ENTRIES) -> list[Passage]:
        """Past `most` entries, it keeps the birth, the death, its cause and the weightiest."""
        narrator, chosen = self._narrator, self._chosen(most)
        during, after = list[Passage](), list[Passage]()
        for same in chosen:
            late = self._is_after_death(same[0])
            (after if late else during).append(narrator.repeated(self._dated(same[0], late), same))
        opening = " ".join(self._opening())
        parts = [
            [Passage(opening)] if opening else [],
            [*during, *self._ending()],
            [narrator.heading(phrases.AFTER_DEATH, person=self._name), BLANK, *after]
            if after
            else [],
            narrator.counting(phrases.LEFT_OUT, len(self.entries) - sum(map(len, chosen))),
        ]
        lines = [line for part in parts if part for line in (BLANK, *part)]
        title = narrator.heading(phrases.LIFE, person=self._name)
        return [title, *(lines or [BLANK, Passage(narrator.sentence(phrases.NO_NEWS))])]

    def _chosen(self, most: int) -> list[list[ChronicleEntry]]:
        if len(self.entries) <= most:
            return [[each] for each in self.entries]
        kept = {each.id: [each] for each in (self._birth, self.cause_of_death, self._death) if each}
        rest = weightiest([each for each in self.entries if each.id not in kept], most - len(kept))
        return sorted([*kept.values(), *rest], key=lambda same: same[0].id)

    def _opening(self) -> list[str]:
        """The birth, parents, marriages and children that have no entry."""
        narrator, view, person, name = self._narrator, self._view, self._person, self._name
        births = {each.actor for each in self._truth if each.action == "birth"}
        wed = {p for e in self._truth if e.action == "wedding" for p in (e.actor, e.target)}
        said = []
        if person not in births:
            if isinstance(person, Person):
                said.append(self._born(person.born))
            if parents := view.parents.get(person):
                listed = narrator.names(parents)
                said.append(narrator.sentence(phrases.CHILD_OF, person=name, parents=listed))
        for place, spouse in enumerate(view.spouses.get(person, ())):
            if spouse not in wed:
                married = phrases.MARRIED_AGAIN if place else phrases.MARRIED
                said.append(narrator.sentence(married, person=name, spouse=narrator.name(spouse)))
        if children := [each for each in view.children.get(person, ()) if each not in births]:
            listed = narrator.names(children)
            said.append(narrator.sentence(phrases.PARENT_OF, person=name, children=listed))
        return said

    def _born(self, day: int) -> str:
        narrator, years = self._narrator, -day // DAYS_PER_YEAR
        if day >= 0:
            return narrator.sentence(phrases.BORN, person=self._name, date=narrator.date(day))
        phrase = phrases.BORN_BEFORE if years > 1 else phrases.BORN_JUST_BEFORE
        return narrator.sentence(phrase, person=self._name, years=years)

    def _dated(self, entry: ChronicleEntry, late: bool) -> Passage:
        narrator, person = self._narrator, self._person
        if entry is self._death:
            death = narrator.telling(phrases.DATED, entry)
            return death._replace(text=death.text + self._cause(entry.people))
        if isinstance(person, Person) and not late and (age := person.age(entry.day)) > 0:
            return narrator.telling(phrases.DATED_AGED, entry, age=age)
        return narrator.telling(phrases.DATED, entry)

    def _ending(self) -> list[Passage]:
        """A death that has no entry, or an absence."""
        narrator, person, name, died = self._narrator, self._person, self._name, self._died
        if (left := self._view.away.get(person)) is not None:
            return [Passage(narrator.sentence(phrases.AWAY, person=name, date=narrator.date(left)))]
        if died is None or not self._death_is_unwritten:
            return []
        if died < 0 and isinstance(person, Person):
            age = person.age(died)
            return [Passage(narrator.sentence(phrases.DIED_BEFORE, person=name, age=age))]
        event = narrator.clause(phrases.DIED, person=name)
        death = narrator.sentence(phrases.DATED, date=narrator.date(died), event=event)
        return [Passage(death + self._cause(()))]

    def _cause(self, named: Sequence[Hashable]) -> str:
        """A sentence to follow the death, unless that has `named` whoever brought it about."""
        cause = self.cause_of_death
        if cause is None or any(each != self._person for each in named if each in cause.people):
            return ""
        return " " + self._narrator.sentence(phrases.CAUSE_OF_DEATH, event=Name(cause.text.strip()))

    def _is_after_death(self, entry: ChronicleEntry) -> bool:
        if self._death:
            return entry.id > self._death.id
        return self._death_is_unwritten and self._died is not None and entry.day > self._died

    def _own(
        self, action: str, entries: Sequence[ChronicleEntry], since: int | None = None
    ) -> ChronicleEntry | None:
        found = (e for e in reversed(entries) if e.action == action and e.actor == self._person)
        last = next(found, None)
        return last if last and (since is None or last.day >= since) else None
