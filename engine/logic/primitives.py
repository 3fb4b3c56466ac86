"""Primitives: the functions through which rules see a game's objects."""

import inspect
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, TypeVar, overload
from weakref import ref

from folkways.engine.errors import InputError, unknown
from folkways.engine.logic.accounts import Account
from folkways.engine.logic.errors import Misuse, misshapen
from folkways.engine.logic.words import as_typed, is_name, is_variable
from folkways.engine.logic.work import LONG_DRAW, LONG_DRAW_STEPS

F = TypeVar("F", bound=Callable[..., Any])
MODEST = 1e14


@dataclass(frozen=True, slots=True, eq=False)
class Mode:
    """One way into a primitive: `call` takes the `inputs` and produces the `outputs`.

    The engine's own may tell the planner the `usual` work and rows of a call. One that `lists`
    returns a short collection, which can be read again.
    """

    marks: str
    call: Callable[..., Any]
    single: bool = False
    usual: tuple[float, float] | None = None
    lists: bool = False

    @property
    def inputs(self) -> tuple[int, ...]:
        return _places(self.marks, "+")

    @property
    def outputs(self) -> tuple[int, ...]:
        return _places(self.marks, "-")

    def vetted(self, result: Any) -> Any:
        """The result of a call, unless it is a slip that would be misread in silence."""
        if isinstance(result, str) and self.outputs and not self.single:
            raise Misuse(
                "returned a string, which would be read letter by letter; "
                "return a list, or register it with single=True"
            )
        if not self.outputs and isinstance(result, Iterator):
            raise Misuse("has no - argument, so it must return a bool, not an iterator")
        return result


@dataclass(frozen=True, slots=True, eq=False)
class Primitive:
    """A predicate that the host supplies. A function is one whose last argument is its result."""

    name: str
    arity: int
    modes: tuple[Mode, ...]
    function: bool = False
    doc: str = ""
    sentence: str | None = None
    standard: bool = False
    """Whether the engine supplies it, rather than the game."""
    table: str | None = None
    """For a `#state`, and for `#held` of one: the name under which its rows are kept."""
    account: Account | None = None
    """What explanations are told about a row, or about its absence."""
    numbers: tuple[int, ...] = ()
    """The places that only ever hold an int or a float, of a size below `MODEST`."""
    spread: tuple[tuple[float, float], ...] = ()
    """For the planner: typical numbers in its last argument, each with its share of the rows."""

    def mode(self, marks: str) -> Mode:
        """The one with exactly these marks, which it must have."""
        return next(each for each in self.modes if each.marks == marks)

    def mode_for(self, given: Collection[int]) -> Mode | None:
        """The mode that uses most of the `given` positions and needs no others."""
        usable = [mode for mode in self.modes if all(place in given for place in mode.inputs)]
        return max(usable, key=lambda mode: (mode.single, len(mode.inputs)), default=None)

    def rows(
        self, given: Mapping[int, Any], spend: Callable[[int], None] | None = None
    ) -> Iterator[tuple[Any, ...]]:
        """Whole rows, perhaps repeated, with these values by position. Some mode must serve.

        `spend` is given the steps for each row that is drawn and does not have those values.
        """
        mode = self.mode_for(given)
        assert mode is not None
        result = mode.vetted(mode.call(*[given[place] for place in mode.inputs]))
        outputs = mode.outputs
        if not outputs:
            result = [()] if result else []
        elif mode.single:
            result = [] if result is None else [result]
        try:
            rows = iter(result)
        except TypeError as error:
            raise misshapen(error) from error
        for drawn, found in enumerate(rows):
            row = dict(given)
            try:
                produced = [*zip(outputs, (found,) if len(outputs) == 1 else found, strict=True)]
            except (TypeError, ValueError) as error:
                raise misshapen(ValueError(f"a row needs {len(outputs)} values")) from error
            if all(row.setdefault(place, value) in (value,) for place, value in produced):
                yield tuple([row[place] for place in range(self.arity)])
                if len(given) == self.arity:
                    return
            elif spend:
                spend(1 if drawn < LONG_DRAW else LONG_DRAW_STEPS)


class Primitives:
    """A game's predicates and functions.

    `label` names one of the game's objects in text. `key` gives its stable id, a number or a
    string, which orders objects and breaks ties. `pronouns` gives `she`, `he` or `they`, and
    `given_name` a short name, for the forms in sentences.
    """

    def __init__(
        self,
        label: Callable[[Any], str | None] | None = None,
        key: Callable[[Any], Any] | None = None,
        *,
        pronouns: Callable[[Any], str | None] | None = None,
        given_name: Callable[[Any], str | None] | None = None,
    ) -> None:
        options = {"label": label, "key": key, "pronouns": pronouns, "given_name": given_name}
        for option, function in options.items():
            if function is not None and not callable(function):
                raise InputError(
                    f"{option}= takes a function, such as `lambda person: person.name`"
                )
        self.label = label
        self.key = key
        self.pronouns = pronouns
        self.given_name = given_name
        self._by_name: dict[str, Primitive] = {}
        self.followed: set[str] = set()
        """The names of those whose changes the game reports through `changed`."""
        self._listeners: list[ref[Callable[[str, tuple[Any, ...]], None]]] = []

    def __getstate__(self) -> dict[str, Any]:
        """A copy has its own table, and none of the societies that listen to this one."""
        return {
            **vars(self),
            "_by_name": dict(self._by_name),
            "followed": set(),
            "_listeners": [],
        }

    def __iter__(self) -> Iterator[Primitive]:
        return iter(self._by_name.values())

    @property
    def names(self) -> tuple[str, ...]:
        """Each primitive as `name/arity`, sorted. A function's arity counts its result."""
        return tuple(sorted(f"{each.name}/{each.arity}" for each in self))

    def emptied(self) -> "Primitives":
        """For the engine: one that names objects in the same way, and has no predicates."""
        return Primitives(self.label, self.key, pronouns=self.pronouns, given_name=self.given_name)

    def withholding(self, kind: type) -> "Primitives":
        """For the engine: a copy whose functions are never called with a value of this type."""

        def shielded(mode: Mode) -> Mode:
            nothing = None if mode.single else ()
            return replace(mode, call=lambda *a: nothing if kind in map(type, a) else mode.call(*a))

        shield: Primitives = self.emptied()
        for each in self:
            shield._by_name[each.name] = replace(each, modes=tuple(map(shielded, each.modes)))
        return shield

    def explain_by(self, name: str, account: Account) -> None:
        """For the engine: gives a registered primitive its account."""
        self._by_name[name] = replace(self._by_name[name], account=account)

    def expect(self, name: str, marks: str, work: float, rows: float, *, lists: bool) -> None:
        """For the engine: says what a call of a registered mode usually comes to."""
        known = self._by_name[name]
        modes = [
            replace(each, usual=(work, rows), lists=lists) if each.marks == marks else each
            for each in known.modes
        ]
        self._by_name[name] = replace(known, modes=tuple(modes))

    def expect_values(self, name: str, shares: Mapping[float, float]) -> None:
        """For the engine: says which numbers a primitive's last argument usually holds."""
        self._by_name[name] = replace(self._by_name[name], spread=tuple(shares.items()))

    def hold_numbers(self, name: str, places: tuple[int, ...]) -> None:
        """For the engine: sets the `numbers` of a registered primitive."""
        self._by_name[name] = replace(self._by_name[name], numbers=places)

    def changed(self, name: str, *first: Any) -> None:
        """Reports that a primitive's rows have changed: those with this first argument, or any.

        From the first call on, watches and trade permissions rely on being told of every change
        to that primitive. Until then they ask it afresh each time.
        """
        if name not in self._by_name:
            raise InputError(unknown("primitive", name, self._by_name))
        try:
            hash(first)
        except TypeError as error:
            raise InputError(f"a primitive's arguments are hashable, but got an {error}") from None
        self.followed.add(name)
        for reference in self._listeners.copy():
            if listener := reference():
                listener(name, first[:1])

    def listen(self, listener: Callable[[str, tuple[Any, ...]], None]) -> None:
        """For the engine: passes on each call of `changed`, for as long as the listener lives."""
        self._listeners.append(ref(listener, self._listeners.remove))

    def predicate(
        self,
        marks: str,
        *,
        name: str | None = None,
        sentence: str | None = None,
        single: bool = False,
    ) -> Callable[[F], F]:
        """Register one mode of a predicate, with a mark per argument: `+` given, `-` produced.

        The function takes the `+` arguments and returns an iterable of the `-` ones: tuples for
        several, a bool for none. With `single` it returns the one result, or None. `sentence`,
        such as "{0} knows {1}", explains a row.
        """
        if not isinstance(marks, str) or marks.strip("+-"):
            raise InputError(
                'a predicate takes one + or - per argument, as in @game.predicate("+-")'
            )

        def register(call: F) -> F:
            mode = Mode(marks, call, single and "-" in marks)
            self._add(name, mode, sentence, function=False)
            return call

        return register

    @overload
    def function(self, call: F, /, *, name: str | None = ..., sentence: str | None = ...) -> F: ...

    @overload
    def function(
        self, /, *, name: str | None = ..., sentence: str | None = ...
    ) -> Callable[[F], F]: ...

    def function(
        self, call: F | None = None, /, *, name: str | None = None, sentence: str | None = None
    ) -> F | Callable[[F], F]:
        """Register a function of its required arguments. Returning None fails its condition."""

        def register(call: F) -> F:
            try:
                parameters = inspect.signature(call).parameters.values()
            except (TypeError, ValueError):
                raise InputError(
                    f"cannot tell what arguments {call!r} takes: register a def or a lambda, "
                    'as in @game.function(name="wealth")'
                ) from None
            required = [
                each
                for each in parameters
                if each.default is each.empty and each.kind <= each.POSITIONAL_OR_KEYWORD
            ]
            mode = Mode("+" * len(required) + "-", call, single=True)
            self._add(name, mode, sentence, function=True)
            return call

        return register if call is None else register(call)

    def _add(self, name: str | None, mode: Mode, sentence: str | None, function: bool) -> None:
        name = name or as_typed(str(getattr(mode.call, "__name__", "")))
        name = unicodedata.normalize("NFC", name)
        if not (is_name(name) or name.isidentifier()) or is_variable(name) or name in ("not", "or"):
            raise InputError(
                f"rules cannot call a primitive `{name}`: pass a name= that starts in lower case"
            )
        _check_signature(name, mode)
        doc = inspect.getdoc(mode.call) if inspect.isfunction(mode.call) else None
        known = self._by_name.get(name) or Primitive(name, len(mode.marks), (), function)
        if known.arity != len(mode.marks):
            raise InputError(
                f"primitive `{name}` has {known.arity} arguments, but `{mode.marks}` marks "
                f"{len(mode.marks)}: a name has one arity"
            )
        if any(each.marks == mode.marks for each in known.modes):
            raise InputError(f"primitive `{name}` already has the mode `{mode.marks}`")
        self._by_name[name] = replace(
            known,
            modes=(*known.modes, mode),
            function=known.function or function,
            doc=known.doc or doc or "",
            sentence=known.sentence or sentence,
        )


@lru_cache(maxsize=1024)
def _places(marks: str, wanted: str) -> tuple[int, ...]:
    return tuple([place for place, mark in enumerate(marks) if mark == wanted])


def _check_signature(name: str, mode: Mode) -> None:
    if not inspect.isfunction(mode.call):
        return
    code, is_plain = mode.call.__code__, not vars(mode.call)
    if is_plain and code.co_argcount == len(mode.inputs) and not code.co_kwonlyargcount:
        return  # The usual case, for which making a signature is too slow.
    try:
        inspect.signature(mode.call).bind(*mode.inputs)
    except TypeError as error:
        raise InputError(
            f"primitive `{name}` is marked `{mode.marks}`, so it must take "
            f"{len(mode.inputs)} argument(s), one for each +: {error}"
        ) from None
