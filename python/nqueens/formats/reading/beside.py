"""Set aside what stands beside a board: the other fields of its record, or another grid."""

import csv
import re
from collections import Counter
from itertools import groupby, zip_longest

from nqueens.errors import InputError
from nqueens.formats.reading.found import SAMPLE

_OPENING = r"(?:\w++\((?:\d++\.\.\d++, ?)*)?\["
#: A variable that holds a list, or a predicate of two numbers.
_NAMED = re.compile(rf"\b([A-Za-z][A-Za-z_]*+)\d*+(?: ?(=|:|be) ?{_OPENING}|\(\d+, ?\d+\))")
_LIST = r"""[\[({](?>[ \t"']*+-?\d++(?>\.0*+)?+[ \t"',;]*+){3,}+[\])}]"""
#: Any text but a comment. Its own brackets are closed, and hold too few numbers for a board.
_LABEL = r"""(?> (?!(?<!\S)(?:\#\D|//|[%$])) [^\[\](){}\n]
    | [\[({] (?!(?>[^\[\](){}\n\d]*+[\d.:]++){3}) [^\[\](){}\n]*+ [\])}] )*+"""
_ONE_LIST = re.compile(rf"(?mx)^(?![ ]*+(?:;|--)){_LABEL}({_LIST})({_LABEL})(?:[\#%$/].*)?$")
#: A line of a grid, with its frame and its margins. It has no word, list or fraction.
_ROW = re.compile(r"(?!.*\d\.\d|\s*$)(?>[^\w,;\[({]|[\d_QqXxOo]|[^\W\d](?!\w))++")


def without_other_fields(text: str, field: str | None) -> tuple[str, list[str], list[str]]:
    """The boards' text; the fields that could each be the board; and the choices that were made."""
    start, sign, header, names = _table(text, field)
    named = Counter(match.groups() for match in _NAMED.finditer(text, 0, SAMPLE))
    names = names or list(
        {name: 0 for (name, by), times in named.items() if by != ":" or times > 1}
    )
    choices = [f"only the column {names[0]!r}"] if header and len(names) == 1 and not field else []
    if chosen := field or (choices and names[0]):
        text = _column(text, start, sign, header, chosen) if header else _variable(text, chosen)
        if not text.strip():
            raise InputError(f"no column, key, variable or predicate is named {field!r}")
    lines = list(_ONE_LIST.finditer(text, 0, SAMPLE))
    if any(line[0].strip(' \t,;"') != line[1] for line in lines):
        text = _ONE_LIST.sub(r"\1", text)
    if any(re.search(r"\w", line[2]) for line in lines):
        choices.append("what follows a list is a label")
    return text, [] if field else names, choices


def _table(text: str, field: str | None) -> tuple[int, str, list[str], list[str]]:
    """The line of a table's header, its separator, its names, and those whose cells are boards."""
    lines = text[:SAMPLE].split("\n")[:30]
    for start, line in enumerate(lines):
        sign = max(",;\t", key=line.count)
        header, *rows = (_cells(each, sign) for each in lines[start:])
        is_header = len(header) > 1 and all(re.fullmatch(r"([^\W\d][^\[]*)?", s) for s in header)
        columns = zip(header, *(row for row in rows if len(row) == len(header)), strict=True)
        names = [name for name, *cells in columns if is_header and any(map(_is_board, cells))]
        if field in header or (names and not field):
            return start, sign, header, names
    return 0, "", [], []


def _cells(line: str, sign: str) -> list[str]:
    row = next(csv.reader([line[:SAMPLE]], delimiter=sign, skipinitialspace=True), [])
    return [cell.strip() for cell in row] if len(line) <= SAMPLE else []


def _is_board(cell: str) -> bool:
    is_digits = len(cell) > 3 and "".join(sorted(cell)) in "0123456789"[: len(cell) + 1]
    return is_digits or bool(re.match(r"[01]{16,}$|[^\d\]]*+(-?\d++[ ,()]++){3}-?\d", cell))


def _column(text: str, start: int, sign: str, header: list[str], field: str) -> str:
    """A line that is no row of the table stays whole, for the later steps to judge."""
    rows = ((line, _cells(line, sign)) for line in text.split("\n")[start + 1 :])
    place, width = header.index(field), len(header)
    cells = (row[place] or '""' if len(row) == width and any(row) else line for line, row in rows)
    return "\n" * (start + 1) + "\n".join(cells)


def _variable(text: str, field: str) -> str:
    """The values of a name, as in q = [...], q: 1 3 0 2, q[1] = 3 or q(1,3), on their own lines."""
    pair, name = r"\(\d+, ?\d+\)|_?\[?\d+\]? ?= ?-?\d++(?![ ,]++-?\d)", rf"\b{re.escape(field)}"
    value = rf"{_OPENING}(?>[^\[\]]|\[[^\[\]]*+\])*+\]\)?|(?>(?!\b[^\W\d]\w*+ ?[:=]).)*+"
    found = re.findall(
        rf"""({name}(?:{pair}))|{name}[ \d"']*+(?:[:=]|be\b) *+({value})|(\n)""", text
    )
    return " ".join(map("".join, found))


def stacked(text: str) -> list[tuple[int, str]]:
    """The lines and their numbers, with grids that stood side by side now below each other."""
    runs = groupby(enumerate(text.split("\n"), 1), lambda line: bool(_ROW.fullmatch(line[1])))
    return [line for are_rows, run in runs for line in (_cut(list(run)) if are_rows else run)]


def _cut(block: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Cut at the narrowest gaps that leave only pieces which are about as wide as they are tall."""
    numbers, rows = zip(*((i, row.replace("!", " ").expandtabs()) for i, row in block), strict=True)
    ink, area = "".join(rows).replace(" ", ""), len(rows) * max(map(len, rows))
    if 3 * len(re.findall("[2-9]", ink)) > len(ink) or area > 99 * len(ink):
        return block
    used = "".join(" #"[set(column) != {" "}] for column in zip_longest(*rows, fillvalue=" "))
    for gap in sorted({len(gap) for gap in re.findall(r"(?<=#) +(?=#)", used)}):
        spans = list(re.finditer(rf"#(?> {{0,{gap - 1}}}+#)*+", used))
        pieces = [[row[span.start() : span.end()] for row in rows] for span in spans]
        widths = [span[0].count("#") for span in spans]
        heights = [sum(bool(row.strip()) for row in piece) for piece in pieces]
        is_board_a_line = gap == 1 and set(widths) == {len(pieces)}  # as in .Q.. ...Q Q... ..Q.
        if all(2 * w > h > 1 for w, h in zip(widths, heights, strict=True)) and not is_board_a_line:
            return [line for piece in pieces for line in zip(numbers, piece, strict=True)]
    return block
