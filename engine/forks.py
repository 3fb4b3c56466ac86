"""Makes an independent twin of a society: an empty one is assembled, and the state copied in."""

from collections.abc import Callable
from dataclasses import fields, replace
from operator import attrgetter
from typing import Any, TypeVar

from folkways.engine.collector import building
from folkways.engine.declarations import resume
from folkways.engine.errors import InputError, SaveError
from folkways.engine.game_code import GameCode, Objects, checked_objects
from folkways.engine.logic import Bundle
from folkways.engine.parts import Parts
from folkways.engine.plain_ids import check_plain_ids
from folkways.engine.saves.faults import MissingObject, passing_on_games_faults
from folkways.engine.saves.sentences import name_for_records
from folkways.engine.saves.systems import record_systems
from folkways.engine.saves.values import stable_key
from folkways.engine.state.copying import Twins, copy_state
from folkways.engine.state.nested import can_hash, plain, rebuilt
from folkways.engine.state.person import Person, StandIn

S = TypeVar("S")

Assemble = Callable[[Bundle, GameCode], tuple[S, Parts]]
"""Makes an empty society of the same kind, seed and setting, with these rules and this code."""
Counterpart = Callable[[Any], Any]

_FIELDS = attrgetter(*(each.name for each in fields(Person)))


def fork(
    source: Parts,
    assemble: Assemble[S],
    bundle: Bundle,
    code: GameCode,
    counterpart: Counterpart,
    *,
    lose_state: bool = False,
) -> S:
    for system in code.systems:
        if hasattr(system, "state") and any(system is each for each in source.clock.added):
            raise InputError(f"the twin needs its own `{system.name}` system: pass a new one")
    with building(), passing_on_games_faults():
        twins = {each: rebuilt(each, counterpart) for each in source.state.people.numbers}
        absent = any(type(each) is StandIn for each in twins.values())
        code = replace(code, has_stand_ins=absent, compile_later=bundle is source.book.bundle)
        cast = (source.book.host.cast or {}).items()
        code = replace(code, cast={id: twins.get(one) or counterpart(one) for id, one in cast})
        twin, parts = assemble(bundle, code)
        parts.book.compile_later = False
        parts.book.voice.language = source.book.voice.language
        try:
            held = copy_state(
                source.state, parts.state, Twins(twins, counterpart, parts.book.voice)
            )
        except RecursionError:
            raise SaveError("fork: some context holds itself, or is nested too deeply") from None
        clock = source.clock
        code.resume(parts.clock, record_systems(clock.systems), clock.place)
        resume(parts, held, source.book.bundle, lose_state=lose_state)
    return twin


def counterparts(source: Parts, code: GameCode, objects: Objects | None) -> Counterpart:
    """Townspeople are copied. The game's objects are found in `objects` by key, or else shared."""
    key, state, members = source.book.primitives.key, source.state, source.state.people.numbers
    with passing_on_games_faults():
        objects = None if objects is None else checked_objects(objects)
        find = None if objects is None else code.finder("fork", objects)
    check_plain_ids("fork", state.people.living, objects, key)

    def counterpart(value: Any) -> Any:
        if type(value) is Person and state.holdings:
            return Person(*_FIELDS(value))
        stable = stable_key(value, key) if find and type(value) is not StandIn else None
        if find is None or stable is None:
            return value
        try:
            return find(stable)
        except MissingObject:
            if plain(value) is not value and not (can_hash(value) and value in members):
                return value
            if value not in state.people.died:
                raise
            return StandIn(name_for_records(source.book, value), stable)

    return counterpart
