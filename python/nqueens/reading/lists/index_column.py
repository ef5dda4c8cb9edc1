"""Tell from a header, or from the spacing, that each line of lists starts with an index.

meaning.py tells that from the numbers themselves, where nothing here does.
"""

import numpy as np

from nqueens.boards.squares import Columns
from nqueens.reading.likely_size import LEAST_SIDE
from nqueens.reading.text.layouts import Lines
from nqueens.reading.text.line_kinds import Entry
from nqueens.reading.text.sheets import cells_of, header_of, name_in, separator_of

#: What a header may call the column of an index. pandas and R leave it with no name.
_INDEX_NAMES = {"", "id", "idx", "index", "no", "nr", "num", "number", "solution", "board"}
#: The gap after an index is looked for in so many characters.
_INDEX_REACH = 99


def shows_index(data: list[Lines], unused: list[Entry]) -> bool:
    """``data`` are the lists, and ``unused`` the other lines."""
    has_numbered_header = any(entry.kind == "header" for entry in unused)
    return has_numbered_header or _header_names_index(unused, data[0]) or _gap_shows_index(data)


def counts_up(numbers: Columns) -> bool:
    """Whether they rise by one from 0 or from 1, as those that number lines or columns do."""
    return bool(numbers[0] in (0, 1) and (np.diff(numbers) == 1).all())


def with_numbered_header(entries: list[Entry]) -> list[Entry]:
    """Mark a header that numbers the columns after an index, as ",0,1,2,3" or "id,1,2,3,4" does."""
    lists = [entry.data for entry in entries if entry.kind == "list"]
    if not lists:
        return entries
    for place, entry in enumerate(entries):
        is_above = entry.whole.last_line <= lists[0].first_line
        if is_above and _is_numbered_header(entry.whole, lists[-1]):
            return [*entries[:place], entry._replace(kind="header"), *entries[place + 1 :]]
    return entries


def _is_numbered_header(lines: Lines, row: Lines) -> bool:
    if lines.line_count > 1 or not 2 < row.per_line <= lines.per_line + 1:
        return False
    cells = cells_of(lines, separator_of(lines))
    if len(cells) != row.per_line or any(cell.shape != "n" for cell in cells[1:]):
        return False
    numbers = lines.values[0, 1 - len(cells) :]
    return counts_up(numbers) and _is_index_name(name_in(cells[0]))


def _is_index_name(name: str) -> bool:
    return name.lower().rstrip(".") in _INDEX_NAMES


def _header_names_index(unused: list[Entry], first: Lines) -> bool:
    """Whether the header, which is the last line of names above the lists, starts with an index.

    It does if it calls its first column one, as in "id,a,b,c,d", or if it numbers all the others,
    as in "seed,q1,q2,q3,q4".
    """
    above = [entry.whole for entry in unused if entry.whole.first_line < first.first_line]
    headers = [header_of(lines) for lines in above]
    headers = [names for names in headers if _names_each_number(names, first.per_line)]
    if not headers:
        return False
    first_name, *others = (name.lower() for name in headers[-1][: first.per_line])
    if _is_index_name(first_name):
        return True
    stem = others[0].rstrip("0123456789")
    numbered_from = [[f"{stem}{i + start}" for i in range(len(others))] for start in (0, 1)]
    return others in numbered_from and first_name.rstrip("0123456789") != stem.rstrip("._ ")


def _names_each_number(names: list[str], per_line: int) -> bool:
    """The empty cells with which a sheet pads its title are no names."""
    has_enough = len(names) >= per_line > 1
    return has_enough and all(names[1:per_line]) and not any(names[per_line:])


def _gap_shows_index(data: list[Lines]) -> bool:
    """Whether the first numbers count the lines, and a tab or a wide gap follows only them."""
    for lines in data:
        parts = lines.layout[:_INDEX_REACH].strip().replace("\t", "  ").split("  ")
        if len(parts) != 2 or parts[0].count("0") != 1 or parts[1].count("0") < LEAST_SIDE:
            return False
    order = np.concatenate([lines.line_numbers for lines in data]).argsort()
    firsts = np.concatenate([lines.values[:, 0] for lines in data])[order].astype(np.int64)
    return counts_up(firsts)
