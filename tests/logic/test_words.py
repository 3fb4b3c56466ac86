"""Names in the world's scripts, and hints that fit what was written."""

import subprocess
import sys
import unicodedata

import pytest

from folkways.engine.logic import Primitives, Rulebook, RuleError

WORDS = {
    "hindi": "देवी",
    "thai": "สมศักดิ์",
    "tamil": "முருகன்",
    "khmer": "សុខា",
    "vowelled arabic": "مُحَمَّد",
    "persian": "مه\u200cرخ",
    "sinhala": "ශ්\u200dරී",
    "tibetan": "བཀྲ་ཤིས",
    "yoruba": "ọ̀ṣun",
    "catalan": "gal·la",
    "brahmi": "\U00011013\U00011038",
    "a keyword with a mark": "not\u0334",
}


@pytest.mark.parametrize("word", WORDS.values(), ids=WORDS)
def test_a_word_serves_as_symbol_predicate_variable_and_primitive(book_of, word):
    game = Primitives()
    game.predicate("+", name=f"{word}2")(lambda value: value == word)
    rules = f"""#defined {word}/1.
        {word}({word}).
        %! {{X{word}}} is here
        here(X{word}) :- {word}(X{word}), {word}2(X{word}), X{word} = "{word}"."""
    book = book_of(rules, primitives=game)
    assert [row._asdict() for row in book.query(f"here(X{word})")] == [{f"X{word}": word}]
    assert book.why(f"here({word})").tooltip() == f"{word} is here"


def test_a_primitive_keeps_the_thai_name_that_python_respells():
    game = Primitives()

    @game.function
    def น้ำ():
        return 3

    assert Rulebook.from_text("", primitives=game).query("N = น้ำ()") == [(3,)]


@pytest.mark.parametrize("text", ["p(ann\u200c).", "p(\u0941a).", "p(देवी\u2019)."])
def test_a_mark_that_belongs_to_no_word_is_refused(text):
    with pytest.raises(RuleError, match="unexpected"):
        Rulebook.from_text(text)


def test_the_pointer_allows_for_wide_characters_and_marks():
    with pytest.raises(RuleError) as caught:
        Rulebook.from_text("p(张三, สมศักดิ์) :- 李.")
    # Two wide characters, five Thai letters that take a column, and nine more columns.
    assert str(caught.value).splitlines()[2].startswith(f"      | {' ' * 18}^^ ")


@pytest.mark.parametrize("folder_form", ["NFC", "NFD"])
@pytest.mark.parametrize("file_form", ["NFC", "NFD"])
def test_a_file_is_found_however_its_accents_are_stored(tmp_path, folder_form, file_form):
    folder = tmp_path / unicodedata.normalize(folder_form, "été")
    folder.mkdir()
    (folder / unicodedata.normalize(file_form, "règles.dl")).write_text("found.")
    (tmp_path / "main.dl").write_text('#include "été/règles.dl".', encoding="utf-8")
    for path in "main.dl", "été/règles.dl", unicodedata.normalize("NFD", "été/règles.dl"):
        assert Rulebook.load(tmp_path / path).query("found")


@pytest.mark.parametrize("name", ["देवी", "مه\u200cرخ", "村\u3000掟"])
def test_a_file_in_any_script_can_be_included(tmp_path, name):
    (tmp_path / f"{name}.dl").write_text("found.")
    (tmp_path / "main.dl").write_text(f'#include "{name}.dl".', encoding="utf-8")
    assert Rulebook.load(tmp_path / "main.dl").query("found")


def test_a_goal_does_not_lose_a_remainder_to_a_comment():
    book = Rulebook.from_text("day(14).")
    with pytest.raises(RuleError, match="no remainder operator"):
        book.query("day(D), 0 = D % 7")
    assert book.query("day(D), D > 7 % 7 days make a week") == [(14,)]


def test_a_wildcard_is_never_asked_for_by_name():
    with pytest.raises(RuleError, match="only with argument 2 given"):
        Rulebook.from_text("over(18, A) :- A > 18.").query("over(_, _)")


def test_the_reference_loads_without_warnings_from_a_cold_cache(tmp_path):
    code = (
        "import sys, folkways.engine.logic;"
        f"sys.pycache_prefix = {str(tmp_path)!r};"
        "import folkways.engine.logic.reference"
    )
    command = [sys.executable, "-B", "-W", "error", "-c", code]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
