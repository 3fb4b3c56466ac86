"""Where the people of a town get their pronouns."""

import shutil
from importlib import resources

import pytest

from folkways.engine import InputError
from folkways.worldgen import generate_world, load_world

pytestmark = pytest.mark.slow

MOD = "%! {P:given}: {P:they} {P:is}\nspoken_of(P) :- person(P)."


def spoken_of(world, person):
    return world.why("spoken_of(P)", P=person).tooltip()


@pytest.fixture
def setting(write, tmp_path):
    shutil.copytree(str(resources.files("folkways.rules") / "village"), tmp_path / "mine")
    charter = tmp_path / "mine/setting.toml"
    write(charter, f'cast = "cast.csv"\n{charter.read_text()}pronouns = "she"\n')
    write("mod.dl", MOD)
    return "mine"


def test_pronouns_follow_gender_unless_they_are_given(setting, write):
    cast = "id,name,gender,Pronouns\na,Al Roe,m,\nb,Bo Roe,f,They/Them\nc,Cy Roe,agender,\n"
    write("mine/cast.csv", cast)
    made = generate_world(setting, people=20, mods=["mod.dl"])
    made.add_person("Di Roe", gender="nonbinary", pronouns="he")
    for world in (made, made.fork(), load_world(made.dumps())):
        named = [world.person(f"{given} Roe") for given in ("Al", "Bo", "Cy", "Di")]
        assert [spoken_of(world, each) for each in (*named, world.player)] == [
            "Al: he is",
            "Bo: they are",
            "Cy: they are",
            "Di: he is",
            "The Traveller: she is",
        ]
        for each in set(world.people) - set(named):
            pronoun = {"female": "she", "male": "he"}[each.gender]
            assert spoken_of(world, each) == f"{each.given}: {pronoun} is"
    with pytest.raises(InputError, match="pronouns are she, he or they, not `it`"):
        made.add_person("Ed Roe", pronouns="it")


def test_unknown_pronouns_in_a_cast_are_an_error_with_their_place(setting, write):
    write("mine/cast.csv", "id,name,pronouns\na,Al Roe,hee\n")
    with pytest.raises(InputError, match=r"cast\.csv:2.*pronouns are she, he or they"):
        generate_world(setting, people=20)
