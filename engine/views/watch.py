"""A standing query, as the game sees it."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import partial
from typing import Any, NamedTuple

from folkways.engine.errors import InputError
from folkways.engine.locking import all_locked
from folkways.engine.logic import Rulebook, RuleError
from folkways.engine.logic.program import Row
from folkways.engine.logic.questions import row_type
from folkways.engine.state.store import State
from folkways.engine.views.view import View


class Rows(list[Any]):
    """Distinct rows in no fixed order, so it equals any list of the same rows."""

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, list):
            return NotImplemented
        try:
            return len(self) == len(other) and set(self) == set(other)
        except TypeError:  # A row is always hashable.
            return False

    def __ne__(self, other: object) -> bool:
        return not self == other


class Difference(NamedTuple):
    added: Rows
    removed: Rows


class _TalliedView(View[Any]):
    """Keeps the net change, which is never larger than the old rows and the new together."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.added: dict[Row, Any] = {}
        self.removed: dict[Row, Any] = {}

    def add(self, row: Row) -> None:
        super().add(row)
        if self.removed.pop(row, None) is None:
            self.added[row] = self.rows[row]

    def drop(self, row: Row) -> None:
        if self.added.pop(row, None) is None:
            self.removed[row] = self.rows[row]
        super().drop(row)


@all_locked
class Watch:
    """Made by `watch`. It does its work when it is read, and none in between."""

    def __init__(
        self,
        state: State,
        book: Rulebook,
        goal: str,
        given: dict[str, Any],
        society: Any,
        according_to: Any,
    ) -> None:
        self.goal, self._society = goal, society
        self._book, self._given, self._according_to = book, given, according_to
        self._as_believed = partial(state.viewpoint.ask_as, according_to)
        self._lock, self._trail = state.lock, state.trail
        named: Callable[[Row], Any] = row_type(book.goal(goal, given).columns)
        self._view = _TalliedView(
            state, book, lambda: book.goal(goal, given).rule, named, tuple(given.values())
        )
        self.changes()

    def __repr__(self) -> str:
        return f"<watch {self.goal}>"

    def __iter__(self) -> Iterator[Any]:
        return iter(self.rows)

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        """The same watch on the society's deep copy."""
        society = deepcopy(self._society, memo)
        given = deepcopy({**self._given, "according_to": self._according_to}, memo)
        return society.watch(self.goal, **given)

    @property
    def rows(self) -> Rows:
        """What `query` would give now, in no fixed order."""
        if self._trail.trials:  # A primitive is asking, about a state that will be taken back.
            return Rows(self._as_believed(partial(self._book.query, self.goal, **self._given)))
        self._catch_up()
        return Rows(self._view.rows.values())

    def changes(self) -> Difference:
        """The rows added and the rows removed since the last call, or since the watch began."""
        self._catch_up()
        view = self._view
        found = Difference(Rows(view.added.values()), Rows(view.removed.values()))
        view.added, view.removed = {}, {}
        return found

    def _catch_up(self) -> None:
        if self._trail.trials:
            raise InputError("while an event is being judged, a primitive can read only `rows`")
        self._as_believed(self._ask_again)

    def _ask_again(self) -> None:
        view = self._view
        try:
            view.look()
            view.ask()
        except RuleError:
            # A narrow question can hand a game's primitive someone whom the whole goal would not.
            self._book.query(self.goal, **self._given)
            view.stop_following()
            view.ask()
