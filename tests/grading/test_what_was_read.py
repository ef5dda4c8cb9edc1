"""A verdict shows what was read, and --all looks for the solutions of the file's own puzzle."""

import json
from pathlib import Path

import pytest

import nqueens
import oracle
from nqueens import Puzzle

SIX = [list(board) for board in oracle.solutions(6)]


def run(cli, text, line):
    Path("out").write_text(text, encoding="utf-8")
    return cli(f"{line} out")


def grids(boards, blocked=()):
    puzzles = (Puzzle(6, placed=list(enumerate(board)), blocked=blocked) for board in boards)
    return "\n\n".join(str(nqueens.draw(puzzle)) for puzzle in puzzles)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("Mine,,,\n2,4,1,3\n2,4,0,3", "check --base 1", "line 3 was read as the columns 2 4 0 3"),
        ("0,1,2,3\n1,3,0,2\n2,0,3,1", "check", "header such as pandas writes"),
        ("0,1,2,3\n1,3,0,2", "count", "header such as pandas writes"),
        ("5 7 5 5\n5 5 5 7\n7 5 5 5\n5 5 7 5", "check", "--queen-symbols"),
        ("a1 b2", "check --size 99", "2 queens on a board of side 99: (97, 1) (98, 0)"),
        ("1 -1 3 -1", "count --base 1", "queens (1, 1) and (3, 3) share a diagonal"),
        ("0 -1 -1 2 -1", "count --torus", "(0, 0) and (3, 2) share a diagonal of the torus"),
        ('{"n": 5, "placed": [[0, 1]], "blocked": [[0, 1]]}', "count", "(0, 1) is on a forbidden"),
        ("0000\n0100\n0000\n0000", "count", "'1' is a queen, unless --blocked-symbols 1"),
        ("1111\n1011\n1111\n1111", "count", "'1' is a queen, unless --blocked-symbols 0"),
        ("1000\n0100\n0010\n0001", "count", "give --blocked-symbols 1"),
        ("0100\n0001\n1000\n0010", "count --queen-symbols 2", "'1' is an empty square"),
        ("1 3 0 2\nTotal solutions: 999", "check", "skipped line 2: 'Total solutions: 999'"),
        ("Board 1\n1 3 0 2\n" * 9 + "Total: 999", "check", "1, 19 ('Board 1', 'Total: 999')"),
    ],
)
def test_the_reading_is_shown(cli, text, line, words):
    assert words in run(cli, text, line).err


def test_boards_that_share_a_line_are_named_by_their_places(cli):
    text = str([SIX[0], list(range(6)), SIX[0]])
    out = run(cli, text, "check").out
    assert "board 2 of line 1: (0, 0) and (1, 1)" in out
    assert "board 3 of line 1 repeats board 1 of line 1" in out
    report = json.loads(cli("check out --json").out)
    assert (report["invalid_boards"], report["duplicate_boards"]) == ([2], [[3, 1]])


@pytest.mark.parametrize(
    ("text", "invalid", "count", "missing"),
    [
        (json.dumps({"blocked": [[0, 1], [0, 2], [0, 3]], "board": SIX[3]}), 0, 1, []),
        (json.dumps({"placed": [[0, 2]], "board": SIX[1]}), 0, 1, []),
        (json.dumps({"placed": [[0, 2]], "boards": [SIX[0], [9] * 6]}), 2, 1, [SIX[1]]),
        (json.dumps({"excluded_diagonals": [-4], "boards": SIX[:2]}), 1, 2, [SIX[2]]),
        ("letting n = 6\nletting init = [[0, 1]]", 1, 1, [SIX[0]]),
        (grids(SIX[2:], blocked=[(0, 1)]), 0, 3, [SIX[1]]),
        (grids(SIX[1:]).replace(".", "#"), 0, 4, [SIX[0]]),
    ],
)
def test_only_a_puzzles_own_solutions_can_be_missing(cli, text, invalid, count, missing):
    status, out, _ = run(cli, text, "check --all --json")
    report = json.loads(out)
    assert (report["invalid"], report["count"]) == (invalid, str(count))
    assert (status, report["missing_examples"]) == (1 if invalid or missing else 0, missing)


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("0" + " -1" * 29, "--queens 12", "not known for n = 30 and 12 queens"),
        ("0 " * 25, "--columns 40", "not known for a board of 25 x 40"),
        ('{"n": 30, "blocked": [[0, 0]]}', "", "not known for n = 30 with this puzzle"),
        ('{"n": 2900, "blocked": [[0, 0]]}', "", "not known for n = 2900"),
        (f"{grids(SIX[1:2], [(0, 1)])}\n\n{grids(SIX[2:3])}", "", "the same squares"),
    ],
)
def test_a_search_for_missing_boards_that_cannot_succeed_is_refused(cli, text, options, words):
    status, out, err = run(cli, text, f"check --all {options}")
    assert (status, out, words in err) == (2, "", True)


@pytest.mark.parametrize(
    ("keys", "status", "words"),
    [
        ('"n": 6, "placed": [[0, 0]]', 0, "0 missing, of 0 solutions of the puzzle"),
        ('"placed": [[0, 1]]', 1, "1 missing, of 1 solution of the puzzle"),
        ('"n": 6, "torus": true', 0, "0 missing, of 0 solutions"),
        ('"n": 7, "placed": [[0, 1]]', 2, "side is 7, not 6"),
    ],
)
def test_an_empty_list_of_solutions_keeps_its_puzzle(cli, keys, status, words):
    Path("none.json").write_text(f'{{{keys}, "solutions": []}}')
    outcome = cli("check none.json --all --size 6")
    assert outcome.status == status
    assert words in outcome.out + outcome.err


def test_a_solution_under_an_unknown_key_is_pointed_out(cli):
    Path("a.json").write_text('{"n": 4, "placed": [[0, 1]], "answer": [1, 3, 0, 2]}')
    assert 'from "answer", give --field' in cli("check a.json --all").err
    assert cli("check a.json --all --field answer").status == 0


def test_no_symbol_of_several_digits_is_advised(cli):
    Path("pixels.txt").write_text("0 255 0 0\n0 0 0 255\n255 0 0 0\n0 0 255 0\n")
    advice = cli("check pixels.txt").err
    assert "write 1 for a queen" in advice
    assert "--queen-symbols" not in advice
