"""A verdict on a solver does not rest on a guess about its file."""

from pathlib import Path

import pytest

import nqueens
import oracle
from support import rows

SIX = oracle.solutions(6)
FIRST_ROW = [28, 30, 47, 44, 54, 44, 47, 30, 28]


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


@pytest.mark.parametrize(
    ("head", "line"),
    [
        ("row1,row2,count,ms", "{a},{b},{count},{ms}"),
        ("solutions;second;first", "{count};{b};{a}"),
        ("ms,Row 2,Count,Row 1", "{ms},{b},{count},{a}"),
        ("# c1 c0 sols", "{b} {a} {count}"),
        ("count\trow2\trow1\t", "{count}\t{b}\t{a}\t"),
        ("prefix,count", '"{a} {b}",{count}'),
        ("", "{a} {b} {count} {ms}"),
        ("", "{a} {b} {count} {seconds}"),
        ("", '{{"seconds": {seconds}, "prefix": [{a}, {b}], "count": {count}}}'),
        ("", "{i} {a} {b} {count}"),
        ("", "{count} {a} {b}"),
        ("", "r{a}c{b}: {count}"),
        ("", "row2={b} row1={a} count={count}"),
        ("", "{a} {b} # found: {count}"),
        ("", "{a} {b} {count} # took {ms} ms"),
        ("Solving 8 queens on 4 threads", "[{ms}] ({a}, {b}) {count}"),
    ],
)
@pytest.mark.parametrize("base", [0, 1])
def test_subtotals_among_other_columns(cli, head, line, base):
    def table(fault):
        prefixes, counts = nqueens.prefix_counts(8, rows=2)
        counts[9] += fault
        records = enumerate(zip(rows(prefixes + base), counts, strict=True))
        lines = (
            line.format(i=i, a=a, b=b, count=c, ms=i % 7 + 1, seconds=i / 4)
            for i, ((a, b), c) in records
        )
        return "\n".join([head, *lines])

    assert check(cli, table(0), "prefix-counts 8 --check out")[0] == 0
    status, said = check(cli, table(1), "prefix-counts 8 --check out")
    assert (status, f"1 wrong\n  line 11: {1 + base} {6 + base} should" in said) == (1, True)


@pytest.mark.parametrize(
    "show",
    [
        str,
        lambda counts: f"n=9: {counts}",
        lambda counts: "\n".join(map(str, ["count", *counts])),
        lambda counts: str(dict(enumerate(counts, 1))),
        lambda counts: str([{"col": i, "count": count} for i, count in enumerate(counts)]),
        lambda counts: "\n".join(f"rank{i} = {count}" for i, count in enumerate(counts)),
        lambda counts: f"first;{';'.join('012345678')}\nfound;{';'.join(map(str, counts))}",
    ],
)
def test_the_first_rows_subtotals(cli, show):
    assert check(cli, show(FIRST_ROW), "prefix-counts 9 --check out")[0] == 0
    status, said = check(cli, show([*FIRST_ROW[:8], 29]), "prefix-counts 9 --check out")
    assert (status, "should have 28, not 29" in said) == (1, True)


@pytest.mark.parametrize(
    ("text", "options", "status", "words"),
    [
        ("0 28\n1 30\n2 47", "", 1, "6 missing"),
        ("0 28\n1 30\n2 47", "--only-given", 0, "their count is 105"),
        ("0 28\n1 30\n1 30", "--only-given", 1, "line 3: 1 repeats line 2"),
        ("0 4 28", "--only-given", 1, "0 4 should have"),
        ("0 4 28", "--only-given --rows 1 --field 3", 0, "0 wrong"),
        ("0 28\n1 30\n2 47.5", "--only-given", 2, "line 3"),
        ("0 2 3\n0 3 2.5\n0 4 7", "--only-given", 2, "line 2"),
        ("(0,0) (1,2) 4\n(0,0) (1,3) 5\n(0,0) (1,4) 6", "--only-given", 2, "--field"),
        ("0,28,NaN\n1,30,2\n2,47,5", "--only-given", 2, "line 1"),
        ("0 28\n1 30\n2 inf", "--only-given", 2, "line 3"),
        ("0 28\n1 30\n2 46 at most", "--only-given", 1, "line 3"),
        ("0 11 20\n1 12 20\n2 13 20", "", 2, "--field"),
        ("0 11 20\n1 12 20\n2 13 20", "--field 2", 1, "3 wrong"),
        ("0 28 28\n1 30 30\n2 46 47\n3 44 44", "--only-given", 2, "--field"),
        ("2 47\n3 44\n4 54", "--only-given", 0, "unless --base 1"),
        ("3 47\n4 44\n5 54", "--only-given --base 0", 1, "3 wrong"),
    ],
)
def test_part_of_a_table(cli, text, options, status, words):
    found, said = check(cli, text, f"prefix-counts 9 --check out {options}")
    assert (found, words in said) == (status, True)


def test_a_table_of_squares_is_refused_and_not_failed(cli):
    prefixes, counts = nqueens.prefix_counts(8, rows=2)
    lines = (f"{list(enumerate(p))} {c}" for p, c in zip(rows(prefixes), counts, strict=True))
    status, said = check(cli, "\n".join(lines), "prefix-counts 8 --check out")
    assert (status, "most prefixes are repeated" in said) == (2, True)


def test_only_the_given_lines_of_a_large_board_are_counted(cli):
    prefix = " ".join(str(2 * row % 29) for row in range(26))
    assert check(cli, f"{prefix} 1", "prefix-counts 29 --torus --check out --only-given")[0] == 0


def test_a_file_is_the_same_whatever_pieces_it_comes_in(cli, monkeypatch):
    monkeypatch.setattr("nqueens.base.text._CHUNK", 16)
    Path("out").write_bytes(
        cli("prefix-counts 9 --rows 2").out.replace("\n", "\r\n").encode("utf-16")
    )
    assert cli("prefix-counts 9 --check out")[::2] == (0, "")
