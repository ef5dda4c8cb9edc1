import itertools
import json
import math
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import oracle
from nqueens import Puzzle, conflicts, count, prefix_counts, solve
from nqueens.boards.remainder import Remainder
from nqueens.counting import prefix_counts as module
from support import Q, Stop, command, puzzles, rows


def subtotals(n, k, torus=False):
    return Counter(board[:k] for board in oracle.solutions(n, torus=torus))


@pytest.mark.parametrize("torus", [False, True])
@pytest.mark.parametrize("n", range(8))
def test_every_prefix_in_dictionary_order(n, torus):
    for k in range(n + 1):
        every = list(itertools.permutations(range(n), k))
        boards = np.array([[*prefix, *[-1] * (n - k)] for prefix in every], int)
        expected = list(itertools.compress(every, conflicts(boards, torus=torus) == 0))
        prefixes, counts = prefix_counts(n, rows=k, torus=torus)
        assert rows(prefixes) == expected
        assert counts.tolist() == [subtotals(n, k, torus)[prefix] for prefix in expected]


@given(st.sampled_from([(8, False), (7, True)]), st.integers(0, 4), st.booleans(), st.data())
def test_a_users_own_prefixes_by_either_route(board, k, one_by_one, data):
    n, torus = board
    prefix = st.tuples(*[st.integers(0, n - 1)] * k)
    own = data.draw(st.lists(prefix, min_size=1, max_size=9))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(module, "MOST_BATCHED_ROWS", -9 if one_by_one else 9)
        prefixes, counts = prefix_counts(n, own, torus=torus)
    assert (rows(prefixes), counts.tolist()) == (own, [subtotals(n, k, torus)[p] for p in own])


@pytest.mark.parametrize(
    ("n", "k", "torus"),
    [
        (13, 2, False),
        (13, 6, False),
        pytest.param(16, 1, False, marks=pytest.mark.slow),
        (17, 1, True),
    ],
)
def test_larger_boards_add_up(n, k, torus, isa):
    calls = []
    prefixes, counts = prefix_counts(n, rows=k, torus=torus, progress=lambda *c: calls.append(c))
    assert (counts.dtype, counts.sum()) == (np.int64, count(n, torus=True) if torus else Q[n])
    assert calls == sorted(calls)
    assert calls[-1][0] == calls[-1][1]
    assert (prefix_counts(n, prefixes[::-7], torus=torus)[1] == counts[::-7]).all()


@pytest.mark.parametrize(("n", "k"), [(13, 2), (13, 3), (13, 4), (17, 2), (19, 2)])
def test_alike_prefixes_of_a_torus_have_the_counts_of_backtracking(n, k, monkeypatch):
    monkeypatch.setattr(module, "LEAST_COMPARED_ROWS", 0)
    prefixes, counts = prefix_counts(n, rows=k, torus=True)
    first_column = prefixes[:, 0] == 0
    monkeypatch.setattr(module, "LEAST_COMPARED_ROWS", n)
    monkeypatch.setattr(module, "MOST_BATCHED_ROWS", n)
    assert (prefix_counts(n, prefixes[first_column], torus=True)[1] == counts[first_column]).all()
    assert counts.sum() == count(n, torus=True)


@pytest.mark.parametrize("n", [25, 35, 49])
def test_alike_pairs_of_a_composite_torus_are_in_as_many_linear_solutions(n):
    """Every symmetry permutes the solutions with column = a * row + b, which are quick to list."""
    is_solution = [all(math.gcd(a + d, n) == 1 for d in (-1, 0, 1)) for a in range(n)]
    firsts = module.first_alike(np.array([[0, a] for a in range(n)]), n, torus=True)
    assert [is_solution[a] for _, a in firsts] == is_solution


@pytest.mark.parametrize(
    ("n", "k", "queens"), [(23, 1, [0]), (25, 1, [0]), (23, 2, [2] * 3), (25, 2, [2] * 4)]
)
def test_a_torus_takes_one_count_for_all_alike_prefixes(n, k, queens, monkeypatch):
    counted = []
    monkeypatch.setattr(module, "count_problem", lambda problem, _: counted.append(problem) or n)
    prefix_counts(n, rows=k, torus=True)
    assert [len(each.puzzle.placed) if each.puzzle else 0 for each in counted] == queens


def test_a_torus_backtracks_few_of_its_prefixes(monkeypatch):
    sizes = []

    def noted(n, torus, prefixes, *rest, completions=module.completions):
        sizes.append(len(prefixes))
        return completions(n, torus, prefixes, *rest)

    monkeypatch.setattr(module, "completions", noted)
    prefixes, counts = prefix_counts(17, rows=3, torus=True)
    assert counts.sum() == count(17, torus=True)
    assert sum(sizes) < len(prefixes) / (3 * 17)


def test_a_prefix_of_a_board_wider_than_a_word():
    assert prefix_counts(41, [[2 * r % 41 for r in range(36)]], torus=True)[1].tolist() == [1]


def test_a_callback_can_stop_a_long_batch():
    def stop(done, total, calls=itertools.count()):  # noqa: B008
        if next(calls):
            raise Stop

    with pytest.raises(Stop):
        prefix_counts(19, rows=5, progress=stop)


@pytest.mark.parametrize(
    ("arguments", "options", "error", "words"),
    [
        ((8,), {}, ValueError, "either"),
        ((8, [[0]]), {"rows": 1}, ValueError, "not both"),
        ((8, 3), {}, ValueError, "rows=k"),
        ((8,), {"rows": 9}, ValueError, "at most 8"),
        ((8, [[0, 2], [1, 8]]), {}, ValueError, r"prefix 1, \[1, 8\], is off"),
        ((2, [[0, 1, 0]]), {}, ValueError, "only 2"),
        ((8, [[0.5]]), {}, TypeError, "integers"),
        ((33,), {"rows": 1}, ValueError, "at most 32"),
        ((32,), {"rows": 12}, MemoryError, "fewer rows"),
        ((30,), {"rows": 30}, MemoryError, "fewer rows"),
    ],
)
def test_refusals(arguments, options, error, words):
    with pytest.raises(error, match=words):
        prefix_counts(*arguments, **options)


@pytest.mark.parametrize("options", ["-o t.txt", "-o t.csv --base 1", "-o t.json --base 1"])
def test_our_own_tables_pass_the_check(cli, options):
    assert cli(f"prefix-counts 7 --rows 3 --torus {options}") == (0, "", "")
    status, out, err = cli(f"prefix-counts 7 --torus --check {options.split()[1]}")
    assert (status, "add up to 28; the count is 28" in out, err) == (0, True, "")


@pytest.mark.parametrize("show", [dict, list, lambda items: [[*p, n] for p, n in items if n]])
def test_a_whole_table_on_one_line(cli, show):
    prefixes, counts = prefix_counts(8, rows=2)
    Path("table").write_text(str(show(zip(rows(prefixes), counts.tolist(), strict=True))))
    status, out, _ = cli("prefix-counts 8 --check table")
    assert (status, "add up to 92" in out) == (0, True)


@pytest.mark.parametrize(("n", "k"), [(7, 0), (7, 1), (8, 3)])
def test_shards_have_each_line_once_and_in_order(cli, n, k):
    whole = cli(f"prefix-counts {n} --rows {k}").out.splitlines()
    shards = [
        cli(f"prefix-counts {n} --rows {k} --shard {i}/3").out.splitlines() for i in (1, 2, 3)
    ]
    assert sorted(itertools.chain(*shards)) == sorted(whole)
    assert all(lines == sorted(lines, key=whole.index) for lines in shards)


@pytest.mark.parametrize(("n", "k"), [pytest.param(22, 5, marks=pytest.mark.slow), (20, 5)])
def test_lines_come_long_before_the_end_and_stop_with_their_reader(n, k):
    with command("prefix-counts", n, "--rows", k, "--workers", 1) as process:
        *prefix, subtotal = map(int, process.stdout.readline().split())
        process.stdout.close()
        assert (process.wait(60), prefix[:5]) == (0, [0, 2, 4, 1, 3])
    assert prefix_counts(n, [prefix])[1].tolist() == [subtotal]


def test_the_three_forms(cli):
    assert cli("prefix-counts 4 --rows 1").out == "0 0\n1 1\n2 1\n3 0\n"
    assert cli("prefix-counts 4 --rows 1 --base 1 --format csv").out == "1,0\n2,1\n3,1\n4,0\n"
    table = json.loads(cli("prefix-counts 4 --rows 1 --json").out)
    assert (table["prefixes"], table["counts"]) == ([[0], [1], [2], [3]], ["0", "1", "1", "0"])


@pytest.mark.parametrize(
    ("head", "line"),
    [
        ("# n = 13, 2 rows", "{0} {1} {count}"),
        ("\ufeffq0,q1,count", '"{0}","{1}","{count:,}"'),
        ("13 queens", "{0},{1}: {count:,}"),
        ("solutions;a;b", "{count};{0};{1}"),
        ("# from savetxt", "{0:.18e} {1:.18e} {count:.18e}"),
        ("Log", "prefix ({0}, {1}) took 3 ms, count={count}"),
        ("Subtotals", "{0}\t{1}\t{count}.0  # checked 3 times"),
        ("n=13 rows=2", "task 7: [{0}, {1}] -> {count} in 0.25 s on rank 3"),
        ("2026-01-02 10:11:12", "{count} solutions for ({0}, {1})"),
        ("Solving", "c0={0} c1={1} count={count} time=0.5s"),
    ],
)
@pytest.mark.parametrize("base", [0, 1])
def test_a_solvers_table_as_it_prints_it(cli, head, line, base):
    prefixes, counts = prefix_counts(13, rows=2)
    records = list(zip((prefixes + base).tolist(), counts.tolist(), strict=True))
    (wrong, right), (missing, lost) = records[40], records.pop(50)
    records[40] = wrong, right + 1000
    records += [records[3], ([base, base], 0)]
    lines = [head, *(line.format(*prefix, count=each) for prefix, each in records), "Total: 73712"]
    Path("table").write_text("\r\n".join(lines), encoding="utf-8", newline="")
    status, out, err = cli("prefix-counts 13 --check table")
    assert (status, "skipped 2 lines: 1, 135" in err) == (1, True)
    assert out.splitlines()[1:] == [
        "1 wrong",
        f"  line 42: {wrong[0]} {wrong[1]} should have {right}, not {right + 1000}",
        "1 repeated",
        f"  line 133: {base} {5 + base} repeats line 5",
        "1 missing",
        f"  {missing[0]} {missing[1]}, which has {lost}",
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no line has a prefix"),
        ("0 2 0\n0 3 0\n1 3", "line 3: it has 2 whole numbers"),
        ("16 0 2\n0 3 0", "choose with --rows and --field"),
        ("1 3 7\n2 4 5", "--base"),
        ("0 2 0\n0 3 0\n6 1 0", "line 3: the prefix [6, 1] is off a board of 6 columns counted"),
        ('{"prefixes": [[0]], "counts": []}', "as many"),
    ],
)
def test_a_table_that_cannot_be_read(cli, text, words):
    Path("table").write_text(text)
    status, out, err = cli("prefix-counts 6 --check table")
    assert (status, out, words in err) == (2, "", True)


@given(puzzles(most=9), st.booleans())
def test_row_masks_are_the_free_squares_and_the_queens(puzzle, torus):
    remainder = Remainder(puzzle, torus)
    squares = {*rows(remainder.free_squares), *puzzle.placed}
    masks = [sum(1 << c for r, c in squares if r == row) for row in range(puzzle.n)]
    assert remainder.row_masks() == masks


def test_a_small_puzzle_opens_no_file(monkeypatch):
    puzzle = Puzzle(18, placed=list(enumerate(solve(18).tolist()))[:8])
    expected = count(puzzle)
    monkeypatch.setattr("builtins.open", None)
    assert count(puzzle) == expected > 0


@pytest.mark.parametrize("torus", [False, True])
def test_many_long_prefixes_are_counted_in_parts_as_they_come(torus, monkeypatch):
    expected, reports = prefix_counts(7, rows=2, torus=torus)[1].tolist(), []
    monkeypatch.setattr("nqueens.counting.prefix_counts.MOST_BATCHED_ROWS", 0)
    monkeypatch.setattr("nqueens.counting.prefix_counts._COMPARED", 4)
    monkeypatch.setattr("nqueens.counting.prefix_counts._REMEMBERED", 2)
    found = prefix_counts(7, rows=2, torus=torus, progress=lambda *both: reports.append(both))
    assert found[1].tolist() == expected
    assert reports == sorted(reports)
    assert reports[-1][0] == reports[-1][1]
