"""Each scheme's two algorithms agree on every unit."""

import pytest

from nqcore.base.kernel import Signal
from nqueens import Puzzle, solve
from nqueens.counting.problem import make_problem

LARGE = Puzzle(40, placed=list(enumerate(solve(40, seed=1).tolist()))[16:], blocked=[(0, 0)])


@pytest.mark.parametrize(
    ("board", "options"),
    [
        (1, {}),
        (12, {}),
        (13, {}),
        (9, {"method": "backtrack"}),
        (11, {"torus": True}),
        (13, {"torus": True, "method": "orbits"}),
        (13, {"torus": True, "unique": True}),
        (13, {"torus": True, "unique": "shifts"}),
        (12, {"unique": True}),
        (17, {"symmetry": "half-turn"}),
        (18, {"symmetry": "half-turn"}),
        (21, {"symmetry": "quarter-turn"}),
        (32, {"symmetry": "quarter-turn"}),
        (7, {"queens": 5}),
        (8, {"queens": 5, "torus": True}),
        (8, {"queens": 2, "torus": True}),
        (Puzzle(9, placed=[(4, 2)], blocked=[(0, 0)]), {}),
        (LARGE, {}),
    ],
    ids=lambda value: str(value)[:40],
)
def test_kernel_and_checker_agree(board, options):
    scheme = make_problem(board, **options).scheme()
    by_kernel, by_checker = (
        [counter.run(unit, unit + 1, Signal()) for unit in range(scheme.units)]
        for counter in (scheme.kernel(scheme.most_memory), scheme.checker(scheme.most_memory))
    )
    assert by_kernel == by_checker
    assert any(subtotal for _, subtotal in by_kernel)


@pytest.mark.slow
def test_the_composite_torus_has_the_same_orbits_both_ways():
    scheme = make_problem(25, torus=True, unique=True).scheme()
    first = scheme.units // 625 * (7 * 25 + 11)
    kernel, checker = (
        make(0).run(first, first + 6000, Signal()) for make in (scheme.kernel, scheme.checker)
    )
    assert kernel == checker
    assert kernel[1] > 0
