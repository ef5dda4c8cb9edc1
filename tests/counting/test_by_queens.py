"""Every number of queens, and rectangles, as counts like the others."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import oracle
from nqueens import CheckpointError, Puzzle, count, counts_by_queens, iter_solutions, solutions
from nqueens.boards.problem import make_problem
from nqueens.jobs.plausibility import verdict_on
from nqueens.runner.scheme import DIGIT
from support import plant, puzzles, rows

EIGHT = [1, 64, 1288, 10320, 34568, 46736, 22708, 3192, 92]
LINES = "".join(f"{k} {count}\n" for k, count in enumerate(EIGHT))


@given(st.one_of(puzzles(most=7), st.builds(Puzzle, st.integers(0, 7))), st.booleans())
def test_the_search_and_the_default_match_the_oracle(puzzle, torus):
    expected = oracle.puzzle_placements(puzzle, torus)
    for method in "auto", "backtrack":
        counts = counts_by_queens(puzzle, torus=torus, method=method)
        assert (counts, {type(count) for count in counts}) == (expected, {int})


@given(st.integers(0, 6), st.integers(0, 6), st.none() | st.integers(0, 7))
@example(1, 0, 1)
def test_rectangles_are_counted_and_listed_as_the_oracle_does(m, columns, queens):
    wanted = min(m, columns) if queens is None else queens
    boards = [()]
    for row in range(m):
        boards = [
            (*board, column)
            for board in boards
            for column in range(-1, columns)
            if column < 0
            or not any(
                c >= 0 and oracle.attacks((r, c), (row, column), 0) for r, c in enumerate(board)
            )
        ]
    boards = [board for board in boards if m - board.count(-1) == wanted]
    options = {"columns": columns, "queens": queens}
    for method in "auto", "backtrack", "checkerboard":
        assert count(m, method=method, **options) == len(boards)
    listed = solutions(m, **options)
    assert (rows(listed), listed.shape) == (boards, (len(boards), m))
    assert listed.dtype == np.int16
    assert [row for batch in iter_solutions(m, **options) for row in rows(batch)] == boards


@pytest.mark.parametrize("n", [22, 23, 32, 33, 128])
def test_long_rectangles(n):
    """These are the OEIS's formulas for two and three rows (A269133)."""
    assert count(2, columns=n) == count(n, columns=2) == (n - 1) * (n - 2)
    assert count(3, columns=n) == count(n, columns=3) == n**3 - 9 * n**2 + 30 * n - 36
    assert solutions(2, columns=n)[-1].tolist() == [n - 1, n - 3]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: count(4, columns=6, torus=True), "columns.*torus"),
        (lambda: count(4, columns=6, unique=True), "unique.*columns"),
        (lambda: solutions(4, columns=6, symmetry="half-turn"), "symmetry.*columns"),
        (lambda: count(Puzzle(4, placed=[(0, 1)]), columns=6), "columns.*a puzzle"),
        (lambda: count(4, columns=6, method="join"), "join.*columns"),
        (lambda: count(4, columns=-1), "columns must be"),
        (lambda: count(4, columns=129), "columns must be at most 128"),
        (lambda: solutions(4, columns=129), "columns must be at most 128"),
        (lambda: count(4, columns=23, method="checkerboard"), "columns = 23.*up to"),
        (lambda: count(23, queens=4, method="checkerboard"), "n = 23.*up to n = 22"),
        (lambda: counts_by_queens(23), "at most 22 for a count of every number"),
        (lambda: counts_by_queens(0, columns=10**30, method="join"), "join"),
        (lambda: counts_by_queens(7, torus=True, method="checkerboard"), "odd side"),
        (
            lambda: counts_by_queens(20, method="checkerboard", memory=999),
            "memory must be at least",
        ),
    ],
)
def test_what_makes_no_sense_is_refused_by_name(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_count_points_to_the_function_for_every_number():
    with pytest.raises(TypeError, match="counts_by_queens"):
        count(8, queens="all")


@pytest.mark.parametrize("method", ["checkerboard", "backtrack"])
def test_a_checkpoint_resumes_on_an_executor(method, tmp_path):
    path, calls = tmp_path / "c", []
    assert counts_by_queens(8, method=method, checkpoint=path) == EIGHT
    path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:3]))
    with ThreadPoolExecutor(1) as thread:
        options = {"executor": thread, "progress": lambda *call: calls.append(call)}
        assert counts_by_queens(8, checkpoint=path, **options) == EIGHT
    assert 0 < calls[0][0] < calls[-1][0] == calls[-1][1]
    with pytest.raises(CheckpointError, match="queens=all"):
        count(8, queens=5, checkpoint=path)


def test_the_command_prints_every_count(cli):
    assert cli("count 8 --queens all") == (0, LINES, "")
    fields = json.loads(cli("count 8 --queens all --json").out)
    assert (fields["queens"], fields["counts"]) == ("all", list(map(str, EIGHT)))
    assert cli("count 2 --columns 3 --queens all").out == "0 1\n1 6\n2 2\n"
    assert "core-hours" in cli("plan 12 --queens all --seconds 0").out
    assert "--queens" in cli("count 8 --queens some").err
    assert "--checkpoint" in cli("count 8 --queens all --shard 1/2").err


@pytest.mark.parametrize(
    ("problem", "out"),
    [("8 --queens all", LINES), ("8 --columns 11", "44148\n")],
    ids=["all", "rectangle"],
)
def test_shards_merge_and_an_audit_finds_a_wrong_record(cli, problem, out):
    cli(f"count {problem} --method checkerboard --shard 1/2 --checkpoint s1")
    assert "rerun shard 2/2" in cli("merge s1").err
    cli(f"count {problem} --method checkerboard --shard 2/2 --checkpoint s2")
    assert cli("merge s1 s2")[:2] == (0, out)
    assert cli("audit s1 s2").status == 0
    plant("s2", 0, DIGIT**5 if "all" in problem else 1)
    assert cli("audit s1 s2").out.count("MISMATCH in s2") == 1
    status, _, err = cli("merge s1 s2")
    assert status == 1
    assert ("for k = 5" if "all" in problem else "A269133") in err


@pytest.mark.parametrize("options", [{}, {"torus": True}, {"columns": 5}], ids=str)
def test_right_counts_are_not_doubted(options):
    for n in range(10):
        total = counts_by_queens(n, **options)
        assert verdict_on(make_problem(n, all_queens=True, **options), total)[:2] == ([], [])


def test_the_command_lists_rectangles(cli):
    assert cli("list 2 --columns 3 --base 1") == (0, "1 3\n3 1\n", "")
    assert cli("list 3 --columns 2 --json").out == "[0,-1,1]\n[1,-1,0]\n"
    assert cli("list 1 --columns 11 --base 1").out.split() == list(map(str, range(1, 12)))
    for m, columns in (3, 128), (5, 3):
        cli(f"list {m} --columns {columns} --limit 500 -o boards.npy")
        assert rows(np.load(Path("boards.npy"))) == rows(solutions(m, columns=columns, limit=500))
