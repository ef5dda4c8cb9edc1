"""Tell whether a text is a drawing, before any of it is read as one."""

import math

import numpy as np

from nqueens.reading.hints import Hints
from nqueens.reading.likely_size import LEAST_SIDE
from nqueens.reading.text.layouts import GAPS, KEPT_ZERO, Lines, list_count, size_of
from nqueens.reading.text.line_kinds import QUEENS, Entry, has_empty_box

#: A text is judged by so many layouts and so many lines of each, and by so many numbers of a line.
_FIRST_LINES = 99
_FIRST_NUMBERS = 256
#: A matrix has more than this share of its digits in numbers of only 0 and 1. The rest are labels.
_BINARY_SHARE = 0.7
#: A number of more digits than this is a whole matrix, and not one row.
_MOST_ROW_DIGITS = 8


def is_row(lines: Lines) -> bool:
    """A line of one symbol may be only a rule, and one of letters only a heading."""
    signs = set(lines.layout) - set(GAPS)
    is_mixed = len(signs) > 1 or bool(signs & QUEENS) or has_empty_box(lines.layout)
    return is_mixed and not "".join(lines.words).lower().startswith("ab")


def is_matrix(entries: list[Entry], hints: Hints) -> bool:
    """Whether lines of numbers are mostly rows of 0 and 1, or a sheet of 1 and blank cells."""
    data = [entry.data for entry in entries[:_FIRST_LINES] if entry.kind in ("list", "blank")]
    numbers = [number for lines in data for number in _first_numbers(lines)]
    symbols = "01" + hints.symbols
    if any(symbol in numbers for symbol in hints.symbols):
        symbols += max(set(numbers), key=numbers.count)  # The empty squares may be any number.
    binary = [number for number in numbers if not number.strip(symbols)]
    if len("".join(binary)) <= _BINARY_SHARE * len("".join(numbers)) or "-1" in numbers:
        return False
    is_one_long_number = max(map(len, binary)) > _MOST_ROW_DIGITS
    if is_one_long_number or any(_is_flat_matrix(lines, hints) for lines in data):
        return True
    return sum(map(_row_count, data)) > 1


def _is_flat_matrix(lines: Lines, hints: Hints) -> bool:
    """Whether the first line has n x n numbers, and n is the given side or the count of 1."""
    side = math.isqrt(lines.per_line)
    if side < LEAST_SIDE or side**2 != lines.per_line:
        return False
    return side == hints.n or bool(hints.symbols) or np.count_nonzero(lines.values[0] == 1) == side


def _row_count(lines: Lines) -> int:
    """How many rows some lines could be. One line may hold them all, each in its brackets."""
    if not _has_several_squares(lines):
        return 0
    bracketed = sum(
        list_count(token) for token in lines.tokens if token["L"] and size_of(token) > 2
    )
    return lines.line_count * max(bracketed, 1)


def _first_numbers(lines: Lines) -> list[str]:
    values = lines.values[:_FIRST_LINES, :_FIRST_NUMBERS].ravel().tolist()
    numbers = list(map(str, values))
    if lines.shape == "x":  # The number was too long to take out of the layout.
        numbers.append(lines.layout.replace(KEPT_ZERO, "0"))
    return numbers


def _has_several_squares(lines: Lines) -> bool:
    """As "0 1 0" and "010" have, unlike a lone 0 or 1."""
    if "[0]" in lines.layout:
        return False
    return len(lines.layout.strip('" []')) > 2 or bool((lines.values > 9).any())
