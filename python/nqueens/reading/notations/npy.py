"""Boards in NumPy's .npy files. An array is read as the text that would print its numbers.

Each row of a table is a line of that text, and so is each matrix of a stack.
"""

import io
from collections.abc import Callable
from tokenize import TokenError
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nqueens.boards.puzzle import from_matrix
from nqueens.boards.squares import Columns
from nqueens.errors import InputError
from nqueens.reading.found_boards import Found, NoBoard
from nqueens.reading.hints import Hints
from nqueens.reading.stated_size import require_stated_size
from nqueens.reading.text.layouts import LEAST_LONG, LONG_NUMBER, Lines

#: How every such file starts.
MAGIC = b"\x93NUMPY"
#: A stack of matrices has so many dimensions.
_STACK = 3
#: No number in a text is taken if it is as large as this.
_TOO_LARGE = 10**18
#: A message quotes no more than so many numbers of a line.
_MOST_QUOTED = 40
#: From this side, a matrix would be slow to read square by square.
_LARGE_SIDE = 200


def read_array(
    data: bytes, hints: Hints, read_layouts: Callable[[list[Lines], str, Hints], Found]
) -> Found:
    """The boards of a .npy file."""
    try:
        array = np.load(io.BytesIO(data), allow_pickle=False)
    except (ValueError, EOFError, MemoryError, SyntaxError, TokenError) as error:
        raise InputError(f"the .npy file is damaged, or holds objects: {error}") from None
    if array.dtype.kind not in "iubf" or not 1 <= array.ndim <= _STACK:
        raise InputError("a .npy file must hold numbers, in one, two or three dimensions")
    if hints.form not in (None, "list", "pairs", "grid", "sat"):
        raise InputError(f"a .npy file holds only numbers, so its form is not {hints.form!r}")
    hints.refuse_field("a .npy file")
    array = _whole_numbers(np.atleast_2d(array))
    if not len(array):
        raise NoBoard
    if _is_large_matrix(array, hints):
        return require_stated_size(Found.of_puzzles("grid", [1], [from_matrix(array)]), hints)
    return read_layouts([_as_lines(array)], "", hints)


def _whole_numbers(array: NDArray[Any]) -> Columns:
    if array.dtype.kind == "b":
        return array.astype(np.int8)
    if np.can_cast(array.dtype, np.int64):
        return array
    is_whole = (np.abs(array) < np.float64(_TOO_LARGE)) & (array == np.round(array))
    if not is_whole.all():
        place = tuple(np.argwhere(~is_whole)[0])
        raise InputError(f"line {place[0] + 1}: {array[place]} is not a column or a square")
    return array.astype(np.int64)


def _is_large_matrix(array: Columns, hints: Hints) -> bool:
    """Whether it is one square of 0 and 1, with too few 1 for any other reading, and no option."""
    side = len(array)
    if array.shape != (side, side) or side < _LARGE_SIDE:
        return False
    if hints.symbols or hints.form not in (None, "grid"):
        return False
    return bool(array.min() >= 0 and array.max() <= 1 and array.sum(axis=1).max() <= 1)


def _as_lines(array: Columns) -> Lines:
    values = array.reshape(len(array), array[0].size)
    # A text's layout tells a number such as 2413, which may be a whole board, from a column.
    are_long = values.max(initial=0) > max(LEAST_LONG, values.size)
    row = " ".join([LONG_NUMBER if are_long else "0"] * array.shape[-1])
    layout = row or "[]"
    if array.ndim == _STACK:
        layout = "[" + ", ".join([f"[{row}]"] * array.shape[1]) + "]"
    sample = " ".join(map(str, values[0, :_MOST_QUOTED].tolist()))
    return Lines(layout, np.arange(1, len(array) + 1), values, sample)
