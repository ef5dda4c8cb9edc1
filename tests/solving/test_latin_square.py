import numpy as np
import pytest

from nqueens import latin_square, solve


def test_latin_squares_are_pandiagonal():
    n = 13
    square = latin_square(solve(n, torus=True))
    rows = np.arange(n)
    diagonals = [square[rows, (start + slope * rows) % n] for start in rows for slope in (1, -1)]
    assert all(sorted(line) == list(rows) for line in [*square, *square.T, *diagonals])
    with pytest.raises(ValueError, match="not one"):
        latin_square(solve(8))
