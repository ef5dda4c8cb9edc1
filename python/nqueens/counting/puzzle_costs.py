"""Guess whether the checkerboard kernel or a search would count a flat puzzle sooner.

Nothing here reads a clock, so every shard of a count makes the same choice. The constants were
fitted to puzzles of 13 to 32 queens, from nearly blank to nearly full. Only their ratios matter.
"""

import math
import random

from nqcore.base import Signal
from nqcore.checkerboard import States
from nqueens.boards.puzzle import Puzzle
from nqueens.boards.remainder import Remainder
from nqueens.counting.schemes.backtrack import QUICK_ROWS

#: Seconds for each dead end or solution of the search.
LEAF_SECONDS = 1.1e-6
#: Seconds for the checkerboard kernel to start, and for each unit.
START_SECONDS, UNIT_SECONDS = 2e-3, 6e-5
#: One more placed queen leaves about this share of the kernel's work.
SHARE_WITH_A_QUEEN = 0.25
#: The widest boards leave a word few bits for slots, which short lists need.
FEW_SLOTS = {31: 3, 32: 8}
#: A probe of the search tree ends in a subtree with so few leaves, and takes about so long.
PROBE_LEAVES, PROBE_SECONDS = 4, 1e-4
FEWEST_PROBES, MOST_PROBES = 8, 1000
#: The share of the count's time that the choice may take.
CHOOSING_SHARE = 0.05
SAMPLED_UNITS = 32


def checkerboard_is_faster(puzzle: Puzzle, squares: int = 0) -> bool:
    """With ``squares``, it must beat one search with so many counts, each with one more queen."""
    remainder = Remainder(puzzle, torus=False)
    if remainder.open_rows <= QUICK_ROWS or not (remainder.possible and remainder.free_count):
        return False
    states = States(puzzle.n, remainder.row_masks())
    if not states.units:
        return True
    rng, search, signal = random.Random(0), remainder.search(), Signal()
    units = rng.sample(range(states.units), min(states.units, SAMPLED_UNITS))
    size = sum(math.prod(states.shape(unit)[1:]) for unit in units) * states.units / len(units)
    leaves = solutions = 0.0
    for probes in range(1, MOST_PROBES + 1):
        _, more_leaves, more_solutions = search.estimate(None, PROBE_LEAVES, rng, signal)
        leaves, solutions = leaves + more_leaves, solutions + more_solutions
        by_search = LEAF_SECONDS * leaves / probes
        by_colour = _checkerboard_seconds(states, size, solutions / probes)
        if squares:
            by_colour = squares * (START_SECONDS + by_colour * SHARE_WITH_A_QUEEN)
        affordable = CHOOSING_SHARE * min(by_search, by_colour) / PROBE_SECONDS
        if probes >= max(FEWEST_PROBES, affordable):
            break
    return by_colour < by_search


def _checkerboard_seconds(states: States, size: float, solutions: float) -> float:
    """A state has a fixed cost, one for tiles that are not empty, and one for each word."""
    entry = math.sqrt(solutions / size)
    nanoseconds = (0.4 + min(50 * entry, 1.5)) * FEW_SLOTS.get(states.n, 1) + entry
    return START_SECONDS + UNIT_SECONDS * states.units + 1e-9 * nanoseconds * size
