"""Keep finished work in an append-only file, so that a count survives any interruption."""

from __future__ import annotations

import errno
import os
import stat
import sys
import time
import weakref
from contextlib import suppress
from io import FileIO

from nqueens.errors import CheckpointError
from nqueens.runner.checkpoint import file_format
from nqueens.runner.scheme import Piece

SYNC_SECONDS = 1.0
#: Part of a block waits for the rest, to keep the file short: for at least SYNC_SECONDS and at
#: most this share of the run so far, or this many seconds.
HOLD_SHARE, LONGEST_HOLD = 0.01, 600.0

_locked: weakref.WeakSet[FileIO] = weakref.WeakSet()

if sys.platform == "win32":
    import msvcrt

    def _lock(file: FileIO) -> None:
        # A byte past any real end, because Windows would refuse readers a locked one.
        file.seek(2**31 - 2)
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _lock(file: FileIO) -> None:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _drop_inherited_locks() -> None:
        """A forked worker would otherwise hold its parent's lock, even after the parent dies."""
        for file in list(_locked):
            file.close()

    os.register_at_fork(after_in_child=_drop_inherited_locks)


class Journal:
    """An open, locked checkpoint. ``pieces`` is what it held when it was opened."""

    def __init__(self, path: str | os.PathLike[str], header: file_format.Header) -> None:
        self._name = os.fspath(path)
        self._header = header
        self._ready: list[Piece] = []
        self._held: dict[int, tuple[Piece, float]] = {}
        self._opened = self._synced = time.monotonic()
        if os.path.exists(path) and not stat.S_ISREG(os.stat(path).st_mode):
            raise CheckpointError(f"the checkpoint {self._name} is not a regular file")
        self._file = FileIO(path, "a+")
        try:
            self._take_lock()
            self._resume()
        except BaseException:
            self._file.close()
            raise

    def add(self, piece: Piece) -> None:
        """Take finished work, joining the parts of a block."""
        since = time.monotonic()
        if piece.start in self._held:
            earlier, since = self._held.pop(piece.start)
            piece = Piece(earlier.start, piece.stop, earlier.subtotal + piece.subtotal)
        if piece.stop % self._header["block"] and piece.stop < self._header["units"]:
            self._held[piece.stop] = piece, since
        else:
            self._ready.append(piece)

    def sync_if_due(self) -> None:
        now = time.monotonic()
        if now - self._synced >= SYNC_SECONDS:
            hold = min(max(HOLD_SHARE * (now - self._opened), SYNC_SECONDS / 2), LONGEST_HOLD)
            self._sync(held_before=now - hold)

    def close(self) -> None:
        with self._file:
            self._sync(held_before=float("inf"))

    def _take_lock(self) -> None:
        try:
            _lock(self._file)
        except OSError as error:
            # Some cluster file systems have no locks. A second writer is then only wasted work,
            # since lines are appended whole and a repeated unit counts once.
            if error.errno not in (errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP):
                raise CheckpointError(f"{self._name} is in use by another count") from None
        _locked.add(self._file)

    def _resume(self) -> None:
        self._file.seek(0)
        start = self._file.read(4096)
        file_format.check_opening(start, self._name)
        found = file_format.parse(start + self._file.readall(), self._name)
        if found.header is not None and found.header != self._header:
            raise CheckpointError(
                f"{self._name} belongs to another problem ({file_format.describe(found.header)}), "
                f"not this one ({file_format.describe(self._header)})"
            )
        self.pieces = found.pieces
        self._encoding = found.encoding if found.size else "utf-8"
        self._torn_at = found.size if found.size < self._file.tell() else None
        self._lead = "" if found.ends_line else "\n"
        if found.header is None:
            self._append(file_format.header_line(self._header))
            _sync_folder(self._name)

    def _sync(self, held_before: float) -> None:
        for stop, (piece, since) in list(self._held.items()):
            if since <= held_before:
                self._ready.append(piece)
                del self._held[stop]
        if self._ready:
            self._append(
                "".join(file_format.record_line(self._header, piece) for piece in self._ready)
            )
            self._ready.clear()
        self._synced = time.monotonic()

    def _append(self, text: str) -> None:
        """Write all of the text and sync it, or leave the file's whole lines as they were."""
        if self._torn_at is not None:
            self._file.truncate(self._torn_at)
            self._torn_at = None
        size = self._file.seek(0, os.SEEK_END)
        data = memoryview((self._lead + text).encode(self._encoding))
        try:
            while data:
                data = data[self._file.write(data) :]
            os.fsync(self._file.fileno())
        except OSError as error:
            with suppress(OSError):
                self._file.truncate(size)
            message = f"cannot write the checkpoint ({error.strerror}); its records are intact"
            raise OSError(error.errno, message, self._name) from None
        self._lead = ""


def _sync_folder(path: str) -> None:
    """Make a new file's name survive a power cut, where the system can."""
    with suppress(OSError):
        folder = os.open(os.path.dirname(os.path.abspath(path)), os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
