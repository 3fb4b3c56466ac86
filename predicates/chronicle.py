"""Primitives over the chronicle. Like events, its entries are shown from the state's viewpoint."""

from collections.abc import Iterable
from typing import Any

from folkways.engine.logic import Primitives
from folkways.engine.state.causation import Causation
from folkways.engine.state.chronicle import party
from folkways.engine.state.entries import Match
from folkways.engine.state.perception import Perception
from folkways.engine.state.person import Removed
from folkways.engine.state.store import State


def add_chronicle(standard: Primitives, state: State) -> None:
    kept, viewpoint = state.chronicle, state.viewpoint
    entries, perception, causation = kept.entries, Perception(state), Causation(state)

    @standard.predicate("-----", sentence="day {4}: {1}, by {2} to {3}")
    def chronicle() -> Iterable[Any]:
        return [(number, *row) for number in kept.ids if (row := numbered(number))]

    @standard.predicate("+----", name="chronicle", single=True)
    def numbered(number: Any) -> Any:
        entry = entries.get(number)
        if entry is None or type(entry.actor) is Removed or type(entry.target) is Removed:
            return None
        if entry.secret and viewpoint.person is not None:
            return perception.of_secret(number)
        return entry.action, party(entry.actor), party(entry.target), entry.day

    def shown(numbers: Iterable[int]) -> list[Any]:
        return [(number, *row) for number in numbers if (row := numbered(number))]

    @standard.predicate("--+--", name="chronicle")
    def by_actor(actor: Any) -> Iterable[Any]:
        numbers: Iterable[int] = kept.by_actor.get(actor, ())
        if viewpoint.person is not None:
            numbers = sorted({*numbers, *[each[0] for each in perception.by_actor(actor, ())]})
        return [(n, action, to, day) for n, action, by, to, day in shown(numbers) if by == actor]

    @standard.predicate("---+-", name="chronicle")
    def by_target(target: Any) -> Iterable[Any]:
        found = shown(kept.by_target.get(target, ()))
        return [(number, action, actor, day) for number, action, actor, _, day in found]

    @standard.predicate("+--", sentence="the {1} of entry {0} is {2}")
    def chronicle_detail(number: Any) -> Iterable[Any]:
        details = entries[number].details if numbered(number) else ()
        return [each for each in details if type(each[1]) is not Removed]

    @standard.predicate("---", name="chronicle_detail")
    def all_details() -> Iterable[Any]:
        return [(number, *pair) for number in kept.ids for pair in chronicle_detail(number)]

    @standard.predicate("++", sentence="entry {0} led to entry {1}")
    def led_to(earlier: Any, later: Any) -> bool:
        return bool(numbered(earlier) and numbered(later)) and causation.led_to(earlier, later)

    @standard.predicate("-+", name="led_to")
    def causes(number: Any) -> Iterable[Any]:
        return list(filter(numbered, causation.causes(number))) if numbered(number) else ()

    @standard.predicate("+-", name="led_to")
    def consequences(number: Any) -> Iterable[Any]:
        return list(filter(numbered, causation.consequences(number))) if numbered(number) else ()

    @standard.predicate("--", name="led_to")
    def all_links() -> Iterable[Any]:
        return ((earlier, later) for later in kept.ids for earlier in causes(later))

    @standard.predicate("-+", name="story")
    def stories_with(number: Any) -> Iterable[Any]:
        matches = [kept.stories[serial] for serial in kept.stories_by_entry.get(number, ())]
        return [each.kind for each in matches if is_known(each)]

    @standard.predicate("--", sentence="entry {1} is part of a story of the kind {0}")
    def story() -> Iterable[Any]:
        return [(kind, n) for n in sorted(kept.stories_by_entry) for kind in stories_with(n)]

    def is_known(match: Match) -> bool:
        truth = viewpoint.person is None or perception.knows_the_truth(match.rests_on)
        return truth and all(map(numbered, match.ids))
