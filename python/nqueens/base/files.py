"""Write files so that a failure is never silent, names its file, and loses nothing."""

from __future__ import annotations

import errno
import io
import os
import re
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


class _Stream(io.RawIOBase):
    def __init__(self, file: BinaryIO, name: str, seekable: bool) -> None:
        self._file, self._name, self._seekable = file, name, seekable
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
                self.is_unread, count = True, len(data)
        return count


def whole_writer(file: BinaryIO, name: str, seekable: bool = False) -> io.BufferedWriter:
    """An unbuffered file may take only part of a write. This takes all, or raises with the name.

    Once a pipe's reader has gone, it drops what is written.
    """
    return io.BufferedWriter(_Stream(file, name, seekable))


def is_unread(file: object) -> bool:
    """Whether this is such a writer, and its reader has gone."""
    return bool(getattr(getattr(file, "raw", None), "is_unread", False))


def require_writable(path: str) -> None:
    """Raise the error that `replacing` would, but change nothing."""
    folder = os.path.dirname(os.path.realpath(path))
    if os.path.isdir(path):
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR), path)
    if not os.path.exists(path) and not os.path.isdir(folder):
        cause = f"{os.strerror(errno.ENOENT)}: it is not in a folder that exists"
        raise OSError(errno.ENOENT, cause, path)
    if _descriptor_of(path) is None and not os.access(
        path if os.path.exists(path) else folder, os.W_OK
    ):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES), path)


def new_file(folder: str, prefix: str, suffix: str) -> str:
    """Make an empty, private file, and return its name.

    `tempfile` would try for hours in a folder that Windows does not let us write.
    """
    name = os.path.join(folder, prefix + os.urandom(6).hex() + suffix)
    os.close(os.open(name, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600))
    return name


@contextmanager
def replacing(path: str) -> Iterator[BinaryIO]:
    """A file to write. An old one stays as it is until the new content is whole.

    A new name is written in place, so that it can be watched, and keeps what it has after Ctrl-C.
    """
    require_writable(path)
    descriptor = _descriptor_of(path)
    with naming(path):
        if descriptor is not None or (os.path.exists(path) and not os.path.isfile(path)):
            with (
                open(path if descriptor is None else os.dup(descriptor), "wb", 0) as stream,
                whole_writer(stream, path) as writer,
            ):
                yield writer
            return
        target = os.path.realpath(path)
        is_old = os.path.exists(target)
        draft = _draft_for(target) if is_old else target
        try:
            with open(draft, "wb") as file:
                yield file
                file.flush()
                sync(file.fileno())
        except BaseException as error:
            if is_old or not isinstance(error, KeyboardInterrupt):
                with suppress(OSError):
                    os.remove(draft)
            raise
        if is_old:
            _copy_into(target, draft)


def _descriptor_of(path: str) -> int | None:
    """The open descriptor that a name such as /dev/stdout or /dev/fd/3 stands for.

    Opening it again would empty a file that the shell is appending to.
    """
    name = os.path.abspath(path)
    if numbered := re.fullmatch(r"/(?:dev|proc/self)/fd/(\d{1,9})", name):
        return int(numbered[1])
    for descriptor, device in (1, "/dev/stdout"), (2, "/dev/stderr"):
        with suppress(OSError):
            # On macOS only the name tells. Windows gives every pipe and device the inode 0.
            found = os.stat(path)
            if name == device or (found.st_ino and os.path.samestat(found, os.fstat(descriptor))):
                return descriptor
    return None


def _draft_for(target: str) -> str:
    """A new file beside the target or, if its folder cannot be written, a temporary one."""
    try:
        return new_file(os.path.dirname(target), ".nqueens-", ".part")
    except OSError:
        import tempfile

        return new_file(tempfile.gettempdir(), "nqueens-", ".part")


def _copy_into(target: str, draft: str) -> None:
    """Renaming the draft would lose the old file's owner, links, access list and attributes.

    The draft is removed only once the copy is whole.
    """
    try:
        with open(draft, "rb") as source, open(target, "r+b") as file:
            shutil.copyfileobj(source, file)
            file.truncate()
            sync(file.fileno())
    except OSError as error:
        raise OSError(error.errno, f"{error.strerror}; the whole result is in {draft}") from None
    except KeyboardInterrupt:
        import logging

        logging.getLogger("nqueens").warning("nqueens: the whole result is in %s", draft)
        raise
    os.remove(draft)
