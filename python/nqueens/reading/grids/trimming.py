"""Take away what stands around a grid's squares: rulers, labels, rules and a sheet's spare cells.

  a b c d     <- a ruler
4 . Q . .
3 . . . Q     The numbers on the left are a margin.
2 Q . . .
1 . . Q .
---------     <- a rule
"""

from string import ascii_lowercase
from typing import NamedTuple

from nqueens.reading.grids.rows import BLOCKED, EMPTY, Row
from nqueens.reading.likely_size import LEAST_SIDE, usual_size
from nqueens.reading.text.line_kinds import QUEENS

#: A row of nothing but these may be a rule.
RULE_SIGNS = frozenset("-_#*")
#: A ruler may start again after so many labels, as in 8 9 0 1.
_SHORTEST_CYCLE = 10
#: A label is a number of at most so many digits.
_MOST_LABEL_DIGITS = 9


class RowsAndLabels(NamedTuple):
    rows: list[Row]
    #: Labels, and lists of columns that a program printed beside its grids.
    labels: list[Row]


def is_ruler(cells: list[str]) -> bool:
    """Whether the cells are labels that count up or down: a b c, 8 7 6, or 8 9 0 1."""
    labels = [cell.lower() for cell in cells if cell]
    first_labels = labels[:_SHORTEST_CYCLE]
    if len(set(first_labels)) < len(first_labels):
        return False
    least = 2 if "".join(labels).isalpha() else 3  # "0 1" could be squares.
    if len(labels) < least:
        return False
    rulers = []
    for first in 0, 1:
        places = range(first, first + len(labels))
        rulers.append([str(place) for place in places])
        rulers.append([str(place % 10) for place in places])
        rulers.append([ascii_lowercase[place % 26] for place in places])
    return labels in rulers or labels[::-1] in rulers


def sort_out_labels(rows: list[Row]) -> RowsAndLabels:
    """Set apart the lines that are a letter or numbers, and no row of a matrix."""
    width = usual_size([len(row.cells) for row in rows])
    drawn_rows = sum("Q" in row.cells or "." in row.cells for row in rows)
    is_drawn = 2 * drawn_rows > len(rows)
    result = RowsAndLabels([], [])
    for row in rows:
        if _is_label_or_list(row.cells, width, is_drawn):
            result.labels.append(row)
        else:
            result.rows.append(row)
    return result


def _is_label_or_list(cells: list[str], width: int, is_drawn: bool) -> bool:
    text = "".join(cells)
    if len(cells) < width:
        text = text.lstrip("#").rstrip(".:]")  # It may number a grid, as "#3:" does.
    if not text.isdecimal():
        is_letter = len(cells) == 1 and text.isalpha() and text not in QUEENS
        return is_letter and width > 1
    if is_drawn and "0" not in text:  # These may be the tens of the columns' numbers, in a heading.
        return True

    is_binary = not text.strip("01") and len(cells) >= min(width, LEAST_SIDE)
    most_cells = 3 if len(cells) < width - 1 else 2
    if len(cells) <= most_cells and len(text) <= _MOST_LABEL_DIGITS and not is_binary:
        return True
    # A row of a matrix has 0 and 1, and if it is longer than the others, a label at each end.
    least_distinct = LEAST_SIDE + 2 if len(cells) > width else LEAST_SIDE
    return len(set(cells)) >= least_distinct and "" not in cells


def without_padding(rows: list[Row]) -> list[Row]:
    """Drop a spreadsheet's spare cells and rows, unless blank cells are the empty squares."""
    mixed = [row for row in rows if len(set(row.cells)) > 1]
    if all(EMPTY.isdisjoint(row.cells[1:]) for row in mixed or rows):
        return rows
    return [_without_blank_ends(row) for row in rows if any(row.cells)]


def _without_blank_ends(row: Row) -> Row:
    start = 0
    end = len(row.cells)
    while not row.cells[start]:
        start += 1
    while not row.cells[end - 1]:
        end -= 1
    return Row(row.line, row.cells[start:end])


def without_rules(rows: list[Row]) -> list[Row]:
    """Drop rows of -, _, * or # that have the wrong width, or that no other row explains."""
    sure_rows = [row for row in rows if not RULE_SIGNS.issuperset(row.cells)]
    width = usual_size([len(row.cells) for row in sure_rows or rows])
    symbols = {cell for row in sure_rows for cell in row.cells}
    unexplained: set[str] = set()
    if symbols & (EMPTY | {""}):  # Empty squares have a symbol, so dashes are not needed for them.
        unexplained |= {"-", "_"} - symbols
    if width and len(rows) % width:  # There are too many rows for all to be squares.
        unexplained |= {BLOCKED} - symbols

    def is_rule(row: Row) -> bool:
        signs = unexplained if len(row.cells) == width else RULE_SIGNS
        return signs.issuperset(row.cells)

    return [row for row in rows if not is_rule(row)]


def without_margins(rows: list[Row], columns: int | None) -> list[Row]:
    """Drop the labels at both ends of the rows, and blank cells that are no part of the board."""
    if _is_margin([row.cells[0] for row in rows], len(rows)):
        rows = [Row(line, cells[1:]) for line, cells in rows]
    if _is_margin([row.cells[-1] for row in rows if row.cells], len(rows)):
        rows = [Row(line, cells[:-1]) for line, cells in rows]

    # With blank cells for empty squares, spare ones are those that make a grid too wide or tall.
    width = columns or len(rows)
    if not any(any(row.cells[width:]) for row in rows):
        rows = [Row(line, cells[:width]) for line, cells in rows]
    return rows if columns else _without_spare_rows(rows)


def _is_margin(labels: list[str], row_count: int) -> bool:
    """Whether the rows' labels are a ruler, which starts again with each grid."""
    ruler = labels[: len(set(labels))]
    return is_ruler(ruler) and labels == ruler * (row_count // len(ruler))


def _without_spare_rows(rows: list[Row]) -> list[Row]:
    """Make one grid square by dropping blank rows, if only one of its ends has some."""
    width = len(rows[0].cells)
    if not width < len(rows) < 2 * width:
        return rows
    is_filled = [any(row.cells) for row in rows]
    if is_filled[0] == is_filled[-1]:
        return rows
    square = slice(width) if is_filled[0] else slice(-width, None)
    return rows[square] if sum(is_filled[square]) == sum(is_filled) else rows
