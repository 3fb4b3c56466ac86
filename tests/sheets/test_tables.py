import csv
import io
import unicodedata

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from folkways.engine import Rulebook, RuleError
from folkways.engine.logic import Bundle
from folkways.engine.logic.bundle import BundledFile
from folkways.worldgen import create_society, load_society

CLEAN = 'action,worth,deed\ninsult,-8.5,sneered at\nsteal,1200,"robbed, café; all"\n'
SEMICOLONS = 'action;worth;deed\ninsult;-8,5;sneered at\nsteal;1200;"robbed, café; all"\n'
HARMS = {("insult", -8.5, "sneered at"), ("steal", 1200, "robbed, café; all")}


@pytest.fixture
def load(tmp_path):
    def load(sheet, arity=3, rules="", **options):
        (tmp_path / "harms.csv").write_bytes(sheet.encode() if isinstance(sheet, str) else sheet)
        (tmp_path / "norms.dl").write_text(f'{rules}\n#table harm/{arity} from "harms.csv".')
        return Rulebook.load(tmp_path / "norms.dl", **options)

    return load


def rows(book):
    return set(book.relation("harm")())


def in_memory(sheet, arity, times=1):
    text = "".join(f'#table harm{n or ""}/{arity} from "t.csv".' for n in range(times))
    files = {
        "r.dl": BundledFile(text, includes={'"t.csv"': "t.csv"}),
        "t.csv": BundledFile(sheet, is_sheet=True),
    }
    return Rulebook(Bundle(("r.dl",), files))


@pytest.mark.parametrize(
    "sheet",
    [
        CLEAN,
        SEMICOLONS,
        SEMICOLONS.replace(";", "\t").replace("é\t", "é;"),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.rstrip(),
        CLEAN.replace("\n", "\n\n,,\n"),
        CLEAN.replace("\n", ",,\n"),
        "".join(f",{line}\n" for line in CLEAN.splitlines()),
        "Table 1\n" + CLEAN,
        "Harms;;\n;;\n" + SEMICOLONS,
        "Harms, by action, in brief\n" + SEMICOLONS,
        "Exported,3 May,\n,,\n" + CLEAN,
        "sep=;\n" + SEMICOLONS,
        '"sep=|"\n' + SEMICOLONS.replace(";", "|").replace("é|", "é;"),
        CLEAN.replace("action,worth", " ACTION\u00a0, Worth ").replace(
            "insult,", " insult ,\u00a0"
        ),
        CLEAN.replace("sneered at", "sneered\u00a0at"),
        unicodedata.normalize("NFD", CLEAN),
        CLEAN.replace("-8.5", "\u22128.50"),
        CLEAN.replace("-8.5", '"-8,5"'),
        CLEAN.replace("1200", '"1,200"'),
        CLEAN.replace("1200", "1.2E+03"),
        SEMICOLONS.replace("1200", "1.200"),
        SEMICOLONS.replace("1200", "1\u202f200,00"),
    ],
)
def test_an_export_gives_what_the_clean_file_does(load, sheet):
    assert rows(load(sheet)) == HARMS


TEXT = st.text('abé ,;\t\n"', max_size=6).map(lambda inside: f"x{inside}z")
NUMBER = st.integers(-(10**7), 10**7).map(lambda hundredths: hundredths / 100)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(TEXT, NUMBER, TEXT), max_size=5),
    st.sampled_from(",;\t"),
    st.sampled_from([",.", ".,", " ,"]),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from([[], [["Harms; a list, for now", "", ""], ["", "", ""]]]),
)
def test_whatever_a_csv_writer_writes_is_read_back(facts, separator, marks, line_end, title):
    out, local = io.StringIO(), str.maketrans(",.", marks)
    written = [(one, f"{number:,.2f}".translate(local), other) for one, number, other in facts]
    writer = csv.writer(out, delimiter=separator, lineterminator=line_end)
    writer.writerows([*title, ["a", "b", "c"], *written])
    assert rows(in_memory(out.getvalue(), 3)) == set(facts)


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("1.125", 1.125),
        ('"0,125"', 0.125),
        ('"1,200,000"', 1200000),
        ('"12,00,000.5"', 1200000.5),
        ("1\u2019200", 1200),
        ("+.5", 0.5),
        ("TRUE", "true"),
        ("Forever", "forever"),
        ("Valmont", "Valmont"),
        ("@Aldric", "aldric"),
        ('"""007"""', "007"),
        ("\u201c50%\u201d", "50%"),
        ('"two\nlines"', "two\nlines"),
    ],
)
def test_what_a_cell_means(cell, value):
    assert rows(in_memory(f"key,value\nk,{cell}", 2)) == {("k", value)}


@pytest.mark.parametrize(
    ("sheet", "line", "message"),
    [
        ('a,b\nx,"1,200"', 2, "row 2, column B (b): `1,200` could be 1200 or 1.2"),
        ("a;b\nx;1.200", 2, "row 2, column B (b): `1.200` could be 1200 or 1.2"),
        ("a;b\nx;0,5\ny;0.5\nz;1,200", 4, "row 4, column B (b): `1,200` could be"),
        ('a,b\n"x\ny",1\nz,1,5', 4, "row 3, column C: `5` is under no heading"),
        ("a,b\nx,", 2, "row 2, column B (b): this cell is empty"),
        ("a,b\nx,50%", 2, "`50%` is not a plain number"),
        ("a,b\nx,(5)", 2, "`(5)` is not a plain number"),
        ("a,b\nx,5 €", 2, "`5 €` is not a plain number"),
        ("a,b\nx,1\ny,01-May", 3, "`01-May` is not a plain number"),
        ("a,b\nx,1e999", 2, "too large"),
        ("a,b\nx,#DIV/0!", 2, "a spreadsheet's error"),
        ("x,1\ny,2", 1, "row 1, column B: `1` is no heading"),
        ("Harms,draft\na,b\nx,1", 2, "row 2, column B (draft): `b` is not a plain number"),
        ("a,b\nx,y\na,b", 3, "repeats the header"),
        ("a,b,c\nx,y,z", 1, "expected a header that names the 2 columns of `harm/2`"),
        ("a,b,c\nx,y,\nz,w,", 1, "expected a header that names the 2 columns"),
        ('a,b\nx,"open\ny,z\nv,"w"', 2, 'row 2: a cell that opens with `"`'),
        ("a,b;c\nx,y;z", 1, "commas or semicolons could separate the cells"),
        ("\n", 1, "it is empty"),
    ],
)
def test_what_is_unclear_is_refused_at_its_row(load, sheet, line, message):
    with pytest.raises(RuleError) as caught:
        load(sheet, 2, "some :- harm(_, _).")
    assert (caught.value.file[-9:], caught.value.line) == ("harms.csv", line)
    assert message in caught.value.message
    assert len(caught.value.problems) == 1


def test_a_table_of_one_column_cannot_have_a_title(load):
    assert rows(load("action\ninsult\nsteal", 1)) == {("insult",), ("steal",)}
    for title in ("Table 1\n", "Harms\n\n"):
        with pytest.raises(RuleError, match="could be a title or the heading"):
            load(f"{title}action\ninsult", 1)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_gets_advice(load, encoding):
    with pytest.raises(RuleError, match=r'(?s)not UTF-8.*"CSV UTF-8"'):
        load((CLEAN if encoding == "cp1252" else "a,b,c").encode(encoding))


@pytest.mark.parametrize("backend", ["compiled", "pydatalog"])
def test_rules_read_a_table_and_why_gives_its_row(load, backend):
    book = load(CLEAN, rules="grave(A) :- harm(A, W, _), W > 100.", backend=backend)
    assert book.query("grave(A)") == [("steal",)]
    assert "harms.csv:3" in str(book.why("grave(steal)"))
    assert load("a,b,c", rules="any :- harm(_, _, _).", backend=backend).query("any") == []


def test_a_table_gives_a_state_its_starting_rows_by_kind(load):
    state = "#state harm(word) -> number."
    assert load("a,b\ninsult,5", 2, state).query("#held(harm(A, N), _, _)") == [("insult", 5)]
    with pytest.raises(RuleError, match=r"harms.csv:2:1: argument 2 of `harm` must be a number"):
        load("a,b\ninsult,lots", 2, state)


def test_a_table_counts_as_part_of_the_file_that_names_it(tmp_path):
    (tmp_path / "t.csv").write_text("word\nnew")
    (tmp_path / "base.dl").write_text("harm(old).")
    (tmp_path / "mod.dl").write_text('#table harm/1 from "t.csv". #replace harm/1.')
    assert rows(Rulebook.load(tmp_path / "base.dl", tmp_path / "mod.dl")) == {("new",)}
    files = {
        "<m>": BundledFile("#open harm/1. harm(old). seen(X) :- harm(X).", shipped=True),
        "r.dl": BundledFile(
            '#include <m>. #table harm/1 from "t.csv".', includes={"<m>": "<m>", '"t.csv"': "t"}
        ),
        "t": BundledFile("word\nnew", is_sheet=True),
    }
    assert set(Rulebook(Bundle(("r.dl",), files)).query("seen(X)")) == {("old",), ("new",)}


def test_a_reload_reads_the_edited_table_or_keeps_the_old_one(load, tmp_path):
    book, sheet = load(CLEAN), tmp_path / "harms.csv"
    assert sheet.resolve() in book.paths
    sheet.write_text("a,b,c\nx,,z")
    with pytest.raises(RuleError):
        book.reload()
    assert rows(book) == HARMS
    sheet.write_text("a,b,c\nx,y,z")
    book.reload()
    assert rows(book) == {("x", "y", "z")}


def test_a_save_holds_its_tables_and_a_mod_brings_their_edits(load, tmp_path):
    load(CLEAN)
    rules, sheet = tmp_path / "norms.dl", tmp_path / "harms.csv"
    society = create_society(["<core>", rules])
    assert str(tmp_path).encode() not in msgspec.msgpack.encode(society.rules.bundle)
    sheet.write_text("a,b,c\nx,y,z")
    assert set(load_society(society.dumps()).query("harm(A, B, C)")) == HARMS
    assert load_society(society.dumps(), mods=[rules]).query("harm(A, B, C)") == [("x", "y", "z")]


def test_a_table_reads_only_spreadsheets_in_its_own_folder(tmp_path):
    folder = tmp_path / "mod"
    (folder / "data").mkdir(parents=True)
    for path in (tmp_path / "secret.csv", folder / "data/own.TSV", folder / "notes.txt"):
        path.write_text("word\nhidden")
    (folder / "link.csv").symlink_to(tmp_path / "secret.csv")
    (folder / "notes.csv").symlink_to(folder / "notes.txt")
    (folder / "up").symlink_to(tmp_path)

    def load(target):
        (folder / "mod.dl").write_text(f'#table harm/1 from "{target}".')
        return Rulebook.load(folder / "mod.dl")

    assert rows(load("data/own.TSV")) == {("hidden",)}
    outside = ["../secret.csv", "..\\\\secret.csv", tmp_path / "secret.csv", "../absent.csv"]
    for target in (*outside, "link.csv", "up/secret.csv", "C:/secret.csv"):
        with pytest.raises(RuleError, match="must be in this file's folder"):
            load(target)
    for target in ("notes.txt", "notes.csv", "book.xlsx"):
        with pytest.raises(RuleError, match=r"a \.csv or \.tsv file"):
            load(target)
    with pytest.raises(RuleError, match=r"did you mean `own\.TSV`"):
        load("data/owm.tsv")


def test_limits_hold_for_one_table_and_for_all_together(load):
    with pytest.raises(RuleError, match="limit of 2,000,000 bytes"):
        load("a,b,c" + "\n" * 2_000_000)
    with pytest.raises(RuleError, match="limit of 100,000 rows"):
        in_memory("a" + "\n" * 100_000 + "x", 1)
    with pytest.raises(RuleError, match="tables together are over the limit"):
        in_memory("a\n" + "x" * 100_000, 1, times=40)
