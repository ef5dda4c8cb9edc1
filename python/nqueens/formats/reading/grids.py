"""Boards as pictures: one symbol for each square."""

import re
from typing import NamedTuple

import numpy as np

from nqueens.boards.puzzle import Puzzle
from nqueens.boards.squares import Integers, all_squares, unattacked
from nqueens.formats.reading.found import NoBoard, Pictures, numbered_lines, usual_size

QUEENS = frozenset("Qq♛♕1")
EMPTY = frozenset("._-0·□")
BLOCKED = "#"
#: A queen to some, and an empty square to others.
UNCERTAIN = frozenset("xXoO*")

_UPRIGHTS = str.maketrans(dict.fromkeys("│┃║", "|") | dict.fromkeys("\"'\ufe0e\ufe0f") | {"!": " "})
_BORDER = re.compile(r"[\s|:]*(.*[+=\u2500-\u257f].*|-{2,}+[\s:]*\|[-\s|:]*|```)")
_BRACKETED = re.compile(r"\[([^\[\]]*)\]")
_FRAME_ONLY = re.compile(r"[-\s|:+=`\u2500-\u257f]*")


class _Row(NamedTuple):
    line: int
    cells: list[str]


def read_grids(text: str) -> Pictures:
    """One square grid, or several of one size, one after another."""
    rows = _without_margins(_without_padding(_rows(text)))
    if not rows:
        raise NoBoard
    n = usual_size(np.array([len(row.cells) for row in rows]))
    for line, cells in rows:
        if unknown := set(cells) - QUEENS - EMPTY - UNCERTAIN - {BLOCKED, ""}:
            raise ValueError(f"line {line}: {min(unknown)[:20]!r} is not a symbol for a square")
        if len(cells) != n:
            raise ValueError(f"line {line} has {len(cells)} squares, the others {n}")
    if not n or len(rows) % n:
        raise ValueError(
            f"line {rows[0].line}: the grid has {len(rows)} rows of {n} squares: it is not square"
        )
    starts = range(0, len(rows), n)
    return Pictures([_puzzle(rows[i : i + n]) for i in starts], [rows[i].line for i in starts])


def _rows(text: str) -> list[_Row]:
    if "0." in text and not re.search(r"(?<!\d)\.", text):  # a matrix of floats
        text = re.sub(r"(?<=\d)\.0*(?=[\s,;\]]|$)", "", text)
    if re.search(r"\[.\] ?\[.\]", text):  # a box for each square
        text = re.sub(r"\] ?\[|\[|\]", "|", text)
    # A row in brackets may run over several lines, or share one with others.
    parts, done, line = [], 0, 1
    all_bracketed = not re.search(r"[^\s\[\],;\"'=`-]", _BRACKETED.sub("", text))
    for group in _BRACKETED.finditer(text if all_bracketed else ""):
        line += text.count("\n", done, group.start())
        done = group.start()
        parts.append((line, " ".join(group[1].replace("\n", " ").split())))
    rows = []
    for line, content in parts or numbered_lines(text):
        content = content.translate(_UPRIGHTS)
        if not (_FRAME_ONLY.fullmatch(content) and _BORDER.fullmatch(content)):
            rows += [_Row(line, cells) for cells in _split(content)]
    return rows


def _split(content: str) -> list[list[str]]:
    """The cells of a line, which is one row unless it lists every row of a board."""
    if content.count("|") > 2:
        first, *cells, last = (cell.strip() for cell in content.split("|"))
        return [[first] * bool(first) + cells + [last] * bool(last)]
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
    label = r"\d{1,3}(?=[.:)]?$)" if len(words) > 1 else "(?!)"
    return [[cell for word in words for cell in _cells(word, label)]]


def _cells(word: str, label: str) -> list[str]:
    number = re.match(label, word)
    return [number[0]] if number else list(word)


def _without_padding(rows: list[_Row]) -> list[_Row]:
    """Drop a spreadsheet's spare cells and rows, unless blank cells are the empty squares."""
    if any(EMPTY.intersection(row.cells[1:]) for row in rows if not _is_ruler(row.cells)):
        trimmed = []
        for line, cells in rows:
            used = [i for i, cell in enumerate(cells) if cell]
            if used:
                trimmed.append(_Row(line, cells[used[0] : used[-1] + 1]))
        return trimmed
    return rows


def _is_ruler(cells: list[str]) -> bool:
    """Whether the cells are labels that count up or down: a b c, or 8 7 6."""
    labels = [cell.lower() for cell in cells if cell]
    if all(label.isdecimal() and len(label) < 9 for label in labels):
        numbers = [int(label) for label in labels]
        if len(numbers) < 3:
            return False
    elif all(len(label) == 1 and "a" <= label <= "z" for label in labels) and len(labels) > 1:
        numbers = [ord(label) - ord("a") for label in labels]
    else:
        return False
    first = min(numbers)
    return first <= 1 and list(range(first, first + len(numbers))) in (numbers, numbers[::-1])


def _without_margins(rows: list[_Row]) -> list[_Row]:
    rows = [row for row in rows if not _is_ruler(row.cells)]
    if len(rows) > 1 and "".join(rows[0].cells) == str(len(rows) - 1) and len(rows[1].cells) > 2:
        rows = rows[1:]  # a first line that gives the side
    rows = _without_rules(rows)
    for side, rest in (0, slice(1, None)), (-1, slice(-1)):
        labels = [cell for row in rows for cell in row.cells[side:][:1]]
        period = len(set(labels))
        if (
            period
            and labels == labels[:period] * (len(rows) // period)
            and _is_ruler(labels[:period])
        ):
            rows = [_Row(line, cells[rest]) for line, cells in rows]
    # With blank cells for empty squares, a spare last column is one that makes the grid too wide.
    while rows and all(len(row.cells) > len(rows) and not row.cells[-1] for row in rows):
        rows = [_Row(line, cells[:-1]) for line, cells in rows]
    # So is a spare row one that makes it too tall, if only one end has blank rows.
    while rows and len(rows[0].cells) < len(rows) < 2 * len(rows[0].cells):
        if any(rows[0].cells) == any(rows[-1].cells):
            break
        rows = rows[:-1] if any(rows[0].cells) else rows[1:]
    return rows


def _without_rules(rows: list[_Row]) -> list[_Row]:
    """Drop rows of -, _ or # that have the wrong width, or that no other row explains."""
    others = [row for row in rows if set(row.cells) - {"-", "_", BLOCKED}]
    width = usual_size(np.array([len(row.cells) for row in others or rows])) if rows else 0
    used = {cell for row in others for cell in row.cells}
    rules = {"-", "_"} - used if used & EMPTY else set()
    if width and len(rows) % width:
        rules |= {BLOCKED} - used
    return [
        row
        for row in rows
        if set(row.cells) - {"-", "_", BLOCKED}
        or (len(row.cells) == width and not set(row.cells) <= rules)
    ]


def _puzzle(rows: list[_Row]) -> Puzzle:
    n, grid = len(rows), np.array([row.cells for row in rows]).ravel()
    symbols, squares = set(grid.tolist()), all_squares(n)

    def where(wanted: set[str] | frozenset[str]) -> Integers:
        return squares[np.isin(grid, list(wanted))] if wanted else squares[:0]

    queens, marks = where(symbols & QUEENS), symbols & UNCERTAIN
    has_empty = bool(symbols & (EMPTY | {""}))
    if marks and len(queens):
        # Beside queens and empty squares, x could be a block, unless it only marks their attacks.
        free = unattacked(where(marks - {"*"}), queens, n, torus=False)
        certain = not (has_empty and free.any())
    elif marks:
        few = {mark for mark in marks if len(where({mark})) <= n}
        queens = where(few)
        certain = len(few) <= 1 and len(marks) + has_empty == len(few) + 1
    if marks and not certain:
        line = next(row.line for row in rows if marks.intersection(row.cells))
        raise ValueError(
            f"line {line}: {min(marks)!r} could be a queen, an empty square or a block; "
            "write Q, . or #"
        )
    return Puzzle(n, placed=queens, blocked=where({BLOCKED}))
