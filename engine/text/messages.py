"""The ids under which a translation holds sentences and words.

A sentence's id comes from its text alone, and not from its file, its rule or the names of its
variables. So moving rules about keeps it, and a save's history finds it with no rules at all.
"""

import re
import unicodedata
from functools import lru_cache
from hashlib import blake2b

from folkways.engine.text.templates import Template, positions, written

RULE, WORD, NAME, FORM = "rule-", "word-", "name-", "form-"
LANGUAGE = "language"
"""The message that names the language, for its plurals and numbers."""
BYSTANDERS = ("who", "toward")
"""What a sentence in history is also told: whose feeling it is, and about whom."""

SOURCE = "# Source:"
"""Gives a rule's sentence, and with it the names that the translation has for its variables."""
TO_DO = "# To translate"
"""Followed by the digest of the draft, so that a draft stops being one when it is edited."""
REVIEW = "# Review:"
STALE = "# Stale:"

_WORDS_IN_AN_ID = 5
_PLAIN_WORD = re.compile(r"[A-Za-z0-9_]+")


@lru_cache(4096)
def sentence_id(template: Template) -> str:
    order = {place: str(number) for number, place in enumerate(positions(template))}
    text = " ".join([piece for piece in template if isinstance(piece, str)])
    return RULE + _readable(text, written(template, order))


@lru_cache(4096)
def word_id(word: str, kind: str = WORD) -> str:
    """The `kind` is `NAME` for the label of a person or an object."""
    return kind + (word if _PLAIN_WORD.fullmatch(word) else _readable(word, word))


def digest(text: str) -> str:
    """The same for texts that differ only in their spacing."""
    tidy = unicodedata.normalize("NFC", " ".join(text.split()))
    return blake2b(tidy.encode(errors="surrogatepass"), digest_size=4).hexdigest()


def _readable(text: str, whole: str) -> str:
    letters = unicodedata.normalize("NFKD", text.replace("'", "")).encode("ascii", "ignore")
    words = re.findall(r"[a-z0-9]{1,20}", letters.decode().lower())
    return "-".join([*words[:_WORDS_IN_AN_ID], digest(whole)])
