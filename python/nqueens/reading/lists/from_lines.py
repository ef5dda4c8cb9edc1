"""Read boards from the lines that are lists, with what the lines around them say of those."""

import numpy as np

from nqueens.errors import InputError
from nqueens.reading.found_boards import Found
from nqueens.reading.hints import Hints
from nqueens.reading.lists.digits import are_digits, split_digits
from nqueens.reading.lists.in_order import lists_in_order
from nqueens.reading.lists.meaning import as_boards
from nqueens.reading.text.layouts import Lines
from nqueens.reading.text.line_kinds import Entry
from nqueens.reading.text.sheets import EMPTY_CELL, SEPARATORS, header_of

#: A header is looked for among so many of the first layouts that are no lists.
_FIRST_TITLES = 5
#: The gap after an index is looked for in so many characters.
_INDEX_REACH = 99
#: A list that a gap sets apart from its index has at least so many numbers.
_LEAST_SET_APART = 4


def read_lists(used: list[Entry], unused: list[Entry], hints: Hints) -> Found:
    """The boards on the lines that are lists. The other lines may have a header or empty cells."""
    data = [entry.data for entry in used]
    titles = [entry.whole for entry in unused[:_FIRST_TITLES]]
    has_index = any(_names_index(title, data[0].per_line) for title in titles)
    has_index = has_index or all(map(_sets_index_apart, data))
    if _is_pandas_heading(data[0], data[-1]):
        data = data[1:]
        has_index = True

    if are_digits(data):
        lists = split_digits(data)
    else:
        lists = lists_in_order(data, [lines.values for lines in data])
    for entry in unused:
        if entry.kind == "blank" and not entry.data.shape:
            _refuse_empty_cell(entry.data, lists)

    marked = [entry.data.line_numbers for entry in used if entry.label or entry.whole.shape == "L"]
    marked_lines = np.concatenate([np.empty(0, np.int64), *marked])
    found = as_boards(lists, hints, marked_lines, has_index)
    if any(map(_has_label_after, used)):
        found.choices.append("what follows a list is a label")
    return found


def _names_index(title: Lines, per_line: int) -> bool:
    """Whether a header's first name is unlike all the others, as in "id,q1,q2,q3,q4"."""
    stems = [name.rstrip("0123456789") for name in header_of(title)]
    return len(stems) == per_line and len(set(stems[1:])) == 1 and stems[0] != stems[1]


def _sets_index_apart(lines: Lines) -> bool:
    """Whether a tab or a wide gap follows the first number, and no other."""
    parts = lines.layout[:_INDEX_REACH].strip().replace("\t", "  ").split("  ")
    if len(parts) != 2:
        return False
    index, board = parts
    return index.count("0") == 1 and board.count("0") >= _LEAST_SET_APART


def _is_pandas_heading(first: Lines, row: Lines) -> bool:
    """Whether the first line is ",0,1,2,3", with an empty cell above the index."""
    if first.layout[0] not in SEPARATORS:
        return False
    is_one_short = first.per_line > 1 and first.per_line == row.per_line - 1
    return is_one_short and first.values.tolist() == [list(range(first.per_line))]


def _refuse_empty_cell(blank: Lines, lists: Found) -> None:
    """To pass over an empty cell in a column of numbers would move every queen below it."""
    first = lists.lines[0]
    last = lists.lines[-1]
    if blank.layout == EMPTY_CELL:  # That is a cell even next to the first or the last number.
        first -= 1
        last += 1
    elif not blank.layout.strip() or lists.sizes.max() != 1:
        return
    inside = blank.line_numbers[(first <= blank.line_numbers) & (blank.line_numbers <= last)]
    if len(inside):
        raise InputError(f"line {inside[0]}: the cell is empty; write -1 for an empty row")


def _has_label_after(entry: Entry) -> bool:
    """Whether the line ends in another kind of token than its list does."""
    return entry.whole.shape.rstrip("].")[-1] != entry.data.shape.rstrip("].")[-1]
