"""Local search on the flat board: put queens down at random, and repair their attacks by swaps.

It is quick on a board with room to spare, but can never show that there is no solution.
"""

from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nqcore.base import Signal
from nqcore.puzzles import fill_by_repairs
from nqueens.base import machine
from nqueens.base.threads import call
from nqueens.boards.puzzle import arrays_of
from nqueens.boards.remainder import Remainder
from nqueens.boards.squares import Integers, index_of
from nqueens.solving.timeouts import TimeCheck

#: A try of the least effort makes at most so many repairs for each row, and so many more.
_REPAIRS_FOR_A_ROW = 200
_SPARE_REPAIRS = 1000


class LocalSearch(NamedTuple):
    """The open rows and columns that are to be paired, and what their queens must keep off."""

    n: int
    rows: NDArray[np.integer[Any]]
    columns: NDArray[np.integer[Any]]
    #: A bit for each antidiagonal and then each diagonal, which is set if no queen may be added.
    closed_diagonals: NDArray[np.uint8]
    #: As `index_of` numbers them.
    blocked_squares: Integers

    @classmethod
    def of_blank_board(cls, n: int) -> "LocalSearch":
        lines = np.arange(n, dtype=np.int32)
        return cls(n, lines, lines, np.zeros(4 * n // 8 + 1, np.uint8), np.empty(0, np.int64))

    @classmethod
    def of(cls, remainder: Remainder) -> "LocalSearch":
        n = remainder.n
        constraints = arrays_of(remainder.puzzle)
        closed = remainder.taken[2 * n :].copy()
        closed[constraints["excluded_antidiagonals"]] = True
        closed[3 * n - 1 + constraints["excluded_diagonals"]] = True
        bits = np.packbits(closed, bitorder="little")
        return cls(n, remainder.rows, remainder.columns, bits, index_of(constraints["blocked"], n))

    def attempt(self, effort: int, rng: Random, check_time: TimeCheck) -> Integers | None:
        """A column for each of the open rows, or None if this try found none."""
        rows = self.rows.astype(np.int32, copy=False)
        columns = self.columns.astype(np.int32)  # The kernel puts this copy in order.
        repairs = effort * (_REPAIRS_FOR_A_ROW * len(rows) + _SPARE_REPAIRS)
        seed = rng.getrandbits(64)
        closed = self.closed_diagonals
        blocked = self.blocked_squares

        def fill(signal: Signal) -> bool:
            return fill_by_repairs(self.n, rows, columns, closed, blocked, repairs, seed, signal)

        return columns.astype(np.int64) if call(fill, check_time) else None


def random_solution(n: int, rng: Random, check_time: TimeCheck) -> Integers:
    """Of a blank board that has one."""
    machine.require_memory(24 * n, f"a random board of side {n:,}")
    search = LocalSearch.of_blank_board(n)
    while True:
        board = search.attempt(1, rng, check_time)
        if board is not None:
            return board
        check_time()
