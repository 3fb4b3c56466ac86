import json
import shutil
from pathlib import Path

import pytest

from folkways.tools.diff import answers
from folkways.worldgen import generate_world, load_world

pytestmark = pytest.mark.slow
VILLAGE = Path(__file__).parents[2] / "rules/village"


@pytest.fixture
def diff(folkways, town, write):
    def diff(old, new, *options, world=town):
        sides = write("old.dl", old), write("new.dl", new)
        result = folkways("diff", *sides, "--world", world, "--json", *options)
        assert result.code == 0, result.err
        return json.loads(result.out)

    return diff


def counts(report):
    return {
        each["predicate"]: (each["appeared"]["count"], each["disappeared"]["count"])
        for each in report["predicates"]
    }


def test_counts_are_those_of_asking_both_versions_in_full(diff, town):
    new = "#replace trusts/2. trusts(A, B) :- valence(A, B, V), V >= 10, V != 25."
    found = counts(diff("", new))
    world = load_world(town)
    goals = {
        "trusts/2": "trusts(A, B)",
        "can/3": "can(A, B, C)",
        "wants/4": "person(A), wants(A, B, C, D)",
    }
    before = {name: set(world.query(goal)) for name, goal in goals.items()}
    world.reload(mods=["new.dl"])
    for name, goal in goals.items():
        after = set(world.query(goal))
        assert found[name] == (len(after - before[name]), len(before[name] - after))
    assert all(found["can/3"])
    assert "kin/2" not in found


def test_a_row_that_another_rule_still_gives_has_not_gone(diff):
    report = diff("n(1). p(X) :- n(X). p(1). p(2). p(3).", "n(1). p(X) :- n(X). p(3). p(4).")
    assert counts(report) == {"p/1": (1, 1)}


def test_spacing_comments_and_order_are_no_edit(folkways, town, write):
    write("old.dl", "p(1). q(X) :- p(X), X > 0."), write("new.dl", "q(X):-p(X), % why\n X>0. p(1).")
    assert folkways("diff", "old.dl", "new.dl", "--world", town).out.endswith("say the same.\n")


def test_each_side_has_an_explained_example(folkways, town, write):
    rule = 'picked(P) :- name(M, "Zoë Quill"), kin(M, C), (P = M or P = C), age(P) {}.'
    write("old.dl", rule.format("> 50")), write("new.dl", rule.format("< 50"))
    out = folkways("diff", "old.dl", "new.dl", "--world", town).out
    assert "picked/1 (edited)  +2      -1         everything" in out
    assert "+ picked(Ada Quill)" in out
    assert "age(Ada Quill) is 30, which is < 50" in out
    assert "- picked(Zoë Quill)" in out
    assert "age(Zoë Quill) is 60, needs < 50" in out


def test_arguments_that_must_be_given_are_tried(diff, town):
    old = "lonely(P) :- not knows(P, _). big(N) :- N > 7."
    report = diff(old, "lonely(P) :- not knows(P, _), not player(P), died(P, _). big(N) :- N >= 7.")
    loners = load_world(town).query("person(P), not knows(P, _)")
    assert loners
    assert counts(report) == {"lonely/1": (0, len(loners)), "big/1": (1, 0)}
    (big,) = (each for each in report["predicates"] if each["predicate"] == "big/1")
    assert big["appeared"]["examples"] == ["big(7)"]
    assert "argument 1 as 0, 1, 7" in big["partial"]


def test_a_very_large_predicate_is_sampled_and_says_so(diff, town, monkeypatch):
    monkeypatch.setattr(answers, "_STEPS_AT_ONCE", 500)
    monkeypatch.setattr(answers, "MOST_ROWS", 200)
    new, people = "pair(A, B) :- person(A), person(B).", len(load_world(town).people) + 1
    (sampled,) = diff("", new, "--only", "pair")["predicates"]
    assert sampled["appeared"]["count"] == people * (200 // people + 1)
    assert sampled["partial"].startswith("a sample of")
    (whole,) = diff("", new, "--all", "--only", "pair")["predicates"]
    assert (whole["appeared"]["count"], whole["partial"]) == (people**2, "")


def test_a_runaway_is_reported_and_the_rest_is_still_compared(folkways, town, write, monkeypatch):
    monkeypatch.setattr(answers, "_STEPS_AT_ONCE", 500)
    write("old.dl", ""), write("new.dl", "n(0). n(X + 1) :- n(X). p(1).")
    result = folkways("diff", "old.dl", "new.dl", "--world", town)
    assert result.code == 1
    assert "n/1 could not be compared" in result.out
    assert "+ p(1)" in result.out


def test_a_norm_shows_even_where_nothing_has_happened(folkways, town, tmp_path):
    shutil.copytree(VILLAGE, tmp_path / "mine")
    with (tmp_path / "mine/norms.dl").open("a") as file:
        file.write("\n%! it stung\nreacts(E, W, A, pride, -7, 3) :- event(E, insult, A, W, _).")
    report = json.loads(folkways("diff", "village", "mine", "--world", town, "--json").out)
    (act,) = report["acts"]
    assert (act["action"], act["differed"], act["lost"]) == ("insult", act["tried"], [])
    assert act["gained"][0].endswith("-7: it stung, for another 3 days")


def test_a_mod_that_the_save_holds_is_swapped_and_not_added(diff, write, tmp_path):
    old = "violent(arson). violent(poison)."
    mods = [tmp_path / write("fire.dl", old)]
    generate_world("village", people=5, mods=mods).save(tmp_path / "w.folk")
    report = diff(old, "violent(arson).", "--only", "violent", world="w.folk")
    assert counts(report) == {"violent/1": (0, 1)}


def test_an_edit_in_an_included_file_is_seen(folkways, write, tmp_path):
    for side, text in (("old", "p(1)."), ("new", "p(2). p(3).")):
        write(f"{side}/mod.dl", '#include "part.dl".'), write(f"{side}/part.dl", text)
    generate_world("village", people=5, mods=["old/mod.dl"]).save(tmp_path / "w.folk")
    for name in ("mod.dl", "part.dl"):
        sides = f"old/{name}", f"new/{name}"
        result = folkways("diff", *sides, "--world", "w.folk", "--only", "p", "--json")
        assert counts(json.loads(result.out)) == {"p/1": (2, 1)}


def test_faults(folkways, town, write):
    write("old.dl", ""), write("new.dl", "p(X) :- knos(X).")
    for sides, message in [
        (("old.dl", "new.dl"), "new.dl:1:9: unknown predicate"),
        (("old.dl", "none.dl"), "no such file"),
        (("village", "vilage"), "did you mean `village`?"),
        (("old.dl", "old.dl", "--only", "kinn"), "did you mean `kin`?"),
    ]:
        result = folkways("diff", *sides, "--world", town)
        assert result.code == 1
        assert message in result.err
    assert folkways("diff", "old.dl", "new.dl").code == 2
