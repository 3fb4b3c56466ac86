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
from folkways.engine.text.phrases import Phrase

MOST_ENTRIES = 50
_MILESTONES = frozenset(("birth", "wedding", "death"))


class Life:
    def __init__(self, narrator: Narrator, person: Hashable) -> None:
        self._narrator, self._view, self._person = narrator, narrator.view, person
        self.entries = narrator.entries(person)
        truth = self.entries if narrator.according_to is None else narrator.source.chronicle(person)
        self._milestones = [each for each in truth if each.action in _MILESTONES]
        """As they truly were. A life can be long, so it is searched for them only once."""
        self._name = narrator.name(person)
        self._died = self._view.died.get(person)
        self._birth = self._as_known(_last("birth", person, self._milestones))
        last_death = _last("death", person, self._milestones, since=self._died)
        self._death = self._as_known(last_death)
        self._death_is_unwritten = self._died is not None and last_death is None
        if self._died is None:
            self._death = None  # They were brought back.
        self._losses: dict[int, Phrase] = {}
        """For each entry that is here only as a relative's death, how to say so."""
        self._add_losses()

    @cached_property
    def cause_of_death(self) -> ChronicleEntry | None:
        """The weightiest of the entries that name them and led straight to it."""
        causes: Sequence[int] = self._death.causes if self._death else ()
        if self._death_is_unwritten:
            causes = self._view.dying_of(self._person)
        found = [each for each in self.entries if each.id in causes] if causes else []
        found = [each for each in found if each.id not in self._losses]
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

    def _as_known(self, entry: ChronicleEntry | None) -> ChronicleEntry | None:
        return entry and next((each for each in self.entries if each.id == entry.id), None)

    def _add_losses(self) -> None:
        """The deaths, in their lifetime, of their spouses, children and parents."""
        view, person = self._view, self._person
        born = person.born if isinstance(person, Person) else 0
        deaths = []
        for family, phrase in (
            (view.spouses, phrases.WIDOWED),
            (view.children, phrases.LOST_CHILD),
            (view.parents, phrases.LOST_PARENT),
        ):
            for relative in family.get(person, ()):
                if (day := view.died.get(relative, -1)) < max(born, 0):
                    continue
                death = _last("death", relative, self._narrator.entries(relative, day))
                if death and person not in death.people and not self._is_after_death(death):
                    self._losses[death.id] = phrase
                    deaths.append(death)
        if deaths:
            self.entries = sorted([*self.entries, *deaths], key=lambda each: each.id)

    def _chosen(self, most: int) -> list[list[ChronicleEntry]]:
        if len(self.entries) <= most:
            return [[each] for each in self.entries]
        kept = {each.id: [each] for each in (self._birth, self.cause_of_death, self._death) if each}
        others = [each for each in self.entries if each.id not in kept] if kept else self.entries
        rest = weightiest(others, most - len(kept))
        return sorted([*kept.values(), *rest], key=lambda same: same[0].id)

    def _opening(self) -> list[str]:
        """The birth, parents, marriages, children and losses that have no entry."""
        narrator, view, person, name = self._narrator, self._view, self._person, self._name
        births = {each.actor for each in self._milestones if each.action == "birth"}
        wed = {p for e in self._milestones if e.action == "wedding" for p in (e.actor, e.target)}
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
        end = 0 if self._died is None else min(self._died, 0)
        family = (*view.spouses.get(person, ()), *view.children.get(person, ()))
        if lost := [each for each in family if view.died.get(each, end) < end]:
            listed = narrator.names(lost)
            said.append(narrator.sentence(phrases.LOST_BEFORE, person=name, relatives=listed))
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
        event = None
        if loss := self._losses.get(entry.id):
            event = narrator.clause(loss, person=self._name, event=Name(entry.text.strip()))
        if isinstance(person, Person) and not late and (age := person.age(entry.day)) > 0:
            return narrator.telling(phrases.DATED_AGED, entry, event, age=age)
        return narrator.telling(phrases.DATED, entry, event)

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


def _last(
    action: str, actor: Hashable, entries: Sequence[ChronicleEntry], since: int | None = None
) -> ChronicleEntry | None:
    last = next((e for e in reversed(entries) if e.action == action and e.actor == actor), None)
    return last if last and (since is None or last.day >= since) else None
