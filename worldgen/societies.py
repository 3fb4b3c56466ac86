"""Assembles a society over a game's own characters, new or saved."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from folkways.engine import arguments
from folkways.engine.acts.judge import Judge
from folkways.engine.days import System
from folkways.engine.errors import SaveError
from folkways.engine.logic import Bundle, Primitives, Rulebook, RuleError
from folkways.engine.parts import Parts
from folkways.engine.saves.container import read_save
from folkways.engine.saves.social import restore_social
from folkways.engine.saves.values import decode
from folkways.engine.society import Society
from folkways.engine.state.store import State
from folkways.engine.systems.agenda import Agenda
from folkways.engine.systems.fading import Fading
from folkways.engine.systems.favours import Favours
from folkways.engine.systems.wants import Turns
from folkways.predicates.standard import standard_primitives
from folkways.worldgen.reopening import (
    File,
    Objects,
    finder,
    opening,
    require_code,
    resume,
    rules_for,
)


def create_society(
    rules: Sequence[File] = ("<core>",),
    *,
    primitives: Primitives | None = None,
    seed: int = 0,
    people: Iterable[Hashable] | None = None,
    systems: Sequence[System] = (),
    backend: str = "compiled",
) -> Society:
    """Relationships, history and norms over any hashable objects, with no market.

    Anyone who is named becomes a member, unless `people` is given: then naming anyone else, who
    has not been added since, is an error.
    """
    bundle = Bundle.read(*arguments.files(rules))
    society, _ = assemble_society(
        bundle, seed, closed=people is not None, primitives=primitives, backend=backend
    )
    for person in arguments.several("people", people):
        society.add(person)
    for system in arguments.several("systems", systems):
        society.add_system(system)
    return society


def load_society(
    path: File,
    *,
    primitives: Primitives | None = None,
    objects: Objects = (),
    systems: Sequence[System] = (),
    rules: Sequence[File] = (),
    mods: Sequence[File] = (),
    backend: str = "compiled",
) -> Society:
    """Opens a saved society.

    `objects` supplies the game's characters: all of them, or a mapping or function from each one's
    `Primitives(key=...)`. `rules` take the place of the saved ones, and `mods` are added.
    """
    with opening(path):
        save = read_save(arguments.file("path", path))
        if save.town is not None:
            raise SaveError(f"{path}: holds a whole world; open it with load_world")
        require_code(path, save, primitives, systems)
        record, find = save.social, finder(path, objects, primitives)
        society, parts = assemble_society(
            rules_for(save, rules, mods),
            int(record.seed),
            closed=record.closed,
            primitives=primitives,
            backend=backend,
        )
        members = [decode(each, (), find) for each in record.members]
        restore_social(parts, record, members, find)
        resume(parts, save, systems)
    return society


def assemble_society(
    bundle: Bundle, seed: int, *, closed: bool, **options: Any
) -> tuple[Society, Parts]:
    """An empty society, and its parts. The options go to its `Rulebook`."""
    state = State(arguments.seed(seed))
    options["standard"] = standard_primitives(state)
    try:
        book = Rulebook(bundle, **options)
    except RuleError as error:
        # `kin` is the one standard predicate that is made of rules. Loading them unasked would
        # join a user's own `sibling` or `adult` to ours.
        if not any("unknown predicate `kin/2`" in each.message for each in error.problems):
            raise
        book = Rulebook(bundle.with_files("<core/kinship>"), **options)
    parts = Parts(state, book, Judge(state, book, closed=closed))
    parts.clock.systems += [Fading(parts), *social_systems(parts), Agenda(parts, held=True)]
    return Society(parts), parts


def social_systems(parts: Parts) -> list[System]:
    return [Agenda(parts, held=False), Turns(parts), Favours(parts)]
