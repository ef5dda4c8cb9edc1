"""Read and write tables of subtotals, where a line has a prefix's columns and then its count."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nqueens.boards.squares import Integers
from nqueens.errors import InputError
from nqueens.formats.reading.lists import base_of

#: A whole number that is no part of a word, a fraction or a date.
_NUMBER = re.compile(r"(?<![\w.-])-?\d{1,60}+(?=(?>\.0++)?+(?!\w|[.-]\d))")
_BRACKETED = re.compile(r"""[\[({](?>[\s,;"']*+-?\d++)++[\s,;"']*+[\])}]""")
#: A comment, a time of day, or the type that NumPy prints around a number.
_NOISE = re.compile(r"(?<!\S)(#(?!\d)|//|%).*|\b\d\d?:\d\d:\d\d\b|\bnp\.u?int\d+\((\d+)\)")
#: Quotes or a sign such as "=" set a subtotal apart, and it may then have a comma for thousands.
_GROUPED = re.compile(r'(?<=")\d{1,3}(?:,\d{3})+(?=")|(?<=[:=>] )\d{1,3}(?:,\d{3})+\s*$')
_TOTAL = re.compile(r"(?i)[^\d\[(]*\b(total|sum|time|n ?=)[^\[(]*")
_COUNT = re.compile(r"(?i)count|total|solutions")
_NAMED_COUNT = re.compile(r"(?i)(?:count|subtotal|solutions)\W{0,3}[:=] ?(\d{1,60})\b")
_SCIENTIFIC = re.compile(r"\b\d(?:\.\d++)?[eE]\+\d\d\b")
#: The lines that are formatted at once.
_CHUNK = 1 << 14

#: A line's number, and the numbers on it.
_Record = tuple[int, list[int]]


class Subtotals(NamedTuple):
    """A solver's table, with its prefixes counted from 0."""

    prefixes: Integers
    counts: list[int]
    lines: list[int]
    base: int
    skipped: list[int]


def table_text(
    prefixes: NDArray[Any], counts: Iterable[NDArray[Any]], form: str, settings: dict[str, Any]
) -> Iterator[str]:
    """The table, in pieces as its counts come. ``settings`` has the base, and what else its JSON
    should say."""
    if form == "json":
        yield json.dumps(settings)[:-1]
        columns = (json.dumps((some + settings["base"]).tolist()) for some in _chunks([prefixes]))
        numbers = (json.dumps(list(map(str, some.tolist()))) for some in _chunks(counts))
        for key, lists in ("prefixes", columns), ("counts", numbers):
            yield f', "{key}": ['
            yield from (", " * bool(place) + each[1:-1] for place, each in enumerate(lists))
            yield "]"
        yield "}\n"
        return
    gap = "," if form == "csv" else " "
    for some in _chunks(counts):
        rows = np.column_stack([prefixes[: len(some)] + settings["base"], some]).tolist()
        prefixes = prefixes[len(some) :]
        yield "".join(gap.join(map(str, row)) + "\n" for row in rows)


def _chunks(arrays: Iterable[NDArray[Any]]) -> Iterator[NDArray[Any]]:
    return (each[i : i + _CHUNK] for each in arrays for i in range(0, len(each), _CHUNK))


def read_subtotals(text: str, n: int, rows: int | None, base: int | None) -> Subtotals:
    """A line that has numbers, but not those of a prefix and a subtotal, must be a remark."""
    found = _from_object(text) or list(_records(text))
    if not (records := [(line, numbers) for line, numbers in found if len(numbers) > 1]):
        raise InputError("no line has a prefix and then its subtotal, as in 0 2 4 17")
    sizes = Counter(len(numbers) for _, numbers in records)
    size = max(sizes, key=lambda size: (sizes[size], size)) if rows is None else rows + 1
    for line, (*prefix, _) in records:
        if len(prefix) + 1 != size:
            raise InputError(
                f"line {line} has {len(prefix) + 1} numbers, and not {size - 1} columns and then a "
                "subtotal; put the prefix in brackets, or put # before the line"
            )
        if not all(0 <= column <= n for column in prefix):
            raise InputError(
                f"line {line}: the prefix {prefix} is off a board of {n} columns; "
                "the subtotal must come last, unless the prefix is in brackets"
            )
    lines, counts = [line for line, _ in records], [numbers[-1] for _, numbers in records]
    prefixes = np.array([numbers[:-1] for _, numbers in records], np.int64)
    if base is None:
        base = base_of(prefixes, n, True, "the table") if prefixes.size else 0
    if (stray := (prefixes == (0 if base else n)).any(axis=1)).any():
        raise InputError(
            f"line {lines[stray.argmax()]}: the prefix {prefixes[stray.argmax()].tolist()} is off "
            f"a board of {n} columns counted from {base}"
        )
    skipped = [line for line, numbers in found if len(numbers) < 2]
    return Subtotals(prefixes - base, counts, lines, base, skipped)


def _records(text: str) -> Iterator[_Record]:
    """Without brackets, the subtotal is a line's last number, unless a header says which."""
    place, has_records = -1, False
    for line, content in enumerate(text.split("\n"), 1):
        if not content.strip(' \t,;"'):
            continue
        content = _GROUPED.sub(lambda s: s[0].replace(",", ""), _NOISE.sub(r"\2", content))
        content = _SCIENTIFIC.sub(lambda s: f"{Decimal(s[0]):f}", content)
        if not (records := list(_bracketed(content))):
            records = [numbers := [] if _TOTAL.fullmatch(content) else _NUMBER.findall(content)]
            if not numbers and len(cells := re.split("[,;\t]", content)) > 1 and not has_records:
                place = next((i for i, cell in enumerate(cells) if _COUNT.search(cell)), place)
            if 0 <= place < len(numbers):
                numbers.append(numbers.pop(place))
        has_records |= len(records[0]) > 1
        yield from ((line, list(map(int, numbers))) for numbers in records)


def _bracketed(line: str) -> Iterator[list[str]]:
    """Each of the line's longest lists in brackets, and then its subtotal.

    That is the number called a count, or the first one after the list, or the last one before it.
    """
    lists = [(found, _NUMBER.findall(found[0])) for found in _BRACKETED.finditer(line)]
    longest = max((len(numbers) for _, numbers in lists), default=0)
    lists = [each for each in lists if len(each[1]) == longest]
    for i, (found, prefix) in enumerate(lists, 1):
        after = line[found.end() : lists[i][0].start() if i < len(lists) else None]
        before = line[: found.start()] if len(lists) == 1 else ""
        counts = _NAMED_COUNT.findall(after) or _NUMBER.findall(after)
        yield prefix + (counts[:1] or _NUMBER.findall(before)[-1:])


def _from_object(text: str) -> list[_Record]:
    """The records of the JSON that `table_text` writes, numbered as if each were a line."""
    if not re.match(r'\s*\{[^\[]*"prefixes"', text):
        return []
    try:
        table = json.loads(text)
        pairs = enumerate(zip(table["prefixes"], table["counts"], strict=True), 1)
        return [(line, [int(str(each)) for each in (*prefix, n)]) for line, (prefix, n) in pairs]
    except (KeyError, TypeError, ValueError, RecursionError):
        raise InputError('this JSON must have as many "counts" as "prefixes"') from None
