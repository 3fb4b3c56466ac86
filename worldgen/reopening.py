"""What opening any save takes: the game's code, its objects, the rules, and its systems' state."""

import gc
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from os import PathLike
from typing import Any

from folkways.engine import arguments
from folkways.engine.days import System
from folkways.engine.errors import SaveError
from folkways.engine.logic import Bundle, Primitives
from folkways.engine.parts import Parts
from folkways.engine.saves.faults import games_code, reporting_damage
from folkways.engine.saves.records import Save
from folkways.engine.saves.systems import restore_systems

File = str | PathLike[str]
Objects = Iterable[Any] | Mapping[Any, Any] | Callable[[Any], Any]


@contextmanager
def building() -> Iterator[None]:
    """Holds off the collector, which would otherwise walk a growing town again and again."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


@contextmanager
def opening(path: object) -> Iterator[None]:
    with building(), reporting_damage(path):
        yield


def require_code(
    path: File,
    save: Save,
    primitives: Primitives | None,
    systems: Sequence[System],
    production: Iterable[str] = (),
    pricing: Iterable[str] = (),
) -> None:
    offered = {
        "primitives": primitives.names if primitives else (),
        "systems": [getattr(each, "name", None) for each in systems],
        "production": list(production),
        "pricing": list(pricing),
    }
    missing = [
        f"{kind}= lacks {', '.join(names)}"
        for kind, given in offered.items()
        if (names := [name for name in getattr(save.code, kind) if name not in given])
    ]
    if missing:
        raise SaveError(f"{path}: needs the game's own code: {'; '.join(missing)}")


def rules_for(save: Save, rules: Sequence[File], mods: Sequence[File]) -> Bundle:
    bundle = Bundle.read(*arguments.files(rules)) if rules else save.rules
    return bundle.with_mods(*arguments.files(mods)) if mods else bundle


def finder(path: File, objects: Objects, primitives: Primitives | None) -> Callable[[Any], Any]:
    """Turns what the game handed over into a function from a key to its object."""
    look_up: Callable[[Any], Any]
    if isinstance(objects, Mapping):
        look_up = objects.get
    elif callable(objects):
        look_up = objects
    else:
        key = primitives.key if primitives else None
        with games_code():
            look_up = {key(each): each for each in objects if key}.get

    def find(key: Any) -> Any:
        found = None
        with games_code(), suppress(LookupError):
            found = look_up(key)
        if found is None:
            raise SaveError(
                f"{path}: refers to the game's object with the key {key!r}; "
                "pass it in objects=, with primitives=Primitives(key=...)"
            )
        return found

    return find


def resume(parts: Parts, save: Save, systems: Sequence[System]) -> None:
    """Adds the game's systems in their saved order, restores every system, and sets the clock."""
    order = {name: place for place, name in enumerate(save.code.systems)}
    for system in sorted(systems, key=lambda s: order.get(getattr(s, "name", ""), len(order))):
        parts.clock.add(system)
    restore_systems(parts.clock, save.systems)
    parts.clock.resume(save.position)
