"""`folkways fmt`: the layout that it gives, and how it treats files."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from folkways.engine.logic import RuleError
from folkways.tools.layout.files import laid_out

MESSY, TIDY = "% café\np(X):-q(X),not r(X).\n", "% café\np(X) :- q(X), not r(X).\n"
LONG = [f"condition_number_{n}(X)" for n in range(7)]
LAYOUTS = {
    "nothing": (" \n\n", ""),
    "spaces": (
        "p( X,-1 )with a=X*-2:-not(q(X)or(X-1>=- 2)),N=#pick(k,X){Y,-V:r (Y,V)} .",
        "p(X, -1) with a = X * -2 :- not (q(X) or (X - 1 >= -2)), "
        "N = #pick(k, X) { Y, -V : r(Y, V) }.\n",
    ),
    "directives": (
        "#include<core>. #defined a / 1,b/2.#primitive m( +,- ).#state h(person)->number=-1.\n"
        '#table t/2 from"t.csv".',
        "#include <core>.\n#defined a/1, b/2.\n#primitive m(+, -).\n"
        '#state h(person) -> number = -1.\n#table t/2 from "t.csv".\n',
    ),
    "dates, of which `check` warns": (
        "d(1990-11-12,12/5/1990,05-12,7-2,1-0.5,1 -2-3).",
        "d(1990-11-12, 12/5/1990, 05-12, 7 - 2, 1 - 0.5, 1 - 2 - 3).\n",
    ),
    "keywords as names": ("not (or,with):-or (from).", "not(or, with) :- or(from).\n"),
    "facts share a line, and rules do not": ("a. b. c :- a. d.", "a.  b.\nc :- a.\nd.\n"),
    "breaks stay, in their usual places": (
        "p :- a\n  , b or\n c, not\n d\n.",
        "p :-\n    a,\n    b\n    or c, not d.\n",
    ),
    "inside brackets": (
        "p(N) :- (a\nor b), N = #count { X : c(X),\nd(X) }.",
        "p(N) :-\n    (a\n     or b), N = #count { X : c(X),\n" + " " * 29 + "d(X) }.\n",
    ),
    "a bracket that ends its line": ("row(\na, b).", "row(\n    a, b\n).\n"),
    "a long rule": (
        f"p(X) :- {', '.join(LONG)}.",
        f"p(X) :-\n    {', '.join(LONG[:5])},\n    {', '.join(LONG[5:])}.\n",
    ),
    "blank lines": ("\n\na.\n\n\n\n%! why\n\nb :-\n\n a.\n\n", "a.\n\n%! why\nb :-\n    a.\n"),
    "comments": (
        "  %as  typed \np :- % one\n% two\n a. % three\n    % more\n % next\nq.",
        "%as  typed\np :-    % one\n    % two\n    a.    % three\n          % more\n% next\nq.\n",
    ),
    "a table of rules": (
        "a(X,Y)      :- b.\nlong(X,Y)   :- c.\nd :- e.",
        "a(X, Y)    :- b.\nlong(X, Y) :- c.\nd :- e.\n",
    ),
    "a table of facts": (
        "harm(shove,1).    % light\nharm(assault,40). % heavy\n\nf(a,   1).\nf(bcd, 2).",
        "harm(shove, 1).       % light\nharm(assault, 40).    % heavy\n\nf(a,   1).\nf(bcd, 2).\n",
    ),
    "wide letters": ("名前  :- a.\nabcde :- b.\n", "名前  :- a.\nabcde :- b.\n"),
    "blocks": (
        '#setup{given a.given b.}\n% why\n#test"t"{\n\ngiven not c. wait 2 days.\n'
        "\texpect(p(X))gives(1),\n(2)according   to ann.}q.",
        '#setup { given a.  given b. }\n\n% why\n#test "t" {\n  given not c.  wait 2 days.\n'
        "  expect (p(X)) gives (1),\n      (2) according to ann.\n}\n\nq.\n",
    ),
}


@pytest.mark.parametrize(("before", "after"), LAYOUTS.values(), ids=LAYOUTS)
def test_the_layout(before, after):
    assert laid_out(before) == after


def test_a_folder_is_laid_out_and_then_passes_the_check(folkways, write):
    write("mod/deep/a.DL", MESSY), write("mod/b.dl", TIDY)
    untouched = [write("mod/notes.txt", MESSY), write("mod/.hidden/c.dl", MESSY)]
    checked = folkways("fmt", "mod", "--check")
    assert checked.code == 1 and Path("mod/deep/a.DL").read_text("utf-8") == MESSY
    assert "-p(X):-q(X),not r(X).\n+p(X) :- q(X), not r(X).\n" in checked.out
    done = folkways("fmt", "mod", "mod/b.dl")
    assert done.code == 0 and "2 files: 1 changed, 1 already laid out." in done.out
    assert Path("mod/deep/a.DL").read_text("utf-8") == TIDY
    assert [Path(each).read_text("utf-8") for each in untouched] == [MESSY, MESSY]
    assert folkways("fmt", "mod", "--check").code == 0


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_the_mark_the_line_ends_and_the_form_of_accents_are_kept(folkways, mark, end):
    def saved(text):
        return (mark + text.replace("é", "e\u0301").replace("\n", end)).encode()

    Path("a.dl").write_bytes(saved(MESSY))
    assert folkways("fmt", "a.dl").code == 0
    assert Path("a.dl").read_bytes() == saved(TIDY)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"a.\np(X):-q(X;\n", "bad.dl:2:10: unexpected `;`"),
        (b'#test "t" {\nexpct  a.\n}', "bad.dl:2:1: unknown step `expct`"),
        (MESSY.encode("utf-16"), "bad.dl: this is not UTF-8 text"),
    ],
)
def test_a_faulty_file_is_left_alone_and_the_rest_are_done(folkways, write, data, message):
    Path("bad.dl").write_bytes(data)
    done = folkways("fmt", "bad.dl", write("good.dl", MESSY))
    assert done.code == 1 and message in done.err
    assert Path("bad.dl").read_bytes() == data and Path("good.dl").read_text("utf-8") == TIDY


def test_paths_that_hold_no_rules(folkways, write):
    write("empty/setting.toml", "")
    assert "no such file" in folkways("fmt", "missing.dl").err
    assert "only a `.dl` file" in folkways("fmt", "empty/setting.toml").err
    assert "no `.dl` files in empty" in folkways("fmt", "empty").err
    assert folkways("fmt", "-", "empty").code == 2


def test_a_failed_write_loses_nothing(folkways, write, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    done = folkways("fmt", write("a.dl", MESSY))
    assert done.code == 1 and "a.dl: cannot write it: No space left" in done.err
    assert os.listdir() == ["a.dl"] and Path("a.dl").read_text("utf-8") == MESSY


@pytest.mark.skipif(os.name != "posix", reason="links and modes")
def test_a_link_and_a_mode_are_kept(folkways, write):
    Path(write("real.dl", MESSY)).chmod(0o640)
    Path("link.dl").symlink_to("real.dl")
    folkways("fmt", "link.dl")
    assert Path("link.dl").is_symlink() and Path("real.dl").read_text("utf-8") == TIDY
    assert Path("real.dl").stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    ("broken", "reason"),
    [
        (lambda text: text.replace("not ", ""), "more than white space"),
        (lambda text: text.partition("\n")[2], "more than white space"),
        (lambda text: text.replace(".", ""), "would have an error"),
        (lambda text: text + "\n", "does not settle"),
    ],
)
def test_a_faulty_layout_is_caught_before_it_is_written(monkeypatch, broken, reason):
    monkeypatch.setattr("folkways.tools.layout.files.arranged", broken)
    with pytest.raises(RuleError, match=reason):
        laid_out(MESSY)


def test_standard_input_gives_only_the_text():
    command = [sys.executable, "-c", "from folkways.tools.cli import main; main()", "fmt", "-"]
    done = subprocess.run(command, input=MESSY.replace("\n", "\r\n").encode(), capture_output=True)
    assert (done.returncode, done.stdout) == (0, TIDY.replace("\n", "\r\n").encode())


@pytest.mark.slow
@pytest.mark.parametrize("setting", ["village", "prohibition", "court"])
def test_a_new_setting_is_already_laid_out(folkways, setting):
    assert folkways("new", "mine", "--from", setting).code == 0
    assert folkways("fmt", "--check", "mine").code == 0
