import numpy as np
import pytest
from hypothesis import given

import nqueens
import oracle
from nqueens import Puzzle, is_solution, latin_square, solve, to_dimacs
from nqueens.base.limits import MOST_OPEN_ROWS
from support import boards, puzzles


@pytest.mark.parametrize("seed", [None, 0, 2**80])
def test_every_flat_size(seed):
    for n in range(60):
        board = solve(n, seed=seed)
        assert (board is None) == (n in (2, 3))
        assert board is None or (sorted(board) == list(range(n)) and not oracle.conflicts(board))


@pytest.mark.parametrize("seed", [None, 3])
def test_every_torus_size(seed):
    for n in range(1, 60):
        board = solve(n, torus=True, seed=seed)
        assert (board is None) == (n % 2 == 0 or n % 3 == 0)
        assert board is None or (len(board) == n and not oracle.conflicts(board, torus=True))


@pytest.mark.parametrize("n", range(10**5, 10**5 + 6))
def test_formulas_across_chunks(n, monkeypatch):
    monkeypatch.setattr("nqueens.solving.constructions._CHUNK", 999)
    board = solve(n)
    assert (len(board), is_solution(board)) == (n, True)


def test_a_linear_solution_across_chunks(monkeypatch):
    monkeypatch.setattr("nqueens.solving.constructions._CHUNK", 999)
    n, shift = 10**5 + 1, 10**30
    board = solve(n, torus=True, multiplier=-3, shift=shift)
    assert board.tolist() == [(shift - 3 * row) % n for row in range(n)]


def test_seeds_repeat_and_differ():
    assert is_solution(solve(300_000, seed=7))
    assert (solve(1000, seed=7) == solve(1000, seed=7)).all()
    assert {tuple(solve(6, seed=seed)) for seed in range(60)} == set(oracle.solutions(6))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"torus": True, "multiplier": 4}, "must be coprime to 25"),
        ({"multiplier": 2}, "multiplier.*torus"),
        ({"torus": True, "shift": 1, "seed": 1}, "shift.*seed"),
        ({"timeout": -1}, "timeout must be at least 0"),
        ({"timeout": float("nan")}, "timeout must be at least 0"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(ValueError, match=message):
        solve(25, **options)


def test_a_board_too_large_is_refused():
    with pytest.raises(ValueError, match="at most 2,147,483,647"):
        solve(10**12)


def test_latin_squares_are_pandiagonal():
    n = 13
    square, rows = latin_square(solve(n, torus=True)), np.arange(n)
    diagonals = [square[rows, (start + slope * rows) % n] for start in rows for slope in (1, -1)]
    assert all(sorted(line) == list(rows) for line in [*square, *square.T, *diagonals])
    with pytest.raises(ValueError, match="not one"):
        latin_square(solve(8))


@pytest.mark.parametrize("local_search", [True, False])
@pytest.mark.parametrize("torus", [False, True])
@given(puzzle=puzzles())
def test_puzzles_are_decided_exactly(puzzle, torus, local_search, monkeypatch):
    if not local_search:
        monkeypatch.setattr("nqueens.solving.repairs.LocalSearch.attempt", lambda *_: None)
    board, expected = solve(puzzle, torus=torus), oracle.puzzle_solutions(puzzle, torus)
    assert tuple(board) in expected if expected else board is None


@pytest.mark.parametrize("removed", [0, 10, 200, 2000])
def test_a_large_board_is_completed(removed):
    board, kept = solve(2550, seed=1), np.random.default_rng(1).permutation(2550)[removed:]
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


@pytest.mark.parametrize("torus", [False, True])
@given(puzzle=puzzles(most=7))
def test_dimacs_models_are_the_solutions(puzzle, torus):
    from pysat.formula import CNF
    from pysat.solvers import Solver

    text = to_dimacs(puzzle, torus=torus)
    clauses = CNF(from_string=text).clauses
    assert f"p cnf {puzzle.n**2} {len(clauses)}\n" in text
    with Solver(bootstrap_with=clauses) as solver:
        boards = [
            tuple((v - 1) % puzzle.n for v in model if v > 0) for model in solver.enum_models()
        ]
    assert sorted(boards) == oracle.puzzle_solutions(puzzle, torus)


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
    assert solve(Puzzle(100, blocked=blocked[:, :: 1 - 2 * transposed]), timeout=60) is None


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
    board, whole = form([3] + [-1] * 7), [each for each in oracle.solutions(8) if each[0] == 3]
    assert tuple(solve(board)) in whole
    assert nqueens.count(board) == len(whole)
    assert list(map(tuple, nqueens.solutions(board).tolist())) == whole
