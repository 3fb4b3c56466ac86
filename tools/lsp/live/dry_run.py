"""The slow end of `check`: it runs an economy, and generates a town.

Neither can be interrupted, so they run in a process of their own, which an edit ends.
"""

from pathlib import Path
from typing import Any

from folkways.engine.errors import InputError
from folkways.tools.lint.checker import Checker
from folkways.tools.lint.findings import Finding
from folkways.tools.loading import load_code
from folkways.tools.lsp.live.child import Child
from folkways.tools.lsp.live.jobs import Trying


async def dry_run(file: Path, unsaved: dict[Path, str], primitives: str | None) -> list[Finding]:
    """What `check` finds in a TOML file only by running it. Cancelling this ends the process."""
    texts, child = {str(path): text for path, text in unsaved.items()}, Child()
    try:
        found = await child.ask(Trying(str(file), 0, texts, primitives or ""), list[dict[str, Any]])
    except InputError as error:
        return [Finding("warning", "check", f"this could not be tried: {error}", str(file))]
    finally:
        child.stop()
    return [Finding(**each) for each in found]


def found_by_dry_run(job: Trying) -> list[dict[str, Any]]:
    """The worker's side of `dry_run`."""
    code = load_code(job.primitives or None)
    read, tried = (Checker(code, trials=each).check([job.path]) for each in (False, True))
    return [each.as_json() for each in tried if each not in read]
