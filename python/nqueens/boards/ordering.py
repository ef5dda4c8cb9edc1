"""Put boards in dictionary order. Big-endian bytes compare as their numbers do, and far faster."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Column = TypeVar("Column", bound=np.integer[Any])


def sort_keys(boards: NDArray[Column], most: int | None = None) -> NDArray[np.void]:
    """One value for each board, which sorts as the boards do.

    Entries must be from 0 to ``most``, which is the last column of a square board by default.
    """
    count, n = boards.shape
    if not n:
        return np.zeros(count, "V1")
    packed = np.ascontiguousarray(boards, _big_endian(n if most is None else most + 1))
    return packed.view(f"V{n * packed.itemsize}").ravel()


def in_order(boards: NDArray[Column]) -> NDArray[Column]:
    if not boards.size:
        return boards
    packed = np.sort(sort_keys(boards)).view(_big_endian(boards.shape[1]))
    return packed.reshape(boards.shape).astype(boards.dtype, copy=False)


def distinct_in_order(boards: NDArray[Column]) -> NDArray[Column]:
    _, firsts = np.unique(sort_keys(boards), return_index=True)
    return boards[firsts]


def _big_endian(n: int) -> np.dtype[Any]:
    """The narrowest such type for the numbers below n."""
    return np.min_scalar_type(n - 1).newbyteorder(">")
