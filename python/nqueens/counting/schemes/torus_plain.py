"""Count the torus's units from their definitions, for audits.

This turns a unit back into boards, and a plain search completes them. It shares no code with the
kernels. A square is row * n + column, and a map is a matrix of 2 x 3: its last column is the shift.
A board's lines are its rows, its columns, its two kinds of diagonal and, last, its cells. Unless a
scheme has cells, the whole board is a single cell that wants n queens.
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
#: The orders in which three queens can be taken.
TRIPLE_ORDERS = list(itertools.permutations(range(3)))
#: A root's share of the units is rounded down to so many binary places.
SHARE_BITS = 24
#: A pattern's weight has so many binary places.
WEIGHT_BITS = 60
#: From this side, the first orbits of triples are split by a fourth queen. They are those that
#: begin before so many full orbits' worth of triples.
LEAST_SIDE_WITH_FOURTHS = 23
FULL_ORBITS_WITH_FOURTHS = 4

#: The squares of a pattern besides the origin.
Pattern = tuple[int, ...]


def linear_maps(n: int) -> Integers:
    """Those that permute the four directions, by trying each image of the first two."""
    directions = [(0, 1), (1, 0), (1, 1), (1, n - 1)]
    factors = [k for k in range(n) if math.gcd(k, n) == 1]
    along = {(x * k % n, y * k % n) for x, y in directions for k in factors}
    maps = []
    for (a, c), (b, d) in itertools.product(sorted(along), repeat=2):
        images_of_diagonals = {((a + b) % n, (c + d) % n), ((a - b) % n, (c - d) % n)}
        has_inverse = math.gcd(a * d - b * c, n) == 1
        if images_of_diagonals <= along and has_inverse:
            maps.append([[a, b, 0], [c, d, 0]])
    return np.array(maps)


def images(maps: Integers, squares: Sequence[int] | Integers, n: int) -> Integers:
    """By map, and then by square."""
    rows, columns = np.divmod(squares, n)
    moved = maps @ np.stack([rows, columns, np.ones(len(squares), int)]) % n
    return np.asarray(moved[:, 0] * n + moved[:, 1])


def _with_shifts(maps: Integers, count: int, step: int = 1) -> Integers:
    """Each map, followed by each of count x count shifts."""
    shifts = np.zeros((count * count, 2, 3), int)
    shifts[:, :, 2] = step * all_squares(count)
    return (maps[:, None] + shifts).reshape(-1, 2, 3)


def _is_among(unit: int, units: range) -> bool:
    """A board whose range is empty belongs to the unit at which that range starts."""
    return unit in units or unit == units.start


class Board(NamedTuple):
    """A node of the search tree."""

    #: How many boards it stands for.
    times: int
    #: Where its root allows a queen.
    squares: Integers
    queens: list[int]
    #: By line, the queens that a solution has there.
    wanted: Integers
    #: Those that leave it as it is.
    maps: Integers = IDENTITY


class Move(NamedTuple):
    square: int
    #: How many squares it stands for.
    times: int


class PlainTree(PythonKernel):
    """A search tree whose roots, and the boards below them, each have a range of the units."""

    def __init__(self, n: int, cell_side: int = 1) -> None:
        self.n = n
        row, column = all_squares(n).T
        cell = row % cell_side * cell_side + column % cell_side
        kinds = [row, column, (row + column) % n, (column - row) % n, cell]
        #: Each square's lines.
        self.lines = (np.column_stack(kinds) + n * np.arange(len(kinds))).astype(np.int32)
        self.one_on_each_line = np.ones(4 * n, int)
        self.whole_board = np.append(self.one_on_each_line, n)
        self.units_of_roots: list[range] = []

    def divide(self, units: int, weights: Sequence[int]) -> None:
        """Give each root its range of the units, in proportion to its weight."""
        whole = sum(weights)
        ends = []
        for weight_before in itertools.accumulate(weights, initial=0):
            share = (weight_before << SHARE_BITS) // whole
            ends.append((share * units) >> SHARE_BITS)
        self.units_of_roots = [range(start, stop) for start, stop in itertools.pairwise(ends)]

    @abstractmethod
    def root(self, number: int) -> Board: ...

    def complete(self, number: int, board: Board, signal: Signal) -> Subtotal:
        """The weight of a board's solutions. It is below the root of this number."""
        search = PlainCover(self.n, self.lines, board.wanted.astype(np.int32))
        return search.count(self.usable_squares(board), signal)

    def count_unit(self, unit: int, signal: Signal) -> Subtotal:
        total: Subtotal = 0
        for number, units in enumerate(self.units_of_roots):
            if _is_among(unit, units) and not signal.stopped:
                for board in self.boards(self.root(number), units, unit):
                    total += board.times * self.complete(number, board, signal)
        return total

    def boards(self, board: Board, units: range, unit: int) -> Iterator[Board]:
        """The boards that make up one unit, from among those below a board with these units."""
        if len(units) <= 1 or len(board.queens) == self.n:
            if unit == units.start:
                yield board
            return
        moves = self.moves(board)
        for i, move in enumerate(moves):
            start = units.start + len(units) * i // len(moves)
            stop = units.start + len(units) * (i + 1) // len(moves)
            if _is_among(unit, range(start, stop)):
                yield from self.boards(self.after(board, move), range(start, stop), unit)

    def after(self, board: Board, move: Move) -> Board:
        fixes_square = images(board.maps, [move.square], self.n)[:, 0] == move.square
        return board._replace(
            times=board.times * move.times,
            queens=[*board.queens, move.square],
            maps=board.maps[fixes_square],
        )

    def lacking(self, board: Board) -> Integers:
        """How many queens each line still lacks."""
        used = np.bincount(self.lines[board.queens].ravel(), minlength=len(board.wanted))
        return board.wanted - used

    def free_squares(self, board: Board) -> Integers:
        """Those that may still take a queen."""
        has_room = self.lacking(board) > 0
        return board.squares.compress(has_room[self.lines[board.squares]].all(axis=1))

    def usable_squares(self, board: Board) -> list[int]:
        """Those of which the board's solutions are made."""
        return [*board.queens, *self.free_squares(board).tolist()]

    def moves(self, board: Board) -> list[Move]:
        """The squares to branch on.

        Squares that the board's maps take to each other form an orbit. The line to branch on is the
        one whose orbits have the least total size, and one of its squares stands for each orbit.
        """
        free = self.free_squares(board)
        orbit_of: dict[int, int] = {}
        sizes = np.zeros(len(board.wanted), int)
        for square in free.tolist():
            if square in orbit_of:
                continue
            orbit = [square]
            if len(board.maps) > 1:
                orbit = np.unique(images(board.maps, orbit, self.n)).tolist()
            orbit_of |= dict.fromkeys(orbit, square)
            sizes[self.lines[orbit]] += len(orbit)  # Once for each line, however often it comes.

        line = np.where(self.lacking(board) == 1, sizes, np.inf).argmin()
        on_line = free[(self.lines[free] == line).any(axis=1)].tolist()
        first_on_line = {orbit_of[square]: square for square in reversed(on_line)}
        stands_for = Counter(first_on_line[orbit_of[square]] for square in on_line)
        return [Move(square, times) for square, times in stands_for.items()]


class PlainPuzzle(PlainTree):
    """``allowed`` has each row's mask of columns."""

    def __init__(self, allowed: list[int], units: int) -> None:
        super().__init__(len(allowed))
        self.allowed = allowed
        self.divide(units, [1])

    def root(self, number: int) -> Board:
        """A row that allows only one square has its queen already, unless she would be attacked."""
        n = self.n
        squares = [
            row * n + column
            for row, mask in enumerate(self.allowed)
            for column in range(n)
            if (mask >> column) & 1
        ]
        board = Board(1, np.array(squares, int), [], self.whole_board)
        for square in squares:
            is_alone_in_row = self.allowed[square // n].bit_count() == 1
            if is_alone_in_row and square in self.free_squares(board):
                board.queens.append(square)
        return board


class PlainCells(PlainTree):
    """It is given a table of each class, and works out the rest."""

    def __init__(self, n: int, units: int, tables: list[bytes]) -> None:
        self.side = math.isqrt(len(tables[0]))
        super().__init__(n, self.side)
        self.tables = np.array([list(table) for table in tables])
        self.linear = linear_maps(n)
        maps_of_cells = _with_shifts(linear_maps(self.side), self.side)
        self.cell_images = images(maps_of_cells, range(self.side**2), self.side)
        self.divide(units, [self.weight(table) for table in self.tables])

    def weight(self, table: Integers) -> int:
        """The size of its class, times the ways to deal n queens into its cells."""
        moved = table.astype(np.uint8)[self.cell_images]
        class_size = len(moved) // int((moved == table).all(axis=1).sum())
        return class_size * math.factorial(self.n) // math.prod(map(math.factorial, table))

    def root(self, number: int) -> Board:
        n = self.n
        side = self.side
        table = self.tables[number]
        maps = _with_shifts(self.linear, side)
        fixes_table = (table[images(maps, range(side**2), side)] == table).all(axis=1)
        # A shift by a multiple of the cells' side moves no square out of its cell.
        maps = _with_shifts(maps[fixes_table], n // side, side)
        times = len(self.linear) * n * n // len(maps)
        wanted = np.concatenate([self.one_on_each_line, table])
        return Board(times, np.arange(n * n), [], wanted, maps)


class Orbit(NamedTuple):
    """The triples of peaceful queens that the maps take to each other."""

    #: How many pairs of squares make such a triple with the origin.
    size: int
    first: Pattern


class Triples(NamedTuple):
    #: The step from each square to each, as the square to which it would lead from the origin.
    steps: Integers
    #: The number of the orbit that each two squares make with the origin, or -1 if any attack.
    orbit_of: Integers
    orbits: list[Orbit]


@cache
def _find_triples(n: int, largest_first: bool) -> Triples:
    area = n * n
    squares = all_squares(n)
    linear = linear_maps(n)
    safe = unattacked(squares, as_squares([0, 0]), n, torus=True)
    steps = index_of((squares[None] - squares[:, None]) % n, n)
    # A pair of squares is one number here: first * area + second.
    unseen = (safe[:, None] & safe[None] & safe[steps]).ravel()
    pairs_by_orbit = []
    while unseen.any():
        triple = [0, *divmod(int(unseen.argmax()), area)]
        a, b, c = images(linear, triple, n)[:, TRIPLE_ORDERS].reshape(-1, 3).T
        pairs = np.unique(steps[a, b] * area + steps[a, c])
        pairs_by_orbit.append(pairs)
        unseen[pairs] = False
    pairs_by_orbit.sort(key=len, reverse=largest_first)

    orbit_of = np.full(steps.shape, -1, np.int64)
    for number, pairs in enumerate(pairs_by_orbit):
        orbit_of.flat[pairs] = number
    orbits = [Orbit(len(pairs), divmod(int(pairs[0]), area)) for pairs in pairs_by_orbit]
    return Triples(steps, orbit_of, orbits)


class _PlainWeighing(PlainTree):
    """A pattern's solutions are those that hold it, and no image of an earlier pattern."""

    def __init__(self, n: int, turns: int, largest_first: bool) -> None:
        super().__init__(n)
        self.turns = turns
        self.linear = linear_maps(n)
        #: The size of an orbit whose triples no map but the identity leaves in place.
        self.full_orbit = len(TRIPLE_ORDERS) * len(self.linear)
        self.steps, self.orbit_of, self.orbits = _find_triples(n, largest_first)
        self.patterns = [orbit.first for orbit in self.orbits]
        # A search is large and slow to make, so the last one is kept, under its pattern's number.
        self._last_search: dict[int, PlainCover] = {}

    def root(self, number: int) -> Board:
        return Board(1, np.arange(self.n**2), [0, *self.patterns[number]], self.whole_board)

    def complete(self, number: int, board: Board, signal: Signal) -> Subtotal:
        if number not in self._last_search:
            self._last_search = {number: self.search_for(number)}
        solutions: list[list[int]] = []
        self._last_search[number].count(self.usable_squares(board), signal, solutions)
        total: Subtotal = 0
        for solution in solutions:
            if signal.stopped:
                break
            copies = self.copies(self.patterns[number], solution)
            if copies:
                total += Fraction(self.full_orbit * self.stabiliser(solution), copies)
        return total

    def copies(self, pattern: Pattern, queens: list[int]) -> int:
        """How many of the group's maps take a pattern into some queens."""
        # For each step and each queen, whether another queen is that step away from her.
        at_step = np.zeros((self.n**2, len(queens)), bool)
        at_step[self.steps[np.ix_(queens, queens)], np.arange(len(queens))[:, None]] = True
        return int(at_step[images(self.linear, pattern, self.n)].all(axis=1).sum())

    def search_for(self, number: int) -> PlainCover:
        """A search that never completes an image of a pattern before this one.

        A ban says that if a queen has others at two steps from her, none may be at a third step.
        Its key is the first two steps, which are equal if it needs only one other queen.
        """
        area = self.n**2
        triple = self.patterns[number][:2]
        is_earlier_orbit = (self.orbit_of >= 0) & (self.orbit_of < self.orbit_of[triple])
        second, third = np.nonzero(is_earlier_orbit)
        keys = [second * area + second]
        bans = [third]
        for earlier in self.patterns[:number]:
            if earlier[:2] == triple:
                four = images(self.linear, (0, *earlier), self.n).T
                for queen, a, b, banned in itertools.permutations(four):
                    keys.append(self.steps[queen, a] * area + self.steps[queen, b])
                    bans.append(self.steps[queen, banned])

        all_keys = np.concatenate(keys)
        bans_by_key = np.concatenate(bans).astype(np.int32)[all_keys.argsort()]
        starts = np.append(0, np.bincount(all_keys, minlength=area**2).cumsum()).astype(np.int32)
        wanted = self.whole_board.astype(np.int32)
        return PlainCover(self.n, self.lines, wanted, starts, bans_by_key)

    def stabiliser(self, solution: list[int]) -> int:
        """How many of the maps that make a class leave a solution as it is."""
        if not self.turns:
            return 1
        n = self.n
        queens = all_squares(n)[sorted(solution)]
        at_origin = (queens - queens[0]) % n
        # Each turn, with each of the shifts that bring its first queen onto one of the solution's.
        moved = (turned(at_origin, n, True)[: self.turns, None] + queens[:, None]) % n
        columns = queens[:, 1]
        return int((columns[moved[..., 0]] == moved[..., 1]).all(axis=-1).sum())


class PlainPatterns(_PlainWeighing):
    def __init__(self, n: int, units: int, turns: int) -> None:
        super().__init__(n, turns, largest_first=False)
        patterns: list[Pattern] = []
        weights: list[int] = []
        earlier_triples = 0
        for number, orbit in enumerate(self.orbits):
            is_early = earlier_triples < FULL_ORBITS_WITH_FOURTHS * self.full_orbit
            if n >= LEAST_SIDE_WITH_FOURTHS and is_early:
                group = self.with_fourths(number)
            else:
                group = [orbit.first]
            patterns += group
            weights += self.weights_in_orbit(len(group), earlier_triples)
            earlier_triples += orbit.size
        self.patterns = patterns
        self.divide(units, weights)

    def weights_in_orbit(self, patterns: int, earlier_triples: int) -> list[int]:
        """A guess at the work of each. It falls as earlier patterns rule out more solutions."""
        full = self.full_orbit
        whole = (full**3 << WEIGHT_BITS) // (full + earlier_triples) ** 3
        shares = [(patterns - i) * (2 * patterns - i) for i in range(patterns)]
        return [whole * share // sum(shares) for share in shares]

    def with_fourths(self, orbit: int) -> list[Pattern]:
        """Each square of the triple's shortest line, unless that makes an earlier pattern."""
        triple = self.patterns[orbit]
        group: list[Pattern] = []
        for move in self.moves(self.root(orbit)):
            queens = [0, *triple, move.square]
            if not any(self.copies(earlier, queens) for earlier in self.patterns[:orbit] + group):
                group.append((*triple, move.square))
        return group


class PlainOrbits(_PlainWeighing):
    """A unit is an orbit's first triple, with a queen in each of the first ``depth`` open rows."""

    def __init__(self, n: int, depth: int, turns: int) -> None:
        super().__init__(n, turns, largest_first=True)
        self.depth = depth

    def count_unit(self, unit: int, signal: Signal) -> Subtotal:
        n = self.n
        prefix, orbit = divmod(unit, len(self.orbits))
        board = self.root(orbit)
        open_rows = sorted(set(range(n)) - {square // n for square in board.queens})
        for place, row in enumerate(open_rows[: self.depth]):
            square = row * n + prefix // n**place % n
            pairs_of_steps = itertools.combinations(self.steps[square, board.queens], 2)
            if min(self.orbit_of[pair] for pair in pairs_of_steps) < orbit:
                return 0  # She is attacked, or makes a triple of an earlier orbit.
            board.queens.append(square)
        return self.complete(orbit, board, signal)
