"""Assembles a society over a game's own characters, new or saved."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypedDict, Unpack, overload

from folkways.engine import arguments
from folkways.engine.acts.judge import Judge
from folkways.engine.arguments import File
from folkways.engine.collector import building
from folkways.engine.days import System
from folkways.engine.declarations import begin, resume
from folkways.engine.errors import SaveError
from folkways.engine.game_code import GameCode, Objects, checked_objects, rules_for
from folkways.engine.generics import P
from folkways.engine.logic import Bundle, Primitives, RuleError
from folkways.engine.logic.states import Host
from folkways.engine.parts import Parts
from folkways.engine.plain_ids import check_plain_ids
from folkways.engine.saves.container import Source, name_of, read_save
from folkways.engine.saves.faults import reporting_damage
from folkways.engine.saves.social import restore_members, restore_social
from folkways.engine.society import Society
from folkways.engine.state.person import StandIn
from folkways.engine.state.store import State
from folkways.engine.systems.agenda import Agenda
from folkways.engine.systems.expiry import Expiry
from folkways.engine.systems.fading import Fading
from folkways.engine.systems.favours import Favours
from folkways.engine.systems.triggers import Triggers
from folkways.engine.systems.wants import Turns
from folkways.predicates.standard import standard_primitives
from folkways.predicates.state import host_for

Adapt = Callable[[Primitives, Host], tuple[Primitives, Host]]


def create_society(
    rules: Sequence[File] = ("<core>",),
    *,
    primitives: Primitives | None = None,
    seed: int = 0,
    people: Iterable[P] | None = None,
    systems: Sequence[System] = (),
    backend: str = "compiled",
    budget: int | None = None,
) -> Society[P]:
    """Relationships, history and norms over any hashable objects, with no market.

    Anyone who is named becomes a member, unless `people` is given: then naming anyone else, who
    has not been added since, is an error. `budget` is the work that one query may do.
    """
    bundle = Bundle.read(*arguments.files(rules))
    code = GameCode(primitives, systems, backend=backend, budget=budget)
    society, parts = assemble_society(bundle, code, arguments.seed(seed), closed=people is not None)
    for person in arguments.several("people", people):
        society.add(person)
    begin(parts)
    code.add_systems(parts.clock)
    return society


class _Loading(TypedDict, total=False):
    """The other keyword arguments of `load_society`."""

    primitives: Primitives | None
    systems: Sequence[System]
    rules: Sequence[File]
    mods: Sequence[File]
    backend: str
    budget: int | None
    lose_state: bool


@overload
def load_society(
    path: Source,
    *,
    objects: Mapping[Any, P] | Callable[[Any], P | None],
    **options: Unpack[_Loading],
) -> Society[P]: ...
@overload
def load_society(
    path: Source, *, objects: Iterable[P], **options: Unpack[_Loading]
) -> Society[P]: ...
@overload
def load_society(
    path: Source, *, objects: Objects | None = (), **options: Unpack[_Loading]
) -> Society[Any]: ...


def load_society(
    path: Source,
    *,
    primitives: Primitives | None = None,
    objects: Objects | None = (),
    systems: Sequence[System] = (),
    rules: Sequence[File] = (),
    mods: Sequence[File] = (),
    backend: str = "compiled",
    budget: int | None = None,
    lose_state: bool = False,
) -> Society:
    """Opens a saved society, from a path, a binary file or bytes.

    `objects` supplies the game's living characters: all of them, or a mapping or function from each
    one's `Primitives(key=...)`. People who are numbers or strings come back as they were saved.
    `rules` take the place of the saved ones, and `mods` are added.
    """
    name, code = name_of(path), GameCode(primitives, systems, backend=backend, budget=budget)
    with building(), reporting_damage(name):
        save = read_save(path, budget)
        if save.town is not None:
            raise SaveError(f"{name}: holds a whole world; open it with load_world")
        code.require(name, save.code)
        objects = checked_objects(objects)
        record, find = save.social, code.finder(name, objects)
        members = restore_members(record, find)
        code = replace(code, has_stand_ins=StandIn in map(type, members))
        bundle = rules_for(save.rules, rules, mods)
        society, parts = assemble_society(bundle, code, int(record.seed), closed=record.closed)
        held = restore_social(parts, record, members, find)
        code.resume(parts.clock, save.systems, save.position)
        resume(parts, held, save.rules, lose_state=lose_state)
    check_plain_ids(name, parts.state.people.living, objects, society.primitives.key)
    return society


def assemble_society(
    bundle: Bundle,
    code: GameCode,
    seed: int = 0,
    *,
    closed: bool = False,
    adapt: Adapt | None = None,
    **options: Any,
) -> tuple[Society, Parts]:
    """An empty society, and its parts. The options go to its `Rulebook`.

    A rule test can `adapt` the standard primitives and the host.
    """
    state = State(seed)
    standard, host = standard_primitives(state), host_for(state)
    standard, options["host"] = adapt(standard, host) if adapt else (standard, host)
    try:
        book = code.rulebook(bundle, standard, **options)
    except RuleError as error:
        # `kin` is the one standard predicate that is made of rules. Loading them unasked would
        # join a user's own `sibling` or `adult` to ours.
        if not any("unknown predicate `kin/2`" in each.message for each in error.problems):
            raise
        book = code.rulebook(bundle.with_files("<core/kinship>"), standard, **options)
    parts = Parts(state, book, Judge(state, book, closed=closed))
    parts.clock.systems += [
        *morning_systems(parts),
        *social_systems(parts),
        Agenda(parts, deferred=True),
    ]
    return Society(parts, code, partial(assemble_society, seed=seed, closed=closed)), parts


def morning_systems(parts: Parts) -> list[System]:
    return [Fading(parts), Expiry(parts)]


def social_systems(parts: Parts) -> list[System]:
    return [Triggers(parts), Agenda(parts, deferred=False), Turns(parts), Favours(parts)]
