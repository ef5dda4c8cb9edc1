"""Guess how long a count would take by each method: a kernel that splits by colour, or a search.

A search's time follows the number of placements, and such a kernel's follows the number of sets of
lines. Nothing here reads a clock, so every shard of a count makes the same choice.
"""

import math
import random
from functools import partial
from typing import NamedTuple

import numpy as np

from nqcore.base import Signal
from nqcore.checkerboard import States
from nqueens.base.limits import (
    MOST_BACKTRACKED_PUZZLE,
    MOST_COUNTED_SIDE,
    MOST_COVERED_SIDE,
    MOST_OPEN_ROWS,
    MOST_SIDE_WITH_ALL,
    MOST_TORUS_SIDE,
)
from nqueens.base.threads import call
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
LEAF_SECONDS = 1.1e-6
ROW_LEAF_SECONDS = 2e-7
#: On the torus, the vector kernel counts a puzzle about so many times faster than that search.
COVER_SAVING = 40

#: Seconds for the checkerboard kernel to start, and for each unit.
START_SECONDS = 2e-3
UNIT_SECONDS = 6e-5
#: Its seconds for each pattern of columns in a unit, on a board of the side below, and how many
#: times longer each more row makes that. A unit with few states for each pattern, as when the
#: placed queens fill the first rows, spends nearly all its time on these.
PATTERN_SECONDS = 1e-6
PATTERN_SIDE = 24
PATTERN_GROWTH = 1.2
#: Its seconds for any state, the most for a state's tiles, and those for each word of an entry.
STATE_SECONDS = 4e-10
TILE_SECONDS = 1.5e-9
WORD_SECONDS = 1e-9
#: With entries of this size, every state has tiles to count.
BUSY_ENTRY = 0.03
#: The widest boards leave a word few bits for slots, which makes a state so many times dearer.
FEW_SLOTS = {31: 3, 32: 8}
#: One more placed queen leaves about this share of the kernel's work.
SHARE_WITH_A_QUEEN = 0.25

#: For fewer queens: seconds for each placement that a search meets, of any squares or row by row.
PLACEMENT_SECONDS = 5.5e-9
ROW_SECONDS = 2.2e-12
#: Seconds for the kernel of subsets to start, and for each set of rows with each set of columns.
SUBSETS_SECONDS = 1e-3
PAIR_SECONDS = 7e-10
#: On a blank board, symmetry makes that kernel about so many times faster.
SUBSETS_SYMMETRIES = 4

#: A probe of the search tree ends in a subtree with so few leaves, and takes about so long.
PROBE_LEAVES = 4
PROBE_SECONDS = 1e-4
FEWEST_PROBES = 8
MOST_PROBES = 1000
#: No search of so many leaves would end, so a large puzzle's slow probes need not go on.
ENDLESS_LEAVES = 1e22
#: With more open rows, even to set up the probes takes seconds, and a count is taken to be endless.
MOST_PROBED_ROWS = 500
#: The share of the count's time that the choice may take.
CHOOSING_SHARE = 0.05
#: The checkerboard's work is judged from so many of its units.
SAMPLED_UNITS = 32


class _CheckerboardWork(NamedTuple):
    """About how much of each thing that takes time a puzzle gives the checkerboard kernel."""

    n: int
    units: int
    states: float
    column_patterns: float

    def seconds(self, solutions: float) -> float:
        """A state has a fixed cost, one for tiles that are not empty, and one for each word."""
        # The solutions are the sum, over all states, of the product of two entries.
        entry = math.sqrt(solutions / self.states)
        without_words = STATE_SECONDS + TILE_SECONDS * min(entry / BUSY_ENTRY, 1)
        each_state = without_words * FEW_SLOTS.get(self.n, 1) + WORD_SECONDS * entry
        each_pattern = PATTERN_SECONDS * PATTERN_GROWTH ** (self.n - PATTERN_SIDE)
        return (
            START_SECONDS
            + UNIT_SECONDS * self.units
            + each_pattern * self.column_patterns
            + each_state * self.states
        )


class _Seconds(NamedTuple):
    """What one thread would take by each method."""

    by_search: float
    by_colour: float


def checkerboard_is_faster(puzzle: Puzzle, squares: int = 0) -> bool:
    """With ``squares``, it must beat one search with so many counts, each with one more queen."""
    remainder = Remainder(puzzle, torus=False)
    if _is_trivial(remainder):
        return False
    seconds = _puzzle_seconds(remainder, Signal(), squares)
    return seconds.by_colour < seconds.by_search


def subsets_are_faster(problem: Problem) -> bool:
    seconds = _fewer_seconds(problem)
    return seconds.by_colour < seconds.by_search


def seconds_to_count(problem: Problem) -> float:
    """One thread's time for a puzzle, a rectangle or fewer queens, to a factor of ten or so.

    Past centuries, the guess is too low.
    """
    if problem.puzzle and problem.queens is None:
        return call(partial(_seconds_to_complete, problem.puzzle, problem.torus))
    seconds = _fewer_seconds(problem)
    has_colours = problem.side <= MOST_SIDE_WITH_ALL and problem.kind != "odd torus fewer"
    return min(seconds) if has_colours else seconds.by_search


def _seconds_to_complete(puzzle: Puzzle, torus: bool, signal: Signal) -> float:
    remainder = Remainder(puzzle, torus, signal.raise_if_stopped)
    if remainder.possible and remainder.open_rows > MOST_PROBED_ROWS:
        is_plainly_empty = remainder.open_rows <= MOST_OPEN_ROWS and remainder.has_dead_line()
        return 0 if is_plainly_empty else math.inf
    if _is_trivial(remainder):
        return 0
    _, is_refuted = remainder.search().find(1, 1, 0, signal)
    if is_refuted:
        return 0
    is_covered = remainder.n <= MOST_COVERED_SIDE and remainder.open_rows <= MOST_TORUS_SIDE
    saving = COVER_SAVING if torus and is_covered else 1
    return min(_puzzle_seconds(remainder, signal)) / saving


def _is_trivial(remainder: Remainder) -> bool:
    return remainder.open_rows <= QUICK_ROWS or not remainder.possible or not remainder.free_count


def _puzzle_seconds(remainder: Remainder, signal: Signal, squares: int = 0) -> _Seconds:
    """Random probes of the search tree estimate its leaves and its solutions. The longer the count
    seems, the more probes it repays."""
    n = remainder.n
    rng = random.Random(0)
    work = None
    if n <= MOST_COUNTED_SIDE and not remainder.torus:
        states = States(n, remainder.row_masks())
        if not states.units:
            return _Seconds(math.inf, 0)
        work = _sample_work(states, rng)

    search = remainder.search()
    enough = math.inf if work else ENDLESS_LEAVES
    leaf_seconds = LEAF_SECONDS if n > MOST_BACKTRACKED_PUZZLE else ROW_LEAF_SECONDS
    leaves = 0.0
    solutions = 0.0
    for probes in range(1, MOST_PROBES + 1):
        _, more_leaves, more_solutions = search.estimate(None, PROBE_LEAVES, rng, signal, enough)
        leaves += more_leaves
        solutions += more_solutions
        by_search = leaf_seconds * leaves / probes
        by_colour = work.seconds(solutions / probes) if work else math.inf
        if squares:
            by_colour = squares * (START_SECONDS + by_colour * SHARE_WITH_A_QUEEN)
        affordable = CHOOSING_SHARE * min(by_search, by_colour) / PROBE_SECONDS
        if probes >= max(FEWEST_PROBES, affordable) or leaves >= enough:
            break
    return _Seconds(by_search, by_colour)


def _sample_work(states: States, rng: random.Random) -> _CheckerboardWork:
    sample = rng.sample(range(states.units), min(states.units, SAMPLED_UNITS))
    sampled_states = 0
    sampled_patterns = 0
    for unit in sample:
        _, even_rows, even_columns, odd_columns = states.shape(unit)
        sampled_states += even_rows * even_columns * odd_columns
        sampled_patterns += even_columns + odd_columns
    scale = states.units / len(sample)
    return _CheckerboardWork(
        states.n, states.units, scale * sampled_states, scale * sampled_patterns
    )


def _fewer_seconds(problem: Problem) -> _Seconds:
    no_work = _Seconds(0, 0)
    if known_count(problem) is not None:
        return no_work
    squares, placed = open_squares(problem)
    queens = problem.wanted[-1] - placed
    if squares is None or not 1 < queens <= len(squares):
        return no_work
    rows = len(set(squares[:, 0].tolist()))
    columns = len(set(squares[:, 1].tolist()))
    lines = lines_of(squares, problem.side, problem.torus)
    placements = _placements(lines, rows, columns, queens)
    if problem.kind == "rectangle":
        by_search = _row_search_seconds(placements, rows, columns)
    else:
        by_search = PLACEMENT_SECONDS * sum(placements) / _search_symmetries(problem)
    return _Seconds(by_search, _subsets_seconds(problem, rows, columns, queens))


def _subsets_seconds(problem: Problem, rows: int, columns: int, queens: int) -> float:
    """The kernel skips the pairs of sets whose high lines alone would hold too many queens."""
    high_lines = max(rows - MOST_LOW, 0) + max(columns - MOST_LOW, 0)
    high_sets = sum(math.comb(high_lines, k) for k in range(queens + 1))
    pairs = high_sets << (rows + columns - high_lines)
    symmetries = 1 if problem.puzzle else SUBSETS_SYMMETRIES
    return SUBSETS_SECONDS + PAIR_SECONDS * pairs / symmetries


def _row_search_seconds(placements: list[float], rows: int, columns: int) -> float:
    """A search that fills a rectangle row by row meets only the placements on its first rows."""
    queens = len(placements)
    nodes = sum(some / math.comb(queens, k) for k, some in enumerate(placements))
    # The nearer a rectangle is to a square, the more `_placements` overrates its last rows.
    return ROW_SECONDS * abs(rows - columns) * nodes


def _placements(lines: Integers, rows: int, columns: int, queens: int) -> list[float]:
    """Roughly how many there are of 0 to ``queens - 1`` queens: those of rooks, times the chance
    that all their squares are open and that no two share a diagonal."""
    chance_open = len(lines) / (rows * columns)
    diagonal_lengths = np.bincount(lines[:, 2:].ravel()).tolist()
    pairs_on_diagonals = sum(math.comb(length, 2) for length in diagonal_lengths)
    chance_apart = max(1 - pairs_on_diagonals / math.comb(len(lines), 2), 0)
    placements = []
    for k in range(queens):
        rooks = math.comb(rows, k) * math.perm(columns, k)
        placements.append(rooks * chance_open**k * chance_apart ** math.comb(k, 2))
    return placements


def _search_symmetries(problem: Problem) -> float:
    """How many placements the search counts for each one that it meets."""
    if problem.puzzle:
        return 1
    turns_and_reflections = 8 if problem.columns is None else 4
    shifts = 2 * problem.n**2 / problem.wanted[-1] if problem.torus else 1
    return shifts * turns_and_reflections
