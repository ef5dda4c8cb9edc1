"""Put grids that stand side by side one below the other.

.Q..   ..Q.
...Q   Q...      A block of lines is cut at the gaps that run through all of its rows,
Q...   ...Q      before any other step looks at it.
..Q.   .Q..
"""

from collections.abc import Iterator
from itertools import zip_longest

import numpy as np

from nqueens.boards.squares import Integers
from nqueens.reading.text.layouts import NumberedText

#: Rows with one of these are cut by their punctuation, and do not rely on spacing.
_PUNCTUATION = frozenset(",;[({")
#: A block with more area than this for each mark is no drawing, and would be slow to search.
_MOST_AREA_PER_MARK = 99


def stacked(lines: list[NumberedText]) -> list[NumberedText]:
    """The same lines, with each block's grids from left to right. All keep their line numbers."""
    return [line for block in _blocks(lines) for line in _cut_block(block)]


def _blocks(lines: list[NumberedText]) -> Iterator[list[NumberedText]]:
    """The stretches of lines that follow each other directly."""
    block: list[NumberedText] = []
    previous = None
    for number, text in lines:
        if block and previous != number - 1:
            yield block
            block = []
        block.append((number, text))
        previous = number
    if block:
        yield block


def _cut_block(block: list[NumberedText]) -> list[NumberedText]:
    """Cut at the narrowest gaps that leave about square pieces."""
    numbers = [number for number, _ in block]
    rows = [text.replace("!", " ").expandtabs() for _, text in block]
    marks = "".join(rows).replace(" ", "")
    area = len(rows) * max(map(len, rows))
    is_sparse = area > _MOST_AREA_PER_MARK * len(marks)
    if len(rows) == 1 or is_sparse or not _PUNCTUATION.isdisjoint(marks):
        return block

    columns = zip_longest(*rows, fillvalue=" ")
    marked_columns = np.flatnonzero([set(column) != {" "} for column in columns])
    gaps = np.diff(marked_columns) - 1
    for least_gap in np.unique(gaps[gaps > 0]):
        spans = np.split(marked_columns, np.flatnonzero(gaps >= least_gap) + 1)
        if least_gap == 1 and _is_board_on_each_line(spans):
            continue
        pieces = [[row[span[0] : span[-1] + 1] for row in rows] for span in spans]
        if all(map(_could_be_grid, spans, pieces)):
            return [line for piece in pieces for line in zip(numbers, piece, strict=True)]
    return block


def _is_board_on_each_line(spans: list[Integers]) -> bool:
    """As in ".Q.. ...Q Q... ..Q.", which has as many pieces as each has squares."""
    return all(len(span) == len(spans) for span in spans)


def _could_be_grid(span: Integers, piece: list[str]) -> bool:
    height = sum(1 for row in piece if row.strip())
    return 1 < height < 2 * len(span)
