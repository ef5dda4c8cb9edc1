"""Boards as pictures: one symbol for each square."""

import math
import re
from itertools import groupby, zip_longest
from typing import NamedTuple

import numpy as np

from nqueens.boards.puzzle import Puzzle, queens_of
from nqueens.boards.squares import Integers, all_squares, turned, unattacked
from nqueens.errors import InputError
from nqueens.formats.hints import Hints
from nqueens.formats.reading.found import NoBoard, Pictures, numbered_lines, usual_size

QUEENS = frozenset("Qq♛♕1")
EMPTY = frozenset("._-0·□\ufffd")
BLOCKED = "#"
#: A queen to some, and an empty square to others.
UNCERTAIN = frozenset("xXoO*")
#: Empty squares, once the user has said which symbols are queens or blocks.
_NO_QUEEN = UNCERTAIN | {BLOCKED, "1"}
#: Stands for a box that is filled in, as the dark squares of a chessboard may be.
_SHADED = "▒"

_UPRIGHTS = str.maketrans(dict.fromkeys("│┃║", "|") | dict.fromkeys("\"'\ufe0e\ufe0f") | {"!": " "})
_BRACKETED = re.compile(r"\[([^\[\]]*+)\]")
_LABELLINGS = (str, lambda i: str(i % 10), lambda i: chr(ord("a") + i % 26))
_NUMBERS_ALONE = re.compile(r'#?[\d\s,;\[\]()"]++(?:(?<=\d)[.:]\s*)?')
_RULES = frozenset("-_#")


class _Row(NamedTuple):
    line: int
    cells: list[str]


def is_matrix(text: str) -> bool:
    """Whether lines of numbers are mostly rows of 0 and 1, or a sheet of 1 and blank cells."""
    numbers = [number.partition(".")[0] for number in re.findall(r"-?\d+(?:\.\d*)?", text)]
    if set(numbers) == {"1"} and len(re.findall(r"(?m)^[^,;\t|\n]*+[,;\t|].*[,;\t|]", text)) > 2:
        return True
    binary = sum(len(number) for number in numbers if not number.strip("01"))
    if binary <= 1.5 * (sum(map(len, numbers)) - binary):
        return False
    rows = [row for row in _rows(text) if any(row.cells)]
    is_flat = len(rows) == 1 and numbers.count("1") ** 2 == len(numbers) >= 16
    return is_flat or (len(rows) > 1 and sum(len(row.cells) > 1 for row in rows) > len(rows) / 2)


def read_grids(text: str, hints: Hints) -> Pictures:
    """One square grid or several, perhaps each beside its list of columns."""
    rows, skipped, listed = _without_numbers(_rows(text), text)
    rows = _without_rules(_without_padding([row for row in rows if not _is_ruler(row.cells)]))
    if not rows:
        raise NoBoard
    runs = [list(run) for _, run in groupby(rows, lambda row: len(row.cells))]
    if not all(len(run) >= max(len(run[0].cells) - 2, 2) for run in runs):
        runs = [rows]  # A row of another width is then a faulty one, and starts no new size.
    choices: set[str] = set()
    grids = [grid for run in runs for grid in _squares(_without_margins(run), choices)]
    puzzles = [_puzzle(grid, hints, choices) for grid in grids]
    for (line, columns), puzzle in zip_longest(listed, puzzles[: len(listed)]):
        if len(listed) != len(puzzles) or not _is_list_of(columns, puzzle):
            raise InputError(f"line {line}: this list is not the board of a grid beside it")
    lines = [grid[0].line for grid in grids]
    return Pictures(puzzles, lines, form="grid", choices=tuple(sorted(choices)), skipped=skipped)


def _squares(rows: list[_Row], choices: set[str]) -> list[list[_Row]]:
    """Cut rows of one width into square grids."""
    n = usual_size([len(row.cells) for row in rows])
    for line, cells in rows:
        if len(cells) != n:
            raise InputError(f"line {line} has {len(cells)} squares, the others {n}")
    if (side := math.isqrt(n)) ** 2 == n > 1 and all(row.cells.count("1") == side for row in rows):
        rows = [_Row(line, cells[i : i + side]) for line, cells in rows for i in range(0, n, side)]
        choices.add("each line is a whole matrix, unless --form list")
        n = side
    if not n or len(rows) % n:
        cause = f"the grid has {len(rows)} rows of {n} squares: it is not square"
        raise InputError(f"line {rows[0].line}: {cause}")
    return [rows[i : i + n] for i in range(0, len(rows), n)]


def _is_list_of(columns: list[int], puzzle: Puzzle) -> bool:
    """A program may list by row or by column, and count from either end."""
    listed = [{*enumerate(column - base for column in columns)} for base in (0, 1)]
    images = turned(queens_of(puzzle), puzzle.n, torus=False).tolist()
    return any({*map(tuple, image)} in listed for image in images)


def _rows(text: str) -> list[_Row]:
    text = text.translate(str.maketrans("({)}", "[[]]"))
    text = re.sub(r"\[,\d+\]|\[\d+,\]", "", text)  # R's margins
    if "0." in text and not re.search(r"(?<!\d)\.", text):  # a matrix of floats
        text = re.sub(r"(?<=\d)\.0*+(?=[\s,;\]]|$)", "", text)
    if re.search(r"\[.\] ?\[.\]", text):  # a box for each square
        text = re.sub(r"\] ?\[|\[|\]", "|", text)
    parts = numbered_lines(text)
    if text.count("[") == 1 and (";" in text or len(parts) ** 2 == len(re.findall(r"\d", text))):
        # MATLAB and Julia put a whole matrix in one pair of brackets.
        parts = [(i, row) for i, line in parts for row in line.strip(" []").split(";")]
        parts = [(i, row.strip(" []")) for i, row in parts if row.strip(" []")]
    elif "[" in text and not re.search(r"[^\s\[\],;\"'-]", _BRACKETED.sub("", text)):
        # A row in brackets may run over several lines, or share one with others.
        parts, done, line = [], 0, 1
        for group in _BRACKETED.finditer(text):
            line, done = line + text.count("\n", done, group.start()), group.start()
            parts.append((line, " ".join(group[1].split())))
    parts = [(line, content.translate(_UPRIGHTS)) for line, content in parts]
    if sum(content.count("|") > 2 for _, content in parts) > 1:  # Rules between boxes have none.
        parts = [(line, content) for line, content in parts if content.strip(" -_")]
    return [_Row(line, cells) for line, content in parts for cells in _split(content)]


def _without_numbers(
    rows: list[_Row], text: str
) -> tuple[list[_Row], tuple[int, ...], list[tuple[int, list[int]]]]:
    """Set apart the lines of numbers that are no rows: lists of columns, and labels."""
    lines, width = dict(numbered_lines(text)), usual_size([len(row.cells) for row in rows])
    is_drawn = 2 * sum("Q" in line or ". " in line for line in lines.values()) > len(lines)
    kept, skipped, listed = [], [], []
    for row in rows:
        line = lines[row.line] if len(lines[row.line]) < 8 * width + 99 else ""
        numbers = re.findall(r"\d{1,18}", line) if _NUMBERS_ALONE.fullmatch(line) else []
        is_row = set("".join(numbers)) <= {"0", "1"} and len(row.cells) >= min(width, 4)
        # The upper digits of the columns' numbers, written downwards, never start with 0.
        is_label = (len(numbers) < 3 and not is_row) or (is_drawn and "0" not in "".join(numbers))
        if len(set(numbers)) > 3 and not _is_ruler(numbers) and numbers != sorted(numbers):
            listed.append((row.line, list(map(int, numbers))))
        elif numbers and is_label and "[" not in line and not _is_ruler(row.cells):
            skipped.append(row.line)
        else:
            kept.append(row)
    return kept, tuple(skipped), listed


def _split(content: str) -> list[list[str]]:
    """The cells of a line, which is one row unless it lists every row of a board."""
    if content.count("|") > 2:
        first, *cells, last = (cell.strip() for cell in content.split("|"))
        cells = [_SHADED if re.fullmatch(r"([#:/*█░▒▓])\1+", cell) else cell for cell in cells]
        return [[*filter(None, [first]), *cells, *filter(None, [last])]]
    separator = next((sign for sign in ",;\t" if sign in content.strip(" ")), None)
    cells = [cell.strip() for cell in content.replace("|", " ").split(separator)]
    words = [cell.replace(" ", "") for cell in cells if cell]
    if len(words) > 1 and all(len(word) == len(words) for word in words):
        return [list(word) for word in words]
    if (
        separator
        and all(len(word) == 1 or word.isdigit() for word in words)
        and (len(words) != 1 or len(words[0]) == 1)
    ):
        return [cells]
    # Squares run together. A short number beside others is a margin, and stays whole.
    words = " ".join(cells).split()
    margin = r"(?<!\S)(\d{1,3})[.:)]?(?!\S)" if len(words) > 1 else "((?!))"
    return [[a or b for a, b in re.findall(rf"{margin}|(\S)", " ".join(words))]]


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


def _without_margins(rows: list[_Row]) -> list[_Row]:
    for side, rest in (0, slice(1, None)), (-1, slice(-1)):
        labels = [cell for row in rows for cell in row.cells[side:][:1]]
        ruler = labels[: len(set(labels))]
        if _is_ruler(ruler) and labels == ruler * (len(rows) // len(ruler)):
            rows = [_Row(line, cells[rest]) for line, cells in rows]
    # With blank cells for empty squares, spare columns are those that make the grid too wide.
    used = len(rows)
    for row in rows:
        used += max((i + 1 for i, cell in enumerate(row.cells[used:]) if cell), default=0)
    if len({len(row.cells) for row in rows}) == 1:
        rows = [_Row(line, cells[:used]) for line, cells in rows]
    # Spare rows are those that make it too tall, if only one end has blank rows.
    width = len(rows[0].cells) if rows else 0
    if width < len(rows) < 2 * width and any(rows[0].cells) != any(rows[-1].cells):
        grid = slice(width) if any(rows[0].cells) else slice(-width, None)
        if sum(any(row.cells) for row in rows) == sum(any(row.cells) for row in rows[grid]):
            return rows[grid]
    return rows


def _without_rules(rows: list[_Row]) -> list[_Row]:
    """Drop rows of -, _ or # that have the wrong width, or that no other row explains."""
    others = [row for row in rows if set(row.cells) - _RULES]
    width = usual_size([len(row.cells) for row in others or rows])
    used = {cell for row in others for cell in row.cells}
    rules = {"-", "_"} - used if used & (EMPTY | {""}) else set()
    rules |= {BLOCKED} - used if width and len(rows) % width else set()
    return [row for row in rows if set(row.cells) - (rules if len(row.cells) == width else _RULES)]


def _puzzle(rows: list[_Row], hints: Hints, choices: set[str]) -> Puzzle:
    """The symbols that are not certain are read only where that leaves one likely meaning."""
    n, grid = len(rows), np.array([[cell[:20] for cell in row.cells] for row in rows]).ravel()
    symbols, squares = set(grid.tolist()), all_squares(n)

    def where(wanted: set[str]) -> Integers:
        return squares[np.isin(grid, list(wanted))] if wanted else squares[:0]

    queens, blocks = set(hints.queen_symbols), set(hints.blocked_symbols)
    if symbols == {"0", "1"} and len(where({"0"})) == n > 2 and not (queens | blocks):
        choices.add("'0' is a queen, unless --queen-symbols 1")
        queens = {"0"}
    told = queens | blocks
    queens = symbols & (queens or QUEENS - told)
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
