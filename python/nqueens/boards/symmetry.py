"""The images of a board under the symmetries of the square or of the torus."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nqcore.boards import least_images
from nqueens.base import machine
from nqueens.base.arguments import flag
from nqueens.base.threads import call
from nqueens.boards.checking import as_batch, chunks
from nqueens.boards.ordering import Column, distinct_in_order
from nqueens.boards.squares import Integers
from nqueens.errors import InputError


def canonical(columns: ArrayLike, *, torus: bool = False) -> Integers:
    """The first in dictionary order of a board's rotations, reflections and, on the torus, shifts.

    Two boards are in one class exactly when their canonical forms are equal. A 2-D batch gives a
    row for each board.

    >>> canonical([2, 0, 3, 1])
    array([1, 3, 0, 2])
    >>> canonical([[2, 0, 3, 1], [3, 2, 1, 0]]).tolist()
    [[1, 3, 0, 2], [0, 1, 2, 3]]
    """
    torus, (boards, single) = flag("torus", torus), _permutations(columns)
    for rows in chunks(boards):
        call(partial(least_images, boards[rows], 8, torus))
    return boards[0] if single else boards


def orbit(columns: ArrayLike, *, torus: bool = False) -> Integers:
    """A board's distinct rotations, reflections and, on the torus, shifts, in dictionary order.

    >>> orbit([1, 3, 0, 2]).tolist()
    [[1, 3, 0, 2], [2, 0, 3, 1]]
    >>> len(orbit([0, 2, 4, 1, 3], torus=True))
    10
    """
    boards, single = _permutations(columns)
    if not single:
        raise InputError("an orbit is of one board, and not of a batch")
    n, torus = boards.size, flag("torus", torus) and boards.size > 0
    machine.require_memory(256 * n * (n * n if torus else 1), f"the orbit of a board of side {n:,}")
    if not torus:
        return distinct_in_order(_turns(boards))
    corner = corner_images(boards)
    return np.concatenate([distinct_in_order((corner + shift) % n) for shift in range(n)])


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


def _permutations(columns: ArrayLike) -> tuple[Integers, bool]:
    """A copy of the boards as a batch, and whether it was one board."""
    batch, single = as_batch(columns)
    boards, n = np.empty(batch.shape, np.int64), batch.shape[1]
    for rows in chunks(batch):
        boards[rows] = batch[rows]
        seen = np.zeros((len(boards[rows]), n + 2), bool)
        np.put_along_axis(seen, boards[rows].clip(-1, n) + 1, True, axis=1)
        if not (whole := seen[:, 1:-1].all(axis=1)).all():
            which = "" if single else f", and board {rows.start + whole.argmin()} is not one"
            raise InputError(
                f"only a board with one queen in each row and column can be turned{which}"
            )
    return boards, single
