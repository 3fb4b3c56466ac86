"""The runs that are done, each under a digest of all that it depends on."""

from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

import msgspec

from folkways.engine.errors import InputError
from folkways.tools import journal
from folkways.tools.experiments.runs import RUNNING, Outcome

_HEADER = {"format": "folkways experiment 1"}


class _Entry(msgspec.Struct):
    job: str
    seed: int
    outcome: Outcome


class Record:
    """A run is found again only if its rules, setting, terms and engine are the same.

    So one file can serve any number of experiments. With no `path`, nothing is kept on disk.
    """

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.outcomes: dict[tuple[str, int], Outcome] = {}
        """By the job's `digest` and the seed."""
        if path:
            journal.resume(path, _HEADER, self._read)

    def add(self, job: str, seed: int, outcome: Outcome) -> None:
        """A fault is not kept on disk, since its cause may pass, as a lack of memory does."""
        self.outcomes[job, seed] = outcome
        if self.path and not outcome.fault:
            journal.append(self.path, [_Entry(job, seed, outcome)])

    def _read(self, header: bytes, lines: list[bytes]) -> None:
        if header.decode("utf-8-sig", "replace").strip() != msgspec.json.encode(_HEADER).decode():
            raise InputError(f"{self.path}: not an experiment's record; choose another for -o")
        for line in lines:
            with suppress(msgspec.DecodeError, UnicodeDecodeError):  # That run is made again.
                entry = msgspec.json.decode(line, type=_Entry)
                self.outcomes[entry.job, entry.seed] = entry.outcome


def digest(job: bytes) -> str:
    return blake2b(job, digest_size=16, key=RUNNING.edition.encode()).hexdigest()
