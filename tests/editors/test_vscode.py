"""Packs the extension by the manual's command, and activates what the package holds."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from outside import NODE_PROJECT, program

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name == "nt", reason="uses shell scripts")]

ROOT = Path(__file__).parents[2]
PACK = "npm run --prefix editors/vscode package"
SERVES = f'exec "{sys.executable}" -c "from folkways.tools.cli import main; main()" "$@"'


@pytest.fixture(scope="module")
def extension(tmp_path_factory):
    program("npm")
    copy, unpacked = tmp_path_factory.mktemp("checkout"), tmp_path_factory.mktemp("unpacked")
    built = shutil.ignore_patterns("node_modules", "*.vsix", "LICENSE")
    shutil.copytree(ROOT / "editors", copy / "editors", ignore=built)
    shutil.copy(ROOT / "LICENSE", copy)
    assert PACK in (ROOT / "docs/editor-setup.md").read_text(encoding="utf-8")
    subprocess.run(PACK, shell=True, cwd=copy, check=True, stdin=subprocess.DEVNULL)
    with zipfile.ZipFile(copy / "editors/vscode/folkways.vsix") as package:
        package.extractall(unpacked)
    return unpacked / "extension"


@pytest.fixture
def activate(extension, tmp_path):
    def run(**scenario):
        scenario = json.dumps({"folder": str(tmp_path), **scenario})
        command = [program("node"), NODE_PROJECT / "activate.js", extension, scenario]
        environment = {**os.environ, "PATH": str(tmp_path / "on path")}
        return json.loads(subprocess.check_output(command, env=environment))

    return run


def script(path, line):
    path.parent.mkdir(parents=True)
    path.write_text(f"#!/bin/sh\n{line}\n")
    path.chmod(0o755)
    return str(path)


def test_the_package_holds_what_its_manifest_names(extension, activate):
    offered = json.loads((extension / "package.json").read_text())["contributes"]
    for named in offered["grammars"][0]["path"], offered["languages"][0]["configuration"]:
        assert json.loads((extension / named).read_text())
    assert (extension / "LICENSE.txt").read_text() == (ROOT / "LICENSE").read_text()
    assert {each["command"] for each in offered["commands"]} == set(activate()["commands"])


def test_the_program_is_the_one_named_or_the_folders_or_that_on_path(activate, tmp_path):
    on_path = script(tmp_path / "on path/folkways", SERVES)
    assert activate()["started"] == [[on_path, "lsp"]]
    own = script(tmp_path / ".venv/bin/folkways", "exit 0")
    assert activate()["started"] == [[own, "lsp"]]
    named = script(tmp_path / "my tools/fw", "exit 0")
    assert activate(settings={"program": " my tools/fw"})["started"] == [[named, "lsp"]]


def test_it_says_what_is_missing(activate, tmp_path):
    assert "folkways[lsp]" in activate()["errors"][0]
    assert "no such file" in activate(settings={"program": "nowhere"})["errors"][0]
    script(tmp_path / "venv/bin/folkways", "echo this needs pygls >&2; exit 1")
    did = activate()
    assert "this needs pygls" in did["errors"][0] and not did["started"]


def test_nothing_runs_in_a_folder_that_is_not_trusted(activate, tmp_path):
    script(tmp_path / ".venv/bin/folkways", "echo > ran")
    assert not activate(isTrusted=False)["started"] and not (tmp_path / "ran").exists()
    assert activate()["started"] and (tmp_path / "ran").exists()


def test_a_save_in_the_folder_is_kept_by_its_relative_path(activate, tmp_path):
    assert activate(picked=str(tmp_path / "saves/a.folk"))["settings"]["save"] == "saves/a.folk"
    assert activate(picked=f"{tmp_path}2/a.folk")["settings"]["save"] == f"{tmp_path}2/a.folk"
