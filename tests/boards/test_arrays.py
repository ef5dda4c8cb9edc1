"""The forms in which a caller may pass boards, and the errors for all others."""

import numpy as np
import pytest

from nqueens import Puzzle, conflicts, draw, is_solution, solutions


@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", ">i4", "u8"])
def test_batches_of_any_integer_type_and_layout(dtype):
    batch = np.asfortranarray(solutions(8).astype(dtype))[::-1]
    batch[5, 0] = batch[5, 1]
    assert np.flatnonzero(~is_solution(batch)).tolist() == [5]
    assert np.flatnonzero(conflicts(batch)).tolist() == [5]


@pytest.mark.parametrize("board", [[1.0, 3.0, 0.0, 2.0], "1302", None, 8, [True, False]])
def test_other_types_are_refused(board):
    with pytest.raises(TypeError):
        is_solution(board)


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


def test_a_rectangle_is_no_torus_and_no_puzzle():
    for board, options in ([0, 2], {"torus": True}), (Puzzle(2), {}):
        for function in is_solution, conflicts, draw:
            with pytest.raises(ValueError, match="columns cannot be combined"):
                function(board, columns=3, **options)
