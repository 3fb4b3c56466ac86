"""Reads a society's rule files again, and notices edits that a loaded society cannot follow."""

from contextlib import suppress
from pathlib import Path

from folkways.engine.logic import Bundle, Rulebook
from folkways.engine.logic.source import Source
from folkways.engine.paths import is_out_of_bounds

_WIDEST = 8  # bytes that one character, or one line ending, may take on disk


def read_again(book: Rulebook, *, lose_state: bool) -> list[str]:
    """Reloads, and returns a warning if that is likely to have missed what it was called for.

    A save holds the text of its rules and no paths, so they stay as saved until they are named.
    """
    bundle, predicates = book.bundle, {*book.program.predicates}
    book.reload(lose_state=lose_state)
    idle = book.bundle == bundle and predicates == {*book.program.predicates}
    bundle = book.bundle
    stale = [
        root
        for root in dict.fromkeys(bundle.roots)
        if root not in bundle.paths and not bundle.files[root].shipped
        if _has_edits(bundle, root, if_unsure=idle)
    ]
    if not stale:
        return []
    listed = ", ".join(f'"{each}"' for each in stale)
    return [
        f"reload did not read {listed}, whose text came from a save or a string, and not from a "
        f"file; to follow the edits to a file, give its path once, as in `mods` of [{listed}]"
    ]


def _has_edits(bundle: Bundle, root: str, *, if_unsure: bool) -> bool:
    """Whether a file, or one that it includes, differs from its namesake in the working folder."""
    names = [root]
    for name in names:
        file = bundle.files.get(name)
        if file and not file.shipped:
            differs = _differs(Path(name), file.text)
            if if_unsure if differs is None else differs:
                return True
            names += [each for each in file.includes.values() if each not in names]
    return False


def _differs(path: Path, text: str) -> bool | None:
    """None if there is no such file to read."""
    with suppress(OSError, ValueError):
        if not is_out_of_bounds(path) and path.is_file():
            if path.stat().st_size > _WIDEST * (len(text) + 1):
                return True
            return Source.of(path.name, path.read_text(encoding="utf-8-sig")).text != text
    return None
