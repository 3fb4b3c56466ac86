"""Makes a wire struct from the engine's object, by reading the attributes of the same names."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import repeat
from operator import attrgetter
from types import NoneType, UnionType
from typing import Any, TypeVar, cast, get_args, get_origin

from msgspec.structs import fields

from folkways.engine.news import Several
from folkways.tools.serve.codec import Codec
from folkways.tools.serve.wire.effects import Outcome
from folkways.tools.serve.wire.news import Couple
from folkways.tools.serve.wire.social import Opinion, Reaction
from folkways.tools.serve.wire.tavern import Happening
from folkways.tools.serve.wire.town import Trade
from folkways.tools.serve.wire.values import Person, Row, Value, Wire

W = TypeVar("W")
Maker = Callable[[Codec, Iterable[Any]], list[Any]]
"""Makes the wire's form of each of some objects. A day's news is made a column at a time."""

_ELSEWHERE: dict[tuple[type, str], Callable[[Any], Any]] = {
    (Outcome, "reactions"): list,
    (Opinion, "text"): str,
    (Couple, "one"): lambda pair: pair[0],
    (Couple, "other"): lambda pair: pair[1],
    (Trade, "shop"): lambda trade: trade.shop.keeper if hasattr(trade, "shop") else None,
    (Reaction, "event"): lambda reaction: reaction.event and reaction.event.id,
}
"""The fields that are not attributes of the same name."""


def mirror(codec: Codec, kind: type[W], original: Any) -> W:
    return mirror_each(codec, kind, (original,))[0]


def mirror_each(codec: Codec, kind: type[W], originals: Iterable[Any]) -> list[W]:
    return _maker(cast(Any, kind))(codec, originals)


def kinds_of(base: Any) -> list[Any]:
    """The members of a tagged union, given its base class; for any other type, none."""
    is_struct = isinstance(base, type) and issubclass(base, Wire)
    return base.__subclasses__() if is_struct and base.__struct_config__.tag else []


def mirror_news(codec: Codec, kind: type[W], inbox: Iterable[Any]) -> list[W]:
    """As `mirror_each`, for gathered news. Most of it is the market's trades, which are columns."""
    made: list[Any] = []
    items: list[Any] = []
    for each in inbox:
        if type(each) is not Several:
            items.append(each)
        elif columns := getattr(each.items, "columns", None):
            buyers, sellers, *rest = columns()
            made += mirror_each(codec, kind, items)
            made += map(Trade, _people(codec, buyers), _people(codec, sellers), *rest, repeat(None))
            items.clear()
        else:
            items += each.items
    return made + mirror_each(codec, kind, items)


def _patrons(_: Codec, patrons: Iterable[Any]) -> list[Person]:
    return [Person(each.purse, each.name) for each in patrons]


def _people(codec: Codec, people: Iterable[Any]) -> list[Any]:
    return [*map(codec.people.__getitem__, people)]


def _details(codec: Codec, tables: Iterable[Any]) -> list[Any]:
    return [codec.values(dict(each).items()) if each else {} for each in tables]


def _as_they_are(_: Codec, values: Iterable[Any]) -> list[Any]:
    return list(values)


@cache
def _maker(kind: Any) -> Maker:
    if kind in (Person, Person | None):
        return _people
    if kind == Value:
        return lambda codec, values: [*map(codec.value, values)]
    if kind == Row:
        return _details
    if get_origin(kind) is list:
        each = _maker(get_args(kind)[0])
        return lambda codec, lists: [each(codec, one) for one in lists]
    if get_origin(kind) is UnionType:
        (inner,) = {*get_args(kind)} - {NoneType}
        return _as_they_are if _maker(inner) is _as_they_are else _optional(_maker(inner))
    if members := kinds_of(kind):
        return _by_class({each.__name__: _maker(each) for each in members})
    return _by_column(kind) if issubclass(kind, Wire) else _as_they_are


def _by_column(kind: type[Wire]) -> Maker:
    types = {field.name: field.type for field in fields(kind)}
    columns = [
        (
            _ELSEWHERE.get((kind, name), attrgetter(name)),
            _patrons if name == "patron" and issubclass(kind, Happening) else _maker(types[name]),
        )
        for name in kind.__struct_fields__
    ]

    def make(codec: Codec, originals: Iterable[Any]) -> list[Any]:
        if not (listed := list(originals)):
            return []
        return [*map(kind, *[each(codec, map(read, listed)) for read, each in columns])]

    return make


def _optional(make: Maker) -> Maker:
    def optional(codec: Codec, originals: Iterable[Any]) -> list[Any]:
        listed = list(originals)
        made = iter(make(codec, [each for each in listed if each is not None]))
        return [None if each is None else next(made) for each in listed]

    return optional


def _by_class(makers: dict[str, Maker]) -> Maker:
    """Objects whose class has no wire type, such as the engine's bookkeeping, are left out."""

    def make(codec: Codec, originals: Iterable[Any]) -> list[Any]:
        named = [(name, each) for each in originals if (name := type(each).__name__) in makers]
        groups: dict[str, list[Any]] = {}
        for name, each in named:
            groups.setdefault(name, []).append(each)
        made = {name: iter(makers[name](codec, group)) for name, group in groups.items()}
        return [next(made[name]) for name, _ in named]

    return make
