"""Squares as NumPy arrays of (row, column), and the four lines through each."""

import itertools
import sys
from collections.abc import Iterator, Set
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nqueens.base import machine
from nqueens.errors import InputError, InputTypeError

Integers = NDArray[np.int64]
Columns = NDArray[np.signedinteger[Any]]


def column_type(width: int) -> np.dtype[Any]:
    """The type of the columns that users get: signed, and wide enough for the product of two."""
    return np.dtype(np.int16 if width**2 < 2**15 else np.int32 if width**2 < 2**31 else np.int64)


def stacked(batches: list[NDArray[Any]], length: int, width: int) -> Columns:
    """Batches of rows as one array of columns. They are copied in turn, so that Ctrl-C is heard."""
    whole, done = np.empty((sum(map(len, batches)), length), column_type(width)), 0
    for batch in batches:
        whole[done : done + len(batch)] = batch
        done += len(batch)
    return whole


def integers(name: str, values: Any) -> NDArray[np.integer[Any]]:
    """A caller's integers as an array, of whichever integer type they have."""
    if isinstance(values, range):
        machine.require_memory(8 * len(values[: sys.maxsize]), name)
    try:
        values = list(values) if isinstance(values, Iterator | Set) else values
        array = np.asarray(values)
    except ValueError:
        raise InputError(f"{name} must have rows of equal length") from None
    if not array.size:
        return array.astype(np.int64)
    if array.dtype.kind == "f" and not isinstance(values, np.ndarray):
        array = np.asarray(values, object)  # NumPy makes floats of a list that holds 2**63.
    if array.dtype == np.uint64:
        return np.asarray(np.minimum(array, 2**62), np.int64)
    if array.dtype == object and all(map(_is_integer, array.flat)):
        return np.asarray(array.clip(-(2**62), 2**62), np.int64)  # still off any board
    if array.dtype.kind not in "iu":
        # NumPy has made all the items alike, so look for the culprit among the caller's own.
        items = np.asarray(values, object).flat
        stray = next((item for item in items if not _is_integer(item)), array.flat[0])
        raise InputTypeError(f"{name} must hold integers, not {type(stray).__name__}")
    return array


def _is_integer(value: Any) -> bool:
    return type(value) is int or isinstance(value, np.integer)


def matrices(values: Any, width: int | None = None) -> NDArray[np.bool_]:
    """A caller's matrix of 0 and 1, or a 3-D batch of them. With no ``width``, it is square."""
    try:
        array = np.asarray(values)
    except ValueError:
        raise InputError("a matrix must have rows of equal length") from None
    if array.dtype.kind not in "biuf":
        raise InputTypeError("a matrix must hold the numbers 0 and 1")
    array = array.reshape(0, 0) if array.shape == (0,) else array
    if array.ndim not in (2, 3) or array.shape[-1] != (array.shape[-2] if width is None else width):
        wanted = "square" if width is None else f"{width:,} wide"
        raise InputError(
            f"a matrix must be {wanted}, or a batch of such, not of shape {array.shape}"
        )
    ones: NDArray[np.bool_] = array == 1
    if np.count_nonzero(ones) != np.count_nonzero(array):
        stray = array.flat[np.argmax(~ones & (array != 0))]
        raise InputError(f"a matrix must hold only 0 and 1, not {stray}")
    return ones


def as_squares(squares: ArrayLike) -> Integers:
    return np.asarray(squares, np.int64).reshape(-1, 2)


def all_squares(n: int, columns: int | None = None) -> Integers:
    """Every square, row by row."""
    return np.indices((n, n if columns is None else columns), np.int64).reshape(2, -1).T


def index_of(squares: Integers, n: int) -> Integers:
    """Each square's place in `all_squares`."""
    return np.asarray(squares[..., 0] * n + squares[..., 1])


def line_count(n: int) -> int:
    return 6 * n


def lines_of(squares: Integers, n: int, torus: bool) -> Integers:
    """Each square's row, column, antidiagonal and diagonal, with one numbering for them all."""
    rows, columns = squares[..., 0], squares[..., 1]
    sums, differences = rows + columns, rows - columns + n - 1
    if torus:
        sums, differences = sums % n, differences % n
    return np.stack([rows, n + columns, 2 * n + sums, 4 * n + differences], axis=-1)


def are_peaceful(queens: Integers, n: int, torus: bool) -> bool:
    """Whether no two of the queens share a line."""
    return bool(np.bincount(lines_of(queens, n, torus).ravel(), minlength=1).max() <= 1)


def unattacked(squares: Integers, queens: Integers, n: int, torus: bool) -> NDArray[np.bool_]:
    """Which of the squares share no line with any of the queens."""
    taken = np.zeros(line_count(n), bool)
    taken[lines_of(queens, n, torus)] = True
    return np.asarray(~taken[lines_of(squares, n, torus)].any(axis=-1))


def symmetries(squares: Integers, shape: tuple[int, int]) -> Integers:
    """The images under the eight symmetries of a flat square board, or the four of a rectangle."""
    rows, columns = squares[..., 0], squares[..., 1]
    flips = (rows, shape[0] - 1 - rows), (columns, shape[1] - 1 - columns)
    images = [np.stack(image, axis=-1) for image in itertools.product(*flips)]
    if shape[0] == shape[1]:
        images += [image[..., ::-1] for image in images]
    return np.stack(images)


def turned(squares: Integers, n: int, torus: bool) -> Integers:
    """The eight rotations and reflections: about the centre, or on the torus about the origin."""
    return symmetries(squares, (n + 1, n + 1)) % n if torus else symmetries(squares, (n, n))


def by_orbit(shape: tuple[int, int], torus: bool) -> tuple[Integers, list[int]]:
    """A blank board's squares, sorted into orbits; and where each orbit starts, and the last ends.

    On the torus these are only the squares that a queen on the origin leaves.
    """
    n, squares = max(shape), all_squares(*shape)
    if torus:
        squares = squares[unattacked(squares, as_squares([0, 0]), n, torus=True)]
    images = turned(squares, n, torus=True) if torus else symmetries(squares, shape)
    least = index_of(images, n).min(axis=0)
    order = np.argsort(least, kind="stable")
    starts = np.unique(least[order], return_index=True)[1]
    return squares[order], [*starts.tolist(), len(squares)]
