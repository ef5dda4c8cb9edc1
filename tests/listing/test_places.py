"""Lists that begin at any place."""

import itertools
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import oracle
from nqueens import Puzzle, iter_solutions, sample, solutions, solve
from nqueens.listing import sizes
from nqueens.listing.stream import Listing
from support import Q, puzzles, rows

slow = pytest.mark.slow


@pytest.fixture
def always_counting(monkeypatch):
    """Descend to single boards, where a small part would be listed."""
    monkeypatch.setattr("nqueens.listing.places.few_boards", lambda _: 0)


@pytest.mark.parametrize(
    ("n", "torus"), [(0, False), (1, True), (3, False), (6, False), (7, False), (7, True)]
)
def test_every_start_on_a_small_board(n, torus, always_counting):
    whole = oracle.solutions(n, torus)
    for start in range(len(whole) + 2):
        assert rows(solutions(n, torus=torus, start=start, limit=3)) == whole[start : start + 3]


@given(puzzles(), st.booleans(), st.integers(1, 60))
def test_a_puzzle_from_any_start(always_counting, puzzle, torus, start):
    whole = oracle.puzzle_solutions(puzzle, torus)
    start %= len(whole) + 2
    assert rows(solutions(puzzle, torus=torus, start=start)) == whole[start:]


@pytest.mark.parametrize(
    ("board", "torus"), [(14, False), (17, True), (Puzzle(15, placed=[(6, 3)]), False)]
)
def test_pages_are_slices_of_the_whole_list(board, torus):
    whole = solutions(board, torus=torus)
    for start in 1, 70_000, len(whole) // 2, len(whole) - 5, len(whole), 10**400:
        page = solutions(board, torus=torus, start=start, limit=9000)
        assert np.array_equal(page, whole[start : start + 9000])


def test_the_last_board_is_the_mirror_image_of_the_first(monkeypatch):
    monkeypatch.setattr(Listing, "rough_length", lambda _: 1.9 * Q[16])
    monkeypatch.setattr("nqueens.base.machine.memory_budget", lambda: 100 << 20)
    assert np.array_equal(solutions(16, start=Q[16] - 1), 15 - solutions(16, limit=1))


@pytest.mark.parametrize("n", [24, 30])
def test_an_early_place_on_a_board_too_large_to_count(n, always_counting):
    assert np.array_equal(solutions(n, start=150, limit=5), solutions(n, limit=155)[150:])


@pytest.fixture
def work(monkeypatch):
    """A tally of the counts, of the boards that they counted, and of those that were listed."""
    tally = Counter()
    count_problem = sizes.count_problem
    batches = Listing.lazy_batches

    def count(problem, options):
        total = count_problem(problem, options)
        tally.update(counts=1, counted=total)
        return total

    def listed(*arguments, **options):
        for batch in batches(*arguments, **options):
            tally.update(listed=batch.size)
            yield batch

    monkeypatch.setattr(sizes, "count_problem", count)
    monkeypatch.setattr(Listing, "lazy_batches", listed)
    return tally


@pytest.mark.parametrize("n", [18, 21])
def test_a_place_that_listing_reaches_sooner_takes_no_count(n, work):
    assert len(solutions(n, start=70_000, limit=1)) == 1
    assert work["counts"] == 0


@pytest.mark.parametrize(
    ("board", "torus", "start"),
    [
        (18, False, 20_000),
        (25, False, 200),
        (28, False, 50),
        (23, True, 400),
        (29, True, 20),
        pytest.param(Puzzle(24, placed=[(9, 3)], blocked=[(0, 0)]), False, 500, marks=slow),
        (Puzzle(25, placed=[(9, 3)]), True, 300),
        (Puzzle(60, placed=list(enumerate(solve(60, seed=1)))[:36]), False, 5000),
    ],
)
def test_an_early_place_counts_few_boards_beyond_it(board, torus, start, always_counting, work):
    page = solutions(board, torus=torus, start=start, limit=1)
    assert work["counted"] < 5 * start
    assert np.array_equal(page, solutions(board, torus=torus, limit=start + 1)[start:])


@pytest.mark.parametrize(
    ("board", "torus", "start"),
    [
        (16, False, Q[16] // 3),
        (23, True, 60_000),
        pytest.param(Puzzle(16, blocked=[(15, 8)]), False, 7_000_000, marks=slow),
        pytest.param(Puzzle(23, placed=[(9, 3)]), True, 60_000, marks=slow),
    ],
)
def test_a_late_place_lists_few_boards_and_takes_few_counts(board, torus, start, work):
    assert len(solutions(board, torus=torus, start=start, limit=1)) == 1
    assert work["listed"] < start / 4
    assert work["counted"] < 5 * start
    assert 0 < work["counts"] < start / 200


def test_a_roomy_puzzle_with_no_solution_is_not_split(work):
    one_colour = Puzzle(40, excluded_antidiagonals=range(0, 79, 2))
    assert len(solutions(one_colour, start=10**6)) == 0
    assert work["counts"] == 1


@pytest.mark.parametrize(
    "options", [{"unique": True}, {"symmetry": "half-turn"}, {"queens": 3}, {"columns": 9}]
)
def test_a_start_that_cannot_be_counted_is_refused_at_once(options):
    with pytest.raises(ValueError, match=f"start.*{next(iter(options))}"):
        iter_solutions(8, start=1, **options)


@pytest.mark.parametrize(
    "work", [lambda **o: solutions(14, start=300_000, limit=1, **o), lambda **o: sample(14, 9, **o)]
)
def test_progress_rises_to_the_end(work):
    reports = []
    work(progress=lambda done, total: reports.append(done / total))
    assert all(a <= b for a, b in itertools.pairwise(reports))
    assert (reports[0], reports[-1]) == (0, 1)


def test_the_command_takes_a_start(cli):
    assert cli("list 8 --start 90").out.splitlines() == cli("list 8").out.splitlines()[90:]
    assert cli("list 8 --start 92").status == 1
