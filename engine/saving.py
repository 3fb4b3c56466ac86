"""The part of a society's interface that copies it: to a save, or to a twin."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any, NoReturn, Self

from folkways.engine import arguments
from folkways.engine.arguments import File
from folkways.engine.collector import building
from folkways.engine.days import System
from folkways.engine.errors import SaveError
from folkways.engine.forks import Assemble, counterparts, fork
from folkways.engine.game_code import GameCode, Objects, Production, rules_for
from folkways.engine.locking import all_locked
from folkways.engine.logic import Primitives
from folkways.engine.parts import Parts
from folkways.engine.saves.container import Destination, name_of, pack, write_save
from folkways.engine.saves.records import HostCode, Save, TownRecord
from folkways.engine.saves.social import record_social
from folkways.engine.saves.systems import record_systems
from folkways.engine.state.person import StandIn


@all_locked
class Saving:
    def __init__(self, parts: Parts, code: GameCode, assemble: Assemble[Self]) -> None:
        self._parts, self._lock = parts, parts.state.lock
        self._code, self._assemble = code, assemble

    def save(self, path: Destination) -> None:
        """Writes everything to a path, whole or not at all, or to an open binary file.

        It is safe during a paused day.
        """
        write_save(path, self._packed(name_of(path)))

    def dumps(self) -> bytes:
        """What `save` would write."""
        return self._packed("dumps")

    def fork(
        self,
        *,
        primitives: Primitives | None = None,
        systems: Sequence[System] = (),
        production: Production | None = None,
        pricing: Sequence[Any] = (),
        objects: Objects | None = None,
        rules: Sequence[File] = (),
        mods: Sequence[File] = (),
        backend: str | None = None,
        budget: int | None = None,
        lose_state: bool = False,
    ) -> Self:
        """An independent twin, with the same future. It takes the game's code as loading does.

        With no `objects`, the game's own are shared. Subscribers and checkpoints are not copied.
        """
        book, systems = self._parts.book, arguments.several("systems", systems)
        game = primitives or book.primitives.emptied()
        code = GameCode(
            game, systems, production, pricing, backend or book.backend, budget or book.budget
        )
        code.require("fork", self._code_names())
        bundle = rules_for(book.bundle, rules, mods)
        own = counterparts(self._parts, code, objects)
        return fork(self._parts, self._assemble, bundle, code, own, lose_state=lose_state)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """Forks, with deep copies of the game's code and objects."""

        def copied(value: Any) -> Any:
            return value if type(value) is StandIn else deepcopy(value, memo)

        with self._lock:
            # The twin must exist first, since the game's objects may refer to it.
            twin: Self = object.__new__(type(self))
            memo[id(self)] = twin
            parts, book = self._parts, self._parts.book
            code = copied(
                replace(self._code, systems=parts.clock.added, primitives=book.primitives)
            )
            vars(twin).update(vars(fork(parts, self._assemble, book.bundle, code, copied)))
            memo.update(zip(map(id, self._handles()), twin._handles(), strict=True))
        return twin

    def __copy__(self) -> Self:
        """A second handle on the same society. Python's own would go through `__reduce__`."""
        same: Self = object.__new__(type(self))
        vars(same).update(vars(self))
        return same

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            f"a {type(self).__name__} cannot be pickled: keep the bytes from its dumps() instead, "
            f"and give them to load_{'world' if self._parts.state.holdings else 'society'}"
        )

    def _handles(self) -> list[Any]:
        """The objects of this society that a game may hold beside it."""
        return [self._parts.book]

    def _packed(self, name: str) -> bytes:
        try:
            with building():
                return pack(self._record(), name)
        except RecursionError:
            raise SaveError(f"{name}: some context holds itself, or is nested too deeply") from None

    def _record(self, town: TownRecord | None = None) -> Save:
        return Save(
            rules=self._parts.book.bundle,
            code=self._code_names(),
            position=self._parts.clock.place,
            social=record_social(self._parts, with_members=town is None),
            systems=record_systems(self._parts.clock.systems),
            town=town,
        )

    def _code_names(self) -> HostCode:
        return HostCode(
            self._parts.book.primitives.names, tuple(each.name for each in self._parts.clock.added)
        )
