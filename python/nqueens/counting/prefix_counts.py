"""Subtotals by prefix: how many solutions start with each placement of the first rows."""

import time
from collections.abc import Iterator
from functools import partial
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nqcore.backtrack import Prefixes, completions
from nqcore.base import Signal
from nqueens.base import machine
from nqueens.base.arguments import brief, flag, integer
from nqueens.base.limits import MOST_COUNTED_SIDE, MOST_PUZZLE_SIDE
from nqueens.base.theory import has_torus_solution
from nqueens.base.threads import call, map_in_order
from nqueens.boards.problem import make_problem
from nqueens.boards.puzzle import Puzzle
from nqueens.boards.squares import Columns, column_type, integers, stacked
from nqueens.counting.count import count_problem
from nqueens.errors import InputError
from nqueens.runner.progress import Callback, reporter
from nqueens.runner.run import Options
from nqueens.runner.scheme import Shard

#: Prefixes that leave up to so many rows open are all backtracked in one batch. With more, each
#: repays the start of a faster method. Every so many queens of a prefix attack enough squares to
#: allow one more open row.
MOST_BATCHED_ROWS, QUEENS_FOR_A_ROW = 15, 3
#: Batches grow until one takes so many seconds. Each is cut into about so many tasks for threads.
_BATCH_SECONDS, _TASKS = 0.5, 256
#: The prefixes that are listed at once, and those that stand for each row in a forecast.
_CHUNK, _SAMPLE = 1 << 20, 1024
#: Progress has this many steps for each prefix that is counted by itself.
_STEPS = 1000
#: So many such prefixes are searched for likenesses at once, between chances for Ctrl-C.
_COMPARED = 1 << 16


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
    n, torus = integer("n", n, most=MOST_PUZZLE_SIDE), flag("torus", torus)
    workers = machine.worker_count(workers)
    if (prefixes is None) == (rows is None):
        raise InputError("give either rows= or your own prefixes, and not both")
    with reporter(progress) as report:
        if prefixes is None:
            taken, parts = shard_of_table(n, rows, torus, workers, report, Shard())
        else:
            taken = _checked(prefixes, n)
            parts = _counts(n, taken, torus, workers, report)
        counts = np.concatenate([np.zeros(0, np.int64), *parts])
    return taken, counts.astype(np.int64) if counts.sum() < 2**63 else counts


def shard_of_table(
    n: int, rows: int | None, torus: bool, workers: int | None, report: Callback, shard: Shard
) -> tuple[Columns, Iterator[NDArray[Any]]]:
    """A shard's prefixes in dictionary order, and their counts, in parts as they are found.

    Mirroring the board reverses that order, so the second half repeats the first. A shard has every
    so-many-th prefix of the first half, and their mirror images.
    """
    n, workers = integer("n", n), machine.worker_count(workers)
    every = all_prefixes(n, integer("rows", rows, most=n), torus)
    first, step = shard.number - 1, shard.parts
    left = every[first : (len(every) + 1) // 2 : step]
    right = every[::-1][first : len(every) // 2 : step][::-1]

    def parts() -> Iterator[NDArray[Any]]:
        found = [np.zeros(0, np.int64)]
        for part in _counts(n, left, torus, workers, report):
            found.append(part)
            yield part
        yield np.concatenate(found)[: len(right)][::-1]

    return every if step == 1 else np.concatenate([left, right]), parts()


def all_prefixes(n: int, rows: int, torus: bool) -> Columns:
    """Every non-attacking placement of the first rows, in dictionary order."""
    integer("n", n, most=MOST_COUNTED_SIDE)
    if not rows:
        return np.empty((1, 0), column_type(n))
    if not machine.has_memory(n**rows * (size := 3 * rows + 24)):
        expected = _expected_prefixes(n, rows, torus)
        machine.require_memory(int(expected * size), "these prefixes", "; ask for fewer rows")
    walk, chunks = Prefixes([(1 << n) - 1] * n, torus, rows), []
    while len(chunk := call(partial(walk.take, min(n**rows, _CHUNK)))):
        chunks.append(chunk)
    return stacked(chunks, rows, n)


def _expected_prefixes(n: int, rows: int, torus: bool) -> float:
    """Estimate their number, from how a random sample of them grows with each row."""
    sample, total, rng = np.empty((1, 0), np.int64), 1.0, np.random.default_rng(0)
    for row in range(rows):
        apart = np.abs(sample[..., None] - np.arange(n))
        above = np.arange(row, 0, -1)[:, None]
        attacked = (apart == 0) | (apart == above) | (torus & (apart == n - above))
        parents, columns = np.nonzero(~attacked.any(axis=1))
        total *= len(parents) / max(len(sample), 1)
        sample = rng.permutation(np.column_stack([sample[parents], columns]))[:_SAMPLE]
    return total


def _checked(prefixes: ArrayLike, n: int) -> Columns:
    array = integers("prefixes", prefixes)
    array = array.reshape(0, 0) if array.shape == (0,) else array
    if array.ndim != 2:
        raise InputError(
            f"prefixes must be a 2-D array, with a row for each, not {brief(prefixes)}; "
            "to take every prefix of k rows, write rows=k"
        )
    if array.shape[1] > n:
        raise InputError(f"a prefix has {array.shape[1]} rows, but the board has only {n}")
    machine.require_memory(
        len(array) * (array.shape[1] * column_type(n).itemsize + 24), "these prefixes"
    )
    if array.size and not 0 <= array.min() <= array.max() < n:
        place = int(((array < 0) | (array >= n)).any(axis=1).argmax())
        raise InputError(
            f"prefix {place}, {brief(array[place].tolist())}, is off a board of {n} columns "
            "counted from 0"
        )
    return np.array(array, column_type(n), order="C")


def _counts(
    n: int, prefixes: Columns, torus: bool, workers: int, report: Callback
) -> Iterator[NDArray[Any]]:
    """Their counts in order, in parts that each take a moment or hold one prefix."""
    rows = prefixes.shape[1]
    if not len(prefixes) or (torus and not has_torus_solution(n)):
        return iter([np.zeros(len(prefixes), np.int64)])
    if 0 < n <= MOST_COUNTED_SIDE and n - rows <= MOST_BATCHED_ROWS + rows // QUEENS_FOR_A_ROW:
        return _in_batches(n, prefixes, torus, workers, report)
    return _one_by_one(n, prefixes, torus, workers, report)


def _in_batches(
    n: int, prefixes: NDArray[Any], torus: bool, workers: int, report: Callback
) -> Iterator[NDArray[np.int64]]:
    # A task has enough small prefixes to outweigh its start.
    least = min(4 ** max(13 - (n - prefixes.shape[1]), 0), 4096)
    done, isa = list[int](), machine.instruction_set()

    def count(task: Columns, signal: Signal) -> NDArray[np.uint64]:
        counts = completions(n, torus, task.astype(np.uint8), isa, signal)
        done.append(len(task))
        return counts

    def tick(_: object = None) -> None:
        report(sum(done), len(prefixes))

    tick()
    rest, length = prefixes, 4 * workers * least
    while len(rest):
        batch, rest, size = rest[:length], rest[length:], max(length // _TASKS, least)
        tasks = [batch[start : start + size] for start in range(0, len(batch), size)]
        began = time.monotonic()
        parts = map_in_order(count, tasks, workers, tick)
        length *= 4 if time.monotonic() - began < _BATCH_SECONDS else 1
        done[:] = [sum(done)]
        tick()
        yield np.concatenate(parts).view(np.int64)


def first_alike(prefixes: Columns, n: int, torus: bool) -> list[tuple[int, ...]]:
    """For each prefix, the first of those that a mirror, or a shift of the torus, makes of it."""
    images = (prefixes, n - 1 - prefixes)
    moved = [(image - image[:, :1]) % max(n, 1) if torus else image for image in images]
    return list(map(min, *(map(tuple, image.tolist()) for image in moved)))


def _one_by_one(
    n: int, prefixes: Columns, torus: bool, workers: int, report: Callback
) -> Iterator[NDArray[Any]]:
    """Count one of each set of prefixes that are alike."""
    found: dict[tuple[int, ...], int] = {}

    def report_part(place: int, done: int, total: int) -> None:
        report(place * _STEPS + _STEPS * done // total, len(prefixes) * _STEPS)

    for start in range(0, len(prefixes), _COMPARED):
        firsts = first_alike(prefixes[start : start + _COMPARED], n, torus)
        for place, prefix in enumerate(firsts, start):
            if prefix not in found:
                problem = make_problem(Puzzle(n, placed=list(enumerate(prefix))), torus=torus)
                options = Options(workers, progress=partial(report_part, place))
                found[prefix] = count_problem(problem, options)
            report_part(place, 1, 1)
            yield np.array([found[prefix]], object)
