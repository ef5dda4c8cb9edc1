"""Check boards, and name the queens that attack each other."""

import itertools
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nqcore.base import Signal
from nqcore.boards import attacking_pairs as count_attacks
from nqueens.base.arguments import clash, flag, integer
from nqueens.base.limits import MOST_PUZZLE_SIDE
from nqueens.base.threads import call
from nqueens.boards.puzzle import Puzzle, forbids, from_columns, from_matrix, queens_of
from nqueens.boards.squares import Integers, integers, lines_of, matrices
from nqueens.errors import InputError, InputTypeError

#: Entries checked in one go. More than this runs on a thread, so that Ctrl-C can stop it.
_CHUNK = 1 << 20

Square = tuple[int, int]


def is_solution(
    board: ArrayLike | Puzzle,
    *,
    torus: bool = False,
    matrix: bool = False,
    queens: int | None = None,
    columns: int | None = None,
) -> Any:
    """Whether a board has all its queens, and no two that attack each other.

    Takes one board and returns a ``bool``, or a 2-D batch and returns an array of them. A column
    off the board makes it False. A puzzle's placed queens must also obey its constraints.

    Args:
        board: Each row's column, with -1 for an empty row; or a `Puzzle`.
        torus: Let the diagonals wrap around.
        matrix: A board is a matrix of 0, and 1 for a queen. A batch is then 3-D.
        queens: It must have just so many, and not as many as its shorter side.
        columns: It is a rectangle of so many columns.

    >>> is_solution([1, 3, 0, 2])
    True
    >>> is_solution([[1, 3, 0, 2], [0, 1, 2, 3]])
    array([ True, False])
    >>> is_solution([[0, 1, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0], [0, 0, 1, 0]], matrix=True)
    True
    >>> is_solution([0, 2, 4], columns=5), is_solution([0, -1, 1], queens=2)
    (True, True)
    """
    torus, columns = flag("torus", torus), as_width(columns)
    queens = None if queens is None else integer("queens", queens)
    if flag("matrix", matrix):
        ones = matrices(board, columns)
        found, per_row = ones.argmax(axis=-1) if ones.size else ones.sum(axis=-1), ones.sum(axis=-1)
        board = np.where(per_row == 1, found, np.where(per_row, -2, -1))  # -2 is off the board.
    if isinstance(board, Puzzle):
        placed = queens_of(board)
        return (
            not conflicts(board, torus=torus, columns=columns)
            and len(placed) == (board.n if queens is None else queens)
            and not forbids(board, placed).any()
        )
    batch, single = as_batch(board)
    n, width = batch.shape[1], width_of(batch.shape[1], columns, torus)
    valid, wanted = np.empty(len(batch), bool), min(n, width) if queens is None else queens
    for rows in chunks(batch):
        fits = ((batch[rows] >= -(wanted < n)) & (batch[rows] < width)).all(axis=1)
        if wanted != n:
            fits &= np.count_nonzero(batch[rows] >= 0, axis=1) == wanted
        valid[rows] = fits
        if fits.any():
            valid[rows][fits] = _count(batch[rows][fits], width, torus) == 0
    return bool(valid[0]) if single else valid


def conflicts(
    board: ArrayLike | Puzzle,
    *,
    torus: bool = False,
    matrix: bool = False,
    columns: int | None = None,
) -> Any:
    """The number of pairs of queens that share a row, column or diagonal.

    Takes one board and returns an ``int``, or a 2-D batch and returns an array of them. A column
    of -1 is an empty row; any other off the board is an error. The options are `is_solution`'s.

    >>> conflicts([0, 1, 2, 3])
    6
    >>> conflicts([4, -1, 2], columns=5)
    1
    """
    torus, columns = flag("torus", torus), as_width(columns)
    if flag("matrix", matrix):
        ones = matrices(board, columns)
        width_of(ones.shape[-2], columns, torus)
        if ones.ndim == 3:
            return np.array([conflicts(from_matrix(each), torus=torus) for each in ones], np.int64)
        return conflicts(from_matrix(ones), torus=torus)
    if isinstance(board, Puzzle):
        if columns not in (None, board.n):
            raise clash("columns", "a puzzle", "a puzzle is square")
        queens = queens_of(board)
        if 2 * len(queens) < board.n or (queens[1:, 0] == queens[:-1, 0]).any():
            return _count_by_sorting(queens, board.n, torus)
        board = np.full(board.n, -1)
        board[queens[:, 0]] = queens[:, 1]
    batch, single = as_batch(board)
    require_on_board(batch, width := width_of(batch.shape[1], columns, torus))
    counts = np.empty(len(batch), np.int64)
    for rows in chunks(batch):
        counts[rows] = _count(batch[rows], width, torus)
    return int(counts[0]) if single else counts


def as_width(columns: Any) -> int | None:
    return None if columns is None else integer("columns", columns, most=MOST_PUZZLE_SIDE)


def width_of(n: int, columns: int | None, torus: bool) -> int:
    """The columns of a board of n rows."""
    if torus and columns not in (None, n):
        raise clash("columns", "torus")
    return n if columns is None else columns


def require_on_board(batch: NDArray[np.integer[Any]], width: int) -> None:
    for column in (int(batch.min()), int(batch.max())) if batch.size else ():
        if not -1 <= column < width:
            shape = f"{batch.shape[-1]} x {width}"
            raise InputError(f"column {column} is off the {shape} board, whose first is 0")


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


def _count(batch: NDArray[np.integer[Any]], width: int, torus: bool) -> Integers:
    counts, boards = np.empty(len(batch), np.int64), np.ascontiguousarray(batch, np.int64)
    if width > _CHUNK > 8 * batch.shape[1]:  # A table of all the lines would be mostly empty.
        return np.array([conflicts(from_columns(board, width)) for board in boards], np.int64)
    task = partial(count_attacks, boards, width, torus, counts)
    call(task) if len(batch) * (batch.shape[1] + width) > 4 * _CHUNK else task(Signal())
    return counts
