"""Whatever a command writes, in any format, reads back the same."""

from pathlib import Path

from hypothesis import assume, given, settings
from hypothesis import strategies as st

import nqueens
from nqueens.boards.puzzle import as_puzzle
from nqueens.grading.many_boards import full_boards
from nqueens.reading.hints import Hints
from nqueens.reading.read import read_all
from support import rows

FILES = st.sampled_from(["out.txt", "out.csv", "out.json", "out.jsonl", "out.npy"])
BASES = st.sampled_from([0, 1])


@st.composite
def problems(draw):
    """A number of rows, and the options of a square, a torus, a rectangle or fewer queens."""
    n, options = draw(st.integers(1, 6)), {}
    if draw(st.booleans()):
        options["columns"] = draw(st.integers(1, 6 if n > 3 else 12))
    elif draw(st.booleans()):
        options["torus"] = True
    if draw(st.booleans()):
        options["queens"] = draw(st.integers(0, min(n, options.get("columns", n))))
    return n, options


def words(options):
    return " ".join(f"--{key} {'' if value is True else value}" for key, value in options.items())


def boards_in(path, n, options, /, **hints):
    found = read_all(path, Hints(columns=options.get("columns"), **hints))
    wanted = options.get("queens", min(n, options.get("columns", n)))
    return rows(full_boards(found, n, wanted)[1])


@settings(max_examples=30)
@given(problems(), FILES, BASES)
def test_whole_lists(cli, problem, file, base):
    n, options = problem
    expected = rows(nqueens.solutions(n, **options))
    cli(f"list {n} {words(options)} --base {base} -o {file}")
    # An empty file does not show its size, nor does one column of numbers.
    size = n if not expected or n == 1 else None
    assert cli(f"check {file} --all {words(options)} {f'--size {n}' if size else ''}").status == 0
    assert not expected or boards_in(file, n, options, n=size) == expected


@settings(max_examples=20)
@given(problems(), FILES, BASES, st.integers(1, 4), st.booleans())
def test_a_few_boards(cli, problem, file, base, number, is_random):
    n, options = problem
    assume(nqueens.count(n, **options))
    if is_random and options.keys() <= {"torus"}:
        cli(f"sample {n} {number} --seed 1 {words(options)} --base {base} -o {file}")
        expected = nqueens.sample(n, number, seed=1, **options)
    else:
        cli(f"list {n} --limit {number} {words(options)} --base {base} -o {file}")
        expected = nqueens.solutions(n, limit=number, **options)
    assert boards_in(file, n, options, n=n, base=base) == rows(expected)


@settings(max_examples=20)
@given(
    st.integers(0, 40),
    st.sampled_from(["", "--base 1", "--json", "--json --base 1", "--draw"]),
    st.booleans(),
)
def test_one_solution(cli, n, form, has_fewer):
    assume(n not in (2, 3) and (n or "draw" not in form))
    options = {"queens": n // 2} if has_fewer else {"seed": n}
    Path("out").write_text(cli(f"solve {n} {words(options)} {form}").out)
    base = 1 if has_fewer and form == "--base 1" else None
    assert nqueens.read("out", base=base) == as_puzzle(nqueens.solve(n, **options))


@settings(max_examples=30)
@given(problems(), st.booleans())
def test_drawings(cli, problem, coordinates):
    n, options = problem
    assume(len(boards := nqueens.solutions(n, limit=3, **options)))
    shape = {key: value for key, value in options.items() if key != "queens"}
    coordinates &= min(n, options.get("columns", n)) > 2
    pictures = (nqueens.draw(board, coordinates=coordinates, **shape) for board in boards)
    Path("out").write_text("\n\n".join(map(str, pictures)))
    assert boards_in("out", n, options, n=n) == rows(boards)


@settings(max_examples=20)
@given(
    st.integers(1, 7),
    st.integers(0, 7),
    st.booleans(),
    st.sampled_from(["txt", "csv", "json"]),
    BASES,
    st.integers(1, 3),
)
def test_subtotals(cli, n, k, torus, ending, base, shards):
    assume(k <= n)
    board = f"prefix-counts {n} {'--torus' * torus}"
    cli(f"{board} --rows {k} --base {base} --shard 1/{shards} -o out.{ending}")
    is_empty = not len(nqueens.prefix_counts(n, rows=k, torus=torus)[0])
    told = f"--rows {k}" if is_empty else "--only-given" * (shards > 1)
    status, out, _ = cli(f"{board} --check out.{ending} {told}")
    assert (status, f"of {k} row" in out) == (0, True)
