"""Runs one rule test as pytest would, and gives its failure a place."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from folkways.engine.errors import FolkwaysError, unknown
from folkways.engine.logic import Bundle, Primitives, RuleError
from folkways.engine.logic.source import Span
from folkways.tools.loading import describe_failure, load_code
from folkways.tools.lsp.live.jobs import Tested, Testing
from folkways.tools.testing.expectations import Unmet
from folkways.tools.testing.files import files_beneath, setting_above
from folkways.tools.testing.parse import parse_invariant, setting_for
from folkways.tools.testing.stage import Rig, run_test
from folkways.tools.testing.suite import Suite
from folkways.worldgen.setting import find_setting

_SETTING_FILES = (".toml", ".csv", ".tsv")


def run_named(job: Testing) -> Tested:
    path, files = Path(job.path), [job.path]
    try:
        files = _files(path, job.edition)
        suite = _suite(path, job.edition)
        if (block := suite.cases.get(job.name)) is None:
            return Tested(unknown("test", job.name, suite.cases), None, files)
        code = load_code(job.primitives or None)
        objects = code.get("objects") if isinstance(code.get("objects"), dict) else None
        game = code.get("primitives") or Primitives()
        rig = Rig("compiled", game, objects or {}, watch=lambda _: None, full=False)
        if block.word == "test":
            run_test(suite, block, rig)
        else:
            from folkways.tools.testing.invariants import run_invariant

            invariant = parse_invariant(block)
            with suppress(FolkwaysError):  # The run says so, with the place.
                folder = find_setting(setting_for(invariant, path))
                files = [*files, *_beneath(folder, ".dl", *_SETTING_FILES)]
            run_invariant(invariant, path, rig)
    except Unmet as unmet:
        sections = str(unmet).split("\n\n")[1:]
        return _failed(path, unmet.span, "\n\n".join([unmet.message, *sections]), unmet, files)
    except RuleError as error:
        first = error.problems[0]
        text = "; ".join(filter(None, (first.message, first.hint)))
        return _failed(path, first.span, text, error, files)
    except Exception as error:
        text = str(error) if isinstance(error, FolkwaysError) else describe_failure(error)
        return Tested(text, None, files)
    return Tested(files=files)


@lru_cache(maxsize=1)
def _suite(path: Path, edition: int) -> Suite:
    return Suite(path)


@lru_cache(maxsize=1)
def _files(path: Path, edition: int) -> list[str]:
    """Those that the file includes, and those of its setting, such as the cast."""
    read = Bundle.read(path).paths.values()
    return [*map(str, read), *_beneath(setting_above(path), *_SETTING_FILES)]


def _beneath(folder: Path | None, *suffixes: str) -> list[str]:
    found = files_beneath(folder) if folder else ()
    return [str(each.resolve()) for each in found if each.suffix.lower() in suffixes]


def _failed(path: Path, at: Span, text: str, error: Exception, files: list[str]) -> Tested:
    """A failure in another file, such as in a shared set-up, must say where it is."""
    if at.file == str(path):
        return Tested(text, (at.start, at.end), files)
    return Tested(str(error), None, files)
