import pytest

import oracle
from nqueens import is_solution, solve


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
    n = 10**5 + 1
    shift = 10**30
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
