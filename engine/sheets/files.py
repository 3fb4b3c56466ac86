"""Reads a spreadsheet from the folder of the file that names it, and from nowhere else."""

import os
from pathlib import Path, PureWindowsPath

from folkways.engine.disk import is_file, unsaved_text
from folkways.engine.errors import SettingError, near_name
from folkways.engine.paths import OUT_OF_BOUNDS, is_out_of_bounds, on_disk
from folkways.engine.sheets.sheet import MAX_BYTES

_SUFFIXES = (".csv", ".tsv")

_HOW_TO_SAVE = 'save it as "CSV UTF-8" in Excel, or export it as CSV with the encoding UTF-8'


def find_sheet(folder: Path, written: str) -> Path:
    """The real path of a spreadsheet in `folder` or beneath it. Raises `SettingError` if not."""
    relative = written.strip().replace("\\", "/")
    if not relative.lower().endswith(_SUFFIXES):
        raise SettingError(f"only a .csv or .tsv file can be read; {_HOW_TO_SAVE}")
    try:
        real = Path(os.path.realpath(on_disk(folder / relative)))
    except ValueError:
        raise SettingError("this is not the name of a file") from None
    if PureWindowsPath(relative).anchor or not real.is_relative_to(os.path.realpath(folder)):
        raise SettingError(
            f"`{written}` must be in this file's folder or beneath it, and named from there"
        )
    if real.suffix.lower() not in _SUFFIXES:
        raise SettingError(f"`{written}` is a link to something other than a .csv or .tsv file")
    if not is_file(real):
        near = near_name(real.name, (each.name for each in real.parent.glob("*.[cCtT][sS][vV]")))
        hint = f"; did you mean `{near}`?" if near and near != real.name else ""
        raise SettingError(f"cannot read `{written}`: there is no such file{hint}")
    return real


def read_sheet(path: Path, shown: str) -> str:
    """The text of what `find_sheet` found, which messages call `shown`."""
    if is_out_of_bounds(path):
        raise SettingError(f"{shown}: cannot be read: {OUT_OF_BOUNDS}")
    try:
        text = unsaved_text(path)
        if (path.stat().st_size if text is None else len(text)) > MAX_BYTES:
            raise SettingError(f"{shown}: larger than the limit of {MAX_BYTES:,} bytes")
        text = path.read_text(encoding="utf-8-sig") if text is None else text
    except OSError as error:
        raise SettingError(f"{shown}: cannot be read: {error.strerror}") from None
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:  # UTF-16 with no byte-order mark decodes as UTF-8, but is full of these.
        raise SettingError(f"{shown}: not UTF-8 text; {_HOW_TO_SAVE}")
    return text
