"""The sizes past which rules are refused, and the stack room to handle anything below them."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import RLock

DEFAULT_BUDGET = 40_000_000
FILE_CHARACTERS = 20_000_000
TABLE_CHARACTERS = 4_000_000
TABLE_CELLS = 500_000
STATEMENT_CHARACTERS = 50_000
NESTING = 32
OPERATORS = 200
CONDITIONS = 300
ARGUMENTS = 64
STATE_ARGUMENTS = 8
DIGITS = 300
JOINED_CHARACTERS = 10_000
TUPLE_DEPTH = 6
INCLUDE_DEPTH = 64
PREDICATE_DEPTH = 2_000
RECURSIVE_ALTERNATIVES = 256
PLANNING_STEPS = 300_000
SYNTAX_ERRORS = 100
FAULTS_WITH_A_NEAR_NAME = 50


@dataclass(slots=True)
class _Stack:
    """The program's own recursion limit, and the frames that all threads now hold above it."""

    limit: int = 0
    lent: int = 0


_STACK = _Stack()
_LOCK = RLock()


@contextmanager
def stack_room(frames: int) -> Iterator[None]:
    """Let Python nest `frames` more calls, for work that follows a chain of predicates."""
    _lend(frames)
    try:
        yield
    finally:
        _lend(-frames)


def _lend(frames: int) -> None:
    # Threads share one limit and finish in any order, so each takes back only what it added.
    with _LOCK:
        if not _STACK.lent:
            _STACK.limit = sys.getrecursionlimit()
        _STACK.lent += frames
        sys.setrecursionlimit(_STACK.limit + _STACK.lent)
