"""Check boards, and name the queens that attack each other."""

import itertools
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nqcore.base import Signal
from nqcore.boards import attacking_pairs as count_attacks
from nqueens.base.arguments import flag
from nqueens.base.threads import call
from nqueens.boards.puzzle import Puzzle, forbids, from_matrix, queens_of
from nqueens.boards.squares import Integers, integers, lines_of, matrices
from nqueens.errors import InputError, InputTypeError

#: Entries checked in one go. More than this runs on a thread, so that Ctrl-C can stop it.
_CHUNK = 1 << 20

Square = tuple[int, int]


def is_solution(columns: ArrayLike | Puzzle, *, torus: bool = False, matrix: bool = False) -> Any:
    """Whether a board has a queen in every row, and no two that attack each other.

    Takes one board and returns a ``bool``, or a 2-D batch and returns an array of them. A column
    off the board makes it False. A puzzle's placed queens must also obey its constraints.

    With ``matrix``, a board is a square matrix of 0, and 1 for a queen; a batch is then 3-D.

    >>> is_solution([1, 3, 0, 2])
    True
    >>> is_solution([[1, 3, 0, 2], [0, 1, 2, 3]])
    array([ True, False])
    >>> is_solution([[0, 1, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0], [0, 0, 1, 0]], matrix=True)
    True
    """
    torus = flag("torus", torus)
    if flag("matrix", matrix):
        ones = matrices(columns)
        found = ones.argmax(axis=-1) if ones.size else ones.sum(axis=-1)
        columns = np.where(np.count_nonzero(ones, axis=-1) == 1, found, -1)
    if isinstance(columns, Puzzle):
        queens = queens_of(columns)
        return bool(
            len(queens) == columns.n
            and (queens[:, 0] == np.arange(columns.n)).all()
            and not forbids(columns, queens).any()
            and is_solution(queens[:, 1], torus=torus)
        )
    batch, single = as_batch(columns)
    valid = np.empty(len(batch), bool)
    for rows in chunks(batch):
        on_board = ((batch[rows] >= 0) & (batch[rows] < batch.shape[1])).all(axis=1)
        valid[rows] = on_board
        if on_board.any():
            valid[rows][on_board] = _count(batch[rows][on_board], torus) == 0
    return bool(valid[0]) if single else valid


def conflicts(columns: ArrayLike | Puzzle, *, torus: bool = False, matrix: bool = False) -> Any:
    """The number of pairs of queens that share a row, column or diagonal.

    Takes one board and returns an ``int``, or a 2-D batch and returns an array of them. A column
    of -1 is an empty row; any other off the board is an error. ``matrix`` is as in `is_solution`.

    >>> conflicts([0, 1, 2, 3])
    6
    """
    torus = flag("torus", torus)
    if flag("matrix", matrix):
        if (ones := matrices(columns)).ndim == 3:
            return np.array([conflicts(from_matrix(each), torus=torus) for each in ones], np.int64)
        columns = from_matrix(ones)
    if isinstance(columns, Puzzle):
        queens = queens_of(columns)
        if 2 * len(queens) < columns.n or (queens[1:, 0] == queens[:-1, 0]).any():
            return _count_by_sorting(queens, columns.n, torus)
        columns = np.full(columns.n, -1)
        columns[queens[:, 0]] = queens[:, 1]
    batch, single = as_batch(columns)
    n = batch.shape[1]
    for column in (int(batch.min(initial=0)), int(batch.max(initial=0))):
        if n and not -1 <= column < n:
            raise InputError(f"column {column} is off the {n} x {n} board, whose first is 0")
    counts = np.empty(len(batch), np.int64)
    for rows in chunks(batch):
        counts[rows] = _count(batch[rows], torus)
    return int(counts[0]) if single else counts


def attacking_pairs(puzzle: Puzzle, torus: bool) -> Iterator[tuple[Square, Square, int]]:
    """Each pair of attacking queens once, with the first family of lines that they share."""
    queens = queens_of(puzzle)
    lines = lines_of(queens, puzzle.n, torus)
    for family, numbers in enumerate(lines.T):
        _, line_of, sizes = np.unique(numbers, return_inverse=True, return_counts=True)
        crowded = np.flatnonzero(sizes[line_of] > 1)
        crowded = crowded[np.argsort(numbers[crowded], kind="stable")]
        for _, members in itertools.groupby(crowded.tolist(), key=numbers.__getitem__):
            for a, b in itertools.combinations(members, 2):
                if not (lines[a, :family] == lines[b, :family]).any():
                    yield tuple(queens[a].tolist()), tuple(queens[b].tolist()), family


def _count_by_sorting(queens: Integers, n: int, torus: bool) -> int:
    """For queens that are few for their board, or that share rows."""

    def pairs(keys: Integers) -> int:
        sizes = np.unique(keys, return_counts=True)[1]
        return int(sizes @ (sizes - 1)) // 2

    lines = lines_of(queens, n, torus)
    # On an even torus, two queens can share both diagonals.
    return pairs(lines) - (pairs(lines[:, 2] % n * n + lines[:, 3] % n) if torus else 0)


def as_batch(columns: Any) -> tuple[NDArray[np.integer[Any]], bool]:
    array = integers("a board", columns)
    if array.ndim not in (1, 2):
        error = InputError if array.ndim else InputTypeError
        raise error("expected a sequence of columns, or a 2-D batch of such boards")
    return np.atleast_2d(array), array.ndim == 1


def chunks(batch: NDArray[Any]) -> Iterator[slice]:
    size = _CHUNK // max(batch.shape[1], 1) + 1
    return (slice(start, start + size) for start in range(0, len(batch), size))


def _count(batch: NDArray[np.integer[Any]], torus: bool) -> Integers:
    counts = np.empty(len(batch), np.int64)
    task = partial(count_attacks, np.ascontiguousarray(batch, np.int64), torus, counts)
    call(task) if batch.size > 2 * _CHUNK else task(Signal())
    return counts
