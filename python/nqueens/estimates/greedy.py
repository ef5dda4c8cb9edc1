"""The random greedy process, on which the proofs about the count's growth rest."""

import random
from functools import lru_cache, partial

import numpy as np

from nqcore.estimates import place_greedily
from nqueens.base.arguments import clash, flag, integer, seed_of
from nqueens.base.limits import MOST_GREEDY_SIDE
from nqueens.base.threads import call
from nqueens.boards.squares import Integers
from nqueens.estimates.queenon import Reals, queenon

#: The cells on a side of the grid of weights, which is stretched over the board.
_GRID = 256


def random_greedy(
    n: int, *, torus: bool = False, weighted: bool = False, seed: int | None = None
) -> Integers:
    """Put queens on random free squares until none is left; return the squares, in that order.

    The result has a ``(row, column)`` row for each queen, and usually fewer than n. Squares are
    equally likely or, if ``weighted``, as likely as the queenon is dense there.

    >>> random_greedy(1000, torus=True, seed=1).shape
    (934, 2)
    """
    n = integer("n", n, most=MOST_GREEDY_SIDE)
    seed = seed_of(seed)
    torus = flag("torus", torus)
    weighted = flag("weighted", weighted)
    if weighted and torus:
        raise clash("weighted", "torus", "the torus's queenon is uniform")

    weights = _queenon_weights() if weighted else np.ones((1, 1))
    queens = np.empty((n, 2), np.int64)
    native_seed = random.Random(seed).getrandbits(64)
    placed = call(partial(place_greedily, queens, torus, weights, native_seed))
    return queens[:placed]


@lru_cache(1)
def _queenon_weights() -> Reals:
    density = queenon(_GRID)
    return np.asarray(density / density.max())
