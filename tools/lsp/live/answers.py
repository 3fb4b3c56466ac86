"""The server's side of the counts: the lens above each rule, and its hover."""

import asyncio
import os
from typing import Any

from lsprotocol import types

from folkways.engine.errors import InputError
from folkways.tools.lsp.document import Document
from folkways.tools.lsp.live.child import Child
from folkways.tools.lsp.live.contents import Countable, contents
from folkways.tools.lsp.live.jobs import Counted, Counting, stamp
from folkways.tools.lsp.live.markdown import escaped
from folkways.tools.lsp.live.session import Session
from folkways.tools.lsp.server import Event
from folkways.tools.text import printable

EXPLAIN = "folkways.explain"
MOST_LENSES = 2_000
_PATIENCE_S = 300
_LOOK_EVERY_S = 1


class Answers:
    """A lens is listed at once, and gets its count when the editor resolves it."""

    def __init__(self, session: Session) -> None:
        self._session, self._child = session, Child()
        self._chosen = "", ""
        """The save and the game's code that the child has."""
        self._watching: asyncio.Task[None] | None = None
        self._are_stale = False
        self._trouble = ""

    def lenses(self, document: Document) -> list[types.CodeLens]:
        """One that says which save is in use, and one for each statement that gets a count."""
        counted = list(contents(document.source).counted()) if self._save else []
        places = [(each.span.start, each.span.start) for each in counted[:MOST_LENSES]]
        return [
            types.CodeLens(document.range(at, at), data=[document.uri, document.version, start])
            for at, start in ([(0, None), *places] if places else [])
        ]

    async def resolve(self, lens: types.CodeLens) -> types.CodeLens:
        if not lens.data:
            return lens
        uri, version, start = lens.data
        document = self._session.server.document(uri)
        if document.version != version or not self._save:
            return types.CodeLens(
                lens.range, types.Command("…", EXPLAIN, arguments=[uri, lens.range.start])
            )
        statement = None if start is None else _statement_at(document, start)
        counted = await self._ask(document, statement, with_details=False)
        place: list[Any] = [document.position(statement.head.start)] if statement else []
        command = types.Command(printable(counted.title), EXPLAIN, arguments=[uri, *place])
        return types.CodeLens(lens.range, command, lens.data)

    async def hover(self, document: Document, offset: int) -> str | None:
        statement = _statement_at(document, offset) if self._save and document.is_rules else None
        if statement is None or offset >= statement.head.end:
            return None
        return (await self._ask(document, statement, with_details=True)).details

    async def explain(self, uri: str, position: dict[str, int] | None = None) -> None:
        """What a click on a count does, in an editor that does not open the hover itself."""
        server = self._session.server
        document = server.document(uri)
        offset = document.offset(types.Position(**position)) if position else None
        text = None if offset is None else await self.hover(document, offset)
        text = text or "The setting `save` says where answers are counted."
        server.window_show_message(types.ShowMessageParams(types.MessageType.Info, text))

    def hear(self, event: Event, _: Document | None) -> None:
        if event == "shutdown":
            self._choose("", "")
        elif event == "settings" and self._chosen != (self._save, self._session.primitives):
            self._choose(self._save, self._session.primitives)
            self._session.refresh()
        elif event in ("change", "close", "disk"):
            # An editor asks again by itself for the file that is being edited, but not for others.
            self._are_stale |= event != "change" or len(self._session.server.open) > 1

    @property
    def _save(self) -> str:
        return os.path.expanduser(self._session.setting("save"))

    def _choose(self, save: str, primitives: str) -> None:
        self._chosen, self._trouble = (save, primitives), ""
        self._child.stop()
        if self._watching:
            self._watching.cancel()
        self._watching = asyncio.ensure_future(self._watch(save)) if save else None

    async def _watch(self, save: str) -> None:
        """Not every editor can watch a file, and a save is often outside the workspace."""
        seen = stamp(save)
        while True:
            await asyncio.sleep(_LOOK_EVERY_S)
            before, seen = seen, stamp(save)
            if before != seen or self._are_stale:
                self._are_stale = False
                self._session.refresh()

    async def _ask(
        self, document: Document, statement: Countable | None, *, with_details: bool
    ) -> Counted:
        start, text = (statement.span.start, statement.span.text) if statement else (0, "")
        job = Counting(*self._session.about(document), self._save, start, text, with_details)
        try:
            counted = await self._child.ask(job, Counted, _PATIENCE_S)
        except InputError as error:
            return Counted(f"not counted: {error}", escaped(f"Not counted: {error}"))
        if counted.trouble not in ("", self._trouble):
            self._session.server.warn(f"Cannot count answers: {counted.trouble}")
        self._trouble = counted.trouble
        return counted


def _statement_at(document: Document, offset: int) -> Countable | None:
    statements = contents(document.source).statements
    return next((each for each in statements if each.span.start <= offset < each.span.end), None)
