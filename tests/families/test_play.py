from random import Random

import pytest
from families.towns import SETTINGS, YEAR, Town

from folkways.engine.errors import InputError
from folkways.engine.state.person import Person


@pytest.mark.slow
@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.parametrize(
    ("size", "killings"), [(1, 0), (4, 0), (13, 1), (60, 0), (1200, 0), (400, 40)]
)
def test_the_population_holds_for_a_century(setting, size, killings):
    town, killer = Town(setting, size), Random(1)
    births = newcomers = 0
    for changes in town.play(100 * YEAR):
        assert 0.85 * size <= town.families.living <= size
        births, newcomers = births + len(changes.births), newcomers + len(changes.arrivals)
        if killer.random() < killings / YEAR:
            town.kill(killer.choice(town.living))
    assert town.families.living == len(town.living)
    town.assert_rules_hold()
    if size == 1200:
        assert births > 1200
        assert newcomers == 0


def test_a_town_refills_after_a_disaster_but_not_overnight():
    town = Town("village", 400)
    for person in town.living[:300]:
        town.kill(person)
    town.run(1)
    assert len(town.living) < 120
    town.run(YEAR)
    assert len(town.living) >= 360


def test_deciding_changes_nothing():
    town, untouched = Town("village", 300), Town("village", 300)
    town.families.target = untouched.families.target = 310
    ignored = [town.families.decide(day, Random(day)) for day in range(5 * YEAR)]
    assert all(any(getattr(c, kind) for c in ignored) for kind in ("births", "weddings", "deaths"))
    town.run(5 * YEAR)
    untouched.run(5 * YEAR)
    assert town.state() == untouched.state()


@pytest.mark.parametrize("size", [8, 500])
def test_a_rebuilt_town_has_the_same_future(size):
    steady, reloaded = Town("village", size), Town("village", size)
    for decade in range(5):
        for town in (steady, reloaded):
            town.run(10 * YEAR)
            town.kill(town.living[decade])
        reloaded.reload()
    assert steady.state() == reloaded.state()


def test_coming_of_age_and_retiring_track_who_is_of_working_age():
    town = Town("prohibition", 200)
    workers = {person for person in town.living if town.customs.of_working_age(person, -1)}
    for changes in town.play(20 * YEAR):
        assert workers.isdisjoint(changes.came_of_age) and workers.issuperset(changes.retired)
        workers.update(changes.came_of_age)
        workers.update(p for p in changes.added if town.customs.of_working_age(p, changes.day))
        workers.difference_update(changes.retired, changes.deaths)
    assert workers == {p for p in town.living if town.customs.of_working_age(p, town.day - 1)}


def introduce(town, gender, background="irish", exempt=False):
    person = Person(town.families.next_id, "Pat", "Quill", gender, background, -20 * YEAR)
    town.people.append(person)
    town.families.add(person, exempt=exempt)
    return person


def test_the_exempt_are_left_alone():
    town = Town("prohibition", 100)
    single, husband = (introduce(town, "male", exempt=True) for _ in range(2))
    wife = introduce(town, "female")
    town.lineage.marry(husband, wife)
    assert town.families.living == 101
    town.run(100 * YEAR, known=lambda suitor: [single])
    assert single.alive and husband.alive and not wife.alive
    assert single not in town.lineage.spouses
    assert town.lineage.spouses[wife] == (husband,)
    assert wife not in town.lineage.children


def test_hand_written_people_of_any_gender_and_background_live_like_the_rest():
    town = Town("village", 200)
    added = [introduce(town, gender, "elf") for gender in ("female", "male", "nonbinary") * 4]
    town.run(85 * YEAR)
    assert not any(person.alive for person in added)
    assert {p.gender for p in added if p in town.lineage.spouses} == {"female", "male", "nonbinary"}
    assert any(person in town.lineage.children for person in added)
    assert [person.id for person in town.people] == list(range(len(town.people)))


def test_courtship_chooses_among_legal_candidates():
    town, chosen = Town("prohibition", 600), []

    def court(suitor, candidates):
        assert all(town.families.may_marry(suitor, other, town.day) for other in candidates)
        chosen.append({suitor, candidates[-1]})
        return candidates[-1]

    days = town.run(10 * YEAR, court=court, known=lambda suitor: town.people[-300:])
    assert [{w.one, w.other} for changes in days for w in changes.weddings] == chosen != []
    town.assert_rules_hold()


def test_courtship_can_veto_and_cannot_break_the_rules():
    town = Town("prohibition", 300)
    assert not any(changes.weddings for changes in town.run(5 * YEAR, court=lambda *_: None))
    with pytest.raises(InputError, match="not a candidate"):
        town.run(YEAR, court=lambda suitor, _: suitor)


def test_sweethearts_come_before_strangers():
    town = Town("prohibition", 1200)
    her, him = introduce(town, "female"), introduce(town, "male")
    pair = {her: [him], him: [her]}

    def court(suitor, candidates):
        return candidates[0] if suitor in pair else None

    town.run(20 * YEAR, court=court, known=lambda suitor: pair.get(suitor, ()))
    assert town.lineage.spouses[her][0] is him
