"""Grade another solver's whole output: invalid boards, duplicates and missing solutions."""

from typing import NamedTuple

import numpy as np

from nqueens import oeis
from nqueens.base.arguments import has_torus_solution
from nqueens.boards.checking import is_solution
from nqueens.boards.ordering import sort_keys
from nqueens.boards.squares import Integers
from nqueens.counting.count import count
from nqueens.formats.reading.found import Found, full_boards
from nqueens.solving.listing import iter_solutions

#: How many of each kind of fault are named.
EXAMPLES = 5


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


def grade(found: Found, n: int, torus: bool) -> Grades:
    places, boards = full_boards(found, n)
    valid = is_solution(boards, torus=torus)
    places, boards = places[valid], boards[valid]
    invalid = np.delete(np.arange(len(found)), places)
    if not len(boards):
        return Grades(invalid, np.empty((0, 2), np.int64), boards)
    _, first, group = np.unique(sort_keys(boards), return_index=True, return_inverse=True)
    pairs = np.column_stack([places, places[first[group]]])
    return Grades(invalid, pairs[pairs[:, 0] != pairs[:, 1]], boards[first])


def find_missing(distinct: Integers, torus: bool) -> Missing:
    """Compare distinct solutions with all that there are, by the published count."""
    n = distinct.shape[1]
    known = oeis.published("A051906" if torus else "A000170")
    if n > max(known) and (not torus or has_torus_solution(n)):
        raise ValueError(f"--all needs the number of solutions, which is not known for n = {n}")
    total = known[n] if n in known else count(n, torus=torus)
    examples: list[list[int]] = []
    if total > len(distinct):
        keys = sort_keys(distinct)
        for batch in iter_solutions(n, torus=torus, limit=len(distinct) + EXAMPLES):
            wanted = sort_keys(batch)
            held = np.searchsorted(keys, wanted, "right") > np.searchsorted(keys, wanted, "left")
            examples += batch[~held][:EXAMPLES].tolist()
            if len(examples) >= EXAMPLES:
                break
    return Missing(total, total - len(distinct), examples[:EXAMPLES])
