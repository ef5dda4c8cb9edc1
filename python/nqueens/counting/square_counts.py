"""How many solutions have a queen on each square."""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from nqueens.base import machine
from nqueens.base.arguments import integer, size_in_bytes
from nqueens.boards.problem import Problem, make_problem
from nqueens.boards.puzzle import Puzzle, queens_of, with_queens
from nqueens.boards.remainder import Remainder
from nqueens.boards.squares import Integers, index_of, turned
from nqueens.counting.costs import checkerboard_is_faster
from nqueens.counting.selection import rows_for, select
from nqueens.errors import InputTypeError
from nqueens.jobs.finish import finish
from nqueens.jobs.job import Job, Result
from nqueens.jobs.outcome import Outcome
from nqueens.listing.stream import Listing
from nqueens.runner.progress import Callback, reporter
from nqueens.runner.run import Options

if TYPE_CHECKING:
    from concurrent.futures import Executor

#: Up to this side, one listing is quicker than a count for each square.
_LISTED_UP_TO = 13
#: Progress has this many steps for a listing.
_STEPS = 1000


def square_counts(
    n: SupportsIndex | Puzzle,
    *,
    rows: Iterable[int] | None = None,
    workers: int | None = None,
    memory: int | str | None = None,
    progress: bool | Callback = False,
    checkpoint: str | os.PathLike[str] | None = None,
    executor: Executor | None = None,
) -> NDArray[Any]:
    """For each square, how many solutions of the n x n board, or of a puzzle, have a queen there.

    Every row of the result adds up to the count. Its type is ``int64``, or ``object``, with Python
    integers, if that sum would not fit.

    Args:
        n: The side of the board, or a `Puzzle`.
        rows: The rows that are wanted, from 0, in the order to return them; by default, all.
        workers, memory, executor: As in `count`.
        progress: Show a bar, or call this with the steps done and the steps in all.
        checkpoint: A folder that keeps finished work. The same call resumes from it.

    >>> square_counts(8, rows=[0, 3]).tolist()
    [[4, 8, 16, 18, 18, 16, 8, 4], [18, 8, 12, 8, 8, 12, 8, 18]]
    """
    options = Options(workers, memory, progress, checkpoint, executor)
    counts: NDArray[Any] = count_squares(make_problem(n), rows, options).trusted_total()
    return counts


def count_squares(problem: Problem, rows: Iterable[int] | None, options: Options) -> Outcome:
    """The outcome's total is the array."""
    machine.worker_count(options.workers)
    if options.memory is not None:
        size_in_bytes("memory", options.memory)
    chosen, _ = select(problem, options)
    wanted = _rows(rows, problem.n)
    name = _name_of_job(problem)
    if not len(wanted) or not problem.n:
        return Outcome(name, np.zeros((len(wanted), problem.n), np.int64))
    # A listing is not cut into units, so it can be neither kept nor shared out.
    may_list = options.checkpoint is None and options.executor is None
    is_searched = problem.n <= _LISTED_UP_TO or chosen.method == "backtrack"
    if may_list and is_searched:
        return Outcome(name, _by_listing(problem, wanted, options))
    job = job_of(problem, wanted)
    puzzle = problem.puzzle
    if may_list and puzzle and not checkerboard_is_faster(puzzle, len(job.problems)):
        return Outcome(name, _by_listing(problem, wanted, options))
    outcome = finish(job, options)
    if outcome.total is None:
        return outcome
    counts = [outcome.total[row] for row in wanted]
    return outcome._replace(total=np.array(counts, np.int64 if sum(counts[0]) < 2**63 else object))


def job_of(problem: Problem, rows: Iterable[int] | None) -> Job:
    """A count with a queen on each open square, unless a symmetry makes it like another."""
    rows_for(problem)
    n = problem.n
    puzzle = problem.puzzle or Puzzle(n)
    wanted = _rows(rows, n)
    squares = np.vstack([Remainder(puzzle, torus=False).free_squares, queens_of(puzzle)])
    firsts = _first_of_each_orbit(squares, n)

    def row_of(columns: list[int], counts: list[int]) -> list[int]:
        found = dict(zip(columns, counts, strict=True))
        return [found.get(column, 0) for column in range(n)]

    results = {}
    for row in wanted:
        here = squares[:, 0] == row
        puzzles = (with_queens(puzzle, [divmod(first, n)]) for first in firsts[here].tolist())
        value = partial(row_of, squares[here, 1].tolist())
        results[row] = Result(list(map(make_problem, puzzles)), value)
    return Job(_name_of_job(problem), results, _agreeing_rows)


def _name_of_job(problem: Problem) -> dict[str, Any]:
    return {"job": "square-counts", **problem.describe(method=False)}


def _first_of_each_orbit(squares: Integers, n: int) -> Integers:
    """For each square, its least image under the symmetries that map the squares to themselves."""
    images = index_of(turned(squares, n, torus=False), n)
    is_symmetry = (np.sort(images) == np.sort(index_of(squares, n))).all(axis=1)
    firsts: Integers = images[is_symmetry].min(axis=0)
    return firsts


def _agreeing_rows(rows: dict[int, list[int]]) -> dict[int, list[int]]:
    if len({sum(row) for row in rows.values()}) > 1:
        raise ArithmeticError("the rows do not add up to the same count, so one is wrong")
    return rows


def _rows(rows: Any, n: int) -> range | list[int]:
    """The rows that are wanted, if their counts fit in memory."""
    wanted: range | list[int]
    if rows is None or (isinstance(rows, range) and rows == range(n)):
        wanted = range(n)
    elif isinstance(rows, Iterable) and not isinstance(rows, str | bytes):
        wanted = [integer("a row", row, most=n - 1) for row in rows]
    else:
        raise InputTypeError(f"rows must be a sequence of integers, not {type(rows).__name__}")
    machine.require_memory(8 * len(wanted) * n, "these counts", "; ask for fewer rows")
    return wanted


def _by_listing(problem: Problem, rows: range | list[int], options: Options) -> Integers:
    """Boards come in order, so the first open rows' queens show how far the list has come."""
    n = problem.n
    counts = np.zeros((len(rows), n), np.int64)
    first_open = Remainder.of(problem).rows[:3]
    with reporter(options.progress) as report:
        report(0, _STEPS)
        for batch in Listing.of(problem, machine.worker_count(options.workers)).batches():
            np.add.at(counts, (np.arange(len(rows)), batch[:, rows]), 1)
            share = sum(int(batch[-1, row]) / n ** (i + 1) for i, row in enumerate(first_open))
            report(int(share * _STEPS), _STEPS)
        report(_STEPS, _STEPS)
    return counts
