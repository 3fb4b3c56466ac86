"""A sweep on a cluster refuses a worker whose Folkways is missing or differs."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from folkways.engine.errors import FolkwaysError
from folkways.tools.cluster import connect
from folkways.tools.economy.workers import JUDGING

distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
WORKER = """
import asyncio, sys
{preamble}
from distributed import Worker

async def work():
    async with Worker(sys.argv[1], host="127.0.0.1", dashboard_address="127.0.0.1:0") as worker:
        await worker.finished()

asyncio.run(work())
"""
WITHOUT_FOLKWAYS = """
class Absent:
    def find_spec(name, *_):
        if name == "folkways":
            raise ModuleNotFoundError("No module named 'folkways'", name=name)
sys.meta_path.insert(0, Absent)
"""


@pytest.fixture
def cluster():
    options = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=0, processes=False, **options) as cluster:
        yield cluster


@contextmanager
def worker(cluster, fault, folder):
    if fault == "edited":
        for name in ("engine", "tools"):
            unwanted = shutil.ignore_patterns("__pycache__")
            shutil.copytree(ROOT / name, folder / "folkways" / name, ignore=unwanted)
        with (folder / "folkways/tools/economy/generator.py").open("a") as file:
            file.write("ROLES = 6\n")
    script = WORKER.format(preamble=WITHOUT_FOLKWAYS if fault == "missing" else "")
    command = [sys.executable, "-c", script, cluster.scheduler_address]
    with subprocess.Popen(command, env={**os.environ, "PYTHONPATH": str(folder)}) as process:
        try:
            cluster.wait_for_workers(1, timeout=120)
            yield
        finally:
            process.kill()


FAULTS = [("missing", "folkways is not installed"), ("edited", "its Folkways differs")]


@pytest.mark.parametrize(("fault", "message"), FAULTS)
def test_a_worker_is_refused_whenever_it_joined(cluster, tmp_path, fault, message):
    refusal = rf"tcp://127\.0\.0\.1:\d+: {message}"
    with ExitStack() as stack:
        with (
            pytest.raises(FolkwaysError, match=refusal),
            connect(cluster.scheduler_address, JUDGING) as submit,
        ):
            stack.enter_context(worker(cluster, fault, tmp_path))
            submit(1, range(5), 5, 10).result(timeout=120)
        with (
            pytest.raises(FolkwaysError, match=refusal),
            connect(cluster.scheduler_address, JUDGING),
        ):
            pass
