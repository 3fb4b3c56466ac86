"""Definition, references, rename, outline and formatting."""

from pathlib import Path

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.uris import to_fs_path

from folkways.engine.logic import Bundle
from folkways.tools.layout.files import laid_out
from folkways.tools.lint.checker import Checker
from folkways.tools.lsp.words import Role, read
from folkways.tools.testing.names import usages

CORE = "#include <core>.\n"


def places(editor, locations):
    paths = [Path(to_fs_path(each.uri)) for each in locations]
    return [(p.name, editor.covered(p, e.range)) for p, e in zip(paths, locations, strict=True)]


def renamed(editor, file, text, name):
    changes = editor.at("rename", file, text, new_name=name).changes
    paths = {Path(to_fs_path(uri)): edits for uri, edits in changes.items()}
    return {path.name: editor.edited(path, edits) for path, edits in paths.items()}


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("x(P) :- intr‸igue(P, _, _, _).", ("story.dl", "intrigue")),
        ("x(P) :- jai‸led(P), ", ("law.dl", "jailed")),
        ("x(P) :- kno‸ws(P, _).", ("standard.dl", "knows")),
        ("x(P) :- trait(P, pi‸ous).", ("traits.toml", "pious")),
        ("x(P) :- role(P, far‸mer).", ("economy.toml", "farmer")),
        ("x(P) :- knows(P, ‸@aldric).", ("cast.csv", "aldric")),
        ("x(E) :- event(E, ass‸ault, _, _, _).", ("actions.dl", "assault")),
        ("#include <core/l‸aw>.", ("law.dl", "")),
        ('#include "plo‸ts.dl".', ("plots.dl", "")),
        ("%! {W‸ho}\nx(Who) :- person(Who).", ("mod.dl", "Who")),
    ],
)
def test_definition_from_rules(editor, court, text, place):
    assert places(editor, editor.at("definition", court / "mod.dl", text)) == [place]


@pytest.mark.parametrize(
    ("name", "before", "place"),
    [
        ("setting.toml", 'rules = ["no', ("norms.dl", "")),
        ("shops.toml", "stock = { br", ("economy.toml", "bread")),
        ("cast.csv", "noble,pr", ("traits.toml", "proud")),
        ("cast.csv", "member,ti", ("titles.dl", "title")),
        ("ties.csv", "aldric,rod", ("cast.csv", "roderick")),
    ],
)
def test_definition_from_a_setting(editor, court, name, before, place):
    found = editor.at("definition", court / name, editor.marked(court / name, before))
    assert places(editor, found) == [place]


@pytest.fixture
def feud(folder):
    files = {
        "main.dl": CORE + '#include "part.dl".\n% grudge\nwary(A, B) :- grudge(A, B).\n',
        "part.dl": "#defined grudge/2.\ngrudge(A, B) :- knows(A, B), link(A, B, grudge).\n",
        "test_main.dl": '#include "main.dl".\n#test "grudge" { given grudge(a, b). }',
        "other.dl": "grudge(x).\n",
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    return folder


def test_references_follow_includes_and_tests_but_not_namesakes(editor, feud):
    text = editor.marked(feud / "main.dl", ":- gru")
    found = editor.at("references", feud / "main.dl", text, context=types.ReferenceContext(True))
    names = ["main.dl", "part.dl", "part.dl", "test_main.dl"]
    assert places(editor, found) == [(each, "grudge") for each in names]


def test_a_predicate_is_renamed_wherever_it_is_that_predicate(editor, feud):
    assert renamed(editor, feud / "part.dl", editor.marked(feud / "part.dl", "\ngr"), "spite") == {
        "main.dl": CORE + '#include "part.dl".\n% grudge\nwary(A, B) :- spite(A, B).\n',
        "part.dl": "#defined spite/2.\nspite(A, B) :- knows(A, B), link(A, B, grudge).\n",
        "test_main.dl": '#include "main.dl".\n#test "grudge" { given spite(a, b). }',
    }


def test_a_name_is_the_users_own_only_where_its_module_is_not_included(editor, folder):
    (folder / "law.dl").write_text("#include <core/law>.\nheld(P) :- jailed(P).\n")
    (folder / "all.dl").write_text('#include "law.dl".\n#include "own.dl".\n')
    found = renamed(editor, folder / "own.dl", "jai‸led(bob).\nx(P) :- jailed(P).", "caged")
    assert found == {"own.dl": "caged(bob).\nx(P) :- caged(P)."}


@pytest.mark.parametrize("declared", ["action({}).", "{} :- person(_)."])
@pytest.mark.parametrize(
    ("name", "rate"),
    [
        ("a", "2 to 3 times a year"),
        ("week", "exactly 2 times per week on average"),
        ("all", "at most 2 times in all"),
    ],
)
def test_what_a_rate_counts_is_renamed_and_its_own_words_are_not(
    editor, folder, declared, name, rate
):
    def text(first, second):
        return f'{declared.format(first)}\n#invariant "i" {{ expect {second} {rate}. }}'

    found = renamed(editor, folder / "test_a.dl", text(f"{name}‸", name), "joust")
    assert found == {"test_a.dl": text("joust", "joust")}


def test_a_story_is_renamed_where_it_is_written_as_a_word(editor, folder):
    text = "#include <core/chronicle>.\n#story {0}(E) :- entry(E), not story({0}, E).\n"
    marked = text.format("upset").replace("up", "up‸", 1)
    assert renamed(editor, folder / "a.dl", marked, "rout") == {"a.dl": text.format("rout")}
    with pytest.raises(JsonRpcException, match="both a `#story` and a word"):
        renamed(editor, folder / "a.dl", f"{marked}big(upset).", "rout")


def test_a_state_cannot_take_the_name_of_one_of_the_casts_own_columns(editor, court):
    file = court / "titles.dl"
    with pytest.raises(JsonRpcException, match="another meaning"):
        editor.at("rename", file, editor.marked(file, "#state ti"), new_name="traits")


def test_a_variable_is_renamed_in_its_rule_and_sentence(editor, folder):
    text = '%! {P:their} {{P}} P\na(P‸) :- b(P, "P").\nc(P) :- a(P).'
    found = renamed(editor, folder / "a.dl", text, "Who")
    assert found == {"a.dl": '%! {Who:their} {{P}} P\na(Who) :- b(Who, "P").\nc(P) :- a(P).'}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "before", "new", "also"),
    [
        ("cast.csv", "\nald", "alaric", "ties.csv"),
        ("titles.dl", "#state ti", "dignity", "cast.csv"),
        ("norms.dl", "pastime(pray", "worship_with", "test_norms.dl"),
    ],
)
def test_a_setting_is_as_sound_after_a_rename(editor, court, name, before, new, also):
    found = renamed(editor, court / name, editor.marked(court / name, before), new)
    assert new in found[also]
    for each, text in found.items():
        (court / each).write_text(text)
    assert Checker({}, trials=False).check([str(court)]) == []


@pytest.mark.parametrize(
    ("text", "name", "reason"),
    [
        ("x(P) :- kno‸ws(P, _).", "meets_with", "shipped rules use it"),
        ("rea‸cts(E, a, b, c, 1, 1) :- event(E, _, _, _, _).", "feels", "shipped rules use it"),
        ("x(E) :- event(E, ins‸ult, _, _, _).", "slight", "shipped rules use it"),
        ("#primitive armed(+).\nx(P) :- person(P), arm‸ed(P).", "y", "the game supplies it"),
        ("x‸(a). y(b).", "y", "already"),
        ("x‸(a).", "valence", "Folkways has a predicate"),
        ("x‸(a).", "Big", "small letter"),
        ("x‸(a).", "two words", "not a name"),
        ("x(A‸, B) :- knows(A, B).", "B", "already"),
        ("x(a‸). x(b).", "b", "already"),
        ('#test "t" { expect knows(A‸, B) gives (a, b). }', "_A", "left out of the answers"),
    ],
)
def test_an_unsafe_rename_is_refused_with_its_reason(editor, folder, text, name, reason):
    with pytest.raises(JsonRpcException, match=reason):
        editor.at("rename", folder / "mod.dl", CORE + text, new_name=name)


def test_outline(editor, folder):
    file = folder / "a.dl"
    editor.type(
        file,
        "#state heat(person) -> number.\nroad(a, b). road(b, c).\nhalf(X) :- road(X, \n"
        '%! {X} is near\nnear(X) :- road(X, f(1, 2)).\n#test "roads" { expect near(a). }',
    )
    found = editor.about("document_symbol", file)
    assert [(each.name, each.detail) for each in found] == [
        ("heat/2", "#state"),
        ("road/2", "2 facts"),
        ("half/1", ""),
        ("near/1", "{X} is near"),
        ("roads", "#test"),
    ]
    assert editor.covered(file, found[-1].range) == '#test "roads" { expect near(a). }'


def test_formatting_is_that_of_fmt_and_leaves_a_broken_file(editor, folder):
    file, text = folder / "a.dl", '\ufeffa(X):-b( X,"\U0001f600" ) .\r\nb(1,2).'
    options = types.FormattingOptions(4, True)
    editor.type(file, text)
    edits = editor.about("formatting", file, options=options)
    assert editor.edited(file, edits) == laid_out(text) != text
    editor.type(file, "a(X):-b(")
    assert not editor.about("formatting", file, options=options)


def test_the_words_taken_for_predicates_are_those_that_the_parser_finds():
    bundle = Bundle.read("<court/norms>", "<prohibition/life>", "<core/stories>")
    clauses = [each for each in bundle.statements([]) if hasattr(each, "head")]
    assert len(clauses) > 500
    for clause in clauses:
        parts = [clause.head, *clause.body]
        parsed = {name for name, _ in usages(parts)}
        parsed |= {n for _, term in clause.details for n, _ in usages([term])}
        taken = {w.name for w in read(clause.span.text).words if w.role is Role.PREDICATE}
        assert taken == parsed or "#held" in clause.span.text, clause.span.text
