"""Boards as lists of columns."""

import re
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nqcore.boards.scan import integer_lists
from nqueens.boards.checking import is_solution
from nqueens.boards.squares import Integers
from nqueens.formats.reading.found import Lists, usual_size, without_heading
from nqueens.runner.threads import call

#: "1." starts a numbered line, unless the next number has a point too.
_LINE_NUMBER = re.compile(r"(?m)^[ \t]*\d+[.:)][ \t]+(?=[-\d\[(])(?!-?\d+\.0*\s)")
#: Each is (what must be in the text, a pattern, its replacement): most lists need none of them.
_TIDYING = (
    (".:)", _LINE_NUMBER, ""),
    (".", re.compile(r"(?<=\d)\.0*(?!\d)"), ""),  # 3.0, and a full stop
    ("=*#`~", re.compile(r"(?m)^[ \t=*#`~]+$"), ""),  # rules
    ("-", re.compile(r"(?m)^[ \t|:+-]+$"), ""),
    ("\t", re.compile(r"(?<=\d)\t\t+(?=-?\d)"), ",,"),  # a spreadsheet's empty cell
)
_LETTERED_COLUMNS = re.compile(r'\s*+(?:[ \t,;"|]*+[A-Za-z]\b)++[ \t,;"|]*\n')


class Scanned(NamedTuple):
    values: Integers
    ends: Integers
    lines: Integers
    widest: int


def scan(text: str) -> Scanned:
    text = without_heading(_LETTERED_COLUMNS, text)
    for signs, pattern, replacement in _TIDYING:
        if any(sign in text for sign in signs):
            text = pattern.sub(replacement, text)
    return Scanned(*call(partial(integer_lists, text.encode() + b"\n")))


def read_lists(scanned: Scanned, n: int | None, base: int | None) -> Lists:
    """Work out where each board starts, and what the file counts from."""
    values, ends, lines, widest = _without_index(_without_sizes(scanned, n))
    sizes = np.diff(ends, prepend=0)
    if (sizes == 1).all() and _are_digit_strings(values, widest):
        values = (values[:, None] // 10 ** np.arange(widest)[::-1] % 10).ravel()
        ends = ends * widest
    elif len(ends) > 2 and (sizes == 2).all() and _counts_up(values[::2]):
        values, ends, lines = values[1::2], ends[-1:] // 2, lines[:1]
    elif (sizes == 1).all() or _is_wrapped(values, sizes):
        ends, lines = ends[-1:], lines[:1]
    elif len(ends) > 1 and (sizes == 2).all() and values.max() > 2 and n != 2:
        raise ValueError(f"line {lines[0]}: pairs must number every row in order, then its column")
    return from_values(values, ends, lines, n, base)


def from_values(
    values: Integers, ends: Integers, lines: Integers, n: int | None, base: int | None
) -> Lists:
    if base is None:
        side = usual_size(np.diff(ends, prepend=0)) if n is None or len(ends) == 1 else n
        base = _base(values, side, several=len(ends) > 1, line=int(lines[0]))
    if base:
        # -1 stays an empty row, and 0 and the other negative numbers stay off the board.
        values = np.where(values == -1, -1, values - 1 - (values <= 0))
    return Lists(values, ends, lines, base)


def _without_sizes(scanned: Scanned, n: int | None) -> Scanned:
    """Drop a first or last line that gives only the side, or the number of boards."""
    values, ends, lines, _ = scanned
    sizes = np.diff(ends, prepend=0)
    if len(ends) < 2:
        return scanned
    keep = np.ones(len(ends), bool)
    if sizes.max() == 1:
        keep[0] = not _starts_with_heading(values, n, int(lines[0]))
        return _only(scanned, keep)
    for place in (0, -1):
        counts = (sizes.max(), np.count_nonzero(sizes > 1))
        keep[place] = sizes[place] > 1 or values[place] not in counts or _is_wrapped(values, sizes)
    return _only(scanned, keep)


def _only(scanned: Scanned, keep: NDArray[np.bool_]) -> Scanned:
    if keep.all():
        return scanned
    values, ends, lines, widest = scanned
    sizes = np.diff(ends, prepend=0)
    return Scanned(values[np.repeat(keep, sizes)], np.cumsum(sizes[keep]), lines[keep], widest)


def _starts_with_heading(column: Integers, n: int | None, line: int) -> bool:
    """Whether a column of numbers starts with the side, or with the 0 that pandas calls it."""
    side = len(column) - 1
    if column[0] not in (0, side):
        return False
    if n is not None:
        return n == side
    whole, rest = (is_solution(board - board.min()) for board in (column, column[1:]))
    if side >= 4 and rest and not whole:
        raise ValueError(
            f"line {line}: {column[0]} could be a heading or a queen's column; "
            "give the side with n= or --size"
        )
    return False


def _without_index(scanned: Scanned) -> Scanned:
    """Drop a first column that numbers the lines, and a heading that numbers the other columns."""
    sizes = np.diff(scanned.ends, prepend=0)
    width, first = sizes[-1], scanned.values[: sizes[0]]
    has_heading = len(first) == width - 1 and np.array_equal(first, np.arange(width - 1))
    if width < 2 or len(sizes) < 2 or (sizes[int(has_heading) :] != width).any():
        return scanned
    body = _only(scanned, np.arange(len(sizes)) >= has_heading)
    table = body.values.reshape(-1, width)
    if not _counts_up(table[:, 0]):
        return scanned
    if width == 2:
        return body  # These are (row, column) pairs.
    # Whole boards would put every column in the rest of some line.
    if np.ptp(table[:, 1:]) != width - 2 or width < 5:
        return scanned
    return body._replace(values=table[:, 1:].ravel(), ends=body.ends // width * (width - 1))


def _are_digit_strings(values: Integers, widest: int) -> bool:
    """Whether each number is a whole board, such as 2413, with at most one leading zero."""
    if not 2 <= widest <= 9 or values.min() < 0:
        return False
    return len(values) == 1 or (widest > 2 and values.min() >= 10 ** (widest - 2))


def _counts_up(values: Integers) -> bool:
    return values[0] in (0, 1) and bool((np.diff(values) == 1).all())


def _is_wrapped(values: Integers, sizes: Integers) -> bool:
    """Whether several lines are one long list: too large to be boards, and hardly repeating."""
    if len(sizes) == 1 or not sizes.max() < values.max() <= len(values):
        return False
    queens = values[values >= 0]
    return bool(np.count_nonzero(np.bincount(queens)) >= 0.8 * len(queens))


def _base(values: Integers, n: int, several: bool, line: int) -> int:
    from_zero = int(np.count_nonzero((values == 0) | (values == -1)))
    from_one = int(np.count_nonzero(values == n))
    if several and from_zero != from_one:
        return int(from_one > from_zero)  # The few boards that differ are the faulty ones.
    if from_zero and from_one:
        lowest = 0 if (values == 0).any() else -1
        raise ValueError(
            f"line {line}: the list holds both {lowest} and {n}, so it fits neither base"
        )
    if from_zero or from_one or not n or values.max() > n or values.min() < 0:
        return int(from_one > 0)
    raise ValueError(
        f"line {line}: the list holds neither 0 nor {n}, so it could count from 0 or from 1; "
        "choose with base= or --base"
    )
