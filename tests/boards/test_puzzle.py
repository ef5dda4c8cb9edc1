import pickle

import numpy as np
import pytest

from nqueens import Puzzle


def test_a_puzzle_is_an_immutable_value():
    placed = np.array([(4, 3), (3, 1), (4, 3)])
    puzzle = Puzzle(8, placed=placed, blocked={(0, 0)})
    placed[:] = 0
    assert puzzle.placed == ((3, 1), (4, 3))
    assert puzzle == pickle.loads(pickle.dumps(puzzle)) != Puzzle(8)
    assert len({puzzle, Puzzle(8, placed=puzzle.placed, blocked=puzzle.blocked)}) == 1
    with pytest.raises(AttributeError):
        puzzle.n = 9


@pytest.mark.parametrize(
    "options",
    [{"placed": [(0, 8)]}, {"blocked": [(-1, 0)]}, {"placed": [1, 2]}, {"excluded_diagonals": [8]}],
)
def test_a_puzzle_off_the_board_is_an_error(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        Puzzle(8, **options)
