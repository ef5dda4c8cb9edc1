import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nqueens
import oracle
from nqueens import Puzzle, square_counts
from nqueens.counting import square_counts as occupancy
from nqueens.counting.schemes.formula import FormulaScheme
from nqueens.jobs.finish import finish
from nqueens.runner.scheme import Scheme
from support import Q, Stop, puzzles


def tally(boards, n):
    counts = np.zeros((n, n), int)
    for board in boards:
        counts[range(n), board] += 1
    return counts.tolist()


@pytest.fixture(params=["listing", "counting"])
def each_way(request, monkeypatch):
    if request.param == "counting":

        def by_counting(problem, rows, options):
            total = finish(occupancy.job_of(problem, rows), options).total
            return np.array([total[row] for row in rows], np.int64)

        monkeypatch.setattr(occupancy, "_by_listing", by_counting)


@pytest.mark.parametrize("n", range(10))
def test_blank_boards_match_the_oracle(n, each_way):
    counts = square_counts(n)
    assert (counts.dtype, counts.shape) == (np.int64, (n, n))
    assert counts.tolist() == tally(oracle.solutions(n), n)


@settings(max_examples=40)
@given(puzzle=puzzles(), data=st.data())
def test_puzzles_match_the_oracle(puzzle, data, each_way):
    rows = data.draw(st.lists(st.integers(0, puzzle.n - 1), max_size=3))
    expected = tally(oracle.puzzle_solutions(puzzle), puzzle.n)
    assert square_counts(puzzle, rows=rows).tolist() == [expected[row] for row in rows]


def test_only_a_puzzles_own_symmetries_are_used(each_way):
    for blocked in [(0, 0)], [(0, 0), (7, 7)], [(0, 3), (0, 4)], [(0, 1), (1, 7), (7, 6), (6, 0)]:
        puzzle = Puzzle(8, blocked=blocked)
        assert square_counts(puzzle).tolist() == tally(oracle.puzzle_solutions(puzzle), 8)


def test_a_first_row_by_the_checkerboard_with_progress():
    calls = []
    [row] = square_counts(16, rows=[0], progress=lambda *call: calls.append(call)).tolist()
    assert (row[0], sum(row)) == (436228, Q[16])
    assert calls == sorted(calls)
    assert calls[0][0] == 0 < calls[-1][0] == calls[-1][1]


def test_a_wide_puzzle_is_listed():
    puzzle = Puzzle(300, placed=list(enumerate(nqueens.solve(300, seed=1).tolist()))[9:])
    assert square_counts(puzzle).tolist() == tally(nqueens.solutions(puzzle), 300)


def test_counts_past_64_bits_stay_exact(monkeypatch):
    huge = FormulaScheme(2**64 + 1)
    monkeypatch.setattr("nqueens.jobs.finish.select", lambda problem, _: (problem, huge))
    assert square_counts(31, rows=[15]).tolist() == [[2**64 + 1] * 31]


def test_rows_that_disagree_are_an_error(monkeypatch):
    answers = iter(range(100))
    monkeypatch.setattr("nqueens.jobs.finish.run", lambda *_: 0)
    monkeypatch.setattr(Scheme, "total", lambda *_: next(answers))
    with pytest.raises(ArithmeticError, match="do not add up"):
        square_counts(14)


def test_progress_can_stop_it():
    def stop(done, total):
        raise Stop

    with pytest.raises(Stop):
        square_counts(26, progress=stop)


@pytest.mark.parametrize(
    ("n", "options", "error", "message"),
    [
        (33, {}, ValueError, "at most 32"),
        (20, {"rows": [20]}, ValueError, "a row must be at most 19"),
        (20, {"rows": [-1]}, ValueError, "a row must be at least 0"),
        (20, {"rows": 3}, TypeError, "rows must be a sequence"),
        (20, {"rows": [1.0]}, TypeError, "a row must be an integer"),
        (8, {"memory": "lots"}, ValueError, "memory"),
        (8, {"workers": 0}, ValueError, "workers"),
    ],
)
def test_bad_options_are_named(n, options, error, message):
    with pytest.raises(error, match=message):
        square_counts(n, **options)


def test_the_command(cli):
    assert cli("square-counts 8 --rows 0").out == " 4  8 16 18 18 16  8  4\n"
    assert cli("square-counts 4 --format csv").out == "0,1,1,0\n1,0,0,1\n1,0,0,1\n0,1,1,0\n"
    fields = json.loads(cli("square-counts 5 --rows 1-2,5 --base 1 --json").out)
    assert (fields["rows"], fields["counts"]) == ([1, 2, 5], [["2"] * 5] * 3)
    Path("puzzle").write_text("b4 d5")
    assert cli("square-counts puzzle --size 8 -o out.csv --heat-map map.svg") == (0, "", "")
    assert np.loadtxt("out.csv", int, delimiter=",").sum(axis=1).tolist() == [2] * 8
    assert "<svg" in Path("map.svg").read_text()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--rows 26", "between 0 and 25"),
        ("--rows 3-1", "rise"),
        ("--rows a", "like 0,3"),
        ("--heat-map map.txt", ".png"),
        ("-o missing/out.csv", "folder"),
        ("--json --format csv", "cannot be combined"),
    ],
)
def test_the_command_refuses_before_it_counts(cli, options, words):
    status, out, err = cli(f"square-counts 26 {options}")
    assert (status, out) == (2, "")
    assert words in err


def test_a_puzzle_with_few_solutions_is_listed_once(monkeypatch):
    squares = [(r, c) for r in range(18) for c in range(18)]
    puzzle = Puzzle(18, blocked=[(r, c) for r, c in squares if (r * r + 3 * c + r * c) % 7 >= 3])
    monkeypatch.setattr(occupancy, "finish", None)
    assert set(square_counts(puzzle).sum(axis=1)) == {nqueens.count(puzzle)}
