"""What acts would cause under each version. A town's remembered events may show none of an edit."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from folkways.engine import InputError, Society
from folkways.engine.logic import Bundle
from folkways.engine.streams import stream
from folkways.tools.console.subject import Subject

PAIRS = 12

Act = tuple[str, Any, Any]
Effects = dict[tuple[Any, ...], str]
"""What is compared, and how it is shown."""


@dataclass(frozen=True, slots=True)
class Rehearsed:
    """An action whose effects `differed` for some of the pairs `tried`, and the first of them."""

    action: str
    tried: int
    differed: int
    example: str
    lost: list[str]
    gained: list[str]


def rehearse(society: Society, old: Bundle, new: Bundle) -> list[Rehearsed]:
    """Previews every action between some acquaintances. It leaves the new rules in force."""
    known, subject = list(society.view.pairs()), Subject(society)
    pairs = stream("rehearsal").sample(known, min(PAIRS, len(known)))
    actions: set[str] = set()
    for bundle in (new, old):
        society.rules.reload(bundle=bundle)
        actions.update(society.actions)
    acts = [(action, *pair) for action in sorted(actions) for pair in pairs]
    before = _effects(society, subject, acts)
    society.rules.reload(bundle=new)
    after = _effects(society, subject, acts)
    found = []
    for action in sorted(actions):
        differing = [a for a in acts if a[0] == action and before[a].keys() != after[a].keys()]
        if differing:
            act = differing[0]
            lost = [line for key, line in before[act].items() if key not in after[act]]
            gained = [line for key, line in after[act].items() if key not in before[act]]
            example = f"{action}({subject.show(act[1])}, {subject.show(act[2])})"
            found.append(Rehearsed(action, len(pairs), len(differing), example, lost, gained))
    return found


def _effects(society: Society, subject: Subject, acts: Sequence[Act]) -> dict[Act, Effects]:
    show = subject.show

    def of(act: Act) -> Effects:
        try:
            outcome = society.preview(*act)
        except InputError as refusal:
            return {("refused",): str(refusal)}
        effects: Effects = {
            each[:5]: f"{show(each.who)} toward {show(each.toward)}, {each.describe(society.day)}"
            for each in (*outcome, *outcome.buffs)
        }
        for verb, people in (("dies", outcome.deaths), ("stops trading", outcome.stop_trading)):
            effects |= {(verb, each): f"{show(each)} {verb}" for each in people}
        return effects

    return {act: of(act) for act in acts}
