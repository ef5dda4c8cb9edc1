"""The batches in which a list's boards travel."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

#: A board in each row, in whichever integer type the search gave.
Boards = NDArray[np.integer[Any]]


class LazyBatch(NamedTuple):
    """So many boards, which ``make`` returns.

    The images of other boards take no memory until they are made. They can also be passed without
    being made, or be made on any thread.
    """

    size: int
    make: Callable[[], Boards]

    @classmethod
    def of(cls, boards: Boards) -> "LazyBatch":
        """Boards that are made already."""
        return cls(len(boards), lambda: boards)
