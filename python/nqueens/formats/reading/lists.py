"""Boards as lists of numbers: columns, (row, column) pairs, or a SAT solver's literals."""

import math
import re
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nqcore.boards.scan import integer_lists
from nqueens.base.threads import call
from nqueens.boards.checking import is_solution
from nqueens.boards.puzzle import Puzzle
from nqueens.boards.squares import Integers
from nqueens.formats.hints import Hints
from nqueens.formats.reading.found import Found, Lists, NoBoard, Pictures, usual_size

#: Each is (what must be in the text, a pattern, its replacement): most lists need none of them.
_TIDYING = [
    (signs, re.compile(pattern, re.MULTILINE), replacement)
    for signs, pattern, replacement in (
        (["{"], r"(?<=[{,])(\s*+)(\d++): ?(-?\d++)", r"\1(\2, \3)"),  # a dictionary
        # "1." starts a numbered line, unless the next number has a point too.
        (".:)", r"^[ \t]*+(\d++)[.:)][ \t]++(?=[-\d\[(])(?!-?\d+\.0*\s)", r"[\1] "),
        (["    ", "\t"], r"^ *+(\d++)(?: {4,}+|\t)(?=\d++(?> \d++){3,}+ *$)", r"[\1] "),
        (".", r"(?<=[\d\])}])\.0*+(?!\d)", ""),  # 3.0, and a full stop
        ("\t", r"(?<=\d)\t\t++(?=-?\d)", ",,"),  # a spreadsheet's empty cell
    )
]
#: Rows that end in a semicolon, as MATLAB writes them.
_MATRIX = re.compile(r"\s*+\[?\s*+(?>-?\d++[ ,]++){2,}+-?\d++\s*+;\s*+-?\d++[ ,]++-?\d")


class _Scanned(NamedTuple):
    values: Integers
    ends: Integers
    lines: Integers

    @property
    def sizes(self) -> Integers:
        return np.diff(self.ends, prepend=0)

    def only(self, keep: NDArray[np.bool_]) -> "_Scanned":
        if keep.all():
            return self
        sizes = self.sizes
        return _Scanned(self.values[np.repeat(keep, sizes)], sizes[keep].cumsum(), self.lines[keep])


def read_lists(text: str, hints: Hints) -> Found:
    """Work out where each board starts, and what the file counts from."""
    for signs, pattern, replacement in _TIDYING:
        if any(sign in text for sign in signs):
            text = pattern.sub(replacement, text)
    if _MATRIX.match(text) and text.count("[") < 2:
        text = f"[{re.sub(r'[][]', '', text).replace(';', '] [')}]"
    values, ends, lines, widest = call(partial(integer_lists, text.encode() + b"\n"))
    if not len(values):
        raise NoBoard
    whole = _Scanned(values, ends, lines)
    scanned = _without_counts(_without_numbering(whole), hints.n)
    scanned = scanned if hints.form == "pairs" else _without_index(scanned)
    found = _boards(scanned, widest, hints)
    skipped = np.setdiff1d(lines, scanned.lines) if len(scanned.ends) < len(ends) else lines[:0]
    return replace(found, skipped=tuple(skipped.tolist()))


def _boards(scanned: _Scanned, widest: int, hints: Hints) -> Found:
    (values, ends, lines), sizes = scanned, scanned.sizes
    if hints.form == "sat" or (
        not hints.form and values.min() < -1 and _is_model(values[: ends[0]])
    ):
        return _from_models(scanned)
    if hints.form == "pairs" and (sizes != 2).any():
        raise ValueError(f"line {lines[np.argmax(sizes != 2)]}: a pair is a row and its column")
    are_pairs = (sizes == 2).all() and hints.n != 2 and (len(ends) > 2 or values.max() > 2)
    if hints.form == "pairs" or (not hints.form and are_pairs and (len(ends) > 1 or hints.n)):
        return _from_pairs(values.reshape(-1, 2), lines, hints)
    if (sizes == 1).all() and _are_digit_strings(values, widest):
        values = (values[:, None] // 10 ** np.arange(widest)[::-1] % 10).ravel()
        return replace(from_values(values, ends * widest, lines, hints), form="digits")
    if (sizes == 1).all() or _is_wrapped(values, sizes):
        ends, lines = ends[-1:], lines[:1]
    return from_values(values, ends, lines, hints)


def from_values(values: Integers, ends: Integers, lines: Integers, hints: Hints) -> Lists:
    base, several, choices = hints.base, len(ends) > 1, []
    if base is None:
        side = hints.n if several and hints.n else usual_size(np.diff(ends, prepend=0))
        base = _base(values, side, several, int(lines[0]))
    elif base and not several and 0 in values and not _counts_up(np.sort(values)):
        values, choices = np.where(values == 0, -1, values), ["0 is an empty row"]
    if base:
        # -1 stays an empty row, and 0 and the other negative numbers stay off the board.
        values = np.where(values == -1, -1, values - 1 - (values <= 0))
    return Lists(values, ends, lines, base=base, choices=tuple(choices))


def _from_pairs(pairs: Integers, lines: Integers, hints: Hints) -> Found:
    """Boards start with each line, or else after so many pairs as there are rows."""
    n = hints.n or len(np.unique(pairs[:, 0]))
    starts = np.flatnonzero(np.diff(lines, prepend=0))
    if len(pairs) < 2 * n - 1 or n < 4:
        starts = starts[:1]
    elif usual_size(np.diff(starts, append=len(pairs))) != n:
        starts = np.arange(0, len(pairs), n)
    ends = np.append(starts[1:], len(pairs))
    rows, columns = pairs[np.lexsort([pairs[:, 0], np.repeat(starts, ends - starts)])].T
    choice = ("each pair is a row and its column, unless --form list",)
    if (
        (ends - starts == n).all()
        and rows[0] in (0, 1)
        and (rows.reshape(-1, n) - rows[0] == np.arange(n)).all()
    ):
        return replace(
            from_values(columns, ends, lines[starts], hints), form="pairs", choices=choice
        )
    if (
        hints.n is None
        and len(starts) == 1
        and (n := len(pairs)) < pairs.max() + (pairs.min() == 0)
    ):
        raise ValueError(f"line {lines[0]}: these pairs leave rows empty; give n= or --size")
    base = _base(pairs.ravel(), n, False, int(lines[0])) if hints.base is None else hints.base
    if (stray := ((pairs < base) | (pairs >= n + base)).any(axis=1)).any():
        square = tuple(pairs[stray][0].tolist())
        raise ValueError(f"line {lines[stray][0]}: {square} is off the {n} x {n} board")
    if len(np.unique(pairs, axis=0)) < len(pairs) and len(starts) == 1:
        raise ValueError(f"line {lines[0]}: a pair is repeated")
    puzzles = [Puzzle(n, placed=some - base) for some in np.split(pairs, starts[1:])]
    return Pictures(puzzles, lines[starts].tolist(), form="pairs", base=base, choices=choice)


def _is_model(literals: Integers) -> bool:
    return len(literals) > 3 and np.array_equal(np.abs(literals[:4]), [1, 2, 3, 4])


def _from_models(scanned: _Scanned) -> Pictures:
    """Variable row * n + column + 1 is true for a queen, as in our DIMACS files."""
    puzzles = []
    for line, model in zip(scanned.lines, np.split(scanned.values, scanned.ends[:-1]), strict=True):
        literals = model[model != 0]
        n = math.isqrt(len(literals))
        if not np.array_equal(np.sort(np.abs(literals)), np.arange(1, n * n + 1)) or not n:
            raise ValueError(f"line {line}: a model must give each of n x n variables once")
        puzzles.append(Puzzle(n, placed=np.column_stack(np.divmod(literals[literals > 0] - 1, n))))
    return Pictures(puzzles, scanned.lines.tolist(), form="sat")


def _without_numbering(scanned: _Scanned) -> _Scanned:
    """Drop a number that starts a line and is set apart from the list after it, such as R's [1]."""
    values, ends, lines = scanned
    if len(ends) < 2 or (np.diff(lines) > 0).all():
        return scanned
    is_first = np.diff(lines, prepend=0) > 0
    is_number = (scanned.sizes == 1) & is_first & ~np.append(is_first[1:], True)
    rest, numbers = scanned.only(~is_number), values[ends[is_number] - 1]
    if len(numbers) == len(rest.values) > 1 and not _counts_up(numbers):
        return _Scanned(values, ends[1::2], lines[1::2])  # These are rows, in another order.
    return rest


def _without_counts(scanned: _Scanned, n: int | None) -> _Scanned:
    """Drop numbers alone on their lines that give the side, or that number or count the boards."""
    (values, ends, lines), sizes = scanned, scanned.sizes
    if len(ends) < 2 or sizes.min() > 1:
        return scanned
    if sizes.max() == 1:
        return scanned.only(np.arange(len(ends)) >= _starts_with_heading(values, n, int(lines[0])))
    if _is_wrapped(values, sizes):
        return scanned
    keep, side, alone = sizes > 1, int(sizes.max()), values[ends - 1]
    if np.count_nonzero(~keep) == np.count_nonzero(keep) > 1 and _counts_up(alone[~keep]):
        return scanned.only(keep)
    keep[1:-1] = True
    for place in 0, -1:
        value = int(alone[place])
        is_total = value > side and not (len(str(value)) >= side - 1 >= int(max(str(value))) - 1)
        keep[place] |= not (is_total or value in (side, np.count_nonzero(sizes > 1)))
    return scanned.only(keep)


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


def _without_index(scanned: _Scanned) -> _Scanned:
    """Drop a first column that numbers the lines, and a heading that numbers the other columns."""
    sizes = scanned.sizes
    width, first = sizes[-1], scanned.values[: sizes[0]]
    has_heading = len(first) == width - 1 and np.array_equal(first, np.arange(width - 1))
    if width < 2 or len(sizes) < 2 or (sizes[int(has_heading) :] != width).any():
        return scanned
    body = scanned.only(np.arange(len(sizes)) >= has_heading)
    table = body.values.reshape(-1, width)
    steps = np.diff(table[:, 0]) == 1
    if table[0, 0] not in (0, 1) or not (steps | (table[1:, 0] == table[0, 0])).all():
        return scanned
    if width == 2:
        return body  # These are (row, column) pairs.
    # Whole boards would put every column in the rest of some line.
    if np.ptp(table[:, 1:]) != width - 2 or width < 5 or 2 * steps.sum() < len(steps):
        return scanned
    return _Scanned(table[:, 1:].ravel(), body.ends // width * (width - 1), body.lines)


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
