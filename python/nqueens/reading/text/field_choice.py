"""Where a record has several fields, take the one that holds the board.

A field is a column of a table, a variable as in ``q = [1, 3, 0, 2]``, or a predicate as in
``q(1,3)``. A JSON object's keys are chosen where it is read.
"""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from nqueens.errors import InputError
from nqueens.reading.likely_size import LEAST_SIDE
from nqueens.reading.text.layouts import Lines
from nqueens.reading.text.line_kinds import could_be_digits
from nqueens.reading.text.sheets import cells_of, header_of, heads, separator_of

#: How a list opens: with a bracket, or as in MiniZinc's "array1d(1..8, [".
_OPENING = r"(?:\w++\((?:0\.\.09*+, ?)*)?\["
#: A variable that holds a list, or a predicate of two numbers. The groups are its name and sign.
_NAMED = re.compile(rf"\b([A-Za-z][A-Za-z_]*+)0?(?: ?(=|:|be) ?{_OPENING}|\(09*+, ?09*+\))")
#: What follows a name that gives one queen: "(1,3)", "[1] = 3" or "_1 = 3".
_ONE_QUEEN = r"\(09*+, ?09*+\)|_?\[?09*+\]? ?= ?09*+(?![ ,]++0)"
#: A variable's value: a list in brackets, or else all that comes before the next variable.
_VALUE = rf"{_OPENING}(?>[^\[\]]|\[[^\[\]]*+\])*+\]?|(?>(?!\b[^\W\d]\w*+ ?[:=]).)*+"
#: A name of one letter is known by the sign after it, and a longer one by a letter of no square.
_NAME = re.compile(r"(?i)[^\W\d_qxo][^\W\d_]|[^\W\d_][^\W\d_qxo]|[^\W\d_][ 09\"']*+[:=]")
#: Names are looked for in so many layouts, and in so many characters of each.
_FIRST_LAYOUTS = 30
_FIRST_CHARACTERS = 4096


class FieldChoice(NamedTuple):
    #: The text, without its other fields if one was chosen.
    lines: list[Lines]
    #: The fields that could be the board, unless the user named one. If it is one, it was chosen.
    candidates: list[str]


def choose_field(text: list[Lines], field: str | None) -> FieldChoice:
    """Take the field that the user named, or else the only column that could hold boards."""
    for place, head in enumerate(text[:_FIRST_LAYOUTS]):
        header = header_of(head)
        if not header:
            continue
        separator = separator_of(head)
        body = text[place + 1 :]
        candidates = [] if field else _columns_with_boards(header, body, separator)
        if len(candidates) > 1:
            return FieldChoice(text, candidates)
        chosen = candidates[0] if candidates else field
        if chosen in header:
            column = [_cell(lines, header, header.index(chosen), separator) for lines in body]
            return FieldChoice(text[: place + 1] + column, candidates)

    if field:
        return FieldChoice(_values_of(field, text), [])
    names = _variables_in(text)
    return FieldChoice(text, names if len(names) > 1 else [])


def _columns_with_boards(header: list[str], body: list[Lines], separator: str) -> list[str]:
    rows = [cells_of(lines, separator) for lines in body[:_FIRST_LAYOUTS]]
    rows = [row for row in rows if heads(header, row)]
    return [name for i, name in enumerate(header) if any(_could_be_board(row[i]) for row in rows)]


def _could_be_board(cell: Lines) -> bool:
    text = cell.first_text()
    is_matrix = len(text) >= LEAST_SIDE**2 and not text.strip("01")
    is_list = cell.per_line >= LEAST_SIDE and len(cell.words) < 2
    return is_matrix or is_list or could_be_digits(cell)


def _cell(lines: Lines, header: list[str], column: int, separator: str) -> Lines:
    """A line that is no row of the table stays whole, for the later steps to judge."""
    cells = cells_of(lines, separator)
    return cells[column] if len(cells) == len(header) else lines


def _variables_in(text: list[Lines]) -> list[str]:
    """The names that hold lists or pairs. One with a colon is a mere label, unless it recurs."""
    uses = Counter[tuple[str, str]]()
    for lines in text[:_FIRST_LAYOUTS]:
        for name, sign in _NAMED.findall(lines.layout, 0, _FIRST_CHARACTERS):
            uses[name, sign] += lines.line_count
    names = [name for (name, sign), times in uses.items() if sign != ":" or times > 1]
    return list(dict.fromkeys(names))


def _values_of(field: str, text: list[Lines]) -> list[Lines]:
    """The values of a name, as in q = [...], q: 1 3 0 2, q[1] = 3 or q(1,3)."""
    name = rf"\b{re.escape(field)}"
    pattern = re.compile(rf"""({name}(?:{_ONE_QUEEN}))|{name}[ 09"']*+(?:[:=]|be\b) *+({_VALUE})""")
    heading = re.compile(rf"\W*{name}\W*")
    values = []
    for lines in text:
        spans = [match.span(match.lastindex or 0) for match in pattern.finditer(lines.layout)]
        if spans:
            values.append(lines.keep(*spans))
        elif heading.fullmatch(lines.layout):
            values.append(lines.keep((0, 0)))
    if not values:
        raise InputError(f"no column, key, variable or predicate named {field!r} holds a board")
    return values + _lines_below([value for value in values if _goes_on_below(value)], text)


def _goes_on_below(value: Lines) -> bool:
    return not value.layout or value.layout.count("[") > value.layout.count("]")


def _lines_below(openings: list[Lines], text: list[Lines]) -> list[Lines]:
    """The lines that follow any of the openings, as far as the next line that has a name."""
    if not openings:
        return []
    starts = np.concatenate([lines.line_numbers for lines in openings])
    named = [lines.line_numbers for lines in text if _has_name(lines)]
    headings = np.unique(np.concatenate([[0], starts, *named]))
    is_opening = np.isin(headings, starts)
    below = []
    for lines in text:
        is_own = is_opening[headings.searchsorted(lines.line_numbers) - 1]
        if is_own.any() and not _has_name(lines):
            below.append(lines.some(is_own))
    return below


def _has_name(lines: Lines) -> bool:
    """The letters of a grid or of algebraic squares are no names."""
    return bool(_NAME.search(lines.layout))
