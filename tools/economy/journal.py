"""A sweep's record: a JSON line of its terms, then one for each economy judged, in order."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from folkways.engine.errors import InputError
from folkways.tools import journal
from folkways.tools.economy.criteria import CRITERIA, PASSED
from folkways.tools.economy.generator import as_judged, random_roles


class Terms(msgspec.Struct, frozen=True, tag="folkways sweep 1", tag_field="format"):
    """All that a verdict depends on."""

    seed: int
    agents: int
    rounds: int


class _Entry(msgspec.Struct):
    economy: int
    failed: int | None


class Journal:
    """`verdicts[n]` is economy n's. The economies that pass are written to `folder`."""

    def __init__(self, path: Path, terms: Terms) -> None:
        self.path, self.terms = path, terms
        self.folder = path.parent / f"{path.stem}-passed"
        self.verdicts = journal.resume(path, terms, self._read_all)
        self._write_passes(0, self.verdicts)

    def add(self, verdicts: Sequence[int]) -> None:
        first = len(self.verdicts)
        self._write_passes(first, verdicts)
        entries = [_Entry(n, verdict or None) for n, verdict in enumerate(verdicts, first)]
        journal.append(self.path, entries)
        self.verdicts += verdicts

    def economy_path(self, number: int) -> Path:
        return self.folder / f"seed{self.terms.seed}-{number:07}.toml"

    def _read_all(self, header: bytes, lines: list[bytes]) -> list[int]:
        self._check_terms(header)
        return [self._read(line, number) for number, line in enumerate(lines)]

    def _check_terms(self, line: bytes) -> None:
        try:
            found = msgspec.json.decode(line, type=Terms)
        except msgspec.DecodeError:
            raise InputError(f"{self.path}: not a sweep's file; choose another for -o") from None
        if found != self.terms:
            raise InputError(
                f"{self.path}: holds a sweep with --seed {found.seed} --agents {found.agents} "
                f"--rounds {found.rounds}; give those to go on with it, or another file for -o"
            )

    def _read(self, line: bytes, number: int) -> int:
        try:
            entry = msgspec.json.decode(line, type=_Entry)
            if entry.economy == number and (entry.failed is None or entry.failed in CRITERIA):
                return entry.failed or PASSED
        except msgspec.DecodeError:
            pass
        raise InputError(
            f"{self.path}:{number + 2}: not the verdict on economy {number}; "
            "delete this line and those after it to go on"
        )

    def _write_passes(self, first: int, verdicts: Sequence[int]) -> None:
        """Writes those that are missing. One that is there may have been edited, and is kept."""
        terms = self.terms
        for number, verdict in enumerate(verdicts, first):
            if verdict == PASSED and not (path := self.economy_path(number)).exists():
                options = f"--agents {terms.agents} --rounds {terms.rounds} --seed {terms.seed}"
                note = f"# Random economy {number}, which passed with {options}\n\n"
                self.folder.mkdir(exist_ok=True)
                draft = path.with_suffix(".part")
                draft.write_text(note + as_judged(random_roles(terms.seed, number)), "utf-8")
                draft.replace(path)
