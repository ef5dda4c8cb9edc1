"""A solver's output, with all that programs print beside and between their boards."""

import io
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nqueens
import oracle
from nqueens.boards.puzzle import as_puzzle
from nqueens.reading.hints import Hints
from nqueens.reading.read import read_all

SIX = [list(board) for board in oracle.solutions(6)]
SIZES = [list(oracle.solutions(n)[0]) for n in (4, 5, 6, 7, 8)]


def boards_in(text, **hints):
    found = read_all(io.StringIO(text), Hints(**hints))
    return [[column for _, column in found.puzzle(i).placed] for i in range(len(found))]


def joined(board, gap=" ", base=0):
    return gap.join(str(column + base) for column in board)


def grid(board, queen="Q", empty=".", gap=" ", row="{}"):
    rows = (gap.join(queen if c == own else empty for c in sorted(board)) for own in board)
    return "\n".join(map(row.format, rows))


def framed(board):
    rule = "+" + "-" * (2 * len(board) + 1) + "+"
    return "\n".join([rule, grid(board, row="| {} |"), rule])


def boxed(board):
    rule = "\n" + "+---" * len(board) + "+\n"
    return (rule + grid(board, "Q", " ", " | ", "| {} |").replace("\n", rule) + rule).strip()


def flat(board):
    return grid(board, "1", "0", "").replace("\n", "")


def atoms(board, name="queen"):
    return " ".join(f"{name}({r + 1},{c + 1})" for r, c in enumerate(board))


def output(write, boards=SIX, head="", tail=""):
    return head + "\n".join(write(i + 1, board) for i, board in enumerate(boards)) + tail


BESIDE = {
    "score": output(lambda i, b: f"{b} 15"),
    "seconds": output(lambda i, b: f"{b} 0.{i}25"),
    "several numbers": output(lambda i, b: f"{i} 17 3 {b} 15 0 2 9"),
    "fields": output(lambda i, b: f"gen={i} {tuple(b)} fitness=15, time=0.25s"),
    "a remark": output(lambda i, b: f"Solution {i}: {b} (found after {i}00 steps, 0.2 s)."),
    "a log": output(lambda i, b: f"2026-01-02 10:11:1{i} [INFO] found {b} ok"),
    "prolog": output(lambda i, b: f"Qs = {b} ;", head="?- queens(6, Qs).\n", tail="\nfalse."),
    "cells": output(lambda i, b: f'{i},ga,"{b}",0.5,True', head="id,method,board,time,ok\n"),
    "cells with no header": output(lambda i, b: f'ga;"{b}";12'),
    "a cell of words": output(lambda i, b: f"dfs\t{joined(b)}\t9", head="how\tqueens\tsteps\n"),
    "a cell of digits": output(lambda i, b: f"{i},{joined(b, '', 1)}", head="id,solution\n"),
    "a cell of 0 and 1": output(lambda i, b: f"{flat(b)},easy", head="solution,level\n"),
    "markdown": output(lambda i, b: f"| {i} | {b} | 12 |", head="| # | board | t |\n|--|--|--|\n"),
    "atoms": output(lambda i, b: f"num(1) num(2) {atoms(b)} size(6)"),
    "another key": output(lambda i, b: json.dumps({"id": i, "n": 6, "placement": b})),
    "another key, for all": json.dumps({"n": 6, "results": SIX}),
    "a small total": output(lambda i, b: joined(b, base=1), tail="\n4"),
    "a side and a total": output(lambda i, b: joined(b), head="6 4\n", tail="\n4 0"),
    "numbers between": output(lambda i, b: f"{7 * i}\n{joined(b)}"),
    "numbers above grids": output(lambda i, b: f"{i}:\n{grid(b, gap='')}"),
    "numbers above matrices": output(lambda i, b: f"{i}.\n{grid(b, '1', '0')}\n"),
    "signed numbers above grids": output(lambda i, b: f"{i})\n{grid(b)}"),
    "a shape above grids": output(lambda i, b: f"6 6\n{grid(b, '1', '0')}"),
    "run together": " ".join(joined(b, "") for b in SIX),
    "run together, listed": str([joined(b, "", 1) for b in SIX]) + "\n4",
    "run together, numbered": output(lambda i, b: f"{i} {joined(b, '', 1)}"),
    "lists by column": output(lambda i, b: f"{[b.index(c) for c in range(6)]}\n{grid(b)}"),
    "lists from the bottom": output(lambda i, b: f"{grid(b)}\n{joined(b[::-1], base=1)}"),
    "0 for a queen": output(lambda i, b: grid(b, "0", "1") + "\n"),
}


@pytest.mark.parametrize("kind", BESIDE)
def test_what_is_beside_or_between_the_boards_is_set_aside(kind):
    assert boards_in(BESIDE[kind]) == boards_in(BESIDE[kind].replace("\n", " \r\n")) == SIX


@pytest.mark.parametrize(
    "draw", [grid, framed, boxed, lambda b: grid(b, gap=""), lambda b: grid(b, "1", "0")]
)
@pytest.mark.parametrize("gap", ["  ", "\t", " " * 9])
@pytest.mark.parametrize("across", [2, 3, 4])
def test_grids_side_by_side(draw, gap, across):
    blocks = [draw(board).split("\n") for board in SIX]
    rows = [zip(*blocks[i : i + across], strict=True) for i in range(0, 4, across)]
    text = "\n\n".join("Boards\n" + "\n".join(map(gap.join, row)) for row in rows)
    assert boards_in(text) == SIX


@settings(max_examples=60)
@given(st.lists(st.sampled_from([4, 5, 8, 11, 12, 21]), min_size=2, max_size=5), st.data())
def test_our_own_galleries_read_back(sides, data):
    boards = [data.draw(st.permutations(range(n))) for n in sides]
    names = st.sampled_from(["ABCDE", range(1, 6), [f"board {i}" for i in range(5)]])
    labels = data.draw(st.none() | names.map(lambda each: list(each)[: len(sides)]))
    options = {"coordinates": data.draw(st.booleans()), "per_row": data.draw(st.integers(1, 4))}
    gallery = nqueens.draw(list(map(as_puzzle, boards)), labels=labels, title="Mine", **options)
    assert boards_in(str(gallery)) == boards


def test_a_fault_in_a_gallery_is_named_by_its_line_in_the_file(cli):
    text = str(nqueens.draw([*SIX[:3], range(6)], per_row=2))
    Path("out").write_text(text)
    assert "line 8: (0, 0) and (1, 1)" in cli("check out").out
    Path("out").write_text(text[:-2] + "?")
    assert "line 13: '?'" in cli("check out").err


@pytest.mark.parametrize(
    ("text", "field"),
    [
        (output(lambda i, b: f"q = {b};\nd = {[c - r for r, c in enumerate(b)]};"), "q"),
        (output(lambda i, b: f"rows = {[b.index(c) for c in range(6)]}\ncols = {b}"), "cols"),
        (output(lambda i, b: f"start={[0] * 6} end={b} steps=3"), "end"),
        (output(lambda i, b: f"start: {[0] * 6}\nend: {b}"), "end"),
        (output(lambda i, b: f'"{[0] * 6}","{b}"', head="start,end\n"), "end"),
        (output(lambda i, b: f"{'0' * 36},{flat(b)}", head="puzzle,answer\n"), "answer"),
        (output(lambda i, b: f"{atoms(range(6), 'free')} {atoms(b)}"), "queen"),
        (output(lambda i, b: json.dumps({"first": [0] * 6, "last": b})), "last"),
    ],
)
def test_several_candidates_need_a_field(cli, text, field):
    Path("out").write_text(text)
    status, _, err = cli("check out")
    assert (status, "--field" in err, field in err) == (2, True, True)
    assert boards_in(text, field=field) == SIX
    assert cli(f"check out --all --field {field}").status == 0
    assert "nothing" in cli("check out --field nothing").err


@pytest.mark.parametrize(
    "write",
    [
        lambda i, b: str(b),
        lambda i, b: joined(b, base=1),
        lambda i, b: joined(b, ""),
        lambda i, b: f"n = {len(b)}\n{joined(b)}",
        lambda i, b: f"n={len(b)}: {b}",
        lambda i, b: json.dumps({"n": len(b), "board": b}),
        lambda i, b: atoms(b),
        lambda i, b: " ".join(f"{chr(97 + c)}{len(b) - r}" for r, c in enumerate(b)),
        lambda i, b: grid(b),
        lambda i, b: boxed(b) + "\n",
        lambda i, b: f"{len(b)}\n{grid(b, '1', '0', '')}",
    ],
)
def test_several_sizes_are_graded_size_by_size(cli, write):
    Path("out").write_text(output(write, SIZES))
    assert boards_in(output(write, SIZES)) == SIZES
    status, out, _ = cli("check out")
    assert (status, out.count("1 distinct solution\n")) == (0, 5)
    report = json.loads(cli("check out --all --json").out)
    assert [size["missing"] for size in report["sizes"]] == ["1", "9", "3", "39", "91"]
    assert (report["valid"], report["boards"], report["missing"]) == (False, 5, "143")
    Path("out").write_text(output(write, [*SIZES[:2], [4, 3, 2, 1, 0, 5]]))
    assert "1 board of side 6: 0 distinct solutions\n1 invalid" in cli("check out").out


def test_no_solution_among_several_sizes_is_skipped_aloud(cli):
    for none in "None", "[]", "-1", "No solution":
        Path("out").write_text(f"{none}\n[1, 3, 0, 2]\n[0, 2, 4, 1, 3]")
        status, _, err = cli("check out")
        assert (status, "skipped line 1" in err) == (0, True)


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        ("None", 2, "'None'"),
        ("Solving...\nFalse\n", 2, "no board"),
        ("[]", 0, "--size"),
        ("-1", 1, "--size"),
        ('column\n1\n3\n""\n0\n2', 2, "line 4: the cell is empty"),
        ("column,\n1,\n3,\n,\n0,\n2,", 2, "line 4: the cell is empty"),
        ("524\n14253\n24135", 1, "line 1: its side is 3"),
        ("14253\n24135\n978", 0, "skipped line 3"),
        ("14253 120\n24135 132", 0, "2 distinct"),
        ("246135\n36251\n415263", 1, "line 2: its side is 5"),
        ("Solution 1: [1, 3, 0, 2]\nSolution 2: [2, x, 3, 1]", 2, "line 2"),
        ("[1, 3, 0, 2] [2, 0, x, 1]", 2, "line 1"),
        ("Q,.,,.,Q\n.,.,,.,.\n,,,,\nQ,.,,Q,.\n.,Q,,.,Q", 2, "line"),
        ("QQ..\nQ..Q\nQQ..\n..QQ", 1, "--queen-symbols"),
        ('{"n": 8, "walls": [[1, 2], [0, 3]]}', 2, "--field"),
        ('{"n": 3, "board": null}', 2, "no board"),
        ("┌─┬─┐\n│Q│.│\n├─┼─┤\n│.│.│\n└─┴─┘".encode("cp437"), 2, "UTF-8"),
    ],
)
def test_a_doubtful_file_gets_words_on_its_cause(cli, text, status, words):
    Path("out").write_bytes(text if isinstance(text, bytes) else text.encode())
    outcome = cli("check out")
    assert (outcome.status, words in outcome.out + outcome.err) == (status, True)


def test_ten_digits_may_run_together():
    boards = nqueens.solutions(10)[::100].tolist()
    assert boards_in(output(lambda i, b: joined(b, ""), boards)) == boards


def test_an_object_with_only_a_side_is_the_blank_board(cli):
    Path("board").write_text('{"n": 7, "torus": true}')
    assert cli("count board") == (0, "28\n", "")


@pytest.mark.parametrize(
    ("n", "options"), [(10, {}), (13, {"torus": True}), (11, {"torus": True, "unique": "shifts"})]
)
def test_classes_are_graded_whichever_member_is_given(cli, n, options):
    torus, unique = options.get("torus", False), options.get("unique", True)
    firsts = nqueens.solutions(n, torus=torus, unique=unique)
    members = [(b + i) % n if torus else nqueens.orbit(b)[i % 4] for i, b in enumerate(firsts)]
    line = "check out --all --unique" + " shifts" * (unique == "shifts") + " --torus" * torus
    Path("out").write_text(output(lambda i, b: joined(b), members))
    status, out, _ = cli(line)
    assert (status, f"0 missing, of {len(firsts)} classes" in out) == (0, True)
    Path("out").write_text(output(lambda i, b: joined(b), [*members[1:], firsts[2]]))
    status, out, _ = cli(line)
    assert (status, f"line {len(firsts)} is in the class of line 2" in out) == (1, True)
    assert out.endswith(f"1 missing, of {len(firsts)} classes\n  {joined(firsts[0])}\n")
