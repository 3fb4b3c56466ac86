"""People, opinions and outcomes, in words."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from folkways.engine.state.person import Person
from folkways.tools.text import counted, table

if TYPE_CHECKING:
    from folkways.engine import Opinion, Outcome, Society

Show = Callable[[Any], str]


def portrait(society: "Society", person: Any, show: Show) -> list[str]:
    """Who they are, and then whom they know, the strongest feelings first."""
    view = society.view
    died = view.died

    def people(some: Iterable[Any]) -> str:
        return ", ".join(show(each) + " (dead)" * (each in died) for each in some)

    facts = {
        **(_particulars(society, person) if isinstance(person, Person) else {}),
        "died": f"on day {died[person]:,}" if person in died else "",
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
        *(table(("knows", "who is their", "feels", "is felt"), rows) if rows else ["knows nobody"]),
    ]


def reasons(opinion: "Opinion", show: Show) -> Iterator[str]:
    who, toward = show(opinion.who), show(opinion.toward)
    if not opinion.known:
        yield f"{who} has never heard of {toward}."
        return
    owes = f", and owes {counted(opinion.favours, 'favour')}" if opinion.favours else ""
    yield f"{who} feels {opinion.valence:+g} toward {toward}{owes}"
    yield from (f"  {each.describe(opinion.day)}" for each in opinion.history)


def consequences(outcome: "Outcome", today: int, show: Show) -> Iterator[str]:
    yield counted(len(outcome), "reaction") + ", when the paused day ends" * outcome.deferred + "."
    for label, people in (
        ("Dead", outcome.deaths),
        ("No longer trading with the actor", outcome.stop_trading),
        ("No longer dealing in restricted goods with the actor", outcome.stop_dealing),
    ):
        if people:
            yield f"{label}: {', '.join(map(show, people))}."
    strongest = sorted(outcome, key=lambda each: -abs(each.delta))
    rows = [(show(each.who), show(each.toward), each.describe(today)) for each in strongest]
    yield from table(("who", "toward", "reaction"), rows) if rows else ()


def _particulars(society: Any, person: Person) -> dict[str, str]:
    has_purse = person.alive and hasattr(society, "cash")
    looks = (f"aged {person.age(society.day)}", person.gender, person.background, f"#{person.id}")
    return {
        "is": ", ".join(filter(None, looks)),
        "role": person.role or "",
        "traits": ", ".join(person.traits),
        "cash": f"{society.cash(person):,.2f}" if has_purse else "",
    }


def _valence(opinion: "Opinion") -> str:
    return f"{opinion.valence:+g}" if opinion.known else ""
