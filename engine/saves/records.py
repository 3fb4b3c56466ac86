"""What a save holds. A change to any of these needs a new format version and a migration.

People are referred to by their place in `members`. None there is someone who was removed.
A `Value` is encoded as `values.py` describes.
"""

from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Raw, Struct, field

from folkways.engine.amounts import LARGEST
from folkways.engine.logic import Bundle
from folkways.engine.market.defaults import SetUp
from folkways.engine.state.events import MAX_CHAIN

LAST_DAY = 10**10

Value = Any
Count = Annotated[int, Meta(ge=0, le=LARGEST)]
Today = Annotated[int, Meta(ge=0, le=LAST_DAY)]
Day = Annotated[int, Meta(ge=-2 * LAST_DAY, le=2 * LAST_DAY)]
Delta = int | Annotated[float, Meta(ge=-1e20, le=1e20)]


class Gap(NamedTuple):
    """Not a plain tuple: in a union with a bounded number, one crashes msgspec 0.23."""

    place: Count
    form: str


Template = tuple[str | Count | Gap | None, ...]


class HostCode(Struct, frozen=True):
    """The names of the game's own code, which a save needs and never holds."""

    primitives: tuple[str, ...] = ()
    systems: tuple[str, ...] = ()
    production: tuple[str, ...] = ()
    pricing: tuple[str, ...] = ()


class PersonRecord(Struct, array_like=True, gc=False):
    given: str
    surname: str
    gender: str
    background: str
    born: Day
    traits: tuple[str, ...]
    role: str | None
    slot: Count | None
    around: tuple[str, str] | None = None
    pronouns: str | None = None


class ElementRecord(Struct, array_like=True, gc=False):
    norm: str
    delta: Delta
    expires: Day | None
    event: int | None
    wording: Count
    values: Count
    context: Value


class RelationshipRecord(Struct, array_like=True, gc=False):
    who: int
    toward: int
    links: tuple[str, ...]
    lapses: dict[str, Day] | None
    favours: Count
    context: Value
    history: list[ElementRecord]


class EventRecord(Struct, array_like=True, gc=False):
    """An event, or a plan for one. A plan has no id, and its day is the one it is due.

    An actor or target who has been removed is given by name.
    """

    id: int | None
    action: str
    actor: int | str | None
    target: int | str | None
    day: Annotated[int, Meta(ge=0)]
    details: list[tuple[str, Value]]
    cause: int | None
    by_game: bool = False
    allowance: Annotated[int, Meta(ge=0, le=MAX_CHAIN)] = 0
    announces: bool = False
    posthumous: bool = False
    grounds: tuple[Count, ...] = ()


class LearningRecord(Struct, array_like=True, gc=False):
    who: Value
    culprit: Value
    day: Today
    event: Count | None
    action: str
    teller: Count | None


class SourceRecord(Struct, array_like=True, gc=False):
    day: Today
    event: Count | None
    action: str
    rule: str
    reason: Value


class ContributionRecord(Struct, array_like=True, gc=False):
    value: Value
    expires: Day | None
    source: Count


class CellRecord(Struct, array_like=True, gc=False):
    row: list[Value]
    serial: Count
    layers: list[ContributionRecord]
    additions: list[ContributionRecord]


class EndingRecord(Struct, array_like=True, gc=False):
    row: list[Value]
    serial: Count
    day: Today
    started: ContributionRecord
    ended: Count | None


class TableRecord(Struct):
    name: str
    kinds: tuple[str, ...]
    valued: bool
    latest: Count
    cells: list[CellRecord]
    endings: list[EndingRecord]
    run_out: list[EndingRecord]


class FactsRecord(Struct):
    """A source is referred to by its place in `sources`."""

    tables: list[TableRecord] = []
    sources: list[SourceRecord] = []
    triggered: list[list[Value]] = []


class LineRecord(Struct, array_like=True, gc=False):
    wording: Count
    values: Count


class EntryRecord(Struct, array_like=True, gc=False):
    """An actor or target who has been removed is given by name."""

    id: Count
    day: Today
    action: str
    actor: int | str | None
    target: int | str | None
    details: list[tuple[str, Value]]
    weight: Delta
    causes: tuple[Count, ...]
    secret: bool
    people: list[int]
    line: LineRecord
    public_line: LineRecord | bool
    """True if it is the same as `line`, and False if there is none."""
    public_weight: Delta | None
    """None if it is the same as `weight`."""
    rests_on: tuple[Count, ...]


class StoryRecord(Struct, array_like=True, gc=False):
    serial: Count
    kind: str
    ids: Annotated[tuple[Count, ...], Meta(min_length=1)]
    day: Today
    line: LineRecord
    rests_on: tuple[Count, ...]


class ChronicleRecord(Struct):
    paused_at: Count | None = 1
    entries: list[EntryRecord] = []
    stories: list[StoryRecord] = []
    told: dict[str, Count] = {}
    causes: list[tuple[Count, tuple[Count, ...]]] = []
    """Of each kept event that is no entry, and has some."""


class SocialRecord(Struct):
    seed: str
    day: Today
    closed: bool
    members: list[Value]
    """The game's own people. Empty in a world, whose members are in its `TownRecord`."""
    present: list[int]
    """Those in the relationship graph."""
    died: list[tuple[int, Day]]
    players: list[int]
    parents: list[tuple[int, list[int]]]
    children: list[tuple[int, list[int]]]
    spouses: list[tuple[int, list[int]]]
    events: list[EventRecord]
    next_event: Count
    remembered_from: Count
    agenda: list[EventRecord]
    deferred: list[EventRecord]
    wordings: list[tuple[Template, Template]]
    sentence_values: list[list[Value]]
    relationships: list[RelationshipRecord]
    names: dict[int, str] = {}
    """Of the dead who are the game's objects, so that the save opens without them."""
    away: list[tuple[int, Day]] = []
    facts: FactsRecord = field(default_factory=FactsRecord)
    secrets: list[tuple[Count, list[LearningRecord]]] = []
    """Each secret event's number, with how it has spread."""
    chronicle: ChronicleRecord = field(default_factory=ChronicleRecord)


class TownRecord(Struct):
    setting: str
    files: dict[str, str]
    people: list[PersonRecord | None]
    cast: dict[str, Count] = {}
    """The place in `people` of whoever has each id."""
    economy: SetUp | None = None
    """The numbers that its economy runs on. Format 1 has none, and runs on the fixed defaults."""


class Save(Struct):
    rules: Bundle
    code: HostCode
    position: tuple[str, Count] | None
    """In a paused day, the system and the step that come next."""
    social: SocialRecord
    systems: dict[str, Raw]
    town: TownRecord | None = None
