"""A solver's whole output, in each form, with noise that is harmless and damage that is not."""

import io
import json
import logging
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nqueens
import oracle
from nqueens.errors import InputError
from nqueens.grading.many_boards import full_boards
from nqueens.reading.hints import Hints
from nqueens.reading.read import read_all
from support import command, rows


def grid(board, queen="Q", empty=".", gap=""):
    return "\n".join(gap.join(queen if c == own else empty for c in sorted(board)) for own in board)


def fen(board):
    return "/".join(f"{c or ''}Q{len(board) - 1 - c or ''}" for c in board)


WRITERS = {
    "spaces": lambda i, board: " ".join(map(str, board)),
    "csv": lambda i, board: ",".join(str(c + 1) for c in board),
    "json lines": lambda i, board: json.dumps(board),
    "digits": lambda i, board: "".join(str(c + 1) for c in board),
    "labelled": lambda i, board: f"Solution {i + 1}: {list(board)}",
    "numbered": lambda i, board: f"{i + 1}) {' '.join(map(str, board))}",
    "r": lambda i, board: f"[1] {' '.join(str(c + 1) for c in board)}",
    "flatzinc": lambda i, board: f"q = array1d(1..{len(board)}, {[c + 1 for c in board]});",
    "pairs": lambda i, board: str(list(enumerate(board))),
    "atoms": lambda i, board: " ".join(f"q({r + 1},{c + 1})" for r, c in enumerate(board)),
    "assignments": lambda i, board: " ".join(f"x{r} = {c}" for r, c in enumerate(board)),
    "dictionary": lambda i, board: str(dict(reversed(list(enumerate(board))))),
    "objects": lambda i, board: json.dumps({"n": len(board), "board": board}),
    "algebraic": lambda i, board: " ".join(
        f"{chr(97 + c)}{len(board) - r}" for r, c in enumerate(board)
    ),
    "fen": lambda i, board: fen(board),
    "grid": lambda i, board: grid(board),
    "spaced grid": lambda i, board: grid(board, "♛", "·", " "),
    "matrix": lambda i, board: grid(board, "1", "0", ","),
}
NOISE = ["", "  ", "# a note", "// 1 2 3", "=====", "Results", "Found 92 solutions in 0.01 s"]
NOISE += ["2026-03-01 12:30:45", "Time: 0.25", "```"]


@st.composite
def outputs(draw):
    """Some solutions, and the text of each."""
    boards = draw(
        st.integers(5, 8).flatmap(
            lambda n: st.lists(
                st.sampled_from(oracle.solutions(n)), min_size=3, max_size=4, unique=True
            )
        )
    )
    write = WRITERS[draw(st.sampled_from(list(WRITERS)))]
    return boards, [write(i, board) for i, board in enumerate(boards)]


def boards_in(data):
    found = read_all(io.BytesIO(data), Hints())
    places, full = full_boards(found, int(found.sizes.max()))
    boards = dict(zip(places.tolist(), rows(full), strict=True))
    return [boards.get(place, (-1,) * full.shape[1]) for place in range(len(found))]


@settings(max_examples=500)
@given(outputs(), st.data())
def test_any_form_with_any_harmless_noise_reads_back(output, data):
    boards, texts = output
    noise = st.lists(st.sampled_from(NOISE), max_size=2)
    lines = [line for text in texts for line in (*data.draw(noise), *text.split("\n"))]
    indent, end = data.draw(st.sampled_from(["", "  "])), data.draw(st.sampled_from(["", " "]))
    newline = data.draw(st.sampled_from(["\n", "\r\n", "\r", "\n\n"]))
    text = newline.join(indent + line + end for line in lines + data.draw(noise))
    encoding = data.draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]))
    assert boards_in(text.encode(encoding)) == boards


@pytest.mark.slow
@settings(max_examples=1000)
@given(outputs(), st.data())
def test_a_list_with_one_board_damaged_never_passes(output, data):
    boards, texts = output
    which = data.draw(st.integers(0, len(texts) - 1))
    text = texts[which]
    place = data.draw(st.integers(0, len(text) - 1))
    junk = data.draw(st.sampled_from(["", "x", "?", "NA", "nan", "oops ", " error", "7", "-", "Q"]))
    texts[which] = text[:place] + junk + text[place + data.draw(st.integers(0, 2)) :]
    try:
        found = boards_in("\n".join(texts).encode())
    except InputError:
        return
    # Damage to a label may be harmless, but no board may vanish, or turn into another solution.
    passes = len(set(found)) == len(found) and nqueens.is_solution(found).all()
    assert found == boards or not passes


@pytest.mark.slow
@pytest.mark.parametrize(
    "make",
    [
        lambda k: "Solution 1: " + "\t" * k,
        lambda k: ":" * k + "\nQ",
        lambda k: "|" * k,
        lambda k: "1 3 0 2" + "# 2 " * k + "Q",
        lambda k: "[" + " " * k + "x",
        lambda k: "a1 " * k + "?",
        lambda k: "x\n" * k + "letting",
    ],
)
def test_inputs_that_tempt_a_quadratic_search_end(make, tmp_path):
    # Quadratic time would take an hour, in a regular expression that only a kill can stop.
    (path := tmp_path / "input").write_text(make(200_000 if "\n" not in make(1)[:2] else 20_000))
    with command("check", path) as process:
        try:
            error = process.communicate(timeout=120)[1]
        finally:
            process.kill()
    assert process.returncode in (1, 2)
    assert len(error.removeprefix(f"nqueens: {path}")) < 300


def test_choices_and_skipped_lines_get_one_line(cli):
    Path("stars").write_text("My puzzle\n*...\n....\n....\n....\n")
    assert cli("count stars") == (
        0,
        "0\n",
        "nqueens: stars: read as grid, side 4; '*' is a queen, unless --blocked-symbols '*'; "
        "skipped line 1: 'My puzzle'\n",
    )
    assert cli("count stars --blocked-symbols *").out == "2\n"
    Path("plain").write_text("2 4 1 3")
    assert cli("check plain").err == ""
    assert "it is for files" in cli("count 8 --form grid").err


def test_an_object_may_ask_for_the_torus_and_its_other_keys_are_named(cli, caplog):
    Path("torus").write_text('{"n": 7, "placed": [[0, 0]], "torus": true, "author": "me"}')
    assert cli("count torus") == (
        0,
        "4\n",
        'nqueens: torus: read as json, side 7; ignored "author"\n',
    )
    Path("flat").write_text('{"board": [1, 3, 0, 2], "torus": true}')
    assert cli("check flat").status == cli("solve flat").status == cli("list flat").status == 1
    assert "flat boards" in cli("square-counts flat").err
    with caplog.at_level(logging.WARNING):
        nqueens.read("flat")
    assert "pass torus=True" in caplog.text


@pytest.mark.parametrize(
    "command", ["solve 7 --torus --json", "solve 6 --base 1 --json", "search csp 6 --json"]
)
def test_our_own_objects_read_back_in_silence(cli, command):
    Path("out").write_text(cli(command).out)
    assert cli("check out")[::2] == (0, "")
