from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import oracle
from nqueens import canonical, orbit, solutions, solve
from support import rectangles, rows


@pytest.mark.parametrize("torus", [False, True])
@given(board=st.integers(1, 8).flatmap(lambda n: st.permutations(range(n))))
def test_orbits_match_the_oracle(board, torus):
    expected = sorted(oracle.images(board, torus))
    assert rows(orbit(board, torus=torus)) == expected
    assert tuple(canonical(board, torus=torus)) == expected[0]


def test_orbits_of_boards_with_two_byte_columns_are_in_order():
    board = solve(300, seed=1)
    assert rows(orbit(board)) == sorted(oracle.images(tuple(board.tolist()), False))


def test_eight_queens_has_eleven_classes_of_eight_and_one_of_four():
    assert Counter(len(orbit(board)) for board in solutions(8, unique=True)) == {8: 11, 4: 1}


def test_queens_that_share_a_column_cannot_be_turned():
    with pytest.raises(ValueError, match="one queen in each row and column"):
        canonical([0, 0, 1])
    with pytest.raises(ValueError, match="board 1 is not one"):
        canonical([[0, 1], [0, 0]])
    with pytest.raises(ValueError, match="not of a batch"):
        orbit([[0, 1]])


@pytest.mark.parametrize("torus", [False, True])
def test_canonical_takes_a_batch_and_leaves_it_unchanged(torus):
    batch = solutions(7).astype(np.int64)
    expected = [min(oracle.images(board, torus)) for board in rows(batch)]
    assert rows(canonical(batch, torus=torus)) == expected
    assert (batch == solutions(7)).all()
    assert canonical(solutions(3)).shape == (0, 3)


@given(rectangles(), st.booleans())
def test_the_images_of_a_rectangle_or_of_fewer_queens(rectangle, torus):
    board, width = rectangle
    board = [column if board.index(column) == row else -1 for row, column in enumerate(board)]
    n = len(board)
    torus = torus and n == width
    images = {frozenset((r, c) for r, c in enumerate(board) if c >= 0)}
    moves = [lambda r, c: (n - 1 - r, c), lambda r, c: (r, width - 1 - c)]
    if n == width:
        moves.append(lambda r, c: (c, r))
    if torus:
        moves.append(lambda r, c: ((r + 1) % n, c))
    new = set(images)
    while new:
        new = {frozenset(move(*queen) for queen in each) for each in new for move in moves} - images
        images |= new
    expected = sorted(tuple(dict(each).get(row, -1) for row in range(n)) for each in images)
    assert rows(orbit(board, torus=torus, columns=width)) == expected
    assert set(rows(canonical(expected, torus=torus, columns=width))) == {expected[0]}
