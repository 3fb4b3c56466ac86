"""Everyone, their families, state and opinions, as compact data for the page.

A person is named by their place among the members. `number` is their id, where that differs.
Thirty relatives who heard of one beating share one entry in `elements`, and all elements that a
rule made share its sentences, so the page grows by a few numbers for each relationship.
"""

from collections.abc import Container, Hashable
from typing import Any

from folkways.engine import Person, Reaction, Society, World
from folkways.engine.logic.accounts import Mention, Words
from folkways.engine.state.accounts import deed
from folkways.engine.state.read_only import StateView
from folkways.engine.text.voice import Outline
from folkways.tools.report.numbering import Numbering

Piece = str | int
"""Text, or a person, whom the page shows as a link."""


def places(view: StateView) -> dict[Any, int]:
    return {person: place for place, person in enumerate(view.members)}


def everyone(society: Society) -> list[dict[str, Any]]:
    """The dead are included. Whatever does not apply to someone is left out."""
    view, numbers = society.view, places(society.view)
    people = []
    for person in view.members:
        entry: dict[str, Any] = {
            "name": person.name
            if isinstance(person, Person)
            else society.rules.label(person, person=True),
            "parents": [numbers[each] for each in view.parents.get(person, ())],
            "spouses": [numbers[each] for each in view.spouses.get(person, ())],
            "number": view.numbers[person] if view.numbers[person] != numbers[person] else None,
            "died": view.died.get(person),
            "away": view.away.get(person),
            "player": person in view.players or None,
        }
        if isinstance(person, Person):
            entry |= {
                "age": person.age(society.day),
                "born": person.born,
                "gender": person.gender,
                "background": person.background,
                "traits": list(person.traits),
                "role": person.role,
            }
            if isinstance(society, World) and person.alive and person not in view.away:
                entry["cash"] = society.cash(person)
        people.append({key: value for key, value in entry.items() if value not in (None, [])})
    return people


def stored_rows(society: Society) -> list[list[Any]]:
    """Each row of state as `[name, people, pieces, events, entry...]`.

    An event that it names is `[id, day, pieces]`, and an entry is `[pieces, sentence]`.
    """
    numbers = places(society.view)

    def pieces(words: Words) -> list[Piece]:
        return [each if isinstance(each, str) else piece(each) for each in words]

    def piece(mention: Mention) -> Piece:
        if mention.is_id and mention.value in numbers:
            return numbers[mention.value]
        return society.rules.label(mention.value)

    return [
        [
            row.name,
            [numbers[each] for each in row.people],
            pieces(row.words),
            [[e.id, e.day, pieces(deed(e.action, e.actor, e.target))] for e in row.events],
            *([pieces(each.words), each.sentence] for each in row.entries),
        ]
        for row in society.view.rows()
    ]


class Opinions:
    """Every relationship, and the tables that its numbers point into.

    `opinions[who]` lists `[toward, valence, links, favours, element...]`. An element is
    `[delta, expires, sentences, values]`, and then its event if that is `shown` on the page. The
    numbers in its two sentences pick from its values.
    """

    def __init__(self, view: StateView, shown: Container[int]) -> None:
        self._view, self._places, self._shown = view, places(view), shown
        self._links = Numbering[tuple[str, ...]]()
        self._sentences = Numbering[tuple[Outline, Outline]]()
        self._elements = Numbering[tuple[Any, ...]]()

    def gather(self) -> dict[str, Any]:
        opinions = [self._held_by(person) for person in self._view.members]
        return {
            "opinions": opinions,
            "links": self._links.entries(),
            "sentences": self._sentences.entries(),
            "elements": self._elements.entries(),
        }

    def _held_by(self, person: Hashable) -> list[list[float]]:
        view = self._view
        return [
            [
                self._places[opinion.toward],
                _short(opinion.valence),
                self._links.number(opinion.links),
                opinion.favours,
                *map(self._element, opinion.history),
            ]
            for opinion in (view.opinion(person, toward) for toward in view.known_to(person))
        ]

    def _element(self, element: Reaction) -> int:
        wording, numbers = element.wording, self._places
        sentences = self._sentences.number(element.outlines())
        # A game may use numbers or words as its characters; in a sentence they could be anything.
        values = tuple(
            numbers[value]
            if value in numbers and not isinstance(value, int | float)
            else wording.label(value)
            for value in element.values
        )
        entry = (_short(element.delta), element.expires, sentences, values)
        if element.event and element.event.id in self._shown:
            return self._elements.number((*entry, element.event.id))
        return self._elements.number(entry)


def _short(number: float) -> float:
    return int(number) if number == int(number) else float(f"{number:.6g}")
