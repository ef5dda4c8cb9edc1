"""Boards as a SAT solver's models, such as "-1 2 -3 -4 ... 0".

Variable row * n + column + 1 is true for a queen, as in our DIMACS files.
"""

import math

import numpy as np

from nqueens.boards.puzzle import Puzzle
from nqueens.boards.squares import Integers
from nqueens.errors import InputError
from nqueens.reading.found_boards import Found

_FIRST_VARIABLES = [1, 2, 3, 4]


def is_model(lists: Found) -> bool:
    """Whether the first list starts with the variables in order, and some variable is false."""
    opening = lists.columns[: min(lists.sizes[0], len(_FIRST_VARIABLES))]
    return np.abs(opening).tolist() == _FIRST_VARIABLES and bool(lists.columns.min() < -1)


def read_models(lists: Found) -> Found:
    """A model ends with a 0, or if there is none, with its list."""
    numbers = lists.columns
    ends = np.flatnonzero(numbers == 0) + 1 if 0 in numbers else lists.sizes.cumsum()
    starts = np.r_[0, ends[ends < len(numbers)]]
    lines = lists.lines.repeat(lists.sizes)[starts].tolist()
    models = np.split(numbers, starts[1:])
    puzzles = [_puzzle(model, line) for model, line in zip(models, lines, strict=True)]
    return Found.of_puzzles("sat", lines, puzzles)


def _puzzle(model: Integers, line: int) -> Puzzle:
    literals = model[model != 0]
    n = math.isqrt(len(literals))
    if n == 0 or not np.array_equal(np.sort(np.abs(literals)), np.arange(1, n * n + 1)):
        raise InputError(f"line {line}: a model must give each of n x n variables once")
    rows, columns = np.divmod(literals[literals > 0] - 1, n)
    return Puzzle(n, placed=np.column_stack([rows, columns]))
