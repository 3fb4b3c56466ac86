"""What the rules make of an event, for the engine and for the game."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from msgspec import Struct

from folkways.engine.acts.effects import AddHistory, Die, Effect
from folkways.engine.generics import P
from folkways.engine.state.events import Event
from folkways.engine.state.history import Reaction

if TYPE_CHECKING:
    from folkways.engine.acts.effects import SomeEffect


class Verdict(Struct, frozen=True):
    """Everything that an event will change, in order. If the rules prevent it, that is nothing."""

    event: Event
    effects: Sequence[Effect]
    prevented: str | None = None
    """The rules' reason, if the event cannot happen."""
    left_out: Sequence[str] = ()
    """Each effect that was impossible, with the reason."""


class Outcome(list[Reaction[P]]):
    """The reactions that an act causes, as a list, and what else comes of it."""

    __slots__ = (
        "buffs",
        "deaths",
        "deferred",
        "effects",
        "event",
        "left_out",
        "stop_dealing",
        "stop_trading",
    )

    def __init__(
        self,
        verdict: Verdict,
        stop_trading: Sequence[P],
        stop_dealing: Sequence[P],
    ) -> None:
        elements = [each.reaction for each in verdict.effects if type(each) is AddHistory]
        super().__init__([each for each in elements if each.event])
        self.event: Event[P] = verdict.event
        self.effects = cast("tuple[SomeEffect[P], ...]", tuple(verdict.effects))
        """All that the act does, in order."""
        self.left_out = tuple(verdict.left_out)
        """Each effect that was impossible, such as marrying the dead, with the reason."""
        self.buffs: tuple[Reaction[P], ...] = tuple([each for each in elements if not each.event])
        """The first impressions in the relationships that it begins."""
        dying = [each.person for each in verdict.effects if type(each) is Die]
        self.deaths: tuple[P, ...] = tuple(dying)
        self.stop_trading = tuple(stop_trading)
        """Those who traded with the actor before, and now refuse."""
        self.stop_dealing = tuple(stop_dealing)
        """Those who no longer trust the actor with some restricted good."""
        self.deferred = False
        """True for an act during a paused day: it happens, judged afresh, when that day ends."""
