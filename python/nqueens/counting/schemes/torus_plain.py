"""Count the torus's units from their definitions, for audits.

This turns a unit back into boards, and a plain search completes them. It shares no code with the
kernels. A square is row * n + column, and a map is a matrix of 2 x 3: its last column is the shift.
"""

import itertools
import math
from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import numpy as np

from nqcore.base import Signal
from nqcore.torus import PlainCover
from nqueens.boards.squares import Integers, all_squares, as_squares, index_of, turned, unattacked
from nqueens.runner.scheme import PythonKernel, Subtotal

IDENTITY = np.array([[[1, 0, 0], [0, 1, 0]]])
#: The squares of a pattern besides the origin.
Pattern = tuple[int, ...]


def linear_maps(n: int) -> Integers:
    """Those that permute the four directions, by trying each image of the first two."""
    directions = [(0, 1), (1, 0), (1, 1), (1, n - 1)]
    along = {(x * k % n, y * k % n) for x, y in directions for k in range(n) if math.gcd(k, n) == 1}
    return np.array(
        [
            [[a, b, 0], [c, d, 0]]
            for (a, c), (b, d) in itertools.product(sorted(along), repeat=2)
            if {((a + b) % n, (c + d) % n), ((a - b) % n, (c - d) % n)} <= along
            if math.gcd(a * d - b * c, n) == 1
        ]
    )


def images(maps: Integers, squares: Sequence[int] | Integers, n: int) -> Integers:
    """By map, and then by square."""
    moved = maps @ np.stack([*np.divmod(squares, n), np.ones(len(squares), int)]) % n
    return np.asarray(moved[:, 0] * n + moved[:, 1])


class Root(NamedTuple):
    #: How many boards it stands for.
    times: int
    squares: Integers
    queens: list[int]
    #: By line and cell, the queens that a solution has there.
    wanted: Integers
    maps: Integers = IDENTITY


class PlainTree(PythonKernel):
    """``weights`` divides the units among the roots."""

    def __init__(self, n: int, units: int, weights: Sequence[int], cell_side: int = 1) -> None:
        self.n, self.units, whole = n, units, sum(weights)
        self.shares = [(sum_ << 24) // whole for sum_ in itertools.accumulate(weights, initial=0)]
        row, column = all_squares(n).T
        cell = row % cell_side * cell_side + column % cell_side
        lines = [row, column, (row + column) % n, (column - row) % n, cell]
        self.lines = (np.column_stack(lines) + n * np.arange(5)).astype(np.int32)
        self.whole_board = np.array([1] * 4 * n + [n])

    @abstractmethod
    def root(self, number: int) -> Root: ...

    def complete(self, number: int, root: Root, squares: list[int], signal: Signal) -> Subtotal:
        """The weight of a root's solutions on some squares."""
        return PlainCover(self.n, self.lines, root.wanted.astype(np.int32)).count(squares, signal)

    def count_unit(self, unit: int, signal: Signal) -> Subtotal:
        total: Subtotal = 0
        ends = [(share * self.units) >> 24 for share in self.shares]
        for number, (first, stop) in enumerate(itertools.pairwise(ends)):
            if first <= unit < max(stop, first + 1) and not signal.stopped:
                root = self.root(number)
                for board in self.boards(root, range(first, stop), unit):
                    squares = board.queens + self.free_squares(board)[0].tolist()
                    total += board.times * self.complete(number, root, squares, signal)
        return total

    def boards(self, board: Root, units: range, unit: int) -> Iterator[Root]:
        """The boards that make up one unit, from among those below a board with these units."""
        if len(units) <= 1 or len(board.queens) == self.n:
            if unit == units.start:
                yield board
            return
        moves = self.moves(board)
        for i, (square, times) in enumerate(moves):
            first, stop = (units.start + len(units) * k // len(moves) for k in (i, i + 1))
            if first <= unit < max(stop, first + 1):
                maps = board.maps[images(board.maps, [square], self.n)[:, 0] == square]
                queens = [*board.queens, square]
                child = board._replace(times=board.times * times, queens=queens, maps=maps)
                yield from self.boards(child, range(first, stop), unit)

    def free_squares(self, board: Root) -> tuple[Integers, Integers]:
        """The squares that may still take a queen, and how many queens each line still lacks."""
        used = np.bincount(self.lines[board.queens].ravel(), minlength=len(board.wanted))
        lacks = board.wanted - used
        return board.squares[(lacks[self.lines[board.squares]] > 0).all(axis=1)], lacks

    def moves(self, board: Root) -> list[tuple[int, int]]:
        """The squares to branch on, each with the number of squares that it stands for.

        Squares that the board's maps take to each other form an orbit. The line to branch on is the
        one whose orbits have the least total size, and one of its squares stands for each orbit.
        """
        free, lacks = self.free_squares(board)
        orbit_of, met = dict[int, int](), np.zeros(len(lacks), int)
        for square in free.tolist():
            if square not in orbit_of:
                orbit = [square]
                if len(board.maps) > 1:
                    orbit = np.unique(images(board.maps, orbit, self.n)).tolist()
                orbit_of |= dict.fromkeys(orbit, square)
                met[self.lines[orbit]] += len(orbit)  # Once for each line, however often it comes.
        line = np.where(lacks == 1, met, np.inf).argmin()
        on_line = free[(self.lines[free] == line).any(axis=1)].tolist()
        first_of = {orbit_of[square]: square for square in reversed(on_line)}
        return list(Counter(first_of[orbit_of[square]] for square in on_line).items())


class PlainPuzzle(PlainTree):
    def __init__(self, allowed: list[int], units: int) -> None:
        super().__init__(len(allowed), units, [1])
        self.allowed = allowed

    def root(self, number: int) -> Root:
        n = self.n
        squares = [
            square for square in range(n * n) if (self.allowed[square // n] >> (square % n)) & 1
        ]
        board = Root(1, np.array(squares, int), [], self.whole_board)
        for square in squares:
            if self.allowed[square // n].bit_count() == 1 and square in self.free_squares(board)[0]:
                board.queens.append(square)
        return board


class PlainCells(PlainTree):
    """It is given a table of each class, and works out the rest."""

    def __init__(self, n: int, units: int, tables: list[bytes]) -> None:
        self.tables, self.side = (
            np.array([list(table) for table in tables]),
            math.isqrt(len(tables[0])),
        )
        small = _with_shifts(linear_maps(self.side), self.side)
        self.cell_images = images(small, range(self.side**2), self.side)
        weights = [
            self.class_size(table) * math.factorial(n) // math.prod(map(math.factorial, table))
            for table in self.tables
        ]
        super().__init__(n, units, weights, self.side)
        self.linear = linear_maps(n)

    def class_size(self, table: Integers) -> int:
        moved = table.astype(np.uint8)[self.cell_images]
        return len(moved) // int((moved == table).all(axis=1).sum())

    def root(self, number: int) -> Root:
        n, side, table = self.n, self.side, self.tables[number]
        maps = _with_shifts(self.linear, side)
        maps = maps[(table[images(maps, range(side**2), side)] == table).all(axis=1)]
        maps = _with_shifts(maps, n // side, side)
        wanted = np.concatenate([self.whole_board[:-1], table])
        return Root(len(self.linear) * n * n // len(maps), np.arange(n * n), [], wanted, maps)


def _with_shifts(maps: Integers, count: int, step: int = 1) -> Integers:
    """Each map, followed by each of count x count shifts."""
    shifts = np.zeros((count * count, 2, 3), int)
    shifts[:, :, 2] = step * all_squares(count)
    return (maps[:, None] + shifts).reshape(-1, 2, 3)


class _PlainWeighing(PlainTree):
    """A pattern's solutions are those that hold it, and no image of an earlier pattern."""

    def __init__(self, n: int, turns: int, largest_first: bool) -> None:
        super().__init__(n, 1, [1])
        self.turns, self.linear = turns, linear_maps(n)
        self.steps, self.orbit_of, self.orbits = _triple_orbits(n, largest_first)
        self.patterns: list[Pattern] = [triple for _, triple in self.orbits]
        self._search: tuple[int, PlainCover] | None = None

    def root(self, number: int) -> Root:
        return Root(1, np.arange(self.n**2), [0, *self.patterns[number]], self.whole_board)

    def copies(self, pattern: Pattern, queens: list[int]) -> int:
        """How many of the group's maps take a pattern into some queens."""
        at_step = np.zeros((self.n**2, len(queens)), bool)
        at_step[self.steps[np.ix_(queens, queens)], np.arange(len(queens))[:, None]] = True
        return int(at_step[images(self.linear, pattern, self.n)].all(axis=1).sum())

    def complete(self, number: int, root: Root, squares: list[int], signal: Signal) -> Subtotal:
        if self._search is None or self._search[0] != number:
            self._search = (
                number,
                self.search_without(self.patterns[:number], self.patterns[number]),
            )
        boards: list[list[int]] = []
        self._search[1].count(squares, signal, boards)
        return sum(
            Fraction(6 * len(self.linear) * self.stabiliser(board), copies)
            for board in boards
            if not signal.stopped and (copies := self.copies(self.patterns[number], board))
        )

    def search_without(self, earlier: list[Pattern], pattern: Pattern) -> PlainCover:
        area, orbit = self.n**2, self.orbit_of[pattern[:2]]
        second, third = np.nonzero((self.orbit_of >= 0) & (self.orbit_of < orbit))
        keys, bans = [second * area + second], [third]
        for other in earlier:
            if other[:2] == pattern[:2]:
                four = images(self.linear, (0, *other), self.n).T
                for queen, a, b, banned in itertools.permutations(four):
                    keys.append(self.steps[queen, a] * area + self.steps[queen, b])
                    bans.append(self.steps[queen, banned])
        key, ban = np.concatenate(keys), np.concatenate(bans).astype(np.int32)
        starts = np.append(0, np.bincount(key, minlength=area**2).cumsum()).astype(np.int32)
        wanted = self.whole_board.astype(np.int32)
        return PlainCover(self.n, self.lines, wanted, starts, ban[key.argsort()])

    def stabiliser(self, queens: list[int]) -> int:
        if not self.turns:
            return 1
        board = all_squares(self.n)[sorted(queens)]
        at_origin = (board - board[0]) % self.n
        moved = (turned(at_origin, self.n, True)[: self.turns, None] + board[:, None]) % self.n
        return int((board[moved[..., 0], 1] == moved[..., 1]).all(axis=-1).sum())


class PlainPatterns(_PlainWeighing):
    def __init__(self, n: int, units: int, turns: int) -> None:
        super().__init__(n, turns, largest_first=False)
        patterns: list[Pattern] = []
        weights, earlier, full = [], 0, 6 * len(self.linear)
        for number, (size, triple) in enumerate(self.orbits):
            group = [triple] if n < 23 or earlier >= 4 * full else self.with_fourths(number)
            shares = [(len(group) - i) * (2 * len(group) - i) for i in range(len(group))]
            whole = (full**3 << 60) // (full + earlier) ** 3
            weights += [whole * share // sum(shares) for share in shares]
            patterns, earlier = patterns + group, earlier + size
        PlainTree.__init__(self, n, units, weights)
        self.patterns = patterns

    def with_fourths(self, orbit: int) -> list[Pattern]:
        """Each square of the triple's shortest line, unless that makes an earlier pattern."""
        group: list[Pattern] = []
        triple, earlier = self.patterns[orbit], self.patterns[:orbit]
        for fourth, _ in self.moves(self.root(orbit)):
            if not any(self.copies(other, [0, *triple, fourth]) for other in earlier + group):
                group.append((*triple, fourth))
        return group


class PlainOrbits(_PlainWeighing):
    def __init__(self, n: int, depth: int, turns: int) -> None:
        super().__init__(n, turns, largest_first=True)
        self.depth = depth

    def count_unit(self, unit: int, signal: Signal) -> Subtotal:
        n, (prefix, orbit) = self.n, divmod(unit, len(self.orbits))
        board = self.root(orbit)
        open_rows = sorted(set(range(n)) - {square // n for square in board.queens})
        for place, row in enumerate(open_rows[: self.depth]):
            square = row * n + prefix // n**place % n
            steps = self.steps[square, board.queens]
            if min(self.orbit_of[pair] for pair in itertools.combinations(steps, 2)) < orbit:
                return 0
            board.queens.append(square)
        return self.complete(
            orbit, board, board.queens + self.free_squares(board)[0].tolist(), signal
        )


@cache
def _triple_orbits(
    n: int, largest_first: bool
) -> tuple[Integers, Integers, list[tuple[int, Pattern]]]:
    """The step from each square to each; the orbit that each two make with the origin, or -1 if
    they attack; and each orbit's number of such pairs, with the first."""
    squares, linear = all_squares(n), linear_maps(n)
    safe = unattacked(squares, as_squares([0, 0]), n, torus=True)
    steps = index_of((squares[None] - squares[:, None]) % n, n)
    unseen = safe[:, None] & safe[None] & safe[steps]
    members = []
    while unseen.flat[first := int(unseen.argmax())]:
        corners = images(linear, [0, *divmod(first, n * n)], n)
        a, b, c = corners[:, list(itertools.permutations(range(3)))].reshape(-1, 3).T
        members.append(np.unique(steps[a, b] * n * n + steps[a, c]))
        unseen.flat[members[-1]] = False
    members.sort(key=len, reverse=largest_first)
    orbit_of = np.full(steps.shape, -1, np.int64)
    for number, indices in enumerate(members):
        orbit_of.flat[indices] = number
    return steps, orbit_of, [(len(pairs), divmod(int(pairs[0]), n * n)) for pairs in members]
