import random
from collections import Counter
from itertools import chain

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nqueens
import oracle
from nqcore.base import AVAILABLE, Signal
from nqcore.join import JoinKernel, PlainJoinKernel, unit_count
from support import Q, rows


def subtotal(kernel, unit):
    return kernel.run(unit, unit + 1, Signal())[1]


@pytest.mark.parametrize("n", range(10))
def test_matches_the_oracle(n, isa):
    assert nqueens.count(n, method="join") == len(oracle.solutions(n))


@pytest.mark.parametrize(
    "n", [*range(10, 18), *(pytest.param(n, marks=pytest.mark.slow) for n in (18, 19))]
)
def test_matches_the_published_terms(n, isa):
    if (n, isa) == (19, "portable"):
        pytest.skip("takes half a minute")
    assert nqueens.count(n, method="join") == Q[n]


def unit_and_weight(board):
    """A solution's (middle, west, east) and its weight, as docs/work-units.md defines them."""
    half, odd = divmod(len(board), 2)
    row_of = [board.index(column) for column in range(len(board))]
    west, east, north, south = (
        sum((line < half) << place for place, line in enumerate(lines))
        for each in (row_of, board)
        for lines in (each[:half][::-1], each[half + odd :])
    )
    if odd and board[half] != half:
        return (half - 1 - board[half], west, east), 24 * (board[half] < row_of[half] < half)
    ranks = [min(pattern, pattern ^ 2**half - 1) for pattern in (west, east, north, south)]
    return (0, west, east), 24 // ranks.count(west) if west == max(ranks) else 0


def rows_of_units(n):
    """In the units' order, each middle and west, with the easts that go with them."""
    half = n // 2
    by_size = [[s for s in range(2**half) if s.bit_count() == size] for size in range(half + 1)]
    for middle in range(half if n % 2 else 1):
        for west in chain(*by_size):
            if not west >> (middle or half - 1) & 1:
                yield middle, west, by_size[half - (middle > 0) - west.bit_count()]


def units_by_definition(n):
    weights = Counter()
    for unit, weight in map(unit_and_weight, oracle.solutions(n)):
        weights[unit] += weight
    return [weights[m, west, east] for m, west, easts in rows_of_units(n) for east in easts]


@pytest.mark.parametrize("n", range(4, 11))
def test_each_unit_matches_its_definition(n, isa):
    for kernel in JoinKernel(n, isa, 1 << 16, 1 << 16), PlainJoinKernel(n, 1000):
        assert [subtotal(kernel, unit) for unit in range(unit_count(n))] == units_by_definition(n)


@pytest.mark.parametrize("n", [12, 13, 14, 15, pytest.param(16, marks=pytest.mark.slow)])
def test_a_tiny_budget_gives_the_same_count(n, isa):
    assert nqueens.count(n, method="join", memory="32KiB") == Q[n]


@settings(max_examples=40)
@given(st.integers(16, 21), st.integers(0, 10**6), st.integers(14, 24), st.integers(16, 24))
def test_a_unit_is_the_same_on_any_cpu_in_any_memory(n, unit, cache_bits, scratch_bits):
    unit %= unit_count(n)
    kernels = [JoinKernel(n, isa, 1 << cache_bits, 1 << scratch_bits) for isa in AVAILABLE]
    assert {subtotal(kernel, unit) for kernel in kernels} == {
        subtotal(PlainJoinKernel(n, 1 << 16), unit)
    }


@pytest.mark.parametrize(
    "n", [22, 23, *(pytest.param(n, marks=pytest.mark.slow) for n in (24, 25, 26))]
)
def test_wide_words_match_the_second_algorithm(n):
    # The first units of an odd board have the centre queen, and the last the outermost middle one.
    unit = unit_count(n) // 200 if n % 2 else random.Random(1).randrange(unit_count(n) // 50)
    expected = 0
    while not expected:
        unit += 97
        expected = subtotal(PlainJoinKernel(n, 1 << 22), unit)
    assert {subtotal(JoinKernel(n, isa, 1 << 25, 1 << 27), unit) for isa in AVAILABLE} == {expected}


@pytest.mark.slow
def test_the_first_unit_of_27_queens_that_has_a_solution(isa):
    kernels = JoinKernel(27, isa, 1 << 25, 1 << 27), PlainJoinKernel(27, 1 << 20)
    assert [subtotal(kernel, 1774) for kernel in kernels] == [3960, 3960]


def test_sampled_parts_estimate_a_unit_without_bias_and_leave_the_kernel_sound():
    roomy, cramped = (
        JoinKernel(18, "portable", 1 << 20, 1 << 22),
        JoinKernel(18, "portable", 1 << 14, 1 << 14),
    )
    unit = max(range(12000, 12100), key=lambda unit: subtotal(roomy, unit))
    exact, rng = subtotal(roomy, unit), random.Random(1)
    assert roomy.sample_unit(unit, rng, Signal())[1] == exact
    samples = [cramped.sample_unit(unit, rng, Signal())[1] for _ in range(4000)]
    assert len(set(samples)) > 5
    assert sum(samples) / len(samples) == pytest.approx(exact, rel=0.05)
    assert subtotal(cramped, unit) == exact


def number_of(n, unit):
    number = 0
    for middle, west, easts in rows_of_units(n):
        if (middle, west) == unit[:2]:
            return number + easts.index(unit[2])
        number += len(easts)


class Guide:
    """Stands in for the generator, and steers a sample to the part that holds a given solution."""

    def __init__(self, board):
        n, half = len(board), len(board) // 2
        self.board, self.weight = board, 1
        self.placed = [(half, board[half])] if n % 2 else []
        self.arms = range(half - 1, -1, -1), range(n - half, n)
        self.quadrants = [
            [column for column in columns if board.index(column) in lines]
            for lines in self.arms
            for columns in self.arms
        ]
        self.quadrants[0] += [half] * (n % 2 and board[half] != half)

    def randrange(self, count):
        column = max(self.quadrants, key=len).pop(0)
        row, half = self.board.index(column), len(self.board) // 2
        free = [
            line
            for line in self.arms[row > half - 1]
            if all(line != r and abs(line - r) != abs(column - c) for r, c in self.placed)
            if len(self.board) - 1 != 2 * column or line > self.board[half]  # The middle column.
        ]
        assert len(free) == count
        self.placed.append((row, column))
        self.weight *= count
        return free.index(row)


@pytest.mark.parametrize("n", range(27, 33))
@pytest.mark.slow
def test_part_of_a_unit_of_the_widest_boards_matches_a_listing(n):
    images = rows(nqueens.orbit(nqueens.solve(n, seed=n)))
    board = max(images, key=lambda image: unit_and_weight(image)[1])
    unit, found = unit_and_weight(board)[0], set()
    for isa in AVAILABLE:
        kernel, guide = JoinKernel(n, isa, 1 << 20, 1 << 21), Guide(board)
        _, estimate = kernel.sample_unit(number_of(n, unit), guide, Signal())
        found.add((estimate / guide.weight, tuple(guide.placed)))
    [(counted, placed)] = found
    other_half = [
        (other, column)
        for row, column in enumerate(board)
        for other in range(n)
        if (other < n // 2) != (row < n // 2)
    ]
    part = rows(nqueens.solutions(nqueens.Puzzle(n, placed=placed, blocked=other_half)))
    assert counted == sum(weight for each, weight in map(unit_and_weight, part) if each == unit) > 0
