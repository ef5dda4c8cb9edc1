"""Boards as lists of numbers: columns, (row, column) pairs, or a SAT solver's literals."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from nqcore.boards import integer_lists
from nqueens.base.threads import call
from nqueens.boards.checking import is_solution
from nqueens.boards.puzzle import Puzzle
from nqueens.boards.squares import Integers
from nqueens.errors import InputError
from nqueens.formats.hints import Hints
from nqueens.formats.reading.found import Found, Lists, NoBoard, Pictures, usual_size

#: Each is (what must be in the text, a pattern, its replacement): most lists need none of them.
_TIDYING = (
    (["{"], r"(?<=[{,])(\s*+)(\d++): ?(-?\d++)", r"\1(\2, \3)"),  # a dictionary
    # "1." starts a numbered line, unless the next number has a point too.
    (".:)", r"(?m)^[ \t]*+(\d++)[.:)][ \t]++(?=[-\d\[(])(?!-?\d+\.0*\s)", r"[\1] "),
    (["    ", "\t"], r"(?m)^ *+(\d++)(?: {4,}+|\t)(?=\d++(?> \d++){3,}+ *$)", r"[\1] "),
    (".", r"(?<=[\d\])}])\.0*+(?!\d)", ""),  # 3.0, and a full stop
    ("\t", r"(?<=\d)\t\t++(?=-?\d)", ",,"),  # a spreadsheet's empty cell
)
#: Rows that end in a semicolon, as MATLAB writes them.
_MATRIX = re.compile(r"\s*+\[?\s*+(?>-?\d++[ ,]++){2,}+-?\d++\s*+;\s*+-?\d++[ ,]++-?\d")
#: In a table of one column: a cell that is only its quotes, or only separators between two numbers.
_EMPTY_CELL = re.compile(r'(?m)^ *+""|\d[ ",;]*+\n\n?[,;][ ",;]*+(?=\n\D*+\d)')


def read_lists(text: str, hints: Hints, labelled: Sequence[int] = ()) -> Found:
    """Work out where each board starts, and what the file counts from."""
    for signs, pattern, replacement in _TIDYING:
        text = re.sub(pattern, replacement, text) if any(sign in text for sign in signs) else text
    if _MATRIX.match(text) and text.count("[") < 2:
        text = f"[{re.sub(r'[][]', '', text).replace(';', '] [')}]"
    values, ends, lines, widest = _scanned(text)
    if not len(values):
        raise NoBoard
    if spelled := _spelled_out(text, values, widest):
        values, ends, lines, _ = _scanned(spelled)
    lists = _without_labels(_without_numbering(Lists(values, ends, lines)), hints.n, labelled)
    lists = lists if hints.form == "pairs" else _without_index(lists)
    if lists.sizes().max() == 1 and re.search('[",;]', text) and (gap := _EMPTY_CELL.search(text)):
        line = text.count("\n", 0, gap.end()) + 1
        raise InputError(f"line {line}: the cell is empty; write -1 for an empty row")
    found = _boards(lists, hints)
    skipped = np.setdiff1d(lines, lists.lines).tolist() if len(lists) < len(ends) else []
    if "[]" in text:
        skipped += [i for i, line in enumerate(text.split("\n"), 1) if line == "[]"]
    return replace(found, skipped=tuple(skipped), form="digits" if spelled else found.form)


def _scanned(text: str) -> tuple[Integers, Integers, Integers, int]:
    data = text.encode(errors="replace") + b"\n"
    try:
        return call(partial(integer_lists, data))
    except ValueError as error:  # It names the line, and the word that is not a number.
        raise InputError(str(error)) from None


def _spelled_out(text: str, values: Integers, widest: int) -> str:
    """If the numbers are whole boards such as 2413, the text with [2 4 1 3] in their place."""
    if not 2 + (len(values) > 1) <= widest <= 10 or values.min() < 0:
        return ""
    boards = [len(s) > 3 and int(max(s)) <= len(s) + 1 for s in map(str, values[:50].tolist())]
    are_mostly_boards = 2 * sum(boards) >= len(boards) and values.max() > len(values)
    if not (are_mostly_boards or len(values) == 1 or values.min() >= 10 ** (widest - 2)):
        return ""
    if re.search(rf"(?=\d*0)\b\d{{{widest}}}", text):  # A spreadsheet drops a leading 0.
        text = re.sub(rf"\b(?=[1-9]{{{widest - 1}}}\b)", "0", text)
    return re.sub(rf"\d{{{min(max(widest - 1, 2), 4)},}}", lambda s: f"[{' '.join(s[0])}]", text)


def _boards(lists: Lists, hints: Hints) -> Found:
    values, ends, lines, sizes = lists.columns, lists.ends, lists.lines, lists.sizes()
    is_model = values.min() < -1 and np.abs(values[: min(ends[0], 4)]).tolist() == [1, 2, 3, 4]
    if hints.form == "sat" or (not hints.form and is_model):
        models = map(_from_model, np.split(values, ends[:-1]), lines)
        return Pictures(list(models), lines.tolist(), form="sat")
    if hints.form == "pairs" and (sizes != 2).any():
        raise InputError(f"line {lines[np.argmax(sizes != 2)]}: a pair is a row and its column")
    are_pairs = (sizes == 2).all() and hints.n != 2 and (len(ends) > 2 or values.max() > 2)
    if hints.form == "pairs" or (not hints.form and are_pairs and (len(ends) > 1 or hints.n)):
        return _from_pairs(values.reshape(-1, 2), lines, hints)
    if (sizes == 1).all() or _is_wrapped(values, sizes):
        ends, lines = ends[-1:], lines[:1]
    return from_values(values, ends, lines, hints)


def from_values(values: Integers, ends: Integers, lines: Integers, hints: Hints) -> Lists:
    base, several, sizes, choices = hints.base, len(ends) > 1, np.diff(ends, prepend=0), []
    if base is None:
        sides = np.repeat(sizes, sizes) if np.ptp(sizes) else sizes[0]
        base = base_of(
            values, (several and hints.n) or sides, several, f"line {lines[0]}: the list"
        )
    elif base and not several and 0 in values and not _counts_up(np.sort(values)):
        values, choices = np.where(values == 0, -1, values), ["0 is an empty row"]
    if base:  # -1 stays an empty row, and 0 and the other negative numbers stay off the board.
        values = np.where(values == -1, -1, values - 1 - (values <= 0))
    return Lists(values, ends, lines, base=base, choices=tuple(choices))


def _from_pairs(pairs: Integers, lines: Integers, hints: Hints) -> Found:
    """Boards start with each line, or else after so many pairs as there are rows."""
    n = hints.n or len(np.unique(pairs[:, 0]))
    starts = np.flatnonzero(np.diff(lines, prepend=0))
    if len(pairs) < n + min(n - 1, 4) or n < 4:
        starts = starts[:1]
    elif n not in (sizes := np.diff(starts, append=len(pairs))) or usual_size(sizes) < 4:
        starts = np.arange(0, len(pairs), n)
    ends = np.append(starts[1:], len(pairs))
    firsts = np.repeat(starts, ends - starts)
    rows, columns = pairs[np.lexsort([pairs[:, 0], firsts])].T
    choice = ("each pair is a row and its column, unless --form list",)
    are_whole = (rows - rows[0] == np.arange(len(rows)) - firsts).all() and n in ends - starts
    if are_whole and rows[0] in (0, 1):
        found = from_values(columns, ends, lines[starts], hints)
        return replace(found, form="pairs", choices=choice)
    if not hints.n and len(starts) == 1 and (n := len(pairs)) < pairs.max() + (pairs.min() == 0):
        raise InputError(f"line {lines[0]}: these pairs leave rows empty; give n= or --size")
    if (base := hints.base) is None:
        base = base_of(pairs.ravel(), n, False, f"line {lines[0]}: the list")
    if (stray := ((pairs < base) | (pairs >= n + base)).any(axis=1)).any():
        square = tuple(pairs[stray][0].tolist())
        raise InputError(f"line {lines[stray][0]}: {square} is off the {n} x {n} board")
    if len(np.unique(pairs, axis=0)) < len(pairs) and len(starts) == 1:
        raise InputError(f"line {lines[0]}: a pair is repeated")
    puzzles = [Puzzle(n, placed=some - base) for some in np.split(pairs, starts[1:])]
    return Pictures(puzzles, lines[starts].tolist(), form="pairs", base=base, choices=choice)


def _from_model(model: Integers, line: int) -> Puzzle:
    """Variable row * n + column + 1 is true for a queen, as in our DIMACS files."""
    n = math.isqrt(len(literals := model[model != 0]))
    if not np.array_equal(np.sort(np.abs(literals)), np.arange(1, n * n + 1)) or not n:
        raise InputError(f"line {line}: a model must give each of n x n variables once")
    return Puzzle(n, placed=np.column_stack(np.divmod(literals[literals > 0] - 1, n)))


def _without_numbering(lists: Lists) -> Lists:
    """Drop a number that starts a line and is set apart from the list after it, such as R's [1]."""
    is_first = np.diff(lists.lines, prepend=0) > 0
    is_number = (lists.sizes() == 1) & is_first & ~np.append(is_first[1:], True)
    rest, numbers = lists.only(~is_number), lists.columns[lists.ends[is_number] - 1]
    if len(numbers) == len(rest.columns) > 1 and not _counts_up(numbers):
        return Lists(lists.columns, lists.ends[1::2], lists.lines[1::2])  # Rows, in another order.
    return rest


def _without_labels(lists: Lists, n: int | None, labelled: Sequence[int]) -> Lists:
    """Among larger boards, one or two numbers are a label or a total, unless labelled as boards."""
    values, sizes = lists.columns, lists.sizes()
    if len(sizes) > 1 < sizes.max() and sizes.min() <= 2 and not _is_wrapped(values, sizes):
        is_board = np.isin(lists.lines, labelled) & (values[lists.ends - 1] >= 0)
        # Among pairs, a lone number inside the file could be half a pair, unless they count up.
        is_board[1:-1] |= sizes.max() <= 3 and not _counts_up(values[lists.ends[sizes == 1] - 1])
        return lists.only(is_board | (sizes > 1 + (sizes.max() > 3)))
    # A column of numbers may start with the side, or with the 0 that pandas calls it.
    if sizes.max() > 1 or values[0] not in (0, side := len(values) - 1) or not side:
        return lists
    whole, rest = (is_solution(board - board.min()) for board in (values, values[1:]))
    if n is None and side >= 4 and rest and not whole:
        cause = "could be a heading or a queen's column; give the side with n= or --size"
        raise InputError(f"line {lists.lines[0]}: {values[0]} {cause}")
    return lists.only(np.arange(len(values)) >= (n == side))


def _without_index(lists: Lists) -> Lists:
    """Drop a first column that numbers the lines, and a heading that numbers the other columns."""
    width = (sizes := lists.sizes())[-1]
    has_heading = np.array_equal(lists.columns[: sizes[0]], np.arange(width - 1))
    if width < 2 or len(sizes) < 2 or (sizes[int(has_heading) :] != width).any():
        return lists
    body = lists.only(np.arange(len(sizes)) >= has_heading)
    table = body.columns.reshape(-1, width)
    steps = np.diff(table[:, 0]) == 1
    if table[0, 0] not in (0, 1) or not (steps | (table[1:, 0] == table[0, 0])).all():
        return lists
    # Lines of two are (row, column) pairs. Whole boards put every column in the rest of some line.
    if width < 5 or np.ptp(table[:, 1:]) != width - 2 or 2 * steps.sum() < len(steps):
        return body if width == 2 else lists
    return Lists(table[:, 1:].ravel(), body.ends // width * (width - 1), body.lines)


def _counts_up(values: Integers) -> bool:
    return values[:1].tolist() in ([0], [1]) and bool((np.diff(values) == 1).all())


def _is_wrapped(values: Integers, sizes: Integers) -> bool:
    """Whether several lines are one long list: too large to be boards, and hardly repeating."""
    if len(sizes) == 1 or not sizes.max() < values.max() <= len(values):
        return False
    return bool(np.count_nonzero(np.bincount(queens := values[values >= 0])) >= 0.8 * len(queens))


def base_of(values: Integers, sides: Integers | int, several: bool, name: str) -> int:
    """What some columns count from. ``sides`` has each one's side, or the one side of them all."""
    from_zero, n = int(np.count_nonzero((values == 0) | (values == -1))), int(np.max(sides))
    from_one = int(np.sum(values == (n if np.sum(values == sides) == from_zero else sides)))
    if several and from_zero != from_one:
        return int(from_one > from_zero)  # The few boards that differ are the faulty ones.
    if from_zero and from_one:
        lowest = 0 if 0 in values else -1
        raise InputError(f"{name} holds both {lowest} and {n}, so it fits neither base")
    if from_zero or from_one or not n or values.max() > n or values.min() < 0:
        return int(from_one > 0)
    cause = f"{name} holds neither 0 nor {n}, so it could count from 0 or from 1"
    raise InputError(f"{cause}; choose with base= or --base")
