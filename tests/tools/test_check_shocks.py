"""`check` finds a wrong shock before any town is made."""

import pytest

ON = " :- event(E, insult, _, _, _)."


@pytest.mark.parametrize(
    ("rules", "advice"),
    [
        ("starts(E, halted(miner), 5)" + ON, "#include <core/shocks>"),
        ("#include <core/shocks>.\nstarts(E, halted(minr), 5)" + ON, "did you mean `miner`"),
        ("#include <core/shocks>.\nstarts(E, sales_tax(food, 20), 5)" + ON, "at most 1"),
        ("#include <core/shocks>.\noutput(miner, -2).", "at least 0"),
    ],
)
def test_a_wrong_shock_is_reported(folkways, write, rules, advice):
    result = folkways("check", "--strict", write("mod.dl", "#include <core>.\n" + rules))
    assert result.code == 1
    assert advice in result.out + result.err
