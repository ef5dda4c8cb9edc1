"""What is left of a puzzle once its queens stand: the open rows and columns, and their squares."""

from collections.abc import Callable, Iterator
from functools import cached_property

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


class Remainder:
    """``tick`` is called between the steps of long work, and may raise to end it."""

    def __init__(
        self, puzzle: Puzzle, torus: bool, tick: Callable[[], object] | None = None
    ) -> None:
        self.puzzle, self.torus, self._tick = puzzle, torus, tick
        self.n, self._queens = puzzle.n, queens_of(puzzle)
        #: Whether the placed queens may all stand where they are.
        self.peaceful = bool(
            self._lines_used() == 4 * len(self._queens) and not forbids(puzzle, self._queens).any()
        )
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
        """By line, as `lines_of` numbers them."""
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

    def _lines_used(self) -> int:
        """A huge board with few queens is judged, and perhaps refused, before it takes memory."""
        if self.n > MOST_OPEN_ROWS and 16 * len(self._queens) < self.n:
            lines = np.sort(lines_of(self._queens, self.n, self.torus), axis=None)
            return len(lines) - int(np.count_nonzero(lines[1:] == lines[:-1]))
        return int(np.count_nonzero(self.taken))

    def is_free(self, rows: Integers, columns: Integers) -> tuple[Integers, NDArray[np.bool_]]:
        """The squares where some open rows and columns cross, and which of them are free."""
        squares = np.stack(np.broadcast_arrays(rows[:, None], columns), axis=-1)
        attacked = self.taken[lines_of(squares, self.n, self.torus)].any(axis=-1)
        return squares, ~(attacked | forbids(self.puzzle, squares))

    def has_dead_line(self) -> bool:
        """Whether an open row or column has no free square. Nearly always linear in time."""
        for axis, lines, others in (0, self.rows, self.columns), (1, self.columns, self.rows):
            for dead in self._chunks(lines, _CHUNK):
                start = 0
                while len(dead) and start < len(others):
                    some = others[start : start + _CHUNK // len(dead)]
                    free = self.is_free(*((some, dead) if axis else (dead, some)))[1]
                    dead, start = dead[~free.any(axis=1 - axis)], start + len(some)
                if len(dead):
                    return True
        return False

    def lacks_diagonals(self) -> bool:
        """Whether the free squares lie on fewer diagonals, of one kind, than there are open rows.

        Rows from all over the board are looked at first, which nearly always finds enough at once.
        """
        reached = np.zeros(line_count(self.n), bool)
        missing = np.full(2, len(self.rows))
        rows = np.random.default_rng(0).permutation(self.rows)
        for some_rows in self._chunks(rows, max(_CHUNK // max(len(rows), 1), 1)):
            for some_columns in self._chunks(self.columns, _CHUNK):
                squares, free = self.is_free(some_rows, some_columns)
                for kind, lines in enumerate(lines_of(squares[free], self.n, self.torus).T[2:]):
                    missing[kind] -= len(np.unique(lines[~reached[lines]]))
                    reached[lines] = True
                if missing.max() <= 0:
                    return False
        return bool(missing.max() > 0)

    def first_free_squares(self) -> Integers:
        """Those of the first open row, which split a list into parts in dictionary order."""
        squares, free = self.is_free(self.rows[:1], self.columns)
        return squares[free]

    def _free_chunks(self) -> Iterator[Integers]:
        """The free squares, row by row."""
        if self.open_rows > MOST_OPEN_ROWS:
            raise InputError(
                f"the exact search takes at most {MOST_OPEN_ROWS:,} open rows, "
                f"not {self.open_rows:,}"
            )
        for rows in self._chunks(self.rows, _CHUNK // max(len(self.rows), 1)):
            squares, free = self.is_free(rows, self.columns)
            yield squares[free]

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
        n, usable = self.n, ~self.taken
        if self.torus:
            usable[3 * n : 4 * n] = usable[5 * n :] = False
        numbers = np.cumsum(usable, dtype=np.int32)
        lines, done = np.empty((self.free_count, 4), np.int32), 0
        for squares in self._free_chunks():
            lines[done : done + len(squares)] = numbers[lines_of(squares, n, self.torus)] - 1
            done += len(squares)
        return lines

    def squares_at(self, places: ArrayLike) -> Integers:
        """The free squares that the exact search names by these places."""
        lines = self.free_lines[np.asarray(places, np.int64)]
        rows, columns = lines[..., 0], lines[..., 1] - len(self.rows)
        return np.stack([self.rows[rows], self.columns[columns]], axis=-1)

    def search(self, depth: int = 0) -> ExactKernel:
        """A new exact search, whose solutions `squares_at` reads."""
        lines = max(int(self.free_lines.max(initial=0)) + 1, 4 * len(self.rows))
        return ExactKernel(self.free_lines, len(self.rows), lines, self.torus, depth)

    def row_masks(self) -> list[int]:
        """For backtracking: each row's usable columns, which for a placed queen is her own.

        These are the free squares again, but NumPy would take longer than a small puzzle's count.
        """
        n, queens = self.n, self._queens.tolist()
        # In row r, the diagonal masks have the column c at bits c + r and c - r + n.
        columns = sums = differences = 0
        for row, column in queens:
            columns |= 1 << column
            sums, differences = (
                sums | (1 << (column + row)),
                differences | (1 << (column - row + n)),
            )
        if self.torus:
            sums, differences = (
                lines | (lines >> n) | (lines << n) for lines in (sums, differences)
            )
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
    return remainder.free_squares if remainder.peaceful else None, len(queens_of(problem.puzzle))
