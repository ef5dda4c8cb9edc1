"""Write files so that a failure is never silent, names its file, and loses nothing."""

from __future__ import annotations

import errno
import io
import os
import shutil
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


class _Named(io.RawIOBase):
    def __init__(self, file: BinaryIO, name: str) -> None:
        self._file, self._name = file, name

    def writable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return self._file.seekable()

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        return self._file.seek(offset, whence)

    def fileno(self) -> int:
        return self._file.fileno()

    def isatty(self) -> bool:
        return self._file.isatty()

    def write(self, data: Any) -> int:
        with naming(self._name):
            try:
                count = self._file.write(data)
                self._file.flush()
            except OSError as error:
                # This is how Windows says that a pipe's reader has gone.
                if error.errno == errno.EINVAL and stat.S_ISFIFO(os.fstat(self.fileno()).st_mode):
                    raise OSError(errno.EPIPE, os.strerror(errno.EPIPE)) from None
                raise
        return count


def whole_writer(file: BinaryIO, name: str) -> io.BufferedWriter:
    """An unbuffered file may take only part of a write. This takes all, or raises with the name."""
    return io.BufferedWriter(_Named(file, name))


@contextmanager
def replacing(path: str) -> Iterator[BinaryIO]:
    """A file to write. It takes the place of an old one only once it is whole.

    A new name is written in place, so that it can be watched, and keeps what it has after Ctrl-C.
    """
    is_stream = os.path.abspath(path).startswith(("/dev/stdout", "/dev/stderr", "/dev/fd/"))
    with naming(path):
        if is_stream or (os.path.exists(path) and not os.path.isfile(path)):
            with open(path, "wb") as stream:
                yield stream
            return
        draft = target = os.path.realpath(path)
        if os.path.exists(target):
            if not os.access(target, os.W_OK):
                raise OSError(errno.EACCES, os.strerror(errno.EACCES))
            draft = os.path.join(os.path.dirname(target), f".nqueens-{os.urandom(6).hex()}.part")
        file = open(draft, "xb")  # noqa: SIM115
        try:
            with file:
                with suppress(OSError):  # Some file systems have no modes.
                    shutil.copymode(target, draft)
                yield file
                file.flush()
                sync(file.fileno())
            os.replace(draft, target)
        except BaseException as error:
            if draft != target or not isinstance(error, KeyboardInterrupt):
                with suppress(OSError):
                    os.remove(draft)
            raise
