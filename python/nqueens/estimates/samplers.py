"""The two ways to draw a random weight whose mean is the number of solutions."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from nqcore.base import Signal
from nqcore.estimates import MOST_DESCENT_SIDE, Descent, anneal
from nqueens.estimates.queenon import Reals, queenon

#: Flat boards that are too wide for a descent are annealed, up to this side.
MOST_ANNEALED_SIDE = 4000

_DESCENTS_IN_TASK = 500
#: Annealing has so many stages, and so many swaps in each, for each row. About 50 n^2 swaps give
#: log weights a variance near 1, which is the cheapest for a given error.
_STAGES_FOR_A_ROW = 10
_SWAPS_FOR_A_ROW = 5
#: Each time that the inverse temperature has risen by this, cooling is e times faster.
_COOLING_SCALE = 6
#: For every so many stages of cooling, one more stage measures the time spent on solutions.
_STAGES_FOR_A_MEASURE = 16


class Sampler(NamedTuple):
    method: str
    #: How many samples a thread draws at once.
    task_size: int
    #: From a count and a seed, the logarithms of so many independent, unbiased samples.
    draw: Callable[[int, int, Signal], Reals]


def sampler_for(n: int, torus: bool) -> Sampler | None:
    """The one that suits a board, or None if the board is past the reach of both."""
    if n <= MOST_DESCENT_SIDE:
        return _descents(n, torus)
    if n <= MOST_ANNEALED_SIDE and not torus:
        return _annealings(n)
    return None


def _descents(n: int, torus: bool) -> Sampler:
    """Random paths down the search tree, which favour the squares where the queenon is dense."""
    density = np.ones((n, n)) if torus else queenon(n)
    # Counting the last rows exactly costs little, and spares most samples a dead end.
    exact_rows = min(2 * n // 3, 12 + n // 5) if torus else min(n // 2, 10)
    tree = Descent(density, torus, exact_rows)

    def draw(count: int, seed: int, signal: Signal) -> Reals:
        logs = np.zeros(count)
        tree.sample(logs, seed, signal)
        return logs

    return Sampler("greedy", _DESCENTS_IN_TASK, draw)


def _annealings(n: int) -> Sampler:
    """Random permutations that are cooled until no queens attack. Coldness is 1 / temperature."""
    stages = _STAGES_FOR_A_ROW * n
    swaps = _SWAPS_FOR_A_ROW * n
    last_stages = stages // _STAGES_FOR_A_MEASURE
    coldest = math.log(n) + 1
    # Cooling is slow while there are many attacks to remove, and faster once few are left.
    even_steps = np.linspace(1, math.exp(-coldest / _COOLING_SCALE), stages + 1)[1:]
    coldness = -_COOLING_SCALE * np.log(even_steps)

    def draw(count: int, seed: int, signal: Signal) -> Reals:
        return np.array([anneal(n, coldness, swaps, last_stages, seed, signal)])

    return Sampler("annealing", 1, draw)
