"""People whom a setting or a game adds to a town, or brings back to life."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import fields

from folkways.engine.amounts import hundredths, whole
from folkways.engine.days import Apply
from folkways.engine.errors import InputError, unknown
from folkways.engine.market import TREASURY
from folkways.engine.state.events import Plan
from folkways.engine.state.person import DAYS_PER_YEAR, MAX_AGE, Person
from folkways.engine.streams import stream
from folkways.engine.text.forms import checked_pronouns
from folkways.engine.town.town import Town
from folkways.engine.world import Character
from folkways.worldgen.jobs import start_out
from folkways.worldgen.setting import Setting


class Characters:
    def __init__(self, town: Town, setting: Setting) -> None:
        self._town, self._state, self._setting = town, town.state, setting

    def enrol(
        self,
        character: Character,
        parents: Sequence[Person],
        spouse: Person | None,
        *,
        player: bool,
    ) -> Person:
        """Adds the person and raises their `arrival`. If a rule fails, nobody has been added."""
        town = self._town
        with self._state.trail.all_or_nothing(), town.parts.limited("this arrival"):
            person = self.admit(character, parents, spouse, player=player)
            arrive = town.parts.enact(Plan("arrival", person, announces=True))
        self._report(person, arrive)
        return person

    def admit(
        self,
        character: Character,
        parents: Sequence[Person],
        spouse: Person | None,
        *,
        player: bool,
        blank: Person | None = None,
    ) -> Person:
        """Adds the person with no event. Given a `blank`, it fills in and adds that object."""
        person = self._draft(character, parents, spouse)
        if blank is not None:
            for each in fields(Person):
                setattr(blank, each.name, getattr(person, each.name))
            person = blank
        cash = (
            self._setting.charter.player.cash
            if player and character.cash is None
            else character.cash
        )
        purse = None if cash is None else hundredths("cash", cash)
        state, town = self._state, self._town
        state.join(person)
        for parent in parents:
            state.lineage.add_child(parent, person)
        if spouse is not None:
            state.lineage.marry(person, spouse)
        if player:
            state.people.make_player(person)
        if not player or character.role:
            start_out(town, self._setting, person, character.role)
        if purse is not None:
            town.holdings.pay(person, None, town.holdings.cash(person))
            town.market.transfer(TREASURY, town.holdings.slots[person], purse)
        return person

    def announce(self, person: Person) -> None:
        """Raises the `arrival` of someone admitted earlier, if they are still in town."""
        if person not in self._state.people.gone:
            self._report(person, self._town.parts.enact(Plan("arrival", person, announces=True)))

    def _report(self, person: Person, arrive: Apply) -> None:
        arrive()
        self._town.news.report("arrival", (person,))
        self._town.news.deliver()

    def resettle(self, person: Person) -> None:
        """Links someone revived to their living relatives again, and finds a non-player work."""
        parts, links = self._town.parts, self._town.parts.judge.links
        parts.apply(parts.judge.judge_links(links.both_ways(links.of_relatives([person]))))
        if person not in self._state.people.players:
            start_out(self._town, self._setting, person)

    def _draft(
        self, character: Character, parents: Sequence[Person], spouse: Person | None
    ) -> Person:
        setting, state = self._setting, self._state
        given, surname, around = _name_parts(character)
        age = whole("age", character.age, 0, MAX_AGE)
        if character.role is not None and character.role not in setting.roles:
            raise InputError(unknown("role", character.role, setting.roles))
        number = len(state.people.members)
        rng = stream(state.seed, "character", number)
        born = state.day - age * DAYS_PER_YEAR - rng.randrange(DAYS_PER_YEAR)
        if len(parents) > 2 or any(parent.born >= born for parent in parents):
            raise InputError(f"{character.name} can have up to two parents, each older than they")
        if spouse and any(
            each not in state.people.died for each in state.lineage.spouses.get(spouse, ())
        ):
            raise InputError(f"{spouse.name} is already married")
        if character.traits is None:
            traits = setting.traits.draw(rng, parents=[parent.traits for parent in parents])
        else:
            traits = setting.traits.validate(character.traits)
        backgrounds = [parent.background for parent in parents] or setting.customs.backgrounds
        return Person(
            number,
            given,
            surname,
            character.gender or rng.choice(("female", "male")),
            character.background or rng.choice(backgrounds),
            born,
            traits,
            around=around,
            pronouns=checked_pronouns(character.pronouns),
        )


def _name_parts(character: Character) -> tuple[str, str, tuple[str, str] | None]:
    """The given name, the surname, and what is around the surname unless it simply comes last."""
    name = " ".join(character.name.split())
    if not name:
        raise InputError("a character needs a name")
    if character.surname is None:
        given, _, surname = name.rpartition(" ")
        return (given, surname, None) if given else (name, "", None)
    surname = unicodedata.normalize("NFC", " ".join(character.surname.split()))
    if not surname:
        return name, "", None
    # Chinese, Japanese and Korean names may be written with no space.
    spaced = unicodedata.east_asian_width(surname[0]) != "W"
    name = unicodedata.normalize("NFC", name)
    pattern = rf"(?<!\w){re.escape(surname)}(?!\w)" if spaced else re.escape(surname)
    found = list(re.finditer(pattern, name, re.IGNORECASE))
    if not found:
        return name, surname, None
    match = found[-1] if spaced else found[0]
    before, after = name[: match.start()], name[match.end() :]
    given = before.strip() or after.strip(" ,")
    return given, match[0], None if name == f"{given} {match[0]}" else (before, after)
