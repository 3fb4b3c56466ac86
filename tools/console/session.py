"""The console's loop. No error ends it."""

import sys
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain

import typer

from folkways.engine.errors import FolkwaysError
from folkways.tools.console.commands import Commands, Lines
from folkways.tools.console.entries import entries
from folkways.tools.console.subject import Subject
from folkways.tools.loading import describe_failure
from folkways.tools.text import counted, describe, headline, printable


class Session:
    def __init__(self, subject: Subject, *, live: bool) -> None:
        self._commands = Commands(subject, live=live)
        self._faults = 0

    def run(self, lines: Iterable[str] | None = None) -> bool:
        """Reads `lines`, a pipe or the terminal to its end. False if a scripted entry failed."""
        commands = self._commands
        by_hand = lines is None and sys.stdin.isatty() and sys.stdout.isatty()
        if by_hand:
            from folkways.tools.console.prompt import Prompt

            typer.echo(self._greeting())
            source = Prompt(commands, self._follow_edits).entries()
        else:
            lines = lines.splitlines() if isinstance(lines, str) else lines
            given = (each.splitlines() or [""] for each in (sys.stdin if lines is None else lines))
            source = entries(chain.from_iterable(given))
        try:
            for entry in source:
                self._follow_edits()
                self._attempt(partial(commands.obey, entry))
                if commands.finished:
                    break
        finally:
            commands.rewind.close()
            if commands.bench.trials:
                self._attempt(self._drop_trials)
        return by_hand or not self._faults

    def _greeting(self) -> str:
        subject = self._commands.subject
        rules = counted(len(subject.book.program.rules), "rule")
        town = f"{headline(subject.society)}, " if subject.society else ""
        return f"Folkways: {town}{rules}. Type a goal, or `help`."

    def _drop_trials(self) -> Lines:
        self._commands.bench.use({}, lose_state=True)
        return []

    def _follow_edits(self) -> None:
        bench = self._commands.bench
        if not (edited := bench.edited()):
            return

        def reload() -> Lines:
            notices = bench.reload()
            return [f"Reloaded {', '.join(each.name for each in edited)}.", *notices]

        if not self._attempt(reload):
            typer.echo("The rules stay as they were before this edit.", err=True)

    def _attempt(self, work: Callable[[], Lines]) -> bool:
        try:
            for text in work():
                typer.echo("\n".join(map(printable, text.expandtabs(4).split("\n"))))
            return True
        except BrokenPipeError:
            raise
        except KeyboardInterrupt:
            if not sys.stdin.isatty():
                raise
            problem = "\nStopped."
        except (FolkwaysError, OSError) as error:
            problem = describe(error)
        except Exception as error:
            problem = describe_failure(error)
        self._faults += 1
        typer.echo(problem, err=True)
        return False
