"""Review another solver's whole output: invalid boards, duplicates and missing solutions."""

from typing import NamedTuple

import numpy as np

from nqueens import oeis
from nqueens.arguments import has_torus_solution
from nqueens.boards.checking import is_solution
from nqueens.boards.squares import Integers
from nqueens.counting.count import count
from nqueens.solving.listing import iter_solutions

#: How many of each kind of fault are named.
EXAMPLES = 5


class Review(NamedTuple):
    #: The places of the boards that are not solutions.
    invalid: Integers
    #: For each repeat of a solution, its place and that of the first copy.
    duplicates: Integers
    distinct: Integers


class Missing(NamedTuple):
    total: int
    missing: int
    examples: list[list[int]]


def review(boards: Integers, torus: bool) -> Review:
    valid = is_solution(boards, torus=torus)
    places = np.flatnonzero(valid)
    _, first, group = np.unique(_keys(boards[places]), return_index=True, return_inverse=True)
    pairs = np.column_stack([places, places[first[group]]])
    return Review(np.flatnonzero(~valid), pairs[pairs[:, 0] != pairs[:, 1]], boards[places[first]])


def find_missing(distinct: Integers, torus: bool) -> Missing:
    """Compare distinct solutions with all that there are, by the published count."""
    n, keys = distinct.shape[1], _keys(distinct)
    known = oeis.published("A051906" if torus else "A000170")
    if n > max(known) and (not torus or has_torus_solution(n)):
        raise ValueError(f"--all needs the number of solutions, which is not known for n = {n}")
    total = known[n] if n in known else count(n, torus=torus)
    examples: list[list[int]] = []
    if total > len(distinct):
        for batch in iter_solutions(n, torus=torus, limit=len(distinct) + EXAMPLES):
            wanted = _keys(batch)
            held = np.searchsorted(keys, wanted, "right") > np.searchsorted(keys, wanted, "left")
            examples += batch[~held][:EXAMPLES].tolist()
            if len(examples) >= EXAMPLES:
                break
    return Missing(total, total - len(distinct), examples[:EXAMPLES])


def _keys(boards: np.ndarray) -> np.ndarray:
    """One value for each board, which sorts as the boards do."""
    padded = np.zeros((len(boards), boards.shape[1] + 1), np.min_scalar_type(boards.shape[1]))
    padded = padded.astype(padded.dtype.newbyteorder(">"))
    padded[:, 1:] = boards
    return padded.view(f"V{padded.shape[1] * padded.itemsize}").ravel()
