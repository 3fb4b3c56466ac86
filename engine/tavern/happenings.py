"""What happens in a tavern, as data. Times are in seconds and money in currency units."""

from msgspec import Struct

from folkways.engine.amounts import Extent
from folkways.engine.tavern.order import Decision, Line
from folkways.engine.tavern.patron import Patron


class Happening(Struct, frozen=True, tag=True):
    """`ticket` tells one visit from another."""

    time: Extent
    ticket: int
    patron: Patron


class Arrived(Happening, frozen=True):
    """A patron came in."""


class Ordered(Happening, frozen=True):
    """A patron joined the queue, and will wait for `patience` seconds."""

    decision: Decision
    patience: Extent

    @property
    def lines(self) -> tuple[Line, ...]:
        return self.decision.lines


class Served(Happening, frozen=True):
    """A patron got `lines`: less than the order if stock or money ran short while they waited."""

    lines: tuple[Line, ...]
    paid: float
    waited: float
    patience: float


class WalkedOut(Happening, frozen=True):
    """A patron ran out of patience, and left without the `lines` that they ordered."""

    lines: tuple[Line, ...]
    waited: float


class Left(Happening, frozen=True):
    """A patron wanted nothing more, for the reasons in `decision`; it is None at closing time."""

    decision: Decision | None
