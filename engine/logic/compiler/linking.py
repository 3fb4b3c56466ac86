"""The back end itself: makes functions of templates, and connects them to one another."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from types import CellType, FunctionType
from typing import Any

from folkways.engine.logic.compiler.bindings import Slot
from folkways.engine.logic.compiler.calls import Calls
from folkways.engine.logic.compiler.drawing import Spent
from folkways.engine.logic.compiler.functions import Unit
from folkways.engine.logic.compiler.runtime import SITES
from folkways.engine.logic.compiler.templates import (
    Gap,
    Target,
    Template,
    entry_key,
    function_key,
    objects_in,
    template_for,
    with_gaps,
)
from folkways.engine.logic.flow import Tuples
from folkways.engine.logic.limits import CONDITIONS, stack_room
from folkways.engine.logic.meter import Meter
from folkways.engine.logic.plan import Planner
from folkways.engine.logic.profile import Profile
from folkways.engine.logic.program import Program, Row, Rule

_WRITING_FRAMES = 60 * CONDITIONS
_FRAMES_TO_SPARE = 200
_CONDITIONS_PER_FRAME = 4


@dataclass(slots=True, eq=False)
class _Link:
    """A global of one function that is to hold another."""

    scope: dict[str, Any]
    name: str
    target: Target
    unit: Unit


@dataclass(slots=True)
class _Job:
    """The functions that one call adds. None is shared until all of them are built."""

    unit: Unit
    objects: Sequence[Any] = ()
    """What fills each `Gap` in the entry."""
    added: dict[Target, FunctionType] = field(default_factory=dict)
    links: list[_Link] = field(default_factory=list)


class CompiledBackend:
    """With a `profile`, the code also counts and times what it does.

    If it is `lazy`, then until `warm_up` a trusted predicate is compiled when it is first called.
    """

    def __init__(
        self,
        program: Program,
        planner: Planner,
        budget: int,
        profile: Profile | None = None,
        meter: Meter | None = None,
        *,
        lazy: bool = False,
    ) -> None:
        self._calls, self._planner = Calls(planner, folds=not profile), planner
        self._profile, self._lazy = profile, lazy and not profile
        self.meter = meter or Meter(budget)
        self._fuel = CellType(budget)
        self._functions: dict[Target, FunctionType] = {}
        self._put_off: dict[_Link, None] = {}
        longest = max((len(rule.body) for rule in program.rules), default=0)
        self._frames = program.depth * (3 + longest // _CONDITIONS_PER_FRAME)

    @cached_property
    def _tuples(self) -> Tuples:
        return Tuples(self._calls.program)

    def prepare(self, rules: Sequence[Rule], given: int) -> Callable[..., Iterable[Row]]:
        unit = Unit(self._calls, self._profile, self._tuples.variables(rules))
        job = _Job(unit, objects_in(rules))
        with stack_room(_WRITING_FRAMES), self._planner.one_task():
            key = entry_key(self._planner, rules, given) if _is_plain(unit) else None
            template = template_for(key, lambda: unit.entry(with_gaps(rules), given))
            entry = self._made(template, job)
            self._finish(job)
        if self._frames > _FRAMES_TO_SPARE:
            return partial(_with_room, self._frames, entry)
        return entry

    def warm_up(self) -> None:
        self._lazy = False
        for link in list(self._put_off):
            self._connect(link)

    def _finish(self, job: _Job) -> None:
        put_off = []
        while job.links:
            link = job.links.pop()
            function = self._functions.get(link.target) or job.added.get(link.target)
            if function is None and self._can_wait(link.target):
                link.scope[link.name] = partial(self._first_call, link)
                put_off.append(link)
            else:
                link.scope[link.name] = function or self._add(link.target, job)
        self._functions |= job.added
        self._put_off |= dict.fromkeys(put_off)

    def _can_wait(self, target: Target) -> bool:
        """The pieces of a recursion are known by identity, so nothing can stand in for one."""
        call, is_piece = target
        trusted = self._planner.trust.predicate
        return self._lazy and not is_piece and trusted(self._calls.predicate(call))

    def _first_call(self, link: _Link, *given: Any) -> Any:
        return self._connect(link)(*given)

    def _connect(self, link: _Link) -> FunctionType:
        if link.target not in self._functions:
            job = _Job(link.unit)
            with stack_room(_WRITING_FRAMES), self._planner.one_task():
                self._add(link.target, job)
                self._finish(job)
        function = link.scope[link.name] = self._functions[link.target]
        self._put_off.pop(link, None)
        return function

    def _add(self, target: Target, job: _Job) -> FunctionType:
        key = function_key(self._planner, target) if _is_plain(job.unit) else None
        job.added[target] = self._made(template_for(key, partial(job.unit.write, target)), job)
        return job.added[target]

    def _made(self, template: Template, job: _Job) -> FunctionType:
        scope: dict[str, Any] = {"Spent": Spent, "tank": self._fuel, SITES: template.sites}
        for name, value in template.constants.items():
            scope[name] = job.objects[value.number] if type(value) is Gap else value
        for name, (make, *args) in template.bound.items():
            scope[name] = make(Slot(self._calls, self.meter, scope, name), *args)
        for name, callee in template.callees.items():
            if isinstance(callee, Template):
                scope[name] = self._made(callee, job)
            else:
                job.links.append(_Link(scope, name, callee, job.unit))
        # A copy, since Python tunes a code object to the globals that it runs with.
        code = template.code.replace()
        cells = [self._fuel if name == "fuel" else self.meter.kept for name in code.co_freevars]
        return FunctionType(code, scope, closure=tuple(cells))


def _is_plain(unit: Unit) -> bool:
    """Whether its code depends on the rules that it runs, and on nothing else in the program."""
    return not (unit.profile or unit.tuples)


def _with_room(frames: int, run: Callable[..., Iterable[Row]], *given: object) -> Iterable[Row]:
    with stack_room(frames):
        return run(*given)
