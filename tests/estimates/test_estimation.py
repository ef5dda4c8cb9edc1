import math

import numpy as np
import pytest

from nqueens import estimate, oeis
from nqueens.base import theory
from nqueens.estimates import samplers
from support import Q

TORUS = oeis.published("A051906")


def errors_off(result, truth):
    return abs(result.log10 - math.log10(truth)) / result.log10_error


@pytest.mark.parametrize(
    ("n", "torus"),
    [*((n, False) for n in (4, 5, 6, 12, 27)), *((n, True) for n in (5, 13, 25, 31))],
)
def test_agrees_with_the_published_terms(n, torus):
    result = estimate(n, torus=torus, samples=10_000, seed=1)
    assert (result.method, result.samples) == ("greedy", 10_000)
    assert errors_off(result, (TORUS if torus else Q)[n]) < 4
    assert result.log10_error < 0.04


@pytest.mark.parametrize(("n", "torus"), [(27, False), (19, True)])
@pytest.mark.slow
def test_two_errors_cover_the_truth_about_95_times_in_100(n, torus):
    results = [estimate(n, torus=torus, samples=2000, seed=seed) for seed in range(100)]
    off = np.array([errors_off(result, (TORUS if torus else Q)[n]) for result in results])
    assert 90 <= (off < 2).sum() <= 99
    assert 55 <= (off < 1).sum() <= 80


@pytest.mark.parametrize("n", [8, pytest.param(20, marks=pytest.mark.slow)])
def test_annealing_is_unbiased_and_its_errors_are_honest(n, monkeypatch):
    monkeypatch.setattr(samplers, "MOST_DESCENT_SIDE", 0)
    results = [estimate(n, samples=100, seed=seed) for seed in range(60)]
    assert {result.method for result in results} == {"annealing"}
    assert sum(errors_off(result, Q[n]) < 2 for result in results) >= 53
    assert np.mean([10**result.log10 for result in results]) == pytest.approx(Q[n], rel=0.04)


@pytest.mark.slow
def test_the_two_samplers_agree_on_the_widest_descent(monkeypatch):
    greedy = estimate(64, samples=30_000, seed=1)
    monkeypatch.setattr(samplers, "MOST_DESCENT_SIDE", 0)
    annealed = estimate(64, samples=300, seed=1)
    assert abs(greedy.log10 - annealed.log10) < 4 * math.hypot(
        greedy.log10_error, annealed.log10_error
    )


@pytest.mark.parametrize(
    ("n", "samples"), [pytest.param(20, 70_123, marks=pytest.mark.slow), (70, 70)]
)
def test_samples_repeat_with_any_workers(n, samples):
    results = {estimate(n, samples=samples, seed=5, workers=workers) for workers in (1, 2, 5)}
    assert len(results) == 1
    assert estimate(n, samples=samples, seed=6) not in results


def test_collapsed_weights_claim_no_error():
    result = estimate(27, samples=20, seed=1)
    assert result.log10_error == math.inf
    assert "collapsed" in str(result)


def test_no_usable_sample_falls_back_on_the_formula_and_says_so():
    for result in estimate(61, torus=True, samples=20, seed=1), estimate(4000, seconds=0.01):
        assert (result.method, result.log10_error) == ("asymptotic", None)
        assert result.note.startswith("no sample")


def test_the_formula_past_samplings_reach():
    assert round(estimate(10**6).log10, -4) == 5_160_000
    assert "some 5,160,000 digits" in str(estimate(10**6))
    assert "no error is claimed" in str(estimate(10**9))
    assert estimate(101, torus=True).log10 == theory.fitted_log10(101, torus=True)
    assert all(theory.limit_log10(n) < math.log10(Q[n]) for n in range(4, 28))


def test_the_formulas_fit_the_known_terms():
    for n in 20, 24, 27:
        assert 10 ** theory.fitted_log10(n, torus=False) == pytest.approx(Q[n], rel=0.005)
    for n, term in (29, 605917055356), (31, 13404947681712):
        assert 10 ** theory.fitted_log10(n, torus=True) == pytest.approx(term, rel=0.02)


def test_boards_that_need_no_sampling():
    assert [str(estimate(n)) for n in range(4)] == [f"{Q[n]} (exact)" for n in range(4)]
    assert estimate(10**9, torus=True).log10 == -math.inf


def test_a_budget_and_a_number_of_samples_do_not_mix():
    with pytest.raises(ValueError, match=r"seconds.*samples"):
        estimate(20, seconds=1, samples=5)
