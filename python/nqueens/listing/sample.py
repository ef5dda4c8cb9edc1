"""Draw solutions exactly uniformly: draw places in the list, and find the boards there."""

from __future__ import annotations

import random
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from nqueens.base import machine
from nqueens.base.arguments import integer, seed_of
from nqueens.boards.problem import make_problem
from nqueens.boards.squares import Columns, column_type
from nqueens.errors import NoSolutionError
from nqueens.listing.places import Cursor
from nqueens.listing.stream import Boards, Listing
from nqueens.runner.progress import Callback, reporter

if TYPE_CHECKING:
    from typing import Any

    from numpy.typing import NDArray

    from nqueens.boards.problem import Board

#: Draws that are made, sorted and looked up together. This bounds the wait for Ctrl-C.
_CHUNK = 1 << 20
#: A part is listed, and not split, if it has at most so many boards for each one that is drawn.
_WORTH_LISTING = 1 << 16


def sample(
    n: Board,
    size: int,
    *,
    seed: int | None = None,
    torus: bool = False,
    workers: int | None = None,
    progress: bool | Callback = False,
) -> Columns:
    """Random solutions, a row each. Every solution is exactly as likely, and may come twice.

    It has to count the board, several times over. A board with no solution is an error.

    Args:
        n, torus, workers: As in `solutions`.
        size: How many to draw.
        seed: The same seed gives the same boards, on any CPU and with any number of workers.
        progress: Show a bar, or call this with the boards found and ``size``.

    >>> sample(6, 3, seed=1).tolist()
    [[4, 2, 0, 5, 3, 1], [1, 3, 5, 0, 2, 4], [2, 5, 1, 4, 0, 3]]
    """
    listing = Listing.of(problem := make_problem(n, torus=torus), workers)
    n, size, rng = problem.n, integer("size", size), random.Random(seed_of(seed))
    machine.require_memory(size * (n * column_type(n).itemsize + 1), "this sample")
    boards = np.empty((size, n), column_type(n))
    if not size:
        return boards
    with reporter(progress) as report:
        found = 0
        cursor = Cursor(listing, lambda _: report(found, size))
        if not (total := cursor.sizes.of(cursor.whole)):
            raise NoSolutionError("this board has no solution to draw")
        # A blank board's list is the shifts, or the mirror images, of its first stretch.
        copies = 1 if problem.puzzle or n < 2 else n if problem.torus else 2
        for start in range(0, size, _CHUNK):
            drawn = boards[start : start + _CHUNK]
            numbers = [rng.randrange(total) for _ in drawn]
            whole = np.array(numbers, np.int64 if total < 2**63 else object)
            places, copy = whole // copies, (whole % copies).astype(drawn.dtype)[:, None]
            for rows, batch in _boards_at(places, cursor, listing):
                if problem.torus:
                    drawn[rows] = (batch + copy[rows]) % n
                else:
                    drawn[rows] = np.where(copy[rows], n - 1 - batch.astype(drawn.dtype), batch)
                found += len(rows)
                report(found, size)
    return boards


def _boards_at(
    places: NDArray[Any], cursor: Cursor, listing: Listing
) -> Iterator[tuple[NDArray[np.intp], Boards]]:
    """Some of the places' indices, and the boards at those places, until all are found."""
    cursor.rewind()
    order = np.argsort(places)
    places, first = places[order], 0
    for part in cursor:
        size = cursor.sizes.of(part)
        last = int(np.searchsorted(places, cursor.passed + size))
        if first < last and size > _WORTH_LISTING * (last - first):
            cursor.split(part)
            continue
        offset, batches = cursor.passed, listing.batches(part)
        while first < last:
            batch = next(batches)
            end = int(np.searchsorted(places, offset + len(batch)))
            yield order[first:end], batch[(places[first:end] - offset).astype(np.intp)]
            first, offset = end, offset + len(batch)
        if first == len(places):
            return
        cursor.passed += size
    raise ArithmeticError("the parts of the board have fewer solutions than the whole")
