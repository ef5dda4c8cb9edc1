"""Read a solver's subtotals: list the readings of its table, and choose one.

A reading says which columns are the prefix, which is the subtotal, and what columns count from.
The options strike some out. Since we know the right subtotals, those choose among the rest.
"""

import itertools
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from nqueens.base.text import Source, chunks_of, pieces_of, skipped_in_words
from nqueens.boards.checking import conflicts
from nqueens.boards.squares import Columns, Integers
from nqueens.errors import InputError
from nqueens.reading.hints import Hints
from nqueens.reading.tables import Table, from_object, tables_in
from nqueens.reading.tokens import plain, tokenise

#: Quotes or a sign such as "=" set a subtotal apart, and it may then have a comma for thousands.
_GROUPED = re.compile(r'(?m)"[1-9]\d{0,2}(?:,\d{3})+"|[:=>] [1-9]\d{0,2}(?:,\d{3})+(?= *$| [a-z])')
_COUNT_NAMES = "count", "total", "sol", "found"
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4}
_ROW_NAMES = {"row", "col", "column", "queen", "prefix", "r", "c", "q", "x", *_ORDINALS}
#: A table may have so many columns that are only labels, unless it says which they are.
_MOST_LABELS = 4
#: A reading's form is judged on so many lines, and its subtotals on about so many.
_LOOKED_AT, _TRIED = 500, 7
#: A prefix that leaves more rows open than this is too slow to count on a mere chance.
_QUICK_ROWS = 15

Count = Callable[[Integers], Any]


class Subtotals(NamedTuple):
    """A solver's table, with its prefixes counted from 0, and a note on how it was read."""

    prefixes: Columns
    counts: Columns
    lines: Integers
    base: int
    note: str


class _Reading(NamedTuple):
    table: Table
    prefix: list[int]
    subtotal: int
    base: int
    #: Whether a header, brackets or an option say so, or else it is the form that we write.
    is_stated: bool

    @property
    def counts(self) -> Columns:
        return self.table.values[:, self.subtotal]

    def __str__(self) -> str:
        names = [name or f"number {i}" for i, name in enumerate(self.table.names, 1)]
        prefix = ", ".join(dict.fromkeys(names[i] for i in self.prefix))
        return f"the prefix is {prefix} and the subtotal is {names[self.subtotal]}"


def read_subtotals(
    source: Source, n: int, hints: Hints, rows: int | None, torus: bool, count: Count
) -> Subtotals:
    """``count`` gives the right subtotals of some prefixes. Of the hints, base and field apply."""
    pieces = pieces_of(chunks_of(source))
    pieces, text = itertools.chain([first := next(pieces)], pieces), []
    if first.lstrip().startswith("{") and '"prefixes"' in first[:200]:
        table, fields = from_object("".join(pieces))
        if (fields.get("n", n), fields.get("torus", torus)) != (n, torus):
            raise InputError('its "n" or its "torus" is not that of the command')
        tables, base = [table], int(fields["base"] == 1) if "base" in fields else None
        hints = hints._replace(base=base if hints.base is None else hints.base)
    else:
        text = [each for each in tokenise(map(_plain, pieces)) if each.shape]
        tables = list(tables_in(text, n))
    if rows is not None and not (text or tables):  # Some boards have no prefix of so many rows.
        tables = [Table(np.zeros((0, rows + 1), int), np.zeros(0, int), [""] * (rows + 1))]
    if not (readings := [each for table in tables for each in _readings(table, n, hints, rows)]):
        told = " that --rows and --field describe" * bool(rows or hints.field)
        raise InputError(f"no line has a prefix and then its subtotal{told}, as in 0 2 4 17")
    sound = [each for each in readings if _is_sound(each, n)]
    reading = _choose(sound or readings[:1], n, count, bool(hints.field))
    table, prefix, subtotal, base, _ = reading
    prefixes = table.values[:, prefix]
    if prefixes.size and not base <= prefixes.min() <= prefixes.max() < n + base:
        place = ((prefixes < base) | (prefixes >= n + base)).any(axis=1).argmax()
        raise InputError(
            f"line {table.lines[place]}: the prefix {prefixes[place].tolist()} is off a board of "
            f"{n} columns counted from {base}; --base, --rows and --field say how to read it"
        )
    if not sound and reading.counts.any() and not _fits(reading, n, count):
        raise InputError(
            f"most prefixes are repeated or attack themselves if {reading}; "
            "give a column for each row and then the subtotal, as in 0 2 4 17"
        )
    is_plain = [*prefix, subtotal] == list(range(len(table.names)))
    notes = [table.note or f"{reading}, unless --rows or --field" * (not is_plain)]
    if any(each[1:3] == reading[1:3] and each.base != base for each in sound):
        notes.append(f"it counts from {base}, unless --base {1 - base}")
    skipped = [i for each in text for i in each.numbers[~np.isin(each.numbers, table.lines)]]
    notes.append(skipped_in_words(sorted(skipped)) if skipped and not table.note else "")
    prefixes -= base
    note = "; ".join(filter(None, notes))
    return Subtotals(prefixes, reading.counts.copy(), table.lines, base, note)


def _plain(text: str) -> str:
    if "," in (text := plain(text)) and any(sign in text for sign in '":=>'):
        return _GROUPED.sub(lambda found: found[0].replace(",", ""), text)
    return text


def _readings(table: Table, n: int, hints: Hints, rows: int | None) -> Iterator[_Reading]:
    """The readings that the options leave, the likeliest first."""
    names, width = [name.lower() for name in table.names], len(table.names)
    named = [i for i, name in enumerate(names) if any(word in name for word in _COUNT_NAMES)]
    if hints.field:
        named = [i for i in range(width) if hints.field.lower() in (names[i], str(i + 1))]
    places = {i: place for i, name in enumerate(names) if (place := _place_of(name)) is not None}
    stated = sorted(places.keys() - named, key=lambda i: (places[i], i))
    stated = list(table.bracketed) if len(table.bracketed) > bool(stated) else stated
    # The subtotal most often follows a prefix that is marked, and otherwise it ends the line.
    after = max(stated, default=width - 2) + 1
    subtotals = [i for i in [*range(after, width), *range(after)[::-1]] if i not in stated]
    subtotals = named if named or hints.field else subtotals
    del subtotals[_MOST_LABELS + 1 : -_MOST_LABELS - 1]
    ways = [(stated or [i for i in range(width) if i != each], each) for each in subtotals]
    for length in range(min(width - 2 + bool(stated), n), max(width - 2 - _MOST_LABELS, 0), -1):
        spans = (list(range(start, start + length)) for start in range(width - length + 1))
        ways += [(span, i) for span in spans for i in subtotals if set(span) != set(stated)]
    leads = [np.count_nonzero(c == n) - np.count_nonzero(c == 0) for c in table.values.T]
    for place, (prefix, subtotal) in enumerate(ways):
        if subtotal not in prefix and rows in (None, len(prefix)) and len(prefix) <= n:
            lead = sum(leads[i] for i in prefix)
            bases = [int(lead > 0)] if lead or not prefix else [0, 1]
            for base in bases if hints.base is None or "first row" in table.note else [hints.base]:
                yield _Reading(table, prefix, subtotal, base, not place)


def _place_of(name: str) -> int | None:
    """For a name such as row2 or "second column", its place among the rows."""
    words = (stem := name.rstrip("0123456789")).replace("_", " ").split()
    is_row = words and set(words) <= _ROW_NAMES
    return int(name[len(stem) :][:9] or _ORDINALS.get(words[0], 0)) if is_row else None


def _choose(sound: list[_Reading], n: int, count: Count, is_told: bool) -> _Reading:
    """The first reading under which most subtotals are right, or else the one that is stated."""
    stated = [each for each in sound if each.is_stated or (is_told and each[1:3] == sound[0][1:3])]
    if len(sound) == len(stated) == 1:
        return sound[0]
    shortest = min(len(stated[0].prefix) if stated else 0, n - _QUICK_ROWS)
    quick = (each for each in sound if len(each.prefix) >= shortest)
    if reading := next((each for each in quick if _fits(each, n, count)), None):
        # Beside a solver's subtotals, there may be a column of those that it should have had.
        ours = reading.counts
        for other in (x for x in sound if x.table is reading.table and x.prefix == reading.prefix):
            if 0 < 2 * np.count_nonzero(ours != other.counts) < np.count_nonzero(ours):
                raise InputError(f"either {reading}, or {other}; choose with --field")
        return reading
    if not stated:
        ways = ", or if ".join(list(dict.fromkeys(map(str, sound)))[:2])
        raise InputError(f"most subtotals are wrong if {ways}; choose with --rows and --field")
    if stated[1:] and stated[0][1:3] == stated[1][1:3] and stated[0].counts.any():
        raise InputError("most subtotals are wrong in either base; choose one with --base")
    return stated[0]


def _on_board(reading: _Reading, n: int, lines: Any) -> tuple[Integers, Columns]:
    """The prefixes and the subtotals of those among some lines that are on the board."""
    prefixes = reading.table.values[lines][:, reading.prefix].astype(np.int64) - reading.base
    is_on = ((prefixes >= 0) & (prefixes < n)).all(axis=1)
    return prefixes[is_on], reading.counts[lines][is_on]


def _is_sound(reading: _Reading, n: int) -> bool:
    """Whether most prefixes are on the board, new, and free of attacks unless they count 0."""
    prefixes, given = _on_board(reading, n, slice(_LOOKED_AT))
    is_good = (conflicts(prefixes, columns=n) == 0) | ((given == 0) & (len(given) > 1))
    return 2 * len({*map(tuple, prefixes[is_good].tolist())}) > len(reading.counts[:_LOOKED_AT])


def _fits(reading: _Reading, n: int, count: Count) -> bool:
    """Whether most of a few subtotals other than 0 are right. A guess must not pass by chance."""
    lines = np.flatnonzero(reading.counts)
    prefixes, given = _on_board(reading, n, lines := lines[:: len(lines) // _TRIED + 1])
    right = int(np.count_nonzero(count(prefixes) == given))
    return 2 * right > len(lines) and right >= (1 if reading.is_stated else 3)
