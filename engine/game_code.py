"""What a game hands over when it makes, loads or forks a society: its code, objects and rules."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from msgspec import Raw

from folkways.engine import arguments
from folkways.engine.arguments import File
from folkways.engine.days import Clock, System
from folkways.engine.errors import InputError, SaveError
from folkways.engine.logic import Bundle, Primitives, Rulebook
from folkways.engine.saves.faults import MissingObject, games_code, require
from folkways.engine.saves.records import HostCode
from folkways.engine.saves.systems import restore_systems
from folkways.engine.state.nested import can_hash
from folkways.engine.state.person import StandIn

Objects = Iterable[Any] | Mapping[Any, Any] | Callable[[Any], Any]
Production = Mapping[str, Callable[..., Any]]


@dataclass(frozen=True, slots=True)
class GameCode:
    primitives: Primitives | None = None
    systems: Sequence[System] = ()
    production: Production | None = None
    pricing: Sequence[Any] = ()
    backend: str = "compiled"
    budget: int | None = None
    has_stand_ins: bool = False
    """Whether some of the dead are stand-ins, whom the game's primitives must not be shown."""
    compile_later: bool = False
    """For rules that are known to be sound: each question is compiled when it is first asked."""
    cast: Mapping[str, Any] = field(default_factory=dict)
    """For a world: the person, among its own, whom each `@id` names."""

    def rulebook(self, bundle: Bundle, standard: Primitives, **options: Any) -> Rulebook:
        book = Rulebook(
            bundle,
            primitives=self.primitives,
            standard=standard,
            backend=self.backend,
            budget=self.budget,
            **options,
        )
        if self.has_stand_ins:
            book.withhold(StandIn)
        book.compile_later = self.compile_later
        return book

    def require(self, name: str, needed: HostCode) -> None:
        """Raises SaveError, listing whatever is `needed` and missing."""
        offered = {
            "primitives": self.primitives.names if isinstance(self.primitives, Primitives) else (),
            "systems": [getattr(each, "name", None) for each in self.systems],
            "production": list(self.production or ()),
            "pricing": [getattr(each, "name", None) for each in self.pricing],
        }
        missing = [
            f"{kind}= lacks {', '.join(names)}"
            for kind, given in offered.items()
            if (names := [name for name in getattr(needed, kind) if name not in given])
        ]
        if missing:
            raise SaveError(f"{name}: needs the game's own code: {'; '.join(missing)}")

    def add_systems(self, clock: Clock, order: Iterable[str] = ()) -> None:
        """Those named in `order` come first, in that order."""
        places = {name: place for place, name in enumerate(order)}
        systems = arguments.several("systems", self.systems)
        for system in sorted(
            systems, key=lambda s: places.get(getattr(s, "name", ""), len(places))
        ):
            clock.add(system)

    def resume(
        self, clock: Clock, records: Mapping[str, Raw], place: tuple[str, int] | None
    ) -> None:
        """Adds the game's systems in their old order, restores each system, and sets the clock."""
        self.add_systems(clock, records)
        restore_systems(clock, records)
        known = place is None or any(each.name == place[0] for each in clock.systems)
        require(known, "it is paused at a system that it does not have")
        clock.resume(place)

    def finder(self, name: str, objects: Objects | None) -> Callable[[Any], Any]:
        """Turns what the game handed over into a function from a key to its object."""
        objects = checked_objects(objects)
        look_up: Callable[[Any], Any]
        if isinstance(objects, Mapping):
            look_up = objects.get
        elif callable(objects):
            look_up = objects
        else:
            key = self.primitives.key if self.primitives else None
            with games_code():
                look_up = {key(each): each for each in objects if key}.get

        def find(key: Any) -> Any:
            found = None
            require(can_hash(key) or callable(objects), "the key of an object is unhashable")
            with games_code(), suppress(LookupError):
                found = look_up(key)
            if found is None:
                raise MissingObject(name, key)
            return found

        return find


def checked_objects(objects: Objects | None) -> Objects:
    """A mapping or a function as it is, and anything else as a list that can be read twice."""
    if isinstance(objects, Mapping) or callable(objects):
        return objects
    if objects is None:
        return []
    if not isinstance(objects, Iterable) and not hasattr(objects, "__getitem__"):
        raise InputError(
            "objects= takes a list of the game's objects, or a mapping or function from key to "
            f"object, not {objects!r:.80}"
        )
    with games_code():
        return list(objects)


def rules_for(held: Bundle, rules: Sequence[File], mods: Sequence[File]) -> Bundle:
    """The rules `held`, or `rules` in their place, with `mods` added."""
    bundle = Bundle.read(*arguments.files(rules)) if rules else held
    return bundle.with_mods(*arguments.files(mods)) if mods else bundle
