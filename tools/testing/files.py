"""Which files hold rule tests. pytest asks this in every project, so the engine loads late."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

_NOT_CONTENT = ("node_modules", "site-packages", "__pycache__", "build")
_A_SIGN_OF_A_TEST = re.compile(r'test|invariant|setup|expect|"\s*[{%]', re.IGNORECASE)
# Other dialects of Datalog use `.dl` too, and their files are none of our business. But a test
# whose heading is misspelt must reach the loader, which says what is wrong with it.
_A_TEST = re.compile(
    r"#(?:test|invariant|setup)\b"
    r'|(?:#[ \t]*\w+|\btest)\s*""\s*\{'
    r"|(?:^|[{.])[ \t]*expect\s+(?:not\s+|prevented\s+)?\w+\(",
    re.IGNORECASE | re.MULTILINE,
)


def is_named_as_test(path: Path) -> bool:
    return path.name.lower().startswith("test_") and path.suffix.lower() == ".dl"


def holds_tests(path: Path) -> bool:
    """Whether the file has a test, a set-up or an invariant, or an attempt at one."""
    # Without its zero bytes a UTF-16 file matches too, and so gets the loader's message.
    text = path.read_text(encoding="utf-8-sig", errors="replace").replace("\0", "")
    if not _A_SIGN_OF_A_TEST.search(text):
        return False
    from folkways.engine.logic.lexer import bare_code

    return bool(_A_TEST.search(bare_code(text)))


def why_not_run(path: Path) -> str:
    """For a file that holds tests, and is not named as a test file."""
    stem = re.sub(r"(?i)^tests?[-. ]?_?|[-_. ]?tests?$", "", path.name.partition(".")[0])
    return (
        f"pytest passes over the tests in this file: keep them in `test_{stem or 'rules'}.dl`"
        + (", or name this file on its command line" if path.suffix.lower() == ".dl" else "")
    )


def setting_above(test: Path) -> Path | None:
    """The folder of the setting that a test file is in, at any depth."""
    folders = (test.parent, *test.absolute().parents)
    return next((each for each in folders if (each / "setting.toml").is_file()), None)


def files_beneath(folder: Path) -> Iterator[Path]:
    """A designer's own files, in order: not hidden ones, nor what a tool has built or installed."""
    for here, folders, names in os.walk(folder):
        folders[:] = sorted(each for each in folders if each[0] != "." and each not in _NOT_CONTENT)
        yield from (Path(here, name) for name in sorted(names) if name[0] != ".")
