"""`folkways market` and `folkways sweep`, run as a user runs them."""

import csv
import json
import signal
import subprocess
import sys
import time
from unittest.mock import Mock

import numpy as np
import pytest
from market.economies import VILLAGE

from folkways.engine.market import Market
from folkways.tools import workers
from folkways.tools.cli import main
from folkways.tools.economy.criteria import judge_series
from folkways.tools.economy.journal import Terms
from folkways.tools.economy.workers import judge_all

SWEEP = ["sweep", "--seed", "1", "--economies", "300"]


@pytest.fixture
def folkways(monkeypatch, capsys, tmp_path):
    """Returns 0 or 2 with what was printed, or 1 with the error."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["folkways", *arguments])
        with pytest.raises(SystemExit) as exit:
            main()
        code, printed = exit.value.code, capsys.readouterr()
        return (1, code) if isinstance(code, str) else (code, printed.out + printed.err)

    monkeypatch.chdir(tmp_path)
    return run


@pytest.mark.slow
def test_market_reports_and_writes(folkways, tmp_path):
    options = "--agents 50 --rounds 230 --seed 3 --set stock_limit=15 --halt miner:50:150"
    code, printed = folkways("market", "village", *options.split(), "--csv=a.csv", "--plot=a.png")
    assert code == 0 and "alive: no, ore traded in" in printed
    market = Market(VILLAGE.with_settings(stock_limit=15), 50, 3)
    market.halt("miner", 50, 150)
    with open("a.csv", newline="") as file:
        written = [float(row["price_ore"]) for row in csv.DictReader(file)]
    assert written == pytest.approx(market.run(230).price["ore"], abs=1e-4)
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_market_takes_a_name_a_folder_or_a_file(folkways, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/economy.toml").write_text(VILLAGE.file.text)
    folkways("market", "village", "--rounds=10")  # The first ever run says that it compiles.
    runs = {folkways("market", s, "--rounds=20") for s in ("village", "mine", "mine/economy.toml")}
    assert [code for code, _ in runs] == [0]


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ("vilage", 1, "did you mean `village`?"),
        ("none.toml", 1, "no such file"),
        (".", 1, "holds no economy.toml"),
        ("village --set wag=1", 1, "did you mean `wage`?"),
        ("village --set wage=nan", 1, "`wage`"),
        ("village --set wage", 2, "stock_limit=15"),
        ("village --halt mine:1:2", 1, "did you mean `miner`?"),
        ("village --plot a.bmp", 1, "must end in"),
        ("village --csv none/a.csv", 1, "a folder that exists"),
        ("village --agents 0", 2, "--agents"),
    ],
)
def test_market_refuses(folkways, arguments, code, message):
    actual, printed = folkways("market", *arguments.split())
    assert actual == code and message in printed


def start_sweep(*arguments):
    command = [sys.executable, "-c", "from folkways.tools.cli import main; main()", *SWEEP]
    return subprocess.Popen([*command, *map(str, arguments)], stdout=subprocess.PIPE)


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    path = tmp_path_factory.mktemp("sweep") / "one.jsonl"
    with start_sweep("--workers", 1, "-o", path) as sweep:
        assert b" of 300 passed" in sweep.communicate()[0]
    return path


@pytest.mark.slow
def test_the_economies_that_pass_are_written_and_run(folkways, reference):
    entries = [json.loads(line) for line in reference.read_text().splitlines()[1:]]
    assert [entry["economy"] for entry in entries] == list(range(300))
    passed = [f"seed1-{entry['economy']:07}.toml" for entry in entries if entry["failed"] is None]
    files = sorted((reference.parent / "one-passed").iterdir())
    assert [file.name for file in files] == passed != []
    assert folkways("market", str(files[0]), "--rounds=100")[0] == 0


@pytest.mark.slow
def test_a_killed_sweep_resumes_to_the_same_file_with_more_workers(folkways, reference, tmp_path):
    path = tmp_path / "two.jsonl"
    with start_sweep("--workers", 1, "--economies", 10**6, "-o", path) as sweep:
        while sweep.poll() is None and not (path.exists() and path.stat().st_size > 1000):
            time.sleep(0.02)
        sweep.send_signal(signal.SIGKILL)
        sweep.communicate(timeout=60)  # returns only when the workers, too, have closed the pipe
    path.write_bytes(path.read_bytes()[:1000])
    code, printed = folkways(*SWEEP, "--workers=2", "-o", "two.jsonl")
    assert code == 0 and "already holds" in printed
    assert path.read_bytes() == reference.read_bytes()


@pytest.mark.slow
def test_a_cluster_gives_the_same_file(folkways, reference, tmp_path):
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=2, processes=False, **options) as cluster:
        code, _ = folkways(*SWEEP, "--scheduler", cluster.scheduler_address, "-o", "dask.jsonl")
    assert code == 0
    assert (tmp_path / "dask.jsonl").read_bytes() == reference.read_bytes()


def test_a_sweep_never_overwrites_another_file(folkways, reference, tmp_path):
    for text, message in (("my notes", "not a sweep's"), (reference.read_text(), "--seed 1")):
        (tmp_path / "taken").write_text(text)
        code, printed = folkways("sweep", "--seed=2", "-o", "taken")
        assert code == 1 and message in printed
        assert (tmp_path / "taken").read_text() == text


ROUNDS = np.arange(1000)
WAVE = 10 + 3 * np.sin(ROUNDS / 5)  # variance 4.5; changes of 0.38, with variance 0.18


@pytest.mark.parametrize(
    ("price", "volume", "verdict"),
    [
        (WAVE, 2, 0),
        (WAVE, 9 * (ROUNDS >= 200), 0),
        (WAVE, 9 * (ROUNDS >= 201), 3),
        (WAVE, 1, 4),
        (10 + 0.1 * np.sin(ROUNDS / 5), 2, 5),
        (10 + 3 * np.sin(ROUNDS), 2, 6),
        (10 + 3 * np.sin(ROUNDS / 100), 2, 6),
        (10 + 3 * np.sin(ROUNDS / 50) + 0.2 * (-1) ** ROUNDS, 2, 7),
        (np.where((ROUNDS < 300) | (ROUNDS > 700), WAVE, 10), 2, 8),
    ],
)
def test_the_criteria(price, volume, verdict):
    assert judge_series(np.tile(price, (5, 1)), np.ones((5, 1000)) * volume) == verdict


FOREIGN = """goods = ["blé", "米", "गेहूँ"]
roles."1-2".recipes = [{ makes = { "blé" = 1, "米" = 1, "गेहूँ" = 1 } }]
"""


@pytest.mark.filterwarnings("error::UserWarning")
def test_names_in_any_script_reach_a_spreadsheet_and_a_plot(folkways, tmp_path):
    (tmp_path / "far.toml").write_text(FOREIGN, encoding="utf-8")
    assert folkways("market", "far.toml", "--rounds=10", "--csv=a.csv", "--plot=a.svg")[0] == 0
    written = (tmp_path / "a.csv").read_text(encoding="utf-8")
    assert written.startswith("\ufeffround,price_blé,price_米,price_गेहूँ,")
    assert ",census_1-2," in written
    assert ">米</text>" in (tmp_path / "a.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("library", "arguments", "extra"),
    [
        ("matplotlib", "market village --plot a.png", "report"),
        ("distributed", "sweep -o a --scheduler unused", "cluster"),
    ],
)
def test_a_missing_extra_is_installed_from_the_folder(
    folkways, monkeypatch, library, arguments, extra
):
    monkeypatch.setitem(sys.modules, library, None)
    code, printed = folkways(*arguments.split())
    assert code == 1 and f'in the Folkways folder, run pip install ".[{extra}]"' in printed


def test_windows_is_given_at_most_61_processes(monkeypatch):
    pool = Mock()
    monkeypatch.setattr(workers, "ProcessPoolExecutor", pool)
    monkeypatch.setattr(workers, "sys", Mock(platform="win32"))
    list(judge_all(Terms(0, 5, 10), range(10_000), 64, None))
    assert pool.call_args.args[0] == 61
