"""What a rule test is made of, once it has been read."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Fact


@dataclass(frozen=True, slots=True)
class Given:
    """With `is_value` it was written `f(x) = y`, and replaces a value given before.

    It holds for some `days`, or for good. A `denied` one was written `given not`.
    """

    span: Span
    fact: Fact
    is_value: bool
    days: int | None = None
    denied: bool = False


@dataclass(frozen=True, slots=True)
class Force:
    """The `outcome` is True or False for a `#chance`, and a candidate for a `#pick`."""

    span: Span
    draw: str
    outcome: Any


@dataclass(frozen=True, slots=True)
class Link:
    span: Span
    type: str
    people: tuple[Any, ...]


@dataclass(frozen=True, slots=True)
class Act:
    """`people` is the actor and perhaps a target. A `prevented` act is expected not to happen."""

    span: Span
    action: str
    people: tuple[Any, ...]
    details: dict[str, Any]
    prevented: bool = False
    because: str = ""


@dataclass(frozen=True, slots=True)
class Wait:
    span: Span
    days: int


@dataclass(frozen=True, slots=True)
class Expect:
    """The goal has some answer, or, if there are `rows`, exactly those. `expect not` has none.

    It goes by the truth, or by what the person that it is `according_to` believes.
    """

    span: Span
    goal: Span
    rows: tuple[tuple[Any, ...], ...] | None = None
    according_to: Any = None


@dataclass(frozen=True, slots=True)
class Recorded:
    """The chronicle has a "story" or an "entry", or with `denied` has none.

    `name` is its kind or its action, and `saying` a part of its sentence. Either may be empty.
    """

    span: Span
    what: str
    name: str
    saying: str
    denied: bool
    according_to: Any = None


@dataclass(frozen=True, slots=True)
class Use:
    span: Span
    setup: str


Step = Given | Force | Link | Act | Wait | Expect | Recorded


def needs_society(steps: list[Step]) -> bool:
    return any(isinstance(step, Act | Link | Wait | Recorded) for step in steps)


@dataclass(frozen=True, slots=True)
class Rate:
    """The `subject`, an action or a goal, happens from `least` to `most` times in `period` days.

    With no period, that is in all the days. `per` is the period as it was written. A `pooled` rate
    is the average of the towns, and any other holds in each.
    """

    span: Span
    subject: Span
    least: Fraction
    most: Fraction | None
    period: int | None
    per: str
    pooled: bool


@dataclass(frozen=True, slots=True)
class Invariant:
    """Expectations that hold in generated towns, on day 0 and at the end of each day after it."""

    span: Span
    expectations: tuple[Expect | Recorded, ...]
    setting: str | None = None
    people: int = 60
    seeds: tuple[int, ...] = (1, 2, 3)
    days: int = 30
    rates: tuple[Rate, ...] = ()
    """These are checked after the last day."""
