"""A society: relationships, history and norms over any hashable people, one day after another."""

import warnings
from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import TYPE_CHECKING, Any, Self, TypeVar

from folkways.engine import arguments
from folkways.engine.acts.effects import Join
from folkways.engine.acts.forecast import Forecast
from folkways.engine.acts.verdict import Outcome
from folkways.engine.acts.vocabulary import known_actions
from folkways.engine.acts.wants import Option
from folkways.engine.amounts import number, whole
from folkways.engine.arguments import File
from folkways.engine.budgets import budget_for, charged_to
from folkways.engine.checkpoints import Checkpoint, Checkpoints
from folkways.engine.chronicling import Chronicling
from folkways.engine.collector import building, collect_young
from folkways.engine.days import System
from folkways.engine.declarations import adopt_tables, follow_reload
from folkways.engine.editing import Editing
from folkways.engine.errors import InputError, unknown
from folkways.engine.facts import FactWriter
from folkways.engine.focusing import Focusing
from folkways.engine.forks import Assemble
from folkways.engine.game_code import GameCode
from folkways.engine.generics import P
from folkways.engine.locking import all_locked
from folkways.engine.logic import Primitives, Rulebook
from folkways.engine.news import Day
from folkways.engine.parts import Parts
from folkways.engine.reloading import read_again
from folkways.engine.saving import Saving
from folkways.engine.state.events import Event, Plan
from folkways.engine.state.history import Opinion
from folkways.engine.state.perception import Perception
from folkways.engine.state.read_only import StateView
from folkways.engine.subscribing import Subscribing
from folkways.engine.systems.agenda import Agenda
from folkways.engine.text.phrases import CANNOT
from folkways.engine.views.watch import Watch

if TYPE_CHECKING:
    from folkways.engine.logic import Explanation

T = TypeVar("T")


@all_locked
class Society(Editing[P], Saving, Chronicling[P], Focusing[P], Subscribing[P]):
    """Made by `create_society` or `load_society`. `P` is the type of its people."""

    def __init__(self, parts: Parts, code: GameCode, assemble: Assemble[Self]) -> None:
        Editing.__init__(self, parts)
        Saving.__init__(self, parts, code, assemble)
        Chronicling.__init__(self, parts, self._check_people)
        Focusing.__init__(self, parts, self._check_people)
        Subscribing.__init__(self, parts)
        self.view = StateView(parts.state)
        """For the tools: everything that the society remembers, read-only."""
        self.facts = FactWriter(parts, lambda name, person: self._check_people(**{name: person}))
        """Writes the rows of each `#state`."""
        adopt_tables(parts)
        parts.book.after_reload = partial(follow_reload, parts)
        self._clock = parts.clock
        self._forecast = Forecast(parts.state, parts.book)
        self._checkpoints = Checkpoints(parts)
        self._vocabulary: tuple[object, set[str]] = (None, set())
        # The engine has its own questions by now, and they need no guard.
        parts.book.guard(self._lock, self._check_given)

    @property
    def day(self) -> int:
        return self._state.day

    @property
    def paused(self) -> bool:
        """Whether a day has been begun and not finished."""
        return self._clock.position is not None

    @property
    def people(self) -> list[P]:
        """The living, players aside."""
        people = self._state.people
        living: list[Any] = people.living.copy()
        for player in people.players:
            if player not in people.gone:
                del living[
                    bisect_left(living, people.numbers[player], key=people.numbers.__getitem__)
                ]
        return living

    @property
    def players(self) -> list[P]:
        """Those who never act or die unless the game says so, in the order of becoming one."""
        return self.view.players

    @property
    def rules(self) -> Rulebook:
        return self._parts.book

    @property
    def primitives(self) -> Primitives:
        """The game's primitives. Register more on it, then `reload`."""
        return self.rules.primitives

    @property
    def actions(self) -> list[str]:
        """The actions that the rules know."""
        return sorted(known_actions(self.rules))

    def query(self, goal: str, /, *, according_to: Hashable = None, **given: Any) -> list[Any]:
        """The answers. They go by the truth, or by the events that `according_to` believes."""
        return self._ask(self.rules.query, goal, according_to, given)

    def why(self, goal: str, /, *, according_to: Hashable = None, **given: Any) -> "Explanation":
        return self._ask(self.rules.why, goal, according_to, given)

    def why_not(
        self, goal: str, /, *, according_to: Hashable = None, **given: Any
    ) -> "Explanation":
        return self._ask(self.rules.why_not, goal, according_to, given)

    def watch(self, goal: str, /, *, according_to: Hashable = None, **given: Any) -> Watch:
        """A standing query, which is brought up to date by asking only about what has changed."""
        for name, value in given.items():
            arguments.hashable(name, value)
        self._check_given(tuple(given.values()))
        if according_to is not None:
            self._check_people(according_to=according_to)
        return Watch(self._state, self.rules, goal, given, self, according_to)

    def known_events(self, person: P, events: Iterable[Event[P]] | None = None) -> list[Event[P]]:
        """Those of the `events`, or of all that are kept, which someone knows of.

        The actor of a secret is whomever they blame, and None if they do not know who did it.
        """
        self._check_people(person=person)
        kept = self._state.events.events
        listed = (
            [kept[n] for n in sorted(kept)]
            if events is None
            else arguments.several("events", events)
        )
        for each in listed:
            if not isinstance(each, Event):
                raise InputError(f"`events` must be events, as in `Day.events`, not {each!r:.80}")
        return self._state.viewpoint.ask_as(person, Perception(self._state).of_events, listed)

    def opinion(self, who: P, toward: P) -> Opinion[P]:
        """How `who` feels about `toward`, and why. It is 0 for someone never heard of."""
        self._check_people(who=who, toward=toward)
        return self.view.opinion(who, toward)

    def options(self, person: P, *, ruled_out: bool = False) -> list[Option[P]]:
        """What someone would choose among if their turn came now, the heaviest first.

        With `ruled_out`, the wants that were scaled or outweighed to nothing follow, weighing 0.
        """
        self._check_living(person=person)
        with self._parts.limited("these options"):
            return self._parts.wants.options(person, ruled_out=ruled_out)

    def preview(
        self, action: str, actor: P, target: P | None = None, /, **details: Hashable
    ) -> Outcome[P]:
        """What `act` would cause now. Changes nothing."""
        return self._foresee(self._plan(action, actor, target, details))

    def act(
        self, action: str, actor: P, target: P | None = None, /, **details: Hashable
    ) -> Outcome[P]:
        """Makes an event happen, and returns the reactions.

        During a paused day it takes effect when that day ends, and what is returned is a preview.
        Inside `supposing` it always takes effect at once.
        """
        plan = self._plan(action, actor, target, details)
        outcome = self._foresee(plan)
        if self.paused and not self._checkpoints.is_supposing:
            self._parts.apply([each for each in outcome.effects if isinstance(each, Join)])
            self._state.deferred.add(self.day, plan)
            outcome.deferred = True
        else:
            self._parts.apply(outcome.effects, outcome.left_out)
            self._parts.news.deliver()
        return outcome

    def route(self, start: P, goal: P) -> list[P] | None:
        """The best chain of introductions, both ends included; None if there is none."""
        self._check_people(start=start, goal=goal)
        with self._parts.limited("this route"):
            return self._forecast.route(start, goal)

    def vouchers(self, offender: P, enemy: P) -> list[P]:
        """Who could vouch for `offender` to `enemy`, the best regarded first."""
        self._check_people(offender=offender, enemy=enemy)
        return self._forecast.vouchers(offender, enemy)

    def tick(self, budget_ms: float | None = None) -> Day[P]:
        """Runs a day, or the rest of a paused one, and returns what has happened on it.

        With a budget it pauses before a step that is unlikely to fit. If a step raises, the day
        stays paused before that step, and the next call tries it again.
        """
        if budget_ms == float("inf"):
            budget_ms = None
        if budget_ms is not None:
            budget_ms = number("budget_ms", budget_ms)
        clock, news = self._clock, self._parts.news
        if clock.stepping or news.delivering:
            raise InputError("`tick` cannot be called from inside a tick or a subscriber")
        if beginning := not self.paused:
            self._state.focus.enforce()
            self._state.set_day(self.day + 1)
            clock.begin()
        # A day that is tried again after running out of budget gets a new one.
        if beginning or self._clock.budget is None or self._clock.budget.left <= 0:
            self._clock.budget = budget_for(
                f"day {self.day}", self.rules, len(self._state.people.living)
            )
        # A slice collects first, so that it knows how much of its budget is left.
        if budget_ms is not None:
            budget_ms -= 1000 * self._collect(whole_day=False)
        with charged_to(self.rules, self._clock.budget):
            clock.run(self, self.day, budget_ms)
        if budget_ms is None:
            self._collect(whole_day=True)
        if not self.paused:
            self._state.focus.enforce()
        self._state.trim_changes()
        return news.so_far(self.day, not self.paused, clock.seconds)

    def advance(self, days: int = 1) -> None:
        """Runs whole days. A paused day counts as the first."""
        for _ in range(whole("days", days)):
            self.tick()

    def skip_step(self) -> None:
        """Gives up a step that keeps raising: one planned event, or the rest of a system's day.

        If planned events have used up the day's budget, it gives up all those that are due.
        """
        if self._clock.position is None:
            raise InputError("no day is under way, so there is no step to skip")
        system = self._clock.systems[self._clock.position[0]]
        if isinstance(system, Agenda):
            system.drop(everything=bool(self._clock.budget and self._clock.budget.left <= 0))
        else:
            getattr(system, "give_up", lambda: None)()
            self._clock.skip()

    def checkpoint(self) -> Checkpoint:
        """Marks this moment. Until it is released, the way to undo each change is kept."""
        return self._checkpoints.take()

    def rollback(self, checkpoint: Checkpoint) -> None:
        """Undoes everything since the checkpoint, in place. It stays open; later ones go stale."""
        self._checkpoints.rollback(checkpoint)

    def release(self, checkpoint: Checkpoint) -> None:
        """Gives up the checkpoint, and keeps what has happened since."""
        self._checkpoints.release(checkpoint)

    def supposing(self) -> AbstractContextManager[Self]:
        """A `with` block whose acts and days are taken back, and reach no subscriber."""
        return self._checkpoints.supposing(self)

    def add_system(self, system: System) -> None:
        """Adds a system of the game's own to every day, after those already there."""
        self._clock.add(system)

    def reload(
        self, *, rules: Sequence[File] = (), mods: Sequence[File] = (), lose_state: bool = False
    ) -> None:
        """Reads the rule files again, or `rules` in their place; or adds `mods` to those in force.

        A fault leaves the old rules in force. History keeps the wording that it was given. Rules
        with no place for some rows of a `#state` are refused, unless you agree to `lose_state`.
        Rules that came from a save are not read again until their files are named in `mods`.
        """
        if mods and not rules:
            bundle = self.rules.bundle.with_mods(*arguments.files(mods))
            self.rules.reload(bundle=bundle, lose_state=lose_state)
        elif rules:
            self.rules.reload(
                *arguments.files(rules), *arguments.files(mods), lose_state=lose_state
            )
        else:
            for warning in read_again(self.rules, lose_state=lose_state):
                warnings.warn(warning, stacklevel=3)

    def use_language(self, *files: File) -> None:
        """Words all that a player reads by these Fluent files, the later over the earlier.

        A language such as "fr" stands for the shipped file, and no file for the original. A faulty
        message gets a warning, and is left out. The language is no part of a save.
        """
        self.rules.voice.use(files, stacklevel=3)

    def in_words(self, value: Any) -> str:
        """A word such as a good or an action, a person, or a patron's decision, for the player."""
        return self.rules.voice.term(value)

    @building()
    def warm_up(self) -> None:
        """Compiles and imports all that play needs. Call it on the loading screen."""
        self._parts.judge.learners.warm_up()
        self.rules.warm_up()
        self._parts.judge.chronicler.warm_up()
        self._parts.wants.warm_up()
        self._forecast.warm_up()
        self._parts.judge.links.about_relatives()
        self._known_actions()
        for system in self._clock.systems:
            with (
                nullcontext() if system in self._clock.added else self._parts.limited("warming up")
            ):
                getattr(system, "warm_up", lambda: None)()

    def _handles(self) -> list[Any]:
        return [*super()._handles(), self.facts]

    def _collect(self, *, whole_day: bool) -> float:
        if taken := collect_young(whole_day=whole_day):
            self._clock.seconds["collector"] = self._clock.seconds.get("collector", 0) + taken
        return taken

    def _ask(self, ask: Callable[..., T], goal: str, person: Hashable, given: dict[str, Any]) -> T:
        if person is None:
            return ask(goal, **given)
        self._check_people(according_to=person)
        return self._state.viewpoint.ask_as(person, partial(ask, goal, **given))

    def _check_given(self, values: tuple[Any, ...]) -> None:
        """Refuses values that no query here could be meant for. In a society, any will do."""

    def _plan(
        self, action: str, actor: Hashable, target: Hashable, details: dict[str, Hashable]
    ) -> Plan:
        action = arguments.text("action", action)
        details = {arguments.text("a detail's name", key): each for key, each in details.items()}
        self._check_living(actor=actor)
        if target is not None:
            self._check_people(target=target)
        for key, value in details.items():
            self._check_detail(key, value)
        if action not in self._known_actions() and action not in self.actions:
            raise InputError(unknown("action", action, self.actions))
        return Plan(action, actor, target, tuple(details.items()), by_game=True)

    def _foresee(self, plan: Plan) -> Outcome:
        with self._parts.limited("this act"):
            verdict = self._parts.judge.judge(plan)
            if (reason := verdict.prevented) is not None:
                raise InputError(self.rules.voice.say(CANNOT, action=plan.action, reason=reason))
            return self._forecast.outcome(verdict, plan.actor)

    def _known_actions(self) -> set[str]:
        if self._vocabulary[0] is not self.rules.program:
            self._vocabulary = (self.rules.program, known_actions(self.rules))
        return self._vocabulary[1]
