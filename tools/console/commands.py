"""The console's commands. Each takes the rest of its entry, and gives the lines to print."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING

from folkways.engine.errors import InputError
from folkways.engine.logic import RuleError
from folkways.engine.logic.parse import parse_file
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Clause
from folkways.tools.console import catalogue
from folkways.tools.console.bench import Bench, chosen_trials
from folkways.tools.console.deeds import read_act, read_people
from folkways.tools.console.entries import as_goal, code_of, typed
from folkways.tools.console.portraits import consequences, portrait, reasons
from folkways.tools.console.rewind import Rewind
from folkways.tools.console.slips import doubts, misreadings
from folkways.tools.console.subject import Subject
from folkways.tools.lint.misreadings import as_written
from folkways.tools.lint.variables import used_once
from folkways.tools.lint.written import slip_for
from folkways.tools.loading import check_destination
from folkways.tools.progress import holding_interrupts, play_days
from folkways.tools.testing.phrases import first_word
from folkways.tools.text import Tally, counted, headline, table

if TYPE_CHECKING:
    from folkways.engine import Society

Lines = Iterable[str]
DEFAULT_LIMIT = 20


@dataclass(frozen=True, slots=True)
class Usage:
    """An argument in square brackets may be left out."""

    argument: str
    meaning: str


USAGE = {
    "why": Usage("GOAL", "a proof; `why not GOAL` gives the nearest misses"),
    "add": Usage("RULE", "try a rule or a fact; with `:-` the word can be left out"),
    "drop": Usage("[N|all]", "take back a trial rule"),
    "trials": Usage("", "list the trial rules"),
    "predicates": Usage("[WORD]", "list them, with their modes and sentences"),
    "rules": Usage("PREDICATE", "show its rules and facts"),
    "show": Usage("NAME", "a person, their family and whom they know"),
    "opinion": Usage("NAME, NAME", "how one feels toward the other, and why"),
    "preview": Usage("ACT", "what gift(player, rosa) with amount = 5 would cause"),
    "act": Usage("ACT", "make it happen"),
    "tick": Usage("[DAYS]", "let time pass"),
    "undo": Usage("", "take back the last act, tick, add or drop"),
    "profile": Usage("GOAL", "time each rule; also for a preview, an act or a tick"),
    "load": Usage("FILE", "add a rule file, and watch it for edits"),
    "reload": Usage("", "read the rule files again"),
    "save": Usage("FILE", "save the town, trial rules included"),
    "more": Usage("", "the whole of the last answer that was cut"),
    "limit": Usage("N|all", "how many rows are shown"),
    "help": Usage("[COMMAND]", "this list, or one line of it"),
    "quit": Usage("", "leave; so does Ctrl-D"),
}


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
        if word not in USAGE or is_call:
            return self.add(entry) if ":-" in code or code[0] == "#" else self.ask(entry)
        argument, given = USAGE[word].argument, code_of(rest.text).strip(".")
        if (given and not argument) or (not given and argument[:1].isalpha()):
            raise InputError(f"write it as `{f'{word} {argument}'.strip()}`")
        command: Callable[[Span], Lines] = getattr(self, word)
        return command(rest)

    def ask(self, goal: Span) -> Iterator[str]:
        goal = as_goal(goal)
        yield from misreadings(self.subject, goal)
        answers = self.subject.answers(goal, self._limit)
        if len(answers.rows) == answers.total:
            yield answers.as_text()
        else:
            self._whole = lambda: [self.subject.answers(goal).as_text()]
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
        with self.rewind.changing_rules("the last trial rule"):
            number = self.bench.add(text)
        added = self.bench.trials[number]
        yield f"Added trial {number}" + ("." if added == text else f", as: {added}")
        for each in parse_file(typed(added).source)[0]:
            for problem in used_once(each, self.subject.words) if isinstance(each, Clause) else ():
                yield f"warning: {problem.message}; {problem.hint}"

    def drop(self, rest: Span) -> Lines:
        trials = self.bench.trials
        chosen = chosen_trials(trials, _argument(rest))
        with self.rewind.changing_rules("the drop"):
            try:
                self.bench.use({each: trials[each] for each in trials if each not in chosen})
            except RuleError as error:
                raise InputError(f"nothing was dropped, since the rest need it:\n{error}") from None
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
        return self._cut(portrait(society, person, self.subject.show), spare=10)

    def opinion(self, rest: Span) -> Lines:
        society = self._society()
        pair = read_people(self.subject, rest, 2, "opinion Rosa Marino, player")
        return self._cut(reasons(society.opinion(*pair), self.subject.show))

    def preview(self, rest: Span) -> Lines:
        society = self._society()
        action, people, details = read_act(self.subject, rest)
        with holding_interrupts():
            outcome = society.preview(action, *people, **details)
        return self._cut(consequences(outcome, society.day, self.subject.show))

    def act(self, rest: Span) -> Lines:
        society = self._society()
        action, people, details = read_act(self.subject, rest)
        with holding_interrupts():
            society.preview(action, *people, **details)
            self.rewind.before_changing(society, f"act {rest.text}")
            outcome = society.act(action, *people, **details)
        self.subject.refresh()
        return self._cut(consequences(outcome, society.day, self.subject.show))

    def tick(self, rest: Span) -> Lines:
        society, tally = self._society(), Tally()
        days = _number(_argument(rest) or "1", "tick 30")
        self.rewind.before_changing(society, f"tick {days}")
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

    def load(self, rest: Span) -> Lines:
        self.bench.load(str(_path(rest)))
        return [f"Loaded {_path(rest)}."]

    def reload(self, _: Span) -> Lines:
        self.bench.reload()
        return ["Reloaded."]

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
        rows = [(f"{word} {each.argument}", each.meaning) for word, each in USAGE.items()]
        asked = [row for word, row in zip(USAGE, rows, strict=True) if word == first_word(rest)[0]]
        return table((), asked or [goal, *rows])

    def quit(self, _: Span) -> Lines:
        self.finished = True
        return []

    def _explain(self, goal: Span, expected: bool) -> Iterator[str]:
        if not goal.text:
            raise InputError("write it as `why not GOAL`")
        goal = as_goal(goal)
        yield from misreadings(self.subject, goal)
        explanation = self.subject.explain(goal, expected)
        self._whole = lambda: [explanation.text(full=True)]
        yield str(explanation)
        yield from doubts(self.subject, goal, explanation.holds)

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


def _argument(rest: Span) -> str:
    return rest.text.partition("%")[0].strip().removesuffix(".")


def _number(text: str, example: str) -> int:
    if not text.isdecimal() or len(text) > 9 or not int(text):
        raise InputError(f"expected a whole number from 1 up, as in `{example}`")
    return int(text)


def _path(rest: Span) -> Path:
    return Path(rest.text.strip('"')).expanduser()
