"""Any number of queens by colour, on a flat board, a rectangle, a puzzle or an even torus."""

from __future__ import annotations

import itertools
import math
from functools import cached_property
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nqcore import clock
from nqcore.base import Signal
from nqcore.subsets import Boxes, bytes_for
from nqueens.base import machine
from nqueens.boards.problem import Problem
from nqueens.boards.remainder import open_squares
from nqueens.boards.squares import Integers, lines_of, symmetries
from nqueens.counting.schemes.formula import FormulaScheme
from nqueens.runner.scheme import DIGIT, Kernel, PythonKernel, Scheme

#: The lines of each direction that a box leaves open. It needs the first number for its lanes.
#: With fewer than the second it would be several times slower, and more than the third do not help.
FEWEST_LOW = 4
LEAST_USEFUL_LOW = 8
MOST_LOW = 12
#: With so many rows and columns in all, a count ends within milliseconds.
QUICK_LINES = 20

#: The axes of a square. Black's queens are listed by row and white's by column, so each of these
#: is also the number of a colour.
ROWS = 0
COLUMNS = 1


class Choice(NamedTuple):
    """A bit for each row that has a black queen, and one for each column that has a white one."""

    rows: int
    columns: int

    @property
    def queens(self) -> int:
        return self.rows.bit_count() + self.columns.bit_count()


def subsets(problem: Problem) -> Scheme:
    squares, placed = open_squares(problem)
    wanted = range(max(problem.wanted.start - placed, 0), problem.wanted.stop - placed)
    if squares is None or not wanted:
        return FormulaScheme(0)
    found = SubsetsScheme(problem, squares, wanted)
    found.multiplier = DIGIT**placed if problem.queens == "all" else 1
    return found


def outer_lines(lines: int) -> int:
    """How many of them a unit fixes. They come in mirror pairs, and leave at most 14."""
    if lines < 8:
        return 0
    if lines < 12:
        return 2
    return max((lines - 13) // 2 * 2, 4)


def _from_the_centre(lines: Integers, side: int) -> list[int]:
    """Each of them once, with the lower number first of two that are equally far out."""
    return sorted(set(lines.tolist()), key=lambda line: (abs(2 * line - side + 1), line))


def _as_set(squares: Integers) -> frozenset[tuple[int, ...]]:
    return frozenset(map(tuple, squares.tolist()))


class SubsetsScheme(Scheme):
    """Which outer rows have a black queen, and which outer columns a white one.

    A subtotal has a digit for each wanted number of queens.
    """

    name = "subsets/1"
    vectorised = long_units = single_units = True

    def __init__(self, problem: Problem, squares: Integers, wanted: range) -> None:
        self.n = problem.side
        self.torus = problem.torus
        self.squares = squares
        self.wanted = wanted
        #: By axis, the lines that have a square, and how many of them are outer and inner.
        self.lines = [
            _from_the_centre(squares[:, axis], problem.shape[axis]) for axis in (ROWS, COLUMNS)
        ]
        self.outer = [outer_lines(len(lines)) for lines in self.lines]
        self.inner = [len(lines) - outer_lines(len(lines)) for lines in self.lines]
        #: Where each symmetry takes the squares, leaving out the one that moves nothing.
        self.images = [] if problem.puzzle else list(symmetries(squares, problem.shape)[1:])
        self.units = len(self.table)
        self.quick = len(self.lines[ROWS]) + len(self.lines[COLUMNS]) <= QUICK_LINES
        self.least_memory = bytes_for(*self._low(LEAST_USEFUL_LOW))
        self.most_memory = bytes_for(*self._low(MOST_LOW))

    def _low(self, most: int) -> tuple[int, int]:
        """The rows and the columns that a box leaves open, if it may leave so many of each."""
        rows, columns = (max(min(inner, most), FEWEST_LOW) for inner in self.inner)
        return rows, columns

    @cached_property
    def table(self) -> Integers:
        """Each unit's bits, with the rows' above the columns', and its weight.

        A bit stands for the squares of one colour on one outer line. A symmetry that permutes those
        sets also permutes the choices of bits, and the least of each class is a unit.
        """
        colours = self.squares.sum(axis=1) % 2
        members_of_bits = [
            (self.squares[:, axis] == line) & (colours == axis)
            for axis in (COLUMNS, ROWS)
            for line in self.lines[axis][self.inner[axis] :]
        ]
        sets = [_as_set(self.squares[members]) for members in members_of_bits]
        sets_differ = len(set(sets)) == len(sets)
        choices = np.arange(2 ** len(sets))
        bits = (choices[:, None] >> np.arange(len(sets))) & 1
        least = choices
        for image in self.images:
            moved_sets = [_as_set(image[members]) for members in members_of_bits]
            if sets_differ and set(moved_sets) == set(sets):
                moved_bits = np.array([1 << sets.index(moved) for moved in moved_sets], int)
                least = np.minimum(least, bits @ moved_bits)
        return np.column_stack(np.unique(least, return_counts=True))

    def outer_choice(self, unit: int) -> Choice:
        return Choice(*divmod(int(self.table[unit, 0]), 2 ** self.outer[COLUMNS]))

    def weight(self, unit: int) -> int:
        """How many choices a unit stands for."""
        return int(self.table[unit, 1])

    def words(self) -> NDArray[np.uint64]:
        """Each square's lines as bits: by its colour, that colour's own line, and the line across.

        The lines across have the low bits. A diagonal of one square needs no bit.
        """
        size = max(*map(len, self.lines), FEWEST_LOW)
        words = np.zeros((2, size, size), np.uint64)
        for colour in ROWS, COLUMNS:
            squares = self.squares[self.squares.sum(axis=1) % 2 == colour]
            diagonals = lines_of(squares, self.n, self.torus)[:, 2:]
            shared = np.flatnonzero(np.bincount(diagonals.ravel()) > 1).tolist()
            bit_of = {line: 1 << (size + number) for number, line in enumerate(shared)}
            for square, its_diagonals in zip(squares.tolist(), diagonals.tolist(), strict=True):
                own = self.lines[colour].index(square[colour])
                across = self.lines[1 - colour].index(square[1 - colour])
                diagonal_bits = sum(bit_of.get(line, 0) for line in its_diagonals)
                words[colour, own, across] = diagonal_bits | (1 << across)
        return words

    def kernel(self, memory: int) -> Kernel:
        most = MOST_LOW
        while most > FEWEST_LOW and bytes_for(*self._low(most)) > memory:
            most -= 1
        return _SubsetsKernel(self, self._low(most))

    def audit_kernel(self, memory: int) -> Kernel:
        from nqueens.counting.schemes.subsets_plain import PlainSubsets

        return PlainSubsets(
            self.squares, self.n, self.torus, self.lines, self.outer, self.table, self.wanted
        )

    def weigh(self, kernel: Kernel, span: range) -> float:
        assert isinstance(kernel, _SubsetsKernel)
        return sum(kernel.box_count(unit) for unit in span)

    def seconds(self, kernel: Kernel, span: range, rng: Random, signal: Signal) -> float:
        """A unit can take a minute, so this times one box of each."""
        assert isinstance(kernel, _SubsetsKernel)
        total = 0.0
        for unit in span:
            boxes = kernel.boxes_of(unit)
            if boxes:
                began = clock.now()
                kernel.boxes.count(*rng.choice(boxes), signal)
                total += len(boxes) * (clock.now() - began)
        return total


class _SubsetsKernel(PythonKernel):
    """It cuts a unit into boxes that leave ``low`` rows and columns open, and fix the high ones."""

    def __init__(self, scheme: SubsetsScheme, low: tuple[int, int]) -> None:
        self.scheme = scheme
        self.low = low
        wanted = scheme.wanted
        #: The numbers of queens on the high lines with which a box allows a wanted placement.
        self.useful = range(wanted.start - sum(low), wanted.stop)
        self.boxes = Boxes(scheme.words(), low, wanted[0], wanted[-1], machine.instruction_set())

    def count_unit(self, unit: int, signal: Signal) -> int:
        total = 0
        for box in self.boxes_of(unit):
            if signal.stopped:
                break
            counts = self.boxes.count(*box, signal)
            total += sum(count * DIGIT**place for place, count in enumerate(counts))
        return self.scheme.weight(unit) * total

    def box_count(self, unit: int) -> int:
        """How many boxes `boxes_of` gives, without listing them."""
        outer_queens = self.scheme.outer_choice(unit).queens
        # The lines that a box fixes, but a unit does not.
        middle = sum(max(self.scheme.inner[axis] - self.low[axis], 0) for axis in (ROWS, COLUMNS))
        return sum(
            math.comb(middle, queens)
            for queens in range(middle + 1)
            if outer_queens + queens in self.useful
        )

    def boxes_of(self, unit: int) -> list[Choice]:
        """The choices for the high lines, wherever they allow a wanted placement."""
        outer = self.scheme.outer_choice(unit)
        if outer.queens >= self.useful.stop:
            return []
        rows = self._high_bits(ROWS, outer.rows)
        columns = self._high_bits(COLUMNS, outer.columns)
        boxes = itertools.starmap(Choice, itertools.product(rows, columns))
        return [box for box in boxes if box.queens in self.useful]

    def _high_bits(self, axis: int, outer_bits: int) -> range:
        """Every number that has these bits for the outer lines, and none for the low ones."""
        inner = self.scheme.inner[axis]
        return range(outer_bits << inner, (outer_bits + 1) << inner, 1 << self.low[axis])
