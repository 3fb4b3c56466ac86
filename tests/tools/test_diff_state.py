"""`diff` on rules with state, effects, details, triggers, scaling, draws, tables and ids."""

import json
import shutil
from pathlib import Path

import pytest

from folkways.worldgen import generate_world

pytestmark = pytest.mark.slow
LAW = """
#include <core/triggers>. #include <core/scaling>.
#state jailed(person).
#state heat(person) -> number = 0.
#state holder(any) -> person.
#table term/2 from "terms.csv".
holder(signet, @aldric). holder(7, @aldric).
starts(E, jailed(P), Days) :- event(E, arrest, _, P, _), term(arrest, Days).
ends(E, jailed(P)) :- event(E, pardon, _, P, _).
follows(E, chat, B, A, 2) with topic = debts :- event(E, pardon, A, B, _).
lucky(P) :- person(P), #chance(0.3, luck, P).
"""


@pytest.fixture(scope="module")
def court(tmp_path_factory):
    """A world with two prisoners, and the folder that has its save and its mod."""
    folder, village = tmp_path_factory.mktemp("court"), Path(__file__).parents[2] / "rules/village"
    setting = shutil.copytree(village, folder / "mine", ignore=shutil.ignore_patterns("test_*"))
    charter = setting / "setting.toml"
    charter.write_text('cast = "cast.csv"\n' + charter.read_text())
    (setting / "cast.csv").write_text("id,name\naldric,Aldric Vale\n")
    (folder / "terms.csv").write_text("action,days\narrest,30\n")
    (folder / "law.dl").write_text(LAW)
    world = generate_world(setting, people=20, seed=5, mods=[folder / "law.dl"])
    for person in (world.person("Aldric Vale"), world.people[-3]):
        world.act("arrest", world.player, person)
    world.save(folder / "court.folk")
    return world, folder


@pytest.fixture
def diff(folkways, write, court):
    def diff(text, days=30, options=("--json",)):
        write("terms.csv", f"action,days\narrest,{days}\n")
        edited = write("law.dl", text)
        result = folkways("diff", edited, edited, "--world", court[1] / "court.folk", *options)
        assert result.code == 0, result.err
        return json.loads(result.out) if "--json" in options else result.out

    return diff


def counts(report):
    return {
        each["predicate"]: (each["appeared"]["count"], each["disappeared"]["count"])
        for each in report["predicates"]
    }


def test_both_versions_see_the_saves_rows_seed_and_cast(diff, court):
    more = """
        #state marked(person). starts(founding, marked(P), 3) :- jailed(P).
        triggers(riot, P, nobody) :- #held(marked(P), founding, 3), P != @aldric.
        scales_want(P, _, _, 0) :- jailed(P)."""
    report, world = diff(LAW.replace("0.3", "0.8") + more), court[0]
    luckier = world.query("person(P), #chance(0.8, luck, P), not #chance(0.3, luck, P)")
    found = counts(report)
    assert found["lucky/1"] == (len(luckier), 0) != (0, 0)
    assert (found["marked/1"], found["triggers/3"]) == ((2, 0), (1, 0))
    (turns,) = report["turns"]
    silenced = [row.P for row in world.query("jailed(P)") if world.options(row.P)]
    assert (turns["differed"], turns["gained"]) == (len(silenced), [])


def test_changed_effects_tables_and_details_show_in_the_rehearsal(diff):
    more = """
        starts(E, role(P, regent), 3) :- event(E, appoint, _, P, _).
        adds(E, stock(P, food), 4, forever) :- event(E, reward, _, P, _).
        ends(E, spouse(P, _)) :- event(E, annul, P, _, _)."""
    report = diff(LAW.replace("debts", "rain") + more, days=10)
    acts = {
        each["action"]: (" ".join(each["lost"]), " ".join(each["gained"]))
        for each in report["acts"]
    }
    assert acts.keys() == {"arrest", "pardon", "appoint", "reward", "annul"}
    assert acts["arrest"][0].endswith("for 30 days") and acts["arrest"][1].endswith("for 10 days")
    assert "topic = debts" in acts["pardon"][0] and "topic = rain" in acts["pardon"][1]
    assert "becomes regent" in acts["appoint"][1] and "gains 4 food" in acts["reward"][1]
    assert " divorces " in acts["annul"][1]
    assert {"starts jailed", "adds stock", "ends spouse"} <= {*report["effects"]}


def test_an_edit_to_effects_alone_is_an_edit(diff):
    out = diff(LAW.replace("ends(E, jailed(P))", "ends(E, heat(P))"), options=())
    assert "`pardon` would differ" in out and "- ends jailed(" in out


def test_a_dropped_or_changed_declaration_is_reported_with_its_loss(diff):
    edited = LAW.replace("(any)", "(word)").replace("holder(7, @aldric).", "").replace("= 0", "= 1")
    edited = "\n".join(line for line in edited.splitlines() if "jailed" not in line)
    report = diff(edited)
    losses = {each["state"]: each["lost"] for each in report["declarations"]}
    assert losses == {"jailed": 2, "heat": 0, "holder": 1}
    assert counts(report)["holder/2"] == (0, 1) and all(counts(report)["heat/2"])
    out = diff(edited, options=("--only", "holder"))
    assert "`holder` has changed, which would lose 1 row" in out
    assert "lost: holder(7, Aldric Vale)" in out
