"""Boards as pairs of a row and its column, such as (0, 1) (1, 3) (2, 0) (3, 2)."""

from dataclasses import replace

import numpy as np

from nqueens.boards.puzzle import Puzzle
from nqueens.boards.squares import Integers
from nqueens.errors import InputError
from nqueens.reading.found_boards import Found
from nqueens.reading.hints import Hints
from nqueens.reading.likely_size import LEAST_SIDE, usual_size
from nqueens.reading.lists.zero_or_one import counted_from_zero, find_base

#: A line with fewer pairs than this is only a part of a board.
_LEAST_ON_A_LINE = 3


def are_pairs(lists: Found, hints: Hints) -> bool:
    """Whether lists of two numbers are squares. Otherwise they are boards of two rows."""
    rows = lists.columns[::2]
    if (lists.sizes != 2).any() or rows.min() < 0:
        return False
    if hints.n is not None:
        return hints.n != 2
    if len(lists) < 2:
        return False
    if hints.columns is not None:
        is_one_line = len(set(lists.lines)) == 1
        return is_one_line and len(set(rows)) == len(lists)
    return len(lists) > 2 or bool(lists.columns.max() > 2)


def read_pairs(lists: Found, hints: Hints) -> Found:
    """Boards with a pair for every row become lists of columns, and any others become puzzles."""
    lines = lists.lines
    not_pairs = lines[lists.sizes != 2]
    if len(not_pairs):
        raise InputError(f"line {not_pairs[0]}: a pair is a row and its column")
    pairs = lists.columns.reshape(-1, 2)
    n = hints.n or len(np.unique(pairs[:, 0]))
    starts = _board_starts(lines, n)
    sizes = np.diff(starts, append=len(pairs))
    own_start = starts.repeat(sizes)  # For each pair, the place of its board's first.

    rows, columns = pairs[np.lexsort([pairs[:, 0], own_start])].T
    found = Found("pairs", lines[starts], sizes, columns, skipped=lists.skipped)
    if not hints.form:
        found.choices.append("each pair is a row and its column, unless --form list")
    place_in_board = np.arange(len(pairs)) - own_start
    has_every_row = rows[0] in (0, 1) and (rows - rows[0] == place_in_board).all()
    if has_every_row and n in sizes:
        return counted_from_zero(found, hints)

    if not hints.n and len(starts) == 1:
        n = _side_of_one_board(pairs, lines[0])
    shape = np.array([n, hints.columns or n])
    found.base = hints.base or 0
    if hints.base is None:
        find_base(found, pairs, shape)
    _require_on_board(pairs, lines, shape, found.base)
    if len(np.unique(np.column_stack([own_start, pairs]), axis=0)) < len(pairs):
        raise InputError(f"line {lines[0]}: a pair is repeated")
    boards = np.split(pairs - found.base, starts[1:])
    puzzles = [Puzzle(shape.max(), placed=queens) for queens in boards]
    return replace(found, puzzles=puzzles, sizes=np.full(len(starts), n), width=hints.columns)


def _board_starts(lines: Integers, n: int) -> Integers:
    """Boards start with each line, or else after so many pairs as there are rows."""
    line_starts = np.flatnonzero(np.diff(lines, prepend=0))
    # A few pairs too many are the faults of one board, and not a second.
    least_for_two = n + min(n - 1, LEAST_SIDE)
    if n < LEAST_SIDE or len(lines) < least_for_two:
        return line_starts[:1]
    per_line = np.diff(line_starts, append=len(lines))
    if usual_size(per_line) < _LEAST_ON_A_LINE or per_line.min() > n:
        return np.arange(0, len(lines), n)
    return line_starts


def _side_of_one_board(pairs: Integers, line: int) -> int:
    """A board has as many rows as queens. If they need more room, nothing shows how much."""
    least_side = pairs.max() + 1 if pairs.min() == 0 else pairs.max()
    if len(pairs) < least_side:
        raise InputError(f"line {line}: these pairs leave rows empty; give n= or --size")
    return len(pairs)


def _require_on_board(pairs: Integers, lines: Integers, shape: Integers, base: int) -> None:
    is_off = ((pairs < base) | (pairs >= shape + base)).any(axis=1)
    if is_off.any():
        place = is_off.argmax()
        square = tuple(pairs[place].tolist())
        rows, columns = shape
        raise InputError(f"line {lines[place]}: {square} is off the {rows} x {columns} board")
