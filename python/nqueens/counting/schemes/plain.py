"""Count units from their definitions, with a plain search, for audits.

Each class turns a unit's number back into queens on a board, and shares no search code with the
kernel that it checks. It is given the numbers that define the units, and never a scheme.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from nqcore.backtrack.plain import Choices
from nqueens.boards.squares import (
    Integers,
    all_squares,
    are_peaceful,
    as_squares,
    index_of,
    line_count,
    lines_of,
    turned,
    unattacked,
)
from nqueens.runner.scheme import PythonKernel, Subtotal

if TYPE_CHECKING:
    from nqcore.base.kernel import Signal
    from nqueens.boards.remainder import Remainder

#: Subtotals of fewer queens are in twelfths, since a set's weight is divided by 1, 2, 3 or 4.
TWELFTHS = 12


class PlainSearch(PythonKernel):
    def __init__(self, n: int, torus: bool) -> None:
        self.n, self.torus = n, torus

    def add_pieces(
        self,
        placed: Integers,
        pieces: Integers,
        wanted: int,
        signal: Signal,
        found: list[Integers] | None = None,
    ) -> int:
        """The ways to add so many pieces, each one or more squares, to the placed queens."""
        if wanted < 0 or not are_peaceful(placed, self.n, self.torus):
            return 0
        pieces = pieces[unattacked(pieces, placed, self.n, self.torus).all(axis=1)]
        pieces = pieces[np.argsort(pieces[:, 0, 0], kind="stable")]
        lines = lines_of(pieces, self.n, self.torus).reshape(len(pieces), 4 * pieces.shape[1])
        chosen: list[list[int]] = []
        search = Choices(np.ascontiguousarray(lines, np.int32), line_count(self.n), wanted)
        count = search.count(signal, None if found is None else chosen)
        if found is not None:
            found += [np.concatenate([placed, *pieces[numbers]]) for numbers in chosen]
        return count


def _digits(number: int, base: int, count: int) -> list[int]:
    """Least first."""
    return [number // base**place % base for place in range(count)]


class PlainBacktrack(PlainSearch):
    def __init__(
        self, allowed: Sequence[int], torus: bool, rows: int, depth: int, mirror: bool
    ) -> None:
        super().__init__(len(allowed), torus)
        self.allowed, self.rows, self.depth, self.mirror = allowed, rows, depth, mirror
        squares = all_squares(self.n)[: self.rows * self.n]
        self.squares = squares[[self.allowed[r] >> c & 1 == 1 for r, c in squares.tolist()]]

    def count_unit(self, unit: int, signal: Signal) -> Subtotal:
        prefix = _digits(unit, self.n, self.depth)[::-1]
        if any(not self.allowed[row] >> column & 1 for row, column in enumerate(prefix)):
            return 0
        if self.mirror and prefix > [self.n - 1 - column for column in prefix]:
            return 0
        placed = as_squares(list(enumerate(prefix)))
        return self.add_pieces(placed, self.squares[:, None], self.rows - self.depth, signal)


class PlainExact(PlainSearch):
    def __init__(self, remainder: Remainder, depth: int) -> None:
        super().__init__(remainder.n, remainder.torus)
        self.rows, self.columns, self.depth = remainder.rows, remainder.columns, depth
        self.squares = remainder.free_squares

    def count_unit(self, unit: int, signal: Signal) -> Subtotal:
        columns = self.columns[_digits(unit, len(self.rows), self.depth)]
        placed = np.column_stack([self.rows[: self.depth], columns])
        if not all((self.squares == square).all(axis=1).any() for square in placed):
            return 0
        return self.add_pieces(placed, self.squares[:, None], len(self.rows) - self.depth, signal)


class PlainSymmetric(PlainSearch):
    def __init__(self, n: int, quarter: bool, sets: int, depth: int) -> None:
        super().__init__(n, torus=False)
        self.quarter, self.sets, self.depth = quarter, sets, depth
        pieces = [self.piece(row, column) for row, column in all_squares(self.n).tolist()]
        self.pieces = np.array(
            [
                piece
                for piece in pieces
                if piece[0] == min(piece) and are_peaceful(as_squares(piece), self.n, False)
            ],
            np.int64,
        ).reshape(-1, 4 if self.quarter else 2, 2)

    def piece(self, row: int, column: int) -> list[tuple[int, int]]:
        last = self.n - 1
        pair = [(row, column), (last - row, last - column)]
        return pair + [(c, last - r) for r, c in pair] if self.quarter else pair

    def count_unit(self, unit: int, signal: Signal) -> Subtotal:
        n, half = self.n, self.n // 2
        base = half if self.quarter else 2 * half
        placed = [(half, half)] * (n % 2)
        for digit in [unit % half, *_digits(unit // half, base, self.depth - 1)]:
            row = min(set(range(n - half, n)) - {row for row, _ in placed})
            placed += self.piece(row, n - half + digit if digit < half else 2 * half - 1 - digit)
        left = self.sets - self.depth
        count = self.add_pieces(as_squares(placed), self.pieces, left, signal)
        # This search tries both sides for each four, where the kernel tries one.
        return Fraction(count, 2**left) if self.quarter else count


class PlainFewer(PlainSearch):
    def __init__(
        self, n: int, torus: bool, queens: int, squares: Integers, starts: Integers
    ) -> None:
        super().__init__(n, torus)
        self.queens, self.squares, self.starts = queens, squares, starts

    def count_unit(self, unit: int, signal: Signal) -> Subtotal:
        second, orbit = divmod(unit, len(self.starts) - 1)
        first, end = self.starts[orbit : orbit + 2].tolist()
        if self.queens == 1 or second <= first:
            return int(TWELFTHS * (end - first) * (self.queens == 1 and second == first))
        rest = self.squares[max(end, second + 1) :, None]
        total = 0
        for extra in range(3):
            for others in itertools.combinations(range(second + 1, end), extra):
                placed = self.squares[[first, second, *others]]
                ways = self.add_pieces(placed, rest, self.queens - len(placed), signal)
                total += TWELFTHS * (end - first) * ways // (1 + (second < end) + extra)
        return total


class PlainOrbits(PlainSearch):
    def __init__(self, n: int, depth: int, turns: int) -> None:
        super().__init__(n, torus=True)
        self.depth, self.turns = depth, turns
        self.orbits, self.orbit_of = _triple_orbits(self.n)
        self.squares = all_squares(self.n)
        self.triples = np.array(list(itertools.combinations(range(self.n), 3))).T

    def orbits_of(self, first: Integers, second: Integers, third: Integers) -> Integers:
        steps = [index_of((other - first) % self.n, self.n) for other in (second, third)]
        return np.asarray(self.orbit_of[steps[0], steps[1]])

    def count_unit(self, unit: int, signal: Signal) -> Subtotal:
        n = self.n
        prefix, orbit = divmod(unit, len(self.orbits))
        size, second, third = self.orbits[orbit]
        seed = [(0, 0), divmod(second, n), divmod(third, n)]
        open_rows = sorted(set(range(n)) - {row for row, _ in seed})
        columns = _digits(prefix, n, self.depth)
        placed = as_squares([*seed, *zip(open_rows, columns, strict=False)])
        a, b, c = self.triples[:, self.triples[2] < len(placed)]
        if self.orbits_of(placed[a], placed[b], placed[c]).min() < orbit:
            return 0
        a, b = np.triu_indices(len(placed), 1)
        made = self.orbits_of(placed[a], placed[b], self.squares[:, None])
        boards: list[Integers] = []
        squares = self.squares[made.min(axis=1) >= orbit, None]
        self.add_pieces(placed, squares, n - len(placed), signal, boards)
        total = Fraction(0)
        for board in boards:
            held = self.orbits_of(*board[self.triples])
            if held.min() == orbit and not signal.stopped:
                total += Fraction(size * self.stabiliser(board), int((held == orbit).sum()))
        return total

    def stabiliser(self, board: Integers) -> int:
        if not self.turns:
            return 1
        column_of = board[np.argsort(board[:, 0]), 1]
        images = (turned(board, self.n, True)[: self.turns, None] + board[:, None]) % self.n
        return int((column_of[images[..., 0]] == images[..., 1]).all(axis=-1).sum())


@cache
def _triple_orbits(n: int) -> tuple[list[tuple[int, int, int]], Integers]:
    """Each orbit's size and first triple, and the orbit of each two squares with the origin."""
    squares = all_squares(n)
    safe = unattacked(squares, as_squares([0, 0]), n, torus=True)
    steps = index_of((squares[None] - squares[:, None]) % n, n)
    unseen = safe[:, None] & safe[None] & safe[steps]
    units = np.array([unit for unit in range(1, n) if math.gcd(unit, n) == 1])
    members = []
    while unseen.flat[first := int(unseen.argmax())]:
        triple = squares[[0, *divmod(first, n * n)]]
        both = np.stack([triple, triple @ [[1, 1], [1, -1]] % n])
        images = turned(np.multiply.outer(units, both) % n, n, torus=True).reshape(-1, 3, 2)
        a, b, c = index_of(images[:, list(itertools.permutations(range(3)))], n).reshape(-1, 3).T
        members.append(np.unique(steps[a, b] * n * n + steps[a, c]))
        unseen.flat[members[-1]] = False
    members.sort(key=len, reverse=True)
    orbit_of = np.full(steps.shape, -1, np.int64)
    for number, indices in enumerate(members):
        orbit_of.flat[indices] = number
    return [(len(indices), *divmod(int(indices[0]), n * n)) for indices in members], orbit_of
