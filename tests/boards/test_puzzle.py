import io
import json
import pickle

import numpy as np
import pytest
from hypothesis import example, given

from nqueens import Puzzle, read
from support import puzzles


def test_a_puzzle_is_an_immutable_value():
    placed = np.array([(4, 3), (3, 1), (4, 3)])
    puzzle = Puzzle(8, placed=placed, blocked={(0, 0)})
    placed[:] = 0
    assert puzzle.placed == ((3, 1), (4, 3))
    assert puzzle == pickle.loads(pickle.dumps(puzzle)) != Puzzle(8)
    assert len({puzzle, Puzzle(8, placed=puzzle.placed, blocked=puzzle.blocked)}) == 1
    with pytest.raises(AttributeError):
        puzzle.n = 9


@given(puzzles())
@example(Puzzle(0))
@example(Puzzle(8))
@example(Puzzle(np.int8(4), placed=enumerate([1, 3, 0, 2])))
@example(Puzzle(2, placed=[(0, 0), (0, 1)], blocked=[(0, 0)]))
@example(Puzzle(2**31 - 1, placed=[(5, 2**31 - 2)], excluded_antidiagonals=[2**32 - 4]))
def test_a_puzzle_comes_back_from_its_json(puzzle):
    text = puzzle.to_json()
    assert read(io.StringIO(text)) == Puzzle(**json.loads(text)) == puzzle
    assert repr(json.loads(text)) == repr(puzzle.to_dict())  # NumPy's integers would show.
    assert puzzle.to_dict().keys() == Puzzle(1).to_dict().keys()


@pytest.mark.parametrize(
    "options",
    [{"placed": [(0, 8)]}, {"blocked": [(-1, 0)]}, {"placed": [1, 2]}, {"excluded_diagonals": [8]}],
)
def test_a_puzzle_off_the_board_is_an_error(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        Puzzle(8, **options)
