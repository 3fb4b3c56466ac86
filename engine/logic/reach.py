"""What each condition can lead to: the game's code, or recursion."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from folkways.engine.logic.program import Atom, Condition, Program, walk


class Reach:
    """`owner` is the key of each rule's predicate; `inward` atoms lead back to their own rule."""

    def __init__(self, program: Program) -> None:
        self.owner = {rule: key for key, each in program.predicates.items() for rule in each.rules}
        self.inward = {
            atom
            for key in program.recursive
            for rule in program.predicates[key].rules
            for atom in _atoms(rule.body)
            if program.component[atom.predicate] == program.component[key]
        }
        own = {
            key: each.primitive
            for key, each in program.predicates.items()
            if each.primitive and not each.primitive.standard
        }
        self._game = self.with_users(own)
        self._functions = self.with_users(key for key in own if own[key].function)

    @cached_property
    def _users(self) -> dict[str, list[str]]:
        users: dict[str, list[str]] = {}
        for rule, key in self.owner.items():
            for used in rule.uses:
                users.setdefault(used, []).append(key)
        return users

    def game(self, condition: Condition) -> bool:
        return bool(self._game) and any(a.predicate in self._game for a in _atoms([condition]))

    def function(self, condition: Condition) -> bool:
        reached = self._functions
        return bool(reached) and any(atom.predicate in reached for atom in _atoms([condition]))

    def recursion(self, condition: Condition) -> bool:
        if type(condition) is Atom:
            return condition in self.inward
        return bool(self.inward) and not self.inward.isdisjoint(_atoms([condition]))

    def with_users(self, keys: Iterable[str]) -> set[str]:
        """These predicates, and all that use them, however indirectly."""
        queue = list(keys)
        reached = set(queue)
        for key in queue:
            for user in self._users.get(key, ()):
                if user not in reached:
                    reached.add(user)
                    queue.append(user)
        return reached


def _atoms(body: Iterable[Condition]) -> Iterator[Atom]:
    return (each for each in walk(tuple(body)) if isinstance(each, Atom))
