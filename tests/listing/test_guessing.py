import math

import pytest

from nqueens import Puzzle, count
from nqueens.boards.remainder import Remainder
from nqueens.listing.guessing import guess_log10


@pytest.mark.parametrize(
    ("puzzle", "torus"),
    [
        (Puzzle(14), False),
        (Puzzle(15, placed=[(0, 0)]), False),
        (Puzzle(17, placed=[(0, 8), (1, 3), (9, 9)]), False),
        (Puzzle(14, blocked=[(row, 3 * row % 14) for row in range(14)]), False),
        (Puzzle(19), True),
        (Puzzle(23, placed=[(0, 0), (1, 5), (2, 12)]), True),
    ],
)
def test_a_guess_is_within_a_factor_of_three(puzzle, torus):
    guess = guess_log10(Remainder(puzzle, torus))
    assert abs(guess - math.log10(count(puzzle, torus=torus))) < math.log10(3)
