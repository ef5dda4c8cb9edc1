"""Keep a checkpoint to one writer.

The system's own locks will not do. Some cluster file systems have none, others grant one on every
node, and Windows refuses readers a locked file. So a writer holds a lease: a small file beside the
checkpoint, which a thread of its own keeps touching. Its owner is presumed dead if that stops for
long, or if it was a process on this machine that has ended. No two machines' clocks are compared.
"""

import errno
import os
import time
from collections.abc import Callable
from contextlib import suppress

from filelock import LeaseSettingsMismatch, SoftFileLease, Timeout

from nqueens.errors import CheckpointError

#: How long a lease must stay untouched to be taken over. A busy file server can stall for seconds.
STALE_SECONDS = 30.0
#: How often its owner touches it, and how often another count looks at it.
TOUCH_SECONDS, _LOOK_SECONDS = 0.5, 0.05
_NO_NEW_FILES = errno.EACCES, errno.EPERM, errno.EROFS


def take(name: str, tick: Callable[[], None]) -> SoftFileLease | None:
    """The lease on a file, or None if its folder takes no new file. ``tick`` may end a wait."""
    path = f"{os.path.realpath(name)}.lock"
    lease = SoftFileLease(
        path, lease_duration=STALE_SECONDS, heartbeat_interval=TOUCH_SECONDS, thread_local=False
    )
    first, deadline = None, time.monotonic() + STALE_SECONDS
    while True:
        try:
            with suppress(Timeout, LeaseSettingsMismatch):
                lease.acquire(timeout=_LOOK_SECONDS, poll_interval=_LOOK_SECONDS / 2)
                return lease
            tick()
            with suppress(FileNotFoundError):
                touched = os.stat(path).st_mtime_ns
                first = first or touched
                if touched != first:
                    raise CheckpointError(f"{name} is in use by another count")
                if time.monotonic() > deadline + TOUCH_SECONDS:
                    os.remove(path)  # A crash can leave it empty, and filelock never breaks that.
        except OSError as error:
            if error.errno not in _NO_NEW_FILES or os.path.exists(path):
                raise
            return None
