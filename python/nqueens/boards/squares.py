"""Squares as NumPy arrays of (row, column), and the four lines through each."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Integers = NDArray[np.int64]
Columns = NDArray[np.signedinteger[Any]]


def column_type(width: int) -> np.dtype[Any]:
    """The type of the columns that users get: signed, and wide enough for the product of two."""
    if width**2 < 2**15:
        return np.dtype(np.int16)
    return np.dtype(np.int32 if width**2 < 2**31 else np.int64)


def stacked(batches: list[NDArray[Any]], length: int, width: int) -> Columns:
    """Batches of rows as one array of columns. They are copied in turn, so that Ctrl-C is heard."""
    whole = np.empty((sum(map(len, batches)), length), column_type(width))
    done = 0
    for batch in batches:
        whole[done : done + len(batch)] = batch
        done += len(batch)
    return whole


def as_squares(squares: ArrayLike) -> Integers:
    return np.asarray(squares, np.int64).reshape(-1, 2)


def all_squares(n: int, columns: int | None = None) -> Integers:
    """Every square, row by row."""
    return np.indices((n, n if columns is None else columns), np.int64).reshape(2, -1).T


def index_of(squares: Integers, n: int) -> Integers:
    """Each square's place in `all_squares`."""
    return np.asarray(squares[..., 0] * n + squares[..., 1])


def line_count(n: int) -> int:
    """The numbers that `lines_of` uses: n rows, n columns, and 2n for each kind of diagonal."""
    return 6 * n


def lines_of(squares: Integers, n: int, torus: bool) -> Integers:
    """Each square's row, column, antidiagonal and diagonal, with one numbering for them all."""
    rows = squares[..., 0]
    columns = squares[..., 1]
    sums = rows + columns
    differences = rows - columns + n - 1
    if torus:
        sums = sums % n
        differences = differences % n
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
    rows = squares[..., 0]
    columns = squares[..., 1]
    height, width = shape
    images = [
        np.stack([image_rows, image_columns], axis=-1)
        for image_rows in (rows, height - 1 - rows)
        for image_columns in (columns, width - 1 - columns)
    ]
    if height == width:
        images += [image[..., ::-1] for image in images]
    return np.stack(images)


def turned(squares: Integers, n: int, torus: bool) -> Integers:
    """The eight rotations and reflections: about the centre, or on the torus about the origin."""
    return symmetries(squares, (n + 1, n + 1)) % n if torus else symmetries(squares, (n, n))


def by_orbit(shape: tuple[int, int], torus: bool) -> tuple[Integers, list[int]]:
    """A blank board's squares, sorted into orbits; and where each orbit starts, and the last ends.

    On the torus these are only the squares that a queen on the origin leaves.
    """
    n = max(shape)
    squares = all_squares(*shape)
    if torus:
        squares = squares[unattacked(squares, as_squares([0, 0]), n, torus=True)]
    images = turned(squares, n, torus=True) if torus else symmetries(squares, shape)
    least = index_of(images, n).min(axis=0)
    order = np.argsort(least, kind="stable")
    starts = np.unique(least[order], return_index=True)[1]
    return squares[order], [*starts.tolist(), len(squares)]
