from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import oracle
from nqueens import Puzzle, conflicts, is_solution, orbit, solutions, solve
from nqueens.boards.checking import attacking_pairs
from support import boards, rectangles


def test_faults_that_other_checkers_had():
    assert (is_solution([0, 1, 2, 3]), conflicts([0, 1, 2, 3])) == (False, 6)
    assert conflicts([0, 0, 0, 0, 0]) == 10
    assert conflicts([0, -1, 2, -1], torus=True) == 1  # They share both diagonals.
    assert conflicts(np.zeros(100_000, np.uint8)) == 100_000 * 99_999 // 2


@pytest.mark.parametrize("torus", [False, True])
@given(board=boards())
def test_matches_the_oracle(board, torus):
    expected = oracle.conflicts(board, torus)
    puzzle = Puzzle(len(board), placed=[queen for queen in enumerate(board) if queen[1] >= 0])
    assert conflicts(board, torus=torus) == conflicts(puzzle, torus=torus) == expected
    assert len({(a, b) for a, b, _ in attacking_pairs(puzzle, torus)}) == expected
    valid = not expected and -1 not in board
    assert is_solution(board, torus=torus) is is_solution(puzzle, torus=torus) is valid


@pytest.mark.parametrize("torus", [False, True])
@given(n=st.integers(6, 8), squares=st.sets(st.tuples(st.integers(0, 5), st.integers(0, 5))))
def test_queens_may_share_rows(n, squares, torus):
    expected = sum(oracle.attacks(a, b, n, torus) for a, b in combinations(squares, 2))
    assert conflicts(Puzzle(n, placed=squares), torus=torus) == expected


def test_long_boards_and_batches():
    assert is_solution(solve(3_000_000))
    assert is_solution(np.tile(solutions(8), (3000, 1))).all()


@pytest.mark.parametrize(
    "board", [[2, 4, 1, 3], [1, 3, 0, -2], [2**70], [0, 2**63], np.array([2**64 - 1], "u8")]
)
def test_columns_off_the_board(board):
    assert is_solution(board) is False
    with pytest.raises(ValueError, match="off the"):
        conflicts(board)


def test_the_empty_board():
    assert (is_solution([]), conflicts([]), orbit([]).shape) == (True, 0, (1, 0))


def test_a_puzzles_constraints_and_rows_are_checked():
    assert not is_solution(Puzzle(4, placed=enumerate([1, 3, 0, 2]), blocked=[(0, 1)]))
    assert conflicts(Puzzle(4, placed=[(0, 0), (0, 2), (2, 2)])) == 3


@pytest.mark.parametrize("torus", [False, True])
@given(board=boards())
def test_a_matrix_is_judged_as_its_list_is(board, torus):
    matrix = np.equal.outer(board, range(len(board)))
    for form in matrix, matrix.astype(float), matrix.astype(int).tolist():
        assert is_solution(form, matrix=True, torus=torus) is is_solution(board, torus=torus)
        assert conflicts(form, matrix=True, torus=torus) == conflicts(board, torus=torus)


def test_a_matrix_may_have_two_queens_in_a_row_and_come_in_a_batch():
    batch = np.eye(4, dtype=int)[solutions(4)]
    batch[1, 0, 3] = 1
    assert is_solution(batch, matrix=True).tolist() == [True, False]
    assert conflicts(batch, matrix=True).tolist() == [0, 2]
    assert is_solution([], matrix=True) is True


@given(rectangles(), st.integers(0, 6))
def test_rectangles_and_fewer_queens_match_the_oracle(rectangle, queens):
    board, width = rectangle
    expected = oracle.conflicts(board)
    placed = sum(column >= 0 for column in board)
    for form, matrix in (board, False), (np.equal.outer(board, range(width)), True):
        options = {"matrix": matrix, "columns": width}
        assert conflicts(form, **options) == expected
        assert is_solution(form, **options, queens=queens) is (not expected and placed == queens)
        assert is_solution(form, **options) is (not expected and placed == min(len(board), width))
    assert conflicts(board, columns=2**30) == expected
