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


def layers(program):
    """The game's primitives and the standard ones. Only the latter are shared and reordered."""
    if program.seed % 3 == 0:
        return {"primitives": primitives(program)}
    game, standard = Primitives(), Primitives()
    standard.function(wrap)
    for predicate in program.predicates.values():
        name, rows = predicate.name, predicate.rows
        own = game if (program.seed + len(rows)) % 5 == 0 else standard
        for marks in predicate.modes:
            single = len({_marked(row, marks, "+") for row in rows}) == len(rows)
            own.predicate(marks, name=name, single=single)(_mode(rows, marks, single))
            if own is standard and len(rows) % 2:
                standard.expect(name, marks, 2, len(rows) % 7, lists=True)
        if own is standard and predicate.modes:
            places = [place for place, kind in enumerate(predicate.kinds) if kind == "number"]
            standard.hold_numbers(name, tuple(places))
    return {"primitives": game, "standard": standard}


def _marked(row, marks, mark):
    return tuple(value for value, each in zip(row, marks, strict=True) if each == mark)


def _mode(rows, marks, single=False):
    def answer(*given):
        found = [_marked(row, marks, "-") for row in rows if _marked(row, marks, "+") == given]
        if "-" not in marks:
            return bool(found)
        found = [row[0] for row in found] if marks.count("-") == 1 else found
        return next(iter(found), None) if single else found

    return answer


def compare(seed, explain=True):
    """Counts of what agreed. Raises AssertionError, with the program, on anything that does not."""
    program = random_program(seed)
    try:
        return check_program(program, explain, explain_on_both=seed % 7 == 0)
    except Exception as error:
        stored = [p for p in program.predicates.values() if p.modes]
        listing = "".join(f"% {p.name} {p.modes} answers {p.rows}\n" for p in stored)
        raise AssertionError(f"seed {seed}: {error}\n{program}{listing}") from error


def check_program(program, explain, explain_on_both):
    """Brute force gives the answers, unless clingo can and there is no proof to check."""
    model = Model(program) if explain or not program.fits_clingo else None
    by_clingo = on_clingo.answers(program) if program.fits_clingo else None
    expected = [model.answers(question) for question in program.questions] if model else by_clingo
    counts = Counter(programs=1, questions=len(expected), answered=sum(map(bool, expected)))
    if program.fits_clingo:
        assert by_clingo == expected, "clingo disagrees with the model"
        counts["clingo"] += 1
    bundle, given = Bundle.of_text(str(program)), layers(program)
    books = {name: Rulebook(bundle, backend=name, seed=program.seed, **given) for name in BACKENDS}
    checker = Checker(program, model) if explain else None
    for question, rows in zip(program.questions, expected, strict=True):
        asked = f"{question} given {question.given}"
        for name, book in books.items():
            found = book.query(str(question), **question.given)
            found = [tuple(getattr(row, column) for column in question.free) for row in found]
            agree = len(found) == len(rows) and set(found) == rows
            assert agree, f"{name} answers {asked} with {found}, not {rows}"
        if not explain:
            continue
        told = books["compiled"].why(str(question), **question.given)
        counts["steps"] += checker.check(told, question)
        counts["proofs" if rows else "misses"] += 1
        if explain_on_both:
            again = books["pydatalog"].why(str(question), **question.given)
            assert _wordings(again) == _wordings(told), f"the back ends explain {asked} differently"
    return counts


def _wordings(explanation):
    return explanation.text(full=True), str(explanation), explanation.tooltip()
