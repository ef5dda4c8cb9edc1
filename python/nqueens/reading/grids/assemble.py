"""Read one grid or several, each perhaps beside its list of columns.

1. Grids that stand side by side are put one below the other (side_by_side.py).
2. Each line is cut into cells (rows.py).
3. Rulers, labels, rules and margins are taken away (trimming.py).
4. The rows that are left are cut into grids, here.
5. Each grid's symbols get their meanings (symbols.py).
"""

import math
from collections import Counter
from itertools import groupby

import numpy as np

from nqueens.base.words import plural
from nqueens.boards.puzzle import Puzzle, queens_of
from nqueens.boards.squares import turned
from nqueens.errors import InputError
from nqueens.reading.found_boards import Found
from nqueens.reading.grids import trimming
from nqueens.reading.grids.rows import Row, split_line
from nqueens.reading.grids.side_by_side import stacked
from nqueens.reading.grids.symbols import as_puzzle, other_meanings
from nqueens.reading.hints import Hints
from nqueens.reading.likely_size import LEAST_SIDE, usual_size
from nqueens.reading.no_form import no_board
from nqueens.reading.text.layouts import INNER_LINE_END, Lines, NumberedText
from nqueens.reading.text.line_kinds import Entry
from nqueens.reading.text.sheets import SEPARATORS

#: The kinds of line that a drawing may be made of.
_DRAWN_KINDS = "grid", "list", "blank", "rule"
#: A drawing has at most so many symbols: light and dark squares, queens, and one other.
_MOST_SYMBOLS = 4
#: A grid that has lost more rows than this does not show a size of its own.
_MOST_LOST_ROWS = 2
#: A line beside a grid is a list if it has so many different numbers, and they do not just rise.
_LEAST_LISTED = 4
#: So many digits of a listed column are compared. No grid is that wide.
_MOST_DIGITS = 18


def read_grids(entries: list[Entry], text: str, written: list[Lines], hints: Hints) -> Found:
    """The grids of a text. ``written`` has its lines before any was cut down."""
    rows, labels = trimming.sort_out_labels(_rows(entries, text, written))
    rows = trimming.without_rules(trimming.without_padding(rows))
    if not rows:
        raise no_board(entries, hints.form)

    choices: set[str] = set()
    grids: list[list[Row]] = []
    try:
        for run in _runs_of_one_width(rows, hints):
            grids += _cut_into_grids(trimming.without_margins(run, hints.columns), hints, choices)
        puzzles = [as_puzzle(grid, hints, choices) for grid in grids]
    except InputError:
        if _looks_drawn(rows):
            raise
        raise no_board(entries, hints.form) from None
    # Rows with one symbol each are most likely those of a grid whose empty squares are spaces.
    if len(grids) > 1 and all(puzzle.n == 1 for puzzle in puzzles) and hints.n != 1:
        raise no_board(entries, hints.form)
    if hints.n is None and len(grids) == 1 and _could_have_margins(grids[0], entries):
        choices.add("its empty outer rows and columns are squares; remove any that are margins")
    lists = [row for row in labels if _is_list(row)]
    _require_same_boards(lists, puzzles)

    found = Found.of_puzzles("grid", [grid[0].line for grid in grids], puzzles)
    found.sizes = np.array([len(grid) for grid in grids])
    found.width = hints.columns
    found.choices = sorted(choices)
    found.skipped = list({row.line for row in labels} - {row.line for row in lists})
    found.other_readings = other_meanings(grids[0], puzzles[0], hints)
    return found


def _could_have_margins(grid: list[Row], entries: list[Entry]) -> bool:
    """Whether a sheet's spacer row and spare column may have made a grid of blank cells larger."""
    spacers: set[int] = set()
    for entry in entries:
        if entry.kind == "blank" and not entry.data.layout.strip(SEPARATORS + '" '):
            spacers.update(entry.data.line_numbers.tolist())
    has_spacer_row = grid[0].line in spacers or grid[-1].line in spacers
    has_left_edge = any(row.cells[0] for row in grid)
    has_right_edge = any(row.cells[-1] for row in grid)
    return has_spacer_row and not (has_left_edge and has_right_edge)


def _looks_drawn(rows: list[Row]) -> bool:
    """Whether most cells have one symbol, or a chessboard's two, and they are not just rules."""
    uses = Counter(cell for row in rows for cell in row.cells)
    if trimming.RULE_SIGNS.issuperset(uses):
        return False
    has_background = 2 * max(uses.values()) > uses.total()
    has_several_lines = rows[0].line != rows[-1].line
    return has_background or (has_several_lines and len(uses) <= _MOST_SYMBOLS)


def _rows(entries: list[Entry], text: str, written: list[Lines]) -> list[Row]:
    """The cells of every line that could be a row, grid by grid."""
    source = text.split("\n")
    uncut = set(written if text else [])
    lines: list[NumberedText] = []
    rules: set[int] = set()
    for entry in entries:
        if entry.kind in _DRAWN_KINDS and entry.data.layout:
            lines += _characters(entry, source, is_uncut=entry.data in uncut)
        if entry.kind == "rule":  # It helps to find the gaps between grids, but has no squares.
            rules.update(entry.data.line_numbers.tolist())

    rows = []
    for number, line in stacked(sorted(lines)):
        if number not in rules:
            rows += [
                Row(number, cells) for cells in split_line(line) if not trimming.is_ruler(cells)
            ]
    return rows


def _characters(entry: Entry, source: list[str], is_uncut: bool) -> list[NumberedText]:
    """The characters of some lines, with their spacing unless they have labels or floats."""
    data = entry.data
    if entry.kind == "list" and ("." in data.sample or "+" in data.sample):
        return [(number, text.replace(".", "")) for number, text in data.texts()]
    if is_uncut and INNER_LINE_END not in data.layout:
        return [(number, source[number - 1]) for number in data.line_numbers.tolist()]
    return list(data.texts())


def _runs_of_one_width(rows: list[Row], hints: Hints) -> list[list[Row]]:
    """Part the grids of different sizes. A few rows of another width are faulty, and start none."""
    runs = [list(run) for _, run in groupby(rows, lambda row: len(row.cells))]
    if hints.columns is not None or not all(map(_is_tall_enough, runs)):
        return [rows]
    return runs


def _is_tall_enough(run: list[Row]) -> bool:
    width = len(run[0].cells)
    return len(run) >= max(width - _MOST_LOST_ROWS, 2)


def _cut_into_grids(rows: list[Row], hints: Hints, choices: set[str]) -> list[list[Row]]:
    width = usual_size([len(row.cells) for row in rows])
    for row in rows:
        if len(row.cells) != width:
            squares = plural(len(row.cells), "square")
            raise InputError(f"line {row.line} has {squares}, the others {width}")
    if width not in (hints.n, hints.columns) and _are_flat_matrices(rows, width, hints):
        other_reading = "" if hints.form or hints.symbols else ", unless --form list"
        choices.add(f"each line is a whole matrix{other_reading}")
        width = math.isqrt(width)
        rows = [part for row in rows for part in _folded(row, width)]

    first_line = f"line {rows[0].line}"
    grid = f"{first_line}: the grid has {plural(len(rows), 'row')} of {plural(width, 'square')}"
    if hints.columns not in (None, width):
        raise InputError(f"{grid}, and not {plural(hints.columns or 0, 'column')}")
    height = width
    fault = f"it is not square{hints.advice_on_width}"
    if hints.columns is not None:
        height = hints.n or _rows_before_a_jump(rows)
        fault = f"it cannot be cut into boards of {plural(height, 'row')}"
    if not height or len(rows) % height:
        raise InputError(f"{grid}: {fault}")
    return [rows[start : start + height] for start in range(0, len(rows), height)]


def _are_flat_matrices(rows: list[Row], width: int, hints: Hints) -> bool:
    """Whether each line has n x n cells, of which n are queens.

    If the lines cannot be square grids, it is enough that most do, or that n is the given side.
    """
    side = math.isqrt(width)
    if side < 2 or side**2 != width:
        return False
    if len(rows) == 1 and hints.blocked_symbols:  # A mask has no queens to show its side.
        return True
    could_be_grids = len(rows) % width == 0
    if could_be_grids or side < LEAST_SIDE:
        queens = set(hints.queen_symbols or "1") - set(hints.blocked_symbols)
        return all(sum(map(row.cells.count, queens)) == side for row in rows)
    full_lines = sum(_has_a_digit_so_often(row, side) for row in rows)
    return side == hints.n or 2 * full_lines >= len(rows)


def _has_a_digit_so_often(row: Row, times: int) -> bool:
    return any(cell.isdecimal() and uses == times for cell, uses in Counter(row.cells).items())


def _folded(matrix: Row, side: int) -> list[Row]:
    starts = range(0, side**2, side)
    return [Row(matrix.line, matrix.cells[start : start + side]) for start in starts]


def _rows_before_a_jump(rows: list[Row]) -> int:
    """A rectangle ends where the step from one row's line to the next changes."""
    steps = np.diff([row.line for row in rows])
    jumps = np.flatnonzero(steps != steps[:1])
    return int(jumps[0]) + 1 if len(jumps) else len(rows)


def _is_list(label: Row) -> bool:
    return len(set(label.cells)) >= _LEAST_LISTED and label.cells != sorted(label.cells)


def _require_same_boards(lists: list[Row], puzzles: list[Puzzle]) -> None:
    """If there are lists among the grids, each grid must have one, and agree with it."""
    for i, row in enumerate(lists):
        if len(lists) != len(puzzles) or not _is_list_of(row.cells, puzzles[i]):
            raise InputError(f"line {row.line}: this list is not the board of a grid beside it")


def _is_list_of(cells: list[str], puzzle: Puzzle) -> bool:
    """A program may list by row or by column, from 0 or 1, and from either end."""
    if not all(cell.isdecimal() for cell in cells):
        return False
    columns = [int(cell[:_MOST_DIGITS]) for cell in cells]
    from_zero = set(enumerate(columns))
    from_one = {(row, column - 1) for row, column in from_zero}
    images = turned(queens_of(puzzle), puzzle.n, torus=False).tolist()
    return any(set(map(tuple, image)) in (from_zero, from_one) for image in images)
