import math
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nqueens
import oracle
from nqcore.base import AVAILABLE, IS_ICELAKE, Signal
from nqcore.checkerboard import Board, CheckerboardKernel, PlainColourKernel, States, memory_range
from nqueens.counting.schemes.checkerboard import CheckerboardScheme
from support import Q, rows, scheme_for

slow = pytest.mark.slow


def make_kernel(n, isa=AVAILABLE[0], memory=1 << 26, folded=False, **options):
    least, most = memory_range(n, folded)
    return CheckerboardKernel(n, isa, min(max(memory, least), most), folded=folded, **options)


def subtotal(kernel, unit):
    return kernel.run(unit, unit + 1, Signal())[1]


def thirds(kernel, n, allowed=None):
    return kernel.run(0, States(n, allowed).units, Signal())[1]


def whole_count(kernel, n, folded):
    """A blank board's count, which is not rounded."""
    return Fraction(kernel.run(0, States(n, None, folded).units, Signal())[1], 12 if folded else 3)


@pytest.mark.parametrize("n", range(10))
def test_matches_the_oracle(n, isa):
    expected = 3 * len(oracle.solutions(n))
    assert thirds(make_kernel(n, isa), n) == thirds(PlainColourKernel(n), n) == expected


@pytest.mark.parametrize("n", [*range(10, 19), *(pytest.param(n, marks=slow) for n in (19, 20))])
def test_matches_the_published_terms(n, isa):
    if (n, isa) == (20, "portable"):
        pytest.skip("takes half a minute")
    assert nqueens.count(n, method="checkerboard") == Q[n]


@pytest.mark.parametrize("n", range(2, 10, 2))
def test_a_folded_board_matches_the_oracle(n, isa):
    for kernel in make_kernel(n, isa, folded=True), PlainColourKernel(n, None, True):
        assert whole_count(kernel, n, folded=True) == len(oracle.solutions(n))


@pytest.mark.parametrize("n", [10, 12, 14, 16, pytest.param(18, marks=slow)])
def test_an_even_board_that_is_not_folded_matches_the_published_terms(n, isa):
    assert thirds(make_kernel(n, isa), n) == 3 * Q[n]


@pytest.mark.parametrize(("n", "allowed"), [(0, None), (7, None), (32, None), (4, [15] * 4)])
def test_other_boards_cannot_be_folded(n, allowed):
    with pytest.raises(ValueError, match="can be folded"):
        States(n, allowed, True)


@pytest.mark.parametrize("folded", [False, True])
def test_the_colour_split_of_sixteen_queens(folded, isa):
    # From OKlibrary. A state with fewer black queens also stands for those with fewer white ones.
    published = {4: 76, 6: 1143066, 8: 12486228, 10: 1143066, 12: 76}
    states = States(16, None, folded)
    kernel = make_kernel(16, isa, folded=folded)
    found = Counter()
    for unit in range(states.units):
        black = 8 - states.shape(unit)[0] // 2
        for queens in black, 16 - black:
            found[queens] += subtotal(kernel, unit)
    divisor = 12 if folded else 3
    assert +found == {queens: 2 * divisor * count for queens, count in published.items()}


@cache
def lines_from_the_edge(n, parity):
    return sorted(range(parity, n, 2), key=lambda line: min(line, n - 1 - line))


def patterns(board):
    """The odd rows, even rows, odd columns and even columns, as docs/work-units.md defines them."""
    black = [(row, column) for row, column in enumerate(board) if (row + column) % 2 == 0]
    return [
        sum((line in lines) << i for i, line in enumerate(lines_from_the_edge(len(board), parity)))
        for lines in ({row for row, _ in black}, {column for _, column in black})
        for parity in (1, 0)
    ]


def weight(board):
    n, half = len(board), len(board) // 2
    four = patterns(board)
    if n % 2:
        odd_rows, odd_columns = four[0], four[2]
        pairs = [(each[0], each[2]) for each in map(patterns, oracle.images(board))]
        mirrored_rows, mirrored_columns = (
            patterns(board[::-1])[0],
            patterns([n - 1 - c for c in board])[2],
        )
        kept = odd_columns <= odd_rows <= mirrored_rows and odd_columns <= mirrored_columns
        return 3 * len(set(pairs)) * kept
    excess = 2 * four[0].bit_count() - half
    ranks = [min(pattern, pattern ^ 2**half - 1) if not excess else pattern for pattern in four]
    return 24 // ranks.count(four[0]) if excess <= 0 and four[0] == max(ranks) else 0


def unit_key(board):
    """What tells a solution's unit, and sorts as the units do."""
    n = len(board)
    odd_rows, even_rows, odd_columns, even_columns = patterns(board)
    if 2 * (odd_rows.bit_count() + even_rows.bit_count()) <= n:
        odd_free = min(n // 2, 14)
        even_free = 23 - odd_free
    else:
        even_free = min((n + 1) // 2, 14)
        odd_free = 23 - even_free
    return -odd_rows, odd_columns >> odd_free, even_columns >> even_free


def nonzero_subtotals(boards, weigh):
    totals = Counter()
    for board in boards:
        totals[unit_key(board)] += weigh(board)
    return [total for _, total in sorted(totals.items()) if total]


def nonzero(kernel, units):
    return [found for unit in range(units) if (found := subtotal(kernel, unit))]


@pytest.mark.parametrize("n", range(4, 11))
def test_each_unit_matches_its_definition(n, isa):
    expected = nonzero_subtotals(oracle.solutions(n), weight)
    for kernel in make_kernel(n, isa), PlainColourKernel(n):
        assert nonzero(kernel, States(n).units) == expected


def test_the_numbers_of_units_never_change():
    expected = [512, 528, 1024, 1056, 3072, 5995, 15197, 48680, 111218, 323911, 708970]
    assert [States(n).units for n in range(20, 33)] == [*expected, 2228485, 5202636]


@cache
def tight_puzzle(n, one_colour=8, loose=9):
    """Each row's columns, and the solutions. Some rows have one colour, and the rest but a few
    have one square. Its diagonals are left open, so that it is not settled."""
    board, order = nqueens.solve(n, seed=n).tolist(), random.Random(n).sample(range(n), n)
    allowed = [1 << column for column in board]
    columns = sum(allowed[row] for row in order[: one_colour + loose])
    for row in order[:one_colour]:
        allowed[row] = columns & 0x55555555 << board[row] % 2
    for row in order[one_colour : one_colour + loose]:
        allowed[row] = columns
    return allowed, rows(nqueens.solutions(as_puzzle(allowed)))


def as_puzzle(allowed):
    n = len(allowed)
    blocked = [(r, c) for r in range(n) for c in range(n) if not allowed[r] >> c & 1]
    return nqueens.Puzzle(n, blocked=blocked)


@pytest.mark.parametrize("n", [*range(24, 32), pytest.param(32, marks=slow)])
def test_the_widest_words_and_their_units_match_a_listing(n, isa):
    allowed, boards = tight_puzzle(n)
    expected = nonzero_subtotals(boards, lambda board: 3)
    assert len(expected) > 1
    assert nonzero(make_kernel(n, isa, allowed=allowed), States(n, allowed).units) == expected


def small_unit(n):
    """One with about as many black queens as white, and few columns, but more than one."""
    states = States(n)
    shapes = {
        unit: states.shape(unit) for unit in range(0, states.units, 1 + states.units // 40000)
    }
    cells = {
        unit: even * odd
        for unit, (lead, rows, even, odd) in shapes.items()
        if abs(lead) <= 1 + (n % 4 == 2) and rows > 15 and even * odd > 15
    }
    return min(cells, key=cells.get)


@pytest.mark.parametrize("n", [23, 24, *(pytest.param(n, marks=slow) for n in range(25, 29))])
def test_a_large_boards_unit_matches_the_second_algorithm(n):
    unit = small_unit(n)
    expected = subtotal(PlainColourKernel(n), unit)
    assert {subtotal(make_kernel(n, isa), unit) for isa in AVAILABLE} == {expected} != {0}


#: From the loops of version 1.1.0, which had only whole words. Today's put these in slabs.
SUBTOTALS = {
    24: (2437, 20071303588),
    25: (5738, 5158450236),
    26: (14134, 402541212),
    27: (47684, 2893657896),
    28: (110721, 4579620888),
    29: (320282, 5483772060),
    30: (707993, 3021284),
    31: (1421315, 5331399513096),
    32: (5200490, 342199170516),
}
#: The second algorithm gave these, for folded boards.
FOLDED_SUBTOTALS = {
    24: (2025, 2391184),
    26: (21897, 97287264),
    28: (54982, 2695529056),
    30: (555062, 17533904224),
}
icelake = pytest.mark.skipif(not IS_ICELAKE, reason="needs AVX-512 as Ice Lake has it")


@pytest.mark.parametrize("n", [*range(24, 31), *(pytest.param(n, marks=slow) for n in (31, 32))])
def test_large_boards_keep_their_subtotals(n):
    (unit, expected), kernel = SUBTOTALS[n], make_kernel(n, memory=300 << 20)
    assert (subtotal(kernel, unit), bool(kernel.groups_in_slabs)) == (expected, IS_ICELAKE)


@pytest.mark.parametrize("n", FOLDED_SUBTOTALS)
def test_large_folded_boards_keep_their_subtotals(n, isa):
    unit, expected = FOLDED_SUBTOTALS[n]
    for memory in 0, 300 << 20:
        assert subtotal(make_kernel(n, isa, memory, folded=True), unit) == expected


@pytest.mark.parametrize("n", [24, *(pytest.param(n, marks=slow) for n in (26, 28))])
def test_a_large_folded_boards_unit_matches_the_second_algorithm(n):
    unit, expected = FOLDED_SUBTOTALS[n]
    assert subtotal(PlainColourKernel(n, None, True), unit) == expected


@icelake
@pytest.mark.parametrize(
    "options",
    [
        {"icelake": False},
        {"least_in_slabs": 0},
        {"least_in_slabs": 0, "count_bits": 4},
        {"least_in_slabs": 5, "memory": 0},
    ],
    ids=str,
)
def test_each_kind_of_avx512_loop_gives_the_published_terms(options):
    for n, folded in (9, False), (12, False), (15, False), (16, False), (12, True), (16, True):
        kernel = make_kernel(n, folded=folded, **options)
        assert whole_count(kernel, n, folded) == Q[n]
    assert bool(kernel.groups_in_slabs) == options.get("icelake", True)
    allowed, boards = tight_puzzle(29)
    assert thirds(make_kernel(29, allowed=allowed, **options), 29, allowed) == 3 * len(boards)


@settings(max_examples=40)
@given(st.integers(12, 17), st.integers(0, 10**6), st.integers(18, 24))
def test_a_unit_is_the_same_on_any_cpu_in_any_memory(n, unit, memory_bits):
    unit %= States(n).units
    found = {subtotal(make_kernel(n, isa, 1 << memory_bits), unit) for isa in AVAILABLE}
    assert found == {subtotal(PlainColourKernel(n), unit)}


@settings(max_examples=20)
@given(st.sampled_from([12, 14, 16]), st.integers(0, 10**6), st.integers(18, 24))
def test_a_folded_unit_is_the_same_on_any_cpu_in_any_memory(n, unit, memory_bits):
    unit %= States(n, None, True).units
    kernels = [make_kernel(n, isa, 1 << memory_bits, folded=True) for isa in AVAILABLE]
    found = {subtotal(kernel, unit) for kernel in kernels}
    assert found == {subtotal(PlainColourKernel(n, None, True), unit)}


@pytest.mark.parametrize(("n", "folded"), [(14, False), (15, False), (14, True)])
@pytest.mark.parametrize(
    ("options", "kinds"),
    [
        ({"digit_bits": 3}, ["cell"]),
        ({"digit_bits": 1, "memory": 0}, ["cell", "box"]),
        ({"count_bits": 4}, ["group"]),
        ({"count_bits": 4, "digit_bits": 2}, ["cell", "group"]),
    ],
    ids=str,
)
def test_narrow_entries_overflow_and_are_widened(n, folded, options, kinds, isa):
    kernel = make_kernel(n, isa, folded=folded, **options)
    assert whole_count(kernel, n, folded) == Q[n]
    assert all(kernel.overflows[kind] for kind in kinds)


@pytest.mark.parametrize("folded", [False, True])
def test_a_count_that_cannot_be_widened_is_an_error(folded, isa):
    with pytest.raises(MemoryError, match="does not fit"):
        whole_count(make_kernel(12, isa, folded=folded, count_bits=0), 12, folded)


@pytest.mark.parametrize(
    ("n", "folded"), [*((n, False) for n in range(33)), *((n, True) for n in range(2, 31, 2))]
)
def test_a_kernel_keeps_within_its_budget(n, folded, isa):
    least = memory_range(n, folded)[0]
    for budget in least, least + 12345, 3 * least:
        assert CheckerboardKernel(n, isa, budget, folded=folded).size <= budget
    with pytest.raises(ValueError, match="needs"):
        CheckerboardKernel(n, isa, least - 1, folded=folded)


@pytest.mark.parametrize(
    ("n", "memory"), [(17, "2MB"), (18, "4MB"), pytest.param(19, "16MB", marks=slow)]
)
def test_small_budgets(n, memory):
    assert nqueens.count(n, method="checkerboard", memory=memory, workers=1) == Q[n]


@pytest.mark.parametrize("folded", [False, True])
def test_the_least_memory_takes_passes_and_gives_the_same_count(folded, isa):
    kernel = make_kernel(16, isa, memory=0, folded=folded)
    assert whole_count(kernel, 16, folded) == Q[16]
    assert kernel.overflows["box"] > 0


def faulty_kernel(n):
    """Its spot checks see a board with a quarter of its squares blocked, and so disagree."""
    kernel = make_kernel(n, folded=True)
    kernel.checked_board = Board(n, [(2**n - 1) & ~(0x11111111 << row % 4) for row in range(n)])
    return kernel


def test_a_failed_spot_check_ends_the_count(cli, monkeypatch):
    monkeypatch.setattr(CheckerboardScheme, "kernel", lambda self, memory: faulty_kernel(self.n))
    status, out, err = cli("count 16")
    assert (status, out) == (2, "")
    assert "a spot check failed in unit" in err


def test_a_failed_spot_check_stops_its_unit_at_once_and_drops_it():
    sound, faulty = make_kernel(17, memory=0), make_kernel(17, memory=0)
    unit = max(range(States(17).units), key=lambda unit: math.prod(States(17).shape(unit)[1:]))
    faulty.checked_board = Board(17, [2**17 - 1] * 16 + [0])
    subtotal(sound, unit)
    with pytest.raises(ArithmeticError, match=f"in unit {unit} "):
        faulty.run(unit, unit + 2, Signal())
    assert faulty.total.value == 0
    assert faulty.overflows["box"] < sound.overflows["box"]


def test_a_spot_check_fails_if_only_the_kernel_folds_the_board():
    kernel = make_kernel(16, folded=True)
    kernel.checked_board = Board(16)
    with pytest.raises(ArithmeticError, match="spot check"):
        whole_count(kernel, 16, folded=True)


def test_an_executor_does_not_try_a_failed_spot_check_again(monkeypatch):
    kernels = iter([faulty_kernel(16)])
    sound = make_kernel(16, folded=True)
    monkeypatch.setattr(CheckerboardScheme, "kernel", lambda *_: next(kernels, sound))
    with ThreadPoolExecutor(1) as thread, pytest.raises(ArithmeticError, match="spot check"):
        nqueens.count(16, executor=thread)


@pytest.mark.parametrize("folded", [False, True])
def test_a_kernel_is_sound_after_a_stop_or_a_sample(folded, isa):
    kernel = make_kernel(20, isa, folded=folded)
    units = States(20, None, folded).units
    signal = Signal()
    expected = subtotal(kernel, 300)
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(kernel.run, 0, units, signal)
        with pytest.raises(TimeoutError):
            running.result(timeout=0.01)
        signal.stop()
        assert running.result()[0] < units
    assert subtotal(kernel, 300) == expected > 0
    kernel.sample_seconds(1, random.Random(1), Signal())
    assert subtotal(kernel, 300) == expected


@pytest.mark.parametrize("earlier", [[2**64 - 1], [2**64 - 1, 2**64 - Q[13]]])
def test_totals_past_64_bits(earlier, isa):
    # A kernel that has done much before must carry in the middle of these units.
    for kernel in make_kernel(13, isa), PlainColourKernel(13):
        for amount in earlier:
            kernel.total.add(amount)
        assert thirds(kernel, 13) == 3 * Q[13]
        assert kernel.total.value == sum(earlier) + 3 * Q[13]
    term = 28898919943828158328
    assert scheme_for(29).total(3 * term) == term > 2**64


@pytest.mark.parametrize("unique", [False, True])
@pytest.mark.parametrize(("n", "blocks"), [(22, 1024), (28, 55000)])
def test_there_are_blocks_enough_for_many_workers(n, blocks, unique):
    scheme = scheme_for(n, unique=unique)
    assert scheme.block <= 2
    assert scheme.units // scheme.block >= blocks
