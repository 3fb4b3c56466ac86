"""What acts and turns would come to under each version. Remembered events may show none of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from folkways.engine import Rulebook, Society
from folkways.engine.acts.vocabulary import known_actions
from folkways.engine.logic.program import states
from folkways.engine.streams import stream
from folkways.tools.console.subject import Subject
from folkways.tools.diff.outcomes import BY_THE_ENGINE, Lines, deed_text, of_act, of_turn
from folkways.tools.diff.states import held_rows

PAIRS = 12
TURNS = 50
_PAIRS_FROM_STATE = 24


@dataclass(frozen=True, slots=True)
class Rehearsed:
    """An action whose effects `differed` in some of the cases `tried`, and one of them.

    With no `action`, the cases are people, and what differs is their options.
    """

    action: str
    tried: int
    differed: int
    example: str
    lost: list[str]
    gained: list[str]


def rehearse(society: Society, old: Rulebook, new: Rulebook) -> list[Rehearsed]:
    """Previews every action between some pairs, and lists some people's options."""
    show, known, living = Subject(society).show, list(society.view.pairs()), society.people
    pairs = stream("rehearsal").sample(known, min(PAIRS, len(known)))
    marked = _in_state(society, (old, new))
    pairs = list(dict.fromkeys([*pairs, *marked]))
    people = stream("turns").sample(living, min(TURNS, len(living)))
    people = list(dict.fromkeys([*people, *(one for one, _ in marked if one in living)]))
    actions, details = sorted(known_actions(old) | known_actions(new)), _latest_details(society)
    acts = [
        ((action, *pair), details.get(action, {}) if place % 2 else {})
        for action in actions
        for place, pair in enumerate(pairs)
    ]

    def outcomes(book: Rulebook) -> list[Lines]:
        stored = {
            (table, part)
            for table, state in states(book.program).items()
            for row in held_rows(book, state)
            for part in (row, row[:-1])
        }
        with society.supposing():
            society.rules.reload(bundle=book.bundle, lose_state=True)
            turns = [of_turn(society, show, person) for person in people]
            return [*(of_act(society, show, stored, *each) for each in acts), *turns]

    cases = [(act[0], deed_text(act[0], act[1:], given.items(), show)) for act, given in acts]
    cases += [("", show(person)) for person in people]
    differing: dict[str, list[tuple[str, list[str], list[str]]]] = {}
    for (action, text), before, after in zip(cases, outcomes(old), outcomes(new), strict=True):
        lost = [line for key, line in before.items() if key not in after]
        gained = [line for key, line in after.items() if key not in before]
        if lost or gained:
            differing.setdefault(action, []).append((text, lost, gained))
    found = []
    for action, each in differing.items():
        example = max(each, key=lambda case: bool(case[1] and case[2]))
        found.append(Rehearsed(action, len(pairs if action else people), len(each), *example))
    return found


def _in_state(society: Society, books: Iterable[Rulebook]) -> list[tuple[Any, Any]]:
    """Pairs, both ways round, from a row of each state: a pardon shows only on a prisoner."""
    living, pairs = {*society.people, *society.players}, dict[tuple[Any, Any], None]()
    for book in books:
        for state in states(book.program).values():
            rows = ([each for each in row if each in living] for row in held_rows(book, state))
            if named := next(filter(None, rows), None):
                others = [*named, *society.view.known_to(named[0]), *society.players]
                for other in [each for each in others if each != named[0] and each in living][:1]:
                    pairs |= dict.fromkeys([(named[0], other), (other, named[0])])
    return list(pairs)[:_PAIRS_FROM_STATE]


def _latest_details(society: Society) -> dict[str, dict[str, Any]]:
    """By action, the last value that a remembered event had under each key."""
    found: dict[str, dict[str, Any]] = {}
    standard = Rulebook.from_text("", standard=society.rules.standard, budget=2**60)
    rows = standard.query("detail(E, Key, Value), event(E, Action, _, _, _)")
    for _, key, value, action in sorted(rows, key=lambda row: row[:2]):
        if key not in BY_THE_ENGINE:
            found.setdefault(action, {})[key] = value
    return found
