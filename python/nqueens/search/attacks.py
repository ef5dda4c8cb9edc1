"""Count attacks without comparing every pair of queens."""

import random
from collections.abc import Iterable
from typing import Any

from nqueens.arguments import integer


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

    def is_attacked(self, row: int, column: int) -> bool:
        """Whether the queen on a square, who counts once on each of her lines, has company."""
        return self.on(row, column) > 3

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


def random_board(n: int, rng: random.Random) -> list[int]:
    """One of the n^n boards with a queen in each row."""
    return [rng.randrange(n) for _ in range(n)]


def starting_board(n: int, start: Any, rng: random.Random) -> list[int]:
    """A copy of the caller's board, or a random one."""
    if start is None:
        return random_board(n, rng)
    board = [integer("a column of start", column, most=n - 1) for column in start]
    if len(board) != n:
        raise ValueError(f"start must have {n} columns, one for each row, not {len(board)}")
    return board
