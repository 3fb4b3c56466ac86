"""Comments that were meant to be `%!says` lines."""

import re
from collections.abc import Iterator

from folkways.engine.errors import near_name
from folkways.engine.logic import Problem
from folkways.engine.logic.errors import Mend
from folkways.engine.logic.lexer import remarks
from folkways.engine.logic.source import Source, Span

_OPENING = re.compile(r"((%[ \t]*!?[ \t]*)([A-Za-z][a-z]+|[A-Z]+))(.*)")
_SPEECH_MARKS = (":", '"', "\u201c")


def misspelt_says(source: Source) -> Iterator[Problem]:
    text = source.text
    for remark in remarks(text):
        line = _OPENING.match(text, remark.start)
        if not line or text[text.rfind("\n", 0, remark.start) + 1 : remark.start].strip():
            continue
        marker, word, rest = line[2], line[3].lower(), line[4]
        if _is_meant(marker, word, rest):
            effect = "part of the rule's reason" if marker.startswith("%!") else "a plain comment"
            message = f"`{line[1]}` looks like `%!says`, but this line is read as {effect}"
            span = Span(source, *line.span(1))
            mend = Mend("%!says" + " " * rest[:1].isalnum(), span)
            yield Problem(span, message, "write `%!says`, then a space", (mend,))


def _is_meant(marker: str, word: str, rest: str) -> bool:
    """A reason may begin `%! says nothing` or `%!stays away`, but speech begins with a capital."""
    is_speech = rest.lstrip().startswith(_SPEECH_MARKS) or rest.lstrip()[:1].isupper()
    if marker != "%!":
        is_prose = marker.strip() == "%" and marker != "%"
        return word in ("say", "says") and is_speech and not is_prose
    if word == "says":
        return rest[:1].isalnum()
    if word in ("say", "sais", "sayz") or sorted(word) == sorted("says"):
        return True
    return is_speech and word[0] == "s" and (word == "said" or bool(near_name(word, ["says"])))
