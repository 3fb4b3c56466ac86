"""The questions that the engine asks the rules, and what counts as a sound answer."""

from collections.abc import Callable
from math import ceil
from numbers import Real
from typing import Any

from folkways.engine.arguments import is_unicode
from folkways.engine.domains import domains_of, kinds, of_operand
from folkways.engine.errors import FolkwaysError, InputError
from folkways.engine.logic import Rulebook, RuleError
from folkways.engine.logic.program import Atom, Program, Rule
from folkways.engine.schema import MAX_DAYS, QUESTIONS, Kind

Row = tuple[Any, ...]


class Question:
    """One of the schema's questions. It follows the rulebook through reloads.

    The positions `given` are the schema's, unless others are named. An `optional` one is for the
    rules now in force alone, so it never makes a reload fail.
    """

    __slots__ = ("_arguments", "_book", "_given", "ask", "name")

    def __init__(
        self,
        book: Rulebook,
        name: str,
        given: tuple[int, ...] | None = None,
        *,
        worded: bool = False,
        by_rule: bool = False,
        optional: bool = False,
    ) -> None:
        self.name = name
        self._book = book
        self._arguments = QUESTIONS[name].arguments
        self._given = given = QUESTIONS[name].given if given is None else given
        arity = len(self._arguments)
        prepare = book.derivations if worded else book.rows_by_rule if by_rule else book.relation
        if optional:
            prepare = book.relation_until_reload
        self.ask: Callable[..., list[Any]] = (
            book.by_case(name, arity, _actions, worded=worded)
            if self._arguments[0].kind is Kind.EVENT
            else prepare(name, given=given, arity=arity)
        )
        """Gives whole rows; if `worded`, each with its rule and the values in its sentences.

        If `by_rule`, a row comes once for each rule that gives it, behind that rule's origin.
        A question about an event takes its action and then its number.
        """

    def fault(self, row: Row, position: int, expected: str) -> FolkwaysError:
        """The error for an answer that the engine cannot apply, at the rule that gave it."""
        label = self._book.label
        message = (
            f"`{self.name}({', '.join(map(label, row))})`: argument {position + 1} "
            f"must be {expected}, not `{_shown(row[position], label)}`"
        )
        derive = self._book.derivations(self.name, given=self._given, arity=len(row))
        for found, origin, _ in derive(*[row[place] for place in self._given]):
            if [*map(label, found)] == [*map(label, row)] and origin.index >= 0:
                return RuleError.at(self._book.program.rules[origin.index].span, message)
        listed = self._book.program.predicates.get(self.name)
        if listed is not None and row in listed.facts:
            return RuleError.at(listed.facts[row], message)
        return InputError(message)

    def number(self, row: Row, position: int) -> Any:
        """A number within the range that the schema gives the argument."""
        value, argument = row[position], self._arguments[position]
        if type(value) is not int:
            if type(value) is bool or not isinstance(value, (float, Real)) or value != value:
                raise self.fault(row, position, "a number")
            if argument.least <= row[position] <= argument.most:
                value = int(float(value)) if float(value).is_integer() else float(value)
        if value < argument.least:
            raise self.fault(row, position, f"at least {argument.least:,}")
        if value > argument.most:
            raise self.fault(row, position, f"at most {argument.most:,}")
        return value

    def days(self, row: Row, position: int) -> int | None:
        """Whole days, rounded up; None for `forever`."""
        value = row[position]
        if type(value) is int and 0 <= value <= MAX_DAYS:
            return value
        if value == "forever":
            return None
        if type(value) is bool or not isinstance(value, Real) or value < 0 or not value <= MAX_DAYS:
            raise self.fault(row, position, f"`forever` or a number of days, 0 to {MAX_DAYS:,}")
        return ceil(float(value))

    def word(self, row: Row, position: int) -> str:
        value = row[position]
        if not isinstance(value, str) or not is_unicode(value):
            raise self.fault(row, position, "a name")
        return str.__str__(value)

    def largest(self, default: float) -> float:
        """For a dial such as `event_memory(90).`: the largest answer, so a mod can raise it."""
        return max((self.number(row, 0) for row in self.ask()), default=default)


class OptionalQuestions:
    """Ways of asking that the engine uses if the rules can answer them, and else does without."""

    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self._loaded: object = None
        self._known: dict[tuple[str, tuple[int, ...]], Question | None] = {}

    def get(self, name: str, given: tuple[int, ...]) -> Question | None:
        if self._loaded is not self._book.loaded:
            self._loaded, self._known = self._book.loaded, {}
        if (name, given) not in self._known:
            try:
                self._known[name, given] = Question(self._book, name, given, optional=True)
            except RuleError:
                self._known[name, given] = None
        return self._known[name, given]


def _shown(value: Any, label: Callable[[Any], str]) -> str:
    """Text that looks like a number is quoted."""
    return f'"{value}"' if isinstance(value, str) and value[-1:].isdigit() else label(value)


def _actions(program: Program, rule: Rule) -> frozenset[Any] | None:
    """The actions for which a rule about an event can hold; None if it can for any."""
    for each in rule.body:
        if isinstance(each, Atom) and each.args[:1] == rule.head[:1]:
            event = program.predicates[each.predicate]
            only_ours = (
                event.primitive and event.primitive.standard and not (event.facts or event.rules)
            )
            if event.name == "event" and only_ours:
                domain = of_operand(each.args[1], domains_of(program).scope(rule.body))
                return None if kinds(domain) else domain
    return None
