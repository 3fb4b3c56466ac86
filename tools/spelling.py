"""Which differences between two spellings of a name do not matter."""

import re
import unicodedata

# Apostrophes, and the invisible marks that join letters or set their direction.
_UNSPOKEN = re.compile("['\u2018\u2019\u02bb\u02bc\u00ad\u200b-\u200f]")
# Accents, and the vowel points of Hebrew and Arabic. The vowel signs of other scripts are letters.
_OPTIONAL_MARKS = re.compile("[\u0300-\u036f\u05b0-\u05bd\u05c1\u05c2\u0640\u064b-\u0655]")
# Letters that Unicode does not take apart, and the two that Arabic and Persian keyboards differ on.
_PLAIN_LETTERS = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ŧ": "t", "ŋ": "n", "ə": "e"}
    | {"æ": "ae", "œ": "oe", "þ": "th", "\u0131": "i", "\u064a": "\u06cc", "\u0643": "\u06a9"}
)


def words_of(name: str) -> tuple[str, ...]:
    """A name's words as any keyboard can type them: in lower case, and with no accents."""
    plain = unicodedata.normalize("NFKD", " ".join(spelling(name)))
    return tuple(_OPTIONAL_MARKS.sub("", plain).translate(_PLAIN_LETTERS).split())


def spelling(name: str) -> tuple[str, ...]:
    """A name's words with their accents. Case, underscores and apostrophes make no difference."""
    spelt = unicodedata.normalize("NFKC", _UNSPOKEN.sub("", name).casefold())
    return tuple(re.findall(r"[^\s_-]+", spelt))
