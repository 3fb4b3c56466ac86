import copy
import csv
import io
import shutil
from pathlib import Path

import pytest

from folkways.engine import InputError, RuleError, SettingError
from folkways.tools.cli import main
from folkways.tools.commands.new import new
from folkways.tools.lint.checker import Checker
from folkways.worldgen import generate_world, load_world
from folkways.worldgen.setting import read_cast

VILLAGE = Path(__file__).parents[2] / "rules/village"
CHARTER = """
rules = ["norms.dl", "court.dl"]
cast = "cast.csv"
ties = "ties.csv"
posts.noble.share = 0
"""
TRAITS = """
fewest = 1
most = 1
[traits]
honest.excludes = ["shady"]
""" + "".join(
    f"{name} = {{}}\n" for name in ("shady", "loyal", "hot_tempered", "vengeful", "pious", "greedy")
)
RULES = """
#state house(person) -> word.
#state liege(person) -> person.
#state renown(person) -> number = 0.
#state knighted(person).
#state member(person, word).
#state courtier(person).
#table seat/2 from "data/seats.csv".
starts(founding, courtier(P), forever) :- house(P, House), house(@aldric, House).
outsider(P) :- house(P, _), not courtier(P).
"""
CAST = """\
id,name,surname,age,gender,role,traits,parents,spouse,cash,house,liege,renown,knighted,member
edric,Edric,,30,m,noble,loyal;hot_tempered,aldric;isolde,,15.5,valmont,aldric,2.5,y,hunt;choir
aldric,Aldric Valmont,,58,male,noble,vengeful,,isolde,9000,valmont,,,yes,hunt
isolde,Isolde Valmont,,54,female,noble,pious,,aldric,,valmont,,,no,
roderick,Roderick de Harrow,de Harrow,61,male,farmer,greedy,,,,harrow,,-3,,
zoë,Zoë de Harrow,de Harrow,55,female,,,,roderick,,harrow,,,,
,Moll,,,,,,,,,,,,,
"""
TIES = """\
who,toward,link,feels,days,because
aldric,roderick,,-45,,the stolen mill
edric,zoë,rival,-7.5,2,a duel
roderick,Moll,employer,,,
isolde,player,,12,,
"""


def write_setting(folder, cast=CAST, ties=TIES, rules=RULES, charter=CHARTER):
    (folder / "data").mkdir(parents=True, exist_ok=True)
    for name in ("norms.dl", "economy.toml", "people.toml"):
        shutil.copy(VILLAGE / name, folder)
    (folder / "traits.toml").write_text(TRAITS)
    files = {"setting.toml": charter, "cast.csv": cast, "ties.csv": ties, "court.dl": rules}
    for name, text in (files | {"data/seats.csv": "who,seat\n@aldric,1"}).items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def court(tmp_path_factory):
    """Tests that change it take a fork."""
    return generate_world(write_setting(tmp_path_factory.mktemp("court")), people=12, seed=1)


def names(world, goal):
    return {tuple(map(str, row)) for row in world.query(goal)}


def test_the_cast_are_as_written(court):
    edric, moll = court.person("@edric"), court.person("Moll")
    assert len(court.people) == 12 + 6
    assert (edric.name, edric.age(0), edric.role) == ("Edric", 30, "noble")
    assert (set(edric.traits), court.cash(edric)) == ({"loyal", "hot_tempered"}, 15.5)
    assert court.person("@Zoë").surname == "de Harrow"
    assert moll.age(0) == 30
    assert moll.traits
    assert names(court, "parent(P, @edric), link(P, @edric, parent)") == {
        ("Aldric Valmont",),
        ("Isolde Valmont",),
    }
    assert court.query("spouse(@aldric, @isolde), spouse(@roderick, @zoë), seat(@aldric, 1)")


def test_columns_fill_state_before_the_founding_rules(court):
    assert names(court, "outsider(P)") == {("Roderick de Harrow",), ("Zoë de Harrow",)}
    assert names(court, "knighted(P)") == {("Edric",), ("Aldric Valmont",)}
    assert names(court, "member(@edric, Club)") == {("hunt",), ("choir",)}
    assert court.query("liege(@edric, @aldric), renown(@edric, 2.5), renown(@aldric, 0)")


@pytest.mark.slow
def test_a_grudge_between_strangers_holds_for_good_or_for_its_days(court):
    world = court.fork()
    grudge = "history(@aldric, @roderick, story, -45, _)"
    passing = "link(@zoë, @edric, rival) or history(@edric, @zoë, story, -7.5, _)"
    assert not world.query("link(@aldric, @roderick, _) or valence(@roderick, @aldric, _)")
    assert world.query("link(P, @roderick, employee), player(Me), valence(@isolde, Me, V), V > 0")
    assert world.query(passing)
    world.advance(days=3)
    assert world.query(grudge)
    assert not world.query(passing)


def test_any_export_in_any_order_makes_the_same_town(court, tmp_path):
    def exported(text):
        header, *rows = csv.reader(io.StringIO(text))
        shouted = [
            [
                cell
                if heading in ("name", "surname", "because")
                else cell.upper().replace(".", ",")
                for heading, cell in zip(header, row, strict=True)
            ]
            for row in rows
        ]
        out = io.StringIO("\ufeff")
        lines = [["The court, Act 1"], [], map(str.title, header[::-1])]
        csv.writer(out, delimiter=";").writerows(lines + [row[::-1] for row in shouted[::-1]])
        return out.getvalue()

    twin = generate_world(write_setting(tmp_path, exported(CAST), exported(TIES)), 12, seed=1)
    people = "person(P), gender(P, G), role(P, R), trait(P, T), cash(P, C)"
    for goal in (
        people,
        "history(A, B, N, D, _)",
        "member(P, M)",
        "house(P, H)",
        "renown(@edric, N)",
    ):
        assert names(twin, goal) == names(court, goal)


@pytest.mark.parametrize(
    "twin_of",
    [
        lambda world: world.fork(),
        copy.deepcopy,
        lambda world: load_world(world.dumps(), backend="pydatalog"),
    ],
)
def test_ids_name_a_twins_own_people_even_after_a_removal(court, twin_of):
    world = court.fork()
    world.remove(world.person("@roderick"))
    twin = twin_of(world)
    aldric = twin.person("@aldric")
    assert aldric is twin.person("Aldric Valmont")
    assert aldric is not world.person("@aldric")
    assert twin.query("seat(P, 1)") == [(aldric,)]
    assert not twin.query("person(@roderick) or age(@roderick, _) or cash(@roderick, _)")
    assert names(twin, "P = @roderick") == {("Roderick de Harrow",)}
    with pytest.raises(InputError, match="Roderick de Harrow has been removed"):
        twin.person("@roderick")


def test_rules_about_someone_removed_are_left_out(court, tmp_path):
    (mod := tmp_path / "mod.dl").write_text("""
        #state heir(person).
        heir(@edric). heir(@roderick).
        action(plot).
        reacts(E, @roderick, A, fear, -5, 9) :- event(E, plot, A, _, _).
        reacts(E, @edric, A, fear, -5, 9) :- event(E, plot, A, _, _).
        follows(E, plot, @roderick, A, 1) :- event(E, plot, A, _, _).
        starts(E, liege(A, @roderick), 9) :- event(E, plot, A, _, _).
        wants(@edric, plot, @roderick, 1000).
    """)
    world = court.fork()
    world.remove(world.person("@roderick"))
    world.reload(mods=[mod])
    edric, aldric = world.person("@edric"), world.person("@aldric")
    assert world.query("heir(P)") == [(edric,)]
    assert [each.who for each in world.act("plot", aldric)] == [edric]
    assert not world.query("liege(@aldric, _)")
    assert "plot" not in [each.action for each in world.options(edric)]


def test_a_misspelt_id_is_an_error(court, tmp_path):
    with pytest.raises(RuleError, match="did you mean `@aldric`"):
        court.query("person(@aldrick)")
    with pytest.raises(InputError, match="did you mean `@aldric`"):
        court.person("@aldrick")
    with pytest.raises(RuleError, match="nobody in the cast has the id `aldric`"):
        generate_world(write_setting(tmp_path, charter='rules = ["court.dl"]'), 5)


@pytest.mark.parametrize(
    ("cast", "ties", "message"),
    [
        ("name,age,parents\nA,50,B\nB,40,A", "", r"row 2, column C \(parents\): a parent must be"),
        ("name,spouse\nA,B\nB,C\nC,", "", r"row 3, column B \(spouse\): `B` is already married"),
        ("id,name\na,A\nA,B", "", "row 3, column A .* already the id in row 2"),
        ("name,spouse\nA,\nA,\nB,A", "", "2 of the cast have this name"),
        ("name,role\nA,nobel\nB,famer", "", r"(?s)row 2.*mean `noble`.*row 3.*mean `farmer`"),
        ("name,traits\nA,honest;shady", "", "column B .* nobody can be honest and shady"),
        ('name,cash\nA,"1,200"', "", "could be 1200 or 1.2"),
        ("name,Age,age\nA,1,2", "", "row 1, column C: there is already a column"),
        ("B,40\nname,age\nA,50", "", "row 1: expected a header that has a column `name`"),
        ("name\nAnn\nBob", "Ann,Bobb,friend", r"ties.csv:2: row 2, column B .* mean `Bob`"),
        ("name\nAnn\nBob", "Ann,Bob,spouse", "family goes in the cast"),
        ("name\nAnn\nBob", "Ann,Bob,", "neither a `link` nor"),
    ],
)
def test_a_fault_has_its_row_and_column(tmp_path, cast, ties, message):
    with pytest.raises(SettingError, match=message):
        read_cast(write_setting(tmp_path, cast, f"who,toward,link\n{ties}"))


def test_columns_are_checked_against_the_rules(court, tmp_path):
    for column, cell, message in [
        ("huose", "x", "unknown column `huose`; did you mean `house`"),
        ("trait", "x", "did you mean `traits`"),
        ("knighted", "maybe", "expected yes or no"),
        ("house", "a;b", "one value for each person"),
        ("renown", "lots", "expected a plain number"),
    ]:
        cast = read_cast(write_setting(tmp_path, f"name,{column}\nA,{cell}", "who,toward"))
        with pytest.raises(SettingError, match=message):
            cast.state_rows(court.rules.program)


def test_a_cast_must_be_in_the_settings_folder(tmp_path):
    (tmp_path / "cast.csv").write_text(CAST, encoding="utf-8")
    with pytest.raises(SettingError, match=r"setting.toml:1: cast: .* must be in this file's"):
        read_cast(write_setting(tmp_path / "court", charter='cast = "../cast.csv"'))


@pytest.mark.slow
def test_check_finds_faults_in_spreadsheets_and_ids(tmp_path):
    def findings(**files):
        found = Checker({}).check([str(write_setting(tmp_path, **files))])
        kept = [each for each in found if each.code != "unused" and "norms.dl" not in each.file]
        return [(Path(each.file).name, each.line, each.code) for each in kept]

    assert findings() == []
    assert findings(rules="p(@aldrick).") == [("court.dl", 1, "rules")]
    assert findings(ties="who,toward,feels\naldric,edrik,5") == [("ties.csv", 2, "setting")]
    (tmp_path / "t.csv").write_text("word\nhunt\nChoir")
    clubs = f'{RULES}#table club/1 from "t.csv". sings(P) :- member(P, choir).'
    assert findings(rules=clubs) == [("t.csv", 3, "capital")]


@pytest.mark.slow
def test_the_console_knows_the_ids(court, tmp_path, monkeypatch, capsys):
    court.save(tmp_path / "court.folk")
    entries = "opinion @aldric, @roderick\nhouse(@aldrick, H)\n"
    monkeypatch.setattr("sys.stdin", io.StringIO(entries))
    with pytest.raises(SystemExit):
        main(["repl", "--world", str(tmp_path / "court.folk")])
    printed = capsys.readouterr()
    assert "the stolen mill" in printed.out
    assert "did you mean `@aldric`?" in printed.err


def test_new_copies_the_spreadsheets_that_are_named(tmp_path):
    origin, made = write_setting(tmp_path / "court"), tmp_path / "copy"
    (origin / "results.csv").write_text("day,price")
    new(made, str(origin))
    copied = {path.relative_to(made).as_posix() for path in made.rglob("*.csv")}
    assert copied == {"cast.csv", "ties.csv", "data/seats.csv"}
