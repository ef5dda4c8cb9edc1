"""List solutions in dictionary order."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any, Literal, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from nqcore.backtrack import TRACED_ROWS, Lister, Prefixes
from nqcore.base import Signal
from nqcore.boards import least_images
from nqueens.base import machine
from nqueens.base.arguments import integer
from nqueens.base.formulas import fitted_log10, has_torus_solution
from nqueens.base.limits import (
    MOST_ARRAY_SIDE,
    MOST_BACKTRACKED_PUZZLE,
    MOST_OPEN_ROWS,
    MOST_SIDE_WITH_FEWER,
    MOST_SYMMETRIC_SIDE,
)
from nqueens.base.threads import call, map_in_order
from nqueens.boards.ordering import in_order
from nqueens.boards.problem import Problem, make_problem
from nqueens.boards.puzzle import Puzzle, with_queens
from nqueens.boards.remainder import Remainder
from nqueens.boards.squares import Columns, as_squares, column_type, stacked
from nqueens.errors import InputError
from nqueens.solving.walking import in_dictionary_order

Boards = NDArray[np.integer[Any]]
_Queens = tuple[list[int], ...]

#: Up to these sides, flat and on the torus, backtracking lists a blank board the faster.
_BLANK_UP_TO = (25, 17)
#: Prefixes in one task. It starts small for a prompt first batch, and the cap bounds memory.
_FIRST_TASK, _LONGEST_TASK = 16, 4096
#: The exact search sorts at most this many queens' worth of solutions at once.
_SORTED_QUEENS = 1 << 16
#: The count is past any memory long before this, and would soon be past a float.
_ROUGH_UP_TO = 64
_ADVICE = "; use iter_solutions or limit="


class _Request(NamedTuple):
    n: int
    puzzle: Puzzle | None
    torus: bool
    unique: bool | str
    limit: int | None
    workers: int
    #: The problem, if it has a symmetry, fewer queens or a rectangle.
    walked: Problem | None

    @property
    def width(self) -> int:
        return self.walked.shape[1] if self.walked else self.n


def iter_solutions(
    n: SupportsIndex | Puzzle,
    *,
    torus: bool = False,
    unique: bool | Literal["shifts"] = False,
    symmetry: Literal["half-turn", "quarter-turn"] | None = None,
    queens: int | None = None,
    columns: int | None = None,
    limit: int | None = None,
    workers: int | None = None,
) -> Iterator[Columns]:
    """The rows of `solutions`, as a stream of 2-D batches, in constant memory.

    >>> next(iter_solutions(20))[0, :6].tolist()
    [0, 2, 4, 1, 3, 12]
    """
    problem = make_problem(
        n, torus=torus, unique=unique, symmetry=symmetry, queens=queens, columns=columns
    )
    request = _request(problem, limit, workers)
    return (batch.astype(column_type(request.width)) for batch in _limited(request))


def solutions(
    n: SupportsIndex | Puzzle,
    *,
    torus: bool = False,
    unique: bool | Literal["shifts"] = False,
    symmetry: Literal["half-turn", "quarter-turn"] | None = None,
    queens: int | None = None,
    columns: int | None = None,
    limit: int | None = None,
    workers: int | None = None,
) -> Columns:
    """Every solution of the n x n board or of a puzzle, a row each, in dictionary order.

    The type is ``int16``, or a wider one where the product of two columns needs it. With
    fewer queens than rows, an empty row is -1.

    Args:
        n: The side of the board, or a `Puzzle`.
        torus: Let the diagonals wrap around.
        unique: Keep only the first board of each class, as `count` defines them.
        symmetry: Only the flat boards that this turn leaves unchanged.
        queens: Place this many queens, with a puzzle's own, and not n.
        columns: List a blank rectangle of n rows and so many columns, as `count` does.
        limit: Stop after so many.
        workers: How many threads; by default, the CPUs that this process may use.

    >>> solutions(4).tolist()
    [[1, 3, 0, 2], [2, 0, 3, 1]]
    >>> solutions(12, symmetry="half-turn").shape
    (80, 12)
    >>> solutions(3, queens=2, limit=2).tolist()
    [[-1, 0, 2], [-1, 2, 0]]
    """
    problem = make_problem(
        n, torus=torus, unique=unique, symmetry=symmetry, queens=queens, columns=columns
    )
    request = _request(problem, limit, workers)
    n, purpose = integer("n", request.n, most=MOST_ARRAY_SIDE), "these solutions"
    blank = request.puzzle is None and request.walked is None
    # The boards are held twice: as the kernels give them, and in the result.
    cell = 1 + column_type(request.width).itemsize
    if blank:
        expected = min(_rough_count(request), math.inf if request.limit is None else request.limit)
        machine.require_memory(int(expected) * n * cell, purpose, _ADVICE)
    by_symmetry = (
        blank
        and not request.unique
        and request.limit is None
        and n > 1
        and (request.torus or n <= _BLANK_UP_TO[False])
    )
    batches, size = list[Boards](), 0
    for batch in _batches(request, reduced=True) if by_symmetry else _limited(request):
        batches.append(batch)
        before, size = size, size + batch.size * cell
        if size.bit_length() > before.bit_length():
            machine.require_memory(size, purpose, _ADVICE, about="more than")
    if by_symmetry and size:
        batches = _shifted(np.concatenate(batches)) if request.torus else _mirrored(batches)
    return stacked(batches, n, request.width)


def _request(problem: Problem, limit: Any, workers: int | None) -> _Request:
    n, puzzle, torus = problem.n, problem.puzzle, problem.torus
    limit = None if limit is None else integer("limit", limit)
    walked = problem if problem.symmetry or problem.has_gaps or problem.shape != (n, n) else None
    if walked:
        integer("columns", problem.columns or 0, most=MOST_SIDE_WITH_FEWER)
        integer("n", n, most=MOST_SYMMETRIC_SIDE if problem.symmetry else MOST_SIDE_WITH_FEWER)
    elif puzzle is None and n > MOST_OPEN_ROWS and (not torus or has_torus_solution(n)):
        raise InputError(f"n must be at most {MOST_OPEN_ROWS:,} to list solutions; try `solve`")
    return _Request(n, puzzle, torus, problem.unique, limit, machine.worker_count(workers), walked)


def _rough_count(request: _Request) -> float:
    """Near enough to refuse a list at once."""
    n = min(request.n, _ROUGH_UP_TO)
    if not n or (request.torus and not has_torus_solution(request.n)):
        return 0
    turns = 8 if request.unique is True else 1
    shifts = n * n if request.torus and request.unique else 1
    return 10 ** fitted_log10(n, request.torus) / (turns * shifts)


def _mirrored(batches: list[Boards]) -> list[Boards]:
    """All boards, from those whose first queen is not east of the middle."""
    last = batches[0].shape[1] - 1
    ends = [np.searchsorted(batch[:, 0], (last + 1) // 2) for batch in batches]
    images = [(last - batch[:end])[::-1] for batch, end in zip(batches, ends, strict=True)]
    return batches + images[::-1]


def _shifted(first: Boards) -> list[Boards]:
    """All boards on the torus, from those with a queen on the origin."""
    n = first.shape[1]
    return [in_order((first + shift) % n) for shift in range(n)]


def _limited(request: _Request) -> Iterator[Boards]:
    left = request.limit
    for batch in _batches(request, reduced=bool(request.unique)) if left != 0 else ():
        yield batch[:left]
        if left is not None and (left := left - len(batch)) <= 0:
            return


def _batches(request: _Request, reduced: bool) -> Iterator[Boards]:
    """Non-empty batches. ``reduced`` keeps the first queen where a class's first board has her."""
    n, puzzle, torus = request.n, request.puzzle, request.torus
    if request.walked and request.walked.side:
        yield from in_dictionary_order(request.walked)
    elif (torus and not has_torus_solution(n)) or (request.walked and request.walked.queens):
        return
    elif n == 0:
        yield np.empty((1, 0), np.uint8)
    elif n > (MOST_BACKTRACKED_PUZZLE if puzzle else _BLANK_UP_TO[torus]):
        yield from _search(
            puzzle or Puzzle(n, placed=[(0, 0)] if torus and reduced else []), request
        )
    elif puzzle is None:
        allowed = [(1 << n) - 1] * n
        if reduced:
            allowed[0] = 1 if torus else (1 << ((n + 1) // 2)) - 1
        yield from _backtrack(allowed, request)
    elif (remainder := Remainder(puzzle, torus)).possible:
        yield from _backtrack(remainder.row_masks(), request)


def _first_of_class(batch: Boards, request: _Request, signal: Signal) -> Boards:
    if not request.unique:
        return batch
    least = batch.copy()
    least_images(least, 1 if request.unique == "shifts" else 8, request.torus, signal)
    return np.compress((batch == least).all(axis=1), batch, axis=0)


def _backtrack(allowed: list[int], request: _Request) -> Iterator[Boards]:
    def complete(prefixes: NDArray[np.uint8], signal: Signal) -> Boards:
        batch = Lister(allowed, request.torus).complete(prefixes, signal)
        return _first_of_class(batch, request, signal)

    # Each round ends before its boards are yielded, so no thread outlives a dropped stream.
    walk = Prefixes(allowed, request.torus, max(len(allowed) - TRACED_ROWS, 0))
    size, tasks = _FIRST_TASK, 4 * request.workers
    while len(prefixes := call(partial(walk.take, size * tasks))):
        parts = [prefixes[start : start + size] for start in range(0, len(prefixes), size)]
        yield from filter(len, map_in_order(complete, parts, request.workers))
        size = min(4 * size, _LONGEST_TASK)


def _search(puzzle: Puzzle, request: _Request) -> Iterator[Boards]:
    """The exact search finds boards in any order. So a part of the puzzle has its boards sorted
    if they are few, and is otherwise split on its first open row."""
    most = 2

    def resolve(queens: _Queens, signal: Signal) -> list[_Queens | Boards]:
        with_these = with_queens(puzzle, as_squares(queens))
        remainder = Remainder(with_these, request.torus, signal.raise_if_stopped)
        if not remainder.possible:
            return []
        found, finished = remainder.search().find(most, 2**62, 0, signal)
        if signal.stopped or not found:
            return []
        if not finished:
            squares, free = remainder.is_free(remainder.rows[:1], remainder.columns)
            return [(*queens, square) for square in squares[free].tolist()]
        boards = remainder.board(remainder.squares_at(found))
        batch = boards.astype(np.min_scalar_type(puzzle.n - 1))
        return [_first_of_class(in_order(batch), request, signal)]

    parts: list[_Queens | Boards] = [()]  # in order, with the first on top
    while parts:
        if not isinstance(first := parts[-1], tuple):
            parts.pop()
            if len(first):
                yield first
                most = min(2 * most, max(_SORTED_QUEENS // puzzle.n, 2))
            continue
        # Workers look only a little way ahead, which bounds the boards that wait their turn.
        near = range(len(parts) - 1, -1, -1)[: 2 * request.workers]
        ahead = {i: part for i in near if isinstance(part := parts[i], tuple)}
        chosen = list(ahead)[: request.workers]
        results = map_in_order(resolve, [ahead[i] for i in chosen], request.workers)
        for i, result in zip(chosen, results, strict=True):
            parts[i : i + 1] = result[::-1]
