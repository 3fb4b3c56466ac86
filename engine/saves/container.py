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
from folkways.engine.saves.migrations import migrate
from folkways.engine.saves.records import Save

SIGNATURE = b"FOLKWAYS"
VERSION = 2
MAX_UNPACKED = 2**31

Destination = str | os.PathLike[str] | IO[bytes]
Source = Destination | bytes | bytearray | memoryview

_HEADER = struct.Struct(">8sI")
_CHUNK = 1 << 16


def name_of(place: Any) -> str:
    """What messages call a path, an open file or some bytes."""
    name = place if isinstance(place, str | os.PathLike) else getattr(place, "name", None)
    return str(name) if isinstance(name, str | os.PathLike) else "<save>"


def pack(save: Save, name: str) -> bytes:
    try:
        return _HEADER.pack(SIGNATURE, VERSION) + zlib.compress(msgspec.msgpack.encode(save), 1)
    except (UnicodeEncodeError, OverflowError) as error:
        raise SaveError(f"{name}: holds a value that cannot be saved: {error}") from None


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
        raise SaveError(f"{name_of(destination)}: cannot be written: {problem}") from error


def read_save(source: Source) -> Save:
    """Gives the save in today's format. An open file that can seek is left just past it."""
    name = name_of(source)
    try:
        if isinstance(source, bytes | bytearray | memoryview):
            version, data = _unpack(BytesIO(source), name)
        elif isinstance(source, str | os.PathLike) or not hasattr(source, "read"):
            with open(arguments.file("path", source), "rb") as stream:
                version, data = _unpack(stream, name)
        else:
            version, data = _unpack(_binary(source, "rb"), name)
        return migrate(msgspec.msgpack.decode(data, type=Save), version)
    except OSError as error:
        raise SaveError(f"{name}: cannot be read: {error.strerror or error}") from None
    except (zlib.error, msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise SaveError(f"{name}: the save is damaged: {error}") from None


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
    if isinstance(stream, TextIOBase) or getattr(stream, "closed", False):
        raise InputError(f'a save needs an open binary file, as from open(path, "{mode}")')
    return stream


def _unpack(stream: IO[bytes], name: str) -> tuple[int, bytearray]:
    version = _version(name, stream.read(_HEADER.size))
    unpacker, data = zlib.decompressobj(), bytearray()
    while not unpacker.eof:
        if not (packed := stream.read(_CHUNK)):
            raise SaveError(f"{name}: the save is truncated")
        data += unpacker.decompress(packed)
        if len(data) > MAX_UNPACKED:
            raise SaveError(f"{name}: unpacks to more than the limit of {MAX_UNPACKED:,} bytes")
    if unpacker.unused_data and getattr(stream, "seekable", bool)():
        stream.seek(-len(unpacker.unused_data), os.SEEK_CUR)
    return version, data


def _version(name: str, header: bytes) -> int:
    if not header or not SIGNATURE.startswith(header[: len(SIGNATURE)]):
        raise SaveError(f"{name}: not a Folkways save")
    if len(header) < _HEADER.size:
        raise SaveError(f"{name}: the save is truncated")
    version: int = _HEADER.unpack(header)[1]
    if version > VERSION:
        raise SaveError(
            f"{name}: saved by a newer Folkways, in format {version}; "
            f"this one reads up to format {VERSION}, so upgrade it"
        )
    return version
