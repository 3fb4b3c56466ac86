"""Groups the grudges among those in town into feuds: two people, and who has taken each side."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any

from folkways.engine import Event, Society
from folkways.tools.report.people import places


@dataclass(slots=True)
class _Feud:
    against: dict[int, list[int]]
    """For each of the two, those who hold a grudge against them over this."""
    weight: float = 0
    deeds: dict[int, Event] = field(default_factory=dict)


def find_feuds(society: Society) -> list[dict[str, Any]]:
    """The bitterest first. A grudge belongs to the deed that weighs most in it."""
    numbers = places(society.view)
    feuds: dict[tuple[int, ...], _Feud] = {}
    for who, toward in _grudges(society):
        opinion = society.opinion(who, toward)
        worst = min(opinion.history, key=lambda element: element.delta, default=None)
        deed = worst.event if worst else None
        if deed and (deed.actor != toward or deed.target == toward or deed.target not in numbers):
            deed = None
        pair = tuple(sorted((numbers[toward], numbers[deed.target if deed else who])))
        feud = feuds.setdefault(pair, _Feud({each: [] for each in pair}))
        feud.against[numbers[toward]].append(numbers[who])
        feud.weight -= opinion.valence
        if deed:
            feud.deeds[deed.id] = deed
    return [
        {
            "between": pair,
            "against": [sorted(feud.against[each]) for each in pair],
            "deeds": [
                (deed.day, deed.action, numbers[deed.actor])
                for _, deed in sorted(feud.deeds.items())
            ],
        }
        for pair, feud in sorted(feuds.items(), key=lambda item: (-item[1].weight, item[0]))
    ]


def _grudges(society: Society) -> Iterator[tuple[Hashable, Hashable]]:
    """What the rules call `resents`; if they have no such word, any dislike."""
    ruled = society.rules.defines("resents", 2)
    resents = society.rules.relation("resents", given=(0, 1), arity=2)
    view = society.view
    for who, toward in view.pairs():
        if any(each in view.died or each in view.away for each in (who, toward)):
            continue
        if resents(who, toward) if ruled else view.opinion(who, toward).valence < 0:
            yield who, toward
