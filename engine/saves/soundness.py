"""What must hold of a save's people and events for later days to play rightly.

The type of each field, and most ranges, are checked as it is decoded: see `records.py`.
"""

from collections.abc import Sequence
from operator import eq, lt

from folkways.engine.saves.columns import in_step
from folkways.engine.saves.faults import Damage, require
from folkways.engine.saves.records import EventRecord, SocialRecord, TieColumns
from folkways.engine.schema import MAX_DAYS
from folkways.engine.state.columns import repeated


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
    for ties, (ones, others) in ((parents, children), (spouses, spouses)):
        pairs = {*zip(*ties, strict=True)}
        require(len(pairs) == len(ties[0]), "a family tie is listed twice")
        mirrored = pairs == {*zip(others, ones, strict=True)} and len(pairs) == len(ones)
        require(mirrored and not any(map(eq, ones, others)), "a family tie holds only one way")


def _ties(table: TieColumns) -> tuple[list[int], list[int]]:
    """The two ends of each."""
    people, sizes = in_step(table.people, table.others.sizes)
    require(sum(sizes) == len(table.others.items), "its columns differ in length")
    require(_distinct(people), "a family tie is listed twice")
    return list(repeated(people, sizes)), table.others.items


def _check_events(record: SocialRecord) -> None:
    ids, causes = in_step(record.events.ids, record.events.causes)
    in_order = all(map(lt, [0, *ids], [*ids, record.next_event]))
    require(in_order, "its events are not numbered in order")
    recent = record.next_event - record.remembered_from
    require(
        recent == 0 or (0 < recent <= len(ids) and ids[-recent] == record.remembered_from),
        "a recent event is missing",
    )
    require(max(record.events.days.distinct, default=0) <= record.day, "an event is in the future")
    for number, cause in zip(ids, causes, strict=True):
        if cause is not None and cause >= number:
            raise Damage(f"event {number} comes before its cause")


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
