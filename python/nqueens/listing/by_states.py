"""Draw solutions of a large blank board by its states, with no list and no count.

docs/algorithms/sampling.md has the idea, and the kernel is in nqcore's checkerboard/sampler.pxi.
The boards that a seed gives depend on both tables below.
"""

from random import Random

import numpy as np

from nqcore.base import Signal
from nqcore.checkerboard import StateSampler
from nqueens.base.threads import map_in_order
from nqueens.boards.problem import Problem
from nqueens.boards.squares import Columns
from nqueens.runner.progress import Callback

#: By side, the bound on a state's product B * W. A higher one is slower in proportion.
BOUNDS = {
    # No product passes these, as `bench/products.py prove` shows.
    17: 320,
    18: 160,
    19: 360,
    20: 896,
    21: 3808,
    22: 5544,
    23: 10088,
    # These are 64 times the mean product, which `bench/products.py survey` shows is rarely passed.
    24: 8_900,
    25: 24_000,
    26: 61_000,
    27: 180_000,
    28: 490_000,
    29: 1_500_000,
    30: 4_400_000,
    31: 14_000_000,
    32: 46_000_000,
}
#: By side, the size from which a sample is found sooner by listing the solutions.
_LEAST_LISTED = {17: 4000, 18: 80_000, 19: 400_000}
#: Draws that the threads share before their boards are stored. This bounds memory.
_ROUND = 1 << 14


def suits_states(problem: Problem, size: int) -> bool:
    if problem.puzzle or problem.torus or problem.n not in BOUNDS:
        return False
    return problem.n not in _LEAST_LISTED or size < _LEAST_LISTED[problem.n]


def fill_by_states(boards: Columns, workers: int, rng: Random, report: Callback) -> None:
    """Draw a solution for each row of ``boards``, and report how many have been found.

    Each draw has a seed of its own, so threads change nothing. A draw gives one board, or more if
    its state passes the bound.
    """
    size, n = boards.shape
    sampler = StateSampler(n, BOUNDS[n])
    filled = 0
    ended_seeds: list[int] = []

    def draw(seed: int, signal: Signal) -> bytes:
        found = sampler.draw(seed, signal)
        ended_seeds.append(seed)
        return b"".join(found)

    def tick(_: Signal) -> None:
        report(filled + len(ended_seeds), size)

    while filled < size:
        seeds = [rng.getrandbits(64) for _ in range(min(size - filled, _ROUND))]
        columns = b"".join(map_in_order(draw, seeds, workers, tick))
        batch = np.frombuffer(columns, np.uint8).reshape(-1, n)[: size - filled]
        boards[filled : filled + len(batch)] = batch
        filled += len(batch)
        ended_seeds.clear()
        report(filled, size)
