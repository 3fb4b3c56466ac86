"""The demo tells its whole story for any seed, and the same one on both back ends."""

import re
import subprocess
import sys

import pytest


def demo(*options):
    command = [sys.executable, "-c", "from folkways.tools.cli import main; main()", "demo"]
    done = subprocess.run([*command, *options], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.slow
@pytest.mark.parametrize("seed", ["0", "1", "-5"])
def test_the_extortion_costs_the_player_trade_and_then_fades(seed):
    story = " ".join(demo("--seed", seed, "--people", "400").split())
    before, after = map(int, re.findall(r"your bid buys (\d+) bottle", story))
    assert before > after == 0
    assert "has never met you" in story
    assert "Now refusing to trade with you: nobody" not in story
    assert story.endswith(" 0")


@pytest.mark.slow
def test_both_back_ends_tell_the_same_story():
    assert demo("--people", "100") == demo("--people", "100", "--backend", "pydatalog")
