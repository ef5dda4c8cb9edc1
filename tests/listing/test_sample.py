from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest

import nqueens
from nqueens import Puzzle, sample, solutions
from nqueens.listing.splitting import Splitter, Trial
from support import rows

PUZZLE = Puzzle(10, placed=[(4, 2)], blocked=[(0, 0), (9, 9)])


@pytest.mark.parametrize(("board", "torus"), [(8, False), (9, False), (11, True), (PUZZLE, False)])
def test_a_sample_is_uniform(board, torus):
    whole = rows(solutions(board, torus=torus))
    tally = Counter(rows(sample(board, 100 * len(whole), seed=1, torus=torus)))
    assert set(tally) == set(whole)
    chi_squared = sum((k - 100) ** 2 / 100 for k in tally.values())
    freedom = len(whole) - 1
    assert abs(chi_squared - freedom) < 4 * (2 * freedom) ** 0.5


@pytest.mark.parametrize(("board", "torus"), [(1, False), (9, False), (13, True), (PUZZLE, False)])
def test_a_sample_depends_on_its_seed_alone(board, torus, isa, monkeypatch):
    listed = sample(board, 12, seed=5, torus=torus, workers=1)
    monkeypatch.setattr(Splitter, "should_split", lambda *_: True)
    monkeypatch.setattr("nqueens.listing.backtracking._FIRST_TASK", 1)
    monkeypatch.setattr("nqueens.listing.by_places._CHUNK", 7)
    assert np.array_equal(sample(board, 12, seed=5, torus=torus, workers=3), listed)


@pytest.mark.parametrize("board", [13, Puzzle(13, blocked=[(0, 0)])])
@pytest.mark.parametrize("batches", [1, 3])
def test_a_list_may_be_given_up_after_any_batch(board, batches, monkeypatch):
    listed = sample(board, 40, seed=5)
    calls = Counter()

    def should_split(self, part, *_):
        calls[part] += 1
        return calls[part] == batches and len(part.placed) < 2

    monkeypatch.setattr(Splitter, "should_split", should_split)
    assert np.array_equal(sample(board, 40, seed=5, workers=1), listed)
    assert len(calls) > 1


def test_only_a_few_places_are_reached_by_counting():
    """The list would take 10 seconds, and the count took a tenth of one."""
    boards = 10**8
    splitter = Splitter(SimpleNamespace(of=lambda _: boards, seconds_for=lambda _: 0.1))
    part = Puzzle(18, placed=[(0, 5)])
    trial = Trial(boards // 20, 0.5)
    splits = [splitter.should_split(part, places, boards, trial) for places in (1, 10, 10**4)]
    assert splits == [True, True, False]


@pytest.mark.parametrize(
    ("board", "torus", "limit"),
    [
        (33, False, "at most 32"),
        (31, True, "at most 29"),
        (Puzzle(30, placed=[(0, 0)]), False, "10 core-hours"),
        (Puzzle(200, placed=[(0, 0)]), False, "10 core-hours"),
        (Puzzle(37, placed=[(0, 0), (1, 2)]), True, "10 core-hours"),
        (Puzzle(10**6, placed=[(0, 0)]), False, "10 core-hours"),
    ],
)
def test_what_cannot_finish_is_refused(board, torus, limit):
    with pytest.raises(ValueError, match=f"{limit}.*`solve`"):
        sample(board, 1, torus=torus)


@pytest.mark.parametrize(
    ("board", "torus"),
    [
        (36, True),
        (Puzzle(100, placed=[(0, 0), (1, 1)]), False),
        (Puzzle(100, blocked=[(5, column) for column in range(100)]), False),
        (Puzzle(501, blocked=[(5, column) for column in range(501)]), False),
    ],
)
def test_a_large_board_with_plainly_no_solution_is_called_that(board, torus):
    with pytest.raises(ValueError, match="no solution"):
        sample(board, 1, torus=torus)


def test_a_large_puzzle_with_few_solutions_is_sampled():
    board = nqueens.solve(100, seed=1)
    board[::6] = -1
    assert set(rows(sample(board, 5, seed=1))) <= set(rows(solutions(board)))


def test_samples_of_nothing():
    assert (sample(3, 0).shape, sample(0, 2).shape) == ((0, 3), (2, 0))
    with pytest.raises(ValueError, match="no solution"):
        sample(6, 1, torus=True)
    with pytest.raises(MemoryError, match="this sample"):
        sample(8, 10**15)


def test_the_sample_command(cli):
    assert cli("sample 8 5 --seed 3 --base 1 -o boards.npy").status == 0
    assert np.array_equal(np.load("boards.npy"), sample(8, 5, seed=3) + 1)
    assert cli("sample 3").status == 1
    assert "at most 32" in cli("sample 2000000000").err
    assert cli("sample 6").out in cli("list 6").out
