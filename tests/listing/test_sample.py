from collections import Counter

import numpy as np
import pytest

import nqueens
from nqueens import Puzzle, sample, solutions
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
    monkeypatch.setattr("nqueens.listing.by_places._WORTH_LISTING", 1)
    monkeypatch.setattr("nqueens.listing.by_places._CHUNK", 7)
    assert np.array_equal(sample(board, 12, seed=5, torus=torus, workers=3), listed)


def test_a_sample_of_a_board_too_large_to_list():
    boards = sample(17, 3, seed=2)
    assert (boards.shape, boards.dtype) == ((3, 17), np.int16)
    assert nqueens.is_solution(boards).all()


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
    assert "at most 3,000" in cli("sample 2000000000").err
    assert cli("sample 6").out in cli("list 6").out
