"""What a save of format 1 holds, where that differs from today's records. It must never change."""

from msgspec import Raw, Struct

from folkways.engine.logic import Bundle
from folkways.engine.saves.columns import Count
from folkways.engine.saves.records import Day, Delta, EventRecord, HostCode, Template, Today, Value

Ties = list[tuple[Count, list[Count]]]


class PersonRecord(Struct, array_like=True, gc=False):
    given: str
    surname: str
    gender: str
    background: str
    born: Day
    traits: tuple[str, ...]
    role: str | None
    slot: Count | None


class ElementRecord(Struct, array_like=True, gc=False):
    norm: str
    delta: Delta
    expires: Day | None
    event: Count | None
    wording: Count
    values: Count
    context: Value


class RelationshipRecord(Struct, array_like=True, gc=False):
    who: Count
    toward: Count
    links: tuple[str, ...]
    lapses: dict[str, Day] | None
    favours: Count
    context: Value
    history: tuple[ElementRecord, ...]


class SocialRecord(Struct):
    seed: str
    day: Today
    closed: bool
    members: list[Value]
    present: list[int]
    died: list[tuple[int, Day]]
    players: list[int]
    parents: Ties
    children: Ties
    spouses: Ties
    events: list[EventRecord]
    next_event: Count
    remembered_from: Count
    agenda: list[EventRecord]
    deferred: list[EventRecord]
    wordings: list[tuple[Template, Template]]
    sentence_values: list[list[Value]]
    relationships: list[RelationshipRecord]
    """The oldest first."""


class TownRecord(Struct):
    setting: str
    files: dict[str, str]
    people: list[PersonRecord]


class Save(Struct):
    rules: Bundle
    code: HostCode
    position: tuple[str, Count] | None
    social: SocialRecord
    systems: dict[str, Raw]
    town: TownRecord | None = None
