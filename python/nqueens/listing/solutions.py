"""The public ``solutions`` and ``iter_solutions``."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Literal

import numpy as np

from nqcore.base import Signal
from nqueens.base import machine
from nqueens.base.arguments import clash, integer
from nqueens.base.limits import MOST_ARRAY_SIDE
from nqueens.base.theory import fitted_log10
from nqueens.base.threads import map_in_order
from nqueens.boards.ordering import in_order
from nqueens.boards.problem import make_problem
from nqueens.boards.puzzle import Puzzle
from nqueens.boards.squares import Columns, column_type, stacked
from nqueens.boards.symmetry import corner_images
from nqueens.listing.stream import Boards, Listing
from nqueens.runner.progress import Callback, reporter

if TYPE_CHECKING:
    from nqueens.boards.problem import Board

#: The count is past any memory long before this, and would soon be past a float.
_ROUGH_UP_TO = 64
#: From this side, a list repays the work of making most of its boards from the others.
_WORTH_HALVING = 11
_CLASSES_AT_ONCE = 1024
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
    batches = _page(Listing.of(problem, workers), start, limit, progress)
    return (batch.astype(column_type(problem.shape[1])) for batch in batches)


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
    listing = Listing.of(problem, workers)
    batches = _page(listing, start, limit, progress)
    n, width = integer("n", problem.n, most=MOST_ARRAY_SIDE), problem.shape[1]
    # The boards are held twice: as the kernels give them, and in the result.
    cell, purpose = 1 + column_type(width).itemsize, "these solutions"
    # The rough count says nothing of how few boards a late start leaves.
    if not (problem.puzzle or listing.is_walked) and 2 * start <= (rough := _rough_count(listing)):
        expected = min(rough - start, math.inf if limit is None else limit)
        machine.require_memory(int(expected) * n * cell, purpose, _ADVICE)
        is_whole = limit is None and not (start or problem.unique)
        if is_whole and n >= _WORTH_HALVING and not listing.is_barren:
            return _whole_torus(listing) if problem.torus else _whole_flat(listing)
    kept, size = list[Boards](), 0
    for batch in batches:
        kept.append(batch)
        before, size = size, size + batch.size * cell
        if size.bit_length() > before.bit_length():
            machine.require_memory(size, purpose, _ADVICE, about="more than")
    return stacked(kept, n, width)


def _rough_count(listing: Listing) -> float:
    """Near enough to refuse a list at once."""
    problem = listing.problem
    if not (n := min(problem.n, _ROUGH_UP_TO)) or listing.is_barren:
        return 0
    turns = 8 if problem.unique is True else 1
    shifts = n * n if problem.torus and problem.unique else 1
    return 10 ** fitted_log10(n, problem.torus) / (turns * shifts)


def _whole_flat(listing: Listing) -> Columns:
    """List the first half. The mirror takes it to the second half, and reverses its order."""
    n = listing.problem.n
    west = Puzzle(n, blocked=[(0, column) for column in range(n // 2, n)])
    middle = Puzzle(n, placed=[(0, n // 2)], blocked=[(1, column) for column in range(n // 2, n)])
    half = [batch for part in [west, middle][: 1 + n % 2] for batch in listing.batches(part)]
    ends = np.cumsum([0, *map(len, half)])
    whole = np.empty((2 * ends[-1], n), column_type(n))

    def copy(i: int, _: Signal) -> None:
        whole[ends[i] : ends[i + 1]] = half[i]
        # `take` moves whole rows, and so is far quicker than a reversed view.
        backwards = half[i].take(np.arange(len(half[i]))[::-1], axis=0)
        whole[len(whole) - ends[i + 1] : len(whole) - ends[i]] = n - 1 - backwards

    map_in_order(copy, range(len(half)), listing.workers)
    return whole


def _whole_torus(listing: Listing) -> Columns:
    """List the classes. Their images with a queen in the corner are shifted to each column."""
    n, classes = listing.problem.n, listing.problem._replace(unique=True)
    firsts = np.concatenate(list(listing._replace(problem=classes).batches()))
    # All of it is done in small pieces, between which Ctrl-C is heard.
    pieces = np.array_split(firsts, len(firsts) // _CLASSES_AT_ONCE + 1)
    corner = np.concatenate([corner_images(piece) for piece in pieces])
    by_step = [corner[corner[:, 1] == step] for step in range(n)]

    def starting_with(prefix: tuple[int, ...], _: Signal) -> Boards:
        first, second = prefix
        return in_order((by_step[(second - first) % n] + first) % n)

    return stacked(map_in_order(starting_with, list(np.ndindex(n, n)), listing.workers), n, n)


def _page(
    listing: Listing, start: int, limit: int | None, progress: bool | Callback
) -> Iterator[Boards]:
    """Check the options at once, and list the boards as they are asked for."""
    start, limit = integer("start", start), None if limit is None else integer("limit", limit)
    problem = listing.problem
    if start and (problem.unique or listing.is_walked):
        options = ["unique"] if problem.unique else problem.restrictions
        option = next(name for name in options if name != "a puzzle")
        raise clash("start", option, "only full square boards are counted by their first rows")
    is_skipping = start and not listing.is_barren
    return _cut(_from(listing, start, progress) if is_skipping else listing.batches(), 0, limit)


def _from(listing: Listing, start: int, progress: bool | Callback) -> Iterator[Boards]:
    from nqueens.listing.places import Cursor  # A plain list need not wait for it to load.

    with reporter(progress) as report:
        report(0, start)
        cursor = Cursor(listing, lambda passed: report(passed, start))
        cursor.approach(start)
        batches = (batch for part in cursor for batch in listing.batches(part))
        passed, first = cursor.passed, []
        for batch in batches:
            if passed + len(batch) > start:
                first.append(batch[start - passed :])
                break
            passed += len(batch)
            report(passed, start)
        report(start, start)
    yield from first
    yield from batches


def _cut(batches: Iterable[Boards], skip: int, limit: int | None) -> Iterator[Boards]:
    for batch in batches if limit != 0 else ():
        rest, skip = batch[skip:][:limit], max(skip - len(batch), 0)
        if len(rest):
            yield rest
        if limit is not None and not (limit := limit - len(rest)):
            return
