"""What the budget counts, and the running total of it."""

import sys
import threading

import pytest

from folkways.engine.logic import Primitives, RuleError
from folkways.engine.logic.limits import stack_room


def counting(size):
    game = Primitives()
    game.predicate("-", name="n")(lambda: range(size))
    return game


def test_spent_adds_up_every_query_across_reloads_and_profiles(book_of):
    book = book_of("", primitives=counting(100))
    ask = book.prepare("n(X)")
    assert book.spent == 0
    ask()
    once = book.spent
    assert once >= 100
    book.reload(source="other.")
    ask()
    assert book.spent == 2 * once
    with book.profile():
        ask()
    assert book.spent >= 2 * once + 100


def test_spent_is_in_the_units_of_the_budget(book_of):
    book = book_of("", primitives=counting(100))
    book.query("n(X)")
    assert book_of("", primitives=counting(100), budget=book.spent).query("n(X)")
    short = book_of("", primitives=counting(100), budget=book.spent - 1)
    with pytest.raises(RuleError, match="budget"):
        short.query("n(X)")
    assert short.spent == book.spent


def test_spent_includes_the_queries_that_a_primitive_makes(book_of):
    game = counting(1000)
    game.function(lambda: len(book.query("n(X)")), name="size")
    book = book_of("", primitives=game)
    book.query("n(X)")
    once = book.spent
    book.query("N = size()")
    assert 2 * once <= book.spent < 3 * once


def test_a_thread_keeps_its_stack_room_when_an_earlier_one_finishes():
    limit, entered, leave = sys.getrecursionlimit(), threading.Event(), threading.Event()

    def earlier():
        with stack_room(100):
            entered.set()
            leave.wait()

    thread = threading.Thread(target=earlier)
    thread.start()
    entered.wait()
    with stack_room(5000):
        leave.set()
        thread.join()
        assert sys.getrecursionlimit() == limit + 5000
    assert sys.getrecursionlimit() == limit
