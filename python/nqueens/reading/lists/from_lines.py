"""Read boards from the lines that are lists, with what the lines around them say of those."""

import numpy as np

from nqueens.errors import InputError
from nqueens.reading.found_boards import Found
from nqueens.reading.hints import Hints
from nqueens.reading.likely_size import LEAST_SIDE
from nqueens.reading.lists.digits import are_digits, split_digits
from nqueens.reading.lists.in_order import has_only_pairs, lists_in_order
from nqueens.reading.lists.index_column import counts_up, shows_index
from nqueens.reading.lists.meaning import as_boards
from nqueens.reading.text.layouts import Lines
from nqueens.reading.text.line_kinds import Entry
from nqueens.reading.text.quoting import quoted
from nqueens.reading.text.sheets import EMPTY_CELL

#: An option can name only a single character as a symbol.
_LARGEST_SYMBOL = 9


def is_count_then_pairs(entries: list[Entry], hints: Hints) -> bool:
    """Whether the lists are a lone number and then that many pairs, as a judge's input is."""
    data = [entry.data for entry in entries if entry.kind == "list"]
    if not data or hints.n == 2 or hints.columns is not None or hints.symbols:
        return False
    opening, *pairs = data
    if opening.per_line != 1 or opening.shape != "n":
        return False
    if not pairs:
        return opening.values.tolist() == [[0]] and hints.n not in (None, 1)
    count = opening.values[-1, 0]  # The side may stand before it.
    if opening.last_line > pairs[0].first_line:
        return False
    if sum(lines.values.size for lines in pairs) != 2 * int(count):
        return False
    return all(map(has_only_pairs, pairs))


def read_lists(used: list[Entry], unused: list[Entry], hints: Hints, are_pairs: bool) -> Found:
    """The boards on the lines that are lists. The other lines may have a header or empty cells."""
    data = [entry.data for entry in used]
    has_index = shows_index(data, unused)
    if not are_pairs and are_digits(data):
        lists = split_digits(data)
    else:
        lists = lists_in_order(data, [lines.values for lines in data])
    for entry in unused:
        if entry.kind == "blank" and not entry.data.shape:
            _refuse_empty_cell(entry.data, lists)

    marked = [entry.data.line_numbers for entry in used if entry.label or entry.whole.shape == "L"]
    marked_lines = np.concatenate([np.empty(0, np.int64), *marked])
    advice = _advice_on_header(used[0], lists)
    try:
        found = as_boards(lists, hints, marked_lines, has_index, are_pairs)
    except InputError as error:
        raise InputError("; ".join([str(error), *advice])) from None
    if any(map(_has_label_after, used)):
        found.choices.append("what follows a list is a label")
    found.other_readings += advice + _advice_on_matrix(found, hints)
    return found


def _advice_on_header(first: Entry, lists: Found) -> list[str]:
    """pandas heads a table with 0,1,2,3. To skip that would pass a solver that printed it."""
    numbers = lists.columns[: lists.sizes[0]]
    if len(lists) < 2 or len(numbers) < 2 or first.whole.shape != "n" or lists.form != "list":
        return []
    if not counts_up(numbers):
        return []
    is_first_pair = len(numbers) == 2 and lists.columns[2] != numbers[0]
    if is_first_pair or lists.lines[0] != first.data.first_line:
        return []
    line = f"line {lists.lines[0]}, {quoted(first.whole.sample)},"
    return [f"if {line} is a header such as pandas writes, remove it"]


def _advice_on_matrix(found: Found, hints: Hints) -> list[str]:
    """A matrix may mark its queens with any number, such as 2 among 1."""
    if found.form != "list" or hints.form or found.sizes[0] < LEAST_SIDE:
        return []
    first = found.columns[: found.sizes[0]]
    if first.min() < 0 or not np.isin(first, [first.min(), first.max()]).all() or not np.ptp(first):
        return []
    if first.max() + found.base > _LARGEST_SYMBOL:
        return ["if the numbers are a matrix's squares, write 1 for a queen and 0 for the others"]
    return ["if the numbers are a matrix's squares, say which is a queen with --queen-symbols"]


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
