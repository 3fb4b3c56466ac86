"""Checks an `expect story` or an `expect entry` against a society's chronicle."""

from collections.abc import Callable, Iterable, Sequence
from textwrap import indent
from typing import TYPE_CHECKING, Any

from folkways.engine.errors import unknown
from folkways.engine.logic import Rulebook, RuleError
from folkways.engine.logic.program import Program, Rule, call_text, names
from folkways.engine.state.entries import ChronicleEntry, Story
from folkways.engine.text.templates import variants_of
from folkways.tools.testing.expectations import Unmet, believer
from folkways.tools.testing.steps import Recorded

if TYPE_CHECKING:
    from folkways.engine import Society

_LINES_SHOWN = 10
_MOMENTS = {"story": "last of its entries arrives", "entry": "event happens"}


def check_kind(expect: Recorded, program: Program) -> None:
    """Refuses a kind of story that no rule has, so that a slip cannot pass an `expect not`."""
    kinds = sorted({rule.name for rule in program.rules if rule.is_story})
    if expect.what == "story" and expect.name and expect.name not in kinds:
        hint = "" if kinds else "write a `#story`, or add `#include <core/stories>.`"
        raise RuleError.at(expect.span, unknown("kind of story", expect.name, kinds), hint)


def check_record(
    expect: Recorded,
    society: "Society",
    *,
    when: str = "",
    full: bool = False,
    explains: bool = True,
    meaning: Callable[[Any], Any] = lambda value: value,
) -> None:
    """Raises Unmet. The keywords are those of `expectations.check`."""
    book, name = society.rules, expect.name
    check_kind(expect, book.program)
    person = believer(expect, book, meaning)
    entries = society.chronicle(according_to=person)
    named: Sequence[ChronicleEntry | Story]
    if expect.what == "story":
        named = society.stories(name or None, according_to=person)
    elif name and name not in society.actions:
        raise RuleError.at(expect.span, unknown("action", name, society.actions))
    else:
        named = [each for each in entries if name in ("", each.action)]
    found = [each for each in named if any(expect.saying in text for text in _tellings(each))]
    if found and expect.denied:
        message = f"expected no such {expect.what}, but there is one{when}"
        raise Unmet(expect.span, message, _listing("found", found))
    if not found and not expect.denied:
        message = f"expected such {'a story' if expect.what == 'story' else 'an entry'}"
        if named:
            message += f", but none has these words{when}"
            raise Unmet(expect.span, message, _listing("found", named))
        reasons = _why_none(expect, book, full) if explains and person is None else ()
        message += f", but there is none{when}"
        raise Unmet(expect.span, message, _listing("the chronicle", entries), *reasons)


def _tellings(each: ChronicleEntry | Story) -> list[str]:
    """Every variant of its sentence, since which one is told is up to the seed."""
    wording, values = each.line
    return [wording.fill(variant, values) for variant in variants_of(wording.reason)]


def _why_none(expect: Recorded, book: Rulebook, full: bool) -> Iterable[str]:
    if not expect.name:
        return
    if expect.what == "story":
        rules = (each for each in book.program.rules if each.is_story and each.name == expect.name)
        goal = _goal_of(next(rules))
    elif events := book.query("event(E, Action, _, _, _)", Action=expect.name):
        goal = f"notable({max(row[0] for row in events)}, _)"
    else:
        yield f"No event of the action `{expect.name}` has happened."
        return
    if book.query(goal):
        yield f"{goal} holds now, but the engine asks only as the {_MOMENTS[expect.what]}."
    else:
        yield book.why_not(goal).text(full)


def _goal_of(rule: Rule) -> str:
    return call_text(rule.name, names(rule.head))


def _listing(title: str, found: Sequence[ChronicleEntry | Story]) -> str:
    lines = [line for each in found[-_LINES_SHOWN:] for line in _lines(each)]
    if (more := len(found) - _LINES_SHOWN) > 0:
        lines.insert(0, f"... {more:,} others")
    return f"{title}:\n" + indent("\n".join(lines) or "nothing", "  ")


def _lines(each: ChronicleEntry | Story) -> list[str]:
    if isinstance(each, Story):
        return [f"{each.kind}: {each.text}", *[f"  {_lines(entry)[0]}" for entry in each.events]]
    causes = f" (from {', '.join(map(str, each.causes))})" if each.causes else ""
    return [f"{each.id}, day {each.day}, {each.action}: {each.text}{causes}"]
