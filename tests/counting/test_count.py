import random
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nqueens
import oracle
from nqueens import count
from nqueens.boards.problem import make_problem
from nqueens.boards.puzzle import arrays_of
from nqueens.counting.methods import TABLE
from nqueens.counting.schemes.formula import known_count
from nqueens.runner.run import Options, run
from support import FLAT_METHODS, Q, Stop, puzzles, python

TORUS = nqueens.oeis.published("A051906")
slow = pytest.mark.slow


@pytest.mark.parametrize("method", ["auto", *FLAT_METHODS])
def test_small_boards(method):
    counts = [count(n, method=method) for n in range(7)]
    assert counts == [1, 1, 0, 0, 2, 10, 4]
    assert {type(each) for each in counts} == {int}


@pytest.mark.parametrize("torus", [False, True])
@pytest.mark.parametrize("n", range(10))
def test_backtracking_matches_the_oracle(n, torus, isa):
    assert count(n, method="backtrack", torus=torus) == len(oracle.solutions(n, torus))


@pytest.mark.parametrize(
    "n", [*range(10, 16), pytest.param(16, marks=slow), pytest.param(17, marks=slow)]
)
def test_backtracking_matches_the_published_terms(n, isa):
    assert count(n, method="backtrack") == Q[n]


@pytest.mark.parametrize("method", ["backtrack", "orbits", "patterns"])
@pytest.mark.parametrize("n", [*range(1, 19), pytest.param(19, marks=slow)])
def test_the_torus_matches_the_published_terms(n, method):
    assert count(n, torus=True, method=method) == TORUS[n]


@pytest.mark.parametrize("n", [23, pytest.param(25, marks=slow)])
def test_large_tori_and_their_classes(n):
    assert count(n, torus=True) == TORUS[n]
    assert count(n, torus=True, unique=True) == nqueens.oeis.published("A053994")[n // 2]


def test_polyas_zeros_come_at_any_size():
    assert count(10**30, torus=True) == count(33, torus=True, unique=True) == 0


def test_the_five_by_five_torus():
    assert count(5, torus=True) == len(oracle.solutions(5, torus=True)) == 10
    assert count(5, torus=True, unique="shifts") == len(oracle.classes(5, True, turns=False)) == 2
    assert count(5, torus=True, unique=True) == len(oracle.classes(5, True)) == 1
    assert count(5, torus=True, queens=4) == oracle.placements(5, torus=True)[4] == 50
    # All fifty extend: they are the solutions, each less one queen.
    boards = [frozenset(enumerate(board)) for board in oracle.solutions(5, torus=True)]
    assert len({board - {queen} for board in boards for queen in board}) == 50


@pytest.mark.parametrize("n", [0, 1, 4, 7, 11])
def test_torus_classes_match_the_oracle(n):
    assert count(n, torus=True, unique=True) == len(oracle.classes(n, True))
    assert count(n, torus=True, unique="shifts") == len(oracle.classes(n, True, turns=False))


@pytest.mark.parametrize("n", [13, 17])
def test_classes_under_shifts_match_the_list(n):
    options = {"torus": True, "unique": "shifts"}
    assert count(n, **options) == len(nqueens.solutions(n, **options))


@pytest.mark.parametrize("n", range(10))
def test_flat_symmetries_match_the_oracle(n):
    boards, turn = oracle.solutions(n), oracle.quarter_turn
    assert count(n, symmetry="quarter-turn") == sum(turn(board) == board for board in boards)
    assert count(n, symmetry="half-turn") == sum(turn(turn(board)) == board for board in boards)
    for method in FLAT_METHODS:
        assert count(n, unique=True, method=method) == len(oracle.classes(n))


@pytest.mark.parametrize("torus", [False, True])
@pytest.mark.parametrize("n", range(8))
def test_fewer_queens_match_the_oracle(n, torus):
    expected = [*oracle.placements(n, torus), 0]
    assert [count(n, queens=queens, torus=torus) for queens in range(n + 2)] == expected


@pytest.mark.slow
def test_two_queens_on_the_largest_board():
    n = 128
    assert count(n, queens=2) == n * (n - 1) * (n - 2) * (3 * n - 1) // 6


@pytest.mark.parametrize("torus", [False, True])
@given(puzzle=puzzles())
def test_puzzles_match_the_oracle(puzzle, torus):
    problem = make_problem(puzzle, torus=torus)
    if problem.puzzle is None or known_count(problem) is not None:
        assert count(puzzle, torus=torus) == len(oracle.puzzle_solutions(puzzle, torus))
        return
    schemes = {row.scheme: row.make(problem) for row in TABLE if problem.kind in row.takes}
    assert {"backtrack/1", "exact/1", "cover/1" if torus else "checkerboard/1"} < schemes.keys()
    totals = {scheme.total(run(scheme, Options())) for scheme in schemes.values()}
    assert totals == {count(puzzle, torus=torus)} == {len(oracle.puzzle_solutions(puzzle, torus))}


@settings(max_examples=200)
@given(puzzle=puzzles(most=9), data=st.data())
def test_puzzles_by_colour_match_the_oracle(puzzle, data, isa):
    # Queens of one solution leave any mix of even and odd lines open.
    if boards := oracle.puzzle_solutions(puzzle):
        queens = data.draw(st.sets(st.sampled_from(list(enumerate(boards[-1])))))
        puzzle = nqueens.Puzzle(puzzle.n, **{**arrays_of(puzzle), "placed": queens})
    assert count(puzzle, method="checkerboard") == len(oracle.puzzle_solutions(puzzle))


@settings(max_examples=30)
@given(st.integers(13, 32), st.integers(0, 14), st.integers(0, 10**6))
def test_puzzles_with_many_queens_agree_by_both_methods(n, open_rows, seed):
    queens = list(enumerate(nqueens.solve(n, seed=seed).tolist()))
    puzzle = nqueens.Puzzle(n, placed=random.Random(seed).sample(queens, max(n - open_rows, 1)))
    assert count(puzzle, method="checkerboard") == count(puzzle, method="backtrack") > 0


@pytest.mark.parametrize(
    ("n", "column", "expected"),
    [
        (16, 0, 436228),
        (17, 0, 2729772),
        (18, 0, 17210372),
        (18, 7, 50523766),
        pytest.param(20, 0, 912695924, marks=slow),
    ],
)
def test_a_queen_in_the_first_row(n, column, expected):
    assert count(nqueens.Puzzle(n, placed=[(0, column)])) == expected


@pytest.mark.parametrize("method", FLAT_METHODS)
@pytest.mark.parametrize("n", [27, 31, 32])
def test_the_largest_boards_start(n, method):
    calls = []

    def stop_at_the_second_call(done, total):
        calls.append(total)
        if len(calls) == 2:
            raise Stop

    with pytest.raises(Stop):
        count(n, method=method, progress=stop_at_the_second_call, memory="200MB")


def test_numpy_integers_are_accepted():
    assert count(np.uint8(12), workers=np.int64(2), torus=np.False_) == Q[12]


@pytest.mark.parametrize("n", [True, 8.0, "8", None, np.True_])
def test_other_types_are_refused(n):
    with pytest.raises(TypeError, match="n must be an integer"):
        count(n)


@pytest.mark.parametrize(
    ("n", "options", "message"),
    [
        (-1, {}, "n must be at least 0"),
        (8, {"workers": 0}, "workers must be at least 1"),
        (6, {"torus": True, "workers": 0}, "workers must be at least 1"),
        (33, {}, "estimate"),
        (41, {"torus": True}, "at most 37.*estimate"),
        (35, {"torus": True, "method": "orbits"}, "up to n = 32"),
        (29, {"torus": True, "method": "cells"}, r"sides \(5, 7, 25, 35\)"),
        (35, {"torus": True, "method": "cells", "unique": True}, "unique.*'patterns'"),
        (7, {"torus": True, "method": "cover"}, "takes puzzles on the torus"),
        (nqueens.Puzzle(7, placed=[(0, 0)]), {"method": "cover"}, "torus=False"),
        (nqueens.Puzzle(65, placed=[(0, 0)]), {"method": "cover", "torus": True}, "n = 63"),
        (65, {"symmetry": "half-turn"}, "at most 64"),
        (129, {"queens": 2}, "at most 128"),
        (8, {"queens": -1}, "queens must be at least 0"),
        (8, {"method": "fast"}, "method must be one of"),
        (8, {"memory": "lots"}, "memory must be a size"),
        (14, {"method": "join", "memory": 100}, "memory must be at least 32,768"),
        (7, {"method": "join", "torus": True}, "method.*torus"),
        (7, {"method": "orbits"}, "method.*torus"),
        (7, {"method": "join", "queens": 3}, "method.*queens"),
        (7, {"method": "join", "symmetry": "half-turn"}, "method.*symmetry"),
        (7, {"method": "backtrack", "torus": True, "unique": True}, "method.*unique"),
        (nqueens.Puzzle(33, placed=[(0, 0)]), {"method": "checkerboard"}, "up to n = 32"),
        (nqueens.Puzzle(7, placed=[(0, 0)]), {"method": "checkerboard", "torus": True}, "flat"),
        (7, {"unique": "shifts"}, "unique.*torus"),
        (7, {"unique": True, "queens": 3}, "unique.*queens"),
        (7, {"unique": True, "symmetry": "half-turn"}, "unique.*symmetry"),
        (7, {"symmetry": "half-turn", "torus": True}, "symmetry.*torus"),
        (7, {"symmetry": "half-turn", "queens": 3}, "symmetry.*queens"),
        (nqueens.Puzzle(7, placed=[(0, 0)]), {"unique": True}, "unique.*puzzle"),
    ],
)
def test_bad_options_are_named(n, options, message):
    with pytest.raises(ValueError, match=message):
        count(n, **options)


def test_text_is_not_a_switch():
    with pytest.raises(TypeError, match="torus must be True or False"):
        count(8, torus="no")


@pytest.mark.parametrize(("n", "unused"), [(8, "nqcore.checkerboard"), (16, "nqcore.backtrack")])
def test_a_count_loads_no_heavy_library_and_no_table(n, unused):
    code = f"import sys, nqueens; nqueens.count({n}); print(*sys.modules)"
    loaded = set(python(code).communicate()[0].split())
    assert "nqcore.base" in loaded
    assert not loaded & {"nqcore.torus", unused, "json", "fractions"}
    assert not loaded & {"numpy", "click", "tqdm", "matplotlib", "nqueens.oeis"}


def test_a_wide_puzzle_keeps_to_the_memory_that_it_asks_for():
    puzzle, peaks = nqueens.Puzzle(1500, placed=[(0, 3)]), []

    def stop(done, total):
        peaks.append(tracemalloc.get_traced_memory()[1])
        raise Stop

    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="memory must be at least") as refusal:
            count(puzzle, memory="1MB")
        assert tracemalloc.get_traced_memory()[1] < 10**7
        least = int(str(refusal.value).split()[5].replace(",", ""))
        with pytest.raises(Stop):
            count(puzzle, memory=least, progress=stop)
    finally:
        tracemalloc.stop()
    assert peaks[0] + 21 * 1499**2 < least + 10**7  # The kernel's own bytes are not traced.
