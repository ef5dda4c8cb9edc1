"""Count the units of `subsets/1` in NumPy, for audits.

A unit has far too many placements to visit, so this too multiplies black's counts by white's. It
shares nothing else with the kernel. It marks the lines that are taken, holds whole tables with no
lanes, sums over subsets and not supersets, and adds up in Python's integers.
"""

import itertools
from collections.abc import Iterator

import numpy as np

from nqcore.base import Signal
from nqueens.boards.squares import Integers, lines_of
from nqueens.runner.scheme import DIGIT, PythonKernel

#: A table has a row for each set of so many lines, and as many columns: 8 MB.
LOW = 10
#: The placements that are extended at once.
CHUNK = 1 << 13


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
        self.table, self.outer, self.wanted = table, outer, wanted
        self.inner = [len(each) - fixed for each, fixed in zip(lines, outer, strict=True)]
        self.low = [min(inner, LOW) for inner in self.inner]
        #: By colour and own line: each square's line across and its two diagonals, as bits.
        self.choices = [[list[tuple[int, int]]() for _ in each] for each in lines]
        for square, found in zip(squares.tolist(), lines_of(squares, n, torus), strict=True):
            colour = sum(square) % 2
            own, across = (lines[axis].index(square[axis]) for axis in (colour, 1 - colour))
            # A colour has only every other diagonal.
            diagonals = sum(1 << (line // 2 - n) for line in found[2:].tolist())
            self.choices[colour][own].append((1 << across, diagonals))

    def count_unit(self, unit: int, signal: Signal) -> int:
        bits, weight = self.table[unit].tolist()
        outer_bits = divmod(bits, 2 ** self.outer[1])
        highs = [
            [(fixed << inner) | (middle << low) for middle in range(2 ** (inner - low))]
            for fixed, inner, low in zip(outer_bits, self.inner, self.low, strict=True)
        ]
        low_queens = np.add.outer(*(np.bitwise_count(np.arange(2**low)) for low in self.low))
        total = 0
        for rows, columns in itertools.product(*highs):
            if signal.stopped:
                break
            black = self._counts(0, rows, columns, signal)
            products = black * self._counts(1, columns, rows, signal).T
            for place, queens in enumerate(self.wanted):
                chosen = products[low_queens == queens - rows.bit_count() - columns.bit_count()]
                high, low = (int(half.sum()) for half in np.divmod(chosen, 2**32))
                total += DIGIT**place * (2**32 * high + low)
        return int(weight * total)

    def _counts(self, colour: int, own: int, avoided: int, signal: Signal) -> Integers:
        """By the low own lines that they fill exactly, and the low lines across that they avoid."""
        low, low_across = self.low[colour], self.low[1 - colour]
        counts = np.zeros((2**low, 2**low_across), np.int64)
        high = [line for line in range(own.bit_length()) if (own >> line) & 1]
        empty = np.array([[0], [avoided], [0]])
        for filled, across, _ in self._placements(colour, [*high, *range(low)], empty):
            if signal.stopped:
                break
            np.add.at(counts.reshape(-1), (filled << low_across) | (across % 2**low_across), 1)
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
        is_low = line < self.low[colour]
        longer = [found if is_low else found[:, :0]]
        for across, diagonals in self.choices[colour][line]:
            free = ((found[1] & across) == 0) & ((found[2] & diagonals) == 0)
            longer.append(found.compress(free, axis=1) | [[is_low << line], [across], [diagonals]])
        found = np.concatenate(longer, axis=1)
        for start in range(0, found.shape[1], CHUNK):
            yield from self._placements(colour, rest, found[:, start : start + CHUNK])
