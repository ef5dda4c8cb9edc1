import itertools
import math

import mpmath
import numpy as np
import pytest

import nqueens
import oracle
from nqueens import asymptotics, plot
from nqueens.base.theory import ALPHA
from nqueens.estimates.queenon import find_factors

#: Nobel, Agrawal and Boyd, arXiv:2112.03336.
LOWER, UPPER = 1.944000752019729, 1.944001082


def test_the_published_lower_bound():
    lower, upper = asymptotics.constant_bounds(2048)
    assert 0 < LOWER - lower < 2e-13
    assert lower < ALPHA < upper < UPPER


@pytest.mark.slow
def test_a_narrower_interval_inside_the_published_one():
    lower, upper = asymptotics.constant_bounds(16384)
    assert LOWER < lower < ALPHA < upper < UPPER
    assert 60 * (upper - lower) < UPPER - LOWER


def test_workers_do_not_change_a_digit():
    assert asymptotics.constant_bounds(601, workers=1) == asymptotics.constant_bounds(
        601, workers=3
    )


def x_log_x(x):
    return x * mpmath.log(x)


@pytest.mark.parametrize("m", [4, 9, 16])
@mpmath.workdps(40)
def test_the_bounds_are_rounded_outwards(m):
    """Both bounds again, from their definitions, in 40 digits and with no use of symmetry."""
    factors = find_factors(m, 1)
    cells = list(itertools.product(range(m), repeat=2))
    a, b = ([mpmath.mpf(x) for x in values] for values in (factors.a, factors.b))
    rho = {
        (i, j): a[i] * a[j] * (b[i + j] + b[i + j + 1]) * (b[m - 1 - i + j] + b[m - i + j]) / 4
        for i, j in cells
    }
    logs = sum(map(mpmath.log, a + b))
    lower = 3 + 2 * logs / m - (sum(rho.values()) / m**2 - 1) - 2 * (sum(b) / m - 1)

    short = [1 - sum(rho[i, j] for j in range(m)) / m for i in range(m)]
    rho = {(i, j): rho[i, j] + short[i] + short[j] - sum(short) / m for i, j in cells}
    assert max(abs(sum(rho[i, j] for i in range(m)) - m) for j in range(m)) < 1e-35
    upper = 3 + sum(map(x_log_x, rho.values())) / m**2
    for line in (lambda i, j: i + j), (lambda i, j: m - 1 - i + j):
        unused = [1 - sum(rho[c] for c in cells if line(*c) == k) / m for k in range(-1, 2 * m)]
        for start, end in itertools.pairwise(map(mpmath.mpf, unused)):
            upper += mpmath.quad(lambda t, s=start, e=end: x_log_x(s + t * (e - s)), [0, 1]) / m

    bounds = asymptotics.constant_bounds(m)
    assert 0 < lower - bounds[0] < 1e-12
    assert 0 < bounds[1] - upper < 1e-10


def test_the_queenon_is_feasible_symmetric_and_like_real_boards():
    density = asymptotics.queenon(13)
    assert np.allclose(density.mean(axis=0), 1, atol=1e-12)
    assert np.allclose(density, np.rot90(density))
    assert max(np.trace(density, k) for k in range(13)) < 13
    uses = [np.bincount(columns, minlength=13) for columns in nqueens.solutions(13).T]
    assert np.corrcoef(density.ravel(), np.ravel(uses))[0, 1] > 0.95


@pytest.mark.parametrize("options", [{}, {"torus": True}, {"weighted": True}])
@pytest.mark.parametrize("n", [0, 1, 2, 8, 25])
def test_random_greedy_stops_only_when_stuck(n, options):
    queens = asymptotics.random_greedy(n, seed=n, **options).tolist()
    torus = "torus" in options
    assert not any(oracle.attacks(*pair, n, torus) for pair in itertools.combinations(queens, 2))
    for square in itertools.product(range(n), repeat=2):
        assert any(oracle.attacks(square, queen, n, torus) for queen in queens)
    assert asymptotics.random_greedy(n, seed=n, **options).tolist() == queens


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.slow
def test_the_first_greedy_queen_follows_the_weights(weighted):
    firsts = [asymptotics.random_greedy(4, seed=s, weighted=weighted)[0] for s in range(1500)]
    corner_share = np.isin(firsts, [0, 3]).all(axis=1).mean()
    density = asymptotics.queenon()[32::64, 32::64] if weighted else np.ones((4, 4))
    assert corner_share == pytest.approx(4 * density[0, 0] / density.sum(), abs=0.03)


def test_plots_hold_the_data(tmp_path):
    figure = plot.queenon(8)
    assert figure.axes[0].images[0].get_array()[0, 0] == pytest.approx(8 * 4 / 92)
    figure.savefig(tmp_path / "queenon.png")
    exact = plot.growth([30], seconds=0.2).axes[0].lines[2]
    assert exact.get_ydata()[4] == math.log10(92)
