"""People, and the values that rules work with."""

from typing import Annotated, Any

from msgspec import Meta, Struct

VALUE_DEPTH = 32
LARGEST_EXACT = 2**53
"""Many JSON libraries read every number as a double, which holds no more than this exactly."""


class Wire(Struct, forbid_unknown_fields=True, gc=False):
    """The base of the wire types, none of which holds itself."""


class Person(Wire):
    """Someone in a world or a society. A call needs only `person`.

    person: In a world, their number; a call may also give a full name or "@id". In a society, the
        game's own id. Null for someone who has been removed.
    name: What the player calls them.
    """

    person: Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)] | str | None
    name: str = ""


class BigNumber(Wire):
    """A number that JSON cannot be trusted with.

    number: "nan", "inf", "-inf", or the digits of a whole number beyond 2^53.
    """

    number: str


class Opaque(Wire):
    """An object that a Python game left in a save. It cannot be sent back.

    label: How it reads in a sentence.
    """

    label: str


Value = Annotated[Any, Meta(extra_json_schema={"$ref": "#/components/schemas/Value"})]
"""msgspec has no union of untagged structs, so the codec checks these."""

Row = dict[str, Value]
Json = Annotated[Any, Meta(extra_json_schema={"$ref": "#/components/schemas/Json"})]
