"""The state of each system to its record, and back."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from folkways.engine.days import Clock, System
from folkways.engine.errors import InputError, SaveError
from folkways.engine.saves.faults import Damage, games_code
from folkways.engine.saves.values import encode_plainly


def record_systems(systems: Iterable[System]) -> dict[str, msgspec.Raw]:
    records = {}
    for system in systems:
        state = system.state() if hasattr(system, "state") else None
        try:
            records[system.name] = msgspec.Raw(encode_plainly(state))
        except (TypeError, OverflowError, UnicodeEncodeError) as error:
            problem = f"the state of system `{system.name}` is not plain data: {error}"
            raise SaveError(problem) from None
    return records


def restore_systems(clock: Clock, records: Mapping[str, msgspec.Raw]) -> None:
    """A system that has no record, such as one added since the save, keeps the state it has."""
    for system in clock.systems:
        if system.name in records and hasattr(system, "restore"):
            if any(system is each for each in clock.added):
                state = msgspec.msgpack.decode(records[system.name])
                with games_code():
                    system.restore(state)
            else:
                _restore_built_in(system, records[system.name])


def _restore_built_in(system: Any, record: msgspec.Raw) -> None:
    try:
        system.restore(msgspec.msgpack.decode(record, type=system.saved_as))
    except (InputError, msgspec.DecodeError) as error:
        raise Damage(f"in `{system.name}`: {error}") from None
