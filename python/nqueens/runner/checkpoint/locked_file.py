"""One open, locked checkpoint file, to which whole lines are appended."""

from __future__ import annotations

import os
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from io import FileIO

from nqueens.base import files
from nqueens.errors import CheckpointError
from nqueens.runner.checkpoint import file_format, locks
from nqueens.runner.checkpoint.file_format import Header
from nqueens.runner.scheme import Piece


class LockedFile:
    """``pieces`` is what it held when it was opened. A file of an older format keeps its header."""

    def __init__(self, name: str, header: Header, tick: Callable[[], None]) -> None:
        self._name, self._path, self._header = name, os.path.abspath(name), header
        self._lease = None
        if os.path.exists(name) and not os.path.isfile(name):
            raise CheckpointError(f"the checkpoint {name} is not a regular file")
        self._file = FileIO(name, "a+")
        try:
            self._lease = locks.take(name, tick)
            self._resume()
        except BaseException:
            self.close()
            raise

    def is_intact(self, reread: bool) -> bool:
        """Whether the name still leads to this file, as it was left, and it is still ours."""
        try:
            found = os.stat(self._path)
            if not os.path.samestat(found, os.fstat(self._file.fileno())):
                return False
            if found.st_size != self._size or (self._lease and self._lease.compromise):
                return False
            if reread:
                self._file.seek(0)
                return zlib.crc32(self._file.readall()) == self._checksum
        except OSError:
            return False
        return True

    def append(self, pieces: Iterable[Piece]) -> None:
        if text := "".join(file_format.record_line(self._header, piece) for piece in pieces):
            self._write(text)

    def close(self) -> None:
        if self._lease:
            self._lease.release()
        self._file.close()

    def _resume(self) -> None:
        self._file.seek(0)
        data = self._file.read(4096)
        file_format.check_opening(data, self._name)
        data += self._file.readall()
        found = file_format.parse(data, self._name)
        if found.header is not None and not file_format.same_count(found.header, self._header):
            raise CheckpointError(f"{self._name} {_mismatch(found.header, self._header)}")
        self.pieces, self._header = found.pieces, found.header or self._header
        self._encoding = found.encoding if found.size else "utf-8"
        self._size, self._checksum = len(data), zlib.crc32(data)
        #: What they will be once a torn last line is cut off, which waits for the first write.
        self._whole = found.size, zlib.crc32(data[: found.size])
        self._lead = "" if found.ends_line else "\n"
        if found.header is None:
            self._write(file_format.header_line(self._header))
            files.sync_folder(self._name)

    def _write(self, text: str) -> None:
        """Write all of the text and sync it, or leave the file's whole lines as they were."""
        is_torn = self._size > self._whole[0]
        self._size, self._checksum = self._whole
        data = (self._lead + text).encode(self._encoding)
        try:
            if is_torn:
                self._file.truncate(self._size)
            rest = memoryview(data)
            while rest:
                rest = rest[self._file.write(rest) :]
            files.sync(self._file.fileno())
        except OSError as error:
            with suppress(OSError):
                self._file.truncate(self._size)
            message = f"cannot write the checkpoint ({error.strerror}); its records are intact"
            raise OSError(error.errno, message, self._name) from None
        self._whole = self._size + len(data), zlib.crc32(data, self._checksum)
        (self._size, self._checksum), self._lead = self._whole, ""


def _mismatch(found: Header, wanted: Header) -> str:
    """Why a file with one header cannot be resumed by a count with another."""
    if not file_format.same_count({**found, "shard": wanted["shard"]}, wanted):
        theirs, ours = file_format.describe(found), file_format.describe(wanted)
        return f"belongs to another problem ({theirs}), not this one ({ours})"
    if found["shard"] == [1, 1]:
        return "belongs to the whole of this count; resume it without --shard"
    return "belongs to shard {0}/{1} of this count; resume it with --shard {0}/{1}".format(
        *found["shard"]
    )
