"""What a command tells its caller. docs/reference.md explains each."""

from __future__ import annotations

import enum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    pass


class ExitStatus(enum.IntEnum):
    YES = 0
    NO = 1
    BAD_INPUT = 2
    TIMED_OUT = 3
    INTERNAL_ERROR = 70
    INTERRUPTED = 130
