"""Boards as pictures: one symbol for each square."""

import math
import re
from itertools import groupby, zip_longest
from typing import NamedTuple

import numpy as np

from nqueens.boards.puzzle import Puzzle, queens_of
from nqueens.boards.squares import Integers, all_squares, turned, unattacked
from nqueens.errors import InputError
from nqueens.reading.found import Found, NoBoard, pictures, usual_size
from nqueens.reading.hints import Hints
from nqueens.reading.lines import QUEENS, Entry
from nqueens.reading.tokens import GAPS, Lines

EMPTY = frozenset("._-0·□\ufffd")
BLOCKED = "#"
#: A queen to some, and an empty square to others.
UNCERTAIN = frozenset("xXoO*")
#: Empty squares, once the user has said which symbols are queens or blocks.
_NO_QUEEN = UNCERTAIN | {BLOCKED, "1"}
#: Stands for a box that is filled in, as the dark squares of a chessboard may be.
_SHADED = "▒"

_PLAIN = str.maketrans("│┃║({)}!", "|||[[]] ", "\"'\ufe0e\ufe0f")
#: A short number beside squares that run together is a margin, and stays whole.
_MARGIN_OR_SQUARE = re.compile(r"(?<!\S)(\d{1,3})[.:)\]]?(?!\S)|(\S)")
_LABELLINGS = (str, lambda i: str(i % 10), lambda i: chr(ord("a") + i % 26))
_RULES = frozenset("-_#*")

_Numbered = list[tuple[int, str]]


class _Row(NamedTuple):
    line: int
    cells: list[str]


def is_row(cells: Lines) -> bool:
    """A line of one symbol may be only a rule, and one of letters only a heading."""
    signs = set(cells.layout) - set(GAPS)
    is_mixed = len(signs) > 1 or signs & QUEENS or "||" in cells.layout.replace(" ", "")
    return bool(is_mixed) and not "".join(cells.words).lower().startswith("ab")


def is_matrix(entries: list[Entry], hints: Hints) -> bool:
    """Whether lines of numbers are mostly rows of 0 and 1, or a sheet of 1 and blank cells."""
    data = [entry.data for entry in entries[:99] if entry.kind in ("list", "blank")]
    words = [str(value) for each in data for value in each.values[:99, :256].ravel().tolist()]
    words += [each.layout.replace("\x03", "0") for each in data if each.shape == "x"]
    symbols = "01" + hints.queen_symbols + hints.blocked_symbols
    binary = [word for word in words if not word.strip(symbols)]
    if len("".join(binary)) <= 0.7 * len("".join(words)) or "-1" in words:
        return False
    is_flat = words.count("1") ** 2 == len(words) >= 16 or max(map(len, binary)) > 8
    rows = (each for each in data if len(each.layout.strip('" []')) > 2 or (each.values > 9).any())
    return is_flat or sum(len(each.numbers) for each in rows if "[0]" not in each.layout) > 1


def read_grids(entries: list[Entry], source: list[str], written: set[Lines], hints: Hints) -> Found:
    """One grid or several, perhaps each beside its list. ``written`` has the lines still whole."""
    lines = sorted(line for entry in entries for line in _texts(entry, source, written))
    blocks = groupby(enumerate(lines), lambda each: each[1][0] - each[0])
    lines = [line for _, block in blocks for line in _stacked([line for _, line in block])]
    rules = {i for entry in entries if entry.kind == "rule" for i in entry.data.numbers}
    rows = [_Row(i, cells) for i, text in lines if i not in rules for cells in _split(text)]
    rows, labels = _without_numbers([row for row in rows if not _is_ruler(row.cells)])
    if not (rows := _without_rules(_without_padding(rows))):
        raise NoBoard
    runs = [list(run) for _, run in groupby(rows, lambda row: len(row.cells))]
    if hints.columns or not all(len(run) >= max(len(run[0].cells) - 2, 2) for run in runs):
        runs = [rows]  # A row of another width is then a faulty one, and starts no new size.
    choices: set[str] = set()
    grids = [grid for run in runs for grid in _grids(_without_margins(run, hints), hints, choices)]
    puzzles = [_puzzle(grid, hints, choices) for grid in grids]
    found = pictures("grid", [grid[0].line for grid in grids], puzzles)
    found.sizes, found.width = np.array([len(grid) for grid in grids]), hints.columns
    listed = [row for row in labels if len(set(row.cells)) > 3 and row.cells != sorted(row.cells)]
    for row, puzzle in zip_longest(listed, found.puzzles[: len(listed)]):
        if len(listed) != len(found) or not _is_list_of(row.cells, puzzle):
            raise InputError(f"line {row.line}: this list is not the board of a grid beside it")
    found.choices, found.skipped = sorted(choices), list({*dict(labels)} - {*dict(listed)})
    return found


def _texts(entry: Entry, source: list[str], written: set[Lines]) -> _Numbered:
    """The characters of some lines, with their spacing unless they have labels or floats."""
    if entry.kind not in ("grid", "list", "blank", "rule") or not entry.data.layout:
        return []
    if entry.kind == "list" and set(entry.data.sample) & set(".+"):
        return [(i, text.replace(".", "")) for i, text in entry.data.texts()]
    if entry.data in written and "\v" not in entry.data.layout:
        return [(i, source[i - 1]) for i in entry.data.numbers.tolist()]
    return list(entry.data.texts())


def _stacked(block: _Numbered) -> _Numbered:
    """Cut grids that stand side by side at the narrowest gaps that leave about square pieces."""
    numbers, rows = zip(*((i, row.replace("!", " ").expandtabs()) for i, row in block), strict=True)
    ink, area = "".join(rows).replace(" ", ""), len(rows) * max(map(len, rows))
    if set(ink) & set(",;[({") or area > 99 * len(ink) or len(rows) == 1:
        return block
    used = np.flatnonzero([set(column) != {" "} for column in zip_longest(*rows, fillvalue=" ")])
    for gap in np.unique(gaps := np.diff(used) - 1)[1 if 0 in gaps else 0 :]:
        spans = np.split(used, np.flatnonzero(gaps >= gap) + 1)
        pieces = [[row[span[0] : span[-1] + 1] for row in rows] for span in spans]
        widths, heights = map(len, spans), (sum(map(bool, map(str.strip, p))) for p in pieces)
        is_board_a_line = gap == 1 and set(map(len, spans)) == {len(spans)}  # .Q.. ...Q Q... ..Q.
        if not is_board_a_line and all(2 * w > h > 1 for w, h in zip(widths, heights, strict=True)):
            return [line for piece in pieces for line in zip(numbers, piece, strict=True)]
    return block


def _split(line: str) -> list[list[str]]:
    """The cells of a line, which is one row unless it lists several."""
    line = line.translate(_PLAIN).replace("\v", " ")
    if line.count("]") > 2 and len(line.replace("] [", "][").strip()) == 3 * line.count("]"):
        line = line.replace("] [", "|").replace("][", "|").replace("[", "|").replace("]", "|")
    if "[" in line or line.rstrip(" ,;").endswith("]"):
        rows = (row.replace(";", " ").strip(" [,") for row in line.split("]"))
        return [cells for row in rows for cells in _split(row.replace("[", " "))]
    if line.count("|") > 2:
        first, *cells, last = (cell.strip() for cell in line.split("|"))
        cells = [_SHADED if len(set(c)) == 1 < len(c) and c[0] in "#:/*█░▒▓" else c for c in cells]
        return [[*filter(None, [first]), *cells, *filter(None, [last])]]
    separator = next((sign for sign in ",;\t" if sign in line.strip(" ")), None)
    cells = [cell.strip() for cell in line.replace("|", " ").split(separator)]
    words = [cell.replace(" ", "") for cell in cells if cell]
    if len(words) > 1 and all(len(word) == len(words) for word in words):
        return [list(word) for word in words]
    if separator and all(len(word) == 1 or (word.isdigit() and words[1:]) for word in words):
        return [cells]
    if len(words := " ".join(cells).split()) < 2:
        return [list(word) for word in words]
    return [[a or b for a, b in _MARGIN_OR_SQUARE.findall(" ".join(words))]]


def _without_numbers(rows: list[_Row]) -> tuple[list[_Row], list[_Row]]:
    """The rows, and apart from them the labels and the lists of columns."""
    width, kept, labels = usual_size([len(row.cells) for row in rows]), list[_Row](), list[_Row]()
    is_drawn = 2 * sum(bool({"Q", "."} & set(row.cells)) for row in rows) > len(rows)
    for line, cells in rows:
        text = "".join(cells).lstrip("#").rstrip(".:]") if len(cells) < width else "".join(cells)
        is_binary = not text.strip("01") and len(cells) >= min(width, 4)
        is_label = len(cells) < 3 + (len(cells) < width - 1) and not is_binary and len(text) < 10
        is_label |= is_drawn and "0" not in text  # the tens of the columns' numbers, in a heading
        is_list = len(set(cells)) > 3 + 2 * (len(cells) > width) and "" not in cells
        is_letter = len(cells) == 1 < width and text.isalpha() and text not in QUEENS
        is_apart = is_letter or (text.isdecimal() and (is_label or is_list))
        (labels if is_apart else kept).append(_Row(line, cells))
    return kept, labels


def _is_list_of(cells: list[str], puzzle: Puzzle) -> bool:
    """A program may list by row or by column, and count from either end."""
    listed = [{*enumerate(int(cell[:18]) - base for cell in cells)} for base in (0, 1)]
    images = turned(queens_of(puzzle), puzzle.n, torus=False).tolist()
    return any({*map(tuple, image)} in listed for image in images)


def _grids(rows: list[_Row], hints: Hints, choices: set[str]) -> list[list[_Row]]:
    """Cut rows of one width into grids."""
    n = hints.columns or usual_size([len(row.cells) for row in rows])
    for line, cells in (row for row in rows if len(row.cells) != n):
        raise InputError(f"line {line} has {len(cells)} squares, the others {n}")
    side = math.isqrt(n)
    if side**2 == n > 1 and all(row.cells.count("1") == side for row in rows) and hints.n != n:
        rows = [_Row(i, cells[j : j + side]) for i, cells in rows for j in range(0, n, side)]
        choices.add("each line is a whole matrix, unless --form list")
        n = side
    steps = np.diff([row.line for row in rows])  # A rectangle ends where the lines make a jump.
    height = hints.n or 1 + int(np.argmax([*(steps != steps[:1]), True])) if hints.columns else n
    if not height or len(rows) % height:
        cause = f"the grid has {len(rows)} rows of {n} squares: it is not square"
        raise InputError(f"line {rows[0].line}: {cause}; see --size, --columns and --form")
    return [rows[i : i + height] for i in range(0, len(rows), height)]


def _without_padding(rows: list[_Row]) -> list[_Row]:
    """Drop a spreadsheet's spare cells and rows, unless blank cells are the empty squares."""
    mixed = [row for row in rows if len(set(row.cells)) > 1]
    if not any(EMPTY.intersection(row.cells[1:]) for row in mixed or rows):
        return rows
    return [_Row(i, "\n".join(cells).strip().split("\n")) for i, cells in rows if any(cells)]


def _is_ruler(cells: list[str]) -> bool:
    """Whether the cells are labels that count up or down: a b c, 8 7 6, or 8 9 0 1."""
    labels = [cell.lower() for cell in cells if cell]
    if len(set(labels[:10])) < len(labels[:10]) or len(labels) < 3 - "".join(labels).isalpha():
        return False
    counts = (range(first, first + len(labels)) for first in (0, 1))
    rulers = [[show(i) for i in count] for count in counts for show in _LABELLINGS]
    return labels in rulers or labels[::-1] in rulers


def _without_margins(rows: list[_Row], hints: Hints) -> list[_Row]:
    for side, rest in (0, slice(1, None)), (-1, slice(-1)):
        labels = [cell for row in rows for cell in row.cells[side:][:1]]
        ruler = labels[: len(set(labels))]
        if _is_ruler(ruler) and labels == ruler * (len(rows) // len(ruler)):
            rows = [_Row(line, cells[rest]) for line, cells in rows]
    # With blank cells for empty squares, spare ones are those that make a grid too wide or tall.
    width = hints.columns or len(rows)
    if not any(any(cells[width:]) for _, cells in rows):
        rows = [_Row(line, cells[:width]) for line, cells in rows]
    width, is_filled = len(rows[0].cells), [any(cells) for _, cells in rows]
    if not hints.columns and width < len(rows) < 2 * width and is_filled[0] != is_filled[-1]:
        grid = slice(width) if is_filled[0] else slice(-width, None)
        return rows[grid] if sum(is_filled[grid]) == sum(is_filled) else rows
    return rows


def _without_rules(rows: list[_Row]) -> list[_Row]:
    """Drop rows of -, _, * or # that have the wrong width, or that no other row explains."""
    others = [row for row in rows if set(row.cells) - _RULES]
    width = usual_size([len(row.cells) for row in others or rows])
    used = {cell for row in others for cell in row.cells}
    rules = {"-", "_"} - used if used & (EMPTY | {""}) else set()
    rules |= {BLOCKED} - used if width and len(rows) % width else set()
    return [row for row in rows if set(row.cells) - (rules if len(row.cells) == width else _RULES)]


def _puzzle(rows: list[_Row], hints: Hints, choices: set[str]) -> Puzzle:
    """The symbols that are not certain are read only where that leaves one likely meaning."""
    grid = np.array([cell[:20] for row in rows for cell in row.cells])
    n, squares = max(len(rows), len(rows[0].cells)), all_squares(len(rows), len(rows[0].cells))
    symbols = set(grid.tolist())

    def where(wanted: set[str]) -> Integers:
        return squares[np.isin(grid, list(wanted))] if wanted else squares[:0]

    queens, blocks = set(hints.queen_symbols), set(hints.blocked_symbols)
    if symbols == {"0", "1"} and len(where({"0"})) == n > 2 and not (queens | blocks):
        choices.add("'0' is a queen, unless --queen-symbols 1")
        queens = {"0"}
    told = queens | blocks
    queens = symbols & (queens or (QUEENS | {"1"}) - told)
    blocks = symbols & (blocks or {BLOCKED} - told)
    marks = symbols - queens - blocks - EMPTY - {""} - (_NO_QUEEN if told else set())
    marks |= symbols & {"\ufffd"} if len(symbols & EMPTY) > 1 else set()
    if _SHADED in marks and len(set(where({_SHADED}).sum(axis=1) % 2)) == 1:
        marks.remove(_SHADED)
    has_empty = bool(symbols - queens - marks - blocks)
    if "" in symbols and marks and all(mark.isdecimal() for mark in marks):
        queens, marks = symbols - {""}, set()  # Each queen has her number in her box.
    elif marks and queens:
        # Beside queens and empty squares, x could be a block, unless it only marks their attacks.
        free = {m for m in marks if unattacked(where({m}), where(queens), n, torus=False).any()}
        if has_empty and "*" in free:
            choices.add("'*' is an empty square, unless --blocked-symbols '*'")
        marks -= UNCERTAIN - (free - {"*"} if has_empty else set())
    elif marks:
        few = {mark for mark in marks if len(where({mark})) <= n}
        is_likely = marks <= UNCERTAIN or (len(where(few)) == n and max(map(len, marks)) == 1)
        if is_likely and len(few) <= 1 and len(symbols - few - blocks or blocks) == 1:
            choices |= {f"{mark!r} is a queen, unless --blocked-symbols {mark!r}" for mark in few}
            queens, marks = few, set()
    if marks:
        line, mark = next((i, c[:20]) for i, cells in rows for c in cells if c[:20] in marks)
        meaning = "could be a queen, an empty square or a block" if mark in UNCERTAIN else None
        raise InputError(
            f"line {line}: {mark!r} {meaning or 'is not a symbol for a square'}; "
            "write Q, . or #, or say which with --queen-symbols or --blocked-symbols"
        )
    return Puzzle(n, placed=where(queens), blocked=where(blocks))
