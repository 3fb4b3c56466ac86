"""Names in any script. Python's `\\w` leaves out the marks that many scripts cannot do without."""

import re
import unicodedata

_AFTER_A_LETTER = re.compile(r"(?<=\w)[^\w\s\x00-\x7f]+")
_NAME = re.compile(r"[^\W\d]\w*")
_LETTERS = re.compile(r"\w*")
# The joiners of Persian, Sinhala and others, and the variation selectors.
_INVISIBLE = re.compile("[\u200c\u200d\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# The middle dots of Catalan and Japanese, Hebrew's geresh and gershayim, and Tibetan's tsheg.
_WITHIN_WORDS = "\u00b7\u30fb\u05f3\u05f4\u0f0b"


def masked(text: str) -> str:
    """The text with `_` for each mark in a word, so that `\\w+` finds whole words in place."""
    return text if text.isascii() else _AFTER_A_LETTER.sub(_mask, text)


def word_end(text: str, at: int, stop: int) -> int:
    """Where a word ends whose letters reach `at`, since marks and more letters may follow."""
    while run := _AFTER_A_LETTER.match(text, at, stop):
        if rest := _mask(run).lstrip("_"):
            return run.end() - len(rest)
        letters = _LETTERS.match(text, run.end(), stop)
        assert letters is not None
        at = letters.end()
    return at


def is_name(text: str) -> bool:
    """Whether rules read this as one word, be it a symbol or a variable."""
    return bool(_NAME.fullmatch(masked(text)))


def is_variable(name: str) -> bool:
    return name[0] == "_" or name[0].isupper()


def as_typed(identifier: str) -> str:
    """A Python name as it was typed: Python splits the vowel AM of Thai and Lao in two."""
    return identifier.replace("\u0e4d\u0e32", "\u0e33").replace("\u0ecd\u0eb2", "\u0eb3")


def columns(text: str) -> int:
    """How wide the text is in a terminal."""
    if text.isascii():
        return len(text)
    shown = (char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(char) in ("W", "F")) for char in shown)


def _mask(run: re.Match[str]) -> str:
    for count, char in enumerate(run[0]):
        if _INVISIBLE.match(char):
            # After a plain letter it spells nothing, and would make two names look the same.
            belongs = not run.string[run.start() - 1].isascii()
        else:
            belongs = unicodedata.category(char)[0] == "M" or char in _WITHIN_WORDS
        if not belongs:
            return "_" * count + run[0][count:]
    return "_" * len(run[0])
