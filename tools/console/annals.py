"""Reads what is typed after the console's commands for the chronicle."""

import re
from collections.abc import Callable, Hashable
from functools import partial

from folkways.engine.errors import InputError
from folkways.engine.logic.source import Span
from folkways.tools.console.deeds import read_people
from folkways.tools.console.subject import Subject
from folkways.tools.reading import Reader, Reading
from folkways.tools.testing.phrases import blanked, trimmed

Question = Callable[[Reader], Reading]
"""It can be put to a reader who leaves some entries out, and again to one who does not."""

_DAYS = re.compile(r"(?:since\s+(?:day\s+)?(\d{1,9}))?\s*(?:until\s+(?:day\s+)?(\d{1,9}))?")
_ENTRY = re.compile(r"(?:led\s+to\s+)?(\d{1,15})\s*\??")


def with_believer(subject: Subject, rest: Span) -> tuple[Span, Hashable]:
    """What stands before any `according to`, and the person who is named after it."""
    before, named = _cut(
        r"according\s+to", trimmed(rest, 0, -1 if rest.text.endswith(".") else None)
    )
    if named is None:
        return before, None
    return before, _person(subject, named, "news according to Rosa Marino")


def news(_: Subject, rest: Span) -> Question:
    if not (days := _DAYS.fullmatch(rest.text)):
        raise InputError("expected something like `news`, or `news since 30 until 60`")
    since, until = (None if each is None else int(each) for each in days.groups())
    return partial(Reader.news, since=since, until=until)


def life(subject: Subject, rest: Span) -> Question:
    if led := re.match(r"of\s+", rest.text):
        rest = trimmed(rest, led.end())
    return partial(Reader.life, person=_person(subject, rest, "life Rosa Marino"))


def stories(subject: Subject, rest: Span) -> Question:
    kind, named = _cut("about", rest)
    person = None if named is None else _person(subject, named, "stories about Rosa Marino")
    if kind.text and not kind.text.isidentifier():
        raise InputError("expected a kind of story, or something like `stories about Rosa Marino`")
    return partial(Reader.stories, kind=kind.text or None, person=person)


def what(_: Subject, rest: Span) -> Question:
    if not (entry := _ENTRY.fullmatch(rest.text)):
        raise InputError(
            "expected something like `what led to 120`, with an id from `news` or `life`"
        )
    return partial(Reader.causes, number=int(entry[1]))


def _person(subject: Subject, span: Span, example: str) -> Hashable:
    if not span.text:
        raise InputError(f"expected something like `{example}`")
    person: Hashable = read_people(subject, span, 1, example)[0]
    return person


def _cut(keyword: str, span: Span) -> tuple[Span, Span | None]:
    """Unlike a goal, what stands before the keyword may be nothing."""
    found = re.search(rf"\b{keyword}\b", blanked(span))
    return (trimmed(span, 0, found.start()), trimmed(span, found.end())) if found else (span, None)
