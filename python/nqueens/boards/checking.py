"""Check boards, and name the queens that attack each other."""

import itertools
import logging
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nqcore.base import Signal
from nqcore.boards import attacking_pairs as count_attacks
from nqueens.base.arguments import clash, flag, integer
from nqueens.base.threads import call
from nqueens.boards.answers import as_answers, well_formed
from nqueens.boards.arrays import as_width, columns_of, width_of
from nqueens.boards.batches import Batch, as_batch, as_matrices, is_sequence
from nqueens.boards.puzzle import Puzzle, forbids, from_columns, from_matrix, queens_of
from nqueens.boards.questions import questions_of
from nqueens.boards.squares import Integers, lines_of

#: Entries checked in one go, between chances for Ctrl-C.
_CHUNK = 1 << 20
#: With more rows and columns than this, the kernel runs on a thread, so that Ctrl-C can stop it.
_MOST_INLINE = 4 * _CHUNK

Square = tuple[int, int]


def is_solution(
    board: ArrayLike | Puzzle | Iterable[object] | None,
    *,
    n: SupportsIndex | Iterable[SupportsIndex] | None = None,
    puzzle: Puzzle | Iterable[Puzzle] | None = None,
    torus: bool = False,
    matrix: bool = False,
    queens: int | None = None,
    columns: int | None = None,
) -> Any:
    """Whether a board has all its queens, and no two that attack each other.

    Takes one board and returns a ``bool``, or a batch, such as a 2-D array or a list or Series of
    boards, and returns an array of them. A column off the board makes it False. A puzzle's placed
    queens must also obey its constraints.

    To grade answers, give ``n`` or ``puzzle``. Then whatever is not a board of that side is False,
    be it too short, None or text. With neither, a board's length is its side, and a batch with a
    malformed board is an error that names it.

    Args:
        board: Each row's column, with -1 for an empty row; or a `Puzzle`.
        n: The side that the board must have, or a side for each board of a batch.
        puzzle: The `Puzzle` that the board must solve, or one for each board of a batch.
        torus: Let the diagonals wrap around.
        matrix: A board is a matrix of 0, and 1 for a queen. A batch is then 3-D.
        queens: It must have just so many, and not as many as its shorter side.
        columns: It is a rectangle of so many columns.

    >>> is_solution([1, 3, 0, 2])
    True
    >>> is_solution([[1, 3, 0, 2], [0, 1, 2, 3]])
    array([ True, False])
    >>> is_solution([None, [0], [1, 3, 0, 2]], n=4)
    array([False, False,  True])
    >>> is_solution([[1, 3, 0, 2], [2, 0, 3, 1]], puzzle=Puzzle(4, placed=[(0, 2)]))
    array([False,  True])
    >>> is_solution([[0, 1, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0], [0, 0, 1, 0]], matrix=True)
    True
    >>> is_solution([0, 2, 4], columns=5), is_solution([0, -1, 1], queens=2)
    (True, True)
    """
    torus = flag("torus", torus)
    columns = as_width(columns)
    if queens is not None:
        queens = integer("queens", queens)
    matrix = flag("matrix", matrix)
    if n is not None or puzzle is not None:
        batch = as_answers(board, matrix, is_batch=is_sequence(n) or is_sequence(puzzle))
        valid = _grade(batch, n, puzzle, torus, matrix, queens, columns)
    elif matrix:
        batch = as_matrices(board, columns)
        valid = _are_solutions(columns_of(batch.boards), torus, queens, columns)
    elif isinstance(board, Puzzle):
        return _is_solved(board, torus, queens, columns)
    else:
        batch = as_batch(board)
        valid = _are_solutions(batch.boards, torus, queens, columns)
    return bool(valid[0]) if batch.is_single else valid


def _grade(
    answers: Batch,
    n: Any,
    puzzle: Any,
    torus: bool,
    matrix: bool,
    queens: int | None,
    columns: int | None,
) -> NDArray[np.bool_]:
    """Which answers solve what they were asked. Those of each side are judged together."""
    questions = questions_of(answers, n, puzzle, columns)
    valid = np.zeros(len(answers.boards), bool)
    has_a_board = False
    for side, asked in questions.by_side():
        shape = (side, width_of(side, columns, torus))
        places, boards = well_formed(answers.boards, asked, shape, matrix)
        if not len(places):
            continue
        has_a_board = True
        for rows in chunks(boards):
            is_right = _are_solutions(boards[rows], torus, queens, columns)
            if questions.puzzles and is_right.any():
                peaceful = boards[rows][is_right].astype(np.int64)
                is_right[is_right] = questions.are_kept(places[rows][is_right], peaceful)
            valid[places[rows]] = is_right
    if len(valid) > 1 and not has_a_board:
        # A score of 0 would hide the caller's slip, such as a column of text that was not parsed.
        logging.getLogger("nqueens").warning(
            "nqueens: no answer is a board of the right size, so all are false; the first is of "
            "type %s",
            type(answers.boards[0]).__name__,
        )
    return valid


def _are_solutions(
    batch: NDArray[np.integer[Any]], torus: bool, queens: int | None, columns: int | None
) -> NDArray[np.bool_]:
    n = batch.shape[1]
    width = width_of(n, columns, torus)
    wanted = min(n, width) if queens is None else queens
    valid = np.empty(len(batch), bool)
    for rows in chunks(batch):
        fits = _has_queens(batch[rows], wanted, width)
        valid[rows] = fits
        if fits.any():
            valid[rows][fits] = _count_pairs(batch[rows][fits], width, torus) == 0
    return valid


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

    Takes one board and returns an ``int``, or a batch and returns an array of them. A column of -1
    is an empty row; any other off the board is an error, which names the board of a batch. The
    options are as in `is_solution`.

    >>> conflicts([0, 1, 2, 3])
    6
    >>> conflicts([4, -1, 2], columns=5)
    1
    """
    torus = flag("torus", torus)
    columns = as_width(columns)
    if flag("matrix", matrix):
        batch = as_matrices(board, columns)
        width_of(batch.boards.shape[1], columns, torus)  # It refuses a rectangle on the torus.
        pairs = [_pairs_in_puzzle(from_matrix(each), torus) for each in batch.boards]
        return pairs[0] if batch.is_single else np.array(pairs, np.int64)
    if isinstance(board, Puzzle):
        if columns not in (None, board.n):
            raise clash("columns", "a puzzle", "a puzzle is square")
        return _pairs_in_puzzle(board, torus)

    batch = as_batch(board)
    width = width_of(batch.boards.shape[1], columns, torus)
    batch.require_on_board(width)
    counts = np.empty(len(batch.boards), np.int64)
    for rows in chunks(batch.boards):
        counts[rows] = _count_pairs(batch.boards[rows], width, torus)
    return int(counts[0]) if batch.is_single else counts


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
