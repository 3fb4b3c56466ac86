from collections import Counter
from random import Random

import pytest

from differential.state_play import STEPS, play
from differential.state_programs import random_program

BATCH = 20


@pytest.mark.parametrize("seed", range(3))
def test_both_back_ends_and_the_model_agree(seed, tmp_path):
    assert play(seed, tmp_path)["rows"]


@pytest.mark.slow
@pytest.mark.parametrize("first", [100, 100 + BATCH])
def test_they_agree_on_many_programs(first, tmp_path):
    totals = sum((play(seed, tmp_path) for seed in range(first, first + BATCH)), Counter())
    # Agreeing that nothing ever happens would prove little.
    assert all(totals[step] for step in STEPS)
    assert totals["triggered"] > BATCH and totals["rows"] > 100 * BATCH


def test_the_programs_use_all_of_state():
    text = "".join(str(random_program(Random(seed))) for seed in range(100, 100 + 2 * BATCH))
    forms = ["starts(E", "ends(E", "adds(E", "(founding", "not #held", "#chance", " with "]
    for form in [*forms, "-> person", "-> event", "-> any", "-> number = ", "-> word = "]:
        assert form in text, form
