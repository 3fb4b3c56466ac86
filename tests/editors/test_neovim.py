"""The manual's lines for Neovim, in a headless Neovim, against the real server."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from outside import program

ROOT = Path(__file__).parents[2]


@pytest.mark.slow
def test_findings_counts_hover_and_a_test_run(folder):
    lines = ['#include "norms.dl".', '#test "wary" {', "  expect wary(ann, bob).", "}"]
    (folder / "test_norms.dl").write_text("\n".join(lines))
    page = (ROOT / "docs/editor-setup.md").read_text(encoding="utf-8")
    start = page.partition("```lua\n")[2].partition("```")[0].replace("~/folkways", ROOT.as_posix())
    (folder / "init.lua").write_text(start, encoding="utf-8")
    environment = {
        **os.environ,
        **{f"XDG_{each}_HOME": str(folder / ".home") for each in ("CONFIG", "DATA", "STATE")},
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    }
    session = f"autocmd VimEnter * ++nested luafile {Path(__file__).with_name('session.lua')}"
    command = [program("nvim"), "--headless", "-n", "-u", "init.lua", "-c", session]
    subprocess.run(command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, timeout=300)
    seen = json.loads((folder / "seen.json").read_text(encoding="utf-8"))

    assert "problem" not in seen
    assert (seen["comment"], seen["syntax"]) == ("% %s", "prolog")
    assert seen["finding"][:2] == [8, len('odd(X) :- name(X, "😀é"), '.encode())]
    assert seen["count"] == [6, "2 answers"]
    assert "ann keeps clear of dan" in seen["hover"]
    assert seen["failure"][:2] == [2, 2] and "does not hold" in seen["failure"][2]
    assert seen["verdict"] == [1, "Run test · failed"]
    assert not seen["lenses_elsewhere"]
