"""People by name: from what a designer types to a person, and back."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property
from itertools import count
from types import MappingProxyType
from typing import Any

from folkways.engine.errors import InputError, near_name
from folkways.tools.spelling import spelling, words_of

PLAYER = "player"
_CANDIDATES_LISTED = 12


class Names:
    """The names of some people at one moment. A namesake is told apart by a number, as `#12`."""

    def __init__(
        self,
        everyone: Iterable[Any],
        label: Callable[[Any], str],
        dead: Collection[Any] = (),
        players: Iterable[Any] = (),
        numbers: Mapping[Any, int] = MappingProxyType({}),
    ) -> None:
        """Those who have no number in `numbers` are given the next ones."""
        spare = count(max(numbers.values(), default=-1) + 1)
        self._numbers = {
            each: numbers[each] if each in numbers else next(spare) for each in everyone
        }
        self._label = label
        self._dead = dead
        self.player = next(iter(players), None)

    def __contains__(self, value: object) -> bool:
        return value in self._numbers

    def exactly(self, typed: str) -> Any:
        """The person with this full name or number, or None. Raises if there are several."""
        words = words_of(typed)
        if words == (PLAYER,) and self.player is not None:
            return self.player
        if numbered := re.fullmatch(r"(.*?)#(\d{1,9})\s*", typed):
            name, number = words_of(numbered[1]), int(numbered[2])
            found = self._by_name.get(name, ()) if name else self._numbers
            return next((each for each in found if self._numbers[each] == number), None)
        return self._one(typed, self._as_spelt(typed, self._by_name.get(words, [])))

    def find(self, typed: str) -> Any:
        """As `exactly`, but a part of a name will do, and finding nobody is an error."""
        if (person := self.exactly(typed)) is not None:
            return person
        if (person := self._one(typed, self._as_spelt(typed, self.matching(typed)))) is not None:
            return person
        known = [PLAYER] * (self.player is not None) + self.living()
        near = near_name(typed.replace("_", " "), known)
        raise InputError(
            f"nobody is called `{typed}`" + (f'; did you mean "{near}"?' if near else "")
        )

    def matching(self, typed: str) -> list[Any]:
        """Everyone whose name holds all of these words."""
        words = set(words_of(typed))
        groups = (people for name, people in self._by_name.items() if words.issubset(name))
        return [person for people in groups for person in people] if words else []

    def show(self, person: Any) -> str:
        """The shortest text that `find` takes back to this person."""
        return self._namesakes.get(person) or self._label(person)

    def everyone(self) -> list[str]:
        return [self.show(each) for each in self._numbers]

    def living(self) -> list[str]:
        return [self.show(each) for each in self._numbers if each not in self._dead]

    def is_shared(self, person: Any) -> bool:
        return len(self._by_spelling[spelling(self._label(person))]) > 1

    @cached_property
    def _by_name(self) -> dict[tuple[str, ...], list[Any]]:
        return self._grouped(words_of)

    @cached_property
    def _by_spelling(self) -> dict[tuple[str, ...], list[Any]]:
        return self._grouped(spelling)

    @cached_property
    def _namesakes(self) -> dict[Any, str]:
        return {
            person: f"{self._label(person)} #{self._numbers[person]}"
            for people in self._by_spelling.values()
            for first in [self._living_first(people)]
            for person in people
            if first != [person]
        }

    def _grouped(self, key: Callable[[str], tuple[str, ...]]) -> dict[tuple[str, ...], list[Any]]:
        groups = defaultdict(list)
        for person in self._numbers:
            groups[key(self._label(person))].append(person)
        return dict(groups)

    def _as_spelt(self, typed: str, people: list[Any]) -> list[Any]:
        """Those whose names have the very accents that were typed, or else all of them."""
        words = set(spelling(typed))
        return [each for each in people if words.issubset(spelling(self._label(each)))] or people

    def _living_first(self, people: list[Any]) -> list[Any]:
        return [each for each in people if each not in self._dead] or people

    def _one(self, typed: str, people: list[Any]) -> Any:
        people = self._living_first(people)
        if len(people) <= 1:
            return people[0] if people else None
        listed = ", ".join(f'"{self.show(each)}"' for each in people[:_CANDIDATES_LISTED])
        more = len(people) - _CANDIDATES_LISTED
        listed += f" and {more:,} more" if more > 0 else ""
        raise InputError(f"`{typed}` could be any of {len(people):,} people: {listed}")
