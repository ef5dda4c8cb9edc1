"""How many solutions have a queen on each square."""

from collections.abc import Iterable
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from nqueens.base import machine
from nqueens.base.arguments import integer, size_in_bytes
from nqueens.boards.problem import Problem, make_problem
from nqueens.boards.puzzle import Puzzle, with_queens
from nqueens.boards.remainder import Remainder
from nqueens.boards.squares import Integers, all_squares, index_of, turned
from nqueens.counting.costs import checkerboard_is_faster
from nqueens.counting.count import count_problem
from nqueens.counting.selection import select
from nqueens.errors import InputTypeError
from nqueens.runner.progress import Callback, reporter
from nqueens.runner.run import Options
from nqueens.solving.listing import Listing

#: Up to this side, one listing is quicker than a count for each square.
_LISTED_UP_TO = 13
#: Progress has this many steps for each count, and for a listing.
_STEPS = 1000


def square_counts(
    n: SupportsIndex | Puzzle,
    *,
    rows: Iterable[int] | None = None,
    workers: int | None = None,
    memory: int | str | None = None,
    progress: bool | Callback = False,
) -> NDArray[Any]:
    """For each square, how many solutions of the n x n board, or of a puzzle, have a queen there.

    Every row of the result adds up to the count. Its type is ``int64``, or ``object``, with Python
    integers, if that sum would not fit.

    Args:
        n: The side of the board, or a `Puzzle`.
        rows: The rows that are wanted, from 0, in the order to return them; by default, all.
        workers, memory: As in `count`.
        progress: Show a bar, or call this with the steps done and the steps in all.

    >>> square_counts(8, rows=[0, 3]).tolist()
    [[4, 8, 16, 18, 18, 16, 8, 4], [18, 8, 12, 8, 8, 12, 8, 18]]
    """
    problem = make_problem(n)
    options = Options(machine.worker_count(workers), memory)
    if memory is not None:
        size_in_bytes("memory", memory)
    method = select(problem, options)[0].method
    wanted = _rows(rows, problem.n)
    machine.require_memory(8 * len(wanted) * problem.n, "these counts", "; ask for fewer rows")
    with reporter(progress) as report:
        if not (len(wanted) and problem.n):
            return np.zeros((len(wanted), problem.n), np.int64)
        if problem.n > _LISTED_UP_TO and method != "backtrack":
            puzzle = problem.puzzle or Puzzle(problem.n)
            firsts, squares = _alike(puzzle, wanted)
            if problem.puzzle is None or checkerboard_is_faster(puzzle, len(squares)):
                return _by_counting(puzzle, firsts, squares, options, report)
        return _by_listing(problem, wanted, options, report)


def _rows(rows: Any, n: int) -> range | list[int]:
    if rows is None:
        return range(n)
    if not isinstance(rows, Iterable) or isinstance(rows, str | bytes):
        raise InputTypeError(f"rows must be a sequence of integers, not {type(rows).__name__}")
    return [integer("a row", row, most=n - 1) for row in rows]


def _by_listing(
    problem: Problem, rows: range | list[int], options: Options, report: Callback
) -> Integers:
    """Boards come in order, so the first open rows' queens show how far the list has come."""
    n, puzzle = problem.n, problem.puzzle or Puzzle(problem.n)
    counts, first_open = np.zeros((len(rows), n), np.int64), Remainder(puzzle, False).rows[:3]
    report(0, _STEPS)
    for batch in Listing.of(problem, options.workers).batches():
        np.add.at(counts, (np.arange(len(rows)), batch[:, rows]), 1)
        share = sum(int(batch[-1, row]) / n ** (i + 1) for i, row in enumerate(first_open))
        report(int(share * _STEPS), _STEPS)
    report(_STEPS, _STEPS)
    return counts


def _alike(puzzle: Puzzle, rows: range | list[int]) -> tuple[Integers, list[int]]:
    """For each square, the first that the puzzle's symmetries make like it; and those to count."""
    n = puzzle.n
    masks = np.array(Remainder(puzzle, torus=False).row_masks())
    allowed = ((masks[:, None] >> np.arange(n)) & 1).ravel()
    images = index_of(turned(all_squares(n), n, torus=False), n)
    firsts = images[(allowed[images] == allowed).all(axis=1)].min(axis=0).reshape(n, n)[rows]
    return firsts, [square for square in np.unique(firsts).tolist() if allowed[square]]


def _by_counting(
    puzzle: Puzzle, firsts: Integers, squares: list[int], options: Options, report: Callback
) -> NDArray[Any]:
    """Count with a queen on each of those squares."""
    found: dict[int, int] = {}

    def report_part(done: int, total: int) -> None:
        report(len(found) * _STEPS + done * _STEPS // total, len(squares) * _STEPS)

    for square in squares:
        part = make_problem(with_queens(puzzle, [divmod(square, puzzle.n)]))
        found[square] = count_problem(part, options._replace(progress=report_part))
    counts = [[found.get(square, 0) for square in row] for row in firsts.tolist()]
    totals = set(map(sum, counts))
    if len(totals) > 1:
        raise ArithmeticError("the rows do not add up to the same count, so one is wrong")
    return np.array(counts, np.int64 if totals.pop() < 2**63 else object)
