"""Subtotals by prefix: how many solutions start with each placement of the first rows."""

import math
import time
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial, reduce
from typing import Any, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nqcore.backtrack import Prefixes, completions
from nqcore.base import Signal
from nqueens.base import machine
from nqueens.base.arguments import brief, flag, integer
from nqueens.base.limits import MOST_COUNTED_SIDE, MOST_PUZZLE_SIDE, MOST_TORUS_SIDE
from nqueens.base.theory import has_torus_solution
from nqueens.base.threads import call, map_in_order
from nqueens.boards.arrays import integers
from nqueens.boards.problem import make_problem
from nqueens.boards.puzzle import Puzzle
from nqueens.boards.squares import Columns, column_type, stacked
from nqueens.counting.count import count_problem
from nqueens.errors import InputError
from nqueens.runner.progress import Callback, reporter
from nqueens.runner.run import Options
from nqueens.runner.scheme import Shard

#: Prefixes that leave up to so many rows open are backtracked in batches. With more, each repays
#: the start of a faster method.
MOST_BATCHED_ROWS = 15
#: Every so many queens of a prefix attack enough squares to allow one more open row in a batch.
QUEENS_FOR_A_ROW = 3
#: A prefix that leaves so many rows of a torus open, and at least twice as many as it fills, takes
#: longer to backtrack than to compare with the others.
LEAST_COMPARED_ROWS = 14

#: Batches grow until one takes so many seconds.
_BATCH_SECONDS = 0.5
#: A batch is cut into about so many tasks for the threads.
_TASKS = 256
#: One prefix with so many open rows outweighs the start of a task.
_TASK_ROWS = 13
#: That many prefixes always do.
_MOST_FOR_A_START = 4096
#: Each more open row makes a count about so many times longer.
_GROWTH = 4
#: The prefixes that are listed at once.
_CHUNK = 1 << 20
#: The prefixes that stand for each row, in an estimate of how many there are.
_SAMPLE = 1024
#: A prefix's bytes beside its columns: its count, and two copies of that.
_COUNT_BYTES = 24
#: Progress has this many steps for each prefix, unless all of them are backtracked.
_STEPS = 1000
#: So many prefixes are searched for likenesses at once, between chances for Ctrl-C.
_COMPARED = 1 << 16
#: The counts of so many unlike prefixes are remembered, in about 100 MB.
_REMEMBERED = 1 << 19
#: As many counts below this as memory can hold have a sum that fits in 64 bits.
_SMALL_COUNT = 1 << 26

#: The counts of some prefixes, in order, in parts that each take a moment or hold one prefix.
Parts = Iterator[NDArray[Any]]


class _Board(NamedTuple):
    """The board whose prefixes are counted, and the threads that count them."""

    n: int
    torus: bool
    workers: int


def prefix_counts(
    n: SupportsIndex,
    prefixes: ArrayLike | None = None,
    *,
    rows: int | None = None,
    torus: bool = False,
    workers: int | None = None,
    progress: bool | Callback = False,
) -> tuple[Columns, NDArray[Any]]:
    """Placements of the first rows, and how many solutions of the n x n board start with each.

    Returns ``(prefixes, counts)``. The counts are ``int64``, or ``object``, with Python integers,
    if their sum would not fit.

    Args:
        n: The side of the board.
        prefixes: A 2-D array of your own prefixes, a row of columns for each, from 0. A prefix
            whose queens attack each other counts 0.
        rows: Instead, take every non-attacking placement of so many rows, in dictionary order.
        torus, workers: As in `count`.
        progress: Show a bar, or call this with the steps done and the steps in all.

    >>> prefixes, counts = prefix_counts(4, rows=2)
    >>> prefixes.tolist(), counts.tolist()
    ([[0, 2], [0, 3], [1, 3], [2, 0], [3, 0], [3, 1]], [0, 0, 1, 1, 0, 0])
    >>> prefix_counts(8, [[0, 4], [3, 1], [3, 4]])[1].tolist()
    [1, 6, 0]
    """
    n = integer("n", n, most=MOST_PUZZLE_SIDE)
    torus = flag("torus", torus)
    workers = machine.worker_count(workers)
    if (prefixes is None) == (rows is None):
        raise InputError("give either rows= or your own prefixes, and not both")
    with reporter(progress) as report:
        if prefixes is None:
            taken, parts = shard_of_table(n, rows, torus, workers, report, Shard())
        else:
            taken = _checked(prefixes, n)
            parts = _counts(_Board(n, torus, workers), taken, report)
        counts = np.concatenate([np.zeros(0, np.int64), *parts])
    if counts.sum() < 2**63:
        counts = counts.astype(np.int64)
    return taken, counts


def shard_of_table(
    n: int, rows: int | None, torus: bool, workers: int | None, report: Callback, shard: Shard
) -> tuple[Columns, Parts]:
    """A shard's prefixes in dictionary order, and their counts, in parts as they are found.

    Mirroring the board reverses that order, so the second half repeats the first. A shard has every
    so-many-th prefix of the first half, and their mirror images.
    """
    n = integer("n", n)
    board = _Board(n, torus, machine.worker_count(workers))
    every = all_prefixes(n, integer("rows", rows, most=n), torus)
    first = shard.number - 1
    left = every[first : (len(every) + 1) // 2 : shard.parts]
    right = every[::-1][first : len(every) // 2 : shard.parts][::-1]

    def parts() -> Parts:
        found = [np.zeros(0, np.int64)]
        for part in _counts(board, left, report):
            found.append(part)
            yield part
        yield np.concatenate(found)[: len(right)][::-1]

    taken = every if shard.parts == 1 else np.concatenate([left, right])
    return taken, parts()


def all_prefixes(n: int, rows: int, torus: bool) -> Columns:
    """Every non-attacking placement of the first rows, in dictionary order."""
    integer("n", n, most=MOST_COUNTED_SIDE)
    if not rows:
        return np.empty((1, 0), column_type(n))
    # The kernel lists a byte for each column, and the result has two.
    prefix_bytes = 3 * rows + _COUNT_BYTES
    if not machine.has_memory(n**rows * prefix_bytes):
        need = int(_expected_prefixes(n, rows, torus) * prefix_bytes)
        machine.require_memory(need, "these prefixes", "; ask for fewer rows")

    walk = Prefixes([(1 << n) - 1] * n, torus, rows)
    chunks: list[NDArray[np.uint8]] = []
    while True:
        chunk = call(partial(walk.take, min(n**rows, _CHUNK)))
        if not len(chunk):
            return stacked(chunks, rows, n)
        chunks.append(chunk)


def _expected_prefixes(n: int, rows: int, torus: bool) -> float:
    """Estimate their number, from how a random sample of them grows with each row."""
    rng = np.random.default_rng(0)
    sample = np.empty((1, 0), np.int64)
    total = 1.0
    for row in range(rows):
        columns_apart = np.abs(sample[..., None] - np.arange(n))
        rows_apart = np.arange(row, 0, -1)[:, None]
        attacked = (columns_apart == 0) | (columns_apart == rows_apart)
        if torus:
            attacked |= columns_apart == n - rows_apart
        parents, columns = np.nonzero(~attacked.any(axis=1))
        total *= len(parents) / max(len(sample), 1)
        sample = rng.permutation(np.column_stack([sample[parents], columns]))[:_SAMPLE]
    return total


def _checked(prefixes: ArrayLike, n: int) -> Columns:
    array = integers("prefixes", prefixes)
    if array.shape == (0,):
        array = array.reshape(0, 0)
    if array.ndim != 2:
        raise InputError(
            f"prefixes must be a 2-D array, with a row for each, not {brief(prefixes)}; "
            "to take every prefix of k rows, write rows=k"
        )
    rows = array.shape[1]
    if rows > n:
        raise InputError(f"a prefix has {rows} rows, but the board has only {n}")
    prefix_bytes = rows * column_type(n).itemsize + _COUNT_BYTES
    machine.require_memory(len(array) * prefix_bytes, "these prefixes")
    if array.size and (array.min() < 0 or array.max() >= n):
        place = int(((array < 0) | (array >= n)).any(axis=1).argmax())
        raise InputError(
            f"prefix {place}, {brief(array[place].tolist())}, is off a board of {n} columns "
            "counted from 0"
        )
    return np.array(array, column_type(n), order="C")


def _counts(board: _Board, prefixes: Columns, report: Callback) -> Parts:
    """Choose how to count them."""
    if not len(prefixes) or (board.torus and not has_torus_solution(board.n)):
        return iter([np.zeros(len(prefixes), np.int64)])
    rows = prefixes.shape[1]
    open_rows = board.n - rows
    fits_a_word = 0 < board.n <= MOST_COUNTED_SIDE
    if not fits_a_word or open_rows > MOST_BATCHED_ROWS + rows // QUEENS_FOR_A_ROW:
        return _once_if_alike(_one_by_one, board, prefixes, report)
    if board.torus and open_rows >= max(LEAST_COMPARED_ROWS, 2 * rows):
        return _once_if_alike(_in_batches, board, prefixes, report)
    return _in_batches(board, prefixes, report)


def first_alike(prefixes: Columns, n: int, torus: bool) -> list[tuple[int, ...]]:
    """For each prefix, the first of those that the board's symmetries give the same count.

    Any board has a mirror. A torus can also be shifted, and so turned upside down about a prefix.

    >>> first_alike(np.array([[6, 2, 5], [1, 4, 0]]), 7, torus=False)
    [(0, 4, 1), (1, 4, 0)]
    >>> first_alike(np.array([[6, 2, 5], [1, 4, 0]]), 7, torus=True)
    [(0, 3, 6), (0, 3, 6)]
    """
    images = [prefixes, n - 1 - prefixes]
    if torus:
        images += [image[:, ::-1] for image in images]
        images = [(image - image[:, :1]) % max(n, 1) for image in images]
    firsts = list(map(tuple, reduce(_earlier, images).tolist()))
    if torus and prefixes.shape[1] == 2:
        least = {slope: _least_slope(slope, n) for _, slope in set(firsts)}
        return [(0, least[slope]) for _, slope in firsts]
    return firsts


def _earlier(some: Columns, others: Columns) -> Columns:
    """Of each two prefixes, the one that comes first in dictionary order."""
    if not some.size:
        return some
    first_difference = (some != others).argmax(axis=1, keepdims=True)
    is_earlier = np.take_along_axis(some < others, first_difference, axis=1)
    return np.where(is_earlier, some, others)


def _least_slope(slope: int, n: int) -> int:
    """The least s for which the torus's prefix (0, s) has the same count as (0, slope).

    Solutions stay solutions under a reflection, under the map from (row, column) to (row + column,
    row - column), and when both coordinates are multiplied by a number prime to n. The first two
    change the step from one queen to the other, and the last may bring it back to one row down.
    For n = 13, the step (1, 2) becomes (3, -1), and 9 times that is (1, 4). So 4 is like 2.
    """
    steps = [(1, slope), (slope, 1), (1 + slope, 1 - slope), (1 - slope, 1 + slope)]
    slopes = [across * pow(down, -1, n) % n for down, across in steps if math.gcd(down, n) == 1]
    return min(min(each, n - each) for each in slopes)


def _once_if_alike(
    count: Callable[[_Board, Columns, Callback], Parts],
    board: _Board,
    prefixes: Columns,
    report: Callback,
) -> Parts:
    """Give ``count`` only one of each set of prefixes that are alike."""
    found: dict[tuple[int, ...], int] = {}
    for start in range(0, len(prefixes), _COMPARED):
        if len(found) > _REMEMBERED:
            found.clear()
        chunk = prefixes[start : start + _COMPARED]
        report_chunk = _part_of(report, range(start, start + len(chunk)), len(prefixes))
        waiting = deque(first_alike(chunk, board.n, board.torus))
        unknown = [prefix for prefix in dict.fromkeys(waiting) if prefix not in found]
        yield from _take_known(waiting, found)
        if unknown:
            in_order = iter(unknown)
            for part in count(board, np.array(unknown, prefixes.dtype), report_chunk):
                for subtotal in part.tolist():
                    found[next(in_order)] = subtotal
                yield from _take_known(waiting, found)
        report_chunk(1, 1)


def _take_known(waiting: deque[tuple[int, ...]], found: dict[tuple[int, ...], int]) -> Parts:
    """Take prefixes off the front of the queue while their counts are known, and yield those."""
    counts = []
    while waiting and waiting[0] in found:
        counts.append(found[waiting.popleft()])
    if counts:
        yield np.array(counts, np.int64 if max(counts) < _SMALL_COUNT else object)


def _part_of(report: Callback, places: range, prefixes: int) -> Callback:
    """A callback for the work on some of the prefixes, which reports progress on them all."""

    def report_part(done: int, total: int) -> None:
        report(_STEPS * places.start + _STEPS * len(places) * done // total, _STEPS * prefixes)

    return report_part


def _one_by_one(board: _Board, prefixes: Columns, report: Callback) -> Parts:
    """Count each prefix by the fastest method for it."""
    for place, prefix in enumerate(prefixes.tolist()):
        report_prefix = _part_of(report, range(place, place + 1), len(prefixes))
        options = Options(board.workers, progress=report_prefix)
        if board.torus and len(prefix) == 1 and board.n <= MOST_TORUS_SIDE:
            # Shifts make every first queen alike, and a blank torus has much faster methods.
            subtotal = count_problem(make_problem(board.n, torus=True), options) // board.n
        else:
            puzzle = Puzzle(board.n, placed=list(enumerate(prefix)))
            subtotal = count_problem(make_problem(puzzle, torus=board.torus), options)
        report_prefix(1, 1)
        yield np.array([subtotal], object)


def _in_batches(board: _Board, prefixes: Columns, report: Callback) -> Parts:
    """Backtrack them all, with many prefixes in each call of the kernel."""
    isa = machine.instruction_set()
    open_rows = board.n - prefixes.shape[1]
    least_task = min(_GROWTH ** max(_TASK_ROWS - open_rows, 0), _MOST_FOR_A_START)
    start = 0
    finished_tasks: list[int] = []  # Their sizes, in the batch from `start`. Any thread may append.

    def count(task: Columns, signal: Signal) -> NDArray[np.uint64]:
        counts = completions(board.n, board.torus, task.astype(np.uint8), isa, signal)
        finished_tasks.append(len(task))
        return counts

    def tick(_: object = None) -> None:
        report(start + sum(finished_tasks), len(prefixes))

    tick()
    batch_size = 4 * board.workers * least_task
    while start < len(prefixes):
        batch = prefixes[start : start + batch_size]
        task_size = max(batch_size // _TASKS, least_task)
        tasks = [batch[first : first + task_size] for first in range(0, len(batch), task_size)]
        began = time.monotonic()
        parts = map_in_order(count, tasks, board.workers, tick)
        if time.monotonic() - began < _BATCH_SECONDS:
            batch_size *= 4
        start += len(batch)
        finished_tasks.clear()
        tick()
        yield np.concatenate(parts).view(np.int64)
