"""Reads a spreadsheet from the folder of the file that names it, and from nowhere else."""

import os
from pathlib import Path, PureWindowsPath

from folkways.engine.errors import InputError, near_name
from folkways.engine.paths import on_disk
from folkways.engine.sheets.sheet import MAX_BYTES

SUFFIXES = (".csv", ".tsv")

_HOW_TO_SAVE = 'save it as "CSV UTF-8" in Excel, or export it as CSV with the encoding UTF-8'


def find_sheet(folder: Path, written: str) -> Path:
    """The real path of a spreadsheet in `folder` or beneath it. Raises `InputError` for others."""
    relative = written.strip().replace("\\", "/")
    if "\0" in relative or not relative.lower().endswith(SUFFIXES):
        raise InputError(f"only a .csv or .tsv file can be read; {_HOW_TO_SAVE}")
    try:
        real = Path(os.path.realpath(on_disk(folder / relative)))
    except ValueError:
        raise InputError("this is not the name of a file") from None
    if PureWindowsPath(relative).anchor or not real.is_relative_to(os.path.realpath(folder)):
        raise InputError(
            f"`{written}` must be in this file's folder or beneath it, and named from there"
        )
    if real.suffix.lower() not in SUFFIXES:
        raise InputError(f"`{written}` is a link to something other than a .csv or .tsv file")
    return real


def read_sheet(path: Path, shown: str) -> str:
    """The text of a spreadsheet, which messages call `shown`. Raises `InputError`."""
    try:
        if not path.is_file():
            beside = (each.name for each in path.parent.glob("*.[cCtT][sS][vV]"))
            near = None if path.exists() else near_name(path.name, beside)
            hint = f"; did you mean `{near}`?" if near else ""
            raise InputError(f"cannot read `{shown}`: there is no such file{hint}")
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"`{shown}` is larger than the limit of {MAX_BYTES:,} bytes")
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"cannot read `{shown}`: {error.strerror}") from None
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:  # UTF-16 with no byte-order mark decodes as UTF-8, but is full of these.
        raise InputError(f"`{shown}` is not UTF-8 text; {_HOW_TO_SAVE}")
    return text
