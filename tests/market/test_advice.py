"""What `check` and `market` say of an economy that does not work, and whether it helps to obey."""

import re
import sys

import pytest

from folkways.engine.market import Economy
from folkways.tools.cli import main
from folkways.tools.economy.diagnosis import diagnose
from folkways.tools.economy.trial import Trial

# Ore costs 10 / 2, iron 10 + 3 * 5, and a sword 10 + 3 * 25. Households spend 10 / 3 a trader on
# each, which is 1 / 25.5 of a sword, so that part of the traders are smiths.
FORGE = """goods = ["ore", "iron", "swords"]
roles.miner.recipes = [{ makes = { ore = 2 } }]
roles.smelter.recipes = [{ needs = { ore = 3 }, makes = { iron = 1 } }]
roles.smith.recipes = [{ needs = { iron = 3 }, makes = { swords = 1 } }]
"""
RUN = ("market", "e.toml", "--agents=200", "--rounds=2000")


@pytest.fixture
def folkways(monkeypatch, capsys, tmp_path):
    """Runs the command on `text` as e.toml, and returns its exit code and what it printed."""

    def run(text, *arguments):
        (tmp_path / "e.toml").write_text(text)
        monkeypatch.setattr(sys, "argv", ["folkways", *arguments])
        with pytest.raises(SystemExit) as exit:
            main()
        return exit.value.code, capsys.readouterr().out

    monkeypatch.chdir(tmp_path)
    return run


def test_market_shows_the_solution(folkways):
    printed = folkways(FORGE, "market", "e.toml", "--rounds=10")[1]
    assert re.search(r"swords +85\.00 ", printed) and re.search(r"smith +3\.9% ", printed)


def test_market_does_not_pass_prices_that_it_has_no_costs_for(folkways):
    text = 'goods = ["ore", "iron"]\nroles.smelter.recipes = [{ needs.ore = 1, makes.iron = 1 }]'
    assert "grounded: not judged" in folkways(text, "market", "e.toml", "--rounds=50")[1]


def test_the_ceiling_is_named_with_the_cost(folkways):
    text = f"settings.price_ceiling = 40\n{FORGE}"
    assert "advice: `swords` costs 85 to make, and price_ceiling is 40" in folkways(text, *RUN)[1]
    assert "advice" not in folkways(text, *RUN, "--no-advice")[1]


@pytest.mark.slow
@pytest.mark.parametrize(
    "mistake",
    ["price_ceiling = 40", "price_floor = 8", "household_spending = 0", "solved_defaults = 0"],
)
def test_following_the_advice_gives_a_healthy_run(folkways, mistake):
    text = f"settings.{mistake}\n{FORGE}"
    printed = folkways(text, *RUN)[1]
    changes = re.findall(r"; set (\w+) = (\S+)", printed)
    assert ": no, " in printed and "it then meets every target" in printed
    assert [name for name, _ in changes] == mistake.split()[:1]
    assert ": no, " not in folkways(text, *RUN, *(f"--set={n}={v}" for n, v in changes))[1]


@pytest.mark.slow
def test_check_passes_an_economy_that_works_and_shows_its_solution(folkways):
    code, printed = folkways(FORGE, "check", "--strict", "e.toml")
    assert code == 0 and printed.endswith("all is well.\n")
    assert "ore 5.00, iron 25.00, swords 85.00" in printed and "smith 3.9%" in printed


@pytest.mark.slow
def test_check_finds_by_running_what_reading_cannot(folkways):
    text = f"{FORGE}settings.household_spending = 0.05\n"
    assert Economy.from_text(text).warnings() == []
    code, printed = folkways(text, "check", "--strict", "e.toml")
    assert code == 1 and "[unhealthy]" in printed
    (value,) = re.findall(r"e.toml:5: .*; set household_spending = (\S+)", printed)
    assert folkways(text.replace("0.05", value), "check", "--strict", "e.toml")[0] == 0


def test_check_says_when_it_could_not_run_an_economy(folkways):
    text = FORGE + 'roles.jeweller = { production = "cut", buys = ["ore"], sells = ["gems"] }'
    printed = folkways(text.replace('"swords"]', '"swords", "gems"]'), "check", "e.toml")[1]
    assert "not run, since it produces in Python" in printed


def test_a_remedy_that_was_not_tried_is_called_a_guess():
    trial = Trial(Economy.from_text(FORGE).with_settings(price_ceiling=40), 100, 500)
    diagnosis = diagnose(trial, trial.health(), most_updates=0)
    sentences = [sentence for _, sentence in diagnosis.sentences()]
    assert diagnosis.helped == [] and "set price_ceiling = 340" in sentences[0]
    assert all(sentence.endswith("(a guess, not tried)") for sentence in sentences)
