"""Towns to test on, and the family rules stated without the simulation's help."""

from dataclasses import astuple, replace
from functools import cache
from importlib.resources import files
from itertools import pairwise

from folkways.engine.settings import SettingFile
from folkways.engine.state.lineage import Lineage
from folkways.engine.streams import stream
from folkways.worldgen.families import Customs, Families, generate_people
from folkways.worldgen.traits import Traits

YEAR = 365
SETTINGS = ["village", "prohibition", "court"]
NAMES = '[backgrounds.town]\nfemale = ["Ann"]\nmale = ["Bob"]\nsurnames = ["Hill"]\n'


@cache
def shipped(setting):
    folder = files("folkways.rules") / setting
    return Customs.load(folder / "people.toml"), Traits.load(folder / "traits.toml")


def customs_of(text):
    return Customs(SettingFile("people.toml", f"{text}\n{NAMES}"))


class Town:
    def __init__(self, setting, size, seed=1, customs=None):
        usual, self.traits = shipped(setting)
        self.customs, self.size, self.day = customs or usual, size, 0
        self.rng = stream(seed)
        self.people, self.lineage = generate_people(self.customs, self.traits, size, self.rng)
        self.families = Families(self.customs, self.traits, self.people, self.lineage, size)

    @property
    def living(self):
        return [person for person in self.people if person.alive]

    def play(self, days, **callbacks):
        for _ in range(days):
            changes = self.families.decide(self.day, self.rng, **callbacks)
            self.families.apply(changes)
            self.people += changes.added
            self.day += 1
            yield changes

    def run(self, days, **callbacks):
        return [changes for changes in self.play(days, **callbacks) if changes]

    def kill(self, person):
        person.died = self.day
        self.families.remove(person)

    def reload(self):
        """Rebuilds everything from copies, with people and ties in the opposite order."""
        old, self.lineage = self.lineage, Lineage()
        self.people = copies = [replace(person) for person in self.people]
        for table in ("parents", "children", "spouses"):
            for person, ties in reversed(getattr(old, table).items()):
                getattr(self.lineage, table)[copies[person.id]] = tuple(
                    copies[tie.id] for tie in reversed(ties)
                )
        self.families = Families(self.customs, self.traits, copies[::-1], self.lineage, self.size)

    def state(self):
        tables = (self.lineage.parents, self.lineage.spouses)
        return [
            (astuple(person), [sorted(tie.id for tie in t.get(person, ())) for t in tables])
            for person in self.people
        ]

    def ancestors(self, person, generations):
        parents = self.lineage.parents.get(person, ()) if generations else ()
        return {person}.union(*(self.ancestors(parent, generations - 1) for parent in parents))

    def assert_rules_hold(self):
        births, marriage, lineage = self.customs.births, self.customs.marriage, self.lineage
        assert [person.id for person in self.people] == list(range(len(self.people)))
        for person in self.people:
            assert person.born <= (self.day if person.alive else person.died) <= self.day
            assert person.age(self.day) <= self.customs.life.oldest + 1
            parents = lineage.parents.get(person, ())
            for parent in parents:
                oldest = births.oldest_mother if parent.gender == "female" else births.oldest_father
                assert births.youngest_parent <= (person.born - parent.born) // YEAR <= oldest
                assert parent.alive or parent.died >= person.born
                assert person in lineage.children[parent]
            if len(parents) == 2:
                assert {parent.gender for parent in parents} == {"female", "male"}
                assert parents[0] in lineage.spouses[parents[1]]
                assert set(person.traits) & {*parents[0].traits, *parents[1].traits}
            if person.gender == "female":
                days = sorted(child.born for child in lineage.children.get(person, ()))
                assert all(b - a >= births.spacing * YEAR for a, b in pairwise(days))
            spouses = lineage.spouses.get(person, ())
            assert not person.alive or sum(spouse.alive for spouse in spouses) <= 1
            for spouse in spouses:
                assert person in lineage.spouses[spouse]
                assert person.age(self.day) >= marriage.youngest
                assert abs(person.born - spouse.born) <= marriage.age_gap * YEAR
                assert marriage.same_gender or person.gender != spouse.gender
                assert marriage.other_background or person.background == spouse.background
                depth = marriage.kin_generations
                assert not self.ancestors(person, depth) & self.ancestors(spouse, depth)
