"""How each secret has spread, to its record and back."""

from collections.abc import Callable
from typing import Any

from folkways.engine.saves.faults import require
from folkways.engine.saves.records import LearningRecord
from folkways.engine.schema import NOBODY
from folkways.engine.state.nested import can_hash
from folkways.engine.state.person import Removed
from folkways.engine.state.secrets import Learning, Secret
from folkways.engine.state.store import State

Records = list[tuple[int, list[LearningRecord]]]


def record_secrets(state: State, plain: Callable[[Any], Any]) -> Records:
    return [
        (number, [LearningRecord(plain(e.who), plain(e.culprit), *e[2:]) for e in secret.learnings])
        for number, secret in sorted(state.events.secrets.items())
    ]


def restore_secrets(state: State, records: Records, value: Callable[[Any], Any]) -> None:
    def person(saved: Any) -> Any:
        found = value(saved)
        require(
            can_hash(found)
            and (found in state.people.numbers or found == NOBODY or type(found) is Removed),
            "a secret names someone who is not in it",
        )
        return found

    for number, saved in records:
        require(number in state.events.events, f"event {number} is a secret, and is not in it")
        require(
            all(each.teller is None or each.teller < place for place, each in enumerate(saved)),
            "a secret was told before it was known",
        )
        state.events.secrets[number] = Secret(
            Learning(person(e.who), person(e.culprit), e.day, e.event, e.action, e.teller)
            for e in saved
        )
