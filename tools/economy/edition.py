"""Tells whether two machines would give a sweep the same verdicts."""

from hashlib import blake2b
from pathlib import Path

from folkways.engine import amounts, market, settings, streams
from folkways.engine.errors import FolkwaysError
from folkways.tools.economy import criteria, generator


class OtherEdition(FolkwaysError):
    """A worker was asked for verdicts by a Folkways other than its own."""


def _digest() -> str:
    """Of the source that decides a verdict. The version number stays the same between commits."""
    files = sorted(Path(market.__file__).parent.rglob("*.py"), key=Path.as_posix)
    files += [
        Path(str(each.__file__)) for each in (amounts, settings, streams, criteria, generator)
    ]
    # Read as text, so that a checkout with Windows line ends is the same edition.
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    return blake2b(source.encode(), digest_size=8).hexdigest()


EDITION = _digest()


def judge_as(edition: str, seed: int, numbers: range, agents: int, rounds: int) -> list[int]:
    """The verdicts on a batch. Raises `OtherEdition` unless this machine's edition is `edition`."""
    if edition != EDITION:
        raise OtherEdition
    return criteria.judge_batch(seed, numbers, agents, rounds)
