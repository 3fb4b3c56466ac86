"""Runs are kept through a kill, reused only while they are true, and alike wherever they ran."""

import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

ASKED = ["--vary=chance=0.2,0.7", "--count=crow", "--json"]
COMMAND = [sys.executable, "-c", "from folkways.tools.cli import main; main()", "experiment"]
GAME = """
from folkways.engine import Primitives
import tuning
primitives = Primitives()
@primitives.function
def height(_):
    return tuning.HEIGHT
"""


def test_a_record_cut_anywhere_resumes(experiment):
    whole, record = experiment(*ASKED, "-o", "record").out, Path("record")
    data = record.read_bytes()
    for cut, kept in [(5, 0), (len(data) - 1, 3), (len(data) - 20, 3), (len(data), 4)]:
        record.write_bytes(data[:cut])
        done = experiment(*ASKED, "-o", "record")
        assert (done.out, record.read_bytes()) == (whole, data)
        assert done.err == (f"Took {kept} runs from record.\n" if kept else "")


@pytest.mark.slow
def test_runs_are_reused_only_while_they_are_true(experiment, belfry):
    def reused(*arguments, **options):
        done = experiment("--count=crow", "-o", "record", *arguments, **{"seeds": "1", **options})
        assert done.code == 0, done.err
        return "Took 1 run" in done.err

    assert not reused()
    assert reused("--count=toll", seeds="1-2")
    assert not reused(days=9) and not reused("--people=6") and not reused(seeds="3")
    assert not reused("--measure=n=period(N)") and not reused("--measure=n=chance(N)")
    for name, old, new in [("norms.dl", "period(5)", "period(6)"), ("people.toml", "68", "69")]:
        (belfry / name).write_text((belfry / name).read_text().replace(old, new))
        assert not reused() and reused()


def test_another_experiment_leaves_the_runs_of_one_that_was_stopped(experiment, write, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    first, second = ([*ASKED, "--rules", write(f"{name}.dl", f"{name}(1).")] for name in "ab")
    with monkeypatch.context() as patch:
        patch.setattr("folkways.tools.experiments.study.compared", interrupt)
        assert experiment(*first).code == 130
    assert experiment(*second).code == 0
    assert "Took 4 runs" in experiment(*first).err


def test_another_file_is_not_taken_for_a_record(experiment, write):
    done = experiment(*ASKED, "-o", write("notes.txt", "mine"))
    assert done.code == 1 and "not an experiment's record" in done.err
    assert Path("notes.txt").read_text() == "mine"


@pytest.mark.slow
def test_an_edit_to_the_games_code_is_noticed(write, belfry, tmp_path):
    write("game.py", GAME)
    write("height.dl", "#primitive height(+, -).")
    asked = "belfry --people=5 --days=0 --seeds=1 --rules=height.dl --primitives=game:primitives"
    for height in (7, 12):
        write("tuning.py", f"HEIGHT = {height}")
        command = [*COMMAND, *asked.split(), "--measure=h=H=height(1)", "--json", "-o", "record"]
        found = json.loads(subprocess.check_output(command, cwd=tmp_path))
        assert found["variants"][0]["runs"][0]["values"] == {"h": height}


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="sends signals")
@pytest.mark.parametrize("stop", ["SIGKILL", "SIGINT", "SIGTERM"])
def test_the_same_command_goes_on_after_a_stop(experiment, stop):
    size = ["belfry", "--people=5", "--seeds=1-6", "--days=50", "--workers=2"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, *size, *ASKED], **pipes) as process:
        while not any(path.read_bytes().count(b"\n") > 1 for path in Path().glob(".exp*")):
            assert process.poll() is None
            time.sleep(0.01)
        process.send_signal(getattr(signal, stop))
        _, said = process.communicate(timeout=60)  # only once the workers, too, close the pipes
    assert process.returncode == {"SIGINT": 130, "SIGTERM": 143, "SIGKILL": -9}[stop]
    assert stop == "SIGKILL" or said.endswith("Stopped. Run the same command to go on.\n")
    resumed, afresh = (experiment(*ASKED, seeds="1-6", days=50) for _ in range(2))
    assert "Took" in resumed.err and not afresh.err and resumed.out == afresh.out


@pytest.mark.slow
def test_a_cluster_that_lacks_the_files_gives_the_same(experiment, belfry, monkeypatch):
    distributed = pytest.importorskip("distributed")
    from folkways.tools.experiments import runner

    here = experiment(*ASKED).out
    monkeypatch.setattr(runner, "prepare_workers", lambda _: belfry.rename("gone"))
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 2}
    with distributed.LocalCluster(n_workers=1, **options) as cluster:
        there = experiment(*ASKED, "--scheduler", cluster.scheduler_address)
    assert there.out == here and not belfry.exists()
