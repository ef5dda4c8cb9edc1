"""Find the boards among answers that may be anything. No answer is an error here."""

from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nqueens.base import machine
from nqueens.boards.arrays import OFF_THE_BOARD, columns_of, integers, matrices
from nqueens.boards.batches import REFUSALS, Batch, is_missing, is_sequence, split
from nqueens.boards.puzzle import Puzzle, forbids, queens_of
from nqueens.boards.squares import Integers

_FLOATS = (float, np.floating)
_INTEGERS = (int, np.integer)


class WellFormed(NamedTuple):
    """The answers that give an integer for each row, and their places in the batch."""

    places: Integers
    boards: NDArray[np.integer[Any]]


def as_answers(given: Any, matrix: bool, is_batch: bool) -> Batch:
    """One answer or a batch. The missing values that pad a table's short rows are dropped."""
    batch = split(given, matrix, is_batch)
    table = batch.boards
    if not isinstance(table, np.ndarray) or table.dtype != object or table.ndim != 2:
        return batch
    rows = table.tolist()
    for row in rows:
        while row and is_missing(row[-1]):
            row.pop()
    return batch._replace(boards=rows)


def well_formed(answers: Any, places: Integers, shape: tuple[int, int], matrix: bool) -> WellFormed:
    """Those of the answers at some places that are boards of a shape."""
    n, _ = shape
    if isinstance(answers, np.ndarray):
        whole = _from_matrices(answers, (len(answers), *shape)) if matrix else answers
        if _is_integer_array(whole, (len(answers), n)):
            return WellFormed(places, whole if len(places) == len(whole) else whole[places])
    kept = []
    boards = []
    for place in places.tolist():
        answer = answers[place]
        if isinstance(answer, Puzzle):
            board = _from_puzzle(answer, shape)
        else:
            board = _from_matrices(answer, shape) if matrix else _from_sequence(answer, n)
        if board is not None:
            kept.append(place)
            boards.append(board)
    return WellFormed(np.array(kept, np.int64), integers("a board", boards))


def _is_integer_array(value: Any, shape: tuple[int, ...]) -> bool:
    return type(value) is np.ndarray and value.shape == shape and value.dtype.kind in "iu"


def _from_sequence(answer: Any, n: int) -> Any:
    if _is_integer_array(answer, (n,)):
        return answer
    columns = answer if type(answer) is list else _first_items(answer, n + 1)
    if columns is None or len(columns) != n:
        return None
    if set(map(type, columns)) == {int}:
        return columns
    return list(map(int, columns)) if all(map(_is_whole, columns)) else None


def _first_items(answer: Any, most: int) -> list[Any] | None:
    if not is_sequence(answer):
        return None
    if hasattr(answer, "__array__"):
        answer = np.asarray(answer)[:most].tolist()
    return list(islice(answer, most))


def _is_whole(value: Any) -> bool:
    """A float such as 3.0 counts, since one NaN makes floats of all the integers in a table."""
    if isinstance(value, _FLOATS):
        return bool(value.is_integer())
    return isinstance(value, _INTEGERS) and not isinstance(value, bool)


def _from_matrices(values: Any, shape: tuple[int, ...]) -> Any:
    """The columns of a matrix, or of a batch of them, if it has this shape and only 0 and 1."""
    try:
        ones = matrices(values, shape[-1])
    except REFUSALS:
        return None
    return columns_of(ones) if ones.shape == shape else None


def _from_puzzle(answer: Puzzle, shape: tuple[int, int]) -> Integers | None:
    """`read` gives an answer in this form. It must obey its own constraints too."""
    if shape != (answer.n, answer.n):
        return None
    machine.require_memory(8 * answer.n, "this answer")
    queens = queens_of(answer)
    rows, columns = queens.T
    board = np.full(answer.n, -1)
    board[rows] = np.where(forbids(answer, queens), OFF_THE_BOARD, columns)
    is_shared = rows[1:] == rows[:-1]
    board[rows[1:][is_shared]] = OFF_THE_BOARD
    return board
