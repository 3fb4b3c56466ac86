"""The type variables that stand for a society's kind of person.

Each defaults to `Any`, so that a bare `Society` or `Event` passes a strict check. Python 3.11 has
no such defaults at run time, and needs none: a type checker brings its own `typing_extensions`.
"""

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    P = TypeVar("P", bound=Hashable, default=Any)
    P_co = TypeVar("P_co", bound=Hashable, default=Any, covariant=True)
else:
    from typing import TypeVar

    P = TypeVar("P", bound=Hashable)
    P_co = TypeVar("P_co", bound=Hashable, covariant=True)

MaybeNone: TypeAlias = Any
"""As in typeshed: `P | MaybeNone` is checked as a `P`, and permits a test for None without
demanding one. The action usually settles whether an event has a target."""
