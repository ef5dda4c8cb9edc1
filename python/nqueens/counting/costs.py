"""Guess which of two methods would count sooner: a kernel that splits by colour, or a search.

A search's time follows the number of placements, and such a kernel's follows the number of sets of
lines. Nothing here reads a clock, so every shard of a count makes the same choice.
"""

import math
import random

import numpy as np

from nqcore.base import Signal
from nqcore.checkerboard import States
from nqueens.base.limits import MOST_BACKTRACKED_PUZZLE
from nqueens.boards.problem import Problem
from nqueens.boards.puzzle import Puzzle
from nqueens.boards.remainder import Remainder, open_squares
from nqueens.boards.squares import Integers, lines_of
from nqueens.counting.schemes.backtrack import QUICK_ROWS
from nqueens.counting.schemes.formula import known_count
from nqueens.counting.schemes.subsets import MOST_LOW

# These constants were fitted to problems on which two methods are close, and only their ratios
# matter. To fit them again, run `bench/targets.py puzzles fewer`, which times both methods on such
# problems, and scale the constants of the method that "auto" chooses too often.

#: For a puzzle: seconds for each dead end or solution of the exact search, when that search counts
#: it, and when it is small enough to be counted row by row.
LEAF_SECONDS, ROW_LEAF_SECONDS = 1.1e-6, 2e-7
#: Seconds for the checkerboard kernel to start, and for each unit.
START_SECONDS, UNIT_SECONDS = 2e-3, 6e-5
#: Its seconds for any state, the most for a state's tiles, and those for each word of an entry.
STATE_SECONDS, TILE_SECONDS, WORD_SECONDS = 4e-10, 1.5e-9, 1e-9
#: Its seconds for each pattern of columns in a unit, on a board of the side below, and how many
#: times longer each more row makes that. A unit with few states for each pattern, as when the
#: placed queens fill the first rows, spends nearly all its time on these.
PATTERN_SECONDS = 1e-6
PATTERN_SIDE = 24
PATTERN_GROWTH = 1.2
#: With entries of this size, every state has tiles to count.
BUSY_ENTRY = 0.03
#: The widest boards leave a word few bits for slots, which makes a state so many times dearer.
FEW_SLOTS = {31: 3, 32: 8}
#: One more placed queen leaves about this share of the kernel's work.
SHARE_WITH_A_QUEEN = 0.25
#: For fewer queens: seconds for each placement that a search meets, of any squares or row by row.
PLACEMENT_SECONDS, ROW_SECONDS = 5.5e-9, 2.2e-12
#: Seconds for the kernel of subsets to start, and for each set of rows with each set of columns.
SUBSETS_SECONDS, PAIR_SECONDS = 1e-3, 7e-10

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
    shapes = [states.shape(unit)[1:] for unit in units]
    size = sum(map(math.prod, shapes)) * states.units / len(units)
    patterns = sum(even + odd for _, even, odd in shapes) * states.units / len(units)
    leaf_seconds = LEAF_SECONDS if puzzle.n > MOST_BACKTRACKED_PUZZLE else ROW_LEAF_SECONDS
    leaves = solutions = 0.0
    for probes in range(1, MOST_PROBES + 1):
        _, more_leaves, more_solutions = search.estimate(None, PROBE_LEAVES, rng, signal)
        leaves, solutions = leaves + more_leaves, solutions + more_solutions
        by_search = leaf_seconds * leaves / probes
        by_colour = _checkerboard_seconds(states, size, patterns, solutions / probes)
        if squares:
            by_colour = squares * (START_SECONDS + by_colour * SHARE_WITH_A_QUEEN)
        affordable = CHOOSING_SHARE * min(by_search, by_colour) / PROBE_SECONDS
        if probes >= max(FEWEST_PROBES, affordable):
            break
    return by_colour < by_search


def _checkerboard_seconds(states: States, size: float, patterns: float, solutions: float) -> float:
    """A state has a fixed cost, one for tiles that are not empty, and one for each word."""
    entry = math.sqrt(solutions / size)
    fixed = STATE_SECONDS + TILE_SECONDS * min(entry / BUSY_ENTRY, 1)
    each = fixed * FEW_SLOTS.get(states.n, 1) + WORD_SECONDS * entry
    each_pattern = PATTERN_SECONDS * PATTERN_GROWTH ** (states.n - PATTERN_SIDE)
    return START_SECONDS + UNIT_SECONDS * states.units + each_pattern * patterns + each * size


def subsets_are_faster(problem: Problem) -> bool:
    if known_count(problem) is not None:
        return False
    squares, placed = open_squares(problem)
    most = problem.wanted[-1] - placed
    if squares is None or not 1 < most <= len(squares):
        return False
    lines = lines_of(squares, problem.side, problem.torus)
    rows, columns = (len(set(each)) for each in squares.T.tolist())
    placements = _placements(lines, rows, columns, most)
    if problem.kind == "rectangle":
        # The nearer a rectangle is to a square, the more `_placements` overrates its last rows.
        nodes = abs(rows - columns) * sum(p / math.comb(most, k) for k, p in enumerate(placements))
        by_search = ROW_SECONDS * nodes
    else:
        by_search = PLACEMENT_SECONDS * sum(placements) / _search_symmetries(problem)
    # The kernel skips the pairs whose high lines alone would hold too many queens.
    high = max(rows - MOST_LOW, 0) + max(columns - MOST_LOW, 0)
    pairs: int = 2 ** (rows + columns - high) * sum(math.comb(high, k) for k in range(most + 1))
    return SUBSETS_SECONDS + PAIR_SECONDS * pairs / (1 if problem.puzzle else 4) < by_search


def _placements(lines: Integers, rows: int, columns: int, most: int) -> list[float]:
    """Roughly how many there are of 0 to ``most - 1`` queens: those of rooks, times the chance that
    all their squares are open and that no two share a diagonal."""
    density = len(lines) / (rows * columns)
    sharing = sum(math.comb(size, 2) for size in np.bincount(lines[:, 2:].ravel()).tolist())
    apart = max(1 - sharing / math.comb(len(lines), 2), 0)
    return [
        math.comb(rows, k) * math.perm(columns, k) * density**k * apart ** math.comb(k, 2)
        for k in range(most)
    ]


def _search_symmetries(problem: Problem) -> float:
    """How many placements the search counts for each one that it meets."""
    if problem.puzzle:
        return 1
    shifts = 2 * problem.n**2 / problem.wanted[-1] if problem.torus else 1
    return shifts * (8 if problem.columns is None else 4)
