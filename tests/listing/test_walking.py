"""Listing, solving and counting with a symmetry or with fewer queens."""

import itertools
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nqueens
import oracle
from nqueens import Puzzle, count, solutions, solve
from support import puzzles, rows


def boards_with(queens, puzzle, torus):
    """Every board with so many queens that fits the puzzle, in dictionary order."""
    n = puzzle.n
    found = [()]
    for row in range(n):
        found = [
            (*board, column)
            for board, column in itertools.product(found, range(-1, n))
            if column < 0 or is_free(puzzle, board, (row, column), torus)
        ]
    return [
        board
        for board in found
        if n - board.count(-1) == queens and set(puzzle.placed) <= set(enumerate(board))
    ]


def is_free(puzzle, board, square, torus):
    queens = [queen for queen in enumerate(board) if queen[1] >= 0]
    attacked = any(oracle.attacks(queen, square, puzzle.n, torus) for queen in queens)
    return oracle.is_allowed(puzzle, square) and not attacked


@settings(max_examples=150)
@given(
    st.one_of(puzzles(most=6), st.builds(Puzzle, st.integers(0, 6))),
    st.integers(0, 7),
    st.booleans(),
    st.sampled_from([None, 1]),
)
def test_fewer_queens_match_the_oracle(puzzle, queens, torus, seed):
    expected = boards_with(queens, puzzle, torus)
    assert rows(solutions(puzzle, queens=queens, torus=torus)) == expected
    assert count(puzzle, queens=queens, torus=torus) == len(expected)
    board = solve(puzzle, queens=queens, torus=torus, seed=seed)
    assert tuple(board) in expected if expected else board is None


def test_six_queens_on_the_eight_torus():
    assert len(solutions(8, torus=True, queens=6)) == nqueens.oeis.published("A178722")[8]


def test_the_widest_board_with_fewer_queens():
    assert solutions(128, queens=1)[[0, 127, -1], [127, 127, 0]].tolist() == [0, 127, 127]
    board = solve(128, torus=True, queens=100)
    assert ((board >= 0).sum(), oracle.conflicts(board, torus=True)) == (100, 0)


@pytest.mark.parametrize("n", range(10))
def test_symmetric_boards_match_the_oracle(n):
    boards = oracle.solutions(n)
    turn = oracle.quarter_turn
    assert rows(solutions(n, symmetry="quarter-turn")) == [b for b in boards if turn(b) == b]
    assert rows(solutions(n, symmetry="half-turn")) == [b for b in boards if turn(turn(b)) == b]


@pytest.mark.parametrize(
    ("n", "symmetry", "name"),
    [(12, "half-turn", "A032522"), (17, "half-turn", "A032522"), (25, "quarter-turn", "A033148")],
)
def test_symmetric_boards_match_the_published_terms(n, symmetry, name):
    boards = solutions(n, symmetry=symmetry)
    assert len(boards) == nqueens.oeis.published(name)[n]
    assert rows(boards) == sorted(set(rows(boards)))
    assert nqueens.is_solution(boards).all()
    assert (boards == n - 1 - boards[:, ::-1]).all()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: solutions(8, symmetry="half-turn", unique=True), "unique.*symmetry"),
        (lambda: solutions(8, symmetry="half-turn", torus=True), "symmetry.*torus"),
        (lambda: solutions(8, symmetry="half-turn", queens=2), "symmetry.*queens"),
        (lambda: solutions(Puzzle(8, blocked=[(0, 0)]), symmetry="half-turn"), "symmetry.*puzzle"),
        (lambda: solutions(8, symmetry="mirror"), "symmetry must be one of"),
        (lambda: solutions(65, symmetry="half-turn"), "at most 64"),
        (lambda: solutions(129, queens=2), "at most 128"),
        (lambda: solutions(3001, limit=1), "at most 3,000"),
        (lambda: solve(132, torus=True, queens=2), "at most 128"),
        (lambda: solve(7, torus=True, queens=2, shift=1), "shift.*queens"),
        (lambda: solve(7, queens=-1), "queens must be at least 0"),
        (lambda: count(Puzzle(129, blocked=[(0, 0)]), queens=2), "at most 128"),
    ],
)
def test_bad_options_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_the_commands(cli):
    assert len(cli("list 12 --symmetry half-turn").out.splitlines()) == 80
    assert cli("list 33 --limit 1").out.startswith("0 2 4 1 3 8 10 12 14 5 7 24 26 32 30 ")
    assert cli("solve 8 --torus --queens 6 --draw").out.count("Q") == 6
    assert cli("solve 8 --torus --queens 7").status == 1
    assert json.loads(cli("solve 6 --queens 2 --base 1 --json").out)["board"] == [2, 4, *[-1] * 4]
    Path("puzzle").write_text("b4 d5")
    assert (
        cli("count puzzle --queens 3").out
        == f"{len(cli('list puzzle --queens 3').out.splitlines())}\n"
    )
