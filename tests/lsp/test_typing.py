"""Completion, argument names and hover."""

import shutil
import tomllib
from pathlib import Path

import pytest

from folkways.tools.lsp.entries import entries
from folkways.worldgen.setting import find_setting

CORE = "#include <core>.\n"


def offered(editor, file, text):
    return {each.label: each for each in editor.at("completion", file, text).items}


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        ("x(P) :- person(P), kn‸", {"knows", "intrigue", "not"}, {"pious", "poison"}),
        ("x(P) :- trait(P, ‸", {"pious", "shrewd", "P"}, {"knows", "grain", "farmer"}),
        ("x(P) :- role(P, ‸).", {"farmer", "bailiff"}, {"pious"}),
        ("x(G) :- price(‸", {"wine", "grain"}, {"farmer"}),
        ("x(E) :- event(E, ‸", {"poison", "insult"}, {"pious"}),
        ("x(E) :- violent(‸", {"poison", "assault"}, {"chat"}),
        ("x(P) :- knows(P, @al‸", {"aldric", "isolde"}, {"knows"}),
        ("x(Who, Whom) :- knows(W‸, Other).", {"Who", "Whom", "Other"}, {"W"}),
        ("%! {‸\nx(Who) :- knows(Who, Whom).", {"Who", "Whom"}, {"knows"}),
        ("#‸", {"#include", "#state", "#test"}, {"#count"}),
        ("x(N) :- N = #‸", {"#count", "#pick"}, {"#include"}),
        ("x(N) :- N = #count { P : ‸", {"person"}, {"pious"}),
        ("#include <core/‸", {"core/law", "core"}, {"core/test_law"}),
        ('#include "‸', {"crimes.dl"}, {"test_crimes.dl", "cast.csv"}),
        ("#state mood(‸", {"person", "number"}, {"knows"}),
        ("starts(E, ‸", {"jailed", "role"}, {"knows"}),
        ("rea‸", {"reacts", "starts"}, {"not"}),
        ("% a comment on kn‸", set(), {"knows"}),
        ('x("kn‸', set(), {"knows"}),
    ],
)
def test_completion_in_a_settings_rules(editor, court, text, wanted, unwanted):
    found = offered(editor, court / "mod.dl", text).keys()
    assert wanted <= found and not unwanted & found


@pytest.mark.parametrize(
    ("step", "wanted"),
    [("expect ‸", {"poison", "knows"}), ("expect poison ‸", {"at least", "times a year"})],
)
def test_completion_in_a_rate(editor, court, step, wanted):
    text = f'#include "norms.dl".\n#invariant "i" {{ {step}'
    assert wanted <= offered(editor, court / "test_new.dl", text).keys()


@pytest.mark.parametrize(
    ("step", "wanted", "unwanted"),
    [
        ("‸", {"given", "act", "expect"}, {"seeds", "knows"}),
        ("act ‸", {"poison", "gift"}, {"knows"}),
        ("act gift(ann, bob). act insult(‸", {"ann", "bob", "@aldric"}, {"knows"}),
        ("link ‸", {"sibling"}, {"poison"}),
        ("given trait(ann, ‸", {"pious"}, {"grain"}),
        ("expect ‸", {"knows", "prevented"}, {"given"}),
        ("expect knows(ann, X) ‸", {"gives"}, {"given"}),
        ("force not ‸", {"partisan"}, {"knows"}),
        ('use "‸', {"a feud"}, {"knows"}),
    ],
)
def test_completion_in_a_test(editor, court, step, wanted, unwanted):
    text = f'#include "norms.dl".\n#setup "a feud" {{ wait 1. }}\n#test "t" {{\n  {step}'
    found = offered(editor, court / "test_new.dl", text).keys()
    assert wanted <= found and not unwanted & found


@pytest.mark.parametrize(
    ("name", "before", "wanted"),
    [
        ("economy.toml", "needs = { gr", "grain"),
        ("traits.toml", 'excludes = ["', "timid"),
        ("setting.toml", 'rules = ["', "crimes.dl"),
        ("setting.toml", "[posts.knight]\n", "wage"),
        ("tavern.toml", 'keeper = "', "grocer"),
        ("cast.csv", "noble,proud;", "pious"),
        ("ties.csv", "\naldric,", "isolde"),
    ],
)
def test_completion_in_a_settings_other_files(editor, court, name, before, wanted):
    assert wanted in offered(editor, court / name, editor.marked(court / name, before))


def test_a_predicate_from_a_module_comes_with_its_include(editor, folder):
    file, rule = folder / "mod.dl", "prevents(E) :- event(E, gift, P, _, _), "
    found = offered(editor, file, f"{CORE}{rule}jai‸(P).")
    assert not found["knows"].additional_text_edits
    text = editor.edited(file, [found["jailed"].text_edit, *found["jailed"].additional_text_edits])
    assert text == f"{CORE}#include <core/law>.\n{rule}jailed(P)."
    assert editor.findings(file, text) == []
    resolved = editor.ask("completion_item_resolve", found["age"])
    assert "Whole years" in resolved.documentation.value


@pytest.mark.parametrize(
    ("text", "label", "active"),
    [
        ("reacts(E, Who, ‸", "reacts(E, Who, Toward, Norm, Delta, Days)", "Toward"),
        ("x(P) :- trait(P, ‸", "trait(P, Trait)", "Trait"),
        ("x(P) :- lent(P, max(1, 2), ‸", "lent(Debtor, Lender, Coins)", "Coins"),
        ("x(P) :- lent(P, age(‸", "age(P, Years)", "P"),
        ("starts(E, lent(A, B, 1), ‸", "starts(E, Row, Days)", "Days"),
        ('#test "t" { act gift(ann, ‸', "gift(Actor, Target)", "Target"),
    ],
)
def test_argument_names(editor, folder, text, label, active):
    own = "lent(Debtor, Lender, Coins) :- valence(Debtor, Lender, Coins).\n"
    found = editor.at("signature_help", folder / "mod.dl", CORE + own + text)
    (signature,) = found.signatures
    assert signature.label == label
    assert label[slice(*signature.parameters[found.active_parameter].label)] == active


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("x(P) :- ag‸e(P, 3).", ["age(P, Years)", "Whole years, now or at death."]),
        ("prev‸ents(E) :- event(E, _, _, _, _).", ["The engine asks this", "cannot happen"]),
        (
            "% Those of great age.\n%! {P} is <b>old</b>\nelder(P) :- age(P) > 70.\n"
            "x(Q) :- eld‸er(Q), ",
            ["elder(P)", "Those of great age.", r"{P} is \<b\>old\</b\>", "1 rule in mod.dl"],
        ),
        ("x(P) :- jai‸led(P).", ["jailed(", "`#state` of person"]),
        ("x(P) :- knows(P, @ald‸ric).", ["Aldric Valmont", "duke"]),
        ("x(P) :- trait(P, pi‸ous).", ["trait **pious**", "traits.toml"]),
    ],
)
def test_hover(editor, court, text, said):
    shown = editor.at("hover", court / "mod.dl", text).contents.value
    assert [each for each in said if each not in shown] == []


def test_a_table_is_described_by_its_unsaved_sheet(editor, folder):
    editor.type(folder / "harms.csv", "Deed,Cost\nsnub,5\n")
    text = '#table harm/2 from "harms.csv".\nbad(X) :- ha‸rm(X, _).'
    shown = editor.at("hover", folder / "a.dl", text).contents.value
    assert "harm(Deed, Cost)" in shown and "harm(snub, 5)." in shown


@pytest.mark.parametrize("name", ["village", "prohibition", "court"])
def test_every_good_role_and_trait_of_a_shipped_setting_is_known(editor, tmp_path, name):
    folder = Path(shutil.copytree(find_setting(name), tmp_path / name)).resolve()
    economy, traits, charter = (
        tomllib.loads((folder / f"{each}.toml").read_text(encoding="utf-8"))
        for each in ("economy", "traits", "setting")
    )
    for call, words, home in (
        ("stock(P, {}, 1)", [*economy["goods"]], "economy.toml"),
        ("role(P, {})", [*economy["roles"], *charter["posts"]], "economy.toml"),
        ("trait(P, {})", [*traits["traits"]], "traits.toml"),
    ):
        file, rule = folder / "mod.dl", f"x(P) :- {call}."
        assert set(words) <= offered(editor, file, rule.format("‸")).keys()
        text = rule.format(f"‸{words[0]}")
        assert f"from {home}" in editor.at("hover", file, text).contents.value.replace("\\", "")
        assert [each.uri for each in editor.at("definition", file, text)] == [
            (folder / home).as_uri()
        ]


@pytest.mark.parametrize(
    "text",
    [
        "goods = [\r\n  'ale',  # or \"beer\"\r\n  \"bl\\u00e9\", '''rye''',\r\n]\r\n",
        'goods = { ale = {}, "blé" = { household_share = 2 } }\nroles = { a = {}, b.share = 2 }',
        "[goods]\nale = {}\nrye.starting_price = 2\n[goods.oats]\n[[ roles . a . recipes ]]",
        "[roles]\na = { buys = ['ale'] }\n'b'.recipes = [{ makes = { ale = 1 } }]",
        '[traits]\nshy = { excludes = ["bold"] }\nbold.weight = 2\n[traits."hot head".leanings]',
        "posts.guard.share = 0.1\n[[characters]]\ntraits = ['shy']\nrole = 'cook'",
    ],
)
def test_names_are_found_in_every_form_that_toml_allows(text):
    data = tomllib.loads(text)
    wanted = {name for key in ("goods", "roles", "traits", "posts") for name in data.get(key, ())}
    assert {each.name for each in entries(text, ".toml") if each.defines} == wanted
