"""The state of each system to its record, and back."""

from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from typing import Any

import msgspec

from folkways.engine.days import Clock, System
from folkways.engine.errors import SaveError
from folkways.engine.saves.faults import games_code


def record_systems(systems: Iterable[System]) -> dict[str, msgspec.Raw]:
    records = {}
    for system in systems:
        state = system.state() if hasattr(system, "state") else None
        try:
            records[system.name] = msgspec.Raw(msgspec.msgpack.encode(state))
        except (TypeError, OverflowError, UnicodeEncodeError) as error:
            problem = f"the state of system `{system.name}` is not plain data: {error}"
            raise SaveError(problem) from None
    return records


def restore_systems(clock: Clock, records: Mapping[str, msgspec.Raw]) -> None:
    """A system that has no record, such as one added since the save, keeps the state it has."""
    for system in clock.systems:
        if system.name in records and hasattr(system, "restore"):
            added = any(system is each for each in clock.added)
            shape = Any if added else system.saved_as  # type: ignore[attr-defined]
            state = msgspec.msgpack.decode(records[system.name], type=shape)
            with games_code() if added else nullcontext():
                system.restore(state)
