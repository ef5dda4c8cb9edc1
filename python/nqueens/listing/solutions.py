"""The public ``solutions`` and ``iter_solutions``."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Literal

import numpy as np

from nqcore.base import Signal
from nqueens.base import machine
from nqueens.base.arguments import integer
from nqueens.base.limits import MOST_ARRAY_SIDE
from nqueens.base.threads import map_in_order
from nqueens.boards.problem import Problem, make_problem
from nqueens.boards.squares import Columns, column_type
from nqueens.listing.batches import LazyBatch
from nqueens.listing.pages import Page
from nqueens.listing.stream import Listing
from nqueens.runner.progress import Callback

if TYPE_CHECKING:
    from nqueens.boards.problem import Board

#: An array of so many entries repays the start of threads to fill it.
_WORTH_THREADS = 1 << 20
_PURPOSE = "these solutions"
_ADVICE = "; use iter_solutions or limit="


def iter_solutions(
    n: Board,
    *,
    torus: bool = False,
    unique: bool | Literal["shifts"] = False,
    symmetry: Literal["half-turn", "quarter-turn"] | None = None,
    queens: int | None = None,
    columns: int | None = None,
    start: int = 0,
    limit: int | None = None,
    workers: int | None = None,
    progress: bool | Callback = False,
) -> Iterator[Columns]:
    """The rows of `solutions`, as a stream of 2-D batches, in constant memory.

    >>> next(iter_solutions(20))[0, :6].tolist()
    [0, 2, 4, 1, 3, 12]
    """
    problem = make_problem(
        n, torus=torus, unique=unique, symmetry=symmetry, queens=queens, columns=columns
    )
    page = Page(Listing.of(problem, workers), start, limit)
    dtype = column_type(problem.shape[1])
    return (batch.make().astype(dtype) for batch in page.lazy_batches(progress))


def solutions(
    n: Board,
    *,
    torus: bool = False,
    unique: bool | Literal["shifts"] = False,
    symmetry: Literal["half-turn", "quarter-turn"] | None = None,
    queens: int | None = None,
    columns: int | None = None,
    start: int = 0,
    limit: int | None = None,
    workers: int | None = None,
    progress: bool | Callback = False,
) -> Columns:
    """Every solution of the n x n board or of a puzzle, a row each, in dictionary order.

    The type is ``int16``, or a wider one where the product of two columns needs it. With
    fewer queens than rows, an empty row is -1.

    Args:
        n: The side of the board, a `Puzzle`, or a list of columns with -1 for each row to fill.
        torus: Let the diagonals wrap around.
        unique: Keep only the first board of each class, as `count` defines them.
        symmetry: Only the flat boards that this turn leaves unchanged.
        queens: Place this many queens, with a puzzle's own, and not n.
        columns: List a blank rectangle of n rows and so many columns, as `count` does.
        start: Begin at this solution, counted from 0. The earlier ones are counted and not
            listed, which needs a queen in every row of a square board, and no symmetry option.
        limit: Stop after so many.
        workers: How many threads; by default, the CPUs that this process may use.
        progress: On the way to ``start``, show a bar, or call this with the solutions passed and
            ``start``.

    >>> solutions(4).tolist()
    [[1, 3, 0, 2], [2, 0, 3, 1]]
    >>> solutions(14, start=300_000, limit=1).tolist()
    [[10, 5, 2, 12, 1, 6, 13, 9, 4, 0, 8, 3, 11, 7]]
    >>> solutions(12, symmetry="half-turn").shape
    (80, 12)
    >>> solutions(3, queens=2, limit=2).tolist()
    [[-1, 0, 2], [-1, 2, 0]]
    """
    problem = make_problem(
        n, torus=torus, unique=unique, symmetry=symmetry, queens=queens, columns=columns
    )
    page = Page(Listing.of(problem, workers), start, limit)
    integer("n", problem.n, most=MOST_ARRAY_SIDE)
    _require_room(page)
    batches = _gathered(page.lazy_batches(progress, is_held=True), problem)
    return _as_array(batches, page.listing)


def _bytes_for(boards: int, problem: Problem) -> int:
    """The boards are held twice: as the kernels give them, at a byte a row, and in the result."""
    rows, columns = problem.shape
    return boards * rows * (1 + column_type(columns).itemsize)


def _require_room(page: Page) -> None:
    """Refuse at once a page that is known to be too long."""
    length = page.listing.rough_length()
    # A rough length says nothing of how few boards a late start leaves.
    if length is None or 2 * page.start > length:
        return
    boards = int(length - page.start)
    if page.limit is not None:
        boards = min(boards, page.limit)
    machine.require_memory(_bytes_for(boards, page.listing.problem), _PURPOSE, _ADVICE)


def _gathered(batches: Iterable[LazyBatch], problem: Problem) -> list[LazyBatch]:
    """All the batches. Each time that they pass a power of two, there must still be room."""
    kept = []
    board_bytes = _bytes_for(1, problem)
    size = 0
    next_check = 0
    for batch in batches:
        kept.append(batch)
        size += batch.size * board_bytes
        if size >= next_check:
            machine.require_memory(size, _PURPOSE, _ADVICE, about="more than")
            next_check = 1 << size.bit_length()
    return kept


def _as_array(batches: list[LazyBatch], listing: Listing) -> Columns:
    rows, columns = listing.problem.shape
    starts = [0, *itertools.accumulate(batch.size for batch in batches)]
    whole = np.empty((starts[-1], rows), column_type(columns))

    def fill(index: int, _: Signal | None = None) -> None:
        whole[starts[index] : starts[index + 1]] = batches[index].make()

    if whole.size >= _WORTH_THREADS:
        map_in_order(fill, range(len(batches)), listing.workers)
    else:
        for index in range(len(batches)):
            fill(index)
    return whole
