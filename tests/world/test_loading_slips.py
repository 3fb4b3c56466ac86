"""Loading a society in ways that cannot do what the game hopes."""

import copy
import pickle
from base64 import b64encode
from dataclasses import dataclass
from pathlib import Path

import pytest

from folkways.engine import InputError, Primitives, SaveError
from folkways.worldgen import create_society, load_society, load_world

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


@dataclass(eq=False)
class Sword:
    id: int


@pytest.fixture(scope="module")
def feud():
    society = create_society()
    society.act("assault", 2, 3)
    return society


@pytest.fixture(params=["load", "fork"])
def reopen(request, feud):
    if request.param == "fork":
        return feud.fork
    return lambda **options: load_society(feud.dumps(), **options)


@pytest.mark.parametrize(
    "objects", [{2: 1, 3: 2}, {2: 3, 3: 2}, lambda old: old - 1, [1, 2], {"ann": 1, "bob": 2}]
)
def test_new_numbers_for_plain_ids_are_refused(reopen, objects):
    with pytest.raises(InputError, match="always stay as they were"):
        reopen(objects=objects, primitives=Primitives(key={1: "ann", 2: "bob"}.get))


@pytest.mark.parametrize("objects", [[3, 2], {"ann": 3, "bob": 2}, {"ann": 3}.__getitem__])
def test_a_key_for_plain_ids_gets_a_warning(feud, objects):
    game = Primitives(key={3: "ann", 2: "bob"}.get)
    with pytest.warns(UserWarning, match="objects= was not used") as caught:
        assert load_society(feud.dumps(), objects=objects, primitives=game).people == [2, 3]
    assert caught[0].filename == __file__


@pytest.mark.parametrize("objects", [None, (), [2], range(9), {2: 2}, {2: Sword(2)}, lambda id: id])
def test_objects_that_agree_with_plain_ids_pass(reopen, objects):
    assert reopen(objects=objects).query("resents(A, B)") == [(3, 2)]


def test_objects_may_be_read_only_once_and_may_share_a_number_with_a_person():
    game, sword = Primitives(key=lambda each: each.id), Sword(2)
    society = create_society(primitives=game)
    society.act("assault", 2, 3, weapon=Sword(2))
    loaded = load_society(society.dumps(), primitives=game, objects=iter([sword]))
    assert loaded.query("detail(_, weapon, W)") == [(sword,)]


def test_objects_of_another_type_are_refused(reopen):
    with pytest.raises(InputError, match="objects= takes a list"):
        reopen(objects=Sword(1))


@pytest.mark.parametrize("load", [load_society, load_world])
def test_base64_is_recognised_and_not_echoed(feud, load):
    encoded = b64encode(feud.dumps())
    for source in (encoded, encoded.decode()):
        with pytest.raises(SaveError, match=r"^<save>: this save is in base64: decode it"):
            load(source)


def test_a_missing_folder_is_named_as_the_cause(feud, tmp_path):
    with pytest.raises(SaveError, match="make its folder first"):
        feud.save(tmp_path / "saves/slot.folk")


def test_pickling_points_to_dumps_and_copying_still_works(feud):
    with pytest.raises(TypeError, match=r"dumps\(\).*load_society"):
        pickle.dumps({"town": feud})
    assert copy.copy(feud).rules is feud.rules is not copy.deepcopy(feud).rules


@pytest.mark.parametrize("edited", ["main.dl", "part.dl"])
def test_a_reload_warns_of_edits_until_the_file_is_named(edited, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("main.dl").write_bytes(b'\xef\xbb\xbf#include "part.dl".\r\n#defined n/1.\r\n')
    Path("part.dl").write_text("n(1).\n")
    society = load_society(create_society(["main.dl"]).dumps())
    society.reload()
    for number in (2, 3):
        with open(edited, "a") as file:
            file.write(f"n({number}).\n")
        if number == 2:
            with pytest.warns(UserWarning, match='did not read "main.dl"') as caught:
                society.reload()
            assert caught[0].filename == __file__ and society.query("n(N)") == [(1,)]
            society.reload(mods=["main.dl"])
        society.reload()
        assert len(society.query("n(N)")) == number


def test_a_reload_that_finds_no_file_warns_unless_it_had_other_work(tmp_path):
    (tmp_path / "far_away.dl").write_text("n(1).")
    society = load_society(create_society([tmp_path / "far_away.dl"]).dumps())
    with pytest.warns(UserWarning, match="far_away"):
        society.reload()
    society.primitives.predicate("", name="raining")(lambda: True)
    society.reload()
    load_society(create_society().dumps()).reload()
