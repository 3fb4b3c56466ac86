"""The questions that the engine asks the rules, and what counts as a sound answer."""

from collections.abc import Callable, Hashable
from functools import cached_property
from operator import itemgetter
from typing import Any

from folkways.engine.actions import actions_of
from folkways.engine.answers import Misfit, as_days, as_number, as_word, shown
from folkways.engine.errors import FolkwaysError, InputError
from folkways.engine.logic import Rulebook, RuleError
from folkways.engine.logic.link import APART
from folkways.engine.logic.program import Operand, Rule
from folkways.engine.logic.questions import for_case
from folkways.engine.schema import QUESTIONS, Kind

Row = tuple[Any, ...]
OfEvent = Callable[[int], list[Any]]
"""Answers one question about events of one action, given the event's number."""

Hint = Callable[[Operand], str]
"""Says what to do about a misfit, given what stands in its place in the head of the rule."""

_AFTER_ORIGIN = itemgetter(slice(1, None))


class Question:
    """One of the schema's questions. It follows the rulebook through reloads.

    The positions `given` are the schema's, unless others are named. An `optional` one is for the
    rules now in force alone, so it never makes a reload fail. Where the schema names `minds`, each
    answer goes by the beliefs of those whom it names there. One that is asked `by_rule` can keep to
    `only` some of its rules.
    """

    def __init__(
        self,
        book: Rulebook,
        name: str,
        given: tuple[int, ...] | None = None,
        *,
        worded: bool = False,
        by_rule: bool = False,
        only: Callable[[Rule], bool] | None = None,
        optional: bool = False,
    ) -> None:
        self.name = name
        self.key = name = name + APART * bool(QUESTIONS[name].module)
        """The name by which a rulebook finds it. A module's question is never a user's own."""
        self._book = book
        self._defined: tuple[object, bool] = (None, False)
        self._arguments = QUESTIONS[self.name].arguments
        self._given = given = QUESTIONS[self.name].given if given is None else given
        arity = len(self._arguments)
        self.ask_plainly: Callable[..., list[Any]]
        """As `ask`, from whatever viewpoint the caller has set."""
        if self._arguments[0].kind is Kind.EVENT and given == (0,):
            self.ask_plainly = book.by_case(name, arity, actions_of, worded=worded)
        elif optional:
            self.ask_plainly = book.relation_until_reload(name, given, arity)
        else:
            self.ask_plainly = book.question(
                name, given, arity, worded=worded, by_rule=by_rule, only=only
            )
        self._viewpoint, self._minds = book.host.viewpoint, QUESTIONS[self.name].minds
        self._worded = worded
        self._row_of = itemgetter(0) if worded else _AFTER_ORIGIN if by_rule else tuple
        self.ask: Callable[..., list[Any]] = self._ask_in_minds if self._minds else self.ask_plainly
        """Gives whole rows; if `worded`, each with its rule and the values in its sentences.

        If `by_rule`, a row comes once for each rule that gives it, behind that rule's origin.
        A question about an event alone takes its action and then its number.
        """

    def for_action(self, action: str, *, shaped: bool = True) -> OfEvent | None:
        """As `ask`, until the rules change. None if no rule can match the action.

        Unless `shaped`, it gives any collection or None, in which a row may come twice. A worded
        answer is then flat: its origin, its row, and its sentences' values.
        """
        ask, viewpoint = for_case(self.ask_plainly, action, shaped=shaped), self._viewpoint
        if ask is None or not self._minds:
            return ask
        row_of = _AFTER_ORIGIN if self._worded and not shaped else self._row_of

        def in_minds(number: int) -> list[Any]:
            if not (viewpoint.secrets or viewpoint.recorded):  # `matters`, without the call.
                return ask(number)
            common, own = viewpoint.ask_everyone(ask, number)
            return self._by_own_beliefs(common, own, row_of) if own else common

        return in_minds

    def ask_of(self, person: Hashable, action: str, event: int) -> list[Any]:
        """The answers about an event that name this person as a mind, by their beliefs alone."""
        ask_as = self._viewpoint.ask_as
        return [
            each for ask in self.by_mind for each in ask_as(person, ask, action, (event, person))
        ]

    @cached_property
    def by_mind(self) -> list[Callable[..., list[Any]]]:
        """With each mind given in turn, so that one person's answer costs nothing for the rest."""
        return [
            self._book.by_case(
                self.key, len(self._arguments), actions_of, (0, place), worded=self._worded
            )
            for place in self._minds
        ]

    def _ask_in_minds(self, *given: Any) -> list[Any]:
        viewpoint, ask = self._viewpoint, self.ask_plainly
        if not (viewpoint.secrets or viewpoint.recorded):  # `matters`, without the call.
            return ask(*given)
        if self._minds[0] in self._given:
            return viewpoint.ask_as(given[self._given.index(self._minds[0])], ask, *given)
        common, own = viewpoint.ask_everyone(ask, *given)
        return self._by_own_beliefs(common, own, self._row_of) if own else common

    def _by_own_beliefs(
        self, common: list[Any], own: dict[Hashable, list[Any]], row_of: Callable[[Any], Row]
    ) -> list[Any]:
        """The answers to which each of their minds agrees. Most people's are the `common` ones."""
        first, *others = self._minds
        found = [each for each in common or () if row_of(each)[first] not in own]
        for person, answers in own.items():
            found += [each for each in answers or () if row_of(each)[first] == person]
        for place in others:
            found = [each for each in found if each in (own.get(row_of(each)[place], common) or ())]
        return found

    def fault(
        self, row: Row, position: int, expected: str, hint: Hint | None = None
    ) -> FolkwaysError:
        """The error for an answer that the engine cannot apply, at the rule that gave it."""
        label = self._book.label
        message = (
            f"`{self.name}({', '.join(map(label, row))})`: argument {position + 1} "
            f"must be {expected}, not `{shown(row[position], label)}`"
        )
        derive = self._book.derivations(self.key, given=self._given, arity=len(row))
        given, mind = [row[place] for place in self._given], self._minds[:1]
        for found, origin, _ in self._viewpoint.ask_as(
            row[mind[0]] if mind else None, derive, *given
        ):
            if [*map(label, found)] == [*map(label, row)] and origin.index >= 0:
                rule = self._book.program.rules[origin.index]
                return RuleError.at(rule.span, message, hint(rule.head[position]) if hint else "")
        listed = self._book.program.predicates.get(self.name)
        if listed is not None and row in listed.facts:
            return RuleError.at(listed.facts[row], message)
        return InputError(message)

    def number(self, row: Row, position: int) -> Any:
        """A number within the range that the schema gives the argument."""
        argument = self._arguments[position]
        try:
            return as_number(row[position], argument.least, argument.most)
        except Misfit as misfit:
            raise self.fault(row, position, str(misfit)) from None

    def days(self, row: Row, position: int) -> int | None:
        try:
            return as_days(row[position])
        except Misfit as misfit:
            raise self.fault(row, position, str(misfit)) from None

    def word(self, row: Row, position: int) -> str:
        try:
            return as_word(row[position])
        except Misfit:
            raise self.fault(row, position, "a name") from None

    @property
    def defined(self) -> bool:
        """Whether the rules in force can give it any answer."""
        program = self._book.program
        if self._defined[0] is not program:
            self._defined = (program, self._book.defines(self.key, len(self._arguments)))
        return self._defined[1]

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
