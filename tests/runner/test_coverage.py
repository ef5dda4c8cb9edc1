import pytest
from hypothesis import given
from hypothesis import strategies as st

from nqueens import CheckpointError
from nqueens.runner.checkpoint import coverage
from nqueens.runner.scheme import Piece

VALUES = [2**64 + 7**unit for unit in range(12)]


def settle(pieces):
    return coverage.settle(dict.fromkeys(pieces, "file"))


def piece(start, stop):
    return Piece(start, stop, sum(VALUES[start:stop]))


@given(st.lists(st.sets(st.integers(0, 12), min_size=2, max_size=2).map(sorted)))
def test_overlapping_pieces_and_their_gaps_make_the_exact_total(bounds):
    settled = settle(piece(*each) for each in bounds)
    gaps = [piece(g.start, g.stop) for g in coverage.missing([range(5), range(5, 12)], settled)]
    assert sum(each.subtotal for each in settled + gaps) == sum(VALUES)
    assert settle([piece(*each) for each in bounds] + gaps) == [piece(0, 12)]


def test_disagreement_shows_across_different_cuts():
    with pytest.raises(CheckpointError, match="disagree"):
        settle([piece(0, 4), piece(0, 1), piece(1, 3), Piece(3, 4, 0)])


def test_an_overlap_that_cannot_be_resolved_costs_only_one_piece():
    pieces = [piece(0, 3), piece(2, 5), piece(5, 8), piece(8, 12)]
    assert settle(pieces) == [piece(0, 3), piece(5, 12)]
