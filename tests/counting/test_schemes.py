"""Each scheme's two algorithms agree on every unit, and the formulas agree with the oracle."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import oracle
from nqcore.base import Signal
from nqueens import Puzzle, count, solve
from nqueens.boards.problem import make_problem
from nqueens.counting.schemes.formula import FormulaScheme
from nqueens.counting.schemes.sums import classes_scheme
from nqueens.counting.selection import schemes_of
from support import FLAT_METHODS, scheme_for

LARGE = Puzzle(40, placed=list(enumerate(solve(40, seed=1).tolist()))[16:], blocked=[(0, 0)])


@pytest.mark.parametrize(
    ("board", "options"),
    [
        *((n, {"method": method}) for method in FLAT_METHODS for n in (12, 13)),
        (9, {"method": "backtrack"}),
        (11, {"torus": True}),
        (13, {"torus": True, "method": "orbits"}),
        (13, {"torus": True, "unique": True}),
        (13, {"torus": True, "unique": True, "method": "orbits"}),
        (17, {"torus": True}),
        (7, {"torus": True, "method": "cells"}),
        (Puzzle(17, placed=[(4, 2)], blocked=[(0, 0)]), {"torus": True}),
        (13, {"torus": True, "unique": "shifts"}),
        *((12, {"method": method, "unique": True}) for method in FLAT_METHODS),
        (17, {"symmetry": "half-turn"}),
        (18, {"symmetry": "half-turn"}),
        (21, {"symmetry": "quarter-turn"}),
        (32, {"symmetry": "quarter-turn"}),
        (7, {"queens": 5, "method": "backtrack"}),
        *((8, {"queens": k, "torus": True, "method": "backtrack"}) for k in (2, 5, 6)),
        *((7, {"queens": k, "method": "backtrack"}) for k in (2, 3, 4)),
        (5, {"all_queens": True, "torus": True}),
        (5, {"columns": 8, "method": "backtrack"}),
        (5, {"columns": 8, "queens": 4, "method": "backtrack"}),
        (9, {"all_queens": True, "method": "checkerboard"}),
        (8, {"queens": 5, "torus": True, "method": "checkerboard"}),
        (3, {"all_queens": True, "columns": 17, "method": "checkerboard"}),
        (Puzzle(10, placed=[(4, 2)], blocked=[(0, 0)]), {"queens": 7, "method": "checkerboard"}),
        (Puzzle(9, placed=[(4, 2)], blocked=[(0, 0)]), {}),
        (Puzzle(11, placed=[(4, 2)], blocked=[(0, 0)]), {"method": "checkerboard"}),
        (Puzzle(7, placed=[(4, 2)], blocked=[(0, 0)]), {"queens": 4, "method": "backtrack"}),
        (Puzzle(8, placed=[(4, 2)]), {"queens": 2, "torus": True}),
        (LARGE, {}),
        (Puzzle(14, placed=[(1, 3)], blocked=[(0, 0)]), {"method": "backtrack"}),
        (Puzzle(11, placed=[(0, 2)], blocked=[(1, 0)]), {"torus": True}),
    ],
    ids=lambda value: str(value)[:40],
)
def test_both_kernels_agree(board, options):
    scheme = scheme_for(board, **options)
    assert not isinstance(scheme, FormulaScheme), "a formula is its own audit"
    by_kernel, by_audit = (
        [kernel.run(unit, unit + 1, Signal()) for unit in range(scheme.units)]
        for kernel in (scheme.kernel(scheme.most_memory), scheme.audit_kernel(scheme.most_memory))
    )
    assert by_kernel == by_audit
    assert any(subtotal for _, subtotal in by_kernel)


def by_formula(board, **options):
    assert isinstance(scheme_for(board, **options), FormulaScheme)
    return count(board, **options)


@pytest.mark.parametrize(
    ("n", "torus"), [(0, False), (1, False), *((n, True) for n in (0, 1, 2, 3, 4, 6, 8, 9))]
)
def test_formulas_for_whole_boards_match_the_oracle(n, torus):
    assert by_formula(n, torus=torus) == len(oracle.solutions(n, torus))
    assert by_formula(n, torus=torus, unique=True) == len(oracle.classes(n, torus))


@pytest.mark.parametrize("torus", [False, True])
@pytest.mark.parametrize("n", range(6))
def test_formulas_for_other_numbers_of_queens_match_the_oracle(n, torus):
    expected = [*oracle.placements(n, torus), 0]
    for queens in range(n + 2):
        if queens < 2 or queens > n or (torus and n < 4):
            assert by_formula(n, torus=torus, queens=queens) == expected[queens]


@pytest.mark.parametrize(("n", "columns"), [(0, 3), (1, 5), (4, 1), (3, 5)])
def test_formulas_for_rectangles_match_the_oracle(n, columns):
    squares = list(itertools.product(range(n), range(columns)))
    expected = oracle.by_queens(squares, max(n, columns))
    for queens in 0, 1, min(n, columns) + 1:
        assert by_formula(n, columns=columns, queens=queens) == expected[queens]


@pytest.mark.parametrize("n", [2, 3, 6, 7])
def test_the_formula_for_a_quarter_turn_matches_the_oracle(n):
    fixed = [board for board in oracle.solutions(n) if oracle.quarter_turn(board) == board]
    assert by_formula(n, symmetry="quarter-turn") == len(fixed)


@pytest.mark.parametrize("board", [[1, 3, 0, 2], [0, 1, 2, 3], [0, 1, -1, -1], [0, 2, -1, -1]])
def test_formulas_for_settled_puzzles_match_the_oracle(board):
    puzzle = Puzzle(4, placed=[queen for queen in enumerate(board) if queen[1] >= 0])
    assert by_formula(puzzle) == len(oracle.puzzle_solutions(puzzle))


@pytest.mark.parametrize("queens", [2, 3, 4])
@pytest.mark.parametrize(
    ("board", "options"),
    [
        (8, {}),
        (9, {}),
        (5, {"columns": 13}),
        (9, {"torus": True}),
        (10, {"torus": True}),
        (Puzzle(10, placed=[(4, 2)], blocked=[(0, 0)]), {}),
        (Puzzle(10, blocked=[(0, 0)]), {"torus": True}),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_whole_orbit_is_the_sum_of_its_second_queens(board, options, queens):
    new, old = schemes_of(make_problem(board, queens=queens, method="backtrack", **options))
    assert (new.name, old.name) == ("fewer/2", "fewer/1")
    by_orbit = subtotals(new.kernel(0), new.units)
    by_second = subtotals(old.audit_kernel(0) if queens == 2 else old.kernel(0), old.units)
    assert by_orbit == [sum(by_second[orbit :: new.units]) for orbit in range(new.units)]
    assert by_second == subtotals(old.kernel(0), old.units)


def subtotals(kernel, units):
    return [kernel.run(unit, unit + 1, Signal())[1] for unit in range(units)]


@pytest.mark.parametrize("queens", [2, 3, 4])
@pytest.mark.parametrize(
    ("board", "options"),
    [
        (128, {}),
        (100, {"columns": 128}),
        (127, {"torus": True}),
        (128, {"torus": True}),
        (Puzzle(128, blocked=[(0, 1)]), {}),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_few_queens_need_no_more_units_than_squares(board, options, queens):
    assert scheme_for(board, queens=queens, **options).units <= 128**2


def test_two_queens_on_the_largest_board():
    n = 128
    pairs = n * (n - 1) * (n - 2) * (3 * n - 1) // 6
    partners = sum(not oracle.attacks((0, 1), other, n) for other in np.ndindex(n, n))
    assert count(n, queens=2) == pairs
    assert count(Puzzle(n, blocked=[(0, 1)]), queens=2) == pairs - partners


@pytest.mark.slow
def test_every_pattern_of_four_queens_is_the_same_both_ways():
    test_both_kernels_agree(23, {"torus": True, "unique": True})


@pytest.mark.slow
def test_the_composite_torus_has_the_same_orbits_both_ways():
    scheme = scheme_for(25, torus=True, unique=True, method="orbits")
    first = scheme.units // 625 * (7 * 25 + 11)
    kernel, audit = (
        make(0).run(first, first + 6000, Signal()) for make in (scheme.kernel, scheme.audit_kernel)
    )
    assert kernel == audit
    assert kernel[1] > 0


class Tabled(FormulaScheme):
    """It has a table, and notes the bytes that it is given."""

    def __init__(self, least, most):
        super().__init__(8)
        self.least_memory, self.most_memory, self.given = least, most, []

    def kernel(self, memory):
        self.given.append(memory)
        return self

    audit_kernel = kernel


@given(st.lists(st.tuples(*[st.integers(0, 10**9)] * 2), min_size=3, max_size=3), st.data())
def test_the_parts_of_a_sum_share_its_budget(needs, data):
    parts = [Tabled(*sorted(need)) for need in needs]
    parts[0].long_units = data.draw(st.booleans())
    scheme = classes_scheme(*parts)
    assert scheme.least_memory == sum(part.least_memory for part in parts)
    assert scheme.most_memory == sum(part.most_memory for part in parts)
    budget = data.draw(st.integers(scheme.least_memory, scheme.most_memory))
    for make in scheme.kernel, scheme.audit_kernel:
        make(budget)
        assert budget - 3 < sum(part.given[-1] for part in parts) <= budget
        assert all(part.least_memory <= part.given[-1] <= part.most_memory for part in parts)
