"""What a console is open on: a rulebook, perhaps with a society, whose people have names."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from heapq import nsmallest
from itertools import islice
from typing import TYPE_CHECKING, Any

from folkways.engine.domains import OPEN, Domain, Domains, values_of
from folkways.engine.errors import InputError
from folkways.engine.logic import Problem, Rulebook, RuleError
from folkways.engine.logic.accounts import Mention, Words, spell
from folkways.engine.logic.cast import member
from folkways.engine.logic.errors import raise_any
from folkways.engine.logic.parse import parse_goal
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Call, CastId, Comparison, Const, Term, Var, Written
from folkways.engine.schema import NOBODY, Kind
from folkways.tools.console.advice import reworded
from folkways.tools.console.answers import Answers
from folkways.tools.console.names import Names
from folkways.tools.lint.misreadings import Coded, as_loaded, as_written, is_allowed
from folkways.tools.lint.variables import looks_like_variable
from folkways.tools.lint.written import nodes

if TYPE_CHECKING:
    from folkways.engine import Explanation, Society

_PERSON: Domain = frozenset({Kind.PERSON})


class Subject:
    """`objects` are more of the game's own to know by their labels."""

    def __init__(self, opened: "Rulebook | Society", objects: Any = ()) -> None:
        self.society = None if isinstance(opened, Rulebook) else opened
        self.book = opened if isinstance(opened, Rulebook) else opened.rules
        listed = objects.values() if isinstance(objects, Mapping) else objects
        self.objects = list(listed) if isinstance(listed, Iterable) else []

    @cached_property
    def names(self) -> Names:
        if self.society is None:
            return Names(self.objects, self.book.label)
        view = self.society.view
        everyone = dict.fromkeys([*view.members, *self.objects])
        return Names(
            everyone, partial(self.book.label, person=True), view.died, view.players, view.numbers
        )

    @cached_property
    def domains(self) -> Domains:
        return Domains(self.book.program)

    @cached_property
    def words(self) -> set[str]:
        """The strings that the rules list, and the traits, roles and goods of a town."""
        found = {
            each
            for key, predicate in self.book.program.predicates.items()
            for place in range(predicate.arity)
            for each in self.domains.of(key, place)
        }
        for kind in (Kind.TRAIT, Kind.ROLE, Kind.GOOD) if self.society else ():
            found.update(values_of(kind, self.book))
        return {each for each in found if isinstance(each, str)}

    @cached_property
    def misreadings(self) -> list[Coded]:
        """The warnings about the user's own rules that bear on what they answer."""
        own = [each for each in self.book.bundle.statements([]) if not each.span.source.shipped]
        found = (*as_written(own), *as_loaded(self.book.program, self.domains)) if own else ()
        return [
            (code, problem)
            for code, problem in found
            if not problem.span.source.shipped and not is_allowed(code, problem, own)
        ]

    def refresh(self) -> None:
        """Call it when the people or the rules may have changed."""
        for cached in ("names", "domains", "words", "misreadings"):
            vars(self).pop(cached, None)

    def show(self, value: Any) -> str:
        if type(value) is tuple:
            return f"({', '.join(map(self.show, value))})"
        named = not isinstance(value, str | int | float) and value in self.names
        return self.names.show(value) if named else self.book.label(value)

    def mention(self, mention: Mention) -> str:
        """As `show`, but a plain word or number that is known to be a person gets their name."""
        is_named = mention.is_id and mention.value in self.names
        return self.names.show(mention.value) if is_named else self.show(mention.value)

    def spell(self, words: Words) -> str:
        return spell(words, self.mention)

    def details(self, details: Iterable[tuple[str, Any]]) -> str:
        """Such as ` with amount = 5`, or nothing."""
        listed = ", ".join(f"{key} = {self.show(value)}" for key, value in details)
        return listed and f" with {listed}"

    def answers(self, goal: Span, limit: int | None = None) -> Answers:
        with self._naming(goal):
            rows = self.book.query(goal)
        order = self.book.program.values.order
        first = nsmallest(limit or len(rows), rows, key=lambda row: tuple(map(order, row)))
        return Answers(first, len(rows), self.show)

    def explain(self, goal: Span, expected: bool | None = None) -> "Explanation":
        """With nothing `expected`, whichever of why and why not applies."""
        with self._naming(goal):
            expected = bool(self.book.query(goal)) if expected is None else expected
            return self.book.why(goal) if expected else self.book.why_not(goal)

    def person(self, constant: Const) -> Any:
        return self.meaning(constant, _PERSON)

    def meaning(self, constant: Const, domain: Domain = OPEN) -> Any:
        """The person whom a constant names where it stands, or else its own value.

        Where a person is expected, a part of a name will do. Where anything can, such as in a
        game's primitive, it takes the full name. Elsewhere `baker` stays a word.
        """
        word, cast = constant.value, self.book.program.cast
        if type(word) is CastId and cast is not None:
            problems: list[Problem] = []
            person = member(word, constant.span, cast, problems)
            raise_any(problems)
            return person
        if not isinstance(word, str) or word == NOBODY or word in domain or word in self.names:
            return word
        try:
            if Kind.PERSON in domain and self._has_objects and self._is_name(word, domain):
                return self.names.find(word)
            found = self.names.exactly(word) if domain & (OPEN | _PERSON) else None
        except InputError as error:
            hint = "a variable starts with a capital" if looks_like_variable(constant) else ""
            raise RuleError.at(constant.span, str(error), hint) from None
        return word if found is None else found

    def people_in(self, conditions: Sequence[Written]) -> dict[Span, Any]:
        """The constants that name people, by place. Rules can read an `@id` for themselves."""
        has_cast = self.book.program.cast is not None
        written = list(nodes(conditions))
        placed = [
            (arg, self.domains.of(call.name, place))
            for call in written
            if isinstance(call, Call)
            for place, arg in enumerate(call.args)
        ]
        scope = {arg.name: held for arg, held in placed if isinstance(arg, Var) and held != OPEN}

        def held_by(term: Term) -> Domain:
            if isinstance(term, Call):
                return self.domains.of(term.name, len(term.args))
            return scope.get(term.name, OPEN) if isinstance(term, Var) else OPEN

        for each in written:
            if isinstance(each, Comparison):
                placed += [(each.left, held_by(each.right)), (each.right, held_by(each.left))]
        return {
            arg.span: value
            for arg, held in placed
            if isinstance(arg, Const)
            and not (has_cast and type(arg.value) is CastId)
            and (value := self.meaning(arg, held)) is not arg.value
        }

    def _is_name(self, word: str, domain: Domain) -> bool:
        """Where more than people can stand, it must be in a name and no word of the rules."""
        if Kind.ANYTHING not in domain:
            return True
        return word not in self.words and bool(self.names.matching(word))

    @property
    def _has_objects(self) -> bool:
        """People who are plain words or numbers stand for themselves."""
        members = self.society.view.numbers if self.society else {}
        return any(
            not isinstance(each, str | int) for each in (*islice(members, 1), *self.objects[:1])
        )

    @contextmanager
    def _naming(self, goal: Span) -> Iterator[None]:
        people, before = self.people_in(parse_goal(goal)), self.book.constants

        def value(constant: Const) -> object:
            return people.get(constant.span, before(constant) if before else constant.value)

        self.book.constants = value
        try:
            yield
        except RuleError as error:
            problems = [reworded(each, self.book, self.domains) for each in error.problems]
            raise RuleError(*problems) from error.__cause__
        finally:
            self.book.constants = before
