"""The torus's kernels, and above all what a count of n = 35 would rest on."""

import itertools
import math
import random
import statistics
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nqueens
import oracle
from nqcore.backtrack import Choices
from nqcore.base import AVAILABLE, Signal
from nqcore.torus import find_tables
from nqueens import Puzzle, count
from nqueens.base import machine
from nqueens.counting.schemes.torus import tables_of
from nqueens.counting.schemes.torus_plain import linear_maps
from support import scheme_for

TORUS = nqueens.oeis.published("A051906")
CLASSES = nqueens.oeis.published("A053994")
slow = pytest.mark.slow


def subtotal(kernel, unit):
    return kernel.run(unit, unit + 1, Signal())[1]


def cut_into(units, board, **options):
    scheme = scheme_for(board, torus=True, **options)
    scheme.units = units
    return scheme


def on_each_instruction_set(scheme, memory=None):
    for name in AVAILABLE:
        token = machine.chosen_instruction_set.set(name)
        kernel = scheme.kernel(memory or scheme.most_memory)
        machine.chosen_instruction_set.reset(token)
        yield kernel


@pytest.mark.parametrize("method", ["patterns", "orbits"])
@pytest.mark.parametrize("n", [5, 7, 11, 13, 17, 19, 23])
def test_counts_and_classes_match_the_published_terms(n, method, isa):
    assert count(n, torus=True, method=method) == TORUS[n]
    assert count(n, torus=True, method=method, unique=True) == CLASSES[n // 2]


@pytest.mark.parametrize("n", [5, 7, pytest.param(25, marks=slow)])
def test_cells_match_the_published_terms(n, isa):
    assert count(n, torus=True, method="cells") == TORUS[n]


@pytest.mark.parametrize("method", ["patterns", "orbits"])
def test_the_least_memory_drops_clashes_and_splits_boards_and_changes_no_unit(method):
    scheme = scheme_for(19, torus=True, method=method)
    tight, roomy = scheme.kernel(0), scheme.kernel(scheme.most_memory)
    units = range(scheme.units)
    assert [subtotal(tight, unit) for unit in units] == [subtotal(roomy, unit) for unit in units]
    assert count(23, torus=True, method=method, memory=6 * 23**4) == TORUS[23]


@settings(max_examples=25)
@given(st.sampled_from([(7, "cells"), (13, "patterns"), (17, "patterns")]), st.integers(1, 3000))
def test_any_number_of_units_cuts_the_same_count(problem, units):
    n, method = problem
    scheme = cut_into(units, n, method=method)
    assert scheme.total(scheme.kernel(scheme.most_memory).run(0, units, Signal())[1]) == TORUS[n]


def line_sums(table, p):
    rows, columns = np.divmod(np.arange(p * p), p)
    families = rows, columns, (rows + columns) % p, (columns - rows) % p
    return {int(total) for lines in families for total in np.bincount(lines, list(table))}


def all_tables(p, queens):
    """By brute force: each half of the rows in every way, matched by the sums of their lines."""
    rows = [row for row in itertools.product(range(queens + 1), repeat=p) if sum(row) == queens]

    def halves(places):
        found = [((), (0,) * 3 * p)]
        for x in places:
            lines = [(*row, *np.roll(row, x).tolist(), *np.roll(row, -x).tolist()) for row in rows]
            found = [
                (half + row, sums)
                for half, before in found
                for row, more in zip(rows, lines, strict=True)
                if max(sums := tuple(map(int.__add__, before, more))) <= queens
            ]
        return found

    bottoms = {}
    for half, sums in halves(range(p // 2 + 1, p)):
        bottoms.setdefault(tuple(queens - total for total in sums), []).append(half)
    return {
        bytes(top + bottom)
        for top, sums in halves(range(p // 2 + 1))
        for bottom in bottoms.get(sums, ())
    }


@cache
def cell_maps(p):
    """Every symmetry of a table, as a permutation of its cells, from four that generate them."""
    x, y = np.divmod(np.arange(p * p), p)
    moves = [(x + 1, y), (3 * x, 3 * y), (y, x), (x + y, x - y)]
    generators = [a % p * p + b % p for a, b in moves]
    found, new = set(), {tuple(range(p * p))}
    while new:
        found |= new
        new = {tuple(step[list(each)].tolist()) for each in new for step in generators} - found
    return np.array(sorted(found))


def images_of(table, p):
    return set(map(bytes, np.frombuffer(table, np.uint8)[cell_maps(p)]))


@pytest.mark.parametrize(
    ("p", "queens", "number"),
    [
        *((5, 1, 10), (5, 2, 55), (5, 3, 220), (7, 1, 28), (7, 2, 1288)),
        pytest.param(5, 5, 2001, marks=slow),
    ],
)
def test_the_tables_match_brute_force(p, queens, number):
    classes = [(table, size, images_of(table, p)) for table, size in find_tables(p, queens)]
    assert all((table, size) == (max(found), len(found)) for table, size, found in classes)
    assert set().union(*(found for *_, found in classes)) == all_tables(p, queens)
    assert sum(size for _, size, _ in classes) == number


def count_tables(p, queens):
    """With no symmetry and no recurrence: the ways to reach each set of sums, from either end."""
    rows = np.array([r for r in itertools.product(range(queens + 1), repeat=p) if sum(r) == queens])
    weights = np.random.default_rng(1).integers(2**63, size=(3, p), dtype=np.uint64)

    def hashes(places):
        total = np.zeros(1, np.uint64)
        for x in places:
            each = weights[0] + np.roll(weights[1], -x) + np.roll(weights[2], x)
            total = np.add.outer(total, rows.astype(np.uint64) @ each).ravel()
        return total

    tops = np.sort(hashes(range(3)))
    full = (weights * np.uint64(queens)).sum(keepdims=True).ravel()
    rest = np.sort(full - hashes(range(4, p)))
    return sum(
        int((np.searchsorted(tops, keys, "right") - np.searchsorted(tops, keys)).sum())
        for keys in (rest - middle for middle in hashes([3]))
    )


@slow
def test_the_weights_add_up_to_the_number_of_all_tables():
    assert sum(size for _, size in find_tables(7, 3)) == count_tables(7, 3) == 39046


@pytest.mark.slow
def test_the_tables_of_35_queens_are_valid_distinct_and_as_many_as_ever():
    tables = tables_of(35)
    assert (len(dict(tables)), sum(size for _, size in tables)) == (7485, 15616776)
    assert all(line_sums(table, 7) == {5} for table, _ in tables)
    for table, size in tables[::40]:
        found = images_of(table, 7)
        assert (table, size) == (max(found), len(found))


def test_the_tables_of_35_queens_hold_every_sum_of_smaller_ones():
    known, rng = dict(tables_of(35)), random.Random(35)
    small = {q: [sorted(images_of(table, 7)) for table, _ in find_tables(7, q)] for q in (2, 3)}
    for _ in range(150):
        two, three = (rng.choice(rng.choice(small[q])) for q in (2, 3))
        assert max(images_of(bytes(map(int.__add__, two, three)), 7)) in known


@pytest.mark.parametrize("n", [5, 7, 25, 29, 35])
def test_the_group_has_every_map_that_keeps_the_four_directions(n):
    assert len(linear_maps(n)) == 8 * sum(math.gcd(unit, n) == 1 for unit in range(n))


#: Each cut leaves parts of up to some millions of nodes, with a few solutions among them. The sum
#: of the sampled parts depends on how the tree is numbered, and so must never change.
FINE_CUTS = [
    (25, "cells", 2**16, 460750),
    (25, "patterns", 2**14, Fraction(138032, 21)),
    pytest.param(29, "patterns", 2**21, 26544, marks=slow),
    pytest.param(31, "patterns", 2**25, 86160, marks=slow),
    pytest.param(35, "patterns", 2**35, 18624, marks=slow),
    pytest.param(37, "patterns", 2**39, 23040, marks=slow),
    pytest.param(35, "cells", 2**32, 29988000, marks=slow),
]


@pytest.mark.parametrize(("n", "method", "units", "total"), FINE_CUTS)
def test_sampled_parts_match_the_plain_search(n, method, units, total):
    scheme = cut_into(units, n, method=method)
    sample = random.Random(n).sample(range(units * 9 // 10), 12)
    plain = scheme.audit_kernel(0)
    expected = [subtotal(plain, unit) for unit in sample]
    assert sum(expected) == total
    for memory in scheme.least_memory, scheme.most_memory:
        for kernel in on_each_instruction_set(scheme, memory):
            assert [subtotal(kernel, unit) for unit in sample] == expected


def estimate(n, method, units, samples):
    scheme, rng = cut_into(units, n, method=method), random.Random(1)
    kernel, scale = scheme.kernel(scheme.most_memory), units * scheme.multiplier / scheme.divisor
    found = [scale * subtotal(kernel, rng.randrange(units)) for _ in range(samples)]
    return statistics.mean(found), statistics.stdev(found) / math.sqrt(samples)


@slow
def test_the_two_schemes_estimate_the_same_count_of_35_queens():
    cells, patterns = estimate(35, "cells", 2**30, 1500), estimate(35, "patterns", 2**32, 1500)
    error = math.hypot(cells[1], patterns[1])
    assert abs(cells[0] - patterns[0]) < 3 * error < 0.25 * cells[0]


def fixed_by(n, turn):
    """The solutions that a turn about the origin fixes, by a plain search over sets of squares."""
    pieces = set()
    for square in itertools.product(range(n), repeat=2):
        piece = {square}
        for _ in range(3):
            piece |= {tuple(each % n for each in turn(*member)) for member in piece}
        pairs = itertools.combinations([(0, 0), *piece], 2)
        if not any(oracle.attacks(a, b, n, torus=True) for a, b in pairs):
            pieces.add(tuple(sorted(piece)))
    lines = [
        [line for r, c in piece for line in (r, n + c, 2 * n + (r + c) % n, 3 * n + (r - c) % n)]
        for piece in sorted(pieces)
    ]
    size = len(lines[0]) // 4
    if (n - 1) % size:
        return 0
    return Choices(np.array(lines, np.int32), 4 * n, (n - 1) // size).count(Signal())


@pytest.mark.parametrize(
    ("n", "classes"),
    [(n, CLASSES[n // 2]) for n in (13, 17, 19, 23)],
)
def test_burnsides_lemma_gives_a_prime_toruss_classes_from_its_count(n, classes):
    half, quarter = fixed_by(n, lambda r, c: (-r, -c)), fixed_by(n, lambda r, c: (c, -r))
    assert TORUS[n] + n * (n - 1) * (n - 3) + n * n * (half + 2 * quarter) == 8 * n * n * classes


@settings(max_examples=40)
@given(st.sampled_from([13, 17, 19, 23, 29, 37, 47, 61]), st.integers(0, 10**6), st.data())
def test_puzzles_agree_with_the_exact_search(n, seed, data):
    rng = random.Random(seed)
    board = list(enumerate(nqueens.solve(n, torus=True, shift=seed % n).tolist()))
    open_rows = data.draw(st.integers(0, min(n // 3 + 10, n - 1)))
    squares = sorted(set(itertools.product(range(n), repeat=2)) - set(board))
    blocked = rng.sample(squares, data.draw(st.integers(0, n * n // 4)))
    puzzle = Puzzle(n, placed=rng.sample(board, n - open_rows), blocked=blocked)
    scheme = cut_into(data.draw(st.integers(1, 50)), puzzle, method="cover")
    expected = count(puzzle, torus=True, method="backtrack")
    assert count(puzzle, torus=True) == expected > 0
    for kernel in on_each_instruction_set(scheme) if open_rows else ():
        assert kernel.run(0, scheme.units, Signal())[1] == expected


@pytest.mark.parametrize("n", [13, 17, 19])
def test_a_puzzle_with_one_queen_has_its_share_of_the_published_count(n, isa):
    for memory in None, 2**18:
        assert count(Puzzle(n, placed=[(3, 5)]), torus=True, memory=memory) == TORUS[n] // n


def test_a_large_puzzle_with_an_empty_line_ends_at_once():
    scheme = scheme_for(Puzzle(37, blocked=[(row, 4) for row in range(37)]), torus=True)
    assert scheme.units == 2**24
    assert scheme.kernel(scheme.most_memory).run(0, scheme.units, Signal()) == (2**24, 0)


@pytest.mark.parametrize(("n", "method"), [(29, "patterns"), (25, "cells")])
def test_a_kernel_is_sound_after_a_stop_or_a_sample(n, method):
    scheme, signal = scheme_for(n, torus=True, method=method), Signal()
    kernel, unit = scheme.kernel(scheme.most_memory), scheme.units // 3
    expected = subtotal(kernel, unit)
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(kernel.run, 0, scheme.units, signal)
        with pytest.raises(TimeoutError):
            running.result(timeout=0.02)
        signal.stop()
        assert running.result()[0] < scheme.units
    scheme.seconds(kernel, range(1), random.Random(1), Signal())
    assert subtotal(kernel, unit) == expected > 0


def test_most_units_hold_solutions():
    scheme = scheme_for(23, torus=True)
    kernel = scheme.kernel(scheme.most_memory)
    assert sum(bool(subtotal(kernel, unit)) for unit in range(scheme.units)) > 0.75 * scheme.units


def test_the_numbers_of_units_never_change():
    sides = 19, 23, 25, 29, 31, 35, 37
    units = [scheme_for(n, torus=True, method="patterns").units for n in sides]
    assert units == [2**bits for bits in (4, 6, 8, 12, 15, 21, 25)]
    assert [scheme_for(n, torus=True, method="cells").units for n in (25, 35)] == [2**8, 2**17]
