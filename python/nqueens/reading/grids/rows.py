"""Cut a line of a drawing into cells, however its squares are set apart."""

import re
from typing import NamedTuple

#: The cells that are surely empty squares. The last is a sign that could not be decoded.
EMPTY = frozenset("._-0·□\ufffd")
BLOCKED = "#"
#: Stands for a box that is filled in, as the dark squares of a chessboard may be.
SHADED = "▒"

#: One kind of bar and of bracket, and no quotes. A drawing of ours puts ! by an attacked queen.
_PLAIN = str.maketrans("│┃║({)}!\v", "|||[[]]  ", "\"'\ufe0e\ufe0f")
_SHADING = "#:/*█░▒▓"
#: A short number beside squares that run together is a margin, and stays whole.
_MARGIN_OR_SQUARE = re.compile(r"(?<!\S)(\d{1,3})[.:)\]]?(?!\S)|(\S)")


class Row(NamedTuple):
    line: int
    #: A blank cell is "". Until the row is trimmed, some cells may be labels.
    cells: list[str]


def split_line(line: str) -> list[list[str]]:
    """The cells of each row on a line. That is one row, unless the line lists several.

    >>> split_line("8 | Q |   |###|")
    [['8', 'Q', '', '▒']]
    >>> split_line("['.Q', 'Q.']")
    [['.', 'Q'], ['Q', '.']]
    """
    line = _bars_for_boxes(line.translate(_PLAIN))
    if "[" in line or line.rstrip(" ,;").endswith("]"):
        rows = []
        for part in line.split("]"):
            inside = part.replace(";", " ").strip(" [,").replace("[", " ")
            rows += split_line(inside)
        return rows
    if line.count("|") > 2:
        return [_between_bars(line)]
    return _split_at_separators(line)


def _bars_for_boxes(line: str) -> str:
    """Write "[ ][Q][ ]", where each square has brackets of its own, as "| |Q| |"."""
    boxes = line.count("]")
    if boxes <= 2:
        return line
    joined = line.replace("] [", "][")
    if len(joined.strip()) != len("[Q]") * boxes:
        return line
    return joined.replace("][", "|").replace("[", "|").replace("]", "|")


def _between_bars(line: str) -> list[str]:
    """What stands outside the bars is kept as a cell too, if anything does."""
    before, *boxes, after = (part.strip() for part in line.split("|"))
    cells = [SHADED if len(box) > 1 and _is_shading(box) else box for box in boxes]
    if before:
        cells.insert(0, before)
    if after:
        cells.append(after)
    return cells


def _is_shading(box: str) -> bool:
    return box[0] in _SHADING and len(set(box)) == 1


def _split_at_separators(line: str) -> list[list[str]]:
    separator = next((sign for sign in ",;\t" if sign in line.strip(" ")), None)
    cells = [cell.strip() for cell in line.replace("|", " ").split(separator)]
    filled = [cell.replace(" ", "") for cell in cells if cell]
    has_several = len(filled) > 1
    if has_several and all(len(cell) == len(filled) for cell in filled):
        return [list(cell) for cell in filled]  # Each cell is a whole row.
    if separator and all(len(cell) == 1 or (has_several and cell.isdigit()) for cell in filled):
        return [cells]  # Each cell is a square or a label.

    words = " ".join(cells).split()
    if len(words) < 2:
        return [list(word) for word in words]
    return [[margin or square for margin, square in _MARGIN_OR_SQUARE.findall(" ".join(words))]]
