"""Where a record has several fields, take the one that holds the board."""

import csv
import re
from collections import Counter

from nqueens.errors import InputError
from nqueens.reading.lines import could_be_digits
from nqueens.reading.tokens import Lines

_OPENING = r"(?:\w++\((?:0\.\.09*+, ?)*)?\["
#: A variable that holds a list, or a predicate of two numbers.
_NAMED = re.compile(rf"\b([A-Za-z][A-Za-z_]*+)0?(?: ?(=|:|be) ?{_OPENING}|\(09*+, ?09*+\))")
#: Names are looked for in so many of the first layouts.
_FIRST = 30


def unpadded(text: str) -> str:
    """A text that was pasted into a sheet's first column, without the sheet's quotes and cells."""
    lines = text.split("\n") if len(text) < csv.field_size_limit() else [""]
    sign = max(",;\t", key=lines[0].endswith)
    rows = [next(csv.reader([line], delimiter=sign), []) or [""] for line in lines]
    is_pasted = sum(len(row[0]) > 3 for row in rows) > sum(0 < len(row[0]) < 4 for row in rows)
    rests = {tuple(row[1:]) for row in rows if row != [""]}
    is_sheet = is_pasted and len(rests) == 1 and not any(rests.pop())
    return "\n".join(row[0] for row in rows) if is_sheet else text


def only_field(text: list[Lines], field: str | None) -> tuple[list[Lines], list[str]]:
    """The lines without their other fields, and the fields that could each be the board."""
    for place, head in enumerate(text[:_FIRST]):
        if not (header := header_of(head)):
            continue
        sign, rest = _separator(head), text[place + 1 :]
        rows = [cells_of(lines, sign) for lines in rest[:_FIRST]]
        columns = zip(header, *(row for row in rows if len(row) == len(header)), strict=True)
        names = [name for name, *cells in columns if any(map(_is_board, cells))]
        if field in header or (len(names) == 1 and not field):
            # A line that is no row of the table stays whole, for the later steps to judge.
            column = header.index(field or names[0])
            both = ((lines, cells_of(lines, sign)) for lines in rest)
            rest = [row[column] if len(row) == len(header) else lines for lines, row in both]
        if field in header or (names and not field):
            return text[: place + 1] + rest, [] if field else names
    if field:
        return _variable(text, field), []
    named = Counter[tuple[str, str]]()
    for lines in text[:_FIRST]:
        named.update(_NAMED.findall(lines.layout, 0, 4096) * min(len(lines.numbers), 2))
    names = list({name: 0 for (name, by), times in named.items() if by != ":" or times > 1})
    return text, names if names[1:] else []


def _separator(lines: Lines) -> str:
    return max(",;\t", key=lines.layout.count)


def header_of(lines: Lines, sign: str = "") -> list[str]:
    """The names in a line, if it could be the header of a table with this sign between cells."""
    is_worded = lines.words and "[" not in lines.layout
    cells = cells_of(lines, sign or _separator(lines)) if is_worded else []
    is_header = len(cells) > 1 and not any(cell.layout.startswith("0") for cell in cells)
    return [next(cell.texts())[1].strip('#% "') for cell in cells] if is_header else []


def cells_of(lines: Lines, sign: str) -> list[Lines]:
    """An empty cell keeps a pair of quotes, so that it cannot vanish."""
    cells, slot = [], 0
    text = lines.layout.strip(" ") if len(lines.layout) < csv.field_size_limit() else ""
    for layout in next(csv.reader([text], delimiter=sign, skipinitialspace=True), []):
        values = lines.values[:, slot : (slot := slot + layout.count("0"))]
        cells.append(Lines(layout.strip() or '""', lines.numbers, values, lines.sample))
    return cells if lines.shape else []


def _is_board(cell: Lines) -> bool:
    text = next(cell.texts())[1]
    is_matrix = len(text) >= 16 and not text.strip("01")
    return is_matrix or could_be_digits(cell) or (cell.width > 3 and len(cell.words) < 2)


def _variable(text: list[Lines], field: str) -> list[Lines]:
    """The values of a name, as in q = [...], q: 1 3 0 2, q[1] = 3 or q(1,3)."""
    pair, name = r"\(09*+, ?09*+\)|_?\[?09*+\]? ?= ?09*+(?![ ,]++0)", rf"\b{re.escape(field)}"
    value = rf"{_OPENING}(?>[^\[\]]|\[[^\[\]]*+\])*+\]?|(?>(?!\b[^\W\d]\w*+ ?[:=]).)*+"
    pattern = re.compile(rf"""({name}(?:{pair}))|{name}[ 09"']*+(?:[:=]|be\b) *+({value})""")
    chosen, goes_on = [], False
    for lines in text:
        if spans := [found.span(found.lastindex or 0) for found in pattern.finditer(lines.layout)]:
            chosen.append(part := lines.keep(*spans))
            goes_on |= not part.layout or part.layout.count("[") > part.layout.count("]")
    if not chosen:
        raise InputError(f"no column, key, variable or predicate is named {field!r}")
    return chosen + [lines for lines in text if goes_on and not lines.words]
