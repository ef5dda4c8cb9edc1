"""Guess whether a count that leaves lines empty is faster by colour or by search.

The search's time follows the number of placements, and the colour kernel's follows the number of
sets of lines. Nothing here reads a clock, so every shard of a count makes the same choice. The
constants were fitted to boards on which the two methods are close. Only their ratios matter.
"""

import math

import numpy as np

from nqueens.boards.problem import Problem
from nqueens.boards.squares import Integers, lines_of
from nqueens.counting.schemes.fewer import open_squares
from nqueens.counting.schemes.formula import known_count
from nqueens.counting.schemes.subsets import MOST_LOW

#: Seconds for each partial placement that a search meets: of any squares, or row by row.
PLACEMENT_SECONDS, ROW_SECONDS = 5.5e-9, 1.05e-11
#: Seconds for the colour kernel to start, and for each pair of a set of rows and one of columns.
START_SECONDS, PAIR_SECONDS = 1e-3, 7e-10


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
    return START_SECONDS + PAIR_SECONDS * pairs / (1 if problem.puzzle else 4) < by_search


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
