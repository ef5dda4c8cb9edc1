"""End a search that takes too long."""

import math
import time
from collections.abc import Callable

from nqueens.base.arguments import real

#: Raises `TimeoutError` once the time is up. It ignores its arguments, so it can be any ``tick``.
TimeCheck = Callable[..., None]


def time_check(timeout: float | None) -> TimeCheck:
    """A check that allows so many seconds from now, or any time for None."""
    seconds = math.inf if timeout is None else real("timeout", timeout)
    deadline = time.monotonic() + seconds

    def check(*_: object) -> None:
        if time.monotonic() > deadline:
            raise TimeoutError(f"no answer within {seconds:g} s")

    return check
