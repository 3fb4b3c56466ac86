"""A vendor as plain data. Money is in hundredths, and margins are in currency units."""

from collections.abc import Iterable
from dataclasses import fields

from msgspec import Struct

from folkways.engine.amounts import Extent, Finite, Natural
from folkways.engine.errors import InputError, unknown
from folkways.engine.vendors.demand import Tally
from folkways.engine.vendors.models import SHIPPED, Geometric, Linear, PricingModel, Trend


class ModelSpec(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A pricing model in a save or a TOML file. A game's own model is only named."""

    model: str
    step: float | None = None
    rate: float | None = None
    window: float | None = None
    probe: float | None = None
    backup: "ModelSpec | None" = None
    buy_backup: "ModelSpec | None" = None

    @classmethod
    def of(cls, model: PricingModel | Trend) -> "ModelSpec":
        if isinstance(model, Trend):
            return cls(
                model.name,
                window=model.window,
                probe=model.probe,
                backup=cls.of(model.backup),
                buy_backup=None if model.buy_backup is None else cls.of(model.buy_backup),
            )
        if type(model) is Linear:
            return cls(model.name, step=model.step)
        return cls(model.name, rate=model.rate if type(model) is Geometric else None)

    def build(self, models: Iterable[PricingModel] = ()) -> PricingModel | Trend:
        """The model described. A game's own must be among `models`."""
        own = {model.name: model for model in models}
        if self.model not in SHIPPED and self.model not in own:
            problem = unknown("pricing model", self.model, [*SHIPPED, *own])
            raise InputError(f"{problem} (a game passes its own models in)")
        kind = SHIPPED.get(self.model)
        accepted = [field.name for field in fields(kind)] if kind else []
        given = {}
        for name in self.__struct_fields__[1:]:
            if (value := getattr(self, name)) is None:
                continue
            if name not in accepted:
                raise InputError(f"the {self.model} model has no `{name}`")
            given[name] = value.build(own.values()) if isinstance(value, ModelSpec) else value
        return kind(**given) if kind else own[self.model]


class Side(Struct, frozen=True):
    """What a trend vendor knows of its sales of an item, or of its purchases."""

    past: tuple[Tally, ...] = ()
    current: Tally = Tally()
    aim: Finite | None = None  # the margin that the demand line calls for; None on the backup
    rung: Natural = 0  # steps along the backup's ladder, away from the base price
    idle: Natural = 0  # reviews since the last trade
    doubt: Natural = 0  # reviews in a row that saw trade, but no sign that the price matters
    posted: Finite | None = None  # the margin on show before this instant's trades


class Shelf(Struct, frozen=True):
    """One item. A trade makes a new shelf, so a quote or a failed trade leaves no trace."""

    base: Natural
    quantity: Natural | None
    low: Natural
    high: Natural
    time: Extent
    rung: int = 0
    opened: Extent = 0.0
    sales: Side = Side()
    purchases: Side = Side()


class VendorState(Struct, frozen=True):
    """All of a vendor but the game's code."""

    model: ModelSpec
    spread: float
    reactivity: float
    cash: Natural | None
    now: float
    shelves: dict[str, Shelf]
