"""List the readings of a table: which columns are the prefix, and which is the subtotal.

Any other column is a label, such as a time or an index. A header, brackets and the options strike
some readings out, and put others first.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from nqueens.boards.squares import Columns
from nqueens.reading.hints import Hints
from nqueens.reading.subtotals.entries import names_count
from nqueens.reading.subtotals.tables import Table

_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4}
#: A column whose name has only these words is a row of the prefix.
_ROW_NAMES = {"row", "col", "column", "queen", "prefix", "r", "c", "q", "x", *_ORDINALS}
#: A table may have so many columns that are only labels, unless it says which they are.
_MOST_LABELS = 4
#: So many digits of a row's number are read.
_MOST_DIGITS = 9


class Roles(NamedTuple):
    """The columns of a table that are the prefix, row by row, and the one that is the subtotal."""

    prefix: list[int]
    subtotal: int


class Reading(NamedTuple):
    table: Table
    roles: Roles
    #: What the prefixes count from.
    base: int
    #: Whether a header, brackets or an option say so, or else it is the form that we write.
    is_stated: bool

    @property
    def counts(self) -> Columns:
        return self.table.values[:, self.roles.subtotal]

    @property
    def is_our_form(self) -> bool:
        """Whether the table has the prefix in order, then the subtotal, and nothing else."""
        return [*self.roles.prefix, self.roles.subtotal] == list(range(len(self.table.names)))

    def __str__(self) -> str:
        names = [name or f"number {i}" for i, name in enumerate(self.table.names, 1)]
        prefix = ", ".join(dict.fromkeys(names[i] for i in self.roles.prefix))
        return f"the prefix is {prefix} and the subtotal is {names[self.roles.subtotal]}"


def options_left(hints: Hints, rows: int | None) -> list[str]:
    """The options that were not given, and could yet choose other columns."""
    options = []
    if rows is None:
        options.append("--rows")
    if not hints.field:
        options.append("--field")
    return options


def readings_of(table: Table, n: int, hints: Hints, rows: int | None) -> Iterator[Reading]:
    """The readings that the options leave, the likeliest first."""
    # An n is a sign of counting from 1, and a 0 of counting from 0.
    leanings = [
        np.count_nonzero(each == n) - np.count_nonzero(each == 0) for each in table.values.T
    ]
    for place, roles in enumerate(_possible_roles(table, n, hints.field)):
        length = len(roles.prefix)
        if roles.subtotal in roles.prefix or length > n or rows not in (None, length):
            continue
        leaning = sum(leanings[column] for column in roles.prefix)
        if hints.base is not None or table.has_our_prefixes:
            bases = [hints.base or 0]
        elif leaning == 0 and roles.prefix:
            bases = [0, 1]
        else:
            bases = [1 if leaning > 0 else 0]
        for base in bases:
            yield Reading(table, roles, base, is_stated=place == 0)


def _possible_roles(table: Table, n: int, field: str | None) -> Iterator[Roles]:
    """First the prefix that the table marks, or else all but the subtotal. Then shorter ones."""
    names = [name.lower() for name in table.names]
    width = len(names)
    named_counts = _named_counts(names, field)
    marked = _marked_prefix(table, names, named_counts)
    subtotals = named_counts if named_counts or field else _likely_subtotals(width, marked)
    del subtotals[_MOST_LABELS + 1 : -_MOST_LABELS - 1]  # Only those near either end are left.

    for subtotal in subtotals:
        yield Roles(marked or [i for i in range(width) if i != subtotal], subtotal)
    longest = min(width - 1 if marked else width - 2, n)
    shortest = max(width - 1 - _MOST_LABELS, 1)
    for length in range(longest, shortest - 1, -1):
        for start in range(width - length + 1):
            prefix = list(range(start, start + length))
            if set(prefix) != set(marked):
                yield from (Roles(prefix, subtotal) for subtotal in subtotals)


def _named_counts(names: list[str], field: str | None) -> list[int]:
    """The columns that --field gives by name or by place, or else those named as counts."""
    if field:
        return [i for i, name in enumerate(names) if field.lower() in (name, str(i + 1))]
    return [i for i, name in enumerate(names) if names_count(name)]


def _marked_prefix(table: Table, names: list[str], named_counts: list[int]) -> list[int]:
    """The columns that brackets or their names show to be the prefix, in the order of its rows."""
    places = {}
    for column, name in enumerate(names):
        place = _place_of(name)
        if place is not None and column not in named_counts:
            places[column] = place
    # A single number in brackets says less than a name does.
    if len(table.bracketed) > 1 or not places:
        return list(table.bracketed)
    return sorted(places, key=places.__getitem__)


def _place_of(name: str) -> int | None:
    """For a name such as row2 or "second column", its place among the rows."""
    stem = name.rstrip("0123456789")
    words = stem.replace("_", " ").split()
    if not words or not _ROW_NAMES.issuperset(words):
        return None
    digits = name.removeprefix(stem)[:_MOST_DIGITS]
    return int(digits) if digits else _ORDINALS.get(words[0], 0)


def _likely_subtotals(width: int, marked: list[int]) -> list[int]:
    """The subtotal most often follows a prefix that is marked, and otherwise it ends the line."""
    likeliest = max(marked) + 1 if marked else width - 1
    in_order = [*range(likeliest, width), *reversed(range(likeliest))]
    return [column for column in in_order if column not in marked]
