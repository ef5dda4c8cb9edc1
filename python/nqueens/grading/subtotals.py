"""Grade another solver's subtotals: those that are wrong, repeated or missing."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nqueens.boards.ordering import sort_keys
from nqueens.counting.prefix_counts import prefix_counts
from nqueens.errors import InputError
from nqueens.reading.subtotals import Subtotals

Fault = dict[str, Any]
Array = NDArray[Any]

#: So many lines are worked on at once.
_CHUNK = 1 << 16


class Faults(NamedTuple):
    """The first faults of each kind as JSON values, with prefixes counted as the solver counts."""

    wrong: list[Fault]
    repeated: list[Fault]
    #: Those with the most solutions come first.
    missing: list[Fault]
    #: How many there are of each kind that was looked for.
    sizes: list[int]
    total: int


def grade_subtotals(
    n: int, table: Subtotals, only_given: bool, most: int | None, options: dict[str, Any]
) -> Faults:
    """Name the ``most`` faults of each kind, or all. ``options`` are those of `prefix_counts`."""
    repeats, firsts = _repeats(_keys(table.prefixes, n))
    faults = Faults([], [], [], [], 0)
    if not only_given:
        right, total, missing, faults.missing[:] = _from_whole_board(n, table, most, options)
    elif len(table.lines):
        right = prefix_counts(n, table.prefixes, **options)[1]
        total = exact_sum(right) - exact_sum(right[repeats])
    else:
        raise InputError("there is no line to check")

    def named(place: int) -> Fault:
        prefix = [column + table.base for column in table.prefixes[place].tolist()]
        return {"line": int(table.lines[place]), "prefix": prefix}

    for i in (wrong := np.flatnonzero(right != table.counts))[:most]:
        faults.wrong.append(named(i) | {"given": str(table.counts[i]), "count": str(right[i])})
    for i, first in zip(repeats[:most], firsts[:most], strict=True):
        faults.repeated.append(named(i) | {"first": int(table.lines[first])})
    sizes = [len(wrong), len(repeats)] + ([] if only_given else [missing])
    return faults._replace(sizes=sizes, total=total)


def exact_sum(counts: Array) -> int:
    return sum(sum(counts[i : i + _CHUNK].tolist()) for i in range(0, len(counts), _CHUNK))


def _from_whole_board(
    n: int, table: Subtotals, most: int | None, options: dict[str, Any]
) -> tuple[Array, int, int, list[Fault]]:
    """Each line's right subtotal, the board's count, how many prefixes are missing, and which."""
    prefixes, counts = prefix_counts(n, rows=table.prefixes.shape[1], **options)
    ours, right = _keys(prefixes, n), np.zeros(len(table.lines), counts.dtype)
    # A solver that prints no subtotal of 0 is taken to leave those prefixes out on purpose.
    is_absent = (counts > 0) | (table.counts == 0).any()
    for start in range(0, len(right) if len(ours) else 0, _CHUNK):
        theirs = _keys(table.prefixes[start : start + _CHUNK], n)
        places = ours.searchsorted(theirs).clip(max=len(ours) - 1)
        is_found = ours[places] == theirs  # A prefix that attacks itself is not, and counts 0.
        right[start : start + _CHUNK] = np.where(is_found, counts[places], 0)
        is_absent[places[is_found]] = False
    absent = np.flatnonzero(is_absent)
    missing = [
        {"prefix": (prefixes[place] + table.base).tolist(), "count": str(counts[place])}
        for place in absent[np.argsort(-counts[absent], kind="stable")][:most]
    ]
    return right, exact_sum(counts), len(absent), missing


def _keys(prefixes: Array, n: int) -> Array:
    """A value for each prefix that sorts as they do: an integer where one has room, for speed."""
    if prefixes.shape[1] * n.bit_length() > 63:
        return sort_keys(prefixes, n)
    keys = np.zeros(len(prefixes), np.int64)
    for column in prefixes.T:
        keys *= n
        keys += column
    return keys


def _repeats(keys: Array) -> tuple[Array, Array]:
    """The places of the keys that were seen before, and where each was first seen."""
    order = np.argsort(keys, kind="stable")
    keys = keys[order]
    again = np.flatnonzero(keys[1:] == keys[:-1]) + 1
    again = again[np.argsort(order[again])]
    return order[again], order[keys.searchsorted(keys[again])]
