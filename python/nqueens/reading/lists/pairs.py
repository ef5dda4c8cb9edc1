"""Boards as pairs of a row and its column, such as (0, 1) (1, 3) (2, 0) (3, 2)."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from nqueens.base.words import plural
from nqueens.boards.puzzle import Puzzle
from nqueens.boards.squares import Integers
from nqueens.errors import InputError
from nqueens.reading.found_boards import Found
from nqueens.reading.hints import Hints
from nqueens.reading.likely_size import LEAST_SIDE, usual_size
from nqueens.reading.lists.zero_or_one import counted_from_zero, find_base

#: A line with fewer pairs than this is only a part of a board.
_LEAST_ON_A_LINE = 3
#: Of a 2 x 2 board, counted from 1.
_LAST_COLUMN_OF_TINY_BOARD = 2
_SIDE_IS_OPEN = "these pairs leave rows empty; give n= or --size"


def look_like_pairs(lists: Found, hints: Hints) -> bool:
    """Whether lists of two numbers are squares. Otherwise they are boards of two rows."""
    numbers = lists.columns  # End to end. For pairs, that is a row, a column, a row, and so on.
    rows = numbers[::2]
    is_pair = lists.sizes == 2
    if not is_pair.all():  # Among many pairs, another list is a damaged one.
        is_damaged_table = len(lists) >= LEAST_SIDE and 2 * is_pair.sum() > len(lists)
        return bool(is_damaged_table and hints.columns is None and hints.n != 2)
    if rows.min() < 0:
        return False
    if hints.n is not None:
        return hints.n != 2
    if len(lists) < 2:
        return False
    is_rectangle = hints.columns is not None
    if is_rectangle:
        # "0 2" and "1 3" may well be two solutions of the 2 x 4 rectangle. So they are taken for
        # squares only if they share a line, and no two of them are in the same row.
        is_one_line = len(set(lists.lines)) == 1
        return is_one_line and len(set(rows)) == len(lists)
    could_be_two_tiny_boards = len(lists) == 2 and numbers.max() <= _LAST_COLUMN_OF_TINY_BOARD
    return not could_be_two_tiny_boards


def no_pairs(count: Found, hints: Hints) -> Found:
    """The blank board, for a count of 0 with nothing after it."""
    found = Found.of_puzzles("pairs", count.lines.tolist(), [Puzzle(hints.n or 0)])
    found.choices.append("0 is the number of queens that are given")
    return replace(found, base=hints.base or 0, takes_base=True)


def read_pairs(lists: Found, hints: Hints) -> Found:
    """The boards become lists of columns, unless any skips a row. Then all become puzzles."""
    lines = lists.lines
    not_pairs = np.flatnonzero(lists.sizes != 2)
    if len(not_pairs):
        numbers = plural(int(lists.sizes[not_pairs[0]]), "number")
        cause = f"a pair is a row and its column, and not {numbers}"
        raise InputError(f"line {lines[not_pairs[0]]}: {cause}")
    pairs = lists.columns.reshape(-1, 2)
    n = hints.n or _likely_side(pairs[:, 0])
    starts = _board_starts(lines, n)
    sizes = np.diff(starts, append=len(pairs))
    own_start = starts.repeat(sizes)  # For each pair, the place of its board's first.

    rows, columns = pairs[np.lexsort([pairs[:, 0], own_start])].T
    found = Found("pairs", lines[starts], sizes, columns, skipped=lists.skipped)
    if not hints.form:
        found.choices.append("each pair is a row and its column, unless --form list")
    place_in_board = np.arange(len(pairs)) - own_start
    rows_are_consecutive = rows[0] in (0, 1) and (rows - rows[0] == place_in_board).all()
    if rows_are_consecutive and (not hints.n or n in sizes):
        return counted_from_zero(found, hints)

    if not hints.n and len(starts) == 1:
        n = _side_of_one_board(pairs, lines[0])
    shape = np.array([n, hints.columns or n])
    found.base = hints.base or 0
    if hints.base is None:
        find_base(found, pairs, shape, hints)
    if pairs[0].tolist() == [hints.n, len(pairs) - 1] and found.base == 1:
        found.choices.append(f"line {lines[0]} is a queen, and not the side and a count")
    is_off = ((pairs < found.base) | (pairs >= shape + found.base)).any(axis=1)
    found.strays = _strays(pairs, is_off, starts, shape)
    if found.strays and len(starts) == 1:
        raise InputError(f"line {lines[is_off.argmax()]}: {found.strays[0]}")
    if not hints.n and 2 * len(found.strays) > len(starts):
        raise InputError(f"line {lines[0]}: {_SIDE_IS_OPEN}")
    _require_distinct(pairs, lines, own_start)
    boards = np.split(pairs[~is_off] - found.base, (~is_off).cumsum()[starts[1:] - 1])
    puzzles = [Puzzle(shape.max(), placed=queens) for queens in boards]
    return replace(found, puzzles=puzzles, sizes=np.full(len(starts), n), width=hints.columns)


def _likely_side(rows: Integers) -> int:
    """The number of different rows. Among several boards, one that few have was mistyped."""
    _, uses = np.unique(rows, return_counts=True)
    board_count = usual_size(uses)
    common_rows = int(np.count_nonzero(2 * uses > board_count))
    pairs_per_board = round(len(rows) / board_count)
    return min(max(common_rows, pairs_per_board), len(uses))


def _board_starts(lines: Integers, n: int) -> Integers:
    """Boards start with each line, or else after so many pairs as there are rows."""
    line_starts = np.flatnonzero(np.diff(lines, prepend=0))
    # A few pairs too many are the faults of one board, and not a second.
    least_pairs_for_two_boards = n + min(n - 1, LEAST_SIDE)
    if n < LEAST_SIDE or len(lines) < least_pairs_for_two_boards:
        return line_starts[:1]
    per_line = np.diff(line_starts, append=len(lines))
    if usual_size(per_line) < _LEAST_ON_A_LINE or per_line.min() > n:
        return np.arange(0, len(lines), n)
    return line_starts


def _side_of_one_board(pairs: Integers, line: int) -> int:
    """It is the number of pairs. If a pair lies beyond that, nothing shows what the side is."""
    least_side = pairs.max() + 1 if pairs.min() == 0 else pairs.max()
    if len(pairs) < least_side:
        raise InputError(f"line {line}: {_SIDE_IS_OPEN}")
    return len(pairs)


def _strays(
    pairs: Integers, is_off: NDArray[np.bool_], starts: Integers, shape: Integers
) -> dict[int, str]:
    """For each board that has a pair off it, words on the first."""
    rows, columns = shape
    strays: dict[int, str] = {}
    for place in np.flatnonzero(is_off):
        board = int(starts.searchsorted(place, "right")) - 1
        square = tuple(pairs[place].tolist())
        strays.setdefault(board, f"{square} is off the {rows} x {columns} board")
    return strays


def _require_distinct(pairs: Integers, lines: Integers, boards: Integers) -> None:
    """``boards`` has a number for each pair, which is the same for those of one board."""
    _, firsts = np.unique(np.column_stack([boards, pairs]), axis=0, return_index=True)
    repeats = np.setdiff1d(np.arange(len(pairs)), firsts)
    if len(repeats):
        square = tuple(pairs[repeats[0]].tolist())
        raise InputError(f"line {lines[repeats[0]]}: a pair is repeated: {square}")
