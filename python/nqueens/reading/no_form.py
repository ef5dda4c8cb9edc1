"""Tell when a text fits none of the forms, though some of its lines look like those of one.

Such a text gets one message, which quotes the line that was likeliest meant as a board. To read it
as the nearest form would blame a side or a grid that its writer never meant.
"""

import numpy as np

from nqueens.errors import InputError
from nqueens.reading.found_boards import NoBoard
from nqueens.reading.hints import Hints
from nqueens.reading.likely_size import LEAST_SIDE
from nqueens.reading.text.layouts import LONG_NUMBER, Lines
from nqueens.reading.text.line_kinds import SILENT_KINDS, Entry
from nqueens.reading.text.quoting import fits_no_form

_NO_BOARD_KINDS = (*SILENT_KINDS, "comment")
#: A line of at most so many numbers may be a label or a total.
_MOST_IN_A_LABEL = 2
#: A table is judged by so many lines of each layout.
_LOOKED_AT = 50


def no_board(entries: list[Entry], form: str | None) -> InputError:
    """The error for a text with no board. The line with most numbers was likeliest meant as one."""
    candidates = [entry.whole for entry in entries if entry.kind not in _NO_BOARD_KINDS]
    if not candidates:
        return NoBoard()
    likeliest = max(candidates, key=lambda lines: len(lines.words) + 2 * lines.per_line)
    return fits_no_form(likeliest.first_line, likeliest.sample, form)


def require_lists(used: list[Entry], unused: list[Entry], text: str, hints: Hints) -> None:
    """Refuse a text whose lines of numbers are too short to be lists, and are no pairs either."""
    short = [entry.data for entry in used if entry.data.per_line <= _MOST_IN_A_LABEL]
    if _is_sparse_table(short, text):
        error = fits_no_form(short[0].first_line, short[0].sample)
        raise InputError(f"{error}: only spaces show the column of each 1")
    if len(short) == len(used) and hints.columns is None and _are_totals(short, unused, hints.n):
        unread = [entry for entry in unused if entry.whole.words or entry.whole.per_line]
        unread = [entry for entry in unread if entry.kind not in _NO_BOARD_KINDS]
        raise no_board(unread or used, form=None)


def _are_totals(short: list[Lines], unused: list[Entry], n: int | None) -> bool:
    """Whether a few numbers are only those that stand around some boards that we cannot read."""
    if any(lines.shape != "n" or LONG_NUMBER in lines.layout for lines in short):
        return False
    line_count = sum(lines.line_count for lines in short)
    are_lone = all(lines.per_line == 1 for lines in short)
    could_be_pairs = n is not None and not are_lone
    if line_count >= LEAST_SIDE or line_count == n or could_be_pairs:
        return False
    is_off_any_board = max(lines.values.max() for lines in short) > line_count
    if are_lone and line_count <= _MOST_IN_A_LABEL and is_off_any_board:
        return True
    return any(entry.kind == "words" and entry.whole.per_line >= LEAST_SIDE for entry in unused)


def _is_sparse_table(short: list[Lines], text: str) -> bool:
    """Whether each row has just a 1, and only the spaces before it show the queen's column."""
    with_numbers = [lines for lines in short if lines.per_line and lines.shape == "n"]
    numbers = [lines.line_numbers[:_LOOKED_AT] for lines in with_numbers if _ends_in_ones(lines)]
    if not text or sum(map(len, numbers)) < LEAST_SIDE:
        return False
    rows = np.concatenate(numbers).tolist()
    source = text.split("\n", max(rows))
    return len({len(source[row - 1].rstrip()) for row in rows}) >= LEAST_SIDE


def _ends_in_ones(lines: Lines) -> bool:
    """Lines that number the grids or count them may have the same layout as the rows."""
    return 2 * int(np.count_nonzero(lines.values[:, -1] == 1)) > lines.line_count
