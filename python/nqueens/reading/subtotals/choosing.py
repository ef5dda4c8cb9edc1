"""Choose among the readings of a table.

A reading is sound if its prefixes look like prefixes, and it fits if most of its subtotals are
right. We know the right subtotals, so one that fits is the one that was meant. If several readings
are open and none fits, that is a refusal, and not a failed solver.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from nqueens.boards.checking import conflicts
from nqueens.boards.squares import Columns, Integers
from nqueens.errors import InputError
from nqueens.reading.subtotals.columns import Reading

#: A reading's soundness is judged on so many lines.
_LOOKED_AT = 500
#: Its fit is judged on about so many subtotals.
_TRIED = 7
#: A reading that is only a guess must have so many right, so that it does not fit by chance.
_LEAST_RIGHT_FOR_A_GUESS = 3
#: A prefix that leaves more rows open than this is too slow to count on a mere chance.
_QUICK_ROWS = 15

#: Gives the right subtotal of each of some prefixes.
Count = Callable[[Integers], Any]


def is_sound(reading: Reading, n: int) -> bool:
    """Whether most prefixes are on the board, new, and free of attacks unless they count 0."""
    prefixes, given = _on_board(reading, n, slice(_LOOKED_AT))
    is_good = conflicts(prefixes, columns=n) == 0
    if len(given) > 1:
        is_good |= given == 0
    distinct = set(map(tuple, prefixes[is_good].tolist()))
    return 2 * len(distinct) > len(reading.counts[:_LOOKED_AT])


def fits(reading: Reading, n: int, count: Count) -> bool:
    """Whether most of a few subtotals other than 0 are right."""
    nonzero = np.flatnonzero(reading.counts)
    tried = nonzero[:: len(nonzero) // _TRIED + 1]
    prefixes, given = _on_board(reading, n, tried)
    right = int(np.count_nonzero(count(prefixes) == given))
    least = 1 if reading.is_stated else _LEAST_RIGHT_FOR_A_GUESS
    return 2 * right > len(tried) and right >= least


def choose(
    readings: list[Reading], n: int, count: Count, has_field: bool, options: list[str]
) -> Reading:
    """The first reading that fits, or else the one that is stated.

    If the user named the subtotal's field, then the likeliest prefix for it counts as stated.
    ``options`` are those that the user could yet give.
    """
    told = readings[0].roles if has_field else None
    stated = [reading for reading in readings if reading.is_stated or reading.roles == told]
    if len(readings) == 1 and stated:
        return stated[0]

    stated_length = len(stated[0].roles.prefix) if stated else 0
    shortest = min(stated_length, n - _QUICK_ROWS)
    for reading in readings:
        if len(reading.roles.prefix) >= shortest and fits(reading, n, count):
            if not has_field:
                _refuse_near_copies(reading, readings)
            return reading

    if not stated:
        different = list(dict.fromkeys(map(str, readings)))
        ways = ", or if ".join(different[:2])
        advice = (
            f"choose with {' and '.join(options)}" if options else "name the columns in a header"
        )
        raise InputError(f"most subtotals are wrong if {ways}; {advice}")
    is_base_open = len(stated) > 1 and stated[0].roles == stated[1].roles
    if is_base_open and stated[0].counts.any():
        raise InputError("most subtotals are wrong in either base; choose one with --base")
    return stated[0]


def _refuse_near_copies(chosen: Reading, readings: list[Reading]) -> None:
    """Beside a solver's subtotals, there may be a column of those that it should have had."""
    for other in readings:
        if other.table is chosen.table and other.roles.prefix == chosen.roles.prefix:
            differences = np.count_nonzero(chosen.counts != other.counts)
            if 0 < 2 * differences < np.count_nonzero(chosen.counts):
                raise InputError(f"either {chosen}, or {other}; choose with --field")


def _on_board(reading: Reading, n: int, entries: slice | Integers) -> tuple[Integers, Columns]:
    """The prefixes and the subtotals of those among some entries that are on the board."""
    written = reading.table.values[entries][:, reading.roles.prefix]
    prefixes = written.astype(np.int64) - reading.base
    is_on = ((prefixes >= 0) & (prefixes < n)).all(axis=1)
    return prefixes[is_on], reading.counts[entries][is_on]
