"""A setting's TOML files: those that people really write load, and costly ones are refused."""

import shutil
import unicodedata
from importlib.resources import files

import pytest

from folkways.engine.amounts import add_up
from folkways.engine.errors import SettingError
from folkways.engine.settings import MAX_BYTES, SettingFile
from folkways.engine.tavern import Served
from folkways.worldgen import generate_world
from folkways.worldgen.setting import Charter, Setting


@pytest.fixture
def village(tmp_path):
    return shutil.copytree(str(files("folkways.rules") / "village"), tmp_path / "village")


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def charter(text):
    return SettingFile("setting.toml", text).decode(Charter)


def with_shares(village, *shares):
    posts = zip(("grocer", "innkeeper", "watchman"), shares, strict=True)
    text = "".join(f"posts.{name}.share = {share}\n" for name, share in posts)
    (village / "setting.toml").write_text(text)
    (village / "shops.toml").unlink(missing_ok=True)
    return Setting.read(village)


def test_shares_that_add_up_to_one_on_paper_are_accepted(village):
    assert len(with_shares(village, 0.34, 0.56, 0.1).charter.posts) == 3
    with pytest.raises(SettingError, match="more than 1"):
        with_shares(village, 0.34, 0.56, 0.100001)


def test_floats_add_up_in_the_same_way_on_every_python():
    assert add_up([0.34, 0.56, 0.1]) == 0.34 + 0.56 + 0.1 > 1


def test_an_accent_in_a_bare_key_is_told_to_take_quotes():
    with pytest.raises(SettingError, match=r":2:\d+: .*in double quotes, as in \[posts"):
        charter("friends = 1\n[posts.épicier]\nshare = 0.1")


def test_a_fault_under_a_decomposed_name_is_found_on_its_line():
    with pytest.raises(SettingError, match=r":3: posts\.épicier\.share"):
        charter(unicodedata.normalize("NFD", 'posts.a.share = 0\n[posts."épicier"]\nshare = 2'))


def test_a_cellar_may_hold_more_than_one_transfer_can_move(village):
    edit(village / "tavern.toml", "callers = 0.0075", "fewest_callers = 1000\ncellar_days = 365")
    edit(village / "tavern.toml", "servings = 10", "servings = 1")
    world = generate_world(village, people=40)
    ale, stew = 365 * 1000 * 3, 365 * 1000 * 2 // 4
    assert world.stock(world.tavern.keeper, "food") >= ale + stew


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n" * 200_000 + "frends = 1", ":200001: frends: unknown field"),
        ("\na" + ".a" * 200_000 + " = 1", ":2: a key has more than 16 parts"),
        ("[a" + ' . "b,"' * 100 + "]", ":1: a key has more than 16 parts"),
        ("x = { a" + ".a" * 100 + " = 1 }", ":1: a key has more than 16 parts"),
        ("".join(f"k{n}{'.a' * 10} = 1\n" for n in range(10_001)), ":10001: keys name more than"),
        ("# a" + "\u0301\u0316" * 200_000, ":1: more than 200 accents"),
        ('player.name = "a' + "\\u0301\\u0316" * 101 + '"', ":1: more than 200 accents"),
    ],
    ids=lambda text: ascii(text[:12]),
)
def test_a_costly_file_is_refused_with_its_line(text, message):
    with pytest.raises(SettingError, match=message):
        charter(text)


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_dots_and_symbols_in_text_and_comments_are_not_limited(quote):
    name = "a." * 100 + "\N{BOX DRAWINGS LIGHT HORIZONTAL}" * 300
    assert charter(f"# {name}\nplayer.name = {quote}{name}{quote} # {name}").player.name == name


@pytest.mark.parametrize("faulty", [0, 3, 6])
def test_the_faulty_entry_of_a_table_is_named(faulty):
    text = "".join(f"posts.p{n}.share = {2 * (n >= faulty)}\n" for n in range(7))
    with pytest.raises(SettingError, match=rf":{faulty + 1}: posts\.p{faulty}\.share"):
        charter(text)


def test_a_file_over_the_limit_is_refused(tmp_path):
    (tmp_path / "big.toml").write_bytes(b"\n" * (MAX_BYTES + 1))
    with pytest.raises(SettingError, match="larger than the limit"):
        SettingFile.read(tmp_path / "big.toml")


def test_an_empty_name_is_refused_in_plain_words():
    with pytest.raises(SettingError, match=r":1: player\.name: must not be empty"):
        charter('player.name = ""')


def test_a_rule_file_is_found_with_its_accents_apart(village):
    name = unicodedata.normalize("NFD", "règles.dl")
    (village / "norms.dl").rename(village / name)
    edit(village / "setting.toml", '"norms.dl"', f'"{name}"')
    assert len(generate_world(village, people=5).people) >= 5


def test_an_evening_of_endless_thirst_has_a_bounded_number_of_orders(village):
    items = "".join(f"items.tap{n} = {{ value = 0, quench = 1e6 }}\n" for n in range(100))
    (village / "tavern.toml").write_text(
        f"{items}dials = {{ drink_seconds = 1, saturation = 0, threshold = 0 }}\n"
        'house = { name = "Inn", keeper = "innkeeper", service_seconds = 0, fewest_callers = 8 }'
    )
    news = generate_world(village, people=40).tick().news("tavern")
    served = [each for each in news if isinstance(each, Served)]
    assert 8 < len(served) <= 8 * 2000 // 100 + 1


def test_a_line_added_beneath_a_table_is_sent_to_the_top():
    with pytest.raises(SettingError, match="belongs at the top of the file"):
        charter('[player]\nname = "Al"\ncast = "cast.csv"')
