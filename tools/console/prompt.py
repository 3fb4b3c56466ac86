"""The console at a terminal: history, completion, highlighting and entries of several lines."""

import asyncio
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import typer
from prompt_toolkit import PromptSession
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.filters import is_searching
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.lexers import Lexer

from folkways.engine.logic.cases import story_rules
from folkways.engine.logic.effects import RELATIONS
from folkways.engine.logic.lexer import Kind, Token, tokens
from folkways.engine.logic.link import VERBS
from folkways.engine.logic.source import Span
from folkways.engine.logic.values import AGGREGATES
from folkways.engine.logic.words import is_name, is_variable, masked
from folkways.tools.console import catalogue
from folkways.tools.console.commands import FORCEABLE, READINGS, USAGE, Commands
from folkways.tools.console.entries import is_whole, typed
from folkways.tools.console.names import PLAYER
from folkways.tools.spelling import words_of

_WATCH_SECONDS = 0.3
_PEOPLE_OFFERED = 200
_STYLES = {
    **dict.fromkeys((Kind.COMMENT, Kind.SENTENCE), "ansibrightblack italic"),
    **dict.fromkeys((Kind.STRING, Kind.OPEN_STRING, Kind.CAST), "ansigreen"),
    Kind.VARIABLE: "ansiyellow",
    Kind.NUMBER: "ansicyan",
}


class Highlighter(Lexer):
    def lex_document(self, document: Document) -> Callable[[int], StyleAndTextTuples]:
        lines = document.lines
        return lambda at: [(_style(each, lines[at]), each.text) for each in tokens(lines[at])]


def _style(token: Token, line: str) -> str:
    is_call = line.startswith("(", token.end)
    is_first = token.start == line.startswith(":")
    if is_first and not is_call and token.text in (*USAGE, "why_not"):
        return "bold"
    if token.kind is Kind.DIRECTIVE or token.text in ("not", "or", "with", ":-"):
        return "ansimagenta"
    return "ansiblue" if token.kind is Kind.NAME and is_call else _STYLES.get(token.kind, "")


class Suggestions(Completer):
    """Commands first on a line, predicates outside brackets, and people and words inside them."""

    def __init__(self, commands: Commands) -> None:
        self._commands = commands

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterable[Completion]:
        before, subject = document.text_before_cursor, self._commands.subject
        if found := re.fullmatch(r":?(?:save|load)\s+(.*)", before):
            return PathCompleter(expanduser=True).get_completions(Document(found[1]), event)
        if found := re.fullmatch(r".*\baccording to\s+(.*)|:?stories\b.*\babout\s+(.*)", before):
            return self._people(found[found.lastindex or 0], "", dead=found.lastindex == 2)
        if found := re.fullmatch(rf":?({'|'.join(READINGS)})\s+(.*)", before):
            return self._readings(found[1], found[2])
        if found := re.fullmatch(r":?(?:show|opinion|options)\s+(?:.*,\s*)?(.*)", before):
            return self._people(found[1], "")
        if before and (last := [*tokens(before)][-1]).kind is Kind.OPEN_STRING:
            return self._people(last.text, '"')
        word = before[len(before) - len(re.split(r"[^\w#@]", masked(before))[-1]) :]
        lead = before.removesuffix(word).strip(": \n")
        if word.startswith("@"):
            return self._people(word, "")
        predicates, built_in = catalogue.visible(subject.book), catalogue.built_in(subject.book)
        if lead in ("act", "preview"):
            offers = {f"{each}(": "" for each in subject.society.actions} if subject.society else {}
        elif lead in ("rules", "predicates"):
            offers = {each.name: catalogue.sentence(each) for each in predicates}
            offers |= built_in
        elif lead in ("start", "end"):
            offers = {
                each.name + "(" * bool(each.arity): catalogue.sentence(each)
                for each in predicates
                if each.shape or each.name in RELATIONS
            }
        elif lead == "force":
            offers = {name: USAGE[name].meaning for name in FORCEABLE}
        else:
            offers = {} if lead else {name: each.meaning for name, each in USAGE.items()}
            offers |= {
                each.name + "(" * bool(each.arity): catalogue.sentence(each) for each in predicates
            }
            offers |= {f"#{each}": "" for each in AGGREGATES if lead}
            offers |= {
                f"{name}(": usage for name, usage in built_in.items() if lead or name[0] == "#"
            }
            if lead in ("", "add"):
                offers |= {"#state ": "declares state"}
                offers |= {f"{each}(": "an effect" for each in VERBS}
        inside = lead.count("(") > lead.count(")")
        if inside:
            symbols = [
                each for each in (*subject.words, PLAYER) if is_name(each) and not is_variable(each)
            ]
            offers = dict.fromkeys(sorted(symbols), "") | offers
        fitting = [
            Completion(text, -len(word), display_meta=meaning)
            for text, meaning in offers.items()
            if text.startswith(word)
        ]
        return [*fitting, *self._people(word, '"')] if inside and word else fitting

    def _readings(self, command: str, rest: str) -> list[Completion]:
        """What can follow a command that reads the chronicle."""
        if command == "life" and (people := self._people(rest, "", dead=True)):
            return people
        if command == "what" and "led to ".startswith(rest):
            return [Completion("led to ", -len(rest))]
        offers = {"news": ["since ", "until "], "stories": ["about "]}.get(command, [])
        offers = [each for each in offers if each not in rest]
        if command == "stories" and " " not in rest:
            offers += sorted(
                {each.name for each in story_rules(self._commands.subject.book.loaded)}
            )
        word = rest.rpartition(" ")[2]
        return [Completion(e, -len(word)) for e in (*offers, "according to ") if e.startswith(word)]

    def _people(self, started: str, quote: str, dead: bool = False) -> list[Completion]:
        """Those with a name, a surname or an `@id` that starts so."""
        if started.startswith("@"):
            subject = self._commands.subject
            cast = subject.book.program.cast or {}
            return [
                Completion(f"@{id}", -len(started), display_meta=subject.show(cast[id]))
                for id in sorted(id for id in cast if id.startswith(started[1:]))[:_PEOPLE_OFFERED]
            ]
        wanted = " ".join(words_of(started.lstrip('"')))
        known = self._commands.subject.names
        names = known.everyone() if dead else known.living()
        fitting = sorted(each for each in names if f" {wanted}" in f" {' '.join(words_of(each))}")
        return [
            Completion(f"{quote}{each}{quote}", -len(started), display=each)
            for each in fitting[:_PEOPLE_OFFERED]
        ]


class Prompt:
    """`follow_edits` is called as soon as a rule file changes, even while nothing is typed."""

    def __init__(self, commands: Commands, follow_edits: Callable[[], None]) -> None:
        self._commands = commands
        self._follow_edits = follow_edits
        keys = KeyBindings()
        keys.add("enter", filter=~is_searching)(_enter)
        self._session: PromptSession[str] = PromptSession(
            "?- ",
            multiline=True,
            prompt_continuation=" | ",
            history=_history(),
            lexer=Highlighter(),
            completer=Suggestions(commands),
            complete_while_typing=False,
            key_bindings=keys,
        )

    def entries(self) -> Iterator[Span]:
        def start_watching() -> None:
            self._session.app.create_background_task(self._watch())

        while True:
            try:
                yield typed(self._session.prompt(pre_run=start_watching))
            except KeyboardInterrupt:
                continue
            except EOFError:
                return

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(_WATCH_SECONDS)
            if self._commands.bench.edited():
                await run_in_terminal(self._follow_edits)


def _enter(event: KeyPressEvent) -> None:
    """Takes the chosen completion, or a whole entry, or else starts another line."""
    buffer = event.current_buffer
    if buffer.complete_state and buffer.complete_state.current_completion:
        buffer.complete_state = None
    elif is_whole(buffer.text) or not buffer.text.rpartition("\n")[2].strip():
        buffer.validate_and_handle()
    else:
        buffer.newline()


def _history() -> History:
    file = Path(typer.get_app_dir("folkways"), "history")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()
    except OSError:
        return InMemoryHistory()
    return FileHistory(file)
