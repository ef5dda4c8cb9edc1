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
from nqueens.base.threads import call
from nqueens.boards.arrays import as_batch, as_width, matrices, require_on_board, width_of
from nqueens.boards.puzzle import Puzzle, forbids, from_columns, from_matrix, queens_of
from nqueens.boards.squares import Integers, lines_of

#: Entries checked in one go, between chances for Ctrl-C.
_CHUNK = 1 << 20
#: With more rows and columns than this, the kernel runs on a thread, so that Ctrl-C can stop it.
_MOST_INLINE = 4 * _CHUNK
#: A column that makes a board no solution.
_OFF_THE_BOARD = -2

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
    torus = flag("torus", torus)
    columns = as_width(columns)
    if queens is not None:
        queens = integer("queens", queens)
    if flag("matrix", matrix):
        board = _columns_of(matrices(board, columns))
    if isinstance(board, Puzzle):
        return _is_solved(board, torus, queens, columns)

    batch, is_single = as_batch(board)
    n = batch.shape[1]
    width = width_of(n, columns, torus)
    wanted = min(n, width) if queens is None else queens
    valid = np.empty(len(batch), bool)
    for rows in chunks(batch):
        fits = _has_queens(batch[rows], wanted, width)
        valid[rows] = fits
        if fits.any():
            valid[rows][fits] = _count_pairs(batch[rows][fits], width, torus) == 0
    return bool(valid[0]) if is_single else valid


def _columns_of(ones: NDArray[np.bool_]) -> Integers:
    """Each row's column, for a matrix or a batch. A row of several queens is off the board."""
    in_row = ones.sum(axis=-1)
    first = ones.argmax(axis=-1) if ones.size else in_row
    return np.where(in_row == 1, first, np.where(in_row, _OFF_THE_BOARD, -1))


def _is_solved(puzzle: Puzzle, torus: bool, queens: int | None, columns: int | None) -> bool:
    """Whether the queens that are placed already make a solution."""
    if conflicts(puzzle, torus=torus, columns=columns):
        return False
    placed = queens_of(puzzle)
    wanted = puzzle.n if queens is None else queens
    return len(placed) == wanted and not forbids(puzzle, placed).any()


def _has_queens(batch: NDArray[np.integer[Any]], wanted: int, width: int) -> NDArray[np.bool_]:
    """Which boards have just so many queens, and no column off the board."""
    n = batch.shape[1]
    least = -1 if wanted < n else 0
    fits = ((batch >= least) & (batch < width)).all(axis=1)
    if wanted != n:
        fits &= np.count_nonzero(batch >= 0, axis=1) == wanted
    return np.asarray(fits)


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
    torus = flag("torus", torus)
    columns = as_width(columns)
    if flag("matrix", matrix):
        ones = matrices(board, columns)
        width_of(ones.shape[-2], columns, torus)  # It refuses a rectangle on the torus.
        if ones.ndim == 2:
            return _pairs_in_puzzle(from_matrix(ones), torus)
        return np.array([_pairs_in_puzzle(from_matrix(each), torus) for each in ones], np.int64)
    if isinstance(board, Puzzle):
        if columns not in (None, board.n):
            raise clash("columns", "a puzzle", "a puzzle is square")
        return _pairs_in_puzzle(board, torus)

    batch, is_single = as_batch(board)
    width = width_of(batch.shape[1], columns, torus)
    require_on_board(batch, width)
    counts = np.empty(len(batch), np.int64)
    for rows in chunks(batch):
        counts[rows] = _count_pairs(batch[rows], width, torus)
    return int(counts[0]) if is_single else counts


def attacking_pairs(puzzle: Puzzle, torus: bool) -> Iterator[tuple[Square, Square, int]]:
    """Each pair of attacking queens once, with the first family of lines that they share."""
    queens = queens_of(puzzle)
    lines = lines_of(queens, puzzle.n, torus)
    for family, line_of in enumerate(lines.T):
        for a, b in _pairs_on_one_line(line_of):
            share_an_earlier_line = (lines[a, :family] == lines[b, :family]).any()
            if not share_an_earlier_line:
                yield tuple(queens[a].tolist()), tuple(queens[b].tolist()), family


def _pairs_on_one_line(line_of: Integers) -> Iterator[tuple[int, int]]:
    """The indices of each two queens whose lines are the same, in the order of those lines."""
    _, group_of, group_sizes = np.unique(line_of, return_inverse=True, return_counts=True)
    attacked = np.flatnonzero(group_sizes[group_of] > 1)
    by_line = attacked[np.argsort(line_of[attacked], kind="stable")].tolist()
    for _, group in itertools.groupby(by_line, key=lambda queen: line_of[queen]):
        yield from itertools.combinations(group, 2)


def chunks(batch: NDArray[Any]) -> Iterator[slice]:
    """A batch's rows, in slices that each take only a moment to check."""
    size = _CHUNK // max(batch.shape[1], 1) + 1
    return (slice(start, start + size) for start in range(0, len(batch), size))


def _count_pairs(batch: NDArray[np.integer[Any]], width: int, torus: bool) -> Integers:
    """Each board's attacking pairs. The kernel finds them with a table of all the lines."""
    count, n = batch.shape
    boards = np.ascontiguousarray(batch, np.int64)
    is_table_mostly_empty = width > _CHUNK and 8 * n < _CHUNK
    if is_table_mostly_empty:
        puzzles = (from_columns(board, width) for board in boards)
        return np.array([_pairs_in_puzzle(puzzle, torus) for puzzle in puzzles], np.int64)
    pairs = np.empty(count, np.int64)
    task = partial(count_attacks, boards, width, torus, pairs)
    if count * (n + width) > _MOST_INLINE:
        call(task)
    else:
        task(Signal())
    return pairs


def _pairs_in_puzzle(puzzle: Puzzle, torus: bool) -> int:
    queens = queens_of(puzzle)
    rows, columns = queens.T
    is_sparse = 2 * len(queens) < puzzle.n
    if is_sparse or (rows[1:] == rows[:-1]).any():
        return _pairs_by_sorting(queens, puzzle.n, torus)
    board = np.full(puzzle.n, -1)
    board[rows] = columns
    return int(_count_pairs(board[None], puzzle.n, torus)[0])


def _pairs_by_sorting(queens: Integers, n: int, torus: bool) -> int:
    """For queens that are few for their board, or that share rows."""
    lines = lines_of(queens, n, torus)
    pairs = _equal_pairs(lines)
    if torus:
        # On an even torus, two queens can share both diagonals, and so have been counted twice.
        both_diagonals = lines[:, 2] % n * n + lines[:, 3] % n
        pairs -= _equal_pairs(both_diagonals)
    return pairs


def _equal_pairs(values: Integers) -> int:
    _, sizes = np.unique(values, return_counts=True)
    return int(sizes @ (sizes - 1)) // 2
