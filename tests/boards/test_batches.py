"""Whatever holds a batch, it gives the same results, and an error names its board."""

import numpy as np
import pandas as pd
import pytest

import oracle
from nqueens import Puzzle, canonical, conflicts, draw, is_solution
from support import rows

BOARDS = [[1, 3, 0, 2], [0, 1, 2, 3], [2, 0, 3, 1]]
LABELS = [30, 10, 20]
HOLDERS = {
    "series of lists": lambda boards: pd.Series(boards, LABELS),
    "series of arrays": lambda boards: pd.Series(list(np.array(boards)), LABELS),
    "array of lists": lambda boards: pd.Series(boards).to_numpy(),
    "array of objects": lambda boards: np.array(boards, object),
    "values": lambda boards: dict(enumerate(boards)).values(),
    "stream": iter,
}
TABLES = {
    "frame": lambda boards: pd.DataFrame(boards, LABELS),
    "nullable frame": lambda boards: pd.DataFrame(boards, dtype="Int64"),
}


@pytest.mark.parametrize("hold", (HOLDERS | TABLES).values(), ids=list(HOLDERS | TABLES))
def test_any_holder_of_boards_is_a_batch(hold):
    assert is_solution(hold(BOARDS)).tolist() == [True, False, True]
    assert is_solution(hold(BOARDS), n=4).tolist() == [True, False, True]
    assert conflicts(hold(BOARDS)).tolist() == list(map(oracle.conflicts, BOARDS))
    assert rows(canonical(hold(BOARDS))) == [min(oracle.images(each)) for each in BOARDS]
    assert draw(hold(BOARDS)).svg == draw(BOARDS).svg


@pytest.mark.parametrize("name", [name for name in HOLDERS if name != "array of objects"])
def test_any_holder_of_matrices_is_a_batch(name):
    ones = np.eye(4, dtype=int)[BOARDS].tolist()
    hold = HOLDERS[name]
    assert is_solution(hold(ones), matrix=True).tolist() == [True, False, True]
    assert is_solution(hold(ones), matrix=True, n=4).tolist() == [True, False, True]
    assert conflicts(hold(ones), matrix=True).tolist() == [0, 6, 0]
    assert draw(hold(ones), matrix=True).svg == draw(BOARDS).svg


def test_a_series_may_be_one_board_or_no_board_or_hold_puzzles():
    assert is_solution(pd.Series(BOARDS[0])) is is_solution(pd.Series(BOARDS[0]), n=4) is True
    nothing = pd.Series(BOARDS)[:0]
    assert is_solution(nothing, n=4).shape == conflicts(nothing).shape == (0,)
    assert draw(pd.Series([Puzzle(2), [0]])).svg == draw([Puzzle(2), [0]]).svg


def test_a_buffer_is_a_batch():
    assert is_solution(memoryview(np.array(BOARDS))).tolist() == [True, False, True]


def test_squares_may_be_an_array_of_arrays():
    squares = pd.Series(list(np.array([(0, 1), (2, 0)]))).to_numpy()
    assert Puzzle(4, placed=squares).placed == ((0, 1), (2, 0))


@pytest.mark.parametrize("place", [0, 2])
@pytest.mark.parametrize(
    ("bad", "functions", "cause"),
    [
        ([0], [is_solution, conflicts, canonical], " has length 1, but board . .*has 4"),
        (None, [is_solution, conflicts, canonical, draw], ": .* not NoneType"),
        ("1302", [is_solution, conflicts, canonical, draw], ": .* not str"),
        ([1, 3, 0, 2.5], [is_solution, conflicts, canonical, draw], ": .* not float"),
        ({0, 1, 2, 3}, [is_solution, conflicts, canonical], ": .* not a set"),
        ([1, 3, 0, 4], [conflicts, canonical, draw], ": .* off the 4 x 4 board"),
    ],
)
def test_an_error_names_its_board(bad, functions, cause, place):
    boards = BOARDS.copy()
    boards[place] = bad
    labelled = rf"^board {place} \(index {LABELS[place]}\){cause}"
    for function in functions:
        with pytest.raises((ValueError, TypeError), match=f"^board {place}{cause}"):
            function(boards)
        with pytest.raises((ValueError, TypeError), match=labelled):
            function(pd.Series(boards, LABELS))


def test_an_error_names_its_matrix_or_its_row_of_a_table():
    with pytest.raises(ValueError, match=r"^board 1: a matrix must hold only 0 and 1"):
        conflicts([np.eye(2), 2 * np.eye(2)], matrix=True)
    with pytest.raises(TypeError, match=r"^board 2: .* not float"):
        conflicts(pd.DataFrame([*BOARDS[:2], [1, None, 0, 2]]))
    with pytest.raises(TypeError, match=r"^board 0: .* not float"):
        is_solution(np.array([[0, np.nan, np.nan]]))
