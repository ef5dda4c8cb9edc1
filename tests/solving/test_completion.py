import numpy as np
import pytest
from hypothesis import given

import nqueens
import oracle
from nqueens import Puzzle, is_solution, solve
from nqueens.base.limits import MOST_OPEN_ROWS
from support import boards, puzzles


@pytest.mark.parametrize("local_search", [True, False])
@pytest.mark.parametrize("torus", [False, True])
@given(puzzle=puzzles())
def test_puzzles_are_decided_exactly(puzzle, torus, local_search, monkeypatch):
    if not local_search:
        monkeypatch.setattr("nqueens.solving.repairs.LocalSearch.attempt", lambda *_: None)
    board = solve(puzzle, torus=torus)
    expected = oracle.puzzle_solutions(puzzle, torus)
    assert tuple(board) in expected if expected else board is None


@pytest.mark.parametrize("removed", [0, 10, 200, 2000])
def test_a_large_board_is_completed(removed):
    board = solve(2550, seed=1)
    kept = np.random.default_rng(1).permutation(2550)[removed:]
    completed = solve(Puzzle(2550, placed=np.column_stack([kept, board[kept]])))
    assert is_solution(completed)
    assert (completed[kept] == board[kept]).all()


@pytest.mark.parametrize(
    "options", [{"placed": [(0, 5)]}, {"placed": [(1, 0), (4, 9)]}, {"blocked": [(0, 0), (1, 2)]}]
)
def test_a_loose_puzzle_on_a_large_torus_gets_a_linear_solution(options):
    board = solve(Puzzle(5003, **options), torus=True)
    assert is_solution(board, torus=True)
    assert all(board[row] == column for row, column in options.get("placed", []))
    assert all(board[row] != column for row, column in options.get("blocked", []))


def test_the_exact_search_restarts_on_a_large_torus(monkeypatch):
    monkeypatch.setattr("nqueens.solving.completion._LINEAR_PAST", 37)
    assert is_solution(solve(Puzzle(37, placed=[(0, 0), (1, 5)]), torus=True), torus=True)


@pytest.mark.parametrize("flip", [1, -1])
def test_a_dead_line_is_seen_past_the_exact_searchs_size(flip):
    n = MOST_OPEN_ROWS + 5
    assert solve(Puzzle(n, blocked=[(7, line)[::flip] for line in range(n)])) is None


def test_a_timeout_is_never_taken_for_a_proof():
    # The queens must take all 40 diagonals that are left, whose numbers do not add up to 0.
    with pytest.raises(TimeoutError):
        solve(Puzzle(40, excluded_diagonals=[*range(-39, -19), *range(21, 40)]), timeout=0.2)


def short_of_diagonals(m):
    """A torus solution of side m fills the middle, and leaves the corners too few diagonals."""
    margin = m // 2
    queens = [(margin + row, margin + (2 * row + 1) % m) for row in range(m)]
    return Puzzle(m + 2 * margin, placed=queens)


@pytest.mark.parametrize("m", [101, 1001, 3101])
def test_too_few_diagonals_is_no_solution(m):
    assert solve(short_of_diagonals(m), timeout=60) is None


def test_squares_of_one_colour_are_no_solution():
    assert solve(Puzzle(40, excluded_antidiagonals=range(0, 79, 2)), timeout=60) is None


def test_too_few_diagonals_ends_counts_and_lists_too():
    puzzle = short_of_diagonals(101)
    assert nqueens.count(puzzle) == len(nqueens.solutions(puzzle)) == 0


@pytest.mark.parametrize("transposed", [False, True])
def test_some_rows_that_share_too_few_columns(transposed):
    blocked = np.array([(row, column) for row in range(40) for column in range(39, 100)])
    if transposed:
        blocked = blocked[:, ::-1]
    assert solve(Puzzle(100, blocked=blocked), timeout=60) is None


@given(board=boards(most=7))
def test_a_partial_list_is_completed_if_it_can_be(board):
    fits = [
        whole
        for whole in oracle.solutions(len(board))
        if all(column in (-1, other) for column, other in zip(board, whole, strict=True))
    ]
    for found in solve(board), solve(np.array(board)):
        assert tuple(found) in fits if fits else found is None


@pytest.mark.parametrize("form", [list, tuple, np.array])
def test_a_list_of_columns_is_a_partial_board(form):
    board = form([3] + [-1] * 7)
    whole = [each for each in oracle.solutions(8) if each[0] == 3]
    assert tuple(solve(board)) in whole
    assert nqueens.count(board) == len(whole)
    assert list(map(tuple, nqueens.solutions(board).tolist())) == whole
