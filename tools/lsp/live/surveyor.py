"""Answers the server's questions about a save, in words, whatever has gone wrong."""

from pathlib import Path

from folkways.engine.errors import FolkwaysError
from folkways.engine.logic import RuleError
from folkways.tools.loading import describe_failure, load_code
from folkways.tools.lsp.live.jobs import Counted, Counting, stamp
from folkways.tools.lsp.live.markdown import escaped
from folkways.tools.lsp.live.town import Town

_NOT_COUNTED = "not counted"


class Surveyor:
    """It opens the save again when that is rewritten, and reads a file once for each edition."""

    def __init__(self) -> None:
        self._opened: object = None
        self._town: Town | None = None
        self._trouble = ""
        self._followed: dict[str, tuple[int, str, bool]] = {}
        """By file: the edition that was read, how it stands to the save, and if it was sound."""

    def answer(self, job: Counting) -> Counted:
        if (town := self._open(job)) is None:
            title = _NOT_COUNTED if job.text else f"Cannot count answers: {self._trouble}"
            return Counted(title, escaped(f"Not counted: {self._trouble}"), self._trouble)
        standing, is_sound = self._follow(town, job)
        heading = f"{town.headline} · {standing}"
        if not job.text:
            return Counted(heading)
        try:
            report = town.report(Path(job.path), job.start, job.text)
            if report is None:
                return Counted(_NOT_COUNTED, escaped(heading))
            title = report.title if is_sound else f"{report.title} (before this edit)"
            if not job.with_details:
                return Counted(title)
            parts = f"**{escaped(title)}**", report.details, escaped(heading)
            return Counted(title, "\n\n".join(filter(None, parts)))
        except Exception as error:
            title = f"{_NOT_COUNTED}: {_plainly(error)}"
            return Counted(title, escaped(title))

    def _open(self, job: Counting) -> Town | None:
        if self._opened != (wanted := (job.save, stamp(job.save))):
            self._opened, self._town, self._followed = wanted, None, {}
            try:
                self._town = Town(Path(job.save), load_code(job.primitives or None))
            except Exception as error:
                self._trouble = _plainly(error)
        return self._town

    def _follow(self, town: Town, job: Counting) -> tuple[str, bool]:
        if self._followed.get(job.path, (None,))[0] != job.edition:
            try:
                now = town.follow(Path(job.path), [Path(each) for each in job.unsaved])
                how = f"in place of the save's {now.name}" if now.replaces else "as a mod"
                self._followed[job.path] = job.edition, f"with this file {how}", True
            except Exception as error:
                problem = f"these rules cannot be loaded: {_plainly(error)}"
                self._followed[job.path] = job.edition, problem, False
        return self._followed[job.path][1:]


def _plainly(error: Exception) -> str:
    """The first fault, in one line. One that is not Folkways' own comes from the game's code."""
    if isinstance(error, RuleError) and error.problems[0].span.source.text:
        file = error.file if error.file.startswith("<") else Path(error.file).name
        return f"{file}:{error.line}: {error.message}"
    text = str(error) if isinstance(error, FolkwaysError) else describe_failure(error)
    return text.partition("\n")[0]
