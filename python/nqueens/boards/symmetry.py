"""The images of a board under the symmetries of the square or of the torus."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nqcore.boards import least_images
from nqueens.base import machine
from nqueens.base.arguments import flag
from nqueens.base.threads import call
from nqueens.boards.checking import as_batch, as_width, chunks, require_on_board, width_of
from nqueens.boards.ordering import Column, distinct_in_order, sort_keys
from nqueens.boards.squares import Integers
from nqueens.errors import InputError


def canonical(board: ArrayLike, *, torus: bool = False, columns: int | None = None) -> Integers:
    """The first in dictionary order of a board's rotations, reflections and, on the torus, shifts.

    Two boards are in one class exactly when their canonical forms are equal. A 2-D batch gives a
    row for each board. Rows may be empty. A rectangle, of so many ``columns``, has no quarter turn.

    >>> canonical([2, 0, 3, 1])
    array([1, 3, 0, 2])
    >>> canonical([[2, 0, 3, 1], [3, 2, 1, 0]]).tolist()
    [[1, 3, 0, 2], [0, 1, 2, 3]]
    >>> canonical([4, -1, 3], columns=5)
    array([ 0, -1,  1])
    """
    boards, single, width = _checked(board, torus := flag("torus", torus), columns)
    for some in (boards[rows] for rows in chunks(boards)):
        if width == some.shape[1] and some.min(initial=0) >= 0:
            call(partial(least_images, some, 8, torus))
            continue
        for image in _images(some.copy(), width, torus):
            first = (image != some).argmax(axis=1, keepdims=True) if some.size else some
            np.copyto(some, image, where=np.take_along_axis(image < some, first, axis=1))
    return boards[0] if single else boards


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
    boards, single, width = _checked(board, torus := flag("torus", torus), columns)
    if not single:
        raise InputError("an orbit is of one board, and not of a batch")
    n, torus = boards.size, torus and boards.size > 0
    machine.require_memory(256 * n * (n * n if torus else 1), f"the orbit of a board of side {n:,}")
    if torus and boards.min() >= 0:
        corner = corner_images(boards)
        return np.concatenate([distinct_in_order((corner + shift) % n) for shift in range(n)])
    images = np.concatenate(list(_images(boards, width, torus)))
    if torus:
        images = np.concatenate([_shifted(images, shift) for shift in range(n)])
    return images[np.unique(sort_keys(images + 1, width), return_index=True)[1]]


def _images(boards: Integers, width: int, torus: bool) -> Iterator[Integers]:
    """Each image of some boards. On the torus, only those whose first queen is in column 0."""
    n, turns = boards.shape[1], [boards]
    if n == width:
        transposed = np.full((len(boards), n + 1), -1)  # The last entry takes the empty rows.
        np.put_along_axis(transposed, boards, np.arange(n), axis=1)
        turns.append(transposed[:, :n])
    turns += [each[:, ::-1] for each in turns]
    turns += [np.where(each < 0, -1, width - 1 - each) for each in turns]
    if not torus:
        yield from turns
        return
    for rolled in (np.roll(each, row, axis=1) for each in turns for row in range(n)):
        first = (rolled >= 0).argmax(axis=1, keepdims=True)
        yield _shifted(rolled, -np.take_along_axis(rolled, first, axis=1))


def _shifted(boards: Integers, shift: Integers | int) -> Integers:
    return np.where(boards < 0, -1, (boards + shift) % boards.shape[1])


def corner_images(boards: NDArray[Column]) -> NDArray[Column]:
    """The distinct images of some boards on the torus that have a queen in the corner, in order."""
    images, n = _turns(boards), boards.shape[1]
    rolled = np.concatenate([np.roll(images, row, axis=1) for row in range(n)])
    return distinct_in_order((rolled + (n - rolled[:, :1])) % n)


def _turns(boards: NDArray[Column]) -> NDArray[Column]:
    """Each board's eight rotations and reflections."""
    images = np.concatenate([boards, np.argsort(boards, axis=1).astype(boards.dtype)])
    images = np.concatenate([images, images[:, ::-1]])
    return np.concatenate([images, boards.shape[1] - 1 - images])


def _checked(board: ArrayLike, torus: bool, columns: int | None) -> tuple[Integers, bool, int]:
    """A copy of the boards as a batch, whether it was one board, and their width."""
    batch, single = as_batch(board)
    boards = np.empty(batch.shape, np.int64)
    width = width_of(batch.shape[1], as_width(columns), torus)
    for rows in chunks(batch):
        require_on_board(batch[rows], width)
        boards[rows] = batch[rows]
        ordered = np.sort(boards[rows], axis=1)
        if (shared := ((ordered[:, 1:] == ordered[:, :-1]) & (ordered[:, 1:] >= 0)).any(1)).any():
            which = "" if single else f", and board {rows.start + shared.argmax()} is not one"
            raise InputError(
                f"only a board with at most one queen in each row and column can be turned{which}"
            )
    return boards, single, width
