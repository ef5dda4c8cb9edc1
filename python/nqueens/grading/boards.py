"""Grade another solver's whole output: invalid boards, duplicates and missing solutions."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np

from nqcore.boards import least_images
from nqueens.base.theory import has_torus_solution
from nqueens.base.threads import call
from nqueens.boards.checking import chunks, is_solution
from nqueens.boards.ordering import sort_keys
from nqueens.boards.problem import Problem
from nqueens.boards.puzzle import forbids, queens_of
from nqueens.boards.squares import Integers
from nqueens.counting.count import count
from nqueens.errors import InputError
from nqueens.jobs.plausibility import published_count
from nqueens.listing.solutions import iter_solutions
from nqueens.reading.found import Found, usual_size

#: How many of each kind of fault are named.
EXAMPLES = 5
#: Grading a size takes a pass over the whole file, so there is a limit to their number.
_MOST_SIZES = 1000
#: Up to this side, a count of the torus's classes that is not published takes only seconds.
_MOST_COUNTED = 25


class Grades(NamedTuple):
    #: The places of the boards that are not solutions.
    invalid: Integers
    #: For each repeat of a solution, its place and that of the first copy.
    duplicates: Integers
    distinct: Integers


class Missing(NamedTuple):
    total: int
    missing: int
    examples: list[list[int]]


def full_boards(found: Found, n: int, queens: int | None = None) -> tuple[Integers, Integers]:
    """The places of the boards of n rows that could be solutions, and their columns.

    A picture must have its queens, n by default, on rows of their own and on allowed squares.
    """
    if not found.puzzles:
        fits = found.sizes == n
        columns = found.columns if fits.all() else found.columns[np.repeat(fits, found.sizes)]
        return np.flatnonzero(fits), columns.reshape(int(fits.sum()), n)
    counts = np.array([len(queens_of(each)) for each in found.puzzles])
    places = np.flatnonzero((found.sizes == n) & (counts == (n if queens is None else queens)))
    batch = np.full((len(places), n), -1, np.int64)
    for row, place in zip(batch, places.tolist(), strict=True):
        placed = queens_of(puzzle := found.puzzles[place])
        row[placed[:, 0]] = np.where(forbids(puzzle, placed), -1, placed[:, 1])
    return places, batch


def other_problem(found: Found, problem: Problem) -> str:
    """The options under which some lists, which fail the problem, would all be solutions."""
    if found.puzzles or not found.columns.size or np.ptp(found.sizes):
        return ""
    boards = found.columns.reshape(len(found), -1)
    width, queens = int(boards.max()) + 1, int(np.count_nonzero(boards[0] >= 0))
    is_wider = found.width is None and not problem.torus and problem.n < width < 2**20
    width = width if is_wider else problem.shape[1]
    has_fewer = problem.queens is None and queens < min(problem.n, width)
    queens = queens if has_fewer else problem.wanted[0]
    if problem.n != boards.shape[1] or not (is_wider or has_fewer):
        return ""
    if not is_solution(boards, torus=problem.torus, queens=queens, columns=width).all():
        return ""
    return " ".join([f"--columns {width}"] * is_wider + [f"--queens {queens}"] * has_fewer)


def by_size(found: Found, n: int | None) -> list[tuple[int, Integers]]:
    """Each side to grade, and the places of its boards.

    A list that was cut short seldom has a queen in every column. So unless two sizes have such a
    board, the file has one size, and a board of any other is a faulty one.
    """
    sizes = found.sizes
    if n is None and 1 < len(sides := np.unique(sizes).tolist()) <= _MOST_SIZES:
        boards = (np.sort(full_boards(found, side)[1]) for side in sides)
        if sum((each == np.arange(each.shape[1])).all(axis=1).any() for each in boards) > 1:
            return [(side, np.flatnonzero(sizes == side)) for side in sides]
    return [(usual_size(sizes) if n is None else n, np.arange(len(found)))]


def grade(found: Found, graded: Integers, problem: Problem) -> Grades:
    """Grade the boards at some places, which include all those of the problem's size.

    With ``unique``, a board stands for its class, whichever member it is.
    """
    torus, unique, (n, width) = problem.torus, problem.unique, problem.shape
    places, boards = full_boards(found, n, problem.wanted[0])
    valid = is_solution(boards, torus=torus, queens=problem.wanted[0], columns=width)
    places, boards = places[valid], boards[valid]
    invalid = np.setdiff1d(graded, places, assume_unique=True)
    if not len(boards):
        return Grades(invalid, np.empty((0, 2), np.int64), boards)
    for rows in chunks(boards) if unique else ():
        call(partial(least_images, boards[rows], 1 if unique == "shifts" else 8, torus))
    _, first, group = np.unique(_keys(boards, problem), return_index=True, return_inverse=True)
    pairs = np.column_stack([places, places[first[group]]])
    return Grades(invalid, pairs[pairs[:, 0] != pairs[:, 1]], boards[first])


def _keys(boards: Integers, problem: Problem) -> Any:
    return sort_keys(boards + 1 if problem.has_gaps else boards, problem.shape[1])


def find_missing(distinct: Integers, problem: Problem) -> Missing:
    """Compare distinct solutions, or the first boards of classes, with all that there are."""
    n, torus = problem.n, problem.torus
    options: Any = {
        name: getattr(problem, name) for name in ("torus", "unique", "queens", "columns")
    }
    if (known := published_count(problem)) and known[2]:
        total = known[0]
    elif n <= _MOST_COUNTED or problem.restrictions or (torus and not has_torus_solution(n)):
        total = count(n, **options)
    else:
        what = "classes" if problem.unique else "solutions"
        raise InputError(f"--all needs the number of {what}, which is not known for n = {n}")
    examples: list[list[int]] = []
    if total > len(distinct):
        keys = _keys(distinct, problem)
        for batch in iter_solutions(n, **options, limit=len(distinct) + EXAMPLES):
            wanted = _keys(batch.astype(np.int64), problem)
            held = np.searchsorted(keys, wanted, "right") > np.searchsorted(keys, wanted, "left")
            examples += batch[~held][:EXAMPLES].tolist()
            if len(examples) >= EXAMPLES:
                break
    return Missing(total, total - len(distinct), examples[:EXAMPLES])
