"""What must hold of a save's people and events for later days to play rightly.

The type of each field, and most ranges, are checked as it is decoded: see `records.py`.
"""

from collections.abc import Sequence
from itertools import pairwise

from folkways.engine.saves.faults import Damage, require
from folkways.engine.saves.records import EventRecord, SocialRecord
from folkways.engine.schema import MAX_DAYS


def check_social(record: SocialRecord, people: set[int]) -> None:
    """`people` are the numbers of the members who have not been removed."""
    _check_people(record, people)
    _check_lineage(record)
    _check_events(record)
    for plan in (*record.agenda, *record.deferred):
        _check_plan(plan, record.day)
    require(all(plan.cause is None for plan in record.deferred), "a held act has a cause")


def _check_people(record: SocialRecord, people: set[int]) -> None:
    dead = [number for number, _ in record.died]
    for name, numbers in (("dead", dead), ("players", record.players), ("graph", record.present)):
        require(_distinct(numbers), f"someone is listed twice among its {name}")
    require(_distinct(dead + [n for n, _ in record.away]), "someone has left town twice, or dead")
    require(people <= {*dead, *record.present}, "someone living is missing from its graph")
    require(all(day <= record.day for _, day in record.died), "someone has died in the future")


def _check_lineage(record: SocialRecord) -> None:
    parents, children, spouses = map(_ties, (record.parents, record.children, record.spouses))
    for ties, back in ((parents, children), (spouses, spouses)):
        mirrored = {(other, one) for one, other in back if one != other}
        require(len(back) == len(mirrored) and ties == mirrored, "a family tie holds only one way")


def _ties(table: list[tuple[int, list[int]]]) -> set[tuple[int, int]]:
    ties = {(one, other) for one, others in table for other in others}
    listed = sum([len(others) for _, others in table])
    require(len(dict(table)) == len(table) and len(ties) == listed, "a family tie is listed twice")
    return ties


def _check_events(record: SocialRecord) -> None:
    ids = [event.id or 0 for event in record.events]
    require(
        all(earlier < later for earlier, later in pairwise([0, *ids, record.next_event])),
        "its events are not numbered in order",
    )
    recent = record.next_event - record.remembered_from
    require(
        recent == 0 or (0 < recent <= len(ids) and ids[-recent] == record.remembered_from),
        "a recent event is missing",
    )
    for number, event in zip(ids, record.events, strict=True):
        if event.day > record.day or (event.cause is not None and event.cause >= number):
            raise Damage(f"event {number} lies in the future, or comes before its cause")


def _check_plan(plan: EventRecord, today: int) -> None:
    hops = [value for key, value in plan.details if key == "hop" and plan.cause is not None]
    require(
        type(plan.actor) is not str
        and type(plan.target) is not str
        and plan.day <= today + MAX_DAYS
        and all(type(hop) is int and hop > 0 for hop in hops),
        "a planned event has an impossible person, day or `hop`",
    )


def _distinct(values: Sequence[object]) -> bool:
    return len(set(values)) == len(values)
