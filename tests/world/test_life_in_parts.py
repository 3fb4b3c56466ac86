"""A large town's families are reviewed in parts. These towns are small, so the parts are too."""

from itertools import count

import pytest
from world.towns import settled, small_town

from folkways.engine import Person
from folkways.worldgen import load_world
from folkways.worldgen.families.register import Register


def test_everyone_is_in_one_part_and_a_days_reviews_are_spread_evenly():
    whole, divided = Register(), Register(parts=5)
    for id in range(3650):
        person = Person(id, "Ann", "Lee", "female", "irish", born=-(id % 7))
        whole.add(person)
        divided.add(person)
    for day in (0, 364, 365, 900):
        parts = [divided.due(day, part) for part in range(5)]
        assert {len(each) for each in parts} == {2}
        assert {person for each in parts for person in each} == set(whole.due(day))
    grown = [person.id for part in range(5) for person in divided.turning(1, 365, part)]
    assert sorted(grown) == list(range(0, 3650, 7))


@pytest.mark.slow
def test_the_same_people_come_of_age_and_retire(monkeypatch):
    world = small_town(people=800)
    monkeypatch.setattr("folkways.worldgen.life.PEOPLE_A_STEP", 200)
    world.focus([], rest=0)
    ages = {person: person.age(0) for person in world.people}
    world.advance(365)
    grown = [each for each in world.people if ages.get(each) == 15]
    retired = [each for each in world.people if ages.get(each) == 64]
    assert grown and all(each.role for each in grown)
    assert retired and not any(each.role in world.market.economy.roles for each in retired)


@pytest.mark.slow
def test_a_town_that_is_saved_between_parts_recovers_from_a_disaster_alike(monkeypatch):
    monkeypatch.setattr("folkways.worldgen.life.PEOPLE_A_STEP", 15)
    steady = settled("village")
    victims = steady.people[::2]
    for victim in victims:
        steady.act("kill", steady.player, victim)
    broken = steady.fork()
    steady.advance(31)
    while broken.day < steady.day or broken.paused:
        day = broken.tick(budget_ms=0)
        if broken.day in (96, 125) and list(day.seconds)[-1] == "life":
            broken = load_world(broken.dumps())
    assert broken.dumps() == steady.dumps()
    assert len(steady.people) >= 40
    assert not any(steady.view.knowers_of(each) for each in victims)


def test_a_bride_keeps_her_name_only_while_a_namesake_is_in_town():
    world, numbers = settled("village"), count()
    world.warm_up()

    def name_after_wedding():
        bride = world.add_person(f"Zelda Old{next(numbers)}", gender="female")
        groom = world.add_person("Quentin New", gender="male")
        with world.supposing():
            world.facts.add("spouse", bride, groom)
            return bride.surname

    assert name_after_wedding() == "New"
    namesake = world.add_person("Zelda New")
    assert name_after_wedding() == "Old1"
    mark = world.checkpoint()
    world.act("kill", world.player, namesake)
    assert name_after_wedding() == "New"
    world.rollback(mark)
    assert name_after_wedding() == "Old3"
    world.remove(namesake)
    assert name_after_wedding() == "New"
