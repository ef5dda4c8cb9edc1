import pickle
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import oracle
from nqueens import Puzzle, canonical, conflicts, draw, is_solution, orbit, solutions, solve
from nqueens.boards.checking import attacking_pairs
from nqueens.boards.puzzle import as_puzzle
from support import boards, rows


def test_faults_that_other_checkers_had():
    assert (is_solution([0, 1, 2, 3]), conflicts([0, 1, 2, 3])) == (False, 6)
    assert conflicts([0, 0, 0, 0, 0]) == 10
    assert conflicts([0, -1, 2, -1], torus=True) == 1  # They share both diagonals.
    assert conflicts(np.zeros(100_000, np.uint8)) == 100_000 * 99_999 // 2


@pytest.mark.parametrize("torus", [False, True])
@given(board=boards())
def test_matches_the_oracle(board, torus):
    expected, puzzle = oracle.conflicts(board, torus), as_puzzle(board)
    assert conflicts(board, torus=torus) == conflicts(puzzle, torus=torus) == expected
    assert len({(a, b) for a, b, _ in attacking_pairs(puzzle, torus)}) == expected
    valid = not expected and -1 not in board
    assert is_solution(board, torus=torus) is is_solution(puzzle, torus=torus) is valid


@pytest.mark.parametrize("torus", [False, True])
@given(n=st.integers(6, 8), squares=st.sets(st.tuples(st.integers(0, 5), st.integers(0, 5))))
def test_queens_may_share_rows(n, squares, torus):
    expected = sum(oracle.attacks(a, b, n, torus) for a, b in combinations(squares, 2))
    assert conflicts(Puzzle(n, placed=squares), torus=torus) == expected


@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", ">i4", "u8"])
def test_batches_of_any_integer_type_and_layout(dtype):
    batch = np.asfortranarray(solutions(8).astype(dtype))[::-1]
    batch[5, 0] = batch[5, 1]
    assert np.flatnonzero(~is_solution(batch)).tolist() == [5]
    assert np.flatnonzero(conflicts(batch)).tolist() == [5]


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


@pytest.mark.parametrize("board", [[1.0, 3.0, 0.0, 2.0], "1302", None, 8, [True, False]])
def test_other_types_are_refused(board):
    with pytest.raises(TypeError):
        is_solution(board)


def test_the_empty_board():
    assert (is_solution([]), conflicts([]), orbit([]).shape) == (True, 0, (1, 0))


def test_a_puzzle_is_an_immutable_value():
    placed = np.array([(4, 3), (3, 1), (4, 3)])
    puzzle = Puzzle(8, placed=placed, blocked={(0, 0)})
    placed[:] = 0
    assert puzzle.placed == ((3, 1), (4, 3))
    assert puzzle == pickle.loads(pickle.dumps(puzzle)) != Puzzle(8)
    assert len({puzzle, Puzzle(8, placed=puzzle.placed, blocked=puzzle.blocked)}) == 1
    with pytest.raises(AttributeError):
        puzzle.n = 9


def test_a_puzzles_constraints_and_rows_are_checked():
    assert not is_solution(Puzzle(4, placed=enumerate([1, 3, 0, 2]), blocked=[(0, 1)]))
    assert conflicts(Puzzle(4, placed=[(0, 0), (0, 2), (2, 2)])) == 3


@pytest.mark.parametrize(
    "options",
    [{"placed": [(0, 8)]}, {"blocked": [(-1, 0)]}, {"placed": [1, 2]}, {"excluded_diagonals": [8]}],
)
def test_a_puzzle_off_the_board_is_an_error(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        Puzzle(8, **options)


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


@pytest.mark.parametrize(
    ("matrix", "cause"),
    [([[0, 1]], "square"), ([1, 0], "square"), ([[0.99]], "0.99"), ([[1], [0, 1]], "equal length")],
)
def test_a_bad_matrix_is_an_error(matrix, cause):
    with pytest.raises(ValueError, match=cause):
        is_solution(matrix, matrix=True)


@pytest.mark.parametrize(
    ("values", "name"),
    [
        ([3, None, None], "NoneType"),
        ([[0, 4.5]], "float"),
        ([0, "1"], "str"),
        ([np.int8(0), 2**70, None], "NoneType"),
        (np.array([0.0, 1.0]), "float"),
    ],
)
def test_the_item_that_is_no_integer_is_named(values, name):
    with pytest.raises(TypeError, match=f"must hold integers, not {name}$"):
        is_solution(values)


@st.composite
def rectangles(pick):
    """A board whose rows may be empty, and its number of columns."""
    width = pick(st.integers(1, 6))
    return pick(st.lists(st.integers(-1, width - 1), min_size=1, max_size=6)), width


@given(rectangles(), st.integers(0, 6))
def test_rectangles_and_fewer_queens_match_the_oracle(rectangle, queens):
    board, width = rectangle
    expected, placed = oracle.conflicts(board), sum(column >= 0 for column in board)
    for form, matrix in (board, False), (np.equal.outer(board, range(width)), True):
        options = {"matrix": matrix, "columns": width}
        assert conflicts(form, **options) == expected
        assert is_solution(form, **options, queens=queens) is (not expected and placed == queens)
        assert is_solution(form, **options) is (not expected and placed == min(len(board), width))
    assert conflicts(board, columns=2**30) == expected


@given(rectangles(), st.booleans())
def test_the_images_of_a_rectangle_or_of_fewer_queens(rectangle, torus):
    board, width = rectangle
    board = [column if board.index(column) == row else -1 for row, column in enumerate(board)]
    n, torus = len(board), torus and len(board) == width
    images = {frozenset((r, c) for r, c in enumerate(board) if c >= 0)}
    moves = [lambda r, c: (n - 1 - r, c), lambda r, c: (r, width - 1 - c)]
    moves += [lambda r, c: (c, r)] * (n == width) + [lambda r, c: ((r + 1) % n, c)] * torus
    while new := {frozenset(move(*q) for q in each) for each in images for move in moves} - images:
        images |= new
    expected = sorted(tuple(dict(each).get(row, -1) for row in range(n)) for each in images)
    assert rows(orbit(board, torus=torus, columns=width)) == expected
    assert set(rows(canonical(expected, torus=torus, columns=width))) == {expected[0]}


def test_a_rectangle_is_no_torus_and_no_puzzle():
    for board, options in ([0, 2], {"torus": True}), (Puzzle(2), {}):
        for function in is_solution, conflicts, draw:
            with pytest.raises(ValueError, match="columns cannot be combined"):
                function(board, columns=3, **options)


def test_a_rectangle_is_drawn_without_the_rest_of_its_square():
    picture = draw([0, -1], columns=4, coordinates=True)
    assert str(picture) == "  0 1 2 3\n0 Q * * *\n1 * * . ."
    assert 'viewBox="0 0 2 3"' in draw([0, -1, 1], columns=2, coordinates=False).svg
