"""Puts one random program to every evaluator, and checks every explanation of its answers."""

from collections import Counter

from differential import on_clingo
from differential.generate import random_program
from differential.model import Model
from differential.programs import wrap
from differential.proof_check import Checker
from folkways.engine.logic import Bundle, Primitives, Rulebook

BACKENDS = ("compiled", "pydatalog")


def primitives(program):
    game = Primitives()
    game.function(wrap)
    for predicate in program.predicates.values():
        for marks in predicate.modes:
            game.predicate(marks, name=predicate.name)(_mode(predicate.rows, marks))
    return game


def _mode(rows, marks):
    def marked(row, mark):
        return tuple(value for value, each in zip(row, marks, strict=True) if each == mark)

    def answer(*given):
        found = [marked(row, "-") for row in rows if marked(row, "+") == given]
        if "-" not in marks:
            return bool(found)
        return [row[0] for row in found] if marks.count("-") == 1 else found

    return answer


def compare(seed):
    """Counts of what agreed. Raises AssertionError, with the program, on anything that does not."""
    program = random_program(seed)
    try:
        return check_program(program, explain_on_both=seed % 7 == 0)
    except Exception as error:
        stored = [p for p in program.predicates.values() if p.modes]
        listing = "".join(f"% {p.name} {p.modes} answers {p.rows}\n" for p in stored)
        raise AssertionError(f"seed {seed}: {error}\n{program}{listing}") from error


def check_program(program, explain_on_both):
    model = Model(program)
    expected = [model.answers(question) for question in program.questions]
    counts = Counter(programs=1, questions=len(expected), answered=sum(map(bool, expected)))
    if program.fits_clingo:
        assert on_clingo.answers(program) == expected, "clingo disagrees with the model"
        counts["clingo"] += 1
    bundle, game = Bundle.of_text(str(program)), primitives(program)
    books = {
        name: Rulebook(bundle, primitives=game, backend=name, seed=program.seed)
        for name in BACKENDS
    }
    checker = Checker(program, model)
    for question, rows in zip(program.questions, expected, strict=True):
        asked = f"{question} given {question.given}"
        for name, book in books.items():
            found = book.query(str(question), **question.given)
            found = [tuple(getattr(row, column) for column in question.free) for row in found]
            agree = len(found) == len(rows) and set(found) == rows
            assert agree, f"{name} answers {asked} with {found}, not {rows}"
        told = books["compiled"].why(str(question), **question.given)
        counts["steps"] += checker.check(told, question)
        counts["proofs" if rows else "misses"] += 1
        if explain_on_both:
            again = books["pydatalog"].why(str(question), **question.given)
            assert _wordings(again) == _wordings(told), f"the back ends explain {asked} differently"
    return counts


def _wordings(explanation):
    return explanation.text(full=True), str(explanation), explanation.tooltip()
