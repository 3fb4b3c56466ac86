"""Refuses, in linear time, TOML on which the standard library would spend minutes or gigabytes."""

import re
import sys
import unicodedata

from folkways.engine.errors import SettingError

MAX_KEY_PARTS = 16
MAX_TABLES = 100_000
MAX_MARKS = 200

# Every alternative may end with the text, so that an unclosed string is not searched again.
_TEXT = re.compile(
    r'''"""(?:[^"\\]+|\\.?|"(?!""))*(?:"{3,5}|\Z)'''
    r"""|'''.*?(?:'{3,5}|\Z)"""
    r"""|"(?:[^"\\\n]+|\\[^\n]?)*"?|'[^'\n]*'?|#[^\n]*""",
    re.DOTALL,
)
_LONG_KEY = re.compile(rf"(?:\.[^.=,\[\]\n]*){{{MAX_KEY_PARTS}}}")
_KEY = re.compile(r"(?m)^[ \t]*\[([^=,\]\n]*)\]|(?:^|[{,])([^={,\n]*)=")
# `re` has no class for combining marks, but they are not word characters.
_MARKS = re.compile(r"(?:[^\w\s\0-\x7f]+|\\u[0-9a-fA-F]{4}|\\U[0-9a-fA-F]{8})+")
_ESCAPE = re.compile(r"\\[uU]([0-9a-fA-F]+)")


def check_effort(name: str, text: str) -> None:
    """Raises `SettingError` for a text that no setting needs, and that is costly to read."""
    for run in _MARKS.finditer(text):
        if len(run[0]) > MAX_MARKS and _piles_up(run[0]):
            problem = f"more than {MAX_MARKS} accents on one letter; remove them"
            raise _fault(name, text, run.start(), problem)
    bare = _TEXT.sub(lambda found: "\n" * found[0].count("\n") or "_", text)
    if key := _LONG_KEY.search(bare):
        problem = f"a key has more than {MAX_KEY_PARTS} parts; no field lies that deep"
        raise _fault(name, bare, key.start(), problem)
    tables = 0
    for key in _KEY.finditer(bare):
        tables += key[1].count(".") + 1 if key[2] is None else key[2].count(".")
        if tables > MAX_TABLES:
            problem = f"keys name more than {MAX_TABLES:,} tables; write small ones as {{ a = 1 }}"
            raise _fault(name, bare, key.start(), problem)


def _piles_up(run: str) -> bool:
    """Whether too many combining marks follow each other. Normalising sorts them, quadratically."""
    pile = 0
    for char in _ESCAPE.sub(lambda found: chr(min(int(found[1], 16), sys.maxunicode)), run):
        pile = pile + 1 if unicodedata.category(char).startswith("M") else 0
        if pile > MAX_MARKS:
            return True
    return False


def _fault(name: str, text: str, position: int, problem: str) -> SettingError:
    line = text.count("\n", 0, position) + 1
    return SettingError(f"{name}:{line}: {problem}")
