"""Builds one Python function: its names, loops and searches, and what they charge to the budget.

No text from a rule file enters the code: names are numbered, and every constant and primitive is
reached through the function's globals.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from math import inf
from typing import Any

from folkways.engine.logic.compiler.drawing import prepaid
from folkways.engine.logic.compiler.listing import Line, Listing
from folkways.engine.logic.compiler.registers import LOCAL
from folkways.engine.logic.compiler.runtime import Site
from folkways.engine.logic.compiler.sharing import UNSET
from folkways.engine.logic.compiler.templates import Recipe, Target, Template
from folkways.engine.logic.meter import KEPT_ROW_STEPS
from folkways.engine.logic.plan import Call

# CPython allows 20 nested blocks and 100 indents; one step may add a few more to these.
_BLOCKS = 10
_INDENTS = 50
_TALLIED_IN_A_LOOP, _TALLIED_IN_A_CALL, _TALLIED_ONCE, _TALLIED_A_STEP = 6, 24, 100, 2
_FEW_LOCALS = 100
_NEARBY_ROWS, _ROWS_WORTH_COUNTING = 50, 4


@dataclass(slots=True)
class _Loop:
    header: Line
    charge: Line
    steps: int
    values: list[str]
    keeps: bool = False
    """Whether it stores rows, and so is charged at the meter's rate for them."""
    sized: bool = False
    """Whether its rows are likely to have a length."""


@dataclass(slots=True)
class _Search:
    """A look for any one solution, which sets `flag` and leaves the loops opened since `depth`.

    With no flag, it returns from the function.
    """

    flag: str | None
    depth: int


def _charging(steps: int | str) -> str:
    return f"if (fuel := fuel - {steps}) < 0: raise Spent"


def _keeping(steps: int) -> str:
    """The steps for a row that is kept, at the meter's present rate."""
    return "kept" if steps == KEPT_ROW_STEPS else f"(kept + {steps - KEPT_ROW_STEPS})"


def pack(values: Sequence[str]) -> str:
    """One value bare, and any other number as a tuple. Every table's keys and rows are so."""
    return values[0] if len(values) == 1 else as_tuple(values)


def as_tuple(values: Sequence[str]) -> str:
    return f"({''.join(f'{value}, ' for value in values)})"


class Writer(Listing):
    """The function takes `T`, the query's tables, unless it is an entry, which makes them.

    `fuel`, the steps left in the budget, is one cell shared by all of a back end's functions.
    `tank` is that cell itself, for the helpers that charge to it.
    """

    def __init__(self, site: Site, entry: bool = False) -> None:
        super().__init__(site)
        self.parameters: list[str] = [] if entry else ["T"]
        self.numbers: dict[str, float] = {}
        """The names that hold numbers. Each has a bound on its size: `inf`, unless it is plain."""
        self.odds = 1.0
        """How many times one call of the function is likely to reach the next line."""
        self.rules = 1
        """How many rules the function is for, not counting those that they call."""
        self._entry = entry
        self._untallied = 0
        self._loops: list[_Loop] = []
        self._depths: dict[str, int] = {}
        self._searches: list[_Search] = []
        self._constants: dict[str, Any] = {}
        self._bound: dict[str, Recipe] = {}
        self._callees: dict[Target | Writer, str] = {}
        self._named: dict[object, str] = {}

    @property
    def crowded(self) -> bool:
        return len(self._loops) >= _BLOCKS or self._indent >= _INDENTS

    @property
    def runs_once(self) -> bool:
        """Whether the next line runs at most once in a query."""
        return self._entry and not self._loops

    def repeats(self, values: Iterable[str]) -> bool:
        """Whether one query may well reach the next line again with the same `values`."""
        varying = [] if self._entry else self.parameters[1:]
        return not {*varying, *(v for loop in self._loops for v in loop.values)} <= set(values)

    def local(self) -> str:
        name = f"v{len(self._depths)}"
        self._depths[name] = len(self._loops)
        return name

    def locals(self, count: int) -> list[str]:
        return [self.local() for _ in range(count)]

    def parameter(self) -> str:
        self.parameters.append(self.local())
        return self.parameters[-1]

    def constant(self, value: Any) -> str:
        """For a value that is the same in any program. The same one always has the same name."""
        name = self._global((type(value), value) if type(value) in (str, int) else id(value))
        self._constants[name] = value
        return name

    def bound(self, *recipe: Any) -> str:
        """For a value of the program's: a function of `bindings.py`, and its arguments."""
        name = self._global(recipe)
        self._bound[name] = recipe
        return name

    def _global(self, key: object) -> str:
        return self._named.setdefault(key, f"k{len(self._named)}")

    def function(self, call: Call) -> str:
        """Takes the given values, and returns a table of the others, or with none, a truth."""
        return self._callee((call, False))

    def first_piece(self, call: Call) -> str:
        return self._callee((call, True))

    def helper(self, other: "Writer") -> str:
        """For a function that only this one calls."""
        return self._callee(other)

    def _callee(self, callee: "Target | Writer") -> str:
        return self._callees.setdefault(callee, f"f{len(self._callees)}")

    def assign(self, expression: str) -> str:
        name = self.local()
        self.line(f"{name} = {expression}")
        return name

    def outlast_loops(self, values: Iterable[str]) -> bool:
        """Whether these keep their values throughout one call of the function."""
        return not any(map(self._depths.get, values))

    def shared(self, expression: str) -> str:
        """As `assign`, but it is worked out only once while the names in it keep their values."""
        return self.once(expression, LOCAL.findall(expression), expression)

    def has_shared(self, key: Hashable) -> bool:
        return self._sharing.name_of(key) is not None

    def is_sure(self, key: Hashable) -> bool:
        """Whether every way to the next line has worked out that result."""
        return self._sharing.is_sure(key)

    def once(self, key: Hashable, inputs: Iterable[str], result: str | Callable[[], str]) -> str:
        """As `shared`, for an expression, or for a function that writes lines and returns one."""
        sharing, name = self._sharing, self._sharing.name_of(key)
        if name and sharing.is_sure(key):
            return name
        depth = max((self._depths.get(each, 0) for each in inputs), default=0)
        if not name and depth == len(self._loops):
            made = len(self._depths)
            value = result if isinstance(result, str) else result()
            fresh = LOCAL.fullmatch(value) and int(value[1:]) >= made
            sharing.worked_out(key, name := value if fresh else self.assign(value))
            return name
        name = name or self.local()
        self._depths[name] = depth
        if isinstance(result, str):
            self.line(f"if {name} is {UNSET}: {name} = {result}")
        else:
            with self.block(f"if {name} is {UNSET}"):
                self.line(f"{name} = {result()}")
        sharing.worked_out(key, name)
        sharing.may_be_unset(key, self._loops[depth].header if depth < len(self._loops) else None)
        return name

    def charge(self, steps: int | str) -> None:
        self.line(_charging(steps))

    def tally(self, work: int) -> None:
        """Count a condition's work. It is charged in batches, so short loops pay nothing extra."""
        self._untallied += work
        outside = _TALLIED_ONCE if self._entry else _TALLIED_IN_A_CALL
        if self._untallied >= (_TALLIED_IN_A_LOOP if self._loops else outside):
            self.charge(self._untallied // _TALLIED_A_STEP)
            self._untallied = 0

    def store(self, table: str, row: str) -> None:
        """Add a row. Its loop is charged more, so that the budget bounds memory as well as time."""
        if self._loops and self._loops[-1].steps:
            loop = self._loops[-1]
            loop.steps = max(loop.steps, KEPT_ROW_STEPS, row.count(","))
            loop.charge.text, loop.keeps = _charging(_keeping(loop.steps)), True
        self.line(f"{table}[{row}] = None")

    def charge_for_keeping(self, values: int) -> None:
        """Charge for a row that is kept on only some turns of its loop."""
        self.charge(_keeping(max(KEPT_ROW_STEPS, values)))

    def expect_length(self) -> None:
        """Says that the innermost loop is over a collection, which can be charged all at once."""
        self._loops[-1].sized = not self._searches

    def charge_in_advance(self, paid: int = 0) -> None:
        """Charge a loop that has just opened, unless it is a queue's, for all its rows at once.

        If it lies directly within a queue's loop, it is free up to the steps `paid` for each row.
        """
        loop = self._loops[-1] if self._loops else None
        if loop is None or self._lines[-1] is not loop.charge or loop.steps != 1:
            return
        in_queue = len(self._loops) > 1 and not self._loops[-2].steps
        self._prepay(loop, "1", free=paid if in_queue else 0)

    def _prepay(self, loop: _Loop, steps: str, free: int = 0) -> None:
        rows = self.local()
        targets, _, source = loop.header.text.removesuffix(":").partition(" in ")
        loop.header.text, loop.charge.text = f"{targets} in {rows}:", "pass"
        unsized = f"{self.constant(prepaid)}({rows}, tank, {steps})"
        cost = f"len({rows})" + (f" * {steps}" if steps != "1" else "")
        long = f"len({rows}) > {free} and " if free else ""
        loop.header.before += (
            f"{rows} = {source}",
            "try:",
            f" if {long}(fuel := fuel - {cost}) < 0: raise Spent",
            f"except (TypeError, OverflowError): {rows} = {unsized}",
        )

    def reset_with(self, values: Sequence[str]) -> str | None:
        """A local that is reset to None when `values` change, if an open loop leaves them alone."""
        depth = max((self._depths.get(value, 0) for value in values), default=0)
        if depth >= len(self._loops):
            return None
        name = self.local()
        self._loops[depth].header.before += (f"{name} = None",)
        return name

    def is_free(self, usual: float) -> bool:
        """Whether a loop here over a few of the engine's rows needs no charge, as it runs once."""
        return usual <= _NEARBY_ROWS and self.runs_once

    @contextmanager
    def loop(
        self, width: int, rows: str, steps: int = 1, *, usual: float = inf
    ) -> Iterator[list[str]]:
        """Loop over packed rows, charging `steps` for each, and yield the names of their values.

        A queue is charged nothing, because its rows were charged as they joined it. Where the rows
        are the engine's own, and so have an end, there may be a `usual` number, which lets them be
        charged more cheaply.
        """
        values, self._untallied = self.locals(width), 0
        self._depths |= dict.fromkeys(values, len(self._loops) + 1)
        with self.block(f"for {pack(values)} in {rows}"):
            self.line(_charging(steps) if steps else "pass")
            self._loops.append(_Loop(self._lines[-2], self._lines[-1], steps, values))
            yield values
            loop = self._loops.pop()
        countable = _ROWS_WORTH_COUNTING <= usual <= _NEARBY_ROWS
        to_the_end = self.runs_once and not (self._searches or self.parameters)
        if self.is_free(usual):
            loop.charge.text = "pass"
        elif loop.charge.text != "pass" and (to_the_end or countable or loop.sized):
            self._prepay(loop, _keeping(loop.steps) if loop.keeps else str(loop.steps))
        search = self._searches[-1] if self._searches else None
        if search and search.flag and len(self._loops) > search.depth:
            self.line(f"if {search.flag}: break")

    @contextmanager
    def search(self) -> Iterator[str]:
        """Yield a flag that `found` sets."""
        flag = self.assign("False")
        self._searches.append(_Search(flag, len(self._loops)))
        yield flag
        self._searches.pop()

    @contextmanager
    def returning(self) -> Iterator[None]:
        """A search whose outcome is what the function returns."""
        self._searches.append(_Search(None, 0))
        yield
        self._searches.pop()
        self.line("return False")

    def unfound(self) -> list[str]:
        """The tests for whether the search is still going on."""
        search = self._searches[-1]
        return [f"not {search.flag}"] if search.flag and len(self._loops) == search.depth else []

    def found(self) -> None:
        search = self._searches[-1]
        if len(self._loops) > search.depth and self._lines[-1] is self._loops[-1].charge:
            self._lines[-1].text = "pass"  # The loop has only one turn.
        self.line(f"{search.flag} = True" if search.flag else "return True")
        if search.flag and len(self._loops) > search.depth:
            self.line("break")

    def outcome(self, write: Callable[[], None]) -> str:
        """Writes a search, and returns the expression for its outcome, to be used next."""
        start = self.size
        with self.search() as flag:
            write()
        return self._without_flag(flag, start)

    def template(self) -> Template:
        code, sites = self._code(self.parameters, reuse=len(self._depths) > _FEW_LOCALS)
        callees = {
            name: each.template() if isinstance(each, Writer) else each
            for each, name in self._callees.items()
        }
        return Template(code, self._constants, self._bound, callees, sites)
