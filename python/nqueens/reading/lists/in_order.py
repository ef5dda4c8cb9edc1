"""Cut each line's numbers into lists, and put the lists of all layouts in the order of the file."""

import re

import numpy as np

from nqueens.boards.squares import Columns, Integers
from nqueens.errors import InputError
from nqueens.reading.found_boards import Found
from nqueens.reading.text.layouts import FRACTION, Lines, Token, list_count, ranges, size_of
from nqueens.reading.text.line_kinds import is_pairs
from nqueens.reading.text.quoting import quoted
from nqueens.reading.text.spelling import contains_any

#: A number that is no column, as it stands in the text: too long, or with a fraction.
_ODD_NUMBER = re.compile(r"\d{19}|\d{1,18}+\.0*+\d+")
#: A message quotes so many characters of it.
_MOST_QUOTED = 24
#: Shapes in which numbers stand on the wrong side of a bracket, or after a point.
_BROKEN_SHAPES = "]n", ".n", "[nL", "[n[", "Ln]", "n]L"
_EMPTY_ENTRIES = ",,", ",;", ";,", ";;", "\t\t"
#: Takes out of a list's layout all that could stand between two separators of an empty entry.
_WITHOUT_FILLING = str.maketrans("", "", ' \v"9')


def lists_in_order(data: list[Lines], values: list[Columns]) -> Found:
    """The lists on some lines. ``values`` has a matrix for each layout, most often its numbers."""
    layouts = [(each, _list_sizes(each)) for each in data]
    sizes = np.concatenate([np.tile(on_line, each.line_count) for each, on_line in layouts])
    lines = np.concatenate([each.line_numbers.repeat(len(on_line)) for each, on_line in layouts])
    columns = np.concatenate([matrix.ravel() for matrix in values])

    order = np.argsort(lines, kind="stable")
    if (np.diff(lines) < 0).any():
        columns = columns[ranges(starts_of(sizes)[order], sizes[order])]
    return Found("list", lines[order], sizes[order], columns.astype(np.int64))


def starts_of(sizes: Integers) -> Integers:
    """Where each list starts, among lists of these sizes that are held end to end."""
    starts: Integers = sizes.cumsum() - sizes
    return starts


def has_only_pairs(lines: Lines) -> bool:
    """Whether every list on some lines has two numbers."""
    sizes = {size_of(token) for token in lines.tokens} - {0}
    return sizes == {2} or is_pairs(lines)


def _list_sizes(lines: Lines) -> list[int]:
    """The lengths of the lists on each of some lines. "[1, 3, 0, 2] (0, 1)" has 4 and 2."""
    if is_pairs(lines):
        return [2] * (lines.per_line // 2)
    _require_sound_brackets(lines)
    sizes: list[int] = []
    for token, kind in zip(lines.tokens, lines.shape, strict=True):
        if kind not in "nL[].":
            raise _no_column(lines, token, kind)
        entries = (token["list"] or token[0]).translate(_WITHOUT_FILLING).strip("[](){},;\t")
        if contains_any(entries, *_EMPTY_ENTRIES):
            raise lines.error("a number follows an empty entry; write -1 for an empty row")
        if size_of(token):
            sizes += _row_sizes(entries) * list_count(token)
    return sizes


def _require_sound_brackets(lines: Lines) -> None:
    shape = lines.shape.replace("n.]", "n]").replace("[n]", "L")
    if shape.endswith("[n") and not lines.layout.rstrip().endswith(";"):
        raise lines.error("a bracket opens that is never closed")
    if contains_any(shape, *_BROKEN_SHAPES):
        raise lines.error(f"a bracket or a point breaks the list {quoted(lines.sample)}")


def _row_sizes(entries: str) -> list[int]:
    """A semicolon ends a row, as in MATLAB's [1 3 0 2; 2 0 3 1], if three numbers precede it."""
    first_end = entries.find(";") + 1
    rows = entries.split(";") if entries.count("0", 0, first_end) > 2 else [entries]
    return [row.count("0") for row in rows]


def _no_column(lines: Lines, token: Token, kind: str) -> InputError:
    """The error for a token in a list that is not a whole number of a usable size."""
    odd = _ODD_NUMBER.search(lines.sample) if kind == "x" else None
    word = (odd or token)[0]
    fault = "too large" if word.isdigit() else "not a whole number"
    shown = word[:_MOST_QUOTED].replace(FRACTION, "a fraction")
    return lines.error(f"{shown!r} is {fault}")
