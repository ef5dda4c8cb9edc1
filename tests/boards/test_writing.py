import io
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nqueens
from nqueens import solutions
from nqueens.boards.writing import write_boards


@given(st.lists(st.integers(-1, 2**62), min_size=1, max_size=5), st.integers(0, 1))
def test_text_has_every_digit(board, base):
    file = io.BytesIO()
    write_boards(file, [np.array([board, board])], (len(board), 2**62), "csv", base)
    line = ",".join(str(column + base * (column >= 0)) for column in board)
    assert file.getvalue().decode() == f"{line}\n{line}\n"


@pytest.mark.parametrize(
    "options", ["8", "8 --base 1", "3 --columns 128 --limit 5", "4 --queens 2"]
)
def test_a_npy_file_has_the_same_type(cli, options):
    assert cli(f"list {options} -o boards.npy").status == 0
    assert np.load("boards.npy").dtype == np.int16


@pytest.mark.parametrize("base", [0, 1])
@pytest.mark.parametrize("n", [3, 9, 128])
def test_empty_rows_are_written_as_minus_one(cli, n, base):
    boards = solutions(n, queens=1, limit=n + 1).astype(int)
    expected = np.where(boards < 0, -1, boards + base)
    for name in "out.txt", "out.npy":
        cli(f"list {n} --queens 1 --limit {n + 1} --base {base} -o {name}")
    assert np.loadtxt("out.txt", int).tolist() == np.load("out.npy").tolist() == expected.tolist()
    Path("one").write_text(cli(f"solve {n} --queens 2 --base {base}").out)
    assert len(nqueens.read("one", base=base).placed) == 2
