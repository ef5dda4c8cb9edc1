"""Read a solver's subtotals from a file, and say how they were read."""

import itertools
import re
from typing import Any, NamedTuple

import numpy as np

from nqueens.base.text import Source, chunks_of, pieces_of
from nqueens.base.words import plural
from nqueens.boards.squares import Columns, Integers
from nqueens.errors import InputError
from nqueens.reading.hints import Hints
from nqueens.reading.subtotals.choosing import Count, choose, fits, is_sound
from nqueens.reading.subtotals.columns import Reading, options_left, readings_of
from nqueens.reading.subtotals.tables import Table, from_object, tables_in
from nqueens.reading.text.layouts import Lines, tokenise
from nqueens.reading.text.quoting import quoted, quotes_of, skipped_in_words
from nqueens.reading.text.spelling import plain

#: Quotes or a sign such as "=" set a subtotal apart, and it may then have a comma for thousands.
_GROUPED = re.compile(r'(?m)"[1-9]\d{0,2}(?:,\d{3})+"|[:=>] [1-9]\d{0,2}(?:,\d{3})+(?= *$| [a-z])')
#: Our own JSON has the key "prefixes" within so many characters.
_KEY_REACH = 200


class Subtotals(NamedTuple):
    """A solver's table, with its prefixes counted from 0, and a note on how it was read."""

    prefixes: Columns
    counts: Columns
    lines: Integers
    #: What the file counts from.
    base: int
    note: str


def read_subtotals(
    source: Source, n: int, hints: Hints, rows: int | None, torus: bool, count: Count
) -> Subtotals:
    """``count`` gives the right subtotals of some prefixes. Of the hints, base and field apply."""
    pieces = pieces_of(chunks_of(source))
    opening = next(pieces)
    pieces = itertools.chain([opening], pieces)
    text: list[Lines] = []
    if opening.lstrip().startswith("{") and '"prefixes"' in opening[:_KEY_REACH]:
        table, fields = from_object("".join(pieces))
        hints = _with_settings(hints, fields, n, torus)
        tables = [table]
    else:
        text = [lines for lines in tokenise(map(_plain, pieces)) if lines.shape]
        tables = list(tables_in(text, n, hints.base or 0))
        if not text and rows is not None:  # Some boards have no prefix of so many rows.
            tables = [Table.unnamed(np.zeros((0, rows + 1), int), np.zeros(0, int))]

    readings = [reading for table in tables for reading in readings_of(table, n, hints, rows)]
    if not readings:
        raise _no_reading(tables, text, n, hints, rows)
    options = options_left(hints, rows)
    sound = [reading for reading in readings if is_sound(reading, n)]
    chosen = choose(sound or readings[:1], n, count, bool(hints.field), options)
    prefixes = _prefixes_from_zero(chosen, n, hints, options if len(readings) > 1 else [])
    if not sound and chosen.counts.any() and not fits(chosen, n, count):
        raise InputError(
            f"most prefixes are repeated or attack themselves if {chosen}; "
            "give a column for each row and then the subtotal, as in 0 2 4 17"
        )
    note = _note(chosen, sound, text, options)
    return Subtotals(prefixes, chosen.counts.copy(), chosen.table.lines, chosen.base, note)


def _no_reading(
    tables: list[Table], text: list[Lines], n: int, hints: Hints, rows: int | None
) -> InputError:
    """Blame an option only if the table has a reading without it."""

    def has_reading(hints: Hints) -> bool:
        return any(any(readings_of(table, n, hints, None)) for table in tables)

    if rows is not None and has_reading(hints):
        return InputError(f"no line has a prefix of {plural(rows, 'row')} and then its subtotal")
    if hints.field and has_reading(hints._replace(field=None)):
        return InputError(f"no column of subtotals has the name or the place {hints.field!r}")
    cause = "no line has a prefix and then its subtotal, as in 0 2 4 17"
    if text:
        likeliest = max(text, key=lambda lines: lines.values.size)
        cause += f"; line {likeliest.first_line} reads {quoted(likeliest.sample)}"
    return InputError(cause)


def _with_settings(hints: Hints, fields: dict[str, Any], n: int, torus: bool) -> Hints:
    """Our own JSON says which board it is of, and what it counts from."""
    if fields.get("n", n) != n or fields.get("torus", torus) != torus:
        raise InputError('its "n" or its "torus" is not that of the command')
    if hints.base is None and "base" in fields:
        return hints._replace(base=1 if fields["base"] == 1 else 0)
    return hints


def _plain(text: str) -> str:
    """As `plain`, and without the commas of a subtotal such as "1,234"."""
    text = plain(text)
    if "," in text and any(sign in text for sign in '":=>'):
        return _GROUPED.sub(lambda number: number[0].replace(",", ""), text)
    return text


def _prefixes_from_zero(reading: Reading, n: int, hints: Hints, options: list[str]) -> Columns:
    base = reading.base
    prefixes = reading.table.values[:, reading.roles.prefix]
    if prefixes.size and (prefixes.min() < base or prefixes.max() >= n + base):
        place = ((prefixes < base) | (prefixes >= n + base)).any(axis=1).argmax()
        advice = ""
        if options:
            advice = f"; if other columns are the prefix, choose them with {' and '.join(options)}"
        other_base = 1 - base
        fits_other_base = prefixes.min() >= other_base and prefixes.max() < n + other_base
        if fits_other_base and hints.base is None:
            advice = f"; if it counts from {other_base}, give --base {other_base}"
        raise InputError(
            f"line {reading.table.lines[place]}: the prefix {prefixes[place].tolist()} is off a "
            f"board of {n} columns counted from {base}{advice}"
        )
    prefixes -= base
    return prefixes


def _note(chosen: Reading, sound: list[Reading], text: list[Lines], options: list[str]) -> str:
    """One line on the choices that were made and the lines that were skipped, if any."""
    table = chosen.table
    notes = []
    if table.note:
        notes.append(table.note)
    elif not chosen.is_our_form:
        notes.append(f"{chosen}, unless {' or '.join(options)}" if options else str(chosen))
    if any(other.roles == chosen.roles and other.base != chosen.base for other in sound):
        notes.append(f"it counts from {chosen.base}, unless --base {1 - chosen.base}")
    if not table.note:  # Otherwise the table's lines are not those of the text.
        skipped: list[int] = []
        for lines in text:
            skipped += lines.line_numbers[~np.isin(lines.line_numbers, table.lines)].tolist()
        if skipped:
            notes.append(skipped_in_words(len(skipped), quotes_of(skipped, text)))
    return "; ".join(notes)
