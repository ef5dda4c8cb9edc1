"""Boards in NumPy's .npy files: a list, a list in each row, or a matrix of 0 and 1."""

import io
from tokenize import TokenError

import numpy as np

from nqueens.boards.puzzle import from_matrix
from nqueens.errors import InputError
from nqueens.reading.found_boards import Found, NoBoard
from nqueens.reading.hints import Hints
from nqueens.reading.lists.zero_or_one import counted_from_zero

#: How every such file starts.
MAGIC = b"\x93NUMPY"


def read_array(data: bytes, hints: Hints) -> Found:
    """An array has no lines, so its rows are numbered in their place."""
    try:
        array = np.load(io.BytesIO(data), allow_pickle=False)
    except (ValueError, EOFError, MemoryError, SyntaxError, TokenError) as error:
        raise InputError(f"the .npy file is damaged, or holds objects: {error}") from None
    if array.dtype.kind not in "iub" or array.ndim not in (1, 2):
        raise InputError("a .npy file must hold integers, in one or two dimensions")
    rows = np.atleast_2d(array).astype(np.int64)
    count, side = rows.shape
    if not count:
        raise NoBoard
    could_be_matrix = count == side and side > 1 and hints.form != "list"
    if could_be_matrix and rows.min() >= 0 and rows.max() <= 1:
        return Found.of_puzzles("grid", [1], [from_matrix(rows)])
    lists = Found("list", np.arange(1, count + 1), np.full(count, side), rows.ravel())
    return counted_from_zero(lists, hints)
