import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from tools.conftest import folkways, write  # noqa: F401

from folkways.tools import workers
from folkways.worldgen.setting import REQUIRED_FILES, find_setting

# A bell that tolls every `period` days, from 2 up, and a cock that crows on even days by `chance`.
RULES = """\
#include <core/triggers>.
action(toll).  action(crow).
period(5).
%! the cock's chance
chance(0.5).
motto("a, b").
colour(red).  colour(blue).
tolls_today(D) :- today(D), period(N), D / N = floor(D / N).
triggers(toll, nobody, nobody) with day = D :- tolls_today(D).
triggers(crow, nobody, nobody) with day = D :-
    today(D), mod(D, 2) = 0, chance(C), #chance(C, crows, D).
"""


@pytest.fixture
def belfry(tmp_path):
    """A setting with next to no rules, which is quick to run."""
    folder = tmp_path / "belfry"
    folder.mkdir()
    for name in REQUIRED_FILES:
        shutil.copy(find_setting("village") / name, folder)
    (folder / "setting.toml").write_text("[player]\ncash = 100\n")
    (folder / "norms.dl").write_text(RULES)
    return folder


@pytest.fixture
def experiment(folkways, belfry, monkeypatch):  # noqa: F811
    """Runs the command on the belfry. Its worker is a thread, which starts sooner."""
    monkeypatch.setattr(workers, "processes", lambda count: ThreadPoolExecutor(1))

    def run(*arguments, setting="belfry", seeds="1-2", days=10):
        size = ["--people", 5, "--seeds", seeds, "--days", days]
        return folkways("experiment", setting, *size, *arguments)

    return run


@pytest.fixture
def results(experiment):
    def run(*arguments, code=0, **options):
        done = experiment(*arguments, "--json", **options)
        assert done.code == code, done.err
        return json.loads(done.out)

    return run
