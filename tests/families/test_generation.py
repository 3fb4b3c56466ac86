from collections import Counter
from random import Random

import pytest
from families.towns import NAMES, SETTINGS, YEAR, Town, customs_of, shipped
from hypothesis import example, given, settings
from hypothesis import strategies as st

from folkways.engine.errors import InputError, SettingError
from folkways.engine.settings import SettingFile
from folkways.worldgen.families import Customs, generate_people


@pytest.mark.slow
@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.sampled_from(SETTINGS), st.integers(1, 30) | st.integers(1, 600), st.integers(0, 999))
@example("village", 1, 0)
@example("prohibition", 2, 0)
@example("prohibition", 4000, 0)
def test_any_size_is_exact_and_keeps_the_rules_in_play(setting, size, seed):
    town = Town(setting, size, seed)
    assert len(town.living) == size
    town.assert_rules_hold()
    town.run(15 * YEAR)
    town.assert_rules_hold()


@st.composite
def odd_customs(draw):
    def pick(*options):
        return draw(st.sampled_from(options))

    return f"""
        life = {{ lifespan = {pick(1, 40, 100)}, accidents = {pick(0, 0.05, 1)} }}
        town = {{ history = {pick(0, 1, 40)}, founders = {pick(0.01, 1)} }}
        [marriage]
        youngest = {pick(1, 18, 60)}
        age_gap = {pick(0, 8, 1000)}
        chance = {pick(0, 0.2, 1)}
        kin_generations = {pick(1, 2, 4)}
        same_gender = {pick(0, 0.5, 1)}
        [births]
        spacing = {pick(1, 5)}
        chance = {pick(0, 0.4, 1)}
    """


@pytest.mark.slow
@settings(derandomize=True, deadline=None, max_examples=40)
@given(odd_customs(), st.integers(1, 120))
def test_any_customs_give_a_town_that_keeps_them(text, size):
    town = Town("village", size, customs=customs_of(text))
    assert len(town.living) == size
    days = town.run(8 * YEAR)
    town.assert_rules_hold()
    assert 0.85 * size <= len(town.living) <= size
    assert town.customs.births.chance or not any(changes.births for changes in days)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("setting", SETTINGS)
def test_a_city_of_1200(setting, seed):
    town = Town(setting, 1200, seed)
    living = town.living
    assert len({person.surname for person in living}) >= 100
    assert len({person.name for person in living}) >= 1190

    ages = Counter(person.age(0) // 20 for person in living)
    assert ages[0] > ages[2] > ages[3] > ages[4]
    assert ages[3] > 50
    assert 0.55 < sum(town.customs.of_working_age(person, 0) for person in living) / 1200 < 0.8

    near = {person: town.ancestors(person, 1) - {person} for person in living}
    far = {person: town.ancestors(person, 2) - near[person] - {person} for person in living}
    with_siblings = sum(any(near[a] & near[b] for b in living if b is not a) for a in living)
    with_cousins = sum(
        any(far[a] & far[b] and not near[a] & near[b] for b in living) for a in living
    )
    assert min(with_siblings, with_cousins) > 800

    needed = set().union(*(town.ancestors(person, 2) for person in living))
    needed.update(*(town.lineage.spouses.get(person, ()) for person in living))
    assert needed == set(town.people)


def test_the_seed_fixes_the_town():
    first, again, other = (Town("village", 100, seed).state() for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("size", [0, -1, 2.5, "9", True, 1_000_001])
def test_a_bad_size_is_refused(size):
    with pytest.raises(InputError, match="whole number from 1 to"):
        generate_people(*shipped("village"), size, Random(1))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[marriage]\nyoungest = 70\n" + NAMES, ":2: marriage.youngest: is 70, which is above"),
        ("[births]\nspacnig = 1\n" + NAMES, "did you mean `spacing`"),
        ("[births]\nchance = 2\n" + NAMES, ":2: births.chance"),
        (NAMES.replace('"Bob"', '" "'), ":3: backgrounds.town.male: a name is blank"),
        (NAMES.replace('"Hill"', ""), ":4: backgrounds.town.surnames"),
        ("", "backgrounds"),
    ],
)
def test_a_faulty_file_is_refused_with_its_place(text, message):
    with pytest.raises(SettingError, match=message):
        Customs(SettingFile("people.toml", text))
