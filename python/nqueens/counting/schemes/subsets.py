"""Any number of queens by colour, on a flat board, a rectangle, a puzzle or an even torus."""

from __future__ import annotations

import itertools
import math
from functools import cached_property
from random import Random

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
FEWEST_LOW, LEAST_USEFUL_LOW, MOST_LOW = 4, 8, 12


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
    return 0 if lines < 8 else 2 if lines < 12 else max((lines - 13) // 2 * 2, 4)


class SubsetsScheme(Scheme):
    """Which outer rows have a black queen, and which outer columns a white one.

    A subtotal has a digit for each wanted number of queens.
    """

    name = "subsets/1"
    vectorised = long_units = single_units = True

    def __init__(self, problem: Problem, squares: Integers, wanted: range) -> None:
        self.n, self.torus, self.squares, self.wanted = problem.side, problem.torus, squares, wanted
        #: The rows, and the columns, that have a square: from the centre outwards.
        self.lines = [
            sorted(set(lines), key=lambda line: (abs(2 * line - side + 1), line))
            for lines, side in zip(squares.T.tolist(), problem.shape, strict=True)
        ]
        self.outer = [outer_lines(len(lines)) for lines in self.lines]
        self.inner = [len(a) - b for a, b in zip(self.lines, self.outer, strict=True)]
        self.images = symmetries(squares, problem.shape)[: 1 if problem.puzzle else None]
        self.units, self.quick = len(self.table), sum(map(len, self.lines)) <= 20
        self.least_memory = bytes_for(*self._low(LEAST_USEFUL_LOW))
        self.most_memory = bytes_for(*self._low(MOST_LOW))

    def _low(self, most: int) -> tuple[int, int]:
        rows, columns = (max(min(inner, most), FEWEST_LOW) for inner in self.inner)
        return rows, columns

    @cached_property
    def table(self) -> Integers:
        """Each unit's bits, with the rows' above the columns', and its weight.

        A bit stands for the squares of one colour on one outer line. A symmetry that permutes those
        sets also permutes the choices of bits, and the least of each class is a unit.
        """
        colours = self.squares.sum(axis=1) % 2
        members = [
            (self.squares[:, axis] == line) & (colours == axis)
            for axis in (1, 0)
            for line in self.lines[axis][self.inner[axis] :]
        ]
        sets = [frozenset(map(tuple, self.squares[each].tolist())) for each in members]
        choices = np.arange(2 ** len(sets))
        bits, images = (choices[:, None] >> np.arange(len(sets))) & 1, [choices]
        for image in self.images[1:]:
            moved = [frozenset(map(tuple, image[each].tolist())) for each in members]
            if set(moved) == set(sets) and len(set(sets)) == len(sets):
                images.append(bits @ np.array([1 << sets.index(each) for each in moved], int))
        return np.column_stack(np.unique(np.min(images, axis=0), return_counts=True))

    def outer_bits(self, unit: int) -> tuple[int, int, int]:
        """Those of its rows and of its columns, and its weight."""
        bits, weight = self.table[unit].tolist()
        return bits >> self.outer[1], bits % 2 ** self.outer[1], weight

    def words(self) -> NDArray[np.uint64]:
        """Each square's lines, as the kernel wants them. A diagonal of one square needs no bit."""
        size = max(*map(len, self.lines), FEWEST_LOW)
        words = np.zeros((2, size, size), np.uint64)
        for colour in 0, 1:
            squares = self.squares[self.squares.sum(axis=1) % 2 == colour]
            diagonals = lines_of(squares, self.n, self.torus)[:, 2:]
            shared = np.flatnonzero(np.bincount(diagonals.ravel()) > 1).tolist()
            bit_of = {line: 1 << (size + number) for number, line in enumerate(shared)}
            for square, lines in zip(squares.tolist(), diagonals.tolist(), strict=True):
                own, across = (
                    self.lines[axis].index(square[axis]) for axis in (colour, 1 - colour)
                )
                words[colour, own, across] = sum(bit_of.get(line, 0) for line in lines) | (
                    1 << across
                )
        return words

    def kernel(self, memory: int) -> Kernel:
        sizes = map(self._low, range(MOST_LOW, FEWEST_LOW, -1))
        low = next((low for low in sizes if bytes_for(*low) <= memory), self._low(FEWEST_LOW))
        return _SubsetsKernel(self, low)

    def audit_kernel(self, memory: int) -> Kernel:
        from nqueens.counting.schemes.subsets_plain import PlainSubsets

        board = self.squares, self.n, self.torus
        return PlainSubsets(*board, self.lines, self.outer, self.table, self.wanted)

    def weigh(self, kernel: Kernel, span: range) -> float:
        assert isinstance(kernel, _SubsetsKernel)
        return sum(sum(kernel.boxes_by_queens(unit)) for unit in span)

    def seconds(self, kernel: Kernel, span: range, rng: Random, signal: Signal) -> float:
        """A unit can take a minute, so this times one box of each."""
        assert isinstance(kernel, _SubsetsKernel)
        total = 0.0
        for boxes in filter(None, map(kernel.boxes_of, span)):
            began = clock.now()
            kernel.boxes.count(*rng.choice(boxes), signal)
            total += len(boxes) * (clock.now() - began)
        return total


class _SubsetsKernel(PythonKernel):
    """It cuts a unit into boxes that leave ``low`` rows and columns open."""

    def __init__(self, scheme: SubsetsScheme, low: tuple[int, int]) -> None:
        self.scheme, self.low, wanted = scheme, low, scheme.wanted
        #: The numbers of high bits with which a box allows a wanted placement.
        self.useful = range(wanted.start - sum(low), wanted.stop)
        self.boxes = Boxes(scheme.words(), low, wanted[0], wanted[-1], machine.instruction_set())

    def count_unit(self, unit: int, signal: Signal) -> int:
        total = 0
        for box in self.boxes_of(unit):
            if signal.stopped:
                break
            counts = self.boxes.count(*box, signal)
            total += sum(count * DIGIT**place for place, count in enumerate(counts))
        return self.scheme.outer_bits(unit)[2] * total

    def boxes_by_queens(self, unit: int) -> list[int]:
        """How many boxes `boxes_of` gives, for each number of high bits, without listing them."""
        fixed = sum(map(int.bit_count, self.scheme.outer_bits(unit)[:2]))
        free = sum(max(a - b, 0) for a, b in zip(self.scheme.inner, self.low, strict=True))
        return [math.comb(free, bits) for bits in range(free + 1) if fixed + bits in self.useful]

    def boxes_of(self, unit: int) -> list[tuple[int, int]]:
        """The high bits of the rows and the columns, wherever they allow a wanted placement."""
        *fixed, _ = self.scheme.outer_bits(unit)
        if sum(map(int.bit_count, fixed)) >= self.useful.stop:
            return []
        rows, columns = (
            range(bits << inner, (bits + 1) << inner, 1 << low)
            for bits, inner, low in zip(fixed, self.scheme.inner, self.low, strict=True)
        )
        boxes = itertools.product(rows, columns)
        return [box for box in boxes if sum(map(int.bit_count, box)) in self.useful]
