"""People, opinions and outcomes, in words."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from folkways.engine.logic.accounts import Mention
from folkways.engine.state.person import Person
from folkways.tools.console.subject import Subject
from folkways.tools.reading import Reader
from folkways.tools.text import counted, table

if TYPE_CHECKING:
    from folkways.engine import Opinion, Outcome, Society
    from folkways.engine.acts.wants import Option
    from folkways.engine.state.read_only import StoredRow

Show = Callable[[Any], str]
_ENTRIES_SHOWN = 3


def portrait(society: "Society", person: Any, subject: Subject) -> list[str]:
    """Who they are, the state that names them, and whom they know, the strongest feelings first."""
    view, show = society.view, subject.show
    died, away = view.died, view.away

    def people(some: Iterable[Any]) -> str:
        return ", ".join(
            show(each) + " (dead)" * (each in died) + " (left town)" * (each in away)
            for each in some
        )

    ids = [f"@{id}" for id, each in (subject.book.program.cast or {}).items() if each == person]
    facts = {
        "id": ", ".join(ids),
        **(_particulars(society, person) if isinstance(person, Person) else {}),
        "died": f"on day {died[person]:,}" if person in died else "",
        "cause": _cause_of_death(society, person),
        "left town": f"on day {away[person]:,}" if person in away else "",
        "turns": "" if person in view.players else lack_of_turns(society, person),
        "parents": people(view.parents.get(person, ())),
        "married": people(view.spouses.get(person, ())),
        "children": people(view.children.get(person, ())),
    }
    others = dict.fromkeys([*view.known_to(person), *view.knowers_of(person)])
    pairs = [(society.opinion(person, each), society.opinion(each, person)) for each in others]
    pairs.sort(key=lambda pair: -abs(pair[0].valence) - abs(pair[1].valence))
    rows = [
        (show(out.toward), ", ".join(back.links), _valence(out), _valence(back))
        for out, back in pairs
    ]
    return [
        show(person),
        *(f"  {line}" for line in table((), [each for each in facts.items() if each[1]])),
        *_state(view.rows(person), subject),
        *(table(("knows", "who is their", "feels", "is felt"), rows) if rows else ["knows nobody"]),
    ]


def lack_of_turns(society: "Society", person: Any) -> str:
    """Why someone seldom or never acts, whatever they want; empty if they take turns as usual."""
    if person in society.players:
        return "a player, and takes no turns"
    if not society.view.is_out_of_focus(person):
        return ""
    chance = society.turn_chance(person)
    turns = f"a turn about once in {counted(round(1 / chance), 'day')}" if chance else "no turns"
    return f"out of focus, and takes {turns}"


def choices(options: "Sequence[Option]", subject: Subject) -> Iterator[str]:
    """Each option with its share of the draw, and a line for each of its reasons."""
    total, rows = sum(each.weight for each in options) or 1, []
    for each in options:
        target = [] if each.target is None else [subject.mention(Mention(each.target, True))]
        deed = " ".join([each.action, *target]) + subject.details(each.details.items())
        first = (deed, f"{100 * each.weight / total:.3g}%", f"{each.weight:g}")
        rows += [(*(("", "", "") if n else first), why) for n, why in enumerate(each.reasons)]
    return table(("option", "share", "weight", "why"), rows)


def reasons(opinion: "Opinion", show: Show) -> Iterator[str]:
    who, toward = show(opinion.who), show(opinion.toward)
    if not opinion.known:
        yield f"{who} has never heard of {toward}."
        return
    owes = f", and owes {counted(opinion.favours, 'favour')}" if opinion.favours else ""
    yield f"{who} feels {opinion.valence:+g} toward {toward}{owes}"
    yield from (f"  {each.describe(opinion.day)}" for each in opinion.history)


def consequences(
    outcome: "Outcome", changes: Iterable[str], today: int, show: Show
) -> Iterator[str]:
    yield counted(len(outcome), "reaction") + ", when the paused day ends" * outcome.deferred + "."
    for label, people in (
        ("Dead", outcome.deaths),
        ("No longer trading with the actor", outcome.stop_trading),
        ("No longer dealing in restricted goods with the actor", outcome.stop_dealing),
    ):
        if people:
            yield f"{label}: {', '.join(map(show, people))}."
    yield from changes
    strongest = sorted(outcome, key=lambda each: -abs(each.delta))
    rows = [(show(each.who), show(each.toward), each.describe(today)) for each in strongest]
    yield from table(("who", "toward", "reaction"), rows) if rows else ()


def _state(stored: "Iterable[StoredRow]", subject: Subject) -> Iterator[str]:
    """The largest few additions to a number stand for the rest, which `why` gives."""
    rows = []
    for each in stored:
        lines = [
            subject.spell(entry.words) + (f': "{entry.sentence}"' if entry.sentence else "")
            for entry in each.entries
        ]
        if len(lines) > _ENTRIES_SHOWN + 1:
            lines[_ENTRIES_SHOWN:] = [f"and {len(lines) - _ENTRIES_SHOWN:,} more"]
        rows += [("" if n else subject.spell(each.words), line) for n, line in enumerate(lines)]
    yield from table(("state", "why"), rows) if rows else ()


def _cause_of_death(society: "Society", person: Any) -> str:
    """With the entry's id, for `what led to`."""
    if person not in society.view.died or not society.view.has_chronicle:
        return ""
    entry = Reader(society).cause_of_death(person)
    return f"{entry.text} [{entry.id}]" if entry else ""


def _particulars(society: Any, person: Person) -> dict[str, str]:
    has_purse = person.alive and person not in society.view.away and hasattr(society, "cash")
    looks = (f"aged {person.age(society.day)}", person.gender, person.background, f"#{person.id}")
    return {
        "is": ", ".join(filter(None, looks)),
        "role": person.role or "",
        "traits": ", ".join(person.traits),
        "cash": f"{society.cash(person):,.2f}" if has_purse else "",
    }


def _valence(opinion: "Opinion") -> str:
    return f"{opinion.valence:+g}" if opinion.known else ""
