"""Backtracking: row by row, by the exact search, on symmetric boards, and with fewer queens.

backtrack_plain.py audits it. What needs NumPy is imported only when it is used, since a blank board
takes less time to count than that takes to load.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, cast

from nqcore.backtrack import BacktrackKernel, FewerKernel, SymmetricKernel
from nqcore.base import Signal
from nqueens.base import machine
from nqueens.boards.problem import Problem
from nqueens.counting.schemes.formula import FormulaScheme, known_count, settled
from nqueens.counting.schemes.random_paths import SearchScheme
from nqueens.counting.schemes.sums import SumScheme
from nqueens.runner.scheme import DIGIT, Kernel, Scheme

if TYPE_CHECKING:
    from random import Random

    from nqcore.puzzles import ExactKernel
    from nqueens.boards.remainder import Remainder
    from nqueens.boards.squares import Integers

#: A search of so many open rows takes about a millisecond: row by row, and by the exact search.
QUICK_ROWS = 11
QUICK_EXACT_ROWS = 8
#: So does a count of fewer queens on a board of this side.
QUICK_FEWER_SIDE = 8
#: A unit of a blank board fixes at least the first of these numbers of rows, and at most the other.
LEAST_FIXED_ROWS = 2
MOST_FIXED_ROWS = 7
#: A unit of a symmetric board leaves so many pairs, or fours, to its search, but fixes no more sets
#: than the last number. A whole count of as many sets as the first takes about a millisecond.
QUICK_PAIRS = 7
QUICK_FOURS = 6
MOST_FIXED_SETS = 5
#: More units would cost more to hand out than a well-blocked puzzle costs to search.
MOST_PUZZLE_UNITS = 1 << 14
#: A forecast of the exact search times a part of a unit that has up to this many leaves.
TIMED_LEAVES = 2000
#: Subtotals of fewer queens are in twelfths, since a set's weight is divided by 1, 2, 3 or 4.
TWELFTHS = 12
#: The kernel of fewer queens counts the last so many by tallies, with no tree to cut or sample.
TALLIED_QUEENS = 3


def _remainder(problem: Problem) -> Remainder:
    from nqueens.boards.remainder import Remainder

    return Remainder.of(problem)


def rows(problem: Problem) -> Scheme:
    if problem.puzzle is None:
        return BacktrackScheme(problem.side, problem.torus, rows=min(problem.shape))
    remainder = _remainder(problem)  # Only old checkpoints of puzzles have these units.
    return settled(remainder) or BacktrackScheme(problem.n, problem.torus, remainder.row_masks())


class BacktrackScheme(SearchScheme):
    """Prefixes of the first rows. ``allowed`` has each row's mask of columns, for a puzzle."""

    name = "backtrack/1"
    vectorised = True

    def __init__(
        self, n: int, torus: bool, allowed: Sequence[int] | None = None, rows: int | None = None
    ) -> None:
        self.n = n
        self.torus = torus
        self.rows = n if rows is None else rows
        every_column = (1 << n) - 1
        is_blank = allowed is None
        self.allowed = list(allowed or [every_column] * n)
        #: Whether a board counts only if it comes before its mirror image.
        self.mirror = is_blank and not torus and self.rows > LEAST_FIXED_ROWS
        # A unit has about eleven rows left: enough nodes to fill the kernel's batches.
        depth = max(self.rows - QUICK_ROWS, LEAST_FIXED_ROWS)
        depth = min(depth, MOST_FIXED_ROWS, self.rows - 1)
        self.units = n**depth
        self.quick = n <= QUICK_ROWS
        if self.mirror:
            self.multiplier = 2
            self.units = self.units // n * ((n + 1) // 2)
        elif is_blank and torus:
            # Each column shift of a solution is another, so the first queen is fixed.
            self.allowed[0] = 1
            self.multiplier = n
            depth = min(depth + 1, self.rows - 1)
            self.units = n ** (depth - 1)
        #: For each row that a unit fixes, the mask of the columns that its digit chooses among.
        self.choices = [every_column] * depth

    def kernel(self, memory: int) -> Kernel:
        isa = machine.instruction_set()
        return BacktrackKernel(self.allowed, self.torus, self.rows, self.choices, self.mirror, isa)

    def audit_kernel(self, memory: int) -> Kernel:
        from nqueens.counting.schemes.backtrack_plain import PlainBacktrack

        return PlainBacktrack(self.allowed, self.torus, self.rows, self.choices, self.mirror)


def puzzle(problem: Problem) -> Scheme:
    remainder = _remainder(problem)
    known = settled(remainder)
    if known is not None:
        return known
    allowed = remainder.row_masks()
    if not all(allowed):
        return FormulaScheme(0)  # Some row has no free square.
    return PuzzleScheme(allowed, problem.torus, remainder.open_rows)


class PuzzleScheme(BacktrackScheme):
    """A free square in each of the first rows, since most of a puzzle's may be ruled out."""

    name = "backtrack/2"

    def __init__(self, allowed: list[int], torus: bool, open_rows: int) -> None:
        super().__init__(len(allowed), torus, allowed)
        self.quick = open_rows <= QUICK_ROWS
        self.units = 1
        self.choices = []
        # A unit keeps enough open rows to fill the kernel's batches.
        rows_to_fix = max(open_rows - QUICK_ROWS, 1)
        for mask in allowed[:-1]:
            free_squares = mask.bit_count()
            if not rows_to_fix or self.units * free_squares > MOST_PUZZLE_UNITS:
                break
            self.units *= free_squares
            self.choices.append(mask)
            if free_squares > 1:
                rows_to_fix -= 1


def exact(problem: Problem) -> Scheme:
    remainder = _remainder(problem)
    return settled(remainder) or ExactScheme(remainder)


class ExactScheme(Scheme):
    """The open columns of the first two open rows, for a large puzzle."""

    name = "exact/1"
    single_units = True

    def __init__(self, remainder: Remainder) -> None:
        self.remainder = remainder
        self.depth = min(remainder.open_rows, 2)
        self.units = remainder.open_rows**self.depth
        self.quick = remainder.open_rows <= QUICK_EXACT_ROWS
        self.least_memory = self.most_memory = remainder.search_bytes

    def share_memory(self, workers: int, budget: int) -> tuple[int, int]:
        shares = super().share_memory(workers, budget)
        # The squares are known to fit, so list them once, on the thread that hears Ctrl-C.
        _ = self.remainder.free_lines
        return shares

    def kernel(self, memory: int) -> Kernel:
        return self.remainder.search(self.depth)

    def audit_kernel(self, memory: int) -> Kernel:
        from nqueens.counting.schemes.backtrack_plain import PlainExact

        return PlainExact(self.remainder, self.depth)

    def weigh(self, kernel: Kernel, span: range) -> float:
        """How many of the units have all their queens on free squares."""
        return sum(self._first_squares.issuperset(self._queens_of(unit)) for unit in span)

    def _queens_of(self, unit: int) -> list[tuple[int, int]]:
        """As the numbers of their lines, in which the open columns follow the open rows."""
        rows = self.remainder.open_rows
        return [(row, rows + unit // rows**row % rows) for row in range(self.depth)]

    @cached_property
    def _first_squares(self) -> set[tuple[int, ...]]:
        """The free squares of the rows that a unit fixes, as the numbers of their lines."""
        lines = self.remainder.free_lines
        return set(map(tuple, lines[lines[:, 0] < self.depth, :2].tolist()))

    def seconds(self, kernel: Kernel, span: range, rng: Random, signal: Signal) -> float:
        search = cast("ExactKernel", kernel)
        total = 0.0
        for unit in span:
            seconds, _, _ = search.estimate(unit, TIMED_LEAVES, rng, signal)
            total += seconds
        return total


def symmetric(problem: Problem) -> Scheme:
    quarter = problem.symmetry == "quarter-turn"
    # A quarter turn moves queens in fours, and fixes only the centre.
    if quarter and problem.n % 4 > 1:
        return FormulaScheme(0)
    return SymmetricScheme(problem.n, quarter)


class SymmetricScheme(SearchScheme):
    """The innermost pairs, or fours, of a board that a turn leaves unchanged."""

    empty_seconds = 2.5e-8

    def __init__(self, n: int, quarter: bool) -> None:
        self.n = n
        self.quarter = quarter
        half = n // 2
        if quarter:
            self.name = "quarter-turn/1"
            self.sets = half // 2
            self.multiplier = 2**self.sets
            open_sets = QUICK_FOURS
            columns = half
        else:
            self.name = "half-turn/1"
            self.sets = half
            self.multiplier = 2
            open_sets = QUICK_PAIRS
            columns = 2 * half
        self.depth = min(max(self.sets - open_sets, 1), MOST_FIXED_SETS)
        # The mirror keeps the first set to one half of the columns.
        self.units = half * columns ** (self.depth - 1)
        self.quick = self.sets <= QUICK_PAIRS

    def kernel(self, memory: int) -> Kernel:
        return SymmetricKernel(self.n, self.quarter, self.depth)

    def audit_kernel(self, memory: int) -> Kernel:
        from nqueens.counting.schemes.backtrack_plain import PlainSymmetric

        return PlainSymmetric(self.n, self.quarter, self.sets, self.depth)


def fewer(problem: Problem) -> Scheme:
    if problem.queens != "all":
        return _one_number(problem, problem.wanted.start)
    return SumScheme([(DIGIT**k, _one_number(problem, k)) for k in problem.wanted], divisor=1)


def fewer_by_orbit(problem: Problem) -> Scheme:
    """As `fewer`, with a unit for each orbit if tallies can count every queen but the first."""
    return _one_number(problem, problem.wanted.start, by_orbit=True)


def _one_number(problem: Problem, queens: int, by_orbit: bool = False) -> Scheme:
    """On a blank torus every queen is as good as any other, so one stands on the origin, and the
    rest go on the squares that she leaves. A puzzle's placed queens are among the ``queens``."""
    from nqueens.boards import squares as geometry
    from nqueens.boards.remainder import open_squares

    known = known_count(problem._replace(queens=queens))
    if known is not None:
        return FormulaScheme(known)

    starts: Sequence[int]
    if problem.puzzle is None:
        squares, starts = geometry.by_orbit(problem.shape, problem.torus)
        added = queens - 1 if problem.torus else queens
    else:
        free_squares, placed = open_squares(problem)
        added = queens - placed
        if free_squares is None or not 0 <= added <= len(free_squares):
            return FormulaScheme(0)
        if added == 0:
            return FormulaScheme(1)
        squares = free_squares
        starts = range(len(squares) + 1)  # With no symmetry, each square is an orbit.

    whole_orbits = by_orbit and added <= 1 + TALLIED_QUEENS
    scheme = FewerScheme(problem.side, added, problem.torus, squares, starts, whole_orbits)
    if problem.puzzle is None and problem.torus:
        scheme.multiplier = problem.n**2
        scheme.divisor = TWELFTHS * queens
    return scheme


class FewerScheme(SearchScheme):
    """The first orbit that a set of queens touches and, unless ``whole_orbits``, its second queen.

    Orbit i has the squares from ``starts[i]`` up to ``starts[i + 1]``.
    """

    divisor = TWELFTHS

    def __init__(
        self,
        n: int,
        queens: int,
        torus: bool,
        squares: Integers,
        starts: Sequence[int],
        whole_orbits: bool,
    ) -> None:
        self.n = n
        self.queens = queens
        self.torus = torus
        self.squares = squares
        self.starts = starts
        self.whole_orbits = whole_orbits
        orbits = len(starts) - 1
        self.name = "fewer/2" if whole_orbits else "fewer/1"
        self.units = orbits if whole_orbits else orbits * len(squares)
        self.quick = n <= QUICK_FEWER_SIDE
        # Only the queens between a unit's two and the tallied ones make a tree to sample.
        self.single_units = queens > 2 + TALLIED_QUEENS
        # The kernel has a bit for each pair of squares.
        self.least_memory = self.most_memory = n**4 // 8

    def kernel(self, memory: int) -> Kernel:
        import numpy as np

        from nqueens.boards.squares import lines_of

        lines = lines_of(self.squares, self.n, self.torus).astype(np.int32)
        return FewerKernel(lines, np.array(self.starts, np.int32), self.queens, self.whole_orbits)

    def audit_kernel(self, memory: int) -> Kernel:
        from nqueens.counting.schemes.backtrack_plain import PlainFewer, PlainFewerByOrbit

        plain = PlainFewerByOrbit if self.whole_orbits else PlainFewer
        return plain(self.n, self.torus, self.queens, self.squares, self.starts)
