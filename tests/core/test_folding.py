"""The weights and the units of a folded board, apart from any kernel's counting.

An audit shares the kernel's weights, so only these tests would show a wrong one on a large board.
"""

import bisect
import itertools
import math
import random
from collections import Counter
from functools import cache
from typing import NamedTuple

import pytest

import oracle
from nqcore.base import Signal
from nqcore.checkerboard import CheckerboardKernel, PlainColourKernel, States, memory_range
from support import scheme_for

SIDES = range(2, 31, 2)
TWELFTHS = 12


@cache
def folded_states(n):
    return States(n, None, True)


@cache
def lines_from_the_edge(n, parity):
    return sorted(range(parity, n, 2), key=lambda line: min(line, n - 1 - line))


class Colouring(NamedTuple):
    """A state, as a 1 for each row and column that has a black queen, and a 0 for a white one."""

    rows: tuple
    columns: tuple

    def swap_colours(self):
        return Colouring(*(tuple(1 - black for black in lines) for lines in self))

    def images(self):
        """Under the eight symmetries of a plain board. Its mirrors swap the colours."""
        state = self
        for _ in range(4):
            state = Colouring(state.columns, state.rows)
            yield state
            state = Colouring(state.rows[::-1], state.columns).swap_colours()
            yield state

    def foldings(self):
        """The folded states that stand for this plain one: it may move down a row, so that its
        last row is row n, and left a column, so that its first is column -1."""
        down = Colouring(self.rows[-1:] + self.rows[:-1], self.columns).swap_colours()
        for state in self, down:
            yield state
            yield Colouring(state.rows, state.columns[1:] + state.columns[:1]).swap_colours()

    def patterns(self):
        """The odd rows, even rows, odd columns and even columns."""
        return [pattern_of(lines, parity) for lines in self for parity in (1, 0)]


def pattern_of(lines, parity):
    return sum(lines[line] << i for i, line in enumerate(lines_from_the_edge(len(lines), parity)))


def from_rings(odd_rows, even_rows, odd_columns, even_columns):
    def interleave(even, odd):
        return tuple(black for pair in zip(even, odd, strict=True) for black in pair)

    return Colouring(interleave(even_rows, odd_rows), interleave(even_columns, odd_columns))


def weight_of_all_images(state):
    """The images have equally many solutions, so they must count for eight between them."""
    states = folded_states(len(state.rows))
    folded = (each for image in state.images() for each in image.foldings())
    return sum(states.weight(*each.patterns()) for each in folded)


@pytest.mark.parametrize("n", [2, 4, 6, 8, pytest.param(10, marks=pytest.mark.slow)])
def test_the_images_of_every_state_have_the_right_weight(n):
    rings = list(itertools.product((0, 1), repeat=n // 2))
    for queens in range(n // 2 + 1):
        alike = [ring for ring in rings if sum(ring) == queens]
        for four in itertools.product(alike, repeat=4):
            assert weight_of_all_images(from_rings(*four)) == 8 * TWELFTHS


def random_ring(rng, width, queens):
    """It is often its own reversal, turn or complement, since those have special weights."""
    while True:
        period = rng.choice([each for each in range(1, width + 1) if width % each == 0])
        part = [int(rng.random() * width < queens) for _ in range(period)]
        half = part[: period // 2]
        opposite = [1 - black for black in half]
        middle = part[period // 2 :][: period % 2]
        part = rng.choice(
            [
                part,
                half + middle + half[::-1],
                half + middle + opposite,
                half + middle + opposite[::-1],
                part[:1] + [part[min(i, period - i)] for i in range(1, period)],
            ]
        )
        ring = part * (width // period)
        if sum(ring) == queens:
            return ring


def random_relative(rng, ring):
    """A ring that ties with this one."""
    turn = rng.choice([0, 1, rng.randrange(len(ring))])
    ring = ring[turn:] + ring[:turn]
    if rng.random() < 0.5:
        ring = ring[::-1]
    if 2 * sum(ring) == len(ring) and rng.random() < 0.5:
        ring = [1 - black for black in ring]
    return ring


def random_state(rng, n):
    """Its four patterns are relatives of one to four rings, so that every kind of tie is common."""
    width = n // 2
    queens = rng.choice([width // 2, rng.randint(0, width)])
    rings = [random_ring(rng, width, queens) for _ in range(rng.randint(1, 4))]
    return from_rings(*(random_relative(rng, rng.choice(rings)) for _ in range(4)))


@pytest.mark.parametrize("samples", [100, pytest.param(1500, marks=pytest.mark.slow)])
@pytest.mark.parametrize("n", SIDES)
def test_the_images_of_random_states_have_the_right_weight(n, samples):
    rng = random.Random(samples)
    for _ in range(samples):
        state = random_state(rng, n)
        assert weight_of_all_images(state) == 8 * TWELFTHS, state


#: By n: the odd columns' fixed bits, the fullness that they need, and the even columns' bits.
CUTS = {
    14: (1, 8, 0),
    16: (1, 8, 0),
    18: (1, 7, 0),
    20: (1, 8, 0),
    22: (1, 1, 1),
    24: (1, 1, 2),
    26: (1, 1, 5),
    28: (1, 1, 7),
    30: (3, 1, 7),
}


class Definition:
    """The units of `checkerboard/2`, as docs/work-units.md gives them."""

    def __init__(self, n):
        self.n = n
        self.width = n // 2
        self.bracelet = cache(self.bracelet)

    def ring(self, pattern):
        """The even lines in order. The odd lines of the same pattern are that in reverse."""
        order = lines_from_the_edge(self.n, 0)
        return "".join(str(pattern >> order.index(line) & 1) for line in range(0, self.n, 2))

    def bracelet(self, pattern):
        """It sorts by falling runs, and then by value."""
        ring = self.ring(pattern)
        turns = [ring[i:] + ring[:i] for i in range(self.width)]
        runs = (ring + ring[0]).count("10")
        return -runs, min(min(turn, turn[::-1]) for turn in turns)

    def complement(self, pattern):
        return pattern ^ (2**self.width - 1)

    def grade(self, pattern):
        if 2 * pattern.bit_count() == self.width:
            return min(self.bracelet(pattern), self.bracelet(self.complement(pattern)))
        return self.bracelet(pattern)

    def mirror(self, pattern):
        ring = self.ring(pattern)[::-1]
        order = lines_from_the_edge(self.n, 0)
        return sum(int(ring[line // 2]) << i for i, line in enumerate(order))

    def keeps_odd_rows(self, rows):
        if 2 * rows.bit_count() > self.width or rows > self.mirror(rows):
            return False
        return self.bracelet(rows) == self.grade(rows)

    def keeps_even_columns(self, rows, columns):
        if self.bracelet(columns) == self.bracelet(rows) and columns > rows:
            return False
        return columns <= self.mirror(columns)

    def weight(self, rows, even_rows, odd_columns, columns):
        grades = [self.grade(pattern) for pattern in (rows, even_rows, odd_columns, columns)]
        if not self.keeps_odd_rows(rows) or not self.keeps_even_columns(rows, columns):
            return 0
        if max(grades) > grades[0]:
            return 0
        strict = [
            rows < self.mirror(rows),
            columns < self.mirror(columns),
            self.bracelet(columns) == self.bracelet(rows) and columns < rows,
            self.bracelet(rows) != self.bracelet(self.complement(rows)),
        ]
        return TWELFTHS * 2 ** sum(strict) // grades.count(grades[0])

    def units(self, rows):
        """Each one's odd rows, and its lists of even rows, odd columns and even columns."""
        if not self.keeps_odd_rows(rows):
            return []
        alike = [each for each in range(2**self.width) if each.bit_count() == rows.bit_count()]
        kept = [each for each in alike if self.grade(each) <= self.grade(rows)]
        fullness = math.ceil(8 * len(kept) / len(alike))
        odd_bits, odd_from, even_bits = CUTS.get(self.n, (0, 1, 0))
        odd_parts = self.cut(kept, odd_bits if fullness >= odd_from else 0)
        even_parts = self.cut(
            [each for each in kept if self.keeps_even_columns(rows, each)],
            max(even_bits - min(8 - fullness, 2), 0),
        )
        return [(rows, kept, odd, even) for odd in odd_parts for even in even_parts]

    def cut(self, patterns, fixed_bits):
        parts = itertools.groupby(patterns, lambda pattern: pattern >> (self.width - fixed_bits))
        return [list(part) for _, part in parts]


@pytest.mark.parametrize("n", range(2, 19, 2))
def test_every_unit_has_the_states_of_its_definition(n):
    states = folded_states(n)
    definition = Definition(n)
    expected = [unit for rows in reversed(range(2 ** (n // 2))) for unit in definition.units(rows)]
    assert [states.patterns(unit) for unit in range(states.units)] == expected


@pytest.mark.parametrize("n", range(20, 31, 2))
def test_random_units_have_the_states_and_weights_of_their_definition(n):
    states = folded_states(n)
    definition = Definition(n)
    rng = random.Random(n)

    def first_unit(rows):
        return bisect.bisect_left(range(states.units), -rows, key=lambda u: -states.patterns(u)[0])

    for unit in rng.sample(range(states.units), 6 if n <= 26 else 2):
        rows, *lists = states.patterns(unit)
        found = [states.patterns(each) for each in range(first_unit(rows), first_unit(rows - 1))]
        assert found == definition.units(rows)
        assert states.weight(rows, *map(rng.choice, lists)) > 0
    for _ in range(100):
        state = random_state(rng, n).patterns()
        assert states.weight(*state) == definition.weight(*state)


@pytest.mark.parametrize("n", [4, 6, 8, 10])
def test_each_subtotal_matches_its_definition(n, isa):
    definition = Definition(n)
    expected = Counter()
    for board in oracle.solutions(n):
        rows = tuple(1 - (row + column) % 2 for row, column in enumerate(board))
        columns = tuple(rows[board.index(column)] for column in range(n))
        for state in Colouring(rows, columns).foldings():
            expected[state.patterns()[0]] += definition.weight(*state.patterns())
    states = folded_states(n)
    fast = CheckerboardKernel(n, isa, memory_range(n, True)[1], folded=True)
    for kernel in fast, PlainColourKernel(n, None, True):
        for unit in range(states.units):
            assert kernel.run(unit, unit + 1, Signal())[1] == expected[states.patterns(unit)[0]]


def test_the_numbers_of_units_never_change():
    expected = [1, 2, 3, 7, 10, 23, 48, 104, 184, 373, 1219, 3175, 31965, 202395, 1582250]
    assert [folded_states(n).units for n in SIDES] == expected


@pytest.mark.parametrize("unique", [False, True])
@pytest.mark.parametrize(("n", "number"), [(14, 2), (15, 1), (30, 2), (31, 1), (32, 1)])
def test_blank_even_boards_up_to_30_are_folded(n, number, unique):
    assert scheme_for(n, unique=unique).terms()[0].name == f"checkerboard/{number}"
