"""With a side or a puzzle, is_solution grades anything."""

import itertools

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import oracle
from nqueens import Puzzle, is_solution
from support import puzzles

RIGHT = [1, 3, 0, 2]
WRONG = [
    None,
    np.nan,
    pd.NA,
    7,
    "1302",
    bytes(RIGHT),
    dict.fromkeys(RIGHT),
    [],
    [0],
    [0, 2, 4, 1, 3],
    [*RIGHT, None],
    [2, 4, 1, 3],
    [1, 3, 0, -2],
    [1, 3, 0, 2 + 2**64],
    [10**5000],
    [1, 3, 0, 2.5],
    [1, 3, 0, "2"],
    [1, 3, 0, np.inf],
    [1, 3, False, 2],
    np.array([1, 3, 0, 2**64 - 2], "u8"),
    range(10**30),
    Puzzle(1, placed=[(0, 0)]),
    Puzzle(4, placed=[(0, 0), *enumerate(RIGHT)]),
    Puzzle(4, placed=enumerate(RIGHT), blocked=[(0, 1)]),
]


def test_a_malformed_answer_is_false_wherever_it_stands():
    for answer in WRONG:
        assert is_solution(answer, n=4) is False
        assert is_solution([answer, RIGHT, answer], n=4).tolist() == [False, True, False]
    answers = pd.Series([[[1], 3, 0, 2], itertools.count(), *WRONG, RIGHT])
    assert np.flatnonzero(is_solution(answers, puzzle=Puzzle(4))).tolist() == [len(answers) - 1]
    assert is_solution(RIGHT, n=10**15) is False


def test_a_right_answer_may_have_any_form():
    arrays = [np.array(RIGHT, dtype) for dtype in ("u8", "i1", "f4", object)]
    others = [tuple(RIGHT), iter(RIGHT), pd.Series(RIGHT), Puzzle(4, placed=enumerate(RIGHT))]
    assert is_solution([*arrays, *others, [1.0, 3, 0, 2]], n=4).tolist() == [True] * 9


@pytest.mark.parametrize("dtype", [float, "Int64", object])
def test_a_table_is_graded_without_its_padding(dtype):
    padded = [[0, *[None] * 4], [*RIGHT, None], [*RIGHT, 4], [1, None, 3, 0, 2]]
    table = pd.DataFrame(padded, dtype=dtype)
    assert is_solution(table, n=4).tolist() == [False, True, False, False]


def test_a_batch_with_no_board_at_all_is_false_with_a_warning(caplog):
    assert is_solution([None, [0, 1, 2, 3]], n=4).tolist() == [False, False]
    assert not caplog.text
    for answers in [None, None], pd.Series([np.nan] * 2), pd.Series([str(RIGHT), None]):
        assert is_solution(answers, n=4).tolist() == [False, False]
    assert len(caplog.messages) == 3
    assert caplog.messages[-1].endswith("the first is of type str")


@pytest.mark.parametrize("torus", [False, True])
@settings(max_examples=25)
@given(asked=st.lists(puzzles(most=7), min_size=1, max_size=4))
def test_each_answer_must_solve_its_own_puzzle(asked, torus):
    answers = [(), (0, 1, 2, 3), *(board for n in range(1, 8) for board in oracle.solutions(n))]
    solved = {puzzle: oracle.puzzle_solutions(puzzle, torus) for puzzle in asked}
    pairs = list(itertools.product(answers, asked))
    expected = [answer in solved[puzzle] for answer, puzzle in pairs]
    each_answer, each_puzzle = zip(*pairs, strict=True)
    assert is_solution(each_answer, puzzle=each_puzzle, torus=torus).tolist() == expected
    assert is_solution(answers, puzzle=asked[0], torus=torus).tolist() == expected[:: len(asked)]


def test_each_constraint_counts_in_every_chunk_of_a_long_batch(monkeypatch):
    monkeypatch.setattr("nqueens.boards.checking._CHUNK", 50)
    asked = [Puzzle(5, placed=[square]) for square in itertools.product(range(5), repeat=2)]
    asked += [Puzzle(5, blocked=each.placed) for each in asked]
    asked += [Puzzle(5, excluded_diagonals=[line]) for line in range(-4, 5)]
    asked += [Puzzle(5, excluded_antidiagonals=[line]) for line in range(9)]
    answers = oracle.solutions(5)
    expected = [answer in oracle.puzzle_solutions(each) for each in asked for answer in answers]
    batch = np.array(answers * len(asked), np.uint8)
    assert is_solution(batch, puzzle=np.repeat(asked, len(answers))).tolist() == expected


def test_the_other_options_still_hold():
    assert is_solution([[0], RIGHT, [0]], n=pd.Series([1, 4, 4])).tolist() == [True, True, False]
    assert is_solution([[0, 2], [0, 2, 4]], n=3, columns=5).tolist() == [False, True]
    # An empty row is no queen on the square before it, nor on a diagonal.
    puzzle = Puzzle(3, placed=[(0, 0)], blocked=[(0, 2)], excluded_diagonals=[2])
    fewer = [[0, -1, 1], [-1, 0, 2], [0, -1, -1]]
    assert is_solution(fewer, puzzle=puzzle, queens=2).tolist() == [True, False, False]
    ones = np.eye(4)[RIGHT]
    matrices = [None, RIGHT, ones[1:], 2 * ones, [[1]], ones]
    assert is_solution(matrices, n=4, matrix=True).tolist() == [False] * 5 + [True]
    for other in 2 * ones, np.eye(4):
        assert is_solution(np.array([other, ones]), n=4, matrix=True).tolist() == [False, True]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"n": 4.0}, "n must be an integer"),
        ({"n": [4, -1]}, "board 1: n must be at least 0"),
        ({"n": 4, "puzzle": [Puzzle(4), Puzzle(5)]}, "board 1: n is 4, but the puzzle's side is 5"),
        ({"puzzle": [Puzzle(4)]}, "each of the 2 answers, not 1"),
        ({"puzzle": [Puzzle(4), None]}, "board 1: puzzle must be a Puzzle, not NoneType"),
        ({"puzzle": Puzzle(4).to_dict()}, "makes one of a dictionary"),
        ({"puzzle": pd.Series([Puzzle(4)] * 2, [1, 0])}, "different indexes"),
        ({"puzzle": Puzzle(4), "columns": 5}, "a puzzle is square"),
    ],
)
def test_a_mistake_in_the_questions_is_an_error(options, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        is_solution(pd.Series([RIGHT, RIGHT]), **options)
