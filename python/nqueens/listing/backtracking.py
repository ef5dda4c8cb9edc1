"""List boards by backtracking, row by row.

The prefixes are taken in order, a round at a time, and a round is cut into tasks for the threads.
Each round ends before its boards are yielded, so no thread outlives a stream that is dropped.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from nqcore.backtrack import Lister, Prefixes
from nqcore.base import Signal
from nqueens.base import machine
from nqueens.base.threads import call, map_in_order
from nqueens.boards.problem import Problem
from nqueens.listing.batches import Boards
from nqueens.listing.classes import first_of_class

#: Prefixes in one task. It starts small for a prompt first batch, and the cap bounds memory.
_FIRST_TASK = 16
_LONGEST_TASK = 512
#: Each worker has so many tasks in a round, at first and at most. With more, less time is lost
#: at the end of the round, where workers wait for each other.
_FIRST_ROUND = 4
_LONGEST_ROUND = 64
#: The rows that a prefix leaves open. On the torus the search dies out sooner. The kernel's word
#: for a board has room for twelve, in the longest task.
_FLAT_OPEN_ROWS = 10
_TORUS_OPEN_ROWS = 12


def row_masks(n: int, *first_rows: int) -> list[int]:
    """Each row's mask of allowed columns: these for the first rows, and any for the others."""
    any_column = (1 << n) - 1
    return [*first_rows] + [any_column] * (n - len(first_rows))


def by_backtracking(problem: Problem, allowed: list[int], workers: int) -> Iterator[Boards]:
    """The boards whose queens keep to each row's mask of ``allowed`` columns."""
    isa = machine.instruction_set()

    def complete(prefixes: NDArray[np.uint8], signal: Signal) -> Boards:
        batch = Lister(allowed, problem.torus, isa).complete(prefixes, signal)
        return first_of_class(batch, problem, signal)

    open_rows = _TORUS_OPEN_ROWS if problem.torus else _FLAT_OPEN_ROWS
    all_prefixes = Prefixes(allowed, problem.torus, max(problem.n - open_rows, 0))
    task_size = _FIRST_TASK
    tasks_each = _FIRST_ROUND
    while True:
        prefixes = call(partial(all_prefixes.take, task_size * tasks_each * workers))
        if not len(prefixes):
            return
        tasks = [prefixes[i : i + task_size] for i in range(0, len(prefixes), task_size)]
        yield from filter(len, map_in_order(complete, tasks, workers))
        task_size = min(4 * task_size, _LONGEST_TASK)
        tasks_each = min(2 * tasks_each, _LONGEST_ROUND)
