"""Guess how many solutions a puzzle has, from its free squares alone and with no search.

Each free square gets a chance of holding a queen, such that every open row expects one queen and
the other lines expect about one at most. Rows that chose by those chances would make e^H boards,
where H is the chances' entropy. Each line then lets only a share of those boards through: 1/e if it
must hold a queen, and more if it may stay empty.

The guess is usually within a factor of three, and further off where few squares are free. It only
chooses what to count, and so changes no result.
"""

import math

import numpy as np

from nqueens.base.theory import fitted_log10
from nqueens.boards.puzzle import is_blank
from nqueens.boards.remainder import Remainder

#: The formula lacks a factor of ``scale * rows ** power``. These pairs were fitted to the counts of
#: puzzles with 14 to 29 open rows.
_FLAT_FACTOR = (40, 0.5)
_TORUS_FACTOR = (9, 4.5)


def guess_log10(remainder: Remainder) -> float:
    """The logarithm of the guess. The count itself could be too large for a float."""
    rows = remainder.open_rows
    if not (remainder.possible and rows):
        return 0
    if is_blank(remainder.puzzle):
        return fitted_log10(rows, remainder.torus)
    if not remainder.free_count:
        return 0

    row_of, column_of, *diagonals_of = remainder.free_lines.T
    chances = 1 / np.bincount(column_of)[column_of]
    for diagonal_of in diagonals_of:
        expected = np.bincount(diagonal_of, chances)[diagonal_of]
        chances /= expected if remainder.torus else np.maximum(expected, 1)
    chances /= np.bincount(row_of, chances)[row_of]

    # The columns, and each of the two kinds of diagonal, hold as many queens as the rows do.
    log = -float(np.sum(chances * np.log(chances))) - 3 * rows
    if not remainder.torus:
        for diagonal_of in diagonals_of:
            empty = 1 - np.bincount(diagonal_of, chances)
            empty = empty[empty > 0]
            log -= float(np.sum(empty * np.log(empty)))
    scale, power = _TORUS_FACTOR if remainder.torus else _FLAT_FACTOR
    return log / math.log(10) + math.log10(scale * rows**power)
