from collections import Counter
from math import comb
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nqueens
import oracle
from nqcore.base import AVAILABLE, Signal, Stopped
from nqcore.checkerboard import CheckerboardKernel, States, StateSampler, memory_range
from nqueens import sample
from nqueens.base.theory import fitted_log10
from nqueens.listing.by_states import BOUNDS, fill_by_states
from support import rows

slow = pytest.mark.slow


def state_of(board):
    """The rows and the columns whose queens stand on black."""
    black = [(row, column) for row, column in enumerate(board) if (row + column) % 2 == 0]
    return frozenset(row for row, _ in black), frozenset(column for _, column in black)


def products(n):
    return Counter(map(state_of, oracle.solutions(n))).values()


def product_bound(n, isa=AVAILABLE[0], memory=None, **options):
    kernel = CheckerboardKernel(n, isa, memory or memory_range(n)[1], **options)
    kernel.watch_products()
    kernel.run(0, States(n).units, Signal())
    return kernel.product_bound


def drawn(n, size, bound, monkeypatch, workers=1):
    monkeypatch.setitem(BOUNDS, n, bound)
    boards = np.empty((size, n), np.int16)
    fill_by_states(boards, workers, Random(1), lambda *_: None)
    return boards


@pytest.mark.parametrize("n", [1, 4, 7, 8, 9])
def test_the_kernel_finds_the_largest_product(n, isa):
    assert product_bound(n, isa) == max(products(n))


def test_overflows_do_not_hide_a_product(isa):
    largest = product_bound(14, isa)
    assert product_bound(14, isa, memory=memory_range(14)[0]) == largest
    assert product_bound(14, isa, digit_bits=2, count_bits=3) >= largest


@pytest.mark.parametrize("n", [17, *(pytest.param(n, marks=slow) for n in (18, 19, 20))])
def test_the_proved_bounds(n):
    assert BOUNDS[n] == product_bound(n)


def test_the_other_bounds_are_64_means():
    for n in range(24, 33):
        odd = n // 2
        states = sum((comb(odd, k) * comb(n - odd, k + n % 2)) ** 2 for k in range(odd + 1))
        assert BOUNDS[n] == pytest.approx(64 * 10 ** fitted_log10(n, False) / states, rel=0.05)


def test_the_products_of_all_patterns_are_the_oracles():
    sampler = StateSampler(7, 1)
    found = [sampler.product(*patterns) for patterns in np.ndindex(8, 16, 8, 16)]
    assert sorted(filter(None, found)) == sorted(products(7))


@pytest.mark.parametrize(
    ("n", "each"), [(8, 40), pytest.param(9, 200, marks=slow), pytest.param(10, 80, marks=slow)]
)
@pytest.mark.parametrize("is_too_low", [False, True])
def test_every_solution_is_equally_frequent(n, each, is_too_low, monkeypatch):
    whole = oracle.solutions(n)
    largest = max(products(n))
    assert largest > 1
    bound = 1 if is_too_low else largest
    tally = Counter(rows(drawn(n, each * len(whole), bound, monkeypatch)))
    assert set(tally) == set(whole)
    chi_squared = sum((k - each) ** 2 / each for k in tally.values())
    # With a bound of 1, a state gives all its B * W boards at once. That multiplies the variance of
    # its total by B * W, and leaves its other B * W - 1 degrees of freedom as they were.
    factors = [product if is_too_low else 1 for product in products(n)]
    factors += [1] * (len(whole) - len(factors))
    assert abs(chi_squared - sum(factors)) < 4 * (2 * np.dot(factors, factors)) ** 0.5

    # A bound that only capped the chance of keeping a state would starve just these solutions.
    sizes = Counter(map(state_of, whole))
    crowded = [tally[board] for board in whole if sizes[state_of(board)] == largest]
    assert np.mean(crowded) == pytest.approx(each, abs=4 * (each * largest / len(crowded)) ** 0.5)


@slow
def test_a_large_sample_fits_the_solutions_on_each_square():
    n = 18
    size = 12_000
    checked_rows = [0, 8]
    counts = nqueens.square_counts(n, rows=checked_rows).astype(float)
    expected = size * counts / counts.sum(axis=1, keepdims=True)
    boards = sample(n, size, seed=1)
    # A row and its mirror image have the same counts, and so has the column of the same number.
    for lines in boards, boards[:, ::-1], np.argsort(boards, axis=1):
        found = np.array([np.bincount(lines[:, row], minlength=n) for row in checked_rows])
        assert ((found - expected) ** 2 / expected).sum() < 34 + 4 * 68**0.5


@pytest.mark.parametrize("n", [n if n < 25 else pytest.param(n, marks=slow) for n in BOUNDS])
def test_every_side_gives_solutions(n):
    boards = sample(n, 2, seed=n)
    assert (boards.shape, boards.dtype) == ((2, n), np.int16)
    assert nqueens.is_solution(boards).all()


@settings(max_examples=25)
@given(st.integers(7, 20), st.integers(1, 9), st.integers(0, 2**64 - 1))
def test_any_draw_gives_solutions_of_one_state(n, bound, seed):
    boards = [list(board) for board in StateSampler(n, bound).draw(seed, Signal())]
    assert nqueens.is_solution(boards).all()
    assert len(set(map(state_of, boards))) == 1


def test_a_seed_gives_the_same_boards_everywhere(isa):
    assert sample(17, 3, seed=1)[2].tolist() == [
        10,
        12,
        6,
        3,
        7,
        0,
        13,
        16,
        4,
        15,
        11,
        9,
        2,
        5,
        8,
        14,
        1,
    ]


@pytest.mark.parametrize("bound", [2, BOUNDS[18]])
def test_threads_and_rounds_change_nothing(bound, monkeypatch):
    alone = drawn(18, 30, bound, monkeypatch)
    monkeypatch.setattr("nqueens.listing.by_states._ROUND", 7)
    assert np.array_equal(drawn(18, 30, bound, monkeypatch, workers=3), alone)


def test_progress_rises_to_the_size(monkeypatch):
    monkeypatch.setattr("nqueens.listing.by_states._ROUND", 4)
    reports = []
    sample(18, 10, progress=lambda *report: reports.append(report))
    assert reports == sorted(reports)
    assert (4, 10) in reports
    assert reports[-1] == (10, 10)


def test_a_stopped_draw_gives_no_board():
    signal = Signal()
    signal.stop()
    with pytest.raises(Stopped):
        StateSampler(32, BOUNDS[32]).draw(1, signal)
