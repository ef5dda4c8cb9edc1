"""Write files so that a failure is never silent, names its file, and loses nothing."""

from __future__ import annotations

import errno
import io
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, BinaryIO


def sync(descriptor: int) -> None:
    """Make what has been written survive a power cut."""
    if sys.platform == "darwin":
        import fcntl

        # There, fsync leaves the data in the drive's cache. Some network volumes refuse this call.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def sync_folder(path: str) -> None:
    """The same for a new file's name, where the system can."""
    with suppress(OSError):
        folder = os.open(os.path.dirname(os.path.abspath(path)), os.O_RDONLY)
        try:
            sync(folder)
        finally:
            os.close(folder)


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Give a system error this file's name."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), name) from None


class _Stream(io.RawIOBase):
    def __init__(self, file: BinaryIO, name: str, seekable: bool) -> None:
        self._file = file
        self._name = name
        self._seekable = seekable
        self.is_unread = False

    def writable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return self._seekable

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        return self._file.seek(offset, whence)

    def fileno(self) -> int:
        return self._file.fileno()

    def isatty(self) -> bool:
        return self._file.isatty()

    def write(self, data: Any) -> int:
        with naming(self._name):
            try:
                count = len(data) if self.is_unread else self._file.write(data)
                self._file.flush()
            except OSError as error:
                # EINVAL is how Windows says that a pipe's reader has gone.
                is_pipe = stat.S_ISFIFO(os.fstat(self.fileno()).st_mode)
                if error.errno != errno.EPIPE and not (is_pipe and error.errno == errno.EINVAL):
                    raise
                self.is_unread = True
                count = len(data)
        return count


def whole_writer(file: BinaryIO, name: str, seekable: bool = False) -> io.BufferedWriter:
    """An unbuffered file may take only part of a write. This takes all, or raises with the name.

    Once a pipe's reader has gone, it drops what is written.
    """
    return io.BufferedWriter(_Stream(file, name, seekable))


def is_unread(file: object) -> bool:
    """Whether this is such a writer, and its reader has gone."""
    return bool(getattr(getattr(file, "raw", None), "is_unread", False))


def new_file(folder: str, prefix: str, suffix: str) -> str:
    """Make an empty, private file, and return its name.

    `tempfile` would try for hours in a folder that Windows does not let us write.
    """
    name = os.path.join(folder, prefix + os.urandom(6).hex() + suffix)
    os.close(os.open(name, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600))
    return name
