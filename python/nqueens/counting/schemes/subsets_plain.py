"""Count the units of `subsets/1` in NumPy, for audits.

A unit has far too many placements to visit, so this too multiplies black's counts by white's. It
shares nothing else with the kernel. It marks the lines that are taken, holds whole tables with no
lanes, sums over subsets and not supersets, and adds up in Python's integers.
"""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nqcore.base import Signal
from nqueens.boards.squares import Integers, lines_of
from nqueens.runner.scheme import DIGIT, PythonKernel

#: A table has a row for each set of so many lines, and as many columns: 8 MB.
LOW = 10
#: The placements that are extended at once.
CHUNK = 1 << 13
#: A colour's own lines are the rows for black, and the columns for white. So a colour's number is
#: also the axis of its own lines, and the other axis has its lines across.
BLACK = 0
WHITE = 1


class Square(NamedTuple):
    """The bit of its line across, and the bits of its two diagonals."""

    across: int
    diagonals: int


class PlainSubsets(PythonKernel):
    """``lines`` has the rows, and the columns, in the order of their bits. The last ``outer`` of
    each are those that a unit fixes. ``table`` has each unit's bits and weight."""

    def __init__(
        self,
        squares: Integers,
        n: int,
        torus: bool,
        lines: list[list[int]],
        outer: list[int],
        table: Integers,
        wanted: range,
    ) -> None:
        self.table = table
        self.outer = outer
        self.wanted = wanted
        self.inner = [len(each) - fixed for each, fixed in zip(lines, outer, strict=True)]
        self.low = [min(inner, LOW) for inner in self.inner]
        #: By colour and own line.
        self.squares: list[list[list[Square]]] = [[[] for _ in each] for each in lines]
        diagonals_of = lines_of(squares, n, torus)[:, 2:].tolist()
        for square, its_diagonals in zip(squares.tolist(), diagonals_of, strict=True):
            colour = sum(square) % 2
            own = lines[colour].index(square[colour])
            across = lines[1 - colour].index(square[1 - colour])
            # A colour has only every other diagonal.
            diagonals = sum(1 << (line // 2 - n) for line in its_diagonals)
            self.squares[colour][own].append(Square(1 << across, diagonals))

    def count_unit(self, unit: int, signal: Signal) -> int:
        bits, weight = self.table[unit].tolist()
        outer_rows, outer_columns = divmod(bits, 2 ** self.outer[WHITE])
        high_rows = self._high_sets(BLACK, outer_rows)
        high_columns = self._high_sets(WHITE, outer_columns)
        low_queens = np.add.outer(_sizes_of_sets(self.low[BLACK]), _sizes_of_sets(self.low[WHITE]))
        total = 0
        for rows, columns in itertools.product(high_rows, high_columns):
            if signal.stopped:
                break
            black = self._counts(BLACK, rows, columns, signal)
            white = self._counts(WHITE, columns, rows, signal)
            products = black * white.T
            high_queens = rows.bit_count() + columns.bit_count()
            for place, queens in enumerate(self.wanted):
                chosen = products[low_queens == queens - high_queens]
                # Their sum may not fit in 64 bits, but the sums of their halves do.
                high, low = (int(half.sum()) for half in np.divmod(chosen, 2**32))
                total += DIGIT**place * (2**32 * high + low)
        return int(weight * total)

    def _high_sets(self, colour: int, outer_bits: int) -> list[int]:
        """Every set of a colour's own lines that has these outer ones, and no low one."""
        inner = self.inner[colour]
        low = self.low[colour]
        return [(outer_bits << inner) | (middle << low) for middle in range(2 ** (inner - low))]

    def _counts(self, colour: int, own: int, avoided: int, signal: Signal) -> Integers:
        """Count a colour's placements that fill some high own lines, and avoid some across.

        The table's rows are the sets of low own lines that they fill exactly, and its columns are
        the sets of low lines across that they avoid.
        """
        low = self.low[colour]
        low_across = self.low[1 - colour]
        counts = np.zeros((2**low, 2**low_across), np.int64)
        high = [line for line in range(own.bit_length()) if (own >> line) & 1]
        empty = np.array([[0], [avoided], [0]])
        for filled, across, _ in self._placements(colour, [*high, *range(low)], empty):
            if signal.stopped:
                break
            np.add.at(counts.reshape(-1), (filled << low_across) | (across % 2**low_across), 1)

        # So far a column is the set that is taken exactly. Sum over subsets, and then reverse the
        # columns, since to keep within a set is to avoid its complement.
        for line in range(low_across):
            halves = counts.reshape(-1, 2, 2**line)
            halves[:, 1] += halves[:, 0]
        return counts[:, ::-1]

    def _placements(self, colour: int, lines: list[int], found: Integers) -> Iterator[Integers]:
        """Extend placements over some own lines, of which the low ones may stay empty. Each is a
        column of the array: its low own lines, its lines across and its diagonals."""
        if not lines:
            yield found
            return
        line, *rest = lines
        if line < self.low[colour]:
            own_bit = 1 << line
            longer = [found]
        else:
            own_bit = 0
            longer = [found[:, :0]]
        _, taken_across, taken_diagonals = found
        for square in self.squares[colour][line]:
            free = (taken_across & square.across) == 0
            free &= (taken_diagonals & square.diagonals) == 0
            queen = [[own_bit], [square.across], [square.diagonals]]
            longer.append(found.compress(free, axis=1) | queen)
        found = np.concatenate(longer, axis=1)
        for start in range(0, found.shape[1], CHUNK):
            yield from self._placements(colour, rest, found[:, start : start + CHUNK])


def _sizes_of_sets(lines: int) -> NDArray[np.uint8]:
    return np.bitwise_count(np.arange(2**lines))
