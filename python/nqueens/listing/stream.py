"""List solutions in dictionary order, in batches."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nqcore.backtrack import Lister, Prefixes
from nqcore.base import Signal
from nqcore.boards import least_images
from nqueens.base import machine
from nqueens.base.arguments import integer
from nqueens.base.limits import (
    MOST_BACKTRACKED_PUZZLE,
    MOST_COUNTED_SIDE,
    MOST_OPEN_ROWS,
    MOST_SIDE_WITH_FEWER,
    MOST_SYMMETRIC_SIDE,
)
from nqueens.base.theory import has_torus_solution
from nqueens.base.threads import call, map_in_order
from nqueens.boards.ordering import in_order, sort_keys
from nqueens.boards.problem import Problem
from nqueens.boards.puzzle import Puzzle, queens_of, with_queens
from nqueens.boards.remainder import Remainder
from nqueens.boards.squares import as_squares
from nqueens.errors import InputError
from nqueens.listing.walking import in_dictionary_order

Boards = NDArray[np.integer[Any]]
_Queens = tuple[list[int], ...]

#: Up to these sides, flat and on the torus, backtracking lists a blank board faster than the exact
#: search does. It does so on a larger board too, if so few rows are open.
_BLANK_UP_TO, _FEW_ROWS = (25, 23), 16
#: Prefixes in one task. It starts small for a prompt first batch, and the cap bounds memory.
_FIRST_TASK, _LONGEST_TASK = 16, 512
#: The rows that a prefix leaves open, flat and on the torus, where the search dies out sooner. A
#: path has room for twelve, in the longest task.
_OPEN_ROWS = (10, 12)
#: Each worker has so many tasks in a round, at first and at most. With more, less time is lost
#: at the end of the round, where workers wait for each other.
_FIRST_ROUND, _LONGEST_ROUND = 4, 64
#: The exact search sorts at most this many queens' worth of solutions at once.
_SORTED_QUEENS = 1 << 16


class Listing(NamedTuple):
    """A problem that can be listed, and the number of threads for it."""

    problem: Problem
    workers: int

    @classmethod
    def of(cls, problem: Problem, workers: int | None) -> "Listing":
        n, listing = problem.n, cls(problem, machine.worker_count(workers))
        if listing.is_walked:
            integer("columns", problem.columns or 0, most=MOST_SIDE_WITH_FEWER)
            integer("n", n, most=MOST_SYMMETRIC_SIDE if problem.symmetry else MOST_SIDE_WITH_FEWER)
        elif n > MOST_OPEN_ROWS and not (problem.puzzle or listing.is_barren):
            raise InputError(f"n must be at most {MOST_OPEN_ROWS:,} to list solutions; try `solve`")
        return listing

    @property
    def is_walked(self) -> bool:
        """Whether it has a symmetry, fewer queens or a rectangle."""
        problem = self.problem
        return bool(problem.symmetry or problem.has_gaps or problem.columns is not None)

    @property
    def is_barren(self) -> bool:
        """Whether it is a torus that cannot hold n queens."""
        return self.problem.torus and not has_torus_solution(self.problem.n)

    def is_backtracked(self, puzzle: Puzzle | None) -> bool:
        n, torus = self.problem.n, self.problem.torus
        open_rows = n - len(queens_of(puzzle)) if puzzle else n
        most = MOST_BACKTRACKED_PUZZLE if self.problem.puzzle else _BLANK_UP_TO[torus]
        return n <= (MOST_COUNTED_SIDE if open_rows <= _FEW_ROWS else most)

    def batches(self, part: Puzzle | None = None) -> Iterator[Boards]:
        """Batches that are not empty, of the whole list, or of a part that has more queens."""
        problem = self.problem
        n, puzzle = problem.n, part or problem.puzzle
        if self.is_walked and problem.side:
            yield from in_dictionary_order(problem)
        elif self.is_barren or (self.is_walked and problem.queens):
            return
        elif n == 0:
            yield np.empty((1, 0), np.uint8)
        elif not self.is_backtracked(puzzle):
            corner = [(0, 0)] if problem.torus and problem.unique else []
            yield from _search(puzzle or Puzzle(n, placed=corner), self)
        elif puzzle is None:
            for allowed in _class_masks(problem) if problem.unique else [[(1 << n) - 1] * n]:
                yield from _backtrack(allowed, self)
        elif (remainder := Remainder(puzzle, problem.torus)).possible:
            yield from _backtrack(remainder.row_masks(), self)


def _class_masks(problem: Problem) -> Iterator[list[int]]:
    """Boards' allowed columns, in order, which between them hold the first board of each class.

    On a flat board, no queen on an edge is nearer to a corner than the first row's queen is. On the
    torus that queen is in the corner, and of the four queens in the lines next to hers, none is
    nearer to her than the second row's is.
    """
    n, full = problem.n, (1 << problem.n) - 1

    def between(first: int, last: int) -> int:
        return (2 << last) - (1 << first)

    if problem.torus and (n == 1 or problem.unique == "shifts"):
        yield [1, *[full] * (n - 1)]
    elif problem.torus:
        for near in range(2, n // 2 + 1):
            rows = [full if near <= row <= n - near else between(2, n - 2) for row in range(n)]
            yield [1, 1 << near, *rows[2:-1], between(near, n - near)]
    else:
        for near in range((n + 1) // 2):
            rows = [full if near <= row < n - near else between(1, n - 2) for row in range(n)]
            yield [1 << near, *rows[1:-1], between(near, n - 1 - near)][:n]


def _first_of_class(batch: Boards, listing: Listing, signal: Signal) -> Boards:
    if not (unique := listing.problem.unique):
        return batch
    least = batch.copy()
    least_images(least, 1 if unique == "shifts" else 8, listing.problem.torus, signal)
    return np.compress(sort_keys(batch) == sort_keys(least), batch, axis=0)


def _backtrack(allowed: list[int], listing: Listing) -> Iterator[Boards]:
    torus, workers, isa = listing.problem.torus, listing.workers, machine.instruction_set()

    def complete(prefixes: NDArray[np.uint8], signal: Signal) -> Boards:
        batch = Lister(allowed, torus, isa).complete(prefixes, signal)
        return _first_of_class(batch, listing, signal)

    # Each round ends before its boards are yielded, so no thread outlives a dropped stream.
    walk = Prefixes(allowed, torus, max(len(allowed) - _OPEN_ROWS[torus], 0))
    size, tasks = _FIRST_TASK, _FIRST_ROUND
    while len(prefixes := call(partial(walk.take, size * tasks * workers))):
        parts = [prefixes[start : start + size] for start in range(0, len(prefixes), size)]
        yield from filter(len, map_in_order(complete, parts, workers))
        size, tasks = min(4 * size, _LONGEST_TASK), min(2 * tasks, _LONGEST_ROUND)


def _search(puzzle: Puzzle, listing: Listing) -> Iterator[Boards]:
    """The exact search finds boards in any order. So a part of the puzzle has its boards sorted
    if they are few, and is otherwise split on its first open row."""
    most = 2

    def resolve(queens: _Queens, signal: Signal) -> list[_Queens | Boards]:
        with_these = with_queens(puzzle, as_squares(queens))
        remainder = Remainder(with_these, listing.problem.torus, signal.raise_if_stopped)
        if not remainder.possible:
            return []
        found, finished = remainder.search().find(most, 2**62, 0, signal)
        if signal.stopped or not found:
            return []
        if not finished:
            return [(*queens, square) for square in remainder.first_free_squares().tolist()]
        boards = remainder.board(remainder.squares_at(found))
        batch = boards.astype(np.min_scalar_type(puzzle.n - 1))
        return [_first_of_class(in_order(batch), listing, signal)]

    parts: list[_Queens | Boards] = [()]  # in order, with the first on top
    while parts:
        if not isinstance(first := parts[-1], tuple):
            parts.pop()
            if len(first):
                yield first
                most = min(2 * most, max(_SORTED_QUEENS // puzzle.n, 2))
            continue
        # Workers look only a little way ahead, which bounds the boards that wait their turn.
        near = range(len(parts) - 1, -1, -1)[: 2 * listing.workers]
        ahead = {i: part for i in near if isinstance(part := parts[i], tuple)}
        chosen = list(ahead)[: listing.workers]
        results = map_in_order(resolve, [ahead[i] for i in chosen], listing.workers)
        for i, result in zip(chosen, results, strict=True):
            parts[i : i + 1] = result[::-1]
