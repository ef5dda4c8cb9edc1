"""Count attacks without comparing every pair of queens."""

import random
from collections.abc import Iterable
from itertools import islice
from typing import Any

import numpy as np

from nqueens.base.arguments import integer
from nqueens.boards.squares import Integers
from nqueens.errors import InputError

#: A queen stands on a column and two diagonals, and so is counted this often on her own square.
OWN_LINES = 3


class Attacks:
    """How many queens stand on each column and diagonal. Each row has at most one."""

    def __init__(self, n: int, board: Iterable[int] = ()) -> None:
        self.n = n
        self.columns = [0] * n
        self.sums = [0] * (2 * n)
        self.differences = [0] * (2 * n)
        #: The attacking pairs: the heuristic h.
        self.pairs = 0
        for row, column in enumerate(board):
            self.add(row, column)

    def on(self, row: int, column: int) -> int:
        """How many queens attack a square in an empty row."""
        return self.columns[column] + self.sums[row + column] + self.differences[row - column]

    def add(self, row: int, column: int) -> None:
        self.pairs += self.on(row, column)
        self._change(row, column, 1)

    def remove(self, row: int, column: int) -> None:
        self._change(row, column, -1)
        self.pairs -= self.on(row, column)

    def _change(self, row: int, column: int, by: int) -> None:
        self.columns[column] += by
        self.sums[row + column] += by
        self.differences[row - column] += by


class FullBoard:
    """The same counts in arrays, to look at every queen or along a whole row at once."""

    def __init__(self, board: list[int]) -> None:
        attacks = Attacks(len(board), board)
        self.pairs = attacks.pairs
        self._board = np.array(board, np.int64)
        self._places = np.arange(len(board))
        self._lines = (
            np.array(attacks.columns),
            np.array(attacks.sums),
            np.array(attacks.differences),
        )

    def attacked_rows(self) -> Integers:
        return np.flatnonzero(self._on(self._places, self._board) > OWN_LINES)

    def attackers_along(self, row: int) -> Integers:
        """For each square of a row, how many of the other rows' queens attack it."""
        attackers: Integers = self._on(row, self._places)
        attackers[self._board[row]] -= OWN_LINES
        return attackers

    def move(self, row: int, column: int) -> None:
        self._change(row, self._board[row], -1)
        self.pairs += int(self._on(row, column) - self._on(row, self._board[row]))
        self._change(row, column, 1)
        self._board[row] = column

    def _on(self, row: int | Integers, column: int | Integers) -> Any:
        columns, sums, differences = self._lines
        return columns[column] + sums[row + column] + differences[row - column]

    def _change(self, row: int, column: int, by: int) -> None:
        for counts, line in zip(self._lines, (column, row + column, row - column), strict=True):
            counts[line] += by


def random_board(n: int, rng: random.Random) -> list[int]:
    """One of the n^n boards with a queen in each row."""
    return [rng.randrange(n) for _ in range(n)]


def starting_board(n: int, start: Any, rng: random.Random) -> list[int]:
    """A copy of the caller's board, or a random one."""
    if start is None:
        return random_board(n, rng)
    board = [integer("a column of start", column, most=n - 1) for column in islice(start, n + 1)]
    if len(board) != n:
        given = len(board) if len(board) < n else "more"
        raise InputError(f"start must have {n} columns, one for each row, not {given}")
    return board
