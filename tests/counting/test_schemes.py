"""Each scheme's two algorithms agree on every unit."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nqcore.base import Signal
from nqueens import Puzzle, solve
from nqueens.counting.schemes.formula import FormulaScheme
from nqueens.counting.schemes.sums import classes_scheme
from support import FLAT_METHODS, scheme_for

LARGE = Puzzle(40, placed=list(enumerate(solve(40, seed=1).tolist()))[16:], blocked=[(0, 0)])


@pytest.mark.parametrize(
    ("board", "options"),
    [
        (1, {}),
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
        *((8, {"queens": k, "torus": True, "method": "backtrack"}) for k in (2, 5)),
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
    by_kernel, by_audit = (
        [kernel.run(unit, unit + 1, Signal()) for unit in range(scheme.units)]
        for kernel in (scheme.kernel(scheme.most_memory), scheme.audit_kernel(scheme.most_memory))
    )
    assert by_kernel == by_audit
    assert any(subtotal for _, subtotal in by_kernel)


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
