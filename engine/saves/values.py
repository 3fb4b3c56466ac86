"""The values in details, sentences and context, as plain data.

None, booleans, numbers, text and bytes stand for themselves, and `[n]` for the nth member. Anything
else is a table with one key that says what it is: `tuple`, `list`, `set`, `frozenset`, `dict`,
`int` (too large for 64 bits), `text` (with a lone surrogate), `removed` (by name), `name` (a label,
a given name and pronouns), `quote` (a sentence and its values), `object` (one of the game's, by its
key) or `either` (such an object, and the plain value that is equal to it).
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import msgspec

from folkways.engine.arguments import is_unicode
from folkways.engine.errors import SaveError
from folkways.engine.saves.faults import Damage, MissingObject
from folkways.engine.state.nested import SCALARS, can_hash, plain
from folkways.engine.state.person import Person, Removed, StandIn
from folkways.engine.text.forms import PRONOUNS, Name
from folkways.engine.text.templates import Template, parse, positions, renumbered, written
from folkways.engine.text.voice import Quote

Key = Callable[[Any], Any] | None

MAX_DEPTH = 100
QUOTABLE = frozenset({str, int, float, Name, Quote})
"""What can fill the gaps of a kept sentence."""
_AS_THEY_ARE = frozenset({type(None), bool, float, bytes})
_COLLECTIONS = {"tuple": tuple, "list": list, "set": set, "frozenset": frozenset}
TOO_MANY_GAPS = "a sentence has more gaps than values"
_UNKNOWN = "it holds a value of no known kind"
_FEW = 2000  # So few values cost little to put in a table, even if all have one hash.


class Encoder:
    """Encodes the values of one society, whose members have these `numbers`."""

    def __init__(self, numbers: Mapping[Hashable, int], key: Key) -> None:
        self.numbers, self._key = numbers, key

    def one(self, value: Any) -> Any:
        return encode(value, self.numbers, self._key)

    def party(self, person: Any) -> int | str | None:
        """An actor or a target: by number, or by name if they have been removed."""
        if person is None:
            return None
        return str(person.name) if type(person) is Removed else self.numbers[person]

    def all(self, values: Iterable[Any]) -> list[Any]:
        """Makes no call for the commonest kinds of value."""
        numbers, encoded = self.numbers, list[Any]()
        for value in values:
            kind = type(value)
            if kind is Person and value in numbers:
                encoded.append([numbers[value]])
            elif (
                kind in _AS_THEY_ARE
                or (kind is int and -(2**63) < value < 2**63)
                or (kind is str and value.isascii())
            ):
                encoded.append(value)
            else:
                encoded.append(encode(value, numbers, self._key))
        return encoded


class Decoder:
    """`members` are by number, and `find` gives the game's object for a key."""

    def __init__(self, members: Mapping[int, Hashable], find: Callable[[Any], Any]) -> None:
        self.members, self._find = members, find

    def one(self, data: Any) -> Any:
        return decode(data, self.members, self._find)

    def party(self, saved: int | str | None) -> Any:
        if saved is None:
            return None
        return Removed(saved) if isinstance(saved, str) else self.members[saved]

    def all(self, column: Iterable[Any]) -> list[Any]:
        """Makes no call for the commonest kinds of value."""
        members, find = self.members, self._find
        return [
            members[each[0]]
            if type(each) is list and len(each) == 1
            else each
            if type(each) in SCALARS
            else decode(each, members, find)
            for each in column
        ]


def encode(value: Any, numbers: Mapping[Hashable, int], key: Key) -> Any:
    kind = type(value)
    if kind is str:
        return value if is_unicode(value) else {"text": value.encode(errors="surrogatepass")}
    if kind in _AS_THEY_ARE:
        return value
    if kind is int:
        return value if abs(value) < 2**63 else {"int": hex(value)}
    if kind is dict:
        return {"dict": [[encode(each, numbers, key) for each in pair] for pair in value.items()]}
    if kind in _COLLECTIONS.values():
        items = [encode(each, numbers, key) for each in value]
        return {kind.__name__: items if kind in (tuple, list) else sorted(items, key=repr)}
    if kind is Name:
        return {"name": [encode(t, {}, None) for t in (str(value), value.given, value.pronouns)]}
    if kind is Quote:
        return {"quote": [encode(t, {}, None) for t in (_as_text(value.template), *value.values)]}
    if can_hash(value) and value in numbers:
        return [numbers[value]]
    if kind is Removed:
        return {"removed": encode(value.name, {}, None)}
    if kind is StandIn:
        return {"object": encode(value.key, {}, None)}
    return _encode_object(value, numbers, key)


def encode_member(person: Any, key: Key) -> Any:
    """A member who has a key must be handed back, even if some plain value is equal to them."""
    if type(person) not in SCALARS and plain(person) is not person and has_key(person, key):
        return {"object": encode(stable_key(person, key), {}, None)}
    return encode(person, {}, key)


def encode_plainly(data: Any) -> bytes:
    """MessagePack, in which a subclass of text or a NumPy scalar goes as its plain value."""
    return msgspec.msgpack.encode(data, enc_hook=_plain_or_refused)


def _plain_or_refused(value: Any) -> Any:
    if (simple := plain(value)) is value:
        raise TypeError(f"a `{type(value).__name__}` is not supported")
    return simple


def check(value: Any, numbers: Mapping[Hashable, int], key: Key) -> None:
    """Raises SaveError unless a hashable value is sure to be saved, and to be read again."""
    level = [value]
    for _ in range(MAX_DEPTH):
        level = [each for outer in level if isinstance(outer, tuple | frozenset) for each in outer]
        if not level:
            encode(value, numbers, key)
            return
    raise SaveError(f"cannot save a value that is nested more than {MAX_DEPTH} deep: flatten it")


def stable_key(value: Any, key: Key) -> Any:
    """The id that the game gives one of its objects, or None."""
    try:
        stable = key(value) if key else None
    except (AttributeError, TypeError, LookupError):  # It may be written for people alone.
        return None
    return None if stable is value else stable


def has_key(value: Any, key: Key) -> bool:
    return type(value).__module__ != "numpy" and stable_key(value, key) is not None


def _encode_object(value: Any, numbers: Mapping[Hashable, int], key: Key) -> Any:
    simple = plain(value)
    if simple is not value and not has_key(value, key):
        return encode(simple, numbers, key)
    if (stable := stable_key(value, key)) is None:
        raise SaveError(
            f"cannot save {value!r}: give the game's objects a stable id, "
            "as in Primitives(key=lambda each: each.id)"
        )
    saved = {"object": encode(stable, {}, None)}
    try:
        # A key function for people may well answer for an enum too, which has a `name`.
        return saved if simple is value else {"either": [saved, encode(simple, numbers, key)]}
    except SaveError:
        return saved


def decode(data: Any, members: Mapping[int, Hashable], find: Callable[[Any], Any]) -> Any:
    if type(data) in SCALARS:
        return data
    if type(data) is list and len(data) == 1:
        return members[data[0]]
    if type(data) is not dict or len(data) != 1:
        raise Damage(_UNKNOWN)
    ((kind, inner),) = data.items()
    if kind in _COLLECTIONS and type(inner) is list:
        items = [each if type(each) in SCALARS else decode(each, members, find) for each in inner]
        return _COLLECTIONS[kind](items if kind in ("tuple", "list") else well_spread(items))
    if kind == "dict":
        keys = well_spread([decode(key, members, find) for key, _ in inner])
        return dict(zip(keys, [decode(each, members, find) for _, each in inner], strict=True))
    if kind == "int":
        return int(inner, 16)
    if kind == "text":
        return inner.decode(errors="surrogatepass")
    if kind == "removed" and isinstance(name := decode(inner, members, find), str):
        return Removed(name)
    if kind in ("name", "quote") and type(inner) is list:
        items = [each if type(each) is str else decode(each, members, find) for each in inner]
        return _name(items) if kind == "name" else _quote(items)
    if kind == "object":
        return find(decode(inner, members, find))
    if kind == "either":
        keyed, simple = inner
        return _either(keyed, simple, members, find)
    raise Damage(_UNKNOWN)


def well_spread(values: Sequence[Any]) -> Sequence[Any]:
    """The values, unless so many share a hash that a table of them would take quadratic time."""
    if len(values) > _FEW:
        clashes = sum([count * count for count in Counter(map(hash, values)).values()])
        if clashes > _FEW * _FEW + 100 * len(values):
            raise Damage("thousands of its values have the same hash")
    return values


def _either(
    keyed: Any, simple: Any, members: Mapping[int, Hashable], find: Callable[[Any], Any]
) -> Any:
    """The game's object if it is supplied, and is not some other that has the same key."""
    try:
        value = decode(simple, members, find)
    except MissingObject:
        return decode(keyed, members, find)
    try:
        found = decode(keyed, members, find)
    except MissingObject:
        return value
    return found if type(plain(found)) is type(value) else value


def _name(items: list[Any]) -> Name:
    if [*map(type, items)] != [str, str, str] or items[2] not in PRONOUNS:
        raise Damage("a name is not a label, a given name and pronouns")
    return Name(*items)


def _quote(items: list[Any]) -> Quote:
    if not items or not {*map(type, items)} <= QUOTABLE:
        raise Damage("a sentence holds a value of no known kind")
    template, gaps = _as_template(items[0])
    if len(items) <= gaps:
        raise Damage(TOO_MANY_GAPS)
    return Quote(template, tuple(items[1:]))


@lru_cache(1024)
def _as_text(template: Template) -> str:
    return written(template, {place: str(place) for place in positions(template)})


@lru_cache(1024)
def _as_template(text: str) -> tuple[Template, int]:
    """With the number of values that it needs."""
    try:
        template, names = parse(text)
        places = [int(name) for name in names]
    except (TypeError, ValueError):
        raise Damage("a sentence cannot be read") from None
    return renumbered(template, places), max(places, default=-1) + 1
