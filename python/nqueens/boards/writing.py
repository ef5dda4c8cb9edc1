"""Write streams of boards, and tables of subtotals, to files."""

import json
import os
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from nqcore.boards import as_text
from nqueens.base.json_streams import JsonPart, json_items, write_json
from nqueens.boards.squares import column_type

Batch = NDArray[np.integer[Any]]
#: A board's rows and columns.
Shape = tuple[int, int]

#: What comes before a board, between its columns, and after it.
_PUNCTUATION = {"text": (b"", " ", b"\n"), "csv": (b"", ",", b"\n"), "json": (b"[", ",", b"]\n")}
#: The columns of boards, and the lines of a table, that are formatted at once.
_COLUMNS_AT_ONCE = 1 << 16
_LINES_AT_ONCE = 1 << 14


def counted_from(columns: Batch, base: int) -> NDArray[np.int64]:
    """An empty row is -1 in either base."""
    return np.where(columns < 0, -1, columns.astype(np.int64) + base)


def write_boards(
    file: BinaryIO, batches: Iterable[Batch], shape: Shape, form: str, base: int
) -> int:
    """Write boards as "text", "csv", lines of "json", one JSON "array" or "npy"; return how many.

    A stream that is cut short leaves valid JSON or NPY. For NPY the file must be able to seek.
    """
    count = 0

    def pieces() -> Iterator[Batch]:
        nonlocal count
        size = max(_COLUMNS_AT_ONCE // max(shape[0], 1), 1)
        for batch in batches:
            count += len(batch)
            for start in range(0, len(batch), size):
                yield batch[start : start + size]

    if form == "npy":
        return _write_npy(file, batches, shape, base)
    if form == "array":
        write_json(file, _as_array(pieces(), base))
    elif form == "json":
        write_json(file, (JsonPart(b"".join(_lines(each, form, base))) for each in pieces()))
    else:
        for piece in pieces():
            file.writelines(_lines(piece, form, base))
            file.flush()
    return count


def _lines(boards: Batch, form: str, base: int) -> Iterator[bytes]:
    """A line for each board. A very long one comes in several parts."""
    n = boards.shape[1]
    if not n:
        yield b"[]\n" * len(boards)
    opening, gap, closing = _PUNCTUATION[form]
    columns = boards.ravel()
    for start in range(0, columns.size, _COLUMNS_AT_ONCE):
        some = columns[start : start + _COLUMNS_AT_ONCE].astype(np.int64)
        yield as_text(some, start % n, n, base, opening, ord(gap), closing)


def _as_array(batches: Iterable[Batch], base: int) -> Iterator[JsonPart]:
    ending = b"\n]\n"
    yield JsonPart(b"[", ending)
    separator = b"\n"
    for batch in batches:
        lines = b"".join(_lines(batch, "json", base))
        yield JsonPart(separator + lines[:-1].replace(b"\n", b",\n"), ending)
        separator = b",\n"


def _write_npy(file: BinaryIO, batches: Iterable[Batch], shape: Shape, base: int) -> int:
    n, width = shape
    dtype = column_type(width)
    count = 0

    def write_header() -> None:
        # NumPy pads the header, so a longer first dimension does not move the data.
        header = {"descr": dtype.str, "fortran_order": False, "shape": (count, n)}
        npy.write_array_header_1_0(file, header)

    start = file.tell()
    write_header()
    for batch in batches:
        columns = batch + (batch >= 0) if base else batch
        file.write(columns.astype(dtype, copy=False).tobytes())
        count += len(batch)
        file.seek(start)
        write_header()
        file.seek(0, os.SEEK_END)
    return count


def write_table(
    file: BinaryIO,
    prefixes: NDArray[Any],
    counts: Iterable[NDArray[Any]],
    form: str,
    settings: dict[str, Any],
) -> None:
    """Write each prefix with its count, as the counts come.

    ``settings`` has the base, and what else the table's JSON should say. JSON that is cut short is
    still valid, and has fewer counts than prefixes.
    """
    if form == "json":
        write_json(file, _table_as_json(prefixes, counts, settings))
        return
    gap = "," if form == "csv" else " "
    for some in _chunks(counts):
        rows = np.column_stack([prefixes[: len(some)] + settings["base"], some]).tolist()
        prefixes = prefixes[len(some) :]
        file.write("".join(gap.join(map(str, row)) + "\n" for row in rows).encode())
        file.flush()


def _table_as_json(
    prefixes: NDArray[Any], counts: Iterable[NDArray[Any]], settings: dict[str, Any]
) -> Iterator[JsonPart]:
    after_counts = b"]}\n"
    before_counts = b'], "counts": ['
    after_prefixes = before_counts + after_counts
    opening = json.dumps(settings).removesuffix("}") + ', "prefixes": ['
    yield JsonPart(opening.encode(), after_prefixes)
    lists = ((some + settings["base"]).tolist() for some in _chunks([prefixes]))
    yield from json_items(lists, after_prefixes)
    yield JsonPart(before_counts, after_counts)
    lists = (list(map(str, some.tolist())) for some in _chunks(counts))
    yield from json_items(lists, after_counts)


def _chunks(arrays: Iterable[NDArray[Any]]) -> Iterator[NDArray[Any]]:
    for array in arrays:
        for start in range(0, len(array), _LINES_AT_ONCE):
            yield array[start : start + _LINES_AT_ONCE]
