"""Lists that are made from their first boards by a symmetry."""

import numpy as np
import pytest

import nqueens
from nqueens import iter_solutions, solutions
from nqueens.listing.classes import first_of_class
from support import Q, rows


@pytest.fixture
def searched(monkeypatch):
    """The lengths of the batches that backtracking has found."""
    lengths = []

    def watch(batch, *arguments):
        lengths.append(len(batch))
        return first_of_class(batch, *arguments)

    monkeypatch.setattr("nqueens.listing.backtracking.first_of_class", watch)
    return lengths


@pytest.mark.parametrize(("n", "torus", "images"), [(12, False, 2), (13, False, 2), (17, True, 17)])
def test_a_stream_searches_for_only_its_first_boards(n, torus, images, searched):
    streamed = np.concatenate(list(iter_solutions(n, torus=torus)))
    assert sum(searched) * images == len(streamed)
    assert np.array_equal(streamed, solutions(n, torus=torus))


def test_square_counts_and_the_command_use_the_mirror_too(cli, searched):
    nqueens.square_counts(12)
    cli("list 12 -o boards.npy")
    assert sum(searched) == Q[12]


@pytest.mark.parametrize(("n", "torus"), [(15, False), (19, True)])
def test_a_first_batch_does_not_wait_for_the_boards_that_are_kept(n, torus, searched):
    next(iter_solutions(n, torus=torus, workers=2))
    assert 0 < sum(searched) < 5000


@pytest.mark.parametrize(("n", "torus"), [(12, False), (17, True)])
def test_only_a_whole_list_may_keep_any_number_of_boards(n, torus, searched, monkeypatch):
    monkeypatch.setattr("nqueens.listing.stream._MOST_KEPT_BYTES", 1000)
    whole = solutions(n, torus=torus)
    assert sum(searched) <= len(whole) / 2
    searched.clear()
    assert np.array_equal(np.concatenate(list(iter_solutions(n, torus=torus))), whole)
    assert sum(searched) == len(whole)


def test_a_change_to_a_batch_does_not_reach_its_mirror_image():
    streamed = []
    for batch in iter_solutions(12):
        streamed += rows(batch)
        batch[:] = 0
    assert streamed == rows(solutions(12))
