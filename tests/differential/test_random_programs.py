from collections import Counter
from dataclasses import replace

import pytest

from differential import functions
from differential.compare import compare, primitives
from differential.generate import random_program
from differential.model import Model
from differential.proof_check import BadStep, Checker
from folkways.engine.logic import Rulebook

BATCH = 40


@pytest.mark.slow
@pytest.mark.parametrize("first", range(0, 5 * BATCH, BATCH))
def test_every_evaluator_agrees_and_every_explanation_checks(first):
    totals = sum(map(compare, range(first, first + BATCH)), Counter())
    # Agreeing on nothing but empty answers would prove little.
    assert totals["answered"] > totals["questions"] / 3
    assert totals["misses"] > totals["questions"] / 5


def test_the_programs_use_the_whole_language():
    text = "".join(str(random_program(seed)) for seed in range(5 * BATCH))
    aggregates = ["count", "sum", "min", "max", "mean", "all", "argmin", "argmax"]
    for form in [
        "not (",
        "not p",
        " or ",
        " / ",
        " * ",
        "wrap(",
        "_",
        *map("#".__add__, aggregates),
    ]:
        assert text.count(form) >= 5, form


def test_the_programs_use_draws_and_every_built_in_function():
    text = "".join(str(random_program(seed)) for seed in range(5 * BATCH))
    for name in ("#chance", "#pick", *functions.NAMES):
        assert text.count(f"{name}(") >= 10, name


FORGERIES = {
    "no evidence": lambda step: replace(step, steps=()),
    "a false conclusion": lambda step: replace(step, args=(*step.args[:-1], 99)),
    "the wrong line": lambda step: replace(step, line=step.line + 200),
    "a circle": lambda step: replace(step, steps=(*step.steps, replace(step))),
}


@pytest.mark.parametrize("forge", FORGERIES.values(), ids=FORGERIES)
def test_the_checker_rejects_a_forged_proof(forge):
    forged = 0
    for seed in range(8):
        program = random_program(seed)
        book = Rulebook.from_text(str(program), primitives=primitives(program), seed=seed)
        checker = Checker(program, Model(program))
        for question in program.questions[:-1]:
            proof = book.why(str(question), **question.given)
            (root,) = proof.steps
            if proof and root.kind == "rule" and root.args:
                with pytest.raises(BadStep):
                    checker.check(replace(proof, steps=(forge(root),)), question)
                forged += 1
    assert forged >= 5
