"""What is left of a puzzle once its queens stand: the open rows and columns, and their squares."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nqcore.puzzles import ExactKernel
from nqueens.base import machine
from nqueens.base.limits import MOST_OPEN_ROWS
from nqueens.base.theory import has_torus_solution
from nqueens.boards.problem import Problem
from nqueens.boards.puzzle import Puzzle, forbids, queens_of
from nqueens.boards.squares import Integers, all_squares, line_count, lines_of
from nqueens.errors import InputError

#: Squares looked at in one step, which keeps memory low and Ctrl-C prompt.
_CHUNK = 1 << 16
#: The patience, in dead ends, of an exact search that must not give up.
ENDLESS_PATIENCE = 2**62


class Crossings(NamedTuple):
    """A grid of squares, and whether each is free."""

    squares: Integers
    is_free: NDArray[np.bool_]

    def free_squares(self) -> Integers:
        return self.squares[self.is_free]


class Remainder:
    """A line is open if it has no queen, and a square is free if a queen may be added on it.

    ``tick`` is called between the steps of long work, and may raise to end it.
    """

    def __init__(
        self, puzzle: Puzzle, torus: bool, tick: Callable[[], object] | None = None
    ) -> None:
        self.puzzle = puzzle
        self.torus = torus
        self.n = puzzle.n
        self._queens = queens_of(puzzle)
        self._tick = tick
        #: Whether the placed queens may all stand where they are.
        self.peaceful = self._share_no_line() and not forbids(puzzle, self._queens).any()
        #: False if they, or the torus's size, already rule out a solution.
        self.possible = self.peaceful and (not torus or has_torus_solution(self.n))

    @classmethod
    def of(cls, problem: Problem) -> "Remainder":
        return cls(problem.puzzle or Puzzle(problem.n), problem.torus)

    @property
    def open_rows(self) -> int:
        """How many ``rows`` a peaceful puzzle has, known without the memory to list them."""
        return self.n - len(self._queens)

    @cached_property
    def taken(self) -> NDArray[np.bool_]:
        """Whether each line has a queen, as `lines_of` numbers them."""
        machine.require_memory(32 * self.n, f"a board of side {self.n:,}")
        taken = np.zeros(line_count(self.n), bool)
        for some in self._chunks(self._queens, _CHUNK):
            taken[lines_of(some, self.n, self.torus)] = True
        return taken

    @cached_property
    def rows(self) -> Integers:
        return np.flatnonzero(~self.taken[: self.n])

    @cached_property
    def columns(self) -> Integers:
        return np.flatnonzero(~self.taken[self.n : 2 * self.n])

    def _share_no_line(self) -> bool:
        """A huge board with few queens is judged, and perhaps refused, before it takes memory."""
        if self.n > MOST_OPEN_ROWS and 16 * len(self._queens) < self.n:
            lines = np.sort(lines_of(self._queens, self.n, self.torus), axis=None)
            return not (lines[1:] == lines[:-1]).any()
        return int(np.count_nonzero(self.taken)) == 4 * len(self._queens)

    def crossings(self, rows: Integers, columns: Integers) -> Crossings:
        """Where some open rows and columns cross."""
        squares = np.stack(np.broadcast_arrays(rows[:, None], columns), axis=-1)
        attacked = self.taken[lines_of(squares, self.n, self.torus)].any(axis=-1)
        return Crossings(squares, ~(attacked | forbids(self.puzzle, squares)))

    def has_dead_line(self) -> bool:
        """Whether an open row or column has no free square. Nearly always linear in time."""

        def rows_with_room(rows: Integers, columns: Integers) -> NDArray[np.bool_]:
            return np.asarray(self.crossings(rows, columns).is_free.any(axis=1))

        def columns_with_room(columns: Integers, rows: Integers) -> NDArray[np.bool_]:
            return np.asarray(self.crossings(rows, columns).is_free.any(axis=0))

        if self._lacks_room(self.rows, self.columns, rows_with_room):
            return True
        return self._lacks_room(self.columns, self.rows, columns_with_room)

    def _lacks_room(
        self,
        lines: Integers,
        others: Integers,
        with_room: Callable[[Integers, Integers], NDArray[np.bool_]],
    ) -> bool:
        """Whether one of some lines has no free square where the others cross it. A line is
        looked at only until it shows one."""
        for suspects in self._chunks(lines, _CHUNK):
            looked_at = 0
            while len(suspects) and looked_at < len(others):
                some = others[looked_at : looked_at + _CHUNK // len(suspects)]
                suspects = suspects[~with_room(suspects, some)]
                looked_at += len(some)
            if len(suspects):
                return True
        return False

    def lacks_diagonals(self) -> bool:
        """Whether the free squares lie on fewer diagonals, of one kind, than there are open rows.

        Rows from all over the board are looked at first, which nearly always finds enough at once.
        """
        reached = np.zeros(line_count(self.n), bool)
        missing = np.full(2, len(self.rows))  # of each kind
        rows = np.random.default_rng(0).permutation(self.rows)
        rows_at_once = max(_CHUNK // max(len(rows), 1), 1)
        for some_rows in self._chunks(rows, rows_at_once):
            for some_columns in self._chunks(self.columns, _CHUNK):
                free = self.crossings(some_rows, some_columns).free_squares()
                _, _, *kinds = lines_of(free, self.n, self.torus).T
                for kind, diagonals in enumerate(kinds):
                    missing[kind] -= len(np.unique(diagonals[~reached[diagonals]]))
                    reached[diagonals] = True
                if missing.max() <= 0:
                    return False
        return bool(missing.max() > 0)

    def first_free_squares(self) -> Integers:
        """Those of the first open row, which split a list into parts in dictionary order."""
        return self.crossings(self.rows[:1], self.columns).free_squares()

    def _free_chunks(self) -> Iterator[Integers]:
        """The free squares, row by row."""
        if self.open_rows > MOST_OPEN_ROWS:
            raise InputError(
                f"the exact search takes at most {MOST_OPEN_ROWS:,} open rows, "
                f"not {self.open_rows:,}"
            )
        for rows in self._chunks(self.rows, _CHUNK // max(len(self.rows), 1)):
            yield self.crossings(rows, self.columns).free_squares()

    @cached_property
    def free_count(self) -> int:
        """How many squares are free, known without the memory to list them."""
        return sum(map(len, self._free_chunks()))

    @property
    def search_bytes(self) -> int:
        """The exact search takes 16 bytes for each free square's lines, and 24 in its kernel."""
        return 40 * self.free_count

    @cached_property
    def free_squares(self) -> Integers:
        return np.concatenate([np.empty((0, 2), np.int64), *self._free_chunks()])

    @cached_property
    def free_lines(self) -> NDArray[np.int32]:
        """The free squares' lines, numbered again without gaps, as the exact search wants them."""
        machine.require_memory(self.search_bytes, "the exact search")
        n = self.n
        usable = ~self.taken
        if self.torus:  # It has only n diagonals of each kind.
            usable[3 * n : 4 * n] = False
            usable[5 * n :] = False
        numbers = np.cumsum(usable, dtype=np.int32)
        lines = np.empty((self.free_count, 4), np.int32)
        done = 0
        for squares in self._free_chunks():
            lines[done : done + len(squares)] = numbers[lines_of(squares, n, self.torus)] - 1
            done += len(squares)
        return lines

    def squares_at(self, places: ArrayLike) -> Integers:
        """The free squares that the exact search names by these places."""
        lines = self.free_lines[np.asarray(places, np.int64)]
        rows = lines[..., 0]
        columns = lines[..., 1] - len(self.rows)
        return np.stack([self.rows[rows], self.columns[columns]], axis=-1)

    def search(self, depth: int = 0) -> ExactKernel:
        """A new exact search, whose solutions `squares_at` reads."""
        lines = max(int(self.free_lines.max(initial=0)) + 1, 4 * len(self.rows))
        return ExactKernel(self.free_lines, len(self.rows), lines, self.torus, depth)

    def row_masks(self) -> list[int]:
        """For backtracking: each row's usable columns, which for a placed queen is her own.

        These are the free squares again, but NumPy would take longer than a small puzzle's count.
        """
        n = self.n
        queens = self._queens.tolist()
        # In row r, the diagonal masks have the column c at bits c + r and c - r + n.
        columns = 0
        sums = 0
        differences = 0
        for row, column in queens:
            columns |= 1 << column
            sums |= 1 << (column + row)
            differences |= 1 << (column - row + n)
        if self.torus:
            sums |= (sums >> n) | (sums << n)
            differences |= (differences >> n) | (differences << n)
        for value in self.puzzle.excluded_antidiagonals:
            sums |= 1 << value
        for value in self.puzzle.excluded_diagonals:
            differences |= 1 << (n - value)
        free = ((1 << n) - 1) & ~columns
        masks = [free & ~((sums >> row) | (differences >> (n - row))) for row in range(n)]
        for row, column in self.puzzle.blocked:
            masks[row] &= ~(1 << column)
        for row, _ in queens:
            masks[row] = 0
        for row, column in queens:
            masks[row] |= 1 << column
        return masks

    def board(self, queens: Integers) -> Integers:
        """The placed queens and these, as columns. With a batch of such sets, a batch of boards."""
        columns = np.empty((*queens.shape[:-2], self.n), np.int64)
        placed = queens_of(self.puzzle)
        columns[..., placed[:, 0]] = placed[:, 1]
        np.put_along_axis(columns, queens[..., 0], queens[..., 1], axis=-1)
        return columns

    def _chunks(self, values: Integers, size: int) -> Iterator[Integers]:
        for start in range(0, len(values), size):
            if start and self._tick:
                self._tick()
            yield values[start : start + size]


def open_squares(problem: Problem) -> tuple[Integers | None, int]:
    """Where a queen may be added, or None if those that stand clash; and how many stand."""
    if problem.puzzle is None:
        return all_squares(*problem.shape), 0
    remainder = Remainder.of(problem)
    squares = remainder.free_squares if remainder.peaceful else None
    return squares, len(queens_of(problem.puzzle))
