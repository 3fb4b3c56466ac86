"""What the two short examples print, worked out from their data."""

import runpy
from pathlib import Path

import networkx as nx

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_rules_see_a_games_own_objects_as_they_change(capsys):
    runpy.run_path(str(EXAMPLES / "own_classes.py"))
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "['Gawain']"
    assert any("courage(Kay) is 3, needs >= 5" in line for line in lines)
    assert lines[-1] == "Kay rides to the rescue of Elaine"


def test_the_florentine_feud_follows_the_marriages(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(EXAMPLES / "florentine.py"))
    printed = capsys.readouterr().out
    marriages = nx.florentine_families_graph()

    before, after = (line.split(": ")[1] for line in printed.splitlines() if " > " in line)
    assert before.split(" > ") == nx.shortest_path(marriages, "Pazzi", "Ginori")
    assert "Medici > Albizzi" not in after
    assert nx.is_path(marriages, after.split(" > "))

    exported = nx.read_graphml("florentine.graphml")
    for one, other in (("Medici", "Albizzi"), ("Albizzi", "Medici")):
        hostile = {who for who, _, valence in exported.in_edges(one, data="valence") if valence < 0}
        assert hostile == {other, *marriages[other]} - {one}
    assert "+15: Tornabuoni spoke up for Medici" in printed


def test_what_carl_foresees_is_what_happens(capsys):
    foreseen = runpy.run_path(str(EXAMPLES / "look_ahead.py"))["foreseen"]
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "Ann feels -30 toward Carl."
    assert foreseen["have Dot vouch", "give Ann a gift"] == -30 + 15 + 10
    assert [line[:5] for line in lines if line.startswith("day")] == ["day 0", "day 7"]
    assert lines[-1] == f"Ann feels {max(foreseen.values()):+} toward Carl."
