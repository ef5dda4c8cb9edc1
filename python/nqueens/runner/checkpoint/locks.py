"""Keep a checkpoint to one writer.

The system's lock is best, as it ends with its process. Some cluster file systems have none. There
a writer holds a lease: a small file beside the checkpoint, which it rewrites every second. One that
has stopped changing was left by a process that died, and is taken over.
"""

from __future__ import annotations

import errno
import os
import sys
import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from io import FileIO
from pathlib import Path

from nqueens.errors import CheckpointError

#: How long a lease must stay the same to be taken over, and how often it is looked at meanwhile.
STALE_SECONDS, _LOOK_SECONDS = 5.0, 0.1
_IN_USE = (errno.EAGAIN, errno.EWOULDBLOCK, errno.EACCES, errno.EDEADLK)

_locked: weakref.WeakSet[FileIO] = weakref.WeakSet()

if sys.platform == "win32":
    import msvcrt

    def _system_lock(file: FileIO) -> None:
        # A byte past any real end, because Windows would refuse readers a locked one.
        file.seek(2**31 - 2)
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _system_lock(file: FileIO) -> None:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _drop_inherited_locks() -> None:
        """A forked worker would otherwise hold its parent's lock, even after the parent dies."""
        for file in list(_locked):
            file.close()

    os.register_at_fork(after_in_child=_drop_inherited_locks)


def lock(file: FileIO, name: str, tick: Callable[[], None]) -> Lease | None:
    """Lock an open file, or else take its lease. ``tick`` may raise, to end a wait."""
    in_use = CheckpointError(f"{name} is in use by another count")
    try:
        _system_lock(file)
    except OSError as error:
        if error.errno in _IN_USE:
            raise in_use from None
        lease = Lease(f"{os.path.realpath(name)}.lock")
        if not lease.take(tick):
            raise in_use from None
        return lease
    _locked.add(file)
    return None


class Lease:
    def __init__(self, path: str) -> None:
        self._path, self._token = Path(path), os.urandom(16).hex().encode()

    def take(self, tick: Callable[[], None]) -> bool:
        """Whether it could be had."""
        if (first := self._read()) is not None:
            deadline = time.monotonic() + STALE_SECONDS
            while (seen := self._read()) == first and time.monotonic() < deadline:
                tick()
                time.sleep(_LOOK_SECONDS)
            if seen not in (first, None):
                return False
            self._path.unlink(missing_ok=True)
        try:
            with self._path.open("xb") as file:
                file.write(self._token)
        except FileExistsError:
            return False
        if first is not None:  # Of two that take it over at once, only the later must go on.
            time.sleep(_LOOK_SECONDS)
        return self.renew()

    def renew(self) -> bool:
        """Whether it is still ours."""
        with suppress(FileNotFoundError), self._path.open("r+b", buffering=0) as file:
            if file.read(len(self._token)) == self._token:
                file.write(os.urandom(8).hex().encode())
                return True
        return False

    def release(self) -> None:
        with suppress(OSError):
            if self.renew():
                self._path.unlink()

    def _read(self) -> bytes | None:
        with suppress(FileNotFoundError):
            return self._path.read_bytes()
        return None
