"""Count the units of backtracking from their definitions, with a plain search, for audits.

Each class turns a unit's number back into queens on a board, and shares no search code with the
kernel that it checks. It is given the numbers that define the units, and never a scheme.
"""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np

from nqcore.backtrack import Choices
from nqueens.boards.squares import (
    Integers,
    all_squares,
    are_peaceful,
    as_squares,
    line_count,
    lines_of,
    unattacked,
)
from nqueens.runner.scheme import PythonKernel, Subtotal

if TYPE_CHECKING:
    from nqcore.base import Signal
    from nqueens.boards.remainder import Remainder

#: Subtotals of fewer queens are in twelfths, since a set's weight is divided by 1, 2, 3 or 4.
TWELFTHS = 12
#: The most non-attacking queens that one orbit of squares can hold.
MOST_IN_ORBIT = 4


class PlainSearch(PythonKernel):
    def __init__(self, n: int, torus: bool) -> None:
        self.n = n
        self.torus = torus

    def add_pieces(self, placed: Integers, pieces: Integers, wanted: int, signal: Signal) -> int:
        """The ways to add so many pieces, each one or more squares, to the placed queens."""
        if wanted < 0 or not are_peaceful(placed, self.n, self.torus):
            return 0
        pieces = pieces[unattacked(pieces, placed, self.n, self.torus).all(axis=1)]
        pieces = pieces[np.argsort(pieces[:, 0, 0], kind="stable")]
        lines = lines_of(pieces, self.n, self.torus).reshape(len(pieces), 4 * pieces.shape[1])
        search = Choices(np.ascontiguousarray(lines, np.int32), line_count(self.n), wanted)
        return search.count(signal)


def _digits(number: int, base: int, count: int) -> list[int]:
    """Least first."""
    return [number // base**place % base for place in range(count)]


def _columns_in(mask: int) -> list[int]:
    return [column for column in range(mask.bit_length()) if (mask >> column) & 1]


class PlainBacktrack(PlainSearch):
    def __init__(
        self, allowed: Sequence[int], torus: bool, rows: int, choices: Sequence[int], mirror: bool
    ) -> None:
        super().__init__(len(allowed), torus)
        self.rows = rows
        self.mirror = mirror
        self.allowed = [_columns_in(mask) for mask in allowed]
        self.choices = [_columns_in(mask) for mask in choices]
        self.squares = as_squares(
            [(row, column) for row in range(rows) for column in self.allowed[row]]
        )

    def count_unit(self, unit: int, signal: Signal) -> Subtotal:
        digits = np.unravel_index(unit, [len(columns) for columns in self.choices])
        prefix = [columns[digit] for columns, digit in zip(self.choices, digits, strict=True)]
        if any(column not in self.allowed[row] for row, column in enumerate(prefix)):
            return 0
        if self.mirror and prefix > [self.n - 1 - column for column in prefix]:
            return 0
        placed = as_squares(list(enumerate(prefix)))
        return self.add_pieces(placed, self.squares[:, None], self.rows - len(prefix), signal)


class PlainExact(PlainSearch):
    def __init__(self, remainder: Remainder, depth: int) -> None:
        super().__init__(remainder.n, remainder.torus)
        self.rows = remainder.rows
        self.columns = remainder.columns
        self.squares = remainder.free_squares
        self.depth = depth

    def is_free(self, square: Integers) -> bool:
        return bool((self.squares == square).all(axis=1).any())

    def count_unit(self, unit: int, signal: Signal) -> Subtotal:
        columns = self.columns[_digits(unit, len(self.rows), self.depth)]
        placed = np.column_stack([self.rows[: self.depth], columns])
        if not all(self.is_free(square) for square in placed):
            return 0
        return self.add_pieces(placed, self.squares[:, None], len(self.rows) - self.depth, signal)


class PlainSymmetric(PlainSearch):
    """A piece is a pair, or a four, of squares that the turn takes to each other."""

    def __init__(self, n: int, quarter: bool, sets: int, depth: int) -> None:
        super().__init__(n, torus=False)
        self.quarter = quarter
        self.sets = sets
        self.depth = depth
        pieces = []
        for row, column in all_squares(n).tolist():
            piece = self.piece(row, column)
            is_its_first_square = (row, column) == min(piece)
            if is_its_first_square and are_peaceful(as_squares(piece), n, False):
                pieces.append(piece)
        self.pieces = np.array(pieces, np.int64).reshape(-1, 4 if quarter else 2, 2)

    def piece(self, row: int, column: int) -> list[tuple[int, int]]:
        last = self.n - 1
        squares = [(row, column), (last - row, last - column)]
        if self.quarter:
            squares += [(column, last - row), (last - column, row)]
        return squares

    def count_unit(self, unit: int, signal: Signal) -> Subtotal:
        n = self.n
        half = n // 2
        base = half if self.quarter else 2 * half
        placed = [(half, half)] if n % 2 else []
        for digit in [unit % half, *_digits(unit // half, base, self.depth - 1)]:
            # Each digit fills the innermost open row of the lower half. It counts the columns
            # outwards from the middle, first on the right and then on the left.
            open_rows = set(range(n - half, n)) - {row for row, _ in placed}
            column = n - half + digit if digit < half else 2 * half - 1 - digit
            placed += self.piece(min(open_rows), column)
        left = self.sets - self.depth
        count = self.add_pieces(as_squares(placed), self.pieces, left, signal)
        # This search tries both sides for each four, where the kernel tries one.
        return Fraction(count, 2**left) if self.quarter else count


class PlainFewer(PlainSearch):
    def __init__(
        self, n: int, torus: bool, queens: int, squares: Integers, starts: Sequence[int]
    ) -> None:
        super().__init__(n, torus)
        self.queens = queens
        self.squares = squares
        self.starts = starts

    def count_unit(self, unit: int, signal: Signal) -> Subtotal:
        second, orbit = divmod(unit, len(self.starts) - 1)
        first = self.starts[orbit]
        if self.queens == 1:
            return self.weigh_sets(orbit, [first], signal) if second == first else 0
        return self.weigh_sets(orbit, [first, second], signal) if second > first else 0

    def weigh_sets(self, orbit: int, begun: list[int], signal: Signal) -> int:
        """The weights of the sets whose first squares are ``begun``, and start in this orbit."""
        first, end = self.starts[orbit : orbit + 2]
        after = begun[-1] + 1
        beyond_orbit = self.squares[max(end, after) :, None]
        total = 0
        for extra in range(MOST_IN_ORBIT - len(begun) + 1):
            for others in itertools.combinations(range(after, end), extra):
                chosen = [*begun, *others]
                wanted = self.queens - len(chosen)
                ways = self.add_pieces(self.squares[chosen], beyond_orbit, wanted, signal)
                in_orbit = sum(square < end for square in chosen)
                total += TWELFTHS * (end - first) * ways // in_orbit
        return total


class PlainFewerByOrbit(PlainFewer):
    def count_unit(self, unit: int, signal: Signal) -> Subtotal:
        return self.weigh_sets(unit, [self.starts[unit]], signal)
