"""Text that a spreadsheet saved: its cells, its header and its padding."""

import csv
import re

from nqueens.reading.text.layouts import Lines

SEPARATORS = ",;\t"
#: The layout of an empty cell. It keeps a pair of quotes, so that it cannot vanish.
EMPTY_CELL = '""'
#: What spreadsheets and libraries write in place of a number: NaN, inf, #N/A or #DIV/0!.
MISSING_VALUE = re.compile(
    r"""(?i)(?:^|[,;\t\[])[ "]*+(nan?|-?inf(?:inity)?|#?n/a|#[a-z/0]+[!?])[ "]*+(?:$|[,;\t\]])"""
)
#: What pandas writes back in place of an empty cell that it read in a sheet's first line.
_UNNAMED = re.compile(r"Unnamed: \d+")
#: A cell of at least so many characters is a pasted line, and not one square or number.
_LEAST_PASTED = 4


def without_sheet(text: str) -> str:
    """A text that was pasted into a sheet's first column, without the sheet's quotes and cells.

    Any other text is returned as it is.

    >>> without_sheet('"1, 3, 0, 2",,')
    '1, 3, 0, 2'
    """
    if len(text) >= csv.field_size_limit():
        return text
    lines = text.split("\n")
    separator = max(SEPARATORS, key=lines[0].endswith)
    rows = [next(csv.reader([line], delimiter=separator), []) or [""] for line in lines]
    firsts = [row[0] for row in rows]
    long = sum(len(cell) >= _LEAST_PASTED for cell in firsts)
    short = sum(0 < len(cell) < _LEAST_PASTED for cell in firsts)
    paddings = {tuple(row[1:]) for row in rows if row != [""]}
    is_padded_alike = len(paddings) == 1 and not any(paddings.pop())
    return "\n".join(firsts) if long > short and is_padded_alike else text


def separator_of(lines: Lines) -> str:
    return max(SEPARATORS, key=lines.layout.count)


def cells_of(lines: Lines, separator: str) -> list[Lines]:
    """Each column of some lines. A line that is blank, or too long for a sheet, has none."""
    if len(lines.layout) >= csv.field_size_limit() or not lines.shape:
        return []
    reader = csv.reader([lines.layout.strip(" ")], delimiter=separator, skipinitialspace=True)
    cells = []
    start = 0
    for layout in next(reader, []):
        end = start + layout.count("0")
        values = lines.values[:, start:end]
        cells.append(Lines(layout.strip() or EMPTY_CELL, lines.line_numbers, values, lines.sample))
        start = end
    return cells


def header_of(lines: Lines, separator: str = "") -> list[str]:
    """The names in a line, if it could be a header: several cells, and no number starts one."""
    if not lines.words or "[" in lines.layout:
        return []
    cells = cells_of(lines, separator or separator_of(lines))
    if len(cells) < 2 or any(cell.layout.startswith("0") for cell in cells):
        return []
    return list(map(name_in, cells))


def name_in(cell: Lines) -> str:
    """What a header's cell calls its column, or "" if it has no name for it."""
    name = cell.first_text().strip('#% "')
    return "" if _UNNAMED.fullmatch(name) else name


def heads(header: list[str], row: list[Lines]) -> bool:
    """Whether some names are those of a row's cells. Only the first cell may do without one.

    A sheet pads its title with empty cells to the width of the table, but that names nothing.
    """
    if len(header) != len(row):
        return False
    unnamed = [cell for name, cell in zip(header[1:], row[1:], strict=True) if not name]
    return all(cell.layout == EMPTY_CELL for cell in unnamed)
