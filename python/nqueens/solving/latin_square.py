"""The public ``latin_square``."""

import numpy as np
from numpy.typing import ArrayLike

from nqueens.base import machine
from nqueens.boards.arrays import integers
from nqueens.boards.checking import is_solution
from nqueens.boards.squares import Columns, column_type
from nqueens.errors import InputError


def latin_square(columns: ArrayLike) -> Columns:
    """The pandiagonal Latin square of a torus solution: symbol k marks its shift by k columns.

    Every row, column and wrapped diagonal holds every symbol.

    >>> latin_square([0, 2, 4, 1, 3])[:2].tolist()
    [[0, 1, 2, 3, 4], [3, 4, 0, 1, 2]]
    """
    board = integers("a board", columns)
    if board.ndim != 1 or not is_solution(board, torus=True):
        raise InputError("a Latin square needs one solution on the torus, and this is not one")
    n = len(board)
    symbols = np.arange(n, dtype=column_type(n))
    machine.require_memory(n * symbols.nbytes, f"a Latin square of side {n:,}")
    square = np.empty((n, n), symbols.dtype)
    for row, column in enumerate(board.tolist()):
        square[row] = np.roll(symbols, column)
    return square
