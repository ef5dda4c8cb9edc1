"""The public ``count`` and ``counts_by_queens``."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any, Literal

from nqueens.boards.problem import Problem, make_problem
from nqueens.counting import methods
from nqueens.counting.selection import select
from nqueens.errors import InputTypeError
from nqueens.runner.run import Options, run

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from nqueens.boards.problem import Board
    from nqueens.runner.progress import Callback


def count(
    n: Board,
    *,
    torus: bool = False,
    unique: bool | Literal["shifts"] = False,
    symmetry: Literal["half-turn", "quarter-turn"] | None = None,
    queens: int | None = None,
    columns: int | None = None,
    method: methods.Name = "auto",
    workers: int | None = None,
    memory: int | str | None = None,
    progress: bool | Callback = False,
    checkpoint: str | os.PathLike[str] | None = None,
    executor: Executor | None = None,
) -> int:
    """Count the solutions of the n x n board, or of a puzzle, exactly.

    Args:
        n: The side of the board, a `Puzzle`, or a list of columns with -1 for each row to fill.
        torus: Let the diagonals wrap around.
        unique: Count classes under rotation and reflection, and on the torus under shifts too.
            ``"shifts"`` counts the torus's classes under shifts alone.
        symmetry: Count only the flat boards that this turn leaves unchanged.
        queens: Place this many queens, and not n.
        columns: Count on a blank rectangle of n rows and so many columns. It gets as many queens
            as its shorter side, unless ``queens`` says otherwise.
        method: The algorithm. ``"auto"`` takes the one that the checkpoint was begun with, or
            else the fastest that fits in memory.
        workers: How many threads; by default, the CPUs that this process may use. With an
            executor, the most tasks in flight.
        memory: A budget for tables and lists, in bytes or as text such as ``"4GB"``. It is for
            all the threads together, or for each of an executor's workers.
        progress: Show a bar, or call this with the units done and the units in all.
        checkpoint: A file that keeps finished work. The same call resumes from it.
        executor: Run on this `concurrent.futures.Executor`, and not on threads.

    Raises:
        ArithmeticError: The count failed a check of its own, or a checkpoint's records add up to a
            total that cannot be right.

    Safe to call from several threads at once, and after ``fork``.

    >>> count(8)
    92
    >>> count(8, unique=True)
    12
    >>> count(13, torus=True)
    4524
    >>> count(4, columns=6)
    46
    """
    if isinstance(queens, str):
        raise InputTypeError("queens must be an integer; `counts_by_queens` takes every number")
    problem = make_problem(
        n,
        method=method,
        torus=torus,
        unique=unique,
        symmetry=symmetry,
        queens=queens,
        columns=columns,
    )
    total: int = count_problem(problem, Options(workers, memory, progress, checkpoint, executor))
    return total


def counts_by_queens(
    n: Board,
    *,
    torus: bool = False,
    columns: int | None = None,
    method: methods.Name = "auto",
    workers: int | None = None,
    memory: int | str | None = None,
    progress: bool | Callback = False,
    checkpoint: str | os.PathLike[str] | None = None,
    executor: Executor | None = None,
) -> list[int]:
    """Count the placements of each number of queens, from 0 to the board's shorter side.

    Item k is ``count(n, queens=k)``, so a puzzle's own queens are among the k. All the items
    together take little longer than the slowest would alone. The options are those of `count`.

    >>> counts_by_queens(5)
    [1, 25, 140, 204, 82, 10]
    """
    problem = make_problem(n, method=method, torus=torus, columns=columns, all_queens=True)
    options = Options(workers, memory, progress, checkpoint, executor)
    counts: list[int] = count_problem(problem, options)
    return counts


def count_problem(problem: Problem, options: Options) -> Any:
    """The count, or the list of one for each number of queens."""
    if options.checkpoint is None:
        _, scheme = select(problem, options)
        return scheme.total(run(scheme, options))
    from nqueens.jobs.finish import finish  # It takes longer to load than a small count takes.
    from nqueens.jobs.job import Job

    return finish(Job.of(problem), options).trusted_total()
