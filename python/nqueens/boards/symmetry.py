"""The images of a board under the symmetries of the square or of the torus."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nqcore.boards import least_images
from nqueens.base import machine
from nqueens.base.arguments import flag
from nqueens.base.threads import call
from nqueens.boards.arrays import as_width, width_of
from nqueens.boards.batches import Batch, as_batch
from nqueens.boards.checking import chunks
from nqueens.boards.ordering import Column, distinct_in_order, sort_keys
from nqueens.boards.squares import Integers
from nqueens.errors import InputError

#: For each row and each shift, an orbit has eight images of eight bytes, and four copies of them.
_ORBIT_BYTES = 256


def canonical(board: ArrayLike, *, torus: bool = False, columns: int | None = None) -> Integers:
    """The first in dictionary order of a board's rotations, reflections and, on the torus, shifts.

    Two boards are in one class exactly when their canonical forms are equal. A batch gives a
    row for each board. Rows may be empty. A rectangle, of so many ``columns``, has no quarter turn.

    >>> canonical([2, 0, 3, 1])
    array([1, 3, 0, 2])
    >>> canonical([[2, 0, 3, 1], [3, 2, 1, 0]]).tolist()
    [[1, 3, 0, 2], [0, 1, 2, 3]]
    >>> canonical([4, -1, 3], columns=5)
    array([ 0, -1,  1])
    """
    torus = flag("torus", torus)
    batch = as_batch(board)
    width = width_of(batch.boards.shape[1], as_width(columns), torus)
    boards = _turnable_copy(batch, width)
    for rows in chunks(boards):
        _replace_by_first_images(boards[rows], width, torus)
    return boards[0] if batch.is_single else boards


def _replace_by_first_images(boards: Integers, width: int, torus: bool) -> None:
    if not boards.size:
        return
    are_full_squares = width == boards.shape[1] and boards.min() >= 0
    if are_full_squares:
        call(partial(least_images, boards, 8, torus))
        return
    for images in _images(boards.copy(), width, torus):
        first_difference = (images != boards).argmax(axis=1, keepdims=True)
        is_earlier = np.take_along_axis(images < boards, first_difference, axis=1)
        np.copyto(boards, images, where=is_earlier)


def orbit(board: ArrayLike, *, torus: bool = False, columns: int | None = None) -> Integers:
    """A board's distinct rotations, reflections and, on the torus, shifts, in dictionary order.

    It takes the boards that `canonical` takes, but not a batch.

    >>> orbit([1, 3, 0, 2]).tolist()
    [[1, 3, 0, 2], [2, 0, 3, 1]]
    >>> len(orbit([0, 2, 4, 1, 3], torus=True))
    10
    >>> orbit([0, 2, 4], columns=5).tolist()
    [[0, 2, 4], [4, 2, 0]]
    """
    torus = flag("torus", torus)
    batch = as_batch(board)
    n = batch.boards.shape[1]
    width = width_of(n, as_width(columns), torus)
    boards = _turnable_copy(batch, width)
    if not batch.is_single:
        raise InputError("an orbit is of one board, and not of a batch")
    is_shifted = torus and n > 0
    shifts = n * n if is_shifted else 1
    machine.require_memory(_ORBIT_BYTES * n * shifts, f"the orbit of a board of side {n:,}")

    if is_shifted and boards.min() >= 0:
        in_corner = corner_images(boards)
        return np.concatenate([distinct_in_order((in_corner + shift) % n) for shift in range(n)])
    images = np.concatenate(list(_images(boards, width, is_shifted)))
    if is_shifted:
        images = np.concatenate([_shifted(images, shift) for shift in range(n)])
    # A sort key cannot hold the -1 of an empty row.
    _, firsts = np.unique(sort_keys(images + 1, width), return_index=True)
    return images[firsts]


def _images(boards: Integers, width: int, torus: bool) -> Iterator[Integers]:
    """Each image of some boards. On the torus, only those whose first queen is in column 0."""
    n = boards.shape[1]
    turns = [boards]
    if n == width:
        transposed = np.full((len(boards), n + 1), -1)  # The last entry takes the empty rows.
        np.put_along_axis(transposed, boards, np.arange(n), axis=1)
        turns.append(transposed[:, :n])
    turns += [each[:, ::-1] for each in turns]
    turns += [np.where(each < 0, -1, width - 1 - each) for each in turns]
    if not torus:
        yield from turns
        return
    for turned in turns:
        for row in range(n):
            rolled = np.roll(turned, row, axis=1)
            first_row = (rolled >= 0).argmax(axis=1, keepdims=True)
            yield _shifted(rolled, -np.take_along_axis(rolled, first_row, axis=1))


def _shifted(boards: Integers, shift: Integers | int) -> Integers:
    return np.where(boards < 0, -1, (boards + shift) % boards.shape[1])


def corner_images(boards: NDArray[Column]) -> NDArray[Column]:
    """The distinct images of some boards on the torus that have a queen in the corner, in order."""
    n = boards.shape[1]
    images = _turns(boards)
    rolled = np.concatenate([np.roll(images, row, axis=1) for row in range(n)])
    return distinct_in_order((rolled + (n - rolled[:, :1])) % n)


def _turns(boards: NDArray[Column]) -> NDArray[Column]:
    """The eight rotations and reflections of each of some boards that have no empty row."""
    images = np.concatenate([boards, np.argsort(boards, axis=1).astype(boards.dtype)])
    images = np.concatenate([images, images[:, ::-1]])
    return np.concatenate([images, boards.shape[1] - 1 - images])


def _turnable_copy(batch: Batch, width: int) -> Integers:
    """Refuses a board with two queens in a column, which a turn would put in one row."""
    batch.require_on_board(width)
    boards = np.empty(batch.boards.shape, np.int64)
    for rows in chunks(boards):
        boards[rows] = batch.boards[rows]
        ordered = np.sort(boards[rows], axis=1)
        is_repeat = (ordered[:, 1:] == ordered[:, :-1]) & (ordered[:, 1:] >= 0)
        if is_repeat.any():
            place = rows.start + int(is_repeat.any(axis=1).argmax())
            which = "" if batch.is_single else f", and {batch.name(place)} is not one"
            raise InputError(
                f"only a board with at most one queen in each row and column can be turned{which}"
            )
    return boards
