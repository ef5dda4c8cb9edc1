"""One open, locked checkpoint file, to which whole lines are appended."""

from __future__ import annotations

import os
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from io import FileIO
from typing import NamedTuple

from nqueens.base import files
from nqueens.errors import CheckpointError
from nqueens.runner.checkpoint import file_format, locks
from nqueens.runner.checkpoint.file_format import Header
from nqueens.runner.scheme import Piece


class _Prefix(NamedTuple):
    """The length and the checksum of a file's first bytes."""

    size: int
    checksum: int

    def extended(self, data: bytes) -> _Prefix:
        return _Prefix(self.size + len(data), zlib.crc32(data, self.checksum))


_NOTHING = _Prefix(0, 0)


class LockedFile:
    """``pieces`` is what it held when it was opened. A file of an older format keeps its header."""

    def __init__(self, name: str, header: Header, tick: Callable[[], None]) -> None:
        self._name = name
        self._path = os.path.abspath(name)
        self._header = header
        self._lock = None
        if os.path.exists(name) and not os.path.isfile(name):
            raise CheckpointError(f"the checkpoint {name} is not a regular file")
        self._file = FileIO(name, "a+")
        try:
            self._lock = locks.take(name, tick)
            self._resume()
        except BaseException:
            self.close()
            raise

    def is_intact(self, reread: bool) -> bool:
        """Whether the name still leads to this file, as it was left, and it is still ours."""
        if self._lock and not self._lock.is_held():
            return False
        try:
            found = os.stat(self._path)
            is_same_file = os.path.samestat(found, os.fstat(self._file.fileno()))
            if not is_same_file or found.st_size != self._on_disk.size:
                return False
            if reread:
                self._file.seek(0)
                return _NOTHING.extended(self._file.readall()) == self._on_disk
        except OSError:
            return False
        return True

    def append(self, pieces: Iterable[Piece]) -> None:
        text = "".join(file_format.record_line(self._header, piece) for piece in pieces)
        if text:
            self._write(text)

    def close(self) -> None:
        if self._lock:
            self._lock.release()
        self._file.close()

    def _resume(self) -> None:
        self._file.seek(0)
        data = file_format.read_bytes(self._file, self._name)
        found = file_format.parse(data, self._name)
        if found.header is not None and not file_format.same_count(found.header, self._header):
            raise CheckpointError(f"{self._name} {_difference(found.header, self._header)}")
        self.pieces = found.pieces
        self._header = found.header or self._header
        self._encoding = found.encoding if found.size else "utf-8"
        self._on_disk = _NOTHING.extended(data)
        #: What is left once a torn last line is cut off, which waits for the first write.
        self._sound = _NOTHING.extended(data[: found.size])
        self._ends_line = found.ends_line
        if found.header is None:
            self._write(file_format.header_line(self._header))
            files.sync_folder(self._name)

    def _write(self, text: str) -> None:
        """Write all of the text and sync it, or leave the file's whole lines as they were."""
        is_torn = self._on_disk != self._sound
        self._on_disk = self._sound
        if not self._ends_line:
            text = "\n" + text
        data = text.encode(self._encoding)
        try:
            if is_torn:
                self._file.truncate(self._sound.size)
            rest = memoryview(data)
            while rest:
                rest = rest[self._file.write(rest) :]
            files.sync(self._file.fileno())
        except OSError as error:
            with suppress(OSError):
                self._file.truncate(self._sound.size)
            message = f"cannot write the checkpoint ({error.strerror}); its records are intact"
            raise OSError(error.errno, message, self._name) from None
        self._sound = self._sound.extended(data)
        self._on_disk = self._sound
        self._ends_line = True


def _difference(found: Header, wanted: Header) -> str:
    """Why a file with one header cannot be resumed by a count with another."""
    if file_format.same_count({**found, "shard": wanted["shard"]}, wanted):
        number, parts = found["shard"]
        if parts == 1:
            return "belongs to the whole of this count; resume it without --shard"
        shard = f"{number}/{parts}"
        return f"belongs to shard {shard} of this count; resume it with --shard {shard}"
    theirs = file_format.describe(found)
    ours = file_format.describe(wanted)
    if theirs == ours:
        return (
            "numbers this count's units in another way; resume it without --method, "
            "or move it to another folder to begin again"
        )
    return f"belongs to another problem ({theirs}), not this one ({ours})"
