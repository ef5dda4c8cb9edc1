"""Helpers that several test files share."""

import subprocess
import sys
import time
from pathlib import Path

from hypothesis import strategies as st

import nqueens
from nqueens.boards.problem import make_problem
from nqueens.counting.methods import TABLE
from nqueens.counting.selection import select
from nqueens.jobs import saved
from nqueens.runner.checkpoint import file_format
from nqueens.runner.run import Options

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
Q = nqueens.oeis.published("A000170")
FLAT_METHODS = [row.method for row in TABLE if "flat" in row.takes]


def scheme_for(board, **options):
    """The scheme that `count` would use."""
    return select(make_problem(board, **options), Options())[1]


def recorded(*paths):
    """The records of one count."""
    [records] = saved.load(paths).counts.values()
    return records


def contents_of(path):
    """One checkpoint's header and its records, in the order of its lines."""
    return file_format.parse(Path(path).read_bytes(), str(path))


def records_in(folder):
    """How many records its files have, repeats included."""
    return sum(path.read_text().count('"subtotal"') for path in Path(folder).iterdir())


def rows(array):
    return [tuple(row) for row in array.tolist()]


def python(code, *arguments, **options):
    """Start a new interpreter on some code."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-c", code, *map(str, arguments)], **pipes, **options)


def command(*arguments, **options):
    """Start the command line in a new process."""
    return python("from nqueens.cli import main; main()", *arguments, **options)


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.005)


class Stop(Exception):
    """Raised by a test's progress callback."""


@st.composite
def puzzles(draw, most=8):
    n = draw(st.integers(1, most))
    line = st.integers(0, n - 1)
    return nqueens.Puzzle(
        n,
        placed=draw(st.lists(st.tuples(line, line), max_size=2)),
        blocked=draw(st.lists(st.tuples(line, line), max_size=n)),
        excluded_diagonals=draw(st.lists(st.integers(1 - n, n - 1), max_size=2)),
        excluded_antidiagonals=draw(st.lists(st.integers(0, 2 * n - 2), max_size=2)),
    )


def boards(least=-1, most=9):
    """Lists of columns, which may attack each other, or be -1."""
    return st.integers(1, most).flatmap(
        lambda n: st.lists(st.integers(least, n - 1), min_size=n, max_size=n)
    )


@st.composite
def rectangles(pick):
    """A board whose rows may be empty, and its number of columns."""
    width = pick(st.integers(1, 6))
    return pick(st.lists(st.integers(-1, width - 1), min_size=1, max_size=6)), width


def plant(path, place, change):
    """Alter one subtotal, and give it a valid checksum."""
    found = contents_of(path)
    piece = found.pieces[place]
    found.pieces[place] = piece._replace(subtotal=piece.subtotal + change)
    lines = [file_format.record_line(found.header, each) for each in found.pieces]
    Path(path).write_text(file_format.header_line(found.header) + "".join(lines))
    return piece
