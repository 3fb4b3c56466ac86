"""Day 0 of a new town: who lives there, what they do, and whom they know."""

from random import Random

from folkways.engine.errors import InputError
from folkways.engine.questions import Question
from folkways.engine.state.person import DAYS_PER_YEAR, Person
from folkways.engine.streams import stream
from folkways.engine.town.shops import Shops
from folkways.engine.town.tavern import Evenings
from folkways.engine.town.town import Town
from folkways.engine.world import World
from folkways.worldgen.casting import Casting
from folkways.worldgen.families import generate_people
from folkways.worldgen.introductions import BATCH, Introductions, Tie
from folkways.worldgen.life import Life
from folkways.worldgen.setting import Setting

_GENERATION = 6  # Friends are drawn from the sixth of the adults who are nearest in age.


def found_town(world: World, town: Town, setting: Setting, size: int, casting: Casting) -> None:
    """Fills an empty world."""
    _settle(town, setting, size)
    casting.add_to(world, town)
    _add_characters(world, setting)
    for system in town.parts.clock.systems:
        if isinstance(system, Life):
            system.restore(size)
        elif isinstance(system, Shops | Evenings):
            system.found()


def _settle(town: Town, setting: Setting, size: int) -> None:
    state = town.state
    people, lineage = generate_people(
        setting.customs, setting.traits, size, stream(state.seed, "families")
    )
    sheet = setting.charter.player
    player = Person(len(people), sheet.name, "", sheet.gender, "", -sheet.age * DAYS_PER_YEAR)
    player.pronouns = sheet.pronouns
    living = [each for each in people if each.alive]
    died = {each: each.died for each in people if each.died is not None}
    state.populate([*people, player], died, [player], [*living, player])
    for table, made in zip(state.lineage.tables, lineage.tables, strict=True):
        table.update(made)

    workers = [each for each in living if setting.customs.of_working_age(each, 0)]
    youngest = max((each.born for each in workers), default=-16 * DAYS_PER_YEAR)
    adults = [each for each in living if each.born <= youngest]
    _give_jobs(setting, workers, stream(state.seed, "jobs"))
    market = town.market
    savings = round(market.economy.settings.starting_money * 100)
    for person in living:
        trade = person.role if person.role in setting.economy.roles else None
        grown = person.born <= youngest
        town.holdings.seat(person, market.add_slot(trade, cash=savings * grown, householder=grown))
    town.holdings.seat(player, market.add_slot(cash=round(sheet.cash * 100)))
    market.stagger_batches()

    rng = stream(state.seed, "friends")
    contacts = rng.sample(adults, min(sheet.contacts, size // 100, len(adults)))
    introductions = Introductions(town.parts)
    _link_relatives(town, living, introductions)
    introductions.link(_friendships(town, adults, setting.charter.friends, rng))
    introductions.link([(player, each, "acquaintance") for each in contacts])


def _add_characters(world: World, setting: Setting) -> None:
    file, added = setting.files["setting.toml"], dict[str, Person]()
    for index, sheet in enumerate(setting.charter.characters):
        try:
            if missing := [n for n in (*sheet.parents, sheet.spouse) if n and n not in added]:
                raise InputError(f"`{missing[0]}` must be listed before those who name them")
            added[sheet.name] = world.add_person(
                sheet.name,
                surname=sheet.surname,
                age=sheet.age,
                gender=sheet.gender,
                pronouns=sheet.pronouns,
                background=sheet.background,
                traits=sheet.traits,
                role=sheet.role,
                cash=sheet.cash,
                parents=[added[name] for name in sheet.parents],
                spouse=added.get(sheet.spouse or ""),
            )
        except InputError as error:
            raise file.error(("characters", index), str(error)) from None


def _give_jobs(setting: Setting, workers: list[Person], rng: Random) -> None:
    jobs = [
        name
        for name, post in setting.charter.posts.items()
        for _ in range(round(post.share * len(workers)))
    ][: len(workers)]
    census = setting.economy.staffing(len(workers) - len(jobs))
    jobs += [role for role, count in census.items() for _ in range(count)]
    rng.shuffle(jobs)
    for person, job in zip(workers, jobs, strict=True):
        person.role = job


def _link_relatives(town: Town, living: list[Person], introductions: Introductions) -> None:
    relative, in_town = Question(town.book, "relative"), town.holdings.slots
    ties: list[Tie] = []
    for person in living:
        found = []
        for row in relative.ask(person):
            other, _, word = row
            if other in in_town:
                if type(word) is not str or not word.isascii():
                    word = relative.word(row, 2)
                found.append((other.id, word, other))
        ties += [(other, person, word) for _, word, other in sorted(found) if other is not person]
        if len(ties) >= BATCH:
            introductions.link(ties)
            ties = []
    introductions.link(ties)


def _friendships(town: Town, adults: list[Person], friends: int, rng: Random) -> list[Tie]:
    by_age, outward = sorted(adults, key=lambda each: each.born), town.state.relationships.outward
    count, reach = len(by_age), max(2, len(by_age) // (2 * _GENERATION))
    ties = []
    for turn in range(count * friends // 2):
        place = turn % count
        other = rng.randint(max(0, place - reach), min(count - 1, place + reach))
        if place != other and by_age[other] not in outward[by_age[place]]:
            ties.append((by_age[place], by_age[other], "friend"))
    return ties
