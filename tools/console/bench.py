"""The rules in force at the console: files that are watched for edits, and trial rules on top."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from folkways.engine.errors import InputError
from folkways.engine.logic import Bundle, RuleError
from folkways.engine.logic.effects import as_call
from folkways.engine.logic.errors import raise_any
from folkways.engine.logic.parse import parse_file, parse_goal
from folkways.engine.logic.source import Source, Span
from folkways.engine.logic.syntax import Call, Clause, Const, Disjunction, Fact
from folkways.tools.console.subject import Subject
from folkways.tools.loading import agreeing_by, with_mods

Trials = dict[int, str]
Stamps = dict[Path, tuple[int, int] | None]


class Bench:
    """Whatever fails leaves the rules as they were."""

    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.trials: Trials = {}
        self.files = subject.book.bundle
        self._stamps = _stamps(self.files.paths.values())

    def add(self, text: str) -> int:
        """Adds a trial, of one statement or several, and returns its number."""
        number = max(self.trials, default=0) + 1
        source = Source.of(_trial_name(number), text)
        statements, problems = parse_file(source)
        raise_any(problems)
        text = source.text
        for statement in reversed(statements):
            if isinstance(statement, Clause | Fact):
                self._check_not_too_late(statement)
                span = statement.span
                text = text[: span.start] + self._pinned(statement) + text[span.end :]
        self.use({**self.trials, number: text})
        return number

    def use(self, trials: Trials, files: Bundle | None = None, *, lose_state: bool = False) -> None:
        bundle = files = files or self.files
        for number, text in trials.items():
            bundle = bundle.with_text(text, _trial_name(number))
        self.subject.book.reload(bundle=bundle, lose_state=lose_state)
        self.note(trials, files)

    def note(self, trials: Trials, files: Bundle) -> None:
        """Records that these are now the rules in force."""
        self.trials, self.files = trials, files
        self.subject.refresh()

    def load(self, path: str, *, lose_state: bool = False) -> None:
        with agreeing_by(f"`force load {path}`"):
            self.use(self.trials, with_mods(self.files, [path]), lose_state=lose_state)
        self._stamps = _stamps(self.files.paths.values()) | self._stamps

    def edited(self) -> list[Path]:
        now = _stamps(self._stamps)
        return [path for path, stamp in self._stamps.items() if now[path] != stamp]

    def reload(self, *, lose_state: bool = False) -> list[str]:
        """A broken edit is tried once, and again only when a file changes. Returns any notices."""
        before = self.subject.book.program.predicates
        self._stamps = _stamps(self._stamps)
        files = self.files.reread()
        self._stamps = _stamps(files.paths.values()) | self._stamps
        with agreeing_by("`force reload`"):
            self.use(self.trials, files, lose_state=lose_state)
        return [
            f"`{each.name}` has had its starting rows, so the edit to them changes nothing here: "
            "use `start` and `end`."
            for key, each in self.subject.book.program.predicates.items()
            if self.subject.society and each.shape and key in before
            if each.shape == before[key].shape and {*each.starting} != {*before[key].starting}
        ]

    def _check_not_too_late(self, statement: Clause | Fact) -> None:
        """A starting row for state that a society has already would do nothing."""
        if self.subject.society is None or (name := _started_by(statement)) is None:
            return
        predicate = self.subject.book.program.predicates.get(name)
        if predicate and predicate.shape:
            message = f"`{name}` is a `#state`, and has had its starting rows"
            hint = f"start a row now with `start {name}{'(...)' * bool(predicate.arity)}`"
            raise RuleError.at(statement.span, message, hint)

    def _pinned(self, statement: Clause | Fact) -> str:
        """Rules hold no objects, so a person who is not a word or a number becomes a variable."""
        span = statement.span
        if isinstance(statement, Clause):
            people = self.subject.people_in((statement.head, *statement.body))
        else:
            people = self.subject.people_in(parse_goal(span))
        if not people:
            return span.text
        if all(isinstance(each, str | int) for each in people.values()):
            plain = {place: json.dumps(each, ensure_ascii=False) for place, each in people.items()}
            return _edited(span, [(place.start, place.end, new) for place, new in plain.items()])
        free = (name for n in count(1) if (name := f"Named{n}") not in span.text)
        variables = dict(zip(dict.fromkeys(people.values()), free, strict=False))
        places = {person: place for place, person in people.items()}
        pins = ", ".join(
            pin for person, name in variables.items() for pin in self._pins(person, name, places)
        )
        body = statement.body if isinstance(statement, Clause) else ()
        ending = f"{',' if body else ' :-'} {pins}."
        edits = [(place.start, place.end, variables[person]) for place, person in people.items()]
        if len(body) == 1 and isinstance(body[0], Disjunction):
            either = body[0].span
            edits += [(either.start, either.start, "("), (either.end, either.end, ")")]
        return _edited(span, edits).removesuffix(".") + ending

    def _pins(self, person: Any, variable: str, places: dict[Any, Span]) -> Iterator[str]:
        names, book = self.subject.names, self.subject.book
        if person is names.player:
            yield f"player({variable})"
            return
        if not hasattr(self.subject.society, "market"):
            message = "a rule cannot name one of the game's objects"
            raise RuleError.at(places[person], message, "pick it out with a primitive")
        yield f"name({variable}, {json.dumps(person.name, ensure_ascii=False)})"
        if names.is_shared(person):
            yield f"born({variable}, {book.query('born(P, Year)', P=person)[0].Year})"


def chosen_trials(trials: Trials, typed: str) -> Sequence[int]:
    """The trials that `all`, some numbers, or nothing (for the last) stand for."""
    if not trials:
        raise InputError("there are no trial rules")
    words = typed.replace(",", " ").split()
    if words in ([], ["all"]):
        return list(trials) if words else [max(trials)]
    known = {str(number): number for number in trials}
    if strays := [word for word in words if word not in known]:
        raise InputError(f"there is no trial `{strays[0]}`; choose from {', '.join(known)} or all")
    return [known[word] for word in words]


def _started_by(statement: Clause | Fact) -> str | None:
    """The name in a fact, or in an effect at the founding."""
    if isinstance(statement, Fact):
        return statement.name
    match statement.head:
        case Call("starts" | "adds", (Const("founding"), row, *_)) if call := as_call(row):
            return call.name
    return None if statement.body else statement.head.name


def _edited(span: Span, edits: list[tuple[int, int, str]]) -> str:
    """The span's text, with new text from each start to each end."""
    text = span.text
    for start, end, new in sorted(edits, reverse=True):
        text = text[: start - span.start] + new + text[end - span.start :]
    return text


def _trial_name(number: int) -> str:
    return f"<trial {number}>"


def _stamps(paths: Iterable[Path]) -> Stamps:
    def stamp(path: Path) -> tuple[int, int] | None:
        try:
            status = path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size

    return {path: stamp(path) for path in paths}
