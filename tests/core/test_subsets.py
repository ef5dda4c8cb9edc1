"""The count of any number of queens by colour."""

import math

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import oracle
from nqcore.base import Signal
from nqcore.subsets import Boxes, bytes_for
from nqueens import count, counts_by_queens, oeis
from nqueens.base.limits import MOST_SIDE_WITH_ALL
from nqueens.runner.scheme import DIGIT
from support import Q, puzzles, scheme_for

BY_COLOUR = {"method": "checkerboard"}


def published_row(n):
    terms = oeis.published("A348129")
    return [terms[n * (n + 1) // 2 + k] for k in range(n + 1)]


@pytest.mark.parametrize("n", range(9))
def test_small_boards_have_the_published_rows(n, isa):
    assert counts_by_queens(n, **BY_COLOUR) == published_row(n)
    assert [count(n, queens=k, **BY_COLOUR) for k in range(n + 2)] == [*published_row(n), 0]


@pytest.mark.parametrize("n", [9, 10, 11, 12, 13, pytest.param(15, marks=pytest.mark.slow)])
def test_large_boards_have_the_published_sums_and_ends(n, isa):
    counts = counts_by_queens(n, **BY_COLOUR)
    assert (sum(counts), counts[n]) == (oeis.published("A287227")[n], Q[n])
    assert counts[4:7] == [oeis.published(name)[n] for name in ("A061994", "A108792", "A176186")]


@settings(max_examples=60, suppress_health_check=list(HealthCheck))
@given(puzzles(most=8), st.booleans())
def test_puzzles_match_the_oracle(isa, puzzle, torus):
    torus &= puzzle.n % 2 == 0
    expected = oracle.puzzle_placements(puzzle, torus)
    assert counts_by_queens(puzzle, torus=torus, **BY_COLOUR) == expected
    for k in {1, puzzle.n // 2, puzzle.n - 1} - {puzzle.n}:
        assert count(puzzle, torus=torus, queens=k, **BY_COLOUR) == expected[k]


@pytest.mark.parametrize("shape", [(1, 9), (2, 12), (3, 22), (4, 9), (5, 8), (6, 7)])
def test_rectangles_match_the_oracle(shape, isa):
    expected = oracle.by_queens(list(np.ndindex(shape)), max(shape))[: min(shape) + 1]
    for rows, columns in shape, shape[::-1]:
        assert counts_by_queens(rows, columns=columns, **BY_COLOUR) == expected
        assert count(rows, columns=columns, **BY_COLOUR) == expected[-1]


@pytest.mark.parametrize(
    ("n", "options"),
    [
        *((n, {"torus": True}) for n in (2, 4, 6, 8, 10, 12)),
        *((n, {"columns": c}) for n, c in [(8, 9), (8, 12), (9, 11), (12, 9), (13, 6)]),
    ],
    ids=str,
)
def test_symmetry_changes_no_count(n, options):
    by_search = counts_by_queens(n, method="backtrack", **options)
    assert counts_by_queens(n, **BY_COLOUR, **options) == by_search


@pytest.mark.parametrize("n", [21, MOST_SIDE_WITH_ALL])
def test_the_widest_boards_diagonals_fit_in_a_word(n):
    assert count(n, queens=3, memory="2MB", **BY_COLOUR) == oeis.published("A047659")[n]


def test_no_count_can_carry_into_the_next():
    n = MOST_SIDE_WITH_ALL
    assert max(math.comb(n, k) * math.perm(n, k) for k in range(n + 1)) < DIGIT


def test_a_units_subtotal_is_the_same_in_any_budget():
    scheme = scheme_for(13, all_queens=True)
    kernels = [scheme.kernel(bytes_for(low, low)) for low in (6, 7, 9)]
    assert [kernel.low for kernel in kernels] == [(6, 6), (7, 7), (9, 9)]
    assert len({kernel.run(5, 9, Signal()) for kernel in kernels}) == 1


@pytest.mark.slow
def test_an_entry_that_could_overflow_is_an_error(isa):
    """If no squares clash but on their own line, k lines of 18 squares have 18^k placements."""
    squares = np.zeros((2, 18, 18), np.uint64)
    squares[0] = 1 << np.arange(32, 50, dtype=np.uint64)[:, None]
    boxes = Boxes(squares, (4, 4), 1, 7, isa)
    assert boxes.count(0b10000, 0, Signal()) == [18 ** (k + 1) * math.comb(4, k) for k in range(7)]
    with pytest.raises(ArithmeticError, match="too large"):
        boxes.count(0b1110000, 0, Signal())
