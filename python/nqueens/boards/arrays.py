"""Turn the boards that a caller passes into arrays, or say what is wrong with them."""

import sys
from collections.abc import Iterator, Set
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nqueens.base import machine
from nqueens.base.arguments import clash, integer
from nqueens.base.limits import MOST_PUZZLE_SIDE
from nqueens.boards.squares import Integers
from nqueens.errors import InputError, InputTypeError

#: Integers are cut down to this size, which fits an array and is still off any board.
HUGE = 2**62
#: A column that makes a board no solution.
OFF_THE_BOARD = -2


def integers(name: str, values: Any) -> NDArray[np.integer[Any]]:
    """A caller's integers as an array, of whichever integer type they have."""
    if isinstance(values, range):
        machine.require_memory(8 * len(values[: sys.maxsize]), name)
    try:
        if isinstance(values, Iterator | Set):
            values = list(values)
        values = _unpacked(values)
        array = np.asarray(values)
    except ValueError:
        raise InputError(f"{name} must have rows of equal length") from None
    if not array.size:
        return array.astype(np.int64)
    if array.dtype.kind == "f" and not isinstance(values, np.ndarray):
        array = np.asarray(values, object)  # NumPy makes floats of a list that holds 2**63.
    if array.dtype == np.uint64:
        return np.asarray(np.minimum(array, HUGE), np.int64)
    if array.dtype == object and all(map(_is_integer, array.flat)):
        return np.asarray(array.clip(-HUGE, HUGE), np.int64)
    if array.dtype.kind not in "iu":
        # NumPy has made all the items alike, so look for the culprit among the caller's own.
        items = np.asarray(values, object).flat
        stray = next((item for item in items if not _is_integer(item)), array.flat[0])
        raise InputTypeError(f"{name} must hold integers, not {type(stray).__name__}")
    return array


def _unpacked(values: Any) -> Any:
    """NumPy joins a list of rows into one array, but not an array or a Series that holds rows."""
    holds_objects = getattr(values, "ndim", 0) == 1 and getattr(values, "dtype", None) == "O"
    if holds_objects and np.iterable(next(iter(values), None)):
        return list(values)
    return values


def _is_integer(value: Any) -> bool:
    return type(value) is int or isinstance(value, np.integer)


def as_columns(board: Any) -> Integers:
    """One board, as each row's column."""
    columns = integers("a board", board)
    if columns.ndim != 1:
        raise InputError(f"a board must be one sequence of columns, not of shape {columns.shape}")
    return columns.astype(np.int64, copy=False)


def matrices(values: Any, width: int | None = None) -> NDArray[np.bool_]:
    """A caller's matrix of 0 and 1, or a 3-D batch of them. With no ``width``, it is square."""
    try:
        array = np.asarray(_unpacked(values))
    except ValueError:
        raise InputError("a matrix must have rows of equal length") from None
    if array.dtype.kind not in "biuf":
        raise InputTypeError("a matrix must hold the numbers 0 and 1")
    if array.shape == (0,):
        array = array.reshape(0, 0)
    if not _has_matrix_shape(array, width):
        wanted = "square" if width is None else f"{width:,} wide"
        raise InputError(
            f"a matrix must be {wanted}, or a batch of such, not of shape {array.shape}"
        )
    ones: NDArray[np.bool_] = array == 1
    if np.count_nonzero(ones) != np.count_nonzero(array):
        stray = array.flat[np.argmax(~ones & (array != 0))]
        raise InputError(f"a matrix must hold only 0 and 1, not {stray}")
    return ones


def _has_matrix_shape(array: NDArray[Any], width: int | None) -> bool:
    if array.ndim not in (2, 3):
        return False
    rows, columns = array.shape[-2:]
    return bool(columns == (rows if width is None else width))


def columns_of(ones: NDArray[np.bool_]) -> Integers:
    """Each row's column, for a matrix or a batch. A row of several queens is off the board."""
    in_row = ones.sum(axis=-1)
    first = ones.argmax(axis=-1) if ones.size else in_row
    return np.where(in_row == 1, first, np.where(in_row, OFF_THE_BOARD, -1))


def as_width(columns: Any) -> int | None:
    """The option ``columns``, which makes a board a rectangle."""
    return None if columns is None else integer("columns", columns, most=MOST_PUZZLE_SIDE)


def width_of(n: int, columns: int | None, torus: bool) -> int:
    """The columns of a board of n rows."""
    if torus and columns not in (None, n):
        raise clash("columns", "torus")
    return n if columns is None else columns


def require_on_board(boards: NDArray[np.integer[Any]], width: int) -> None:
    """Refuse a column that is neither on the board nor the -1 of an empty row."""
    if not boards.size:
        return
    for column in int(boards.min()), int(boards.max()):
        if not -1 <= column < width:
            shape = f"{boards.shape[-1]} x {width}"
            raise InputError(f"column {column} is off the {shape} board, whose first is 0")
