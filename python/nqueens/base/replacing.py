"""Write an output file, so that an old one of the same name is never left half overwritten.

The new content goes into a draft. Once that is whole, it gets the old file's owner, mode, access
list and attributes, and then its name. Only where that would lose something is it copied in place.
"""

from __future__ import annotations

import errno
import os
import re
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from nqueens.base import files, interrupts

_STANDARD_STREAMS = {1: "/dev/stdout", 2: "/dev/stderr"}
_CHUNK = 1 << 20


def require_writable(path: str) -> None:
    """Raise the error that `replacing` would, but change nothing."""
    folder = os.path.dirname(os.path.realpath(path))
    if os.path.isdir(path):
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR), path)
    if not os.path.exists(path) and not os.path.isdir(folder):
        cause = f"{os.strerror(errno.ENOENT)}: it is not in a folder that exists"
        raise OSError(errno.ENOENT, cause, path)
    written = path if os.path.exists(path) else folder
    if _descriptor_of(path) is None and not os.access(written, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES), path)


@contextmanager
def replacing(path: str) -> Iterator[BinaryIO]:
    """A file to write. An old one stays as it is until the new content is whole."""
    require_writable(path)
    descriptor = _descriptor_of(path)
    with files.naming(path):
        if descriptor is not None:
            opened = _stream(os.dup(descriptor), path)
        elif os.path.isfile(path):
            opened = _old_file(os.path.realpath(path))
        elif os.path.exists(path):
            opened = _stream(path, path)
        else:
            opened = _new_file(os.path.realpath(path))
        with opened as file:
            yield file


def _descriptor_of(path: str) -> int | None:
    """The open descriptor that a name such as /dev/stdout or /dev/fd/3 stands for.

    Opening it again would empty a file that the shell is appending to.
    """
    name = os.path.abspath(path)
    numbered = re.fullmatch(r"/(?:dev|proc/self)/fd/(\d{1,9})", name)
    if numbered:
        return int(numbered[1])
    for descriptor, device in _STANDARD_STREAMS.items():
        with suppress(OSError):
            # On macOS only the name tells. Windows gives every pipe and device the inode 0.
            found = os.stat(path)
            if name == device or (found.st_ino and os.path.samestat(found, os.fstat(descriptor))):
                return descriptor
    return None


@contextmanager
def _stream(target: str | int, name: str) -> Iterator[BinaryIO]:
    """A device, a pipe or a descriptor, which has no old content to keep."""
    with open(target, "wb", 0) as stream, files.whole_writer(stream, name) as writer:
        yield writer


@contextmanager
def _synced(path: str) -> Iterator[BinaryIO]:
    with open(path, "wb") as file:
        yield file
        file.flush()
        files.sync(file.fileno())


@contextmanager
def _new_file(path: str) -> Iterator[BinaryIO]:
    """It is written in place, so that it can be watched, and keeps what it has after Ctrl-C."""
    try:
        with _synced(path) as file:
            yield file
    except BaseException as error:
        with suppress(OSError):
            if not isinstance(error, KeyboardInterrupt) or not os.path.getsize(path):
                os.remove(path)
        raise


@contextmanager
def _old_file(path: str) -> Iterator[BinaryIO]:
    draft = _draft_for(path)
    is_whole = False
    try:
        with _synced(draft) as file:
            yield file
        with interrupts.deferred():
            is_whole = True
            if not _rename(draft, path):
                _copy_in_place(draft, path)
    finally:
        if not is_whole:
            with suppress(OSError):
                os.remove(draft)


def _draft_for(path: str) -> str:
    """A new file beside the old one or, if its folder cannot be written, a temporary one."""
    try:
        return files.new_file(os.path.dirname(path), ".nqueens-", ".part")
    except OSError:
        import tempfile

        return files.new_file(tempfile.gettempdir(), "nqueens-", ".part")


def _rename(draft: str, path: str) -> bool:
    """Put the draft in the old file's place, or return False if that would lose something."""
    try:
        if os.stat(path).st_nlink > 1 or os.path.dirname(draft) != os.path.dirname(path):
            return False
        if sys.platform == "win32":
            import ctypes

            # This one call keeps the access list and the attributes.
            return bool(ctypes.windll.kernel32.ReplaceFileW(path, draft, None, 0, None, None))
        old = os.stat(path)
        os.chown(draft, old.st_uid, old.st_gid)
        _copy_attributes(path, draft)
        os.chmod(draft, stat.S_IMODE(old.st_mode))
        os.replace(draft, path)
    except OSError:  # Such as another user's file, or one that is mounted into a container.
        return False
    files.sync_folder(path)
    return True


def _copy_attributes(source: str, target: str) -> None:
    """Make the access lists and the other extended attributes of two files the same."""
    if sys.platform == "linux" and hasattr(os, "listxattr"):  # Some Pythons on musl lack it.
        wanted = _attributes(source)
        present = _attributes(target)
        for name in present.keys() - wanted.keys():  # A new file inherits its folder's list.
            os.removexattr(target, name)
        for name, value in wanted.items() - present.items():
            os.setxattr(target, name, value)
    elif sys.platform == "darwin":
        import ctypes

        list_and_attributes = 1 | 4  # COPYFILE_ACL | COPYFILE_XATTR
        copy = ctypes.CDLL(None).copyfile
        if copy(os.fsencode(source), os.fsencode(target), None, list_and_attributes):
            raise OSError("the attributes were not copied")
    else:
        raise OSError("this system's attributes cannot be read")


if sys.platform == "linux":

    def _attributes(path: str) -> dict[str, bytes]:
        try:
            names = os.listxattr(path)
        except OSError as error:
            if error.errno != errno.ENOTSUP:
                raise
            names = []
        return {name: os.getxattr(path, name) for name in names}


def _copy_in_place(draft: str, path: str) -> None:
    """The draft is removed only once the copy is whole."""
    try:
        with open(draft, "rb") as source, open(path, "r+b") as file:
            _reserve(file.fileno(), os.path.getsize(draft))
            file.seek(0)
            shutil.copyfileobj(source, file)
            file.truncate()
            files.sync(file.fileno())
    except OSError as error:
        raise OSError(error.errno, f"{error.strerror}; the whole result is in {draft}") from None
    os.remove(draft)


def _reserve(descriptor: int, size: int) -> None:
    """Make sure that a file has room for so many bytes, or leave it as it was and raise.

    Writing the bytes does that on every system, whereas many cannot allocate without writing.
    """
    old_size = os.lseek(descriptor, 0, os.SEEK_END)
    try:
        missing = size - old_size
        while missing > 0:
            missing -= os.write(descriptor, bytes(min(missing, _CHUNK)))
        files.sync(descriptor)  # A file server may find out only now that its disk is full.
    except OSError:
        os.ftruncate(descriptor, old_size)
        raise
