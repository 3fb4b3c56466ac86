"""The public face of the rules: load them, ask them, reload them."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from threading import RLock
from types import FunctionType
from typing import TYPE_CHECKING, Any, TypedDict, TypeVar, Unpack, overload

from folkways.engine import arguments
from folkways.engine.errors import InputError, near_name, unknown
from folkways.engine.locking import Lock, locked
from folkways.engine.logic import questions
from folkways.engine.logic.backend import Backend, Loaded
from folkways.engine.logic.bundle import Bundle, PathLike
from folkways.engine.logic.cases import (
    Cases,
    Openings,
    case_parts,
    effect_parts,
    effect_rules,
    story_parts,
    story_rules,
)
from folkways.engine.logic.check import check, check_goal
from folkways.engine.logic.compiler import CompiledBackend
from folkways.engine.logic.errors import GOAL, RuleError, host_failure
from folkways.engine.logic.footprint import Use, footprint
from folkways.engine.logic.handouts import CanWait, Handouts, Maker
from folkways.engine.logic.ids import Cast, Ids
from folkways.engine.logic.limits import DEFAULT_BUDGET
from folkways.engine.logic.link import APART, shipped_key
from folkways.engine.logic.meter import Meter
from folkways.engine.logic.plan import Planner
from folkways.engine.logic.primitives import Primitive, Primitives
from folkways.engine.logic.profile import Profile
from folkways.engine.logic.program import Goal, Predicate, Program, Row, Rule
from folkways.engine.logic.questions import Answer, Origin
from folkways.engine.logic.row_classes import row_class_parts
from folkways.engine.logic.source import Source, Span, whole
from folkways.engine.logic.states import Host
from folkways.engine.logic.syntax import Const, Fact

if TYPE_CHECKING:
    from folkways.engine.logic.explain import Explanation
from folkways.engine.text.voice import Voice

R = TypeVar("R")

BACKENDS = ("compiled", "pydatalog")
_GOALS_REMEMBERED = 512


@dataclass(slots=True)
class _Asked:
    goal: Goal
    answer: Answer | None = None


class Options(TypedDict, total=False):
    """The keyword arguments of `Rulebook`."""

    primitives: Primitives | None
    standard: Primitives | None
    backend: str
    budget: int | None
    seed: int
    standalone: bool
    given: Iterable[Fact]
    host: Host | None


class Rulebook:
    """Rules over live objects. Each query sees the objects as they are now.

    The game's `primitives` lie over the `standard` ones that an engine supplies. `budget` is the
    work that one query may do. For rule tests, `given` adds facts to any predicate, and with
    `standalone` a `#primitive` that nobody supplies answers from its facts alone. `seed` decides
    each `#chance` and `#pick`, unless there is a `host`, which has its own.

    A primitive may query the rulebook that called it. Threads must take turns with a prepared
    query, unless the rulebook is a society's.
    """

    def __init__(
        self,
        bundle: Bundle,
        *,
        primitives: Primitives | None = None,
        standard: Primitives | None = None,
        backend: str = "compiled",
        budget: int | None = None,
        seed: int = 0,
        standalone: bool = False,
        given: Iterable[Fact] = (),
        host: Host | None = None,
    ) -> None:
        if not isinstance(bundle, Bundle):
            raise InputError("read rules with Rulebook.load(path) or Rulebook.from_text(source)")
        if backend not in BACKENDS:
            raise InputError(unknown("back end", backend, BACKENDS))
        if budget is not None and not (isinstance(budget, int | float) and 1 <= budget < 2**62):
            raise InputError(f"budget must be a positive number of steps, not {budget!r}")
        if not isinstance(primitives, Primitives | None):
            raise InputError(f"primitives= takes a Primitives, not a {type(primitives).__name__}")
        self.primitives = primitives or Primitives()
        self.standard = standard or Primitives()
        self.backend = backend
        self.budget = int(budget or DEFAULT_BUDGET)
        self.constants: Callable[[Const], object] | None = None
        """If set, gives the value that each constant in a goal stands for."""
        self.cast: Cast | None = None
        """If set, tells the ids of people from other numbers and words."""
        self.meter = Meter(self.budget)
        self.host = host or Host(seed=arguments.seed(seed))
        """For the engine: who keeps the rows of each `#state`, and who the cast are."""
        game = self.primitives
        self.voice = Voice(self.label, self.host.seed, game.pronouns, game.given_name)
        """For the engine: words each sentence for the player."""
        self.after_reload: Callable[[Bundle, bool], None] | None = None
        """For the engine: takes the old bundle and `lose_state`, and raises to undo a reload."""
        self._standalone = standalone
        self._given = tuple(given)
        self._profile: Profile | None = None
        self._handouts = Handouts()
        self._lock: Lock = RLock()
        self._vet: Callable[[Row], None] | None = None
        self._withheld: type | None = None
        self._intercept: Callable[[Loaded], Loaded] = lambda loaded: loaded
        self.compile_later = False
        """For the engine: while set, what is handed out is compiled when it is first called."""
        self._remembered: dict[tuple[str | Span, ...], _Asked] = {}
        self.loaded = self._load(bundle, self._given)
        """For the engine: the rules in force with their back end, until the next reload."""
        self.bundle = bundle

    @classmethod
    def load(cls, *paths: PathLike, **options: Unpack[Options]) -> "Rulebook":
        """One program from these files, in order. A path such as "<core>" is a shipped file."""
        return cls(Bundle.read(*paths), **options)

    @classmethod
    def from_text(
        cls, source: str, name: str = "<rules>", **options: Unpack[Options]
    ) -> "Rulebook":
        return cls(Bundle.of_text(source, name), **options)

    @property
    def program(self) -> Program:
        return self.loaded.program

    @property
    def planner(self) -> Planner:
        return self.loaded.planner

    @property
    def ids(self) -> Ids:
        memo = self.loaded.memo
        if ("ids", self.cast) not in memo:
            memo["ids", self.cast] = Ids(self.program, self.primitives.label, self.cast, self.voice)
        ids: Ids = memo["ids", self.cast]
        return ids

    @property
    def spent(self) -> int:
        """The steps that all finished queries have used, as `budget` counts them. It only rises."""
        return self.meter.spent

    @property
    def paths(self) -> tuple[Path, ...]:
        """The files on disk that the rules were read from."""
        return tuple(self.bundle.paths.values())

    @locked
    def reload(
        self,
        *paths: PathLike,
        source: str | None = None,
        bundle: Bundle | None = None,
        given: Iterable[Fact] | None = None,
        lose_state: bool = False,
    ) -> None:
        """Read the same files again, or take other `paths`, `source` text or a `bundle` instead.

        Prepared queries follow. If the new rules are broken, or cannot answer a prepared query
        that is still in use, this raises RuleError and the old rules stay in force. `given`
        replaces the given facts. In a society, rules with no place for some rows of a `#state` are
        refused too, unless you agree to `lose_state`.
        """
        if bundle is None:
            bundle = Bundle.read(*paths) if paths or source is not None else self.bundle.reread()
        if source is not None:
            bundle = bundle.with_text(source)
        facts = self._given if given is None else tuple(given)
        revert, old = self.snapshot(), self.bundle
        self._switch(self._load(bundle, facts))
        self.bundle, self._given = bundle, facts
        try:
            if self.after_reload:
                self.after_reload(old, lose_state)
        except BaseException:
            revert()
            raise

    @locked
    def query(self, goal: str | Span, /, **given: Any) -> list[Any]:
        """The distinct answers, as named tuples of the goal's free variables."""
        asked = self._recall(goal, given)
        if asked.answer is None:
            answer = questions.by_keyword(asked.goal.given, asked.goal.rule.span)
            questions.point(answer, questions.goal_parts(self.loaded, asked.goal))
            asked.answer = answer
        return asked.answer(*self._values(goal, given))

    @overload
    def prepare(
        self, goal: str | Span, given: Sequence[str] = (), *, row: type[R]
    ) -> Callable[..., list[R]]: ...
    @overload
    def prepare(
        self, goal: str | Span, given: Sequence[str] = (), *, row: None = None
    ) -> Answer: ...

    @locked
    def prepare(
        self, goal: str | Span, given: Sequence[str] = (), *, row: type | None = None
    ) -> Answer:
        """Compile a query now, for a hot loop. Call the result with the variables named `given`.

        `row` is a class for the answers, such as a NamedTuple or a dataclass. It has a field for
        each free variable, in any order: `DaysLeft` may be `days_left`.
        """
        names = [given] if isinstance(given, str) else list(dict.fromkeys(given))
        checked = self._goal(self.program, goal, names)
        parts = questions.goal_parts if row is None else partial(row_class_parts, row=row)
        return self._hand_out(
            questions.by_keyword(checked.given, checked.rule.span),
            lambda loaded: parts(loaded, self._goal(loaded.program, goal, names)),
        )

    @locked
    def why(self, goal: str | Span, /, **given: Any) -> "Explanation":
        """A proof of the goal, as data and as text."""
        from folkways.engine.logic.explain import why

        return why(self.loaded, self._recall(goal, given).goal, self._values(goal, given), self.ids)

    @locked
    def why_not(self, goal: str | Span, /, **given: Any) -> "Explanation":
        """The nearest misses, with the values that stopped them."""
        from folkways.engine.logic.explain import why_not

        return why_not(
            self.loaded, self._recall(goal, given).goal, self._values(goal, given), self.ids
        )

    def defines(self, name: str, arity: int | None = None) -> bool:
        """Whether any fact, rule or primitive can make this predicate hold."""
        predicate = find_predicate(self.program, name, arity)
        return bool(predicate and (predicate.facts or predicate.rules or predicate.primitive))

    @locked
    def relation(
        self, name: str, given: Sequence[int] = (), arity: int | None = None
    ) -> Callable[..., list[Row]]:
        """A function from the values at positions `given` to the predicate's whole rows.

        With an `arity`, a predicate that is not defined has no rows; without, it is an error.
        """
        places = tuple(given)
        return self._hand_out(
            questions.by_position(len(places)),
            lambda loaded: questions.relation_parts(
                loaded, _asked(loaded, name, places, arity), places
            ),
        )

    @locked
    def derivations(
        self, name: str, given: Sequence[int] = (), arity: int | None = None
    ) -> Callable[..., list[tuple[Row, Origin, Row]]]:
        """As `relation`, but each row comes with its rule and the values for its sentences."""
        places = tuple(given)
        return self._hand_out(
            questions.by_position(len(places)),
            lambda loaded: questions.derivation_parts(
                loaded, _asked(loaded, name, places, arity), places
            ),
        )

    def relation_until_reload(self, name: str, given: Sequence[int], arity: int) -> Answer:
        """For the engine: as `relation`, but it keeps to the rules that are now in force."""
        function, loaded, places = questions.by_position(len(given)), self.loaded, tuple(given)
        predicate = _asked(loaded, name, places, arity)
        questions.point(function, questions.relation_parts(loaded, predicate, places))
        return function

    def question(
        self,
        name: str,
        given: tuple[int, ...],
        arity: int,
        *,
        worded: bool,
        by_rule: bool,
        only: Callable[[Rule], bool] | None = None,
    ) -> Answer:
        """For the engine: as `relation`, or `derivations`, in a mode that shipped rules answer.

        If `by_rule`, each row comes once for each rule, behind its `Origin`, and `only` may
        choose among the rules.
        """
        parts = partial(questions.derivation_parts, worded=worded, only=only)
        make = parts if worded or by_rule else questions.relation_parts
        return self._hand_out(
            questions.by_position(len(given)),
            lambda loaded: make(loaded, _asked(loaded, name, given, arity), given),
            partial(_is_trusted, name, arity),
        )

    def by_case(
        self, name: str, arity: int, cases: Cases, given: tuple[int, ...] = (0,), *, worded: bool
    ) -> Answer:
        """For the engine: as `relation` or `derivations`, of a case and the first argument.

        With several places `given`, their values come as one tuple.
        While a profile is being taken, every rule is run, so that each is counted.
        """
        return self._hand_out(
            questions.by_case(),
            lambda loaded: case_parts(
                loaded,
                _asked(loaded, name, given, arity),
                None if self._profile else cases,
                given,
                worded=worded,
            ),
            partial(_is_trusted, name, arity),
        )

    def effects(self, cases: Cases) -> Answer:
        """For the engine: a function of a case and an event, which gives every effect's rows."""
        return self._hand_out(
            questions.by_case(),
            lambda loaded: effect_parts(loaded, None if self._profile else cases),
            lambda loaded: loaded.planner.trust.rules(effect_rules(loaded)),
        )

    def stories(self, openings: Openings) -> Answer:
        """For the engine: a function of a case and an event, which gives every story's rows."""
        return self._hand_out(
            questions.by_case(),
            lambda loaded: story_parts(loaded, openings),
            lambda loaded: loaded.planner.trust.rules(story_rules(loaded)),
        )

    def footprint(self, name: str, arity: int | None = None) -> tuple[Use, ...]:
        """Every way in which the predicate can read a primitive."""
        predicate = _asked(self.loaded, name, (), arity)
        return footprint(self.program, questions.asking(predicate, ())) if predicate else ()

    def goal(self, goal: str | Span, given: dict[str, Any]) -> Goal:
        """For the engine: the goal of a query, checked against the rules in force."""
        return self._recall(goal, given).goal

    def guard(self, lock: Lock, vet: Callable[[Row], None]) -> None:
        """For the engine: later queries hold its `lock`, and show `vet` their given values."""
        self._lock, self._vet = lock, vet

    def withhold(self, kind: type) -> None:
        """For the engine: the game's primitives have no rows for values of a type, unasked."""
        self._withheld = kind
        self.reload(bundle=self.bundle)

    def intercept(self, change: Callable[[Loaded], Loaded]) -> None:
        """For the tools: runs what `change` makes of the rules, now and after each reload."""
        self._intercept = change
        self._switch(change(self.loaded))

    def snapshot(self) -> Callable[[], None]:
        """For the engine: returns the function that brings back the rules now in force."""
        return partial(self._revert, self.planner, self.bundle, self._given)

    @locked
    def warm_up(self) -> None:
        """For the engine: compiles whatever was left until it would be needed."""
        self.loaded.backend.warm_up()
        self._handouts.compile_now()
        while self.loaded.put_off:
            self.loaded.put_off.pop()()

    def with_primitives(self, change: Callable[[Primitive], Primitive]) -> Loaded:
        """For the engine: the rules in force, over primitives that `change` has altered."""
        predicates = {
            key: replace(each, primitive=change(each.primitive)) if each.primitive else each
            for key, each in self.program.predicates.items()
        }
        planner = Planner(replace(self.program, predicates=predicates), self._standalone)
        return Loaded(planner.program, planner, self._backend(planner), self.budget)

    def label(self, value: Any, *, person: bool = False) -> str:
        """A value as it reads in a sentence. A plain one is taken for an id only with `person`."""
        return (self.ids.of_person(value) if person else None) or self.program.values.label(value)

    def use_language(self, *files: PathLike) -> None:
        """Words sentences by these Fluent files, the later over the earlier; with none, as written.

        A language such as "fr" stands for the shipped file. A faulty message gets a warning, and
        is left out.
        """
        self.voice.use(files, stacklevel=2)

    @contextmanager
    def profile(self) -> Iterator[Profile]:
        """Count and time every query in the block, on the compiled back end."""
        with self._lock:
            outer, self._profile = self._profile, Profile(self.program)
            try:
                self._switch(replace(self.loaded, backend=self._backend(self.planner), memo={}))
                yield self._profile
            finally:
                self._profile = outer
                self._switch(replace(self.loaded, backend=self._backend(self.planner), memo={}))

    def _load(self, bundle: Bundle, given: Iterable[Fact]) -> Loaded:
        game = self.primitives.withholding(self._withheld) if self._withheld else self.primitives
        program = check(bundle, game, self.standard, given, self.host)
        planner = Planner(program, self._standalone, is_vetted=self.host.is_vetted)
        backend = self._backend(planner, lazy=True)
        return self._intercept(Loaded(program, planner, backend, self.budget))

    def _backend(self, planner: Planner, *, lazy: bool = False) -> Backend:
        if self._profile:
            self._profile.follow(planner.program)
        elif self.backend == "pydatalog":
            from folkways.engine.logic.reference import ReferenceBackend

            return ReferenceBackend(planner.program, planner, self.meter)
        return CompiledBackend(
            planner.program, planner, self.budget, self._profile, self.meter, lazy=lazy
        )

    def _switch(self, loaded: Loaded, *, forced: bool = False) -> None:
        self._handouts.switch(loaded, forced=forced)
        self.loaded = loaded
        self._remembered = {}

    def _revert(self, planner: Planner, bundle: Bundle, given: tuple[Fact, ...]) -> None:
        if planner is not self.planner:
            loaded = Loaded(planner.program, planner, self._backend(planner), self.budget)
            self._switch(loaded, forced=True)
            self.bundle, self._given = bundle, given

    def _hand_out(
        self, function: FunctionType, maker: Maker, can_wait: CanWait | None = None
    ) -> FunctionType:
        if can_wait is None:
            maker = partial(_in_full, maker)
        elif self.host.is_vetted:
            can_wait = _always
        if self._vet:
            maker = partial(_guarded, maker, self._lock, self._vet)
        self._handouts.add(function, maker, can_wait, self.loaded, later=self.compile_later)
        return function

    def _values(self, goal: str | Span, given: dict[str, Any]) -> Row:
        values = tuple(given.values())
        try:
            hash(values)
        except TypeError as error:
            raise host_failure(_goal_span(goal), GOAL, None, error) from error
        if self._vet:
            self._vet(values)
        return values

    def _recall(self, goal: str | Span, given: dict[str, Any]) -> _Asked:
        key = goal, *given
        if self.constants or not isinstance(goal, str):
            return _Asked(self._goal(self.program, goal, list(given)))
        if key not in self._remembered:
            if len(self._remembered) >= _GOALS_REMEMBERED:
                del self._remembered[next(iter(self._remembered))]
            self._remembered[key] = _Asked(self._goal(self.program, goal, list(given)))
        return self._remembered[key]

    def _goal(self, program: Program, goal: str | Span, given: Sequence[str]) -> Goal:
        names = [unicodedata.normalize("NFC", name) for name in given]
        return check_goal(program, _goal_span(goal), names, self.constants)


def _goal_span(goal: str | Span) -> Span:
    if isinstance(goal, Span):
        return goal
    if not isinstance(goal, str):
        raise RuleError.at(whole("<goal>"), f"a goal is text, not a {type(goal).__name__}")
    source = Source.of("<goal>", goal)
    return Span(source, 0, len(source.text))


def _in_full(maker: Maker, loaded: Loaded) -> dict[str, Any]:
    """What a game prepares for a hot loop leaves nothing to be compiled inside it."""
    loaded.backend.warm_up()
    return maker(loaded)


def _guarded(
    maker: Maker, lock: Lock, vet: Callable[[Row], None], loaded: Loaded
) -> dict[str, Any]:
    parts = maker(loaded)
    ask = parts["run"]

    def run(*values: Any) -> Any:
        with lock:
            vet(values)
            return ask(*values)

    return {**parts, "run": run}


def find_predicate(program: Program, name: str, arity: int | None) -> Predicate | None:
    """The user's own predicate of that name and arity, or else the shipped one.

    A name that ends in `@shipped` finds only the shipped one.
    """
    plain = name.removesuffix(APART)
    for key in (name, shipped_key(plain, program.predicates)):
        predicate = program.predicates.get(key)
        if predicate and arity in (None, predicate.arity) and (plain == name or predicate.shipped):
            return predicate
    return None


def _always(_: Loaded) -> bool:
    return True


def _is_trusted(name: str, arity: int, loaded: Loaded) -> bool:
    return loaded.planner.trust.predicate(find_predicate(loaded.program, name, arity))


def _asked(
    loaded: Loaded, name: str, given: tuple[int, ...], arity: int | None
) -> Predicate | None:
    predicate = find_predicate(loaded.program, name, arity)
    if predicate is None and arity is None:
        near = near_name(name, [each.name for each in loaded.program.predicates.values()])
        hint = f"did you mean `{near}`?" if near else ""
        raise RuleError.at(whole("<question>", name), f"unknown predicate `{name}`", hint)
    if predicate and not all(0 <= place < predicate.arity for place in given):
        raise InputError(
            f"given={given} does not fit `{name}/{predicate.arity}`; positions start at 0"
        )
    return predicate
