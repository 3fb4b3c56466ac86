"""The console's commands. Each takes the rest of its entry, and gives the lines to print."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, Any

from folkways.engine.errors import InputError
from folkways.engine.logic import RuleError
from folkways.engine.logic.accounts import Mention
from folkways.engine.logic.lexer import code_tokens, without_remarks
from folkways.engine.logic.parse import parse_file
from folkways.engine.logic.program import call_text
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Clause
from folkways.tools.console import annals, catalogue
from folkways.tools.console.bench import Bench, chosen_trials
from folkways.tools.console.deeds import read_act, read_days, read_people, read_row
from folkways.tools.console.entries import as_goal, code_of, typed
from folkways.tools.console.portraits import choices, consequences, lack_of_turns, portrait, reasons
from folkways.tools.console.rewind import Rewind
from folkways.tools.console.slips import doubts, misreadings
from folkways.tools.console.subject import Subject
from folkways.tools.lint.misreadings import as_written
from folkways.tools.lint.variables import used_once
from folkways.tools.lint.written import slip_for
from folkways.tools.loading import agreeing_by, check_destination
from folkways.tools.progress import holding_interrupts, play_days
from folkways.tools.reading import EVERYTHING, Reader
from folkways.tools.testing.phrases import ACCORDING_TO, cut_at, first_word
from folkways.tools.text import Tally, counted, headline, table

if TYPE_CHECKING:
    from folkways.engine import Outcome, Society

Lines = Iterable[str]
DEFAULT_LIMIT = 20


@dataclass(frozen=True, slots=True)
class Usage:
    """An argument in square brackets may be left out."""

    argument: str
    meaning: str


USAGE = {
    "why": Usage("GOAL", "a proof; `why not GOAL` gives the nearest misses"),
    "add": Usage(
        "RULE", "try a rule, a fact, a #state or an effect; with `:-` the word can be left out"
    ),
    "drop": Usage("[N|all]", "take back a trial rule"),
    "trials": Usage("", "list the trial rules"),
    "predicates": Usage("[WORD]", "list them, with state and what is built in"),
    "rules": Usage("PREDICATE", "show its rules and facts, or the effects that change it"),
    "show": Usage("NAME", "a person, their family, their state and whom they know"),
    "options": Usage("NAME", "what they might do today, and why"),
    "opinion": Usage("NAME, NAME", "how one feels toward the other, and why"),
    "news": Usage("[since DAY] [until DAY]", "what has happened, by default in the last week"),
    "life": Usage("NAME", "theirs, from birth to the cause of their death"),
    "stories": Usage("[KIND] [about NAME]", "those that have been found, the most unusual first"),
    "what": Usage("led to ID", "how an entry of the news or of a life came about"),
    "preview": Usage("ACT", "what gift(player, rosa) with amount = 5 would cause"),
    "act": Usage("ACT", "make it happen"),
    "start": Usage("ROW [for N days]", "write a row of #state, a role, a trait or a marriage"),
    "end": Usage("ROW", "end one"),
    "tick": Usage("[DAYS]", "let time pass"),
    "undo": Usage("", "take back the last act, tick, start, end, add, drop or force"),
    "profile": Usage("GOAL", "time each rule; also for a preview, an act or a tick"),
    "load": Usage("FILE", "add a rule file, and watch it for edits"),
    "reload": Usage("", "read the rule files again"),
    "force": Usage("COMMAND", "a reload, load or drop that loses rows of #state"),
    "save": Usage("FILE", "save the town, trial rules included"),
    "more": Usage("", "the whole of the last answer that was cut"),
    "limit": Usage("N|all", "how many rows are shown"),
    "help": Usage("[COMMAND]", "this list, or one line of it"),
    "quit": Usage("", "leave; so does Ctrl-D"),
}
READINGS = ("news", "life", "stories", "what")
FORCEABLE = ("reload", "load", "drop")
_CONDITIONS = ("#held", "#chance", "#pick")


class Commands:
    def __init__(self, subject: Subject, live: bool) -> None:
        self.bench = Bench(subject)
        self.rewind = Rewind(self.bench, live=live)
        self.finished = False
        self._limit: int | None = DEFAULT_LIMIT
        self._whole: Callable[[], Lines] | None = None

    @property
    def subject(self) -> Subject:
        return self.bench.subject

    def obey(self, entry: Span) -> Lines:
        """A command, a trial rule, or else a goal. `?-` marks a goal that looks like a command."""
        text, code = entry.text, code_of(entry.text)
        if not code:
            return []
        if text.startswith("?-"):
            return self.ask(entry)
        if code in ("quit()", "exit()"):
            return self.quit(entry)
        word, rest = first_word(Span(entry.source, entry.start + text.startswith(":"), entry.end))
        word = {"exit": "quit"}.get(word, word)
        is_call = entry.source.text[rest.start - 1 : rest.start + 1] == f"{word[-1:]}("
        if word == "why_not" and not is_call:
            return self._explain(rest, expected=False)
        unheard_of = word.islower() and word not in (*USAGE, *self.subject.book.program.predicates)
        if unheard_of and not is_call and ":-" not in code and (meant := slip_for(word, USAGE)):
            raise InputError(f"unknown command `{word}`; did you mean `{meant}`?")
        argument = USAGE[word].argument if word in USAGE else ""
        given = code_of(rest.text).strip(".")
        # A command that lacks its argument gives way to a predicate of its name.
        bare = not given and argument[:1].isalpha() and word in self.subject.book.program.predicates
        if word not in USAGE or is_call or bare or given.startswith((":-", ",")):
            return self.add(entry) if ":-" in code or _is_directive(code) else self.ask(entry)
        if (given and not argument) or (not given and argument[:1].isalpha()):
            raise InputError(f"write it as `{f'{word} {argument}'.strip()}`")
        command: Callable[[Span], Lines] = getattr(self, word)
        return command(rest)

    def ask(self, goal: Span) -> Iterator[str]:
        goal, as_believed = self._viewed(goal)
        yield from misreadings(self.subject, goal)
        answers = as_believed(self.subject.answers, goal, self._limit)
        if len(answers.rows) == answers.total:
            yield answers.as_text()
        else:
            self._whole = lambda: [as_believed(self.subject.answers, goal).as_text()]
            yield f"{answers.as_text()}; `more` shows all"
        yield from doubts(self.subject, goal, bool(answers.total))

    def why(self, rest: Span) -> Lines:
        word, goal = first_word(rest)
        return self._explain(goal, False) if word == "not" else self._explain(rest, True)

    def add(self, rest: Span) -> Iterator[str]:
        text = rest.text
        if not code_of(text).endswith("."):
            text += "\n." if "%" in text.rpartition("\n")[2] else "."
        for _, problem in as_written(parse_file(typed(text).source)[0]):
            yield f"warning: {problem.message}; {problem.hint}"
        with self.rewind.changing("the last trial rule", only_trials=True):
            number = self.bench.add(text)
        added = self.bench.trials[number]
        yield f"Added trial {number}" + ("." if added == text else f", as: {added}")
        for each in parse_file(typed(added).source)[0]:
            for problem in used_once(each, self.subject.words) if isinstance(each, Clause) else ():
                yield f"warning: {problem.message}; {problem.hint}"

    def drop(self, rest: Span, lose_state: bool = False) -> Lines:
        trials = self.bench.trials
        chosen = chosen_trials(trials, _argument(rest))
        kept = {each: trials[each] for each in trials if each not in chosen}
        again = f"`force drop {_argument(rest)}".rstrip() + "`"
        with self.rewind.changing("the drop", only_trials=not lose_state):
            try:
                with agreeing_by(again):
                    self.bench.use(kept, lose_state=lose_state)
            except RuleError as error:
                cause = "" if again in error.problems[0].hint else ", since the rest need it"
                raise InputError(f"nothing was dropped{cause}:\n{error}") from None
        return [f"Dropped {counted(len(set(chosen)), 'trial')}."]

    def trials(self, _: Span) -> Lines:
        listed = [f"% trial {number}\n{text}" for number, text in self.bench.trials.items()]
        return listed or ["There are no trial rules."]

    def predicates(self, rest: Span) -> Lines:
        return catalogue.listing(self.subject.book, _argument(rest))

    def rules(self, rest: Span) -> Lines:
        return self._cut(catalogue.definition(self.subject.book, _argument(rest)), spare=40)

    def show(self, rest: Span) -> Lines:
        society = self._society()
        (person,) = read_people(self.subject, rest, 1, "show Rosa Marino")
        return self._cut(portrait(society, person, self.subject), spare=20)

    def options(self, rest: Span) -> Lines:
        society = self._society()
        (person,) = read_people(self.subject, rest, 1, "options Rosa Marino")
        name, options = (
            self.subject.mention(Mention(person, True)),
            society.options(person, ruled_out=True),
        )
        unused = [f"{name} is {why}." for why in [lack_of_turns(society, person)] if why]
        if not options:
            return [f"{name} wants to do nothing today.", *unused * (person not in society.players)]
        return self._cut([*unused, *choices(options, self.subject)], spare=10)

    def opinion(self, rest: Span) -> Lines:
        society = self._society()
        pair = read_people(self.subject, rest, 2, "opinion Rosa Marino, player")
        return self._cut(reasons(society.opinion(*pair), self.subject.show))

    def news(self, rest: Span) -> Lines:
        return self._read(annals.news, rest)

    def life(self, rest: Span) -> Lines:
        return self._read(annals.life, rest)

    def stories(self, rest: Span) -> Lines:
        return self._read(annals.stories, rest)

    def what(self, rest: Span) -> Lines:
        return self._read(annals.what, rest)

    def preview(self, rest: Span) -> Lines:
        society = self._society()
        action, people, details = read_act(self.subject, rest)
        with holding_interrupts():
            outcome = society.preview(action, *people, **details)
        return self._report(outcome, self._changes(outcome))

    def act(self, rest: Span) -> Lines:
        society = self._society()
        action, people, details = read_act(self.subject, rest)
        with holding_interrupts():
            changes = self._changes(society.preview(action, *people, **details))
            self.rewind.before_changing(f"act {rest.text}")
            outcome = society.act(action, *people, **details)
        self.subject.refresh()
        return self._report(outcome, changes)

    def start(self, rest: Span) -> Lines:
        society = self._society()
        written, length = cut_at("for", _without_stop(rest))
        (name, row), days = read_row(self.subject, written), read_days(length)
        text = call_text(name, map(self.subject.show, row))
        with holding_interrupts(), self.rewind.changing(f"start {rest.text}"):
            society.facts.add(name, *row, days=days)
        self.subject.refresh()
        return [f"Started {text}, for {'good' if days is None else counted(days, 'day')}."]

    def end(self, rest: Span) -> Lines:
        society = self._society()
        name, row = read_row(self.subject, _without_stop(rest))
        text = call_text(name, map(self.subject.show, row))
        held = self._holds(name, row)
        with holding_interrupts(), self.rewind.changing(f"end {rest.text}"):
            society.facts.remove(name, *row)
        self.subject.refresh()
        return [f"Ended {text}." if held else f"There is no {text} to end."]

    def tick(self, rest: Span) -> Lines:
        society, tally = self._society(), Tally()
        days = _number(_argument(rest) or "1", "tick 30")
        self.rewind.before_changing(f"tick {days}")
        self.subject.refresh()
        finished = play_days(society, days, tally.add)
        return [f"{'Ran' if finished else 'Stopped after'} {tally} It is day {society.day:,}."]

    def undo(self, _: Span) -> Lines:
        return [f"Undid {self.rewind.undo()}."]

    def profile(self, rest: Span) -> Lines:
        word = first_word(rest)[0]
        if word in USAGE.keys() - {"preview", "act", "tick"} and f"{word}(" not in rest.text:
            raise InputError("profile a goal, a preview, an act or a tick")
        with self.subject.book.profile() as profile:
            started = perf_counter()
            result = list(self.obey(rest))
            seconds = perf_counter() - started
        timing = f"{seconds * 1000:,.1f} ms in all, compiling and counting included"
        return [*result, timing, *self._cut(str(profile).splitlines())]

    def load(self, rest: Span, lose_state: bool = False) -> Lines:
        file = rest.text if rest.text.startswith("<") else str(_path(rest))
        with self._keeping_files(f"force load {rest.text}", lose_state):
            self.bench.load(file, lose_state=lose_state)
        return [f"Loaded {file}."]

    def reload(self, _: Span, lose_state: bool = False) -> Lines:
        with self._keeping_files("force reload", lose_state):
            notices = self.bench.reload(lose_state=lose_state)
        return ["Reloaded.", *notices]

    def force(self, rest: Span) -> Lines:
        word, argument = first_word(rest)
        given = bool(_argument(argument))
        if word not in FORCEABLE or (word, given) in (("reload", True), ("load", False)):
            raise InputError(
                "write it as `force reload`, `force load FILE` or `force drop [N|all]`"
            )
        command: Callable[[Span, bool], Lines] = getattr(self, word)
        return command(argument, True)

    def save(self, rest: Span) -> Lines:
        society, path, trials = self._society(), _path(rest), len(self.bench.trials)
        check_destination(path)
        society.save(path)
        kept = f", with {counted(trials, 'trial rule')}" if trials else ""
        return [f"Saved {path} ({headline(society)}){kept}."]

    def more(self, _: Span) -> Lines:
        if self._whole is None:
            raise InputError("no answer has been cut")
        return self._whole()

    def limit(self, rest: Span) -> Lines:
        self._limit = None if _argument(rest) == "all" else _number(_argument(rest), "limit 50")
        return []

    def help(self, rest: Span) -> Lines:
        goal = ("GOAL", 'its answers, as for kin("Rosa Marino", X) or knows(player, X)')
        also = "also after `why`, `news`, `life`, `stories` and `what led to`"
        believed = ("GOAL according to NAME", f"the same, by what they believe; {also}")
        rows = [(f"{word} {each.argument}", each.meaning) for word, each in USAGE.items()]
        asked = [row for word, row in zip(USAGE, rows, strict=True) if word == first_word(rest)[0]]
        if first_word(rest)[0] in READINGS:
            asked.append(("... according to NAME", "no more than they believe"))
        return table((), asked or [goal, believed, *rows])

    def quit(self, _: Span) -> Lines:
        self.finished = True
        return []

    def _explain(self, goal: Span, expected: bool) -> Iterator[str]:
        if not goal.text:
            raise InputError("write it as `why not GOAL`")
        goal, as_believed = self._viewed(goal)
        yield from misreadings(self.subject, goal)
        explanation = as_believed(self.subject.explain, goal, expected)
        self._whole = lambda: [explanation.text(full=True)]
        yield str(explanation)
        yield from doubts(self.subject, goal, explanation.holds)

    def _viewed(self, entry: Span) -> tuple[Span, Callable[..., Any]]:
        """The goal, and a function that makes a call by the beliefs of anyone named after it."""
        goal, named = cut_at(ACCORDING_TO, _without_stop(entry))
        person = None
        if named is not None:
            self._society()
            (person,) = read_people(self.subject, named, 1, "did(A, steal, B) according to Rosa")
        ask_as = self.subject.book.host.viewpoint.ask_as
        return as_goal(entry if named is None else goal), partial(ask_as, person)

    def _read(self, parse: Callable[[Subject, Span], annals.Question], rest: Span) -> Lines:
        society = self._society()
        if not society.view.has_chronicle:
            raise InputError("these rules keep no chronicle; `load <core/chronicle>` begins one")
        rest, believer = annals.with_believer(self.subject, rest)
        ask = parse(self.subject, rest)
        most = None if self._limit == DEFAULT_LIMIT else self._limit or EVERYTHING
        reading = ask(Reader(society, believer, most))
        if reading.is_whole:
            return reading.lines()
        self._whole = lambda: ask(Reader(society, believer, EVERYTHING)).lines()
        return [*reading.lines(), "`more` shows all"]

    def _changes(self, outcome: "Outcome") -> list[str]:
        """Call it before the outcome is applied."""
        from folkways.tools.console.changes import Changes

        return Changes(self._society(), self.subject).of(outcome)

    def _report(self, outcome: "Outcome", changes: list[str]) -> Lines:
        lines = consequences(outcome, changes, self._society().day, self.subject.show)
        return self._cut(lines, spare=5 + min(len(changes), 10))

    def _holds(self, name: str, row: tuple[Any, ...]) -> bool:
        """Whether a row, or any value for a key, is there to be ended."""
        predicate = self.subject.book.program.predicates.get(name)
        if predicate and predicate.shape and predicate.primitive and predicate.primitive.table:
            return self._society().view.stores(predicate.primitive.table, row)
        fitting = (each for each in self.subject.book.standard if each.name == name)
        given = dict(enumerate(row))
        return any(
            any(each.rows(given))
            for each in fitting
            if len(row) <= each.arity and each.mode_for(given)
        )

    def _keeping_files(self, what: str, forced: bool) -> AbstractContextManager[None]:
        """Only a forced change of files can be undone, since its rows need the old ones."""
        return self.rewind.changing(what, with_files=True) if forced else nullcontext()

    def _society(self) -> "Society":
        if self.subject.society is None:
            raise InputError("there is no town here: start with --world SAVE or --setting NAME")
        return self.subject.society

    def _cut(self, lines: Lines, spare: int = 5) -> list[str]:
        """`spare` lines, for headings, do not count against the limit."""
        whole = list(lines)
        room = len(whole) if self._limit is None else self._limit + spare
        if len(whole) <= room + 1:
            return whole
        self._whole = lambda: whole
        return [*whole[:room], f"... and {len(whole) - room:,} more; `more` shows all"]


def _is_directive(code: str) -> bool:
    """A goal may start with `#` too, as in `#chance(...)` or `#count { ... } > 2`."""
    first, second, *_ = *(each.text for each in code_tokens(code)), ""
    return first[0] == "#" and second != "{" and not (first in _CONDITIONS and second == "(")


def _argument(rest: Span) -> str:
    return without_remarks(rest.text).strip().removesuffix(".")


def _without_stop(rest: Span) -> Span:
    return replace(rest, end=rest.end - rest.text.endswith("."))


def _number(text: str, example: str) -> int:
    if not text.isdecimal() or len(text) > 9 or not int(text):
        raise InputError(f"expected a whole number from 1 up, as in `{example}`")
    return int(text)


def _path(rest: Span) -> Path:
    return Path(rest.text.strip('"')).expanduser()
