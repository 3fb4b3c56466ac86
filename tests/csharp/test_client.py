"""Runs the checks in Checks/, which use the client as a game would."""

import json
import os
import re
import socket
import subprocess
import sys
from pathlib import Path

import installs
import pytest

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
SOURCE = "".join(path.read_text(encoding="utf-8") for path in sorted(HERE.glob("Checks/*.cs")))
NEED_SETTING_UP = {"APortNeedsItsToken", "APortWithNoServer", "WaitsToBeKilled"}
CHECKS = re.findall(r"public static (?:async )?Task (\w+)\(\)", SOURCE)
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}


@pytest.fixture(scope="module")
def program(build):
    return [*build("Checks"), sys.executable, HERE / "mock_server.py"]


@pytest.fixture
def check(program, tmp_path):
    return lambda *words: installs.run(*program, *words, cwd=tmp_path, env=os.environ, timeout=100)


@pytest.mark.parametrize("name", [each for each in CHECKS if each not in NEED_SETTING_UP])
def test_a_check_passes(check, name):
    check(name)


def test_a_port_needs_its_token(check, tmp_path):
    serve = [sys.executable, "-c", "from folkways.tools.cli import main; main()", "serve"]
    with subprocess.Popen([*serve, "--port", "0"], cwd=tmp_path, **PIPES) as server:
        listening = json.loads(server.stdout.readline())["params"]
        check("APortNeedsItsToken", str(listening["port"]), listening["token"])


def test_a_port_with_no_server_says_so(check):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # It is held, and does not listen.
        check("APortWithNoServer", str(ours.getsockname()[1]))


def test_the_server_goes_when_the_game_is_killed(program, tmp_path):
    fcntl = pytest.importorskip("fcntl")
    with subprocess.Popen([*program, "WaitsToBeKilled"], cwd=tmp_path, **PIPES) as game:
        try:
            assert game.stdout.readline() == "ready\n"
            with open(tmp_path / "pid") as held, pytest.raises(BlockingIOError):
                fcntl.flock(held, fcntl.LOCK_EX | fcntl.LOCK_NB)
        finally:
            game.kill()
    wait_for_the_lock = "import fcntl; fcntl.flock(open('pid'), fcntl.LOCK_EX)"
    installs.run(sys.executable, "-c", wait_for_the_lock, cwd=tmp_path, timeout=60)
