"""Keep a checkpoint to one writer.

The system's own locks will not do. Some cluster file systems have none, others grant one on every
node, and Windows refuses readers a locked file. So a writer makes a small file beside the
checkpoint, which names it, and a thread of its own keeps touching that. The owner is presumed dead
if the touching stops for long, or if it was a process on this machine that has ended. No two
machines' clocks are compared.

An owner that was presumed dead may only have been suspended, and two counts may replace a dead one
at the same moment. So a writer asks whether it still holds its lock before each write.
"""

import errno
import json
import logging
import os
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from nqueens.errors import CheckpointError

#: How long a lock must stay untouched to be taken over. A busy file server can stall for seconds.
STALE_SECONDS = 30.0
#: How often its owner touches it.
TOUCH_SECONDS = 0.5
#: How often a waiting count looks at it.
_LOOK_SECONDS = 0.05
#: After so many touches have been missed, a waiting count says why it waits.
_MISSED_TOUCHES = 3
#: How a folder that is read-only or full refuses a new file.
_NO_NEW_FILES = errno.EACCES, errno.EPERM, errno.EROFS, errno.ENOSPC, errno.EDQUOT, errno.EFBIG
_LONGEST_LOCK = 4096


class Lock:
    """A lock file that this process has made. ``text`` is what it wrote there."""

    def __init__(self, path: str, text: bytes) -> None:
        self._path = path
        self._text = text
        self._released = threading.Event()
        self._toucher = threading.Thread(target=self._keep_touching, name="nqueens", daemon=True)
        self._toucher.start()

    def is_held(self) -> bool:
        try:
            return _look_at(self._path).text == self._text
        except OSError:
            return False

    def release(self) -> None:
        self._released.set()
        self._toucher.join()
        if self.is_held():
            with suppress(OSError):
                os.remove(self._path)

    def _keep_touching(self) -> None:
        while not self._released.wait(TOUCH_SECONDS):
            if self.is_held():
                with suppress(OSError):
                    os.utime(self._path)


def take(name: str, tick: Callable[[], None]) -> Lock | None:
    """The lock on a file, or None if its folder takes no new file. ``tick`` may end a wait."""
    path = f"{os.path.realpath(name)}.lock"
    while True:
        try:
            with suppress(FileNotFoundError):
                _await_death_of_owner(path, name, tick)
                os.remove(path)
            with suppress(FileExistsError):
                return _create(path)
        except OSError as error:
            if error.errno not in _NO_NEW_FILES:
                raise
            return None
        tick()


def _create(path: str) -> Lock:
    pid = os.getpid()
    owner = {"machine": _machine(), "pid": pid, "started": _start_of(pid)}
    text = json.dumps({**owner, "token": os.urandom(8).hex()}).encode()
    file = open(path, "xb")  # noqa: SIM115
    try:
        with file:
            file.write(text)
        return Lock(path, text)
    except BaseException:
        os.remove(path)
        raise


class _Sighting(NamedTuple):
    text: bytes
    touched: int


def _look_at(path: str) -> _Sighting:
    """NFS answers a plain `stat` from its cache, but asks the server when a file is opened."""
    try:
        with open(path, "rb") as file:
            return _Sighting(file.read(_LONGEST_LOCK), os.fstat(file.fileno()).st_mtime_ns)
    except PermissionError:  # It is another user's.
        return _Sighting(b"", os.stat(path).st_mtime_ns)


def _await_death_of_owner(path: str, name: str, tick: Callable[[], None]) -> None:
    """Raises CheckpointError at any sign of life, and FileNotFoundError once there is no lock."""
    first = _look_at(path)
    began = time.monotonic()
    has_told = False
    while not _has_ended(first.text) and time.monotonic() - began < STALE_SECONDS:
        if not has_told and time.monotonic() - began > _MISSED_TOUCHES * TOUCH_SECONDS:
            has_told = True
            logging.getLogger("nqueens").warning(
                "nqueens: %s is locked by a count that shows no sign of life, perhaps on another "
                "machine; waiting up to %.0f seconds to take it over",
                name,
                STALE_SECONDS,
            )
        tick()
        time.sleep(_LOOK_SECONDS)
        if _look_at(path) != first:
            raise CheckpointError(f"{name} is in use by another count")


def _has_ended(text: bytes) -> bool:
    """Whether a lock names a process on this machine, and that has surely ended."""
    with suppress(ValueError, OverflowError, OSError):
        match json.loads(text):
            case {"machine": machine, "pid": int(pid), "started": started} if pid > 0:
                return bool(machine == _machine() and _start_of(pid) != started)
    return False


def _machine() -> str:
    """Containers may share a host's name, and yet number their processes apart."""
    try:
        return f"{socket.gethostname()} {os.readlink('/proc/self/ns/pid')}"
    except OSError:
        return socket.gethostname()


def _start_of(pid: int) -> str | None:
    """When a process started, since its number may be used again; or None if it has ended.

    It is empty where the system does not say.
    """
    if sys.platform == "win32":
        import psutil

        try:
            return str(psutil.Process(pid).create_time())
        except psutil.NoSuchProcess:
            return None
        except psutil.AccessDenied as error:
            raise OSError(str(error)) from None
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return None
    if not os.path.exists("/proc/self/stat"):
        return ""
    with open(f"/proc/{pid}/stat", "rb") as file:
        state, *fields = file.read().rpartition(b")")[2].decode().split()
    start_time = fields[18]
    return None if state == "Z" else start_time
