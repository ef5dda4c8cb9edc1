"""A verdict on a solver's subtotals does not rest on a guess about its file."""

import json
from pathlib import Path

import pytest

import nqueens
from support import rows

FIRST_ROW = [28, 30, 47, 44, 54, 44, 47, 30, 28]


def check(cli, text, line):
    Path("out").write_text(text, encoding="utf-8")
    status, out, err = cli(line)
    return status, out + err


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


@pytest.mark.parametrize("gap", [",", " "])
@pytest.mark.parametrize("row", ["n/a 2 99", "x 2 99", "0 2 ?", "0x 2 1", "NA NA NA"])
def test_a_damaged_first_row_is_no_second_header(cli, gap, row):
    text = f"row0 row1 count\n{row}\n0 3 1\n0 4 1\n0 5 1".replace(" ", gap)
    status, said = check(cli, text, "prefix-counts 7 --check out --only-given")
    assert (status, "line 2" in said) == (2, True)


@pytest.mark.parametrize(
    "title", ["Solutions,,", "7 queens,,", "Week 3,2024,", "Solutions per prefix"]
)
def test_a_title_names_no_column(cli, title):
    rows = "0,3,1\n0,4,1\n0,5,1".replace(",", "," if "," in title else " ")
    status, said = check(cli, f"{title}\n{rows}", "prefix-counts 7 --check out --only-given")
    assert (status, f"out: skipped line 1: {title!r}" in said) == (0, True)


def test_the_options_apply_to_subtotals_that_have_no_prefixes(cli):
    text = "\n".join(map(str, ["found", *FIRST_ROW[:8], 29]))
    _, said = check(cli, text, "prefix-counts 9 --check out --base 1 --field found")
    assert "line 10: 9 should have 28, not 29" in said


def test_a_refusal_names_no_option_that_was_given(cli):
    line = "prefix-counts 7 --check out --base 1 --rows 2 --field 3"
    status, said = check(cli, "0 3 1\n0 4 1", line)
    assert (status, "is off a board" in said, "--" in said) == (2, True, False)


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


def test_the_whole_verdict_on_a_table(cli):
    line = "prefix-counts 5 --check out --base 0"
    assert check(cli, "0 2\n1 3\n2 2\n0 2\n3 2", line) == (
        1,
        "5 subtotals of 1 row, counted from 0, add up to 11; the count is 10\n"
        "1 wrong\n"
        "  line 2: 1 should have 2, not 3\n"
        "1 repeated\n"
        "  line 4: 0 repeats line 1\n"
        "1 missing\n"
        "  4, which has 2\n",
    )
    assert json.loads(cli(f"{line} --json").out) == {
        "valid": False,
        "n": 5,
        "torus": False,
        "rows": 1,
        "base": 0,
        "lines": 5,
        "sum": "11",
        "count": "10",
        "wrong": [{"line": 2, "prefix": [1], "given": "3", "count": "2"}],
        "repeated": [{"line": 4, "prefix": [0], "first": 1}],
        "missing": [{"prefix": [4], "count": "2"}],
    }
