"""Write streams of boards, and tables of subtotals, to files."""

import io
import json
import os
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from nqcore.boards import as_text
from nqueens.boards.squares import column_type

Batch = NDArray[np.integer[Any]]
#: A board's rows and columns.
Shape = tuple[int, int]

#: What comes before a board, between its columns, and after it.
PUNCTUATION = {"text": ("", " ", "\n"), "csv": ("", ",", "\n"), "json": ("[", ",", "]\n")}
#: The columns of boards, and the lines of a table, that are formatted at once.
_CHUNK, _LINES = 1 << 16, 1 << 14


def counted_from(columns: Batch, base: int) -> NDArray[np.int64]:
    """An empty row is -1 in either base."""
    return np.where(columns < 0, -1, columns.astype(np.int64) + base)


def write_lines(
    file: BinaryIO, batches: Iterable[Batch], shape: Shape, form: str, base: int
) -> int:
    """Write a board on each line, and return how many."""
    n = shape[0]
    opening, gap, closing = (part.encode() for part in PUNCTUATION[form])
    count = 0
    for batch in batches:
        count += len(batch)
        if not n:
            file.write(b"[]\n" * len(batch))
        columns = batch.ravel()
        for start in range(0, columns.size, _CHUNK):
            some = columns[start : start + _CHUNK].astype(np.int64)
            file.write(as_text(some, start % n, n, base, opening, ord(gap), closing))
        file.flush()
    return count


def write_array(file: BinaryIO, batches: Iterable[Batch], shape: Shape, base: int) -> int:
    """Write one JSON array of boards, and return how many. A stream cut short leaves valid JSON."""
    count = 0
    file.write(b"[")
    try:
        for batch in batches:
            write_lines(lines := io.BytesIO(), [batch], shape, "json", base)
            file.write((b",\n" if count else b"\n") + lines.getvalue()[:-1].replace(b"\n", b",\n"))
            count += len(batch)
    finally:
        file.write(b"\n]\n")
    return count


def write_npy(file: BinaryIO, batches: Iterable[Batch], shape: Shape, base: int) -> int:
    """Write one 2-D array, and return its length. A stream cut short leaves a valid file."""
    (n, width), count = shape, 0
    dtype = column_type(width)

    def write_header() -> None:
        # NumPy pads the header, so a longer first dimension does not move the data.
        header = {"descr": dtype.str, "fortran_order": False, "shape": (count, n)}
        npy.write_array_header_1_0(file, header)

    start = file.tell()
    write_header()
    for batch in batches:
        file.write((batch + (batch >= 0) if base else batch).astype(dtype, copy=False).tobytes())
        count += len(batch)
        file.seek(start)
        write_header()
        file.seek(0, os.SEEK_END)
    return count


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
    return (each[i : i + _LINES] for each in arrays for i in range(0, len(each), _LINES))
