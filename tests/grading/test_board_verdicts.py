"""A verdict on a solver's boards does not rest on a guess about its file."""

import json
from pathlib import Path

import pytest

import nqueens
import oracle

SIX = oracle.solutions(6)


def check(cli, text, line):
    Path("out").write_text(text, encoding="utf-8")
    status, out, err = cli(line)
    return status, out + err


def numbered(boards, first=0, base=0):
    lines = ([i, *(column + base for column in board)] for i, board in enumerate(boards, first))
    return "\n".join(" ".join(map(str, line)) for line in lines)


@pytest.mark.parametrize(
    ("text", "options", "status", "words"),
    [
        ("0 3 1 4 2\n1 2 4 1 3", "", 1, "unless --size 4"),
        ("0 3 1 4 2\n1 2 4 1 3", "--size 5", 1, "line 2"),
        ("0 3 1 4 2\n1 2 4 1 3", "--size 4", 0, "an index"),
        (numbered(SIX[:2]), "", 2, "6 or 7, with n= or --size"),
        (numbered(SIX), "", 2, "--size"),
        (numbered(SIX), "--size 6 --all", 0, "0 missing"),
        (numbered(SIX, 1, 1), "", 0, "unless --size 7"),
        (numbered(oracle.solutions(7)), "--all", 0, "unless --size 8"),
        ("id,q1,q2,q3,q4\n1,2,4,1,3\n2,3,1,4,2", "", 0, "an index"),
        ("\t1 3 0 2\n1 2 0 3 1", "", 1, "its side is"),
        ("[0]\n[0]\n[0]", "", 1, "3 boards of side 1"),
        ("[0]\n[0]\n[0]", "--size 3", 1, "3 attacking pairs"),
        ("-1 2 -1 -1 -1", "", 1, "unless --base 1"),
        ("-1 5 -1 -1 -1", "--queens 1", 0, "valid: 1 queen"),
        ("1 3 5 0 2 4\n2 5 . 4 0", "", 2, "line 2"),
        ("1 3 ]5 0 2 4", "", 2, "a bracket"),
        ("a = [0, 0, 0, 0] b = [1, 3, 0, 2]", "", 2, "--field"),
        ("letting q be [1, 3,\n 0, 2; int(1..4)]", "", 0, "valid"),
        (
            '". Q . .  . . Q .",,\n. . . Q  Q . . .,,\nQ . . .  . . . Q,,\n. . Q .  . Q . .,,',
            "--all",
            0,
            "0 missing",
        ),
        ("[09:15:01] 1 3 0 2\n-- then 1 2 3\n[09:15:02] 2 0 3 1", "--all", 0, "skipped line 2"),
        ("1 1 2", "", 1, "invalid"),
        ("2 0 3 1\n1 3 0.5 2", "", 2, "line 2: '0.5'"),
        ("246135\n362514\n415263.5", "", 2, "line 3"),
        ("246135\n362514\n415203", "", 1, "2 distinct"),
        ("0 2 0 0\n0 0 0 2\n2 0 0 0\n0 0 2 0", "--queen-symbols 2", 0, "valid"),
        ('{"board": [1, 3, 0, 2], "blocked": [[0, 1]]}', "--all", 1, "forbidden"),
        ("0 5 2", "", 2, "out: line 1: entry 2 is 5"),
        ('Mine\n""\ncolumn\n2\n4\n1\n3', "", 0, "valid"),
        ("~0\n2\n4\n1\n3", "", 2, "line 1"),
        ("0 3\n4 1", "--size 2", 2, "--columns"),
        ("0 4 1\n5 1 4", "", 2, "--columns 6"),
        ("0 4 1\n5 1 4", "--columns 3", 1, "off a board of 3"),
        ("0 5 3\n4 1 5\n4 5 0", "--columns 6", 1, "line 3: (0, 4) and (1, 5)"),
        ("0 -1 1\n-1 0 2", "", 1, "--queens 2"),
        ("0 2 -1 -1\n1 3 0 2", "--queens 2", 1, "line 2: invalid: 4 queens, and not 2"),
        ("1 -1 2", "--queens 2 --base 1 --all", 1, "7 missing, of 8 solutions\n  -1 1 3"),
        ("(0, 0) (1, 2) (2, 4)", "--columns 5", 0, "valid: 3 queens"),
        ("0 2 4", "--columns 5 --torus", 2, "cannot be combined"),
    ],
)
def test_boards(cli, text, options, status, words):
    found, said = check(cli, text, f"check out {options}")
    assert (found, words in said) == (status, True)


@pytest.mark.parametrize(
    "title", ["=*= No. {} =*=", "--- Answer {} ---", "<<< {} >>>", "| Case {} |"]
)
@pytest.mark.parametrize("empty", ".-*")
def test_a_title_may_stand_between_any_signs(cli, title, empty):
    grids = (str(nqueens.draw(board)).replace(".", empty) for board in SIX)
    text = "\n".join(f"{title.format(i)}\n{grid}" for i, grid in enumerate(grids, 8))
    assert check(cli, text, "check out --all")[0] == 0


def test_the_whole_verdict_on_one_board(cli):
    text = '{"board": [1, 2, 0, -1], "blocked": [[2, 0]]}'
    assert check(cli, text, "check out") == (
        1,
        "invalid: 1 attacking pair; (row, column) count from 0\n"
        "  (0, 1) and (1, 2) share a diagonal\n"
        "  (2, 0) is a forbidden square\n"
        "nqueens: out: line 1 was read as this board:\n"
        f"{nqueens.draw(nqueens.Puzzle(4, placed=[(0, 1), (1, 2), (2, 0)], blocked=[(2, 0)]))}\n",
    )
    assert json.loads(cli("check out --json").out) == {
        "valid": False,
        "n": 4,
        "base": 0,
        "queens": 3,
        "conflicts": 1,
        "pairs": [[[0, 1], [1, 2]]],
        "forbidden": [[2, 0]],
    }


def test_the_whole_verdict_on_many_boards(cli):
    assert check(cli, "2 4 1 3\n1 4 2 3\n2 4 1 3\n2 4 1 7", "check out --all") == (
        1,
        "4 boards of side 4: 1 distinct solution\n"
        "2 invalid\n"
        "  line 2: (3, 2) and (4, 3) share a diagonal\n"
        "  line 4: entry 4 is 7, which is off a board of 4 columns counted from 1\n"
        "1 duplicate\n"
        "  line 3 repeats line 1\n"
        "1 missing, of 2 solutions\n"
        "  3 1 4 2\n"
        "nqueens: out: line 2 was read as the columns 1 4 2 3, counted from 1\n",
    )
    assert json.loads(cli("check out --all --json").out) == {
        "valid": False,
        "n": 4,
        "base": 1,
        "boards": 4,
        "distinct": 1,
        "invalid": 2,
        "invalid_examples": [
            [2, "(3, 2) and (4, 3) share a diagonal"],
            [4, "entry 4 is 7, which is off a board of 4 columns counted from 1"],
        ],
        "duplicates": 1,
        "duplicate_examples": [[3, 1]],
        "count": "2",
        "missing": "1",
        "missing_examples": [[3, 1, 4, 2]],
    }
