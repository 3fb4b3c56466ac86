"""Runs every snippet in the README and the docs, page by page, as a reader would.

A block whose first line is a comment holding a file name is saved under that name. Python blocks
run in order in one process. In a console block, each `$` line is run. The lines shown under a
command, or in a text block straight after a Python block, must be among what it prints, in order.
"""

import os
import re
import subprocess
import sys
import tomllib
from functools import cache
from itertools import count
from pathlib import Path

import pytest

from folkways.engine.logic.parse import parse_file
from folkways.engine.logic.source import Source
from folkways.tools.testing.files import files_beneath

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FOLDERS = "benchmarks clients editors engine examples predicates rules tools worldgen"
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"[%#] *([\w./-]+\.(?:dl|toml|py|lp|csv|ftl))\s*\n")
DONE = "\0done"

# Reads a repr of one block's source a line, and marks the end of each block's output.
INTERPRETER = f"""
import ast, sys
sys.path.insert(0, "")
for line in sys.stdin:
    exec(compile(ast.literal_eval(line), "<snippet>", "exec"), globals())
    print({DONE!r}, flush=True)
"""


def assert_shows(expected, printed):
    rest = " ".join(printed.split())
    for line in expected.splitlines():
        for piece in filter(None, (" ".join(part.split()) for part in line.split("..."))):
            assert piece in rest, f"the page shows {piece!r}, but it printed:\n{printed}"
            rest = rest.partition(piece)[2]


def run_console(block, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {**os.environ, "PATH": path, "COLUMNS": "100"}
    for session in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, _, shown = session.partition("\n")
        if command.startswith("cd ") and "&&" not in command:
            folder = folder / command.split()[1]
            continue
        done = subprocess.run(
            command,
            shell=True,
            cwd=folder,
            env=environment,
            text=True,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        status = re.search(r"# exits (\d)$", command)
        assert done.returncode == (int(status[1]) if status else 0), f"{command}\n{done.stdout}"
        assert_shows(shown, done.stdout)
    return folder


def run_python(block, interpreter):
    print(repr(block), file=interpreter.stdin, flush=True)
    printed = ""
    for line in interpreter.stdout:
        if DONE in line:
            return printed + line.partition(DONE)[0]
        printed += line
    pytest.fail(f"this snippet failed:\n{block}\n{printed}")


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_snippets_run(page, tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    command = [sys.executable, "-c", INTERPRETER]
    with subprocess.Popen(command, cwd=tmp_path, text=True, **pipes) as interpreter:
        printed, folder = None, tmp_path
        for language, block in BLOCK.findall(page.read_text(encoding="utf-8")):
            if named := FILE_NAME.match(block):
                (tmp_path / named[1]).parent.mkdir(parents=True, exist_ok=True)
                (tmp_path / named[1]).write_text(block, encoding="utf-8")
            if language == "text" and printed is not None:
                assert_shows(block, printed)
            printed = run_python(block, interpreter) if language == "python" else None
            if language == "console":
                folder = run_console(block, folder)
            elif language == "toml":
                tomllib.loads(block)
            elif language == "prolog":
                assert not parse_file(Source(page.name, block))[1], block


@cache
def anchors(page):
    """As GitHub makes them: a heading in small letters, with `-` for spaces and no punctuation."""
    found = set()
    for heading in re.findall(r"(?m)^#+ +(.+)", BLOCK.sub("", page.read_text(encoding="utf-8"))):
        words = re.sub(r"\]\([^)]*\)|[^\w -]", "", heading.strip().lower()).replace(" ", "-")
        found.add(next(e for n in count() if (e := f"{words}-{n}" if n else words) not in found))
    return found


def leads_somewhere(link, page):
    name, _, anchor = link.partition("#")
    file = page.parent / name if name else page
    return file.exists() and (not anchor or anchor in anchors(file))


def files_of_the_project(*endings):
    found = (each for name in FOLDERS.split() for each in files_beneath(ROOT / name))
    return [each for each in found if each.suffix in endings]


@pytest.mark.parametrize(
    "page", [*PAGES, *files_of_the_project(".md")], ids=lambda page: str(page.relative_to(ROOT))
)
def test_the_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    links = re.findall(r"\]\((?!https?:)([^)\s]+)", prose)
    assert [link for link in links if not leads_somewhere(link, page)] == []


def test_a_link_needs_its_heading_too(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# A game's `#state`\n## Limits\n## Limits\n```python\n# comment\n```\n")
    assert anchors(page) == {"a-games-state", "limits", "limits-1"}
    assert leads_somewhere("page.md#limits", page) and not leads_somewhere("#comment", page)


def test_the_pages_that_code_and_messages_name_exist():
    files = [*PAGES, *files_of_the_project(".py", ".dl", ".toml", ".ftl", ".cs", ".txt", ".md")]
    named = [
        (str(file.relative_to(ROOT)), link)
        for file in files
        for link in re.findall(r"\bdocs/[\w-]+\.md(?:#[\w-]+)?", file.read_text(encoding="utf-8"))
    ]
    assert len(named) > len(PAGES)
    assert [each for each in named if not leads_somewhere(each[1], PAGES[0])] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
