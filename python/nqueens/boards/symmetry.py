"""The images of a board under the symmetries of the square or of the torus."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from nqcore.boards import arrays
from nqueens import machine
from nqueens.arguments import flag
from nqueens.boards.ordering import distinct_in_order
from nqueens.boards.squares import Integers, integers, turned
from nqueens.runner.threads import call


def canonical(columns: ArrayLike, *, torus: bool = False) -> Integers:
    """The first in dictionary order of a board's rotations, reflections and, on the torus, shifts.

    Two boards are in one class exactly when their canonical forms are equal.

    >>> canonical([2, 0, 3, 1])
    array([1, 3, 0, 2])
    """
    board = _permutation(columns)
    call(partial(arrays.least_images, board[None], 8, flag("torus", torus)))
    return board


def orbit(columns: ArrayLike, *, torus: bool = False) -> Integers:
    """A board's distinct rotations, reflections and, on the torus, shifts, in dictionary order.

    >>> orbit([1, 3, 0, 2]).tolist()
    [[1, 3, 0, 2], [2, 0, 3, 1]]
    >>> len(orbit([0, 2, 4, 1, 3], torus=True))
    10
    """
    board = _permutation(columns)
    n, torus = len(board), flag("torus", torus) and len(board) > 0
    machine.require_memory(256 * n * (n * n if torus else 1), f"the orbit of a board of side {n:,}")
    squares = turned(np.column_stack([np.arange(n), board]), n, torus=False)
    images = np.empty((8, n), np.int64)
    np.put_along_axis(images, squares[..., 0], squares[..., 1], axis=1)
    if not torus:
        return distinct_in_order(images)
    rolled = np.concatenate([np.roll(images, row, axis=1) for row in range(n)])
    from_origin = distinct_in_order((rolled - rolled[:, :1]) % n)
    return np.concatenate([distinct_in_order((from_origin + shift) % n) for shift in range(n)])


def _permutation(columns: ArrayLike) -> Integers:
    board = integers("a board", columns).astype(np.int64)
    if board.ndim != 1 or not (
        ((board >= 0) & (board < len(board))).all()
        and np.bincount(board, minlength=len(board)).all()
    ):
        raise ValueError("only a board with one queen in each row and column can be turned")
    return board
