"""The bytes of a save: a signature, a format version, and compressed MessagePack."""

import os
import secrets
import shutil
import struct
import zlib
from contextlib import suppress
from io import BytesIO, TextIOBase
from pathlib import Path
from typing import IO, Any

import msgspec

from folkways.engine import arguments
from folkways.engine.errors import InputError, SaveError
from folkways.engine.logic.limits import DEFAULT_BUDGET
from folkways.engine.saves.faults import Damage
from folkways.engine.saves.limits import Limits
from folkways.engine.saves.migrations import decode_save
from folkways.engine.saves.records import Save
from folkways.engine.saves.values import encode_plainly

SIGNATURE = b"FOLKWAYS"
VERSION = 2

Destination = str | os.PathLike[str] | IO[bytes]
Source = Destination | bytes | bytearray | memoryview

_HEADER = struct.Struct(">8sI")
_IN_BASE64 = b"Rk9MS1dBWVMA"  # The signature, and the first byte of the version.
_CHUNK = 1 << 14  # It can unpack to a thousand times as much.


def name_of(place: Any) -> str:
    """What messages call a path, an open file or some bytes."""
    if is_base64(place):
        return "<save>"
    name = place if isinstance(place, str | os.PathLike) else getattr(place, "name", None)
    return str(name)[:300] if isinstance(name, str | os.PathLike) else "<save>"


def is_base64(place: Any) -> bool:
    """Whether this text is itself a save, in base64, and so no path."""
    return isinstance(place, str) and place.lstrip().startswith(_IN_BASE64.decode())


def pack(save: Save, name: str) -> bytes:
    """Data too repetitive for the limits is left uncompressed, so that its size pays for it."""
    try:
        data = encode_plainly(save)
    except (TypeError, UnicodeEncodeError, OverflowError) as error:
        raise SaveError(f"{name}: holds a value that cannot be saved: {error}") from None
    packed, limits = zlib.compress(data, 1), Limits()
    size = len(packed)
    if not (
        limits.may_decode(data, size)
        and limits.may_restore(save, size)
        and limits.may_compile(save.rules, size)
    ):
        packed = zlib.compress(data, 0)
    return _HEADER.pack(SIGNATURE, VERSION) + packed


def write_save(destination: Destination, data: bytes) -> None:
    """Writes at an open file's position, or else replaces the file at a path."""
    try:
        if isinstance(destination, str | os.PathLike) or not hasattr(destination, "write"):
            _replace(Path(arguments.file("path", destination)).resolve(), data)
        else:
            _binary(destination, "wb").write(data)
    except (OSError, ValueError) as error:
        if isinstance(error, InputError):
            raise
        problem = getattr(error, "strerror", None) or error
        if isinstance(error, FileNotFoundError):
            problem = f"{problem}; make its folder first"
        raise SaveError(f"{name_of(destination)}: cannot be written: {problem}") from error


def read_save(source: Source, budget: int | None = None) -> Save:
    """Gives the save in today's format. An open file that can seek is left just past it."""
    name, limits = name_of(source), Limits.of(budget)
    try:
        if is_base64(source):
            raise _still_encoded(name)
        if isinstance(source, bytes | bytearray | memoryview):
            return _read(BytesIO(source), name, limits)
        if isinstance(source, str | os.PathLike) or not hasattr(source, "read"):
            with open(arguments.file("path", source), "rb") as stream:
                return _read(stream, name, limits)
        return _read(_binary(source, "rb"), name, limits)
    except OSError as error:
        raise SaveError(f"{name}: cannot be read: {error.strerror or error}") from None
    except (zlib.error, msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Damage(error) from None


def _read(stream: IO[bytes], name: str, limits: Limits) -> Save:
    version = _version(name, stream.read(_HEADER.size))
    data, packed = _unpack(stream, name, limits)
    if not limits.may_decode(data, packed):
        raise _too_large(name, "data")
    # An array's room is set aside when its header is read, so first see that each is all there.
    msgspec.msgpack.decode(data, type=msgspec.Raw)
    save = decode_save(data, version)
    if not limits.may_restore(save, packed):
        raise _too_large(name, "data")
    if not limits.may_compile(save.rules, packed):
        raise _too_large(name, "rules")
    return save


def _still_encoded(name: str) -> SaveError:
    return SaveError(f"{name}: this save is in base64: decode it first, as with base64.b64decode")


def _too_large(name: str, what: str) -> SaveError:
    return SaveError(
        f"{name}: unpacks to more {what} than the limit for a file of its size; if you trust it, "
        f"raise the limit with a budget above the default, such as budget={10 * DEFAULT_BUDGET:_}"
    )


def _replace(file: Path, data: bytes) -> None:
    """Writes beside the file and then renames, so that the old save outlives any failure."""
    draft = file.parent / f".{file.name[:50]}.{secrets.token_hex(4)}.tmp"
    try:
        with draft.open("xb") as stream:
            if os.name == "posix":
                with suppress(OSError):  # There may be no old save, or no modes on this disk.
                    shutil.copymode(file, draft)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(draft, file)
    finally:
        if draft.exists():
            draft.unlink()


def _binary(stream: IO[bytes], mode: str) -> IO[bytes]:
    able = getattr(stream, "readable" if mode == "rb" else "writable", lambda: True)
    if isinstance(stream, TextIOBase) or getattr(stream, "closed", False) or not able():
        raise InputError(f'a save needs an open binary file, as from open(path, "{mode}")')
    return stream


def _unpack(stream: IO[bytes], name: str, limits: Limits) -> tuple[bytearray, int]:
    """The data, and the size that it was packed in."""
    unpacker, data, size = zlib.decompressobj(), bytearray(), 0
    while not unpacker.eof:
        if not (packed := stream.read(_CHUNK)):
            raise SaveError(f"{name}: the save is truncated")
        data += unpacker.decompress(packed)
        size += len(packed) - len(unpacker.unused_data)
        if not limits.may_unpack(len(data), size):
            raise _too_large(name, "data")
    if unpacker.unused_data and getattr(stream, "seekable", bool)():
        stream.seek(-len(unpacker.unused_data), os.SEEK_CUR)
    return data, size


def _version(name: str, header: bytes) -> int:
    if not header:
        raise SaveError(f"{name}: not a Folkways save: it is empty, or the file is at its end")
    if header == _IN_BASE64:
        raise _still_encoded(name)
    if not SIGNATURE.startswith(header[: len(SIGNATURE)]):
        raise SaveError(f"{name}: not a Folkways save")
    if len(header) < _HEADER.size:
        raise SaveError(f"{name}: the save is truncated")
    version: int = _HEADER.unpack(header)[1]
    if not version:
        raise SaveError(f"{name}: not a Folkways save")
    if version > VERSION:
        raise SaveError(
            f"{name}: saved by a newer Folkways, in format {version}; "
            f"this one reads up to format {VERSION}, so upgrade it"
        )
    return version
