"""Grade another solver's whole output: invalid boards, duplicates and missing solutions."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np

from nqcore.boards import least_images
from nqueens.base.formulas import has_torus_solution
from nqueens.base.threads import call
from nqueens.boards.checking import chunks, is_solution
from nqueens.boards.ordering import sort_keys
from nqueens.boards.problem import make_problem
from nqueens.boards.puzzle import queens_of
from nqueens.boards.squares import Integers
from nqueens.counting.count import count
from nqueens.enumeration import iter_solutions
from nqueens.errors import InputError
from nqueens.formats.reading.found import Found, Lists, usual_size
from nqueens.judging.plausibility import published_count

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


def full_boards(found: Found, n: int) -> tuple[Integers, Integers]:
    """The places of the boards with n queens and side n, and their columns; -1 for an empty row."""
    if isinstance(found, Lists):
        fits = found.sizes() == n
        columns = found.columns[np.repeat(fits, found.sizes())]
        return np.flatnonzero(fits), columns.reshape(int(fits.sum()), n)
    places = np.flatnonzero([each.n == len(queens_of(each)) == n for each in found.puzzles])
    batch = np.full((len(places), n), -1, np.int64)
    for row, place in zip(batch, places.tolist(), strict=True):
        queens = queens_of(found.puzzles[place])
        row[queens[:, 0]] = queens[:, 1]
    return places, batch


def by_size(found: Found, n: int | None) -> list[tuple[int, Integers]]:
    """Each side to grade, and the places of its boards.

    A list that was cut short seldom has a queen in every column. So unless two sizes have such a
    board, the file has one size, and a board of any other is a faulty one.
    """
    sizes = found.sizes()
    if n is None and 1 < len(sides := np.unique(sizes).tolist()) <= _MOST_SIZES:
        boards = (np.sort(full_boards(found, side)[1]) for side in sides)
        if sum((each == np.arange(each.shape[1])).all(axis=1).any() for each in boards) > 1:
            return [(side, np.flatnonzero(sizes == side)) for side in sides]
    return [(usual_size(sizes) if n is None else n, np.arange(len(found)))]


def grade(found: Found, n: int, graded: Integers, torus: bool, unique: bool | str) -> Grades:
    """Grade the boards at some places, which include all those of side n.

    With ``unique``, a board stands for its class, whichever member it is.
    """
    places, boards = full_boards(found, n)
    valid = is_solution(boards, torus=torus)
    places, boards = places[valid], boards[valid]
    invalid = np.setdiff1d(graded, places, assume_unique=True)
    if not len(boards):
        return Grades(invalid, np.empty((0, 2), np.int64), boards)
    for rows in chunks(boards) if unique else ():
        call(partial(least_images, boards[rows], 1 if unique == "shifts" else 8, torus))
    _, first, group = np.unique(sort_keys(boards), return_index=True, return_inverse=True)
    pairs = np.column_stack([places, places[first[group]]])
    return Grades(invalid, pairs[pairs[:, 0] != pairs[:, 1]], boards[first])


def find_missing(distinct: Integers, torus: bool, unique: Any) -> Missing:
    """Compare distinct solutions, or the first boards of classes, with all that there are."""
    n = distinct.shape[1]
    if (known := published_count(make_problem(n, torus=torus, unique=unique))) and known[2]:
        total = known[0]
    elif n <= _MOST_COUNTED or (torus and not has_torus_solution(n)):
        total = count(n, torus=torus, unique=unique)
    else:
        what = "classes" if unique else "solutions"
        raise InputError(f"--all needs the number of {what}, which is not known for n = {n}")
    examples: list[list[int]] = []
    if total > len(distinct):
        keys = sort_keys(distinct)
        for batch in iter_solutions(n, torus=torus, unique=unique, limit=len(distinct) + EXAMPLES):
            wanted = sort_keys(batch)
            held = np.searchsorted(keys, wanted, "right") > np.searchsorted(keys, wanted, "left")
            examples += batch[~held][:EXAMPLES].tolist()
            if len(examples) >= EXAMPLES:
                break
    return Missing(total, total - len(distinct), examples[:EXAMPLES])
