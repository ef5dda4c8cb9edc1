"""Find the tables of numbers that a solver's entries could be, and name their columns."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from nqueens.boards.squares import Columns, Integers
from nqueens.errors import InputError
from nqueens.reading.subtotals.entries import entries_in, separator_in
from nqueens.reading.text.layouts import FRACTION, MOMENT, Lines, size_of
from nqueens.reading.text.sheets import cells_of, header_of, heads

#: A number's name is looked for in so many characters before it.
_NAME_REACH = 40
#: No column is called one of these, so a line such as "Solutions per prefix" is a title.
_TITLE_WORDS = frozenset({"per", "of", "for", "by", "with", "in", "the", "and"})


class Table(NamedTuple):
    #: A row for each entry.
    values: Columns
    #: Each entry's line.
    lines: Integers
    #: What a header or a label calls each column, or "".
    names: list[str]
    #: The columns that stand in brackets.
    bracketed: range = range(0)
    #: How the text was taken, unless as an entry on each line.
    note: str = ""
    #: Whether the text had only subtotals, and we put the prefixes before them.
    has_our_prefixes: bool = False

    @classmethod
    def unnamed(cls, values: Columns, lines: Integers) -> "Table":
        return cls(values, lines, [""] * values.shape[1])


def tables_in(text: list[Lines], n: int, base: int) -> Iterator[Table]:
    """Each table that the text could be, the likeliest first. ``base`` is for our prefixes."""
    entries = entries_in(text)
    if not entries:
        return
    lines = np.concatenate([each.line_numbers for each in entries])
    order = np.argsort(lines, kind="stable")
    lines = lines[order]
    values = np.concatenate([each.values for each in entries])[order]
    typical = max(entries, key=lambda each: each.line_count)
    _refuse_times(text, typical)

    table = _named(values, lines, typical, text)
    if typical.per_line > 1 or len(lines) == 1:
        yield table
    counts = _first_row_counts(table, n) if 1 in values.shape else None
    if counts is not None:
        with_prefixes = np.column_stack([range(base, n + base), counts])
        names = ["", _name_of_counts(table, text)]
        note = "these are the first row's counts"
        yield Table(with_prefixes, np.resize(lines, n), names, note=note, has_our_prefixes=True)
    elif 1 < len(lines) < typical.per_line - 1:
        names = [" ".join(each.words) for each in entries for _ in range(each.line_count)]
        names = [names[i] for i in order]
        last_line = lines[-1:].repeat(typical.per_line)
        yield Table(values.T, last_line, names, note="the table is on its side")


def _name_of_counts(table: Table, text: list[Lines]) -> str:
    """What a label or a heading calls a list of subtotals that has no prefixes."""
    above = [lines for lines in text if lines.words and lines.first_line < table.lines[0]]
    return table.names[0] or (above[-1].sample.strip('",;: ') if above else "")


def _refuse_times(text: list[Lines], typical: Lines) -> None:
    """Among entries such as 0:2:4, one such as 0:12:15 was taken for a time of day, and lost."""
    if typical.layout != "0:0:0":
        return
    for lines in text:
        if lines.layout == MOMENT:
            raise lines.error(f"{lines.sample!r} could be a time; put spaces between the numbers")


def _first_row_counts(table: Table, n: int) -> Columns | None:
    """Just n numbers, perhaps with their sum after them, are the subtotals of the first row."""
    numbers = table.values[:, table.bracketed or slice(None)].ravel()
    ends_with_sum = len(numbers) == n + 1 and numbers[n] == np.sum(numbers[:n])
    return numbers[:n] if len(numbers) == n or ends_with_sum else None


def _named(values: Columns, lines: Integers, typical: Lines, text: list[Lines]) -> Table:
    """A table with the names from its header, or else from the words on its lines."""
    # What stands before each whole number, back to the number or the fraction before it.
    labels = [part.lstrip("9").rpartition(FRACTION)[2] for part in typical.layout.split("0")[:-1]]
    names = _names_in_header(typical, text, lines[0])
    if names is None:
        names = [_last_word(label) for label in labels]

    kept = list(range(typical.per_line))
    if typical.per_line > 2:
        for i in range(typical.per_line - 1):
            if _ends_a_name(labels[i], labels[i + 1]) and not np.ptp(values[:, i]):
                names[i + 1] = f"{names[i]}{values[0, i]}"
                kept.remove(i)
    if len(kept) < typical.per_line:
        values = values[:, kept]
    return Table(values, lines, [names[i] for i in kept], _bracketed(typical, kept))


def _names_in_header(typical: Lines, text: list[Lines], first_line: int) -> list[str] | None:
    """Each number's name in the last line above the entries that names their cells, if one does."""
    separator = separator_in(typical)
    cells = cells_of(typical, separator)
    for title in reversed([lines for lines in text if lines.first_line < first_line]):
        if title.layout[0] in "#%":
            title = title.keep((1, None))
        header = header_of(title, separator)
        if header and heads(header, cells) and _TITLE_WORDS.isdisjoint(header):
            named = zip(header, cells, strict=True)
            return [name for name, cell in named for _ in range(cell.per_line)]
    return None


def _last_word(label: str) -> str:
    words = "".join(sign if sign.isalpha() else " " for sign in label[-_NAME_REACH:]).split()
    return words[-1] if words else ""


def _ends_a_name(before: str, after: str) -> bool:
    """Whether the number between these texts is like the 1 of "c1=5" or of "q[1]: 5"."""
    return before.rstrip("_[")[-1:].isalpha() and after.strip(' "]') in (":", "=")


def _bracketed(typical: Lines, kept: list[int]) -> range:
    """Where among the kept columns an entry's longest list is, unless that is all of it."""
    lists = [token for token in typical.tokens if token["L"] and size_of(token) < typical.per_line]
    if not lists:
        return range(0)
    longest = max(lists, key=size_of)
    numbers_before = typical.layout.count("0", 0, longest.start())
    start = sum(column < numbers_before for column in kept)
    return range(start, start + size_of(longest))


def from_object(text: str) -> tuple[Table, dict[str, Any]]:
    """The table in the JSON that `table_text` writes, numbered as if by lines, and its keys."""
    try:
        fields = json.loads(text)
        prefixes = np.array(fields["prefixes"] or np.zeros((0, fields["rows"])), np.int64)
        values = np.column_stack([prefixes, np.array(fields["counts"], np.int64)])
    except (KeyError, TypeError, ValueError, OverflowError, RecursionError):
        raise InputError('this JSON must have as many "counts" as "prefixes"') from None
    return Table.unnamed(values, np.arange(1, len(values) + 1)), fields
