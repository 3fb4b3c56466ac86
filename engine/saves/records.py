"""What a save holds. A change to any of these needs a new format version and a migration.

People are referred to by their place in `members`. None there is someone who was removed.
A `Value` is encoded as `values.py` describes. Whatever a town has many of is kept in columns: a
class named `...Columns` has one item of each field for each row, unless the field says otherwise.
"""

from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Raw, Struct, field

from folkways.engine.logic import Bundle
from folkways.engine.market.schema import SetUp
from folkways.engine.saves.columns import Count, Groups, Repeats, Rosters
from folkways.engine.state.events import MAX_CHAIN

LAST_DAY = 10**10

Value = Any
Today = Annotated[int, Meta(ge=0, le=LAST_DAY)]
Day = Annotated[int, Meta(ge=-2 * LAST_DAY, le=2 * LAST_DAY)]
Delta = int | Annotated[float, Meta(ge=-1e20, le=1e20)]
Party = int | str | None
"""An actor or a target. One who has been removed is given by name."""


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


class PersonColumns(Struct):
    given: Repeats[str]
    surnames: Repeats[str]
    genders: Repeats[str]
    backgrounds: Repeats[str]
    born: list[Day]
    traits: Repeats[tuple[str, ...]]
    roles: Repeats[str | None]
    around: Repeats[tuple[str, str] | None]
    pronouns: Repeats[str | None]
    slots: list[Count | None]
    removed: list[Count]
    """Not a column: the numbers that the rows skip."""


class TieColumns(Struct):
    """One table of the family tree."""

    people: list[Count]
    others: Groups[Count]


class BuffRecord(Struct, array_like=True, frozen=True):
    """A lasting buff with no values or context, which any pair can have."""

    norm: str
    delta: Delta
    wording: Count


class KindRecord(Struct, array_like=True, frozen=True):
    """A relationship that any pair can have. Its history is of places in `buffs`."""

    links: tuple[str, ...]
    favours: Count
    history: tuple[Count, ...]


class RelationshipColumns(Struct):
    links: Repeats[tuple[str, ...]]
    lapses: list[dict[str, Day] | None]
    favours: list[Count]
    histories: Groups[Count | None]
    """Each item is a place in `buffs`, or None for the next of `elements`."""


class ElementColumns(Struct):
    norms: Repeats[str]
    deltas: list[Delta]
    expiries: Repeats[Day | None]
    events: list[Count | None]
    wordings: list[Count]
    values: list[Count]
    contexts: list[Value]


class GraphRecord(Struct):
    known: Rosters
    """For each of those `present`, whom they know of. Each item is one pair."""
    knowers: Rosters
    """The same pairs from the other end, where they have an order of their own."""
    pairs: list[Count | None]
    """For each pair in `known`, a place in `kinds`, or None for the next of `relationships`."""
    kinds: list[KindRecord]
    relationships: RelationshipColumns
    buffs: list[BuffRecord]
    elements: ElementColumns
    contexts: list[tuple[Count, Count, Value]]


class EventColumns(Struct):
    ids: list[Count]
    actions: Repeats[str]
    actors: list[Party]
    targets: list[Party]
    days: Repeats[Today]
    causes: list[Count | None]
    details: list[Count]
    """How many each has. `keys` and `values` have an item for each detail."""
    keys: Repeats[str]
    values: list[Value]


class EventRecord(Struct, array_like=True, gc=False):
    """A plan, which has no id, and whose day is the one it is due. In format 1, an event too."""

    id: int | None
    action: str
    actor: Party
    target: Party
    day: Annotated[int, Meta(ge=0)]
    details: list[tuple[str, Value]]
    cause: int | None
    by_game: bool = False
    allowance: Annotated[int, Meta(ge=0, le=MAX_CHAIN)] = 0
    announces: bool = False
    posthumous: bool = False
    grounds: tuple[Count, ...] = ()


class SecretColumns(Struct):
    events: list[Count]
    learnings: list[Count]
    """How many each has. The fields below have an item for each learning."""
    who: list[Value]
    culprits: list[Value]
    days: Repeats[Today]
    through: list[Count | None]
    actions: Repeats[str]
    tellers: list[Count | None]


class SourceColumns(Struct):
    days: Repeats[Today]
    events: list[Count | None]
    actions: Repeats[str]
    rules: Repeats[str]
    sentences: Repeats[Template | None]
    """Of each reason. None is plain text, which is its only filling."""
    fillings: Groups[Count]
    """What fills the gaps of each, as places in `values`."""
    values: list[Value]


class ContributionColumns(Struct):
    values: list[Value]
    expiries: Repeats[Day | None]
    sources: list[Count]


class CellColumns(Struct):
    serials: list[Count]
    rows: list[Value]
    """Laid end to end."""
    layers: list[Count]
    """How many each has, and likewise `additions`."""
    additions: list[Count]
    contributions: ContributionColumns
    """Every cell's layers, and then every cell's additions."""


class EndingColumns(Struct):
    serials: list[Count]
    rows: list[Value]
    """Laid end to end."""
    days: Repeats[Today]
    started: ContributionColumns
    ended: list[Count | None]


class TableRecord(Struct):
    name: str
    kinds: tuple[str, ...]
    valued: bool
    latest: Count
    cells: CellColumns
    endings: EndingColumns
    run_out: EndingColumns


class FactsRecord(Struct):
    """A source is referred to by its place in `sources`."""

    tables: list[TableRecord]
    sources: SourceColumns
    triggered: list[list[Value]]


class LineRecord(Struct, array_like=True, gc=False):
    wording: Count
    values: Count


class EntryRecord(Struct, array_like=True, gc=False):
    id: Count
    day: Today
    action: str
    actor: Party
    target: Party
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
    parents: TieColumns
    children: TieColumns
    spouses: TieColumns
    events: EventColumns
    next_event: Count
    remembered_from: Count
    agenda: list[EventRecord]
    deferred: list[EventRecord]
    wordings: list[tuple[Template, Template]]
    sentence_values: list[list[Value]]
    graph: GraphRecord
    names: dict[int, str] = {}
    """Of the dead who are the game's objects, so that the save opens without them."""
    away: list[tuple[int, Day]] = []
    facts: FactsRecord | None = None
    secrets: SecretColumns | None = None
    chronicle: ChronicleRecord = field(default_factory=ChronicleRecord)


class TownRecord(Struct):
    setting: str
    files: dict[str, str]
    people: PersonColumns
    cast: dict[str, Count] = {}
    """The number of whoever has each id."""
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
